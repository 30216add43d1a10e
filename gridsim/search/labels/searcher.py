"""The questions that the turn-aware search answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.limits import MAX_WORK
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.rules.dice.risk import ANY_RISK, limit_below
from gridsim.search.bounds import Bounds
from gridsim.search.guide import Guide
from gridsim.search.labels.label import BEATEN, FIRST, NONE, Labels, Query
from gridsim.search.labels.risk_kernel import Choices, RiskLayers
from gridsim.search.labels.risk_table import RiskTable, choices_of, suits
from gridsim.search.labels.search import Search
from gridsim.search.position import Position

_TABLE_AFTER = 300  # work for each node, past which a table of risks is likely to repay itself
_SMALL = 1_000  # nodes: with fewer, setting the table up is most of its cost


class Found(NamedTuple):
    labels: Labels
    label: int


class Searcher:
    """Turn-aware searches of one graph under one automaton."""

    def __init__(self, graph: Graph, automaton: Automaton) -> None:
        self.graph, self.network = graph, graph.network
        self.automaton = automaton
        self._spare: list[Ints] = []

    def arrivals(
        self,
        start: Position,
        goals: Ints,
        most_risk: int,
        most_work: int,
        *,
        feet_first: bool = False,
        ever_safer: bool = False,
    ) -> Iterator[Found]:
        """The best arrival at any goal and, if asked, each best one that is strictly safer."""
        guide = self._bounds.guide(start.node, goals)
        if guide is None:
            return
        query = self._query(most_risk, feet_first)
        query = query._replace(risk_is_capped=query.risk_is_capped or ever_safer)
        size = max(len(self.network), _SMALL)
        with self._search(start, guide) as search:
            pause_at = (
                _TABLE_AFTER * size
                if start == Position(start.node) and self._suits_a_table
                else None
            )
            table, legs = None, 0
            while query.most_risk > 0:
                found = table and self._by_table(start, guide, table, query, legs, most_work)
                if not found:
                    label = search.run(query, most_work, None if table else pause_at)
                    if label is None:
                        table = RiskTable(
                            self.network, self.graph.stops, self.automaton, self._choices, guide
                        )
                        legs = search.fewest_legs
                        continue
                    if not label:
                        return
                    found = Found(search.labels, label)
                yield found
                legs = int(found.labels.legs[found.label]) + 1
                risk = int(found.labels.risk[found.label])
                query = query._replace(most_risk=limit_below(risk) if ever_safer else 0)

    def rests(
        self, start: Position, most_legs: int, most_risk: int, states: Mask | None = None
    ) -> tuple[Labels, Ints]:
        """Every unbeaten label that ends a leg on a node, or is in one of `states`, best first."""
        with self._search(start) as search:
            search.run(self._query(most_risk, most_legs=most_legs), MAX_WORK)
        labels, count = search.labels, search.count
        states = self.automaton.state_table.resting if states is None else states
        rests = states[labels.state[FIRST:count]]
        rests &= (labels.pending[FIRST:count] == 0) & (labels.status[FIRST:count] != BEATEN)
        rests &= self.graph.can_stop(labels.node[FIRST:count])
        found = np.flatnonzero(rests) + FIRST
        return labels, found[np.lexsort(labels.rank[found].T[::-1])]

    def _by_table(
        self,
        start: Position,
        guide: Guide,
        table: RiskTable,
        query: Query,
        legs: int,
        most_work: int,
    ) -> Found | None:
        """Try each number of legs from this one up, for as long as the table has room."""
        while (risk := table.least_risk(start.node, legs)) is not None:
            if risk <= query.most_risk:
                with self._search(start, guide, table.layers) as search:
                    label = search.run(query._replace(most_legs=legs), most_work)
                if label:
                    return Found(search.labels, label)
            legs += 1
        return None

    def _query(self, most_risk: int, feet_first: bool = False, most_legs: int = 2**30) -> Query:
        room = (self.network.topology.most_choices + 2) * self.automaton.most_transitions
        limits = most_risk, self.automaton.most_damage, most_legs, self.automaton.avoid_attacks
        return Query(feet_first, most_risk < ANY_RISK, *limits, room, self.automaton.covers)

    @contextmanager
    def _search(
        self, start: Position, guide: Guide | None = None, layers: RiskLayers | None = None
    ) -> Iterator[Search]:
        """The array by node is wiped and kept, so a short search costs only what it visits."""
        newest = self._spare.pop() if self._spare else np.zeros(len(self.network), np.uint32)
        search = Search(self.graph, self.automaton, guide, layers, start, newest)
        yield search
        newest[search.labels.node[FIRST : search.count]] = NONE
        self._spare.append(newest)

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self.network, self.automaton)

    @cached_property
    def _suits_a_table(self) -> bool:
        return suits(self.network, self.automaton)

    @cached_property
    def _choices(self) -> Choices:
        return choices_of(self.automaton)
