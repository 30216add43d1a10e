"""Which squares the enemy can attack next turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_ENEMIES
from gridsim.base.words import counted, few, listed
from gridsim.planning.answers.answer import Answer, secret_fields
from gridsim.planning.arguments import accepted_risk, switch
from gridsim.planning.explain.obstacles import check_footing
from gridsim.planning.keywords import Ruling
from gridsim.planning.pathfinder import Pathfinder
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import checked_dash
from gridsim.tactics.danger import Danger, Enemy
from gridsim.tactics.spots import Spot, advice, best_spots
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.players import to_draw_for_players
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import creature_or_side, is_on, players_side
from gridsim.world.sight.spaces import space_of


class Threat(NamedTuple):
    """The enemies who could attack someone in one place."""

    melee: list[str]
    ranged: list[str]

    @property
    def fate(self) -> str:
        """What can be done to that someone, to follow their name."""
        shooters = [each for each in self.ranged if each not in self.melee]
        ways = [f"reached by {few(self.melee)}"] * bool(self.melee)
        ways += [f"shot by {few(shooters)}"] * bool(shooters)
        return f"can be {', and '.join(ways)}" if ways else "cannot be attacked"


def threats(
    map: Map,
    who: str,
    risk: float = 0,
    dash: bool = False,
    *,
    rules: str | Path | RuleSet | None = None,
    **ruling: Unpack[Ruling],
) -> "Threats":
    """For each square, the enemies of a creature or a side who could attack someone there.

    They move first, and keep their action. `risk` lets them roll. `dash` lets a creature Dash to
    its `spots`. The other keywords are those of `Pathfinder`.
    """
    finder = Pathfinder(map, rules=rules, **ruling)
    dash = checked_dash(finder.rules, switch("dash", dash))
    return Threats(finder.map, finder.rules, _named(map, who), accepted_risk(risk), dash, ruling)


@dataclass(frozen=True, eq=False, repr=False)
class Threats(Answer):
    """The danger zone, and for one creature the best squares to end its move on."""

    map: Map
    rules: RuleSet
    who: str
    risk: float
    dash: bool
    _ruling: Ruling

    def __post_init__(self) -> None:
        _ = self.dangers  # so that a question that cannot be answered is refused as it is asked

    def __repr__(self) -> str:
        return f"<Threats: {self.headline}>"

    @cached_property
    def dangers(self) -> dict[str, Danger]:
        """For each enemy, the cells that it threatens."""
        # A big creature's own size counts for its spots. A square is for one that fits in it.
        victim = self.creature
        if not victim or victim.span > 1:
            victim = Creature(name=self.who, side=self.ours[0].side)
        return {each.creature.name: each.zone(victim, self.ground) for each in self._enemies}

    @cached_property
    def squares(self) -> Mapping[str, Threat]:
        """By name, each square that anyone threatens."""
        cells = np.flatnonzero(self.counts.any(axis=0))
        found = {cell: Threat([], []) for cell in cells.tolist()}
        for name, danger in self.dangers.items():
            for way, some in enumerate(danger):
                for cell in some.tolist():
                    found[cell][way].append(name)
        return dict(zip(self.map.names_at(cells), found.values(), strict=True))

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        """The squares that one creature can get to this turn, best first. A side has none."""
        if not self.creature:
            return ()
        planner = self._finder(self._present, self._ruling).planner_for(self.creature, None)
        check_footing(planner)
        return best_spots(planner, self._enemies, self.dash)

    @cached_property
    def counts(self) -> Ints:
        """How many threaten each square, indexed [melee, ranged or either, floor, row, column]."""
        counts = np.zeros((3, self.map.heights.size), np.int16)
        for melee, ranged in self.dangers.values():
            counts[0, melee] += 1
            counts[1, ranged] += 1
            counts[2, np.concatenate([melee, ranged])] += 1
        return counts.reshape(3, *self.map.heights.shape)

    @cached_property
    def ground(self) -> Mask:
        """The squares that someone could stand in, indexed [floor, row, column]."""
        ground = self.map.standing_room()
        for enemy in filter(self.ours[0].opposes, self._present.creatures):
            for row, column, floor in enemy.squares if not enemy.altitude else ():
                ground[floor, row : row + 1, column : column + 1] = False
        return ground

    @property
    def creature(self) -> Creature | None:
        """The one that it is about, unless that is a side."""
        return self.map.find_creature(self.who)

    @property
    def movers(self) -> tuple[Creature, ...]:
        return (*(each.creature for each in self._enemies), *filter(None, [self.creature]))

    @cached_property
    def standing(self) -> dict[str, Threat]:
        """Who threatens each of its creatures where it stands, by name."""
        found = {each.name: Threat([], []) for each in self.ours}
        for each in self.ours:
            for enemy in self._enemies:
                danger = enemy.reaching(each.altitude).threatens(each, space_of(self.map, each))
                for names, places in zip(found[each.name], danger, strict=True):
                    names += [enemy.creature.name] * len(places)
        return found

    @property
    def headline(self) -> str:
        if not self._enemies:
            return f"No one threatens {self.who}: no enemy on the map can attack."
        melee, anyone = (int(np.count_nonzero(self.counts[way])) for way in (0, 2))
        kinds = [f"{counted(melee, 'square')} in melee"]
        kinds += [f"{anyone - melee} more at range"] * (anyone > melee)
        safe = np.count_nonzero(self.ground) - anyone
        rest = f"{safe} {'is' if safe == 1 else 'are'} safe" if safe else "None is safe"
        enemies = few(self.dangers) if len(self.dangers) < 3 else f"{len(self.dangers)} enemies"
        rolling = ", if their rolls pass," if self.risk else ""
        return f"Next turn{rolling} {enemies} can attack {listed(kinds)}. {rest}."

    @property
    def text(self) -> str:
        standing = self._where_they_stand() if self._enemies else []
        lines = [*standing, self.headline] if self.creature else [self.headline, *standing]
        if self._enemies and self.spots:
            lines += ["", f"The best squares for {self.who} this turn:"]
            lines += [f"  {line}" for line in advice(self.spots, *self.standing[self.who])]
        return "\n".join(lines)

    @property
    def caveats(self) -> tuple[str, ...]:
        return (*self.notes, *super().caveats)

    @property
    def notes(self) -> tuple[str, ...]:
        """Who is left out."""
        foes = [each for each in self.map.creatures if each.at and self.ours[0].opposes(each)]
        idle = [f"{each.name} (incapacitated)" for each in foes if each.incapacitated]
        idle += [f"{each.name} (enters in round {each.enters})" for each in foes if each.enters > 1]
        return (f"Not counted: {few(idle)}.",) * bool(idle)

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        hidden = [each.creature.name for each in self._enemies if each.creature.secret]
        lines = [f"Secret: this counts {few(hidden)}, hidden from the players."] * bool(hidden)
        if as_it_seems(self.map) is not self.map and self._ruling.get("secret_doors") is not False:
            unaware = replace(self, _ruling=self._ruling | {"secret_doors": False})
            more = (self.counts[:2] > unaware.counts[:2]).any(axis=0)
            if count := int((more & as_it_seems(self.map).standing_room()).sum()):
                lines.append(
                    f"Secret: some threats to {counted(count, 'square')} come by a secret way."
                )
        return tuple(lines)

    def for_players(self) -> "Threats":
        """The same question, asked of the players' map."""
        side = players_side(self.map, self.ours[0])
        known = to_draw_for_players(self.map, side)
        if not any(known.find_creature(each.name) for each in self.ours):
            raise QueryError(
                f"{self.who} is hidden from the players, so this has no players' version."
            )
        return replace(self, map=known, _ruling=self._ruling | {"secret_doors": None})

    def to_dict(self) -> dict[str, Any]:
        return {
            "who": self.who,
            "squares": {name: threat._asdict() for name, threat in self.squares.items()},
            "standing": {name: threat._asdict() for name, threat in self.standing.items()},
            "spots": [spot.to_dict() for spot in self.spots],
        } | secret_fields(self.secrets)

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"square": name, "melee": ", ".join(melee), "ranged": ", ".join(ranged)}
            | {"threats": len({*melee, *ranged})}
            for name, (melee, ranged) in self.squares.items()
        ]

    def _where_they_stand(self) -> list[str]:
        alike: dict[str, list[str]] = {}
        for name, threat in self.standing.items():
            alike.setdefault(threat.fate, []).append(name)
        return [
            f"Where {'it stands' if len(names) == 1 else 'they stand'}, {listed(names)} {fate}."
            for fate, names in alike.items()
        ]

    @cached_property
    def ours(self) -> list[Creature]:
        """The creature, or those of the side."""
        side = [each for each in self.map.creatures if each.at and is_on(each, self.who)]
        return [self.creature] if self.creature else side

    @cached_property
    def _present(self) -> Map:
        here = (each for each in self.map.creatures if each.enters == 1 or each in self.ours)
        return replace(self.map, creatures=tuple(here))

    @cached_property
    def _enemies(self) -> list[Enemy]:
        others = tuple(each for each in self._present.creatures if each not in self.ours)
        foes = [each for each in others if each.at and self.ours[0].opposes(each)]
        if len(foes) > MAX_ENEMIES:
            raise LimitError(
                f"{self.who} has {len(foes):,} enemies, over the limit of {MAX_ENEMIES}. "
                "Leave out those that are far away."
            )
        # No opportunity attack would stop them, and the players' side stays as it was.
        others = tuple(replace(each, reacted=True) for each in others)
        settings = self.map.settings._replace(players=players_side(self.map, self.ours[0]))
        lifted = replace(self.map, creatures=others, settings=settings)
        finder = self._finder(lifted, self._ruling | {"avoid_attacks": False})
        able = (each for each in foes if not each.incapacitated)
        return [Enemy(finder.planner_for(each, None), self.risk) for each in able]

    def _finder(self, map: Map, ruling: Ruling) -> Pathfinder:
        ruling = ruling | {"diagonals": self.rules.steps.diagonals}
        return Pathfinder(map, rules=self.rules, **ruling)


def _named(map: Map, who: str) -> str:
    """A creature or a side that is on the map, as the map spells it."""
    name = who.name if isinstance(who, Creature) else who
    first = creature_or_side(map, name)[0]
    return first.name if map.find_creature(name) else first.side
