"""Cover in exact fractions, from the rulings alone."""

from fractions import Fraction
from itertools import product
from math import inf

from gridsim.world.squares import Square
from tests.brute.seeing import UNIT, is_clear

NONE, LESSER, HALF, THREE_QUARTERS, TOTAL = range(5)
WAIST = Fraction(5, 2)


def cover(view, one, other, between, by_centres):
    """`between` has each other creature's body, and whether it is large enough for half cover."""
    if not view.sees(one, other):
        return TOTAL
    starts, aims = [one.middle], [(other.middle, [other.middle])]
    if not by_centres:
        starts = [view.corner(one, *at) for at in product((0, one.span), repeat=2)]
        aims = [
            (
                (UNIT * x + UNIT // 2, UNIT * y + UNIT // 2),
                [
                    view.corner(other, x - other.x + right, y - other.y + down)
                    for right, down in product((0, 1), repeat=2)
                ],
            )
            for x, y in other.squares
        ]
    least = TOTAL
    for start, (centre, corners) in product(starts, aims):
        ends = [centre if corner == start else corner for corner in corners]
        kinds = [
            walls(view, one, start, other, ends),
            banks(view, one, start, other, centre),
            low_things(view, one, start, other, centre, by_centres),
            creatures(view, one, start, other, centre, ends, between),
        ]
        if not (least := min(least, max(kinds))):
            break
    return least


def walls(view, one, start, other, ends):
    things = [each for each in view.solids if each.square not in one.squares + other.squares]
    blocked = sum(not view.joins(things, one, start, other, end) for end in ends)
    return (NONE, HALF, HALF, THREE_QUARTERS, THREE_QUARTERS)[blocked]


def not_beside(things, one, other):
    def counts(thing):
        apart = max(abs(thing.a[n] + thing.b[n] - 2 * one.middle[n]) for n in (0, 1))
        return apart >= UNIT * (one.span + 2) and thing.square not in other.squares

    return list(filter(counts, things))


def banks(view, one, start, other, centre):
    things = not_beside(view.solids, one, other)

    def shows(twelfths):
        height = other.feet + Fraction(twelfths, 12) * Fraction(view.head(other) - other.feet)
        return is_clear(things, start, centre, view.head(one), height, one.middle, other.middle)

    for end, third, most in ((12, 4, 9), (0, 8, 3)):
        if shows(end):
            return NONE if shows(third) else HALF if shows(most) else THREE_QUARTERS
    return NONE


def low_things(view, one, start, other, centre, by_centres):
    end_z = other.feet + WAIST
    z = view.head(one) if one.feet >= other.feet + 5 else one.feet + WAIST
    if other.feet >= one.feet + 5:
        near = UNIT + UNIT * (other.span if by_centres else 1) // 2
        share = Fraction(near, max(near, *(abs(start[n] - centre[n]) for n in (0, 1))))
        start, z = tuple(centre[n] + (start[n] - centre[n]) * share for n in (0, 1)), end_z
    walls = [*view.walls(lambda wall: wall.stops_attacks)]
    for x, y, storey in view.cells():
        if (terrain := view.map.terrain_at(Square(y, x, storey))).blocks and not terrain.cover:
            bottom = view.ground(x, y, storey) if storey else -inf
            walls.append(view.box(x, y, bottom, view.ceiling(x, y, storey)))
    for name, feet, degree in (("three-quarters", 5, THREE_QUARTERS), ("half", 4, HALF)):
        things = list(view.walls(lambda wall, name=name: wall.cover == name, feet))
        for x, y, storey in view.cells():
            if view.map.terrain_at(Square(y, x, storey)).cover == name:
                ground = view.ground(x, y, storey)
                things.append(view.box(x, y, ground if storey else -inf, ground + feet))

        def passes(things, line=(start, centre, z, end_z, one.middle, other.middle)):
            return is_clear(not_beside(things, one, other), *line)

        # Nor does a line slip between one of them and a wall.
        if not passes(things) or (things and passes(view.solids) and not passes(things + walls)):
            return degree
    return NONE


def creatures(view, one, start, other, centre, ends, between):
    def box(body, head):
        return [(UNIT * at, UNIT * (at + body.span)) for at in body[:2]] + [(body.feet, head)]

    def passes_through(line, sides):
        first, last = 0, 1
        for a, b, (low, high) in zip(*line, sides, strict=True):
            if a == b and not low < a < high:
                return False
            if a != b:
                shares = sorted(Fraction(side - a) / Fraction(b - a) for side in (low, high))
                first, last = max(first, shares[0]), min(last, shares[1])
        return first < last

    lines = [((*start, one.feet + WAIST), (*end, other.feet + WAIST)) for end in ends]
    if abs(one.feet - other.feet) >= 5:
        lines = [((*start, view.head(one)), (*centre, (other.feet + view.head(other)) / 2))]
    best = NONE
    for body, large in between:
        sides = box(body, body.feet + body.tall)
        shares_a_space = any(
            all(
                a < d and c < b
                for (a, b), (c, d) in zip(sides, box(end, view.head(end)), strict=True)
            )
            for end in (one, other)
        )
        if not shares_a_space and any(passes_through(line, sides) for line in lines):
            best = max(best, HALF if large else LESSER)
    return best
