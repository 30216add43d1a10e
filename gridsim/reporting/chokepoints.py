"""Chokepoints: the fewest squares that seal one side from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.limits import MAX_CHOKEPOINT, MAX_CUT_SQUARES
from gridsim.base.words import listed
from gridsim.graph.arrays import Ints
from gridsim.reporting.area import Area
from gridsim.reporting.cuts import Cuts, separate_ways
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Weight, sentence, the_side
from gridsim.reporting.narrows import doorways, narrowest
from gridsim.reporting.reachability import Roaming
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN

_MOST_TOLD = 4  # of the narrow places between two sides
_NARROW = 4  # squares: few enough for one side to hold


class Chokepoint(NamedTuple):
    """Squares of which every way between two sides enters at least one."""

    sides: tuple[str, str]
    area: Area
    ways: str  # which it seals: "every way", or "every way on foot that needs no roll"

    @property
    def where(self) -> str:
        """Its squares, by what they are if that is more than open ground."""
        map, kinds = self.area.map, defaultdict(list)
        doors = doorways(map)
        for square in self.area.squares:
            terrain = map.terrain_at(square)
            doorway = "the doorway at " * (square in doors)
            kind = doorway if terrain == BUILT_IN[0] else f"the {terrain.name} at "
            kinds[kind].append(map.name(square))
        # Plain squares come first, where they cannot be taken for more of the rest.
        plain = kinds.pop("", [])
        return listed(
            [*plain, *(kind + listed(names, "or") for kind, names in kinds.items())], "or"
        )

    @property
    def between(self) -> str:
        return f"between {listed(map(the_side, self.sides))}"


@dataclass(frozen=True, eq=False, repr=False)
class Chokepoints(Finding):
    key, title = "chokepoints", "Chokepoints"
    about = "The fewest squares that seal one side from another, leaving out rings round creatures."

    found: tuple[Chokepoint, ...]
    nothing: str  # what to say if none was found

    def __bool__(self) -> bool:
        return bool(self.found)

    def lines(self) -> list[str]:
        return [_told(each) for each in self._by_sides()] or [self.nothing]

    def leads(self) -> Iterator[Lead]:
        for each in self._by_sides():
            if len(each[0].area) <= _NARROW:
                yield Lead(Weight.GROUND, _told(each))

    def facts(self) -> dict[str, Fact]:
        facts = {}
        for each in self._by_sides():
            area = Area(each[0].area.map, np.sort(np.concatenate([c.area.cells for c in each])))
            facts[each[0].between] = Fact("; ".join(one.where for one in each), area)
        return facts

    def to_dict(self) -> dict[str, Any]:
        distinct = dict.fromkeys(tuple(each.area) for each in self.found)
        return {
            "chokepoints": list(map(list, distinct)),
            "chokepoints_note": " ".join(self.lines()),
        }

    def _by_sides(self) -> list[list[Chokepoint]]:
        pairs = dict.fromkeys(each.sides for each in self.found)
        return [[each for each in self.found if each.sides == sides] for sides in pairs]


def find_chokepoints(encounter: Encounter) -> Chokepoints:
    pairs = list(combinations(encounter.sides, 2))
    if not pairs:
        return Chokepoints((), "There are not two sides to seal from each other.")
    if encounter.ground.sum() > MAX_CUT_SQUARES:
        return Chokepoints(
            (), f"Not looked for: the limit is {MAX_CUT_SQUARES:,} squares of ground."
        )
    found: list[Chokepoint] = []
    map, joined = encounter.map, False
    # A cut from edge to edge of the map is only the map's own width.
    widest = min(MAX_CHOKEPOINT, max(1, min(map.shape) - 1))
    for sides in encounter.each(Chokepoints.title, pairs):
        ours, theirs = (encounter.sides[side] for side in sides)
        ends = _cells(map, ours), _cells(map, theirs)
        for safe in (True, False)[: 1 + encounter.rolls]:
            steps = _steps(encounter, ours, theirs, safe)
            if count := separate_ways(*steps, *ends, widest + 1):
                joined = True
                if count <= widest:
                    ways = _ways(encounter, [*ours, *theirs], safe)
                    for cut in narrowest(map, Cuts(*steps, widest), ends):
                        found.append(Chokepoint(sides, Area(map, np.array(cut)), ways))
                break
    if joined:
        return Chokepoints(tuple(found), "No narrow place lies between the sides.")
    harmless = " harmless" * bool(map.layer(lambda each: each.damage is not None).any())
    way = _ways(encounter, encounter.creatures, not encounter.rolls).removeprefix("every")
    return Chokepoints((), f"No{harmless}{way} joins the sides.")


def _told(series: Sequence[Chokepoint]) -> str:
    first, places = series[0], [each.where for each in series[:_MOST_TOLD]]
    more = f"; and {len(series) - _MOST_TOLD} more like these" * (len(series) > _MOST_TOLD)
    return sentence(f"{first.between}, {first.ways} goes through {'; then '.join(places)}{more}")


def _walkers(
    encounter: Encounter, side: Sequence[Creature], safe: bool
) -> dict[Roaming, list[Square]]:
    """Each kind of creature, and where it starts. A big one has no way that a Medium one lacks."""
    starts: dict[Roaming, list[Square]] = defaultdict(list)
    for each in side:
        walker = replace(each, size="medium" if each.span > 1 else each.size, fly_speed=0)
        starts[encounter.roaming(walker, encounter.damage, safe)].extend(each.squares)
    return starts


def _ways(encounter: Encounter, creatures: Sequence[Creature], safe: bool) -> str:
    both = zip(*(_walkers(encounter, creatures, each) for each in (True, False)), strict=True)
    rolls = safe and any((sure.possible != lucky.possible).any() for sure, lucky in both)
    flies = any(creature.fly_speed for creature in creatures)
    return f"every way{' on foot' * flies}{' that needs no roll' * rolls}"


def _steps(
    encounter: Encounter, ours: Sequence[Creature], theirs: Sequence[Creature], safe: bool
) -> tuple[Ints, Ints]:
    """The moves by which the sides could close, all pointing towards theirs."""
    cells = encounter.map.heights.size
    forwards, backwards = (_walkers(encounter, side, safe).items() for side in (ours, theirs))
    moves = [walker.steps(starts) for walker, starts in forwards]
    moves += [walker.steps(starts)[::-1] for walker, starts in backwards]
    codes = np.sort(np.concatenate([a.astype(np.int64) * cells + b for a, b in moves]))
    starts, ends = np.divmod(codes[np.diff(codes, prepend=-1) > 0], cells)  # quicker than unique
    return starts[starts != ends], ends[starts != ends]


def _cells(map: Map, side: Sequence[Creature]) -> set[int]:
    return {map.cell(square) for creature in side for square in creature.squares}
