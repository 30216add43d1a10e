"""Shortest paths from point to point."""

from math import inf

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, run
from gridsim.search.shortest import flood_kernel as kernel
from gridsim.search.shortest.flood import Flood
from gridsim.search.shortest.flood_kernel import Aim, Buckets
from gridsim.search.shortest.landmarks import Landmarks

_FINE = 0.25  # feet: a level's width where costs are not whole numbers
_SURVEY_AFTER = 10  # times the whole network, in work: about what the survey itself costs
_MOST_SURVEYED = 1 << 21  # nodes


class AStar:
    """No move may cost less than `straight` a square, and `slant` more for each diagonal.

    Once it has been asked enough to repay the effort, it surveys landmarks to guide it better.
    """

    def __init__(self, flood: Flood, straight: int, slant: float) -> None:
        self._flood, self._places = flood, flood.network.places
        _, rows, columns = flood.network.spots.shape
        self._grid = rows * columns, columns
        self._pace = float(straight), slant
        whole = flood.prices.astype(int)
        divisor = (
            int(np.gcd.reduce(whole, initial=straight)) if (whole == flood.prices).all() else 0
        )
        self._buckets = Buckets(float(divisor or _FINE), 0, 32, 1)
        self._spare: list[tuple[Floats, Ints, Ints]] = []
        self._landmarks: Landmarks | None = None
        self._work = 0
        self._may_survey = divisor and flood.shift is None and len(self._places) <= _MOST_SURVEYED

    def path(self, start: int, goals: Ints) -> tuple[float, Ints] | None:
        """The least feet to any goal, and the nodes on the way. `goals` must be in order."""
        size, places, ends = len(self._places), self._places.data, goals.tolist()
        if self._may_survey and self._work > _SURVEY_AFTER * size:
            self._landmarks = Landmarks(self._flood, start, self._buckets.width)
            self._may_survey = False
        feet, came_from, trail = self._spare.pop() if self._spare else _scratch(size)

        rows, columns = [places[end, 0] for end in ends], [places[end, 1] for end in ends]
        box = min(rows), min(columns), max(rows), max(columns)
        aim = Aim(
            self._places,
            *self._grid,
            came_from,
            *box,
            places[start, 0],
            places[start, 1],
            *self._pace,
        )
        marks = self._landmarks
        guidance = (aim, marks.fields, marks.at(goals)) if marks else (aim, None, None)
        _, work, touched = self._flood.spread(
            feet, np.array([start]), self._buckets, goals, 0.0, guidance
        )
        self._work += work

        found, goal = None, min(ends, key=feet.item)
        if feet[goal] < inf:
            trail[0], trail[1] = 1, goal
            while run(kernel.trace, came_from, start, trail) != DONE:
                continue
            found = feet.item(goal), trail[trail[0] : 0 : -1].copy()
        feet[touched] = inf
        self._spare.append((feet, came_from, trail))
        return found


def _scratch(size: int) -> tuple[Floats, Ints, Ints]:
    return np.full(size, inf), np.empty(size, np.int32), np.empty(size + 1, np.int32)
