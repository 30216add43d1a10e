"""Who is within reach of whom."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import Any

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.world.creature import Creature
from gridsim.world.geometry import is_within_reach, squares_crossed
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.walls.barriers import NO_TOP, height_between

Feet = int | Ints


class MeleeRange:
    """The space within so many feet of a creature, with no wall or floor between."""

    def __init__(self, map: Map, other: Creature, feet: int, diagonals: str) -> None:
        self.height = height_of(map, other)
        self._map, self._feet, self._span = map, feet, other.span
        self._altitudes: dict[int, dict[int, range]] = {}
        self._squares: set[Square] = set()
        self._tops: dict[Square, int] = {}  # of the tall walls that other squares are behind
        theirs = np.array([map.cell(at) for at in on_map(map, other)])
        _, cells, tops = within_reach(map, theirs, feet, diagonals)
        for square, top in zip(map.squares_at(cells), tops.tolist(), strict=True):
            if top <= self.height:
                self._squares.add(square)
            else:
                self._tops[square] = min(top, self._tops.get(square, top))

    def altitudes(self, span: int) -> dict[int, range]:
        """By the cells where a block this wide can be in it, the altitudes at which it is."""
        if span not in self._altitudes:
            below, above = (_vertical_reach(self._feet, each) for each in (span, self._span))
            level = range(self.height - below, self.height + above + 1)
            found = dict.fromkeys(blocks_over(self._map, self._squares, span), level)
            for square, top in sorted(self._tops.items(), key=itemgetter(1)):
                least = max(level.start, least_altitude(top, self.height, self._span, span))
                for cell in blocks_over(self._map, [square], span):
                    found.setdefault(cell, range(least, level.stop))
            self._altitudes[span] = found
        return self._altitudes[span]

    def holds(self, cell: int, altitude: int, span: int) -> bool:
        """Whether a block this wide, in this cell and this high, is in it."""
        return altitude in self.altitudes(span).get(cell, ())


def are_level(feet: int, height: Feet, span: Feet, other: Feet, other_span: int) -> Any:
    """Whether two blocks are within reach in height."""
    above, below = _vertical_reach(feet, span), _vertical_reach(feet, other_span)
    return (other - height <= above) & (height - other <= below)


def _vertical_reach(feet: int, lower_span: Feet) -> Any:
    """Only the lower one's size helps."""
    return feet + SQUARE_FEET * (lower_span - 1)


def least_altitude(top: Feet, height: Feet, span: int, other_span: int) -> Any:
    """From which another block can reach one that is below a wall's top: both must stand taller."""
    return top - (height + SQUARE_FEET * span > top) * (SQUARE_FEET * other_span - 1)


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
    ground = map.heights[map.standing_room()]
    return int(ground.min()) if ground.size else 0


def within_reach(map: Map, cells: Ints, feet: int, diagonals: str) -> tuple[Ints, Ints, Ints]:
    """The open lines from some cells to those, on any floor, that are near enough from above.

    Each has its start's index, its end, and the top of any tall wall that it passes over.
    """
    floors, rows, columns = map.heights.shape
    area = rows * columns
    down, across, between, counts = _lines(feet, diagonals, columns)
    floor, start = np.divmod(cells, area)
    row, column = np.divmod(start[:, None], columns)
    row, column = row + down, column + across
    index, line = np.nonzero((row >= 0) & (row < rows) & (column >= 0) & (column < columns))
    start, end, upper = start[index], (row * columns + column)[index, line], floor[index]
    cells = end
    if floors > 1:
        # Two floors meet only where there is open air over the lower square.
        solid = map.cache.get(
            _lines, lambda: np.cumsum(~map.open_air, 0, np.int8).reshape(-1, area)
        )
        other = np.arange(floors)[:, None]
        under = np.where(other < upper, end, start)
        other, kept = np.nonzero(solid[other, under] == solid[upper, under])
        index, line, start, end = index[kept], line[kept], start[kept], end[kept]
        cells, upper = other * area + end, np.maximum(other, upper[kept])

    blocks = map.cache.get(within_reach, lambda: map.layer(lambda terrain: terrain.blocks))
    start, end = upper * area + start, upper * area + end
    blocked = np.zeros((2, len(line)), bool)
    for squares, real in zip(between, counts, strict=True):
        blocked |= blocks.take(start + squares[:, line]) & real[line]
    tops = np.where(blocked[0] & blocked[1], NO_TOP, -NO_TOP)
    for number, storey in enumerate(map.floors):
        if storey.walls and len(some := np.flatnonzero((upper == number) & (tops < 0))):
            ends = np.array([start[some], end[some]])
            points = np.stack([ends % columns, ends % area // columns], axis=-1) + 0.5
            wall = height_between(storey, *points)
            ground, air = map.heights.take(ends), map.open_air.take(ends)
            ground = np.where(air & ~air[::-1], ground[::-1], ground).max(axis=0)
            tops[some] = np.select([wall == NO_TOP, wall > 0], [NO_TOP, ground + wall], -NO_TOP)
    open_ = tops < NO_TOP
    return index[open_], cells[open_], tops[open_]


@lru_cache(maxsize=32)
def _lines(feet: int, diagonals: str, columns: int) -> tuple[Ints, Ints, Ints, Ints]:
    """The rows and columns to each square in reach, and the squares between.

    Those are indexed [how far along, side of the corners that it hits, line], as steps of a flat
    index. Last comes whether each line is that long.
    """
    near = range(-(feet // SQUARE_FEET), feet // SQUARE_FEET + 1)
    ends = [at for at in product(near, near) if is_within_reach(*at, feet, diagonals)]
    lengths = np.abs(ends).sum(axis=1) - 1
    between = np.zeros((max(0, lengths.max()), 2, len(ends)), np.intp)
    for (line, (down, across)), side in product(enumerate(ends), (0, 1)):
        crossed = [*squares_crossed(abs(down), abs(across), (side, 1 - side))]
        for step, (row, column) in enumerate(crossed[:-1]):
            between[step, side, line] = row * np.sign(down) * columns + column * np.sign(across)
    down, across = np.transpose(ends)
    return down, across, between, np.arange(len(between))[:, None] < lengths
