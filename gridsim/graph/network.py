"""The graph as plain arrays, which is all that a search sees of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_NODES
from gridsim.rules.costing.moves import PASS_WAYPOINT, RESERVED
from gridsim.world.squares import DIRECTIONS

# A choice is what to do at a node: Disengage; end the leg; stand, or go on with the move under
# way; then, from 0, take one of its eight steps or of its rare moves.
DISENGAGING, REST, GO_ON = -3, -2, -1
STEPS = 8

TABLE_SIZED = 20_000  # nodes

Edge = tuple[int, int]  # a node, and a choice there


class Edges(NamedTuple):
    """A list of edges. Each `move` is an index into the graph's moves, and 0 is barred."""

    start: Ints
    end: Ints
    move: Ints


class RareMoves(NamedTuple):
    """Edges sorted by where they start: a node's are those from first[node] to first[node + 1]."""

    first: Ints
    end: Ints
    move: Ints


class Spots(NamedTuple):
    """Where nodes lie: one for each cell of the map, then the extra ones, and all that repeated."""

    shape: tuple[int, ...]
    extra_cells: Ints
    copies: int = 1


class EdgeTable(NamedTuple):
    """A number for a few edges, and 0 for the rest. Read it with `value_at`."""

    row: Ints  # by node; row 0 is all zeros
    values: Ints  # [row, choice - GO_ON]

    @classmethod
    def of(cls, size: int, nodes: Ints, choices: Ints, bits: Ints) -> "EdgeTable":
        """An edge that is listed more than once gets all of its bits."""
        row = np.zeros(size, np.uint32)
        row[nodes] = np.arange(1, len(nodes) + 1)
        width = int(choices.max(initial=0)) + 1 - GO_ON
        values = np.zeros((len(nodes) + 1, width), np.int64)
        np.bitwise_or.at(values.ravel(), row[nodes] * np.intp(width) + (choices - GO_ON), bits)
        return cls(row, values)

    def resized(self, size: int, copies: int = 1) -> "EdgeTable":
        """For a network that has since gained nodes, or been stacked."""
        if size == len(self.row) and copies == 1:
            return self
        return self._replace(row=np.tile(np.pad(self.row, (0, size - len(self.row))), copies))


def value_at(table: EdgeTable, node: int, choice: int) -> int:
    row, column = table.row[node], choice - GO_ON
    value: int = table.values[row, column] if row and 0 <= column < table.values.shape[1] else 0
    return value


def choices_at(rare: RareMoves, node: int) -> int:
    return STEPS + int(rare.first[node + 1] - rare.first[node])


def edge_at(steps: Any, strides: Any, rare: RareMoves, node: int, choice: int) -> tuple[int, int]:
    """Where a choice from 0 up leads, and by which move."""
    if choice >= STEPS:
        edge = rare.first[node] + choice - STEPS
        return int(rare.end[edge]), int(rare.move[edge])
    return int(node) + int(strides[choice]), int(steps[node, choice])


def joined(*lists: Edges) -> Edges:
    parts = zip(*lists, strict=True) if lists else ([np.empty(0, int)],) * 3
    kinds = (np.int32, np.int32, np.uint16)
    return Edges._make(
        np.concatenate(part, dtype=kind, casting="unsafe")
        for part, kind in zip(parts, kinds, strict=True)
    )


def no_steps(nodes: int) -> Ints:
    """An empty table of steps. Kernels are compiled for each type that it has, so a table-sized
    one has room for any move from the first. A larger one is quicker in bytes, while they will do.
    """
    return np.zeros((nodes, STEPS), np.uint16 if nodes <= TABLE_SIZED else np.uint8)


def strides_for(columns: int) -> Ints:
    """By direction, what a step adds to a cell's number."""
    return np.array([down * columns + across for down, across in DIRECTIONS])


