"""Which targets any of many lookouts can see, without following a line from each to each.

The lookouts are kept in a tree of boxes. From a point of a target, the beam to a box is narrowed by
each wall or rise that it meets, and if nothing is left, no line to anyone in the box is clear. That
only saves work: whatever is left is settled by the rule itself.
"""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from gridsim.base.jit import DONE, INDEX, PAUSED, Array
from gridsim.world.map import Map
from gridsim.world.obstacles import Floats, Ints, Obstacles
from gridsim.world.sight_kernel import Outlines, in_range, joins

_INSIDE = 1e-7  # squares: a corner is moved this far in, to be on its creature's side of a wall
_MARGIN = 1e-4  # squares or feet, by which a beam is taken to be wider and higher than it is
_SLANT = 0.01  # squares: a beam with less headway than this runs along the grid's lines

# What is remembered of each corner of the grid: a height at which it is hidden from all lookouts;
# and the last point from which the beam to it was stopped, with the height that it was aimed at.
_HIDDEN, _ASKED, _SHADED = range(3)

Box = tuple[float, float, float, float, float]  # west, north, east, south and top


class Tree(NamedTuple):
    """The children of node n are 4n + 1 to 4n + 4. The last nodes are the lookouts."""

    boxes: Floats  # a `Box` for each node
    leaves: Ints


def tree_of(lookouts: Outlines) -> Tree:
    count, depth = len(lookouts.rows), 0
    while 4**depth < count:
        depth += 1
    order = np.arange(4**depth) * count // 4**depth  # some more than once, to fill it
    for halving in range(2 * depth):
        groups = order.reshape(2**halving, -1)
        along = (lookouts.columns, lookouts.rows)[halving % 2][groups]
        order = np.take_along_axis(groups, along.argsort(axis=1, kind="stable"), axis=1).ravel()
    x, y, span = lookouts.columns + _INSIDE, lookouts.rows + _INSIDE, lookouts.span - 2 * _INSIDE
    levels = [np.column_stack([-x, -y, x + span, y + span, lookouts.heads])[order]]
    for _ in range(depth):
        levels.append(levels[-1].reshape(-1, 4, 5).max(axis=1))
    return Tree(np.vstack(levels[::-1]) * (-1, -1, 1, 1, 1), order)


class Skyline(NamedTuple):
    """What rises from the first floor's ground. The border is row and column 0."""

    east: Floats  # [column, row]: how high it is all along that side of a square
    south: Floats  # [row, column]
    thin: bool  # whether any of it is thin wall
    shared: Array  # by square: whether its south east corner is the same to all who stand at it


def skyline_of(map: Map, things: Obstacles) -> Skyline:
    tops = things.tops[: things.area].reshape(-1, things.width).copy()
    doors = np.pad(map.layer(lambda terrain: terrain.shut)[0], 1)
    quarters = np.s_[:-1, :-1], np.s_[1:, 1:], np.s_[:-1, 1:], np.s_[1:, :-1]
    falling, rising = np.sort(np.reshape([tops[each] for each in quarters], (2, 2, -1)), axis=1)
    pinched = (falling[0] > rising[1]) | (rising[0] > falling[1])
    shared = (np.diff(things.firsts) == 0).reshape(tops.shape)
    by_door = np.any([doors[each] for each in quarters], axis=0)
    shared[:-1, :-1] &= ~(by_door | pinched.reshape(by_door.shape))

    tops[doors] = -inf  # someone may be standing in one
    east, south = np.full(tops.T.shape, -inf), np.full(tops.shape, -inf)
    rooted = things.bottoms[things.floors * things.area :] == -inf
    ends, heights = things.ends[rooted], things.tops[things.floors * things.area :][rooted]
    least, length = np.minimum(ends[:, :2], ends[:, 2:]), np.abs(ends[:, 2:] - ends[:, :2])
    for axis, (squares, sides) in enumerate(((tops.T, east), (tops, south))):
        sides[:-1] = np.maximum(squares[:-1], squares[1:])
        whole = (length == (axis, 1 - axis)).all(axis=1) & (least % 1 == 0).all(axis=1)
        line, along = least[whole, axis].astype(int), least[whole, 1 - axis].astype(int)
        np.maximum.at(sides, (line, along + 1), heights[whole])
    return Skyline(east, south, len(ends) > 0, shared.ravel())


