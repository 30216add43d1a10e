"""Exposure: the squares that each creature with a ranged attack can see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SIGHT_WORK
from gridsim.base.words import counted
from gridsim.graph.arrays import Mask
from gridsim.planning.answers.route import Route
from gridsim.reporting.area import Area
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, verb
from gridsim.rules.costing.moves import Kind
from gridsim.tactics.attacks import shot_from
from gridsim.world.creature import Creature
from gridsim.world.melee import cells_near, height_of
from gridsim.world.spaces import Spaces, space_of, spaces_of
from gridsim.world.squares import SQUARE_FEET


class Fire:
    """Who can shoot at what."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._map = encounter, encounter.map
        self.shooters = [creature for creature in encounter.creatures if creature.range]

    def field(self, shooter: Creature) -> Area:
        """The squares within its range that it can see."""
        cells = cells_near(self._map, shooter, shooter.range, 1)
        cells = cells[self._encounter.ground.take(cells)]
        standing = spaces_of(Creature(), cells, self._map.heights.take(cells))
        return Area(self._map, cells[self._covers(shooter, standing)])

    def targets(self, shooter: Creature) -> list[Creature]:
        """The enemies that it can shoot where they stand."""
        enemies = [other for other in self._encounter.creatures if shooter.opposes(other)]
        return [each for each in enemies if self._covers(shooter, space_of(self._map, each))[0]]

    def turns_under(self, route: Route) -> dict[int, list[str]]:
        """Each turn before that of the attack which ends in enemies' sight, with their names."""
        mover, start = route.trip.creature, route.trip.start
        here, places = (self._map.cell(start), height_of(self._map, mover)), []
        ends = {turn.number: turn.steps[-1] for turn in route.by_turn}
        for turn in range(1, route.turns):
            if step := ends.get(turn):
                # A climber hangs over the foot of its cliff.
                foot = min(step.start, step.end, key=self._map.height_at)
                square = (
                    step.end if step.arrives else foot if step.kind == Kind.CLIFF else step.start
                )
                here = self._map.cell(square), step.altitude
            places.append(here)
        spaces = spaces_of(mover, *np.array(places, int).reshape(-1, 2).T)
        under: dict[int, list[str]] = {}
        for shooter in filter(mover.opposes, self.shooters):
            for index in np.flatnonzero(self._covers(shooter, spaces)).tolist():
                under.setdefault(index + 1, []).append(shooter.name)
        return dict(sorted(under.items()))

    def check_work(self) -> None:
        rows, columns = self._map.shape
        work = 0
        for shooter in self.shooters:
            across = 2 * (shooter.range // SQUARE_FEET) + 1
            down, across = min(rows, across), min(columns, across)
            work += down * across * (down + across) // 2 * shooter.span**2
        if work * len(self._map.floors) ** 2 > MAX_SIGHT_WORK:
            furthest = max(self.shooters, key=lambda shooter: shooter.range)
            raise LimitError(
                f"The lines of sight would cross over {MAX_SIGHT_WORK:,} squares. Narrow it: fewer "
                f"shooters, a shorter range than {furthest.name}'s {furthest.range:,} ft, or "
                "leave out exposure."
            )

    def _covers(self, shooter: Creature, targets: Spaces) -> Mask:
        here = space_of(self._map, shooter)
        return shot_from(self._map, self._encounter.rules, shooter, here, targets)


class Field(NamedTuple):
    """One shooter's field of fire."""

    shooter: Creature
    area: Area
    targets: tuple[str, ...]  # the enemies that start in it


@dataclass(frozen=True, eq=False, repr=False)
class Exposure(Finding):
    key, title = "exposure", "Exposure"
    about = (
        "What each creature with a range can see from where it stands. Walls, shut doors, floors "
        "and higher ground block sight."
    )

    fields: tuple[Field, ...]
    ground: int  # squares, in all

    def __bool__(self) -> bool:
        return bool(self.fields)

    def lines(self) -> list[str]:
        if not self:
            return ["No one has a ranged attack."]
        shooting = [field for field in self.fields if field.targets]
        if not shooting:
            return ["No one starts under fire."]
        targets = list(dict.fromkeys(name for field in shooting for name in field.targets))
        return [f"{named(targets)} {verb(targets, 'starts', 'start')} under fire."]

    def tables(self) -> list[Table]:
        rows = [
            (shooter.name, f"{shooter.range} ft", self._share(area), named(targets) or "no one")
            for shooter, area, targets in self.fields
        ]
        return [Table(("shooter", "range", "covers", "can shoot at once"), rows)] * bool(rows)

    def leads(self) -> Iterator[Lead]:
        if blind := [field.shooter.name for field in self.fields if not field.targets]:
            words = f"{named(blind)} {verb(blind, 'starts', 'start')} with no enemy to shoot at."
            yield Lead(Weight.DETAIL, words)

    def facts(self) -> dict[str, Fact]:
        facts = {}
        for shooter, area, targets in self.fields:
            facts[f"{shooter.name} covers"] = Fact(counted(len(area), "square"), area)
            facts[f"{shooter.name} can shoot at once"] = Fact(", ".join(targets) or "no one")
        return facts

    def to_dict(self) -> dict[str, Any]:
        fields = [
            {"from": who.name, "range": who.range, "squares": list(area), "targets": list(targets)}
            for who, area, targets in self.fields
        ]
        return {"exposure": fields}

    def _share(self, area: Area) -> str:
        return f"{counted(len(area), 'square')} ({len(area) / max(self.ground, 1):.0%})"


def find_exposure(encounter: Encounter) -> Exposure:
    fire = Fire(encounter)
    fields = (
        Field(shooter, fire.field(shooter), tuple(each.name for each in fire.targets(shooter)))
        for shooter in encounter.each(Exposure.title, fire.shooters)
    )
    return Exposure(tuple(fields), int(encounter.ground.sum()))
