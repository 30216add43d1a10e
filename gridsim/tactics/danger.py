"""Where one enemy could attack someone on its next turn.

One search, with no one there, serves every square: a place from which the square can be attacked
settles it, if the way to that place keeps out of the square. The few squares that are left, as in
a doorway, are each searched again with someone standing there.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.limits import MAX_SIDE
from gridsim.planning.explain.obstacles import check_footing
from gridsim.planning.planner import Planner
from gridsim.rules.costing.creatures import presence
from gridsim.tactics.attacks import shoots
from gridsim.tactics.moves import Moves
from gridsim.world.creature import Creature
from gridsim.world.melee import height_of
from gridsim.world.sight.spaces import Spaces, spaces_of
from gridsim.world.squares import SQUARE_FEET


class Danger(NamedTuple):
    """The indexes of the places that an enemy threatens in each way."""

    melee: Ints
    ranged: Ints


class _Zone(NamedTuple):
    victim: Creature
    ground: Mask
    danger: Danger  # in cells


class Enemy:
    """One that moves first, and keeps its action."""

    def __init__(self, planner: Planner, risk: float, air: int = 0) -> None:
        self.creature = planner.creature
        self._planner = planner.charging if planner.creature.aggressive else planner
        self._risk = risk
        self._zone: _Zone | None = None
        check_footing(self._planner)
        self.moves = Moves(self._planner, armed=True, risk=risk, air=air)

    def reaching(self, air: int) -> "Enemy":
        """The same, ready for targets that are so many feet above the ground."""
        return Enemy(self._planner, self._risk, air) if air and self.creature.fly_speed else self

    def zone(self, victim: Creature, ground: Mask) -> Danger:
        """The cells of this ground in which it could attack someone who stood there."""
        me, cells = self.creature, self.moves.places.cell
        most = max(me.reach, me.range) // SQUARE_FEET
        near = np.zeros_like(ground)
        rows, columns = (
            slice(max(0, each.min(initial=MAX_SIDE) - most), each.max(initial=0) + most + me.span)
            for each in np.unravel_index(cells, ground.shape)[1:]
        )
        near[:, rows, columns] = ground[:, rows, columns]
        cells = np.flatnonzero(near)
        places = spaces_of(victim, cells, self._planner.map.heights.take(cells).astype(int))
        danger = Danger(*(cells[each] for each in self._threatens(victim, places)))
        self._zone = _Zone(victim, ground, danger)
        return danger

    def threatens(self, victim: Creature, places: Spaces) -> Danger:
        """Places on the ground are looked up, if they are part of its last `zone`."""
        zone, heights = self._zone, self._planner.map.heights
        if zone and zone.victim == victim:
            standing = places.altitudes == heights.take(places.cells)
            if (standing & zone.ground.take(places.cells)).all():
                return Danger(*(np.flatnonzero(np.isin(places.cells, at)) for at in zone.danger))
        return self._threatens(victim, places)

    def _threatens(self, victim: Creature, places: Spaces) -> Danger:
        map, rules, me = self._planner.known, self._planner.rules, self.creature
        # It may end in the victim's squares if they can share, or if it is beneath the victim.
        shares = places.altitudes >= map.heights.take(places.cells) + SQUARE_FEET
        shares |= presence(rules, me, victim).shares
        melee, ranged, may_strike, may_shoot = np.zeros((4, len(places.cells)), bool)
        for indexes, spaces in self.moves.by_size():
            strikers, doubtful = self._strikers(indexes, spaces, places, shares)
            melee |= strikers >= 0
            may_strike |= doubtful

            shooters, targets = self.moves.shots(indexes, spaces, places)
            may_shoot[targets] = True
            ranged[targets[~self.moves.meets(indexes[shooters], places.take(targets))[1]]] = True
            # That was only one shot at each. Where it could strike from, it can usually shoot.
            if len(again := np.flatnonzero(may_shoot & ~ranged & (strikers >= 0))):
                ends = spaces.take(strikers[again]), places.take(again)
                ranged[again] = shoots(map, rules, me, *ends)
        for place in np.flatnonzero((may_strike & ~melee) | (may_shoot & ~ranged)):
            there = places.take(np.array([place]))
            melee[place], ranged[place] = self._with_someone_at(victim, there)
        return Danger(np.flatnonzero(melee), np.flatnonzero(ranged))

    def _strikers(
        self, indexes: Ints, at: Spaces, places: Spaces, shares: Mask
    ) -> tuple[Ints, Mask]:
        """For each place, one of its own from which it surely strikes, or -1; and if it might."""
        ones, others = self.moves.blows(indexes, at, places)
        nearest, sure = np.full(len(shares), len(indexes)), np.full(len(shares), -1)
        np.minimum.at(nearest, others, ones)
        might = np.zeros(len(shares), bool)
        for tried in (ones == nearest[others], True):  # the nearest nearly always settles it
            if len(some := np.flatnonzero(tried & (sure[others] < 0))):
                attackers, targets = ones[some], others[some]
                inside, hindered = self.moves.meets(indexes[attackers], places.take(targets))
                might[targets[~inside | shares[targets]]] = True
                sure[targets[~hindered]] = attackers[~hindered]
        return sure, might

    def _with_someone_at(self, victim: Creature, place: Spaces) -> tuple[bool, bool]:
        map = self._planner.known
        there = replace(victim, at=map.squares_at(place.cells)[0], altitude=0, reacted=True)
        there = replace(there, altitude=max(0, place.altitudes.item() - height_of(map, there)))
        planner = self._planner.but(others=(*self._planner.others, there))
        moves = Moves(planner, armed=True, risk=self._risk)
        sizes = list(moves.by_size())
        return (
            any(len(moves.blows(*each, place)[0]) for each in sizes),
            any(len(moves.shots(*each, place)[0]) for each in sizes),
        )
