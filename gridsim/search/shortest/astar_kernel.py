"""A* with two piles of entries: the most promising, newest on top, and the rest in no order.

A node whose feet are lowered is simply expanded again, so no order of work can be wrong.
"""

from math import inf
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.shortest.heuristic import (
    GoalBox,
    Heuristic,
    box_round,
    least_to_go,
    off_line,
    place,
)
from gridsim.search.shortest.jump_points import ANY_TURN, EvenGrid, leap
from gridsim.search.shortest.relaxation import NODE, SOURCE, Weighted, relax

NEAR, FAR, LOWERED, WORK, LEAPING, TRAIL = range(6)  # a search's counters

_WIDTH = 2.5  # feet: an entry whose estimate is within this of the least is near
_BATCH = 64  # the most entries expanded at a time, so that their reads from memory overlap
_RAMP = 1024  # work by which the batches grow by one
_SCANNED = 16  # squares that a leap looks at, to a unit of work


class Workspace(NamedTuple):
    """Room for one search. Before it begins, `feet` is all inf and the counters are 0."""

    feet: Array  # by node
    trail: Array  # the nodes of the path found, backwards
    lowered: Array  # every entry so far, in order
    near: Array
    far: Array
    estimates: Array  # of the whole path's feet, for those in `far`
    counters: Array
    least: Array  # one number: the feet that no path can beat, and at last the path's


def astar(
    graph: Weighted,
    grid: EvenGrid,
    heuristic: Heuristic,
    start: int,
    goals: Array,
    search: Workspace,
    allowance: int,
) -> tuple[int, int]:
    """Find the shortest path to any of the goals, which are in order.

    With a grid that has exits, it begins again by jump points once the straight way is blocked.
    """
    feet, _, lowered, near, far, estimates, counters, _ = search
    nears, fars, count = counters[NEAR], counters[FAR], counters[LOWERED]
    work, leaping, least = counters[WORK], counters[LEAPING], search.least[0]
    box, nearest = box_round(heuristic, goals), start if _is_among(goals, start) else goals[0]
    for goal in goals:
        nearest = goal if feet[goal] < feet[nearest] else nearest
    status, began = DONE, work
    while True:
        if not count:
            feet[start], lowered[0], near[0] = 0, start, start + ANY_TURN
            nears, fars, count, least = 1, 0, 1, least_to_go(heuristic, box, start)
        if not nears:
            least, waiting, fars = inf, fars, 0
            for index in range(waiting):
                least = estimates[index] if estimates[index] < least else least
            for index in range(waiting):
                nears, fars = _pile(search, far[index], estimates[index], least, nears, fars)
        if feet[nearest] <= least:
            break
        if work - began >= allowance or count + _BATCH * graph.most_edges >= len(lowered):
            status = PAUSED if work - began >= allowance else FULL
            break

        # It goes one node at a time, for as long as that may lead straight to the goal.
        taken, first = min(nears, _BATCH, 1 + work // _RAMP), count
        nears, work = nears - taken, work + taken
        batch, older = near[nears : nears + taken], nears
        if leaping:
            for entry in batch:
                # One that beats the least has been lowered, and expanded, since this entry.
                if feet[entry & NODE] + least_to_go(heuristic, box, entry & NODE) > least - _WIDTH:
                    count, seen = leap(grid, goals[0], feet, entry, lowered, count)
                    work += seen // _SCANNED
        else:
            count = relax(graph, feet, batch, SOURCE, lowered, count)

        for entry in lowered[first:count]:
            node = entry & NODE
            to_go = least_to_go(heuristic, box, node)
            if to_go == 0 and feet[node] < feet[nearest] and _is_among(goals, node):
                nearest = node
            nears, fars = _pile(search, entry, feet[node] + to_go, least, nears, fars)
        if not leaping and nears == older and len(grid.exits) and len(goals) == 1:
            leaping, count = 1, _forget(feet, lowered[:count])
        elif not leaping and nears > older + 1 and taken == 1:
            _put_straightest_last(heuristic, start, box, near[older:nears])

    if status == DONE:
        least = feet[nearest]
        counters[TRAIL] = _trace(heuristic, lowered[:count], nearest, leaping, search.trail)
        count = _forget(feet, lowered[:count])
    counters[NEAR], counters[FAR], counters[LOWERED] = nears, fars, count
    counters[WORK], counters[LEAPING], search.least[0] = work, leaping, least
    return status, work - began


def _pile(
    search: Workspace, entry: int, estimate: float, least: float, nears: int, fars: int
) -> tuple[int, int]:
    """Put an entry on both piles, which takes no branch, and count it on one."""
    is_near = estimate < least + _WIDTH
    search.near[nears & INDEX] = search.far[fars & INDEX] = entry
    search.estimates[fars & INDEX] = estimate
    return nears + is_near, fars + (not is_near)


def _put_straightest_last(heuristic: Heuristic, start: int, goal: GoalBox, entries: Array) -> None:
    best, least = 0, inf
    for index, entry in enumerate(entries):
        off = off_line(heuristic, start, goal, entry // SOURCE, entry & NODE)
        if off < least:
            best, least = index, off
    entries[best], entries[-1] = entries[-1], entries[best]


def _trace(heuristic: Heuristic, lowered: Array, node: int, leaping: int, trail: Array) -> int:
    """Fill in the trail back from this node, with the squares leapt over. Returns its length."""
    trail[0], length = node, 1
    for index in range(len(lowered) - 1, 0, -1):
        if lowered[index] & NODE == node:
            source = lowered[index] // SOURCE
            stride = _stride_between(heuristic, source, node) if leaping else node - source
            while node != source:
                node -= stride
                trail[length], length = node, length + 1
    return length


def _stride_between(heuristic: Heuristic, source: int, node: int) -> int:
    (row, column), (from_row, from_column) = place(heuristic, node), place(heuristic, source)
    return (node - source) // max(abs(row - from_row), abs(column - from_column))


def _forget(feet: Array, lowered: Array) -> int:
    """Returns how many entries are left, which is none."""
    for entry in lowered:
        feet[entry & NODE] = inf
    return 0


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
