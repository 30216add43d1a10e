"""The way to somewhere far off, for when exact best play would take too long.

It is the shortest path, with each roll priced at the time that its failures lose on average.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.graph.automaton import Automaton
from gridsim.graph.network import choices_at
from gridsim.rules.costing.moves import END_PIECE, Gait
from gridsim.rules.turns.model import State
from gridsim.search.best_play.solver import Solver
from gridsim.search.shortest.flood import Flood

AHEAD = 2  # turns
_DEADLY = 20  # turns that a fall is taken to lose, where some falls are bottomless
_TIE = 1e-6  # feet


class Ways:
    """All those to some goals, or with a `start` only that one's. Effort is in feet."""

    def __init__(self, solver: Solver, goals: Ints, start: int | None = None) -> None:
        network, automaton = solver.graph.network, solver.automaton
        self._network = network
        self._goal = network.places[goals[len(goals) // 2]].tolist()  # a middling one to head for
        cost = _expected_effort(automaton, bool(solver.game.landings["lost"].any()))
        flood = Flood(network.reversed, cost)
        self.effort = flood.field(goals) if start is None else flood.bounds(goals, start, 1.0)
        self.turn = automaton.pace.leg * automaton.pace.legs_a_turn  # the effort of one
        self._cost, self._stops = cost.tolist(), solver.graph.stops

    def waypoint(self, start: int) -> int:
        """Where it could stop once it has gone some turns along the way."""
        enough = self.effort[start] - AHEAD * self.turn
        for node, _ in self.onward(start):
            if self.effort[node] <= enough and self._stops[node] == END_PIECE:
                break
        return node

    def onward(self, node: int) -> Iterator[tuple[int, int]]:
        """Each node from this one to a goal, and its move. Of equal ways, the straightest."""
        network, effort, places = self._network, self.effort.data, self._network.places.data
        row, column = self._goal
        while 0 < effort[node] < inf:
            edges = (network.edge(node, n) for n in range(choices_at(network.rare, node)))
            most = effort[node] + _TIE
            _, end, move = min(
                ((places[end, 0] - row) ** 2 + (places[end, 1] - column) ** 2, end, move)
                for end, move in edges
                if move and self._cost[move] + effort[end] <= most
            )
            yield node, move
            node = end
        if effort[node] == 0:
            yield node, 0


@lru_cache(maxsize=32)
def _expected_effort(automaton: Automaton, deadly: bool) -> Floats:
    """By move. None is free, so that the way never goes round."""
    pace, turns = automaton.pace, automaton.turns
    fall = pace.leg * pace.legs_a_turn * (_DEADLY if deadly else 1)
    action = pace.leg if turns.in_actions else turns.top_speed
    upright = automaton.states.index(State()) if State() in automaton.states else 0
    first, efforts = automaton.transition_table.first[upright].tolist(), []
    for number, piece in enumerate(automaton.pieces):
        least = inf
        for transition in range(first[number], first[number + 1]):
            taken = automaton.transitions[transition]
            results = [
                each
                for each in automaton.results[transition]
                if each.beside_a_drop is not False and not each.short
            ]
            lost = sum(
                each.chance * (action / (1 + each.made) + fall * each.falls)
                for each in results
                if each.failed
            )
            lost /= sum(each.chance for each in results if each.made)  # as it tries until it does
            lost += action * bool(piece.force or taken.legs)
            if not (taken.way and taken.way.gait is Gait.RUSH):
                least = min(least, max(1, taken.feet, automaton.least.effort[number]) + lost)
        efforts.append(least)
    return automaton.by_move(np.array(efforts))
