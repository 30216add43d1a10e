"""Who is within reach of whom."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.sight import crossings
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Surface
from gridsim.world.walls import walled_off

Ints = NDArray[Any]
Mask = NDArray[np.bool_]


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
    """How high it stands: on the highest ground under it."""
    squares = _on_map(map, other)
    ground = [at for at in squares if map.terrain_at(at).surface is not Surface.AIR]
    return max(map.height_at(at) for at in ground or squares)


def within_reach(
    map: Map, other: Creature, feet: int, cells: Ints, altitudes: Ints, spans: Ints
) -> Mask:
    """Whether a block at each of these cells is within `feet` of it, with no wall between."""
    floors, rows, columns = np.unravel_index(cells, (len(map.floors), *map.shape))
    theirs, height = _on_map(map, other), height_of(map, other)
    level = altitudes - height <= feet + SQUARE_FEET * (other.span - 1)
    level &= height - altitudes <= feet + SQUARE_FEET * (spans.astype(int) - 1)

    reached = np.zeros(len(cells), bool)
    for down, across in product(range(int(spans.max(initial=0))), repeat=2):
        row, column = rows + down, columns + across
        on_map = (max(down, across) < spans) & (row < map.shape[0]) & (column < map.shape[1])
        for square in theirs:
            apart = np.maximum(np.abs(row - square.row), np.abs(column - square.column))
            near = np.flatnonzero(level & on_map & ~reached & (apart <= feet // SQUARE_FEET))
            for floor in set(floors[near].tolist()):
                some = near[floors[near] == floor]
                reached[some] = _open_between(map, square, floor, row[some], column[some])
    return reached


def _on_map(map: Map, other: Creature) -> list[Square]:
    return [at for at in other.squares if at.row < map.shape[0] and at.column < map.shape[1]]


def _open_between(map: Map, square: Square, floor: int, rows: Ints, columns: Ints) -> Mask:
    lower, upper = sorted((floor, square.floor))
    storey = map.floors[upper]
    starts = np.stack([columns, rows], axis=1) + 0.5
    ends = np.broadcast_to((square.column + 0.5, square.row + 0.5), starts.shape)
    clear = ~walled_off(storey, starts, ends)

    blocks = np.array([terrain.blocks for terrain in map.legend])
    passes = np.zeros(len(starts), bool)
    for line in crossings(square, rows, columns):
        passes |= ~(blocks[storey.terrain[line.rows, line.columns]] & line.between).any(axis=1)

    is_air = np.array([terrain.surface is Surface.AIR for terrain in map.legend])
    below = (rows, columns) if floor == lower else square[:2]
    for between in map.floors[lower + 1 : upper + 1]:
        clear &= is_air[between.terrain[below]]
    return clear & passes
