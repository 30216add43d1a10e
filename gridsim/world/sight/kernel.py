"""Follows straight lines among obstacles.

A line may graze anything but a floor. Each graze is noted as a contact, on the line's left or its
right, and the line is blocked where contacts on both sides join up. Its ends belong to creatures,
so it is taken to come from the middle of one and go on to the middle of the other: that is what
says which side of a wall a corner is on.
"""

from math import floor
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.jit import DONE, PAUSED, Array
from gridsim.world.sight.obstacles import Obstacles
from gridsim.world.squares import SQUARE_FEET

CLEAR = -1
LEFT, RIGHT, BOTH = 1, 2, 3
# The columns of a contact: where along the line it begins and ends, on which sides, and with what.
_FIRST, _LAST, _SIDES, _THING = range(4)
_TOUCH = 1e-9  # squares, or shares of a line: this near is touching, so that rounding opens no gap
_LIFT = 2**-16  # feet: a line that is level with the top of a thing passes over it

# Its x and y in squares, its height in feet, and the x and y of the middle of its creature.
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
    rows: Array
    columns: Array
    feet: Array
    heads: Array
    points: Array  # [x or y, point, space]: the corners of its squares, and then its middle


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
    work, mine, theirs = 0, (ones.span + 1) ** 2, (others.span + 1) ** 2
    for pair in range(done[0], len(seen)):
        if work >= most:
            done[0] = pair
            return PAUSED, work
        one, other = pairs[pair, 0], pairs[pair, 1]
        if not in_range(ones, one, others, other, rises):
            continue
        for line in range(-1, mine * theirs):  # their middles first
            here, there = (mine, theirs) if line < 0 else (line // theirs, line % theirs)
            work += 1
            if joins(things, ones, one, here, others, other, there, contacts):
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
        met[n] = _trace(things, _line(start, end), spared, contacts)
    done[0] = last
    return DONE if last == len(met) else PAUSED, last - first


def in_range(ones: Outlines, one: int, others: Outlines, other: int, rises: Array) -> bool:
    """`rises` has the most squares of height that are, by the rows and columns between them."""
    down = int(_gap(float(others.rows[other] - ones.rows[one]), ones.span, others.span))
    across = int(_gap(float(others.columns[other] - ones.columns[one]), ones.span, others.span))
    rise = _gap((others.feet[other] - ones.feet[one]) / SQUARE_FEET, ones.span, others.span)
    return bool(down < rises.shape[0] and across < rises.shape[1] and rise <= rises[down, across])


def _gap(apart: float, span: int, other_span: int) -> float:
    """The squares between the nearest parts of two spaces, along one axis."""
    return max(0.0, apart - span + 1, -apart - other_span + 1)


def joins(
    things: Obstacles,
    ones: Outlines,
    one: int,
    here: int,
    others: Outlines,
    other: int,
    there: int,
    contacts: Array,
) -> bool:
    """Whether a line is clear from a point of one to a point of the other, at head or feet."""
    spared = Spared(ones.span / 2, others.span / 2, False, 0.0)
    for level in range(4):
        start, end = _end(ones, one, here, level & 1), _end(others, other, there, level & 2)
        if start[0] == end[0] and start[1] == end[1] and here < (ones.span + 1) ** 2:
            return False  # a corner that they share makes no line
        met = _trace(things, _line(start, end), spared, contacts)
        if met == CLEAR:
            return True
        rooted = things.bottoms[met] <= min(ones.feet[one], others.feet[other])
        if things.floors == 1 or (rooted and contacts[0, _SIDES] == BOTH):
            return False  # what hides their heads hides their feet
    return False


def _end(outlines: Outlines, space: int, point: int, at_feet: int) -> End:
    points, middle = outlines.points, (outlines.span + 1) ** 2
    return (
        points[0, point, space],
        points[1, point, space],
        outlines.feet[space] if at_feet else outlines.heads[space],
        points[0, middle, space],
        points[1, middle, space],
    )


def _line(start: End, end: End) -> Line:
    x, y, z, from_x, from_y = start
    end_x, end_y, end_z, to_x, to_y = end
    dx, dy, dz = end_x - x, end_y - y, end_z - z
    return x, y, z + _LIFT, dx, dy, dz, from_x - x, from_y - y, to_x - end_x, to_y - end_y


def _trace(things: Obstacles, line: Line, spared: Spared, contacts: Array) -> int:
    """An obstacle that blocks the line, or CLEAR. The first contact is BOTH if it does so alone."""
    x, y, z, dx, dy, dz = line[:6]
    column, row = floor(x), floor(y)
    # Along a grid line there is a square on either side.
    beside = 1 if dx == 0 and x == column else things.width if dy == 0 and y == row else 0
    column -= dx < 0 and x == column
    row -= dy < 0 and y == row
    floors, width, area, bottoms, tops = things[:5]
    enters, count, lanes = 0.0, 0, 2 if beside else 1
    while True:
        to_x = (column + (dx > 0) - x) / dx if dx else 2.0
        to_y = (row + (dy > 0) - y) / dy if dy else 2.0
        leaves = min(to_x, to_y, 1.0)
        here = (row + 1) * width + column + 1
        low, high = z + dz * (leaves if dz < 0 else enters), z + dz * (enters if dz < 0 else leaves)
        for storey in range(floors):
            for lane in range(lanes):
                square = storey * area + here - lane * beside
                bottom, top = bottoms[square], tops[square]
                if low < top and high >= bottom:
                    own = _is_spared(things, square, line, spared)
                    if own and (spared.leaning or low >= bottom):  # a doorway still has a floor
                        continue
                    if own or not beside or bottom == top:
                        contacts[0, _SIDES] = float(BOTH)
                        return square
                    side = LEFT if (dx > 0 or dy < 0) != lane else RIGHT
                    first, last = _while_between(line, bottom, top, enters, leaves)
                    count = _noted(contacts, count, first, last, side, square)
        for index in range(things.firsts[here], things.firsts[here + 1]):
            before, count = count, _meet_wall(things, index, line, spared, contacts, count)
            if count > before and contacts[count - 1, _SIDES] == BOTH:
                contacts[0, _SIDES] = float(BOTH)
                return int(contacts[count - 1, _THING])
        if leaves == 1:
            break
        if to_x == to_y:
            count = _meet_corner(things, leaves, line, spared, contacts, count)
        column += (1 if dx > 0 else -1) * (to_x == leaves)
        row += (1 if dy > 0 else -1) * (to_y == leaves)
        enters = leaves
    for end in range(2):
        if x + end * dx == floor(x + end * dx) and y + end * dy == floor(y + end * dy):
            count = _meet_corner(things, float(end), line, spared, contacts, count)
    return _pinched(contacts, count)


def _meet_corner(
    things: Obstacles, share: float, line: Line, spared: Spared, contacts: Array, count: int
) -> int:
    """Note the squares round a corner of the grid that the line passes, so far along it."""
    x, y, z, dx, dy, dz = line[:6]
    floors, width, area, bottoms, tops = things[:5]
    z += dz * share
    north_west = floor(y + dy * share + 0.5) * width + floor(x + dx * share + 0.5)
    for quarter in range(4):
        down, across = quarter >> 1, quarter & 1
        here = north_west + down * width + across
        for storey in range(floors):
            square = storey * area + here
            if bottoms[square] <= z < tops[square] and not _is_spared(things, square, line, spared):
                side = _side(line, share, across - 0.5, down - 0.5)
                count = _noted(contacts, count, share, share, side, square)
    return count


def _meet_wall(
    things: Obstacles, index: int, line: Line, spared: Spared, contacts: Array, count: int
) -> int:
    """Note where the line touches a piece of thin wall."""
    x, y, z, dx, dy, dz = line[:6]
    piece, ends = things.touching[index], things.ends
    ax, ay, bx, by = ends[piece, 0] - x, ends[piece, 1] - y, ends[piece, 2] - x, ends[piece, 3] - y
    a_off, b_off = dx * ay - dy * ax, dx * by - dy * bx
    if (a_off > _TOUCH and b_off > _TOUCH) or (a_off < -_TOUCH and b_off < -_TOUCH):
        return count
    if not (dx or dy):
        return count
    apart = max(abs((ax + bx) / 2 - line[6]), abs((ay + by) / 2 - line[7]))
    if spared.margin and apart < spared.start + spared.margin:
        return count
    thing = things.floors * things.area + piece
    bottom, top = things.bottoms[thing], things.tops[thing]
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


def _is_spared(things: Obstacles, square: int, line: Line, spared: Spared) -> bool:
    row, column = divmod(square % things.area, things.width)
    x, y = column - 0.5 - line[0], row - 0.5 - line[1]
    if max(abs(x - line[6]), abs(y - line[7])) < spared.start + spared.margin:
        z = line[2]
    elif max(abs(x - line[3] - line[8]), abs(y - line[4] - line[9])) < spared.end:
        z = line[2] + line[5]
    else:
        return False
    return bool(spared.leaning or things.bottoms[square] <= z < things.tops[square])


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
    contacts[count, _FIRST], contacts[count, _LAST] = first, last
    contacts[count, _SIDES], contacts[count, _THING] = float(side), float(thing)
    return count + 1


def _pinched(contacts: Array, count: int) -> int:
    """An obstacle among contacts that join up from the line's left to its right, or CLEAR."""
    for unsorted in range(1, count):
        n = unsorted
        while n and contacts[n, _FIRST] < contacts[n - 1, _FIRST]:
            for field in range(4):
                contacts[n, field], contacts[n - 1, field] = (
                    contacts[n - 1, field],
                    contacts[n, field],
                )
            n -= 1
    reached, sides = -1.0, 0
    for n in range(count):
        if contacts[n, _FIRST] > reached + _TOUCH:
            sides = 0
        reached, sides = max(reached, contacts[n, _LAST]), sides | int(contacts[n, _SIDES])
        if sides == BOTH:
            return int(contacts[n, _THING])
    return CLEAR
