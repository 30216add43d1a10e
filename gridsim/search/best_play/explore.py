"""Depth-first branch and bound, which looks only at choices whose bounds leave them a chance.

Where play never comes back to a position, this alone finds the exact worth of the start. Where it
does, as when a climb is tried again, what it finds are lower bounds, for `iterate` to raise.
"""

from gridsim.graph.network import RareMoves
from gridsim.search.best_play.resolve import expand, find, position_at
from gridsim.search.best_play.tables import (
    CHOICES,
    DEPTH,
    LOST,
    OUTCOMES,
    POSITIONS,
    TURNS,
    UNSEEN,
    WORTH,
    Game,
    Memory,
)
from gridsim.search.best_play.worth import BEST, OTHER, WEIGHED, compare, copy, excess, weigh
from gridsim.search.guide import Guide
from gridsim.search.jit import DONE, FULL, PAUSED

START = 1  # the first position found; it is given in row LOST


def explore(
    game: Game,
    rare: RareMoves | None,
    guide: Guide,
    memory: Memory,
    visit: int,
    margin: float,
    room: int,
    allowance: int,
) -> tuple[int, int]:
    """Work down the stack. A position is marked with this `visit` while on it, and once done.

    Choices up to `margin` turns worse than the best are followed too. `room` is the most outcomes
    that one position can have.
    """
    positions, choices, outcomes = memory.positions, memory.choices, memory.outcomes
    counters, scratch, cap, work = memory.counters, memory.scratch, positions.cap, 0
    if counters[POSITIONS] == START:
        find(game, rare, guide, memory, position_at(positions.row, LOST))
    while counters[DEPTH] and positions.worth[START, UNSEEN]:
        if work >= allowance:
            return PAUSED, work
        depth = counters[DEPTH]
        position = positions.stack[depth]
        positions.mark[position] = visit
        if not positions.first[position]:
            if (
                counters[POSITIONS] + room >= len(positions.first)
                or counters[CHOICES] + room >= len(choices.first)
                or counters[OUTCOMES] + room >= len(outcomes.chance)
            ):
                return FULL, work
            work -= counters[OUTCOMES]
            expand(game, rare, guide, memory, position)
            work += counters[OUTCOMES]

        # The best choice whose outcomes are all done, and the best of the others.
        best = other = onward = 0
        copy(positions.worth, LOST, scratch, BEST)
        for choice in range(positions.first[position], positions.last[position]):
            undone = _undone(memory, choice, visit)
            weigh(game.results.cost, game.landings.damage, memory, choice)
            rival, row = (other, OTHER) if undone else (best, BEST)
            order = compare(scratch, WEIGHED, scratch, row) if rival or not undone else -1.0
            if order < 0 or (
                not order and rival and choices.crookedness[choice] < choices.crookedness[rival]
            ):
                copy(scratch, WEIGHED, scratch, row)
                best, other, onward = (best, choice, undone) if undone else (choice, other, onward)
        work += 1 + positions.last[position] - positions.first[position]

        settled = not other or compare(scratch, BEST, scratch, OTHER) <= 0
        positions.best[position] = best if settled else other
        copy(scratch, BEST if settled else OTHER, positions.worth, position)

        scratch[BEST, TURNS] += margin
        promising = other and compare(scratch, OTHER, scratch, BEST) < 0
        if compare(scratch, BEST, cap, depth) < 0:
            copy(scratch, BEST, cap, depth)
        if promising and compare(scratch, OTHER, cap, depth) < 0:
            then = outcomes.position[onward]
            positions.stack[depth + 1], counters[DEPTH] = then, depth + 1
            for part in range(WORTH):
                slack = excess(cap[depth, part], scratch[OTHER, part]) / outcomes.chance[onward]
                cap[depth + 1, part] = positions.worth[then, part] + slack
        else:
            # One that is only cut short by its cap may be wanted again, with a higher one.
            positions.mark[position] = 0 if promising and not settled else visit
            counters[DEPTH] = depth - 1
    return DONE, work


def _undone(memory: Memory, choice: int, visit: int) -> int:
    """The first of a choice's outcomes whose position is not exact, done or on the stack."""
    positions = memory.positions
    for outcome in range(memory.choices.first[choice], memory.choices.first[choice + 1]):
        then = memory.outcomes.position[outcome]
        if positions.worth[then, UNSEEN] and positions.mark[then] != visit:
            return int(outcome)
    return 0
