"""Other creatures, as a mask over a terrain graph: what they bar, crowd and threaten.

Each creature's mask is kept, so moving one token costs only that token's few edges.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.graph.adjacency import Adjacency
from gridsim.graph.graph import Attacks, Graph, TerrainGraph
from gridsim.graph.network import GO_ON, Edge, EdgeTable
from gridsim.graph.provoking import provoking
from gridsim.graph.site import ground_at, is_far_below
from gridsim.rules.costing.creatures import Presence, presence
from gridsim.rules.costing.moves import PAUSE_PIECE, Ground, Kind
from gridsim.rules.turns.results import AIRBORNE
from gridsim.world.creature import Creature
from gridsim.world.melee import blocks_over, height_of, is_beneath, on_map
from gridsim.world.squares import SQUARE_FEET, Square

_MOST_KEPT = 4_096  # masks
_BITS = 62  # enemies told apart in ranking routes by their attacks


class _Mask(NamedTuple):
    """What one creature does to the graph."""

    presence: Presence
    squares: frozenset[Square]
    occupied: list[int]  # nodes
    moves: dict[Edge, int]  # as they are with no one else about
    attacks: Attacks | None


class Occupancy:
    """Lays creatures over one terrain graph."""

    def __init__(self, terrain: TerrainGraph) -> None:
        self.terrain, self._adjacency = terrain, Adjacency(terrain)
        self._layout, self._network, self._moves = terrain.layout, terrain.network, terrain.moves
        self._map, self._rules = terrain.layout.map, terrain.prices.rules
        self._masks: dict[tuple[Creature, str], _Mask] = {}
        self._variants: dict[tuple[int, object], int] = {}

    def graph(self, mover: Creature, others: Sequence[Creature], unprovoked: bool) -> Graph:
        """The mover's graph among these creatures; if `unprovoked`, with no move that provokes."""
        masks = [self._mask(mover, other) for other in others]
        moves, attacks = self._merged(masks), tuple(mask.attacks for mask in masks if mask.attacks)
        if unprovoked or self._rules.turn.actions:
            for edge in set().union(*(each.edges for each in attacks)):
                if edge[1] != GO_ON:
                    move = moves[edge] if edge in moves else self._adjacency.move(edge)
                    moves[edge] = self._with_step(move, only=unprovoked)
        return Graph(
            self._rules,
            self.terrain.creature,
            self._layout,
            self._network.repriced(moves, len(self._moves)),
            self._stops(masks),
            self._threats(attacks),
            attacks,
            *self._moves.snapshot(),
        )

    def _mask(self, mover: Creature, other: Creature) -> _Mask:
        if mask := self._masks.get((other, mover.side)):
            return mask
        if len(self._masks) > _MOST_KEPT:
            self._masks.clear()
        met, squares = presence(self._rules, mover, other), frozenset(on_map(self._map, other))
        attacks = Attacks.of(other.name, provoking(self._adjacency, other)) if met.attacks else None
        mask = _Mask(met, squares, self._layout.overlapping(other), {}, attacks)
        if met.bars or met.crowds or met.guard:
            mask.moves.update(self._entering(other, mask))
        if met.hostile:
            mask.moves.update(dict.fromkeys(self._jumps_over(other, squares), 0))
        self._masks[other, mover.side] = mask
        return mask

    def _entering(self, other: Creature, mask: _Mask) -> Iterator[tuple[Edge, int]]:
        """The edges into its space, each with what is left of its move."""
        head = height_of(self._map, other) + SQUARE_FEET * other.span
        for end in mask.occupied:
            edges = list(self._adjacency.into(end))
            if self._layout.place(end)[1] >= head:  # so a flier passes over it
                edges = [each for each in edges if self._moves[each[1]].kind is not Kind.FLY]
            if mask.presence.bars:
                yield from ((edge, 0) for edge, _ in edges)
            else:
                yield from self._priced_among(end, edges, [mask])

    def _jumps_over(self, enemy: Creature, squares: Iterable[Square]) -> Iterator[Edge]:
        for span in self._layout.spans:
            for each in self._adjacency.passing(blocks_over(self._map, squares, span), span):
                edge = each.node, each.choice
                beneath = is_beneath(self._map, enemy, each.low, span)
                if self._adjacency.kind(edge) is Kind.JUMP and not beneath:
                    yield edge

    def _merged(self, masks: Sequence[_Mask]) -> dict[Edge, int]:
        """An edge that meets several creatures is priced again among them all."""
        moves: dict[Edge, int] = {}
        shared: set[Edge] = set()
        for mask in masks:
            shared |= moves.keys() & mask.moves.keys()
            moves |= mask.moves
        for edge in shared:
            meeting, moves[edge] = [mask for mask in masks if edge in mask.moves], 0
            if all(mask.moves[edge] for mask in meeting):
                end, move = self._network.edge(*edge)
                moves.update(self._priced_among(end, [(edge, move)], meeting))
        return moves

    def _priced_among(
        self, end: int, edges: Iterable[tuple[Edge, int]], masks: Sequence[_Mask]
    ) -> Iterator[tuple[Edge, int]]:
        """Edges into one node, each with its move: first without these creatures, then with."""
        priced: dict[tuple[int, tuple[Square, ...]], int] = {}
        filled, (_, altitude, _) = tuple(self._layout.squares(end)), self._layout.place(end)
        for edge, move in edges:
            kind = self._moves[move].kind
            squares = self._paid_for(edge[0], kind, filled, altitude)
            if (move, squares) not in priced:
                feet = None if kind is Kind.LINK else altitude
                entered = tuple(self._ground_among(square, feet, masks) for square in squares)
                priced[move, squares] = self._entering_instead(move, entered)
            yield edge, priced[move, squares]

    def _paid_for(
        self, start: int, kind: Kind, filled: tuple[Square, ...], altitude: int
    ) -> tuple[Square, ...]:
        """A step pays only for the squares that it newly enters; a landing for them all."""
        if len(filled) == 1 or kind in (*AIRBORNE, Kind.LINK):
            return filled
        if is_far_below(altitude, self._layout.place(start)[1]):
            return filled
        left = {square[:2] for square in self._layout.squares(start)}
        return tuple(square for square in filled if square[:2] not in left) or filled

    def _ground_among(self, square: Square, altitude: int | None, masks: Sequence[_Mask]) -> Ground:
        ground = ground_at(self._map, square, altitude)
        for met in (mask.presence for mask in masks if square in mask.squares):
            ground = Ground(ground.terrain, met.crowds or ground.crowded, met.guard)
        return ground

    def _entering_instead(self, move: int, entered: tuple[Ground, ...]) -> int:
        if (variant := self._variants.get((move, entered))) is None:
            variant = self._moves.number(self._moves.pricings[move](entered))
            self._variants[move, entered] = variant
        return variant

    def _with_step(self, move: int, only: bool) -> int:
        """A move that provokes may be made as a Step instead, where the rules have one."""
        if (move, only) not in self._variants:
            plain = self._moves[move]
            # Opening the door would provoke, even if the Step through it did not.
            steps = () if only and plain.door else self.terrain.prices.as_step(plain)
            both = plain._replace(ways=steps if only else (*plain.ways, *steps))
            self._variants[move, only] = self._moves.number(both) if steps or only else move
        return self._variants[move, only]

    def _stops(self, masks: Sequence[_Mask]) -> Ints:
        """No leg ends in an enemy's space, and in an ally's it can only pause."""
        stops = self._layout.can_stop.view(np.uint8)  # where True is END_PIECE
        if taken := [mask for mask in masks if not mask.presence.shares]:
            stops, can_stop = stops.copy(), self._layout.can_stop.data
            for mask in sorted(taken, key=lambda mask: mask.presence.hostile):
                for node in mask.occupied:
                    stops[node] = 0 if mask.presence.hostile else PAUSE_PIECE * can_stop[node]
        return stops

    def _threats(self, attacks: Sequence[Attacks]) -> EdgeTable:
        """For each edge, a bit for each enemy that it provokes."""
        if not attacks:
            return self._no_threats
        nodes, choices = np.concatenate([each.table for each in attacks], axis=1)
        bits = np.array([1 << number % _BITS for number in range(len(attacks))])
        counts = [len(each.edges) for each in attacks]
        return EdgeTable.of(len(self._network), nodes, choices, bits.repeat(counts))

    @cached_property
    def _no_threats(self) -> EdgeTable:
        return EdgeTable.of(len(self._network), *np.empty((3, 0), np.intp))
