"""Minimum cuts of squares, found with networkx. Knows nothing of the game."""

from collections.abc import Iterable, Iterator, Set
from math import inf
from typing import Any

import numpy as np

from gridsim.graph.arrays import Ints
from gridsim.graph.network import Edges, Network, Spots, joined
from gridsim.search.shortest.flood import Flood

_SOURCE, _SINK = -1, -2


def separate_ways(starts: Ints, ends: Ints, sources: Set[int], sinks: Set[int], most: int) -> int:
    """How many ways that share no cell are easily found, up to `most`. No cut is smaller.

    On open ground this takes a fraction of the time of a flow. `starts` must be in order.
    """
    size = 1 + max(int(starts.max(initial=0)), int(ends.max(initial=0)), *sources, *sinks)
    firsts, used = np.searchsorted(starts, np.arange(size + 1)), np.zeros(size, bool)
    no_steps, spots = np.zeros((size, 8), np.uint8), Spots((1, 1, size), starts[:0])
    for found in range(most):
        free = ~used[starts]
        backwards = joined(Edges(ends[free], starts[free], np.ones(free.sum())))
        network = Network(no_steps, np.zeros(8, np.int64), backwards, spots)
        left = Flood(network, np.array([inf, 1])).field(np.array(list(sinks)))
        cell = min(sources, key=left.__getitem__)
        if left[cell] == inf:
            return found
        while left[cell] > 1:
            onward = ends[firsts[cell] : firsts[cell + 1]]
            cell = int(onward[left[onward].argmin()])
            used[cell] = True
    return most


class Cuts:
    """Each cell is an entrance, 2 x cell, joined to an exit, 2 x cell + 1, by an edge to cut."""

    def __init__(self, starts: Ints, ends: Ints, widest: int) -> None:
        import networkx

        self._widest = widest
        # Built as networkx's residual network, with every edge's reverse, to save it a copy.
        self._flows: Any = networkx.DiGraph(inf=3 * (widest + 1))
        self._flows.add_nodes_from((_SOURCE, _SINK))
        self._join(zip((2 * starts + 1).tolist(), (2 * ends).tolist(), strict=True))
        self._join(((2 * cell, 2 * cell + 1) for cell in {*starts.tolist(), *ends.tolist()}), 1)

    def between(self, sources: Set[int], sinks: Set[int]) -> Iterator[list[list[int]]]:
        """The minimum cuts from the sources on, in runs that lie one right behind another.

        Cells once given as sources or sinks stay so, and are never cut.
        """
        from networkx.algorithms.flow import edmonds_karp

        self._join((2 * cell, 2 * cell + 1) for cell in sources | sinks)
        self._join((_SOURCE, 2 * cell) for cell in sources)
        self._join((2 * cell + 1, _SINK) for cell in sinks)
        flows = self._flows
        edmonds_karp(flows, _SOURCE, _SINK, residual=flows, cutoff=self._widest + 1)
        if not 0 < flows.graph["flow_value"] <= self._widest:
            return
        behind: set[int] = set()
        run: list[list[int]] = []
        fresh = self._spread([_SOURCE], behind)
        while _SINK not in behind:
            cut = sorted(n // 2 for n in fresh if n % 2 == 0 and n + 1 not in behind)
            if run and len(fresh) > 2 * len(cut):
                yield run
                run = []
            run.append(cut)
            fresh = self._spread([2 * cell + 1 for cell in cut], behind)
        yield run

    def pocket(self, cell: int, cut: Set[int], most: int) -> tuple[set[int], set[int]] | None:
        """The cells that the cut fences in with this one, and its fence; None if over `most`."""
        inside, fence, frontier = {cell}, set(), [cell]
        for here in frontier:  # which grows
            for node in (*self._flows[2 * here], *self._flows[2 * here + 1]):
                if node // 2 in cut:
                    fence.add(node // 2)
                elif node >= 0 and node // 2 not in inside:
                    inside.add(node // 2)
                    frontier.append(node // 2)
            if len(inside) > most:
                return None
        return inside, fence

    def _join(self, edges: Iterable[tuple[int, int]], capacity: int | None = None) -> None:
        edges = list(edges)
        self._flows.add_edges_from(edges, capacity=capacity or self._widest + 1)
        self._flows.add_edges_from(((end, start) for start, end in edges), capacity=0)

    def _spread(self, starts: list[int], behind: set[int]) -> list[int]:
        """Add the nodes that more flow could get to, and return those added."""
        behind.update(starts)
        for node in starts:  # which grows
            for other, edge in self._flows[node].items():
                if edge["flow"] < edge["capacity"] and other not in behind:
                    behind.add(other)
                    starts.append(other)
        return starts
