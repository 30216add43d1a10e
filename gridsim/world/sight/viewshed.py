"""Which targets any of many lookouts can see, without following a line from each to each.

The lookouts' points are kept in a quadtree, and a box of them is passed over if the beam to it is
stopped. That only saves work: whatever is left is settled by the rule itself.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, PAUSED, Array, record, records
from gridsim.base.limits import MAX_SIDE
from gridsim.world.map import Map
from gridsim.world.sight.beams import MARGIN, OPEN, ROOTED, Skyline, beam, skyline_of
from gridsim.world.sight.kernel import (
    CLEAR,
    Outlines,
    Point,
    Record,
    between,
    corner_steps,
    in_range,
)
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
    ground = things.squares[: things.area].reshape(-1, things.width)
    tops = ground["top"]
    stood_in = map.layer(lambda terrain: terrain.shut or (big and terrain.obscured))
    doors = np.pad(stood_in[0], 1)
    quarters = np.s_[:-1, :-1], np.s_[1:, 1:], np.s_[:-1, 1:], np.s_[1:, :-1]
    a, b, c, d = (tops[each] for each in quarters)
    pinched = (np.minimum(a, b) > np.maximum(c, d)) | (np.minimum(c, d) > np.maximum(a, b))
    by_door = np.any([doors[each] for each in quarters], axis=0)
    touched = ground["last"] > ground["first"]
    by_wall = np.all([touched[each] for each in quarters], axis=0)
    shared = np.arange(a.size).reshape(a.shape) * ~(pinched | by_door | by_wall)
    return Scenery(skyline_of(map, things, stood_in), shared)


def shared_corners(things: Obstacles, scenery: Scenery, spaces: Outlines) -> Ints:
    """Indexed [point, space]: the shared corner that it is at, or 0."""
    width, (across, down) = scenery.shared.shape[1], corner_steps(spaces.span)
    corners = spaces.spaces["row"] * width + spaces.spaces["column"] + (down * width + across)
    shared = np.zeros(spaces.points.shape[1:], np.intp)
    scenery.shared.take(corners, out=shared[:-1], mode="clip")
    if things.cuts_squares or spaces.span > 1:  # and so a point may have been drawn in
        x, y = spaces.points[:, :-1]
        shared[:-1] *= corners == y * width + x
    return shared


NODE = record(
    west=float,  # a `Box` round its points
    north=float,
    feet=float,
    east=float,
    south=float,
    head=float,
    left=float,  # and one round their spaces, on plan
    up=float,
    right=float,
    down=float,
    x=float,  # a leaf's point
    y=float,
    lookout=np.uint32,
    corner=np.uint32,  # the shared one that it is at, if lines from there depend on the heads alone
    level=np.uint32,
    past=np.int32,  # the next node that is not under it
)


def quadtree_of(things: Obstacles, scenery: Scenery, lookouts: Outlines, span: int) -> Array:
    """One tree of the lookouts' corners and then one of their middles, for targets of this span.

    Parents come before children. Of the points at one corner, the highest comes first.
    """
    spaces = lookouts.top_left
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
    x, y = lookouts.points.reshape(2, -1).take(leaves, axis=1)
    return records(NODE, *boxes.T, x, y, leaves % places.shape[1], corners, levels, past)


def _nodes(places: Ints, depth: int) -> tuple[Ints, Ints, Ints]:
    """Each node's level and its range of these sorted places. None has only one child."""
    parts = places >> 2 * np.arange(depth, -1, -1)[:, None]
    begins = np.ones((depth + 2, len(places)), bool)  # at the last level, each is on its own
    begins[:-1, 1:] = parts[:, 1:] != parts[:, :-1]
    where = np.flatnonzero(begins)
    levels, first = np.divmod(where, len(places))
    last = np.append(where[1:], begins.size) - levels * len(places)
    kept = np.unique(first * len(places) - last, return_index=True)[1]
    return levels[kept], first[kept], last[kept]


