"""What the Python package adds: arrays in and out, and the cost of a call."""

import importlib
import sys
import timeit
from collections.abc import Callable, Iterator

from report import Job, Row, Table, at_most
from rig import Failure, Rig

SIDE = 4096


def best_seconds(rig: Rig, call: Callable[[], object], calls: int) -> float:
    return min(timeit.repeat(call, number=calls, repeat=rig.rounds)) / calls


def measure(rig: Rig) -> Iterator[Row]:
    sys.path.insert(0, str(rig.build / "python"))
    liblife, numpy = map(importlib.import_module, ("liblife", "numpy"))
    array = numpy.random.default_rng(1).integers(0, 2, (SIDE, SIDE), "uint8")
    soup = liblife.Pattern.from_numpy(array)
    if not numpy.array_equal(soup.to_numpy(), array):
        raise Failure("the array does not come back the same")
    for name, call in [("`from_numpy`", lambda: liblife.Pattern.from_numpy(array)),
                       ("`to_numpy`", soup.to_numpy)]:
        yield [f"{name}, soup {SIDE}", "ms", *at_most(best_seconds(rig, call, 1) * 1e3, 50)]
    glider = liblife.Pattern("glider")
    universe = liblife.Universe(glider)
    for name, call in [("`Pattern.population`", lambda: glider.population),
                       ("`Pattern.shift`", lambda: glider.shift(3, 4)),
                       ("`Pattern.step`", glider.step), ("`Universe.step`", universe.step)]:
        yield [f"{name}, a glider", "µs", *at_most(best_seconds(rig, call, 2000) * 1e6, 10)]


PYTHON = Table("python", "Python", "Calls within one process.",
               ["call", "unit", "time", "target"], [Job("calls", measure)])
