"""What stands in the way of a straight line, in three dimensions, as arrays for a kernel."""

from collections.abc import Callable
from enum import Flag
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import Array, record, records
from gridsim.world.floor import Wall
from gridsim.world.heights import ceilings
from gridsim.world.map import Map
from gridsim.world.terrain import CoverGiven, Terrain
from gridsim.world.walls.pieces import cut_at_grid

LOW_THINGS: dict[CoverGiven, int] = {"half": 4, "three-quarters": 5}  # how many feet high, at least
FOG = 20  # feet high, as most spells make it
_HAIR = 1e-6  # squares


class LineOf(Flag):
    """Fog stops a line of sight, a wall of force a line of effect, and either a line of fire."""

    SIGHT = 1
    EFFECT = 2
    FIRE = SIGHT | EFFECT


SQUARE = record(
    bottom=float,
    top=float,
    first=np.int32,  # where its part of `touching` begins and ends, if it is on the first floor
    last=np.int32,
    row=np.int16,
    column=np.int16,
)
PIECE = record(
    ax=float,
    ay=float,
    bx=float,
    by=float,
    bottom=float,
    top=float,
    floor=np.int32,
    wall=np.int32,  # its index on that floor, or -1 for a step in the floor
)


class Obstacles(NamedTuple):
    """Each is upright, from its bottom to just short of its top. A bare floor has no thickness.

    They are numbered: first the squares of each floor, with a border of solid ones all round, and
    then the pieces of thin wall, none longer than a square.
    """

    floors: int
    width: int  # these two with the border
    area: int
    squares: Array
    pieces: Array
    touching: Ints  # the pieces that touch each square
    most_contacts: int  # with one line
    cuts_squares: bool  # whether any piece is off the grid's lines

    def ends(self) -> Floats:
        """Of the pieces, indexed [piece, x y x y]."""
        return np.column_stack([self.pieces[each] for each in ("ax", "ay", "bx", "by")])


class _Pieces(NamedTuple):
    ends: Floats
    bottoms: Floats
    tops: Floats
    walls: Ints  # [piece, floor or wall]


def solids(map: Map, line: LineOf = LineOf.EFFECT) -> Obstacles:
    """The ground, the upper floors, and whatever else stops such a line."""
    if not map.cache.get(LineOf, lambda: _tells_lines_apart(map)):
        line = LineOf.EFFECT
    return map.cache.get((solids, line), lambda: _solids(map, line))


def _solids(map: Map, line: LineOf) -> Obstacles:
    sight, effect = LineOf.SIGHT in line, LineOf.EFFECT in line

    def is_solid(terrain: Terrain) -> bool:
        return terrain.blocks and not terrain.cover and (effect or not terrain.transparent)

    walled, misty = map.layer(is_solid), map.layer(lambda terrain: sight and terrain.obscured)
    tops = np.select([walled, misty], [_ceilings(map), fog_tops(map)], map.heights)
    pieces = _thin_walls(map, lambda wall: wall.stops_attacks if effect else wall.stops_sight, 0)
    return _gathered(map, walled | misty | ~map.open_air, tops, [*pieces, *_risers(map)])


def fog_tops(map: Map) -> Floats:
    """How high it would be in each square."""
    return np.minimum(map.heights + FOG, _ceilings(map))


def low_things(map: Map, cover: CoverGiven, walled: bool = False) -> Obstacles | None:
    """The squares and thin walls that are said to give this cover, if there are any.

    If `walled`, they are among the map's solid walls.
    """

    def gives(thing: Terrain | Wall) -> bool:
        return thing.cover == cover and (thing.door is None or thing.door.shut)

    def make() -> Obstacles | None:
        marked, pieces = map.layer(gives), _thin_walls(map, gives, LOW_THINGS[cover])
        if not (pieces or marked.any()):
            return None
        walls = map.layer(lambda terrain: walled and terrain.blocks and not terrain.cover)
        pieces += _thin_walls(map, lambda wall: walled and wall.stops_attacks, 0)
        gates = map.layer(lambda terrain: terrain.shut)
        tops = np.where(gates | walls, _ceilings(map), map.heights + LOW_THINGS[cover])
        return _gathered(map, marked | walls, tops, pieces)

    return map.cache.get((low_things, cover, walled), make)


def _tells_lines_apart(map: Map) -> bool:
    walls = (wall.transparent for floor in map.floors for wall in floor.walls)
    return any(each.obscured or each.transparent for each in map.legend) or any(walls)


