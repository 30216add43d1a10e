"""The best way to act, with what to do when each roll fails."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from gridsim.base.words import counted, percent
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.route import Route, check_to_dict
from gridsim.rules.dice.checks import Check
from gridsim.rules.outcomes import Effect


class Fallback(NamedTuple):
    """One way that a roll on a plan's route can fail."""

    check: Check
    turn: int  # in which it is rolled...
    square: str  # ...and from where
    chance: float  # when that roll is made
    effect: Effect  # of the roll: whether the move is still made, stalls, falls short...
    happens: str  # "fall prone at J8"
    damage: float  # of that, on average
    route: Route | None  # on from there while every roll passes; None if there is no way on
    resumes: int  # the turn that is that route's first
    expected_turns: float | None  # for the whole journey, after this failure
    never: float

    def to_dict(self) -> dict[str, Any]:
        route = self.route and self.route.to_dict()
        return self._asdict() | {"check": check_to_dict(self.check), "route": route}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Plan(Odds):
    """Exact best play. `print(plan)` gives it as advice."""

    by: int | None  # the deadline, if there is one
    upright: bool  # whether it has not arrived until it stands
    needs_a_failure: bool  # whether the route stops short, to wait for a fall that gets it there
    _fall_back: Callable[[], tuple[Fallback, ...]]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_fall_back": partial(tuple, self.fallbacks)}

    @property
    def text(self) -> str:
        from gridsim.planning.explain.plans import explain

        return explain(self)

    @property
    def is_sure(self) -> bool:
        """Whether the dice make no difference to when it arrives."""
        return set(self.arrived_by) <= {0, 1}

    @property
    def headline(self) -> str:
        """What was asked for, in a sentence."""
        turns = counted(round(self.expected_turns or 0, 2), "turn")
        turns += " on average" * (not self.is_sure)
        if self.never:
            turns += f" if it arrives, and never {percent(self.never)} of the time"
        if self.by is None:
            return f"{turns}."
        chance = self.chance_by(self.by)
        in_time = f"{percent(chance)} chance" if chance else "no chance"
        return f"{in_time} of being there by turn {self.by}; {turns}."

    @cached_property
    def fallbacks(self) -> tuple[Fallback, ...]:
        """In the order of the route's rolls."""
        return self._fall_back()

    def to_dict(self) -> dict[str, Any]:
        fallbacks = [each.to_dict() for each in self.fallbacks]
        more = {"by": self.by, "route": self.route.to_dict(), "fallbacks": fallbacks}
        return super().to_dict() | more
