"""Chokepoints: the fewest squares that seal one side from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, repeat
from math import ceil, dist
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.limits import MAX_CHOKEPOINT, MAX_CUT_SQUARES
from gridsim.base.words import listed
from gridsim.reporting.cuts import Cuts
from gridsim.reporting.encounter import Encounter, on_foot
from gridsim.reporting.finding import Difference, Finding, Lead, Weight, sentence, the_side
from gridsim.reporting.reachability import Reachability
from gridsim.reporting.square_set import SquareSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN
from gridsim.world.walls.barriers import segments

_MOST_TOLD = 4  # of the narrow places between two sides
_NARROW, _WIDE = 2, 5  # squares
_EVERY_WAY = "every way"
_HAIR = 0.01  # of a square


class Chokepoint(NamedTuple):
    """Squares of which every way between two sides enters at least one."""

    sides: tuple[str, str]
    area: SquareSet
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

    found: tuple[Chokepoint, ...]
    nothing: str  # what to say if none was found
    joined: bool | None = False  # whether a way is known from one side to another, if there are two

    def __bool__(self) -> bool:
        return bool(self.found)

    @property
    def matters(self) -> bool:
        """A gap that a party cannot fill, or of half the map's width, holds no one up."""
        gaps = ((len(each.area), min(each.area.map.shape)) for each in self.found)
        return self.joined is False or any(
            n <= _NARROW or n < min(_WIDE, across / 2) for n, across in gaps
        )

    def lines(self) -> list[str]:
        return [_told(each) for each in self.by_sides()] or [self.nothing]

    def leads(self) -> Iterator[Lead]:
        for each in self.by_sides()[:1]:
            if (width := len(each[0].area)) <= _NARROW and each[0].ways == _EVERY_WAY:
                few = "one creature" if width == 1 else "two creatures"
                remedy = "add another way if that is not the idea"
                yield Lead(Weight.DETAIL, _told(each[:1], f", which {few} can hold: {remedy}"))

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        old, new = ({tuple(one.area.squares) for one in each.found} for each in (self, after))
        if old != new or self.joined != after.joined:
            was, now = (
                "; ".join(one.where for one in each.found[:_MOST_TOLD]) or each.nothing
                for each in (self, after)
            )
            sizes = [min(map(len, each), default=0) for each in (old, new)]
            size = 2 if self.joined != after.joined else 0.3 if sizes[0] == sizes[1] else 1
            if self.joined == after.joined and min(n or _WIDE for n in sizes) > _NARROW:
                size = 0.1 * (self.matters or after.matters)
            size *= None not in (self.joined, after.joined)
            told = after.lines()[0]
            told = f"Now {told[0].lower()}{told[1:]}"
            yield Difference("the narrowest way", was, now, size, told)

    def to_dict(self) -> dict[str, Any]:
        distinct = dict.fromkeys(tuple(each.area) for each in self.found)
        return {
            "chokepoints": list(map(list, distinct)),
            "chokepoints_note": " ".join(self.lines()),
        }

    def by_sides(self) -> list[list[Chokepoint]]:
        pairs = dict.fromkeys(each.sides for each in self.found)
        return [[each for each in self.found if each.sides == sides] for sides in pairs]


def find_chokepoints(encounter: Encounter) -> Chokepoints:
    # From west to east, whatever the order of the lines.
    wests = {side: min(e.squares[0][1::-1] for e in its) for side, its in encounter.sides.items()}
    pairs = list(combinations(sorted(wests, key=wests.__getitem__), 2))
    if not pairs:
        return Chokepoints((), "There are not two sides to seal from each other.", None)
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
            cuts = Cuts(*_steps(encounter, ours, theirs, safe), map.shape)
            if cuts.width(*ends, 1):
                joined = True
                narrow = narrowest(map, cuts, ends, widest)
                passed = _passed(encounter, ours, theirs, narrow) if safe else repeat(False)
                for cut, by_rolls in zip(narrow, passed, strict=False):
                    ways = _ways(ours + theirs, by_rolls)
                    found.append(Chokepoint(sides, SquareSet(map, np.array(cut)), ways))
                break
    if joined:
        return Chokepoints(tuple(found), "No narrow place lies between the sides.", joined)
    harmless = " harmless" * bool(map.layer(lambda each: each.damage is not None).any())
    pairs_of = ((encounter.sides[ours], encounter.sides[theirs]) for ours, theirs in pairs)
    by_rolls = not encounter.rolls and any(any(_passed(encounter, *e, [[]])) for e in pairs_of)
    way = _ways(encounter.creatures, by_rolls).removeprefix("every")
    return Chokepoints((), f"No{harmless}{way} joins the sides.")


