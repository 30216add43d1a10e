"""The floors seen from the side: what is overhead."""

import numpy as np
from numpy.typing import NDArray


def ceilings(heights: NDArray[np.int16], open_air: NDArray[np.bool_]) -> NDArray[np.int16]:
    """The height of the next floor over each square, given [floor, row, column] layers."""
    overhead = np.full_like(heights, np.iinfo(heights.dtype).max)
    for floor in range(len(heights) - 2, -1, -1):
        overhead[floor] = np.where(open_air[floor + 1], overhead[floor + 1], heights[floor + 1])
    return overhead
