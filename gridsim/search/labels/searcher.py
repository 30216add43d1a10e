"""The questions that the turn-aware search answers."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.limits import MAX_WORK
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.rules.dice.risk import ANY_RISK, limit_below
from gridsim.search.bounds import Bounds
from gridsim.search.guide import Guide
from gridsim.search.labels.label import DOMINATED, FIRST, Labels, Query, rank
from gridsim.search.labels.risk_kernel import NO_LAYERS, RiskLayers
from gridsim.search.labels.risk_table import Lanes, RiskTable, lanes_of
from gridsim.search.labels.search import Found, Search
from gridsim.search.position import Position

# Work for each node and state, past which a table of risks is likely to repay itself.
_TABLE_AFTER = 2
_SMALL = 1_000  # nodes: with fewer, setting the table up is most of its cost
ANY_LEGS = 2**30


class Criteria(NamedTuple):
    """Which routes are wanted."""

    most_risk: int
    most_legs: int = ANY_LEGS
    most_work: int = MAX_WORK
    feet_first: bool = False  # whether fewer feet outrank a better chance
    ever_safer: bool = False  # after the best, each best one that is strictly safer
    counts_attacks: bool = True  # if not, the search is far shorter where they cannot be avoided


class Searcher:
    """Turn-aware searches of one graph under one automaton."""

    def __init__(self, graph: Graph, automaton: Automaton) -> None:
        self._graph, self._automaton = graph, automaton
        self._spare: list[Ints] = []

    def arrivals(self, start: Position, goals: Ints, criteria: Criteria) -> Iterator[Found]:
        """The best ways to any of the goals. Each holds a search's memory until it is let go."""
        if not len(goals):
            return
        guide = self._bounds.guide(
            start.node, goals, most_legs=criteria.most_legs, rolls_count=not criteria.feet_first
        )
        if guide:
            yield from self._guided(start, guide, criteria)

    def rests(
        self, start: Position, most_legs: int, most_risk: int, states: Mask | None = None
    ) -> tuple[Labels, Ints]:
        """Every unbeaten label that ends a leg on a node, or is in one of `states`, best first."""
        search = self._search(start, Guide(), NO_LAYERS, MAX_WORK)
        search.run(self._query(Criteria(most_risk, most_legs)))
        self._spare.append(search.cleared())
        labels = search.labels
        states = self._automaton.state_table["resting"] if states is None else states
        rests = states[labels["state"]] & self._graph.can_stop(labels["node"])
        rests &= (labels["pending"] == 0) & (labels["status"] != DOMINATED)
        found = np.flatnonzero(rests[FIRST:]) + FIRST
        labels = labels.view(np.recarray)
        return labels, found[np.lexsort([column[found] for column in rank(labels)][::-1])]

    def _guided(self, start: Position, guide: Guide, criteria: Criteria) -> Iterator[Found]:
        """Once the search has grown wide, each number of legs is first tried with a table."""
        query, table, legs = self._query(criteria), None, 0
        spell = _TABLE_AFTER * max(len(self._graph.network), _SMALL) * len(self._automaton.states)
        pause_at = spell if start == Position(start.node) else inf
        wide = self._search(start, guide, NO_LAYERS, criteria.most_work)
        while query.most_risk > 0 and legs <= query.most_legs:
            found = wide.run(query, pause_at)
            if not found and wide.is_over:
                break
            if not found:
                table, legs = table or self._table(start, guide), max(legs, wide.fewest_legs)
                if not table or (risk := table.least_risk(legs)) is None:
                    pause_at = inf
                    continue
                if risk <= query.most_risk:
                    narrow = self._search(start, guide, table.layers, criteria.most_work)
                    found = narrow.run(query._replace(most_legs=legs))
                    self._spare.append(narrow.cleared())
            if not found:  # only the wide search can show that no number of legs will do
                legs, pause_at = legs + 1, pause_at + spell / 2
                continue
            yield found
            if not criteria.ever_safer:
                break
            last = found.last
            legs, query = last["legs"] + 1, query._replace(most_risk=limit_below(last["risk"]))
        self._spare.append(wide.cleared())

    def _table(self, start: Position, guide: Guide) -> RiskTable | None:
        lanes = self._lanes
        return lanes and RiskTable(self._graph, self._automaton, lanes, start.node, guide)

    def _query(self, criteria: Criteria) -> Query:
        automaton = self._automaton
        return Query(
            feet_first=criteria.feet_first,
            risk_is_capped=criteria.ever_safer or criteria.most_risk < ANY_RISK,
            most_risk=criteria.most_risk,
            most_damage=automaton.most_damage,
            most_legs=criteria.most_legs,
            avoid_attacks=automaton.avoid_attacks,
            heeds_attacks=automaton.avoid_attacks or criteria.counts_attacks,
            room=(self._graph.network.topology.most_choices + 2) * automaton.most_transitions,
            covers=automaton.covers,
        )

    def _search(self, start: Position, guide: Guide, layers: RiskLayers, most_work: int) -> Search:
        """The array by node is wiped and kept, so a short search costs only what it visits."""
        newest = self._spare.pop() if self._spare else np.zeros(len(self._graph.network), np.uint32)
        return Search(self._graph, self._automaton, guide, layers, start, newest, most_work)

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self._graph.network, self._automaton, rough=True)

    @cached_property
    def _lanes(self) -> Lanes | None:
        return lanes_of(self._graph, self._automaton)
