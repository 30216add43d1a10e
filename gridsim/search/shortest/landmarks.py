"""Far-flung nodes whose fields let A* see round walls.

No way from a node to the goal is shorter than the difference of their feet from a landmark,
nor than that of their feet to it.
"""

from math import inf

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.search.shortest.astar_kernel import FIELDS
from gridsim.search.shortest.flood import Flood

NO_FIELDS = np.empty((0, FIELDS), np.int16)
_MOST = np.iinfo(np.int16).max  # capping a field keeps its differences within the true ones


class Landmarks:
    """`fields` is [node, field], in `unit`s of feet. Each landmark is far from the last."""

    def __init__(self, flood: Flood, start: int, unit: float) -> None:
        # Where every move costs the same both ways, one field serves for both.
        self._both_ways = _is_reversible(flood)
        back = None if self._both_ways else Flood(flood.network.reversed, flood.graph.cost)
        nearest = flood.field(np.array([start]))
        nearest[nearest == inf] = -1
        fields: list[Ints] = []
        while len(fields) < FIELDS:
            landmark = np.array([nearest.argmax()])
            feet = flood.field(landmark)
            np.minimum(nearest, feet, out=nearest)
            fields.append(np.minimum(feet / unit, _MOST).astype(np.int16))
            if back:
                fields.append(-np.minimum(back.field(landmark) / unit, _MOST).astype(np.int16))
        self.fields = np.stack(fields, axis=1)

    def at(self, goals: Ints) -> Ints:
        """For each field, the range of values that these goals might have."""
        between = self.fields.take((goals.item(0), goals.item(-1)), axis=0)
        if len(goals) > 1:
            between[:] = self.fields[goals].min(axis=0), self.fields[goals].max(axis=0)
        if not self._both_ways:
            between[1] = _MOST
        return between


def _is_reversible(flood: Flood) -> bool:
    network, cost = flood.network, flood.graph.cost
    return not len(network.rare_moves) and all(
        np.array_equal(cost[network.steps[:, way]], cost[network.reversed.steps[:, way + 4]])
        for way in range(4)
    )
