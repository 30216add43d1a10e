"""The rules of a turn, compiled into tables for the search.

Only the states that this creature can reach with these moves are built.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import inf, prod
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Floats
from gridsim.base.errors import LimitError
from gridsim.base.jit import Array, record
from gridsim.base.limits import MAX_STATES
from gridsim.graph.pace import Least, Pace, pace_of
from gridsim.rules.costing.moves import RESERVED, Kind, Move
from gridsim.rules.dice.checks import Check
from gridsim.rules.dice.risk import risk_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import State, Transition, Turns, turns_for
from gridsim.rules.turns.results import Result, lying, results
from gridsim.world.creature import Creature

# A teleport is kept for saving a turn or a roll, so it counts for more than any number of attacks.
TELEPORTING = 1024
_RELUCTANCE = {Kind.DISENGAGE: 1, Kind.TELEPORT: TELEPORTING}


# A move is `leads` of its `lead` piece and then its `last` one.
MOVE = record(
    last=np.int32,
    lead=np.int32,
    leads=np.int32,
    jammed=np.int32,  # its last piece, at a door that has jammed
)
STATE = record(
    owed=np.int64,  # the risk of the check that will close it
    action=np.int32,  # those finished in this turn
    dashes=np.int32,
    resting=bool,  # between two legs
    prone=bool,
    odd=bool,
)
TRANSITION = record(
    damage=float,
    risk=np.int64,
    feet=float,
    beyond=float,
    limit=float,
    chance=float,
    state=np.uint32,
    legs=np.int32,
    reluctance=np.int32,  # to make it, in attacks provoked
    provokes=bool,  # whether its move can...
    opens=bool,  # ...and whether opening a door, in the action before that, can
    second_best=bool,  # whether it is made at less than the creature's best gait
)
MoveTable = Any  # an array of those records, as is the next
StateTable = Any


class TransitionTable(NamedTuple):
    """Those for a state and a piece run from first[state, piece] to first[state, piece + 1]."""

    first: Array
    rows: Array


@dataclass(frozen=True, eq=False)
class Automaton:
    turns: Turns
    states: Sequence[State]
    pieces: Sequence[Move]
    transitions: Sequence[Transition]
    results: Sequence[tuple[Result, ...]]  # by transition, if rolls fail
    move_table: MoveTable
    state_table: StateTable
    transition_table: TransitionTable
    least: Least
    pace: Pace
    most_damage: float
    avoid_attacks: bool
    most_transitions: int  # for one state and one piece
    serials: Array  # by transition, a number that it has in all the automata of one compiler...
    kept: dict[Hashable, Any]  # ...which share this, for what is worked out from them

    @cached_property
    def source_of(self) -> Array:
        """By transition, the state that it is from."""
        return self._slots // len(self.pieces)

    @cached_property
    def piece_of(self) -> Array:
        return self._slots % len(self.pieces)

    @cached_property
    def most_results(self) -> int:
        """Of one transition."""
        return max(map(len, self.results), default=1)

    def by_move(self, by_piece: Array) -> Floats:
        """Each move's total of something that its pieces have."""
        last, lead, leads = (self.move_table[field] for field in MOVE.names[:3])
        total: Floats = by_piece[last] + leads * np.where(leads, by_piece[lead], 0)
        return total

    def effort_of(self, piece: int) -> float:
        """The part of a leg that a journey's last piece takes up, with what it leaves unusable."""
        return float(self.least.closed[piece] + self.least.effort[piece])

    def script(self, acts: Iterable[tuple[int, Move, Transition]]) -> list[tuple[int, int]]:
        """A route's choices from state 0, each with its transition as numbered here."""
        script, state, table = [], 0, self.transition_table
        for choice, piece, taken in acts:
            first = table.first[state, self.pieces.index(piece)]
            script.append((choice, self.transitions.index(taken, first)))
            state = table.rows["state"][script[-1][1]]
        return script

    @cached_property
    def _slots(self) -> Array:
        counts = np.diff(self.transition_table.first.astype(int))
        return np.repeat(np.arange(counts.size), counts.ravel())

    @cached_property
    def covers(self) -> Array:
        """[one, other]: the one state is no worse than the other."""
        covers = np.array([[self.turns.covers(a, b) for b in self.states] for a in self.states])
        # Where there is ground to slip on, lying down spares a roll.
        if any(way != way.without_saves() for piece in self.pieces for way in piece.ways):
            covers &= self.state_table["prone"][:, None] == self.state_table["prone"]
        return covers


@lru_cache(maxsize=32)
def compile_turns(
    rules: RuleSet, creature: Creature, moves: tuple[Move, ...], *limits: Any
) -> Automaton:
    """The tables for these moves. The `limits` are those of a `Compiler`."""
    return Compiler(rules, creature, *limits).automaton(moves)


