"""Jump point search (Harabor and Grastien), which spares A* the many equal ways over even ground.

Say that every straight step costs the same, every diagonal as much or more but less than two, and
that both ways round each diagonal are open. Then each node has a shortest way that takes its
diagonals first, and turns only to round a corner. So A* can leap from one such turn to the next.
"""

from typing import NamedTuple

import numpy as np

from gridsim.base.jit import INDEX, Array
from gridsim.graph.network import STEPS, Network
from gridsim.search.shortest.relaxation import lower

ANY = STEPS  # in place of the direction that the start was reached in
_STRAIGHT, _ALL = 0b01010101, 0b11111111  # directions, as bits
_LONGEST = 32  # diagonal leap, beyond which the heuristic should be asked again


class Grid(NamedTuple):
    exits: Array  # by node, a bit for each direction that has a step
    strides: tuple[int, ...]
    straight: float
    diagonal: float


def exits_of(network: Network) -> Array | None:
    """None if there is a diagonal with no way round it on one side, as past a chasm's corner."""
    strides, size = network.strides.tolist(), len(network)
    margin = max(strides)
    exits = np.packbits(network.steps, bitorder="little")
    # In a diagonal's bit, each of these has the straight step on one side of it.
    left, right = (np.pad(exits << by | exits >> STEPS - by, margin) for by in (1, STEPS - 1))
    ways_round = (left & right)[margin:-margin] | _STRAIGHT
    for diagonal in range(1, STEPS, 2):
        to_left, to_right = strides[diagonal - 1], strides[(diagonal + 1) % STEPS]
        onward: Array = right[margin + to_left :][:size] & left[margin + to_right :][:size]
        onward |= _ALL ^ 1 << diagonal
        ways_round &= onward
    return None if (exits & ~ways_round).any() else exits


def leap(
    grid: Grid,
    goal: int,
    feet: Array,
    node: int,
    arrival: int,
    source: int,
    lowered: Array,
    count: int,
) -> tuple[int, int]:
    """As `relax`, for one node and the jump points next after it. Also counts the squares seen."""
    exits, strides = grid.exits, grid.strides
    turns, seen = exits[node] & _turns(grid, node, arrival), 0
    for direction in range(STEPS):
        if turns >> direction & 1:
            if direction % 2:
                steps, looked = _diagonal(grid, goal, node, direction)
                there = feet[node] + steps * grid.diagonal
            else:
                steps, looked = _straight(grid, goal, node, direction)
                there = feet[node] + steps * grid.straight
            count = lower(feet, node + steps * strides[direction], there, source, lowered, count)
            seen += looked
    return count, seen


def _turns(grid: Grid, node: int, arrival: int) -> int:
    """A bit for each direction that is worth going on in."""
    if arrival == ANY:
        return _ALL
    if arrival % 2:
        return _rotated(0b111, arrival - 1)
    behind = grid.exits[(node - grid.strides[arrival]) & INDEX]
    left, right = ~behind >> (arrival - 1) % STEPS & 1, ~behind >> (arrival + 1) & 1
    return _rotated(0b00011 * left | 0b00100 | 0b11000 * right, arrival - 2)


def _straight(grid: Grid, goal: int, node: int, direction: int) -> tuple[int, int]:
    """The steps to the goal or past a corner, or 0 for a dead end; and the squares seen."""
    stride, here, steps = grid.strides[direction], grid.exits[node & INDEX], 0
    left, right = (direction - 2) % STEPS, (direction + 2) % STEPS
    while here >> direction & 1:
        node, steps, behind = node + stride, steps + 1, here
        here = grid.exits[node & INDEX]
        if node == goal:
            return steps, steps
        if behind == _ALL:  # the usual case, kept quick
            continue
        if (here >> left & ~behind >> (left + 1) | here >> right & ~behind >> (direction + 1)) & 1:
            return steps, steps
    return 0, steps


def _diagonal(grid: Grid, goal: int, node: int, direction: int) -> tuple[int, int]:
    """The same, to where going straight on would find either."""
    steps = seen = 0
    while grid.exits[node & INDEX] >> direction & 1:
        node, steps = node + grid.strides[direction], steps + 1
        if node == goal or steps == _LONGEST:
            return steps, seen
        for side in (direction - 1, (direction + 1) % STEPS):
            found, looked = _straight(grid, goal, node, side)
            seen += looked
            if found:
                return steps, seen
    return 0, seen


def _rotated(directions: int, by: int) -> int:
    moved = directions << by % STEPS
    return moved & _ALL | moved >> STEPS
