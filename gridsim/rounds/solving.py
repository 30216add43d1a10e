"""One search for best play, for a creature among some others."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK_FOR_A_PLAN, MAX_WORK_FOR_A_TURN
from gridsim.graph.graph import Graph
from gridsim.playing.policy import Policy
from gridsim.rounds.cast import Cast
from gridsim.rounds.doors import Numbers
from gridsim.rounds.mover import Mover
from gridsim.rounds.scene import Body, Token
from gridsim.rounds.turns import TurnPolicy
from gridsim.rounds.ways import Ways
from gridsim.rules.costing.creatures import presence
from gridsim.rules.costing.moves import END_PIECE, PAUSE_PIECE
from gridsim.search.best_play.solver import Objective, Solver, blank_memory
from gridsim.search.best_play.tables import POSITIONS
from gridsim.search.position import Position
from gridsim.world.regions import near

_MOST_KEPT, _MOST_SIZE_KEPT = 256, 8_000_000  # solvers, and the sizes of their graphs
# Turns past the start for which bounds are exact. Wide ones cost little on a small graph.
_MARGIN, _WIDE_MARGIN, _SMALL = 2, 30, 4_000


class Start(NamedTuple):
    """All that a search needs to know of the one whose turn it is."""

    mover: Mover
    token: Token
    jammed: Numbers
    may_teleport: bool

    @property
    def on_foot(self) -> "Start":
        """Keeping any teleport for later."""
        return self._replace(may_teleport=False) if self.may_teleport else self


class Solving:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._memory = cast, blank_memory()
        self._alone = lru_cache(_MOST_KEPT)(self._new_solver)
        self._attacks = cache(self._makes_attacks)
        self._among: dict[Hashable, Solver] = {}  # oldest first
        self._size = 0  # of their graphs
        self.searches = 0
        self.simplifications = 0  # searches that were past the limit on work

    @property
    def positions(self) -> int:
        """That the last search met."""
        return int(self._memory.counters[POSITIONS])

    def solver(self, start: Start, among: tuple[Body, ...]) -> Solver:
        key, kept = (start.mover, start.may_teleport, start.token.prone, among), self._among
        if not among:
            return self._alone(*key)
        if key not in kept:
            while kept and (len(kept) >= _MOST_KEPT or self._size > _MOST_SIZE_KEPT):
                self._size -= _size_of(kept.pop(next(iter(kept))))
            kept[key] = self._new_solver(*key)
            self._size += _size_of(kept[key])
        return kept[key]

    def on_foot(self, mover: Mover) -> Solver:
        """With no one about, and no teleport."""
        return self._alone(mover, False, False, ())

    def policy(
        self,
        start: Start,
        objective: Objective,
        among: tuple[Body, ...] = (),
        shunned: frozenset[int] = frozenset(),
        most_work: int | None = None,
        one_way: bool = False,
    ) -> TurnPolicy | None:
        """None if there is no way. Past `most_work` it raises; with none, it keeps to `one_way`.

        It ends no turn with its top left square in a `shunned` cell, as seen from above.
        """
        mover, token, jammed, may_teleport = start
        solver = self.solver(start, among)
        graph = solver.graph
        goals = graph.in_every_copy(objective.goals)
        goals = goals.compress(graph.can_stop(goals))
        if not len(goals):
            return None
        position = mover.position(token, jammed, graph, solver.automaton.states)
        objective = objective._replace(goals=_nearest_first(graph, goals, position.node))
        if shunned:
            solver = solver.repriced(_shunning(graph, shunned, goals), solver.automaton)
        simpler = False
        try:
            if one_way:
                policy = self._along_one_way(solver, position, objective)
            else:
                policy = self._solved(solver, position, objective, most_work)
        except LimitError:
            if most_work:
                raise
            self.simplifications += 1
            simpler = True
            policy = self._along_one_way(solver, position, objective)
        if policy is None:
            return None
        policy.graph = mover.graph((), may_teleport)  # the same edges, and no copy to keep
        attacks = iter(graph.attacks)  # one for each that threatens it, in the same order
        threats = {
            body: next(attacks).edges if self.threatens(mover.figure, body) else set()
            for body in among
        }
        found = TurnPolicy(mover, policy, token.teleported, threats)
        found.simpler = simpler
        return found if found.worth.never < 1 else None

    def threatens(self, figure: int, body: Body) -> bool:
        """Whether the body would make an opportunity attack on that figure."""
        return body.reacts and self._attacks(figure, body.figure)

    def _makes_attacks(self, passing: int, watching: int) -> bool:
        figures = self._cast.figures
        return presence(self._cast.rules, figures[passing], figures[watching]).attacks

    def _solved(
        self, solver: Solver, start: Position, objective: Objective, work: int | None
    ) -> Policy | None:
        wide = (work or 0) >= MAX_WORK_FOR_A_TURN or len(solver.graph.network) <= _SMALL
        margin = (_WIDE_MARGIN if wide else _MARGIN) * solver.automaton.pace.legs_a_turn
        work = work or MAX_WORK_FOR_A_TURN
        self.searches += 1
        memory = solver.solve(start, objective, most_work=work, margin=margin, spare=self._memory)
        return memory and Policy(solver, memory)

    def _along_one_way(
        self, solver: Solver, start: Position, objective: Objective
    ) -> Policy | None:
        """Best play on that way and the squares beside it; or failing that on the way alone."""
        graph, layout = solver.graph, solver.graph.layout
        first = graph.network.edge(start.node, start.choice)[0] if start.pending else start.node
        way = np.zeros(len(graph.network), bool)
        onward = Ways(solver, objective.goals, first).onward(first)
        way[[start.node, *(node for node, _ in onward)]] = True
        above, cells = np.zeros(layout.map.shape, bool), _cells_from_above(graph)
        above.flat[cells[way]] = True
        for nodes in (near(above).take(cells), way):
            network = graph.network.leaving_only(nodes)
            narrow = solver.repriced(replace(graph, network=network), solver.automaton)
            try:
                return self._solved(narrow, start, objective, MAX_WORK_FOR_A_PLAN)
            except LimitError:
                continue
        return None

    def _new_solver(
        self, mover: Mover, may_teleport: bool, prone: bool, among: tuple[Body, ...]
    ) -> Solver:
        others = [self._cast.standing(body, mover.knows) for body in among]
        if mover.creature.span > 1:  # it may Tumble Through two at once, with a roll for each name
            others = [replace(other, name=str(number)) for number, other in enumerate(others)]
        graph = mover.graph(others, may_teleport)
        automaton = mover.automaton(graph, prone)
        if among:
            return self._alone(mover, may_teleport, prone, ()).repriced(graph, automaton)
        return Solver(graph, automaton, mover.alone.graphs.falls, eager=True)


def _size_of(solver: Solver) -> int:
    network = solver.graph.network
    return 4 * len(network) + len(network.rare_moves)


def _nearest_first(graph: Graph, goals: Ints, start: int) -> Ints:
    """Best play judges which way is straightest by its first goal. They are swapped in place."""
    places = graph.network.places
    nearest = np.square(places[goals] - places[start], dtype=int).sum(axis=1).argmin()
    goals[[0, nearest]] = goals[[nearest, 0]]
    return goals


def _cells_from_above(graph: Graph) -> Ints:
    layout = graph.layout
    cells = layout.cell_of(np.arange(len(graph.network)) % len(layout))
    return np.asarray(cells % layout.map.heights[0].size)


def _shunning(graph: Graph, cells: frozenset[int], goals: Ints) -> Graph:
    """No turn ends in these cells, short of a goal. An action may, as in an ally's square."""
    stops = graph.stops.copy()
    stops[np.isin(_cells_from_above(graph), list(cells)) & (stops == END_PIECE)] = PAUSE_PIECE
    stops[goals] = END_PIECE
    return replace(graph, stops=stops)