def check_size(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise LimitError(
            f"This needs a graph of {nodes:,} nodes, over the limit of {MAX_NODES:,}. Narrow it: "
            "a smaller map, a lower range of heights for a flier, fewer waypoints or less damage."
        )


@dataclass(frozen=True, eq=False)
class Topology:
    """Where the rare edges run, sorted by start. Networks that differ only in prices share one."""

    size: int
    start: Ints
    end: Ints
    spots: Spots
    order: Ints  # by edge, its place in the list that was sorted

    @classmethod
    def of(cls, size: int, start: Ints, end: Ints, spots: Spots) -> "Topology":
        narrow = start.astype(np.min_scalar_type(size))  # NumPy sorts two bytes far faster
        order = np.argsort(narrow, kind="stable")
        return cls(size, start[order], end[order], spots, order.astype(np.int32))

    @cached_property
    def first(self) -> Ints:
        first = np.zeros(self.size + 1, np.int32)
        if len(self.start):
            np.cumsum(np.bincount(self.start, minlength=self.size), out=first[1:])
        return first

    @cached_property
    def most_choices(self) -> int:
        return STEPS + (int(np.diff(self.first).max()) if len(self.start) else 0)

    @cached_property
    def reversed(self) -> "Topology":
        """The same edges, each turned round."""
        return Topology.of(self.size, self.end, self.start, self.spots)

    @cached_property
    def places(self) -> Ints:
        """[node, 0] is the node's row and [node, 1] its column."""
        (floors, rows, columns), extra_cells, copies = self.spots
        grid = np.empty((floors, rows, columns, 2), np.int16)
        grid[..., 0], grid[..., 1] = np.arange(rows)[:, None], np.arange(columns)
        places = grid.reshape(-1, 2)
        return np.concatenate([places, places[extra_cells]] * copies)


@dataclass(frozen=True, eq=False)
class Network:
    """Each node has eight ordinary steps in a dense table, and any number of rare moves."""

    steps: Ints  # [node, direction]: a move, or 0 if there is no step
    strides: Ints  # [direction]: what a step adds to the node's number
    rare_moves: Ints  # by edge of the topology
    topology: Topology

    @classmethod
    def of(
        cls, steps: Ints, strides: Ints, edges: Edges, spots: Spots, like: "Network | None" = None
    ) -> "Network":
        """One that is `like` it was made of the same edges at other prices, and saves the sort."""
        topology = like.topology if like else Topology.of(len(steps), edges.start, edges.end, spots)
        return cls(steps, strides, edges.move.take(topology.order), topology)

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def edges(self) -> Edges:
        return Edges(self.topology.start, self.topology.end, self.rare_moves)

    @property
    def spots(self) -> Spots:
        return self.topology.spots

    @property
    def places(self) -> Ints:
        return self.topology.places

    @cached_property
    def rare(self) -> RareMoves:
        return RareMoves(self.topology.first, self.topology.end, self.rare_moves)

    @cached_property
    def reversed(self) -> "Network":
        """The same edges, each turned round."""
        steps = np.zeros_like(self.steps)
        for direction, stride in enumerate(self.strides.tolist()):
            count = max(0, len(self) - abs(stride))
            start, end = max(-stride, 0), max(stride, 0)
            steps[end : end + count, direction] = self.steps[start : start + count, direction]
        topology = self.topology.reversed
        return Network(steps, -self.strides, self.rare_moves.take(topology.order), topology)

    def edge(self, node: int, choice: int) -> tuple[int, int]:
        return edge_at(self.steps, self.strides, self.rare, node, choice)

    def every_edge(self, shift: Ints | None = None) -> Edges:
        """The steps as well as the rare moves. `shift`, by move, is added to where a step ends."""
        start, direction = np.nonzero(self.steps)
        move = self.steps[start, direction]
        end = start + self.strides[direction] + (0 if shift is None else shift[move])
        return joined(Edges(start, end, move), self.edges)

    def edges_of(self, moves: Mask, nodes: Mask | None = None) -> tuple[Edges, Ints]:
        """The edges with these moves, from any or these nodes; and the choice that each is."""
        start, direction = np.empty((2, 0), np.intp)
        if nodes is not None:
            start, direction = np.nonzero(moves[self.steps[nodes]])
            start = np.flatnonzero(nodes)[start]
        elif moves.any():
            start, direction = np.nonzero(moves[self.steps])
        steps = Edges(start, start + self.strides[direction], self.steps[start, direction])
        which = np.flatnonzero(moves[self.rare_moves] & (nodes is None or nodes[self.edges.start]))
        rare = Edges._make(column[which] for column in self.edges)
        choices = STEPS + which - self.topology.first[rare.start]
        return joined(steps, rare), np.concatenate([direction, choices])

    def repriced(self, moves: Mapping[Edge, int], count: int) -> "Network":
        """With other moves on a few edges. There are now `count` moves in all."""
        if not moves:
            return self
        steps = self.steps.astype(np.promote_types(self.steps.dtype, np.min_scalar_type(count)))
        rare_moves = self.rare_moves.copy()
        dense, rare, first = steps.data, rare_moves.data, self.topology.first.data
        for (node, choice), move in moves.items():
            if choice < STEPS:
                dense[node, choice] = move
            else:
                rare[first[node] + choice - STEPS] = move
        return Network(steps, self.strides, rare_moves, self.topology)

    def extended(self, cells: Ints, edges: Edges, like: "Network | None" = None) -> "Network":
        """With a further node in each of these cells, and more edges after those it has."""
        steps = np.pad(self.steps, ((0, len(cells)), (0, 0))) if len(cells) else self.steps
        spots = self.spots._replace(extra_cells=np.concatenate([self.spots.extra_cells, cells]))
        return Network.of(steps, self.strides, joined(self.edges, edges), spots, like)

    def stacked(
        self, copies: int, between: Edges, renumber: int = 0, like: "Network | None" = None
    ) -> "Network":
        """Several copies, one after another, with more edges between them.

        Each copy's moves are numbered `renumber` higher than those of the one before.
        """
        check_size(copies * len(self))
        kind = np.promote_types(self.steps.dtype, np.min_scalar_type(copies * renumber))
        steps, edges = [], []
        start, end, move = self.edges
        for copy in range(copies):
            steps.append(self.steps + (self.steps > 0) * kind.type(copy * renumber))
            first = copy * len(self)
            edges.append(Edges(start + first, end + first, move + copy * renumber))
        spots = self.spots._replace(copies=self.spots.copies * copies)
        return Network.of(np.concatenate(steps), self.strides, joined(*edges, between), spots, like)

    def leaving_only(self, nodes: Mask) -> "Network":
        """With no move from any other node."""
        rare_moves = self.rare_moves * nodes[self.edges.start]
        return replace(self, steps=self.steps * nodes[:, None], rare_moves=rare_moves)

    def through(self, waypoints: Sequence[Ints]) -> "Network":
        """A copy for each stage of a journey, left for the next only at that stage's waypoint."""
        if not waypoints:
            return self
        passing, size = RESERVED.index(PASS_WAYPOINT), len(self)
        between = (
            Edges(nodes + stage * size, nodes + (stage + 1) * size, np.full(len(nodes), passing))
            for stage, nodes in enumerate(waypoints)
        )
        return self.stacked(len(waypoints) + 1, joined(*between))
