"""The best routes of a journey. A search with no answer gives None."""

from math import inf

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK, MAX_WORK_FOR_ADVICE
from gridsim.planning.airspace import airspace
from gridsim.planning.answers.route import MapTrip, Route
from gridsim.planning.journey import Journey, Target
from gridsim.planning.planner import Planner
from gridsim.planning.retrace import route_to
from gridsim.rules.costing.moves import PASS_WAYPOINT
from gridsim.rules.dice.risk import ANY_RISK, fewest_faces, risk_limit
from gridsim.search.labels.searcher import ANY_LEGS, Criteria, Searcher
from gridsim.search.shortest.flood import Flood
from gridsim.world.squares import Square


def best_route(
    planner: Planner,
    journey: Journey,
    dash: bool = False,
    risk: float = 0,
    feet_first: bool = False,
) -> Route | None:
    criteria = Criteria(risk_limit(risk), feet_first=feet_first)
    return next(iter(routes(planner, journey, dash, criteria)), None)


def quick_route(
    planner: Planner,
    journey: Journey,
    dash: bool,
    risk: float,
    *,
    feet_first: bool = False,
    most_legs: int = ANY_LEGS,
    counts_attacks: bool = True,
) -> Route | None:
    """For a remark or a reason, which is not worth a long wait: None if it would take one."""
    limits = risk_limit(risk), most_legs, MAX_WORK_FOR_ADVICE
    criteria = Criteria(*limits, feet_first, counts_attacks=counts_attacks)
    try:
        return next(iter(routes(planner, journey, dash, criteria)), None)
    except LimitError:
        return None


def ever_safer(
    planner: Planner, journey: Journey, dash: bool, most_work: int = MAX_WORK
) -> list[Route]:
    """The quickest route at any risk, and then each quickest one that is safer."""
    return routes(planner, journey, dash, Criteria(ANY_RISK, most_work=most_work, ever_safer=True))


def routes(planner: Planner, journey: Journey, dash: bool, criteria: Criteria) -> list[Route]:
    """A flier's are found with as little air as will do."""
    if not (space := airspace(planner, journey)):
        return _search(planner if journey.midway else planner.in_whole_sky, journey, dash, criteria)
    if _cannot_stop_at(planner, journey.goal):
        return []
    longest = space.feet_in(criteria.most_legs, dash) if criteria.most_legs < ANY_LEGS else inf

    def ask(planner: Planner) -> tuple[list[Route], float]:
        found = _search(planner, journey, dash, criteria)
        settled = found and (found[-1].chance == 1 or not criteria.ever_safer)
        return found, space.feet_to_beat(found[-1]) if settled else longest

    def exists(planner: Planner) -> bool:
        automaton = planner.automaton(dash, fewest_faces(criteria.most_risk))
        return _connects(planner, journey, automaton.by_move(automaton.least.feet) < inf)

    return space.settle(ask, exists)


def connects(planner: Planner, journey: Journey) -> bool:
    """Whether the graph has a way at all, whatever its rolls, damage and length."""
    planner = planner.anywhere
    moves = [bool(move.ways) or move == PASS_WAYPOINT for move in planner.graph.moves]
    return _connects(planner, journey, np.array(moves))


def _search(planner: Planner, journey: Journey, dash: bool, criteria: Criteria) -> list[Route]:
    graph, goals = planner.staged(journey)
    automaton = planner.automaton(dash, fewest_faces(criteria.most_risk), journey)
    start, searcher = planner.position(journey), planner.kept(Searcher, graph, automaton)
    trip = MapTrip(planner, journey, dash, criteria.most_risk == ANY_RISK, criteria.feet_first)
    arrivals = searcher.arrivals(start, goals, criteria)
    return [route_to(graph, automaton, trip, start, each) for each in arrivals]


def _connects(planner: Planner, journey: Journey, moves: Mask) -> bool:
    graph, goals = planner.staged(journey, stopping=False)
    start = planner.start_node(journey.start)
    flood = Flood(graph.network.reversed, np.where(moves, 1, inf))
    return bool(len(goals) and flood.bounds(goals, start, 0.0)[start] < inf)


def _cannot_stop_at(planner: Planner, goal: Target | None) -> bool:
    if not isinstance(goal, Square):
        return False
    low = planner.near_ground
    nodes = low.nodes_at(goal)
    return not (low.graph.can_stop(nodes).any() if len(nodes) else planner.fits(goal))
