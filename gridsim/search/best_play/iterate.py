"""Policy iteration, for the positions that play can come back to.

The policy's strongly connected components are found by Gabow's path-based method. Each is solved
by Grassmann, Taksar and Heyman's elimination, which never subtracts, and so stays exact even for a
climb that would take a million tries.
"""

from gridsim.base.jit import DONE, FULL, PAUSED, Array
from gridsim.search.best_play.tables import CURSOR, DEPTH, LOST, NEVER, WORTH, Memory
from gridsim.search.best_play.worth import BEST, WEIGHED, compare, copy, weigh

# Marks, besides a place in `members` from 1. Any other position's worth is taken as it is.
SOLVED, WAITING = 0, -1
MEMBERS, BOUNDS, SWITCHES = range(3)  # the tallies
MOST_IN_A_LOOP = 4096
_LEAST = 1e-100  # chance of a way out, which must not be rounded to none


def evaluate(
    costs: Array,
    landings: Array,
    memory: Memory,
    order: Array,
    members: Array,
    bounds: Array,
    matrix: Array,
    tallies: Array,
    allowance: int,
) -> tuple[int, int]:
    """Give each position that is WAITING the exact worth of keeping to the choices marked best."""
    positions, choices, stack = memory.positions, memory.choices, memory.stack
    counters, work = memory.counters, 0
    while work < allowance:
        work, depth = work + 1, counters[DEPTH]
        position = stack[depth].position
        if not depth:
            if counters[CURSOR] == len(order):
                return DONE, work
            then = order[counters[CURSOR]]
            counters[CURSOR] += 1
        elif stack[depth].cursor < choices[positions[position].best + 1].first:
            then = memory.outcomes[stack[depth].cursor].position
            stack[depth].cursor += 1
        else:
            counters[DEPTH], start = depth - 1, positions[position].mark
            if bounds[tallies[BOUNDS]] == start:
                size = tallies[MEMBERS] + 1 - start
                if size > MOST_IN_A_LOOP:
                    return FULL, work
                _solve(costs, landings, memory, members, start, size, matrix)
                tallies[MEMBERS], tallies[BOUNDS] = start - 1, tallies[BOUNDS] - 1
                work += size * (1 + size // 16)
            continue

        if positions[then].mark == WAITING:
            tallies[MEMBERS], tallies[BOUNDS] = tallies[MEMBERS] + 1, tallies[BOUNDS] + 1
            positions[then].mark = bounds[tallies[BOUNDS]] = tallies[MEMBERS]
            members[tallies[MEMBERS]], counters[DEPTH] = then, depth + 1
            stack[depth + 1].position = then
            stack[depth + 1].cursor = choices[positions[then].best].first
        elif positions[then].mark != SOLVED:
            while bounds[tallies[BOUNDS]] > positions[then].mark:
                tallies[BOUNDS] -= 1
    return PAUSED, work


def improve(
    costs: Array, landings: Array, memory: Memory, order: Array, tallies: Array, allowance: int
) -> tuple[int, int]:
    """Switch each position to a choice that is strictly better, if it has one."""
    positions, scratch, counters, work = memory.positions, memory.scratch, memory.counters, 0
    while counters[CURSOR] < len(order):
        if work >= allowance:
            return PAUSED, work
        position = order[counters[CURSOR]]
        counters[CURSOR] += 1
        weigh(costs, landings, memory, positions[position].best)
        copy(scratch, WEIGHED, scratch, BEST)
        for choice in range(positions[position].first, positions[position].last):
            weigh(costs, landings, memory, choice)
            if compare(scratch, WEIGHED, scratch, BEST) < 0:
                copy(scratch, WEIGHED, scratch, BEST)
                positions[position].best = choice
                tallies[SWITCHES] += 1
        copy(scratch, BEST, memory.worth, position)
        work += 1 + positions[position].last - positions[position].first
    return DONE, work


def _solve(
    costs: Array,
    landings: Array,
    memory: Memory,
    members: Array,
    start: int,
    size: int,
    matrix: Array,
) -> None:
    """One component. A row of the matrix has the chances of going to each member and of leaving.

    Turns count only if it arrives, so it is solved again if the chance of that is not 1.
    """
    positions, choices, outcomes = memory.positions, memory.choices, memory.outcomes
    worth, sums, width = memory.worth, memory.cap, size + 1
    for again in range(2):
        for row in range(size):
            for part in range(WORTH):
                if not (again and part == NEVER):
                    worth[members[start + row], part] = 0.0
        for row in range(size):
            choice = positions[members[start + row]].best
            weigh(costs, landings, memory, choice)
            copy(memory.scratch, WEIGHED, sums, row)
            for column in range(width):
                matrix[row * width + column] = not choice and column == size
            for outcome in range(choices[choice].first, choices[choice + 1].first):
                place = positions[outcomes[outcome].position].mark
                column = place - start if place >= start else size
                matrix[row * width + column] += outcomes[outcome].chance

        leaves = _eliminate(matrix, sums, size)
        lost = False
        for row in range(size):
            member = members[start + row]
            for part in range(WORTH):
                if not (again and part == NEVER):
                    worth[member, part] = sums[row, part] if leaves else worth[LOST, part]
            lost |= worth[member, NEVER] > 0
            positions[member].best *= leaves
        if not (lost and leaves):
            break
    for row in range(size):
        positions[members[start + row]].mark = SOLVED


def _eliminate(matrix: Array, sums: Array, size: int) -> bool:
    """Turn the sums into worths, last member first and then back. False if there is no way out."""
    width = size + 1
    for pivot in range(size - 1, -1, -1):
        onward = matrix[pivot * width + size]
        for column in range(pivot):
            onward += matrix[pivot * width + column]
        if not onward:
            return False
        matrix[pivot * width + pivot] = onward
        for row in range(pivot):
            share = matrix[row * width + pivot] / onward
            if share:
                for column in range(pivot):
                    matrix[row * width + column] += share * matrix[pivot * width + column]
                if matrix[pivot * width + size]:
                    matrix[row * width + size] += max(share * matrix[pivot * width + size], _LEAST)
                for part in range(WORTH):
                    sums[row, part] += share * sums[pivot, part]
    for row in range(size):
        for column in range(row):
            chance = matrix[row * width + column]
            if chance:
                for part in range(WORTH):
                    sums[row, part] += chance * sums[column, part]
        for part in range(WORTH):
            sums[row, part] /= matrix[row * width + row]
    return True
