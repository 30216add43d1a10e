"""Where a question starts and ends."""

from typing import NamedTuple

from gridsim.rules.turns.model import State
from gridsim.search.position import Position
from gridsim.world.creature import Creature
from gridsim.world.squares import Square

# A square, or a creature to get within reach of.
Target = Square | Creature


class Journey(NamedTuple):
    start: Square
    goal: Target | None = None  # None for a reach, which is to anywhere
    via: tuple[Target, ...] = ()
    midway: tuple[State, Position] | None = None  # how it is at the start, if not fresh
    aloft: bool = False  # whether a flier is at its goal at any altitude
