"""A route in words that a game master can read out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gridsim.base.words import counted, figure, listed
from gridsim.planning.answers.route import Route, Step, Turn
from gridsim.rules.costing.creatures import an_attack, attack_name
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.rules.costing.prices import LEVEL
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.turns.prone import prone_notes, standing_notes
from gridsim.world.squares import SQUARE_FEET

_STAKES = {
    Purpose.RUSH: "or fall prone",
    Purpose.LANDING: "or land prone",
    Purpose.SLIP: "or fall prone",
    Purpose.JUMP: "to make the jump",
    Purpose.CLIMB: "to climb",
    Purpose.SWIM: "to swim",
    Purpose.BALANCE: "to keep its balance",
    Purpose.FORCE: "to force it",
    Purpose.TUMBLE: "to tumble past",
}
_AFTER = (Purpose.RUSH, Purpose.LANDING, Purpose.FORCE)  # told after the step, and not before
_PIECED = (Kind.CLIFF, Kind.LINK)


def explain(route: Route) -> str:
    """A headline, each turn's stretches with their cost and rolls, and any notes."""
    return "\n".join((f"{journey(route)}: {route.summary}.", *turn_by_turn(route)))


def journey(route: Route) -> str:
    """Who goes where: "Pip, J4 to J14"."""
    who = f"{route.trip.creature.name}, " if route.trip.creature.name else ""
    return f"{who}{route.squares[0]} to {route.squares[-1]}"


def turn_by_turn(route: Route) -> list[str]:
    lines = [] if route.steps else ["It is there already."]
    for turn in route.by_turn:
        lines.append(_heading(route, turn))
        for action, steps in groupby(turn.steps, key=lambda step: step.action):
            told = list(_stretches(route, list(steps)))
            number = f"Action {action}: " if action else ""
            lines += [
                f"  {number}{told[0]}",
                *(f"  {' ' * len(number)}{line}" for line in told[1:]),
            ]
    return [*lines, *route.notes]


def notes(route: Route) -> tuple[str, ...]:
    """What else the table should know."""
    found = []
    if attacks := route.opportunity_attacks:
        attackers = listed(dict.fromkeys(attacks))
        found.append(
            f"It provokes {counted(len(attacks), attack_name(route.trip.rules))}: {attackers}."
        )
    if any(step.kind is Kind.STAND for step in route.steps):
        found += standing_notes(route.trip.rules)
    if route.prone:
        found += ["It ends prone.", *prone_notes(route.trip.rules)]
    climbs = (step for step in route.steps if step.kind is Kind.CLIFF and step.way)
    easy = {
        "wall" if step.move.wall else "cliff"
        for step in climbs
        if step.way and not step.way.stretch
    }
    found += [f"The {climbed} needs no roll." for climbed in sorted(easy)]
    return (*found, *route.secrets)


def roll(check: Check) -> str:
    """A check and what hangs on it."""
    return f"{check} {_STAKES[check.purpose]} {check.against}".rstrip()


def _heading(route: Route, turn: Turn) -> str:
    parts = [f"{figure(turn.feet)} ft"]
    if turn.dashes:
        parts.append(f"with {listed(route.dashes_in(turn))}")
    doors = [
        step.move.door for step in turn.steps if step.kind is Kind.DOOR and step.action is None
    ]
    if len(doors) > 1 or any(door and door.state != "closed" for door in doors):
        parts.append("its action spent on a door")
    return f"Turn {turn.number} ({', '.join(parts)})"


def _stretches(route: Route, steps: Sequence[Step]) -> Iterator[str]:
    """A line for each run of like steps, and one for each wound, attack and roll that can fail."""
    run: list[Step] = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        run.append(step)
        closes = any(check.purpose is Purpose.RUSH for check in step.risky_checks)
        if following and not closes and _continues(step, following):
            continue
        first = run[0]
        before = (check for check in first.risky_checks if check.purpose not in _AFTER)
        yield from (f"roll {roll(check)}" for check in before)
        yield from (f"{enemy} gets {an_attack(route.trip.rules)}" for enemy in first.provokes)
        yield _stretch(route, run) + _cannot_fail(run)
        yield from (f"roll {roll(check)}" for check in step.risky_checks if check.purpose in _AFTER)
        if step.damage and step.move.hazard.average:
            yield f"take {step.move.hazard} damage{' a square' * (len(run) > 1)}"
        run = []


