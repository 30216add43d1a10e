"""The rules of a turn, compiled into tables for the search.

Only the states that this creature can reach with these moves are built.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_STATES
from gridsim.graph.pace import Least, Pace, pace_of
from gridsim.rules.costing.moves import RESERVED, Move
from gridsim.rules.dice.checks import FACES, Check
from gridsim.rules.dice.risk import risk_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import State, Transition, Turns, turns_for
from gridsim.world.creature import Creature

Array = NDArray[Any]


class MoveTable(NamedTuple):
    """By move. A move is `leads` of its `lead` piece and then its `last` one."""

    last: Array
    lead: Array
    leads: Array


class StateTable(NamedTuple):
    """By state."""

    resting: Array  # between two legs
    prone: Array
    odd: Array
    dashes: Array
    owed: Array  # the risk of the check that will close it
    covers: Array  # [one, other]: the one is no worse than the other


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
    second_best: Array  # whether it is made at less than the creature's best gait


class Automaton(NamedTuple):
    turns: Turns
    states: Sequence[State]
    pieces: Sequence[Move]
    transitions: Sequence[Transition]
    move_table: MoveTable
    state_table: StateTable
    transition_table: TransitionTable
    least: Least
    pace: Pace
    most_damage: float
    most_transitions: int  # for one state and one piece


@lru_cache(maxsize=32)
def compile_turns(
    rules: RuleSet,
    creature: Creature,
    moves: tuple[Move, ...],
    *,
    dash: bool,
    fewest_faces: int,
    most_damage: float,
) -> Automaton:
    """The tables, leaving out any roll with fewer passing faces and any move that hurts more."""
    turns = turns_for(rules, creature, dash)
    pieces, move_table = _split(moves)
    faces = cache(lambda check: check.passing_faces)
    owed, damage = cache(turns.owed), [piece.damage for piece in pieces]

    def allowed(each: Transition) -> bool:
        rolls = (*each.checks, *owed(each.state))
        return each.feet <= each.limit and all(faces(check) >= fewest_faces for check in rolls)

    states, numbers = [turns.start], {turns.start: 0}
    found: list[tuple[int, Transition]] = []
    first = []
    for state in states:  # which grows as new ones are met
        for index, piece in enumerate(pieces):
            first.append(len(found))
            for each in turns.transitions(state, piece) if damage[index] <= most_damage else ():
                if allowed(each):
                    found.append((index, each))
                    if numbers.setdefault(each.state, len(states)) == len(states):
                        states.append(each.state)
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
        second_best=np.array([turns.is_second_best(each.way) for each in transitions], bool),
        chance=np.array([prod(faces(c) / len(FACES) for c in checks) for checks in rolls], float),
    )
    state_table = StateTable(
        resting=np.array([not state.moving for state in states]),
        prone=np.array([state.prone for state in states]),
        odd=np.array([state.odd for state in states]),
        dashes=np.array([state.dashes for state in states], np.int32),
        owed=np.array([risk(owed(state)) for state in states], np.int64),
        covers=np.array([[turns.covers(one, other) for other in states] for one in states]),
    )
    pace, least = pace_of(turns, pieces, found)
    most = int(np.diff(table.first).max())
    return Automaton(
        turns,
        states,
        pieces,
        transitions,
        move_table,
        state_table,
        table,
        least,
        pace,
        float(most_damage),
        most,
    )


def _split(moves: Sequence[Move]) -> tuple[list[Move], MoveTable]:
    """The different pieces of these moves, the reserved ones first."""
    numbers = {move: number for number, move in enumerate(RESERVED)}

    def number(piece: Move) -> int:
        return numbers.setdefault(piece, len(numbers)) if piece.ways or piece in RESERVED else 0

    rows = [
        (number(move._replace(lead=None, leads=0)), number(move.lead or RESERVED[0]), move.leads)
        for move in moves
    ]
    return list(numbers), MoveTable(*np.array(rows, np.int32).T.copy())
