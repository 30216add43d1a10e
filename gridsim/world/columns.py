"""The floors seen from the side: what lies beneath a point in the air, and what is overhead."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square


class Fall(NamedTuple):
    """Where a fall ends."""

    square: Square  # the square landed in, or the chasm
    feet: int | None  # None in a bottomless chasm


def fall_from(map: Map, square: Square, height: int) -> Fall:
    """The fall from this height over a square, onto the highest floor beneath it."""
    for floor in range(square.floor, -1, -1):
        below = square._replace(floor=floor)
        if not map.is_open_air(below):
            return Fall(below, max(0, height - map.height_at(below)))
    return Fall(below, None)


def is_fall(fall: Fall) -> bool:
    """Whether it is more than a step down."""
    return fall.feet is None or fall.feet > SQUARE_FEET


def ceilings(heights: NDArray[np.int16], open_air: NDArray[np.bool_]) -> NDArray[np.int16]:
    """The height of the next floor over each square, given [floor, row, column] layers."""
    overhead = np.full_like(heights, np.iinfo(heights.dtype).max)
    for floor in range(len(heights) - 2, -1, -1):
        overhead[floor] = np.where(open_air[floor + 1], overhead[floor + 1], heights[floor + 1])
    return overhead
