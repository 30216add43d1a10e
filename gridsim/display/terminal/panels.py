"""Which floors share a grid, and what each square of that grid shows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gridsim.display.terminal.ground import heights_of
from gridsim.display.terminal.pen import SQUARE_WIDTH, Mark, columns_of
from gridsim.display.terminal.window import Window, bounds
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface

SMALL_FLOOR = 16  # squares: a bridge or a platform, not a storey


class Panel(NamedTuple):
    """One grid of the drawing."""

    floor: int
    window: Window
    squares: dict[tuple[int, int], Square]  # the square seen at each (row, column)
    laid_over: dict[int, Window]  # the small floors that it also shows, and where


def panels(map: Map, window: Window, marked: Mapping[Square, Mark]) -> list[Panel]:
    """A grid for each storey. A small floor lies on the first, unless it would hide something."""
    ground = Panel(0, window, {square[:2]: square for square in window.squares(0)}, {})
    found = [ground]
    solid = np.array([terrain.surface is not Surface.AIR for terrain in map.legend])
    for index, floor in enumerate(map.floors[1:], 1):
        built = solid[window.cut(floor.terrain)].ravel().tolist()
        squares = {
            square[:2]: square
            for square, is_built in zip(window.squares(index), built, strict=True)
            if is_built or square in marked
        }
        if not squares:
            continue
        extent = bounds(*np.array(list(squares)).T)
        hidden = (ground.squares[spot] for spot in squares)
        small = len(squares) <= SMALL_FLOOR and not (floor.walls or map.stands_on_rock)
        if small and not any(square in marked or square.floor for square in hidden):
            ground.squares.update(squares)
            ground.laid_over[index] = extent
        else:
            found.append(Panel(index, Window(extent.rows, window.columns), squares, {}))
    return (found[1:] or found) if map.stands_on_rock else found


def level_of(map: Map, panel: Panel) -> int | None:
    """The height of a flat upper storey, which is said once and not in every square."""
    heights = set(heights_of(map, panel.squares.values())) if panel.floor else set()
    return heights.pop() if len(heights) == 1 else None


def cell(
    map: Map, square: Square, mark: Mark | None, legend: list[Mark], digits: Mapping[int, Mark]
) -> Mark:
    """A square at its full width: its mark or else its terrain, then its height."""
    index = int(map.floors[square.floor].terrain[square.row, square.column])
    text, ink, key = mark or legend[index]
    if columns_of(text) < SQUARE_WIDTH:
        digit = digits.get(map.height_at(square)) if map.legend[index].bears else None
        text, key = (text + digit.text, key + digit.key) if digit else (f"{text} ", key)
    return Mark(text, ink, key)
