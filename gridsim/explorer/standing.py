"""No edit leaves a creature where the rules would not let it start."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import MapError, SquareError
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.terrain import standing
from gridsim.planning.explain.obstacles import unfit
from gridsim.planning.pathfinder import Pathfinder
from gridsim.rules.sets.loading import Rules
from gridsim.world.areas import with_areas
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface


def check_standing(before: Map, after: Map, rules: Rules) -> None:
    """Of those that an edit touches. One that could not stand before it may stay as it was."""
    for creature in _touched(before, after):
        old = before.find_creature(creature.name)
        if (why := _unfit(after, creature, rules)) and not (
            old and old.at == creature.at and _unfit(before, old, rules)
        ):
            raise MapError(why)


def in_the_way(
    draft: Draft, floor: int, stroke: Mask, symbol: str, rules: Rules
) -> Iterator[tuple[Square, str]]:
    """The squares of a stroke that are needed by what stands on them, and what that is."""
    map, terrain = draft.pictured, draft.legend[symbol]
    if terrain.bears:
        return
    floors, index = list(map.floors), list(draft.legend).index(symbol)
    floors[floor] = replace(floors[floor], terrain=np.where(stroke, index, floors[floor].terrain))
    painted = with_areas(replace(map, floors=tuple(floors)), draft.map.areas)
    for square, what in standing(map):
        if square.floor == floor and stroke[square[:2]]:
            creature = map.find_creature(what)
            if terrain.surface is Surface.WALL or (
                _unfit(painted, creature, rules) if creature else painted.is_open_air(square)
            ):
                yield square, what


def _unfit(map: Map, creature: Creature, rules: Rules) -> str:
    finder = Pathfinder(map, creature, rules=rules, secret_doors=True)
    planner, square = finder.planner_for(creature, None), creature.squares[0]
    if why := unfit(planner, square):
        return f"{creature.name} could not stand there: {why}."
    try:
        planner.start_node(square)  # which has its altitude
    except SquareError as error:
        return str(error)
    return ""


def _touched(before: Map, after: Map) -> Iterable[Creature]:
    """Those that have changed, or have other ground or walls under or round them."""
    if after.heights.shape != before.heights.shape:
        return ()
    changed = (before.heights != after.heights) | (before.open_air != after.open_air)
    changed |= before.layer(lambda each: each.blocks) != after.layer(lambda each: each.blocks)
    under = changed.any(axis=0)
    walled = np.zeros_like(changed)
    for floor, (old, new) in enumerate(zip(before.floors, after.floors, strict=True)):
        for wall in set(new.walls) - set(old.walls):
            left, top = np.min(wall.points, axis=0).clip(0).astype(int)
            right, bottom = np.max(wall.points, axis=0).clip(0).astype(int)
            walled[floor, top : bottom + 1, left : right + 1] = True

    def is_touched(creature: Creature) -> bool:
        return before.find_creature(creature.name) != creature or any(
            under[row, column] or (creature.span > 1 and walled[floor, row, column])
            for row, column, floor in creature.squares
        )

    return (creature for creature in after.creatures if creature.at and is_touched(creature))
