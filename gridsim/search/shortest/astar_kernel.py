"""A* over a ring of buckets, each of which holds a span of estimated feet, the newest on top.

A node whose feet are lowered is simply opened again, so no order of work can be wrong.
"""

from math import ceil
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.shortest.relaxation import Weighted, relax

RING = 256  # buckets; a node beyond them is put in the last
BATCH = 64  # nodes expanded at a time, so that their reads from memory overlap
FIELDS = 16  # of landmarks
NONE = 0  # entry 0 is never used
NEVER = 2**62  # in place of a bucket
_SOURCE = 32  # bits by which a lowered node's source is shifted
_RAMP = 1024  # work by which the batches grow by one

BUCKET, LAST_BUCKET, LOWERED, FREE, WAITING, WORK, LOWEST, HIGHEST = range(8)  # the counters


class Tree(NamedTuple):
    """The best ways so far, by node. Only `feet` means anything where it is inf."""

    feet: Array
    came_from: Array
    is_open: Array  # whether it has been lowered since it was last expanded


class Frontier(NamedTuple):
    """Nodes waiting to be expanded: a linked list for each bucket, and one of unused entries."""

    top: Array  # by bucket
    node: Array  # by entry
    below: Array
    batch: Array
    lowered: Array  # the nodes that one batch has found a shorter way to, each with its source
    counters: Array


class Heuristic(NamedTuple):
    """Where the nodes lie, and the least that it can cost to go from one to another."""

    extra_places: Array  # of the nodes past the first floor's
    plane: int
    columns: int
    straight: float  # for a square
    slant: float  # added for a diagonal
    unit: float  # the feet in a bucket, and in one of a landmark's numbers
    landmarks: Array  # [node, field], or empty


class Goal(NamedTuple):
    """Its nodes in order, the box round them, and where the straight line to it starts."""

    nodes: Array
    landmarks: Array  # [least or most, field]
    top: int
    left: int
    bottom: int
    right: int
    start_row: int
    start_column: int


def astar(
    graph: Weighted,
    heuristic: Heuristic,
    goal: Goal,
    tree: Tree,
    frontier: Frontier,
    allowance: int,
) -> tuple[int, int]:
    """Grow the tree from the frontier, until it has the shortest way to any node of the goal."""
    (feet, came_from, is_open), (top, nodes, below, batch, lowered, counters) = tree, frontier
    bucket, last_bucket, count = counters[BUCKET], counters[LAST_BUCKET], counters[LOWERED]
    free, waiting, work = counters[FREE], counters[WAITING], counters[WORK]
    lowest, highest = counters[LOWEST], counters[HIGHEST]
    per_foot = 1 / heuristic.unit
    status, began, taken = DONE, work, 0
    while True:
        # File the nodes just lowered, which at first are only the start.
        straightest = -1
        for index in range(count):
            source, end = lowered[index] >> _SOURCE, lowered[index] & INDEX
            came_from[end], is_open[end] = source, True
            lowest, highest = min(lowest, end), max(highest, end)
            to_go = _estimate(heuristic, goal, end)
            if to_go == 0 and _is_among(goal.nodes, end):
                last_bucket = min(last_bucket, ceil(feet[end] * per_foot))
            level = int((feet[end] + to_go) * per_foot)
            bucket = min(bucket, level)
            slot = min(level, bucket + RING - 1) & (RING - 1)

            entry, free, above = free, below[free & INDEX], top[slot]
            nodes[entry & INDEX] = end
            if taken == 1 and level == bucket:
                # Of equally promising steps, the one nearest the straight line goes on top.
                off_line = _off_line(heuristic, goal, source, end)
                if 0 <= straightest <= off_line:
                    below[entry], below[above] = below[above], entry
                    continue
                straightest = off_line
            below[entry & INDEX], top[slot] = above, entry
        waiting, count = waiting + count, 0

        while waiting and top[bucket & (RING - 1)] == NONE:
            bucket += 1
        if not waiting or bucket >= last_bucket:
            break
        if work - began >= allowance or waiting + len(lowered) >= len(below) - 1:
            status = PAUSED if work - began >= allowance else FULL
            break

        # It goes one node at a time, for as long as that may lead straight to the goal.
        most = min(BATCH, 1 + work // _RAMP)
        entry, taken = top[bucket & (RING - 1)], 0
        while entry != NONE and taken < most:
            node = batch[taken & INDEX] = nodes[entry]
            taken, is_open[node], waiting = taken + is_open[node], False, waiting - 1
            below[entry], free, entry = free, entry, below[entry]
        top[bucket & (RING - 1)], work = entry, work + taken
        for index in range(taken):
            count = relax(graph, feet, batch[index], batch[index] << _SOURCE, lowered, count)

    counters[BUCKET], counters[LAST_BUCKET], counters[LOWERED] = bucket, last_bucket, count
    counters[FREE], counters[WAITING], counters[WORK] = free, waiting, work
    counters[LOWEST], counters[HIGHEST] = lowest, highest
    return status, work - began


def trace(came_from: Array, start: int, trail: Array, allowance: int) -> tuple[int, int]:
    """Lengthen a trail back to the start. Its first entry is the index of its last."""
    for work in range(allowance):
        node = trail[trail[0]]
        if node == start:
            return DONE, work
        trail[0] += 1
        trail[trail[0]] = came_from[node]
    return PAUSED, allowance


def _estimate(heuristic: Heuristic, goal: Goal, node: int) -> float:
    """The feet to go are at least those of a straight line, and those that a landmark sees."""
    row, column = place(heuristic, node)
    down = max(goal.top - row, row - goal.bottom, 0)
    across = max(goal.left - column, column - goal.right, 0)
    least: float = heuristic.straight * max(down, across) + heuristic.slant * min(down, across)
    if len(heuristic.landmarks):
        seen = 0
        for field in range(FIELDS):
            here = heuristic.landmarks[node, field]
            seen = max(seen, goal.landmarks[0, field] - here, here - goal.landmarks[1, field])
        least = max(least, seen * heuristic.unit)
    return least


def place(heuristic: Heuristic, node: int) -> tuple[int, int]:
    """A node's row and column. Dividing is quicker than waiting for memory."""
    if node < heuristic.plane:
        row = node // (heuristic.columns & INDEX)
        return row, node - row * heuristic.columns
    extra = node - heuristic.plane
    return heuristic.extra_places[extra, 0], heuristic.extra_places[extra, 1]


def _off_line(heuristic: Heuristic, goal: Goal, source: int, node: int) -> int:
    """How far a step strays from the straight line. Backing away from the goal is far worse."""
    (row, column), (from_row, from_column) = place(heuristic, node), place(heuristic, source)
    down, across = row - goal.start_row, column - goal.start_column
    area = down * (goal.left - goal.start_column) - across * (goal.top - goal.start_row)
    backs = abs(row - goal.top) > abs(from_row - goal.top)
    backs |= abs(column - goal.left) > abs(from_column - goal.left)
    return abs(area) + INDEX * backs


def _is_among(ordered: Array, node: int) -> bool:
    low, high = 0, len(ordered) - 1
    while low < high:
        middle = (low + high) // 2
        if ordered[middle] < node:
            low = middle + 1
        else:
            high = middle
    found: bool = ordered[low] == node
    return found
