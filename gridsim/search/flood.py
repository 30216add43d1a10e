"""Fields of least feet, and shortest paths."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf, isqrt

import numpy as np
from numpy.typing import NDArray

from gridsim.graph.arrays import Ints
from gridsim.graph.network import Network
from gridsim.search import flood_kernel as kernel
from gridsim.search.running import FULL, run

Floats = NDArray[np.float64]

_NEVER = 2**62
_FINE = 0.25  # feet: a bucket's width for A*, where costs are not whole numbers


@dataclass(frozen=True, eq=False)
class Flood:
    """Searches over a network, with a cost for each of its moves."""

    network: Network
    cost: Floats
    shift: Ints | None = None  # by move: added to where an ordinary step ends
    legs: kernel.Legs | None = None

    def field(self, starts: Ints) -> Floats:
        """The least feet to every node; inf where there is no way."""
        return self._spread(starts, self._narrowest, expected=len(self.network))[0]

    def bounds(self, starts: Ints, goal: int, beyond: float) -> Floats:
        """The least feet to every node, capped at a little `beyond` those to the goal."""
        feet, radius = self._spread(starts, self._narrowest, np.array([goal]), beyond)
        return np.minimum(feet, radius, out=feet)

    def path(self, start: int, goals: Ints, straight: int, slant: float) -> tuple[float, Ints]:
        """The least feet to any goal, and the nodes on the way. `goals` must be in order.

        No move may cost less than `straight` a square, and `slant` more for each diagonal.
        """
        places = self.network.places
        rows, columns = zip(*places[goals].tolist(), strict=True)
        came_from = np.empty(len(places), np.int32)
        box = min(rows), min(columns), max(rows), max(columns)
        row, column = places[start].tolist()
        aim = kernel.Aim(places, came_from, *box, row, column, float(straight), slant)
        width = float(np.gcd(self._divisor, straight)) if self._divisor else _FINE
        feet, _ = self._spread(np.array([start]), width, goals, aim=aim)
        goal = int(goals[feet[goals].argmin()])
        if feet[goal] == inf:
            return inf, goals[:0]
        return float(feet[goal]), _trace(came_from, start, goal)

    @cached_property
    def _prices(self) -> Floats:
        prices = np.append(self.cost, self.legs.length if self.legs else inf)
        return prices[(prices > 0) & (prices < inf)]

    @cached_property
    def _divisor(self) -> int:
        """What divides every cost, or 0 if they are not all whole."""
        whole = self._prices.astype(int)
        return int(np.gcd.reduce(whole)) if (whole == self._prices).all() else 0

    @cached_property
    def _narrowest(self) -> float:
        """With buckets no wider than any move, the order within one does not matter."""
        return float(self._prices.min()) if len(self._prices) else 1.0

    @cached_property
    def _dearest(self) -> float:
        return float(self._prices.max(initial=0))

    def _spread(
        self,
        starts: Ints,
        width: float,
        goals: Ints | None = None,
        beyond: float = 0.0,
        *,
        aim: kernel.Aim | None = None,
        expected: int = 0,
    ) -> tuple[Floats, float]:
        """The feet found, and the distance within which they are final."""
        network = self.network
        feet = np.full(len(network), inf)
        feet[starts] = 0
        # One move raises a node's bucket by its cost, and as much again in lost feet or estimate.
        ring = 1 << int(2 * self._dearest / width + 2).bit_length()
        first = int(kernel.estimate(aim, starts[0]) * (1 / width)) if aim else 0
        arrived = goals is not None and feet[goals].min() == 0
        size = len(starts) + 2 * network.most_moves + 8 * isqrt(len(network))
        frontier = kernel.Frontier(
            top=np.full(ring, kernel.NONE, np.int32),
            node=np.empty(size, np.int32),
            feet=np.zeros(size),
            below=np.arange(1, size + 1, dtype=np.int32),
            counters=np.array(
                [first, ceil(beyond / width) if arrived else _NEVER, len(starts), len(starts)]
            ),
            width=width,
            room=network.most_moves,
        )
        frontier.top[first % ring] = 0
        frontier.node[: len(starts)] = starts
        frontier.below[len(starts) - 1] = kernel.NONE

        fixed = network.steps, network.strides, network.rare, self.cost, self.shift, self.legs
        while (
            run(kernel.flood, *fixed, aim, goals, beyond, feet, frontier, expected=expected) == FULL
        ):
            frontier = _doubled(frontier)
        bucket, _, _, waiting = frontier.counters.tolist()
        return feet, bucket * width if waiting else inf


def _doubled(frontier: kernel.Frontier) -> kernel.Frontier:
    """The list of unused entries ends by pointing at the first of the new ones."""
    size = len(frontier.below)
    return frontier._replace(
        node=np.tile(frontier.node, 2),
        feet=np.tile(frontier.feet, 2),
        below=np.concatenate([frontier.below, np.arange(size + 1, 2 * size + 1, dtype=np.int32)]),
    )


def _trace(came_from: Ints, start: int, goal: int) -> Ints:
    before, nodes = came_from.data, [goal]
    while goal != start:
        nodes.append(goal := before[goal])
    return np.array(nodes[::-1])
