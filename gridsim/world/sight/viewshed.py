"""Which targets any of many lookouts can see, without following a line from each to each.

The lookouts' points are kept in a quadtree, and a box of them is passed over if the beam to it is
stopped. That only saves work: whatever is left is settled by the rule itself.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, PAUSED, Array
from gridsim.base.limits import MAX_SIDE
from gridsim.world.map import Map
from gridsim.world.sight.beams import MARGIN, OPEN, ROOTED, Skyline, beam, skyline_of
from gridsim.world.sight.kernel import Outlines, corner_steps, in_range, joins
from gridsim.world.sight.obstacles import Obstacles

_INSIDE = 1e-7  # squares: a corner is moved this far in, to be on its creature's side of a wall
_BITS = np.arange(MAX_SIDE.bit_length())
# Each number with a zero between its bits, so that a row and a column can be interleaved.
_Z_ORDER = (np.arange(2 * MAX_SIDE)[:, None] >> _BITS & 1) @ 4**_BITS


class Scenery(NamedTuple):
    skyline: Skyline
    shared: Ints  # [row, column]: a grid corner's flat index if it is the same to all there, or 0


def scenery_of(map: Map, things: Obstacles, big: bool) -> Scenery:
    """A corner is not shared by a door, a thin wall, or two squares that meet only there."""
    tops = things.tops[: things.area].reshape(-1, things.width)
    stood_in = map.layer(lambda terrain: terrain.shut or (big and terrain.obscured))
    doors = np.pad(stood_in[0], 1)
    quarters = np.s_[:-1, :-1], np.s_[1:, 1:], np.s_[:-1, 1:], np.s_[1:, :-1]
    a, b, c, d = (tops[each] for each in quarters)
    pinched = (np.minimum(a, b) > np.maximum(c, d)) | (np.minimum(c, d) > np.maximum(a, b))
    by_door = np.any([doors[each] for each in quarters], axis=0)
    by_wall = np.diff(things.firsts).reshape(tops.shape)[:-1, :-1] > 0
    shared = np.arange(a.size).reshape(a.shape) * ~(pinched | by_door | by_wall)
    return Scenery(skyline_of(map, things, stood_in), shared)


def shared_corners(things: Obstacles, scenery: Scenery, spaces: Outlines) -> Ints:
    """Indexed [point, space]: the shared corner that it is at, or 0."""
    width, (across, down) = scenery.shared.shape[1], corner_steps(spaces.span)
    corners = spaces.rows * width + spaces.columns + (down * width + across)
    shared = np.zeros(spaces.points.shape[1:], np.intp)
    scenery.shared.take(corners, out=shared[:-1], mode="clip")
    if things.cuts_squares or spaces.span > 1:  # and so a point may have been drawn in
        x, y = spaces.points[:, :-1]
        shared[:-1] *= corners == y * width + x
    return shared


class Quadtree(NamedTuple):
    """One tree of the lookouts' corners, and one of their middles. Parents come before children."""

    middles: int  # the root of the second
    boxes: Floats  # for each node, a `Box` round its points; then one round their spaces, on plan
    levels: Ints
    past: Ints  # the next node that is not under it
    lookouts: Ints  # of a leaf
    points: Ints
    corners: Ints  # the shared one that it is at, if lines from there depend on the heads alone


def quadtree_of(things: Obstacles, scenery: Scenery, lookouts: Outlines, span: int) -> Quadtree:
    """For targets of this span. Of the points at one corner, the highest comes first."""
    spaces = np.array([lookouts.columns, lookouts.rows])
    near = spaces - spaces.min(axis=1, keepdims=True)
    across, down = _Z_ORDER[near[:, None] + corner_steps(lookouts.span)]
    places = np.vstack([2 * down + across, 2 * down[0] + across[0]])
    depth = (int(places.max()).bit_length() + 1) // 2
    places[-1] += 4**depth  # which keeps the middles apart
    order = np.lexsort((np.tile(-lookouts.heads, len(places)), places.ravel()))
    levels, first, last = _nodes(places.take(order), depth)

    points = lookouts.points + (lookouts.points[:, -1:] - lookouts.points) * _INSIDE
    bounds = np.empty((10, *places.shape))  # with the least of each negated
    bounds[0:2], bounds[2], bounds[3:5], bounds[5] = -points, -lookouts.feet, points, lookouts.heads
    bounds[6:8], bounds[8:10] = -spaces[:, None], spaces[:, None] + lookouts.span
    bounds = bounds.reshape(10, -1).take(np.append(order, 0), axis=1)
    boxes, branches = bounds.T[first], np.flatnonzero(last > first + 1)
    ranges = np.column_stack([first[branches], last[branches]]).ravel()
    boxes[branches] = np.maximum.reduceat(bounds, ranges, axis=1).T[::2]
    boxes *= (-1, -1, -1, 1, 1, 1, -1, -1, 1, 1)

    plain, leaves = things.floors == 1 and lookouts.span == span == 1, order[first]
    corners = shared_corners(things, scenery, lookouts).take(leaves) * plain
    corners[branches], past = 0, first.searchsorted(last)
    point, who = np.divmod(leaves, places.shape[1])
    return Quadtree(past.item(0), boxes, levels, past, who, point, corners)


