"""Telling the blanks round a dungeon's outline from those inside it."""

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.world.regions import regions

# An outline may have ways in, but is mostly wall.
_WALLS_TO_AN_OPENING = 3


def inside(blank: Mask, past_end: Mask, wall: Mask) -> Mask:
    """The blanks that are walled in, or that border ground more than an outline would."""
    empty = np.pad(blank | past_end, 1, constant_values=True)
    spaces = regions(empty)
    outer = spaces[1:-1, 1:-1] == spaces[0, 0]
    ground = ~(blank | past_end | wall)
    # Blanks are judged patch by patch, so that a long outline does not excuse a slip elsewhere.
    patches = regions(blank)[blank]
    walls = np.bincount(patches, _neighbours(wall)[blank])
    openings = np.bincount(patches, _neighbours(ground)[blank])
    found: Mask = blank & ~outer
    found[blank] |= (openings * _WALLS_TO_AN_OPENING > walls)[patches]
    return found


def flanked(drawn: Mask) -> Mask:
    """The squares with something drawn to both sides, or both above and below."""
    found = np.zeros_like(drawn)
    for axis in (0, 1):
        before = np.logical_or.accumulate(drawn, axis)
        after = np.flip(np.logical_or.accumulate(np.flip(drawn, axis), axis), axis)
        found |= before & after
    return found


def _neighbours(mask: Mask) -> NDArray[np.uint8]:
    padded = np.pad(mask, 1).view(np.uint8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
