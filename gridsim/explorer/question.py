"""What the explorer is asking about a map, and the answers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gridsim.base.errors import LimitError, QueryError, SquareError
from gridsim.base.words import did_you_mean, listed
from gridsim.planning.answers.plan import Plan
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.planning.keywords import KEYWORDS
from gridsim.planning.pathfinder import Pathfinder
from gridsim.rules.sets.choosing import rules_for
from gridsim.tactics.cover import Cover, CoverMap, cover
from gridsim.tactics.threats import Threats, threats
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where
from gridsim.world.squares import Square

_OWN = ("creature", "start", "goal", "turns", "dash", "risk", "floor")


@dataclass(frozen=True, eq=False)
class Question:
    map: Map
    creature: Creature | str | None = None  # a name, so that it follows its token
    start: Square | None = None  # None for where the creature stands
    goal: Where | None = None
    turns: int = 1
    dash: bool = False
    risk: float = 0
    floor: int | None = None  # the only one shown
    keywords: Mapping[str, Any] = field(default_factory=dict)  # for the Pathfinder

    def but(self, **changes: Any) -> "Question":
        """The question with other settings, which are checked now and not when it is drawn."""
        for key in changes.keys() - {*_OWN, *KEYWORDS}:
            raise QueryError(
                f'The explorer has no setting "{key}".{did_you_mean(key, _OWN + KEYWORDS)} '
                f"It has {listed(_OWN + KEYWORDS)}."
            )
        own = {key: self._resolved(key, changes[key]) for key in _OWN if key in changes}
        keywords = {key: changes[key] for key in KEYWORDS if key in changes}
        if "creature" not in own and self.map.find_creature(changes.get("start")):
            own |= {"creature": changes["start"], "start": None}
        asked = replace(self, keywords={**self.keywords, **keywords}, **own)
        if not keywords and "creature" not in own:
            vars(asked)["finder"] = self.finder  # which has its graph built
        if own.keys() <= {"goal", "floor"} and not keywords:
            vars(asked).update(_reach=self._reach, _threats=self._threats)
        elif isinstance(asked._reach, LimitError) or (own.get("start") and asked.reach is None):
            raise asked._reach  # type: ignore[misc]
        return asked

    def on(self, map: Map) -> "Question":
        """The question after an edit, without whatever that has taken off the map."""

        def if_there(where: Any) -> Any:
            if isinstance(where, Square) and map.shape != self.map.shape:
                return None  # the squares may have new names
            with suppress(SquareError):
                return where and map.locate(where) and where
            return None

        creature, floor = self.creature, self.floor
        if isinstance(creature, str) and not map.find_creature(creature):
            creature = None
        start, goal = if_there(self.start), if_there(self.goal)
        if creature is None and start is None:
            creature = first_creature(map)
        floor = floor if floor is not None and floor < len(map.floors) > 1 else None
        return replace(self, map=map, creature=creature, start=start, goal=goal, floor=floor)

    @property
    def ruling(self) -> dict[str, Any]:
        """The keywords of a Pathfinder."""
        keywords = dict(self.keywords)
        if not rules_for(self.map, keywords.get("rules")).turn.actions:
            keywords.pop("actions", None)  # kept, like `dash`, for when the rules switch back
        return keywords

    @cached_property
    def finder(self) -> Pathfinder:
        return Pathfinder(self.map, self.creature or Creature(), **self.ruling)

    @property
    def can_dash(self) -> bool:
        return not self.finder.rules.turn.actions

    @property
    def origin(self) -> Square | None:
        """Where routes begin: the start that was clicked, or else the creature's token."""
        mover = self.finder.creature
        return self.start or (self.map.find_creature(mover.name) or mover).at

    @property
    def reach(self) -> Reach | None:
        return self._reach if self.origin and isinstance(self._reach, Reach) else None

    @property
    def summary(self) -> str:
        """The reach in a few words, or why there is none."""
        if not self.origin:
            name = self.finder.creature.name
            placeable = self.map.find_creature(name)
            return f"{name} is not on the map." if placeable else "Click a square to start from."
        if not isinstance(reach := self._reach, Reach):
            return str(reach)
        return f"{reach.text}. {' '.join(reach.secrets)}" if reach.secrets else reach.text

    def route(self, goal: Where) -> Route:
        if not self.origin:
            raise QueryError(self.summary)
        return self.finder.route(self.origin, goal, **self._limits)

    def plan(self, goal: Where) -> Plan:
        if not self.origin:
            raise QueryError(self.summary)
        return self.finder.plan(self.origin, goal, self._limits["dash"])

    def threats(self, side: bool) -> Threats:
        """To the creature, or to its whole `side`. Its enemies take no risk."""
        mover = self.map.find_creature(self.finder.creature.name)
        if not mover:
            raise QueryError("Choose one of the map's creatures, to see who threatens it.")
        who = (side and mover.side) or mover.name
        if who not in self._threats:
            self._threats[who] = threats(self.map, who, **self.ruling)
        return self._threats[who]

    def cover(self, target: Where | None) -> Cover | CoverMap:
        if not self.origin:
            raise QueryError(self.summary)
        ruling = {key: self.ruling.get(key) for key in ("rules", "diagonals", "secret_doors")}
        return cover(self.map, replace(self.finder.creature, at=self.origin), target, **ruling)

    @cached_property
    def _threats(self) -> dict[str, Threats]:
        return {}

    @property
    def _limits(self) -> dict[str, Any]:
        return {"dash": self.dash and self.can_dash, "risk": self.risk}

    @cached_property
    def _reach(self) -> Reach | SquareError | LimitError:
        """An edit can take the ground from under the start, which must not undo the edit."""
        finder, limits = self.finder, self._limits
        try:
            # With no start there is nothing to show, but asking still checks the limits.
            return finder.reach(self.origin or Square(0, 0), self.turns, **limits)
        except (SquareError, LimitError) as error:
            return error

    def _resolved(self, key: str, value: Any) -> Any:
        if value is None:
            return None
        match key:
            case "start":
                return self.map.locate(value)
            case "goal":
                return value if self.map.find_creature(value) else self.map.locate(value)
            case "floor":
                return self.map.floor_index(value)
            case "risk" if value == "any":
                return 1
        return value


def first_creature(map: Map) -> str | None:
    return next((each.name for each in map.creatures if each.at), None)
