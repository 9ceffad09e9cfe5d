"""life-mpi on one rank and on two, on this machine."""

import filecmp
import os
import shutil
from collections.abc import Iterator

from report import Job, Row, Table, at_least, ms
from rig import Command, Failure, Rig, Soup, Words, run

SIDE = 32768
TICKS = 1600  # starting the ranks takes as long as 50
# For Open MPI: shared memory between the ranks, and no other host.
MPIRUN: Words = ("mpirun", "--host", "localhost:2", "--bind-to", "none",
                 *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
                 "--mca", "plm", "isolated", "--mca", "oob_tcp_if_include", "lo",
                 "--mca", "pml", "ob1", "--mca", "btl", "self,vader")


def two_ranks(rig: Rig) -> Iterator[Row]:
    program = rig.build / "life-mpi"
    if not program.exists() or shutil.which("mpirun") is None:
        raise Failure("there is no life-mpi or no mpirun; run `make deps mpi`")
    words = (*Soup(SIDE, f"B3/S23:T{SIDE},{SIDE}").options(), "-ticks", TICKS, "-threads", 1,
             "-format", "none", "-stats")
    rows = {name: rig.scratch / f"ranks-{name}.csv" for name in ("life", "1", "2")}
    times = rig.race({name: Command((*MPIRUN, "-n", name, program, *words, rows[name]), rows[name])
                      for name in ("1", "2")})
    run(rig.program, *words, rows["life"])
    if not all(filecmp.cmp(rows["life"], path, shallow=False) for path in rows.values()):
        raise Failure("the statistics differ from those of life")
    yield [f"Life, {SIDE} torus, {TICKS:,} ticks", ms(times["1"]), ms(times["2"]),
           *at_least(times["1"].seconds / times["2"].seconds, 1.7)]


TABLE = Table(
    "mpi", "MPI", "One thread to a rank; starting `mpirun` and making the soup are included.",
    ["workload", "one rank, ms", "two, ms", "speed-up", "target"],
    [Job("two ranks", two_ranks, on_request=True)])
