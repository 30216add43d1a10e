"""An area's squares as they are typed: squares, blocks, lines and radii."""

import re
from collections.abc import Iterator

from gridsim.base.errors import MapError
from gridsim.base.numbers import DASH, FEET_UNIT
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.squares import NO_COLON, Grid
from gridsim.world.shapes import Block, Line, Radius, Shape
from gridsim.world.squares import SQUARE_FEET, Square, block_name, square_name

SHAPES = 'squares like "B3 C4", a block like "C3-D4", "line A1 to F4" or "radius 20 at M8"'

_SQUARE = r"[a-z]{1,4}[0-9]{1,7}\b"
_TO = rf"(?: ?{DASH}{{1,2}} ?| to )"
_FEET = rf"([-+]?[0-9.,]++)[ -]?(?:{FEET_UNIT})?"
_STARTS = re.compile(rf"(?i)(?:at )?{_SQUARE}|line\b|radius|{_FEET}[ -]radius")
_SHAPE = re.compile(
    rf"(?i)(?:(?:radius ?{_FEET}|{_FEET}[ -]radius) (?:at|on|from|a?round) (?P<centre>{_SQUARE})"
    rf"|line (?:from )?(?P<ends>{_SQUARE}(?:{_TO}{_SQUARE})++)"
    rf"|(?:at )?(?P<first>{_SQUARE})(?:{_TO}(?P<last>{_SQUARE}))?)(?:;? (?:and )?|$)"
)
_DICE = re.compile(r"(?i)(?:d[0-9]+ [a-z]+(?: damage)?|dc ?[0-9]+ (?:to )?[a-z]+)")


def is_shape(item: str) -> bool:
    """Whether an item is meant for one, well formed or not. "d6 fire" is not."""
    return bool(_STARTS.match(item)) and not _DICE.fullmatch(item)


def floor_of(item: str) -> str:
    return unescape(item.rpartition("@")[2].strip()) if "@" in item else ""


def read_shapes(item: str, grid: Grid, game: GameSystem) -> Iterator[Shape]:
    """The shapes between two commas, which are on one floor."""
    text, floor = item, 0
    if "@" in item:
        name = item.rpartition("@")[2].strip()
        floor, text = grid.floor(name), re.sub(rf"(?i) ?@ ?{re.escape(name)}", "", item)
    if "@" in text:
        raise MapError(f"{quoted(item)} is on two floors. Put a comma between them.")
    text, at = " ".join(text.split()), 0

    def square(name: str) -> Square:
        return grid.square(name)._replace(floor=floor)

    while at < len(text):
        if not (match := _SHAPE.match(text, at)):
            raise _misshapen(text[at:], at > 0)
        at = match.end()
        if match["centre"]:
            if (feet := values.feet("A radius", match[1] or match[2])) < SQUARE_FEET:
                raise MapError(f"A radius is in feet, and is at least {SQUARE_FEET}.")
            yield Radius(square(match["centre"]), feet, game.is_pathfinder)
        elif match["ends"]:
            ends = [square(end) for end in re.split(f"(?i){_TO}", match["ends"])]
            yield from map(Line, ends, ends[1:])
        else:
            yield Block.between(square(match["first"]), square(match["last"] or match["first"]))


def shape_text(shape: Shape) -> str:
    """Without its floor."""
    if isinstance(shape, Radius):
        return f"radius {shape.feet} at {square_name(*shape.corner[:2])}"
    if isinstance(shape, Line):
        return f"line {square_name(*shape.start[:2])} to {square_name(*shape.end[:2])}"
    return block_name(*shape)


def _misshapen(text: str, follows: bool) -> MapError:
    if re.match(rf"(?i){_SQUARE} ?: ?{_SQUARE}", text):
        return MapError(NO_COLON)
    if follows and not is_shape(text):
        return MapError(f"{quoted(text)} is not a square. Is a comma missing before it?")
    return MapError(f"{quoted(text)} is no shape that gridsim knows. Give {SHAPES}.")
