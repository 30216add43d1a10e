"""When one creature can attack: each enemy, and the first of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gridsim.planning.answers.route import Route
from gridsim.reporting.finding import odds
from gridsim.world.creature import Creature

SLOW = 3  # a first attack in this round means two rounds of only walking
LIKELY = 0.5  # the least chance that a player would plan on
WORTH_TRYING = 0.2  # and the least that one would chance

_MOST_GAMBLES = 2  # that a table shows for a pair


class Meeting(NamedTuple):
    """One creature going for one enemy."""

    creature: Creature
    enemy: Creature
    routes: Sequence[Route]  # each later and safer than the last; `turns` is the attack's round

    @property
    def round(self) -> int | None:
        """With no roll that can fail; None for never."""
        return next((route.turns for route in self.routes if route.chance == 1), None)

    @property
    def gambles(self) -> list[Route]:
        """The best odds of attacking in each earlier round."""
        return [route for route in self.routes if route.chance < 1]

    @property
    def words(self) -> str:
        gambles = self.gambles[-_MOST_GAMBLES:]
        rolled = ", ".join(f"{route.turns} at {odds(route.chance)}" for route in gambles)
        return f"{self.round or '-'} ({rolled})" if rolled else str(self.round or "never")

    def to_dict(self) -> dict[str, Any]:
        rolls = [{"round": route.turns, "chance": route.chance} for route in self.gambles]
        names = {"from": self.creature.name, "to": self.enemy.name}
        return names | {"round": self.round, "with_rolls": rolls}


def sensible(routes: Sequence[Route]) -> Route:
    """The route that a player would take: the soonest that is likely to work, else the safest."""
    likely = (route for route in routes if route.chance >= LIKELY)
    return min(likely, key=soonest, default=max(routes, key=lambda route: route.chance))


class Arrival(NamedTuple):
    """A creature's first attack, on whichever enemy is nearest."""

    creature: Creature
    round: int | None  # with no roll that can fail
    gamble: Route | None  # the sensible way to attack sooner than that

    @property
    def words(self) -> str:
        safely = f"round {self.round}" if self.round else "never"
        if not self.gamble:
            return safely
        rolled = f"round {self.gamble.turns} at {odds(self.gamble.chance)}"
        return f"{safely}, or {rolled}" if self.round else f"only by rolling: {rolled}"


def soonest(route: Route) -> tuple[int, float]:
    return route.turns, -route.chance
