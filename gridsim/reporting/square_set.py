"""A set of squares that can say in a few words where it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gridsim.base.arrays import Ints, Mask
from gridsim.base.words import counted, listed
from gridsim.world.map import Map, Where
from gridsim.world.squares import Square, block_name

_MOST_BLOCKS = 5  # that are named


@dataclass(frozen=True, eq=False, repr=False)
class SquareSet:
    """Iterating gives the squares' names, in reading order."""

    map: Map
    cells: Ints  # in order

    @classmethod
    def of(cls, map: Map, mask: Mask) -> "SquareSet":
        return cls(map, np.flatnonzero(mask))

    @classmethod
    def at(cls, map: Map, places: Iterable[Where]) -> "SquareSet":
        return cls(map, np.unique(np.array([map.cell(map.locate(at)) for at in places], np.intp)))

    def __sub__(self, other: "SquareSet") -> "SquareSet":
        """The other may be on another version of the map."""
        if self.map.shape == other.map.shape:
            return SquareSet(self.map, np.setdiff1d(self.cells, other.cells))
        return SquareSet.at(self.map, set(self.squares) - set(other.squares))

    def differs(self, other: "SquareSet") -> bool:
        return bool(self - other or other - self)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[str]:
        return map(self.map.name, self.squares)

    def __repr__(self) -> str:
        return f"<SquareSet: {self}>"

    def __str__(self) -> str:
        """Its blocks if they are few, as in "B2-C4 and F7"; else its size and its bounds."""
        left = self.mask
        blocks: list[str] = []
        while left.any():
            if len(blocks) == _MOST_BLOCKS:
                return f"{counted(len(self), 'square')} within {listed(self._bounds())}"
            floor, top, first = map(int, np.unravel_index(left.argmax(), left.shape))
            across = _run(left[floor, top, first:])
            down = _run(left[floor, top:, first : first + across].all(axis=1))
            left[floor, top : top + down, first : first + across] = False
            blocks.append(self._block(floor, top, first, top + down - 1, first + across - 1))
        return listed(blocks) or "nowhere"

    @cached_property
    def squares(self) -> list[Square]:
        return self.map.squares_at(self.cells)

    @property
    def mask(self) -> Mask:
        """Indexed [floor, row, column]."""
        mask = np.zeros(self.map.heights.shape, bool)
        mask.flat[self.cells] = True
        return mask

    def _bounds(self) -> Iterator[str]:
        for floor, mask in enumerate(self.mask):
            rows, columns = mask.nonzero()
            if len(rows):
                corners = rows.min(), columns.min(), rows.max(), columns.max()
                yield self._block(floor, *map(int, corners))

    def _block(self, floor: int, top: int, left: int, bottom: int, right: int) -> str:
        return block_name(Square(top, left), Square(bottom, right), self.map.floors[floor].name)


def _run(line: ArrayLike) -> int:
    """How many are set before the first that is not."""
    return int(np.append(line, False).argmin())
