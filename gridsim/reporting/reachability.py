"""Where a creature can go at all, given time and luck."""

from collections.abc import Iterable
from math import inf

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask, greatest
from gridsim.graph.graph import Graph
from gridsim.graph.network import Network
from gridsim.rules.costing.moves import Move
from gridsim.rules.turns.model import State, turns_for
from gridsim.search.shortest.flood import Flood
from gridsim.world.squares import Square


class Reachability:
    """A graph's moves that fit in a turn and whose rolls can pass, or if `safe`, cannot fail."""

    def __init__(self, graph: Graph, most_damage: float, safe: bool) -> None:
        self.graph = graph
        turns = turns_for(graph.rules, graph.creature, dash=True)

        def possible(piece: Move) -> bool:
            return piece.damage <= most_damage and any(
                way.feet <= way.limit
                and all(
                    check.chance == 1 if safe else check.chance > 0
                    for check in (*way.checks, *turns.owed(way.state))
                )
                for way in turns.transitions(State(), piece)
            )

        self.possible: Mask = np.array(
            [
                bool(move.ways) and possible(move) and (not move.lead or possible(move.lead))
                for move in graph.moves
            ]
        )

    def onward(self, starts: Ints, which: Mask | bool = True) -> Mask:
        """The nodes that it can get to from these, by any or these moves."""
        return self._flood(self.graph.network, starts, which) < inf

    def back(self, ends: Ints) -> Mask:
        """The nodes from which it can get to these."""
        return self._flood(self.graph.network.reversed, ends) < inf

    def moves_from(self, squares: Iterable[Square]) -> Floats:
        """By cell, the fewest moves that get there from any of these squares."""
        layout = self.graph.layout
        starts = np.concatenate([layout.arrivals(square)[:1] for square in squares])
        return self._flood(self.graph.network, starts)[: layout.map.heights.size]

    def roams(self, ground: Mask) -> bool:
        """Whether it can get from any of these squares to any other, and fill each unsqueezed."""
        layout = self.graph.layout
        home = np.flatnonzero(layout.can_stop)[:1]
        unsqueezed = layout.facts(np.arange(len(layout))).span == layout.span
        return bool(self.filled(self.onward(home) & self.back(home) & unsqueezed)[ground].all())

    def filled(self, nodes: Mask) -> Mask:
        """The squares that it fills at any of these nodes, by [floor, row, column]."""
        layout = self.graph.layout
        cell, _, spans, *_ = layout.facts(np.flatnonzero(nodes))
        filled = np.zeros(layout.map.heights.shape, bool)
        for span in layout.spans:
            corners = np.zeros_like(filled)
            corners.flat[cell[spans == span]] = True
            filled |= greatest(corners, [(-r, -c) for r in range(span) for c in range(span)])
        return filled

    def steps(self, squares: Iterable[Square], which: Mask | bool = True) -> tuple[Ints, Ints]:
        """The cells at the two ends of each move that it can come to make from these squares."""
        wanted = self.possible & which
        network, layout = self.graph.network, self.graph.layout
        reached = self.onward(np.concatenate([layout.arrivals(square)[:1] for square in squares]))
        start, direction = np.nonzero(wanted[network.steps] & reached[:, None])
        rare = wanted[network.edges.move] & reached[network.edges.start]
        starts = np.concatenate([start, network.edges.start[rare]])
        ends = np.concatenate([start + network.strides[direction], network.edges.end[rare]])
        return layout.cell_of(starts), layout.cell_of(ends)

    def _flood(self, network: Network, starts: Ints, which: Mask | bool = True) -> Floats:
        if not len(starts):
            return np.full(len(network), inf)
        return Flood(network, np.where(self.possible & which, 1.0, inf)).field(starts)
