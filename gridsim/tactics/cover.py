"""What cover one creature has from another, or would have in each square."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, overload

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_COVER_SQUARES
from gridsim.base.words import counted, listed
from gridsim.planning.answers.answer import Answer, secret_fields
from gridsim.planning.pathfinder import Pathfinder
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.tactics.covering import degrees, giver
from gridsim.tactics.screens import CoverDegree
from gridsim.world.creature import SIZES, Creature
from gridsim.world.floor import Wall
from gridsim.world.map import Map, Where
from gridsim.world.players import to_draw_for_players
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import knows_secrets, players_side
from gridsim.world.sight.lines import has_line
from gridsim.world.sight.obstacles import LineOf, Obstacles, solids
from gridsim.world.sight.spaces import space_of, spaces_of
from gridsim.world.squares import Square
from gridsim.world.tokens import called, creature_on, placed


@overload
def cover(
    map: Map,
    attacker: Where | Creature,
    target: None = None,
    *,
    rules: Rules = None,
    diagonals: str | None = None,
    secret_doors: bool | None = None,
) -> "CoverMap": ...
@overload
def cover(
    map: Map,
    attacker: Where | Creature,
    target: Where | Creature,
    *,
    rules: Rules = None,
    diagonals: str | None = None,
    secret_doors: bool | None = None,
) -> "Cover": ...
def cover(
    map: Map,
    attacker: Where | Creature,
    target: Where | Creature | None = None,
    *,
    rules: Rules = None,
    diagonals: str | None = None,
    secret_doors: bool | None = None,
) -> "Cover | CoverMap":
    """The target's cover from the attacker. With no target, that of every square.

    Each is a creature or a square. An empty square stands for a Medium creature there.
    """
    finder = Pathfinder(map, rules=rules, diagonals=diagonals, secret_doors=secret_doors)
    map = finder.map
    shooter = placed(map, creature_on(map, attacker))
    knows = knows_secrets(map, shooter, players_side(map), secret_doors)
    if target is None:
        if map.heights.size > MAX_COVER_SQUARES:
            raise LimitError(
                f"The map has over {MAX_COVER_SQUARES:,} squares, too many to shade. Name a target."
            )
        return CoverMap(map, finder.rules, shooter, knows)
    if (aimed_at := placed(map, creature_on(map, target))) == shooter:
        raise QueryError(f"{called(map, shooter)} is both attacker and target. Name another.")
    return Cover(map, finder.rules, shooter, knows, aimed_at)


@dataclass(frozen=True, eq=False, repr=False)
class _FromOnePlace(Answer):
    map: Map
    rules: RuleSet
    shooter: Creature
    _knows: bool  # the secrets

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text}>"

    @property
    def attacker(self) -> str:
        return called(self.map, self.shooter)

    def for_players(self) -> Self:
        """The same question, asked of the players' map."""
        known = to_draw_for_players(self.map, players_side(self.map, self.shooter))
        ends: dict[str, Any] = {
            key: each for key, each in vars(self).items() if isinstance(each, Creature)
        }
        for key, each in ends.items():
            name = (
                each.name if self.map.find_creature(each.name) else self.map.name(each.squares[0])
            )
            if name == each.name and not known.find_creature(name):
                raise QueryError(
                    f"{name} is hidden from the players, so this has no players' version."
                )
            ends[key] = placed(known, creature_on(known, name))
        return replace(self, map=known, **ends)

    @property
    def _known(self) -> Map:
        return self.map if self._knows else as_it_seems(self.map)

    def _others(self, *ends: Creature) -> list[Creature]:
        """Those who may be in the way."""
        names = [each.name for each in ends]
        here = (each for each in self.map.creatures if each.at and each.enters == 1)
        return [each for each in here if each.name not in names]

    def _bonus(self, degree: int) -> int | None:
        return (0, *self.rules.cover.bonuses, None)[degree]


