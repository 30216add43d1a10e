"""The part of a map that fits in the terminal."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from gridsim.world.squares import Square, square_name

MARGIN = 4  # squares shown round an answer
LEAST = 15  # squares across and down, however small the answer


class Window(NamedTuple):
    rows: range
    columns: range

    def __str__(self) -> str:
        first = square_name(self.rows[0], self.columns[0])
        last = square_name(self.rows[-1], self.columns[-1])
        return first if first == last else f"{first} to {last}"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def holds(self, square: Square) -> bool:
        return square.row in self.rows and square.column in self.columns

    def cut(self, layer: NDArray[Any]) -> NDArray[Any]:
        """The window's part of an array whose last two axes are rows and columns."""
        return layer[..., self.rows.start : self.rows.stop, self.columns.start : self.columns.stop]

    def squares(self, floor: int) -> Iterator[Square]:
        return (Square(row, column, floor) for row in self.rows for column in self.columns)


def bounds(rows: NDArray[Any], columns: NDArray[Any]) -> Window:
    """The smallest window that holds these squares."""
    return Window(*(range(int(axis.min()), int(axis.max()) + 1) for axis in (rows, columns)))


def framed(shape: tuple[int, int], room: tuple[int, int], wanted: Window, keep: Square) -> Window:
    """The whole map if there is room, else as much of `wanted` as fits without losing `keep`."""
    if shape[0] <= room[0] and shape[1] <= room[1]:
        return Window(range(shape[0]), range(shape[1]))
    return Window(*map(_span, shape, room, wanted, keep[:2]))


def _span(size: int, room: int, wanted: range, keep: int) -> range:
    length = min(size, room, max(LEAST, len(wanted) + 2 * MARGIN))
    start = (wanted.start + wanted.stop - length) // 2
    if length < len(wanted):
        edge = min(MARGIN, (length - 1) // 2)
        start = min(max(start, keep + edge + 1 - length), keep - edge)
    start = min(max(start, 0), size - length)
    return range(start, start + length)
