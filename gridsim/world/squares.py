"""Squares, their names, and the eight directions between them."""

import re
from functools import cache
from typing import NamedTuple

SQUARE_FEET = 5

# (down, across), clockwise from north: odd ones are diagonal, and d + 4 is the opposite of d.
DIRECTIONS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")

_NAME = re.compile(r"([A-Za-z]{1,4})([0-9]{1,7})(?:\s*@\s*(.+))?")


class Square(NamedTuple):
    """A square by zero-based row and column, on the map's floor of that index."""

    row: int
    column: int
    floor: int = 0


@cache
def column_name(column: int) -> str:
    """A column's letters, as in a spreadsheet: A to Z, then AA."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def square_name(row: int, column: int, floor: str = "") -> str:
    """A square's name: "B3", or "B3@balcony"."""
    return f"{column_name(column)}{row + 1}{'@' if floor else ''}{floor}"


def block_name(first: Square, last: Square, floor: str = "") -> str:
    """A block by its corners: "B3-D5@balcony", or "B3" if it is one square."""
    return f"{square_name(*first[:2])}-" * (first != last) + square_name(*last[:2], floor)


def split_square_name(name: str) -> tuple[int, int, str] | None:
    """The row, column and floor name that a square's name gives, or None if it is not one."""
    match = _NAME.fullmatch(name.strip())
    if not match:
        return None
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1, match[3] or ""
