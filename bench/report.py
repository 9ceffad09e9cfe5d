"""Markdown tables, printed a row at a time, and the count of targets met."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from rig import Rig, Sample

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Verdict:
    target: str
    met: bool

    def __str__(self) -> str:
        return f"{self.target}: {'met' if self.met else '**missed**'}"


Row = Sequence[str | Verdict]


@dataclass(frozen=True)
class Job:
    """Measures one or more rows of a table."""

    name: str
    measure: Callable[[Rig], Iterator[Row]]
    on_request: bool = False


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    caption: str
    columns: Sequence[str]
    jobs: Sequence[Job]


@dataclass
class Report:
    met: int = 0
    missed: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def begin(self, table: Table) -> None:
        print(f"\n### {table.title}\n\n{table.caption}\n")
        print_row(table.columns)
        print_row(["---"] * len(table.columns))

    def add(self, table: Table, row: Row) -> None:
        print_row(row)
        for cell in row:
            if isinstance(cell, Verdict) and cell.met:
                self.met += 1
            elif isinstance(cell, Verdict):
                self.missed.append(f"{table.title}: {row[0]} ({cell.target})")

    def end(self, seconds: float) -> None:
        print(f"\nTargets met: {self.met} of {self.met + len(self.missed)}, in {seconds:.0f} s.")
        for line in self.missed:
            print(f"- missed: {line}")
        for line in self.failed:
            print(f"- FAILED: {line}")


def print_row(row: Row) -> None:
    print("| " + " | ".join(map(str, row)) + " |", flush=True)


def number(value: float) -> str:
    """Three significant digits, or all those before the point."""
    decimals = max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0
    return f"{value:,.{decimals}f}"


def ms(sample: Sample) -> str:
    return number(sample.seconds * 1000)


def megabytes(sample: Sample) -> str:
    return number(sample.peak_bytes / MEGABYTE)


def at_least(value: float, target: float) -> tuple[str, Verdict]:
    return number(value), Verdict(f"≥ {target:,g}", value >= target)


def at_most(value: float, target: float) -> tuple[str, Verdict]:
    return number(value), Verdict(f"≤ {target:,g}", value <= target)
