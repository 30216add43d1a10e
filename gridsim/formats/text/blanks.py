"""Telling the blanks round a dungeon's outline from those inside it."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

# An outline may have ways in, but is mostly wall.
_WALLS_TO_AN_OPENING = 3


def inside(blank: Mask, past_end: Mask, wall: Mask) -> Mask:
    """The blanks that are walled in, or that border ground more than an outline would."""
    empty = np.pad(blank | past_end, 1, constant_values=True)
    regions = _regions(empty)
    outer = regions[1:-1, 1:-1] == regions[0, 0]
    ground = ~(blank | past_end | wall)
    # Blanks are judged patch by patch, so that a long outline does not excuse a slip elsewhere.
    patches = _regions(blank)[blank]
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


def _regions(mask: Mask) -> NDArray[np.int32]:
    """One number for all the marked squares that are joined side to side."""
    runs = np.cumsum(_run_starts(mask), dtype=np.int32).reshape(mask.shape)
    joins = _run_starts(mask[:-1] & mask[1:])
    upper, lower = runs[:-1][joins], runs[1:][joins]
    roots = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while upper.size:  # each round hangs a region on its least neighbour, so there are few
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return roots[runs]


def _run_starts(mask: Mask) -> Mask:
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts
