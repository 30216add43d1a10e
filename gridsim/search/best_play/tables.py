"""What the search for best play works on: positions, their choices, and what can come of each."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from gridsim.base.jit import Array, record, records
from gridsim.graph.automaton import Automaton, MoveTable, StateTable, TransitionTable
from gridsim.graph.falls import PURPOSES, FallTable
from gridsim.graph.network import DISENGAGING, EdgeTable, RareMoves
from gridsim.rules.dice.checks import Purpose
from gridsim.rules.falling import FallEnding
from gridsim.rules.outcomes import PASSED, Effect
from gridsim.rules.turns.results import lying

# A position's worth: what is still to come from it, on average, compared in this order. Turns and
# legs count only for attempts that arrive. The last is the chance of coming to a position that has
# only a lower bound, so a worth is exact when that is 0.
LATE, NEVER, TURNS, DAMAGE, PRONE, LEGS, FAILURES, EFFORT, UNSEEN, WORTH = range(10)
# Effort is in feet, and ranks as routes do: any attack counts for more, and a Dash for less.
ATTACK_EFFORT, DASH_EFFORT = 4096.0, 1 / 1024

ATTACKING = DISENGAGING - 1  # one more choice, where the aim is to attack from a goal

LOST = 0  # the position from which there is no arriving; choice 0 is to stop trying
BUCKETS = 64  # of the hash table, for each node met

# The counters.
POSITIONS, CHOICES, OUTCOMES, BLOCKS, DEPTH, CURSOR, IDLE, COUNTERS = range(8)


# A position. Its choices run from `first` to `last`, which are 0 until it is expanded.
POSITION = record(
    first=np.int32,
    last=np.int32,
    best=np.uint32,
    chain=np.uint32,  # the next in its bucket
    mark=np.int32,  # scratch, for whichever kernel is running
)
# A choice. Its outcomes run from its `first` to that of the next.
CHOICE = record(
    first=np.int32,
    choice=np.int32,  # at the node
    transition=np.uint32,
    effort=float,  # besides that of its results
    crookedness=float,
)
OUTCOME = record(
    chance=float, position=np.uint32, result=np.uint32, fall=np.uint32, landing=np.uint32
)
# A level of a depth-first search.
FRAME = record(
    position=np.uint32,
    cursor=np.int32,  # the next outcome to look at; or in exploring, whether the worth has moved
)
# One way that a transition can turn out.
RESULT = record(
    chance=float,
    state=int,
    lying=int,  # the state if a fall leaves it prone
    prone=bool,  # whether it is, even with no harm from the fall
    legs=int,
    feet=float,
    made=bool,
    failed=bool,
    upsets=bool,  # a route
    jams=bool,
    opens=bool,  # whether any door is got open
    purpose=int,  # of the roll whose fall it depends on, as an index of PURPOSES; else -1
    beside_a_drop=int,  # -1 where it makes no difference, as for the next
    short=int,
)
LANDING = record(chance=float, damage=float, prone=bool, hanging=bool, lost=bool)


class Memory(NamedTuple):
    positions: Array
    rows: Array  # [position, field]: its Position
    worth: Array  # [position, WORTH]
    choices: Array
    outcomes: Array
    stack: Array
    cap: Array  # [depth, WORTH]: there is no need to know more than that it is no better than this
    block: Array  # by node: where its buckets are, from 1
    buckets: Array
    scratch: Array  # [3, WORTH]
    counters: Array


class ResultTable(NamedTuple):
    """A transition's results run from first[transition] to that of the next."""

    first: Array
    results: Array
    costs: Array  # [result, WORTH]


class Game(NamedTuple):
    """All that `resolve` needs to know."""

    steps: Array
    strides: Array
    rare: RareMoves
    stops: Array
    threats: EdgeTable
    moves: MoveTable
    states: StateTable
    transitions: TransitionTable
    results: ResultTable
    falls: FallTable
    landings: Array
    copy_size: int  # nodes, where the graph has a copy for each stage of a journey
    most_damage: float
    avoid_attacks: bool
    dash_effort: float
    lag_effort: float  # for each foot that is still to go when a leg ends
    upright: bool = False  # whether it must stand to arrive
    attack: int = 0  # the piece with which it must attack there, or 0
    script: Array = None  # [step]: the choice and the transition of a route, from row 1
    gives_up: bool = False  # once it is sure to be late


_COSTS = [TURNS, DAMAGE, LEGS, FAILURES, EFFORT]  # the parts of a worth that a result adds to


@lru_cache(maxsize=32)
def result_table(automaton: Automaton, dash_effort: float) -> ResultTable:
    """The rows are kept by serial number, so that more moves cost only their own."""
    key, serials = (ResultTable, dash_effort), automaton.serials
    rows, ends = automaton.kept.get(
        key, (np.empty((0, len(RESULT) + len(_COSTS))), np.zeros(1, int))
    )
    fresh = np.argsort(serials)[len(ends) - 1 :].tolist()
    more = np.fromiter(chain.from_iterable(_result_rows(automaton, fresh, dash_effort)), float)
    counts = np.array([len(automaton.results[each]) for each in fresh], int)
    rows, ends = (
        np.concatenate([rows, more.reshape(-1, rows.shape[1])]),
        np.append(ends, ends[-1] + counts.cumsum()),
    )
    automaton.kept[key] = rows, ends

    counts = np.diff(ends)[serials]
    first = np.append(0, counts.cumsum())
    rows = rows[np.repeat(ends[serials] - first[:-1], counts) + np.arange(first[-1])]
    costs = np.zeros((len(rows), WORTH))
    costs[:, _COSTS] = rows[:, len(RESULT) :]
    return ResultTable(first, records(RESULT, *rows.T[: len(RESULT)]), costs)


def _result_rows(
    automaton: Automaton, transitions: Sequence[int], dash_effort: float
) -> Iterator[tuple[float, ...]]:
    numbers = {state: number for number, state in enumerate(automaton.states)}
    sources, pieces = automaton.source_of.tolist(), automaton.piece_of.tolist()
    damage = cache(lambda piece: automaton.pieces[piece].expected_damage)
    for transition in transitions:
        before, harm = automaton.states[sources[transition]], damage(pieces[transition])
        for result in automaton.results[transition]:
            paid, failed, outcome = result.paid, result.failed, result.outcome
            yield (
                result.chance,
                numbers[paid.state],
                numbers[lying(paid.state)] if result.falls else 0,
                outcome.prone,
                paid.legs,
                float(paid.feet),
                result.made,
                failed is not None,
                outcome != PASSED,
                outcome.effect is Effect.JAM,
                not failed or failed.purpose not in (Purpose.RUSH, Purpose.FORCE),
                PURPOSES.index(failed.purpose) if failed and result.falls else -1,
                -1 if result.beside_a_drop is None else int(result.beside_a_drop),
                -1 if result.short is None else result.short,
                (before.action + paid.legs) // automaton.turns.legs_a_turn,
                harm * result.made,
                paid.legs,
                failed is not None,
                paid.feet + dash_effort * max(0, paid.state.dashes - before.dashes),
            )


def landing_table(landings: Sequence[FallEnding]) -> Array:
    rows = [(each.chance, each.damage, each.prone, each.hanging, each.lost) for each in landings]
    return np.array(rows, LANDING)
