"""The ways that a roll can turn out, and what every calculator's answer has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any, TypeVar

from gridsim.rules.arguments import given_creature
from gridsim.rules.dice.checks import Check, Degree, Roll
from gridsim.rules.outcomes import Effect
from gridsim.rules.readout import Readout, as_data
from gridsim.rules.sets.loading import Rules, load_rules
from gridsim.rules.turns.model import Turns, checked_dash, turns_for
from gridsim.world.creature import Creature

Weighed = TypeVar("Weighed", bound=Any)  # a dataclass with a `chance`


@dataclass(frozen=True)
class Outcome:
    """One way that things can turn out."""

    effect: str
    succeeds: bool = False
    feet: int = 0  # moved
    damage: float = 0  # on average
    prone: bool = False  # whether the one who rolled ends prone
    name: str = ""
    chance: float = 1.0
    setback: Effect | None = field(default=None, repr=False)  # to the tries that come after


@dataclass(frozen=True, repr=False, kw_only=True)
class Calculation(Readout):
    rules: str
    summary: str
    outcomes: tuple[Outcome, ...] = ()  # those that can happen, best first
    notes: tuple[str, ...] = ()

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"name": each.name, "chance": each.chance} | as_data(each) for each in self.outcomes
        ]

    def _shown_rows(self) -> list[dict[str, Any]]:
        return [
            {"outcome": each.name, "chance": each.chance, "effect": each.effect}
            for each in self.outcomes
            if each.name
        ]


def turns_of(
    rules: Rules, creature: Creature | None, numbers: dict[str, Any], dash: bool = False
) -> Turns:
    """The turn model of whoever a calculator is asked about."""
    rules = load_rules(rules)
    return turns_for(rules, given_creature(creature, numbers), checked_dash(rules, bool(dash)))


def degree_name(degree: Degree) -> str:
    return degree.name.lower().replace("_", " ")


def tallied(rolled: Iterable[Weighed]) -> tuple[Weighed, ...]:
    """The outcomes with the repeats joined, and their chances scaled to add up to 1."""
    weights: dict[Weighed, float] = defaultdict(float)
    for each, count in Counter(rolled).items():
        weights[replace(each, chance=1.0)] += each.chance * count
    total = fsum(weights.values())
    return tuple(replace(each, chance=settled(its / total)) for each, its in weights.items() if its)


def on_roll(outcome: Outcome, roll: Roll) -> Outcome:
    """The outcome, with the name and the chance of a roll that is all of one degree."""
    return replace(outcome, name=degree_name(roll.check.degree(roll.faces[0])), chance=roll.chance)


def by_degree(check: Check, effects: Mapping[Degree, Outcome]) -> tuple[Outcome, ...]:
    """The outcomes of a check, given what each degree of success does."""
    return tuple(on_roll(effects[degree], roll) for degree, roll in check.by_degree().items())


def success_chance(outcomes: Iterable[Outcome]) -> float:
    return settled(fsum(each.chance for each in outcomes if each.succeeds))


def average_damage(outcomes: Iterable[Outcome]) -> float:
    return settled(fsum(each.chance * each.damage for each in outcomes))


def settled(number: float) -> float:
    """A sum or product of chances without the noise in its last digits: 0.3, not 0.300...04."""
    return float(f"{number:.14g}")


def roll_words(check: Check) -> str:
    """A roll as it is called for at the table: "Athletics +5 against DC 15"."""
    return f"{check.skill} {check.modifier:+} against DC {check.dc}"
