"""Shortest paths from point to point."""

from math import inf, isqrt

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.jit import DONE, FULL, run
from gridsim.search.shortest import astar_kernel as kernel
from gridsim.search.shortest.astar_kernel import NEVER, Frontier, Goal, Heuristic, Tree, place
from gridsim.search.shortest.flood import Flood
from gridsim.search.shortest.landmarks import NO_FIELDS, Landmarks

_FINE = 0.25  # feet: a bucket's width where costs are not whole numbers
_SURVEY_AFTER = 10  # times the whole network, in work: about what the survey itself costs
_MOST_SURVEYED = 1 << 21  # nodes


class AStar:
    """No move may cost less than `straight` a square, and `slant` more for each diagonal.

    Once it has been asked enough to repay the effort, it surveys landmarks to guide it better.
    """

    def __init__(self, flood: Flood, straight: int, slant: float) -> None:
        self._flood, network = flood, flood.network
        prices = flood.graph.cost[flood.graph.cost < inf]
        whole = prices.astype(int)
        divisor = int(np.gcd.reduce(whole, initial=straight)) if (whole == prices).all() else 0
        _, rows, columns = network.spots.shape
        plane = rows * columns
        places = network.places[plane:] if len(network) > plane else np.empty((0, 2), np.int16)
        pace = float(straight), slant, float(divisor or _FINE)
        self._heuristic = Heuristic(places, plane, columns, *pace, NO_FIELDS)
        self._spare: list[tuple[Tree, Frontier, Ints]] = []
        self._landmarks: Landmarks | None = None
        self._work = 0
        self._may_survey = divisor and not len(flood.graph.shift) and len(network) <= _MOST_SURVEYED

    def path(self, start: int, goals: Ints) -> tuple[float, Ints] | None:
        """The least feet to any goal, and the nodes on the way. `goals` must be in order."""
        flood = self._flood
        if self._may_survey and self._work > _SURVEY_AFTER * len(flood.network):
            self._landmarks = Landmarks(flood, start, self._heuristic.unit)
            self._heuristic = self._heuristic._replace(landmarks=self._landmarks.fields)
            self._may_survey = False
        tree, frontier, trail = self._spare.pop() if self._spare else _scratch(flood)
        feet, ends, heuristic = tree.feet, goals.tolist(), self._heuristic

        rows, columns = zip(*[map(int, place(heuristic, end)) for end in ends], strict=True)
        box = min(rows), min(columns), max(rows), max(columns)
        marks = self._landmarks.at(goals) if self._landmarks else NO_FIELDS
        goal = Goal(goals, marks, *box, *map(int, place(heuristic, start)))
        feet[start], frontier.lowered[0] = 0, start
        frontier.top.fill(0)
        frontier.below[:] = np.arange(1, len(frontier.below) + 1, dtype=np.uint32)
        frontier.counters[:] = NEVER, NEVER, 1, 1, 0, 0, start, start
        question = flood.graph, heuristic, goal, tree
        while (status := run(kernel.astar, *question, frontier, weight=flood.weight)) != DONE:
            frontier = _doubled(frontier) if status == FULL else frontier
        *_, work, lowest, highest = frontier.counters.tolist()
        self._work += work

        found, end = None, min(ends, key=feet.item)
        if feet[end] < inf:
            trail[0], trail[1] = 1, end
            while run(kernel.trace, tree.came_from, start, trail) != DONE:
                continue
            found = feet.item(end), trail[trail[0] : 0 : -1].copy()
        feet[lowest : highest + 1] = inf
        self._spare.append((tree, frontier, trail))
        return found


def _scratch(flood: Flood) -> tuple[Tree, Frontier, Ints]:
    size, room = len(flood.network), kernel.BATCH * flood.graph.most_choices + 1
    tree = Tree(np.full(size, inf), np.empty(size, np.int32), np.empty(size, bool))
    entries = 2 * room + 8 * isqrt(size)
    sizes = kernel.RING, entries, entries, kernel.BATCH
    top, node, below, batch = (np.empty(each, np.uint32) for each in sizes)
    frontier = Frontier(top, node, below, batch, np.empty(room, np.int64), np.empty(8, np.int64))
    return tree, frontier, np.empty(size + 1, np.int32)


def _doubled(frontier: Frontier) -> Frontier:
    """The list of unused entries ends by pointing at the first of the new ones."""
    more = np.arange(len(frontier.below) + 1, 2 * len(frontier.below) + 1, dtype=np.uint32)
    return frontier._replace(node=np.tile(frontier.node, 2), below=np.append(frontier.below, more))
