"""A quick test that no line at all is clear from a point into a box. It may fail to tell.

The beam between them is narrowed by each wall or rise that it meets, until nothing is left.
"""

from itertools import product
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.jit import INDEX, Array, record, records
from gridsim.world.map import Map
from gridsim.world.sight.obstacles import Obstacles

# A beam may be open; or stopped, as any lower one would be; or stopped only at its own height.
OPEN, ROOTED, STOPPED = range(3)

MARGIN = 1e-4  # squares or feet, by which a beam is taken to be wider and higher than it is
_SLANT = 0.01  # squares: a beam with less headway than this runs along the grid's lines
_ROUNDING = 1e-9
_NOTHING = inf, -inf

Eye = tuple[float, float, float, float]  # x, y, and the heights of the feet and head there
Box = tuple[float, float, float, float, float, float]  # west, north, feet, east, south, head
Spread = tuple[float, float]  # the least and the greatest slope of a beam's lines, on plan
Slopes = tuple[float, float, float, float]  # its `Spread` going east or west, then north or south


# A floor's usual height, which for the first is endlessly low; and its least and its greatest.
_SLAB = record(base=float, lowest=float, highest=float)


class Skyline(NamedTuple):
    """What stands on each floor, from its usual height up. The border is row and column 0."""

    slabs: Array
    # How high it is all across a square, at its middle and then at its far side.
    east: Array  # [floor, half a column, row]
    south: Array  # [floor, half a row, column]
    thin: bool  # whether any of it is thin wall
    holes: Ints  # [floor, row, column]: the squares of open air before there, from the top left


def skyline_of(map: Map, things: Obstacles, stood_in: Array) -> Skyline:
    squares = things.squares.reshape(things.floors, -1, things.width)
    bottoms, tops, ends = squares["bottom"], squares["top"], things.ends()
    doors = np.pad(stood_in, ((0, 0), (1, 1), (1, 1)))
    heights = [
        each[~air] if not air.all() else [inf]
        for each, air in zip(map.heights, map.open_air, strict=True)
    ]
    bases = np.array([-inf, *(np.median(each) for each in heights[1:])])
    floors, rows, columns = tops.shape
    east = np.full((floors, 2 * columns, rows), -inf, np.float32)
    south = np.full((floors, 2 * rows, columns), -inf, np.float32)
    least = np.minimum(ends[:, :2], ends[:, 2:])
    length = np.abs(ends[:, 2:] - ends[:, :2])
    on_grid = (least % 1 == 0).all(axis=1)
    tops = np.where(doors, -inf, tops)  # someone may be standing in one
    for axis, (crests, lows, highs) in enumerate(
        ((east, bottoms.swapaxes(1, 2), tops.swapaxes(1, 2)), (south, bottoms, tops))
    ):
        whole = np.flatnonzero(on_grid & (length == (axis, 1 - axis)).all(axis=1))
        line, along = least[whole, axis].astype(int), least[whole, 1 - axis].astype(int) + 1
        pieces = things.pieces[whole]
        # What stands on top of a crest, as an upper floor's wall may, adds to it.
        for level, floor in product(range(things.floors), repeat=2):
            base, low, high = bases[level], lows[floor], highs[floor]
            middles, sides = crests[level, ::2], crests[level, 1::2]
            for at, square in (middles, np.s_[:]), (sides, np.s_[:]), (sides[:-1], np.s_[1:]):
                np.maximum(at, high[square], out=at, where=low[square] <= at.clip(base))
            stands = pieces["bottom"] <= sides[line, along].clip(base)
            np.maximum.at(sides, (line[stands], along[stands]), pieces["top"][stands])
    slabs = records(_SLAB, bases, *np.transpose([(np.min(e), np.max(e)) for e in heights]))
    air = np.pad(map.open_air, ((0, 0), (2, 1), (2, 1)))
    holes = air.cumsum(axis=1, dtype=np.int32).cumsum(axis=2, dtype=np.int32)
    return Skyline(slabs, east, south, len(least) > 0, holes)


def beam(skyline: Skyline, point: Eye, box: Box, slopes: Slopes) -> tuple[int, Slopes]:
    """OPEN, unless every line from the point into the box is surely blocked; and what is left.

    `slopes` are what was left of the beam to a box round this one.
    """
    x, y, feet, head = point
    west, north, bottom, east, south, top = box
    level = 0
    for floor in range(1, len(skyline.slabs)):
        slab = skyline.slabs[floor]
        level = floor if slab.base <= min(feet, bottom) else level
        if min(head, top) + MARGIN < slab.lowest and max(feet, bottom) >= slab.highest:
            left, up = int(min(x, west) + 1 - MARGIN), int(min(y, north) + 1 - MARGIN)
            right, down = int(max(x, east) + 2 + MARGIN), int(max(y, south) + 2 + MARGIN)
            holes = skyline.holes
            inside = holes[floor, down, right] + holes[floor, up, left]
            if inside == holes[floor, down, left] + holes[floor, up, right]:
                return STOPPED, slopes
    across, along, rise = (west - x, east - x), (north - y, south - y), top - head
    # A solid square stands across the beam's longer way too. A thin wall may not.
    wide = max(across[0], -across[1]) > max(along[0], -along[1])
    eastward, southward = slopes[:2], slopes[2:]
    if wide or skyline.thin:
        eastward = _narrowed(skyline.east, level, x, y, head, rise, across, along, eastward)
    if eastward[0] <= eastward[1] and (skyline.thin or not wide):
        southward = _narrowed(skyline.south, level, y, x, head, rise, along, across, southward)
    if eastward[0] > eastward[1] or southward[0] > southward[1]:
        return STOPPED if level else ROOTED, slopes
    return OPEN, eastward + southward


def _narrowed(
    crests: Array,
    level: int,
    along: float,
    aside: float,
    z: float,
    rise: float,
    length: tuple[float, float],
    width: tuple[float, float],
    spread: Spread,
) -> Spread:
    """What is left of a beam once it has crossed the grid's lines of one direction."""
    (near, far), (left, right) = length, width
    way, line = 1, int(along) + 1
    if near < 0:
        near, far, way, line = -far, -near, -1, ceil(along) - 1
    if near < _SLANT:
        return spread
    left = max(spread[0], left / (near if left < 0 else far))
    right = min(spread[1], right / (near if right > 0 else far))
    if left > right + _ROUNDING:
        return _NOTHING
    rise /= near if rise > 0 else far
    # A diagonal goes through squares from corner to corner, and so meets only their middles.
    diagonal = left - _SLANT < 1 < right + _SLANT or left - _SLANT < -1 < right + _SLANT
    gone, z, step = (line - along) * way, z + MARGIN, 1 if diagonal else 2
    line = 2 * line + 1
    while gone < near:
        height = z + rise * gone
        first = int(aside + left * gone + (1 - MARGIN)) & INDEX
        last = int(aside + right * gone + (1 + MARGIN)) & INDEX
        while first <= last and crests[level & INDEX, line & INDEX, first] > height:
            left, first = (first - aside) / gone if gone > _SLANT else left, (first + 1) & INDEX
        if first > last:
            return _NOTHING
        while crests[level & INDEX, line & INDEX, last] > height:
            last = (last - 1) & INDEX
            right = (last - aside) / gone if gone > _SLANT else right
        line, gone = line + way * step, gone + step / 2
    return min(left, right) - MARGIN, max(left, right) + MARGIN
