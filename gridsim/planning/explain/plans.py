"""Best play as advice: the route, and after each roll what to do if it fails."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from gridsim.base.words import counted, figure, listed, percent
from gridsim.planning.answers.plan import Fallback, Plan
from gridsim.planning.answers.route import Route, Step
from gridsim.planning.explain.routes import journey, turn_by_turn, verb
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.outcomes import Effect
from gridsim.rules.turns.results import AIRBORNE


def explain(plan: Plan) -> str:
    route = plan.route
    heading = f"{journey(route)}: {plan.headline}"
    odds = ["", *plan.details] if plan.details and (plan.fallbacks or not plan.is_sure) else []
    if not plan.fallbacks:
        sure = (
            "Make no roll: none would help." if not route.rolls else "No roll on the way can fail."
        )
        return "\n".join((heading, sure, *turn_by_turn(route), *odds))
    while_passing = f"While every roll passes: {route.summary}."
    parts = (
        heading,
        *advice(plan),
        "",
        while_passing,
        *turn_by_turn(route),
        *odds,
    )
    return "\n".join(parts)


def advice(plan: Plan) -> Iterator[str]:
    """A line for each roll that can fail, and under it one for each way that it can."""
    rolls = _rolls(plan.route)
    for (turn, _, check), fallbacks in groupby(
        plan.fallbacks, lambda f: (f.turn, f.square, f.check)
    ):
        doing = next((words for each, words in rolls if each == check), "roll")
        yield f"Turn {turn}: {doing} ({check.called}, {percent(check.chance)})."
        for each in fallbacks:
            hurt = f", {figure(each.damage)} damage on average" if each.damage else ""
            yield f"  If you {each.happens} ({percent(each.chance)}{hurt}){_then(plan, each)}."
    if plan.needs_a_failure:
        yield "You do not get there while your rolls pass. Keep on until one fails."


def _rolls(route: Route) -> Iterator[tuple[Check, str]]:
    """Each check in order, with what the creature is doing."""
    rushed: list[str] = []
    for step in route.steps:
        rushed += [step.square] * (step.gait is Gait.RUSH)
        start = route.map.name(step.start)
        for check in dict.fromkeys(step.checks):
            if check.purpose is Purpose.RUSH:
                yield check, f"rush {listed(rushed)}"
                rushed = []
            elif check.purpose is Purpose.FORCE:
                yield check, f"force the {step.why} from {start}"
            elif check.purpose is Purpose.TUMBLE:
                yield check, f"tumble past {check.against}"
            elif check.purpose is Purpose.SLIP:
                yield check, f"keep your feet at {step.square}"
            elif check.purpose is Purpose.LANDING:
                yield check, f"land upright at {step.square}"
            elif check.purpose is not Purpose.JUMP and step.kind in AIRBORNE:
                yield check, f"{check.purpose} on landing at {step.square}"
            elif step.move.wall > 0:
                doing = "jump to the top of" if check.purpose is Purpose.JUMP else "climb up"
                yield check, f"{doing} the wall from {start}"
            elif step.move.wall:
                yield check, f"climb down the wall to {step.square}"
            else:
                doing = verb(step) if check.purpose is Purpose.JUMP else check.purpose
                yield (
                    check,
                    f"{doing} from {start} {'to' if step.arrives else 'towards'} {step.square}",
                )


def _then(plan: Plan, fallback: Fallback) -> str:
    route = fallback.route
    if route is None:
        return ", you never arrive"
    turn = fallback.resumes - 1 + route.turns
    if not route.steps:
        when = "that turn" if turn == plan.route.turns else f"in turn {turn}"
        return f", you are there {when} all the same"
    if fallback.expected_turns != turn or fallback.never:
        lost = f", or never {percent(fallback.never)} of the time" if fallback.never else ""
        when = f"after {counted(round(fallback.expected_turns or 0, 2), 'turn')} on average{lost}"
    elif turn == plan.route.turns:
        when = f"in turn {turn} either way"
    else:
        when = f"in turn {turn}"
    return f", {listed(_next_things(plan, fallback, route.steps)) or 'go on'}: you get there {when}"


def _next_things(plan: Plan, fallback: Fallback, steps: Sequence[Step]) -> Iterator[str]:
    """What it does that is more than walking, in order, as far as the same roll if it makes it."""
    planned = {plan.route.trip.start, *(step.end for step in plan.route.steps)}
    # A roll that only knocked it down is not made again for the same ground.
    again = [
        index
        for index, step in enumerate(steps)
        if fallback.effect is not Effect.PROCEED and step.end in planned
        if any(check[:3] == fallback.check[:3] for check in step.checks)
    ]
    said = dict(_getting_up(steps))
    said |= {
        n: f"teleport to {it.square}" for n, it in enumerate(steps) if it.kind is Kind.TELEPORT
    }
    told = Gait.CRAWL, Gait.STAND, Gait.TELEPORT, Gait.DISENGAGE
    onward = [index for index, step in enumerate(steps) if step.gait not in told]
    if onward and (first := steps[onward[0]]).kind is Kind.CLIFF and not first.move.wall:
        hangs = first.start == first.end
        if hangs or steps[0].start not in planned:
            said[onward[0]] = "pull yourself up" if hangs else f"climb out at {first.square}"
            top = next((index for index in onward if steps[index].arrives), onward[0])
            onward, again = ([index for index in each if index > top] for each in (onward, again))

    aside = [index for index in onward if steps[index].end not in planned]
    if again:
        said = {index: words for index, words in said.items() if index < again[0]}
        said[again[0]] = "try again" + " without standing" * (steps[again[0]].gait is Gait.CRAWL)
    elif len(aside) > len(onward) // 2:
        said[aside[len(aside) // 2]] = f"go on by {steps[aside[len(aside) // 2]].square}"
    elif onward:
        said[onward[0]] = "go on"
    return (said[index] for index in sorted(said))


def _getting_up(steps: Sequence[Step]) -> Iterator[tuple[int, str]]:
    """How far it crawls and when it stands, after the failure and not after a later fall."""
    down = list(takewhile(lambda step: step.kind is not Kind.STAND and not step.move.fells, steps))
    if crawled := [n for n, step in enumerate(down) if step.gait is Gait.CRAWL and step.arrives]:
        yield crawled[-1], f"crawl to {steps[crawled[-1]].square}"
    if len(down) < len(steps) and steps[len(down)].kind is Kind.STAND:
        yield len(down), "stand up"
