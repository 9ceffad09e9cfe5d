"""Whether two files hold the same cells, decided without the help of `life`."""

from pathlib import Path

from rig import Failure, Words, run

# A node's level and its four children, which at level 1 are states.
Node = tuple[int, ...]


class Forest:
    """Macrocell trees with equal nodes shared, so that equal patterns get the same number."""

    def __init__(self) -> None:
        self.numbers: dict[Node, int] = {}
        self.nodes: list[Node] = [()]
        self.leaves: dict[str, int] = {}

    def join(self, level: int, parts: Node) -> int:
        if not any(parts):
            return 0
        node = (level, *parts)
        if node not in self.numbers:
            self.numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return self.numbers[node]

    def leaf(self, line: str) -> int:
        """A two-state leaf, as the nodes that bgolly's other algorithms would write for it."""
        if line not in self.leaves:
            rows = [row.ljust(8, ".") for row in line.split("$") + [""] * 8]
            self.leaves[line] = self.square(rows, 3, 0, 0)
        return self.leaves[line]

    def square(self, rows: list[str], level: int, x: int, y: int) -> int:
        if level == 0:
            return int(rows[y][x] == "*")
        half = 2**(level - 1)
        return self.join(level, tuple(self.square(rows, level - 1, x + right, y + down)
                                      for down in (0, half) for right in (0, half)))

    def read(self, path: Path) -> int:
        own = [0]
        for line in path.read_text(errors="replace").splitlines():
            if line.startswith((".", "*", "$")):
                own.append(self.leaf(line))
            elif line[:1].isdigit():
                level, *parts = map(int, line.split())
                own.append(self.join(level, tuple(parts if level == 1 else
                                                  [own[part] for part in parts])))
        return own[-1]

    def level(self, root: int) -> int:
        return self.nodes[root][0]

    def widen(self, root: int) -> int:
        """The same cells in the middle of a root twice as wide."""
        level = self.level(root)
        nw, ne, sw, se = self.nodes[root][1:]
        quarters = ((0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0))
        return self.join(level + 1, tuple(self.join(level, quarter) for quarter in quarters))


def same_trees(first: Path, second: Path) -> bool:
    """The same cells at the same position."""
    forest = Forest()
    roots = [forest.read(first), forest.read(second)]
    while all(roots) and forest.level(roots[0]) != forest.level(roots[1]):
        roots.sort(key=forest.level)
        roots[0] = forest.widen(roots[0])
    return roots[0] == roots[1]


def runs_of(path: Path) -> bytes:
    lines = path.read_bytes().splitlines()
    return b"".join(line for line in lines if not line.startswith((b"#", b"x")))


def same_runs(ours: Path, peers: Path, algorithm: Words) -> bool:
    """The same cells; bgolly's RLE holds no position to compare."""
    wanted = runs_of(peers)
    if ours.suffix == ".rle" and runs_of(ours) == wanted:
        return True
    respelt = ours.with_name("respelt.rle")
    respelt.unlink(missing_ok=True)
    run("bgolly", *algorithm, "-m", 0, "-o", respelt, ours)
    return respelt.exists() and runs_of(respelt) == wanted


def require_same_cells(ours: Path | None, peers: Path | None, algorithm: Words = ()) -> None:
    """`peers` is macrocell, or RLE in bgolly's spelling; `algorithm` lets bgolly read `ours`."""
    if ours is None or peers is None or not ours.exists() or not peers.exists():
        raise Failure(f"{ours} or {peers} was not written")
    if not (same_trees(ours, peers) if ours.suffix == ".mc" else same_runs(ours, peers, algorithm)):
        raise Failure(f"the cells of {ours.name} differ from those of {peers.name}")
