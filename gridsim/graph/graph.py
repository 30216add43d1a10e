"""The weighted graph of one creature on one map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.draft import Nodes
from gridsim.graph.network import Network
from gridsim.rules.costing.moves import Move
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import cells_near, within_reach
from gridsim.world.squares import Square


@dataclass(frozen=True, eq=False)
class Layout:
    """What the nodes stand for. The first are the map's cells, in their order."""

    map: Map
    span: int
    altitude: Ints  # these three by cell
    usable: Mask  # whether the creature can be there at its full size
    occupied: Mask
    extras: Nodes

    @property
    def cells(self) -> int:
        return len(self.usable)

    @cached_property
    def can_stop(self) -> Mask:
        return np.concatenate([self.usable & ~self.occupied, self.extras.can_stop])

    def cell_of(self, nodes: Ints) -> Ints:
        cells = np.array(nodes, np.intp)
        extra = cells >= self.cells
        cells[extra] = self.extras.cell[cells[extra] - self.cells]
        return cells

    def facts(self, nodes: Ints) -> Nodes:
        cells = self.cell_of(nodes)
        usable = self.usable[cells]
        span = np.full(len(cells), self.span)
        facts = Nodes(cells, self.altitude[cells], span, usable, usable & ~self.occupied[cells])
        if (extra := nodes >= self.cells).any():
            for column, extras in zip(facts[1:], self.extras[1:], strict=True):
                column[extra] = extras[nodes[extra] - self.cells]
        return facts

    def nodes_in(self, cells: Ints) -> Ints:
        """Every node in these cells: on the ground, in the air, squeezed or running."""
        if not len(self.extras.cell):
            return cells[self.usable[cells]]
        order, ordered = self._extras_by_cell
        runs = zip(
            np.searchsorted(ordered, cells), np.searchsorted(ordered, cells, "right"), strict=True
        )
        return np.concatenate(
            [cells[self.usable[cells]], *(order[a:b] + self.cells for a, b in runs)]
        )

    def arrivals(self, square: Square) -> Ints:
        """The nodes that count as being in this square, the one on the ground first."""
        cell = self.map.cell(square)
        on_the_ground = [cell] if self.usable[cell] else []
        return np.array(on_the_ground + self._also_arriving(cell), np.intp)

    def near(self, other: Creature, feet: int) -> Ints:
        """The nodes at which the creature is within `feet` of another."""
        nodes = self.nodes_in(cells_near(self.map, other, feet, self.span))
        cell, altitude, span, *_ = self.facts(nodes)
        return nodes[within_reach(self.map, other, feet, cell, altitude, span)]

    def overlapping(self, other: Creature) -> Ints:
        """The nodes at which the creature would share a square with another."""
        nodes = self.nodes_in(cells_near(self.map, other, 0, self.span))
        cell, _, span, *_ = self.facts(nodes)
        floor, row, column = np.unravel_index(cell, (len(self.map.floors), *self.map.shape))
        top, left, their_floor = other.squares[0]
        return nodes.compress((floor == their_floor) & (row + span > top) & (column + span > left))

    def _also_arriving(self, cell: int) -> list[int]:
        if not self._extras_arrive:
            return []
        nodes = self.nodes_in(np.array([cell]))
        return [
            node
            for node in nodes.tolist()
            if node >= self.cells and self.extras.arrives[node - self.cells]
        ]

    @cached_property
    def _extras_arrive(self) -> bool:
        return bool(self.extras.arrives.any())

    @cached_property
    def _extras_by_cell(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.extras.cell, kind="stable")
        return order, self.extras.cell[order]


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes, and the priced moves between them."""

    rules: RuleSet
    creature: Creature
    others: Sequence[Creature]  # those that it takes notice of
    layout: Layout
    network: Network
    moves: tuple[Move, ...]

    @property
    def map(self) -> Map:
        return self.layout.map

    def cells_along(self, nodes: Ints) -> Ints:
        """The cells of a run of nodes from any copy of the network, without repeats."""
        cells = self.layout.cell_of(nodes % len(self.network))
        return cells.compress(np.diff(cells, prepend=-1) != 0)
