"""What a graph's nodes stand for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange, are_level, blocks_over, is_beneath, on_map
from gridsim.world.sight.spaces import Spaces, spaces_of
from gridsim.world.squares import DIRECTIONS, Square

_DIRECTION = np.zeros((3, 3), np.intp)  # [down, across]
_DIRECTION[*np.transpose(DIRECTIONS)] = range(len(DIRECTIONS))


class Nodes(NamedTuple):
    """Facts about nodes, in parallel arrays."""

    cell: Ints
    altitude: Ints
    span: Ints  # how many squares across the creature is there
    arrives: Mask  # False in a run-up, on a wall, part way out of a squeeze, hanging, or opening
    can_stop: Mask  # if no one else is there


NO_NODES = Nodes._make(np.empty(0, kind) for kind in (np.int32, np.int16, np.int8, bool, bool))


def together(*lists: Nodes) -> Nodes:
    return Nodes._make(map(np.concatenate, zip(NO_NODES, *lists, strict=True)))


@dataclass(frozen=True, eq=False)
class NodeLayout:
    """The first nodes are the map's cells, in their order."""

    map: Map  # its bare terrain
    span: int
    altitude: Ints  # these two by cell
    usable: Mask  # whether the creature can be there at its full size
    extras: Nodes
    lands: Mask | None = None  # by cell: where a flier's journey ends only on the ground
    # The nodes where it has opened a thin door and stayed, each with the cells on its two sides.
    openings: Mapping[int, tuple[int, int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.cells + len(self.extras.cell)

    @cached_property
    def cells(self) -> int:
        return len(self.usable)

    @cached_property
    def spans(self) -> range:
        """How many squares across the creature can be."""
        return range(max(1, self.span - 1), self.span + 1)

    @cached_property
    def can_stop(self) -> Mask:
        return np.concatenate([self.usable, self.extras.can_stop])

    def extended(self, nodes: Nodes) -> "NodeLayout":
        return replace(self, extras=together(self.extras, nodes))

    def cell_of(self, nodes: Ints) -> Ints:
        cells = np.array(nodes, np.intp)
        extra = cells >= self.cells
        cells[extra] = self.extras.cell[cells[extra] - self.cells]
        return cells

    def facts(self, nodes: Ints) -> Nodes:
        cells = self.cell_of(nodes)
        span = np.full(len(cells), self.span)
        facts = Nodes(cells, self.altitude[cells], span, self.usable[cells], self.usable[cells])
        if (extra := nodes >= self.cells).any():
            for column, extras in zip(facts[1:], self.extras[1:], strict=True):
                column[extra] = extras[nodes[extra] - self.cells]
        return facts

    def by_size(self, creature: Creature, places: Nodes) -> Iterator[tuple[Ints, Spaces]]:
        """The indexes and spaces of the places where it squeezes, and of those at its full size."""
        for span in self.spans:
            if len(some := np.flatnonzero(places.span == span)):
                spaces = spaces_of(creature, places.cell[some], places.altitude[some].astype(int))
                yield some, spaces._replace(span=span)

    def cells_under(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Every cell that these nodes fill, in their order, and the index of each one's node."""
        facts = self.facts(nodes)
        down, across = np.divmod(np.arange(self.span**2), self.span)
        owners, part = np.nonzero(np.maximum(down, across) < facts.span[:, None])
        return facts.cell[owners] + down[part] * self.map.shape[1] + across[part], owners

    def place(self, node: int) -> tuple[int, int, int]:
        """One node's cell, altitude and span."""
        if node < self.cells:
            return node, self.altitude.item(node), self.span
        cell, altitude, span, *_ = self.extras
        node -= self.cells
        return cell.item(node), altitude.item(node), span.item(node)

    def squares(self, node: int) -> list[Square]:
        """Those that the creature fills at a node."""
        cell, _, span = self.place(node)
        rows, columns = self.map.shape
        floor, (row, column) = cell // (rows * columns), divmod(cell % (rows * columns), columns)
        if span == 1:  # the usual case, kept quick
            return [Square(row, column, floor)]
        return [Square(row + r, column + c, floor) for r, c in product(range(span), repeat=2)]

    def squares_apart(self, start: Ints, end: Ints) -> Ints:
        apart: Ints = np.abs(self._apart(start, end)).max(axis=0)
        return apart

    def direction(self, start: Ints, end: Ints) -> Ints:
        """From cells towards others; 0 where they are the same."""
        down, across = np.sign(self._apart(start, end))
        directions: Ints = _DIRECTION[down, across]
        return directions

    def _apart(self, start: Ints, end: Ints) -> Ints:
        rows, columns = self.map.shape
        here, there = (np.divmod(cells % (rows * columns), columns) for cells in (start, end))
        return np.subtract(there, here)

    def nodes_in(self, cell: int) -> list[int]:
        """Every node in a cell: on the ground, and then in the air, squeezed or running."""
        order, ordered = self._extras_by_cell
        first = bisect_left(ordered, cell)
        extras = order[first : bisect_right(ordered, cell, first)].tolist()
        return [cell, *extras] if self.usable[cell] else extras

    def arrivals(self, square: Square) -> Ints:
        """The nodes that count as being in this square, the one on the ground first."""
        cell, cells, arrives = self.map.cell(square), self.cells, self.extras.arrives
        if not len(arrives):  # the usual case, kept quick
            return np.arange(cell, cell + self.usable.item(cell))
        nodes = self.nodes_in(cell)
        return np.array([node for node in nodes if node < cells or arrives[node - cells]], np.intp)

    def ends(self, nodes: Ints) -> Mask:
        """Whether a journey to its square may end at each of these nodes."""
        cell, altitude, span, arrives, _ = self.facts(nodes)
        if self.lands is None:
            return arrives
        aloft = self.lands[cell] & (altitude > self.altitude[cell]) & (span == self.span)
        ends: Mask = arrives & ~aloft
        return ends

    def within(self, melee: MeleeRange) -> set[int]:
        """The nodes at which the creature is in another's range."""
        return {
            node
            for span in self.spans
            for cell, altitudes in melee.altitudes(span).items()
            for node, altitude in self._sized(cell, span)
            if altitude in altitudes
        }

    def through_doors(self, nodes: Ints, reach: int, targets: Spaces) -> tuple[Ints, Ints]:
        """The indexes of each opening among these nodes, and of each target right behind it."""
        extras = np.flatnonzero(nodes >= self.cells) if reach else nodes[:0]
        some = extras[[node in self.openings for node in nodes[extras].tolist()]]
        if not len(some):
            return some, some
        here, beyond = self.facts(nodes[some]), [self.openings[n][1] for n in nodes[some].tolist()]
        mine, theirs = (
            np.array(np.unravel_index(cells, self.map.heights.shape))
            for cells in (np.array(beyond)[:, None], targets.cells[None])
        )
        size = np.array([1, targets.span, targets.span])[:, None, None]
        behind = ((theirs <= mine) & (mine < theirs + size)).all(axis=0)
        ends = here.altitude[:, None], here.span[:, None], targets.altitudes, targets.span
        ones, others = np.nonzero(behind & are_level(reach, *ends))
        return some[ones], others

    def overlapping(self, other: Creature) -> list[int]:
        """The nodes at which the creature would be in another's squares, and not beneath it."""
        return [
            node
            for span in self.spans
            for cell in blocks_over(self.map, on_map(self.map, other), span)
            for node, altitude in self._sized(cell, span)
            if not is_beneath(self.map, other, altitude, span)
        ]

    def _sized(self, cell: int, span: int) -> list[tuple[int, int]]:
        """The nodes in a cell where it is so many squares across, with their altitudes."""
        nodes = self.nodes_in(cell)
        return [(node, place[1]) for node in nodes if (place := self.place(node))[2] == span]

    @cached_property
    def _extras_by_cell(self) -> tuple[memoryview, memoryview]:
        order = np.argsort(self.extras.cell, kind="stable")
        return (order + self.cells).data, self.extras.cell[order].data
