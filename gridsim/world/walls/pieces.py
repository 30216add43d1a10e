"""Thin walls in pieces: which can be seen, and the rest joined up without a seam."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from gridsim.base.arrays import Floats, Mask, ranges
from gridsim.world.floor import Floor, Wall, by_kind
from gridsim.world.squares import DIRECTIONS
from gridsim.world.walls.barriers import (
    Indexes,
    barriers,
    owners_of,
    segments,
    steps_touched,
    walled_off,
)

_HAIR = 1e-4  # squares


def in_sight(floor: Floor, seen: Mask, points: Floats) -> Mask:
    """Whether each point (x, y) is in view from the middle of a seen square next to it."""
    rows, columns = seen.shape
    found = np.zeros(len(points), bool)
    for offset in product((0, -1, 1), repeat=2):
        eyes = np.floor(points) + offset + 0.5
        close = (np.abs(eyes - points) < 1.5 - _HAIR) & (eyes > 0) & (eyes < (columns, rows))
        asked = np.flatnonzero(close.all(axis=1) & ~found)
        column, row = eyes[asked].astype(int).T
        asked = asked[seen[row, column]]
        # The line stops short, as the point may be on a wall.
        ends = points[asked] + (eyes[asked] - points[asked]) * _HAIR
        found[asked] = ~walled_off(floor, eyes[asked], ends)
    return found


def without_unseen(floor: Floor, gone: Mask, seen: Mask) -> tuple[Wall, ...]:
    """The thin walls, less the stretches among the `gone` squares that cannot be seen."""
    if not floor.walls:
        return ()
    owner, pieces = cut_at_grid(floor.walls, gone.shape)
    middles = pieces.mean(axis=1)
    lost = np.zeros(len(pieces), bool)
    for nudge in (-_HAIR, _HAIR):  # a piece on a grid line belongs to the squares on both sides
        column, row = (middles + nudge).clip(0, np.array(gone.shape[::-1]) - 1).astype(int).T
        lost |= gone[row, column]
    lost[lost] = ~in_sight(floor, seen, middles[lost])

    def kept() -> tuple[Wall, ...]:
        cut = np.bincount(owner[lost], minlength=len(floor.walls)) > 0
        rest = cut[owner] & ~lost
        parts = zip(owner[rest].tolist(), pieces[rest].tolist(), strict=True)
        return (
            *(wall for wall, is_cut in zip(floor.walls, cut, strict=True) if not is_cut),
            *(floor.walls[n]._replace(points=(tuple(a), tuple(b))) for n, (a, b) in parts),
        )

    # A piece that is out of view may still be all that bars a step.
    opened = barriers(floor).crossed != barriers(replace(floor, walls=kept())).crossed
    doubtful = np.flatnonzero(lost)
    for piece, (way, row, column) in steps_touched(pieces[doubtful], *gone.shape):
        down, across = DIRECTIONS[way]
        here, there = seen[row, column], seen[row + down, column + across]
        lost[doubtful[piece[opened[way, row, column] & (here | there)]]] = False
    return kept()


def seamless(walls: Sequence[Wall]) -> tuple[Wall, ...]:
    """The same walls in the longest straight runs, in an order that tells nothing; then doors."""
    doors = tuple(wall for wall in walls if wall.door)
    kinds = by_kind(wall for wall in walls if not wall.door)
    runs = (run for kind in sorted(kinds, key=repr) for run in _runs(kind, segments(kinds[kind])))
    return (*runs, *doors)


def _runs(kind: Wall, ends: Floats) -> list[Wall]:
    run = (ends[:, 1] - ends[:, 0]).round(9)
    backwards = (run[:, 0] < 0) | ((run[:, 0] == 0) & (run[:, 1] < 0))
    ends[backwards], run[backwards] = ends[backwards, ::-1], -run[backwards]
    angle = np.arctan2(run[:, 1], run[:, 0] + 0.0)
    along = (ends * np.column_stack([np.cos(angle), np.sin(angle)])[:, None]).sum(axis=2)
    aside = ends[:, 0, 1] * np.cos(angle) - ends[:, 0, 0] * np.sin(angle)
    lines = np.column_stack([backwards & kind.one_way, angle.round(6), aside.round(5)])
    order = np.lexsort((along[:, 0], *lines.T))
    runs: list[Wall] = []
    last_line, reached, first = None, 0.0, (0.0, 0.0)
    for line, (start, stop), (a, b) in zip(
        lines[order].tolist(), along[order].tolist(), ends[order].tolist(), strict=True
    ):
        if line != last_line or start > reached + 1e-7:
            last_line, first = line, tuple(a)
        elif stop > reached:
            runs.pop()
        else:
            continue
        reached = stop
        runs.append(Wall((tuple(b), first) if line[0] else (first, tuple(b)), *kind[1:]))
    return runs


def cut_at_grid(walls: Sequence[Wall], shape: tuple[int, ...]) -> tuple[Indexes, Floats]:
    """The walls cut at each of the map's grid lines: each piece's wall, and its ends."""
    ends = segments(walls)
    wall = owners_of(walls)
    every = np.arange(len(ends))
    owners, shares, points = [every, every], [every * 0.0, every * 0.0 + 1], [*ends.swapaxes(0, 1)]
    for axis, size in enumerate(shape[::-1]):
        first = (np.floor(ends[..., axis].min(axis=1)) + 1).clip(0, size + 1)
        last = (np.ceil(ends[..., axis].max(axis=1)) - 1).clip(-1, size)
        counts = (last - first + 1).clip(0).astype(np.intp)
        owner, past = ranges(counts)
        line = first[owner] + past
        start, run = ends[owner, 0], ends[owner, 1] - ends[owner, 0]
        share = (line - start[:, axis]) / run[:, axis]
        point = start + share[:, None] * run
        point[:, axis] = line
        owners, shares, points = [*owners, owner], [*shares, share], [*points, point]
    order = np.lexsort((np.concatenate(shares), np.concatenate(owners)))
    owner, point = np.concatenate(owners)[order], np.concatenate(points)[order]
    same = owner[:-1] == owner[1:]
    return wall[owner[:-1][same]], np.stack([point[:-1], point[1:]], axis=1)[same]
