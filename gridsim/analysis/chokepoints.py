"""Chokepoints: the fewest squares that seal one side from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from gridsim.analysis.area import Area
from gridsim.analysis.cuts import Cuts, separate_ways
from gridsim.analysis.encounter import Encounter
from gridsim.analysis.finding import Fact, Finding, Lead, Weight, sentence, the_side
from gridsim.analysis.roaming import Roaming
from gridsim.base.limits import MAX_CHOKEPOINT, MAX_CUT_SQUARES
from gridsim.base.words import listed
from gridsim.graph.arrays import Ints
from gridsim.world.creature import Creature
from gridsim.world.map import Map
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
        for square in self.area.squares:
            terrain = map.terrain_at(square)
            kind = "" if terrain == BUILT_IN[0] else f"the {terrain.name} at "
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
                    for cut in _narrowest(map, Cuts(*steps, widest), ends):
                        found.append(Chokepoint(sides, Area(map, np.array(cut)), ways))
                break
    nothing = "No narrow place lies between the sides." if joined else "No way joins the sides."
    return Chokepoints(tuple(found), nothing)


def _told(series: Sequence[Chokepoint]) -> str:
    first, places = series[0], [each.where for each in series[:_MOST_TOLD]]
    more = f"; and {len(series) - _MOST_TOLD} more like these" * (len(series) > _MOST_TOLD)
    return sentence(f"{first.between}, {first.ways} goes through {'; then '.join(places)}{more}")


def _walkers(encounter: Encounter, side: Sequence[Creature], safe: bool) -> list[Roaming]:
    """Each creature on foot and one square wide: a wider one has no way that this lacks."""
    walkers = (replace(each, size="medium") if each.span > 1 else each for each in side)
    planners = (encounter.planner(replace(each, fly_speed=0)) for each in walkers)
    return [Roaming(planner.graph, planner.damage, safe) for planner in planners]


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
    moves = [walker.steps() for walker in _walkers(encounter, ours, safe)]
    moves += [walker.steps()[::-1] for walker in _walkers(encounter, theirs, safe)]
    starts, ends = np.divmod(np.unique(np.concatenate([a * cells + b for a, b in moves])), cells)
    return starts[starts != ends], ends[starts != ends]


def _narrowest(map: Map, cuts: Cuts, ends: tuple[set[int], set[int]]) -> list[list[int]]:
    """Each narrowest place from one side's cells to the other's, which swallow any rings."""
    standing = [set(cells) for cells in ends]

    def rings(cut: list[int]) -> Iterator[tuple[int, set[int]]]:
        """Fences that hold no more ground than they could in a bare corner of the map."""
        for side, cells in enumerate(standing):
            for cell in cells:
                pocket = cuts.pocket(cell, set(cut), len(cut) ** 2 // 4)
                if pocket and 4 * len(pocket[0]) <= len(pocket[1]) ** 2:
                    yield side, pocket[0] | pocket[1]

    while runs := list(cuts.between(*ends)):
        real = [[cut for cut in run if not any(rings(cut))] for run in runs]
        if any(real):
            return [_most_telling(map, run) for run in real if run]
        for side, cells in rings(runs[0][0]):
            ends[side].update(cells)
    return []


def _most_telling(map: Map, run: list[list[int]]) -> list[int]:
    """Of the cuts along one passage, a door if there is one, and else the middle."""

    def rank(place: int) -> tuple[int, int, float]:
        terrains = [map.terrain_at(square) for square in map.squares_at(run[place])]
        plain = terrains.count(BUILT_IN[0])
        return sum(not each.door for each in terrains), plain, abs(place - (len(run) - 1) / 2)

    return run[min(range(len(run)), key=rank)]


def _cells(map: Map, side: Sequence[Creature]) -> set[int]:
    return {map.cell(square) for creature in side for square in creature.squares}
