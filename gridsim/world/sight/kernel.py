"""Follows straight lines among obstacles.

A line may graze anything but a floor. Each graze is noted as a contact, on the line's left or its
right, and the line is blocked where contacts on both sides join up. Its ends belong to creatures,
so it is taken to come from the middle of one and go on to the middle of the other: that is what
says which side of a wall a corner is on.
"""

from math import floor, inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.jit import DONE, PAUSED, Array, record
from gridsim.world.sight.obstacles import Obstacles
from gridsim.world.squares import SQUARE_FEET

CLEAR = -1
_NO_LINE = -2  # between two corners that are the same
LEFT, RIGHT, BOTH = 1, 2, 3
_TOUCH = 1e-9  # squares, or shares of a line: this near is touching, so that rounding opens no gap
_LIFT = 2**-16  # feet: a line that is level with the top of a thing passes over it

# Where along the line it begins and ends, on which sides, and with what.
CONTACT = record(first=float, last=float, sides=int, thing=int)
# Its top left square, the heights of its feet and head, and the x and y of its middle.
SPACE = record(row=int, column=int, span=int, feet=float, head=float, x=float, y=float)

Record = Any  # a row of a table
Point = tuple[float, float]  # x and y, in squares
# Its x and y, its height in feet, and the x and y of the middle of its creature.
End = tuple[float, float, float, float, float]
# Its start's x, y and height; its run in each; and the ways from its two ends to their middles.
Line = tuple[float, float, float, float, float, float, float, float, float, float]


class Spared(NamedTuple):
    """What does not count against a line. A door that one of its creatures stands in never does."""

    start: float  # half the width of the creature at each end
    end: float
    leaning: bool = False  # nothing in their own squares counts, but thin walls
    margin: float = 0.0  # nor anything at all within so many squares of the first


class Outlines(NamedTuple):
    """Some spaces of one size, as sight knows them."""

    span: int
    spaces: Array
    points: Array  # [x or y, point, space]: the corners of its squares, and then its middle

    @property
    def feet(self) -> Floats:
        return np.asarray(self.spaces["feet"])

    @property
    def heads(self) -> Floats:
        return np.asarray(self.spaces["head"])

    @property
    def top_left(self) -> Ints:
        """Indexed [x or y, space]."""
        return np.array([self.spaces["column"], self.spaces["row"]])


def corner_steps(span: int) -> Ints:
    """From a space's top left corner to each of its corners, indexed [x or y, corner, 1]."""
    return np.array(np.divmod(np.arange((span + 1) ** 2), span + 1))[::-1, :, None]


