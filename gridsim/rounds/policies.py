"""Best play for one goal, as if the others stood still.

Creatures only ever hinder, so a policy that none of them touches is as good as if they were not
there. Each is therefore made on the bare terrain first, and then again among just those that it
touches. It is remembered by these alone, and so serves every scene that differs elsewhere.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import LimitError
from gridsim.rounds.cast import Cast
from gridsim.rounds.goals import Goal, Need, nodes_for
from gridsim.rounds.mover import Mover
from gridsim.rounds.scene import Body
from gridsim.rounds.solving import Solving, Start
from gridsim.rounds.turns import TurnPolicy, Worth
from gridsim.rounds.ways import AHEAD, Ways
from gridsim.rules.costing.moves import END_PIECE
from gridsim.search.best_play.solver import Objective
from gridsim.world.squares import SQUARE_FEET, Square

_MOST_KEPT = 8192
_MANY = 5  # creatures in the way, past which it is quicker to take them all than one by one
_QUICK = 60_000  # work on a plan, past which it is worth asking whether the enemy is far by foot


class Around(NamedTuple):
    """Seen from above, where a creature's top left square is when it meets another."""

    filled: frozenset[int]  # it would overlap the other
    threatened: frozenset[int]  # it might provoke the other


class Policies:
    def __init__(self, cast: Cast) -> None:
        self._cast, self.solving = cast, Solving(cast)
        self._made = lru_cache(_MOST_KEPT)(self._make)
        self.nodes = lru_cache(_MOST_KEPT)(self._goal_nodes)
        self.around = lru_cache(_MOST_KEPT)(self._around)

    def best(
        self,
        start: Start,
        goal: Goal,
        others: Sequence[Body],
        bare: TurnPolicy | None = None,
        shunned: frozenset[int] = frozenset(),
        among: tuple[Body, ...] = (),
    ) -> TurnPolicy | None:
        """None if it can only stay. It begins from a known `bare` policy, or else `among` these."""
        policy = bare or self._made(start, goal, among, shunned)
        while policy and (more := list(self.in_the_way(policy, others))):
            among = tuple(sorted(others if len(among) >= _MANY else (*among, *more)))
            policy = self._made(start, goal, among, shunned)
        return policy

    def in_the_way(self, policy: TurnPolicy, others: Sequence[Body]) -> Iterator[Body]:
        """Those that it may touch, as seen from above, and was not made among."""
        figure, footprint = policy.mover.figure, policy.footprint
        for body in filterfalse(policy.among.__contains__, others):
            filled, threatened = self.around(figure, body)
            if not (footprint.cells.isdisjoint(filled) and footprint.stirs.isdisjoint(threatened)):
                yield body

    def objective(self, mover: Mover, goal: Goal) -> Objective:
        nodes = self.nodes(mover.twin, goal.need, goal.target)
        return Objective(nodes, attack=goal.need is not Need.BE, most_turns=goal.most_turns)

    def _make(
        self, start: Start, goal: Goal, among: tuple[Body, ...], shunned: frozenset[int]
    ) -> TurnPolicy | None:
        objective = self.objective(start.mover, goal)
        # A scene that will not come again is not worth a long search.
        fleeting = self._cast.moves(goal.target) or (among and goal.need is not Need.BE)
        limit = _QUICK if fleeting else None
        try:
            policy = self.solving.policy(start, objective, among, shunned, limit)
        except LimitError:
            policy = self._round_about(start, objective, among)
            policy = policy or self.solving.policy(start, objective, among, shunned)
        if not among or shunned or goal.most_turns < inf or (policy and not policy.worth.never):
            return policy
        bare = self._made(start, goal, (), shunned)
        # No one leaps a chasm to get round a creature that will have moved by then.
        if bare is None or (policy and policy.worth.never <= bare.worth.never):
            return policy
        return self._closing_up(start, bare, among)

    def _round_about(
        self, start: Start, objective: Objective, among: tuple[Body, ...]
    ) -> TurnPolicy | None:
        """For a point on the way, if that is many turns long even with every roll passed."""
        mover, token = start.mover, start.token
        solver = self.solving.solver(start, among)
        graph, first = solver.graph, mover.node(token.heading or token.spot)
        goals = objective.goals.compress(graph.can_stop(objective.goals))
        if not len(goals) or start.may_teleport:
            return None
        ways = Ways(solver, goals, first)
        if not (AHEAD + 1) * ways.turn < ways.effort[first] < inf:
            return None
        way, moves = zip(*ways.onward(first), strict=True)
        least = solver.automaton.by_move(solver.automaton.least.effort)
        if least[list(moves[:-1])].sum() <= AHEAD * ways.turn:  # it is only the rolls that are slow
            return None
        waypoint = Objective(np.array([ways.waypoint(first)]))
        policy = self.solving.policy(start, waypoint, among, one_way=True)
        if policy is None or policy.worth.never:
            return None
        effort = ways.effort.item(first) + mover.attack_effort * objective.attack
        policy.far, policy.worth = True, Worth(turns=effort / ways.turn, effort=effort)
        cells = graph.layout.cell_of(np.array(way)) % mover.map.heights[0].size
        policy.footprint.cells.update(cells.tolist())  # one who bars the rest of the way counts too
        return policy

    def _closing_up(
        self, start: Start, bare: TurnPolicy, among: tuple[Body, ...]
    ) -> TurnPolicy | None:
        """To the last free square of the way that it would take with no one there."""
        graph, policy, free = self.solving.solver(start, among).graph, bare.policy, list[int]()
        for number in policy.line():
            node = policy.nodes[number]
            if not policy.pending[number] and graph.stops[node] == END_PIECE:
                free.append(node % len(graph.layout))
            if (edge := policy.edge(number)) and not graph.network.edge(*edge)[1]:  # it is barred
                break
        for node in reversed(dict.fromkeys(free)):
            found = self.solving.policy(start, Objective(np.array([node])), among)
            if found and found.worth.never <= bare.worth.never:
                found.blocked = True
                return found
        return None

    def _goal_nodes(self, mover: Mover, need: Need, target: Body | Square | frozenset[int]) -> Ints:
        if isinstance(target, frozenset):
            return np.array(sorted(target), np.intp)
        if isinstance(target, Body):
            return nodes_for(mover, need, self._cast.standing(target, mover.knows))
        return nodes_for(mover, need, target)

    def _around(self, figure: int, body: Body) -> Around:
        cast = self._cast
        rows, columns = cast.map.shape
        row, column = divmod(body.cell % (rows * columns), columns)

        def within(squares: int) -> frozenset[int]:
            before, after = squares + cast.figures[figure].span - 1, squares + body.span
            return frozenset(
                down * columns + across
                for down in range(max(0, row - before), min(rows, row + after))
                for across in range(max(0, column - before), min(columns, column + after))
            )

        reach = cast.figures[body.figure].reach // SQUARE_FEET
        threatened = within(reach) if self.solving.threatens(figure, body) else frozenset()
        return Around(within(0), threatened)
