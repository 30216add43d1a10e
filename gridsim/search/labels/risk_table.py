"""A bound on risk, for the searches that the bounds on time and feet leave too wide.

On a long slope, nearly every way down is as quick as any other. Only the risk still to come tells
them apart, and that depends on how much time is left.
"""

from math import inf

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.jit import DONE, run
from gridsim.graph.automaton import Automaton
from gridsim.graph.network import Network
from gridsim.rules.dice.risk import ANY_RISK
from gridsim.search.guide import Guide
from gridsim.search.labels.risk_kernel import HOPELESS, Choices, RiskLayers, fill, packed, unpacked

_MOST_SLOTS_A_LEG = 64
_MOST_SLOTS = 1_000  # so that no sum of risks or feet outgrows its part of a cell
_MOST_CELLS = 1 << 24
_LEAST_LAYERS = 32  # with room for fewer, the table is not worth starting
_WEIGHT = 6  # of a cell, in nodes of a flood


def suits(network: Network, automaton: Automaton) -> bool:
    """Whether there is risk to bound, in a table of modest size."""
    table, pace = automaton.transition_table, automaton.pace
    return bool(
        table.risk.max(initial=0) > 1
        and pace.leg / pace.unit < _MOST_SLOTS_A_LEG
        and not (table.feet % pace.unit).any()
        and _LEAST_LAYERS * len(network) * len(automaton.states) <= _MOST_CELLS
    )


def choices_of(automaton: Automaton) -> Choices:
    """The transitions from each state that can occur with each number of units spent."""
    table, unit = automaton.transition_table, automaton.pace.unit
    units, pieces = int(automaton.pace.leg // unit), len(automaton.pieces)
    source, piece = automaton.source_of, automaton.piece_of

    spent = np.arange(units + 1)[:, None]
    after = np.where(table.legs, 0, spent) + (table.feet // unit).astype(int)
    fits = (table.beyond < after * unit) & (after * unit <= table.limit)
    occurs = np.zeros((units + 1, len(automaton.states)), bool)
    occurs[0, 0], known = True, 0
    while known < (known := occurs.sum()):
        at, transition = np.nonzero(fits & occurs[:, source])
        occurs[after[at, transition], table.state[transition]] = True

    order = np.lexsort((piece[transition], at))
    at, transition = at[order], transition[order]
    slots = after[at, transition] - at + table.legs[transition] * (units + 1)
    keys = spent * pieces + np.arange(pieces + 1)
    first = np.searchsorted(at * pieces + piece[transition], keys).astype(np.uint32)
    states = source[transition].astype(np.uint32), table.state[transition]
    cost = packed(table.risk, (table.feet // unit).astype(int))
    return Choices(first, *states, slots, cost[transition])


class RiskTable:
    """For one goal. Layers are added as longer journeys are asked about."""

    def __init__(
        self, network: Network, stops: Ints, automaton: Automaton, choices: Choices, guide: Guide
    ) -> None:
        pace, states, moves = automaton.pace, automaton.state_table, automaton.move_table
        leads_there = guide.feet < inf
        soonest = np.where(leads_there, guide.feet / pace.unit, 2**40).astype(np.int64)
        # Moves that take no time lead to later nodes, so of equals those come first.
        nodes = np.flatnonzero(leads_there)[::-1]
        self._order = nodes[np.argsort(soonest[nodes], kind="stable")].astype(np.uint32)

        shape = len(network), len(automaton.states)
        room = np.zeros((_MOST_CELLS // (shape[0] * shape[1]), *shape), np.int64)
        self.layers = RiskLayers(room, soonest, len(choices.first), pace.unit)
        feet = np.minimum(automaton.least.feet, 2**20)
        least_slots: Ints = (
            (feet[moves.last] + moves.leads * feet[moves.lead]) // pace.unit
        ).astype(int)
        graph = network.steps, network.strides, network.rare, stops, guide.is_goal
        self._question = *graph, moves, least_slots, states.resting, states.owed, choices
        self._best = np.empty(shape[1], np.int64)
        self._counters = np.zeros(2, np.int64)

    def least_risk(self, start: int, legs: int) -> int | None:
        """Of getting there in this many legs; None if the table has no room for so many."""
        layer = legs * self.layers.slots_a_leg - int(self.layers.soonest[start])
        if layer < 0:
            return ANY_RISK + 1
        if layer >= len(self.layers.cost) or legs * self.layers.slots_a_leg >= _MOST_SLOTS:
            return None
        self._counters[1] = (layer + 1) * len(self._order)
        progress = self._order, self.layers, self._best, self._counters
        while run(fill, *self._question, *progress, weight=_WEIGHT) != DONE:
            continue
        cost = int(self.layers.cost[layer, start, 0])
        return unpacked(cost)[0] if cost < HOPELESS else ANY_RISK + 1
