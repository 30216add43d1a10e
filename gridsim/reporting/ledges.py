"""Ledges: the squares one shove from a fall or a hazard."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.words import counted, figure
from gridsim.graph.arrays import distinct
from gridsim.graph.falls import BOTTOMLESS
from gridsim.playing.forced_movement import Pushing
from gridsim.reporting.area import Area
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, verb
from gridsim.rules.falling import land
from gridsim.world.creature import Creature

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
    pushing = Pushing(map, rules, Creature())
    stances, terrain = pushing.stances, np.stack([floor.terrain for floor in map.floors])
    harmful, pit = map.layer(lambda each: bool(each.damage)), stances.site.pit
    ground = np.flatnonzero(stances.open & stances.footing)
    directions = range(0, 8, 2 if rules.steps.diagonals == "none" else 1)
    origins, peril_of = defaultdict(list), cache(partial(_peril, pushing))
    for direction in encounter.each(Ledges.title, directions):
        for step in pushing.steps(ground, map.heights.take(ground), direction, rules.shove.feet):
            # Whoever is at the bottom of a pit is not a shove away from it.
            hazard = harmful.take(step.end) & ~(pit.take(step.origin) & pit.take(step.end))
            hurts = step.made & (hazard | (step.feet != 0))
            which, kinds = distinct(step.feet[hurts], terrain.take(step.end[hurts]))
            for number, kind in enumerate(kinds):
                origins[peril_of(*kind)].append(step.origin[hurts][which == number])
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


def _peril(pushing: Pushing, feet: int, symbol: int) -> Peril:
    terrain = pushing.map.legend[symbol]
    if feet == BOTTOMLESS:
        return Peril(inf, None, f"the bottomless {terrain.name}", "")
    landing = land(pushing.rules, pushing.creature, feet, terrain)[-1]
    what = f"the {terrain.name}"
    if feet:
        article = "an" if str(feet).startswith("8") or feet in (11, 18) else "a"
        into = terrain.depth or terrain.damage
        what = f"{article} {feet}-ft fall{f' into {what}' if into else ''}"
    return Peril(landing.damage, feet, what, " + ".join(str(each.dice) for each in landing.wounds))


def _told(ledge: Ledge) -> str:
    damage, _, what, dice = ledge.peril
    return what if damage == inf else f"{what} ({dice or 'no'} damage)"
