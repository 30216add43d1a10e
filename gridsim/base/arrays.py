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
    if abs(down) >= rows or abs(across) >= columns:
        return np.full(layer.shape, outside, layer.dtype)
    # One copy of it all as a line, in which what wraps round an edge is then covered.
    result, stride = np.empty(layer.shape, layer.dtype), down * columns + across
    to, of, count = max(-stride, 0), max(stride, 0), layer.size - abs(stride)
    result.ravel()[to : to + count] = layer.ravel()[of : of + count]
    if down:
        result[..., slice(-down, None) if down > 0 else slice(-down), :] = outside
    if across:
        result[..., slice(-across, None) if across > 0 else slice(-across)] = outside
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
