"""A graph while it is being built."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gridsim.base.arrays import Ints, distinct
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_RARE_MOVES
from gridsim.graph.move_list import MoveList
from gridsim.graph.network import (
    STEPS,
    TABLE_SIZED,
    Edges,
    Network,
    Spots,
    check_size,
    joined,
    no_steps,
    strides_for,
)
from gridsim.graph.nodes import NodeLayout, Nodes
from gridsim.graph.stances import Sets, Stances
from gridsim.rules.costing.moves import RESERVED, Move
from gridsim.rules.costing.prices import Prices


class GraphDraft:
    """The first nodes are the map's cells. Altitudes, squeezes and run-ups add more."""

    def __init__(self, stances: Stances, prices: Prices) -> None:
        self.stances = stances
        self.prices = prices
        self.moves = MoveList()
        self.steps: Ints = no_steps(stances.height.size)
        self.edges: list[Edges] = []
        self.extras: list[Nodes] = []
        self.node_count = len(self.steps)
        self._edge_count = 0

    def price(self, pricing: Callable[..., Move], sets: Sets, entered: Ints, *facts: Ints) -> Ints:
        """The move for each entry of these arrays. Each different set of facts is priced once.

        `pricing` takes the facts and then the squares entered, which are one of the `sets`.
        """
        which, kinds = distinct(entered, *facts)
        numbers = []
        for index, *kind in kinds:
            priced = partial(pricing, *kind)
            # Which of several squares is crowded may matter on a slope and not on the level.
            apart = tuple(kind) if len(sets[index]) > 1 else ()
            numbers.append(self.moves.number(priced(sets[index]), priced, apart))
        return np.array(numbers, np.uint16)[which]

    def changed(self, change: Callable[[Move], Move], moves: Ints) -> Ints:
        """Each of these moves with a change made to it."""

        def number(move: int) -> int:
            pricing = self.moves.pricings[move]
            return self.moves.number(change(self.moves[move]), lambda at: change(pricing(at)), move)

        which, kinds = distinct(moves)
        return np.array([number(move) for (move,) in kinds], np.uint16)[which]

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

    def add_nodes(
        self,
        cells: Ints,
        altitudes: Ints,
        stances: Stances,
        arrives: ArrayLike,
        can_stop: bool = False,
    ) -> Ints:
        """Add a node at each of these cells, and return their numbers.

        It can stop wherever it arrives, and with `can_stop` at the rest too.
        """
        first, self.node_count = self.node_count, self.node_count + len(cells)
        check_size(self.node_count)
        arrives = np.broadcast_to(arrives, cells.shape)
        span = np.full(len(cells), stances.span, np.int8)
        self.extras.append(Nodes(cells, altitudes, span, arrives, arrives | can_stop))
        return np.arange(first, self.node_count)

    def network(self, layout: NodeLayout) -> Network:
        """The finished one, with a node for each of the layout's."""
        shape = self.stances.shape
        steps, extra = self.steps, layout.extras.cell
        if len(extra):
            steps = np.concatenate([steps, np.zeros((len(extra), STEPS), steps.dtype)])
        network = Network.of(steps, strides_for(shape[2]), joined(*self.edges), Spots(shape, extra))
        if len(network) <= TABLE_SIZED:  # or compiling moves that no edge has is most of the work
            used = np.zeros(len(self.moves), bool)
            used[network.steps] = used[network.rare_moves] = used[: len(RESERVED)] = True
            self.moves.keep_only(used)
        return network
