"""The graph as plain arrays, which is all that a search sees of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_NODES
from gridsim.graph.arrays import Ints
from gridsim.rules.costing.moves import PASS_WAYPOINT, RESERVED


class Edges(NamedTuple):
    """A list of edges. Each `move` is an index into the graph's moves."""

    start: Ints
    end: Ints
    move: Ints


class RareMoves(NamedTuple):
    """Edges sorted by where they start: a node's are those from first[node] to first[node + 1]."""

    first: Ints
    end: Ints
    move: Ints


def joined(*lists: Edges) -> Edges:
    parts = zip(*lists, strict=True) if lists else ([np.empty(0, int)],) * 3
    kinds = (np.int32, np.int32, np.uint16)
    return Edges._make(
        np.concatenate(part, dtype=kind, casting="unsafe")
        for part, kind in zip(parts, kinds, strict=True)
    )


def check_size(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise LimitError(
            f"This needs a graph of {nodes:,} nodes, over the limit of {MAX_NODES:,}. Narrow it: "
            "a smaller map, a lower range of heights for a flier, fewer waypoints or less damage."
        )


@dataclass(frozen=True, eq=False)
class Network:
    """Each node has eight ordinary steps in a dense table, and any number of rare moves."""

    steps: Ints  # [node, direction]: a move, or 0 if there is no step
    strides: Ints  # [direction]: what a step adds to the node's number
    edges: Edges
    spots: "Spots"

    def __len__(self) -> int:
        return len(self.steps)

    @cached_property
    def rare(self) -> RareMoves | None:
        start, end, move = self.edges
        if not len(start):
            return None
        first = np.zeros(len(self) + 1, np.int32)
        np.cumsum(np.bincount(start, minlength=len(self)), out=first[1:])
        order = np.argsort(start, kind="stable")
        return RareMoves(first, end[order], move[order])

    @cached_property
    def most_moves(self) -> int:
        """The most edges that leave any one node."""
        return 8 + (int(np.diff(self.rare.first).max()) if self.rare else 0)

    @cached_property
    def reversed(self) -> "Network":
        """The same edges, each turned round."""
        steps = np.zeros_like(self.steps)
        for direction, stride in enumerate(self.strides.tolist()):
            count = max(0, len(self) - abs(stride))
            start, end = max(-stride, 0), max(stride, 0)
            steps[end : end + count, direction] = self.steps[start : start + count, direction]
        start, end, move = self.edges
        return Network(steps, -self.strides, Edges(end, start, move), self.spots)

    def every_edge(self, shift: Ints | None = None) -> Edges:
        """The steps as well as the rare moves. `shift`, by move, is added to where a step ends."""
        start, direction = np.nonzero(self.steps)
        move = self.steps[start, direction]
        end = start + self.strides[direction] + (0 if shift is None else shift[move])
        return joined(Edges(start, end, move), self.edges)

    def stacked(self, copies: int, between: Edges, renumber: int = 0) -> "Network":
        """Several copies, one after another, with more edges between them.

        Each copy's moves are numbered `renumber` higher than those of the one before.
        """
        check_size(copies * len(self))
        kind = np.promote_types(self.steps.dtype, np.min_scalar_type(copies * renumber))
        steps, edges = [], [between]
        start, end, move = self.edges
        for copy in range(copies):
            steps.append(self.steps + (self.steps > 0) * kind.type(copy * renumber))
            first = copy * len(self)
            edges.append(Edges(start + first, end + first, move + copy * renumber))
        spots = self.spots._replace(copies=self.spots.copies * copies)
        return Network(np.concatenate(steps), self.strides, joined(*edges), spots)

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

    @cached_property
    def places(self) -> Ints:
        """[node, 0] is the node's row and [node, 1] its column."""
        (floors, rows, columns), extra_cells, copies = self.spots
        grid = np.empty((floors, rows, columns, 2), np.int16)
        grid[..., 0], grid[..., 1] = np.arange(rows)[:, None], np.arange(columns)
        places = grid.reshape(-1, 2)
        return np.concatenate([places, places[extra_cells]] * copies)


class Spots(NamedTuple):
    """Where nodes lie: one for each cell of the map, then the extra ones, and all that repeated."""

    shape: tuple[int, ...]
    extra_cells: Ints
    copies: int = 1