def _told(series: Sequence[Chokepoint], ending: str = "") -> str:
    """Of many that are not narrow, the one in the middle says as much as all."""
    if len(series[0].area) > _NARROW:
        series = [series[len(series) // 2]]
    first, places = series[0], [each.where for each in series[:_MOST_TOLD]]
    first = first._replace(ways=max((each.ways for each in series), key=len))
    more = f"; and {len(series) - _MOST_TOLD} more like these" * (len(series) > _MOST_TOLD)
    return sentence(
        f"{first.between}, {first.ways} goes through {'; then '.join(places)}{more}{ending}"
    )


def _walkers(
    encounter: Encounter, side: Sequence[Creature], safe: bool
) -> dict[Reachability, list[Square]]:
    """Each kind of creature, and where it starts."""
    starts: dict[Reachability, list[Square]] = defaultdict(list)
    for each in side:
        starts[encounter.reachability(on_foot(each), encounter.damage, safe)].extend(each.squares)
    return starts


def _ways(creatures: Sequence[Creature], passed_by_rolls: bool) -> str:
    flies = any(creature.fly_speed for creature in creatures)
    return f"{_EVERY_WAY}{' on foot' * flies}{' that needs no roll' * passed_by_rolls}"


def _passed(
    encounter: Encounter,
    ours: Sequence[Creature],
    theirs: Sequence[Creature],
    places: Sequence[list[int]],
) -> Iterator[bool]:
    """For each of these sets of cells, whether rolls open a way round it."""
    map, (starts, ends) = encounter.map, _steps(encounter, ours, theirs, safe=False)
    for cells in places:
        left = ~np.isin(starts, cells)
        cuts = Cuts(starts[left], ends[left], map.shape)
        yield bool(cuts.width(_cells(map, ours), _cells(map, theirs), 1))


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


def doorways(map: Map) -> set[Square]:
    """The squares on either side of each door in a thin wall."""
    found: set[Square] = set()
    for index, floor in enumerate(map.floors):
        if doors := [wall for wall in floor.walls if wall.door]:
            for start, end in segments(doors):
                halves = 2 * max(1, ceil(dist(start, end)))
                middles = np.linspace(start, end, halves + 1)[1::2]
                beside = np.floor([middles - _HAIR, middles + _HAIR]).astype(int).reshape(-1, 2)
                found.update(Square(row, column, index) for column, row in beside.tolist())
    return found


def narrowest(
    map: Map, cuts: Cuts, ends: tuple[set[int], set[int]], widest: int
) -> list[list[int]]:
    """Each narrowest place from one side's cells to the other's, which swallow any rings."""
    standing, doors = [set(cells) for cells in ends], doorways(map)

    def rings(cut: list[int]) -> Iterator[tuple[int, set[int]]]:
        """Fences that hold no more ground than they could in a bare corner of the map."""
        for side, cells in enumerate(standing):
            for cell in cells:
                pocket = cuts.pocket(cell, set(cut), len(cut) ** 2 // 4)
                if pocket and 4 * len(pocket[0]) <= len(pocket[1]) ** 2:
                    yield side, pocket[0] | pocket[1]

    while runs := list(cuts.between(*ends, widest)):
        real = [[cut for cut in run if not any(rings(cut))] for run in runs]
        if any(real):
            return [_most_telling(map, run, doors) for run in real if run]
        for side, cells in rings(runs[0][0]):
            ends[side].update(cells)
    return []


def _most_telling(map: Map, run: list[list[int]], doors: set[Square]) -> list[int]:
    """Of the cuts along one passage, a door if there is one, and else the middle."""

    def rank(place: int) -> tuple[int, int, float, list[int]]:
        squares = map.squares_at(run[place])
        terrains = [map.terrain_at(square) for square in squares]
        open_ = sum(not (map.terrain_at(at).door or at in doors) for at in squares)
        return open_, terrains.count(BUILT_IN[0]), abs(place - (len(run) - 1) / 2), run[place]

    return run[min(range(len(run)), key=rank)]
