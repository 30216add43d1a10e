"""What a terminal can show, and the marks that are put on it."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from gridsim.base.words import printable

SQUARE_WIDTH = 3  # columns of text


class Glyphs(NamedTuple):
    heights: str  # lowest first
    arrows: str  # in the order of DIRECTIONS
    walk: str
    dash: str
    airborne: str
    joints: str  # thin walls, indexed by the sum of north 1, east 2, south 4 and west 8


UNICODE = Glyphs("⁰¹²³⁴⁵⁶⁷⁸⁹", "↑↗→↘↓↙←↖", "•", "»", "∩", " │─└││┌├─┘─┴┐┤┬┼")
# No "+" among its joints, as that is a door.
ASCII = Glyphs("0123456789", "^/>\\v/<\\", "o", ">", "n", " |--||-|-----|--")


class KeyItem(NamedTuple):
    """One item of the key."""

    group: str
    sample: str
    meaning: str
    ink: str = ""


class Mark(NamedTuple):
    """What is drawn in a square. One that leaves a column spare gets the height mark there."""

    text: str
    ink: str = ""  # the parameters of an ANSI colour code
    key: tuple[KeyItem, ...] = ()


def keyed(text: str, ink: str, group: str, meaning: str) -> Mark:
    """A mark that the key explains as it is."""
    return Mark(text, ink, (KeyItem(group, text.strip(), meaning, ink),))


def filled(background: int) -> str:
    """Black on one of the 256 colours, which reads on dark and light terminals alike."""
    return f"38;5;16;48;5;{background}"


@dataclass(frozen=True)
class Pen:
    """A terminal's abilities."""

    width: int = 100  # columns of text
    height: int = 50  # the most rows of a map to draw
    colour: bool = False
    encoding: str = "utf-8"

    @property
    def glyphs(self) -> Glyphs:
        return UNICODE if self.can_write("".join(UNICODE)) else ASCII

    def can_write(self, text: str) -> bool:
        return self.plain(text) == text

    def plain(self, text: str) -> str:
        """Users' text as one line that the terminal can print and will not obey."""
        line = printable(text).replace("\n", " ")
        return line.encode(self.encoding, "replace").decode(self.encoding)

    def inked(self, text: str, ink: str) -> str:
        return f"\x1b[{ink}m{text}\x1b[0m" if self.colour and ink else text


def fitted(text: str, width: int = SQUARE_WIDTH) -> str:
    """The text cut or padded to this many columns, a wide character counting for two."""
    return set_cell_size(text, width)


def columns_of(text: str) -> int:
    return cell_len(text)
