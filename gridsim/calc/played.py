"""A climb or a swim played out on a map made for it, so that the answer is that of `odds`."""

from dataclasses import replace
from math import ceil

import numpy as np

from gridsim.base.limits import MAX_EXPECTED_TURNS
from gridsim.planning.chances import keeping_to
from gridsim.planning.pathfinder import Pathfinder
from gridsim.rules.sets.schema import RuleSet
from gridsim.search.best_play.tables import LEGS
from gridsim.world.creature import Creature
from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import BUILT_IN, Surface, Terrain


def played_out(
    rules: RuleSet, creature: Creature, terrain: Terrain, feet: int, dash: bool
) -> tuple[float, float]:
    """The turns, or actions, that so many feet of this terrain take, and the chance of a fall."""
    squares, rise = ceil(feet / SQUARE_FEET), SQUARE_FEET * (terrain.surface is Surface.CLIMB)
    row = np.arange(squares + 1, dtype=np.int16)[None]
    floor = Floor("", np.where(row, len(BUILT_IN), 0).astype(np.uint8), row * rise)
    # It starts on its feet, fits the row, and has no other way across.
    creature = replace(creature, at=None, prone=False, size="medium", fly_speed=0)
    finder = Pathfinder(Map((floor,), (*BUILT_IN, terrain)), creature, rules=rules, jumps="none")
    policy = keeping_to(finder.route((0, 0), (0, squares), dash, risk=1))
    legs = round(float(policy.worth[0, LEGS]), 10)
    unfallen = np.ones(policy.chance.shape, bool)
    for position in range(len(policy.worth) if rise else 0):
        for branch in policy.branches(position):
            unfallen[position, branch.slot] = not branch.fallen or branch.landing.hanging
    if unfallen.all():
        return legs, 0.0
    return legs, round(1 - sum(policy.chances(MAX_EXPECTED_TURNS, unfallen)), 12) + 0.0
