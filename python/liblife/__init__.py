"""Conway's Game of Life and its relatives, on a plane of 64-bit coordinates.

    import liblife
    glider = liblife.Pattern("bo$2bo$3o!")
    pair = glider | glider.step(1).turn("flip_x").shift(14, 1)
    pair.step(100).population, pair.census()

Failures raise `liblife.Error`, and notes are warnings of the class `liblife.Note`.
"""

from ._core import VERSION as __version__
from ._core import TURNS, Error, Note
from .pattern import Pattern, load
from .report import Report
from .search import search
from .universe import Universe
from .values import Bounds, Match

__all__ = ["TURNS", "Bounds", "Error", "Match", "Note", "Pattern", "Report", "Universe",
           "__version__", "load", "search"]
