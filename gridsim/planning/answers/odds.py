"""How a route turns out once the dice are rolled."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from gridsim.base.words import figure, percent
from gridsim.planning.answers.answer import Answer, secret_fields
from gridsim.planning.answers.route import Route
from gridsim.world.creature import Creature
from gridsim.world.map import Map


@dataclass(frozen=True, eq=False, repr=False)
class Odds(Answer):
    """Exact chances, or the shares of `runs` simulated attempts."""

    route: Route
    arrived_by: tuple[float, ...]  # cumulative, from turn 1, until next to nothing is left
    expected_turns: float | None  # among the attempts that arrive; None if none does
    never: float
    expected_damage: float
    prone: float  # the chance of arriving prone
    runs: int | None = None
    story: tuple[str, ...] = ()  # the first simulated attempt, a line for each event
    _: KW_ONLY
    astray: tuple[str, ...] = ()  # the `secrets` that it meets only once a roll has failed

    def __repr__(self) -> str:
        planned = percent(self.chance_by(max(self.route.turns, 1)))
        kind, never = type(self).__name__, percent(self.never)
        return f"<{kind}: {planned} by turn {self.route.turns}, never {never}>"

    @property
    def map(self) -> Map:
        return self.route.map

    @property
    def movers(self) -> tuple[Creature, ...]:
        return self.route.movers

    @property
    def text(self) -> str:
        return self.turn_by_turn

    @property
    def turn_by_turn(self) -> str:
        """The chance of arriving by each turn, and the averages, in words."""
        return "\n".join((*self._by_turn(), self.summary))

    @property
    def details(self) -> list[str]:
        """What is left to say, after the turns on average and the chance of never arriving."""
        by_turn = self._by_turn()
        return [*by_turn * (len(by_turn) > 1), *self._harms()]

    def _by_turn(self) -> list[str]:
        lines, before = [], 0.0
        for turn, chance in enumerate(self.arrived_by, 1):
            if chance - before >= 0.005:
                lines.append(f"Arrives by turn {turn}: {percent(chance)}")
                before = chance
        return lines

    @property
    def secrets(self) -> tuple[str, ...]:
        return self.route.secrets + self.astray

    def chance_by(self, turn: int) -> float:
        """Of having arrived by the end of this turn."""
        return max(self.arrived_by[: max(turn, 0)], default=0)

    @property
    def summary(self) -> str:
        """The averages, in a sentence or two."""
        if self.expected_turns is None:
            parts = ["It never arrives."]
        else:
            when = ", when it arrives" if self.never else ""
            parts = [f"Expected turns{when}: {figure(self.expected_turns)}."]
            if self.never:
                parts.append(f"Never arrives: {percent(self.never)}.")
        return " ".join((*parts, *self._harms()))

    def _harms(self) -> list[str]:
        parts = [f"Arrives prone: {percent(self.prone)}."] if self.prone else []
        if self.expected_damage:
            parts.append(f"Expected damage: {figure(self.expected_damage)}.")
        return parts

    def to_rows(self) -> list[dict[str, Any]]:
        return [{"turn": turn, "arrived_by": p} for turn, p in enumerate(self.arrived_by, 1)]

    def to_dict(self) -> dict[str, Any]:
        fields = ("expected_turns", "never", "expected_damage", "prone", "runs")
        return {
            "arrived_by": list(self.arrived_by),
            **{field: getattr(self, field) for field in fields},
            "story": list(self.story),
            **secret_fields(self.secrets),
        }
