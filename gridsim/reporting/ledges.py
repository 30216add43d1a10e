"""Ledges: the squares one shove from a fall or a hazard."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cache, partial
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import distinct
from gridsim.base.words import counted
from gridsim.graph.falls import BOTTOMLESS
from gridsim.playing.forced_movement import Pushing
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Difference, Finding, Lead, Table, Weight, named, verb
from gridsim.reporting.square_set import SquareSet
from gridsim.rules.falling import land
from gridsim.world.creature import Creature
from gridsim.world.geometry import directions
from gridsim.world.map import Map
from gridsim.world.squares import Square

_MOST_ROWS = 6


class Peril(NamedTuple):
    """The worst that one shove can do."""

    damage: float  # on average; inf in a bottomless chasm
    fall: int | None  # feet; None in a bottomless chasm
    what: str  # "a 20-ft fall into the deep water"
    dice: str

    def __str__(self) -> str:
        harm = f" ({self.dice} damage)" * bool(self.dice and self.damage)
        return self.what + (harm or " (no damage)" * bool(self.fall))


_SAFE = Peril(0, 0, "no harm", "")


class Ledge(NamedTuple):
    peril: Peril
    area: SquareSet
    creatures: tuple[str, ...]  # who starts there


@dataclass(frozen=True, eq=False, repr=False)
class Ledges(Finding):
    key, title = "ledges", "Ledges"

    found: tuple[Ledge, ...]  # the worst first; a square is in only one
    fought_on: SquareSet  # where blows are often struck

    def __bool__(self) -> bool:
        return bool(self.found)

    @property
    def matters(self) -> bool:
        return any(each.peril.damage for each in self.found)

    def lines(self) -> list[str]:
        if not self:
            return ["No square is one shove from a fall or a hazard."]
        return [
            f"{named(who)} {verb(who, 'starts', 'start')} one shove from {peril}."
            for peril, _, who in self.found
            if who and peril.damage
        ]

    def tables(self) -> list[Table]:
        told = [each for each in self.found if each.peril.damage] or self.found
        rows = [(str(each.peril), str(each.area)) for each in told[:_MOST_ROWS]]
        if more := told[_MOST_ROWS:]:
            rows.append(("lesser ones", counted(sum(len(each.area) for each in more), "square")))
        return [Table(("one shove from", "where"), rows)] * bool(rows)

    def leads(self) -> Iterator[Lead]:
        for peril, area, _ in self.found:
            if peril.damage and (brink := area - (area - self.fought_on)):
                words = f"There is often melee at {brink}, one shove from {peril}"
                yield Lead(Weight.GROUND, f"{words}: expect someone to try it.")
                return

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        for name, was, now in _changed(self._starts, after._starts):
            when, peril = ("no longer", was) if now is _SAFE else ("now", now)
            size = 0.8 * bool(was.damage or now.damage)
            if now is not _SAFE or name in both:
                words = f"{name} is {when} one shove from {peril}."
                yield Difference(name, str(was), str(now), size, words)
        squares = defaultdict(list)
        for square, was, now in _changed(self._squares, after._squares):
            if all(_is_ground(each.fought_on.map, square) for each in (self, after)):
                squares[was, now].append(square)
        for (was, now), changed in squares.items():
            area = SquareSet.at(after.fought_on.map, changed)
            words = f"A shove from {area} now leads to {now} instead of {was}."
            size = 0.2 * bool(was.damage or now.damage)
            yield Difference(str(area), str(was), str(now), size, words)

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"what": what, "fall": fall, "dice": dice, "damage": None if damage == inf else damage}
            | {"squares": list(area), "creatures": list(creatures)}
            for (damage, fall, what, dice), area, creatures in self.found
        ]
        return {"ledges": rows}

    @property
    def _starts(self) -> dict[str, Peril]:
        return {name: each.peril for each in self.found for name in each.creatures}

    @property
    def _squares(self) -> dict[Square, Peril]:
        return {square: each.peril for each in self.found for square in each.area.squares}


def _changed(old: dict[Any, Peril], new: dict[Any, Peril]) -> Iterator[tuple[Any, Peril, Peril]]:
    for key in sorted(old.keys() | new.keys()):
        was, now = old.get(key, _SAFE), new.get(key, _SAFE)
        if (was.damage, was.fall) != (now.damage, now.fall):
            yield key, was, now


def _is_ground(map: Map, square: Square) -> bool:
    on_map = all(np.less(square, (*map.shape, len(map.floors))))
    return on_map and not (map.is_open_air(square) or map.terrain_at(square).blocks)


def find_ledges(encounter: Encounter, fought_on: SquareSet) -> Ledges:
    map, rules = encounter.map, encounter.rules
    pushing = Pushing(map, rules, Creature())
    stances, terrain = pushing.stances, np.stack([floor.terrain for floor in map.floors])
    harmful, pit = map.layer(lambda each: bool(each.damage)), stances.site.pit
    ground = np.flatnonzero(stances.open & stances.footing)
    origins, peril_of = defaultdict(list), cache(partial(_peril, pushing))
    for direction in encounter.each(Ledges.title, directions(rules.steps.diagonals)):
        for step in pushing.steps(ground, map.heights.take(ground), direction, rules.shove.feet):
            # Whoever is at the bottom of a pit is not a shove away from it.
            hazard = harmful.take(step.end) & ~(pit.take(step.origin) & pit.take(step.end))
            hurts = step.made & (hazard | (step.feet != 0))
            which, kinds = distinct(step.feet[hurts], terrain.take(step.end[hurts]))
            for number, kind in enumerate(kinds):
                origins[peril_of(*kind)].append(step.origin[hurts][which == number])
    # Whoever starts in a hazard needs no shove.
    standing = [each for each in encounter.creatures if each.span == 1 and not each.fly_speed]
    standing = [each for each in standing if not map.terrain_at(each.squares[0]).damage]
    found, left = [], np.ones(map.heights.size, bool)
    for peril in sorted(origins, key=lambda peril: (-peril.damage, -(peril.fall or 0), peril.what)):
        cells = np.unique(np.concatenate(origins[peril]))
        if len(cells := cells[left[cells]]):
            left[cells] = False
            names = tuple(each.name for each in standing if map.cell(each.squares[0]) in cells)
            found.append(Ledge(peril, SquareSet(map, cells), names))
    return Ledges(tuple(found), fought_on)


def _peril(pushing: Pushing, feet: int, symbol: int) -> Peril:
    terrain = pushing.map.legend[symbol]
    if feet == BOTTOMLESS:
        return Peril(inf, None, f"the bottomless {terrain.name.removeprefix('bottomless ')}", "")
    landing = land(pushing.rules, pushing.creature, feet, terrain)[-1]
    what = f"the {terrain.name}"
    if feet:
        article = "an" if str(feet).startswith("8") or feet in (11, 18) else "a"
        into = terrain.depth or terrain.damage
        what = f"{article} {feet}-ft fall{f' into {what}' if into else ''}"
    return Peril(landing.damage, feet, what, " + ".join(str(each.dice) for each in landing.wounds))
