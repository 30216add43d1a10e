"""From arrays of squares to a few long paths."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.display.pictures.canvas.stamps import Points

# Indexed [piece, end, x or y].
Segments = NDArray[np.float64]

# (down, across) for each quarter turn clockwise from east.
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def middles(mask: Mask) -> Points:
    """The middle of each square of a sheet that is set."""
    return np.asarray(np.argwhere(mask)[:, ::-1] + 0.5, float)


def beside(sheet: NDArray[Any], side: int) -> NDArray[Any]:
    """Each square's neighbour on one of the `SIDES`. At the rim, the square itself."""
    (down, across), (rows, columns) = SIDES[side], sheet.shape
    padded = np.pad(sheet, 1, "edge")
    return padded[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]


def edges(mask: Mask, side: int) -> Segments:
    """One side of each square that is set."""
    down, across = SIDES[side]
    middle, half = middles(mask) + np.array([across, down]) / 2, np.array([down, across]) / 2
    return np.stack([middle - half, middle + half], axis=1)


def outline(mask: Mask) -> Segments:
    """The border of the squares that are set."""
    padded = np.pad(mask, 1)
    return joined(np.concatenate([edges(padded & ~beside(padded, s), s) for s in range(4)]) - 1)


def joined(segments: Segments) -> Segments:
    """Pieces that continue one another in a straight line, made one, so dashes run evenly."""
    segments = segments[np.flatnonzero((segments[:, 0] != segments[:, 1]).any(axis=1))]
    if not len(segments):
        return np.empty((0, 2, 2))
    run = segments[:, 1] - segments[:, 0]
    angle = np.arctan2(run[:, 1], run[:, 0]).round(6) % round(np.pi, 6)
    along = (segments * np.column_stack([np.cos(angle), np.sin(angle)])[:, None]).sum(axis=2)
    offset = (segments[:, 0, 1] * np.cos(angle) - segments[:, 0, 0] * np.sin(angle)).round(2)
    backwards = along[:, 0] > along[:, 1]
    segments[backwards] = segments[backwards, ::-1]
    order = np.lexsort((along.min(axis=1), offset, angle.round(5)))
    segments, angle = segments[order], angle[order]
    apart = np.abs(segments[1:, 0] - segments[:-1, 1]).max(axis=1) > 1e-6
    first = np.append(True, apart | (np.abs(np.diff(angle)) > 1e-5))
    return np.stack([segments[first, 0], segments[np.roll(first, -1), 1]], axis=1)


def as_path(pieces: NDArray[np.float64]) -> Path:
    """One path from pieces of equal length, indexed [piece, point, x or y]."""
    codes = np.full(pieces.shape[:2], Path.LINETO, np.uint8)
    codes[:, 0] = Path.MOVETO
    return Path(pieces.reshape(-1, 2), codes.ravel())


def chained(legs: Sequence[Points]) -> Path:
    """One path from lines, unbroken where each begins at the end of the one before."""
    points = np.concatenate(legs)
    firsts = np.cumsum([0, *map(len, legs[:-1])])
    repeats = firsts[(points[firsts] == points[firsts - 1]).all(axis=1) & (firsts > 0)]
    codes = np.full(len(points), Path.LINETO, np.uint8)
    codes[firsts] = Path.MOVETO
    return Path(np.delete(points, repeats, 0), np.delete(codes, repeats))


def areas(sheet: NDArray[np.integer]) -> dict[int, Path]:
    """For each value but zero, its squares as a path of rectangles, one for each run in a row."""
    row, left = np.nonzero(np.diff(sheet.astype(np.int32), axis=1, prepend=-1))
    right = np.roll(left, -1)
    right[right == 0] = sheet.shape[1]
    corners = [left, row, right, row, right, row + 1, left, row + 1, left, row]
    boxes = np.column_stack(corners).reshape(-1, 5, 2).astype(float)
    values = sheet[row, left]
    return {int(value): as_path(boxes[values == value]) for value in np.unique(values) if value}


def arc(start: Points, end: Points, bow: float) -> Points:
    """A curve between two points that bulges up the page by this share of its length."""
    run = end - start
    aside = np.array([run[1], -run[0]]) * (1 if run[0] >= 0 else -1)
    share = np.linspace(0, 1, 17)[:, None]
    curve: Points = start + share * run + 4 * bow * share * (1 - share) * aside
    return curve


def heading(start: Points, end: Points) -> float:
    """The way from one point to another, in degrees clockwise from east."""
    return float(np.degrees(np.arctan2(end[1] - start[1], end[0] - start[0])))
