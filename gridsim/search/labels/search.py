"""One run of the turn-aware search, and the memory for its labels."""

from math import ceil, inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import LimitError
from gridsim.base.jit import DONE, FULL, run
from gridsim.base.limits import MAX_LABELS, MAX_WORK_A_NODE, MAX_WORK_ON_A_SMALL_GRAPH
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.search.guide import Guide
from gridsim.search.labels.kernel import advance
from gridsim.search.labels.label import (
    ARRIVAL,
    COUNT,
    FIRST,
    LABEL,
    NONE,
    QUEUED,
    WORK,
    Labels,
    Query,
)
from gridsim.search.labels.risk_kernel import RiskLayers
from gridsim.search.position import Position

_WEIGHT = 0.2  # of a unit of the kernel's work, in nodes of a flood
_LABELS_AT_FIRST = 8192
_WIPED_FOR_ONE = 100  # nodes that can be wiped in a row, in the time that it takes to pick one out
_BLANK: dict[str, float] = dict.fromkeys(LABEL.names, 0) | {"chance": 1, "tried": -1}


class Trail(NamedTuple):
    """What was chosen at each position of a route, and how it was done."""

    choice: list[int]
    transition: list[int]


class Found(NamedTuple):
    """The way that ends in one label."""

    labels: Labels
    label: int

    @property
    def last(self) -> dict[str, Any]:
        return dict(zip(LABEL.names, self.labels.item(self.label), strict=True))

    def trail(self) -> Trail:
        parent, label, chain = self.labels["parent"].data, self.label, []
        while label != FIRST:
            chain.append(label)
            label = parent[label]
        way = self.labels.take(chain[::-1])
        return Trail(way["choice"].tolist(), way["transition"].tolist())


class Search:
    """`newest` is scratch space, with a zero for each node."""

    def __init__(
        self,
        graph: Graph,
        automaton: Automaton,
        guide: Guide,
        layers: RiskLayers,
        start: Position,
        newest: Ints,
        most_work: int,
    ) -> None:
        network = graph.network
        edges = network.steps, network.strides, network.rare, graph.stops, graph.threats
        tables = automaton.move_table, automaton.state_table, automaton.transition_table
        self._question, self._newest = (*edges, *tables, guide, layers), newest
        self._most_work = min(most_work, MAX_WORK_ON_A_SMALL_GRAPH + MAX_WORK_A_NODE * len(newest))
        self._labels = np.empty(_LABELS_AT_FIRST, LABEL)
        self._heap = np.empty(_LABELS_AT_FIRST, np.uint32)
        self._counters = np.array([FIRST + 1, 1, NONE, 0])

        # A label is at the end of the move that it has under way.
        node, move = network.edge(start.node, start.choice) if start.pending else (start.node, 0)
        first = _BLANK | {"node": node, "move": move, "pending": start.pending}
        first |= {"state": start.state, "spent": start.spent}
        self._labels[NONE] = self._labels[FIRST] = tuple(first.values())
        self._heap[1] = newest[node] = FIRST

    @property
    def labels(self) -> Labels:
        return self._labels[: self._counters.item(COUNT)]

    @property
    def is_over(self) -> bool:
        return not self._counters[QUEUED]

    @property
    def fewest_legs(self) -> int:
        """That any arrival still to come will have."""
        return int(self._labels["least_legs"][self._heap[1]])

    def run(self, query: Query, pause_at: float = inf) -> Found | None:
        """The next arrival. None if there is no other, or once it has done so much work in all."""
        while (work := self._counters.item(WORK)) < pause_at:
            if work > self._most_work:
                raise self._refusal()
            memory = self._labels, self._heap, self._newest, self._counters
            allowed = ceil(min(self._most_work + 1, pause_at)) - work
            status = run(advance, *self._question, query, *memory, weight=_WEIGHT, most=allowed)
            if status == DONE:
                label = self._counters.item(ARRIVAL)
                return Found(self._labels, label) if label else None
            if status == FULL:
                self._grow()
        return None

    def cleared(self) -> Ints:
        """The scratch space, all zeros again. That ends the search."""
        few = _WIPED_FOR_ONE * self._counters.item(COUNT) < len(self._newest)
        self._newest[self.labels["node"] if few else ...] = NONE
        return self._newest

    def _grow(self) -> None:
        if len(self._labels) >= MAX_LABELS:
            raise self._refusal()
        size = min(4 * len(self._labels), MAX_LABELS)
        self._labels, self._heap = _grown(self._labels, size), _grown(self._heap, size)

    def _refusal(self) -> LimitError:
        return LimitError(
            f"An exact answer is past the limit on work, after {len(self.labels):,} partial "
            "routes. Narrow it: a nearer goal, fewer turns, one route with less risk, or just the "
            "path."
        )


def _grown(array: Ints, size: int) -> Ints:
    """Copied as bytes, which is many times quicker than field by field."""
    larger = np.empty(size, array.dtype)
    larger.view(np.uint8)[: array.nbytes] = array.view(np.uint8)
    return larger
