"""Where a creature can be, and what is in its way."""

from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations, product
from math import inf
from typing import NamedTuple

from gridsim.world.creature import SIZES
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Surface
from tests.brute.seeing import Body, view_of

STRAIGHT = ((-1, 0), (0, 1), (1, 0), (0, -1))  # north, east, south, west
NO_RIM = (Surface.WALL, Surface.AIR)


class Spot(NamedTuple):
    """A block of squares that the creature fills, by its top left square."""

    row: int
    column: int
    floor: int
    span: int
    altitude: int | None = None  # None on the ground
    crossing: tuple | None = None  # on top of a wall: the direction
    ajar: tuple | None = None  # at a door that it has opened: the spot beyond

    @property
    def square(self):
        return Square(self.row, self.column, self.floor)

    @property
    def squares(self):
        return _block(self.row, self.column, self.floor, self.span)

    def shifted(self, direction, times=1):
        down, right = direction
        return self._replace(row=self.row + down * times, column=self.column + right * times)

    def holds(self, other):
        return set(other.squares) <= set(self.squares)


@cache
def _block(row, column, floor, span):
    offsets = product(range(span), repeat=2)
    return tuple(Square(row + down, column + right, floor) for down, right in offsets)


def tallness(creature):
    return max(5 * creature.span, creature.height)


def _side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def touch(a, b, c, d):
    """Whether the segments ab and cd share a point."""
    for axis in (0, 1):
        if max(a[axis], b[axis]) < min(c[axis], d[axis]):
            return False
        if max(c[axis], d[axis]) < min(a[axis], b[axis]):
            return False
    return _side(a, b, c) * _side(a, b, d) <= 0 and _side(c, d, a) * _side(c, d, b) <= 0


def centre(square):
    return square.column + 0.5, square.row + 0.5


def neighbours(spot):
    pairs = permutations(spot.squares, 2)
    return [(a, b) for a, b in pairs if abs(a.row - b.row) < 2 and abs(a.column - b.column) < 2]


def is_low(wall):
    return wall.height is not None and wall.height <= 5


class Doorway(NamedTuple):
    """One shut door of the map. Where it is tells it from others of its kind."""

    where: tuple
    state: str
    force: int | str | None

    @classmethod
    def of(cls, door, where):
        return cls(where, door.state, door.force)


class Footing(NamedTuple):
    """What a place allows, and who looks on."""

    can_stop: bool
    can_pause: bool  # a Pathfinder action may end here, if the next is a move
    threats: frozenset
    can_stand: bool  # not on a cliff face or in a link


class Overhung(Square):
    """A square too far below a big creature's feet for its terrain to matter."""


