"""One run of the search for best play, and the memory for its positions."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import LimitError
from gridsim.base.jit import FULL, PAUSED, Kernel, metered
from gridsim.base.limits import MAX_POSITIONS, MAX_WORK_FOR_A_PLAN
from gridsim.graph.automaton import Automaton
from gridsim.graph.falls import Falls, FallTable
from gridsim.graph.graph import Graph
from gridsim.graph.network import Edges, Network, joined
from gridsim.rules.costing.moves import ATTACK
from gridsim.search.best_play import iterate, tables
from gridsim.search.best_play.explore import START, explore
from gridsim.search.best_play.tables import (
    BLOCKS,
    BUCKETS,
    COUNTERS,
    CURSOR,
    DASH_EFFORT,
    DEPTH,
    IDLE,
    LATE,
    LOST,
    NEVER,
    POSITIONS,
    TURNS,
    UNSEEN,
    WORTH,
    Game,
    Memory,
)
from gridsim.search.bounds import Bounds
from gridsim.search.guide import Guide
from gridsim.search.position import PAST, Position

_MARGIN = 30
# Policy iteration begins after so many passes, or so many in a row that find nothing new.
_PASSES, _IDLE_PASSES = 16, 2
_LEAST_MARGIN = 0.25  # turns
_ROUNDING = 1e-6  # turns
_NO_CELLS = np.empty(0, np.int32)
_CHOICES_A_POSITION, _OUTCOMES_A_POSITION = 10, 14
_WEIGHT = 2  # of a unit of the kernels' work, in nodes of a flood


class Objective(NamedTuple):
    goals: Ints
    by: int | None = None  # the deadline, in turns
    upright: bool = False
    attack: bool = False  # whether it must attack from a goal; the automaton must have that move
    gives_up: bool = False  # once it is sure to be late, so that only the deadline is weighed
    most_turns: float = inf  # on average; a way that is slower, or may never arrive, is then no way


class Solver:
    """Best play on one graph, under an automaton whose rolls can fail.

    One that is `eager` grudges lagging in place of Dashes, so it gets as far as it can each turn.
    """

    def __init__(
        self, graph: Graph, automaton: Automaton, falls: Falls, eager: bool = False
    ) -> None:
        self.falls, self._dash_effort = falls, 0.0 if eager else DASH_EFFORT
        copies = graph.network.spots.copies
        self._copy_size = each = len(graph.network) // copies
        start, end, move = falls.shortcuts
        self._shortcuts = joined(
            *(Edges(start + n * each, end + n * each, move) for n in range(copies))
        )
        self._fall_table = _resized(falls.table, each, copies)
        self._landings = tables.landing_table(falls.landings)
        self._most_landings = int((falls.table.falls["last"] - falls.table.falls["first"]).max())
        self._shortened: Network | None = None
        self._price(graph, automaton)

    def repriced(self, graph: Graph, automaton: Automaton) -> Self:
        """For a graph with the same edges at other prices."""
        solver = copy(self)
        solver._price(graph, automaton)
        return solver

    def _price(self, graph: Graph, automaton: Automaton) -> None:
        self.graph, self.automaton, network = graph, automaton, graph.network
        if len(self._shortcuts.start):
            self._shortened = network.extended(_NO_CELLS, self._shortcuts, self._shortened)
        self._bounds = Bounds(self._shortened or network, automaton)
        self.game = Game(
            network.steps,
            network.strides,
            network.rare,
            graph.stops,
            graph.threats,
            automaton.move_table,
            automaton.state_table,
            automaton.transition_table,
            tables.result_table(automaton, self._dash_effort),
            self._fall_table,
            self._landings,
            self._copy_size,
            automaton.most_damage,
            automaton.avoid_attacks,
            self._dash_effort,
            DASH_EFFORT - self._dash_effort,
        )
        choices = (network.topology.most_choices + 2) * automaton.most_transitions
        self._room = choices * automaton.most_results * self._most_landings  # for one's outcomes

    def solve(
        self,
        start: Position,
        objective: Objective,
        script: Sequence[tuple[int, int]] = (),
        *,
        most_work: int | None = None,
        margin: int = _MARGIN,
        spare: Memory | None = None,
    ) -> Memory | None:
        """The positions met, the start first, each with its best choice. None if there is no way.

        With a `script` of choices and transitions, it keeps to those until a roll upsets it.
        The bounds are exact for `margin` legs past the start. `spare` is written over.
        """
        attack = self.automaton.pieces.index(ATTACK) if objective.attack else 0
        question = start.node, objective.goals, margin, attack
        guide = self._bounds.guide(*question) if len(objective.goals) else None
        if guide is None:
            return None
        steps = np.array([(0, 0), *script, (0, -1)])
        game = self.game._replace(
            upright=objective.upright, attack=attack, script=steps, gives_up=objective.gives_up
        )
        turns = PAST if objective.by is None else objective.by
        start = start._replace(turns=turns, step=int(bool(script)))
        memory = _memory(start, len(self.graph.network), spare)
        run = _Run(game, guide, memory, self._room, most_work or MAX_WORK_FOR_A_PLAN)
        wider, idle = 0.0, 0
        for visit in count(1):
            idle = (
                0 if run.explore(visit, wider, objective.most_turns + 2 * _ROUNDING) else idle + 1
            )
            if not run.is_exact and (idle >= _IDLE_PASSES or visit >= _PASSES):
                run.iterate()
                # The wider it has had to look to close the gap, the wider it looks next time.
                wider = max(2 * wider, _LEAST_MARGIN)
            if objective.most_turns < inf and run.takes_over(objective.most_turns + _ROUNDING):
                return None
            if run.is_exact:
                break
        return run.memory


class _Run:
    def __init__(self, game: Game, guide: Guide, memory: Memory, room: int, work: int) -> None:
        self._game, self._guide, self.memory = game, guide, memory
        self._room, self._work_left = room, work

    @property
    def is_exact(self) -> bool:
        return not self.memory.worth[START, UNSEEN]

    def takes_over(self, turns: float) -> bool:
        """Whether it is known to, or to be at risk of never arriving."""
        worth = self.memory.worth
        return bool(worth[START, NEVER] or worth[START, TURNS] > turns)

    def explore(self, visit: int, margin: float, most_turns: float) -> bool:
        """Raise the start's bound. False if that met no new position, or was given up."""
        counters = self.memory.counters
        counters[DEPTH], counters[IDLE], before = 1, 0, counters[POSITIONS]
        self.memory.stack["position"][1] = START
        question = self._game, self._guide, self.memory
        self._finish(explore, *question, visit, margin, most_turns, self._room)
        return bool(counters[POSITIONS] > before and not counters[DEPTH])

    def iterate(self) -> None:
        """Solve the positions expanded so far, with the rest taken at their bounds."""
        memory, known = self.memory, slice(self.memory.counters[POSITIONS])
        marks, expanded = memory.positions["mark"], memory.positions["first"][known] > 0
        order = np.flatnonzero((memory.worth[known, UNSEEN] > 0) & expanded)
        # Those nearest the goal come first, and the latest in a turn, so that news travels far.
        node, _, spent, *_ = memory.rows[order].T
        order = order[np.lexsort((-spent, spent > 0, self._guide.effort[node.astype(int)]))]
        members, bounds = np.empty((2, len(order) + 1), np.int64)
        matrix = np.empty((min(len(order), iterate.MOST_IN_A_LOOP) + 1) ** 2)
        question = self._game.results.costs, self._game.landings, memory
        while True:
            tallies = np.zeros(3, np.int64)
            marks[known], marks[order] = iterate.SOLVED, iterate.WAITING
            memory.counters[[DEPTH, CURSOR]] = 0
            self._finish(iterate.evaluate, *question, order, members, bounds, matrix, tallies)
            memory.counters[CURSOR] = 0
            self._finish(iterate.improve, *question, order, tallies)
            if not tallies[iterate.SWITCHES]:
                return

    def _finish(self, kernel: Kernel, *arguments: Any) -> None:
        status = PAUSED
        while status == PAUSED and self._work_left > 0:
            status, work = metered(kernel, *arguments, weight=_WEIGHT, most=self._work_left)
            self._work_left -= work
        if status in (PAUSED, FULL):
            raise LimitError(
                f"Best play is past the limit on work, after {self.memory.counters[POSITIONS]:,} "
                "positions. Narrow it: a nearer goal, an earlier deadline, no Dash, or less damage."
            )