def _cannot_fail(run: Sequence[Step]) -> str:
    sure = dict.fromkeys(check.called for step in run for check in step.checks if check.chance == 1)
    return f"; {listed(sure)} cannot fail" if sure else ""


def _continues(step: Step, following: Step) -> bool:
    alike = all(getattr(step, key) == getattr(following, key) for key in ("gait", "kind", "damage"))
    fresh = following.provokes or any(
        check.purpose is not Purpose.RUSH for check in following.risky_checks
    )
    single = step.kind in (Kind.JUMP, Kind.LEDGE, Kind.DROP, Kind.DOOR) or (
        step.kind in _PIECED and step.arrives
    )
    return alike and _reason(step) == _reason(following) and not fresh and not single


def _reason(step: Step) -> str:
    return step.way.why if step.way else step.why


def _stretch(route: Route, run: Sequence[Step]) -> str:
    last, feet = run[-1], figure(sum(step.feet for step in run))
    if last.kind is Kind.DOOR:
        door = last.why.removeprefix("closed ")
        return f"{'Force Open' if last.action and last.checks else 'open'} the {door}"
    if last.kind is Kind.DISENGAGE:
        return f"Disengage ({last.why})"
    if last.kind is Kind.TELEPORT:
        cost = "this action and the one before" if last.action else "bonus action"
        return f"teleport to {last.square} ({cost})"
    if last.kind is Kind.STAND:
        return f"stand up: {feet} ft" if last.feet else "stand up"

    costs = {step.way.feet for step in run if step.way}
    dear = len(run) > 1 and len(costs) == 1 and costs != {SQUARE_FEET}
    extra = sum(step.feet - step.way.feet for step in run if step.way)
    ground, each = _reason(last), "for each 5 ft" if last.kind is Kind.CLIFF else "a square"
    if (terrain := route.map.terrain_at(last.end)).door:  # which is open by now
        ground = ground.replace(terrain.name, "doorway")
    reasons = [ground] * (ground not in (LEVEL, "flying"))
    reasons += [f"{figure(costs.pop())} ft {each}"] if dear else []
    reasons += [f"+{figure(extra)} for diagonals"] if extra else []
    cost = f"{feet} ft ({', '.join(reasons)})" if reasons else f"{feet} ft"
    doing = verb(run[0])

    if last.kind is Kind.CLIFF:
        heights = route.trip.planner.graph.layout.altitude  # of its whole space, if it is big
        start, end = (int(heights[route.map.cell(at)]) for at in (last.start, last.end))
        rise, left = "down" if end < start else "up", abs(end - last.altitude)
        where = f"to {last.square}" if last.arrives else f"towards {last.square}, {left} ft to go"
        if last.move.wall > 0:
            rise, left = "up", start + last.move.wall - last.altitude
            where = "to the top of the wall" if last.arrives else f"the wall, {left} ft to go"
        elif last.move.wall:
            rise = "down the far side of the wall"
        return f"{doing} {rise} {where}: {cost}"
    if last.move.wall:
        return f"{doing} to the top of the wall: {cost}"
    if last.kind is Kind.LINK:
        where = "to" if last.arrives else "part of the way to"
        return f"{doing} {where} {last.square}: {feet} ft ({_reason(last)})"
    names = [step.square for step in run if step.start != step.end]
    if not names and last.kind is not Kind.FLY:
        return f"spread out at {last.square}: {cost}"
    if not names:
        return f"fly straight to a height of {last.altitude} ft: {cost}"
    height = (
        f", to a height of {last.altitude} ft"
        if last.kind is Kind.FLY and _reason(last) != "flying"
        else ""
    )
    return f"{doing} to {', '.join(names)}{height}: {cost}"


def verb(step: Step) -> str:
    """Where a turn is made of actions, they go by their proper names."""
    word = {Kind.DROP: "drop", Kind.LINK: "go" if step.gait is Gait.WALK else step.gait}.get(
        step.kind, step.gait
    )
    if not step.action:
        return word
    if step.gait is Gait.JUMP:
        return "Long Jump" if step.move.running else "Leap"
    if any(check.purpose is Purpose.TUMBLE for check in step.checks):
        return "Tumble Through"
    return "Stride" if step.gait is Gait.WALK and step.kind is not Kind.DROP else word.title()
