"""Find the best choice everywhere, one criterion at a time, by policy iteration.

No turn comes back to a position, so only the turns' starts need a system of equations.
"""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

STOP = ()  # a choice that leads nowhere, and is worth nothing


class Way(NamedTuple):
    """A branch of a choice, leading to the node with this number."""

    chance: float
    to: int
    damage: float
    ends_turn: bool
    events: tuple


def beats(value, other):
    """Whether one value is greater than another by more than rounding."""
    return value - other > 1e-13 + 1e-10 * max(abs(value), abs(other))


class Tree:
    """Every node that play can come to, by number; the first is 0.

    `choices_at(node)` gives a list of choices, each a list of (branch, next node).
    """

    def __init__(self, first, choices_at):
        self.nodes, self.allowed, numbers = [first], [], {first: 0}

        def way(branch, node):
            to = numbers.setdefault(node, len(self.nodes))
            if to == len(self.nodes):
                self.nodes.append(node)
            events = (*branch.upsets, *branch.softened)
            return Way(branch.chance, to, branch.damage, branch.ends_turn, events)

        for node in self.nodes:
            choices = [tuple(way(*each) for each in choice) for choice in choices_at(node)]
            self.allowed.append([STOP, *dict.fromkeys(choices)])
        self.policy = [STOP] * len(self.nodes)
        ways = [[way for choice in choices for way in choice] for choices in self.allowed]
        self.starts = sorted({way.to for each in ways for way in each if way.ends_turn})
        later = {at: {way.to for way in each if not way.ends_turn} for at, each in enumerate(ways)}
        self.backwards = list(TopologicalSorter(later).static_order())

    def optimise(self, reward):
        """Keep only the choices with the greatest total of `reward(way)`, and return the totals.

        A choice is changed only for a strictly better one, so play never goes round for ever.
        """
        improved = True
        while improved:
            starts, totals, improved = self.at_starts(reward), [0.0] * len(self.nodes), False
            best = [None] * len(self.nodes)
            for at in self.backwards:
                worth = {
                    choice: sum(
                        way.chance * (reward(way) + (starts if way.ends_turn else totals)[way.to])
                        for way in choice
                    )
                    for choice in self.allowed[at]
                }
                top = max(worth, key=worth.get)
                if beats(worth[top], worth[self.policy[at]]):
                    self.policy[at], improved = top, True
                totals[at] = worth[self.policy[at]]
                best[at] = [choice for choice in worth if not beats(totals[at], worth[choice])]
        self.allowed = best
        return totals

    def taken(self):
        """Every way that play can go under the policy."""
        seen, waiting = {0}, [0]
        while waiting:
            for way in self.policy[waiting.pop()]:
                yield way
                if way.to not in seen:
                    seen.add(way.to)
                    waiting.append(way.to)

    def at_starts(self, reward):
        """The total reward from the start of each turn, as the policy stands."""
        turns = {}  # from each node: the reward in the rest of this turn, and where the next starts
        for at in self.backwards:
            gained, onward = 0, defaultdict(float)
            for way in self.policy[at]:
                more, starts = (0, {way.to: 1}) if way.ends_turn else turns[way.to]
                gained += way.chance * (reward(way) + more)
                for start, share in starts.items():
                    onward[start] += way.chance * share
            turns[at] = gained, onward
        rows = {start: row for row, start in enumerate(self.starts)}
        matrix = np.identity(len(rows))
        for start, row in rows.items():
            for to, share in turns[start][1].items():
                matrix[row, rows[to]] -= share
        totals = np.linalg.solve(matrix, [turns[start][0] for start in rows])
        return dict(zip(rows, totals.tolist(), strict=True))
