"""Lines of sight in exact fractions, from the rulings alone.

A line is looked at in every place where anything changes. At each, the ways out of that point are
set in a ring, and the line goes on if it can get round the ring from the side that it came by.
"""

from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from math import atan2, ceil, floor, inf
from typing import NamedTuple

from gridsim.world.squares import Square

UNIT = 64  # points to a square's side, so that all on the map are whole numbers
LIFT = Fraction(1, 2**16)


class Body(NamedTuple):
    x: int
    y: int
    span: int
    feet: int
    tall: float

    @property
    def middle(self):
        return tuple(UNIT * side + UNIT * self.span // 2 for side in (self.x, self.y))

    @property
    def squares(self):
        return [(self.x + a, self.y + b) for a, b in product(range(self.span), repeat=2)]


class Thing(NamedTuple):
    """A square from corner a to corner b, or a thin wall from a to b."""

    a: tuple
    b: tuple
    bottom: float
    top: float
    square: tuple | None = None


def cross(u, v):
    return u[0] * v[1] - u[1] * v[0]


def dot(u, v):
    return u[0] * v[0] + u[1] * v[1]


def minus(u, v):
    return u[0] - v[0], u[1] - v[1]


def stretch(thing, start, run):
    """The first and last shares of a line at which it touches a thing, seen from above."""
    a, b = minus(thing.a, start), minus(thing.b, start)
    if any(max(a[n], b[n]) < min(0, run[n]) or min(a[n], b[n]) > max(0, run[n]) for n in (0, 1)):
        return None
    corners = [a, b, (a[0], b[1]), (b[0], a[1])] if thing.square else [a, b]
    sides = [cross(run, corner) for corner in corners]
    if min(sides) > 0 or max(sides) < 0:
        return None
    if thing.square:
        ranges = [sorted(Fraction(each[n], run[n]) for each in (a, b)) for n in (0, 1) if run[n]]
    elif any(sides):
        ranges = [[Fraction(cross(a, b), cross(run, minus(b, a)))] * 2]
    elif any(run):
        ranges = [sorted(Fraction(dot(each, run), dot(run, run)) for each in (a, b))]
    else:
        return None
    first, last = max([0, *(each[0] for each in ranges)]), min([1, *(each[1] for each in ranges)])
    return (first, last) if first <= last else None


def shuts(thing, point, way):
    """Whether a thing that touches a point lies that way from it."""
    a, b = minus(thing.a, point), minus(thing.b, point)
    if thing.square:
        return all((a[n] or way[n] >= 0) and (b[n] or way[n] <= 0) for n in (0, 1))
    return any(cross(each, way) == 0 and dot(each, way) > 0 for each in (a, b))


def ring(ways):
    """These directions in order round a point, with one more between each two."""
    every = [(1, 0), (0, 1), *(way for way in ways if any(way))]
    every += [(-x, -y) for x, y in every]
    ways = [way for _, way in sorted({round(atan2(y, x), 12): (x, y) for x, y in every}.items())]
    return [w for u, v in pairwise([*ways, ways[0]]) for w in (u, (u[0] + v[0], u[1] + v[1]))]


def is_clear(things, start, end, z, end_z, middle, end_middle):
    run, z, rise = minus(end, start), Fraction(z) + LIFT, Fraction(end_z) - Fraction(z)
    low, high = sorted((float(z), float(z + rise)))
    met, shares = [], {0, 1}
    for thing in things:
        if thing.bottom <= high and low < thing.top and (part := stretch(thing, start, run)):
            if thing.bottom == thing.top:
                if part[0] <= (Fraction(thing.top) - z) / rise <= part[1]:
                    return False
                continue
            met.append((thing, part))
            heights = [each for each in thing[2:4] if low < each < high]
            shares |= {*part, *((Fraction(each) - z) / rise for each in heights)}
    if not any(run):
        return not any(thing.square for thing, _ in met)
    shares |= {Fraction(a + b, 2) for a, b in pairwise(sorted(shares))}
    back, lanes = (-run[0], -run[1]), {1, -1}
    for share in sorted(shares):
        height = z + rise * share
        here = [t for t, (a, b) in met if a <= share <= b and t.bottom <= height < t.top]
        if not here:
            lanes = {1, -1}
            continue
        point = start[0] + run[0] * share, start[1] + run[1] * share
        own = minus(middle, start) if share == 0 else minus(end_middle, end) if share == 1 else ()
        ways = ring([run, own, *(minus(t.b, t.a) for t in here if not t.square)])
        shut = [any(shuts(thing, point, way) for thing in here) for way in ways]

        def index(to, ways=ways):
            return next(n for n, way in enumerate(ways) if not cross(way, to) and dot(way, to) > 0)

        def beside(to, turns, count=len(ways)):  # noqa: B008
            return {(index(to) + turn) % count for turn in turns}

        at = {index(own)} if share == 0 and any(own) else beside(back, [-lane for lane in lanes])
        if any(own):
            shut[index(own)] = False  # a wall that runs to a creature's very middle
        at = {n for n in at if not shut[n]}
        while more := {m for n in at for s in (1, -1) if not shut[m := (n + s) % len(ways)]} - at:
            at |= more
        if share == 1 and any(own):
            return index(own) in at
        if not (lanes := {lane for lane in (1, -1) if beside(run, [lane]) <= at}):
            return False
    return True


class View:
    """Fog stops a line of `sight`, and a wall of force a line of `effect`. A shot needs both."""

    def __init__(self, map, sight=False, effect=True):
        self.map, (self.rows, self.columns) = map, map.shape
        self.sight, self.effect, self.fog = sight, effect, []
        walls = self.walls(lambda wall: wall.stops_sight or (effect and wall.transparent))
        self.solids = [*self.squares(), *walls, *self.steps()]
        self.bodily = View(map) if sight else self  # a creature has its shape whatever is asked
        self.sees, self.corner = cache(self.sees), cache(self.corner)

    def ground(self, x, y, storey):
        at = Square(y, x, storey)
        return None if self.map.is_open_air(at) else self.map.height_at(at)

    def ceiling(self, x, y, storey):
        above = (self.ground(x, y, up) for up in range(storey + 1, len(self.map.floors)))
        return next((height for height in above if height is not None), inf)

    def cells(self):
        return product(range(self.columns), range(self.rows), range(len(self.map.floors)))

    def box(self, x, y, bottom, top):
        return Thing((UNIT * x, UNIT * y), (UNIT * x + UNIT, UNIT * y + UNIT), bottom, top, (x, y))

    def squares(self):
        for x, y, storey in self.cells():
            terrain = self.map.terrain_at(Square(y, x, storey))
            walled = terrain.blocks and not terrain.cover
            walled = walled and (self.effect or not terrain.transparent)
            if self.sight and terrain.obscured and not walled:
                height = self.map.height_at(Square(y, x, storey))
                top = min(height + 20, self.ceiling(x, y, storey))
                self.fog.append(self.box(x, y, height if storey else -inf, top))
                yield self.fog[-1]
            elif (height := self.ground(x, y, storey)) is not None:
                top = self.ceiling(x, y, storey) if walled else height
                yield self.box(x, y, height if storey else -inf, top)
        for x, y in product(range(-1, self.columns + 1), range(-1, self.rows + 1)):
            if not (0 <= x < self.columns and 0 <= y < self.rows):
                yield self.box(x, y, -inf, inf)

    def steps(self):
        for (x, y, storey), (right, down) in product(self.cells(), ((1, 0), (0, 1))):
            if storey and x + right < self.columns and y + down < self.rows:
                heights = {self.ground(x, y, storey), self.ground(x + right, y + down, storey)}
                if len(heights - {None}) == 2:
                    a, b = (
                        (UNIT * (x + right), UNIT * (y + down)),
                        (UNIT * x + UNIT, UNIT * y + UNIT),
                    )
                    yield Thing(a, b, *sorted(heights))

    def walls(self, wanted, least=0):
        """Those that run straight or at 45 degrees, in pieces of a quarter of a square."""
        for storey, each in enumerate(self.map.floors):
            for wall in filter(wanted, each.walls):
                for a, b in pairwise((int(UNIT * x), int(UNIT * y)) for x, y in wall.points):
                    run = minus(b, a)
                    count = max(map(abs, run)) * 4 // UNIT
                    points = [
                        (a[0] + run[0] * n // count, a[1] + run[1] * n // count)
                        for n in range(count + 1)
                    ]
                    for ends in pairwise(points):
                        yield self.piece(*ends, storey, wall, least)

    def piece(self, a, b, storey, wall, least):
        x, y = ((a[n] + b[n]) / 2 / UNIT for n in (0, 1))
        beside = [
            (min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1), storey)
            for column, row in product({floor(x), ceil(x) - 1}, {floor(y), ceil(y) - 1})
        ]
        ground = [height for at in beside if (height := self.ground(*at)) is not None]
        ground = ground or [self.map.height_at(Square(row, col, storey)) for col, row, _ in beside]
        top = inf if wall.height is None else max(ground) + max(wall.height, least)
        top = min(top, *(self.ceiling(*at) for at in beside))
        return Thing(a, b, min(ground) if storey else -inf, top)

    def under(self, body):
        """A big creature on a cliff's face may overhang the map."""
        return {(x, y) for x, y in body.squares if x < self.columns and y < self.rows}

    def head(self, body):
        over = [
            self.ground(*at, n) for at in self.under(body) for n in range(1, len(self.map.floors))
        ]
        roofs = [height - 0.5 for height in over if height is not None and height > body.feet]
        return min([body.feet + body.tall, *roofs])

    def corner(self, body, right, down):
        """Drawn in towards the middle, if a thin wall cuts it off."""
        x, y = minus((UNIT * (body.x + right), UNIT * (body.y + down)), body.middle)
        head, thin = self.head(body), [thing for thing in self.bodily.solids if not thing.square]
        for part in (1, 2, 4, 8):
            point = body.middle[0] + x // part, body.middle[1] + y // part
            near = tuple(point[n] - Fraction((x, y)[n], 2**20) for n in (0, 1))
            if is_clear(thin, body.middle, near, head, head, body.middle, near):
                return point
        return body.middle

    def corners(self, body):
        return [self.corner(body, *at) for at in product(range(body.span + 1), repeat=2)]

    def joins(self, things, one, start, other, end):
        """Whether a line is clear between two points, at the head or the feet of each."""
        heights = product((self.head(one), one.feet), (self.head(other), other.feet))
        return any(is_clear(things, start, end, *z, one.middle, other.middle) for z in heights)

    def in_fog(self, body):
        near = (fog for fog in self.fog if fog.bottom <= self.head(body) and body.feet < fog.top)
        return {fog.square for fog in near} >= self.under(body)

    def sees(self, one, other):
        if self.in_fog(one) or self.in_fog(other):
            return False

        def opened(thing):  # a door that either stands in leaves only its floor
            stood_in = any(
                thing.square in body.squares and thing.bottom <= body.feet < thing.top
                for body in (one, other)
            )
            return thing._replace(top=thing.bottom) if stood_in else thing

        left, right = (UNIT * f(one.x + n * one.span, other.x + n * other.span) for n, f in _ENDS)
        top, bottom = (UNIT * f(one.y + n * one.span, other.y + n * other.span) for n, f in _ENDS)
        things = [
            opened(thing)
            for thing in self.solids
            if max(thing.a[0], thing.b[0]) >= left
            and min(thing.a[0], thing.b[0]) <= right
            and max(thing.a[1], thing.b[1]) >= top
            and min(thing.a[1], thing.b[1]) <= bottom
        ]
        return self.joins(things, one, one.middle, other, other.middle) or any(
            start != end and self.joins(things, one, start, other, end)
            for start, end in product(self.corners(one), self.corners(other))
        )


_ENDS = (0, min), (1, max)
view_of = lru_cache(maxsize=2)(partial(View, sight=True, effect=False))
