"""The [places] and [links] sections, and the checks on where things stand."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridsim.base.errors import MapError
from gridsim.base.words import did_you_mean
from gridsim.formats.creatures.editions import Game
from gridsim.formats.text.floors.footing import is_surely_solid
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.items import Keys, split_items
from gridsim.formats.text.syntax.secrecy import SECRECY_KEYS, split_secrecy, with_secrecy
from gridsim.formats.text.syntax.sections import Names, Section
from gridsim.formats.text.syntax.squares import Grid
from gridsim.world.creature import Creature
from gridsim.world.map import Link, Map
from gridsim.world.melee import height_of, is_beneath
from gridsim.world.secrets.seeming import says_secret, says_trap
from gridsim.world.squares import SQUARE_FEET, Square, split_square_name
from gridsim.world.walls.barriers import is_tall, walled_off

LINK_KEYS = Keys(
    {
        "from": values.spelt,
        "to": values.spelt,
        "feet": values.feet,
        "one_way": values.flag,
        "climb": values.difficulty,
        **SECRECY_KEYS,
    },
    {"ft": "feet", "cost": "feet", "hidden": "secret"},
)


class Places:
    """A map's named squares, which its later lines may use for squares."""

    def __init__(self, section: Section, names: Names, grid: Grid, map: Map) -> None:
        self._grid, self._map = grid, map
        self.squares: dict[str, Square] = {}
        self.known: set[str] = set()
        self.secret: set[str] = set()
        for entry in section.entries():
            with errors_on_line(entry.line):
                name = names.claim(entry)
                text = entry.value[3:] if entry.value.lower().startswith("at ") else entry.value
                square, stated = _square_and_items(grid, text.rstrip(","))
                self.squares[name] = self._not_wall(square)
                stated = with_secrecy(stated, says_secret(name))
            if stated.get("known"):
                self.known.add(name)
            if stated.get("secret"):
                self.secret.add(name)
        self._folded = {name.casefold(): square for name, square in self.squares.items()}

    def locate(self, text: str) -> Square:
        """The square that a square's name or a place's means."""
        place = self._folded.get(unescape(text).casefold())
        try:
            square = self._grid.square(text)
        except MapError:
            if place:
                return place
            if split_square_name(text):
                raise
            hint = did_you_mean(text, self.squares) or " Name a square like B3: column, then row."
            if split_square_name(text.split()[0]):
                hint = " Is a comma missing?"
            raise MapError(f"{quoted(text)} is not a square or a place.{hint}") from None
        return self._not_wall(square)

    def _not_wall(self, square: Square) -> Square:
        if is_surely_solid(self._map.terrain_at(square)):
            raise MapError(f"{self._map.name(square)} is a wall. Choose another square.")
        return square


def _square_and_items(grid: Grid, text: str) -> tuple[Square, dict[str, Any]]:
    try:  # whole at first, since a floor's name may have commas and brackets of its own
        return grid.square(text), {}
    except MapError:
        square, stated = split_secrecy(text)
        return grid.square(square), stated


def read_links(section: Section, places: Places) -> Iterator[Link]:
    names = Names()
    for entry in section.entries():
        with errors_on_line(entry.line):
            name = names.claim(entry)
            stated = LINK_KEYS.read(split_items(entry.value))
            if not {"from", "to"} <= stated.keys():
                raise MapError('A link needs both ends, as in "tunnel: from A3, to J3, feet 60".')
            start, end = places.locate(stated.pop("from")), places.locate(stated.pop("to"))
            if start == end:
                raise MapError("The link starts and ends in the same square. Change one end.")
            stated = with_secrecy(stated, says_secret(name) or says_trap(name))
            stated.pop("known", None)  # as every link is that is not secret
        yield Link(name, start, end, **stated)


class Crowd:
    """The creatures put on a map so far."""

    def __init__(self, map: Map) -> None:
        self._map = map
        self._taken: dict[Square, list[Creature]] = {}
        self._game = Game.of(map)

    def add(self, creature: Creature) -> None:
        """Refuse a creature that is partly off the map, in a wall or on top of another."""
        rows, columns = self._map.shape
        who = quoted(creature.name)
        if creature.span > 1:
            who += f", {creature.span}x{creature.span} squares from its top left one,"
        for square in creature.squares:
            name = self._map.name(square)
            if square.row >= rows or square.column >= columns:
                raise MapError(f"{who} sticks out of the map at {name}. Move it.")
            if is_surely_solid(self._map.terrain_at(square)):
                raise MapError(f"{who} is in the wall at {name}. Move it.")
            if other := self._in_the_way(creature, square):
                raise MapError(f"{who} shares {name} with {quoted(other.name)}. Move one of them.")
        self._place(creature)

    def grow(self, placed: Creature, larger: Creature) -> bool:
        """Make one that is here larger, if it has room and footing at that size."""
        if not self.has_room(larger):
            return False
        if any(self._in_the_way(larger, square, but=placed) for square in larger.squares):
            return False
        for square in self._filled(placed):
            self._taken[square].remove(placed)
        self._place(larger)
        return True

    def _place(self, creature: Creature) -> None:
        for square in self._filled(creature):
            self._taken.setdefault(square, []).append(creature)

    def _filled(self, creature: Creature) -> tuple[Square, ...]:
        return () if self._shares(creature) else creature.squares

    def _shares(self, creature: Creature) -> bool:
        return creature.swarm or (creature.size == "tiny" and self._game.is_pathfinder)

    def _in_the_way(
        self, creature: Creature, square: Square, but: Creature | None = None
    ) -> Creature | None:
        if self._shares(creature):
            return None
        others = (each for each in self._taken.get(square, ()) if each is not but)
        return next((each for each in others if not self._are_stacked(creature, each)), None)

    def _are_stacked(self, one: Creature, other: Creature) -> bool:
        return any(
            upper.altitude and is_beneath(self._map, upper, height_of(self._map, lower), lower.span)
            for upper, lower in ((one, other), (other, one))
        )

    def has_room(self, creature: Creature) -> bool:
        """Whether it fits between the walls at its full size, with footing."""
        map, squares = self._map, creature.squares
        if not squares:
            return True
        if squares[-1].row >= map.shape[0] or squares[-1].column >= map.shape[1]:
            return False
        if any(map.terrain_at(square).blocks for square in squares):
            return False
        ground = [map.height_at(square) for square in squares if not map.is_open_air(square)]
        level = len(ground) == len(squares) and max(ground) - min(ground) <= SQUARE_FEET * (
            creature.span - 1
        )
        if not (level or creature.altitude):
            return False
        floor = map.floors[squares[0].floor]
        centres = np.array([(square.column, square.row) for square in squares]) + 0.5
        starts, ends = np.repeat(centres, len(centres), 0), np.tile(centres, (len(centres), 1))
        apart = (starts != ends).any(axis=1)
        return not (floor.walls and walled_off(floor, starts[apart], ends[apart], by=is_tall).any())
