"""The one model of play: what each choice at a position can lead to, and how likely that is."""

from math import ceil, inf

from gridsim.base.jit import INDEX, Array
from gridsim.graph.falls import FALL_BITS, PURPOSES, STAYS
from gridsim.graph.network import DISENGAGING, GO_ON, REST, choices_at, edge_at, value_at
from gridsim.rules.costing.moves import END_PIECE
from gridsim.rules.dice.checks import Purpose
from gridsim.search.best_play.tables import (
    ATTACK_EFFORT,
    ATTACKING,
    BLOCKS,
    BUCKETS,
    CHOICES,
    EFFORT,
    LATE,
    LEGS,
    LOST,
    OUTCOMES,
    POSITIONS,
    PRONE,
    TURNS,
    UNSEEN,
    WORTH,
    Game,
    Memory,
)
from gridsim.search.guide import BACKING, Guide, bend, least_dashes, to_go
from gridsim.search.labels.label import bits_in
from gridsim.search.position import PAST, Position, next_piece, piece_on_the_spot

_CLIMB = PURPOSES.index(Purpose.CLIMB)
_FALL = (1 << FALL_BITS) - 1


def expand(game: Game, guide: Guide, memory: Memory, position: int) -> None:
    """List a position's choices, each with its outcomes."""
    positions, choices, counters = memory.positions, memory.choices, memory.counters
    at, transitions = position_at(memory.rows, position), game.transitions
    positions[position].first = counters[CHOICES]
    lag = game.lag_effort * _least(game, guide, at, 0)[1] if game.lag_effort else 0.0
    first = ATTACKING if game.attack and guide.is_goal[at.node] and not at.pending else DISENGAGING
    for choice in range(first, 0 if at.pending else choices_at(game.rare, at.node)):
        if (at.step and choice != game.script[at.step, 0]) or (at.attacked and choice != REST):
            continue
        edge = at.choice if at.pending else choice
        end, left, door = at.node, at.pending, value_at(game.falls.doors, at.node, edge)
        falls = 0
        moving = choice >= GO_ON and edge != GO_ON
        if choice == ATTACKING:
            piece = game.attack
        elif not moving:
            piece = piece_on_the_spot(game.stops, game.threats, at.node, choice, at.pending)
            piece = END_PIECE if choice == REST and at.displaced else piece
        else:
            end, move = edge_at(game.steps, game.strides, game.rare, at.node, edge)
            piece, left = next_piece(game.moves, move, at.pending)
            piece = game.moves[move].jammed if at.jams & door and not left else piece
            falls = value_at(game.falls.by_edge, at.node, edge)
        enemies = 0 if at.pending else value_at(game.threats, at.node, choice)
        # Where it is if the move is made, before what that costs.
        there = Position(
            at.node if left else end,
            at.state,
            at.spent,
            edge if left else 0,
            left,
            0 if moving else at.displaced,
            at.damage,
            at.jams & ~door if moving and not left else at.jams,
            at.turns,
            at.step,
            int(at.attacked or choice == ATTACKING),
        )
        for transition in range(
            transitions.first[at.state, piece], transitions.first[at.state, piece + 1]
        ):
            taken = transitions.rows[transition]
            feet = taken.feet
            provokes = taken.provokes or taken.opens
            spent = feet if taken.legs else at.spent + feet
            if (
                not taken.beyond < spent <= taken.limit
                or at.damage + taken.damage > game.most_damage
                or (enemies and provokes and game.avoid_attacks)
                or (at.step and transition != game.script[at.step, 1])
            ):
                continue
            new = counters[CHOICES] & INDEX
            choices[new].choice, choices[new].transition = choice, transition
            attacks = bits_in(enemies * provokes) + taken.reluctance
            choices[new].effort = ATTACK_EFFORT * attacks + lag * taken.legs
            off = 3 * BACKING if choice == REST else bend(guide, at.node, end)  # it moves early
            choices[new].crookedness = off + taken.second_best
            resolve(game, guide, memory, at, there, transition, falls, door)
            counters[CHOICES], choices[new + 1].first = new + 1, counters[OUTCOMES]
    positions[position].last = counters[CHOICES]


