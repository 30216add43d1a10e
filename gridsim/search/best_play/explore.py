"""Depth-first branch and bound, which looks only at choices whose bounds leave them a chance.

Where play never comes back to a position, this alone finds the exact worth of the start. Where it
does, as when a climb is tried again, what it finds are lower bounds, for `iterate` to raise.
"""

from gridsim.base.jit import DONE, FULL, PAUSED
from gridsim.search.best_play.resolve import expand, find, position_at
from gridsim.search.best_play.tables import (
    CHOICES,
    DEPTH,
    IDLE,
    LATE,
    LOST,
    NEVER,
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

START = 1  # the first position found; it is given in row LOST
# Turns by which a bound may be raised at one go. Walking in a circle takes a whole one, so it is
# never mistaken for the best choice.
DEEPER = 0.95
_MOST_IDLE = 8  # visits for each position, with none newly expanded


def explore(
    game: Game,
    guide: Guide,
    memory: Memory,
    visit: int,
    margin: float,
    most_turns: float,
    room: int,
    allowance: int,
) -> tuple[int, int]:
    """Work down the stack. A position is marked with this `visit` while on it, and once done.

    Choices up to `margin` turns worse than the best are followed too, and none that takes over
    `most_turns` from the start. `room` is the most outcomes that one position can have.
    """
    positions, choices, outcomes = memory.positions, memory.choices, memory.outcomes
    worth, stack, cap, scratch = memory.worth, memory.stack, memory.cap, memory.scratch
    counters, work = memory.counters, 0
    if counters[POSITIONS] == START:
        find(game, guide, memory, position_at(memory.rows, LOST))
    if positions[START].mark != visit:  # this pass is yet to begin
        copy(worth, START, cap, 1)
        cap[1, TURNS] = min(cap[1, TURNS] + DEEPER + margin, most_turns)
    while counters[DEPTH] and worth[START, UNSEEN]:
        if work >= allowance:
            return PAUSED, work
        if counters[IDLE] > _MOST_IDLE * counters[POSITIONS]:
            break  # it is raising bounds round a loop, which is better solved
        depth = counters[DEPTH]
        position = stack[depth].position
        met = positions[position]
        met.mark = visit
        if not met.first:
            if (
                counters[POSITIONS] + room >= len(positions)
                or counters[CHOICES] + room >= len(choices)
                or counters[OUTCOMES] + room >= len(outcomes)
            ):
                return FULL, work
            work -= counters[OUTCOMES]
            expand(game, guide, memory, position)
            work, counters[IDLE] = work + counters[OUTCOMES], 0
        counters[IDLE] += 1

        # The best choice whose outcomes are all done, and the best of the others.
        best = other = onward = 0
        copy(worth, LOST, scratch, BEST)
        for choice in range(met.first, met.last):
            undone = _undone(memory, choice, visit)
            weigh(game.results.costs, game.landings, memory, choice)
            rival, row = (other, OTHER) if undone else (best, BEST)
            order = compare(scratch, WEIGHED, scratch, row) if rival or not undone else -1.0
            if order < 0 or (
                not order and rival and choices[choice].crookedness < choices[rival].crookedness
            ):
                copy(scratch, WEIGHED, scratch, row)
                best, other, onward = (best, choice, undone) if undone else (choice, other, onward)
        work += 1 + met.last - met.first

        settled = not other or compare(scratch, BEST, scratch, OTHER) <= 0
        met.best = best if settled else other
        row = BEST if settled else OTHER
        stack[depth].cursor |= compare(scratch, row, worth, position) != 0
        copy(scratch, row, worth, position)

        # One that is only cut short by its cap may be wanted again, with a higher one. If its
        # worth has not moved, the cap was only rounding, and asking again would never end.
        done = compare(worth, position, cap, depth) < 0 or not stack[depth].cursor
        scratch[BEST, TURNS] += margin
        limits, limit = (scratch, BEST) if compare(scratch, BEST, cap, depth) < 0 else (cap, depth)
        if not other or compare(scratch, OTHER, limits, limit) >= 0:
            met.mark, counters[DEPTH] = visit * done, depth - 1
            continue

        then, deeper = outcomes[onward].position, depth + 1
        stack[deeper].position, stack[deeper].cursor, counters[DEPTH] = then, 0, deeper
        for part in range(WORTH):
            cap[deeper, part] = excess(limits[limit, part], scratch[OTHER, part])
        for part in range(WORTH):
            cap[deeper, part] /= outcomes[onward].chance
        if not (cap[deeper, LATE] or cap[deeper, NEVER]):
            cap[deeper, TURNS] = min(cap[deeper, TURNS], DEEPER + margin)
        for part in range(WORTH):
            cap[deeper, part] += worth[then, part]
    return DONE, work


def _undone(memory: Memory, choice: int, visit: int) -> int:
    """The first of a choice's outcomes whose position is not exact, done or on the stack."""
    choices = memory.choices
    for outcome in range(choices[choice].first, choices[choice + 1].first):
        then = memory.outcomes[outcome].position
        if memory.worth[then, UNSEEN] and memory.positions[then].mark != visit:
            return int(outcome)
    return 0
