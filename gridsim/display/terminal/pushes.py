"""The marks that put a shove on the map."""

import numpy as np

from gridsim.calc.push import Push
from gridsim.display.terminal.answers import ROLL, STOP, WALK, TextOverlay
from gridsim.display.terminal.pen import Mark, Pen, keyed
from gridsim.display.terminal.window import Window, bounds
from gridsim.world.squares import COMPASS, Square

_SURROUNDINGS = 8  # squares to show on each side, where the map has to be cropped


def push_overlay(push: Push) -> TextOverlay:
    map = push.map
    start = map.locate(push.start)

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        arrow = keyed(
            f" {pen.glyphs.arrows[COMPASS.index(push.direction)]}", WALK, "Answer", "pushed"
        )
        found = {name: arrow for ending in push.outcomes for name in ending.squares}
        for ending in push.outcomes:
            if ending.falls:
                found[ending.square] = keyed(" !", ROLL, "Answer", "may fall here")
            elif ending.feet and not ending.hanging:
                found[ending.square] = keyed(" X", STOP, "Answer", "may end here")
        found[push.start] = arrow
        return {map.locate(name): mark for name, mark in found.items()}

    passed = [map.locate(name) for ending in push.outcomes for name in ending.squares]
    corners = np.array(passed)[:, :2]
    rows, columns = np.concatenate([corners - _SURROUNDINGS, corners + _SURROUNDINGS]).T
    return TextOverlay(map, start, bounds(rows, columns), marks, rules=push.rules)
