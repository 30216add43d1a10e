"""Minimum cuts of cells, by augmenting paths.

A cut of interest has a few cells, so a few paths settle it. Each heads straight for the far side
and sees little of the map, where a library's flow would first copy all of it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from gridsim.base.arrays import Ints


class Cuts:
    """Each cell is an entrance, 2 x cell, joined to an exit, 2 x cell + 1, by an edge to cut.

    The moves go from `starts`, which are in order, to `ends`. `shape` is that of a floor.
    """

    def __init__(self, starts: Ints, ends: Ints, shape: tuple[int, int]) -> None:
        self._starts, self._ends, self._shape = starts, ends, shape
        self._onward = cache(self._ends_from)
        self._flows: dict[int, list[int]] = defaultdict(list)  # into a node, from which others
        self._uncut: Set[int] = frozenset()

    def width(self, sources: Set[int], sinks: Set[int], most: int) -> int:
        """How many ways join them that share no other cell, up to `most`."""
        self._flows.clear()
        self._uncut = sources | sinks
        for found in range(most):
            if not (path := self._path(sources, sinks)):
                return found
            for end, start in pairwise(path):
                if end in self._flows[start]:
                    self._flows[start].remove(end)
                else:
                    self._flows[end].append(start)
        return most

    def between(self, sources: Set[int], sinks: Set[int], most: int) -> Iterator[list[list[int]]]:
        """The minimum cuts from the sources on, in runs that lie one right behind another."""
        if not 0 < self.width(sources, sinks, most + 1) <= most:
            return
        behind: set[int] = set()
        run: list[list[int]] = []
        fresh = self._spread([2 * cell for cell in sources], behind)
        while not any(2 * cell in behind for cell in sinks):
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
            for other in (*self._onward(here), *self._starts[self._ends == here].tolist()):
                if other in cut:
                    fence.add(other)
                elif other not in inside:
                    inside.add(other)
                    frontier.append(other)
            if len(inside) > most:
                return None
        return inside, fence

    def _path(self, sources: Iterable[int], sinks: Set[int]) -> list[int]:
        """From its end, the nodes of a way with room for more flow; empty if there is none."""
        rows, columns = self._shape
        goal_row, goal_column = divmod(min(sinks) % (rows * columns), columns)
        came_from: dict[int, int | None] = {2 * cell: None for cell in sorted(sources)}
        frontier = [(0, node) for node in came_from]
        while frontier:
            node = heappop(frontier)[1]
            if node // 2 in sinks:
                path = [node]
                while (before := came_from[path[-1]]) is not None:
                    path.append(before)
                return path
            for other in self._residual(node):
                if other not in came_from:
                    came_from[other] = node
                    row, column = divmod(other // 2 % (rows * columns), columns)
                    heappush(frontier, ((row - goal_row) ** 2 + (column - goal_column) ** 2, other))
        return []

    def _residual(self, node: int) -> list[int]:
        """The nodes to which more flow could go, or less come from."""
        back = self._flows.get(node, [])
        if node % 2:
            return [2 * cell for cell in self._onward(node // 2)] + back
        has_room = node // 2 in self._uncut or not self._flows.get(node + 1)
        return [node + 1] * has_room + back

    def _spread(self, starts: list[int], behind: set[int]) -> list[int]:
        """Add the nodes that more flow could get to, and return those added."""
        behind.update(starts)
        for node in starts:  # which grows
            for other in self._residual(node):
                if other not in behind:
                    behind.add(other)
                    starts.append(other)
        return starts

    def _ends_from(self, cell: int) -> list[int]:
        first, last = np.searchsorted(self._starts, (cell, cell + 1))
        ends: list[int] = self._ends[first:last].tolist()
        return ends
