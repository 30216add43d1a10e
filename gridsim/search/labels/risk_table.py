"""A bound on risk, for the searches that the bounds on time and feet leave too wide.

On a long slope, nearly every way down is as quick as any other. Only the risk still to come tells
them apart, and that depends on how much time is left.
"""

from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, records, run
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.graph.network import Edges, Topology, joined
from gridsim.rules.costing.moves import STAND_PIECE
from gridsim.rules.dice.risk import ANY_RISK
from gridsim.search.guide import Guide
from gridsim.search.labels.risk_kernel import (
    ARC,
    EXIT,
    HOPELESS,
    Arcs,
    Exits,
    RiskLayers,
    fill,
    look_up,
    packed,
    unpacked,
)
from gridsim.search.shortest.flood import Flood

_MOST_SLOTS_A_LEG = 64
_MOST_SLOTS = 1_000  # so that no sum of risks or feet outgrows its part of a lane
_MOST_LANES = 1 << 24  # in all
_LEAST_LAYERS = 32  # with room for fewer, the table is not worth starting
_FAR = 2**20  # feet, in place of inf
_WEIGHT = 4  # of a cell, in nodes of a flood


class Lanes(NamedTuple):
    """What the tables for every journey on one graph have in common."""

    lane: Ints  # [units spent, state]
    width: int
    exits: Exits
    arcs: Arcs