def look(
    things: Obstacles,
    ones: Outlines,
    others: Outlines,
    pairs: Array,
    rises: Array,
    seen: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """Whether each pair is in range, with a line clear between their middles or any corners."""
    work, mine, theirs = 0, ones.points.shape[1] - 1, others.points.shape[1] - 1
    for pair in range(done[0], len(seen)):
        if work >= most:
            done[0] = pair
            return PAUSED, work
        a, b = pairs[pair, 0], pairs[pair, 1]
        one, other = ones.spaces[a], others.spaces[b]
        if not in_range(one, other, rises):
            continue
        for line in range(-1, mine * theirs):  # their middles first
            here, there = (mine, theirs) if line < 0 else (line // theirs, line % theirs)
            start = ones.points[0, here, a], ones.points[1, here, a]
            end = others.points[0, there, b], others.points[1, there, b]
            work += 1
            if between(things, one, start, other, end, line >= 0, False, contacts) == CLEAR:
                seen[pair] = True
                break
    return DONE, work


def follow(
    things: Obstacles,
    lines: Array,
    spared: Spared,
    met: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """What blocks each line, given as two `End`s, or CLEAR."""
    first, last = done[0], min(len(met), done[0] + most)
    for n in range(first, last):
        start = lines[n, 0], lines[n, 1], lines[n, 2], lines[n, 3], lines[n, 4]
        end = lines[n, 5], lines[n, 6], lines[n, 7], lines[n, 8], lines[n, 9]
        met[n] = trace(things, start, end, spared, contacts)[0]
    done[0] = last
    return DONE if last == len(met) else PAUSED, last - first


def in_range(one: Record, other: Record, rises: Array) -> bool:
    """`rises` has the most squares of height that are, by the rows and columns between them."""
    down = int(_gap(float(other.row - one.row), one.span, other.span))
    across = int(_gap(float(other.column - one.column), one.span, other.span))
    rise = _gap((other.feet - one.feet) / SQUARE_FEET, one.span, other.span)
    return bool(down < rises.shape[0] and across < rises.shape[1] and rise <= rises[down, across])


def _gap(apart: float, span: int, other_span: int) -> float:
    """The squares between the nearest parts of two spaces, along one axis."""
    return max(0.0, apart - span + 1, -apart - other_span + 1)


def between(
    things: Obstacles,
    one: Record,
    here: Point,
    other: Record,
    there: Point,
    corners: bool,
    leaning: bool,
    contacts: Array,
) -> int:
    """CLEAR if a line is, from a point of one to a point of the other, at head or feet.

    If not, what blocks the one from head to head.
    """
    if corners and here[0] == there[0] and here[1] == there[1]:
        return _NO_LINE
    spared = Spared(one.span / 2, other.span / 2, leaning, 0.0)
    first = CLEAR
    for level in range(4 if things.floors > 1 else 1):
        start = here[0], here[1], one.feet if level & 1 else one.head, one.x, one.y
        end = there[0], there[1], other.feet if level & 2 else other.head, other.x, other.y
        met, bottom = trace(things, start, end, spared, contacts)
        if met == CLEAR or (first == CLEAR and bottom <= min(one.feet, other.feet)):
            return met  # what stands lower than their feet, and hides their heads, hides all
        first = met if first == CLEAR else first
    return first


def trace(
    things: Obstacles, start: End, end: End, spared: Spared, contacts: Array
) -> tuple[int, float]:
    """An obstacle that blocks the line, or CLEAR; and its bottom if it does so alone, or inf."""
    line = _line(start, end)
    x, y, z, dx, dy, dz = line[:6]
    column, row = floor(x), floor(y)
    # Along a grid line there is a square on either side.
    beside = 1 if dx == 0 and x == column else things.width if dy == 0 and y == row else 0
    column -= dx < 0 and x == column
    row -= dy < 0 and y == row
    floors, width, area, squares = things.floors, things.width, things.area, things.squares
    enters, count, lanes = 0.0, 0, 2 if beside else 1
    while True:
        to_x = (column + (dx > 0) - x) / dx if dx else 2.0
        to_y = (row + (dy > 0) - y) / dy if dy else 2.0
        leaves = min(to_x, to_y, 1.0)
        here = (row + 1) * width + column + 1
        low, high = z + dz * (leaves if dz < 0 else enters), z + dz * (enters if dz < 0 else leaves)
        for storey in range(floors):
            for lane in range(lanes):
                thing = storey * area + here - lane * beside
                square = squares[thing]
                bottom, top = square.bottom, square.top
                if low < top and high >= bottom:
                    own = _is_spared(square, line, spared)
                    if own and (spared.leaning or low >= bottom):  # a doorway still has a floor
                        continue
                    if own or not beside or bottom == top:
                        return thing, bottom
                    side = LEFT if (dx > 0 or dy < 0) != lane else RIGHT
                    first, last = _while_between(line, bottom, top, enters, leaves)
                    count = _noted(contacts, count, first, last, side, thing)
        for index in range(squares[here].first, squares[here].last):
            number = things.touching[index]
            piece, thing = things.pieces[number], floors * area + number
            before, count = count, _meet_wall(piece, thing, line, spared, contacts, count)
            if count > before and contacts[count - 1].sides == BOTH:
                return thing, piece.bottom
        if leaves == 1:
            break
        if to_x == to_y:
            count = _meet_corner(things, leaves, line, spared, contacts, count)
        column += (1 if dx > 0 else -1) * (to_x == leaves)
        row += (1 if dy > 0 else -1) * (to_y == leaves)
        enters = leaves
    for share in (0.0, 1.0):
        if x + share * dx == floor(x + share * dx) and y + share * dy == floor(y + share * dy):
            count = _meet_corner(things, share, line, spared, contacts, count)
    return _pinched(contacts, count), inf


def _line(start: End, end: End) -> Line:
    x, y, z, from_x, from_y = start
    end_x, end_y, end_z, to_x, to_y = end
    dx, dy, dz = end_x - x, end_y - y, end_z - z
    return x, y, z + _LIFT, dx, dy, dz, from_x - x, from_y - y, to_x - end_x, to_y - end_y


def _meet_corner(
    things: Obstacles, share: float, line: Line, spared: Spared, contacts: Array, count: int
) -> int:
    """Note the squares round a corner of the grid that the line passes, so far along it."""
    x, y, z, dx, dy, dz = line[:6]
    z += dz * share
    north_west = floor(y + dy * share + 0.5) * things.width + floor(x + dx * share + 0.5)
    for quarter in range(4):
        down, across = quarter >> 1, quarter & 1
        here = north_west + down * things.width + across
        for storey in range(things.floors):
            thing = storey * things.area + here
            square = things.squares[thing]
            if square.bottom <= z < square.top and not _is_spared(square, line, spared):
                side = _side(line, share, across - 0.5, down - 0.5)
                count = _noted(contacts, count, share, share, side, thing)
    return count


def _meet_wall(
    piece: Record, thing: int, line: Line, spared: Spared, contacts: Array, count: int
) -> int:
    """Note where the line touches a piece of thin wall."""
    x, y, z, dx, dy, dz = line[:6]
    ax, ay, bx, by = piece.ax - x, piece.ay - y, piece.bx - x, piece.by - y
    a_off, b_off = dx * ay - dy * ax, dx * by - dy * bx
    if (a_off > _TOUCH and b_off > _TOUCH) or (a_off < -_TOUCH and b_off < -_TOUCH):
        return count
    if not (dx or dy):
        return count
    apart = max(abs((ax + bx) / 2 - line[6]), abs((ay + by) / 2 - line[7]))
    if spared.margin and apart < spared.start + spared.margin:
        return count
    bottom, top = piece.bottom, piece.top
    length = dx * dx + dy * dy
    first, last = (dx * ax + dy * ay) / length, (dx * bx + dy * by) / length
    if max(abs(a_off), abs(b_off)) > _TOUCH:
        first = last = first + (last - first) * min(1.0, max(0.0, a_off / (a_off - b_off)))
    first, last = max(0.0, min(first, last)), min(1.0, max(first, last))
    if first > last + _TOUCH:
        return count
    if last > first + _TOUCH:  # the line runs along it, and cannot change sides there
        since, until = _while_between(line, bottom, top, first, last)
        if since <= until:
            count = _noted(contacts, count, since, until, 0, thing)
    for share in (first, last):
        if bottom <= z + dz * share < top:
            side = _side(line, share, ax - dx * share, ay - dy * share)
            side |= _side(line, share, bx - dx * share, by - dy * share)
            count = _noted(contacts, count, share, share, side, thing)
        if first == last:
            break
    return count


def _side(line: Line, share: float, x: float, y: float) -> int:
    """Which side something is on that sticks out this way from a point of the line, or 0."""
    on_x, on_y, back_x, back_y = line[3], line[4], -line[3], -line[4]
    if share < _TOUCH and (line[6] or line[7]):
        back_x, back_y = line[6], line[7]
    if share > 1 - _TOUCH and (line[8] or line[9]):
        on_x, on_y = line[8], line[9]
    past_on, before_back = on_x * y - on_y * x, x * back_y - y * back_x
    if abs(past_on) <= _TOUCH and on_x * x + on_y * y >= -_TOUCH:
        return 0
    if abs(before_back) <= _TOUCH and back_x * x + back_y * y >= -_TOUCH:
        return 0
    if on_x * back_y - on_y * back_x > 0:
        return LEFT if past_on > 0 and before_back > 0 else RIGHT
    return RIGHT if past_on < 0 and before_back < 0 else LEFT


def _is_spared(square: Record, line: Line, spared: Spared) -> bool:
    x, y = square.column + 0.5 - line[0], square.row + 0.5 - line[1]
    at_start = max(abs(x - line[6]), abs(y - line[7])) < spared.start + spared.margin
    at_end = max(abs(x - line[3] - line[8]), abs(y - line[4] - line[9])) < spared.end
    if at_start and (spared.leaning or square.bottom <= line[2] < square.top):
        return True
    return bool(at_end and (spared.leaning or square.bottom <= line[2] + line[5] < square.top))


def _while_between(
    line: Line, bottom: float, top: float, first: float, last: float
) -> tuple[float, float]:
    """The part of a stretch of the line that is between two heights."""
    z, dz = line[2], line[5]
    if not dz:
        return (first, last) if bottom <= z < top else (1.0, 0.0)
    one, other = (bottom - z) / dz, (top - z) / dz
    return max(first, min(one, other)), min(last, max(one, other))


def _noted(contacts: Array, count: int, first: float, last: float, side: int, thing: int) -> int:
    contact = contacts[count]
    contact.first, contact.last, contact.sides, contact.thing = first, last, side, thing
    return count + 1


def _pinched(contacts: Array, count: int) -> int:
    """An obstacle among contacts that join up from the line's left to its right, or CLEAR."""
    for unsorted in range(1, count):
        n = unsorted
        while n and contacts[n].first < contacts[n - 1].first:
            a, b = contacts[n], contacts[n - 1]  # views, which can swap only field by field
            a.first, a.last, b.first, b.last = b.first, b.last, a.first, a.last
            a.sides, a.thing, b.sides, b.thing = b.sides, b.thing, a.sides, a.thing
            n -= 1
    reached, sides = -1.0, 0
    for n in range(count):
        contact = contacts[n]
        if contact.first > reached + _TOUCH:
            sides = 0
        reached, sides = max(reached, contact.last), sides | contact.sides
        if sides == BOTH:
            return int(contact.thing)
    return CLEAR