class Compiler:
    """Leaves out any roll with fewer passing faces, and any move that hurts more.

    State 0 is `start`, or that of a fresh turn. If `rolls_fail`, it has all that they lead to.
    Given more moves, it works out only what is new, and states and pieces keep their numbers.
    """

    def __init__(
        self,
        rules: RuleSet,
        creature: Creature,
        dash: bool,
        fewest_faces: int,
        most_damage: float,
        start: State | None = None,
        rolls_fail: bool = False,
        avoid_attacks: bool = False,
    ) -> None:
        self.turns = turns = turns_for(rules, creature, dash, disengage=avoid_attacks)
        self._fewest_faces, self._most_damage = fewest_faces, float(most_damage)
        self._rolls_fail, self._avoid_attacks = rolls_fail, avoid_attacks
        self._odds, self._hardest = cache(_odds), cache(_fewest_faces)
        self._owed = cache(turns.owed)
        self._states, self._state_numbers = [start or turns.start], {start or turns.start: 0}
        self._pieces = {move: number for number, move in enumerate(RESERVED)}
        self._done: Counter[int] = Counter()  # by state, the pieces that it has been tried with
        # By serial number, which is the order in which they are found.
        self._transitions: list[Transition] = []
        self._results: list[tuple[Result, ...]] = []
        self._rows = np.empty(0, TRANSITION)
        self._keys = np.empty((0, 2), np.intp)  # its state and piece
        self._paces: dict[Hashable, tuple[int, Transition]] = {}
        self._kept: dict[Hashable, Any] = {}

    def automaton(self, moves: Sequence[Move], *starts: State) -> Automaton:
        """`starts` are more states that a turn may begin in."""
        for state in starts:
            self._number(state)
        move_table = np.array(list(map(self._split, moves)), MOVE)
        pieces = list(self._pieces)
        self._explore(pieces)
        states, width = list(self._states), len(pieces) + 1
        slots = self._keys[:, 0] * width + self._keys[:, 1]
        serials = np.argsort(slots, kind="stable")
        first = np.searchsorted(slots[serials], np.arange(len(states) * width))
        table = TransitionTable(
            first.astype(np.uint32).reshape(len(states), width), self._rows.take(serials)
        )
        state_table = np.array(list(map(self._state_row, states)), STATE)
        pace, least = pace_of(self.turns, pieces, list(self._paces.values()))
        return Automaton(
            self.turns,
            states,
            pieces,
            [self._transitions[serial] for serial in serials.tolist()],
            [self._results[serial] for serial in serials.tolist()] if self._rolls_fail else (),
            move_table,
            state_table,
            table,
            least,
            pace,
            self._most_damage,
            self._avoid_attacks,
            int(np.diff(table.first).max()),
            serials,
            self._kept,
        )

    def _explore(self, pieces: Sequence[Move]) -> None:
        rows, keys = [], list[int]()
        priced = ((index, piece, piece.damage) for index, piece in enumerate(pieces))
        harmless = [each for each in priced if each[2] <= self._most_damage]
        for source, state in enumerate(self._states):  # which grows as new ones are met
            for index, piece, damage in harmless[self._done[source] :]:
                for each in filter(self._is_allowed, self.turns.transitions(state, piece)):
                    rows.append((damage, *self._add(state, index, piece, each)))
                    keys += source, index
            self._done[source] = len(harmless)
            if len(self._states) > MAX_STATES:
                raise LimitError(
                    f"This creature's turn has over {MAX_STATES:,} states on this map. Narrow it: "
                    "less risk, or fewer different DCs in the legend."
                )
        self._rows = np.concatenate([self._rows, np.array(rows, TRANSITION)], dtype=TRANSITION)
        self._keys = np.concatenate([self._keys, np.array(keys, np.intp).reshape(-1, 2)])

    def _is_allowed(self, each: Transition) -> bool:
        fewest = self._hardest(each.checks + self._owed(each.state))
        return each.feet <= each.limit and fewest >= self._fewest_faces

    def _add(self, state: State, index: int, piece: Move, each: Transition) -> tuple[float, ...]:
        """Returns its row, but for the damage."""
        after, checks = self._number(each.state), each.closing + each.checks
        risk, chance = self._odds(checks)
        self._transitions.append(each)
        self._paces[index, each.feet, each.limit, each.way and each.way.feet] = index, each
        if self._rolls_fail:
            self._results.append(tuple(results(self.turns, state, piece, each)))
            for result in self._results[-1] if checks else ():
                self._number(result.paid.state)
                if result.falls:
                    self._number(lying(result.paid.state))
        return (
            risk,
            each.feet,
            each.beyond,
            each.limit,
            chance,
            after,
            each.legs,
            _RELUCTANCE.get(piece.kind, 0),
            each.provokes,
            bool(each.legs and piece.door),
            self.turns.is_second_best(each.way),
        )

    def _state_row(self, state: State) -> tuple[int, ...]:
        owed = self._odds(self._owed(state))[0]
        return owed, state.action, state.dashes, not state.moving, state.prone, state.odd

    def _number(self, state: State) -> int:
        number = self._state_numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number

    def _split(self, move: Move) -> tuple[int, ...]:
        """Its row of the table of moves."""

        def number(piece: Move) -> int:
            usable = piece.ways or piece in RESERVED
            return self._pieces.setdefault(piece, len(self._pieces)) if usable else 0

        last = jammed = move._replace(lead=None, leads=0)
        if move.force and move.force.degrees and self._rolls_fail:
            penalty = self.turns.rules.actions.jam_penalty
            jammed = last._replace(force=move.force.adjusted(-penalty))
        return number(last), number(move.lead or RESERVED[0]), move.leads, number(jammed)


def _fewest_faces(checks: tuple[Check, ...]) -> float:
    return min((check.passing_faces for check in checks), default=inf)


def _odds(checks: tuple[Check, ...]) -> tuple[int, float]:
    """Their risk, and the chance of passing them all."""
    return risk_of(each.passing_faces for each in checks), prod(each.chance for each in checks)
