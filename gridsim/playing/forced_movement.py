"""The way that a pushed creature goes: what stops it, and where it falls. No dice.

The rule works on arrays of cells, so that it serves one shove and a survey of every square.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.graph.falls import BOTTOMLESS
from gridsim.graph.site import ABYSS, THIN_WALL, is_far_below
from gridsim.graph.stances import clears, stances_for
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.geometry import squares_within
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square

_NOTHING = -1  # in `Steps.obstacle`


class Steps(NamedTuple):
    """One square of many pushes. Each array has an entry for each push."""

    origin: Ints  # the cell where the push began
    end: Ints
    height: Ints  # of the creature after the step, before any fall
    feet: Ints  # of the drop under it, or BOTTOMLESS; 0 if that is no more than a step down
    on_map: Mask
    obstacle: Ints  # the cell of a wall or of higher ground in the way
    thin_wall: Ints  # 0, a door or THIN_WALL

    @property
    def made(self) -> Mask:
        made: Mask = self.on_map & (self.obstacle == _NOTHING) & (self.thin_wall == 0)
        return made


class Slide(NamedTuple):
    """One push, followed to its end."""

    squares: tuple[Square, ...]  # the creature's top left square, from the start on
    hazards: tuple[Square, ...] = ()  # the most harmful square of each step that has one
    stopped_by: str = ""
    fall: int | None = 0  # feet, in its last step; None in a bottomless chasm
    flying: bool = False  # it ends in the air, on its fly speed


class Pushing:
    """A creature being pushed across a map."""

    def __init__(self, map: Map, rules: RuleSet, creature: Creature) -> None:
        self.map, self.rules, self.creature = map, rules, creature
        self.stances = stances_for(map, creature.span)
        self.occupants = {
            square: other
            for other in map.creatures
            if other.name.casefold() != creature.name.casefold()
            for square in other.squares
        }
        self._flies = creature.fly_speed > 0 and not creature.prone

    def steps(self, origin: Ints, height: Ints, direction: int, feet: int) -> Iterator[Steps]:
        """Push it from each of these cells, with no one in the way. A fall ends a push."""
        squares = squares_within(feet, direction % 2 == 1, self.rules.steps.diagonals)
        here = origin
        for _ in range(max(squares, feet >= SQUARE_FEET)):  # 5 ft is a square in any direction
            yield (steps := self._step(origin, here, height, direction))
            on = steps.made & (self._flies | (steps.feet == 0))
            if not on.any():
                return
            origin, here, height = origin[on], steps.end[on], steps.height[on]

    def slide(self, direction: int, feet: int) -> Slide:
        """Push it from where it stands."""
        map, slide = self.map, Slide(self.creature.squares[:1])
        cell, height = map.cell(slide.squares[0]), height_of(map, self.creature)
        for step in self.steps(np.array([cell]), np.array([height]), direction, feet):
            (end,), drop = map.squares_at(step.end), int(step.feet[0])
            before, after = self.block(slide.squares[-1]), self.block(end)
            entered = [square for square in after if square not in before]
            if stop := self._stopped_by(step) or self._met(entered, before[0], step.height[0]):
                return slide._replace(stopped_by=stop)
            slide = slide._replace(squares=(*slide.squares, end), flying=self._flies and drop != 0)
            if drop and not self._flies:
                return slide._replace(fall=None if drop == BOTTOMLESS else drop)
            slide = slide._replace(hazards=slide.hazards + self.hazard(entered, step.height[0]))
        return slide

    def block(self, at: Square) -> list[Square]:
        """The squares that the creature fills when it is here."""
        return [Square(at.row + r, at.column + c, at.floor) for r, c in self.stances.block]

    def support(self, at: Square) -> Square:
        """The highest ground under the creature when it is here."""
        return max(self.block(at), key=self._ground)

    def hazard(self, squares: Iterable[Square], height: int) -> tuple[Square, ...]:
        """The most harmful of these squares, if any harms a creature at this height."""
        harms = {
            square: dice.average
            for square in squares
            if (dice := self.map.terrain_at(square).damage)
            and not is_far_below(self._ground(square), height)
        }
        return (max(harms, key=harms.__getitem__),) if harms else ()

    def _ground(self, square: Square) -> int:
        return int(self.stances.site.height.flat[self.map.cell(square)])

    def _step(self, origin: Ints, here: Ints, height: Ints, direction: int) -> Steps:
        stances, plane = self.stances, self.stances.plane
        on_map, ahead = stances.neighbours(here, direction)
        below = ahead = self._upper_floor(here, ahead, height)
        for _ in self.map.floors[1:]:  # down through open air, to the first floor with footing
            below = np.where(stances.footing.take(below) | (below < plane), below, below - plane)
        ground = stances.height.take(below)
        drops = np.asarray(is_far_below(ground, height))
        feet = np.where(ground == ABYSS, BOTTOMLESS, (height - ground) * drops)
        end = np.where(drops & self._flies, ahead, below)
        level = np.where(drops, height, ground)

        # What its leading squares run into, and the corners that a diagonal push cuts.
        down, across = DIRECTIONS[direction]
        front = [(r, c) for r, c in stances.block if (r + down, c + across) not in stances.block]
        corners = stances.corners(direction) if direction % 2 else []
        top = np.maximum(height, level)
        passed = (ahead, front, height), (end, front, height), (here, corners, top)
        obstacle = np.full(len(here), _NOTHING)
        for at, offsets, altitude in passed:
            for row, column in offsets:
                cells = at + row * stances.shape[2] + column
                passes = clears(stances.site.obstacle.take(cells, mode="clip"), altitude)
                obstacle = np.where(passes | (obstacle != _NOTHING), obstacle, cells)
        thin_wall = stances.passage(here, end, direction, top)
        splits = ~stances.fits.take(end)  # it does not squeeze
        if stances.site.wall_kinds:  # even a low wall stops it, unless it is above the top
            above = stances.airway(here, end, direction, top)
            thin_wall = np.where(above, 0, np.where(thin_wall, thin_wall, np.uint8(THIN_WALL)))
            above &= stances.open_above.take(end) & (stances.walls_inside.take(end) <= top)
            splits &= ~(above & self._flies)
        thin_wall[splits] = THIN_WALL
        return Steps(origin, end, level, feet, on_map, obstacle, thin_wall)

    def _upper_floor(self, here: Ints, ahead: Ints, height: Ints) -> Ints:
        """The cells ahead, or an upper floor's if nearer to level and at most a step up."""
        stances = self.stances
        for floor in range(1, len(self.map.floors)):
            above = ahead % stances.plane + floor * stances.plane
            upper, lower = stances.height.take(above), stances.height.take(ahead)
            nearer = (abs(upper - height) < abs(lower - height)) | ~stances.fits.take(ahead)
            open_ = (upper > ABYSS) & (upper < stances.ceiling.take(here)) & clears(upper, height)
            ahead = np.where((above > ahead) & nearer & open_, above, ahead)
        return ahead

    def _stopped_by(self, step: Steps) -> str:
        if not step.on_map[0]:
            return "the edge of the map"
        for square in self.map.squares_at(step.obstacle[step.obstacle != _NOTHING]):
            terrain, name = self.map.terrain_at(square), self.map.name(square)
            return f"the {terrain.name} at {name}" if terrain.blocks else f"higher ground at {name}"
        if code := step.thin_wall[0]:
            return "a wall" if code == THIN_WALL else f"a {self.stances.site.doors[code]}"
        return ""

    def _met(self, entered: list[Square], here: Square, height: int) -> str:
        """Who is in the way, on the floor left or the floor reached. One below a drop is not."""
        for square in (*entered, *(each._replace(floor=here.floor) for each in entered)):
            if (other := self.occupants.get(square)) and (
                not is_far_below(height_of(self.map, other), height) or self.map.is_open_air(square)
            ):
                return other.name
        return ""
