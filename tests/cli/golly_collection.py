"""Compares life with bgolly on every file of Golly's pattern collection, or on those named.

Each file must either equal bgolly's reading of it (rule, generation, cells and position) after 0,
1, 2 and 101 ticks, or be refused by the name of its rule or kind. $LIFE names the binary.
"""
import collections
import gzip
import re
import subprocess
import sys
from pathlib import Path

from golly import INSTALLED, PATTERNS, Forest, bgolly, rle_shape
from support import LIFE, TIMEOUT

TICKS = (0, 1, 2, 101)
KINDS = {".zip": "zip", ".lua": "script", ".py": "script"}
TABLES_THAT_WE_RUN = ("WireWorld", "LifeHistory")


class Misread(Exception):
    pass


def life(path, ticks, output_format):
    return subprocess.run([LIFE, "-quiet", "-ticks", str(ticks), "-format", output_format, path],
                          capture_output=True, text=True, timeout=TIMEOUT, check=False)


def rule_in_file(path):
    """Without its bounded grid; for MCell, its game. Empty if the file names none."""
    data = path.read_bytes()
    # Not every .gz of the collection is compressed.
    head = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)[:1 << 16]
    for start in (rb"#GOLLY ", rb"x *=.*rule *= *|#R |#GAME "):
        found = re.search(rb"^(?:%b)([^\n:]+)" % start, head.replace(b"\r", b"\n"), re.MULTILINE)
        if found:
            return found[1].decode().strip()
    return ""


def choose_algorithm(path, rule):
    """The algorithm of bgolly that runs the file, if its rule is of a family that life runs."""
    if rule in TABLES_THAT_WE_RUN:
        return "RuleLoader"
    return next((algorithm for algorithm, suffix in
                 [("HashLife", ".mc"), ("Generations", ".mc"), ("QuickLife", ".rle")]
                 if bgolly(path, 0, algorithm, suffix) is not None), None)


def check_refusal(path, name):
    done = life(path, 0, "none")
    if done.returncode != 1 or name.lower() not in done.stderr.replace(str(path), "").lower():
        raise Misread(f"not refused as {name}: status {done.returncode}, {done.stderr!r}")


def output_of(path, ticks, output_format):
    done = life(path, ticks, output_format)
    if done.returncode != 0:
        raise Misread(f"status {done.returncode}, {done.stderr!r}")
    return done.stdout


def compare_shapes(path, all_ticks):
    """Only QuickLife runs a flashing background, and it writes no position."""
    for ticks in all_ticks:
        if rle_shape(output_of(path, ticks, "rle")) != rle_shape(
                bgolly(path, ticks, "QuickLife", ".rle")):
            raise Misread(f"the cells differ after {ticks} ticks")


def compare_trees(path, algorithm, all_ticks, history):
    forest = Forest()
    start = None
    for ticks in all_ticks:
        ours = forest.read(output_of(path, ticks, "mc"))
        text = bgolly(path, 0 if start is None else start + ticks, algorithm)
        theirs = forest.read(text.replace("#R LifeHistory", "#R B3/S23"), history)
        start = theirs.generation if start is None else start
        for field in ours._fields:
            if getattr(ours, field) != getattr(theirs, field):
                raise Misread(f"the {field} differs after {ticks} ticks: ours is "
                              f"{getattr(ours, field)}, and bgolly's {getattr(theirs, field)}")


def judge(path, all_ticks=TICKS):
    """Returns how the file passed, or raises Misread. The ticks start with 0."""
    if path.suffix in KINDS:
        check_refusal(path, KINDS[path.suffix])
        return "refused by kind"
    rule = rule_in_file(path)
    algorithm = choose_algorithm(path, rule)
    if algorithm is None:
        check_refusal(path, f"'{rule}'")
        return "refused by rule"
    if algorithm == "QuickLife":
        compare_shapes(path, all_ticks)
    else:
        compare_trees(path, algorithm, all_ticks, rule == "LifeHistory")
    return "equal to bgolly"


def main():
    if not INSTALLED:
        sys.exit("the pattern collection is missing; install Debian's golly package")
    counts = collections.Counter(misread=0)
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(PATTERNS.rglob("*.*")):
        try:
            counts[judge(path)] += 1
        except Misread as fault:
            counts["misread"] += 1
            print(f"{path}: {fault}", flush=True)
    for verdict, count in counts.most_common():
        print(f"{count:4} {verdict}")
    sys.exit(1 if counts["misread"] else 0)


if __name__ == "__main__":
    main()
