"""Who is within reach of whom."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import filterfalse, product
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.world.creature import Creature
from gridsim.world.geometry import is_within_reach
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Surface
from gridsim.world.walls import NO_TOP, height_between

Ints = NDArray[Any]


class MeleeRange:
    """The space within so many feet of a creature, with no wall or floor between.

    It is a few squares, and is wanted each time a token moves, so plain Python is the quicker.
    """

    def __init__(self, map: Map, other: Creature, feet: int, diagonals: str) -> None:
        self.height = height_of(map, other)
        self._map, self._feet, self._span = map, feet, other.span
        self._cells: dict[int, set[int]] = {}
        self._squares: set[Square] = set()
        self._tops: dict[Square, int] = {}  # of the tall walls that other squares are behind
        for theirs, floor in product(on_map(map, other), range(len(map.floors))):
            for square, top in _seen_from(map, theirs, floor, feet // SQUARE_FEET):
                down, across = square.row - theirs.row, square.column - theirs.column
                if not is_within_reach(down, across, feet, diagonals):
                    continue
                if top is None or top <= self.height:
                    self._squares.add(square)
                else:
                    self._tops[square] = min(top, self._tops.get(square, top))

    def cells(self, span: int) -> set[int]:
        """Where a block this wide has a square in it, if it is at the right height."""
        if span not in self._cells:
            self._cells[span] = blocks_over(self._map, self._squares, span)
        return self._cells[span]

    def over_walls(self, span: int) -> dict[int, int]:
        """More such cells, each with the least altitude from which a tall wall is no bar."""
        least: dict[int, int] = {}
        for square, top in self._tops.items():
            stands_taller = self.height + SQUARE_FEET * self._span > top
            altitude = top - SQUARE_FEET * span + 1 if stands_taller else top
            for cell in blocks_over(self._map, [square], span) - self.cells(span):
                least[cell] = min(altitude, least.get(cell, altitude))
        return least

    def holds(self, cell: int, altitude: int, span: int) -> bool:
        """Whether a block this wide, in this cell and this high, is in it."""
        near = cell in self.cells(span) or altitude >= self.over_walls(span).get(cell, inf)
        return near and self.is_level(altitude, span)

    def is_level(self, altitude: int, span: int) -> bool:
        """Whether such a block is neither too high nor too low."""
        rise = altitude - self.height
        lower = self._span if rise > 0 else span  # only the lower one's size helps
        return abs(rise) <= self._feet + SQUARE_FEET * (lower - 1)


def blocks_over(map: Map, squares: Iterable[Square], span: int) -> set[int]:
    """The top left cell of each block this wide that covers any of these squares."""
    rows, columns = map.shape
    return {
        (floor * rows + row - up) * columns + column - left
        for up, left in product(range(span), repeat=2)
        for row, column, floor in squares
        if up <= row and left <= column
    }


def cells_near(map: Map, other: Creature, feet: int, span: int) -> Ints:
    """The cells, on any floor, from which a block this wide might be within `feet` of it."""
    row, column, _ = other.squares[0]
    rows, columns = map.shape
    before, after = feet // SQUARE_FEET + span - 1, feet // SQUARE_FEET + other.span
    near = np.ix_(
        np.arange(len(map.floors)),
        np.arange(max(0, row - before), min(rows, row + after)),
        np.arange(max(0, column - before), min(columns, column + after)),
    )
    return np.ravel(np.ravel_multi_index(near, (len(map.floors), rows, columns)))


def height_of(map: Map, other: Creature) -> int:
    """How high its feet are: on the highest ground under it, or its altitude above that."""
    squares = on_map(map, other)
    ground = [at for at in squares if not map.is_open_air(at)]
    if not (ground or squares[0].floor):  # over a bottomless chasm
        return map.cache.get(_lowest_ground, lambda: _lowest_ground(map)) + other.altitude
    return max(map.height_at(at) for at in ground or squares) + other.altitude


def is_beneath(map: Map, other: Creature, altitude: int, span: int) -> bool:
    """Whether a block at this height is wholly under one that is in the air."""
    return other.altitude > 0 and altitude + SQUARE_FEET * span <= height_of(map, other)


def on_map(map: Map, other: Creature) -> list[Square]:
    rows, columns = map.shape
    return [at for at in other.squares if at.row < rows and at.column < columns]


def _lowest_ground(map: Map) -> int:
    ground = map.heights[~map.open_air & ~map.layer(lambda each: each.surface is Surface.WALL)]
    return int(ground.min()) if ground.size else 0


def _seen_from(map: Map, square: Square, floor: int, most: int) -> list[tuple[Square, int | None]]:
    """The squares of a floor, at most so many away, to which the line from a square is open.

    Each comes with the top of any tall wall that it passes over.
    """
    row, column, _ = square
    rows, columns = map.shape
    lower, upper = sorted((floor, square.floor))
    storey = map.floors[upper]
    blocks = map.cache.get(_seen_from, lambda: [terrain.blocks for terrain in map.legend])
    terrain, air = storey.terrain.data, map.open_air.data

    def open_ones() -> Iterator[Square]:
        for end in product(
            range(max(0, row - most), min(rows, row + most + 1)),
            range(max(0, column - most), min(columns, column + most + 1)),
        ):
            below = end if floor == lower else (row, column)
            if lower != upper and not all(air[up + 1, *below] for up in range(lower, upper)):
                continue
            sides = _between(end[0] - row, end[1] - column)
            blocked = {
                side for side, down, across in sides if blocks[terrain[row + down, column + across]]
            }
            if len(blocked) < 2:
                yield Square(*end, floor)

    found = list(open_ones())
    if not (storey.walls and found):
        return [(at, None) for at in found]
    starts = np.array([(at.column, at.row) for at in found]) + 0.5
    walls = height_between(storey, starts, np.broadcast_to((column + 0.5, row + 0.5), starts.shape))

    def ground(other: Square) -> int:
        both = [Square(at.row, at.column, upper) for at in (square, other)]
        return max(map.height_at(at) for at in [*filterfalse(map.is_open_air, both)] or both)

    return [
        (at, ground(at) + feet if feet else None)
        for at, feet in zip(found, walls.tolist(), strict=True)
        if feet != NO_TOP
    ]


@cache
def _between(down: int, across: int) -> tuple[tuple[int, int, int], ...]:
    """The squares between a line's ends, on side 0 and on side 1 of the corners that it hits."""
    rows, columns, found = abs(down), abs(across), []
    for side in (0, 1):
        row = column = 0
        for _ in range(rows + columns - 1):
            if (2 * row + 1) * columns < (2 * column + 1) * rows + side:
                row += 1
            else:
                column += 1
            found.append((side, row if down > 0 else -row, column if across > 0 else -column))
    return tuple(found)
