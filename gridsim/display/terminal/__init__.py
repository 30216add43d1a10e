"""A map drawn in text, with an answer on it."""

from gridsim.display.captions import rules_to_draw
from gridsim.display.terminal.answers import (
    TextOverlay,
    costs_overlay,
    path_overlay,
    reach_overlay,
    route_overlay,
)
from gridsim.display.terminal.edges import edges
from gridsim.display.terminal.ground import relief, terrain_marks
from gridsim.display.terminal.panels import cell, level_of, panels
from gridsim.display.terminal.pen import SQUARE_WIDTH, KeyItem, Pen
from gridsim.display.terminal.sheet import grid_lines, key_lines
from gridsim.display.terminal.tokens import creature_marks, landmarks
from gridsim.display.terminal.window import Window, framed
from gridsim.planning.answers.answer import Answer
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map, Where
from gridsim.world.squares import Square

__all__ = ["Drawable", "Pen", "costs_overlay", "draw"]

Drawable = Map | Answer | TextOverlay


def draw(thing: Drawable, pen: Pen | None = None, around: Where | None = None) -> str:
    """The map and its key. One too big for the pen is cropped to the answer, or `around` here."""
    pen = pen or Pen()
    overlay = _overlay(thing)
    map, rules = overlay.map, rules_to_draw(overlay.map, overlay.rules)
    window = _window(overlay, rules, pen, None if around is None else map.locate(around))
    answer = overlay.marks(window, pen)
    tokens = creature_marks(map, window, pen)
    marks = landmarks(map, window, pen) | answer | tokens

    grids = panels(map, window, answer | tokens)
    walls = [edges(map.floors[panel.floor], panel.window, rules, pen) for panel in grids]
    gaps = set(window.columns) if overlay.spaced else set()
    gaps |= {column for each in walls for _, column in each.west}
    levels = [level_of(map, panel) for panel in grids]
    uneven = (panel for panel, level in zip(grids, levels, strict=True) if level is None)
    heights = relief(map, (square for panel in uneven for square in panel.squares.values()), pen)
    legend = terrain_marks(map, rules, pen)

    lines = [pen.inked(pen.plain(map.title), "1")] if map.title and thing is map else []
    key: list[KeyItem] = []
    for panel, thin, level in zip(grids, walls, levels, strict=True):
        digits = heights if level is None else {}
        cells = {
            spot: cell(map, square, marks.get(square), legend, digits)
            for spot, square in panel.squares.items()
        }
        if panel.floor:
            name = pen.inked(f"@{pen.plain(map.floors[panel.floor].name)}", "1")
            lines += [""] * bool(lines) + [name if level is None else f"{name}, at {level} ft"]
        lines += grid_lines(cells, thin, panel.window, gaps, pen)
        for mark in (*cells.values(), *thin.west.values(), *thin.north.values()):
            key += mark.key
        for floor, extent in panel.laid_over.items():
            key.append(KeyItem("Floors", f"@{pen.plain(map.floors[floor].name)}", f"over {extent}"))
    shown = set(key)
    key = [*(each for mark in heights.values() for each in mark.key if each in shown), *key]
    return "\n".join((*lines, "", *key_lines(key, pen), *_cropping(map, window)))


def _overlay(thing: Drawable) -> TextOverlay:
    match thing:
        case TextOverlay():
            return thing
        case Route():
            return route_overlay(thing)
        case Options():
            return route_overlay(thing[0])
        case Odds():
            return route_overlay(thing.route)
        case Reach():
            return reach_overlay(thing)
        case Path():
            return path_overlay(thing)
        case Answer():  # which a route need not wait for
            from gridsim.display.terminal.rounds import played_overlay
            from gridsim.rounds.answers import Played

            assert isinstance(thing, Played)
            return played_overlay(thing)
    start = next((each.at for each in thing.creatures if each.at), Square(0, 0))
    return TextOverlay(thing, start, _everywhere(thing, start), lambda window, pen: {})


def _everywhere(map: Map, centre: Square) -> Window:
    """A window centred here that is larger than the map, so that all the room is used."""
    reach = max(map.shape)
    return Window(*(range(middle - reach, middle + reach + 1) for middle in centre[:2]))


def _window(overlay: TextOverlay, rules: RuleSet, pen: Pen, around: Square | None) -> Window:
    map = overlay.map
    free = pen.width - len(str(map.shape[0])) - 2
    wanted = overlay.extent if around is None else _everywhere(map, around)
    keep = around or overlay.start
    if overlay.spaced:
        return framed(map.shape, (pen.height, max(1, free // (SQUARE_WIDTH + 1))), wanted, keep)
    window = framed(map.shape, (pen.height, max(1, free // SQUARE_WIDTH)), wanted, keep)
    # Thin walls take room too, but how much is known only once there is a window to look in.
    gaps = {column for floor in map.floors for _, column in edges(floor, window, rules, pen).west}
    if len(window.columns) * SQUARE_WIDTH + len(gaps) <= free + 1:
        return window
    room = max(1, free // (SQUARE_WIDTH + 1), (free - len(gaps)) // SQUARE_WIDTH)
    return framed(map.shape, (pen.height, room), wanted, keep)


def _cropping(map: Map, window: Window) -> list[str]:
    rows, columns = map.shape
    if window.shape == (rows, columns):
        return []
    return [f"Cropped to {window} of a map {columns} squares wide and {rows} high."]
