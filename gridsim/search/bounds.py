"""The least that it can take to get from each node to a goal, found by searching backwards.

The searches forget the rules' states, and take every move at its cheapest.
"""

from math import hypot, inf

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.graph.automaton import Automaton
from gridsim.graph.network import Network
from gridsim.search.guide import Guide
from gridsim.search.shortest.flood import Flood
from gridsim.search.shortest.relaxation import Legs
from gridsim.world.squares import SQUARE_FEET

_MARGIN = 3
_FLOODS = 4  # that a question usually takes, with its advice


class Bounds:
    def __init__(self, network: Network, automaton: Automaton) -> None:
        self._network, self._automaton = network, automaton
        last, _, leads, _ = automaton.move_table
        least, pace, by_move = automaton.least, automaton.pace, automaton.by_move
        whole = leads == 0
        legs = Legs(pace.leg + pace.slack, whole, least.closed[last] * whole)
        self._feet = Flood(network.reversed, by_move(least.feet))
        self._effort = Flood(network.reversed, by_move(least.effort), legs=legs)
        self._evened = Flood(network.reversed, by_move(least.evened)) if pace.slack else None

    def guide(self, start: int, goals: Ints, margin: int = 0, last: int = 0) -> Guide | None:
        """Exact for `margin` legs past the start. None if there is no way from it even so.

        With no margin given it takes a few, or less if the journey is shorter than one.
        `last` is a piece that must be made at the goal, if there is one.
        """
        least, pace = self._automaton.least, self._automaton.pace
        places = self._network.places
        (row, column), (goal_row, goal_column) = places[start].tolist(), places[goals[0]].tolist()
        length = hypot(goal_row - row, goal_column - column) or 1

        _, rows, columns = self._network.spots.shape
        covered = len(self._network) * min(1, (2 * length) ** 2 / (rows * columns))
        beyond = margin * pace.leg or _MARGIN * min(pace.leg, SQUARE_FEET * max(length, _MARGIN))
        question = goals, start, beyond
        feet = self._feet.bounds(*question, expected=int(_FLOODS * covered))
        if feet[start] == inf:
            return None
        first = self._automaton.effort_of(last) if last else 0.0
        effort = self._effort.bounds(*question, first=first)
        evened = self._evened.bounds(*question) if self._evened else feet

        is_goal = np.zeros(len(self._network), bool)
        is_goal[goals] = True
        down, across = (goal_row - row) / length, (goal_column - column) / length
        line = row, column, goal_row, goal_column, down, across
        return Guide(is_goal, feet, evened, effort, least.feet, least.effort, pace, places, *line)
