"""Larger than Life against bgolly."""

from collections.abc import Iterator
from functools import partial

import peer
from compare import require_same_cells
from report import Job, Row, Table, at_least, ms, number
from rig import CORES, Rig, Soup

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
TORUS = ":T1024,1024"
# The soup, the ticks, the target, and whether bgolly is so slow that it runs only on request.
WORKLOADS = (
    (Soup(1024, BOSCO + TORUS), 500, 8, False),
    (Soup(512, BOSCO), 1000, 10, True),
    (Soup(512, "R2,C0,M0,S6..9,B7..8,NM"), 1000, 15, True),
    (Soup(1024, "R20,C0,M1,S470..880,B470..680,NM" + TORUS), 300, 6, False),
    (Soup(1024, "R10,C0,M1,S95..170,B95..135,NC" + TORUS), 300, 20, True),
)


def name_of(soup: Soup) -> str:
    return f"soup {soup.side}, `{soup.rule}`"


def duel(soup: Soup, ticks: int, target: float, rig: Rig) -> Iterator[Row]:
    seed, expected = rig.soup_file(soup), rig.scratch / "peer.rle"
    setting, first = peer.fastest(rig, ("Larger than Life",), seed, ticks, expected)
    ours = {str(threads): rig.life(seed, "-ticks", ticks, "-threads", threads, output="life.rle")
            for threads in (1, CORES)}
    first_round = {"peer": first}
    for name, command in ours.items():
        first_round[name] = rig.time(command)
        require_same_cells(command.output, expected, setting.options())
    times = rig.race({**ours, "peer": setting.command(seed, ticks, expected)}, first_round)
    one, many = times["1"], times[str(CORES)]
    yield [name_of(soup), peer.count(ticks), str(setting), ms(times["peer"]), ms(one),
           *at_least(times["peer"].seconds / one.seconds, target), ms(many),
           number(times["peer"].seconds / many.seconds)]


TABLE = Table(
    "ranges", "Long ranges", "Default options against bgolly's best, from RLE to RLE.",
    ("workload", "ticks", "bgolly's best", "bgolly, ms", "one thread, ms", "ratio", "target",
     f"{CORES} cores, ms", "ratio"),
    [Job(name_of(soup), partial(duel, soup, ticks, target), slow)
     for soup, ticks, target, slow in WORKLOADS])
