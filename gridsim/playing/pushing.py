"""The way that a pushed creature goes: what stops it, and where it falls. No dice."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gridsim.world.columns import Fall, fall_from, is_fall
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import Surface
from gridsim.world.walls import FIRST_DOOR, SOLID, Barriers, barriers

_EAST, _SOUTH = 2, 4


class Slide(NamedTuple):
    """A push, followed to its end."""

    squares: tuple[Square, ...]  # the creature's top left square, from the start on
    hazards: tuple[Square, ...] = ()  # the most harmful square of each step that has one
    stopped_by: str = ""
    fall: Fall | None = None  # in its last step
    edge: Square | None = None  # that it fell from
    landing_hazard: tuple[Square, ...] = ()  # the same for the fall: one square or none
    flying: bool = False  # it ends in the air, on its fly speed


class Pushing:
    """One creature being pushed across a map."""

    def __init__(self, map: Map, creature: Creature) -> None:
        self.map, self.creature = map, creature
        self.occupants = {
            square: other
            for other in map.creatures
            if other.name.casefold() != creature.name.casefold()
            for square in other.squares
        }
        self._barriers: dict[int, Barriers] = {}

    def slide(self, start: Square, direction: int, steps: int) -> Slide:
        """Push it up to so many squares. A fall ends the push."""
        slide, (down, across) = Slide((start,)), DIRECTIONS[direction]
        here, support = start, self.support(start)
        height = self.map.height_at(support)
        for _ in range(steps):
            ahead = Square(here.row + down, here.column + across, here.floor)
            if not all(map(self._on_map, self._block(ahead))):
                return slide._replace(stopped_by="the edge of the map")
            ahead = self._up_stairs(here, ahead, height)
            fall = self._beneath(ahead, height)
            drops = is_fall(fall)
            flying = drops and self.creature.fly_speed > 0 and not self.creature.prone
            end = ahead if flying else ahead._replace(floor=fall.square.floor)
            level = height if drops else self.map.height_at(fall.square)
            if obstacle := self._obstacle(here, ahead, end, direction, (height, level), drops):
                return slide._replace(stopped_by=obstacle)
            entered = self._block(end) if drops else self._entered(here, end)
            harmful = () if flying else self._worst_hazard(entered, fall.square)
            slide = slide._replace(squares=(*slide.squares, end), flying=flying)
            if drops and not flying:
                return slide._replace(fall=fall, edge=support, landing_hazard=harmful)
            slide = slide._replace(hazards=slide.hazards + harmful)
            here, height, support = end, level, fall.square
        return slide

    def support(self, at: Square) -> Square:
        """The highest ground under the creature when it stands here."""
        ground = [square for square in self._block(at) if self._bears(square)]
        return max(ground, key=self.map.height_at, default=at)

    def thin_wall(self, square: Square, direction: int) -> str:
        """The thin wall or shut door that a step from this square touches, if any does."""
        floor = self.map.floors[square.floor]
        if not floor.walls:
            return ""
        if square.floor not in self._barriers:
            self._barriers[square.floor] = barriers(floor)
        crossed, doors = self._barriers[square.floor]
        code = int(crossed[direction, square.row, square.column])
        return "" if not code else "a wall" if code == SOLID else f"a {doors[code - FIRST_DOOR]}"

    def _block(self, at: Square) -> tuple[Square, ...]:
        return replace(self.creature, at=at).squares

    def _entered(self, here: Square, there: Square) -> list[Square]:
        filled = self._block(here)
        return [square for square in self._block(there) if square not in filled]

    def _on_map(self, square: Square) -> bool:
        rows, columns = self.map.shape
        return 0 <= square.row < rows and 0 <= square.column < columns

    def _is_air(self, square: Square) -> bool:
        return self.map.terrain_at(square).surface is Surface.AIR

    def _bears(self, square: Square) -> bool:
        return self._on_map(square) and not (
            self._is_air(square) or self.map.terrain_at(square).blocks
        )

    def _up_stairs(self, here: Square, ahead: Square, height: int) -> Square:
        """The square ahead on an upper floor, if that is within a step and the nearer to level."""

        def rise(at: Square) -> float:
            ground = self.support(at)
            return abs(self.map.height_at(ground) - height) if self._bears(ground) else float("inf")

        for floor in range(here.floor + 1, len(self.map.floors)):
            if not all(map(self._is_air, self._block(here._replace(floor=floor)))):
                break
            above = ahead._replace(floor=floor)
            if rise(above) <= SQUARE_FEET and rise(above) < rise(ahead):
                return above
        return ahead

    def _beneath(self, at: Square, height: int) -> Fall:
        """The first thing that would bear the creature here."""

        def depth(fall: Fall) -> tuple[bool, float]:
            if self._is_air(fall.square):
                return False, float("inf") if fall.feet is None else fall.feet
            return self.map.terrain_at(fall.square).blocks, height - self.map.height_at(fall.square)

        return min((fall_from(self.map, square, height) for square in self._block(at)), key=depth)

    def _obstacle(
        self,
        here: Square,
        ahead: Square,
        end: Square,
        direction: int,
        heights: tuple[int, int],
        drops: bool,
    ) -> str:
        """What bars a step, given the creature's height before it and after it, before any fall."""
        passed = [*self._entered(here, ahead), *self._entered(here, end)]
        down, across = DIRECTIONS[direction]
        corners = [
            square
            for side in (
                here._replace(row=here.row + down),
                here._replace(column=here.column + across),
            )
            for square in self._entered(here, side)
            if down and across
        ]
        for square in (*passed, *corners):
            terrain, name = self.map.terrain_at(square), self.map.name(square)
            if terrain.blocks:
                return f"the {terrain.name} at {name}"
            limit = (heights[0] if square in passed else max(heights)) + SQUARE_FEET
            if self._bears(square) and self.map.height_at(square) > limit:
                return f"higher ground at {name}"
        for floor in {here.floor, ahead.floor if drops else end.floor}:
            if wall := self._thin_wall_met(here._replace(floor=floor), direction):
                return wall
        # Whoever stands at the foot of a drop is not in the way of it.
        for square in passed:
            if square in self.occupants and (
                self.map.height_at(square) >= heights[0] - SQUARE_FEET or self._is_air(square)
            ):
                return self.occupants[square].name
        return ""

    def _thin_wall_met(self, here: Square, direction: int) -> str:
        """A thin wall that a step crosses, or that would end up running through the creature."""
        down, across = DIRECTIONS[direction]
        block = self._block(here._replace(row=here.row + down, column=here.column + across))
        steps = [(square, direction) for square in self._block(here)]
        steps += [(square, _EAST) for square in block if square.column < block[-1].column]
        steps += [(square, _SOUTH) for square in block if square.row < block[-1].row]
        return next(filter(None, (self.thin_wall(*step) for step in steps)), "")

    def _worst_hazard(self, entered: Iterable[Square], support: Square) -> tuple[Square, ...]:
        def harm(square: Square) -> float:
            damage = self.map.terrain_at(square).damage
            return damage.average if damage and not self._is_air(square) else 0

        # Spikes at the bottom of a pit hurt whoever falls in.
        if self._is_air(support):
            return (support,) if self.map.terrain_at(support).damage else ()
        worst = max(entered, key=harm)
        return (worst,) if harm(worst) else ()
