"""Sets up the turn-aware search, and reads its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from math import hypot, inf
from typing import Any

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_LABELS
from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.network import Network
from gridsim.rules.automaton import Automaton
from gridsim.rules.risk import ANY_RISK
from gridsim.search import label_kernel as kernel
from gridsim.search.flood import Floats, Flood
from gridsim.search.flood_kernel import Legs
from gridsim.search.label_kernel import Labels
from gridsim.search.running import FULL, run

FIRST = 1  # the label of the start
_WHOLE_FIELDS = Labels._fields.index("risk")
_LABEL_WORK = 12  # what expanding a label costs, in nodes of a flood
_MARGIN = 3  # legs by which the bounds reach past the start


class Searcher:
    """Turn-aware searches of one network under one automaton."""

    def __init__(self, network: Network, can_stop: Mask, automaton: Automaton) -> None:
        self.network = network
        self.can_stop = can_stop
        self.automaton = automaton
        self._spare: list[Ints] = []

    def ever_safer(self, start: int, goals: Ints) -> tuple[Labels, list[int]] | None:
        """The best arrival at any goal, and then each best one that is strictly safer."""
        guide = self._guide(start, goals)
        if guide is None:
            return None
        query, found = self._query(ANY_RISK)._replace(risk_is_capped=True), []
        with self._search(start) as search:
            while query.most_risk > 0 and (label := search.run(query, guide)):
                found.append(label)
                query = query._replace(most_risk=(int(search.labels.risk[label]) & ~1) - 1)
        return search.labels, found

    def best(
        self, start: int, goals: Ints, most_risk: int, feet_first: bool, most_labels: int
    ) -> tuple[Labels, int] | None:
        """The best arrival at any goal, if there is one."""
        guide = self._guide(start, goals)
        if guide is None:
            return None
        with self._search(start) as search:
            label = search.run(self._query(most_risk, feet_first), guide, most_labels)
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
        newest = self._spare.pop() if self._spare else np.zeros(len(self.network), np.int32)
        search = _Search(self, start, newest)
        yield search
        newest[search.labels.node[FIRST : search.count]] = kernel.NONE
        self._spare.append(newest)

    def _guide(self, start: int, goals: Ints) -> kernel.Guide | None:
        """Bounds from two searches backwards that ignore all state; None if they find no way."""
        automaton = self.automaton
        by_feet, by_effort = self._backwards
        feet = by_feet.bounds(goals, start, _MARGIN * automaton.leg)
        if feet[start] == inf:
            return None
        effort = by_effort.bounds(goals, start, _MARGIN * automaton.leg)
        is_goal = np.zeros(len(self.network), bool)
        is_goal[goals] = True
        places = self.network.places
        (row, column), (goal_row, goal_column) = places[[start, goals[0]]].tolist()
        length = hypot(goal_row - row, goal_column - column) or 1
        line = row, column, (goal_row - row) / length, (goal_column - column) / length
        undashed = inf if automaton.turns.one_speed_a_leg else automaton.turns.top_speed or 1
        legs = automaton.leg, float(undashed)
        return kernel.Guide(is_goal, feet, effort, *automaton.least, *legs, places, *line)

    @cached_property
    def _backwards(self) -> tuple[Flood, Flood]:
        last, lead, leads = self.automaton.move_table

        def by_move(by_piece: Floats) -> Floats:
            total: Floats = by_piece[last] + leads * np.where(leads, by_piece[lead], 0)
            return total

        feet, effort = map(by_move, self.automaton.least)
        legs = Legs(self.automaton.leg, leads == 0)
        return Flood(self.network.reversed, feet), Flood(self.network.reversed, effort, legs=legs)


class _Search:
    """One search under way."""

    def __init__(self, searcher: Searcher, start: int, newest: Ints) -> None:
        self._searcher, self._newest = searcher, newest
        self.labels = labels = _empty_labels(2048)
        for field in labels:
            field[FIRST] = 0
        labels.node[FIRST], labels.chance[FIRST], labels.heap[1] = start, 1, FIRST
        newest[start] = FIRST
        self._counters = np.array([FIRST + 1, 1, kernel.NONE])

    @property
    def count(self) -> int:
        return int(self._counters[kernel.COUNT])

    def run(
        self, query: kernel.Query, guide: kernel.Guide | None, most_labels: int = MAX_LABELS
    ) -> int:
        """The next arrival's label, or 0 when there is none."""
        network, automaton = self._searcher.network, self._searcher.automaton
        graph = network.steps, network.strides, network.rare, self._searcher.can_stop
        tables = automaton.move_table, automaton.state_table, automaton.transition_table
        while True:
            progress = self.labels, self._newest, self._counters
            status = run(
                kernel.advance, *graph, *tables, query, guide, *progress, weight=_LABEL_WORK
            )
            if status != FULL:
                return int(self._counters[kernel.ARRIVAL])
            self._grow(most_labels)

    def _grow(self, most_labels: int) -> None:
        size, count = len(self.labels.node), self.count
        if size >= most_labels:
            raise LimitError(
                f"An exact answer would weigh over {most_labels:,} partial routes. Narrow it: less "
                "risk, no Dash, fewer turns, a nearer goal, or ask for the path instead."
            )
        larger = _empty_labels(min(4 * size, most_labels))
        for old, new in zip(self.labels, larger, strict=True):
            new[:count] = old[:count]
        self.labels = larger


def _empty_labels(size: int) -> Labels:
    whole: Any = np.empty((_WHOLE_FIELDS, size), np.int32)
    real: Any = np.empty((len(Labels._fields) - _WHOLE_FIELDS - 2, size))
    return Labels._make([*whole, np.empty(size, np.int64), *real, np.empty((size, kernel.RANKS))])
