"""One creature going for one enemy that stands still."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from gridsim.base.errors import LimitError
from gridsim.base.words import whole_percent
from gridsim.planning.answers.route import Route
from gridsim.planning.chances import exact_odds
from gridsim.world.creature import Creature

_LIKELY = 0.5  # the least chance that a player would plan on
_MOST_GAMBLES = 2  # that a table shows for a pair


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

    @cached_property
    def chances(self) -> dict[int, float]:
        """Of having attacked by each of those rounds."""
        best = accumulate(map(on_time, self.gambles), max)
        return {route.turns: chance for route, chance in zip(self.gambles, best, strict=True)}

    @property
    def words(self) -> str:
        gambles = list(self.chances.items())[-_MOST_GAMBLES:]
        rolled = ", ".join(f"{round} at {whole_percent(chance)}" for round, chance in gambles)
        words = f"{self.round or 'only by rolling'} ({rolled})" if rolled else self.round or "never"
        return f"{words}{', once the way is clear' * self.blocked}"

    def to_dict(self) -> dict[str, Any]:
        rolls = [{"round": round, "chance": chance} for round, chance in self.chances.items()]
        names = {"from": self.creature.name, "to": self.enemy.name}
        blocked = {"blocked": True} if self.blocked else {}
        return names | {"round": self.round, "with_rolls": rolls} | blocked


def on_time(route: Route) -> float:
    """The chance of attacking by the route's round. A failed roll may cost less than a turn."""
    try:
        return 1 if route.chance == 1 else round(exact_odds(route).chance_by(route.turns), 9)
    except LimitError:
        return route.chance


def sensible(routes: Sequence[Route]) -> Route:
    """The route that a player would take: the soonest that is likely to work, else the safest."""
    likely = (route for route in routes if route.chance >= _LIKELY)
    return min(likely, key=soonest, default=max(routes, key=lambda route: route.chance))


def soonest(route: Route) -> tuple[int, float]:
    return route.turns, -route.chance
