"""One creature going for one enemy that stands still."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK_FOR_A_CHANCE
from gridsim.base.words import whole_percent
from gridsim.planning.answers.route import Route
from gridsim.planning.chances import chance_in_time
from gridsim.world.creature import Creature

_LIKELY = 0.5  # the least chance that a player would plan on
_MOST_GAMBLES = 2  # that a table shows for a pair


class OnTime(NamedTuple):
    """The chance of attacking by a route's round. A failed roll may cost less than a turn."""

    chance: float
    at_least: bool = False  # whether failures were too many to weigh, and so counted as late

    @classmethod
    def of(cls, route: Route) -> "OnTime":
        try:
            return cls(1 if route.chance == 1 else chance_in_time(route, MAX_WORK_FOR_A_CHANCE))
        except LimitError:
            return cls(route.chance, at_least=True)

    @property
    def words(self) -> str:
        return whole_percent(self.chance) + " or more" * self.at_least

    def or_else(self, other: "OnTime") -> "OnTime":
        chance = max(self.chance, other.chance)
        return OnTime(chance, self.at_least and chance < 1)

    def to_dict(self) -> dict[str, Any]:
        return {"chance": self.chance} | ({"at_least": True} if self.at_least else {})


@dataclass(frozen=True, eq=False)
class Meeting:
    creature: Creature
    enemy: Creature
    routes: Sequence[Route]  # each later and safer than the last; `turns` is the attack's round
    blocked: bool = False  # by other creatures, so that the routes are for once they have moved

    @property
    def round(self) -> int | None:
        """With no roll that can fail; None for never."""
        return next((route.turns for route in self.routes if route.chance == 1), None)

    @property
    def gambles(self) -> list[Route]:
        """The likeliest way to attack in each earlier round."""
        return [route for route in self.routes if route.chance < 1]

    @property
    def chances(self) -> dict[int, float]:
        """Of having attacked by each of those rounds."""
        return {round: each.chance for round, each in self._on_time.items()}

    @property
    def words(self) -> str:
        gambles = list(self._on_time.items())[-_MOST_GAMBLES:]
        rolled = ", ".join(f"{round} at {each.words}" for round, each in gambles)
        words = f"{self.round or 'only by rolling'} ({rolled})" if rolled else self.round or "never"
        return f"{words}{', once the way is clear' * self.blocked}"

    def to_dict(self) -> dict[str, Any]:
        rolls = [{"round": round} | each.to_dict() for round, each in self._on_time.items()]
        names = {"from": self.creature.name, "to": self.enemy.name}
        blocked = {"blocked": True} if self.blocked else {}
        return names | {"round": self.round, "with_rolls": rolls} | blocked

    @cached_property
    def _on_time(self) -> dict[int, OnTime]:
        """A way to attack in an earlier round is also a way to attack by a later one."""
        best = accumulate(map(OnTime.of, self.gambles), lambda early, late: late.or_else(early))
        return {route.turns: each for route, each in zip(self.gambles, best, strict=True)}


def sensible(routes: Sequence[Route]) -> Route:
    """The route that a player would take: the soonest that is likely to work, else the safest."""
    likely = (route for route in routes if route.chance >= _LIKELY)
    return min(likely, key=soonest, default=max(routes, key=lambda route: route.chance))


def soonest(route: Route) -> tuple[int, float]:
    return route.turns, -route.chance
