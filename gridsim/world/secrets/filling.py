"""A floor with some of its rooms made into whatever lies round them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask, shifted
from gridsim.world.floor import Floor
from gridsim.world.regions import near, regions
from gridsim.world.secrets.disguises import is_plain
from gridsim.world.secrets.rooms import steps
from gridsim.world.squares import DIRECTIONS
from gridsim.world.terrain import Surface, Terrain
from gridsim.world.walls.pieces import without_unseen

_OFF_MAP = -1


def filled(floor: Floor, legend: Sequence[Terrain], rooms: Mask, seen: Mask) -> Floor:
    """The floor with no trace of these rooms, their walls, or what stands in them.

    A room in rock becomes rock. One among thin walls, or sticking out into the open, becomes
    the ground or the air beyond it, since a solid block there would be its outline.
    """
    walls = np.array([terrain.surface is Surface.WALL for terrain in legend])
    plain = np.array([is_plain(terrain) for terrain in legend])
    solid = walls[floor.terrain]
    gone = _with_their_walls(rooms, solid, seen)
    patch = np.zeros(gone.shape, np.intp)
    patch[gone] = np.unique(regions(gone)[gone], return_inverse=True)[1]
    count = int(patch.max()) + 1

    inside, outside = _border(gone)
    owner, on_map = patch.flat[inside], outside != _OFF_MAP
    stony = np.where(on_map, solid.flat[outside], solid.flat[inside])
    in_rock = np.bincount(owner, stony, count) >= np.bincount(owner, on_map & ~stony, count)
    kind, in_view = floor.terrain.flat[outside], seen.flat[outside]
    votes = on_map & (stony == in_rock[owner])
    # What lies beyond the room counts for more than what it was entered from.
    weights = votes * np.where(near(seen).flat[outside], 1, 2)
    usual = np.where(in_rock, walls.argmax(), plain.argmax())
    kinds = _commonest(owner, kind, weights * (~in_view | plain[kind]), usual)
    lowest = np.full(count, floor.heights[seen if seen.any() else rooms].min())
    feet = _commonest(owner, floor.heights.flat[outside], weights, lowest)

    terrain = np.where(gone, kinds[patch], floor.terrain).astype(np.uint8)
    heights = np.where(gone, feet[patch], floor.heights).astype(np.int16)
    # The walls of a place that is shut off, but no secret, stay as they were.
    shared = gone & solid & in_rock[patch] & near(~solid & ~rooms)
    terrain[shared], heights[shared] = floor.terrain[shared], floor.heights[shared]
    terrain[_passed(floor, solid, seen) & gone & in_rock[patch]] = plain.argmax()
    return Floor(floor.name, terrain, heights, without_unseen(floor, gone & ~shared, seen))


def _with_their_walls(rooms: Mask, solid: Mask, seen: Mask) -> Mask:
    """The rooms, the walls round them that cannot be seen, and the cores of their pillars."""
    gone = rooms | (solid & near(rooms) & ~near(seen))
    rest = regions(~gone)
    outer = np.concatenate([rest[~gone & (~solid | near(seen))], rest[~gone & _rim(gone)]])
    cores: Mask = solid & ~gone & ~np.isin(rest, outer)
    return gone | cores


def _rim(like: Mask) -> Mask:
    rim = np.ones_like(like)
    rim[1:-1, 1:-1] = False
    return rim


def _border(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each side that a marked square has on no other: its cell, and the cell beyond."""
    rows, columns = mask.shape
    inside, outside = [], []
    for down, across in DIRECTIONS[::2]:
        row, column = (mask & ~shifted(mask, down, across)).nonzero()
        inside.append(row * columns + column)
        row, column = row + down, column + across
        on_map = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
        outside.append(np.where(on_map, row * columns + column, _OFF_MAP))
    return np.concatenate(inside), np.concatenate(outside)


def _commonest(
    owner: NDArray[Any], values: NDArray[Any], weights: NDArray[Any], usual: NDArray[Any]
) -> NDArray[Any]:
    """For each owner, the value with the most weight; the `usual` one if none has any."""
    voting = weights > 0
    pairs, index = np.unique([owner[voting], values[voting]], axis=1, return_inverse=True)
    totals = np.bincount(index.ravel(), weights[voting])
    ranked = pairs[:, np.lexsort((pairs[1], -totals, pairs[0]))]
    owners, firsts = np.unique(ranked[0], return_index=True)
    chosen = usual.astype(np.intp)
    chosen[owners] = ranked[1, firsts]
    return chosen


def _passed(floor: Floor, solid: Mask, seen: Mask) -> Mask:
    """The squares whose corners a diagonal cuts, as it can beside a slanting thin wall."""
    passed = np.zeros_like(seen)
    for here, there, free in steps(floor, solid):
        free &= seen[here] & seen[there]
        passed[here[0], there[1]] |= free
        passed[there[0], here[1]] |= free
    return passed
