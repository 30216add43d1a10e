"""The weighted graph: of the terrain alone, and of one creature among the others."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.graph.move_list import MoveList
from gridsim.graph.network import Edge, Edges, EdgeTable, Network
from gridsim.graph.nodes import NodeLayout, Nodes
from gridsim.graph.stances import Stances
from gridsim.rules.costing.moves import END_PIECE, Move
from gridsim.rules.costing.prices import Prices
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature


@dataclass(frozen=True, eq=False)
class TerrainGraph:
    """With no one else on the map. It serves every creature that moves alike."""

    creature: Creature  # one of them
    prices: Prices
    stances: Stances
    layout: NodeLayout
    network: Network
    moves: MoveList


class Attacks(NamedTuple):
    """The edges that provoke one enemy."""

    enemy: str
    edges: set[Edge]
    table: Ints  # the same, as a row of nodes and a row of choices

    @classmethod
    def of(cls, enemy: str, edges: set[Edge]) -> "Attacks":
        return cls(enemy, edges, np.fromiter(chain.from_iterable(edges), np.intp).reshape(-1, 2).T)


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes, and the priced moves between them."""

    rules: RuleSet
    creature: Creature  # one that moves as the mover does
    layout: NodeLayout
    network: Network
    stops: Ints  # by node, the piece that ends a leg there: END_PIECE, PAUSE_PIECE, or 0 for none
    threats: EdgeTable  # a bit for each enemy that an edge provokes
    attacks: tuple[Attacks, ...]
    moves: tuple[Move, ...]
    compiled: dict[Hashable, Any]  # from these moves, and shared by all graphs that have them

    def can_stop(self, nodes: Ints) -> Mask:
        """Whether a turn may end at each of these nodes."""
        free: Mask = self.stops[nodes] == END_PIECE
        return free

    def in_every_copy(self, nodes: Ints) -> Ints:
        """Nodes of the first copy of the layout, and then the same of each other."""
        size = len(self.layout)
        if len(self.network) == size:
            return nodes
        return (np.arange(0, len(self.network), size)[:, None] + nodes).ravel()

    def cells_along(self, nodes: Ints) -> Ints:
        """The cells of a run of nodes from any copy of the network, without repeats."""
        cells = self.layout.cell_of(nodes % len(self.layout))
        return cells.compress(np.diff(cells, prepend=-1) != 0)

    def extended(self, nodes: Nodes, edges: Edges) -> "Graph":
        network = self.network.extended(nodes.cell, edges)
        return replace(
            self,
            layout=self.layout.extended(nodes),
            network=network,
            stops=np.concatenate([self.stops, nodes.can_stop]),
            threats=self.threats.resized(len(network)),
        )

    def through(self, waypoints: list[Ints]) -> "Graph":
        """A copy for each stage of a journey. The layout is still that of one."""
        return self._stacked(self.network.through(waypoints))

    def teleporting(self, teleports: Edges, like: Network | None = None) -> "Graph":
        """A second copy, for after the journey's one teleport."""
        start, end, move = teleports
        between = Edges(start, end + len(self.network), move * self.can_stop(end))
        return self._stacked(self.network.stacked(2, between, like=like))

    def _stacked(self, network: Network) -> "Graph":
        if (copies := len(network) // len(self.network)) == 1:
            return self
        threats = self.threats.resized(len(self.network), copies)
        return replace(self, network=network, stops=np.tile(self.stops, copies), threats=threats)
