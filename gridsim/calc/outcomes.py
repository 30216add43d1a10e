"""The ways that a roll can turn out, and what every calculator's answer has."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import fsum
from typing import Any

from gridsim.rules.dice.checks import FACES, Check, Degree
from gridsim.rules.result import Result, plain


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


@dataclass(frozen=True, repr=False, kw_only=True)
class Calculation(Result):
    rules: str
    summary: str
    outcomes: tuple[Outcome, ...] = ()  # those that can happen, best first
    notes: tuple[str, ...] = ()

    def to_rows(self) -> list[dict[str, Any]]:
        return [{"name": each.name, "chance": each.chance} | plain(each) for each in self.outcomes]

    def _shown_rows(self) -> list[dict[str, Any]]:
        return [
            {"outcome": each.name, "chance": each.chance, "effect": each.effect}
            for each in self.outcomes
            if each.name
        ]


def degree_name(degree: Degree) -> str:
    return degree.name.lower().replace("_", " ")


def tallied(rolled: Iterable[Outcome]) -> tuple[Outcome, ...]:
    """Equally likely outcomes, with the repeats joined and each one's chance set."""
    counts = Counter(rolled)
    return tuple(replace(each, chance=count / counts.total()) for each, count in counts.items())


def by_degree(check: Check, effects: Mapping[Degree, Outcome]) -> tuple[Outcome, ...]:
    """The outcomes of a check, given what each degree of success does."""
    degrees = map(check.degree, reversed(FACES))
    return tallied(replace(effects[degree], name=degree_name(degree)) for degree in degrees)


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
