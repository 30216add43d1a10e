"""Jump point search (Harabor and Grastien), which spares A* the many equal ways over even ground.

Say that every straight step costs the same, every diagonal as much or more but less than two, and
that both ways round each diagonal are open. Then each node has a shortest way that takes its
diagonals first, and turns only to round a corner. So A* can leap from one such turn to the next.
"""

from typing import NamedTuple

import numpy as np

from gridsim.base.jit import INDEX, Array
from gridsim.graph.network import STEPS, Network, strides_for
from gridsim.search.shortest.relaxation import NODE, SOURCE, lower

_STRAIGHT, _ALL = 0b01010101, 0b11111111  # directions, as bits
_TURNS = NODE + 1  # in an entry, what the directions to go on in are multiplied by
ANY_TURN = _ALL * _TURNS
_LONGEST = 32  # diagonal leap, after which the heuristic is asked again
_PADDING = 72  # of a row, or on a map 1,024 wide a column's squares would evict each other


class EvenGrid(NamedTuple):
    """A square is a node's index in `exits`, whose rows are padded."""

    exits: Array  # by square, a bit for each direction that has a step
    strides: tuple[int, ...]  # between squares
    columns: int
    straight: float  # the cost of a step
    diagonal: float


NO_GRID = EvenGrid(np.empty(0, np.uint8), (0,) * STEPS, 0, 0.0, 0.0)


def grid_of(network: Network, straight: float, diagonal: float) -> EvenGrid:
    """For one whose every step costs one of these. `NO_GRID` if jump points would not be exact."""
    if not straight <= diagonal < 2 * straight:
        return NO_GRID
    columns = network.spots.shape[-1]
    rows = np.packbits(network.steps, bitorder="little").reshape(-1, columns)
    exits = np.pad(rows, ((0, 0), (0, _PADDING))).ravel()
    strides = tuple(strides_for(columns + _PADDING).tolist())
    grid = EvenGrid(exits, strides, columns, straight, diagonal)
    return grid if _has_ways_round(grid) else NO_GRID


def leap(
    grid: EvenGrid, goal: int, feet: Array, entry: int, lowered: Array, count: int
) -> tuple[int, int]:
    """As `relax`, from one entry to the jump points next after it. Also counts the squares seen."""
    node, turns, seen = entry & NODE, entry // _TURNS & _ALL, 0
    start, goal = _square(grid, node), _square(grid, goal)
    while turns:
        direction, turns = _lowest_bit(turns), turns & (turns - 1)
        if direction % 2:
            (steps, looked), each = _diagonal(grid, goal, start, direction), grid.diagonal
        else:
            (steps, looked), each = _straight(grid, goal, start, direction), grid.straight
        if steps:
            end = start + steps * grid.strides[direction]
            tag = node * SOURCE + _turns(grid, end, direction) * _TURNS
            count = lower(feet, _node(grid, end), feet[node] + steps * each, tag, lowered, count)
        seen += looked
    return count, seen


def _straight(grid: EvenGrid, goal: int, square: int, direction: int) -> tuple[int, int]:
    """The steps to the goal or past a corner, or 0 for a dead end; and the squares seen."""
    stride, here, steps = grid.strides[direction], grid.exits[square & INDEX], 0
    left, right = (direction - 2) % STEPS, (direction + 2) % STEPS
    while here >> direction & 1:
        square, steps, behind = square + stride, steps + 1, here
        here = grid.exits[square & INDEX]
        if square == goal:
            return steps, steps
        if behind == _ALL:  # the usual case, kept quick
            continue
        # It can step aside here, where no diagonal from the square behind leads.
        if (here >> left & ~behind >> (left + 1) | here >> right & ~behind >> (direction + 1)) & 1:
            return steps, steps
    return 0, steps


def _diagonal(grid: EvenGrid, goal: int, square: int, direction: int) -> tuple[int, int]:
    """The same, to where going straight on would find either."""
    steps = seen = 0
    while grid.exits[square & INDEX] >> direction & 1:
        square, steps = square + grid.strides[direction], steps + 1
        if square == goal or steps == _LONGEST:
            return steps, seen
        for side in (direction - 1, (direction + 1) % STEPS):
            found, looked = _straight(grid, goal, square, side)
            seen += looked
            if found:
                return steps, seen
    return 0, seen


def _turns(grid: EvenGrid, square: int, arrival: int) -> int:
    """A bit for each direction that is worth going on in."""
    exits: int = grid.exits[square & INDEX]
    if arrival % 2:
        return exits & _rotated(0b111, arrival - 1)
    behind = grid.exits[(square - grid.strides[arrival]) & INDEX]
    left, right = ~behind >> (arrival - 1) % STEPS & 1, ~behind >> (arrival + 1) & 1
    return exits & _rotated(0b00011 * left | 0b00100 | 0b11000 * right, arrival - 2)


def _has_ways_round(grid: EvenGrid) -> bool:
    """Whether every diagonal has both. One past the corner of a chasm, say, does not."""
    exits, strides, margin = grid.exits, grid.strides, max(grid.strides)
    # In a diagonal's bit, each of these has the straight step on one side of it.
    left, right = (np.pad(exits << by | exits >> (STEPS - by), margin) for by in (1, STEPS - 1))
    ways_round = (left & right)[margin:-margin] | _STRAIGHT
    for diagonal in range(1, STEPS, 2):
        by_left, by_right = (margin + strides[(diagonal + turn) % STEPS] for turn in (-1, 1))
        onward: Array = right[by_left:][: len(exits)] & left[by_right:][: len(exits)]
        onward |= _ALL ^ 1 << diagonal
        ways_round &= onward
    return not (exits & ~ways_round).any()


def _square(grid: EvenGrid, node: int) -> int:
    return node + (node & INDEX) // (grid.columns & INDEX) * _PADDING


def _node(grid: EvenGrid, square: int) -> int:
    return square - (square & INDEX) // ((grid.columns + _PADDING) & INDEX) * _PADDING


def _rotated(directions: int, by: int) -> int:
    moved = directions << by % STEPS
    return moved & _ALL | moved >> STEPS


def _lowest_bit(bits: int) -> int:
    bit = bits & -bits
    return (bit & 0b10101010 > 0) + 2 * (bit & 0b11001100 > 0) + 4 * (bit & 0b11110000 > 0)
