"""Squares and blocks of squares, as a map's own lines name them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gridsim.base.errors import MapError
from gridsim.base.numbers import DASH
from gridsim.base.words import did_you_mean
from gridsim.formats.text.syntax.errors import quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.sections import Definition
from gridsim.world.shapes import Block
from gridsim.world.squares import Square, split_square_name, square_name

NO_COLON = "Put a dash between a block's corners, as in C1-F4, and not a colon."
_TO = rf"(?i)(?:{DASH}{{1,2}}| to )(?=\s*+[a-z]{{1,4}}[0-9])"


class Grid(NamedTuple):
    """The squares that there are."""

    rows: int
    columns: int
    floors: Mapping[str, int]  # the index of each name, in lower case

    def floor(self, text: str) -> int:
        name = unescape(text.strip())
        if name.casefold() not in self.floors:
            hint = did_you_mean(name, self.floors) or f" Draw it under [terrain {name[:60]}]."
            raise MapError(f"There is no floor {quoted(name)}.{hint}")
        return self.floors[name.casefold()]

    def square(self, text: str) -> Square:
        parts = split_square_name(text)
        if not parts:
            raise MapError(f"{quoted(text)} is not a square. Name one like B3: column, then row.")
        row, column, floor = parts
        if not (0 <= row < self.rows and column < self.columns):
            last = square_name(self.rows - 1, self.columns - 1)
            raise MapError(f"{text.strip()[:60]} is off the map, which runs from A1 to {last}.")
        return Square(row, column, self.floor(floor) if floor else 0)

    def block_of(self, entry: Definition) -> Block:
        """The squares of a line named B3, C1-F4 or C1-F4@balcony."""
        text = entry.name
        if ":" in entry.value and split_square_name(entry.value.partition(":")[0]):
            raise MapError(NO_COLON)
        whole = split_square_name(text)
        dash = re.search(_TO, text)
        if not dash or (whole and unescape(whole[2]).casefold() in self.floors):
            square = self.square(text)
            return Block(square, square)
        one, other = self.square(text[: dash.start()]), self.square(text[dash.end() :])
        if one.floor and other.floor and one.floor != other.floor:
            raise MapError(f"{quoted(text)} is on two floors. Give each floor a line of its own.")
        return Block.between(one, other)