class Board:
    def __init__(self, game, alone=False):
        self.game, self.map, self.me = game, game.map, game.me
        self.floors = range(len(self.map.floors))
        squares = [Square(*at) for at in product(*map(range, self.map.shape), self.floors)]
        self.terrain = {square: self.map.terrain_at(square) for square in squares}
        self.heights = {at: int(self.map.floors[at.floor].heights[at[:2]]) for at in squares}
        self.pits = {
            square
            for square in squares
            if not square.floor and self.is_air(square) and self.terrain[square].depth is not None
        }
        self.dig_pits()
        ground = [at for at in squares if self.terrain[at].surface not in NO_RIM]
        self.lowest = min((self.heights[at] for at in ground), default=0)
        takes_part = not alone and (self.me.side or self.map.find_creature(self.me.name))
        self.others = [
            other for other in self.map.creatures if takes_part and other.name != self.me.name
        ]
        self.filled = [(other, set(other.squares)) for other in self.others]
        for name in (
            "fits",
            "height",
            "thin",
            "met_walls",
            "footing",
            "threats",
            "full_spots_round",
        ):
            setattr(self, name, cache(getattr(self, name)))

    def dig_pits(self):
        """Make each pit ordinary ground, its depth below its lowest rim."""
        floors = {square: self.pit_floor(square) for square in self.pits}
        for square, height in floors.items():
            self.heights[square] = height
            self.terrain[square] = replace(self.terrain[square], surface=Surface.GROUND, depth=None)

    def pit_floor(self, square):
        pit, rim = [square], []
        for inside in pit:
            for at in (Spot(*inside, 1).shifted(side).square for side in STRAIGHT):
                if at in self.pits and at not in pit:
                    pit.append(at)
                elif at in self.terrain and self.terrain[at].surface not in NO_RIM:
                    rim.append(self.heights[at])
        return min(rim, default=self.heights[square]) - self.terrain[square].depth

    def underfoot(self, spot, squares):
        low = self.height(spot) - 5
        return [
            Overhung(*at) if self.is_air(at) or self.heights[at] < low else at for at in squares
        ]

    def met(self, square):
        return BUILT_IN[0] if isinstance(square, Overhung) else self.terrain[square]

    def usable(self, door):
        return door is not None and (self.game.secret_doors or not door.secret or not door.shut)

    def is_wall(self, square):
        terrain = self.terrain.get(square)
        if terrain is None or terrain.surface is Surface.WALL:
            return True
        return terrain.shut and not self.usable(terrain.door)

    def is_air(self, square):
        return square in self.terrain and self.terrain[square].surface is Surface.AIR

    def blocks(self, square):
        return self.is_wall(square) or self.terrain[square].shut

    def met_walls(self, a, b, either_way=False):
        """The thin walls and shut doors in the way from one square to another.

        A door that cannot be used is a wall, and so is a one-way door from the wrong side.
        """
        found = []
        for wall in self.map.floors[max(a.floor, b.floor)].walls:
            if wall.door and wall.door.shut and not self.usable(wall.door):
                wall = wall._replace(door=None, one_way=False, bars_way=True)
            if not wall.bars_way or (wall.door and not wall.door.shut):
                continue
            for ends in pairwise(wall.points):
                if not touch(centre(a), centre(b), *ends):
                    continue
                rightwards = _side(*ends, centre(b)) > _side(*ends, centre(a))
                if wall.one_way and (either_way or not rightwards):
                    found.append(wall._replace(door=None))
                elif wall.door or not wall.one_way:
                    found.append(wall)
        return found

    def thin(self, a, b):
        """The thin walls (None) and shut thin doors that a walker meets. It steps over low ones."""
        return [
            wall.door and Doorway.of(wall.door, wall.points)
            for wall in self.met_walls(a, b)
            if wall.door or not is_low(wall)
        ]

    def thin_between(self, here, there):
        """The thin walls that a step meets, and the doors that its leading squares do."""
        behind = {square[:2] for square in here.squares}
        return [
            found
            for a, b in zip(here.squares, there.squares, strict=True)
            for found in self.thin(a, b)
            if found is None or b[:2] not in behind
        ]

    def top_of(self, wall, a, b):
        both = [square._replace(floor=max(a.floor, b.floor)) for square in (a, b)]
        ground = [square for square in both if not self.is_air(square)] or both
        return max(self.heights[square] for square in ground) + (wall.height or inf)

    def walls_between(self, here, there):
        """Each wall and door that a move meets, low ones too, with its top."""
        behind = {square[:2] for square in here.squares}
        return [
            (wall, self.top_of(wall, a, b))
            for a, b in zip(here.squares, there.squares, strict=True)
            if b[:2] not in behind or None in self.thin(a, b)
            for wall in self.met_walls(a, b)
        ]

    def top_between(self, here, there):
        return max((top for _, top in self.walls_between(here, there)), default=-inf)

    def top_inside(self, spot):
        """The top of the walls that bar any step within a block."""
        pairs = [(a, b) for a, b in neighbours(spot) if None in self.thin(a, b)]
        tops = (self.top_of(wall, a, b) for a, b in pairs for wall in self.met_walls(a, b))
        return max(tops, default=-inf)

    def ceiling(self, spot):
        above = [
            square._replace(floor=floor)
            for square in spot.squares
            for floor in self.floors[spot.floor + 1 :]
        ]
        return min((self.heights[at] for at in above if not self.is_air(at)), default=inf)

    def height(self, spot):
        """The flier's altitude, or the highest ground under the spot; None over nothing."""
        if spot.altitude is not None:
            return spot.altitude
        return max((self.heights[at] for at in spot.squares if not self.is_air(at)), default=None)

    def fits(self, spot):
        """Whether the block has no wall of either kind in it."""
        if any(map(self.is_wall, spot.squares)):
            return False
        return not any(
            None in self.thin(a, b) and None in self.thin(b, a) for a, b in neighbours(spot)
        )

    def bears(self, spot):
        return self.fits(spot) and self.height(spot) is not None

    def full_spots_round(self, block):
        """The full placements that fit and hold a squeezed block."""
        shifts = product((-1, 0), repeat=2)
        spots = [block.shifted(shift)._replace(span=self.me.span) for shift in shifts]
        return [spot for spot in spots if self.bears(spot)]

    def spot_at(self, square):
        """How the creature stands on a square: at full size if it can, else squeezed."""
        for span in (self.me.span, self.me.span - 1):
            if span and self.bears(spot := Spot(*square, span)) and self.arrives(spot):
                return spot
        return None

    def open_between(self, here, there):
        """Whether the spot on the lower floor has open air above it, up to the other's floor."""
        lower, upper = sorted((here, there), key=lambda spot: spot.floor)
        return all(
            self.is_air(square._replace(floor=floor))
            for square in lower.squares
            for floor in range(lower.floor + 1, upper.floor + 1)
        )

    def corners(self, here, there):
        """The two squares that a diagonal step brushes: the upper floor's, unless open air."""
        lower, upper = sorted((here.floor, there.floor))
        ends = {square[:2] for square in (*here.squares, *there.squares)}
        sides = (here._replace(row=there.row), here._replace(column=there.column))
        brushed = {square[:2] for side in sides for square in side.squares} - ends
        return [Square(*at, lower if self.is_air(Square(*at, upper)) else upper) for at in brushed]

    def corner_barred(self, here, there, level):
        return any(
            self.blocks(square) or (not self.is_air(square) and self.heights[square] > level + 5)
            for square in self.corners(here, there)
        )

    def creatures_on(self, spot, squares=None):
        """The creatures in a spot, or in some of its squares, less those that it is beneath."""
        squares = spot.squares if squares is None else squares
        return [
            other
            for other, theirs in self.filled
            if not theirs.isdisjoint(squares) and not self.is_beneath(spot, other)
        ]

    def is_beneath(self, spot, other):
        return other.altitude and self.height(spot) + 5 * spot.span <= self.level_of(other)

    def level_of(self, creature):
        """The height of a creature's feet, where the map has it."""
        return self.ground_under(Spot(*creature.at, creature.span)) + creature.altitude

    def ground_under(self, spot):
        if (height := self.height(spot)) is not None:
            return height
        return self.heights[spot.squares[0]] if spot.floor else self.lowest

    def shares_with(self, other):
        """Whether the creature may pass through the other's squares and stop in them."""
        game, me = self.game, self.me
        tiny = me.size == "tiny" or (other.size == "tiny" and not game.legacy)
        return me.swarm or other.swarm or (game.pathfinder and tiny)

    def passing(self, other):
        """What another creature's square is: "free", "difficult", "tumble" or "barred"."""
        game = self.game
        apart = abs(SIZES.index(other.size) - SIZES.index(self.me.size))
        ally = other.side == self.me.side
        if game.pathfinder:
            return "free" if ally or apart >= 3 or self.shares_with(other) else "tumble"
        if game.name == "5e-2024" and (ally or other.size == "tiny"):
            return "free"
        helpless = game.name == "5e-2024" and other.incapacitated
        passable = ally or apart >= 2 or helpless or self.shares_with(other)
        return "difficult" if passable else "barred"

    def footing(self, spot):
        if not isinstance(spot, Spot):  # part way up a cliff or along a link
            return Footing(can_stop=True, can_pause=True, threats=frozenset(), can_stand=False)
        others = [other for other in self.creatures_on(spot) if not self.shares_with(other)]
        can_pause = self.arrives(spot) and all(other.side == self.me.side for other in others)
        return Footing(can_pause and not others, can_pause, self.threats(spot), can_stand=True)

    def can_stop(self, spot):
        return self.footing(spot).can_stop

    def has_landed(self, spot):
        """Whether it is on the ground, or over squares where a flier is not asked to land."""
        ground = spot._replace(altitude=None)
        if spot == ground or not self.bears(ground):
            return True
        hazards = any(self.met(at).damage for at in self.underfoot(ground, ground.squares))
        return hazards or not self.is_solid(ground)

    def is_solid(self, spot):
        return any(self.terrain[square].surface is Surface.GROUND for square in spot.squares)

    def arrives(self, spot):
        """Whether the creature counts as being here, and not as on its way out of a squeeze."""
        return spot.span == self.me.span or not self.full_spots_round(spot)

    def within(self, reach, spot, other):
        """Whether the creature at this spot and the other are within this reach."""
        above = self.height(spot) - self.level_of(other)
        if -5 * spot.span < above < 5 * other.span and set(spot.squares) & set(other.squares):
            return True
        if not -reach - 5 * (spot.span - 1) <= above <= reach + 5 * (other.span - 1):
            return False
        return any(
            self.spans(reach, a, b) and self.clear(a, b) and self.reaches_over(spot, other, a, b)
            for a, b in product(spot.squares, other.squares)
            if a in self.heights  # a big one that climbs out of a squeeze may hang off the map
        )

    def can_reach(self, spot, other):
        """Whether the creature can, perhaps through a door that it has opened."""
        reach, above = self.me.reach, self.height(spot) - self.level_of(other)
        if not spot.ajar:
            return self.within(reach, spot, other)
        level = -reach - 5 * (spot.span - 1) <= above <= reach + 5 * (other.span - 1)
        return bool(reach and level and set(spot.ajar.squares) & set(other.squares))

    def reaches_over(self, spot, other, a, b):
        """Whether the thin walls between two squares of theirs leave them within reach."""
        walls = [wall for wall in self.met_walls(a, b, either_way=True) if not is_low(wall)]
        top = max((self.top_of(wall, a, b) for wall in walls), default=-inf)
        feet = self.height(spot), self.level_of(other)
        return max(feet) >= top or min(feet[0] + 5 * spot.span, feet[1] + 5 * other.span) > top

    def spans(self, reach, a, b):
        diagonals, squares = sorted((abs(a.row - b.row), abs(a.column - b.column)))
        if self.game.pathfinder and reach != 10:  # a reach of 10 ft takes in two diagonals
            squares += diagonals // 2
        return 5 * squares <= reach

    def clear(self, a, b):
        """Whether no solid square or floor lies between two squares."""
        if not self.open_between(Spot(*a, 1), Spot(*b, 1)):
            return False
        (x, y), (to_x, to_y) = centre(a), centre(b)
        rows, columns = (range(min(a[i], b[i]), max(a[i], b[i]) + 1) for i in (0, 1))
        # A line through the very corner of a wall may pass on either side of it.
        sides = set()
        for row, column in set(product(rows, columns)) - {a[:2], b[:2]}:
            if self.blocks(Square(row, column, max(a.floor, b.floor))):
                corners = product((column, column + 1), (row, row + 1))
                offsets = [_side((x, y), (to_x, to_y), corner) for corner in corners]
                if min(offsets) <= 0 <= max(offsets):
                    sides |= {offset > 0 for offset in offsets if offset}
        return len(sides) < 2

    def threats(self, spot):
        """The enemies whose opportunity attacks cover this spot."""
        return frozenset(
            other.name
            for other in self.others
            if other.side != self.me.side
            and not (other.incapacitated or other.reacted)
            and (other.reaction or not self.game.pathfinder)
            and self.within(other.reach, spot, other)
        )

    def provokes(self, here, there, passing=()):
        """The enemies that this move gives an opportunity attack."""
        if self.game.pathfinder:
            return self.threats(here).union(*map(self.threats, passing))
        left = {name for at in (here, *passing) for name in self.threats(at) if self.sees(name, at)}
        return frozenset(left - self.threats(there))

    def sees(self, name, spot):
        """With no fog or curtain on the map, whoever is within reach is in sight."""
        walls = (wall for floor in self.map.floors for wall in floor.walls)
        curtains = any(wall.bars_sight and not wall.bars_way for wall in walls)
        if not (curtains or any(terrain.obscured for terrain in self.terrain.values())):
            return True
        (other,) = (each for each in self.others if each.name == name)
        theirs = Body(*other.at[1::-1], other.span, self.level_of(other), tallness(other))
        return view_of(self.map).sees(*sorted([theirs, self.body(spot)]))

    def body(self, spot):
        return Body(spot.column, spot.row, spot.span, self.height(spot), tallness(self.me))
