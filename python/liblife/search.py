"""Soup searches."""

import json
from typing import Any

from . import _core
from .pattern import MAX_TICKS
from .values import Rect


def search(soups: int, *, seed: int | None = None, root: str | None = None,
           rule: str | None = None, symmetry: str | None = None, width: int = 16, height: int = 16,
           density: float = 0.5, max_ticks: int = MAX_TICKS, shard: tuple[int, int] = (1, 1),
           world: Rect | None = None, wrap: bool | None = None) -> dict[str, Any]:
    """The census of the command's -soups, on all cores: of a `seed`, or of Catagolue's `root`.

    Pattern.random and Pattern.catagolue_soup make its sample soups again.
    """
    if (seed is None) == (root is None):
        raise _core.Error("a search needs either a seed or a root; give one of them")
    empty = _core.load_source(None, (rule, world, wrap, None))
    census: dict[str, Any] = json.loads(_core.search(
        empty, (width, height, density, seed or 0, symmetry), root, soups, max_ticks, *shard))
    return census
