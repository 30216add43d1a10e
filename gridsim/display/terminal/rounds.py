"""The heat map of everyone moving."""

from gridsim.display.terminal.answers import DASH, ROLL, STOP, WALK, TextOverlay, extent_of
from gridsim.display.terminal.ground import terrain_marks
from gridsim.display.terminal.pen import KeyItem, Mark, Pen, keyed
from gridsim.display.terminal.window import Window
from gridsim.rounds.answers import Chase, Play, Played, Race
from gridsim.world.squares import Square

_FAINT = 0.05  # a share of runs that is not worth a mark


def played_overlay(answer: Played) -> TextOverlay:
    """Where the blows fall, or the catches; and where else anyone goes."""
    map, hot, meaning = answer.map, dict[str, float](), ""
    if isinstance(answer, Play):
        hot, meaning = answer.melee_squares, "% of runs with melee there"
    elif isinstance(answer, Chase):
        meaning = "% of runs with the catch here"
        for catch in answer.catches:
            hot[catch.square] = hot.get(catch.square, 0) + catch.share
    used = {map.locate(name): share for name, share in answer.used_squares.items()}
    goals = [map.locate(answer.goal_square)] if isinstance(answer, Race | Chase) else []

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        walked = keyed(f" {pen.glyphs.walk}", WALK, "Answer", "walked on")
        legend, found = terrain_marks(map, answer.rules, pen), {}
        for square in (square for square, share in used.items() if share >= _FAINT):
            found[square] = walked
            # A door or a bridge is still seen.
            if symbol := int(map.floors[square.floor].terrain[square[:2]]):
                text, _, its = legend[symbol]
                found[square] = Mark(pen.glyphs.walk + text.strip()[:1], WALK, walked.key + its)
        key = (KeyItem("Answer", "5, 10...", meaning),)
        for name, share in hot.items():
            if share >= _FAINT:
                ink = ROLL if share >= 0.5 else DASH
                found[map.locate(name)] = Mark(f"{100 * share:3.0f}", ink, key)
        return found | dict.fromkeys(goals, keyed(" X ", STOP, "Answer", "goal"))

    centre = map.locate(next(iter(hot))) if hot else next(iter([*goals, *used]))
    return TextOverlay(
        map, centre, extent_of([centre, *goals, *used]), marks, bool(hot), answer.rules
    )
