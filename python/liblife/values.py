"""Small values that patterns and universes share, and the ways to and from numpy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Rect = tuple[int, int, int, int]


class Bounds(NamedTuple):
    """A rectangle of cells, inclusive on all sides. x grows rightwards, y downwards."""

    min_x: int
    max_x: int
    min_y: int
    max_y: int


class Match(NamedTuple):
    """The pattern that was sought, run for `ticks`, turned and shifted, gives the cells found."""

    ticks: int
    turn: str
    x: int
    y: int


def population_and_bounds(extent: tuple[int, int, int, int, int, int]) -> tuple[int, Bounds | None]:
    population = extent[0] | extent[1] << 64
    return population, Bounds(*extent[2:]) if population else None


def new_array(shape: tuple[int, ...], kind: str) -> NDArray[Any]:
    import numpy  # only here, so that all else works without it

    try:
        return numpy.empty(shape, kind)
    except (ValueError, MemoryError) as error:
        raise _core.Error(f"no array of shape {shape} can be made; ask for less") from error


def array_over(area: Rect | None) -> NDArray[Any]:
    shape = (0, 0) if area is None else (area[3] - area[2] + 1, area[1] - area[0] + 1)
    return new_array(shape, "uint8")


def exact_array(values: ArrayLike, kind: str, what: str) -> NDArray[Any]:
    """The values in one block of that type. numpy alone would make 0 of 256 or of 0.5."""
    import numpy

    given = numpy.asarray(values)
    if given.dtype.kind not in "biuf":
        raise _core.Error(f"{what} are of type {given.dtype}; give whole numbers")
    with numpy.errstate(invalid="ignore"):
        array: NDArray[Any] = numpy.require(given, kind, ["C", "A"])
    if not numpy.can_cast(given.dtype, kind) and not numpy.array_equal(array, given):
        raise _core.Error(f"not all {what} fit {kind}; give whole numbers in its range")
    return array


def placed_array(array: ArrayLike, x: int, y: int) -> tuple[Rect, NDArray[Any]]:
    """The rectangle that an array of states covers, and its bytes."""
    states = exact_array(array, "uint8", "the states")
    if states.ndim != 2:
        raise _core.Error(f"the array's shape is {states.shape}; give one of rows and columns")
    return (x, x + states.shape[1] - 1, y, y + states.shape[0] - 1), states
