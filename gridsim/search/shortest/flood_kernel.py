"""Shortest paths over a ring of buckets: Dijkstra's search, or A* when it has an aim.

A node whose feet are lowered is simply expanded again, so no order of work can be wrong.
"""

from math import ceil, floor
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.graph.network import RareMoves

NONE = 0  # entry 0 is never used
BUCKET, LAST_BUCKET, FOUND, FREE, WAITING, WORK, LOWEST, HIGHEST = range(
    8
)  # the frontier's counters
BATCH = 64  # nodes expanded at a time, so that their reads from memory overlap
_FEELING = 1024  # work by which A*'s batches grow by one
FIELDS = 16  # of landmarks


class Frontier(NamedTuple):
    """Nodes waiting to be expanded: a linked list for each bucket, and one of unused entries."""

    top: Array  # by bucket
    node: Array  # by entry
    below: Array
    batch: Array
    lowered: Array  # the nodes that one batch has found a shorter way to
    sources: Array  # and from where
    counters: Array


class Buckets(NamedTuple):
    """The order of work. A level is a span of feet, and a window is a run of levels.

    A big map is cut into bands, and each band works through a whole window before the next
    begins. That redoes a little along their borders, but keeps to memory that is at hand.
    """

    width: float  # of a level
    window_bits: int
    band_bits: int
    bands: int


class Aim(NamedTuple):
    """The box round the goals, the start of the line to it, and the least a square can cost."""

    places: Array  # read only for the nodes past the first floor's
    plane: int
    columns: int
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
    """For a search backwards in time: counts the feet lost when a move does not fit in a leg."""

    length: float
    whole: Array  # by move: whether it must be paid within one leg
    closed: Array  # by move: how much of the leg's end it cannot use


