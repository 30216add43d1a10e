"""What comes of many runs in which everyone moves.

Squares are names, shares are of runs, and a list by round starts at round 1.
"""

from dataclasses import dataclass, fields
from math import sqrt
from typing import Any, NamedTuple

from gridsim.base.words import counted
from gridsim.planning.answers.answer import Answer, secret_fields
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.geometry import steps_apart
from gridsim.world.map import Map

_Z = 1.96  # standard errors in a margin that holds 19 times in 20

ByRound = tuple[float, ...]


class Feature(NamedTuple):
    """A part of the map that is there to be used."""

    kind: str  # bridge, door, ford, swim, climb, jump or link
    name: str  # to follow "the"
    squares: tuple[str, ...]
    share: float  # in which anyone uses it
    by: dict[str, float]
    secret: bool


class Jam(NamedTuple):
    """A creature that is kept from attacking by its own side."""

    who: str
    behind: tuple[str, ...]  # at that square, commonest first
    square: str  # where it most often waits, or where an ally turns it aside
    share: float  # in which it loses a turn so
    turns: float  # lost in such a run, on average


class Mishap(NamedTuple):
    who: str
    kind: str  # fall, lost, prone, hazard, attack or trap
    what: str  # to follow the name
    square: str  # where it most often happens
    squares: dict[str, float]
    share: float
    damage: float  # from the ground, on average, in a run in which it happens


class Catch(NamedTuple):
    who: str
    square: str  # the quarry's
    share: float


class StoryTurn(NamedTuple):
    round: int
    who: str
    path: tuple[str, ...]  # from where it starts to where it ends
    after: Creature  # as it is left; with no square once it is off the map
    target: str | None  # whom it attacks, or catches
    ranged: bool
    opened: tuple[str, ...]  # doors
    words: str  # to follow the name


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Played(Answer):
    """What the opening rounds, a race and a chase have in common."""

    map: Map
    rules: RuleSet
    runs: int
    rounds: int
    seed: int
    order: tuple[str, ...] | None
    rolled: bool  # whether any die had a say, initiative included
    used_squares: dict[str, float]
    features: tuple[Feature, ...]
    mishaps: tuple[Mishap, ...]
    no_way: dict[str, float]  # to its aim on some turn, even with no one in the way
    story: tuple[tuple[StoryTurn, ...], ...]  # one typical run, by round
    tactics: str
    notes: tuple[str, ...]
    cast: tuple[Creature, ...]  # those who take turns

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {counted(self.runs, 'run')}: {self.headline}>"

    @property
    def movers(self) -> tuple[Creature, ...]:
        return self.cast

    @property
    def margin(self) -> float:
        """The widest of any share's."""
        return self.margin_of(0.5)

    def margin_of(self, share: float) -> float:
        """How far the true chance may be from this share, by Wilson's interval."""
        weight = _Z**2 / self.runs
        spread = sqrt(weight * (share * (1 - share) + weight / 4))
        return round((spread + weight * abs(share - 0.5)) / (1 + weight), 4) * self.rolled

    @property
    def headline(self) -> str:
        """What was asked for, in a sentence."""
        from gridsim.rounds.words import headline

        return headline(self)

    @property
    def text(self) -> str:
        from gridsim.rounds.words import told

        return told(self)

    @property
    def story_text(self) -> str:
        from gridsim.rounds.words import story_told

        return story_told(self)

    @property
    def secrets(self) -> tuple[str, ...]:
        from gridsim.rounds.words import secrets

        return tuple(secrets(self))

    @property
    def caveats(self) -> tuple[str, ...]:
        return (*self.notes, *super().caveats)

    def to_dict(self) -> dict[str, Any]:
        names = [each.name for each in fields(self) if each.name not in ("map", "rules", "cast")]
        data = {name: self._plain(getattr(self, name)) for name in names}
        return data | {"margin": self.margin} | secret_fields(self.secrets)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Creature):
            at = value.at and self.map.name(value.at)
            return {"at": at, "altitude": value.altitude, "prone": value.prone}
        if hasattr(value, "_asdict"):
            value = value._asdict()
        if isinstance(value, dict):
            return {key: self._plain(each) for key, each in value.items()}
        return list(map(self._plain, value)) if isinstance(value, tuple) else value


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Play(Played):
    """The opening rounds of a fight. An attack is a blow or a shot."""

    attacks_by: dict[str, ByRound]
    melee_by: ByRound  # the first blow
    melee_squares: dict[str, float]  # a blow is struck from it, or at it
    jams: tuple[Jam, ...]
    attacked_by: dict[str, ByRound]
    struck_by: dict[str, ByRound]  # attacked in melee
    arrives_by: dict[str, ByRound]  # those with somewhere to go
    blows: dict[str, float]  # in a run, on average
    shots: dict[str, float]

    @property
    def thickest(self) -> str:
        """The square that sees most blows, if any does. Of near equals, that with most round it."""
        shares = {self.map.locate(name): share for name, share in self.melee_squares.items()}
        most = max(shares.values(), default=0)
        tops = sorted(square for square, share in shares.items() if share >= 0.9 * most)
        around = (sum(s for at, s in shares.items() if steps_apart(at, top) <= 1) for top in tops)
        return self.map.name(max(zip(around, tops, strict=True))[1]) if tops else ""

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "creature": name,
                "round": index + 1,
                "attacks_by": share,
                "attacked_by": self.attacked_by[name][index],
                "arrives_by": self.arrives_by[name][index] if name in self.arrives_by else None,
            }
            for name, shares in self.attacks_by.items()
            for index, share in enumerate(shares)
        ]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Race(Played):
    goal: str
    goal_square: str
    first: dict[str, float]
    nobody: float
    arrives_by: dict[str, ByRound]

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"creature": name, "first": self.first[name], "round": number, "arrives_by": share}
            for name, shares in self.arrives_by.items()
            for number, share in enumerate(shares, 1)
        ]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Chase(Played):
    quarry: str
    to: str
    goal_square: str
    escapes: float
    escapes_by: ByRound
    caught_by: ByRound
    lost: float  # the quarry falls out of sight
    unsettled: float
    catches: tuple[Catch, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        shares = enumerate(zip(self.escapes_by, self.caught_by, strict=True), 1)
        return [{"round": number, "escapes_by": a, "caught_by": b} for number, (a, b) in shares]
