"""Shortest paths from point to point."""

from math import inf, isqrt

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, FULL, run
from gridsim.graph.network import TABLE_SIZED, Network
from gridsim.search.shortest.astar_kernel import FAR, LOWERED, NEAR, TRAIL, Workspace, astar
from gridsim.search.shortest.heuristic import Heuristic
from gridsim.search.shortest.jump_points import NO_GRID, grid_of
from gridsim.search.shortest.relaxation import Weighted


class AStar:
    """Searches over a network with costs and a `shift`, as a `Flood` has them.

    No move may cost less than `straight` a square, and `slant` more for each diagonal. If it is
    `even`, it has only ordinary steps, and each costs just that.
    """

    def __init__(
        self,
        network: Network,
        cost: Floats,
        shift: Ints | None,
        straight: float,
        slant: float,
        even: bool = False,
    ) -> None:
        self._graph, self._size = Weighted.of(network, cost, shift), len(network)
        _, rows, columns = network.spots.shape
        plane = rows * columns
        later = network.places[plane:] if len(network) > plane else np.empty((0, 2), np.int16)
        self._heuristic = Heuristic(plane, columns, later, straight, slant)
        leaps = even and len(network) > TABLE_SIZED  # a smaller one is soon searched anyway
        self._grid = grid_of(network, straight, straight + slant) if leaps else NO_GRID
        self._spare: list[Workspace] = []

    def path(self, start: int, goals: Ints) -> tuple[float, Ints] | None:
        """The least feet to any goal, and the nodes on the way. `goals` must be in order."""
        search = self._spare.pop() if self._spare else self._new_search()
        search.counters.fill(0)
        question = self._graph, self._grid, self._heuristic, start, goals
        while (status := run(astar, *question, search, weight=self._graph.weight)) != DONE:
            search = _doubled(search) if status == FULL else search
        feet = search.least.item()
        found = feet, search.trail[: search.counters[TRAIL]][::-1].copy()
        self._spare.append(search)
        return found if feet < inf else None

    def _new_search(self) -> Workspace:
        size = self._size
        room = 128 * (self._graph.most_edges + isqrt(size))
        return Workspace(
            feet=np.full(size, inf),
            trail=np.empty(size, np.int32),
            lowered=np.empty(room, np.int64),
            near=np.empty(room, np.int64),
            far=np.empty(room, np.int64),
            estimates=np.empty(room),
            counters=np.empty(TRAIL + 1, np.int64),
            least=np.empty(1),
        )


def _doubled(search: Workspace) -> Workspace:
    """Only what is in use is copied, so the piles take little memory however long the search."""
    used = {"lowered": LOWERED, "near": NEAR, "far": FAR, "estimates": FAR}
    grown = {}
    for name, counter in used.items():
        old, count = getattr(search, name), search.counters[counter]
        grown[name] = np.empty(2 * len(old), old.dtype)
        grown[name][:count] = old[:count]
    return search._replace(**grown)
