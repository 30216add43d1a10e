"""The one rule of sight, which is mutual.

Two spaces see each other if a line is clear between their middles, or from a corner of any square
of one to a corner of any square of the other. It may run from head or foot to head or foot.
Creatures do not block it. One that is in fog neither sees nor is seen.
"""

from functools import lru_cache
from math import inf
from typing import Any

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask
from gridsim.base.errors import LimitError
from gridsim.base.jit import DONE, metered
from gridsim.base.limits import MAX_FEET, MAX_SIGHT_LINES
from gridsim.world.geometry import distances_in_space
from gridsim.world.map import Map
from gridsim.world.sight import kernel
from gridsim.world.sight.kernel import CLEAR, Outlines, Spared
from gridsim.world.sight.obstacles import LineOf, Obstacles, fog_tops, solids
from gridsim.world.sight.spaces import Spaces
from gridsim.world.sight.viewshed import MEMORIES, quadtree_of, scan, scenery_of
from gridsim.world.squares import SQUARE_FEET

Range = tuple[int, str]  # feet, and how diagonals count

_ANY_RANGE = 10 * MAX_FEET, "flat"
_STOOP = 0.5  # feet under a low ceiling
_LINE = 6  # what following one is worth, as `jit` counts work, with one floor and no thin walls
_LINES_A_PAIR = 5  # about, since most are settled by the first and the hidden take all 17


def has_line(
    map: Map,
    line: LineOf,
    ones: Spaces,
    others: Spaces,
    within: Range = _ANY_RANGE,
    pairs: Ints | None = None,
) -> Mask:
    """Whether there is such a line between them, place by place. Either may be a single place.

    `pairs` has rows of two indexes, if the places are not to be taken in step.
    """
    if pairs is None:
        indexes = (np.arange(len(each.cells)) for each in (ones, others))
        pairs = np.column_stack(np.broadcast_arrays(*indexes))
    here, there, found = outlines(map, ones), outlines(map, others), np.zeros(len(pairs), bool)
    question = here, there, pairs, _rises(*within, map.shape)
    _run(kernel.look, solids(map, line), *question, found, expected=_LINES_A_PAIR * len(found))
    if LineOf.SIGHT in line:
        found &= ~(in_fog(map, ones)[pairs[:, 0]] | in_fog(map, others)[pairs[:, 1]])
    return found


def shooters(map: Map, lookouts: Spaces, targets: Spaces, within: Range) -> Ints:
    """For each target, the index of some lookout with a line of fire to it in range, or -1."""
    things, found = solids(map, LineOf.FIRE), np.full(len(targets.cells), -1)
    able, exposed = (np.flatnonzero(~in_fog(map, each)) for each in (lookouts, targets))
    if len(able):
        # Only a big creature can be partly in fog, and see out of it.
        big = max(lookouts.span, targets.span) > 1
        scenery = map.cache.get((scenery_of, big), lambda: scenery_of(map, things, big))
        ones, others = outlines(map, lookouts.take(able)), outlines(map, targets.take(exposed))
        question = scenery, ones, quadtree_of(ones), others, _rises(*within, map.shape)
        memory, some = np.full((things.area, len(MEMORIES)), -inf), found[exposed]
        _run(scan, things, *question, memory, some, expected=_LINES_A_PAIR * len(some))
        found[exposed] = np.where(some < 0, -1, able[some])
    return found


def in_fog(map: Map, spaces: Spaces) -> Mask:
    """Whether it has some part of it in fog over each of its squares."""
    if not any(terrain.obscured for terrain in map.legend):
        return np.zeros(len(spaces.cells), bool)
    fog = map.layer(lambda terrain: terrain.obscured)
    tops = map.cache.get(in_fog, lambda: np.where(fog, fog_tops(map), -inf))
    span, rows, columns, feet, heads, _ = outlines(map, spaces)
    down, across = np.divmod(np.arange(span**2), span)
    rows, columns = rows[:, None] + down, columns[:, None] + across
    under = np.s_[:, rows.clip(max=map.shape[0] - 1), columns.clip(max=map.shape[1] - 1)]
    reaches = map.heights[under] <= heads[:, None]
    reaches[0] = True  # on the first floor it fills any chasm
    return np.asarray((reaches & (feet[:, None] < tops[under])).any(axis=0).all(axis=1))