def blank_memory(nodes: int = MAX_POSITIONS) -> Memory:
    """Memory that is never touched costs nothing, so it is all asked for at once."""
    size = MAX_POSITIONS
    memory = Memory(
        positions=np.empty(size, tables.POSITION),
        rows=np.empty((size, len(Position._fields))),
        worth=np.empty((size, WORTH)),
        choices=np.empty(_CHOICES_A_POSITION * size, tables.CHOICE),
        outcomes=np.empty(_OUTCOMES_A_POSITION * size, tables.OUTCOME),
        stack=np.empty(size, tables.FRAME),
        cap=np.empty((size, WORTH)),
        block=np.empty(0, np.uint32),
        buckets=np.zeros((min(nodes, size) + 1) * BUCKETS, np.uint32),
        scratch=np.empty((3, WORTH)),
        counters=np.zeros(COUNTERS, np.int64),
    )
    # The first of each is kept for LOST, and no search changes it.
    memory.positions[LOST] = memory.choices[:2] = memory.outcomes[0] = memory.stack[:2] = 0
    memory.worth[LOST], memory.choices["first"][:2] = 0, 1
    memory.worth[LOST, [LATE, NEVER]] = 1
    return memory


def _memory(start: Position, nodes: int, spare: Memory | None) -> Memory:
    memory = spare or blank_memory(nodes)
    counters = memory.counters
    memory.buckets[: (counters[BLOCKS] + 1) * BUCKETS] = counters[:] = 0
    counters[:BLOCKS], memory.rows[LOST], memory.stack[1] = 1, start, 0
    return memory._replace(block=np.zeros(nodes, np.uint32))


def _resized(falls: FallTable, size: int, copies: int) -> FallTable:
    """For a graph with more nodes, or with a copy of them for each stage of a journey."""
    if (size, copies) == (len(falls.grounded), 1):
        return falls
    grounded = np.concatenate(
        [falls.grounded, np.arange(len(falls.grounded), size, dtype=np.int32)]
    )
    return falls._replace(
        by_edge=falls.by_edge.resized(size, copies),
        doors=falls.doors.resized(size, copies),
        grounded=np.concatenate([grounded + copy * size for copy in range(copies)]),
    )
