"""Lines on the grid, and distances under each way of counting diagonals."""

from collections.abc import Iterator
from math import sqrt
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square

Count = TypeVar("Count", int, NDArray[Any])

# Rounded to 36 binary places, so that sums of distances are exact and equal routes really tie.
ROOT_TWO = round(sqrt(2) * 2**36) / 2**36
ROOT_THREE = round(sqrt(3) * 2**36) / 2**36


def directions(diagonals: str) -> range:
    """The numbers of those that can be stepped in."""
    return range(0, len(DIRECTIONS), 2 if diagonals == "none" else 1)


def dear_diagonals(count: Count) -> Count:
    """Where they alternate, how many of these cost a square more: every second one."""
    dear: Count = count // 2
    return dear


def distance(down: int, across: int, diagonals: str) -> float:
    """The feet between two squares so far apart, counted afresh."""
    slants, length = sorted((abs(down), abs(across)))
    extra = slants * (ROOT_TWO - 1) if diagonals == "exact" else _extra(slants, 0, diagonals)
    return (length + extra) * SQUARE_FEET


def is_within_reach(down: int, across: int, feet: int, diagonals: str) -> bool:
    """Where diagonals alternate, a reach of 10 ft still takes in two of them."""
    return distance(down, across, "flat" if feet <= 2 * SQUARE_FEET else diagonals) <= feet


def distances_in_space(apart: NDArray[Any], diagonals: str) -> NDArray[Any]:
    """The feet that a shot flies, given how many squares apart along each of three axes."""
    least, most = apart.min(axis=0), apart.max(axis=0)
    middle = apart.sum(axis=0) - least - most
    if diagonals == "exact":
        return np.asarray(np.sqrt(least**2 + middle**2 + most**2) * SQUARE_FEET)
    return np.asarray((most + _extra(middle, least, diagonals)) * SQUARE_FEET)


def _extra(middle: Count, least: Count, diagonals: str) -> Count | int:
    """The whole squares that the two shorter axes add to the longest."""
    if diagonals == "flat":
        return 0
    return dear_diagonals(middle) if diagonals == "alternating" else middle + least


def steps_apart(one: Square, other: Square) -> int:
    """The fewest steps between two squares, seen from above."""
    return max(abs(one.row - other.row), abs(one.column - other.column))


def squares_between(start: Square, end: Square) -> list[Square]:
    """The squares under a jump, which goes in a straight line."""
    length = steps_apart(start, end)
    down, across = end.row - start.row, end.column - start.column
    return [
        Square(
            start.row + down * gone // length, start.column + across * gone // length, start.floor
        )
        for gone in range(1, length)
    ]


def squares_crossed(down: int, across: int, corner: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The rows and columns that a line enters, from the centre of (0, 0) to that of another.

    `corner` is the step that it takes where it meets a corner exactly.
    """
    row = column = 0
    while (row, column) != (down, across):
        lead = (2 * column + 1) * down - (2 * row + 1) * across
        step = corner if lead == 0 else (1, 0) if lead > 0 else (0, 1)
        row, column = row + step[0], column + step[1]
        yield row, column


def line_length(squares: int, diagonal: bool, diagonals: str) -> float:
    """The feet in so many squares of one direction."""
    return distance(squares, squares * diagonal, diagonals)


def squares_within(feet: float, diagonal: bool, diagonals: str) -> int:
    """The most squares of one direction that fit in so many feet."""
    most = int(feet // SQUARE_FEET)
    return next(n for n in range(most, -1, -1) if line_length(n, diagonal, diagonals) <= feet)
