"""The colours and the stacking order of every picture.

The bright colours are Okabe and Ito's, which colour-blind readers can tell apart. Nothing
depends on colour alone: whatever has one also has a texture, a shape or a dash pattern.
"""

from enum import IntEnum
from typing import NamedTuple

INK = "#26221f"
FAINT_INK = "#6b6259"
PAPER = "#ffffff"
PARCHMENT = "#ede1c3"
EARTH = "#5c3d1e"
WOOD = "#b9803f"

BLUE = "#0072b2"
SKY = "#56b4e9"
GREEN = "#009e73"
YELLOW = "#f0e442"
ORANGE = "#e69f00"
RED = "#d55e00"
PINK = "#cc79a7"
PURPLE = "#5d2e8c"

Dashes = tuple[float, ...]  # on, off, ... in line widths; empty for a solid line
SOLID: Dashes = ()
DASHED: Dashes = (2.2, 1.2)
DOTTED: Dashes = (0.8, 1.1)
DASH_DOT: Dashes = (3.2, 1.0, 0.8, 1.0)

# The least size of a square, in points, at which each kind of detail is worth drawing.
LINES_FROM = 2.5
TEXTURES_FROM = 5.5
NUMBERS_FROM = 13.0
SMALL_PRINT_FROM = 18.0


class Finish(NamedTuple):
    """What a picture is to have on it, and how it is inked."""

    tokens: bool = True  # and the markers of places
    walls: bool = True  # and doors, over art that has its own
    save_ink: bool = False


class Layer(IntEnum):
    """What lies over what."""

    GROUND = 1
    SHADE = 2
    TEXTURE = 3
    GRID = 4
    RELIEF = 5
    WALLS = 6
    NUMBERS = 7
    ROUTE = 8
    TOKENS = 9
    MARKS = 10
    LABELS = 11
