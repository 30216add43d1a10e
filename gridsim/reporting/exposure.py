"""Exposure: the squares that each creature with a ranged attack can see."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SIGHT_WORK
from gridsim.base.words import counted
from gridsim.planning.answers.route import Route
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Difference, Finding, Table, named
from gridsim.reporting.square_set import SquareSet
from gridsim.rules.costing.moves import Kind
from gridsim.tactics.attacks import shot_from
from gridsim.world.creature import Creature
from gridsim.world.melee import cells_near, height_of
from gridsim.world.sight.spaces import Spaces, space_of, spaces_of
from gridsim.world.squares import SQUARE_FEET

_SLIGHT = 0.1  # of the ground: a change to less of it is a detail


class Fire:
    """Who can shoot at what."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._map = encounter, encounter.map
        self.shooters = [creature for creature in encounter.creatures if creature.range]

    def field(self, shooter: Creature) -> SquareSet:
        """The squares within its range that it can see."""
        cells = cells_near(self._map, shooter, shooter.range, 1)
        cells = cells[self._encounter.ground.take(cells)]
        standing = spaces_of(Creature(), cells, self._map.heights.take(cells))
        return SquareSet(self._map, cells[self._covers(shooter, standing)])

    def targets(self, shooter: Creature) -> list[Creature]:
        """The enemies that it can shoot where they stand."""
        enemies = [other for other in self._encounter.creatures if shooter.opposes(other)]
        enemies = [each for each in enemies if each.enters <= shooter.enters]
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
    area: SquareSet
    targets: tuple[str, ...]  # the enemies that start in it


@dataclass(frozen=True, eq=False, repr=False)
class Exposure(Finding):
    key, title = "exposure", "Exposure"

    fields: tuple[Field, ...]
    ground: int  # squares, in all

    def __bool__(self) -> bool:
        return bool(self.fields)

    def lines(self) -> list[str]:
        return [] if self else ["No one has a ranged attack."]

    def tables(self) -> list[Table]:
        rows = [
            (shooter.name, f"{len(area) / max(self.ground, 1):.0%}", named(targets) or "no one")
            for shooter, area, targets in self.fields
        ]
        return [Table(("shooter", "ground in its sights", "targets at the start"), rows)] * bool(
            rows
        )

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        old, new = ({one.shooter.name: one for one in each.fields} for each in (self, after))
        for name in sorted(both & {*old, *new}):
            was, now = old.get(name), new.get(name)
            if not (was and now) or was.area.differs(now.area):
                sizes = [counted(len(each.area) if each else 0, "square") for each in (was, now)]
                if was and now:
                    gained, lost = len(now.area - was.area), len(was.area - now.area)
                    sizes[1] += f" ({gained} new, {lost} gone)" * bool(gained and lost)
                words = f"{name} now covers {sizes[1]} instead of {sizes[0]}."
                moved = len(now.area - was.area) + len(was.area - now.area) if was and now else inf
                size = 0.1 * (moved > _SLIGHT * self.ground)
                yield Difference(f"{name} covers", sizes[0], sizes[1], size, words)
            hit, hits = (sorted(both & set(each.targets if each else ())) for each in (was, now))
            if hit != hits:
                before, later = (named(each) or "no one" for each in (hit, hits))
                words = f"{name} now starts with a shot at {later}, instead of {before}."
                yield Difference(f"{name} can shoot at once", before, later, 0.3, words)

    def to_dict(self) -> dict[str, Any]:
        fields = [
            {"from": who.name, "range": who.range, "squares": list(area), "targets": list(targets)}
            for who, area, targets in self.fields
        ]
        return {"exposure": fields}


def find_exposure(encounter: Encounter) -> Exposure:
    fire = Fire(encounter)
    fields = (
        Field(shooter, fire.field(shooter), tuple(each.name for each in fire.targets(shooter)))
        for shooter in encounter.each(Exposure.title, fire.shooters)
    )
    return Exposure(tuple(fields), int(encounter.ground.sum()))
