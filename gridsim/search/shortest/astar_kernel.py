"""A* with two piles of nodes: the most promising, newest on top, and the rest in no order.

A node whose feet are lowered is simply expanded again, so no order of work can be wrong.
"""

from math import inf
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.shortest.heuristic import (
    Box,
    Heuristic,
    box_round,
    least_to_go,
    off_line,
    place,
)
from gridsim.search.shortest.jump_points import ANY, Grid, leap
from gridsim.search.shortest.relaxation import BATCH, Weighted, relax
from gridsim.world.squares import DIRECTIONS

NEAR, FAR, LOWERED, WORK, LEAPING, TRAIL = range(6)  # a search's counters

_WIDTH = 1.0  # feet: a node whose estimate is within this of the least is near
_RAMP = 1024  # work by which the batches grow by one
_SCANNED = 16  # squares that a leap looks at, to a unit of work
_SOURCE = 1 << 32  # what a lowered node's source is multiplied by
_HEADINGS = tuple(
    DIRECTIONS.index((down, across)) if down or across else ANY
    for down in (-1, 0, 1)
    for across in (-1, 0, 1)
)


class Search(NamedTuple):
    """Room for one search. Before it begins, `feet` is all inf and the counters are 0."""

    feet: Array  # these two by node
    came_from: Array
    trail: Array  # the nodes of the path found, backwards
    lowered: Array  # each node whose feet have been lowered, with its source
    near: Array
    far: Array
    estimates: Array  # of the whole path's feet, for those in `far`
    counters: Array
    least: Array  # one number: the feet that no path can beat, and at last the path's


def astar(
    graph: Weighted,
    grid: Grid,
    heuristic: Heuristic,
    start: int,
    goals: Array,
    search: Search,
    allowance: int,
) -> tuple[int, int]:
    """Find the shortest path to any of the goals, which are in order.

    With a grid that has exits, it takes to jump points if the straight way is blocked.
    """
    feet, came_from, _, lowered, near, far, estimates, counters, _ = search
    nears, fars, count = counters[NEAR], counters[FAR], counters[LOWERED]
    work, leaping, least = counters[WORK], counters[LEAPING], search.least[0]
    box, nearest = box_round(heuristic, goals), goals[0]
    for goal in goals:
        nearest = goal if feet[goal] < feet[nearest] else nearest
    status, began = DONE, work
    while True:
        if not count:
            feet[start], came_from[start], lowered[0], near[0] = 0, start, start, start
            nears, fars, count, least = 1, 0, 1, least_to_go(heuristic, box, start)
            nearest = start if _is_among(goals, start) else nearest
        if not nears:
            least, waiting, fars = inf, fars, 0
            for index in range(waiting):
                least = estimates[index] if estimates[index] < least else least
            for index in range(waiting):
                nears, fars = _pile(search, far[index], estimates[index], least, nears, fars)
        if feet[nearest] <= least:
            break
        if work - began >= allowance or count + graph.room >= len(lowered):
            status = PAUSED if work - began >= allowance else FULL
            break

        # It goes one node at a time, for as long as that may lead straight to the goal.
        taken, first = min(nears, BATCH, 1 + work // _RAMP), count
        nears, work = nears - taken, work + taken
        batch = near[nears : nears + taken]
        if leaping:
            for node in batch:
                if feet[node] + least_to_go(heuristic, box, node) < least:
                    continue  # it has been lowered and expanded since it was piled
                arrival = _heading(heuristic, came_from[node], node)
                count, seen = leap(
                    grid, goals[0], feet, node, arrival, node * _SOURCE, lowered, count
                )
                work += seen // _SCANNED
        else:
            count = relax(graph, feet, batch, _SOURCE, lowered, count)

        older = nears
        for index in range(first, count):
            node = lowered[index & INDEX] & INDEX
            came_from[node], to_go = lowered[index & INDEX] >> 32, least_to_go(heuristic, box, node)
            if to_go == 0 and feet[node] < feet[nearest] and _is_among(goals, node):
                nearest = node
            nears, fars = _pile(search, node, feet[node] + to_go, least, nears, fars)
        if taken == 1 and nears > older + 1 and not leaping:
            _put_straightest_last(heuristic, start, box, came_from, near[older:nears])
        if nears == older and not leaping and len(grid.exits) and len(goals) == 1:
            leaping, count = 1, _forget(search, count)

    if status == DONE:
        least = feet[nearest]
        if least < inf:
            counters[TRAIL] = _trace(grid, heuristic, search, start, nearest, leaping)
        count = _forget(search, count)
    counters[NEAR], counters[FAR], counters[LOWERED] = nears, fars, count
    counters[WORK], counters[LEAPING], search.least[0] = work, leaping, least
    return status, work - began


def _pile(
    search: Search, node: int, estimate: float, least: float, nears: int, fars: int
) -> tuple[int, int]:
    """Put a node on both piles, which takes no branch, and count it on one."""
    is_near = estimate < least + _WIDTH
    search.near[nears & INDEX] = search.far[fars & INDEX] = node
    search.estimates[fars & INDEX] = estimate
    return nears + is_near, fars + 1 - is_near


def _put_straightest_last(
    heuristic: Heuristic, start: int, goal: Box, came_from: Array, nodes: Array
) -> None:
    best, least = 0, 2 * _SOURCE
    for index in range(len(nodes)):
        off = off_line(heuristic, start, goal, came_from[nodes[index]], nodes[index])
        if off < least:
            best, least = index, off
    nodes[best], nodes[-1] = nodes[-1], nodes[best]


def _trace(
    grid: Grid, heuristic: Heuristic, search: Search, start: int, node: int, leaping: int
) -> int:
    """Fill in the trail back from this node, with the squares leapt over. Returns its length."""
    search.trail[0], length = node, 1
    while node != start:
        source = search.came_from[node]
        stride = grid.strides[_heading(heuristic, source, node)] if leaping else node - source
        while node != source:
            node -= stride
            search.trail[length], length = node, length + 1
    return length


def _forget(search: Search, count: int) -> int:
    for index in range(count):
        search.feet[search.lowered[index] & INDEX] = inf
    return 0


def _heading(heuristic: Heuristic, source: int, node: int) -> int:
    (row, column), (from_row, from_column) = place(heuristic, node), place(heuristic, source)
    down, across = min(max(row - from_row, -1), 1), min(max(column - from_column, -1), 1)
    return _HEADINGS[3 * down + across + 4]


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