@dataclass(frozen=True, eq=False, repr=False)
class Cover(_FromOnePlace):
    """One target's cover from one attacker."""

    victim: Creature

    @property
    def target(self) -> str:
        return called(self.map, self.victim)

    @cached_property
    def degree(self) -> CoverDegree:
        return CoverDegree(degrees(*self._question).item())

    @property
    def cover(self) -> str:
        """As the rule set names it."""
        return self.rules.cover.names[self.degree]

    @property
    def bonus(self) -> int | None:
        """To its AC. With total cover it cannot be attacked, and there is none."""
        return self._bonus(self.degree)

    @property
    def given_by(self) -> str | None:
        """What gives the cover, as in "the crates at D2"."""
        return self.source and self.source[0]

    @cached_property
    def source(self) -> tuple[str, Square] | None:
        """That, and its square."""
        if not self.degree:
            return None
        among, index = giver(*self._question)
        if isinstance(among, Obstacles):
            return _obstacle(self._known, among, index)
        return among[index].name, among[index].squares[0]

    @property
    def in_range(self) -> bool | None:
        """None if the attacker has no range, or the target total cover."""
        if not self.shooter.range or self.degree == CoverDegree.TOTAL:
            return None
        map, rules, here, there, *_ = self._question
        within = self.shooter.range, rules.steps.diagonals
        return bool(has_line(map, LineOf.EFFECT, here, there, within)[0])

    @property
    def seen(self) -> bool:
        """Fog hides a target without covering it, and a wall of force does the opposite."""
        map, _, here, there, *_ = self._question
        return bool(has_line(map, LineOf.SIGHT, here, there)[0])

    @property
    def text(self) -> str:
        amount = f"{self.cover if self.degree else 'no'} cover from {self.attacker}"
        bonus = f" ({self.bonus:+} to AC)" if self.bonus else ""
        behind = f", behind {self.given_by}" if self.degree else ""
        lines = [f"{self.target} has {amount}{bonus}{behind}."]
        if self.degree == CoverDegree.TOTAL:
            lines.append(
                "It can be seen, but not attacked." if self.seen else "Neither can see the other."
            )
        elif not self.seen:
            lines.append(f"But neither can see the other, for the {_fog(self._known)}.")
        if self.in_range is False:
            lines.append(f"It is beyond {self.attacker}'s range of {self.shooter.range} ft.")
        return " ".join(lines)

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        seeming = replace(self.map, creatures=tuple(c for c in self.map.creatures if not c.secret))
        plain = replace(self, map=seeming, _knows=False)
        amount = plain.cover if plain.degree else "no"
        line = f"Secret: to the players it seems to have {amount} cover."
        return (line,) * (plain.degree != self.degree)

    def to_dict(self) -> dict[str, Any]:
        fields = ("attacker", "target", "cover", "bonus", "given_by", "seen", "in_range")
        return {key: getattr(self, key) for key in fields} | secret_fields(self.secrets)

    def to_rows(self) -> list[dict[str, Any]]:
        return [{key: value for key, value in self.to_dict().items() if key != "secrets"}]

    @property
    def _question(self) -> tuple[Map, RuleSet, Any, Any, Sequence[Creature], str]:
        map, ends = self._known, (self.shooter, self.victim)
        size = max((each.size for each in ends), key=SIZES.index)
        here, there = (space_of(map, each) for each in ends)
        return map, self.rules, here, there, self._others(*ends), size


