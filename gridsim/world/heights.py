"""Heights that follow from others: of pits and bridges by the lowest rim, and of ceilings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.world.floor import Floor
from gridsim.world.regions import regions
from gridsim.world.terrain import Terrain

_NO_RIM = np.iinfo(np.int16).max


def with_pit_floors(floor: Floor, legend: Sequence[Terrain]) -> NDArray[np.int16]:
    """The first floor's heights, with each pit's squares at the height of its floor."""
    is_pit = np.array([terrain.is_pit for terrain in legend])
    if not is_pit.any() or not (pits := is_pit[floor.terrain]).any():
        return floor.heights
    heights = floor.heights.copy()
    depths = np.array([terrain.depth or 0 for terrain in legend])[floor.terrain[pits]]
    heights[pits] = _lowest_rims(floor, legend, pits) - depths
    return heights


def with_decks(floor: Floor, legend: Sequence[Terrain]) -> Floor:
    """The first floor, with heights for what areas lay over walls and chasms, which need none."""
    is_deck = np.array([each.bears and not (each.beneath or each).bears for each in legend])
    if not is_deck.any() or not (decks := is_deck[floor.terrain]).any():
        return floor
    heights, rims = floor.heights.copy(), _lowest_rims(floor, legend, decks)
    heights[decks] = np.where(heights[decks] == 0, rims, np.maximum(heights[decks], rims))
    return replace(floor, heights=heights)


def ceilings(heights: NDArray[np.int16], open_air: NDArray[np.bool_]) -> NDArray[np.int16]:
    """The height of the next floor over each square, given [floor, row, column] layers."""
    overhead = np.full_like(heights, np.iinfo(heights.dtype).max)
    for floor in range(len(heights) - 2, -1, -1):
        overhead[floor] = np.where(open_air[floor + 1], overhead[floor + 1], heights[floor + 1])
    return overhead


def _lowest_rims(floor: Floor, legend: Sequence[Terrain], marked: Mask) -> NDArray[np.int16]:
    """For each marked square, the lowest ground straight beside its patch, or its own height."""
    bears = np.array([terrain.bears for terrain in legend])[floor.terrain] & ~marked
    rims = np.pad(np.where(bears, floor.heights, _NO_RIM), 1, constant_values=_NO_RIM)
    sides = rims[:-2, 1:-1], rims[2:, 1:-1], rims[1:-1, :-2], rims[1:-1, 2:]
    patch = regions(marked)[marked]
    lowest = np.full(patch.max() + 1, _NO_RIM, np.int16)
    np.minimum.at(lowest, patch, np.minimum.reduce([side[marked] for side in sides]))
    return np.where(lowest[patch] == _NO_RIM, floor.heights[marked], lowest[patch])
