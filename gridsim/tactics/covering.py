"""How much cover targets have from attackers, and what gives it. See "Cover" in the rulings."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask
from gridsim.rules.sets.schema import RuleSet
from gridsim.tactics.screens import CoverDegree, screen
from gridsim.world.creature import SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.sight.kernel import CLEAR, Outlines, Spared
from gridsim.world.sight.lines import blockers, has_line, outlines, run_sight
from gridsim.world.sight.obstacles import LineOf, Obstacles, low_things, solids
from gridsim.world.sight.spaces import Spaces, space_of
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import CoverGiven

Corners = tuple[tuple[int, int], ...]

_WAIST = SQUARE_FEET / 2
_BATCH = 1 << 13  # pairs of places worked on at once
_CORNERS: Corners = (0, 0), (1, 0), (0, 1), (1, 1)  # of an attacker's space, as x and y
_MARKED: dict[CoverGiven, CoverDegree] = {
    "half": CoverDegree.HALF,
    "three-quarters": CoverDegree.THREE_QUARTERS,
}


class Screen(NamedTuple):
    """Cover of one kind, indexed [pair of places, point of the attacker, square of the target]."""

    degrees: Ints
    givers: Ints  # indexes into `among`
    among: Obstacles | Sequence[Creature]


def degrees(
    map: Map,
    rules: RuleSet,
    attackers: Spaces,
    targets: Spaces,
    between: Sequence[Creature] = (),
    size: str = "medium",
) -> Ints:
    """The `CoverDegree` of cover, place by place. Either may be a single place.

    `between` are the creatures that may be in the way, and `size` is that of the larger of the two.
    """
    exposed = has_line(map, LineOf.EFFECT, attackers, targets)
    found = np.where(exposed, CoverDegree.THREE_QUARTERS.value, CoverDegree.TOTAL.value)
    passes = [_CORNERS]  # among solid things alone, `screen` stops as soon as it can
    if rules.cover.lines != "centre" and (between or any(low_things(map, c) for c in _MARKED)):
        # Most targets are in the open, which one corner of the attacker's is enough to show.
        passes = [_CORNERS[:1], _CORNERS[1:]]
    for corners in passes:
        doubtful = np.flatnonzero(exposed & (found > 0))
        for first in range(0, len(doubtful), _BATCH):
            some = doubtful[first : first + _BATCH]
            ones, others = (each.take(some % len(each.cells)) for each in (attackers, targets))
            lines = _LinesOfAttack(map, rules, ones, others, corners)
            found[some] = lines.weigh(between, size, found[some])[0]
    return found


def giver(
    map: Map,
    rules: RuleSet,
    attacker: Spaces,
    target: Spaces,
    between: Sequence[Creature],
    size: str,
) -> tuple[Obstacles | Sequence[Creature], int]:
    """What gives one target such cover as it has, as an index among its kind."""
    lines = _LinesOfAttack(map, rules, attacker, target, _CORNERS)
    if not has_line(map, LineOf.EFFECT, attacker, target)[0]:
        return solids(map), lines.in_the_middle()
    screens = lines.weigh(between, size, np.array([CoverDegree.TOTAL]))[1]
    worst = np.max([each.degrees for each in screens], axis=0)
    best = screens[int(np.argmax([each.degrees.flat[worst.argmin()] for each in screens]))]
    return best.among, int(best.givers.flat[worst.argmin()])


class _LinesOfAttack:
    """Those from each point that an attacker may choose to each square that it may aim at."""

    def __init__(
        self, map: Map, rules: RuleSet, attackers: Spaces, targets: Spaces, corners: Corners
    ) -> None:
        self._map, self._rules = map, rules.cover
        self._ones, self._others = ones, others = outlines(map, attackers), outlines(map, targets)
        self._rise = others.feet - ones.feet
        self._beside = Spared(ones.span / 2, others.span / 2, True, 1.0)
        mine, theirs = ones.points.T, others.points.T
        if rules.cover.lines == "centre":
            self._starts, self._centres = mine[:, -1:].copy(), theirs[:, -1:].copy()
            ends = self._centres[:, None, :, None]
        else:
            points, to_centres = _squares_of(others.span)
            self._starts = mine.take([ones.span * (x + y * (ones.span + 1)) for x, y in corners], 1)
            self._centres = np.add(theirs[:, -1:], to_centres, order="C")
            ends = theirs.take(points, axis=1)[:, None]
        # A corner that the two have in common stands for the centre of its square.
        same = self._starts[:, :, None, None] == ends
        shared = same[..., :1] & same[..., 1:]
        self._corners = np.where(shared, self._centres[:, None, :, None], ends)

    def weigh(
        self, between: Sequence[Creature], size: str, most: Ints
    ) -> tuple[Ints, list[Screen]]:
        """The least cover of each pair, if that is under `most`; and the cover of each kind.

        That of solid things is left as total on lines that cannot be the least.
        """
        low = list(self._low_things())
        crowd = [self._creatures(between, size)] if between else []
        otherwise, givers = np.zeros((2, *self._corners.shape[:3]), int)
        for each in (*low, *crowd):
            np.maximum(otherwise, each.degrees, out=otherwise)
        things = solids(self._map)
        solid = Screen(np.full_like(givers, CoverDegree.TOTAL.value), givers, things)
        ends = self._ones.spaces, self._others.spaces, self._starts, self._corners, self._centres
        least = most.copy()
        found = otherwise, least, solid.degrees, givers
        run_sight(screen, things, *ends, *found, expected=len(least) * self._corners.shape[3])
        return least, [*low, solid, *crowd]

    def in_the_middle(self) -> int:
        """What blocks the line from the middle of one head to the other, of a single pair."""
        ones, others = self._ones, self._others
        middles = ones.points.T[:, -1:, None], others.points.T[:, -1:, None]
        line = self._lines(middles[0], ones.heads, middles[1], others.heads)
        return int(blockers(solids(self._map), line, Spared(ones.span / 2, others.span / 2)).item())

    def _low_things(self) -> Iterator[Screen]:
        for cover, degree in _MARKED.items():
            if things := low_things(self._map, cover):
                lines = self._past_low_things()
                met = blockers(things, lines, self._beside)
                yield Screen((met != CLEAR) * degree, met, things)
                yield self._seams(cover, lines, met == CLEAR)

    def _seams(self, cover: CoverGiven, lines: Floats, clear: Mask) -> Screen:
        """Of the lines that are `clear` of low things, those that slip between one and a wall."""
        things = low_things(self._map, cover, walled=True)
        assert things
        met = blockers(things, lines, self._beside, clear)
        stopped = met != CLEAR
        stopped &= blockers(solids(self._map), lines, self._beside, stopped) == CLEAR
        return Screen(stopped * _MARKED[cover], met, things)

    def _past_low_things(self) -> Floats:
        """On the level, at the waist. From above, from the eye. From below, the last 5 ft."""
        ones, waist = self._ones, self._others.feet + _WAIST
        above, below = self._rise <= -SQUARE_FEET, self._rise >= SQUARE_FEET
        start = np.select([above, below], [ones.heads, waist], ones.feet + _WAIST)
        lines = self._to_centres(start, waist)
        back = lines[below, ..., :2] - lines[below, ..., 5:7]
        near = 1 + (self._others.span if self._rules.lines == "centre" else 1) / 2
        length = np.abs(back).max(axis=-1, keepdims=True).clip(near)
        lines[below, ..., :2] = lines[below, ..., 5:7] + back * near / length
        return lines

    def _creatures(self, between: Sequence[Creature], size: str) -> Screen:
        """On the level, any of the lines counts. Up or down, the one from eye to middle does."""
        ones, others = self._ones, self._others
        starts = self._starts[:, :, None, None]
        lines = self._lines(starts, ones.feet + _WAIST, self._corners, others.feet + _WAIST)
        sloping = np.abs(self._rise) >= SQUARE_FEET
        lines[sloping] = self._to_centres(ones.heads, (others.feet + others.heads) / 2)[
            sloping, :, :, None
        ]

        boxes = np.array([_box_of(self._map, each) for each in between])
        ends = _boxes(ones)[:, None], _boxes(others)[:, None]
        both = np.stack([np.minimum(*ends)[..., 0, :], np.maximum(*ends)[..., 1, :]], axis=-2)
        pair, who = np.nonzero(
            _overlap(both, boxes) & ~_overlap(ends[0], boxes) & ~_overlap(ends[1], boxes)
        )
        start, end = lines[pair, ..., None, :3], lines[pair, ..., None, 5:8]
        with np.errstate(divide="ignore", invalid="ignore"):  # a graze is no number, and misses
            shares = (boxes[who, None, None, None] - start) / (end - start)
            enters, leaves = shares.min(axis=-2).max(axis=-1), shares.max(axis=-2).min(axis=-1)
            through = (np.maximum(enters, 0) < np.minimum(leaves, 1)).any(axis=-1)

        larger = np.array([SIZES.index(each.size) - SIZES.index(size) for each in between])
        needed = self._rules.sizes_larger
        given = np.where((larger >= needed) | (needed == 0), CoverDegree.HALF, CoverDegree.LESSER)
        best = np.zeros(lines.shape[:3], int)
        np.maximum.at(best, pair, through * (given[who] * len(between) + who)[:, None, None])
        return Screen(*np.divmod(best, len(between)), between)

    def _to_centres(self, start: Floats, end: Floats) -> Floats:
        return self._lines(self._starts[:, :, None], start, self._centres[:, None], end)

    def _lines(self, starts: Floats, start: Floats, ends: Floats, end: Floats) -> Floats:
        """Between points and at heights that are given by pair, as `blockers` takes them."""
        lines = np.empty((*np.broadcast_shapes(starts.shape, ends.shape)[:-1], 10))
        lines[..., 0:2], lines[..., 5:7] = starts, ends
        middles = self._ones.points.T[:, -1], self._others.points.T[:, -1]
        facts = np.column_stack([start, middles[0], end, middles[1]])
        lines[..., [2, 3, 4, 7, 8, 9]] = facts.reshape(len(facts), *[1] * (lines.ndim - 2), 6)
        return lines


@cache
def _squares_of(span: int) -> tuple[Ints, Floats]:
    """For each square of a space, its four points, and the way to its centre from the middle."""
    (down, across), side = np.divmod(np.arange(span**2), span), span + 1
    points = (down * side + across)[:, None] + [0, 1, side, side + 1]
    return points, np.column_stack([across, down]) + 1 - side / 2


def _box_of(map: Map, creature: Creature) -> tuple[tuple[float, ...], ...]:
    (row, column, _), space = creature.squares[0], space_of(map, creature)
    feet = space.altitudes.item()
    return (column, row, feet), (column + space.span, row + space.span, feet + space.height)


def _boxes(spaces: Outlines) -> Floats:
    """Indexed [space, least or most, x y height]."""
    least = np.column_stack([*spaces.top_left, spaces.feet])
    most = np.column_stack([*spaces.top_left + spaces.span, spaces.heads])
    return np.stack([least, most], axis=1)


def _overlap(ones: Floats, others: Floats) -> Ints:
    inside = (ones[..., 0, :] < others[..., 1, :]) & (others[..., 0, :] < ones[..., 1, :])
    return np.asarray(inside.all(axis=-1))
