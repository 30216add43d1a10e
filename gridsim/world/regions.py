"""Which squares are joined to which."""

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask

Numbers = NDArray[np.int32]


def regions(mask: Mask) -> Numbers:
    """One number for all the marked squares that are joined side to side."""
    runs = np.cumsum(_run_starts(mask), dtype=np.int32).reshape(mask.shape)
    joins = _run_starts(mask[:-1] & mask[1:])
    return joined(runs[-1, -1] + 1, runs[:-1][joins], runs[1:][joins])[runs]


def joined(count: int, one: Numbers, other: Numbers) -> Numbers:
    """For each of so many things, the least of those that a chain of these pairs joins it to."""
    roots = np.arange(count, dtype=np.int32)
    while one.size:  # each round hangs a region on its least neighbour, so there are few
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        one, other = roots[one], roots[other]
        apart = one != other
        one, other = one[apart], other[apart]
    return roots


def near(mask: Mask) -> Mask:
    """The marked squares and their eight neighbours."""
    padded = np.pad(mask, 1)
    tall = padded[:-2] | padded[1:-1] | padded[2:]
    return tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:]


def _run_starts(mask: Mask) -> Mask:
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts
