"""The one rule of sight, which is mutual.

Two spaces see each other if a line is clear between their middles, or from a corner of any square
of one to a corner of any square of the other. It may run from head or foot to head or foot.
Creatures do not block it. One that is in fog neither sees nor is seen.
"""

from collections.abc import Hashable
from functools import cache, lru_cache
from math import inf
from typing import Any

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask
from gridsim.base.errors import LimitError
from gridsim.base.jit import DONE, metered, records
from gridsim.base.limits import MAX_FEET, MAX_SIGHT_LINES
from gridsim.world.geometry import distances_in_space
from gridsim.world.map import Map
from gridsim.world.sight import kernel
from gridsim.world.sight.kernel import CLEAR, CONTACT, SPACE, Outlines, Spared, corner_steps
from gridsim.world.sight.obstacles import LineOf, Obstacles, fog_tops, solids
from gridsim.world.sight.spaces import Spaces, has_fog_or_curtains
from gridsim.world.sight.viewshed import memory_for, quadtree_of, scan, scenery_of, shared_corners
from gridsim.world.squares import SQUARE_FEET

Range = tuple[int, str]  # feet, and how diagonals count

_ANY_RANGE = 10 * MAX_FEET, "flat"
_STOOP = 0.5  # feet under a low ceiling
# What following one is worth, as `jit` counts work; and how much more with floors or thin walls.
_LINE, _WITH_FLOORS, _WITH_WALLS = 2.5, 1.5, 1.4
_LINES_A_PAIR = 2  # at a low guess: most are settled by the first, but the hidden take all 17
_MOST_KEPT = 4_096  # outlines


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
        pairs = np.empty((np.broadcast(ones.cells, others.cells).size, 2), np.intp)
        pairs[:, 0], pairs[:, 1] = np.arange(len(ones.cells)), np.arange(len(others.cells))
    here, there, found = outlines(map, ones), outlines(map, others), np.zeros(len(pairs), bool)
    question = here, there, pairs, _rises(*within, map.shape)
    run_sight(kernel.look, solids(map, line), *question, found, expected=_LINES_A_PAIR * len(found))
    if LineOf.SIGHT in line and has_fog_or_curtains(map):
        found &= ~(in_fog(map, ones)[pairs[:, 0]] | in_fog(map, others)[pairs[:, 1]])
    return found


def shooters(map: Map, lookouts: Spaces, targets: Spaces, within: Range) -> Ints:
    """For each target, the index of some lookout with a line of fire to it in range, or -1."""
    if not has_fog_or_curtains(map):
        return _scanned(map, lookouts, targets, within)
    able, exposed = (np.flatnonzero(~in_fog(map, each)) for each in (lookouts, targets))
    found = np.full(len(targets.cells), -1)
    some = _scanned(map, lookouts.take(able), targets.take(exposed), within)
    found[exposed[some >= 0]] = able[some[some >= 0]]
    return found


def _scanned(map: Map, lookouts: Spaces, targets: Spaces, within: Range) -> Ints:
    """The same, where none of them is in fog."""
    things, found = solids(map, LineOf.FIRE), np.full(len(targets.cells), -1)
    if len(lookouts.cells):
        # Only a big creature can be partly in fog, and see out of it.
        big = max(lookouts.span, targets.span) > 1
        scenery = map.cache.get((scenery_of, big), lambda: scenery_of(map, things, big))
        ones, others = outlines(map, lookouts), outlines(map, targets)
        tree = quadtree_of(things, scenery, ones, targets.span)
        corners, rises = shared_corners(things, scenery, others), _rises(*within, map.shape)
        question = scenery.skyline, ones.spaces, tree, others, corners, rises
        scratch = memory_for(scenery, tree)
        run_sight(scan, things, *question, *scratch, found, expected=_LINES_A_PAIR * len(found))
    return found


