"""One run of the turn-aware search, and the memory for its labels."""

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import LimitError
from gridsim.base.jit import DONE, FULL, allocated, run
from gridsim.base.limits import MAX_LABELS, MAX_WORK_A_NODE, MAX_WORK_ON_A_SMALL_GRAPH
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.search.guide import Guide
from gridsim.search.labels.kernel import advance
from gridsim.search.labels.label import (
    ARRIVAL,
    COUNT,
    FIRST,
    LEGS,
    NONE,
    QUEUED,
    RANKS,
    WORK,
    Labels,
    Query,
)
from gridsim.search.labels.risk_kernel import RiskLayers
from gridsim.search.position import Position

_WEIGHT = 0.2  # of a unit of the kernel's work, in nodes of a flood


class Search:
    """`newest` is scratch space: a zero for each node."""

    def __init__(
        self,
        graph: Graph,
        automaton: Automaton,
        guide: Guide | None,
        layers: RiskLayers | None,
        start: Position,
        newest: Ints,
    ) -> None:
        network = graph.network
        tables = automaton.move_table, automaton.state_table, automaton.transition_table
        edges = network.steps, network.strides, network.rare
        self._graph = *edges, graph.stops, graph.threats, *tables
        self._bounds, self._newest = (guide, layers), newest
        self.labels = labels = allocated(Labels, 8192, rank=RANKS)
        for field in labels:
            field[FIRST] = 0
        node = start.node
        if start.pending:  # a label is at the end of the move that it has under way
            node, labels.move[FIRST] = network.edge(node, start.choice)
        labels.node[FIRST], labels.state[FIRST] = node, start.state
        labels.spent[FIRST], labels.pending[FIRST] = start.spent, start.pending
        labels.chance[FIRST], labels.heap[1] = 1, FIRST
        newest[node] = FIRST
        self._counters = np.array([FIRST + 1, 1, NONE, 0])

    @property
    def count(self) -> int:
        return int(self._counters[COUNT])

    @property
    def fewest_legs(self) -> int:
        """That any arrival still to come will have."""
        return int(self.labels.rank[self.labels.heap[1], LEGS])

    def run(self, query: Query, most_work: int, pause_at: int | None = None) -> int | None:
        """The next arrival's label, 0 if there is none, or None on pausing."""
        most_work = min(most_work, MAX_WORK_ON_A_SMALL_GRAPH + MAX_WORK_A_NODE * len(self._newest))
        while True:
            work = int(self._counters[WORK])
            if work > most_work:
                raise self._refusal()
            if pause_at is not None and work >= pause_at and self._counters[QUEUED]:
                return None
            allowed = min(most_work + 1, pause_at or most_work + 1) - work
            arguments = (
                *self._graph,
                query,
                *self._bounds,
                self.labels,
                self._newest,
                self._counters,
            )
            status = run(advance, *arguments, weight=_WEIGHT, most=max(allowed, 1))
            if status == DONE:
                return int(self._counters[ARRIVAL])
            if status == FULL:
                self._grow()

    def _grow(self) -> None:
        size, count = len(self.labels.node), self.count
        if size >= MAX_LABELS:
            raise self._refusal()
        larger = allocated(Labels, min(4 * size, MAX_LABELS), rank=RANKS)
        for old, new in zip(self.labels, larger, strict=True):
            new[:count] = old[:count]
        self.labels = larger

    def _refusal(self) -> LimitError:
        return LimitError(
            f"An exact answer is past the limit on work, after {self.count:,} partial routes. "
            "Narrow it: a nearer goal, fewer turns, one route with less risk, or just the path."
        )
