"""Ask the engine and the expectimax solver the same things.

Each question gives the engine's answer and the expected one, as those of `brute.compare` do.
"""

from pytest import approx

from tests.brute.compare import or_none, route_figures, trip
from tests.brute.expectimax import oracle
from tests.brute.scenes import name
from tests.brute.solver import Solver

FIGURES = ("never", "expected_turns", "expected_damage", "prone")


def close(number):
    return number if number is None else approx(number, rel=1e-7, abs=1e-7)


def figures(odds):
    return {field: getattr(odds, field) for field in FIGURES}


def expected_figures(answer):
    return {field: close(number) for field, number in figures(answer).items()}


def in_time(odds, by):
    """The chance of arriving by a turn. `arrived_by` stops once nothing is left to add."""
    return odds.arrived_by[:by][-1] if odds.arrived_by else float(odds.expected_turns == 0)


def journey(scene):
    dash = scene.query.get("dash", False)
    return {"start": name(scene.start), "goal": name(scene.goal), "dash": dash}


_ANSWERS = {}


def best_play(scene):
    """The solver's plan. It is kept, since tests pick scenes by their plans before comparing."""
    if (text := str(scene)) not in _ANSWERS:
        _ANSWERS[text] = oracle.plan(scene.build(Solver), **journey(scene), **scene.aim)
    return _ANSWERS[text]


def plans(scene, finder, solver):
    plan = or_none(finder.plan, **journey(scene), **scene.aim)
    answer = best_play(scene)
    if plan is None:
        # A lucky failure may lead where no route does, so it is routes that settle this.
        return None, solver.route(**journey(scene), risk=1)
    found, expected = figures(plan), expected_figures(answer)
    if by := scene.aim.get("by"):
        found["in time"], expected["in time"] = in_time(plan, by), close(answer.in_time)
    return found, expected


def odds(scene, finder, solver):
    route = or_none(finder.route, **trip(scene), **scene.query)
    if route is None:
        return None, None
    answer = oracle.odds(solver, route, **journey(scene), via=trip(scene)["via"])
    return figures(finder.odds(route)), expected_figures(answer)


def arrivals(scene, finder, solver):
    """Equally good plans may differ in `arrived_by`, but it must add up to the other figures."""
    plan = or_none(finder.plan, **journey(scene), **scene.aim)
    route = or_none(finder.route, **trip(scene), **scene.query)
    found, expected = [], []
    for each in (plan, route and finder.odds(route)):
        # It is cut short after 1,000 turns.
        if each and each.expected_turns and len(each.arrived_by) < 1000:
            ever = each.arrived_by[-1]
            found += [ever, 1 + sum(ever - chance for chance in each.arrived_by) / ever]
            expected += [close(1 - each.never), approx(each.expected_turns, rel=1e-5)]
    return found, expected


def rivals(scene, finder, solver):
    """The routes whose odds beat the plan's, of which there should be none."""
    by = scene.aim.get("by")
    plan = or_none(finder.plan, **journey(scene), by=by)

    def costs(odds):
        late = 1 - in_time(odds, by) if by else 0
        return late, odds.never, odds.expected_turns, odds.expected_damage, odds.prone

    def beats_plan(route):
        pairs = zip(costs(finder.odds(route)), costs(plan), strict=True)
        return next((its < best for its, best in pairs if its != approx(best, abs=1e-9)), False)

    routes = [
        or_none(finder.route, **journey(scene), risk=risk, prefer=prefer)
        for risk in (0, 0.3, 0.6, 1)
        for prefer in ("odds", "feet")
    ]
    return [str(route) for route in routes if route and beats_plan(route)], []


def plain_routes(scene, finder, solver):
    """Where nothing can be rolled, the plan's way is the route.

    A plan minds damage and ending prone before feet, and a route after, so scenes that have
    either are left out.
    """
    if not is_plain(scene, solver):
        return None, None
    plan, route = (or_none(ask, **journey(scene)) for ask in (finder.plan, finder.route))
    if not (plan and route):
        return plan, route
    return (
        (route_figures(plan.route), plan.route.squares, plan.expected_turns, len(plan.fallbacks)),
        (route_figures(route), route.squares, route.turns, 0),
    )


def is_plain(scene, solver):
    if solver.game.me.prone or solver.game.damage:
        return False
    places = [solver.start(name(scene.start), ())[0]]
    for place in places:
        for move in solver.moves(place):
            forced = move.door and move.door.state != "closed"
            if move.rolls or move.stretch or move.rushed or forced:
                return False
            if move.to not in places:
                places.append(move.to)
    return True


QUESTIONS = (plans, odds, arrivals, rivals, plain_routes)
