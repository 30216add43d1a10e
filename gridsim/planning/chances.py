"""The questions about rolls that fail: best play, and how a route turns out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_EXPECTED_TURNS, MAX_TURNS
from gridsim.planning.airspace import airspace
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.plan import Fallback, Plan
from gridsim.planning.answers.route import Act, MapTrip, Route
from gridsim.planning.explain.secrets import mishap_secrets
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.planning.retrace import acts_in, route_along
from gridsim.planning.routing import best_route, quick_route
from gridsim.playing.events import mishap
from gridsim.playing.policy import Branch, Policy
from gridsim.playing.simulation import simulate
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.dice.risk import chance_of
from gridsim.rules.outcomes import PASSED
from gridsim.search.best_play.solver import Objective, Solver
from gridsim.search.best_play.tables import DAMAGE, LATE, NEVER, PRONE, TURNS

_PLACES = 12  # decimal places, beyond which sums of chances are only rounding
_ARRIVING = Objective(np.empty(0, int))  # `_policy` gives it the journey's goals


class HopelessError(LimitError):
    """The answer is that it would take over a million turns."""


def best_play(
    planner: Planner, journey: Journey, dash: bool, by: int | None = None, upright: bool = False
) -> Plan | None:
    """None if it cannot arrive."""
    trip = MapTrip(_with_air_to_play(planner, journey, dash, upright), journey, dash, any_risk=True)
    policy = _policy(trip, _ARRIVING._replace(by=by, upright=upright))
    if policy is None or not _rounded(1 - policy.worth[0, NEVER]):
        return None
    line = policy.line()
    if not (policy.has_arrived(line[-1]) or best_route(planner, journey, dash, 1)):
        return None  # it could get there only by falling
    route = _route(policy, line, trip)
    return Plan(
        route,
        *_figures(policy, route),
        astray=mishap_secrets(route, policy),
        by=by,
        upright=upright,
        needs_a_failure=not policy.has_arrived(line[-1]),
        _fall_back=lambda: tuple(_fallbacks(policy, line, trip)),
    )


def keeping_to(
    route: Route, objective: Objective = _ARRIVING, most_work: int | None = None
) -> Policy:
    """It keeps to the route until a roll upsets it, and plays its best from there."""
    trip = route.trip
    if trip.journey.goal is None:  # it is one of a reach's
        goal = route.steps[-1].end if route.steps else trip.start
        trip = replace(trip, journey=trip.journey._replace(goal=goal, aloft=True))
    acts = route.acts
    if route.rolls and (whole := trip.planner.in_whole_sky) is not trip.planner:
        trip, acts = replace(trip, planner=whole), acts_in(whole, route)
    policy = _policy(trip, objective, acts, most_work)
    assert policy is not None  # as the route itself is a way
    return policy


def exact_odds(route: Route, most_work: int | None = None) -> Odds:
    policy = keeping_to(route, most_work=most_work)
    return Odds(route, *_figures(policy, route), astray=mishap_secrets(route, policy))


def chance_in_time(route: Route, most_work: int) -> float:
    """Of arriving in the route's own turns, making the best of any roll that fails."""
    return _rounded(1 - keeping_to(route, _by(route.turns), most_work).worth[0, LATE])


def simulated_odds(route: Route, runs: int, seed: int | None) -> Odds:
    policy = keeping_to(route)
    arrivals, prone, damage, story = simulate(policy, runs, seed)
    turns = range(1, max(1, route.turns, *arrivals) + 1)
    arrived_by = tuple(count / runs for count in accumulate(arrivals[turn] for turn in turns))
    arrived = arrivals.total()
    total = sum(turn * count for turn, count in arrivals.items()) * bool(route.turns)
    expected, never = total / arrived if arrived else None, (runs - arrived) / runs
    figures = arrived_by, expected, never, damage / runs, prone / runs
    return Odds(route, *figures, runs, story, astray=mishap_secrets(route, policy))


def _by(turn: int) -> Objective:
    return _ARRIVING._replace(by=turn, gives_up=True)


def _with_air_to_play(planner: Planner, journey: Journey, dash: bool, upright: bool) -> Planner:
    """If no luck can beat a sure route, best play takes just as long, and needs no more air."""
    space = airspace(planner, journey, rolls_fail=True)
    sure = space and best_route(planner, journey, dash)
    if space and sure and space.is_best_play(sure):
        return sure.trip.planner
    if space and sure and not (upright and sure.prone):
        near = space.within(space.feet_in(sure.turns * space.legs_a_turn, dash))
        lucky = sure.turns > 1 and _policy(MapTrip(near, journey, dash, True), _by(sure.turns - 1))
        if not lucky or not _rounded(1 - lucky.worth[0, LATE]):
            return near
    return planner.in_whole_sky


