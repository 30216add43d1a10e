"""A bound on risk, for the searches that the bounds on time and feet leave too wide.

On a long slope, nearly every way down is as quick as any other. Only the risk still to come tells
them apart, and that depends on how much time is left.
"""

from math import inf

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.automaton import Automaton
from gridsim.graph.network import Network
from gridsim.rules.dice.risk import ANY_RISK
from gridsim.search.jit import DONE, run
from gridsim.search.labels.label import Guide
from gridsim.search.labels.risk_kernel import HOPELESS, Choices, Sheets, fill, packed, unpacked

_MOST_TICKS_A_LEG = 64
_MOST_TICKS = 1_000  # so that no sum of risks or feet outgrows its part of a cell
_MOST_CELLS = 1 << 24
_LEAST_SHEETS = 32  # with room for fewer, the table is not worth starting
_WEIGHT = 6  # of a cell, in nodes of a flood


def suits(network: Network, automaton: Automaton) -> bool:
    """Whether there is risk to bound, in a table of modest size."""
    table, pace = automaton.transition_table, automaton.pace
    return bool(
        table.risk.max(initial=0) > 1
        and pace.leg / pace.grain < _MOST_TICKS_A_LEG
        and not (table.feet % pace.grain).any()
        and _LEAST_SHEETS * len(network) * len(automaton.states) <= _MOST_CELLS
    )


def choices_of(automaton: Automaton) -> Choices:
    """The transitions from each state that can occur with each number of grains spent."""
    table, grain = automaton.transition_table, automaton.pace.grain
    grains, pieces = int(automaton.pace.leg // grain), len(automaton.pieces)
    counts = np.diff(table.first.astype(int))
    source, piece = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), pieces)

    spent = np.arange(grains + 1)[:, None]
    after = np.where(table.legs, 0, spent) + (table.feet // grain).astype(int)
    fits = (table.beyond < after * grain) & (after * grain <= table.limit)
    occurs = np.zeros((grains + 1, len(automaton.states)), bool)
    occurs[0, 0], known = True, 0
    while known < (known := occurs.sum()):
        at, transition = np.nonzero(fits & occurs[:, source])
        occurs[after[at, transition], table.state[transition]] = True

    order = np.lexsort((piece[transition], at))
    at, transition = at[order], transition[order]
    ticks = after[at, transition] - at + table.legs[transition] * (grains + 1)
    keys = spent * pieces + np.arange(pieces + 1)
    first = np.searchsorted(at * pieces + piece[transition], keys).astype(np.uint32)
    states = source[transition].astype(np.uint32), table.state[transition]
    cost = packed(table.risk, (table.feet // grain).astype(int))
    return Choices(first, *states, ticks, cost[transition])


class RiskTable:
    """For one goal. Sheets are added as longer journeys are asked about."""

    def __init__(
        self, network: Network, can_stop: Mask, automaton: Automaton, choices: Choices, guide: Guide
    ) -> None:
        pace, states, moves = automaton.pace, automaton.state_table, automaton.move_table
        leads_there = guide.feet < inf
        soonest = np.where(leads_there, guide.feet / pace.grain, 2**40).astype(np.int64)
        # Moves that take no time lead to later nodes, so of equals those come first.
        nodes = np.flatnonzero(leads_there)[::-1]
        self._order = nodes[np.argsort(soonest[nodes], kind="stable")].astype(np.uint32)

        shape = len(network), len(automaton.states)
        room = np.zeros((_MOST_CELLS // (shape[0] * shape[1]), *shape), np.int64)
        self.sheets = Sheets(room, soonest, len(choices.first), pace.grain)
        feet = np.minimum(automaton.least.feet, 2**20)
        least_ticks: Ints = (
            (feet[moves.last] + moves.leads * feet[moves.lead]) // pace.grain
        ).astype(int)
        graph = network.steps, network.strides, network.rare, can_stop, guide.is_goal
        self._question = *graph, moves, least_ticks, states.resting, states.owed, choices
        self._best = np.empty(shape[1], np.int64)
        self._counters = np.zeros(2, np.int64)

    def least_risk(self, start: int, legs: int) -> int | None:
        """Of getting there in this many legs; None if the table has no room for so many."""
        sheet = legs * self.sheets.ticks_a_leg - int(self.sheets.soonest[start])
        if sheet < 0:
            return ANY_RISK + 1
        if sheet >= len(self.sheets.cost) or legs * self.sheets.ticks_a_leg >= _MOST_TICKS:
            return None
        self._counters[1] = (sheet + 1) * len(self._order)
        progress = self._order, self.sheets, self._best, self._counters
        while run(fill, *self._question, *progress, weight=_WEIGHT) != DONE:
            continue
        cost = int(self.sheets.cost[sheet, start, 0])
        return unpacked(cost)[0] if cost < HOPELESS else ANY_RISK + 1
