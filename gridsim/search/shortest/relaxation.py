"""Relaxing the edges out of a node: the step that the flood and A* have in common."""

from math import floor
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import INDEX, Array
from gridsim.graph.network import STEPS, Network, RareMoves


class Legs(NamedTuple):
    """For a search backwards in time: counts the feet lost when a move does not fit in a leg."""

    length: float
    whole: Array  # by move: whether it must be paid within one leg
    closed: Array  # by move: how much of the leg's end it cannot use


NO_LEGS = Legs(0.0, np.empty(0, bool), np.empty(0))
NO_SHIFT = np.empty(0, np.int64)


class Weighted(NamedTuple):
    """A network with its costs. A part that it lacks is empty, as None would mean a new compile."""

    steps: Array
    strides: tuple[int, ...]
    margin: int  # the longest stride
    rare: RareMoves
    most_choices: int
    cost: Array  # by move, and inf for the barred one
    shift: Array  # by move: added to the node where a step ends
    legs: Legs

    @classmethod
    def of(cls, network: Network, cost: Floats, shift: Ints | None, legs: Legs) -> "Weighted":
        strides, topology = tuple(network.strides.tolist()), network.topology
        rare = RareMoves(topology.first, topology.end, network.rare_moves)
        edges = network.steps, strides, max(strides), rare, topology.most_choices
        return cls(*edges, cost, NO_SHIFT if shift is None else shift, legs)


def relax(graph: Weighted, feet: Array, node: int, tag: int, lowered: Array, count: int) -> int:
    """Add to `lowered` each neighbour that is nearer by way of this node, plus the `tag`.

    It has `count` entries before, and the number returned after.
    """
    steps, strides, margin, rare, _, cost, shift, legs = graph
    here = feet[node]
    # A barred step costs inf, so only near the array's ends must it be kept from leaving.
    careful = len(shift) > 0 or not margin <= node < len(feet) - margin
    for direction in range(STEPS):
        move, end = steps[node, direction], node + strides[direction]
        if careful:
            end = node if not move else end + shift[move] if len(shift) else end
        there = _after(here, move, cost[move], legs) if legs.length else here + cost[move]
        count = _lower(feet, end, there, tag, lowered, count)
    if len(rare.move):
        for edge in range(rare.first[node], rare.first[node + 1]):
            move = rare.move[edge]
            there = _after(here, move, cost[move], legs) if legs.length else here + cost[move]
            count = _lower(feet, rare.end[edge] + 0, there, tag, lowered, count)
    return count


def _after(here: float, move: int, cost: float, legs: Legs) -> float:
    leg = floor(here / legs.length) * legs.length
    earliest: float = leg + legs.closed[move] + cost
    there = max(here + cost, earliest)
    return earliest + legs.length if (there > leg + legs.length) & legs.whole[move] else there


def _lower(feet: Array, end: int, there: float, tag: int, lowered: Array, count: int) -> int:
    """Without a branch, which the processor would guess wrong for most nodes."""
    before = feet[end & INDEX]
    shorter: bool = there < before
    feet[end & INDEX] = there if shorter else before
    lowered[count & INDEX] = end + tag
    return count + shorter
