"""Shortest paths over a ring of buckets: Dijkstra's search, or A* when it has an aim.

This runs both compiled and as plain Python. An argument that is None compiles to nothing.
"""

from math import ceil, floor
from typing import Any, NamedTuple

from gridsim.graph.network import RareMoves
from gridsim.search.running import DONE, FULL, PAUSED

Array = Any  # a NumPy array, or a memoryview of one

NONE = -1
BUCKET, LAST_BUCKET, FREE, WAITING = range(4)  # the frontier's counters


class Frontier(NamedTuple):
    """Entries in linked lists, one for each bucket of the ring and one for the unused."""

    top: Array  # by bucket
    node: Array
    feet: Array
    below: Array
    counters: Array
    width: float  # of a bucket, in feet
    room: int  # the most entries that one node can add


class Aim(NamedTuple):
    """The box round the goals, the line to it, and the least that a square can cost."""

    places: Array
    came_from: Array
    top: int
    left: int
    bottom: int
    right: int
    start_row: int
    start_column: int
    straight: float
    slant: float  # added for a diagonal


class Legs(NamedTuple):
    """Counts the feet lost when a move does not fit in what is left of a leg."""

    length: float
    whole: Array  # by move: whether it must be paid within one leg


def flood(
    steps: Array,
    strides: Array,
    rare: RareMoves | None,
    cost: Array,
    shift: Array | None,
    legs: Legs | None,
    aim: Aim | None,
    goals: Array | None,
    beyond: float,
    feet: Array,
    frontier: Frontier,
    allowance: int,
) -> tuple[int, int]:
    """Lower `feet` outwards from the frontier, until `beyond` feet past the nearest goal."""
    top, below, counters = frontier.top, frontier.below, frontier.counters
    bucket, last_bucket = counters[BUCKET], counters[LAST_BUCKET]
    free, waiting = counters[FREE], counters[WAITING]
    ring, per_foot, most = len(top) - 1, 1 / frontier.width, len(below) - frontier.room
    status, work = DONE, 0
    while waiting and bucket < last_bucket:
        entry = top[bucket & ring]
        if entry == NONE:
            bucket += 1
            continue
        if work == allowance or waiting > most:
            status = PAUSED if work == allowance else FULL
            break
        work += 1
        node, here = frontier.node[entry], frontier.feet[entry]
        top[bucket & ring], below[entry], free = below[entry], free, entry
        waiting -= 1
        if here > feet[node]:  # a shorter way here was found after this entry was made
            continue

        first = count = 0
        if rare is not None:
            first = rare.first[node]
            count = rare.first[node + 1] - first
        straightest = NONE
        for index in range(8 + count):
            if rare is not None and index >= 8:
                move, end = int(rare.move[first + index - 8]), int(rare.end[first + index - 8])
            else:
                move = int(steps[node, index])
                end = node + strides[index] if move else node
                if shift is not None:
                    end += shift[move]
            there = here + cost[move]
            if legs is not None:
                leg_ends = (floor(here / legs.length) + 1) * legs.length
                if there > leg_ends and legs.whole[move]:
                    there = leg_ends + cost[move]
            if there >= feet[end]:
                continue

            feet[end] = there
            to_go = 0.0
            if aim is not None:
                aim.came_from[end] = node
                to_go = estimate(aim, end)
            if goals is not None and to_go == 0 and _is_among(goals, end):
                last_bucket = min(last_bucket, ceil((there + beyond) / frontier.width))
            slot = int((there + to_go) * per_foot)
            entry, free = free, below[free]
            waiting += 1
            frontier.node[entry], frontier.feet[entry] = end, there
            above = top[slot & ring]
            if aim is not None and slot == bucket:
                # Of equally promising steps, the one nearest the straight line goes on top.
                off_line = _off_line(aim, end)
                if NONE < straightest <= off_line:
                    below[entry], below[above] = below[above], entry
                    continue
                straightest = off_line
            below[entry], top[slot & ring] = above, entry

    counters[BUCKET], counters[LAST_BUCKET] = bucket, last_bucket
    counters[FREE], counters[WAITING] = free, waiting
    return status, work


def estimate(aim: Aim, node: int) -> float:
    row, column = aim.places[node, 0], aim.places[node, 1]
    down = max(aim.top - row, row - aim.bottom, 0)
    across = max(aim.left - column, column - aim.right, 0)
    least: float = aim.straight * max(down, across) + aim.slant * min(down, across)
    return least


def _off_line(aim: Aim, node: int) -> int:
    down, across = aim.places[node, 0] - aim.start_row, aim.places[node, 1] - aim.start_column
    area: int = down * (aim.left - aim.start_column) - across * (aim.top - aim.start_row)
    return abs(area)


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