def _policy(
    trip: MapTrip, objective: Objective, acts: Sequence[Act] = (), most_work: int | None = None
) -> Policy | None:
    planner, journey = trip.planner.failing, trip.journey
    graph, goals = planner.staged(journey)
    automaton = planner.automaton(trip.may_dash, journey=journey, rolls_fail=True)
    solver = planner.kept(Solver, graph, automaton, planner.graphs.falls)
    question = planner.position(journey), objective._replace(goals=goals), automaton.script(acts)
    memory = solver.solve(*question, most_work=most_work)
    return memory and Policy(solver, memory)


def _figures(policy: Policy, route: Route) -> tuple[Any, ...]:
    """The fields of exact `Odds` that follow the route."""
    never, turns, damage, prone = policy.worth[0, [NEVER, TURNS, DAMAGE, PRONE]].tolist()
    if turns > MAX_EXPECTED_TURNS:
        raise HopelessError(
            "Its rolls fail so often that it would take over a million turns. Ask for a way "
            "with less risk."
        )
    arrived_by = list(map(_rounded, np.cumsum(policy.chances(route.turns + MAX_TURNS))))
    while len(arrived_by) > max(1, route.turns) and arrived_by[-1] == arrived_by[-2]:
        arrived_by.pop()
    arrived_by += arrived_by[-1:] * (route.turns - len(arrived_by))
    return tuple(arrived_by), _expected(never, turns), *map(_rounded, (never, damage, prone))


def _route(policy: Policy, line: list[int], trip: MapTrip) -> Route:
    """Where no roll can upset it, `route` ranks its equals more finely, so it is that one."""
    found = route_along(policy, line, trip)
    branches = (branch for position in line for branch in policy.branches(position))
    if all(branch.result.outcome == PASSED for branch in branches):
        sure = quick_route(trip.planner, trip.journey, trip.may_dash, 0)
        if sure and all(getattr(sure, key) == getattr(found, key) for key in _WORTH):
            return sure
    return found


_WORTH = ("turns", "actions", "damage", "prone")


def _fallbacks(policy: Policy, line: list[int], trip: MapTrip) -> Iterator[Fallback]:
    turn = 1
    for position in line:
        branches = policy.branches(position)
        alike: dict[tuple[int, Check, int, str], list[Branch]] = {}
        for each in branches:
            if each.result.failed:
                checks = [roll.check for roll in each.result.rolls]
                check = next(roll.check for roll in each.result.rolls if not roll.passes)
                key = checks.index(check), check, each.then, mishap(policy, position, each)
                alike.setdefault(key, []).append(each)
        for (order, check, _, happens), same in sorted(alike.items(), key=lambda item: item[0][0]):
            # Its chance is told as of when the roll is made, after any others of the same move.
            before = chance_of(roll.check for roll in same[0].result.rolls[:order])
            fallback = _fallback(policy, position, turn, check, happens, same, trip)
            yield fallback._replace(chance=_rounded(fallback.chance / before))
        turn += next((each.turns for each in branches if not each.result.failed), 0)


def _fallback(
    policy: Policy,
    position: int,
    turn: int,
    check: Check,
    happens: str,
    same: list[Branch],
    trip: MapTrip,
) -> Fallback:
    branch, chance = same[0], sum(each.chance for each in same)
    then = branch.then
    never, turns = policy.worth[then, [NEVER, TURNS]].tolist()
    expected, route, resumes = _expected(never, turns), None, turn + branch.turns
    if expected is not None:
        at, line = policy.position(then), policy.line(then)
        midway = policy.automaton.states[at.state], at._replace(state=0)
        journey = trip.journey._replace(start=policy.square(then), midway=midway)
        route = _route(policy, line, replace(trip, planner=trip.planner.failing, journey=journey))
    chosen = branch.piece.expected_damage * branch.result.made
    damage = chosen + sum(each.chance * each.landing.damage for each in same) / chance
    # In Pathfinder a door is tried in the action before the step through it, which may end a turn.
    taken = policy.automaton.transitions[policy.transition[position]]
    later = (
        taken.legs and not taken.state.action and check.purpose not in (Purpose.RUSH, Purpose.FORCE)
    )
    return Fallback(
        check=check,
        turn=turn + bool(later),
        square=trip.map.name(policy.square(position)),
        chance=chance,
        effect=branch.result.outcome.effect,
        happens=happens,
        damage=_rounded(damage),
        route=route,
        resumes=resumes,
        expected_turns=None if expected is None else round(resumes - 1 + expected, _PLACES - 2),
        never=_rounded(never),
    )


def _expected(never: float, turns: float) -> float | None:
    return round(turns / (1 - never), _PLACES - 2) if _rounded(1 - never) else None


def _rounded(number: float) -> float:
    return round(float(number), _PLACES) + 0.0
