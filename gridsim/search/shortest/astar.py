"""Shortest paths from point to point."""

from math import inf, isqrt

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.jit import DONE, FULL, run
from gridsim.graph.network import TABLE_SIZED
from gridsim.search.shortest.astar_kernel import TRAIL, Search, astar
from gridsim.search.shortest.flood import Flood
from gridsim.search.shortest.heuristic import Heuristic
from gridsim.search.shortest.jump_points import NO_GRID, grid_of


class AStar:
    """No move may cost less than `straight` a square, and `slant` more for each diagonal.

    If it is `even`, there are only ordinary steps, and each costs just that.
    """

    def __init__(self, flood: Flood, straight: float, slant: float, even: bool = False) -> None:
        self._flood, network = flood, flood.network
        _, rows, columns = network.spots.shape
        plane = rows * columns
        later = network.places[plane:] if len(network) > plane else np.empty((0, 2), np.int16)
        self._heuristic = Heuristic(plane, columns, later, straight, slant)
        leaps = even and len(network) > TABLE_SIZED  # a smaller one is soon searched anyway
        self._grid = grid_of(network, straight, straight + slant) if leaps else NO_GRID
        self._spare: list[Search] = []

    def path(self, start: int, goals: Ints) -> tuple[float, Ints] | None:
        """The least feet to any goal, and the nodes on the way. `goals` must be in order."""
        search = self._spare.pop() if self._spare else self._new_search()
        search.counters.fill(0)
        question = self._flood.graph, self._grid, self._heuristic, start, goals
        while (status := run(astar, *question, search, weight=self._flood.weight)) != DONE:
            search = _doubled(search) if status == FULL else search
        feet = search.least.item()
        found = feet, search.trail[: search.counters[TRAIL]][::-1].copy()
        self._spare.append(search)
        return found if feet < inf else None

    def _new_search(self) -> Search:
        size = len(self._flood.network)
        room = 2 * self._flood.graph.room + 64 * isqrt(size)
        return Search(
            feet=np.full(size, inf),
            trail=np.empty(size, np.int32),
            lowered=np.empty(room, np.int64),
            near=np.empty(room, np.int64),
            far=np.empty(room, np.int64),
            estimates=np.empty(room),
            counters=np.empty(TRAIL + 1, np.int64),
            least=np.empty(1),
        )


def _doubled(search: Search) -> Search:
    lists = "lowered", "near", "far", "estimates"
    return search._replace(**{name: np.tile(getattr(search, name), 2) for name in lists})
