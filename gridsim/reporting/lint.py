"""Things on a map that were probably typed by mistake."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Mask, greatest, shifted
from gridsim.reporting.square_set import SquareSet
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import Surface
from gridsim.world.walls.barriers import is_tall, walled_off

_MOST = 100  # of a kind: more than this are a pattern, and no slip
_SPIKE = 15  # feet


class LintWarning(NamedTuple):
    kind: str  # leak, door or height
    area: SquareSet
    words: str


def lint(map: Map, rules: RuleSet) -> Iterator[LintWarning]:
    if rules.steps.diagonals != "none":
        yield from _leaks(map)
    yield from _idle_doors(map)
    yield from _spikes(map)


def _leaks(map: Map) -> Iterator[LintWarning]:
    """Two banks that touch at a corner, with a river or chasm across it."""
    dry = map.layer(lambda terrain: terrain.surface is Surface.GROUND and not terrain.blocks)
    gap = map.layer(lambda terrain: terrain.surface in (Surface.WATER, Surface.AIR))
    gap[1:] &= map.layer(lambda terrain: terrain.surface is Surface.WATER)[1:]
    # A pool or two is no river: both sides must run on, or meet a wall or the edge.
    closed = gap | map.layer(lambda terrain: terrain.blocks)
    runs_on = gap & (sum(shifted(closed, *way, True).astype(np.int8) for way in DIRECTIONS) > 1)
    for across in (1, -1):
        leaks = dry & shifted(dry, 1, across) & shifted(runs_on, 0, across) & shifted(runs_on, 1, 0)
        leaks &= np.abs(shifted(map.heights, 1, across) - map.heights) <= SQUARE_FEET
        for start in _few(map, leaks):
            end = Square(start.row + 1, start.column + across, start.floor)
            centres = (np.array([(at.column, at.row)]) + 0.5 for at in (start, end))
            if not walled_off(map.floors[start.floor], *centres, by=is_tall)[0]:
                what = map.terrain_at(start._replace(row=end.row)).name
                words = (
                    f"Anyone can step over the {what} at the corner from {map.name(start)} to "
                    f"{map.name(end)}: if that leak is a slip, make either square {what}."
                )
                yield LintWarning(
                    "leak", SquareSet(map, np.array([map.cell(start), map.cell(end)])), words
                )


def _idle_doors(map: Map) -> Iterator[LintWarning]:
    """A door with nothing but level ground all round it."""
    walls = map.layer(lambda terrain: terrain.surface is not Surface.GROUND or bool(terrain.door))
    posts = sum(
        (shifted(walls, *way, True) | (shifted(map.heights, *way) != map.heights)).astype(np.int8)
        for way in DIRECTIONS
    )
    for square in _few(map, map.layer(lambda terrain: terrain.shut) & (posts == 0)):
        if not any(is_tall(wall) for wall in map.floors[square.floor].walls):
            what, name = map.terrain_at(square).name, map.name(square)
            words = f"The {what} at {name} stands in no wall, so anyone can walk round it."
            yield LintWarning("door", SquareSet(map, np.array([map.cell(square)])), words)


def _spikes(map: Map) -> Iterator[LintWarning]:
    """One square of plain ground, far above or below the level ground all round it."""
    plain = np.stack([floor.terrain == 0 for floor in map.floors])
    highest, lowest = greatest(map.heights, DIRECTIONS), -greatest(-map.heights, DIRECTIONS)
    lone = plain & ~greatest(~plain, DIRECTIONS, True) & (highest == lowest)
    for square in _few(map, lone & (np.abs(map.heights - highest) >= _SPIKE)):
        rise = map.height_at(square) - int(highest.flat[map.cell(square)])
        words = (
            f"{map.name(square)} is {abs(rise)} ft {'above' if rise > 0 else 'below'} everything "
            "round it: check that its height is meant."
        )
        yield LintWarning("height", SquareSet(map, np.array([map.cell(square)])), words)


def _few(map: Map, mask: Mask) -> list[Square]:
    return map.squares_at(np.flatnonzero(mask)) if mask.sum() <= _MOST else []
