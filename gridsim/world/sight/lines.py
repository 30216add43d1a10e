"""The one rule of sight, which is mutual.

Two spaces see each other if a line is clear between their middles, or from a corner of any square
of one to a corner of any square of the other. It may run from head or foot to head or foot.
Creatures do not block it.
"""

from functools import lru_cache
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError
from gridsim.base.jit import DONE, metered
from gridsim.base.limits import MAX_FEET, MAX_SIGHT_LINES
from gridsim.world.geometry import distances_in_space
from gridsim.world.map import Map
from gridsim.world.sight import kernel
from gridsim.world.sight.kernel import CLEAR, Outlines, Spared
from gridsim.world.sight.obstacles import Floats, Ints, Obstacles, solids
from gridsim.world.sight.spaces import Spaces
from gridsim.world.sight.viewshed import scan, scenery_of, tree_of
from gridsim.world.squares import SQUARE_FEET

Mask = NDArray[np.bool_]
Range = tuple[int, str]  # feet, and how diagonals count

_ANY_RANGE = 10 * MAX_FEET, "flat"
_STOOP = 0.5  # feet under a low ceiling
_LINE = 6  # what following one is worth, as `jit` counts work, with one floor and no thin walls
_LINES_A_PAIR = 5  # about, since most are settled by the first and the hidden take all 17


def sees(map: Map, ones: Spaces, others: Spaces, within: Range = _ANY_RANGE) -> Mask:
    """Whether they see each other, fog apart, place by place. Either may be a single place."""
    return _look(map, solids(map), ones, others, _in_step(ones, others), within)


def in_view(map: Map, ones: Spaces, others: Spaces, pairs: Ints | None = None) -> Mask:
    """The same, to the eye: not in or through fog, but through a wall of force.

    `pairs` has rows of two indexes, if the places are not to be taken in step.
    """
    pairs = _in_step(ones, others) if pairs is None else pairs
    seen = _look(map, solids(map, to_the_eye=True), ones, others, pairs, _ANY_RANGE)
    fog = map.layer(lambda terrain: terrain.obscured)
    hidden = fog.take(ones.cells)[pairs[:, 0]] | fog.take(others.cells)[pairs[:, 1]]
    return np.asarray(seen & ~hidden)


def seers(map: Map, lookouts: Spaces, targets: Spaces, within: Range) -> Ints:
    """For each target, the index of some lookout that has it in range and sight, or -1."""
    things, found = solids(map), np.full(len(targets.cells), -1)
    if len(lookouts.cells) == 1:
        found[sees(map, lookouts, targets, within)] = 0
    elif len(lookouts.cells):
        scenery = map.cache.get(scenery_of, lambda: scenery_of(map, things))
        ones, others = outlines(map, lookouts), outlines(map, targets)
        question = scenery, ones, tree_of(ones), others, _rises(*within, map.shape)
        stops = np.full((things.area, 3), -inf)
        _run(scan, things, *question, stops, found, expected=_LINES_A_PAIR * len(found))
    return found


def outlines(map: Map, spaces: Spaces) -> Outlines:
    """A creature stoops under a low ceiling, and keeps to its own side of a wall in its square."""
    things, span = solids(map), spaces.span
    _, rows, columns = np.unravel_index(np.asarray(spaces.cells, np.intp), map.heights.shape)
    feet = np.array(spaces.altitudes, float)
    heads = feet + spaces.height
    down, across = np.divmod(np.arange(span**2), span)
    for floor in range(1, things.floors):
        under = (rows[:, None] + down + 1).clip(max=map.shape[0]) * things.width
        under += (columns[:, None] + across + 1).clip(max=map.shape[1])
        bottoms, tops = (each[under + floor * things.area] for each in things[3:5])
        ceiling = np.where((bottoms > feet[:, None]) & (tops >= bottoms), bottoms, inf).min(axis=1)
        heads = np.minimum(heads, ceiling - _STOOP)

    points = np.empty((len(feet), (span + 1) ** 2 + 1, 2))
    for axis, line in enumerate((columns, rows)):
        offsets = np.append(np.indices((span + 1, span + 1))[1 - axis], span / 2)
        points[..., axis] = np.minimum(line + offsets[:, None], map.shape[1 - axis]).T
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
        # The line stops short, as the corner may be on a wall.
        near = corner + (middle - corner) * 2**-20
        lines = np.column_stack([middle, head, middle, near, head, near])
        cut = blockers(things, lines, Spared(inf, 0.0, True)) != CLEAR
        space, point = space[cut], point[cut]
        points[space, point] = (middle + (corner - middle) * share)[cut]


def _in_step(ones: Spaces, others: Spaces) -> Ints:
    indexes = (np.arange(len(each.cells)) for each in (ones, others))
    return np.column_stack(np.broadcast_arrays(*indexes))


def _look(
    map: Map, things: Obstacles, ones: Spaces, others: Spaces, pairs: Ints, within: Range
) -> Mask:
    seen = np.zeros(len(pairs), bool)
    question = outlines(map, ones), outlines(map, others), pairs, _rises(*within, map.shape)
    _run(kernel.look, things, *question, seen, expected=_LINES_A_PAIR * len(seen))
    return seen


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
