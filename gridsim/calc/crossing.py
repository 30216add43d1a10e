"""How long a climb or a swim takes."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from gridsim.base.errors import LimitError
from gridsim.base.numbers import whole_number
from gridsim.base.words import counted, percent
from gridsim.calc.outcomes import (
    Calculation,
    Outcome,
    degree_name,
    roll_words,
    settled,
    tallied,
    turns_of,
)
from gridsim.rules.arguments import given_creature, given_dc
from gridsim.rules.costing.moves import Gait, Ground
from gridsim.rules.costing.prices import Prices
from gridsim.rules.dice.checks import FACES, Check
from gridsim.rules.outcomes import Effect, outcome_of
from gridsim.rules.sets.loading import Rules
from gridsim.rules.turns.model import Turns, turns_for
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Difficulty, Surface, Terrain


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
    expected_turns: float | None = None  # as `odds` gives it; None if it never ends, or too long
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
    climber = given_creature(creature, numbers)
    return _crossing(rules, climber, Gait.CLIMB, feet, dc, difficult, dash)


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
    swimmer = given_creature(creature, numbers)
    return _crossing(rules, swimmer, Gait.SWIM, feet, dc, difficult, dash)


def _crossing(
    rules: Rules,
    creature: Creature,
    gait: Gait,
    feet: int | None,
    dc: Difficulty | None,
    difficult: bool,
    dash: bool,
) -> Crossing:
    turns = turns_of(rules, creature, {}, dash)
    rules, in_actions = turns.rules, turns.in_actions
    dc = dc if (number := given_dc(rules, dc)) is None else number
    surface = Surface.CLIMB if gait is Gait.CLIMB else Surface.WATER
    terrain = Terrain("", "", surface, int(difficult), climb=dc, swim=dc)
    feet = None if feet is None else whole_number("feet", feet, 1)
    step = Prices(rules, creature).step([Ground(terrain)], 0, False)
    ways = [way for way in step.ways if way.gait is gait]
    # An action is of one kind, and a speed of its own, listed last, is the one to use.
    ways = ways[-1:] if in_actions else ways
    pace = turns.most_squares(ways) * SQUARE_FEET
    if not pace:
        dashing = turns_for(rules, creature, dash=True).most_squares(ways)
        summary = f"It is too slow to {gait} even 5 ft{' without a Dash' if dashing else ''}."
        cost = min((way.feet for way in ways), default=0)
        return Crossing(rules=rules.name, summary=summary, cost=cost, pace=0, check=None, feet=feet)
    cost, check = ways[-1].feet, next(iter(ways[-1].stretch), None)
    leg = "action" if in_actions else "turn"
    each = "an action" if in_actions else f"a turn, at {cost} ft of movement for each 5 ft"
    roll = f"Each {leg} takes {roll_words(check)}: {percent(check.chance)}." if check else ""
    answer = Crossing(
        rules=rules.name,
        summary=f"It {gait}s {pace} ft {each}.",
        outcomes=_outcomes(turns, check, pace) if check else (),
        notes=(roll or "No roll is needed.",),
        cost=cost,
        pace=pace,
        check=check,
    )
    if feet is None:
        return answer

    legs, passes = ceil(feet / pace), check.chance if check else 1.0
    whole_turns, chance = ceil(legs / turns.legs_a_turn), settled(passes**legs)
    notes = [answer.summary, *answer.notes]
    fall_chance: float | None = 0.0
    expected = float(legs) if passes else None
    if check and passes:
        from gridsim.calc.played import played_out  # the other calculators need no engine

        try:
            expected, fall_chance = played_out(rules, creature, terrain, feet, bool(dash))
        except LimitError:
            expected, fall_chance = None, None if gait is Gait.CLIMB else 0.0
            notes.append(f"The {leg}s that it takes on average are too many to count.")
    if fall_chance:
        notes.append(f"The chance of a fall before the top is {percent(fall_chance)}.")
    if passes < 1 and expected:
        again = ", getting up and starting again after any fall" if fall_chance else ""
        average = counted(expected, leg) if expected < 1e6 else f"over a million {leg}s"
        notes.append(f"On average it takes {average}{again}.")
    takes = counted(legs, leg) + (f" ({counted(whole_turns, 'turn')})" if in_actions else "")
    passing = f" if every check passes ({percent(chance)})" if check else ""
    verdict = f"takes {takes}{passing}" if passes else "is beyond it"
    return replace(
        answer,
        summary=f"A {gait} of {feet} ft {verdict}.",
        notes=tuple(notes),
        feet=feet,
        turns=whole_turns,
        actions=legs if in_actions else None,
        chance=chance,
        fall_chance=fall_chance,
        expected_turns=None if in_actions else expected,
        expected_actions=expected if in_actions else None,
    )


def _outcomes(turns: Turns, check: Check, pace: int) -> tuple[Outcome, ...]:
    def outcome(face: int) -> Outcome:
        does, name = outcome_of(turns.rules, check, face), degree_name(check.degree(face))
        if does.falls:
            by = "" if check.degrees else f" by {turns.rules.checks.fall_margin} or more"
            return Outcome("It falls.", name=name + by)
        if does.effect is Effect.STALL:
            return Outcome("It makes no progress.", name=name)
        feet = pace + int(turns.further(check)) * (does.effect is Effect.GO_FURTHER)
        return Outcome(f"It {check.purpose}s {feet} ft.", True, feet, name=name)

    return tallied(map(outcome, reversed(FACES)))
