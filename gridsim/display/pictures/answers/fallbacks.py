"""A plan's fallbacks: where each failure leaves the creature, and its way on from there."""

from collections import defaultdict
from dataclasses import dataclass

from gridsim.base.words import counted, percent
from gridsim.display.pictures.answers.overlays import Marks
from gridsim.display.pictures.answers.routes import PENS, draw_line
from gridsim.display.pictures.canvas.board import Board
from gridsim.planning.answers.plan import Fallback, Plan
from gridsim.world.map import Where

_PEN = PENS[1]


@dataclass(frozen=True, eq=False)
class Fallbacks:
    plan: Plan

    def draw(self, board: Board) -> None:
        planned = {(step.start, step.end) for step in self.plan.route.steps}
        told: dict[Where, list[str]] = defaultdict(list)
        for each in self.plan.fallbacks:
            told[each.route.trip.start if each.route else each.square].append(in_brief(each))
            # Most of a way on is the route itself, which is drawn already.
            steps = each.route.steps if each.route else ()
            aside = [step for step in steps if (step.start, step.end) not in planned]
            if draw_line(board, aside, _PEN):
                board.key("the way on after a failure", _PEN.swatch)
        labels = {square: "\n".join(lines) for square, lines in told.items()}
        Marks(labels, "where a failed roll leaves it", _PEN.colour, "diamond").draw(board)


def in_brief(fallback: Fallback) -> str:
    turns = fallback.expected_turns
    when = "never arrives" if turns is None else counted(round(turns, 1), "turn") + " in all"
    return f"fails {percent(fallback.chance)}: {when}"
