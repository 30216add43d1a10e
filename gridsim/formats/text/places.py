"""The [places] and [links] sections."""

from collections.abc import Iterator
from typing import Any

from gridsim.base.errors import MapError
from gridsim.base.words import did_you_mean
from gridsim.formats.text.floors.footing import is_surely_solid
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.items import Keys, split_items
from gridsim.formats.text.syntax.secrecy import SECRECY_KEYS, split_secrecy, with_secrecy
from gridsim.formats.text.syntax.sections import Names, Section
from gridsim.formats.text.syntax.squares import Grid
from gridsim.world.map import Link, Map
from gridsim.world.secrets.seeming import says_secret, says_trap
from gridsim.world.squares import Square, split_square_name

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
                if split_square_name(name) and text.replace(" ", "").isalpha():
                    raise MapError(f"The name comes first, as in {quoted(f'{text}: {name}')}.")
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
            hint = values.SEMICOLONS if ";" in text else hint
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
                raise MapError(
                    'A link needs both ends, with a comma between, as in "tunnel: from A3, to J3".'
                )
            start, end = places.locate(stated.pop("from")), places.locate(stated.pop("to"))
            if start == end:
                raise MapError("The link starts and ends in the same square. Change one end.")
            stated = with_secrecy(stated, says_secret(name) or says_trap(name))
            stated.pop("known", None)  # as every link is that is not secret
        yield Link(name, start, end, **stated)
