"""Fields of least feet."""

from functools import cached_property
from math import inf, isqrt
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, FULL, run
from gridsim.graph.network import Network
from gridsim.search.shortest import flood_kernel as kernel
from gridsim.search.shortest.flood_kernel import Aim, Buckets, Frontier, Legs

_NEVER = 2**62
_BAND_BITS = 17  # a band of this many nodes fits the processor's caches
_MOST_BANDS_BITS = 5
_WINDOW_BITS = 5


class Spread(NamedTuple):
    radius: float  # within which the feet are final
    work: int
    touched: slice  # of the nodes, by A*


class Flood:
    """Searches over a network, given a cost for each of its moves, and inf for the barred one.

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
        self._weight = 1 + len(network.rare_moves) / network.steps.size  # of a node, in work
        self._spare: list[Frontier] = []

    def field(self, starts: Ints) -> Floats:
        """The least feet to every node; inf where there is no way."""
        feet = np.full(len(self.network), inf)
        self.spread(feet, starts, self._buckets, expected=len(feet))
        return feet

    def bounds(
        self, starts: Ints, goal: int, beyond: float, expected: int = 0, first: float = 0.0
    ) -> Floats:
        """The least feet to every node, capped at some way `beyond` those to the goal."""
        feet = np.full(len(self.network), inf)
        radius = self.spread(
            feet, starts, self._buckets, np.array([goal]), beyond, expected=expected, first=first
        ).radius
        return np.minimum(feet, radius, out=feet) if radius < inf else feet

    def spread(
        self,
        feet: Floats,
        starts: Ints,
        buckets: Buckets,
        goals: Ints | None = None,
        beyond: float = 0.0,
        guidance: tuple[Aim | None, Any, Any] = (None, None, None),
        expected: int = 0,
        first: float = 0.0,
    ) -> Spread:
        """Fill in `feet`, which must be inf everywhere. The starts have the `first` feet."""
        frontier = self._frontier(starts, buckets)
        feet[starts] = first
        question = *self._graph, *guidance, goals, beyond, feet, buckets
        while (
            status := run(kernel.flood, *question, frontier, weight=self._weight, expected=expected)
        ) != DONE:
            frontier, expected = _doubled(frontier) if status == FULL else frontier, 0
        bucket, _, _, _, waiting, work, lowest, highest = frontier.counters.tolist()
        self._spare.append(frontier)
        levels = bucket // (buckets.bands << buckets.window_bits) << buckets.window_bits
        return Spread(levels * buckets.width if waiting else inf, work, slice(lowest, highest + 1))

    @cached_property
    def _buckets(self) -> Buckets:
        """With levels no wider than any move, the order within one wastes no work."""
        width = float(self.prices.min()) if len(self.prices) else 1.0
        last = len(self.network) - 1
        band_bits = max(_BAND_BITS, last.bit_length() - _MOST_BANDS_BITS)
        bands = (last >> band_bits) + 1
        return Buckets(width, _WINDOW_BITS * (bands > 1), band_bits, bands)

    def _frontier(self, starts: Ints, buckets: Buckets) -> Frontier:
        """One that holds only the starts. The last one's arrays are used again if they will do."""
        # One move raises a node's level by its cost, and by more in lost feet or estimate.
        levels = int(3 * self._dearest / buckets.width) + (2 << buckets.window_bits)
        top = np.zeros(1 << (levels * buckets.bands).bit_length(), np.uint32)
        room = len(starts) + kernel.BATCH * self.network.topology.most_choices
        spare = self._spare.pop() if self._spare else None
        if spare and len(spare.lowered) >= room:
            nodes, batch, lowered, sources = spare.node, spare.batch, spare.lowered, spare.sources
        else:
            sizes = 2 * room + 8 * isqrt(len(self.network)), kernel.BATCH, room, room
            nodes, batch, lowered, sources = (np.zeros(size, np.uint32) for size in sizes)
        lowered[: len(starts)] = starts
        unused = np.arange(1, len(nodes) + 1, dtype=np.uint32)
        counters = np.array([_NEVER, _NEVER, len(starts), 1, 0, 0, _NEVER, 0])
        return Frontier(top, nodes, unused, batch, lowered, sources, counters)


def _doubled(frontier: Frontier) -> Frontier:
    """The list of unused entries ends by pointing at the first of the new ones."""
    more = np.arange(len(frontier.below) + 1, 2 * len(frontier.below) + 1, dtype=np.uint32)
    return frontier._replace(node=np.tile(frontier.node, 2), below=np.append(frontier.below, more))