def _nodes(places: Ints, depth: int) -> tuple[Ints, Ints, Ints]:
    """Each node's level and its range of these sorted places. None has only one child."""
    parts = places >> 2 * np.arange(depth, -1, -1)[:, None]
    begins = np.ones((depth + 2, len(places)), bool)  # at the last level, each is on its own
    begins[:-1, 1:] = parts[:, 1:] != parts[:, :-1]
    where = np.flatnonzero(begins)
    levels, first = np.divmod(where, len(places))
    last = first + np.diff(where, append=begins.size)
    kept = np.unique(first * len(places) - last, return_index=True)[1]
    return levels[kept], first[kept], last[kept]


class Memory(NamedTuple):
    """What has been found out about each shared corner, for whichever target stands at it."""

    hidden: Floats  # a height of the head at which no lookout sees it
    seen: Floats  # one at which this lookout surely does
    by: Ints
    slopes: Floats  # and by level of the tree, the `Slopes` that the beam so far has left open


def memory_for(scenery: Scenery, tree: Quadtree) -> Memory:
    size = scenery.shared.size
    slopes = np.empty((tree.levels.max() + 1, 4))
    return Memory(np.full(size, -inf), np.full(size, inf), np.zeros(size, np.intp), slopes)


def scan(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Outlines,
    tree: Quadtree,
    targets: Outlines,
    corners: Array,
    rises: Array,
    memory: Memory,
    found: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """For each target, a lookout that has it in range and sight. `corners` are its shared ones."""
    work, middle, likely = 0, len(corners) - 1, -1
    for other in range(done[0], len(found)):
        if work >= most:
            done[0] = other
            return PAUSED, work
        head, one = targets.heads[other], -1
        for point in range(middle):
            corner = corners[point, other]
            if memory.seen[corner] <= head:
                one = memory.by[corner]
        if one >= 0 and in_range(lookouts, one, targets, other, rises):
            found[other] = one
            continue

        # From the corner that the most targets to come will share, to the middle.
        hint, likely = likely, -1
        for each in range(middle + 1):
            point = middle - 1 - each if each < middle else middle
            corner = corners[point, other]
            if corner and memory.hidden[corner] >= head:
                continue
            leaf, hidden, beams = _search(
                things, skyline, lookouts, tree, targets, other, point, corner, hint, rises,
                memory.slopes, contacts,
            )  # fmt: skip
            work += beams
            if leaf >= 0:
                found[other], likely = tree.lookouts[leaf], leaf if point < middle else -1
                if corner and tree.corners[leaf]:
                    memory.seen[corner], memory.by[corner] = head, found[other]
                break
            if hidden:
                memory.hidden[corner] = head
    return DONE, work


def _search(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Outlines,
    tree: Quadtree,
    targets: Outlines,
    other: int,
    point: int,
    corner: int,
    hint: int,
    rises: Array,
    slopes: Array,
    contacts: Array,
) -> tuple[int, bool, int]:
    """A leaf that sees one point of a target, or -1; whether the point is hidden; and the work.

    It is hidden if the same would be found for anyone else who stands at that point. The leaf
    `hint` is tried first.
    """
    points, boxes, middle = targets.points, tree.boxes, targets.points.shape[1] - 1
    x, y, inward = points[0, point, other], points[1, point, other], 0.0 if corner else _INSIDE
    x, y = x + (points[0, middle, other] - x) * inward, y + (points[1, middle, other] - y) * inward
    start = x, y, targets.feet[other], targets.heads[other]
    root, end, slack = 0, tree.middles, targets.span - 1 - MARGIN
    if point == middle:  # which sees only middles
        root, end, slack, hint = tree.middles, len(boxes), targets.span / 2 - 1 - MARGIN, -1
    node, hidden, work = root if hint < 0 else hint, True, 0
    while node < end:
        work += 1
        level, onward = tree.levels[node], tree.past[node]
        down = int(max(0.0, boxes[node, 7] - y - slack, y - boxes[node, 9] - slack))
        across = int(max(0.0, boxes[node, 6] - x - slack, x - boxes[node, 8] - slack))
        if down < rises.shape[0] and across < rises.shape[1] and rises[down, across] >= 0:
            open_ = -inf, inf, -inf, inf
            if node != root and hint < 0:
                open_ = slopes[level, 0], slopes[level, 1], slopes[level, 2], slopes[level, 3]
            least = boxes[node, 0], boxes[node, 1], boxes[node, 2]
            most = boxes[node, 3], boxes[node, 4], boxes[node, 5]
            fate, open_ = beam(skyline, start, least + most, open_)
            one = tree.lookouts[node]
            if fate == OPEN and onward > node + 1:
                onward, level = node + 1, tree.levels[node + 1]
                slopes[level, 0], slopes[level, 1], slopes[level, 2], slopes[level, 3] = open_
            elif fate == OPEN and in_range(lookouts, one, targets, other, rises):
                if joins(things, lookouts, one, tree.points[node], targets, other, point, contacts):
                    return node, False, work
                # It would fail for the lower ones at the same corner too.
                alike = tree.corners[node] if corner else 0
                while alike and tree.corners[onward] == alike:
                    onward += 1
                hidden, work = hidden and alike > 0, work + 1
            else:
                hidden = hidden and fate == ROOTED
        node, hint = onward if hint < 0 else root, -1
    return -1, hidden, work
