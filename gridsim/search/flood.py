"""Fields of least feet."""

from functools import cached_property
from math import inf, isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.graph.arrays import Ints
from gridsim.graph.network import Network
from gridsim.search import flood_kernel as kernel
from gridsim.search.flood_kernel import Aim, Buckets, Frontier, Legs
from gridsim.search.running import FULL, run

Floats = NDArray[np.float64]

_NEVER = 2**62
_BAND_BITS = 17  # a band of this many nodes fits the processor's caches
_MOST_BANDS_BITS = 5
_WINDOW_BITS = 5


class Flood:
    """Searches over a network, given a cost for each of its moves.

    `shift`, by move, is added to the node where an ordinary step ends.
    """

    def __init__(
        self, network: Network, cost: Floats, shift: Ints | None = None, legs: Legs | None = None
    ) -> None:
        self.network, self.cost, self.shift, self.legs = network, cost, shift, legs
        self.prices = np.append(cost, legs.length if legs else inf)
        self.prices = self.prices[(self.prices > 0) & (self.prices < inf)]
        self._dearest = float(self.prices.max(initial=0))
        self._graph = (
            network.steps,
            tuple(network.strides.tolist()),
            network.rare,
            cost,
            shift,
            legs,
        )
        self._spare: list[Frontier] = []

    def field(self, starts: Ints) -> Floats:
        """The least feet to every node; inf where there is no way."""
        feet = np.full(len(self.network), inf)
        self.spread(feet, starts.tolist(), self._buckets, expected=len(feet))
        return feet

    def bounds(self, starts: Ints, goal: int, beyond: float) -> Floats:
        """The least feet to every node, capped at some way `beyond` those to the goal."""
        feet = np.full(len(self.network), inf)
        radius, _ = self.spread(feet, starts.tolist(), self._buckets, np.array([goal]), beyond)
        return np.minimum(feet, radius, out=feet) if radius < inf else feet

    def spread(
        self,
        feet: Floats,
        starts: list[int],
        buckets: Buckets,
        goals: Ints | None = None,
        beyond: float = 0.0,
        guidance: tuple[Aim | None, Any, Any] = (None, None, None),
        expected: int = 0,
    ) -> tuple[float, int]:
        """Fill in `feet`. Returns the distance within which they are final, and the work done."""
        frontier = self._frontier(len(starts), buckets)
        aim, landmarks, at_goal = guidance
        first = 0
        if aim:
            first = int(kernel.estimate(aim, landmarks, at_goal, starts[0]) * (1 / buckets.width))
        top, nodes, below = frontier.top.data, frontier.node.data, frontier.below.data
        for entry, start in enumerate(starts, 1):
            slot = kernel.bucket_of(buckets, first, start) % len(top)
            feet[start], nodes[entry], below[entry], top[slot] = 0, start, top[slot], entry
        arrived = goals is not None and not set(starts).isdisjoint(goals.tolist())
        last = kernel.first_bucket_past(buckets, beyond) if arrived else _NEVER
        frontier.counters[:] = first, last, len(starts) + 1, len(starts)

        question = *self._graph, *guidance, goals, beyond, feet, buckets
        status, work = run(kernel.flood, *question, frontier, expected=expected)
        while status == FULL:
            frontier = _doubled(frontier)
            status, more = run(kernel.flood, *question, frontier)
            work += more
        bucket, _, _, waiting = frontier.counters.tolist()
        self._spare.append(frontier)
        levels = bucket // (buckets.bands << buckets.window_bits) << buckets.window_bits
        return levels * buckets.width if waiting else inf, work

    @cached_property
    def _buckets(self) -> Buckets:
        """With levels no wider than any move, the order within one wastes no work."""
        width = float(self.prices.min()) if len(self.prices) else 1.0
        last = len(self.network) - 1
        band_bits = max(_BAND_BITS, last.bit_length() - _MOST_BANDS_BITS)
        bands = (last >> band_bits) + 1
        return Buckets(width, _WINDOW_BITS * (bands > 1), band_bits, bands)

    def _frontier(self, starts: int, buckets: Buckets) -> Frontier:
        """An empty one, made from the last if there is one to spare."""
        # One move raises a node's level by its cost, and as much again in lost feet or estimate.
        levels = int(2 * self._dearest / buckets.width) + (2 << buckets.window_bits)
        top = np.zeros(1 << (levels * buckets.bands).bit_length(), np.uint32)
        if self._spare and len((spare := self._spare.pop()).below) > starts + 1:
            return spare._replace(top=top, below=self._unused(len(spare.below)))
        room = kernel.BATCH * self.network.most_moves + 1
        size = starts + 2 * room + 8 * isqrt(len(self.network))
        node, batch, lowered = (np.empty(count, np.uint32) for count in (size, kernel.BATCH, room))
        return Frontier(top, node, self._unused(size), batch, lowered, np.empty(4, np.int64))

    @staticmethod
    def _unused(size: int) -> Ints:
        return np.arange(1, size + 1, dtype=np.uint32)


def _doubled(frontier: Frontier) -> Frontier:
    """The list of unused entries ends by pointing at the first of the new ones."""
    more = np.arange(len(frontier.below) + 1, 2 * len(frontier.below) + 1, dtype=np.uint32)
    return frontier._replace(node=np.tile(frontier.node, 2), below=np.append(frontier.below, more))
