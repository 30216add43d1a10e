"""Thin walls and doors, drawn on the sides of the squares that they part."""

from typing import NamedTuple

import numpy as np

from gridsim.display.terminal.ground import DOOR_INK
from gridsim.display.terminal.pen import KeyItem, Mark, Pen
from gridsim.display.terminal.window import Window
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import COMPASS
from gridsim.world.terrain import Door
from gridsim.world.walls import barriers

_DOOR_SIGNS = {"open": "/", "closed": "+", "stuck": "=", "locked": "L"}


class Edges(NamedTuple):
    """Marks by the (row, column) of the square to the east of each, or to the south."""

    west: dict[tuple[int, int], Mark]
    north: dict[tuple[int, int], Mark]

    def joint(self, row: int, column: int, pen: Pen) -> str:
        """What is drawn at a square's top left corner."""
        arms = (
            (row - 1, column) in self.west,
            (row, column) in self.north,
            (row, column) in self.west,
            (row, column - 1) in self.north,
        )
        return pen.glyphs.joints[sum(arm << bit for bit, arm in enumerate(arms))]


def edges(floor: Floor, window: Window, pen: Pen) -> Edges:
    """The sides that a floor's thin walls bar, so that a curved wall is drawn as it plays."""
    # One square more all round, for the walls on the window's own border.
    top, left = window.rows.start - 1, window.columns.start - 1
    shape = rows, columns = len(window.rows) + 2, len(window.columns) + 2
    kinds: dict[Door | None, list[Wall]] = {}
    for wall in floor.walls:
        xs, ys = zip(*wall.points, strict=True)
        if max(xs) > left and min(xs) < left + columns and max(ys) > top and min(ys) < top + rows:
            points = tuple((x - left, y - top) for x, y in wall.points)
            kinds.setdefault(wall.door, []).append(Wall(points))

    found = Edges({}, {})
    # Solid walls last, as one that overlaps a door bars it.
    for door in sorted(kinds, key=lambda door: (door is None, bool(door and door.shut))):
        part = Floor("", np.zeros(shape, np.uint8), np.zeros(shape, np.int16), tuple(kinds[door]))
        crossed = barriers(part).crossed
        west, north = _marks(door, pen)
        for row, column in np.argwhere(crossed[COMPASS.index("west"), 1:-1, 1:]).tolist():
            found.west[top + 1 + row, left + 1 + column] = west
        for row, column in np.argwhere(crossed[COMPASS.index("north"), 1:, 1:-1]).tolist():
            found.north[top + 1 + row, left + 1 + column] = north
    return found


def _marks(door: Door | None, pen: Pen) -> tuple[Mark, Mark]:
    """How a wall or door looks running north to south, and west to east."""
    upright, level = pen.glyphs.joints[1], pen.glyphs.joints[2]
    if door is None:
        key = (KeyItem("Walls", upright, "thin wall"),)
        return Mark(upright, "", key), Mark(level * 3, "", key)
    sign = "S" if door.secret else _DOOR_SIGNS[door.state]
    key = (KeyItem("Walls", sign, "secret door" if door.secret else str(door), DOOR_INK),)
    return Mark(sign, DOOR_INK, key), Mark(f"{level}{sign}{level}", DOOR_INK, key)
