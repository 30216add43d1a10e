"""The least that it can take to get from each node to a goal, found by searching backwards.

The searches forget the rules' states, and take every move at its cheapest.
"""

from functools import cached_property
from math import hypot, inf

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.graph.automaton import Automaton
from gridsim.graph.network import Network
from gridsim.search.guide import Guide
from gridsim.search.shortest.flood import Flood
from gridsim.search.shortest.relaxation import Legs
from gridsim.world.squares import SQUARE_FEET

_MARGIN = 3
_FLOODS = 6  # that a question usually takes, with its advice


class Bounds:
    """One that is `rough` spares the search for effort where that would add little to the feet."""

    def __init__(self, network: Network, automaton: Automaton, rough: bool = False) -> None:
        self._network, self._automaton = network, automaton
        last, whole = automaton.move_table["last"], automaton.move_table["leads"] == 0
        least, pace, by_move = automaton.least, automaton.pace, automaton.by_move
        legs = Legs(pace.leg + pace.slack, whole, least.closed[last] * whole)
        feet, effort = by_move(least.feet), by_move(least.effort)
        self._feet = Flood(network.reversed, feet)
        spared = rough and np.array_equal(feet, effort) and _fill_legs(feet, legs)
        self._effort = None if spared else Flood(network.reversed, effort, legs=legs)
        self._evened = Flood(network.reversed, by_move(least.evened)) if pace.slack else None

    def guide(
        self,
        start: int,
        goals: Ints,
        margin: int = 0,
        last: int = 0,
        *,
        most_legs: float = inf,
        rolls_count: bool = False,
    ) -> Guide | None:
        """Exact for `margin` legs past the start. None if it has no way of `most_legs`.

        With no margin given it takes a few, or less if the journey is shorter than one.
        `last` is a piece that must be made at the goal, if there is one. Only if `rolls_count`
        against a way does it find how far it is without them.
        """
        least, pace = self._automaton.least, self._automaton.pace
        places, goal = self._network.places, goals.item(0)
        (row, column), (goal_row, goal_column) = places[start].tolist(), places[goal].tolist()
        length = hypot(goal_row - row, goal_column - column) or 1

        _, rows, columns = self._network.spots.shape
        covered = len(self._network) * min(1, (2 * length) ** 2 / (rows * columns))
        beyond = margin * pace.leg or _MARGIN * min(pace.leg, SQUARE_FEET * max(length, _MARGIN))
        question = goals, start, beyond
        feet = self._feet.bounds(*question, expected=int(_FLOODS * covered))
        if (least_feet := feet.item(start)) == inf or least_feet > most_legs * pace.leg:
            return None
        first = self._automaton.effort_of(last) if last else 0.0
        effort = self._effort.bounds(*question, first=first) if self._effort else feet
        evened = self._evened.bounds(*question) if self._evened else feet
        flood, least_roll = self._without_rolls if rolls_count else (None, 0)
        without_rolls = flood.bounds(goals, goal, least_feet + beyond) if flood else feet

        is_goal = np.zeros(len(self._network), bool)
        is_goal[goals] = True
        fields = feet, evened, effort, without_rolls, least_roll
        down, across = (goal_row - row) / length, (goal_column - column) / length
        line = row, column, goal_row, goal_column, down, across
        return Guide(is_goal, *fields, least.feet, least.effort, pace, places, *line)

    @cached_property
    def _without_rolls(self) -> tuple[Flood | None, int]:
        """None if no roll saves any feet. Beside it, the least risk of a roll."""
        automaton, table = self._automaton, self._automaton.transition_table.rows
        risks = np.maximum(table["risk"], automaton.state_table["owed"][table["state"]])
        feet = np.full(len(automaton.pieces), inf)
        np.minimum.at(feet, automaton.piece_of[risks == 0], table["feet"][risks == 0])
        if (feet == automaton.least.feet).all():
            return None, 0
        return Flood(self._network.reversed, automaton.by_move(feet)), int(risks[risks > 0].min())


def _fill_legs(feet: Floats, legs: Legs) -> bool:
    """Whether a run of any one move fills a leg, so that feet are lost only as ground changes."""
    made = legs.whole & (feet > 0) & (feet < inf)
    return not (legs.closed[made].any() or (legs.length % feet[made]).any())
