"""Operations on whole arrays. A layer is indexed [floor, row, column]."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ints = NDArray[Any]  # of whichever integer type holds the values
Floats = NDArray[np.float64]

_MOST_FOR_A_TABLE = 1 << 22


def shifted(layer: NDArray[Any], down: int, across: int, outside: int = 0) -> NDArray[Any]:
    """For each square, the value of the square this far from it."""
    if not down and not across:
        return layer
    rows, columns = layer.shape[-2:]
    result = np.full(layer.shape, outside, layer.dtype)
    if abs(down) < rows and abs(across) < columns:
        to = np.s_[
            ..., max(-down, 0) : rows - max(down, 0), max(-across, 0) : columns - max(across, 0)
        ]
        of = np.s_[
            ..., max(down, 0) : rows + min(down, 0), max(across, 0) : columns + min(across, 0)
        ]
        result[to] = layer[of]
    return result


def greatest(
    layer: NDArray[Any], offsets: Iterable[tuple[int, ...]], outside: int = 0
) -> NDArray[Any]:
    """For each square, the greatest value at these offsets from it. For a mask, whether any."""
    return reduce(np.maximum, (shifted(layer, down, across, outside) for down, across in offsets))


def runs_in(mask: Mask) -> Ints:
    """The row, first column and column after the last of each run of marked squares."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return np.stack([rows[::2], columns[::2], columns[1::2]], axis=1)


def ranges(counts: Ints) -> tuple[Ints, Ints]:
    """Each number from 0 up to each count, after the index of that count."""
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) - (counts.cumsum() - counts)[index]


def distinct(*columns: NDArray[Any]) -> tuple[Ints, list[tuple[int, ...]]]:
    """The different rows that these equal arrays make, and which of them each entry has."""
    if not columns[0].size:
        return np.zeros(columns[0].shape, np.intp), []
    least = [int(column.min()) for column in columns]
    sizes = [int(column.max()) - low + 1 for column, low in zip(columns, least, strict=True)]
    codes = np.zeros(columns[0].shape, np.int64)
    for column, low, size in zip(columns, least, sizes, strict=True):
        codes *= size
        codes += column
        codes -= low
    if codes.max() < min(_MOST_FOR_A_TABLE, 100 * codes.size):  # counting beats sorting
        seen = np.bincount(codes.ravel()) > 0
        found, which = np.flatnonzero(seen), (seen.cumsum() - 1)[codes]
    else:
        found, which = np.unique(codes, return_inverse=True)
    values = (part + low for part, low in zip(np.unravel_index(found, sizes), least, strict=True))
    return which, list(zip(*(part.tolist() for part in values), strict=True))