def in_fog(map: Map, spaces: Spaces) -> Mask:
    """Whether it has some part of it in fog over each of its squares."""
    if not has_fog_or_curtains(map):
        return np.zeros(len(spaces.cells), bool)

    def fog() -> Floats:
        tops = np.where(map.layer(lambda terrain: terrain.obscured), fog_tops(map), -inf)
        bottoms = map.heights.astype(float)
        bottoms[0] = -inf  # on the first floor it fills any chasm
        return np.array([bottoms, tops]).reshape(2, len(tops), -1)

    bottoms, tops = map.cache.get(in_fog, fog).take(_squares_under(map, spaces), axis=2)
    inside = (bottoms <= _heads(map, spaces)) & (spaces.altitudes < tops)
    return np.asarray(inside.any(axis=0).all(axis=0))


def outlines(map: Map, spaces: Spaces) -> Outlines:
    """Those of single places are kept, since a fight asks about the same ones again and again."""
    if len(spaces.cells) != 1:
        return _outlines(map, spaces)
    kept: dict[Hashable, Outlines] = map.cache.get(outlines, dict)
    key = spaces.cells.item(), spaces.altitudes.item(), spaces.span, spaces.height
    if (found := kept.get(key)) is None:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        found = kept[key] = _outlines(map, spaces)
    return found


def _outlines(map: Map, spaces: Spaces) -> Outlines:
    """A creature stoops under a low ceiling, and keeps to its own side of a wall in its square."""
    things, span, (rows, columns) = solids(map), spaces.span, map.shape
    corners = np.empty((2, len(spaces.cells)), np.intp)
    np.divmod(spaces.cells % (rows * columns), columns, out=(corners[1], corners[0]))
    feet, heads = spaces.altitudes, _heads(map, spaces)
    points = corners[:, None] + _steps_to_points(span)
    if span > 1:
        points = np.minimum(points, [[[columns]], [[rows]]])
    if things.cuts_squares:
        _pull_in(things, points.T, heads)
    facts = corners[1], corners[0], span, feet, heads, points[0, -1], points[1, -1]
    return Outlines(span, records(SPACE, *facts), points)


def blockers(things: Obstacles, lines: Floats, spared: Spared, where: Mask | None = None) -> Ints:
    """What blocks each line, or CLEAR. Given `where`, the others are not followed."""
    chosen = np.ascontiguousarray(lines).reshape(-1, 10) if where is None else lines[where]
    met = np.empty(len(chosen), np.intp)
    run_sight(kernel.follow, things, chosen, spared, met, expected=len(met))
    if where is None:
        return met.reshape(lines.shape[:-1])
    every = np.full(where.shape, CLEAR)
    every[where] = met
    return every


def _heads(map: Map, spaces: Spaces) -> Floats:
    heads: Floats = spaces.altitudes + float(spaces.height)
    if len(map.floors) == 1:
        return heads
    floors = map.cache.get(_heads, lambda: np.where(map.open_air, inf, map.heights)[1:])
    over = floors.reshape(len(floors), -1).take(_squares_under(map, spaces), axis=1)
    ceilings = np.where(over > spaces.altitudes, over, inf).min(axis=(0, 1))
    return np.asarray(np.minimum(heads, ceilings - _STOOP))


def _squares_under(map: Map, spaces: Spaces) -> Ints:
    """Flat indexes into one floor, [square, space]. Off the map, the nearest on it stands in."""
    rows, columns = map.shape
    row, column = np.divmod(spaces.cells % (rows * columns), columns)
    across, down = corner_steps(spaces.span - 1)
    return np.asarray(np.ravel_multi_index((row + down, column + across), map.shape, mode="clip"))


@cache
def _steps_to_points(span: int) -> Floats:
    return np.append(corner_steps(span), np.full((2, 1, 1), span / 2), axis=1)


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


def run_sight(work: Any, things: Obstacles, *arguments: Any, expected: int) -> None:
    """To the end, a kernel whose work is lines followed, and which notes where it has got to."""
    scratch = np.empty(things.most_contacts, CONTACT), np.zeros(1, np.intp)
    weight = _LINE * _WITH_FLOORS ** (things.floors > 1) * _WITH_WALLS ** bool(len(things.pieces))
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
