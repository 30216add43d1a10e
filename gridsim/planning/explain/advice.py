"""What a Dash, a roll, a jump or a drop would gain."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf

from gridsim.base.words import counted, figure, listed, percent
from gridsim.planning.answers.route import Route
from gridsim.planning.explain.obstacles import can_hurt
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.planning.routing import quick_route
from gridsim.rules.dice.checks import Purpose
from gridsim.rules.sets.loading import adjusted
from gridsim.rules.turns.model import dash_choices
from gridsim.search.labels.searcher import ANY_LEGS

_DOINGS = {
    Purpose.RUSH: "rushing",
    Purpose.JUMP: "jumping",
    Purpose.LANDING: "jumping",
    Purpose.CLIMB: "climbing",
    Purpose.SWIM: "swimming",
    Purpose.BALANCE: "balancing",
    Purpose.SLIP: "crossing slippery ground",
    Purpose.FORCE: "forcing the door",
    Purpose.TUMBLE: "tumbling through",
}


def unbeaten(routes: Sequence[Route]) -> tuple[Route, ...]:
    """The routes than which no other is as good in turns, chance and Dash, quickest first."""
    kept: list[Route] = []
    for route in sorted(routes, key=lambda r: (r.legs, -r.chance, r.trip.may_dash)):
        if not any(
            other.chance >= route.chance and other.trip.may_dash <= route.trip.may_dash
            for other in kept
        ):
            kept.append(route)
    return tuple(kept)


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
    dashes = dash_choices(planner.rules)
    for means, other in others.items():
        plain = quick_route(other, journey, False, 0)
        for dash, risk in product(dashes, (0, 1)):
            route, legs = plain, _to_beat(routes, dash) - 1
            if dash or risk:
                route = quick_route(other, journey, dash, risk, most_legs=legs)
            if route and route in unbeaten([*routes, route]):
                yield f"{means}: {route.summary}."
                break
        else:
            yield from _only_feet(means, plain, routes[-1])


def _to_beat(routes: Sequence[Route], dash: bool) -> int:
    """The legs of the quickest sure route that Dashes no more than that."""
    sure = (route for route in routes if route.chance == 1 and route.trip.may_dash <= dash)
    return min((route.legs for route in sure), default=ANY_LEGS + 1)


def _only_feet(means: str, route: Route | None, plain: Route) -> Iterator[str]:
    if route and route.feet < plain.feet and route.legs == plain.legs:
        damage = f", for {figure(route.damage)} damage" if route.damage else ""
        yield f"{means}: saves {figure(plain.feet - route.feet)} ft but no turn{damage}."


def closing_line(planner: Planner, journey: Journey, route: Route) -> str:
    """What a roll or a Dash would gain over this route; empty if nothing."""
    dash, said = route.trip.may_dash, []

    def sooner(dash: bool, risk: float) -> Route | None:
        """Only its legs and chance are told, and attacks change neither."""
        if (legs := route.legs - 1) <= 0:
            return None
        return quick_route(planner, journey, dash, risk, most_legs=legs, counts_attacks=False)

    if not dash and route.actions is None and (dashing := sooner(True, 1 - route.chance)):
        said.append(f"With a {'second ' * route.dash}Dash: {_brief(dashing)}.")
    if not route.trip.any_risk and (rolling := sooner(dash, 1)):
        said.append(f"With {'more risk' if route.chance < 1 else 'a roll'}: {_brief(rolling)}.")
    elif not route.rolls:
        said.append(feet_saved(planner, journey, route))
    return " ".join(filter(None, said))


def feet_saved(planner: Planner, journey: Journey, route: Route) -> str:
    """Says how many feet a roll would save, where it saves no time; empty if none."""
    shortest = quick_route(planner, journey, route.trip.may_dash, 1, feet_first=True)
    if shortest and shortest.rolls and shortest.feet < route.feet:
        return f"{doing(shortest)} saves {figure(route.feet - shortest.feet)} ft but no turn."
    return ""


def _brief(route: Route) -> str:
    actions = "" if route.actions is None else f", {counted(route.actions, 'action')}"
    chance = f", {percent(route.chance)}" if route.chance < 1 else ""
    return counted(route.turns, "turn") + actions + chance


def doing(route: Route) -> str:
    """What its rolls are for, to begin a sentence: "Rushing and jumping"."""
    checks = [check for check in route.checks if check.chance < 1] or route.checks
    return listed(dict.fromkeys(_DOINGS[check.purpose] for check in checks)).capitalize()
