"""Other creatures, as a mask over a terrain graph: what they bar, crowd and threaten.

Each creature's mask is kept, so moving one token costs only that token's few edges.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.graph.graph import Attacks, Graph, TerrainGraph
from gridsim.graph.network import GO_ON, STEPS, EdgeTable, Network
from gridsim.graph.site import ground_at
from gridsim.rules.costing.creatures import Presence, presence
from gridsim.rules.costing.moves import PAUSE_PIECE, Ground, Kind
from gridsim.rules.turns.results import AIRBORNE
from gridsim.world.creature import Creature
from gridsim.world.melee import MeleeRange, blocks_over, height_of, is_beneath, on_map
from gridsim.world.sight.spaces import has_fog_or_curtains, space_of, spaces_of
from gridsim.world.squares import SQUARE_FEET, Square

Edge = tuple[int, int]  # a node, and a choice there
Place = tuple[int, int, int]  # a cell, an altitude and a span

_MOST_KEPT = 4_096  # masks
_BITS = 62  # enemies told apart in ranking routes by their attacks


class _Mask(NamedTuple):
    """What one creature does to the graph."""

    presence: Presence
    squares: frozenset[Square]
    head: int  # a flier this high passes over it
    occupied: list[int]  # nodes
    moves: dict[Edge, int]  # as they are with no one else about
    attacks: Attacks | None


class Occupancy:
    """Lays creatures over one terrain graph."""

    def __init__(self, terrain: TerrainGraph) -> None:
        self.terrain = terrain
        self._layout, self._network, self._moves = terrain.layout, terrain.network, terrain.moves
        self._map, self._rules = terrain.layout.map, terrain.prices.rules
        self._masks: dict[tuple[Creature, str], _Mask] = {}
        self._variants: dict[tuple[int, object], int] = {}

    def graph(self, mover: Creature, others: Sequence[Creature], unprovoked: bool) -> Graph:
        """The mover's graph among these creatures; if `unprovoked`, with no move that provokes."""
        masks = [self._mask(mover, other) for other in others]
        moves: dict[Edge, int] = {}
        for mask in masks:
            shared = moves.keys() & mask.moves.keys()
            moves |= mask.moves
            for edge in shared:
                meeting = [each for each in masks if edge in each.moves]
                passable = all(each.moves[edge] for each in meeting)
                moves[edge] = self._priced_among(edge, meeting) if passable else 0

        attacks = tuple(mask.attacks for mask in masks if mask.attacks)
        if unprovoked or self._rules.turn.actions:
            for edge in set().union(*(each.edges for each in attacks)):
                if edge[1] == GO_ON:
                    continue
                move = moves[edge] if edge in moves else self._network.edge(*edge)[1]
                moves[edge] = self._with_step(move, only=unprovoked)

        stops = self._layout.can_stop.view(np.uint8)  # where True is END_PIECE
        if masks:
            stops, taken = stops.copy(), [mask for mask in masks if not mask.presence.shares]
            allies = [node for each in taken if not each.presence.hostile for node in each.occupied]
            stops[allies] *= PAUSE_PIECE
            stops[[node for each in taken if each.presence.hostile for node in each.occupied]] = 0
        network, threats = self._repriced(moves), self._threats(attacks)
        return Graph(
            self._rules,
            self.terrain.creature,
            self._layout,
            network,
            stops,
            threats,
            attacks,
            *self._moves.snapshot(),
        )

    def _mask(self, mover: Creature, other: Creature) -> _Mask:
        if mask := self._masks.get((other, mover.side)):
            return mask
        if len(self._masks) > _MOST_KEPT:
            self._masks.clear()
        met, squares = presence(self._rules, mover, other), on_map(self._map, other)
        head = height_of(self._map, other) + SQUARE_FEET * other.span
        mask = _Mask(met, frozenset(squares), head, self._layout.overlapping(other), {}, None)
        if met.bars or met.crowds or met.guard:
            mask.moves.update(self._entering(mask))
        for span in self._layout.spans if met.hostile else ():
            for edge, _, _, height, _ in self._passing(blocks_over(self._map, squares, span), span):
                if self._kind(edge) is Kind.JUMP and not is_beneath(self._map, other, height, span):
                    mask.moves[edge] = 0
        if met.attacks:
            mask = mask._replace(attacks=Attacks.of(other.name, self._provoking(other)))
        self._masks[other, mover.side] = mask
        return mask

    def _entering(self, mask: _Mask) -> Iterator[tuple[Edge, int]]:
        """The edges into its space, each with what is left of its move."""
        layout = self._layout
        for end in mask.occupied:
            _, altitude, _ = layout.place(end)
            for edge in self._edges_into(end):
                if altitude < mask.head or self._kind(edge) is not Kind.FLY:
                    yield edge, 0 if mask.presence.bars else self._priced_among(edge, [mask])

    def _priced_among(self, edge: Edge, masks: Sequence[_Mask]) -> int:
        end, move = self._network.edge(*edge)
        kind = self._moves[move].kind
        (_, before, _), (_, altitude, span) = map(self._layout.place, (edge[0], end))
        squares = self._layout.squares(end)
        # A step pays only for the squares that it newly enters; a landing for them all.
        if span > 1 and kind not in (*AIRBORNE, Kind.LINK) and altitude >= before - SQUARE_FEET:
            left = {square[:2] for square in self._layout.squares(edge[0])}
            squares = [square for square in squares if square[:2] not in left] or squares
        entered = []
        for square in squares:
            ground = ground_at(self._map, square, None if kind is Kind.LINK else altitude)
            for met, theirs, *_ in masks:
                if square in theirs:
                    ground = Ground(ground.terrain, met.crowds or ground.crowded, met.guard)
            entered.append(ground)
        key = move, tuple(entered)
        if key not in self._variants:
            self._variants[key] = self._moves.number(self._moves.pricings[move](entered))
        return self._variants[key]

    def _with_step(self, move: int, only: bool) -> int:
        """A move that provokes may be made as a Step instead, where the rules have one."""
        if (move, only) not in self._variants:
            plain = self._moves[move]
            # Opening the door would provoke, even if the Step through it did not.
            steps = () if only and plain.door else self.terrain.prices.as_step(plain)
            both = plain._replace(ways=steps if only else (*plain.ways, *steps))
            self._variants[move, only] = self._moves.number(both) if steps or only else move
        return self._variants[move, only]

    def _provoking(self, enemy: Creature) -> set[Edge]:
        melee = MeleeRange(self._map, enemy, enemy.reach, self._rules.creatures.reach_diagonals)
        inside = self._layout.within(melee)
        watched, passed = inside, list(self._passing_within(melee))
        if self._rules.creatures.needs_sight and has_fog_or_curtains(self._map):
            places = {node: self._layout.place(node) for node in inside}
            seen = self._seen(enemy, {*places.values(), *(place for _, _, place in passed)})
            watched = {node for node in inside if places[node] in seen}
            passed = [(edge, end, place) for edge, end, place in passed if place in seen]
        steps, strides, first, ends, _ = self._arrays
        edges = [
            ((node, way), node + strides[way])
            for node in watched
            for way in range(STEPS)
            if steps[node, way]
        ]
        edges += [
            ((node, STEPS + rare - first[node]), ends[rare])
            for node in watched
            for rare in range(first[node], first[node + 1])
        ]
        edges += [(edge, end) for edge, end, _ in passed]
        if self.terrain.creature.flyby:
            edges = [(edge, end) for edge, end in edges if self._kind(edge) is not Kind.FLY]
        if self._rules.creatures.provoked_by == "leaving reach":
            return {edge for edge, end in edges if end not in inside}
        return {edge for edge, _ in edges} | {(node, GO_ON) for node in watched}  # standing up

    def _passing_within(self, melee: MeleeRange) -> Iterator[tuple[Edge, int, Place]]:
        """Each edge that passes through a reach, with its end, once for each place there."""
        for span in self._layout.spans:
            least = melee.over_walls(span)
            lowest, highest = melee.levels(span)
            for edge, end, cell, low, high in self._passing(melee.cells(span).union(least), span):
                low = max(low, lowest, least.get(cell, low))
                for altitude in range(low, min(high, highest) + 1):
                    yield edge, end, (cell, altitude, span)

    def _seen(self, enemy: Creature, places: set[Place]) -> set[Place]:
        """Those in which it would see the mover."""
        from gridsim.world.sight.lines import has_line  # which few maps have need of
        from gridsim.world.sight.obstacles import LineOf

        seen, lookout = set[Place](), space_of(self._map, enemy)
        for span in {span for _, _, span in places}:
            some = [place for place in places if place[2] == span]
            spaces = spaces_of(self.terrain.creature, *np.transpose(some)[:2])._replace(span=span)
            seen.update(compress(some, has_line(self._map, LineOf.SIGHT, lookout, spaces)))
        return seen

    def _edges_into(self, end: int) -> Iterator[Edge]:
        steps, strides, first, *_ = self._arrays
        for way, stride in enumerate(strides):
            if 0 <= end - stride < len(steps) and steps[end - stride, way]:
                yield end - stride, way
        if len(self._network.rare_moves):
            back, order = self._network.topology.reversed
            arriving = slice(back.first[end], back.first[end + 1])
            for start, rare in zip(back.end[arriving].data, order[arriving].data, strict=True):
                yield start, STEPS + rare - first[start]

    def _kind(self, edge: Edge) -> Kind:
        (node, choice), (steps, _, first, _, moves) = edge, self._arrays
        move = steps[node, choice] if choice < STEPS else moves[first[node] + choice - STEPS]
        return self._moves[move].kind

    def _passing(self, cells: set[int], span: int) -> Iterator[tuple[Edge, int, int, int, int]]:
        """The edges that pass these cells between their ends: each one's end, cell and heights."""
        ordered, rows = self._passes
        for cell in cells if len(ordered) else ():
            if (first := bisect_left(ordered, cell)) < (last := bisect_right(ordered, cell, first)):
                for node, choice, end, low, high, wide in rows[first:last].tolist():
                    if wide == span:
                        yield (node, choice), end, cell, low, high

    @cached_property
    def _passes(self) -> tuple[memoryview, Ints]:
        """A climber hangs over the foot of its cliff, and a jumper crosses its gap."""
        kinds = np.array([move.kind for move in self._moves.moves])
        edges, choices = self._network.edges_of(np.isin(kinds, (Kind.CLIFF, Kind.JUMP)))
        start, end = self._layout.facts(edges.start), self._layout.facts(edges.end)
        facts = np.stack(
            [
                start.cell,
                edges.start,
                choices,
                edges.end,
                start.altitude,
                start.altitude,
                start.span,
            ],
            1,
        )
        cliffs, jumps = (kinds[edges.move] == kind for kind in (Kind.CLIFF, Kind.JUMP))
        faces = facts[cliffs]
        low, high = np.sort([start.altitude[cliffs], end.altitude[cliffs]], axis=0)
        faces[:, 0] = np.where(start.altitude < end.altitude, start.cell, end.cell)[cliffs]
        faces[:, 4], faces[:, 5] = (
            np.minimum(low + SQUARE_FEET, high - SQUARE_FEET),
            high - SQUARE_FEET,
        )
        found = [faces]
        ends = start.cell[jumps], end.cell[jumps]
        stride = self._network.strides[self._layout.direction(*ends)]
        length = self._layout.squares_apart(*ends)
        for gone in range(1, int(length.max(initial=0))):
            found.append(facts[jumps][length > gone])
            found[-1][:, 0] += gone * stride[length > gone]
        rows = np.concatenate(found)
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        return rows[:, 0].copy().data, rows[:, 1:]

    @cached_property
    def _arrays(self) -> tuple[memoryview, list[int], memoryview, memoryview, memoryview]:
        """As memoryviews, which give single entries several times faster."""
        network, topology = self._network, self._network.topology
        rare = topology.first.data, topology.end.data, network.rare_moves.data
        return network.steps.data, network.strides.tolist(), *rare

    def _repriced(self, moves: dict[Edge, int]) -> Network:
        network = self._network
        if not moves:
            return network
        kind = np.promote_types(network.steps.dtype, np.min_scalar_type(len(self._moves)))
        steps, rare_moves = network.steps.astype(kind), network.rare_moves.copy()
        dense, rare, first = steps.data, rare_moves.data, self._arrays[2]
        for (node, choice), move in moves.items():
            if choice < STEPS:
                dense[node, choice] = move
            else:
                rare[first[node] + choice - STEPS] = move
        return replace(network, steps=steps, rare_moves=rare_moves)

    def _threats(self, attacks: Sequence[Attacks]) -> EdgeTable:
        """For each edge, a bit for each enemy that it provokes."""
        if not attacks:
            return self._no_threats
        nodes, choices = np.concatenate([each.table for each in attacks], axis=1)
        bits = [1 << number % _BITS for number in range(len(attacks))]
        counts = [len(each.edges) for each in attacks]
        return EdgeTable.of(len(self._network), nodes, choices, np.repeat(bits, counts))

    @cached_property
    def _no_threats(self) -> EdgeTable:
        return EdgeTable.of(len(self._network), *np.empty((3, 0), np.intp))