def resolve(
    game: Game,
    guide: Guide,
    memory: Memory,
    at: Position,
    there: Position,
    transition: int,
    falls: int,
    door: int,
) -> None:
    """List the outcomes of one way to go from `at` to `there`, along an edge with these falls."""
    first, table, counters = game.results.first, game.falls, memory.counters
    copy = at.node - at.node % game.copy_size  # a fall stays in its stage of the journey
    for index in range(first[transition], first[transition + 1]):
        result = game.results.results[index]
        purpose = result.purpose
        fall = falls >> FALL_BITS * purpose & _FALL if purpose >= 0 else 0
        beside, short = result.beside_a_drop, result.short
        if (beside >= 0 and beside != (falls & _FALL > 0)) or 0 <= short != table.falls[
            fall
        ].squares:
            continue
        if fall and at.pending and purpose == _CLIMB:  # the higher it is, the further it falls
            _, move = edge_at(game.steps, game.strides, game.rare, at.node, at.choice)
            fall += game.moves[move].leads + 1 - at.pending

        then = there if result.made else at
        spent = result.feet + (0.0 if result.legs else at.spent)
        limited = result.made and game.most_damage < inf
        damage = at.damage + (game.transitions.rows[transition].damage if limited else 0.0)
        turns = max(PAST, at.turns - int(game.results.costs[index, TURNS]))
        step = at.step + 1 if at.step and not result.upsets else 0
        attacked = then.attacked
        jams = there.jams if result.opens else at.jams | door * result.jams
        ends = table.falls[fall]
        for ending in range(ends.first, ends.last):
            landing = game.landings[ending]
            hangs = landing.hanging
            node = ends.hanging if hangs else ends.node
            node, choice, pending = (
                (then.node, then.choice, then.pending) if node == STAYS else (copy + node, 0, 0)
            )
            down = purpose >= 0 and not hangs and (landing.prone or result.prone)
            state = result.lying if down else result.state
            displaced = then.displaced
            if result.failed:
                node = node if pending else int(table.grounded[node])
                displaced = int(not pending and game.stops[node] != END_PIECE)
            after = Position(
                node, state, spent, choice, pending, displaced, damage, jams, turns, step, attacked
            )
            outcome = memory.outcomes[counters[OUTCOMES] & INDEX]
            counters[OUTCOMES] += 1
            outcome.position = LOST if landing.lost else find(game, guide, memory, after)
            outcome.chance = result.chance * landing.chance
            outcome.result, outcome.fall, outcome.landing = index, fall, ending


def find(game: Game, guide: Guide, memory: Memory, at: Position) -> int:
    """A position's number. A new one's worth is a lower bound, unless it has arrived."""
    positions, counters = memory.positions, memory.counters
    if not memory.block[at.node]:
        counters[BLOCKS] += 1
        memory.block[at.node] = counters[BLOCKS]
    mixed = at.state * 29 + int(at.spent) * 13 + at.pending * 7 + at.turns * 3 + int(at.damage)
    bucket = (memory.block[at.node] * BUCKETS + (mixed & BUCKETS - 1)) & INDEX
    position = memory.buckets[bucket]
    while position != LOST and position_at(memory.rows, position) != at:
        position = positions[position].chain
    if position != LOST:
        return int(position)

    states = game.states
    arrived = guide.is_goal[at.node] and not (at.pending or states[at.state].owed)
    arrived = arrived and not (game.upright and states[at.state].prone)
    arrived = arrived and not (game.attack and not at.attacked)
    legs, feet = int(not states[at.state].resting), 0.0
    if not (arrived or at.attacked):
        legs, feet = _least(game, guide, at, legs)

    turns = -(-(states[at.state].action + legs) // guide.pace.legs_a_turn)
    if game.gives_up and turns > at.turns:
        feet = inf

    new = counters[POSITIONS] & INDEX
    counters[POSITIONS] = new + 1
    met = positions[new]
    met.chain, memory.buckets[bucket] = memory.buckets[bucket], new
    met.first = met.last = met.best = met.mark = 0
    _store(memory.rows, new, at)
    worth = memory.worth
    for part in range(WORTH):
        worth[new, part] = worth[LOST, part] if feet == inf else 0.0
    if feet == inf:  # as good as lost, but it is somewhere
        return int(new)
    dashes = least_dashes(guide, at.spent, feet, legs) - states[at.state].dashes
    worth[new, LATE], worth[new, TURNS], worth[new, LEGS] = turns > at.turns, turns, legs
    worth[new, EFFORT] = feet + game.dash_effort * max(0, dashes)
    worth[new, EFFORT] += game.lag_effort * _least_lag(guide.pace.leg, at.spent, feet)
    worth[new, PRONE] = arrived and states[at.state].prone
    worth[new, UNSEEN] = not arrived
    return int(new)


def position_at(rows: Array, position: int) -> Position:
    return Position(
        int(rows[position, 0]),
        int(rows[position, 1]),
        rows[position, 2],
        int(rows[position, 3]),
        int(rows[position, 4]),
        int(rows[position, 5]),
        rows[position, 6],
        int(rows[position, 7]),
        int(rows[position, 8]),
        int(rows[position, 9]),
        int(rows[position, 10]),
    )


def _store(row: Array, new: int, at: Position) -> None:
    row[new, 0], row[new, 1], row[new, 2], row[new, 3], row[new, 4] = at[:5]
    row[new, 5], row[new, 6], row[new, 7], row[new, 8], row[new, 9], row[new, 10] = at[5:]


def _least_lag(leg: float, spent: float, feet: float) -> float:
    """The feet that are still to go, added up over the ends of the legs to come."""
    left = max(0.0, spent + feet - leg)
    ends = ceil(left / leg)
    return ends * (left - leg * (ends - 1) / 2)


def _least(game: Game, guide: Guide, at: Position, legs: int) -> tuple[int, float]:
    """The fewest legs and feet to the goal."""
    node, move, pending = at.node, 0, 0
    if at.pending:
        end, move = edge_at(game.steps, game.strides, game.rare, at.node, at.choice)
        # A climber may get there sooner by falling, which the bounds count from where it began.
        falls = value_at(game.falls.by_edge, node, at.choice)
        if not falls:
            node, pending = end, at.pending
        elif guide.effort[end] < guide.effort[node]:
            node = end
    return to_go(guide, game.moves, game.states, node, at.state, at.spent, move, pending, legs)