@dataclass(frozen=True, eq=False, repr=False)
class CoverMap(_FromOnePlace):
    """The cover that a Medium creature would have in each square."""

    @cached_property
    def degrees(self) -> Ints:
        """Indexed [floor, row, column]; -1 where no one else can stand."""
        map, shooter = self._known, self.shooter
        ground = map.standing_room()
        for row, column, floor in shooter.squares if not shooter.altitude else ():
            ground[floor, row, column] = False
        cells, found = np.flatnonzero(ground), np.full(ground.shape, -1, np.int8)
        ends = space_of(map, shooter), spaces_of(Creature(), cells, map.heights.take(cells))
        size = max(shooter.size, "medium", key=SIZES.index)
        found[ground] = degrees(map, self.rules, *ends, self._others(shooter), size)
        return found

    @cached_property
    def obscured(self) -> Mask:
        """The squares that fog hides, short of total cover. Indexed [floor, row, column]."""
        map, found = self._known, (self.degrees >= 0) & (self.degrees < CoverDegree.TOTAL)
        cells = np.flatnonzero(found := found & bool(_fog(map)))
        ends = space_of(map, self.shooter), spaces_of(Creature(), cells, map.heights.take(cells))
        found.flat[cells] = ~has_line(map, LineOf.SIGHT, *ends)
        return np.asarray(found)

    @property
    def unseen(self) -> list[str]:
        """Their names."""
        return list(self.map.names_at(np.flatnonzero(self.obscured)))

    @cached_property
    def squares(self) -> Mapping[str, str]:
        """Each square's cover, by name."""
        return {name: self.rules.cover.names[degree] for name, degree in self._by_square()}

    @cached_property
    def enemies(self) -> tuple[Cover, ...]:
        """That of each of its enemies, at its own size and height. The most open come first."""
        foes = filter(self.shooter.opposes, self._others(self.shooter) * bool(self.shooter.name))
        found = (Cover(self.map, self.rules, self.shooter, self._knows, each) for each in foes)
        return tuple(sorted(found, key=lambda each: each.degree))

    @property
    def headline(self) -> str:
        counts = np.bincount(
            self.degrees[(self.degrees >= 0) & ~self.obscured], minlength=len(CoverDegree)
        ).tolist()
        kinds = [f"{counted(counts[0], 'square')} in the open"] + [
            f"{count} with {name} cover"
            for count, name in zip(counts[1:], self.rules.cover.names[1:], strict=True)
            if count
        ]
        if hidden := np.count_nonzero(self.obscured):
            kinds.append(f"{hidden} hidden by the {_fog(self._known)}")
        return f"From {self.attacker}: {listed(kinds)}."

    @property
    def text(self) -> str:
        hidden = [each.target for each in self.enemies if each.degree == CoverDegree.TOTAL]
        lines = [each.text for each in self.enemies if each.degree < CoverDegree.TOTAL]
        lines += [f"{listed(hidden)} {'have' if hidden[1:] else 'has'} total cover."] * bool(hidden)
        return "\n".join((self.headline, *lines))

    @property
    def secrets(self) -> tuple[str, ...]:
        hidden = [each.name for each in self._others(self.shooter) if each.secret]
        return (f"Secret: this counts {listed(hidden)}, hidden from the players.",) * bool(hidden)

    def to_dict(self) -> dict[str, Any]:
        enemies = [each.to_dict() for each in self.enemies]
        fields: dict[str, Any] = {"attacker": self.attacker, "squares": self.squares}
        fields |= {"unseen": self.unseen, "enemies": enemies}
        return fields | secret_fields(self.secrets)

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"square": name, "cover": self.rules.cover.names[degree], "bonus": self._bonus(degree)}
            for name, degree in self._by_square()
        ]

    def _by_square(self) -> "zip[tuple[str, int]]":
        cells = np.flatnonzero(self.degrees >= 0)
        names = self.map.names_at(cells)
        return zip(names, self.degrees.take(cells).tolist(), strict=True)


def _fog(map: Map) -> str:
    """The names of whatever obscures any square, as in "fog cloud or darkness"."""
    used = (map.legend[index] for index in np.unique([each.terrain for each in map.floors]))
    return listed(dict.fromkeys(each.name for each in used if each.obscured), "or")


def _obstacle(map: Map, things: Obstacles, index: int) -> tuple[str, Square]:
    """Its name, and a square that it is in or beside."""
    piece, wall = index - things.floors * things.area, None
    if piece < 0:
        floor = index // things.area
        sides = np.array([things.squares[["row", "column"]].item(index)])
    else:
        floor, number = things.pieces[["floor", "wall"]].item(piece)
        wall = map.floors[floor].walls[number] if number >= 0 else None
        middle = things.ends()[piece].reshape(2, 2).mean(axis=0)[::-1]
        sides = np.array([np.ceil(middle) - 1, np.floor(middle)], int)
    beside = (
        Square(row, column, floor)
        for row, column in sides.clip(0, np.subtract(map.shape, 1)).tolist()
    )
    square = min(beside, key=map.is_open_air)
    terrain, name = map.terrain_at(square), map.name(square)
    if wall:
        return f"the {_kind_of(wall)} by {name}", square
    if piece < 0 and (terrain.blocks or (terrain.cover and things is not solids(map))):
        return f"the {terrain.name} at {name}", square
    return f"the {'floor' if floor else 'ground'} at {name}", square


def _kind_of(wall: Wall) -> str:
    if wall.door:
        return str(wall.door)
    if wall.transparent:
        return wall.noun
    if wall.height is not None:
        return f"{wall.height} ft wall"
    if wall.cover:
        return "bars" if wall.cover == "half" else "arrow slit"
    return "wall" if wall.bars_way else "curtain"
