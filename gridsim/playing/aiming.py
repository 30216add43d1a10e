"""Where a push starts, which way it goes, and how far."""

import re
from dataclasses import replace
from itertools import pairwise
from math import copysign, sqrt

from gridsim.base.errors import QueryError, SquareError
from gridsim.base.words import did_you_mean, listed
from gridsim.playing.pushing import Pushing
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import COMPASS, DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import Surface

_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


def called(map: Map, creature: Creature) -> str:
    """Its name, or failing that its square's."""
    return creature.name or (map.name(map.locate(creature.at)) if creature.at else "A creature")


def standing(map: Map, target: Creature) -> Square:
    if target.at is None:
        raise SquareError(f'{called(map, target)} is not on the map. Give it a square with "at".')
    start = map.locate(target.at)
    map.locate(replace(target, at=start).squares[-1])
    terrain = map.terrain_at(start)
    if target.span == 1 and (
        terrain.surface is Surface.WALL or (terrain.surface is Surface.AIR and not target.fly_speed)
    ):
        raise SquareError(f"No one can stand in the {terrain.name} at {map.name(start)}.")
    return start


def heading_of(rules: RuleSet, typed: str) -> int:
    word = re.sub(r"[\s_-]", "", str(typed).casefold())
    if word not in COMPASS + _INITIALS:
        raise QueryError(
            f'"{typed}" is not a direction.{did_you_mean(word, COMPASS)} '
            f"The directions are {listed(COMPASS)}; north is the top of the map."
        )
    direction = (COMPASS + _INITIALS).index(word) % len(COMPASS)
    if direction % 2 and rules.steps.diagonals == "none":
        raise QueryError("These rules have no diagonals. Give north, east, south or west.")
    return direction


def squares_pushed(rules: RuleSet, direction: int, feet: int) -> int:
    """The squares in a push of so many feet. One of 5 ft is a square in any direction."""
    squares = feet // SQUARE_FEET
    rule = rules.steps.diagonals if direction % 2 else "flat"
    if rule == "alternating":
        return squares - (squares + 1) // 3
    return max(min(squares, 1), int(feet / SQUARE_FEET / sqrt(2))) if rule == "exact" else squares


def away_from(pushing: Pushing, shover: Creature, start: Square) -> int | None:
    """The direction from the shover to the target, if that is within its reach."""
    if shover.at is None:
        return None
    map, target, at = pushing.map, pushing.creature, standing(pushing.map, shover)

    def gap(own: int, other: int) -> int:
        """Squares from the shover's near side to the target's, along one axis; 0 if abreast."""
        return max(0, other - own - shover.span + 1) - max(0, own - other - target.span + 1)

    down, across = gap(at.row, start.row), gap(at.column, start.column)
    rise = map.height_at(pushing.support(start)) - map.height_at(Pushing(map, shover).support(at))
    taller = (shover if rise > 0 else target).span - 1
    squares = max(abs(down), abs(across))
    if (
        not 0 < squares * SQUARE_FEET <= shover.reach
        or abs(rise) - taller * SQUARE_FEET > shover.reach
    ):
        return None
    # The nearest squares of the two, and the line between them, a square at a time.
    row = min(max(at.row, start.row), start.row + target.span - 1)
    column = min(max(at.column, start.column), start.column + target.span - 1)
    line = [
        Square(row - _part(down, back, squares), column - _part(across, back, squares), start.floor)
        for back in range(squares, -1, -1)
    ]
    for near, far in pairwise(line):
        step = DIRECTIONS.index((far.row - near.row, far.column - near.column))
        if pushing.thin_wall(near, step) or (far != line[-1] and map.terrain_at(far).blocks):
            return None
    return DIRECTIONS.index((_part(down, 1, squares), _part(across, 1, squares)))


def _part(offset: int, steps: int, of: int) -> int:
    """So many steps' share of an offset, with halves rounded away from zero."""
    return int(offset * steps / of + copysign(0.5, offset))
