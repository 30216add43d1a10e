"""Relaxing the edges out of some nodes: the step that the flood and A* have in common."""

from math import floor
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import INDEX, Array
from gridsim.graph.network import STEPS, Network, RareMoves

# An entry is a node, in these bits. A* adds the node that it came from, times `SOURCE`.
NODE, SOURCE = 2**28 - 1, 2**36


class Legs(NamedTuple):
    """For a search backwards in time: counts the feet lost when a move does not fit in a leg."""

    length: float
    whole: Array  # by move: whether it must be paid within one leg
    closed: Array  # by move: how much of the leg's end it cannot use


NO_LEGS = Legs(0.0, np.empty(0, bool), np.empty(0))
_NO_SHIFT = np.empty(0, np.int64)


class Weighted(NamedTuple):
    """A network with its costs. A part that it lacks is empty, as None would mean a new compile."""

    steps: Array
    strides: tuple[int, ...]
    margin: int  # the longest stride
    rare: RareMoves
    most_edges: int  # out of a node
    cost: Array  # by move, and inf for the barred one
    shift: Array  # by move: added to the node where a step ends
    legs: Legs

    @classmethod
    def of(
        cls, network: Network, cost: Floats, shift: Ints | None, legs: Legs = NO_LEGS
    ) -> "Weighted":
        strides = tuple(network.strides.tolist())
        edges = network.steps, strides, max(strides), network.rare, network.topology.most_choices
        return cls(*edges, cost, _NO_SHIFT if shift is None else shift, legs)

    @property
    def weight(self) -> float:
        """What a node is worth, in work."""
        weight: float = 1 + len(self.rare.move) / self.steps.size
        return weight


def relax(graph: Weighted, feet: Array, batch: Array, tag: int, lowered: Array, count: int) -> int:
    """Lower the feet of the batch's neighbours, where the way through it is shorter.

    Each gets an entry after the `count` in `lowered`, with `tag` times its source added.
    Returns the new count.
    """
    steps, strides, margin, rare, _, cost, shift, legs = graph
    for entry in batch:
        node = entry & NODE
        here, source = feet[node], node * tag
        # A barred step costs inf, so only near the array's ends must it be kept from leaving.
        if len(shift) or not margin <= node < len(feet) - margin:
            for direction in range(STEPS):
                move = steps[node, direction]
                end = node + (strides[direction] + (shift[move] if len(shift) else 0)) * (move > 0)
                count = lower(feet, end, _after(here, move, cost, legs), source, lowered, count)
        else:
            for direction in range(STEPS):
                there = _after(here, steps[node, direction], cost, legs)
                count = lower(feet, node + strides[direction], there, source, lowered, count)
    if len(rare.move):
        for entry in batch:
            node = entry & NODE
            for edge in range(rare.first[node] & INDEX, rare.first[node + 1] & INDEX):
                there = _after(feet[node], rare.move[edge], cost, legs)
                count = lower(feet, rare.end[edge] & INDEX, there, node * tag, lowered, count)
    return count


def lower(feet: Array, end: int, there: float, source: int, lowered: Array, count: int) -> int:
    """One edge, without a branch, which the processor would guess wrong for most of them."""
    before = feet[end & INDEX]
    shorter: bool = there < before
    feet[end & INDEX] = there if shorter else before
    lowered[count & INDEX] = source + end
    return count + shorter


def _after(here: float, move: int, cost: Array, legs: Legs) -> float:
    feet: float = cost[move]
    if not legs.length:
        return here + feet
    leg = floor(here / legs.length) * legs.length
    earliest: float = leg + legs.closed[move] + feet
    there = max(here + feet, earliest)
    return earliest + legs.length if (there > leg + legs.length) & legs.whole[move] else there