def _ceilings(map: Map) -> Floats:
    overhead = ceilings(map.heights, map.open_air)
    return np.where(overhead == np.iinfo(overhead.dtype).max, inf, overhead)


def _thin_walls(map: Map, wanted: Callable[[Wall], bool], least: int) -> list[_Pieces]:
    """A wall stands on the lower ground beside it, and ends at the edge of a floor above."""
    found = []
    size = np.array(map.shape[::-1])
    for index, floor in enumerate(map.floors):
        if chosen := [number for number, wall in enumerate(floor.walls) if wanted(wall)]:
            walls = [floor.walls[number] for number in chosen]
            owners, ends = cut_at_grid(walls, map.shape)
            middles = ends.mean(axis=1)
            on_map = ((middles >= 0) & (middles <= size)).all(axis=1)
            owners, ends, middles = owners[on_map], ends[on_map], middles[on_map]
            x, y = np.clip([middles - _HAIR, middles + _HAIR], 0, size - 1).astype(int).T
            ground, air = map.heights[index, y, x], map.open_air[index, y, x]
            ground = np.where(air & ~air[:, ::-1], ground[:, ::-1], ground)
            heights = np.array([inf if each.height is None else each.height for each in walls])
            tops = ground.max(axis=1) + heights.clip(least)[owners]
            tops = np.minimum(tops, _ceilings(map)[index, y, x].min(axis=1))
            bottoms = ground.min(axis=1) if index else np.full(len(ends), -inf)
            numbers = np.array([(index, number) for number in chosen])[owners]
            found.append(_Pieces(ends.reshape(-1, 4), bottoms, tops, numbers))
    return found


def _risers(map: Map) -> list[_Pieces]:
    """The upright faces that join an upper floor's squares of different heights."""
    found, (rows, columns) = [], map.shape
    heights, solid = map.heights[1:], ~map.open_air[1:]
    for down, across in ((0, 1), (1, 0)):
        here, there = np.s_[:, : rows - down, : columns - across], np.s_[:, down:, across:]
        steps = solid[here] & solid[there] & (heights[here] != heights[there])
        floor, y, x = np.nonzero(steps)
        low, high = np.sort([heights[here][steps], heights[there][steps]], axis=0)
        ends = np.column_stack([x + across, y + down, x + 1, y + 1]).astype(float)
        found.append(_Pieces(ends, low, high, np.column_stack([floor + 1, np.full(len(x), -1)])))
    return found


def _gathered(map: Map, filled: NDArray[np.bool_], tops: Floats, lists: list[_Pieces]) -> Obstacles:
    floors, rows, columns = filled.shape
    width, area = columns + 2, (rows + 2) * (columns + 2)
    squares = np.zeros((floors, rows + 2, width), SQUARE)
    squares["bottom"], squares["top"] = -inf, inf
    squares["bottom"][1:, 1:-1, 1:-1] = map.heights[1:]
    squares["top"][:, 1:-1, 1:-1] = np.where(filled, tops, -inf)
    squares["row"], squares["column"] = np.arange(-1, rows + 1)[:, None], np.arange(-1, columns + 1)

    none = _Pieces(np.empty((0, 4)), np.empty(0), np.empty(0), np.empty((0, 2), int))
    pieces = _Pieces._make(np.concatenate(each) for each in zip(none, *lists, strict=True))
    corners = pieces.ends.reshape(-1, 2, 2) + 1
    first = np.floor(corners.min(axis=1) - _HAIR).astype(int)
    last = np.floor(corners.max(axis=1) + _HAIR).astype(int)
    offsets = np.array(list(product(range(3), repeat=2)))
    owners, which = np.nonzero((first[:, None] + offsets <= last[:, None]).all(axis=2))
    touched = (first[owners] + offsets[which]) @ (1, width)
    counts = np.bincount(touched, minlength=area)
    squares["last"][0] = counts.cumsum().reshape(-1, width)
    squares["first"][0] = squares["last"][0] - counts.reshape(-1, width)
    return Obstacles(
        floors,
        width,
        area,
        squares.ravel(),
        records(PIECE, *pieces.ends.T, pieces.bottoms, pieces.tops, *pieces.walls.T),
        owners[np.argsort(touched, kind="stable")],
        3 * len(owners) + (4 * floors + 2) * (rows + columns + 2),
        bool((pieces.ends.reshape(-1, 2, 2).mean(axis=1) % 1).all(axis=1).any()),
    )
