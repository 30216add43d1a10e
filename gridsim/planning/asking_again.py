"""The players' version of an answer: the same question, asked again of the players' map.

Even with every name taken out, an answer about the whole map would tell by its shape.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from gridsim.base.arrays import Floats
from gridsim.base.errors import NoRoute, QueryError, SquareError
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.plan import Plan
from gridsim.planning.answers.reach import Reach, best_of
from gridsim.planning.answers.route import MapTrip, Route
from gridsim.planning.journey import Target
from gridsim.planning.pathfinder import Pathfinder
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.players import for_players, handout, without_secrets
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import is_on, players_side

Asked = Route | Path | Reach | Options | Odds


def as_players(answer: Asked) -> Asked:
    """The answer that the players would get. Refused if they could not ask, or would get none."""
    trip = _first_trip(answer)
    mover = trip.creature if trip.creature.name or trip.creature.side else None
    side = players_side(trip.map, mover)
    if mover and mover.side and (mover.secret or not (mover.known or is_on(mover, side))):
        raise QueryError(
            f"{mover.name or 'The mover'} is hidden from the players, so its answer has no "
            'players\' version. Mark it "known" if they can see it.'
        )
    known = handout(without_secrets(trip.map, side, trip.start), side)
    try:
        return answer if known == trip.map else _again(answer, known)
    except (NoRoute, SquareError):
        raise QueryError(
            "This answer has no players' version: it leads through or behind a secret door, or to "
            "someone hidden from them. Ask about for_players(map)."
        ) from None


def costs_as_players(costs: Floats, map: Map, floor: str) -> tuple[Floats, Map]:
    """An array does not hold its question, so it is refused if it could show anything."""
    known, index = for_players(map), map.floor_index(floor)
    hidden = (each for each in map.creatures if not known.find_creature(each.name))
    squares = [square for each in hidden for square in each.squares if square.floor == index]
    if as_it_seems(map) is not map or any(np.isinf(costs[square[:2]]) for square in squares):
        raise QueryError(
            "These costs could show the players a secret or an enemy. "
            "Work them out on for_players(map), and give that map."
        )
    rows, columns = known.shape
    return costs[:rows, :columns], known


def _first_trip(answer: Asked) -> MapTrip:
    match answer:
        case Reach():
            return answer.trips[0]
        case Options():
            return answer[0].trip
        case Odds():
            return answer.route.trip
    return answer.trip


def _again(answer: Asked, known: Map) -> Any:
    trip = _first_trip(answer)
    finder, start = _finder(trip, known), _name(trip, trip.start)
    goal = _name(trip, trip.journey.goal or trip.start)
    via = [_name(trip, stop) for stop in trip.journey.via]
    match answer:
        case Reach():
            limits = answer.turns, trip.may_dash, answer.risk
            return best_of(
                [
                    _finder(each, known).reach(_name(each, each.start), *limits)
                    for each in answer.trips
                    if not each.creature.secret
                ]
            )
        case Route():
            goal = goal if trip.journey.goal else answer.squares[-1]
            prefer = "feet" if trip.feet_first else "odds"
            return finder.route(start, goal, trip.may_dash, answer.risk, prefer, via=via)
        case Path():
            return finder.path(start, goal, via=via)
        case Options():
            return finder.options(start, goal, via=via)
        case Plan():
            return finder.plan(start, goal, trip.may_dash, answer.by, answer.upright)
    route = _again(answer.route, known)
    return finder.simulate(route, answer.runs, seed=0) if answer.runs else finder.odds(route)


def _finder(trip: MapTrip, known: Map) -> Pathfinder:
    planner = trip.planner
    standing = known.find_creature(planner.creature.name)
    return Pathfinder(
        known,
        replace(planner.creature, at=standing.at if standing else None),
        rules=planner.rules,
        diagonals=planner.rules.steps.diagonals,
        damage=planner.damage,
        avoid_attacks=planner.avoid_attacks,
    )


def _name(trip: MapTrip, target: Target) -> str:
    """Names carry over to the players' map, where floors may have other numbers."""
    return target.name if isinstance(target, Creature) else trip.map.name(target)
