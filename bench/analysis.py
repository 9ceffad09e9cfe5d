"""What an analysis costs beyond the stepping."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from report import Job, Row, Table, at_most, ms
from rig import SHARED, Command, Failure, Rig

ONE_THREAD = ("-threads", 1)


def checked(rig: Rig, seed: Path, flag: str, **expected: object) -> Command:
    """The analysis of a seed, once its report is known to say this."""
    report = rig.scratch / "analysis.json"
    command = rig.life(seed, flag, *ONE_THREAD, "-report", report)
    rig.time(command)
    said = json.loads(report.read_text())
    if any(said.get(key) != value for key, value in expected.items()):
        raise Failure(f"{command}: the report does not say {expected}")
    return command


def row(rig: Rig, name: str, command: Command, other_name: str, other: Command,
        target: float) -> Row:
    times = rig.race({"own": command, "other": other})
    return [name, ms(times["own"]), other_name, ms(times["other"]),
            *at_most(times["own"].seconds / times["other"].seconds, target)]


def caterpillar(rig: Rig) -> Iterator[Row]:
    seed = SHARED / "patterns" / "caterpillar.mc.gz"
    if not seed.exists():
        raise Failure(f"there is no {seed}; set LIFE_SHARED")
    yield row(rig, "`-identify` the Caterpillar",
              checked(rig, seed, "-identify", kind="spaceship", period=270),
              "its 270 ticks", rig.life(seed, "-ticks", 270, *ONE_THREAD), 3)


def gliders(rig: Rig, count: int) -> Command:
    seed = rig.scratch / f"gliders-{count}.lif"
    places = random.Random(1).sample(range(2000**2), count)
    seed.write_text("#Life 1.06\n" + "".join(
        f"{place % 2000 * 16 + x} {place // 2000 * 16 + y}\n"
        for place in places for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))))
    return checked(rig, seed, "-census", census={"xq4_153": count})


def scattered(count: int, rig: Rig) -> Iterator[Row]:
    """Ten times the work, and as much again for the caches that it outgrows."""
    yield row(rig, f"`-census` of {count:,} scattered gliders", gliders(rig, count),
              "a tenth of them", gliders(rig, count // 10), 20)


TABLE = Table(
    "analysis", "Analysis", "Milliseconds on one thread.",
    ("workload", "time", "against", "its time", "ratio", "target"),
    (Job("scattered gliders", partial(scattered, 30000)),
     Job("caterpillar", caterpillar, on_request=True)))
