"""A graph while it is being built."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_RARE_MOVES
from gridsim.graph.arrays import Ints, Mask, distinct
from gridsim.graph.network import Edges, check_size
from gridsim.graph.stances import Stances
from gridsim.rules.costing.moves import RESERVED, Move
from gridsim.rules.costing.prices import Prices

MOST_MOVES = 2**16


class Nodes(NamedTuple):
    """Facts about nodes, in parallel arrays."""

    cell: Ints
    altitude: Ints
    span: Ints  # how many squares across the creature is there
    arrives: Mask  # False in a run-up, and part way out of a squeeze
    can_stop: Mask


class Draft:
    """The first nodes are the map's cells. Altitudes, squeezes and run-ups add more."""

    def __init__(self, stances: Stances, prices: Prices) -> None:
        self.stances = stances
        self.prices = prices
        self.moves = list(RESERVED)
        self._numbers: dict[Move, int] = {}
        self.steps: Ints = np.zeros((stances.height.size, 8), np.uint8)
        self.edges: list[Edges] = []
        self.extras: list[Nodes] = []
        self.node_count = len(self.steps)
        self._edge_count = 0

    def number(self, move: Move) -> int:
        """The move's index, or 0 if it cannot be made."""
        if move.ways and move not in self._numbers:
            self._numbers[move] = self.append(move)
        return self._numbers.get(move, 0)

    def append(self, move: Move) -> int:
        """A new index for the move, for those who number moves by arithmetic."""
        check_moves(len(self.moves) + 1)
        self.moves.append(move)
        return len(self.moves) - 1

    def price(self, pricing: Callable[..., Move], *facts: NDArray[Any]) -> Ints:
        """The move for each entry of these arrays. Each different set of facts is priced once."""
        which, kinds = distinct(*facts)
        return np.array([self.number(pricing(*kind)) for kind in kinds], np.uint16)[which]

    def set_steps(self, cells: Ints | slice, direction: int, moves: Ints) -> None:
        if len(self.moves) > 2**8 and self.steps.dtype == np.uint8:
            self.steps = self.steps.astype(np.uint16)
        self.steps[cells, direction] = moves

    def add_edges(self, start: Ints, end: Ints, moves: Ints) -> Edges:
        """Add those of these edges whose move can be made."""
        possible = moves > 0
        edges = Edges(
            start[possible].astype(np.int32), end[possible].astype(np.int32), moves[possible]
        )
        self.expect_edges(len(edges.start))
        self._edge_count += len(edges.start)
        self.edges.append(edges)
        return edges

    def expect_edges(self, count: int) -> None:
        if self._edge_count + count > MAX_RARE_MOVES:
            raise LimitError(
                f"This needs over {MAX_RARE_MOVES:,} jumps and moves in flight. Narrow it: a "
                'smaller map, a lower range of heights for a flier, or jumps "none".'
            )

    def add_nodes(self, cells: Ints, altitudes: Ints, stances: Stances, arrives: ArrayLike) -> Ints:
        """Add a node at each of these cells, and return their numbers."""
        first, self.node_count = self.node_count, self.node_count + len(cells)
        check_size(self.node_count)
        arrives = np.broadcast_to(arrives, cells.shape)
        span = np.full(len(cells), stances.span, np.int8)
        can_stop = arrives & ~stances.occupied.take(cells)
        self.extras.append(Nodes(cells, altitudes, span, arrives, can_stop))
        return np.arange(first, self.node_count)


def check_moves(count: int) -> None:
    if count > MOST_MOVES:
        raise LimitError(
            f"This needs over {MOST_MOVES:,} different kinds of step. Narrow it: fewer symbols "
            "in the legend, fewer different heights, or less damage."
        )
