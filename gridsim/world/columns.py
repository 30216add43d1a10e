"""The floors seen from the side: what lies beneath a point in the air, and what is overhead."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Surface


class Fall(NamedTuple):
    """Where a fall ends."""

    square: Square  # the square landed in, or the chasm
    feet: int | None  # None in a bottomless chasm
    soft: int  # the depth of the water or snow there


def fall_from(map: Map, square: Square, height: int) -> Fall:
    """The fall from this height over a square, onto the highest floor beneath it.

    A chasm's depth is measured from where the fall starts, as its own height means nothing.
    """
    for floor in range(square.floor, -1, -1):
        below = square._replace(floor=floor)
        terrain = map.terrain_at(below)
        if terrain.surface is not Surface.AIR:
            return Fall(below, max(0, height - map.height_at(below)), terrain.depth or 0)
    return Fall(below, terrain.depth, 0)


def is_fall(map: Map, fall: Fall) -> bool:
    """Whether it is more than a step down."""
    return map.terrain_at(fall.square).surface is Surface.AIR or (fall.feet or 0) > SQUARE_FEET


def ceilings(heights: NDArray[np.int16], open_air: NDArray[np.bool_]) -> NDArray[np.int16]:
    """The height of the next floor over each square, given [floor, row, column] layers."""
    overhead = np.full_like(heights, np.iinfo(heights.dtype).max)
    for floor in range(len(heights) - 2, -1, -1):
        overhead[floor] = np.where(open_air[floor + 1], overhead[floor + 1], heights[floor + 1])
    return overhead
