"""Fields of least feet."""

from math import inf, isqrt

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, FULL, run
from gridsim.graph.network import Network
from gridsim.search.shortest.flood_kernel import Frontier, flood
from gridsim.search.shortest.relaxation import NO_LEGS, Legs, Weighted

_BAND_BITS = 17  # a band of this many nodes fits the processor's caches


class Flood:
    """Searches over a network, given a cost for each of its moves, and inf for the barred one.

    `shift`, by move, is added to the node where an ordinary step ends.
    """

    def __init__(
        self, network: Network, cost: Floats, shift: Ints | None = None, legs: Legs = NO_LEGS
    ) -> None:
        self._graph, self._size = Weighted.of(network, cost, shift, legs), len(network)

    def field(self, starts: Ints) -> Floats:
        """The least feet to every node; inf where there is no way."""
        return self.bounds(starts, 0, inf, self._size)

    def bounds(
        self, starts: Ints, goal: int, beyond: float, expected: int = 0, first: float = 0.0
    ) -> Floats:
        """The least feet to every node, capped at some way `beyond` those to the goal.

        The starts have the `first` feet, and it is `expected` to reach so many nodes.
        """
        feet = np.empty(self._size)
        feet.fill(inf)
        feet[starts] = first
        question = self._graph, int(goal), float(beyond), _BAND_BITS, feet
        frontier = _frontier(starts, 2 * len(starts) + 32 * isqrt(self._size))
        while (
            status := run(flood, *question, frontier, weight=self._graph.weight, expected=expected)
        ) != DONE:
            expected = 0
            if status == FULL:
                frontier = _frontier(_waiting(frontier), 2 * len(frontier.nodes))
        if frontier.count.item():
            np.minimum(feet, feet[_waiting(frontier)].min(), out=feet)
        return feet


def _frontier(waiting: Ints, room: int) -> Frontier:
    nodes = np.empty(room, np.uint32)
    nodes[: len(waiting)] = waiting
    return Frontier(nodes, np.array([len(waiting)]), np.empty(room, np.uint32))


def _waiting(frontier: Frontier) -> Ints:
    nodes: Ints = frontier.nodes[: frontier.count.item()]
    return nodes
