"""The players' version of a map or an answer."""

from dataclasses import replace
from typing import Any

import numpy as np

from gridsim.base.errors import QueryError
from gridsim.calc.push import Push
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach, best_of
from gridsim.planning.answers.route import Route
from gridsim.world.creature import Creature
from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.players import for_players, has_secret_doors, is_hidden
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface
from gridsim.world.walls import walled_off


def without_secrets(thing: Any) -> Any:
    """The same thing on the players' map. One that would give a secret door away is refused."""
    match thing:
        case Map():
            return for_players(thing)
        case Route():
            return _route(thing)
        case Odds():
            return replace(thing, route=_route(thing.route), story=())
        case Options():  # the verdict may speak of enemies
            return Options(tuple(map(_route, thing)), str, tuple)
        case Path():
            squares = thing.map.squares_at(thing.cells)
            return replace(thing, map=_known_along(thing.map, squares, Creature()))
        case Reach():
            return _reach(thing)
        case Push():
            raise QueryError("A shove has no players' version, as it is about an enemy.")
    return thing


def check_costs(costs: Any, map: Map, floor: str) -> None:
    """Refuse a cost field that may flow through a secret door or round an enemy."""
    known, index = for_players(map), map.floor_index(floor)
    enemies = (each for each in map.creatures if each not in known.creatures)
    squares = [square for each in enemies for square in each.squares if square.floor == index]
    holes = any(np.isinf(costs[row, column]) for row, column, _ in squares)
    if holes or has_secret_doors(map):
        raise QueryError(
            "These costs could show the players a secret door or an enemy. "
            "Work them out on for_players(map), and give that map."
        )


def _route(route: Route) -> Route:
    trip = route.trip
    squares = [trip.start, *(step.end for step in route.steps)]
    known = _known_along(trip.map, squares, trip.creature)
    steps = tuple(
        step._replace(
            provokes=(), checks=tuple(check for check in step.checks if not check.against)
        )
        for step in route.steps
    )
    checks = [check.chance for step in steps for check in step.checks]
    chance = route.chance if len(checks) == len(route.checks) else float(np.prod(checks))
    return replace(
        route,
        trip=replace(trip, planner=trip.planner.but(map=known)),
        chance=chance,
        rolls=bool(checks),
        _retrace=lambda: (steps, route.acts),
    )


def _reach(reach: Reach) -> Reach:
    """Asked again, since the gaps in a reach show where enemies stand."""
    from gridsim.planning.pathfinder import Pathfinder

    known = _known_along(reach.map, [reach.trips[0].start], reach.trips[0].creature)
    if (known.floors, known.creatures) == (reach.map.floors, reach.map.creatures):
        return replace(
            reach,
            trips=tuple(replace(trip, planner=trip.planner.but(map=known)) for trip in reach.trips),
        )
    risk = 1 - float(reach.reached.chance.min(initial=1))
    return best_of(
        [
            Pathfinder(
                known, trip.creature, rules=trip.rules, diagonals=trip.rules.steps.diagonals
            ).reach(
                trip.start, turns=reach.turns, dash=trip.may_dash, risk=min(1, risk * (1 + 1e-9))
            )
            for trip in reach.trips
        ]
    )


def _secret_walls(floor: Floor) -> Floor:
    return replace(floor, walls=tuple(wall for wall in floor.walls if is_hidden(wall.door)))


def _known_along(map: Map, squares: list[Square], mover: Creature) -> Map:
    """The players' map, unless a way over these squares would show what it leaves out."""
    known = for_players(map, mover.side)
    row, column, floor = np.array(squares).T
    through = known.layer(lambda terrain: terrain.surface is Surface.WALL)[floor, row, column].any()
    points = np.column_stack([column, row]) + mover.span / 2
    for index, each in enumerate(map.floors):
        here = (floor[:-1] == index) | (floor[1:] == index)
        through |= walled_off(_secret_walls(each), points[:-1][here], points[1:][here]).any()
    if through:
        raise QueryError(
            "This way goes through or behind a secret door, which the players would see. "
            "Plan it on for_players(map), and draw that answer."
        )
    return known
