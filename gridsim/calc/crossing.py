"""How long a climb or a swim takes."""

from dataclasses import dataclass, replace
from itertools import permutations
from math import ceil, isfinite
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.numbers import whole_number
from gridsim.base.words import counted, percent
from gridsim.calc.outcomes import (
    Calculation,
    Outcome,
    degree_name,
    roll_words,
    settled,
    success_chance,
    tallied,
)
from gridsim.rules.arguments import given_creature, given_dc
from gridsim.rules.costing.abilities import climb_feet, swim_feet
from gridsim.rules.costing.moves import Ground, Way
from gridsim.rules.costing.prices import Prices
from gridsim.rules.dice.checks import FACES, Check, Degree
from gridsim.rules.sets.loading import Rules, load_rules
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Difficulty, Surface, Terrain

_FALLS = "It falls."


@dataclass(frozen=True, repr=False, kw_only=True)
class Crossing(Calculation):
    """A climb or a swim. The fields from `feet` on are None unless a distance is given."""

    cost: float  # feet of movement for each 5 ft
    pace: int  # feet gained in a turn, or in an action where a turn is actions
    check: Check | None  # rolled for each such turn or action
    feet: int | None = None
    turns: int | None = None  # on plain successes
    actions: int | None = None
    chance: float | None = None  # that so many checks all pass
    fall_chance: float | None = None  # before the top, trying again after each lesser failure
    expected_turns: float | None = None  # starting again after a fall; None if it never ends
    expected_actions: float | None = None


