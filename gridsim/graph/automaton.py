"""The rules of a turn, compiled into tables for the search.

Only the states that this creature can reach with these moves are built.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_STATES
from gridsim.graph.pace import Least, Pace, pace_of
from gridsim.rules.costing.moves import RESERVED, Kind, Move
from gridsim.rules.dice.checks import FACES, Check
from gridsim.rules.dice.risk import risk_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import State, Transition, Turns, turns_for
from gridsim.rules.turns.results import Result, lying, results
from gridsim.world.creature import Creature

Array = NDArray[Any]

# A teleport is kept for saving a turn or a roll, so it counts for more than any number of attacks.
TELEPORTING = 1024
_RELUCTANCE = {Kind.DISENGAGE: 1, Kind.TELEPORT: TELEPORTING}


class MoveTable(NamedTuple):
    """By move. A move is `leads` of its `lead` piece and then its `last` one."""

    last: Array
    lead: Array
    leads: Array
    jammed: Array  # its last piece, at a door that has jammed


class StateTable(NamedTuple):
    """By state."""

    resting: Array  # between two legs
    prone: Array
    odd: Array
    action: Array  # those finished in this turn
    dashes: Array
    owed: Array  # the risk of the check that will close it


class TransitionTable(NamedTuple):
    """Those for a state and a piece run from first[state, piece] to first[state, piece + 1]."""

    first: Array
    state: Array
    legs: Array
    risk: Array
    feet: Array
    beyond: Array
    limit: Array
    damage: Array
    chance: Array
    provokes: Array  # whether its move can...
    opens: Array  # ...and whether opening a door, in the action before that, can
    reluctance: Array  # to make it, in attacks provoked
    second_best: Array  # whether it is made at less than the creature's best gait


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

    @cached_property
    def source_of(self) -> Array:
        """By transition, the state that it is from."""
        return self._slots // len(self.pieces)

    @cached_property
    def piece_of(self) -> Array:
        return self._slots % len(self.pieces)

    def by_move(self, by_piece: Array) -> Array:
        """Each move's total of something that its pieces have."""
        last, lead, leads, _ = self.move_table
        total: Array = by_piece[last] + leads * np.where(leads, by_piece[lead], 0)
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
            state = table.state[script[-1][1]]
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
            covers &= self.state_table.prone[:, None] == self.state_table.prone
        return covers


@lru_cache(maxsize=32)
def compile_turns(
    rules: RuleSet,
    creature: Creature,
    moves: tuple[Move, ...],
    dash: bool,
    fewest_faces: int,
    most_damage: float,
    start: State | None = None,
    rolls_fail: bool = False,
    avoid_attacks: bool = False,
) -> Automaton:
    """The tables, leaving out any roll with fewer passing faces and any move that hurts more.

    State 0 is `start`, or that of a fresh turn. If `rolls_fail`, it has all that they lead to.
    """
    turns = turns_for(rules, creature, dash, disengage=avoid_attacks)
    pieces, move_table = _split(moves, rules.actions.jam_penalty * rolls_fail)
    faces = cache(lambda check: check.passing_faces)
    owed, damage = cache(turns.owed), [piece.damage for piece in pieces]

    def allowed(each: Transition) -> bool:
        rolls = (*each.checks, *owed(each.state))
        return each.feet <= each.limit and all(faces(check) >= fewest_faces for check in rolls)

    states = [start or turns.start]
    numbers = {states[0]: 0}
    outcomes: list[tuple[Result, ...]] = []

    def meet(state: State) -> None:
        if numbers.setdefault(state, len(states)) == len(states):
            states.append(state)

    found: list[tuple[int, Transition]] = []
    first = []
    for state in states:  # which grows as new ones are met
        for index, piece in enumerate(pieces):
            first.append(len(found))
            for each in turns.transitions(state, piece) if damage[index] <= most_damage else ():
                if allowed(each):
                    found.append((index, each))
                    meet(each.state)
                    if rolls_fail:
                        outcomes.append(tuple(results(turns, state, piece, each)))
                        for result in outcomes[-1]:
                            meet(result.paid.state)
                            meet(lying(result.paid.state) if result.falls else state)
        first.append(len(found))
        if len(states) > MAX_STATES:
            raise LimitError(
                f"This creature's turn has over {MAX_STATES:,} states on this map. Narrow it: "
                "less risk, or fewer different DCs in the legend."
            )

    def risk(checks: Sequence[Check]) -> int:
        return risk_of(map(faces, checks))

    transitions = [each for _, each in found]
    rolls = [each.closing + each.checks for each in transitions]
    table = TransitionTable(
        first=np.array(first, np.uint32).reshape(len(states), -1),
        state=np.array([numbers[each.state] for each in transitions], np.uint32),
        legs=np.array([each.legs for each in transitions], np.int32),
        risk=np.array([risk(checks) for checks in rolls], np.int64),
        feet=np.array([each.feet for each in transitions], float),
        beyond=np.array([each.beyond for each in transitions], float),
        limit=np.array([each.limit for each in transitions], float),
        damage=np.array([damage[index] for index, _ in found], float),
        provokes=np.array([each.provokes for each in transitions], bool),
        opens=np.array([bool(each.legs and pieces[index].door) for index, each in found], bool),
        reluctance=np.array([_RELUCTANCE.get(pieces[n].kind, 0) for n, _ in found], np.int32),
        second_best=np.array([turns.is_second_best(each.way) for each in transitions], bool),
        chance=np.array([prod(faces(c) / len(FACES) for c in checks) for checks in rolls], float),
    )
    state_table = StateTable(
        resting=np.array([not state.moving for state in states]),
        prone=np.array([state.prone for state in states]),
        odd=np.array([state.odd for state in states]),
        action=np.array([state.action for state in states], np.int32),
        dashes=np.array([state.dashes for state in states], np.int32),
        owed=np.array([risk(owed(state)) for state in states], np.int64),
    )
    pace, least = pace_of(turns, pieces, found)
    most = int(np.diff(table.first).max())
    return Automaton(
        turns,
        states,
        pieces,
        transitions,
        outcomes,
        move_table,
        state_table,
        table,
        least,
        pace,
        float(most_damage),
        avoid_attacks,
        most,
    )


def _split(moves: Sequence[Move], jam_penalty: int) -> tuple[list[Move], MoveTable]:
    """The different pieces of these moves, the reserved ones first."""
    numbers = {move: number for number, move in enumerate(RESERVED)}

    def number(piece: Move) -> int:
        return numbers.setdefault(piece, len(numbers)) if piece.ways or piece in RESERVED else 0

    def row(move: Move) -> tuple[int, ...]:
        last = jammed = move._replace(lead=None, leads=0)
        if move.force and move.force.degrees:
            jammed = last._replace(force=move.force.adjusted(-jam_penalty))
        return number(last), number(move.lead or RESERVED[0]), move.leads, number(jammed)

    rows = list(map(row, moves))
    return list(numbers), MoveTable(*np.array(rows, np.int32).T.copy())
