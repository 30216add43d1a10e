"""Thin walls and doors, drawn on the sides of the squares that they part."""

from typing import NamedTuple

import numpy as np

from gridsim.display.captions import wall_caption
from gridsim.display.terminal.ground import DOOR_INK
from gridsim.display.terminal.pen import KeyItem, Mark, Pen
from gridsim.display.terminal.window import Window
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import COMPASS
from gridsim.world.walls.barriers import barriers

_DOOR_SIGNS = {"open": "/", "closed": "+", "stuck": "=", "locked": "L"}
_SIGNS = {"window": "0", "bars": "8", "arrow slit": "!", "curtain": ")", "screen": "("}
_SIGNS |= {"low wall": "i", "fence": "x", "wall": "I", "wall of force": "%"}


class EdgeMarks(NamedTuple):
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


def edges(floor: Floor, window: Window, rules: RuleSet, pen: Pen) -> EdgeMarks:
    """The sides that a floor's thin walls bar, so that a curved wall is drawn as it plays."""
    # One square more all round, for the walls on the window's own border.
    top, left = window.rows.start - 1, window.columns.start - 1
    shape = rows, columns = len(window.rows) + 2, len(window.columns) + 2
    kinds: dict[Wall, list[Wall]] = {}
    for wall in floor.walls:
        xs, ys = zip(*wall.points, strict=True)
        if max(xs) > left and min(xs) < left + columns and max(ys) > top and min(ys) < top + rows:
            points = tuple((x - left, y - top) for x, y in wall.points)
            kinds.setdefault(wall.kind, []).append(Wall(points))

    found = EdgeMarks({}, {})
    for kind in sorted(kinds, key=_strength):
        # A one-way wall is drawn as the steps that it bars, with an arrow against them.
        walls = tuple(wall._replace(one_way=kind.one_way) for wall in kinds[kind])
        crossed = barriers(Floor("", np.zeros(shape, np.uint8), np.zeros(shape, np.int16), walls))[
            0
        ]
        for way, marks, steps in (
            ("east", found.west, crossed[COMPASS.index("west"), 1:-1, 1:]),
            ("west", found.west, crossed[COMPASS.index("east"), 1:-1, :-1]),
            ("south", found.north, crossed[COMPASS.index("north"), 1:, 1:-1]),
            ("north", found.north, crossed[COMPASS.index("south"), :-1, 1:-1]),
        ):
            mark = _mark(kind, way, rules, pen)
            for row, column in np.argwhere(steps).tolist():
                marks[top + 1 + row, left + 1 + column] = mark
    return found


def _strength(kind: Wall) -> tuple[bool, ...]:
    """Of two on one side of a square, the one that bars more is drawn."""
    return kind.bars_way, kind.height is None, kind.door is None, kind.stops_movement


def _mark(kind: Wall, way: str, rules: RuleSet, pen: Pen) -> Mark:
    """How a wall or door looks that is crossed by going this way."""
    upright, level = pen.glyphs.joints[1], pen.glyphs.joints[2]
    sign, ink, meaning = _SIGNS.get(kind.noun, upright), "", wall_caption(kind, rules)
    if door := kind.door:
        sign, ink = "S" if door.secret else _DOOR_SIGNS[door.state], DOOR_INK
        meaning = "one-way " * kind.one_way + ("secret door" if door.secret else str(door))
    if kind.one_way and not (kind.door and kind.door.secret):
        sign = "^>v<"[COMPASS.index(way) // 2]
    key = (KeyItem("Walls", sign, meaning, ink),)
    if way in ("east", "west"):
        return Mark(sign, ink, key)
    return Mark(level * 3 if sign == upright else f"{level}{sign}{level}", ink, key)