def climb(
    feet: int | None = None,
    creature: Creature | None = None,
    *,
    dc: Difficulty | None = None,
    difficult: bool = False,
    dash: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Crossing:
    """Climbing `feet` up a surface. With no `dc` it is the rules' usual climbing surface."""
    prices = Prices(load_rules(rules), given_creature(creature, numbers))
    surface = Terrain("", "", Surface.CLIMB, int(difficult), climb=_roll(prices, dc))
    return _crossing(prices, "climb", surface, feet, dash)


def swim(
    feet: int | None = None,
    creature: Creature | None = None,
    *,
    dc: Difficulty | None = None,
    difficult: bool = False,
    dash: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Crossing:
    """Swimming `feet`. With no `dc` the water is calm."""
    prices = Prices(load_rules(rules), given_creature(creature, numbers))
    water = Terrain("", "", Surface.WATER, int(difficult), swim=_roll(prices, dc))
    return _crossing(prices, "swim", water, feet, dash)


def speeds_a_turn(prices: Prices, dash: bool) -> int:
    """How many times its speed the creature may spend in a turn, or in an action."""
    if not prices.rules.turn.actions:
        return 1 + bool(dash) + prices.creature.bonus_dash
    if dash:
        raise QueryError(f"There is no Dash under {prices.rules.name}: a turn is actions.")
    return 1


def _roll(prices: Prices, dc: Difficulty | None) -> Difficulty | None:
    number = given_dc(prices.rules, dc)
    return dc if number is None else number


def _crossing(
    prices: Prices, gait: str, terrain: Terrain, feet: int | None, dash: bool
) -> Crossing:
    rules = prices.rules
    feet = None if feet is None else whole_number("feet", feet, 1)
    ways = [way for way in prices.step([Ground(terrain)], 0, False).ways if way.gait == gait]
    # An action is of one kind, and a speed of its own, listed last, is the one to use.
    ways = ways[-1:] if rules.turn.actions else ways
    pace = _squares(ways, speeds_a_turn(prices, dash)) * SQUARE_FEET
    if not pace:
        dashing = not rules.turn.actions and _squares(ways, speeds_a_turn(prices, True))
        summary = f"It is too slow to {gait} even 5 ft{' without a Dash' if dashing else ''}."
        cost = min((way.feet for way in ways), default=0)
        return Crossing(rules=rules.name, summary=summary, cost=cost, pace=0, check=None, feet=feet)
    cost, check = ways[-1].feet, next(iter(ways[-1].stretch), None)
    leg = "action" if rules.turn.actions else "turn"
    speed = f"It {gait}s {pace} ft " + (
        "an action" if rules.turn.actions else f"a turn, at {cost} ft of movement for each 5 ft"
    )
    roll = f"Each {leg} takes {roll_words(check)}: {percent(check.chance)}." if check else ""
    outcomes = _outcomes(prices, check, pace) if check else (Outcome("", True, pace),)
    answer = Crossing(
        rules=rules.name,
        summary=f"{speed}.",
        outcomes=outcomes if check else (),
        notes=(roll or "No roll is needed.",),
        cost=cost,
        pace=pace,
        check=check,
    )
    if feet is None:
        return answer

    legs = ceil(feet / pace)
    turns = ceil(legs / (rules.turn.actions or 1))
    chance = settled(success_chance(outcomes) ** legs)
    fall_chance, expected = _played_out(outcomes, ceil(feet / SQUARE_FEET))
    takes = counted(legs, leg) + (f" ({counted(turns, 'turn')})" if rules.turn.actions else "")
    notes = [answer.summary, *answer.notes]
    if fall_chance:
        notes.append(f"The chance of a fall before the top is {percent(fall_chance)}.")
    if 0 < success_chance(outcomes) < 1 and expected:
        again = ", starting again after any fall" if fall_chance else ""
        average = counted(expected, leg) if expected < 1e6 else f"over a million {leg}s"
        notes.append(f"On average it takes {average}{again}.")
    passing = f" if every check passes ({percent(chance)})" if check else ""
    verdict = f"takes {takes}{passing}" if success_chance(outcomes) else "is beyond it"
    return replace(
        answer,
        summary=f"A {gait} of {feet} ft {verdict}.",
        notes=tuple(notes),
        feet=feet,
        turns=turns,
        actions=legs if rules.turn.actions else None,
        chance=chance,
        fall_chance=fall_chance,
        expected_turns=None if rules.turn.actions else expected,
        expected_actions=expected if rules.turn.actions else None,
    )


def _squares(ways: list[Way], speeds: int) -> int:
    """The most squares in a turn. One count of feet spent runs through every way used."""

    def in_order(order: tuple[Way, ...]) -> int:
        squares, spent = 0, 0.0
        for way in order:
            more = max(0, int((way.speed * speeds - spent) // way.feet))
            squares, spent = squares + more, spent + more * way.feet
        return squares

    return max(map(in_order, permutations(ways)))


def _outcomes(prices: Prices, check: Check, pace: int) -> tuple[Outcome, ...]:
    rules, climbing = prices.rules, check.purpose == "climb"
    best = pace
    if rules.turn.actions:
        best = max(pace, (climb_feet if climbing else swim_feet)(rules, prices.creature.speed)[1])

    def outcome(face: int) -> Outcome:
        degree, name = check.degree(face), degree_name(check.degree(face))
        if degree >= Degree.SUCCESS:
            feet = best if degree is Degree.CRITICAL_SUCCESS else pace
            return Outcome(f"It {check.purpose}s {feet} ft.", True, feet, name=name)
        margin = rules.checks.fall_margin
        if climbing and degree is Degree.CRITICAL_FAILURE:
            return Outcome(_FALLS, name=name)
        if climbing and not check.degrees and face + check.modifier <= check.dc - margin:
            return Outcome(_FALLS, name=f"failure by {margin} or more")
        return Outcome("It makes no progress.", name=name)

    return tallied(map(outcome, reversed(FACES)))


def _played_out(outcomes: tuple[Outcome, ...], squares: int) -> tuple[float, float | None]:
    """The chance of falling on the way, and the rolls that it takes to finish on average."""
    gains = [(each.chance, each.feet // SQUARE_FEET) for each in outcomes if each.succeeds]
    falls = sum(each.chance for each in outcomes if each.effect == _FALLS)
    if not gains:
        return 0.0, None
    # From each square: the chance of finishing with no fall, and the rolls until either happens.
    finishes, rolls = [1.0] * (squares + 1), [0.0] * (squares + 1)
    for done in reversed(range(squares)):
        ahead = [(chance, min(squares, done + gain)) for chance, gain in gains]
        # At the foot there is nowhere to fall, so a fall there is one more failure.
        decisive = sum(chance for chance, _ in ahead) + (falls if done else 0)
        finishes[done] = sum(chance * finishes[to] for chance, to in ahead) / decisive
        rolls[done] = (1 + sum(chance * rolls[to] for chance, to in ahead)) / decisive
    expected = rolls[0] / finishes[0] if finishes[0] else float("inf")
    fall_chance = round(1 - finishes[0], 14) if falls else 0.0
    return fall_chance, settled(expected) if isfinite(expected) else None
