"""Where a creature on a route falls to, when a roll goes badly."""

from collections.abc import Sequence

import numpy as np

from gridsim.planning.answers.route import Step, Trip
from gridsim.world.columns import Fall, fall_from, is_fall
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Surface


def drop_beside(trip: Trip, square: Square, height: int) -> Fall | None:
    """The longest fall from a side of the creature's space, if there is one."""
    rows, columns = trip.map.shape
    span = trip.creature.span
    beside = (
        Square(square.row + down * step, square.column + across * step, square.floor)
        for down, across in DIRECTIONS[::2]
        for step in [span if down + across > 0 else 1]
    )
    on_map = [at for at in beside if 0 <= at.row < rows and 0 <= at.column < columns]
    return _longest(trip, on_map, height)


def jumped_over(step: Step) -> list[Square]:
    """The squares between a jump's ends."""
    down, across = step.end.row - step.start.row, step.end.column - step.start.column
    top = max(step.start.floor, step.end.floor)
    return [
        Square(
            step.start.row + int(np.sign(down)) * n,
            step.start.column + int(np.sign(across)) * n,
            top,
        )
        for n in range(1, max(abs(down), abs(across)))
    ]


def fall_short(trip: Trip, step: Step, height: int) -> Fall | None:
    """The fall of a failed jump, into the last of its gap. None if it crosses no gap."""
    falls = (_longest(trip, [square], height) for square in reversed(jumped_over(step)))
    return next(filter(None, falls), None)


def foot_of_climb(trip: Trip, steps: Sequence[Step], done: int) -> tuple[int, Fall]:
    """Where a climber lands who falls after this many steps: how many are then done, and the fall.

    It is the lower of the two places where the climb meets firm ground.
    """

    def hanging(done: int) -> bool:
        step = steps[done - 1]
        return not step.arrives or trip.map.terrain_at(step.end).surface is Surface.CLIMB

    before = next(at for at in range(done, -1, -1) if at == 0 or not hanging(at))
    after = next(
        at for at in range(done + 1, len(steps) + 1) if at == len(steps) or not hanging(at)
    )
    foot = min(before, after, key=lambda at: altitude(trip, steps, at))
    square = steps[foot - 1].end if foot else trip.start
    feet = max(0, altitude(trip, steps, done) - altitude(trip, steps, foot))
    return foot, Fall(square, feet)


def altitude(trip: Trip, steps: Sequence[Step], done: int) -> int:
    """How high the creature is after this many steps."""
    return steps[done - 1].altitude if done else trip.map.height_at(trip.start)


def _longest(trip: Trip, squares: Sequence[Square], height: int) -> Fall | None:
    falls = [
        fall_from(trip.map, at, height) for at in squares if not trip.map.terrain_at(at).blocks
    ]
    real = (fall for fall in falls if is_fall(fall))
    return max(real, key=lambda fall: np.inf if fall.feet is None else fall.feet, default=None)
