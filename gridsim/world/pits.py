"""A chasm with a depth is a pit: it has a floor, that far below its lowest rim."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridsim.world.floor import Floor
from gridsim.world.regions import regions
from gridsim.world.terrain import Surface, Terrain

_NO_RIM = np.iinfo(np.int16).max


def with_pit_floors(floor: Floor, legend: Sequence[Terrain]) -> NDArray[np.int16]:
    """The first floor's heights, with each pit's squares at the height of its floor."""
    is_pit = np.array([terrain.is_pit for terrain in legend])
    if not is_pit.any() or not (pits := is_pit[floor.terrain]).any():
        return floor.heights
    bears = np.array([terrain.surface not in (Surface.WALL, Surface.AIR) for terrain in legend])
    rims = np.pad(
        np.where(bears[floor.terrain], floor.heights, _NO_RIM), 1, constant_values=_NO_RIM
    )
    beside = np.minimum.reduce(
        [side[pits] for side in (rims[:-2, 1:-1], rims[2:, 1:-1], rims[1:-1, :-2], rims[1:-1, 2:])]
    )
    pit = regions(pits)[pits]
    lowest = np.full(pit.max() + 1, _NO_RIM, np.int16)
    np.minimum.at(lowest, pit, beside)
    rim = np.where(lowest[pit] == _NO_RIM, floor.heights[pits], lowest[pit])
    heights = floor.heights.copy()
    heights[pits] = rim - np.array([terrain.depth or 0 for terrain in legend])[floor.terrain[pits]]
    return heights
