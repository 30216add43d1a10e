"""Which targets any of many lookouts can see, without following a line from each to each.

The lookouts are kept in a tree of boxes, and a box is passed over if the beam to it is stopped.
That only saves work: whatever is left is settled by the rule itself.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, PAUSED, Array
from gridsim.world.map import Map
from gridsim.world.sight.beams import MARGIN, OPEN, ROOTED, Skyline, beam, skyline_of
from gridsim.world.sight.kernel import Outlines, in_range, joins
from gridsim.world.sight.obstacles import Obstacles

_INSIDE = 1e-7  # squares: a corner is moved this far in, to be on its creature's side of a wall

# What is remembered of each corner of the grid. For a target there: a height at which it is hidden
# from all lookouts; and one who saw it, by which point, and a height at which it surely does. For a
# lookout there: the last point from which the beam to it was stopped, and the height aimed at.
_HIDDEN, _SEER, _SEEN_BY, _SEEN_AT, _ASKED, _SHADED = MEMORIES = range(6)


class Quadtree(NamedTuple):
    """The children of node n are 4n + 1 to 4n + 4. The last nodes are the lookouts."""

    boxes: Floats  # a `Box` for each node
    leaves: Ints


def quadtree_of(lookouts: Outlines) -> Quadtree:
    count, depth = len(lookouts.rows), 0
    while 4**depth < count:
        depth += 1
    slots = np.arange(4**depth)
    order = slots * count >> 2 * depth  # some more than once, to fill it
    for halving in range(2 * depth):
        groups, along = slots >> 2 * depth - halving, (lookouts.columns, lookouts.rows)[halving % 2]
        order = order[np.lexsort((along[order], groups))]
    x, y, span = lookouts.columns + _INSIDE, lookouts.rows + _INSIDE, lookouts.span - 2 * _INSIDE
    levels = [np.column_stack([-x, -y, -lookouts.feet, x + span, y + span, lookouts.heads])[order]]
    for _ in range(depth):
        levels.append(levels[-1].reshape(-1, 4, 6).max(axis=1))
    return Quadtree(np.vstack(levels[::-1]) * (-1, -1, -1, 1, 1, 1), order)


class Scenery(NamedTuple):
    skyline: Skyline
    shared: Array  # [row, column]: whether a corner of the grid is the same to all who stand at it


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
    return Scenery(skyline_of(map, things, stood_in), ~(pinched | by_door | by_wall))


def scan(
    things: Obstacles,
    scenery: Scenery,
    lookouts: Outlines,
    tree: Quadtree,
    targets: Outlines,
    rises: Array,
    memory: Array,
    found: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """For each target, a lookout that has it in range and sight."""
    work, middle, last = 0, (targets.span + 1) ** 2, (0, 0)
    for other in range(done[0], len(found)):
        if work >= most:
            done[0] = other
            return PAUSED, work
        # Try whoever saw one of its corners, or else whoever saw the target before it.
        (one, here), point = last, middle - 1
        likely, sure = not other or found[other - 1] >= 0, False
        for each in range(middle - 1):
            corner = _shared_corner(scenery, targets, other, each)
            if corner and memory[corner, _SEER] >= 0 and not sure:
                one, here = int(memory[corner, _SEER]), int(memory[corner, _SEEN_BY])
                point, likely = each, True
                sure = memory[corner, _SEEN_AT] <= targets.heads[other]
        likely = likely and in_range(lookouts, one, targets, other, rises)
        work += likely
        seen = likely and (
            sure or joins(things, lookouts, one, here, targets, other, point, contacts)
        )

        # Then search, from the corner that the most targets to come will share, to the middle.
        for each in range(0 if seen else middle + 1):
            point = middle - 1 - each if each < middle else middle
            corner = _shared_corner(scenery, targets, other, point)
            if corner and memory[corner, _HIDDEN] >= targets.heads[other]:
                continue
            one, here, hidden, beams = _search(
                things, scenery, lookouts, tree, targets, other, point, rises, memory, contacts
            )
            work, seen = work + beams, one >= 0
            if seen:
                last = (one, here) if point < middle else last
                break
            if hidden:
                memory[corner, _HIDDEN] = targets.heads[other]
        if seen:
            found[other], corner = one, _shared_corner(scenery, targets, other, point)
            memory[corner, _SEER], memory[corner, _SEEN_BY] = float(one), float(here)
            plain = _is_plain(things, lookouts, targets)
            plain = plain and _shared_corner(scenery, lookouts, one, here) > 0
            memory[corner, _SEEN_AT] = targets.heads[other] if plain else inf
    return DONE, work


def _search(
    things: Obstacles,
    scenery: Scenery,
    lookouts: Outlines,
    tree: Quadtree,
    targets: Outlines,
    other: int,
    point: int,
    rises: Array,
    memory: Array,
    contacts: Array,
) -> tuple[int, int, bool, int]:
    """A lookout that sees one point of a target, or -1; by which point; if it is hidden; the work.

    It is hidden if the same would be found for anyone else who stands at that point.
    """
    shared = _shared_corner(scenery, targets, other, point) > 0
    x, y = _inside(targets, other, point, 0.0 if shared else _INSIDE)
    start = x, y, targets.feet[other], targets.heads[other]
    boxes, corners = tree.boxes, (lookouts.span + 1) ** 2
    first, last, slack, inset = 0, corners, targets.span - 1 - MARGIN, 0.0
    if point == (targets.span + 1) ** 2:  # a middle sees only middles
        first, last, slack = corners, corners + 1, targets.span / 2 - 1 - MARGIN
        inset = lookouts.span / 2 - _INSIDE
    plain = shared and _is_plain(things, lookouts, targets)
    asking = float(other * targets.points.shape[1] + point)
    first_leaf = len(boxes) - len(tree.leaves)
    node, one, hidden, work = 0, -1, True, 0
    while True:
        work += 1
        west, north, feet = boxes[node, 0], boxes[node, 1], boxes[node, 2]
        east, south, head = boxes[node, 3], boxes[node, 4], boxes[node, 5]
        down = int(max(0.0, north - y - slack, y - south - slack))
        across = int(max(0.0, west - x - slack, x - east - slack))
        near = down < rises.shape[0] and across < rises.shape[1] and rises[down, across] >= 0
        if near and node < first_leaf:
            box = west + inset, north + inset, feet, east - inset, south - inset, head
            fate = beam(scenery.skyline, start, box)
            if fate == OPEN:
                node = 4 * node + 1
                continue
            hidden = hidden and fate == ROOTED
        elif near and tree.leaves[node - first_leaf] != one:
            one = tree.leaves[node - first_leaf]
            for here in range(first, last):
                corner = _shared_corner(scenery, lookouts, one, here)
                if corner and memory[corner, _ASKED] == asking and memory[corner, _SHADED] >= head:
                    continue
                to_x, to_y = _inside(lookouts, one, here, 0.0 if corner else _INSIDE)
                fate = beam(scenery.skyline, start, (to_x, to_y, feet, to_x, to_y, head))
                if fate == OPEN and in_range(lookouts, one, targets, other, rises):
                    if joins(things, lookouts, one, here, targets, other, point, contacts):
                        return one, here, False, work
                    fate, work = ROOTED if plain and corner else OPEN, work + 1
                if fate == ROOTED:
                    memory[corner, _ASKED], memory[corner, _SHADED] = asking, head
                hidden = hidden and fate == ROOTED
        while node and node % 4 == 0:
            node = node // 4 - 1
        if not node:
            return -1, 0, hidden, work
        node += 1


def _is_plain(things: Obstacles, lookouts: Outlines, targets: Outlines) -> bool:
    """Whether a line between shared corners depends on nothing but the heights of the heads."""
    return things.floors == 1 and lookouts.span == 1 and targets.span == 1


def _shared_corner(scenery: Scenery, outlines: Outlines, space: int, point: int) -> int:
    """A point's number, if it is such a corner, and otherwise 0."""
    x, y = outlines.points[space, point, 0], outlines.points[space, point, 1]
    corner = int(y) * scenery.shared.shape[1] + int(x)
    on_grid = point < (outlines.span + 1) ** 2 and x == int(x) and y == int(y)
    return corner if on_grid and scenery.shared[int(y), int(x)] else 0


def _inside(outlines: Outlines, space: int, point: int, share: float) -> tuple[float, float]:
    points, middle = outlines.points, (outlines.span + 1) ** 2
    x, y = points[space, point, 0], points[space, point, 1]
    return x + (points[space, middle, 0] - x) * share, y + (points[space, middle, 1] - y) * share
