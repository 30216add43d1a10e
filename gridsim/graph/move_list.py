"""The different moves of a graph, by number."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.rules.costing.moves import BARRED, RESERVED, Ground, Move

MOST_MOVES = 2**16

# Prices one kind of move, given the squares that it enters.
Pricing = Callable[[Sequence[Ground]], Move]


class MoveList:
    """Each move keeps its pricing, so that it can be priced again with a creature in the way.

    Those are added at the end, so a number never changes its meaning.
    """

    def __init__(self) -> None:
        self.moves = list(RESERVED)
        self.pricings: list[Pricing] = [lambda _: BARRED] * len(RESERVED)
        self._numbers: dict[tuple[Move, Hashable], int] = {}
        self._snapshot: tuple[tuple[Move, ...], dict[Hashable, Any]] = (), {}

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, number: int) -> Move:
        return self.moves[number]

    def number(self, move: Move, pricing: Pricing = lambda _: BARRED, facts: Hashable = ()) -> int:
        """The move's index, or 0 if it cannot be made. Equal moves of other `facts` stay apart."""
        if move.ways and (move, facts) not in self._numbers:
            self._numbers[move, facts] = self.append(move, pricing)
        return self._numbers.get((move, facts), 0)

    def append(self, move: Move, pricing: Pricing) -> int:
        """A new index for the move, for those who number moves by arithmetic."""
        check_moves(len(self) + 1)
        self.moves.append(move)
        self.pricings.append(pricing)
        return len(self) - 1

    def kinds(self) -> NDArray[np.str_]:
        return np.array([move.kind for move in self.moves])

    def keep_only(self, used: Mask) -> None:
        self.moves = [move if keep else BARRED for move, keep in zip(self.moves, used, strict=True)]
        self._numbers = {key: number for key, number in self._numbers.items() if used[number]}

    def snapshot(self) -> tuple[tuple[Move, ...], dict[Hashable, Any]]:
        """The moves so far, and a place to keep what is compiled from just those."""
        if len(self._snapshot[0]) != len(self):
            self._snapshot = tuple(self.moves), {}
        return self._snapshot


def check_moves(count: int) -> None:
    if count > MOST_MOVES:
        raise LimitError(
            f"This needs over {MOST_MOVES:,} different kinds of step. Narrow it: fewer symbols "
            "in the legend, fewer different heights, or less damage."
        )