def lanes_of(graph: Graph, automaton: Automaton) -> Lanes | None:
    """None unless there is risk to bound, in a table of modest size."""
    table, owed = automaton.transition_table.rows, automaton.state_table["owed"]
    nodes, unit, feet = len(graph.network), automaton.pace.unit, table["feet"]
    slots_a_leg = int(automaton.pace.leg // unit) + 1
    if table["risk"].max(initial=0) <= 1 or slots_a_leg > _MOST_SLOTS_A_LEG or any(feet % unit):
        return None

    source, piece, units = automaton.source_of, automaton.piece_of, (feet // unit).astype(int)
    spent = np.arange(slots_a_leg)[:, None]
    after = np.where(table["legs"], 0, spent) + units
    fits = (table["beyond"] < after * unit) & (after * unit <= table["limit"])
    occurs = np.zeros((slots_a_leg, len(owed)), bool)
    occurs[0, 0], known = True, 0
    while known < (known := occurs.sum()):
        at, each = np.nonzero(fits & occurs[:, source])
        occurs[after[at, each], table["state"][each]] = True
    lane, width = occurs.cumsum(axis=1) - 1, int(occurs.sum(axis=1).max())
    if _LEAST_LAYERS * nodes * width > _MOST_LANES:
        return None

    then, pieces = after[at, each], len(automaton.pieces)
    slots = then - at + table["legs"][each] * slots_a_leg
    cost = packed(table["risk"], units) + packed(owed[table["state"]], 0) - packed(owed[source], 0)
    offset = lane[then, table["state"][each]] - slots * nodes * width
    arcs = np.stack([at * pieces + piece[each], offset, cost[each], lane[at, source[each]]])
    group, offset, cost, lanes = _merged(arcs, occurs.sum(axis=1).repeat(pieces), width)
    first = np.searchsorted(group, spent * pieces + np.arange(pieces + 1)).astype(np.uint32)
    rows = records(ARC, lanes, offset, cost)
    return Lanes(lane, width, _exits(graph, automaton), Arcs(first, rows))


def _exits(graph: Graph, automaton: Automaton) -> Exits:
    """The edges that can be taken, with resting and standing as edges to the same node."""
    network, moves, feet = graph.network, automaton.move_table, automaton.least.feet
    nodes, feet = np.arange(len(network)), automaton.by_move(feet)
    on_the_spot = (Edges(nodes, nodes, each) for each in (graph.stops, 0 * nodes + STAND_PIECE))
    start, end, move = joined(network.every_edge(), *on_the_spot)
    usable = np.flatnonzero((feet < np.inf)[move])
    topology = Topology.of(len(network), start[usable], end[usable], network.spots)
    units = np.minimum(feet, _FAR) / automaton.pace.unit * (moves["leads"] > 0)
    by_move = records(EXIT, 0 * units, moves["last"], units)
    rows = by_move.take(move[usable[topology.order]])
    rows["end"] = topology.end
    return Exits(topology.first, rows)


def _merged(arcs: Ints, lanes_in_use: Ints, every: int) -> Ints:
    """Sorted by group. Most moves do the same from every lane, and then one arc stands for all."""
    arcs = arcs[:, np.lexsort(arcs[::-1])]
    arcs = arcs[:, np.diff(arcs, prepend=-1).any(axis=0)]
    leads = np.diff(arcs[:-1], prepend=-1).any(axis=0)
    alike = leads.cumsum()
    whole = np.bincount(alike)[alike] == lanes_in_use[arcs[0]]
    arcs[-1, whole] = every
    return arcs.compress(leads | ~whole, axis=1)


class RiskTable:
    """For one journey. It has only the cells that can be reached in the legs asked about so far."""

    def __init__(
        self, graph: Graph, automaton: Automaton, lanes: Lanes, start: int, guide: Guide
    ) -> None:
        network, (leg, _, _, slack, unit) = graph.network, automaton.pace
        self._start, self._legs = start, -1
        self._units_a_leg = units_a_leg = len(lanes.lane) - 1

        def in_units(feet: Floats) -> Ints:
            return (np.minimum(feet, _FAR) / unit).astype(int)

        # The fewest units that the legs left must hold, by the feet to go and by their effort.
        legs, part = np.divmod(-np.minimum(guide.effort, _FAR), leg + slack)
        to_go = np.maximum(in_units(guide.feet), -legs.astype(int) * units_a_leg - in_units(part))
        soonest = to_go - (-to_go // units_a_leg)  # with the ends of those legs

        least_feet = automaton.by_move(automaton.least.feet)
        so_far = in_units(Flood(network, least_feet).field(np.array([start])))
        # Moves that take no time lead to later nodes, so of equals those come first.
        order = len(network) - 1 - np.argsort(so_far[::-1], kind="stable")
        self._order, self._so_far = order.astype(np.uint32), so_far[order]
        self._through = self._so_far + to_go[order]

        layer = len(network) * lanes.width
        self._most_layers = _MOST_LANES // layer
        cost = np.zeros(self._most_layers * layer, int)
        self.layers = RiskLayers(cost, soonest, lanes.lane, lanes.width, unit)
        safe_from = np.where(guide.is_goal, -_MOST_SLOTS, _MOST_SLOTS)
        best = np.full(lanes.width + 1, HOPELESS)
        self._question = lanes.exits, lanes.arcs, self.layers, safe_from, best

    def least_risk(self, legs: int) -> int | None:
        """Of getting there in so many legs, which are more than before. None if it has no room."""
        spare = legs * self._units_a_leg - self._through.min()
        layers = spare + spare // self._units_a_leg + 3
        if legs * (self._units_a_leg + 1) >= _MOST_SLOTS or layers > self._most_layers:
            return None
        self._extend(legs)
        cost = look_up(self.layers, self._start, 0, 0, legs)
        return unpacked(cost)[0] if cost < HOPELESS else ANY_RISK + 1

    def _extend(self, legs: int) -> None:
        """A cell can be reached if the feet to its node, and those that it has left, fit in."""
        units_a_leg = self._units_a_leg
        slots = np.arange(legs * (units_a_leg + 1) + 2)[:, None]  # the last has a spent leg to end
        units_left = slots + -slots // (units_a_leg + 1)
        near = self._through <= legs * units_a_leg
        so_far = units_a_leg * np.array([self._legs, legs]) - units_left
        spans = np.searchsorted(self._so_far[near], so_far, "right")
        progress = self._order[near], spans, np.zeros(1, int)
        cells = int(np.diff(spans).sum())
        while run(fill, *self._question, *progress, weight=_WEIGHT, expected=cells) != DONE:
            cells = 0
        self._legs = legs
