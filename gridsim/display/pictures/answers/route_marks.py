"""What happens along a route: the ends of turns and actions, checks, attacks and damage."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from gridsim.base.words import figure, listed
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Points, Stroke, discs, lettering, moved
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.style import BLUE, PAPER, RED, Layer
from gridsim.planning.answers.route import Route, Step
from gridsim.rules.costing.creatures import attack_name
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.world.squares import Square

# Each badge, and the corner of the square it takes.
_BADGES = {
    "check": (motifs.DIE, (0.36, -0.36)),
    "attack": (motifs.ATTACK, (-0.36, -0.36)),
    "damage": (motifs.HARM, (0.36, 0.38)),
}


class RouteMarks:
    """The marks of all the routes in a picture, kept off one another and said only once."""

    def __init__(self, board: Board, size: float) -> None:
        self.board, self.size = board, size
        self._discs = np.empty((0, 2))
        self._said: set[tuple[str, Square]] = set()

    def draw(self, route: Route, points: Points, colour: str) -> None:
        """`points` are where its steps end, and NaN off the sheet."""
        self._turn_ends(route.steps, points, colour)
        self._events(route.steps, points, colour, attack_name(route.trip.rules))
        for step, point in zip(route.steps, points, strict=True):
            if step.kind == Kind.DISENGAGE and point[0] >= 0 and self.size < 3:
                self.board.label("Disengage", point, 0.45 * self.size, colour)

    def _turn_ends(self, steps: Sequence[Step], points: Points, colour: str) -> None:
        """A numbered disc where each turn ends, or on a large map as many as there is room for."""
        board, size = self.board, self.size
        ends: list[tuple[int, Points]] = []
        actions = []
        room = 0.45 * size if size <= 1.3 else 2.5 * size
        for n in np.flatnonzero(np.isfinite(points[:, 0]))[::-1]:
            if n == len(steps) - 1 or steps[n + 1].turn != steps[n].turn:
                if not ends or np.hypot(*(points[n] - ends[-1][1])) >= room:
                    ends.append((steps[n].turn, points[n]))
                    if steps[n].gait == Gait.FLY and size <= 2:
                        board.label(f"flying at {steps[n].altitude} ft", points[n], 0.35 * size)
            elif steps[n + 1].action != steps[n].action and size <= 2:
                actions.append(points[n])
        if actions:
            board.stamp("action ends", [(dot(colour), np.array(actions))], Layer.TOKENS, size)
            board.key("end of an action", Swatch(motif=moved(dot(BLUE), scale=1.3)))
        if ends:
            spots = np.array([self._clear_of_others(point) for _, point in ends])
            numbered = (
                (disc(colour, str(turn)), spot) for (turn, _), spot in zip(ends, spots, strict=True)
            )
            board.stamp("turn ends", numbered, Layer.MARKS + 0.5, size)
            board.reserve(spots, 0.33 * size, 12)
            board.key("end of a turn", Swatch(motif=moved(disc(BLUE, "1"), scale=1.3)))
            self._discs = np.vstack([self._discs, spots])

    def _clear_of_others(self, point: Points) -> Points:
        """Beside the point, if another route's turn ends on it."""
        ways = np.array([(0, 0), (0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (0, 2)])
        spots = point + np.concatenate([ways * 0.2, ways * 0.4, ways * 0.6]) * self.size
        spots = spots.clip(0, self.board.layout.shape[::-1])
        apart = np.linalg.norm(spots[:, None] - self._discs, axis=2).min(axis=1, initial=np.inf)
        return np.array(spots[np.argmax(apart >= 0.54 * self.size)])

    def _events(self, steps: Sequence[Step], points: Points, colour: str, attack: str) -> None:
        """A badge beside the line, and words. A check made again and again is said once."""
        board, marks = self.board, defaultdict(list)
        told: set[str] = set()
        eventful = [n for n, step in enumerate(steps) if events_of(step) and points[n, 0] >= 0]
        runs = groupby(
            enumerate(eventful), lambda each: (each[1] - each[0], events_of(steps[each[1]]))
        )
        for (_, events), run in runs:
            indexes = [n for _, n in run]
            words = "\n".join(events.values()) + f", {len(indexes)} times" * (len(indexes) > 1)
            if (words, steps[indexes[0]].end) in self._said:
                continue
            self._said.add((words, steps[indexes[0]].end))
            for name in reversed(events):
                spots = points[indexes] + np.array(_BADGES[name][1]) * self.size
                inset = 0.27 * self.size
                spots = spots.clip(inset, np.array(board.layout.shape[::-1]) - inset)
                marks[name].append(spots)
            if self.size < 3 or words not in told:  # from afar, once for the whole route
                board.label(words, spots[0], 0.3 * self.size, colour if "check" in events else RED)
            told.add(words)
        for name, found in marks.items():
            badge, spots = _BADGES[name][0], np.concatenate(found)
            called = attack if name == "attack" else name
            board.stamp(called, [(badge, spots)], Layer.MARKS, self.size)
            board.reserve(spots, 0.25 * self.size, 12)
            board.key(called, Swatch(motif=moved(badge, scale=1.6)))


def disc(colour: str, text: str = "") -> Motif:
    plate = Stroke(discs((0, 0, 0.3)), colour, PAPER, 0.06)
    return (plate, *lettering(text, 0.38, PAPER, room=0.46)) if text else (plate,)


def dot(colour: str) -> Motif:
    return (Stroke(discs((0, 0, 0.135)), PAPER, colour, 0.055),)


def events_of(step: Step) -> dict[str, str]:
    events = {}
    if step.risky_checks:
        events["check"] = "\n".join(map(str, step.risky_checks))
    if step.provokes:
        events["attack"] = f"provokes {listed(step.provokes)}"
    if step.damage:
        events["damage"] = f"{figure(step.damage)} damage"
    return events