# What has been found out about a shared corner, for whichever target stands at it.
_MEMORY = record(
    hidden=float,  # a height of the head at which no lookout sees it
    seen=float,  # one at which this lookout surely does
    by=int,
)


def memory_for(scenery: Scenery, tree: Array) -> tuple[Array, Floats]:
    """That; and by level of the tree, the `Slopes` that the beam so far has left open."""
    memory = records(_MEMORY, np.full(scenery.shared.size, -inf), inf, 0)
    return memory, np.empty((tree["level"].max() + 1, 4))


def scan(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Array,
    tree: Array,
    targets: Outlines,
    corners: Array,
    rises: Array,
    memory: Array,
    slopes: Array,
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
        target, one = targets.spaces[other], -1
        for point in range(middle):
            known = memory[corners[point, other]]
            if known.seen <= target.head:
                one = known.by
        if one >= 0 and in_range(lookouts[one], target, rises):
            found[other] = one
            continue

        # From the corner that the most targets to come will share, to the middle.
        hint, likely = likely, -1
        for each in range(middle + 1):
            point = middle - 1 - each if each < middle else middle
            corner = corners[point, other]
            known = memory[corner]
            if corner and known.hidden >= target.head:
                continue
            there = targets.points[0, point, other], targets.points[1, point, other]
            leaf, hidden, beams = _search(
                things, skyline, lookouts, tree, target, there, point == middle, corner > 0, hint,
                rises, slopes, contacts,
            )  # fmt: skip
            work += beams
            if leaf >= 0:
                found[other], likely = tree[leaf].lookout, leaf if point < middle else -1
                if corner and tree[leaf].corner:
                    known.seen, known.by = target.head, found[other]
                break
            if hidden:
                known.hidden = target.head
    return DONE, work


def _search(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Array,
    tree: Array,
    target: Record,
    there: Point,
    middle: bool,
    shared: bool,
    hint: int,
    rises: Array,
    slopes: Array,
    contacts: Array,
) -> tuple[int, bool, int]:
    """A leaf that sees one point of a target, or -1; whether the point is hidden; and the work.

    It is hidden if the same would be found for anyone else who stands at that point. The leaf
    `hint` is tried first.
    """
    (x, y), inward = there, 0.0 if shared else _INSIDE
    x, y = x + (target.x - x) * inward, y + (target.y - y) * inward
    eye = x, y, target.feet, target.head
    root, end, slack = 0, tree[0].past, target.span - 1 - MARGIN
    if middle:  # which sees only middles
        root, end, slack, hint = end, len(tree), target.span / 2 - 1 - MARGIN, -1
    index, hidden, work = root if hint < 0 else hint, True, 0
    while index < end:
        work += 1
        node = tree[index]
        level, onward = node.level, node.past
        down = int(max(0.0, node.up - y - slack, y - node.down - slack))
        across = int(max(0.0, node.left - x - slack, x - node.right - slack))
        if down < rises.shape[0] and across < rises.shape[1] and rises[down, across] >= 0:
            open_ = -inf, inf, -inf, inf
            if index != root and hint < 0:
                open_ = slopes[level, 0], slopes[level, 1], slopes[level, 2], slopes[level, 3]
            box = node.west, node.north, node.feet, node.east, node.south, node.head
            fate, open_ = beam(skyline, eye, box, open_)
            one = lookouts[node.lookout]
            if fate == OPEN and onward > index + 1:
                onward, level = index + 1, tree[index + 1].level
                slopes[level, 0], slopes[level, 1], slopes[level, 2], slopes[level, 3] = open_
            elif fate == OPEN and in_range(one, target, rises):
                here = node.x, node.y
                if between(things, one, here, target, there, not middle, False, contacts) == CLEAR:
                    return index, False, work
                # It would fail for the lower ones at the same corner too.
                alike = shared and node.corner > 0
                while alike and tree[onward].corner == node.corner:
                    onward += 1
                hidden, work = hidden and alike, work + 1
            else:
                hidden = hidden and fate == ROOTED
        index, hint = onward if hint < 0 else root, -1
    return -1, hidden, work
