"""The parts of a map that are there to be used, and which of them a move uses."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask, greatest, shifted
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.nodes import NodeLayout
from gridsim.graph.site import THIN_WALL, Site, is_far_below, site_of
from gridsim.planning.answers.route import Route
from gridsim.rounds.doors import Doors, Step, beside, steps_across
from gridsim.rules.costing.moves import Kind
from gridsim.rules.costing.prices import is_cliff
from gridsim.world.geometry import squares_between, steps_apart
from gridsim.world.map import Map
from gridsim.world.regions import near, regions
from gridsim.world.secrets.seeming import guise, is_hidden
from gridsim.world.squares import DIRECTIONS, Square, block_name
from gridsim.world.terrain import IMPOSSIBLE, Surface, Terrain

UNBUILT = ("climb", "jump", "swim")  # the kinds of feature that no one put there to be used

_BRIDGE = re.compile(r"(?i)(?:bridge|gang(?:way|plank)|catwalk|causeway|stepping.stone)s?\b")
_FORD = re.compile(r"(?i)\bfords?\b")
_WIDEST_BRIDGE = 3  # squares, of one that is known only by what is on both sides of it
_STRAIGHT = DIRECTIONS[::2]
_NONE = -1
_MOST_KEPT = 16_384
_SLOPES = (Kind.UPHILL, Kind.DOWNHILL)
_SCALING = (Kind.CLIFF, Kind.LEDGE, Kind.DROP)


class Part(NamedTuple):
    kind: str
    name: str
    squares: Sequence[Square]
    secret: bool = False

    def __hash__(self) -> int:
        return hash(self.name)

    def is_one_with(self, other: "Part") -> bool:
        """Whether it is the other, or both are leaves of one door."""
        if not self.kind == other.kind == "door":
            return self == other
        pairs = zip(self.squares, other.squares, strict=False)
        return all(a.floor == b.floor and steps_apart(a, b) <= 1 for a, b in pairs)


class Features:
    """Numbered from the doors, which keep their own numbers. Jumps are those of these graphs."""

    def __init__(self, map: Map, doors: Doors, graphs: Iterable[TerrainGraph]) -> None:
        self._map, self._doors = map, doors
        site, graphs = site_of(map), list(graphs)
        self.on_edge = lru_cache(_MOST_KEPT)(self._on_edge)
        self.parts = [
            Part("door", self._name(name, at, wall), at, is_hidden(door))
            for name, door, at, wall in doors.every
        ]
        self._links: dict[Step, int] = {}
        for link in map.links:
            ends = link.start, link.end
            self._links[ends] = len(self.parts)
            self._links.setdefault((link.end, link.start), len(self.parts))
            self.parts.append(Part("link", link.name, ends, link.secret))
        self._walls: dict[Step, int] = {}
        for floor, storey in enumerate(map.floors):
            for index, wall in enumerate(storey.walls):
                climbable = wall.height and wall.bars_way and not (wall.door or wall.is_low)
                if climbable and (steps := list(steps_across(map, floor, index))):
                    self._walls |= dict.fromkeys(steps, len(self.parts))
                    name = self._name(wall.noun, beside(steps), index)
                    self.parts.append(Part("climb", name, beside(steps)))

        # By cell, the part that is underfoot, whose top this is, that is jumped over here, and
        # that leads from here to a higher floor.
        layers = np.full((4, *site.shape), _NONE, np.int32)
        self._ground, self._tops, self._gaps, self._stairs = layers
        water = site.where(lambda terrain: terrain.surface is Surface.WATER)
        steep = site.where(lambda terrain: terrain.surface is Surface.CLIMB)
        firm = ~(site.wall | site.air | site.pit | water | steep)
        spans = _spans(site, firm, site.air | site.pit) | _spans(site, firm, water)
        spans &= ~site.where(lambda each: each.door)
        fords = site.where(lambda each: _FORD.search(each.name))
        fords |= spans & site.where(lambda each: each.symbol == "w" or "shallow" in each.name)
        bridges = site.where(lambda each: _BRIDGE.search(each.name) or each.balance) | spans
        self._add("bridge", bridges & firm & ~fords, self._ground)
        self._add("ford", fords & firm, self._ground)
        self._add("swim", water, self._ground)
        self._add("climb", steep, self._ground)
        self._add("climb", cliff_tops(map) & ~steep, self._tops, "cliff")
        self._add("jump", _jumped(map, graphs), self._gaps, "gap")
        self._add("link", _stairs(map, graphs, bridges) & ~steep, self._stairs, "stairs")

    def used(
        self, kind: Kind, starts: Sequence[Square], ends: Sequence[Square], rises: bool
    ) -> set[int]:
        """By a move from the one set of squares to the other. Doors are left to the caller."""
        layers = [] if kind is Kind.FLY else [(self._ground, ends)]
        if kind in _SCALING:
            layers.append((self._tops, ends if rises else starts))
        if kind in _SLOPES and starts[0].floor != ends[0].floor:
            layers.append((self._stairs, starts if rises else ends))
        if kind is Kind.JUMP:
            over = (at for pair in zip(starts, ends, strict=False) for at in squares_between(*pair))
            layers.append((self._gaps, list(over)))
        used = {layer.item(self._map.cell(at)) for layer, squares in layers for at in squares}
        if kind in (Kind.LINK, Kind.CLIFF, Kind.DROP):
            crossed = self._links if kind is Kind.LINK else self._walls
            used.add(crossed.get((starts[0], ends[0]), _NONE))
        return used - {_NONE}

    def _on_edge(self, kind: Kind, layout: NodeLayout, start: int, end: int) -> set[int]:
        rises = layout.place(end)[1] > layout.place(start)[1]
        return self.used(kind, layout.squares(start), layout.squares(end), rises)

    def along(self, route: Route) -> dict[Part, Square]:
        """Those that a route uses, doors too, and where it comes to each."""
        found: dict[Part, Square] = {}
        starts, height = [route.trip.start], self._map.height_at(route.trip.start)
        for step in route.steps:
            if step.arrives and step.start != step.end:
                row, column, floor = step.end
                block = product(range(row, row + step.span), range(column, column + step.span))
                ends = [Square(*at, floor) for at in block]
                used = self.used(step.kind, starts, ends, step.altitude > height)
                for number in sorted({*used, *self._doors.passed(starts, ends)}, reverse=True):
                    part = self.parts[number]
                    found.setdefault(part, step.start if part.kind == "jump" else step.end)
                starts, height = ends, step.altitude
        return found

    def _add(self, kind: str, mask: Mask, layer: Ints, plain: str = "") -> None:
        """A part for each region of the mask, marked on the layer. `plain` is as for `_called`."""
        for floor in np.flatnonzero(mask.any(axis=(1, 2))).tolist():
            # An edge runs on round its corners.
            numbers = regions(near(mask[floor]) if plain else mask[floor])[mask[floor]]
            cells = np.flatnonzero(mask[floor]) + floor * mask[floor].size
            order = np.argsort(numbers, kind="stable")
            for some in np.split(cells[order], np.flatnonzero(np.diff(numbers[order])) + 1):
                layer.flat[some], squares = len(self.parts), self._map.squares_at(some)
                terrain = Counter(map(self._map.terrain_at, squares)).most_common(1)[0][0]
                name = self._name(_called(terrain, kind, plain), squares)
                self.parts.append(Part(kind, name, squares, guise(terrain) is not None))

    def _name(self, noun: str, squares: Sequence[Square], wall: int | None = None) -> str:
        """With the block that holds it, as "from A1 to C9" would read as a way over it."""
        if wall is not None and len(squares) == 2:
            return f"{noun} between {self._map.name(squares[0])} and {self._map.name(squares[1])}"
        rows, columns, floors = zip(*squares, strict=True)
        corners = Square(min(rows), min(columns)), Square(max(rows), max(columns))
        return f"{noun} at {block_name(*corners, self._map.floors[floors[0]].name)}"


def _called(terrain: Terrain, kind: str, plain: str) -> str:
    """`plain` is the name of a cliff or a gap, where its terrain is beside the point."""
    if kind == "jump":
        telling = terrain.damage or terrain.surface is not Surface.GROUND
        return f"jump over the {terrain.name if telling else plain}"
    if plain:
        return terrain.name if kind == "climb" and terrain.cliff is not None else plain
    return kind if terrain.symbol in (".", "w") and not _FORD.search(terrain.name) else terrain.name


def _spans(site: Site, firm: Mask, gap: Mask) -> Mask:
    """Narrow ground, open to a gap on both sides, which leads from other ground to other ground."""
    found = np.zeros_like(firm)
    for down, across in ((1, 0), (0, 1)):
        way = DIRECTIONS.index((down, across))
        walled = np.zeros_like(firm) if site.crossed is None else site.crossed[way] == THIN_WALL
        # Each strip of ground, a few squares across, that has a gap at both its ends.
        narrow = np.zeros_like(firm)
        for width in range(1, _WIDEST_BRIDGE + 1):
            first = shifted(gap & ~walled, -down, -across)
            first = first & shifted(gap, width * down, width * across)
            for gone in range(width):
                first = first & shifted(firm & ~walled, gone * down, gone * across)
            narrow |= greatest(first, [(-gone * down, -gone * across) for gone in range(width)])
        # Of those, the runs that meet wider ground both ways.
        for floor in np.flatnonzero(narrow.any(axis=(1, 2))).tolist():
            numbers, joins = regions(narrow[floor]), narrow[floor]
            for sign in (1, -1):
                ground, height = (
                    shifted(each, sign * across, sign * down)
                    for each in (firm & ~narrow, site.height)
                )
                level = ~is_cliff(height - site.height[floor])
                onward = ground[floor] | (ground & level).any(axis=0)
                joins = joins & np.isin(numbers, numbers[narrow[floor] & onward])
            found[floor] |= joins
    return found


def cliff_tops(map: Map) -> Mask:
    """Of those that can be climbed."""
    site = site_of(map)
    ground = ~(site.wall | site.air | site.pit)
    tops = np.zeros_like(ground)
    for step in _STRAIGHT:
        tops |= shifted(ground, *step) & is_far_below(shifted(site.height, *step), site.height)
    usual = map.settings.cliff
    return tops & ground & site.where(lambda each: (each.cliff or usual) != IMPOSSIBLE)


def _stairs(map: Map, graphs: Iterable[TerrainGraph], bridges: Mask) -> Mask:
    """The squares from which a step up leads to another floor, unless onto a bridge."""
    tops = np.zeros(map.heights.shape, bool)
    per_floor = tops[0].size
    for graph in graphs if len(map.floors) > 1 else ():
        start, end = _cells_joined(graph, Kind.UPHILL)
        tops.flat[start[(start // per_floor != end // per_floor) & ~bridges.take(end)]] = True
    return tops


def _jumped(map: Map, graphs: Iterable[TerrainGraph]) -> Mask:
    """The squares under a straight jump. One that is diagonal may only cut a corner."""
    under = np.zeros(map.heights.shape, bool)
    for graph in graphs:
        start, end = _cells_joined(graph, Kind.JUMP)
        direction = graph.layout.direction(start, end)
        length = graph.layout.squares_apart(start, end)
        for gone in range(1, int(length.max(initial=0))):
            some = (length > gone) & (direction % 2 == 0)
            under.flat[start[some] + gone * graph.network.strides[direction[some]]] = True
    return under


def _cells_joined(graph: TerrainGraph, kind: Kind) -> tuple[Ints, Ints]:
    """The start and the end of each edge of this kind."""
    edges, _ = graph.network.edges_of(graph.moves.kinds() == kind)
    return graph.layout.cell_of(edges.start), graph.layout.cell_of(edges.end)
