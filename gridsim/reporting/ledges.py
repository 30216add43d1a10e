"""Ledges: the squares one shove from a fall or a hazard."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.words import counted, figure
from gridsim.graph.arrays import Ints, distinct
from gridsim.graph.site import Site
from gridsim.graph.stances import Stances
from gridsim.playing.aiming import squares_pushed
from gridsim.reporting.area import Area
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, verb
from gridsim.rules.falling import fall_damage, feet_counted
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Surface, Terrain

_MOST_ROWS = 12


class Peril(NamedTuple):
    """The worst that one shove can do."""

    damage: float  # on average; inf in a bottomless chasm
    fall: int | None  # feet; None in a bottomless chasm
    what: str  # "a 20-ft fall into the deep water"
    dice: str


class Ledge(NamedTuple):
    peril: Peril
    area: Area
    creatures: tuple[str, ...]  # who starts there

    @property
    def harm(self) -> str:
        damage, _, _, dice = self.peril
        if damage == inf:
            return "gone for good"
        return f"{dice} ({figure(damage)})" if "d" in dice else figure(damage) if damage else "none"


@dataclass(frozen=True, eq=False, repr=False)
class Ledges(Finding):
    key, title = "ledges", "Ledges"
    about = "Where one plain shove sends a Medium creature over a drop or into a hazard."

    found: tuple[Ledge, ...]  # the worst first; a square is in only one

    def __bool__(self) -> bool:
        return bool(self.found)

    def lines(self) -> list[str]:
        if not self:
            return ["No square is one shove from a fall or a hazard."]
        count, worst = sum(len(ledge.area) for ledge in self.found), self.found[0]
        are = f"{counted(count, 'square')} {'is' if count == 1 else 'are'}"
        lines = [f"{are} one shove from a fall or a hazard. The worst is {_told(worst)}."]
        return lines + [lead.sentence for lead in self.leads()]

    def tables(self) -> list[Table]:
        rows = [(each.peril.what, each.harm, str(each.area)) for each in self.found[:_MOST_ROWS]]
        if more := self.found[_MOST_ROWS:]:
            rows.append(
                ("lesser ones", "", counted(sum(len(each.area) for each in more), "square"))
            )
        return [Table(("one shove from", "damage", "where"), rows)] * bool(rows)

    def leads(self) -> Iterator[Lead]:
        for ledge in [each for each in self.found if each.creatures and each.peril.damage][:1]:
            who = f"{named(ledge.creatures)} {verb(ledge.creatures, 'starts', 'start')}"
            yield Lead(Weight.DANGER, f"{who} one shove from {_told(ledge)}.")

    def facts(self) -> dict[str, Fact]:
        return {
            each.peril.what: Fact(f"{each.harm}, from {each.area}", each.area)
            for each in self.found
        }

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"what": what, "fall": fall, "dice": dice, "damage": None if damage == inf else damage}
            | {"squares": list(area), "creatures": list(creatures)}
            for (damage, fall, what, dice), area, creatures in self.found
        ]
        return {"ledges": rows}


def find_ledges(encounter: Encounter) -> Ledges:
    map, rules = encounter.map, encounter.rules
    stances = Stances(Site(map), 1)
    directions = range(0, 8, 2 if rules.steps.diagonals == "none" else 1)
    origins = defaultdict(list)
    for direction in encounter.each(Ledges.title, directions):
        for peril, cells in _shoves(map, rules, stances, direction):
            origins[peril].append(cells)
    found, left = [], np.ones(map.heights.size, bool)
    for peril in sorted(origins, key=lambda peril: (-peril.damage, -(peril.fall or 0), peril.what)):
        cells = np.unique(np.concatenate(origins[peril]))
        if len(cells := cells[left[cells]]):
            left[cells] = False
            standing = (
                each for each in encounter.creatures if each.span == 1 and not each.fly_speed
            )
            names = tuple(each.name for each in standing if map.cell(each.squares[0]) in cells)
            found.append(Ledge(peril, Area(map, cells), names))
    return Ledges(tuple(found))


def _shoves(
    map: Map, rules: RuleSet, stances: Stances, direction: int
) -> Iterator[tuple[Peril, Ints]]:
    """What `Pushing.slide` finds for one creature, here for every square at once."""
    site, terrain = stances.site, np.stack([floor.terrain for floor in map.floors])
    harmful = map.layer(lambda each: each.damage is not None)
    origin = here = np.flatnonzero(stances.standable & ~site.shut)
    for _ in range(squares_pushed(rules, direction, rules.shove.feet)):
        height = stances.height.take(here).astype(np.int32)
        on_map, ahead = stances.neighbours(here, direction)
        ahead = stances.beneath(ahead, height + SQUARE_FEET)
        ground = stances.height.take(ahead).astype(np.int32)
        free = on_map & ~(site.wall | site.shut).take(ahead) & (ground <= height + SQUARE_FEET)
        level = np.maximum(height, ground)
        free &= stances.passage(here, ahead, direction, level) == 0
        air = site.air.take(ahead)
        falls = air | (height - ground > SQUARE_FEET)
        hurts = free & (falls | harmful.take(ahead))
        feet = np.where(falls & ~air, height - ground, 0)
        which, kinds = distinct(feet[hurts], terrain.take(ahead[hurts]))
        for number, (fall, symbol) in enumerate(kinds):
            yield _peril(rules, fall, map.legend[symbol]), origin[hurts][which == number]
        origin, here = origin[free & ~falls], ahead[free & ~falls]


def _peril(rules: RuleSet, feet: int, terrain: Terrain) -> Peril:
    soft = terrain.depth or 0
    if terrain.surface is Surface.AIR:
        if terrain.depth is None:
            return Peril(inf, None, f"the bottomless {terrain.name}", "")
        feet, soft = terrain.depth, 0
    harms = [
        each
        for each in (fall_damage(rules, feet_counted(rules, feet, soft)), terrain.damage)
        if each and each.average
    ]
    what = f"the {terrain.name}"
    if feet:
        article = "an" if str(feet).startswith("8") or feet in (11, 18) else "a"
        into = terrain.depth or terrain.damage
        what = f"{article} {feet}-ft fall{f' into {what}' if into else ''}"
    return Peril(sum(each.average for each in harms), feet, what, " + ".join(map(str, harms)))


def _told(ledge: Ledge) -> str:
    damage, _, what, dice = ledge.peril
    return what if damage == inf else f"{what} ({dice or 'no'} damage)"
