"""What a Dash, a roll, a jump or a drop would gain."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK_FOR_ADVICE
from gridsim.base.words import counted, figure, listed, percent
from gridsim.planning.chances import exact_odds
from gridsim.planning.obstacles import can_hurt
from gridsim.planning.odds import Odds
from gridsim.planning.planner import Journey, Planner
from gridsim.planning.route import Route
from gridsim.rules.loading import adjusted

_DOINGS = {
    "rush": "rushing",
    "jump": "jumping",
    "landing": "jumping",
    "climb": "climbing",
    "swim": "swimming",
    "balance": "balancing",
    "force": "forcing the door",
    "tumble": "tumbling through",
}


class _Gamble(NamedTuple):
    odds: Odds
    sure: Route | None  # what it is weighed against

    @property
    def gain(self) -> float:
        """The turns that it saves on average, once it is sure to arrive at all."""
        if self.odds.expected_turns is None:
            return -inf
        return (self.sure.turns if self.sure else 0) - self.odds.expected_turns


def unbeaten(routes: Sequence[Route]) -> tuple[Route, ...]:
    """The routes than which no other is as good in turns, chance and Dash, quickest first."""
    kept: list[Route] = []
    for route in sorted(routes, key=lambda r: (_time(r), -r.chance, r.trip.may_dash)):
        if not any(
            other.chance >= route.chance and other.trip.may_dash <= route.trip.may_dash
            for other in kept
        ):
            kept.append(route)
    return tuple(kept)


def verdict(planner: Planner, journey: Journey, routes: Sequence[Route]) -> str:
    """One line on whether to Dash and whether to roll."""
    sure = [route for route in routes if route.chance == 1]
    said = []
    if len(sure) > 1:
        said.append(f"A Dash saves {_saving(sure[0], sure[1])}.")
    elif any(route.trip.may_dash for route in routes):
        said.append("It takes a Dash." if all(r.trip.may_dash for r in routes) else "")
    elif not planner.rules.turn.actions:
        said.append("A Dash saves no turn.")

    gambles = [
        _Gamble(
            exact_odds(route),
            next((s for s in sure if s.trip.may_dash <= route.trip.may_dash), None),
        )
        for route in routes
        if route.chance < 1
    ]
    if gambles:
        best = max(gambles, key=lambda each: (-each.odds.never, each.sure is not None, each.gain))
        said.append(_weighed(best))
    elif sure[-1].rolls:
        said.append(f"{_doing(sure[-1])} cannot fail here.")
    else:
        said.append(_feet_saved(planner, journey, sure[-1]) or "No roll saves a turn.")
    return " ".join(filter(None, said))


def hints(planner: Planner, journey: Journey, routes: Sequence[Route]) -> Iterator[str]:
    """What more jumping, or a drop and its damage, would gain over all of these routes."""
    if planner.rules.jumps.over == "none":
        return
    others = {}
    if planner.rules.jumps.over != "all":
        hopping = adjusted(planner.rules, jumps="all")
        others['With jumps "all" (over rough ground, up to ledges)'] = planner.but(rules=hopping)
    if planner.damage < inf and can_hurt(planner):
        others["With a drop or a hazard, and its damage"] = planner.but(damage=inf)
    tries = [(False, 0), (False, 1)] + [(True, 0), (True, 1)] * (not planner.rules.turn.actions)
    for means, other in others.items():
        for dash, risk in tries:
            route = _sought(other, journey, dash, risk)
            if route and route in unbeaten([*routes, route]):
                yield f"{means}: {route.summary}."
                break


def closing_line(planner: Planner, journey: Journey, route: Route) -> str:
    """What a roll or a Dash would gain over this route; empty if nothing."""
    dash, said = route.trip.may_dash, []
    if not dash and not planner.rules.turn.actions:
        dashing = _sought(planner, journey, True, 1 - route.chance)
        if dashing and dashing.turns < route.turns:
            said.append(f"With a Dash: {_brief(dashing)}.")
    rolling = _sought(planner, journey, dash, 1)
    if rolling and _time(rolling) < _time(route):
        said.append(f"With {'more risk' if route.chance < 1 else 'a roll'}: {_brief(rolling)}.")
    elif not route.rolls:
        said.append(_feet_saved(planner, journey, route))
    return " ".join(filter(None, said))


def _weighed(gamble: _Gamble) -> str:
    odds, sure = gamble
    route = odds.route
    doing = _doing(route) + " with a Dash" * route.trip.may_dash
    stakes = [f"never arrives {percent(odds.never)} of the time"] * (odds.never > 0)
    stakes += [f"arrives prone {percent(odds.prone)} of the time"] * (
        odds.prone > 0 and not route.prone
    )
    stakes += [f"takes {figure(odds.expected_damage)} damage on average"] * (
        odds.expected_damage > route.damage
    )
    cost = f", and it {listed(stakes)}" if stakes else ""
    in_time = percent(odds.arrived_by[route.turns - 1])
    if sure is None:
        planned = f"{counted(route.turns, 'turn')} {in_time} of the time"
        return f"There is no sure way: {doing.lower()} takes {planned}{cost}."
    if sure.turns == route.turns:
        return f"{doing} saves {_saving(route, sure)} {percent(route.chance)} of the time{cost}."
    worth = (
        "only for the desperate"
        if odds.never
        else "worth it"
        if gamble.gain > 0
        else "not worth it"
    )
    average = f"{figure(odds.expected_turns or 0)} turns on average against {sure.turns}"
    return f"{doing} saves {_saving(route, sure)} {in_time} of the time ({average}){cost}: {worth}."


def _feet_saved(planner: Planner, journey: Journey, route: Route) -> str:
    shortest = _sought(planner, journey, route.trip.may_dash, 1, feet_first=True)
    if shortest and shortest.rolls and shortest.feet < route.feet:
        return f"{_doing(shortest)} saves {figure(route.feet - shortest.feet)} ft but no turn."
    return ""


def _sought(
    planner: Planner, journey: Journey, dash: bool, risk: float, *, feet_first: bool = False
) -> Route | None:
    try:
        return planner.route(journey, dash, risk, feet_first, MAX_WORK_FOR_ADVICE)
    except LimitError:  # a remark is not worth a long wait
        return None


def _time(route: Route) -> int:
    return route.turns if route.actions is None else route.actions


def _saving(quicker: Route, slower: Route) -> str:
    turns = slower.turns - quicker.turns
    saved = counted(turns, "turn") if turns else counted(_time(slower) - _time(quicker), "action")
    return {"1 turn": "a turn", "1 action": "an action"}.get(saved, saved)


def _brief(route: Route) -> str:
    parts = [counted(route.turns, "turn")]
    parts += [counted(route.actions or 0, "action")] * (route.actions is not None)
    return ", ".join(parts + [percent(route.chance)] * route.rolls)


def _doing(route: Route) -> str:
    return listed(dict.fromkeys(_DOINGS[check.purpose] for check in route.checks)).capitalize()
