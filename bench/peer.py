"""bgolly, at its best."""

import re
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from rig import BGOLLY, GOLLY, PATIENCE, Command, Failure, Rig, Sample, Words

MEMORY_MB = 2000


@cache
def version(program: Path) -> str:
    greeting = subprocess.run([program], capture_output=True, text=True, check=False)
    found = re.search(r"bgolly ([\d.]+)", greeting.stdout + greeting.stderr)
    return found[1] if found else program.name


@dataclass(frozen=True)
class Setting:
    algorithm: str
    step: int | None = None  # by default bgolly takes the largest power of two that fits
    program: Path = BGOLLY[0]

    def __str__(self) -> str:
        step = f", step {count(self.step)}" if self.step else ""
        return f"{version(self.program)} {self.algorithm}{step}"

    def options(self) -> Words:
        return ("-a", self.algorithm, "-M", MEMORY_MB, "-s", f"{GOLLY}/Rules/")

    def command(self, seed: Path, ticks: int, output: Path) -> Command:
        step = ["-i", str(self.step)] if self.step else []
        return Command((self.program, "-q", "-q", *self.options(), *step, "-m", ticks, "-o",
                        output, seed), output)


def count(ticks: int) -> str:
    is_power = ticks >= 1024 and ticks & (ticks - 1) == 0
    return f"2^{ticks.bit_length() - 1}" if is_power else f"{ticks:,}"


def settings(algorithms: Sequence[str], ticks: int) -> Iterator[Setting]:
    """The likeliest first; other steps are tried with the last build that was named.

    A step must divide the ticks, or bgolly runs past the last.
    """
    largest_power = ticks & -ticks
    for algorithm in algorithms:
        yield from (Setting(algorithm, None, program) for program in reversed(BGOLLY))
        if algorithm == "QuickLife":
            steps = [ticks] if ticks != largest_power else []
        else:
            steps = [largest_power >> shift for shift in (2, 4, 7, 10, 14)]
        yield from (Setting(algorithm, step, BGOLLY[-1]) for step in steps if step > 0)


def quickest(rig: Rig, candidates: Iterable[Setting], seed: Path, ticks: int,
             output_of: Callable[[Setting], Path], patience: float) -> tuple[Setting, Sample]:
    """Tries each setting for as long as the best so far, and leaves the winner's output."""
    winner, record = None, patience
    for setting in candidates:
        trial = output_of(setting).with_stem("trial")
        sample = rig.time_within(setting.command(seed, ticks, trial), record)
        if sample is not None:
            trial.replace(output_of(setting))
            winner, record = (setting, sample), sample.seconds
    if winner is None:
        raise Failure(f"bgolly gives no result for {seed.name}")
    return winner


def fastest(rig: Rig, algorithms: Sequence[str], seed: Path, ticks: int,
            output: Path) -> tuple[Setting, Sample]:
    candidates = islice(settings(algorithms, ticks), None if rig.tune_peer else 1)
    return quickest(rig, candidates, seed, ticks, lambda _: output, PATIENCE)
