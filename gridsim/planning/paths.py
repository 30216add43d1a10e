"""The questions with no turns in them: the shortest path, and the feet to every square.

With no turns to save, a teleport and Disengage are a last resort, for getting there at all.
"""

from functools import partial
from math import inf

import numpy as np

from gridsim.base.arrays import Floats
from gridsim.graph.pace import HALF_THE_EXTRA
from gridsim.planning.airspace import airspace
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.route import MapTrip
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.world.squares import Square


def shortest_path(planner: Planner, journey: Journey) -> Path | None:
    found = _path(planner, journey, last_resort=False)
    if found or not _has_last_resort(planner):
        return found
    return _path(planner, journey, last_resort=True)


def costs_from(planner: Planner, start: Square) -> Floats:
    """The least feet to every cell."""
    costs = _costs(planner, start, last_resort=False)
    if _has_last_resort(planner):
        costs = np.where(costs < inf, costs, _costs(planner, start, last_resort=True))
    return costs.reshape(-1, *planner.map.shape)


def _has_last_resort(planner: Planner) -> bool:
    return bool(planner.creature.teleport or planner.may_disengage)


def _path(planner: Planner, journey: Journey, last_resort: bool) -> Path | None:
    def ask(planner: Planner) -> tuple[Path | None, float]:
        measure = planner.last_resort if last_resort else planner.measure
        start = planner.start_node(journey.start)
        if not (found := measure.path(start, planner.goals(journey), planner.waypoints(journey))):
            return None, inf
        feet, nodes = found
        means = "teleport" if measure.has_teleported(nodes[-1]) else "Disengage"
        trip = MapTrip(planner, journey, may_dash=False, any_risk=False)
        cells, note = partial(planner.graph.cells_along, nodes), f"It must {means} on the way."
        return Path(trip, tidy(feet), cells, note * last_resort), feet + HALF_THE_EXTRA

    if space := airspace(planner, journey):
        return space.settle(ask, lambda planner: ask(planner)[0] is not None)
    return ask(planner.in_whole_sky)[0]


def _costs(planner: Planner, start: Square, last_resort: bool) -> Floats:
    def ask(planner: Planner) -> Floats:
        measure = planner.last_resort if last_resort else planner.measure
        return measure.costs(planner.start_node(start))

    space = airspace(planner, Journey(start))
    return space.costs(ask) if space else ask(planner.in_whole_sky)
