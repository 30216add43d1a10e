"""Best play for one goal, as if the others stood still.

Creatures only ever hinder, so a policy that none of them touches is as good as if they were not
there. Each is therefore made on the bare terrain first, and then again among just those that it
touches. It is remembered by these alone, and so serves every scene that differs elsewhere.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gridsim.graph.arrays import Ints
from gridsim.graph.graph import Graph
from gridsim.graph.network import GO_ON
from gridsim.graph.occupancy import Edge
from gridsim.playing.policy import Policy
from gridsim.rounds.cast import Cast
from gridsim.rounds.doors import Numbers
from gridsim.rounds.goals import Goal, Need, nodes_for
from gridsim.rounds.mover import Mover
from gridsim.rounds.scene import Body, Token
from gridsim.rounds.turns import TurnPolicy
from gridsim.rules.costing.creatures import presence
from gridsim.rules.costing.moves import END_PIECE, PAUSE_PIECE
from gridsim.search.best_play.solver import Aim, Solver
from gridsim.world.squares import SQUARE_FEET

_MOST_POLICIES, _MOST_SOLVERS, _MOST_FACTS = 4096, 64, 8192  # that are kept


class Start(NamedTuple):
    mover: Mover
    token: Token
    jammed: Numbers


class Policies:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._made = lru_cache(_MOST_POLICIES)(self._make)
        self._solver = lru_cache(_MOST_SOLVERS)(self._new_solver)
        self._nodes = lru_cache(_MOST_POLICIES)(self._goal_nodes)
        self._hindered = lru_cache(_MOST_POLICIES)(self._hindrance)
        self.around = lru_cache(_MOST_FACTS)(self._around)
        self.simplified: set[int] = set()  # those whose exact plan has been past the limit

    def best(
        self,
        start: Start,
        goal: Goal,
        others: Sequence[Body],
        bare: TurnPolicy | None = None,
        shunned: frozenset[int] = frozenset(),
    ) -> TurnPolicy | None:
        """None if there is no way even on the `bare` terrain, whose policy may be known already.

        It ends no turn with its top left square in a `shunned` cell, as seen from above.
        """
        among: tuple[Body, ...] = ()
        policy = bare or self._made(start, goal, among, shunned)
        while policy and (more := [*self.in_the_way(policy, others)]):
            among = tuple(sorted((*among, *more)))
            policy = self._made(start, goal, among, shunned)
        return policy

    def in_the_way(self, policy: TurnPolicy, others: Sequence[Body]) -> Iterator[Body]:
        """Those that it touches, and was not made among."""
        mover, (nodes, edges, cells) = policy.mover, policy.footprint
        for body in others:
            if not cells.isdisjoint(self.around(mover.who, body)) and body not in policy.among:
                barred, filled = self._hindered(mover, body)
                if not (nodes.isdisjoint(filled) and edges.isdisjoint(barred)):
                    yield body

    def _make(
        self, start: Start, goal: Goal, among: tuple[Body, ...], shunned: frozenset[int]
    ) -> TurnPolicy | None:
        nodes = self._nodes(start.mover, goal)
        policy = self._solved(start, nodes, goal.need is not Need.BE, among, shunned)
        if not among or shunned:
            return policy
        bare = self._made(start, goal, (), shunned)
        # No one leaps a chasm to get round a creature that will have moved by then.
        if bare is None or (policy and policy.never <= bare.never):
            return policy
        return self._closing_up(start, bare, among)

    def _closing_up(
        self, start: Start, bare: TurnPolicy, among: tuple[Body, ...]
    ) -> TurnPolicy | None:
        """To the last free square of the way that it would take with no one there."""
        graph, policy = (
            self._solver(start.mover, start.token.teleported, start.token.prone, among).graph,
            bare.policy,
        )
        size, line = len(graph.layout), list[int]()
        for number in policy.line():
            at, choice = policy.position(number), policy.choice.item(number)
            line += [at.node % size] * bool(not at.pending and graph.stops[at.node] == END_PIECE)
            moves = not policy.is_over[number] and (at.pending or choice > GO_ON)
            if moves and not graph.network.edge(at.node, at.choice if at.pending else choice)[1]:
                break
        for node in reversed(dict.fromkeys(line)):
            found = self._solved(start, np.array([node]), False, among, frozenset())
            if found and found.never <= bare.never:
                found.blocked = True
                return found
        return None

    def _solved(
        self,
        start: Start,
        nodes: Ints,
        attack: bool,
        among: tuple[Body, ...],
        shunned: frozenset[int],
    ) -> TurnPolicy | None:
        mover, token, jammed = start
        solver = self._solver(mover, token.teleported, token.prone, among)
        graph, automaton = solver.graph, solver.automaton
        goals = graph.in_every_copy(nodes)
        goals = goals.compress(graph.can_stop(goals))
        if shunned:
            graph = _shunning(graph, shunned, goals)
            solver = Solver(graph, automaton, mover.alone.graphs.falls, eager=True)
        position = mover.position(token, jammed, graph, automaton.states)
        memory = solver.solve(position, Aim(goals, attack=attack))
        if memory is None:
            return None
        policy = Policy(solver, memory)
        policy.graph = mover.graph((), token.teleported)  # the same edges, and no copy to keep
        edges = {each.enemy: each.edges for each in graph.attacks}
        threats = {body: edges.get(self._cast.creatures[body.who].name, set()) for body in among}
        found = TurnPolicy(mover, policy, token.teleported, threats)
        return found if found.never < 1 else None

    def _new_solver(
        self, mover: Mover, teleported: bool, prone: bool, among: tuple[Body, ...]
    ) -> Solver:
        knows = mover.planner.secret_doors
        graph = mover.graph([self._cast.standing(body, knows) for body in among], teleported)
        return Solver(graph, mover.automaton(graph, prone), mover.alone.graphs.falls, eager=True)

    def _goal_nodes(self, mover: Mover, goal: Goal) -> Ints:
        need, target = goal
        if isinstance(target, frozenset):
            return np.array(sorted(target))
        knows = mover.planner.secret_doors
        return nodes_for(
            mover, need, self._cast.standing(target, knows) if isinstance(target, Body) else target
        )

    def _hindrance(self, mover: Mover, body: Body) -> tuple[set[Edge], set[int]]:
        other = self._cast.standing(body, mover.planner.secret_doors)
        return mover.alone.graphs.when_rolls_fail.hindered(mover.creature, other)

    def _around(self, who: int, body: Body) -> frozenset[int]:
        """The cells, seen from above, outside which the body can make no difference to it."""
        cast = self._cast
        me, other = cast.creatures[who], cast.creatures[body.who]
        reach = (
            other.reach // SQUARE_FEET * (body.reacts and presence(cast.rules, me, other).attacks)
        )
        rows, columns = cast.map.shape
        row, column = divmod(body.cell % (rows * columns), columns)
        before, after = reach + me.span - 1, reach + body.span
        return frozenset(
            down * columns + across
            for down in range(max(0, row - before), min(rows, row + after))
            for across in range(max(0, column - before), min(columns, column + after))
        )


def _shunning(graph: Graph, cells: frozenset[int], goals: Ints) -> Graph:
    """An action may still end there, as in an ally's square."""
    layout = graph.layout
    above = layout.cell_of(np.arange(len(graph.stops)) % len(layout)) % layout.map.heights[0].size
    shunned = np.isin(above, list(cells)) & (graph.stops == END_PIECE)
    shunned[goals] = False
    return replace(
        graph, stops=np.where(shunned, PAUSE_PIECE, graph.stops).astype(graph.stops.dtype)
    )