def scan(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Outlines,
    tree: Tree,
    targets: Outlines,
    rises: Array,
    stops: Array,
    found: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """For each target, a lookout that has it in range and sight."""
    work, corners, one = 0, (targets.span + 1) ** 2, 0
    for other in range(done[0], len(found)):
        if work >= most:
            done[0] = other
            return PAUSED, work
        # Whoever saw the last is likely to see this.
        work += 1
        if in_range(lookouts, one, targets, other, rises) and joins(
            things, lookouts, one, (lookouts.span + 1) ** 2, targets, other, corners, contacts
        ):
            found[other] = one
            continue
        for point in range(corners, -1, -1):
            corner = _shared_corner(skyline, targets, other, point)
            if corner and stops[corner, _HIDDEN] >= targets.heads[other]:
                continue
            seer, hidden, beams = _search(
                things, skyline, lookouts, tree, targets, other, point, rises, stops, contacts
            )
            work += beams
            if seer >= 0:
                found[other] = one = seer
                break
            if hidden:
                stops[corner, _HIDDEN] = targets.heads[other]
    return DONE, work


def _search(
    things: Obstacles,
    skyline: Skyline,
    lookouts: Outlines,
    tree: Tree,
    targets: Outlines,
    other: int,
    point: int,
    rises: Array,
    stops: Array,
    contacts: Array,
) -> tuple[int, bool, int]:
    """A lookout that sees one point of a target, or -1; whether it is hidden; and the work.

    It is hidden if the same would be found for anyone else who stands at that point.
    """
    shared = _shared_corner(skyline, targets, other, point) > 0
    x, y = _inside(targets, other, point, 0.0 if shared else _INSIDE)
    z, boxes, corners = targets.heads[other], tree.boxes, (lookouts.span + 1) ** 2
    first, last, slack = 0, corners, targets.span - 1 - _MARGIN
    if point == (targets.span + 1) ** 2:
        first, last, slack = corners, corners + 1, targets.span / 2 - 1 - _MARGIN
    # Whether a line between shared corners depends on nothing but their heights.
    plain = things.floors == 1 and lookouts.span == 1 and targets.span == 1 and shared
    asking, first_leaf = (
        float(other * targets.points.shape[1] + point),
        len(boxes) - len(tree.leaves),
    )
    node, one, hidden, work = 0, -1, True, 0
    while True:
        work += 1
        box = boxes[node, 0], boxes[node, 1], boxes[node, 2], boxes[node, 3], boxes[node, 4]
        down = int(max(0.0, box[1] - y - slack, y - box[3] - slack))
        across = int(max(0.0, box[0] - x - slack, x - box[2] - slack))
        near = down < rises.shape[0] and across < rises.shape[1] and rises[down, across] >= 0
        if node < first_leaf:
            if near and not _is_stopped(skyline, x, y, z, box):
                node = 4 * node + 1
                continue
        elif near and tree.leaves[node - first_leaf] != one:
            one = tree.leaves[node - first_leaf]
            for here in range(first, last):
                corner = _shared_corner(skyline, lookouts, one, here)
                if corner and stops[corner, _ASKED] == asking and stops[corner, _SHADED] >= box[4]:
                    continue
                to_x, to_y = _inside(lookouts, one, here, 0.0 if corner else _INSIDE)
                sure = _is_stopped(skyline, x, y, z, (to_x, to_y, to_x, to_y, box[4]))
                if not sure and in_range(lookouts, one, targets, other, rises):
                    if joins(things, lookouts, one, here, targets, other, point, contacts):
                        return one, False, work
                    sure, work = plain and corner > 0, work + 1
                if sure:
                    stops[corner, _ASKED], stops[corner, _SHADED] = asking, box[4]
                hidden = hidden and sure
        while node and node % 4 == 0:
            node = node // 4 - 1
        if not node:
            return -1, hidden, work
        node += 1


def _shared_corner(skyline: Skyline, outlines: Outlines, space: int, point: int) -> int:
    """A point's number, if it is such a corner, and otherwise 0."""
    x, y = outlines.points[space, point, 0], outlines.points[space, point, 1]
    corner = int(y) * skyline.south.shape[1] + int(x)
    on_grid = point < (outlines.span + 1) ** 2 and x == int(x) and y == int(y)
    return corner if on_grid and skyline.shared[corner] else 0


def _inside(outlines: Outlines, space: int, point: int, share: float) -> tuple[float, float]:
    points, middle = outlines.points, (outlines.span + 1) ** 2
    x, y = points[space, point, 0], points[space, point, 1]
    return x + (points[space, middle, 0] - x) * share, y + (points[space, middle, 1] - y) * share


def _is_stopped(skyline: Skyline, x: float, y: float, z: float, box: Box) -> bool:
    """Whether every line from a point into a box is surely blocked."""
    west, north, east, south, top = box
    across, down = (west - x, east - x), (north - y, south - y)
    # A solid square stands across the beam's longer way too. A thin wall may not.
    wide = max(across[0], -across[1]) > max(down[0], -down[1])
    if (wide or skyline.thin) and _closes(skyline.east, x, y, z, top - z, across, down):
        return True
    return (skyline.thin or not wide) and _closes(skyline.south, y, x, z, top - z, down, across)


def _closes(
    crests: Array,
    along: float,
    aside: float,
    z: float,
    rise: float,
    length: tuple[float, float],
    width: tuple[float, float],
) -> bool:
    """Whether a beam narrows to nothing as it crosses the grid's lines of one direction."""
    (near, far), (left, right) = length, width
    way, line = 1, int(along) + 1
    if near < 0:
        near, far, way, line = -far, -near, -1, ceil(along) - 1
    if near < _SLANT:
        return False
    left, right = left / (near if left < 0 else far), right / (near if right > 0 else far)
    rise /= near if rise > 0 else far
    gone, z = (line - along) * way, z + _MARGIN
    while gone < near:
        height = z + rise * gone
        first = int(aside + left * gone + (1 - _MARGIN)) & INDEX
        last = int(aside + right * gone + (1 + _MARGIN)) & INDEX
        while first <= last and crests[line & INDEX, first] > height:
            left, first = (first - aside) / gone if gone > _SLANT else left, (first + 1) & INDEX
        if first > last:
            return True
        while crests[line & INDEX, last] > height:
            last = (last - 1) & INDEX
            right = (last - aside) / gone if gone > _SLANT else right
        line, gone = line + way, gone + 1
    return False