def flood(
    steps: Array,
    strides: tuple[int, ...],
    rare: RareMoves | None,
    cost: Array,
    shift: Array | None,
    legs: Legs | None,
    aim: Aim | None,
    landmarks: Array | None,
    at_goal: Array | None,
    goals: Array | None,
    beyond: float,
    feet: Array,
    buckets: Buckets,
    frontier: Frontier,
    allowance: int,
) -> tuple[int, int]:
    """Lower `feet` outwards from the frontier, until `beyond` feet past the nearest goal."""
    top, nodes, below, batch, lowered, sources, counters = frontier
    bucket, last_bucket, found = counters[BUCKET], counters[LAST_BUCKET], counters[FOUND]
    free, waiting, work = counters[FREE], counters[WAITING], counters[WORK]
    ring, per_foot = (len(top) - 1) & INDEX, 1 / buckets.width
    lowest, highest = counters[LOWEST], counters[HIGHEST]
    margin = max(strides)
    status, began, taken = DONE, work, 0
    while True:
        # File the nodes just lowered, which at first are the starts.
        straightest = -1
        for index in range(found):
            end = lowered[index]
            to_go = 0.0
            if aim is not None:
                aim.came_from[end] = sources[index]
                lowest, highest = min(lowest, end), max(highest, end)
                to_go = _estimate(aim, landmarks, at_goal, buckets.width, end)
            if goals is not None and to_go == 0 and _is_among(goals, end):
                last_bucket = min(last_bucket, _first_bucket_past(buckets, feet[end] + beyond))
            level = int((feet[end] + to_go) * per_foot)
            slot = _bucket_of(buckets, level, end) if aim is None else min(level, bucket + ring)
            bucket = min(bucket, slot)

            entry, free, above = free, below[free], top[slot & ring]
            nodes[entry] = end
            if aim is not None and taken == 1 and slot == bucket:
                # Of equally promising steps, the one nearest the straight line goes on top.
                off_line = _off_line(aim, batch[0], end)
                if 0 <= straightest <= off_line:
                    below[entry], below[above] = below[above], entry
                    continue
                straightest = off_line
            below[entry], top[slot & ring] = above, entry
        waiting, found = waiting + found, 0

        while waiting and top[bucket & ring] == NONE:
            bucket += 1
        if not waiting or bucket >= last_bucket:
            break
        if work - began >= allowance or waiting + len(lowered) >= len(below) - 1:
            status = PAUSED if work - began >= allowance else FULL
            break

        # A* feels its way one node at a time, for as long as that may lead straight to the goal.
        most = BATCH if aim is None else min(BATCH, 1 + work // _FEELING)
        entry, taken = top[bucket & ring], 0
        while entry != NONE and taken < most:
            batch[taken], taken = nodes[entry], taken + 1
            below[entry], free, entry = free, entry, below[entry]
        top[bucket & ring] = entry
        work, waiting = work + taken, waiting - taken

        for index in range(taken):
            node = batch[index]
            here = feet[node]
            # A barred step costs inf, so only near the array's ends must it be kept from leaving.
            inside = margin <= node < len(feet) - margin
            for direction in range(8):
                move = steps[node, direction]
                end = node + strides[direction] if inside or move else node
                if shift is not None:
                    end += shift[move]
                if aim is not None:
                    sources[found & INDEX] = node
                found = _lower(feet, end, _after(here, move, cost, legs), lowered, found)
            if rare is not None:
                for edge in range(rare.first[node], rare.first[node + 1]):
                    there, sources[found] = _after(here, rare.move[edge], cost, legs), node
                    found = _lower(feet, rare.end[edge], there, lowered, found)

    counters[BUCKET], counters[LAST_BUCKET], counters[FOUND] = bucket, last_bucket, found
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


def _bucket_of(buckets: Buckets, level: int, node: int) -> int:
    window, within = level >> buckets.window_bits, level & ((1 << buckets.window_bits) - 1)
    return ((window * buckets.bands + (node >> buckets.band_bits)) << buckets.window_bits) + within


def _first_bucket_past(buckets: Buckets, feet: float) -> int:
    """The start of the first window that holds nothing nearer than this."""
    windows = ceil(feet / buckets.width / (1 << buckets.window_bits))
    return windows * buckets.bands << buckets.window_bits


def _estimate(
    aim: Aim, landmarks: Array | None, at_goal: Array | None, unit: float, node: int
) -> float:
    """The feet to go are at least those of a straight line, and those that a landmark sees."""
    row, column = _place(aim, node)
    down = max(aim.top - row, row - aim.bottom, 0)
    across = max(aim.left - column, column - aim.right, 0)
    least: float = aim.straight * max(down, across) + aim.slant * min(down, across)
    if landmarks is not None and at_goal is not None:
        seen = 0
        for field in range(FIELDS):
            here = landmarks[node, field]
            seen = max(seen, at_goal[0, field] - here, here - at_goal[1, field])
        least = max(least, seen * unit)
    return least


def _after(here: float, move: int, cost: Array, legs: Legs | None) -> float:
    feet: float = cost[move]
    if legs is None:
        return here + feet
    leg = floor(here / legs.length) * legs.length
    earliest: float = leg + legs.closed[move] + feet
    there = max(here + feet, earliest)
    return earliest + legs.length if (there > leg + legs.length) & legs.whole[move] else there


def _lower(feet: Array, end: int, there: float, lowered: Array, found: int) -> int:
    """Without a branch, which the processor would guess wrong for most nodes."""
    before = feet[end & INDEX]
    shorter: bool = there < before
    feet[end & INDEX] = there if shorter else before
    lowered[found & INDEX] = end
    return found + shorter


def _place(aim: Aim, node: int) -> tuple[int, int]:
    """Dividing is quicker than waiting for memory."""
    if node < aim.plane:
        row = node // (aim.columns & INDEX)
        return row, node - row * aim.columns
    return aim.places[node, 0], aim.places[node, 1]


def _off_line(aim: Aim, source: int, node: int) -> int:
    """How far a step strays from the straight line. Backing away from the goal is far worse."""
    (row, column), (from_row, from_column) = _place(aim, node), _place(aim, source)
    down, across = row - aim.start_row, column - aim.start_column
    area = down * (aim.left - aim.start_column) - across * (aim.top - aim.start_row)
    backs = abs(row - aim.top) > abs(from_row - aim.top)
    backs |= abs(column - aim.left) > abs(from_column - aim.left)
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
