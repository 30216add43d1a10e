"""The worth of a choice, and which of two is the better. Each is a row of a table."""

from gridsim.base.jit import Array
from gridsim.search.best_play.tables import (
    DAMAGE,
    EFFORT,
    LEGS,
    LOST,
    NEVER,
    TURNS,
    WORTH,
    Memory,
)

_ROUNDING = 1e-11  # of sums of chances: a smaller difference is none
WEIGHED, BEST, OTHER = range(3)  # the rows of scratch


def weigh(costs: Array, landings: Array, memory: Memory, choice: int) -> None:
    """Work out a choice's worth from that of its outcomes, in the first row of scratch."""
    choices, worth, total = memory.choices, memory.worth, memory.scratch
    for part in range(WORTH):
        total[WEIGHED, part] = 0.0 if choice else worth[LOST, part]
    for index in range(choices[choice].first, choices[choice + 1].first):
        outcome = memory.outcomes[index]
        then, result, chance = outcome.position, outcome.result, outcome.chance
        for part in range(WORTH):
            total[WEIGHED, part] += chance * (worth[then, part] + costs[result, part])
        never = chance * worth[then, NEVER]
        if never:
            total[WEIGHED, TURNS] -= never * costs[result, TURNS]
            total[WEIGHED, LEGS] -= never * costs[result, LEGS]
        total[WEIGHED, DAMAGE] += chance * landings[outcome.landing].damage
    total[WEIGHED, EFFORT] += choices[choice].effort


def excess(one: float, other: float) -> float:
    """By how much one part of a worth is the greater, if that is more than rounding."""
    return one - other if abs(one - other) > _ROUNDING * max(1.0, abs(other)) else 0.0


def compare(ones: Array, one: int, others: Array, other: int) -> float:
    """Negative if the one is better, and 0 if they are as good."""
    for part in range(WORTH):
        difference = excess(ones[one, part], others[other, part])
        if difference:
            return difference
    return 0.0


def copy(sources: Array, source: int, targets: Array, target: int) -> None:
    for part in range(WORTH):
        targets[target, part] = sources[source, part]
