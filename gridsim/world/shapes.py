"""The squares that a block, a line or a radius takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask, runs_in
from gridsim.world.geometry import distances_in_space, squares_crossed
from gridsim.world.squares import SQUARE_FEET, Square

Window = tuple[slice, slice]  # rows and columns


class Block(NamedTuple):
    first: Square  # top left
    last: Square

    @classmethod
    def between(cls, one: Square, other: Square) -> "Block":
        """With these at opposite corners. The ground floor gives way to any other."""
        first, last = Square(*map(min, one, other)), Square(*map(max, one, other))
        return cls(first._replace(floor=last.floor), last)

    @property
    def window(self) -> Window:
        return np.s_[self.first.row : self.last.row + 1, self.first.column : self.last.column + 1]


class Line(NamedTuple):
    """The squares that a line from one's centre to the other's passes through."""

    start: Square
    end: Square


class Radius(NamedTuple):
    corner: Square  # whose top left corner is the centre
    feet: int
    burst: bool = False  # measured as in Pathfinder, along the grid


Shape = Block | Line | Radius


def covered(shapes: Sequence[Shape], size: tuple[int, int], closed: bool) -> tuple[Window, Mask]:
    """A window round shapes on one floor, and their squares in it.

    A `closed` line leaves no corner for a diagonal step to slip through.
    """
    bounds = [_bounds(shape, size) for shape in shapes]
    tops, lefts, bottoms, rights = zip(*bounds, strict=True)
    up, across = min(tops), min(lefts)
    mask = np.zeros((max(bottoms) - up, max(rights) - across), bool)
    for shape, (top, left, bottom, right) in zip(shapes, bounds, strict=True):
        part = mask[top - up : bottom - up, left - across : right - across]
        if isinstance(shape, Radius):
            part |= _within(shape, np.arange(top, bottom)[:, None], np.arange(left, right))
        elif isinstance(shape, Line):
            upper, lower = sorted(shape)
            _draw_line(part if upper.column <= lower.column else part[:, ::-1], closed)
        else:
            part[:] = True
    return (slice(up, max(bottoms)), slice(across, max(rights))), mask


def extent(shape: Shape, size: tuple[int, int]) -> int:
    """The squares in the least block that holds a shape."""
    top, left, bottom, right = _bounds(shape, size)
    return (bottom - top) * (right - left)


def blocks_of(mask: Mask, floor: int = 0) -> tuple[Block, ...]:
    """Blocks that make up the marked squares: each row's runs, joined to the same ones below."""
    blocks: list[Block] = []
    latest: dict[tuple[int, int], int] = {}
    for row, left, past in runs_in(mask).tolist():
        last, above = Square(row, past - 1, floor), latest.get((left, past))
        if above is not None and blocks[above].last.row == row - 1:
            blocks[above] = Block(blocks[above].first, last)
        else:
            latest[left, past] = len(blocks)
            blocks.append(Block(Square(row, left, floor), last))
    return tuple(blocks)


def _bounds(shape: Shape, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """Its top row and left column, and the first row and column past it."""
    if isinstance(shape, Radius):
        (row, column, _), reach = shape.corner, -(-shape.feet // SQUARE_FEET)
        box = row - reach, column - reach, row + reach, column + reach
    else:
        (top, bottom), (left, right) = (sorted(end[axis] for end in shape) for axis in (0, 1))
        box = top, left, bottom + 1, right + 1
    top, left, bottom, right = (
        min(max(at, 0), most) for at, most in zip(box, size * 2, strict=True)
    )
    return top, left, bottom, right


def _within(radius: Radius, rows: NDArray[np.int_], columns: NDArray[np.int_]) -> Mask:
    # From the corner to each square's centre, in half squares.
    down = abs(2 * (rows - radius.corner.row) + 1).astype(np.int32)
    across = abs(2 * (columns - radius.corner.column) + 1).astype(np.int32)
    if not radius.burst:
        return np.asarray(down**2 + across**2 <= (2 * radius.feet) ** 2 // SQUARE_FEET**2)
    apart = np.stack(np.broadcast_arrays((down + 1) // 2, (across + 1) // 2, 0), dtype=np.int32)
    return np.asarray(distances_in_space(apart, "alternating") <= radius.feet)


def _draw_line(part: Mask, closed: bool) -> None:
    """From the top left square to the bottom right."""
    part[0, 0] = True
    for at in squares_crossed(part.shape[0] - 1, part.shape[1] - 1, (0, 1) if closed else (1, 1)):
        part[at] = True
