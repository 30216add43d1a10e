"""The marks that put cover and threats on the map."""

import numpy as np

from gridsim.display.terminal.answers import DASH, ROLL, STOP, WALK, TextOverlay
from gridsim.display.terminal.pen import KeyItem, Mark, Pen, filled, keyed
from gridsim.display.terminal.window import Window, bounds
from gridsim.tactics.cover import Cover, CoverMap
from gridsim.tactics.spots import MOST_SPOTS
from gridsim.tactics.threats import Threats
from gridsim.world.squares import Square

_SURROUNDINGS = 60  # squares to show on each side, if there is room
_COVER_INKS = (WALK, filled(152), DASH, ROLL, filled(245))


def threats_overlay(threats: Threats) -> TextOverlay:
    map = threats.map
    best = [map.locate(spot.square) for spot in threats.spots[:MOST_SPOTS] if threats.dangers]

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        found = {}
        for floor in range(len(map.floors)):
            melee, _, anyone = (window.cut(each[floor]).ravel().tolist() for each in threats.counts)
            for square, near, count in zip(window.squares(floor), melee, anyone, strict=True):
                if count:
                    sign, ink, how = ("!", ROLL, "in melee") if near else ("*", DASH, "at range")
                    key = KeyItem("Answer", f"{sign}N", f"threatened {how}, by N in all", ink)
                    found[square] = Mark(f"{sign}{min(count, 99):<2}", ink, (key,))
        key = KeyItem("Answer", "@1", "the best square, and so on", STOP)
        return found | {at: Mark(f"@{rank} ", STOP, (key,)) for rank, at in enumerate(best, 1)}

    start = threats.ours[0].squares[0]
    return TextOverlay(map, start, _round(start), marks, rules=threats.rules)


def cover_overlay(cover: Cover | CoverMap) -> TextOverlay:
    map, start = cover.map, cover.shooter.squares[0]
    ends = {start: keyed(" @ ", STOP, "Answer", "attacker")}
    if isinstance(cover, Cover):
        ends[cover.victim.squares[0]] = keyed(" X ", STOP, "Answer", "target")
        return TextOverlay(map, start, _round(*ends, margin=8), lambda *_: ends, rules=cover.rules)

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        rules = cover.rules.cover
        signs = (f" {pen.glyphs.walk}", *(f"{bonus:+}".ljust(3) for bonus in rules.bonuses), " x")
        kinds = [
            keyed(sign, ink, "Answer", f"{name} cover")
            for sign, ink, name in zip(signs, _COVER_INKS, ("no", *rules.names[1:]), strict=True)
        ]
        found = {
            square: kinds[degree]
            for floor, degrees in enumerate(cover.degrees)
            for square, degree in zip(window.squares(floor), window.cut(degrees).flat, strict=True)
            if degree >= 0
        }
        unseen = keyed(" ? ", filled(250), "Answer", "cannot be seen")
        hidden = map.squares_at(np.flatnonzero(cover.obscured))
        return found | {square: unseen for square in hidden if square in found} | ends

    return TextOverlay(map, start, _round(start), marks, rules=cover.rules)


def _round(*squares: Square, margin: int = _SURROUNDINGS) -> Window:
    corners = np.array(squares)[:, :2]
    return bounds(*np.concatenate([corners - margin, corners + margin]).T)
