"""Golly's bgolly as an oracle, and a reader of macrocell that owes nothing to ours.

Macrocell is the only output of bgolly that keeps a pattern's position, and it holds patterns too
large to list. So results are compared as trees.
"""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

from support import TIMEOUT

# $GOLLY names the folder of another Golly's Patterns and Rules, and $BGOLLY its program.
SHARE = Path(os.environ.get("GOLLY") or "/usr/share/golly")
BGOLLY = (os.environ.get("BGOLLY") or "bgolly").split(":")[0]
PATTERNS = SHARE / "Patterns"
INSTALLED = shutil.which(BGOLLY) is not None and PATTERNS.is_dir()
needs_golly = unittest.skipUnless(INSTALLED, "Debian's golly package is not installed")


class Forest:
    """Quadtrees in which equal squares have one number: a cell's is its state, and 0 is empty."""

    def __init__(self):
        self.quarters = {0: (0, 0, 0, 0)}
        self.numbers = {(0, 0, 0, 0): 0}

    def join(self, *quarters):
        if quarters not in self.numbers:
            self.numbers[quarters] = 256 + len(self.numbers)
            self.quarters[self.numbers[quarters]] = quarters
        return self.numbers[quarters]

    def leaf(self, line):
        squares = [[int(cell == "*") for cell in row.ljust(8)]
                   for row in (line.split("$") + [""] * 8)[:8]]
        while len(squares) > 1:
            squares = [[self.join(*upper[x:x + 2], *lower[x:x + 2])
                        for x in range(0, len(upper), 2)]
                       for upper, lower in zip(squares[::2], squares[1::2])]
        return squares[0][0]

    def trimmed(self, level, node):
        """The smallest square about the same centre that holds the same cells."""
        while level > 1:
            parts = [self.quarters[quarter] for quarter in self.quarters[node]]
            if any(part[i] for k, part in enumerate(parts) for i in range(4) if i != 3 - k):
                break
            level, node = level - 1, self.join(*(part[3 - k] for k, part in enumerate(parts)))
        return level, node

    def read(self, text, odd_states_only=False):
        rule, generation, level, nodes = "B3/S23", 0, 1, [0]
        for line in text.splitlines()[1:]:
            if line.startswith("#R "):
                rule = line[3:]
            elif line.startswith("#G "):
                generation = int(line[3:])
            elif line[:1].isdigit():
                level, *parts = map(int, line.split())
                states = [part % 2 if odd_states_only else part for part in parts]
                nodes.append(self.join(*(states if level == 1 else [nodes[i] for i in parts])))
            elif line and line[0] != "#":
                level = 3
                nodes.append(self.leaf(line))
        return Pattern(rule, generation, self.trimmed(level, nodes[-1]))

    def cells(self, tree):
        """Maps each live (x, y) to its state."""
        level, root = tree
        half = 1 << (level - 1)
        squares = {(-half, 1 - half): root}
        for side in (1 << shift for shift in reversed(range(level))):
            squares = {(x + k % 2 * side, y + k // 2 * side): quarter
                       for (x, y), node in squares.items()
                       for k, quarter in enumerate(self.quarters[node]) if quarter}
        return squares


class Pattern(NamedTuple):
    rule: str
    generation: int
    tree: tuple


def bgolly(path, generation, algorithm, suffix=".mc", rule=None, rules=SHARE / "Rules"):
    """The text of the file's pattern on reaching `generation`, or None if it is refused."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / f"out{suffix}"
        done = subprocess.run(
            [BGOLLY, "-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-M", "1000",
             *(["-r", rule] if rule else []), "-m", str(generation), "-o", str(output), str(path)],
            capture_output=True, timeout=TIMEOUT, check=False)
        return output.read_text() if done.returncode == 0 and output.exists() else None


def rle_shape(text):
    """The rule and the runs of RLE: its cells, wherever they are."""
    header, *runs = [line for line in text.splitlines() if not line.startswith("#")]
    return header.partition("rule = ")[2], "".join(runs)
