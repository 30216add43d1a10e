"""Sets up the turn-aware search, and reads its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_LABELS, MAX_WORK
from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.network import Network
from gridsim.rules.automaton import Automaton
from gridsim.rules.risk import ANY_RISK
from gridsim.search import label_kernel as kernel
from gridsim.search.bounds import Bounds
from gridsim.search.label_kernel import Labels
from gridsim.search.running import DONE, FULL, run

FIRST = 1  # the label of the start
_FIELDS = Labels._fields
_WEIGHT = 0.2  # of a unit of the kernel's work, in nodes of a flood


class Searcher:
    """Turn-aware searches of one network under one automaton."""

    def __init__(self, network: Network, can_stop: Mask, automaton: Automaton) -> None:
        self.network = network
        self.can_stop = can_stop
        self.automaton = automaton
        self._spare: list[Ints] = []

    def ever_safer(
        self, start: int, goals: Ints, most_work: int
    ) -> tuple[Labels, list[int]] | None:
        """The best arrival at any goal, and then each best one that is strictly safer."""
        guide = self._bounds.guide(start, goals)
        if guide is None:
            return None
        query, found = self._query(ANY_RISK)._replace(risk_is_capped=True), []
        with self._search(start) as search:
            while query.most_risk > 0 and (label := search.run(query, guide, most_work)):
                found.append(label)
                query = query._replace(most_risk=(int(search.labels.risk[label]) & ~1) - 1)
        return search.labels, found

    def best(
        self, start: int, goals: Ints, most_risk: int, feet_first: bool, most_work: int
    ) -> tuple[Labels, int] | None:
        """The best arrival at any goal, if there is one."""
        guide = self._bounds.guide(start, goals)
        if guide is None:
            return None
        with self._search(start) as search:
            label = search.run(self._query(most_risk, feet_first), guide, most_work)
        return (search.labels, label) if label else None

    def rests(self, start: int, most_legs: int, most_risk: int) -> tuple[Labels, Ints]:
        """Every unbeaten label that ends a leg on a node, best first."""
        with self._search(start) as search:
            search.run(self._query(most_risk, most_legs=most_legs), None)
        labels, count = search.labels, search.count
        rests = self.automaton.state_table.resting[labels.state[FIRST:count]]
        rests &= (labels.pending[FIRST:count] == 0) & (labels.status[FIRST:count] != kernel.BEATEN)
        found = np.flatnonzero(rests) + FIRST
        return labels, found[np.lexsort(labels.rank[found].T[::-1])]

    def _query(
        self, most_risk: int, feet_first: bool = False, most_legs: int = 2**30
    ) -> kernel.Query:
        room = (self.network.most_moves + 2) * self.automaton.most_transitions
        most_damage = self.automaton.most_damage
        return kernel.Query(
            feet_first, most_risk < ANY_RISK, most_risk, most_damage, most_legs, room
        )

    @contextmanager
    def _search(self, start: int) -> Iterator["_Search"]:
        """The array by node is wiped and kept, so a short search costs only what it visits."""
        newest = self._spare.pop() if self._spare else np.zeros(len(self.network), np.uint32)
        search = _Search(self, start, newest)
        yield search
        newest[search.labels.node[FIRST : search.count]] = kernel.NONE
        self._spare.append(newest)

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self.network, self.automaton)


class _Search:
    """One search under way."""

    def __init__(self, searcher: Searcher, start: int, newest: Ints) -> None:
        self._searcher, self._newest = searcher, newest
        self.labels = labels = _empty_labels(8192)
        for field in labels:
            field[FIRST] = 0
        labels.node[FIRST], labels.chance[FIRST], labels.heap[1] = start, 1, FIRST
        newest[start] = FIRST
        self._counters = np.array([FIRST + 1, 1, kernel.NONE, 0])

    @property
    def count(self) -> int:
        return int(self._counters[kernel.COUNT])

    def run(
        self, query: kernel.Query, guide: kernel.Guide | None, most_work: int = MAX_WORK
    ) -> int:
        """The next arrival's label, or 0 when there is none."""
        network, automaton = self._searcher.network, self._searcher.automaton
        graph = network.steps, network.strides, network.rare, self._searcher.can_stop
        tables = automaton.move_table, automaton.state_table, automaton.transition_table
        while True:
            progress = self.labels, self._newest, self._counters
            status = run(kernel.advance, *graph, *tables, query, guide, *progress, weight=_WEIGHT)
            if status == DONE:
                return int(self._counters[kernel.ARRIVAL])
            crowded = status == FULL and len(self.labels.node) >= MAX_LABELS
            if crowded or self._counters[kernel.WORK] > most_work:
                raise LimitError(
                    f"An exact answer is past the limit on work, after {self.count:,} partial routes. "
                    "Narrow it: less risk, no Dash, fewer turns, a nearer goal, or ask for the path."
                )
            if status == FULL:
                self._grow()

    def _grow(self) -> None:
        size, count = len(self.labels.node), self.count
        larger = _empty_labels(min(4 * size, MAX_LABELS))
        for old, new in zip(self.labels, larger, strict=True):
            new[:count] = old[:count]
        self.labels = larger


def _empty_labels(size: int) -> Labels:
    indexes: Any = np.empty((_FIELDS.index("pending"), size), np.uint32)
    counts: Any = np.empty((_FIELDS.index("risk") - len(indexes), size), np.int32)
    reals: Any = np.empty((_FIELDS.index("rank") - _FIELDS.index("spent"), size))
    risk, rank = np.empty(size, np.int64), np.empty((size, kernel.RANKS))
    return Labels._make([*indexes, *counts, risk, *reals, rank])
