"""Chokepoints: the fewest squares that seal one side from another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil, dist, inf
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.limits import MAX_CHOKEPOINT, MAX_CUT_SQUARES
from gridsim.base.words import listed
from gridsim.graph.network import Edges, Network, Spots, joined, no_steps
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Difference, Finding, Lead, Weight, sentence, the_side
from gridsim.reporting.reachability import Reachability
from gridsim.reporting.square_set import SquareSet
from gridsim.search.shortest.flood import Flood
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN
from gridsim.world.walls.barriers import segments

_MOST_TOLD = 4  # of the narrow places between two sides
_NARROW = 2  # squares
_EVERY_WAY = "every way"
_HAIR = 0.01  # of a square
_SOURCE, _SINK = -1, -2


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
    about = "The fewest squares that seal one side from another."

    found: tuple[Chokepoint, ...]
    nothing: str  # what to say if none was found
    joined: bool | None = False  # whether a way is known from one side to another, if there are two

    def __bool__(self) -> bool:
        return bool(self.found)

    @property
    def matters(self) -> bool:
        """A gap of half the map's width holds no one up."""
        gaps = ((len(each.area), min(each.area.map.shape)) for each in self.found)
        return self.joined is False or any(n <= max(_NARROW, across // 2) for n, across in gaps)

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
            steps = _steps(encounter, ours, theirs, safe)
            if count := separate_ways(*steps, *ends, widest + 1):
                joined = True
                if count <= widest:
                    ways = _ways(encounter, [*ours, *theirs], safe)
                    for cut in narrowest(map, Cuts(*steps, widest), ends):
                        found.append(Chokepoint(sides, SquareSet(map, np.array(cut)), ways))
                break
    if joined:
        return Chokepoints(tuple(found), "No narrow place lies between the sides.", joined)
    harmless = " harmless" * bool(map.layer(lambda each: each.damage is not None).any())
    way = _ways(encounter, encounter.creatures, not encounter.rolls).removeprefix("every")
    return Chokepoints((), f"No{harmless}{way} joins the sides.")


def _told(series: Sequence[Chokepoint], ending: str = "") -> str:
    first, places = series[0], [each.where for each in series[:_MOST_TOLD]]
    more = f"; and {len(series) - _MOST_TOLD} more like these" * (len(series) > _MOST_TOLD)
    return sentence(
        f"{first.between}, {first.ways} goes through {'; then '.join(places)}{more}{ending}"
    )


def _walkers(
    encounter: Encounter, side: Sequence[Creature], safe: bool
) -> dict[Reachability, list[Square]]:
    """Each kind of creature, and where it starts. A big one has no way that a Medium one lacks."""
    starts: dict[Reachability, list[Square]] = defaultdict(list)
    for each in side:
        walker = replace(
            each, size="medium" if each.span > 1 else each.size, fly_speed=0, teleport=0
        )
        starts[encounter.reachability(walker, encounter.damage, safe)].extend(each.squares)
    return starts


def _ways(encounter: Encounter, creatures: Sequence[Creature], safe: bool) -> str:
    both = zip(*(_walkers(encounter, creatures, each) for each in (True, False)), strict=True)
    rolls = safe and any((sure.possible != lucky.possible).any() for sure, lucky in both)
    flies = any(creature.fly_speed for creature in creatures)
    return f"{_EVERY_WAY}{' on foot' * flies}{' that needs no roll' * rolls}"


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


def separate_ways(starts: Ints, ends: Ints, sources: Set[int], sinks: Set[int], most: int) -> int:
    """How many ways that share no cell are easily found, up to `most`. No cut is smaller.

    On open ground this takes a fraction of the time of a flow. `starts` must be in order.
    """
    size = 1 + max(int(starts.max(initial=0)), int(ends.max(initial=0)), *sources, *sinks)
    firsts, used = np.searchsorted(starts, np.arange(size + 1)), np.zeros(size, bool)
    steps, spots = no_steps(size), Spots((1, 1, size), starts[:0])
    for found in range(most):
        free = ~used[starts]
        backwards = joined(Edges(ends[free], starts[free], np.ones(free.sum())))
        network = Network.of(steps, np.zeros(8, np.int64), backwards, spots)
        left = Flood(network, np.array([inf, 1])).field(np.array(list(sinks)))
        cell = min(sources, key=left.__getitem__)
        if left[cell] == inf:
            return found
        while left[cell] > 1:
            onward = ends[firsts[cell] : firsts[cell + 1]]
            cell = int(onward[left[onward].argmin()])
            used[cell] = True
    return most


class Cuts:
    """Each cell is an entrance, 2 x cell, joined to an exit, 2 x cell + 1, by an edge to cut."""

    def __init__(self, starts: Ints, ends: Ints, widest: int) -> None:
        import networkx

        self._widest = widest
        # Built as networkx's residual network, with every edge's reverse, to save it a copy.
        self._flows: Any = networkx.DiGraph(inf=3 * (widest + 1))
        self._flows.add_nodes_from((_SOURCE, _SINK))
        self._join(zip((2 * starts + 1).tolist(), (2 * ends).tolist(), strict=True))
        self._join(((2 * cell, 2 * cell + 1) for cell in {*starts.tolist(), *ends.tolist()}), 1)

    def between(self, sources: Set[int], sinks: Set[int]) -> Iterator[list[list[int]]]:
        """The minimum cuts from the sources on, in runs that lie one right behind another.

        Cells once given as sources or sinks stay so, and are never cut.
        """
        from networkx.algorithms.flow import edmonds_karp

        self._join((2 * cell, 2 * cell + 1) for cell in sources | sinks)
        self._join((_SOURCE, 2 * cell) for cell in sources)
        self._join((2 * cell + 1, _SINK) for cell in sinks)
        flows = self._flows
        edmonds_karp(flows, _SOURCE, _SINK, residual=flows, cutoff=self._widest + 1)
        if not 0 < flows.graph["flow_value"] <= self._widest:
            return
        behind: set[int] = set()
        run: list[list[int]] = []
        fresh = self._spread([_SOURCE], behind)
        while _SINK not in behind:
            cut = sorted(n // 2 for n in fresh if n % 2 == 0 and n + 1 not in behind)
            if run and len(fresh) > 2 * len(cut):
                yield run
                run = []
            run.append(cut)
            fresh = self._spread([2 * cell + 1 for cell in cut], behind)
        yield run

    def pocket(self, cell: int, cut: Set[int], most: int) -> tuple[set[int], set[int]] | None:
        """The cells that the cut fences in with this one, and its fence; None if over `most`."""
        inside, fence, frontier = {cell}, set(), [cell]
        for here in frontier:  # which grows
            for node in (*self._flows[2 * here], *self._flows[2 * here + 1]):
                if node // 2 in cut:
                    fence.add(node // 2)
                elif node >= 0 and node // 2 not in inside:
                    inside.add(node // 2)
                    frontier.append(node // 2)
            if len(inside) > most:
                return None
        return inside, fence

    def _join(self, edges: Iterable[tuple[int, int]], capacity: int | None = None) -> None:
        edges = list(edges)
        self._flows.add_edges_from(edges, capacity=capacity or self._widest + 1)
        self._flows.add_edges_from(((end, start) for start, end in edges), capacity=0)

    def _spread(self, starts: list[int], behind: set[int]) -> list[int]:
        """Add the nodes that more flow could get to, and return those added."""
        behind.update(starts)
        for node in starts:  # which grows
            for other, edge in self._flows[node].items():
                if edge["flow"] < edge["capacity"] and other not in behind:
                    behind.add(other)
                    starts.append(other)
        return starts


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


def narrowest(map: Map, cuts: Cuts, ends: tuple[set[int], set[int]]) -> list[list[int]]:
    """Each narrowest place from one side's cells to the other's, which swallow any rings."""
    standing, doors = [set(cells) for cells in ends], doorways(map)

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
