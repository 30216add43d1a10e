"""Maps that are a picture with walls drawn over it, as virtual tabletops keep them."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from gridsim.base.arrays import Floats, Mask, runs_in
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WALL_SEGMENTS
from gridsim.formats.foreign.building import GROUND, ROCK, Indexes, check_size
from gridsim.world.floor import PLAIN_WALL, Wall
from gridsim.world.regions import joined
from gridsim.world.walls.barriers import owners_of, segments, steps_touched

DECIMALS = 6  # of a square: enough for any drawing, and short enough to read as text
_SLIVER = 0.01  # squares: a picture this much over a whole number is a rounding error


def canvas(height: float, width: float, scale: int) -> Indexes:
    """Open ground under a picture of this many cells.

    A part square at the edge whose centre is off the picture is wall, or it would be a way
    round every wall that ends at the edge.
    """
    rows, columns = (ceil(side * scale - _SLIVER) for side in (height, width))
    check_size(rows / scale, columns / scale, scale)
    terrain = np.full((rows, columns), GROUND, np.uint8)
    terrain[int(height * scale + 0.5) :] = ROCK
    terrain[:, int(width * scale + 0.5) :] = ROCK
    return terrain


def check_segments(count: int) -> None:
    if count > MAX_WALL_SEGMENTS:
        raise LimitError(
            f"It has {count:,} wall segments, over the limit of {MAX_WALL_SEGMENTS:,}. "
            "Export a part of it."
        )


def fitted(
    walls: Sequence[Wall], origin: tuple[float, float], scale: float, shape: tuple[int, ...]
) -> tuple[Wall, ...]:
    """Walls in a file's own units, moved into squares and cut off at the map's edge."""
    walls = [wall for wall in walls if len(wall.points) > 1]
    if not walls:
        return ()
    owners = owners_of(walls)
    ends = _clipped(((segments(walls) - origin) * scale).round(DECIMALS), shape)
    kept = (ends[:, 0] != ends[:, 1]).any(axis=1)  # a dot would bar a square and wall in nothing
    ends, owners = ends[kept], owners[kept]
    if not len(ends):
        return ()
    breaks = (owners[1:] != owners[:-1]) | (ends[1:, 0] != ends[:-1, 1]).any(axis=1)
    firsts = [0, *(np.flatnonzero(breaks) + 1).tolist()]
    starts, stops = (list(zip(*ends[:, end].T.tolist(), strict=True)) for end in (0, 1))
    return tuple(
        Wall((starts[first], *stops[first:last]), *walls[owners[first]][1:])
        for first, last in zip(firsts, [*firsts[1:], len(ends)], strict=True)
    )


def enclosed(walls: Sequence[Wall], shape: tuple[int, int]) -> Mask:
    """The squares that these walls and doors, shut or not, part from what is beyond the map."""
    rows, columns = shape[0] + 2, shape[1] + 2
    if not walls:
        return np.zeros(shape, bool)
    free = np.ones((6, rows, columns), bool)
    for _, steps in steps_touched(segments(walls) + 1, rows, columns):
        free[steps] = False
    cells = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    west, north = cells[:, :-1][free[2, :, :-1]], cells[:-1][free[4, :-1]]
    rooms = joined(cells.size, np.append(west, north), np.append(west + 1, north + columns))
    # A square alone is one whose centre a wall runs through.
    inside: Mask = (rooms != rooms[0]) & (np.bincount(rooms)[rooms] > 1)
    return inside.reshape(rows, columns)[1:-1, 1:-1]


def outlines(inside: Mask, kind: Wall = PLAIN_WALL) -> list[Wall]:
    """The sides that part these squares from the others, joined into straight runs."""
    north, west = np.zeros_like(inside), np.zeros_like(inside)
    north[1:], west[:, 1:] = inside[1:] != inside[:-1], inside[:, 1:] != inside[:, :-1]
    return lines(north, west, 0, kind)


def lines(level: Mask, upright: Mask, offset: float, kind: Wall) -> list[Wall]:
    """Walls through runs of marked squares, this far from their north or their west sides."""
    across, down = runs_in(level), runs_in(upright.T)
    check_segments(len(across) + len(down))
    return [
        *(kind._replace(points=((a, y + offset), (b, y + offset))) for y, a, b in across.tolist()),
        *(kind._replace(points=((x + offset, a), (x + offset, b))) for x, a, b in down.tolist()),
    ]


def _clipped(ends: Floats, shape: tuple[int, ...]) -> Floats:
    """The part of each segment that is on the map. One that misses it shrinks to a dot."""
    size = np.array(shape[::-1])
    start, run = ends[:, 0], ends[:, 1] - ends[:, 0]
    level = run == 0
    near, far = ((edge - start) / np.where(level, 1, run) for edge in (0, size))
    enters = np.where(level, 0, np.minimum(near, far)).max(axis=1).clip(0, 1)
    leaves = np.where(level, 1, np.maximum(near, far)).min(axis=1).clip(enters, 1)
    beside = (level & ((start < 0) | (start > size))).any(axis=1)
    shares = np.stack([enters, np.where(beside, enters, leaves)], axis=1)
    cut = start[:, None] + shares[:, :, None] * run[:, None]
    inside: Floats = cut.clip(0, size).round(DECIMALS) + 0.0  # the sum turns -0.0 into 0.0
    return inside