def outlines(map: Map, spaces: Spaces) -> Outlines:
    """A creature stoops under a low ceiling, and keeps to its own side of a wall in its square."""
    things, span = solids(map), spaces.span
    _, rows, columns = np.unravel_index(np.asarray(spaces.cells, np.intp), map.heights.shape)
    feet = np.array(spaces.altitudes, float)
    heads = feet + spaces.height
    for floor in range(1, things.floors):
        down, across = np.divmod(np.arange(span**2), span)
        under = (rows[:, None] + down + 1).clip(max=map.shape[0]) * things.width
        under += (columns[:, None] + across + 1).clip(max=map.shape[1])
        bottoms, tops = (each[under + floor * things.area] for each in things[3:5])
        ceiling = np.where((bottoms > feet[:, None]) & (tops >= bottoms), bottoms, inf).min(axis=1)
        heads = np.minimum(heads, ceiling - _STOOP)

    # As complex numbers, x and y are added in one pass.
    corners = (complex(x, y) for y in range(span + 1) for x in range(span + 1))
    offsets = np.array([*corners, complex(span, span) / 2])
    points = ((columns + 1j * rows)[:, None] + offsets)[..., None].view(float)
    if span > 1:
        points = np.minimum(points, map.shape[::-1])
    if things.cuts_squares:
        _pull_in(things, points, heads)
    return Outlines(span, rows.copy(), columns.copy(), feet, heads, points)


def blockers(things: Obstacles, lines: Floats, spared: Spared) -> Ints:
    """What blocks each line, or CLEAR."""
    met = np.empty(lines.shape[:-1], np.intp)
    question = np.ascontiguousarray(lines).reshape(-1, 10), spared
    _run(kernel.follow, things, *question, met.ravel(), expected=met.size)
    return met


def _pull_in(things: Obstacles, points: Floats, heads: Floats) -> None:
    """Move each corner that a thin wall cuts off halfway to the middle, until it is not."""
    space, point = np.indices(points.shape[:2]).reshape(2, -1)
    for share in (0.5, 0.5, 0.5, 0):
        middle, corner, head = points[space, -1], points[space, point], heads[space]
        # The line memory short, as the corner may be on a wall.
        near = corner + (middle - corner) * 2**-20
        lines = np.column_stack([middle, head, middle, near, head, near])
        cut = blockers(things, lines, Spared(inf, 0.0, True)) != CLEAR
        space, point = space[cut], point[cut]
        points[space, point] = (middle + (corner - middle) * share)[cut]


def _run(work: Any, things: Obstacles, *arguments: Any, expected: int) -> None:
    scratch = np.empty((things.most_contacts, 4)), np.zeros(1, np.intp)
    weight = _LINE * (3 if things.floors > 1 else 1) * (2 if len(things.ends) else 1)
    status, lines = None, 0
    while expected and status != DONE:
        status, more = metered(work, things, *arguments, *scratch, weight=weight, expected=expected)
        if (lines := lines + more) > MAX_SIGHT_LINES:
            raise LimitError(
                f"That takes over {MAX_SIGHT_LINES:,} lines of sight. Narrow it: a shorter range, "
                "or a smaller map."
            )


@lru_cache(maxsize=32)
def _rises(feet: int, diagonals: str, shape: tuple[int, int]) -> Ints:
    """The most squares up or down that are in range, by rows and columns apart; -1 for none."""
    most = feet // SQUARE_FEET
    down, across = np.indices([min(side, most + 1) for side in shape])
    rises = np.full(down.shape, -1)
    for bit in reversed(range((most + 1).bit_length())):
        apart = np.stack([down, across, rises + (1 << bit)])
        rises += (distances_in_space(apart, diagonals) <= feet) << bit
    return rises
