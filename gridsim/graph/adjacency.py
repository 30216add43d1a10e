"""The edges round a few nodes of a terrain graph, looked up one at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, ranges
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import STEPS, Edge
from gridsim.rules.costing.moves import Kind
from gridsim.world.squares import SQUARE_FEET


class Passing(NamedTuple):
    """A cell that an edge is in between its ends, and from how low to how high."""

    cell: int
    node: int
    choice: int
    end: int
    low: int
    high: int
    span: int


class Adjacency:
    """It reads the arrays as memoryviews, which give single entries several times faster."""

    def __init__(self, terrain: TerrainGraph) -> None:
        self.terrain, network = terrain, terrain.network
        self._steps, self._strides = network.steps.data, network.strides.tolist()
        self._first, self._ends, self._rare_moves = (column.data for column in network.rare)

    def move(self, edge: Edge) -> int:
        node, choice = edge
        if choice < STEPS:
            return self._steps[node, choice]
        return self._rare_moves[self._first[node] + choice - STEPS]

    def kind(self, edge: Edge) -> Kind:
        return self.terrain.moves[self.move(edge)].kind

    def out_of(self, nodes: Iterable[int]) -> list[tuple[Edge, int]]:
        """Each edge, with its end."""
        steps, first, found = self._steps, self._first, []
        for node in nodes:
            for way, stride in enumerate(self._strides):
                if steps[node, way]:
                    found.append(((node, way), node + stride))
            for choice, end in enumerate(self._ends[first[node] : first[node + 1]], STEPS):
                found.append(((node, choice), end))
        return found

    def into(self, end: int) -> Iterator[tuple[Edge, int]]:
        """Each edge, with its move."""
        steps = self._steps
        for way, stride in enumerate(self._strides):
            if 0 <= end - stride < len(steps) and (move := steps[end - stride, way]):
                yield (end - stride, way), move
        if len(self._ends):
            back = self.terrain.network.topology.reversed
            arriving = slice(back.first[end], back.first[end + 1])
            for start, rare in zip(back.end[arriving].data, back.order[arriving].data, strict=True):
                yield (start, STEPS + rare - self._first[start]), self._rare_moves[rare]

    def passing(self, cells: Iterable[int], span: int) -> Iterator[Passing]:
        """Through any of these cells, by a creature so many squares across."""
        ordered, rows = self._passings
        for cell in cells if len(ordered) else ():
            if (first := bisect_left(ordered, cell)) < (last := bisect_right(ordered, cell, first)):
                yield from (Passing(*row) for row in rows[first:last].tolist() if row[-1] == span)

    @cached_property
    def _passings(self) -> tuple[memoryview, Ints]:
        """Every `Passing` as a row, sorted by cell, and those cells alone."""
        kinds, layout = self.terrain.moves.kinds(), self.terrain.layout
        edges, choices = self.terrain.network.edges_of(np.isin(kinds, (Kind.CLIFF, Kind.JUMP)))
        start, end = layout.facts(edges.start), layout.facts(edges.end)
        jumps = (kinds == Kind.JUMP)[edges.move]

        # A climber hangs over the foot of its cliff.
        foot = np.where(start.altitude < end.altitude, start.cell, end.cell)
        high = np.maximum(start.altitude, end.altitude) - SQUARE_FEET
        low = np.minimum(np.minimum(start.altitude, end.altitude) + SQUARE_FEET, high)
        faces = np.stack([foot, edges.start, choices, edges.end, low, high, start.span], 1)[~jumps]

        # A jumper crosses its gap at the height that it took off from.
        edge, gone = ranges(np.maximum(layout.squares_apart(start.cell, end.cell) - 1, 0) * jumps)
        cell, height, span = start.cell[edge], start.altitude[edge], start.span[edge]
        cell += (gone + 1) * self.terrain.network.strides[layout.direction(cell, end.cell[edge])]
        gaps = cell, edges.start[edge], choices[edge], edges.end[edge], height, height, span

        rows = np.concatenate([faces, np.stack(gaps, 1)])
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        return rows[:, 0].copy().data, rows
