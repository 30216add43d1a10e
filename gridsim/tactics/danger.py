"""Where one enemy could attack someone on its next turn.

One search, with no one there, serves every square: a place from which the square can be attacked
settles it, if the way to that place keeps out of the square. The few squares that are left, as in
a doorway, are each searched again with someone standing there.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.planning.planner import Planner
from gridsim.rules.costing.creatures import presence
from gridsim.tactics.attacks import shots, strikes
from gridsim.tactics.moves import Moves
from gridsim.world.creature import Creature
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.spaces import Spaces
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Door


class Danger(NamedTuple):
    """The indexes of the places that an enemy threatens in each way."""

    melee: Ints
    ranged: Ints


class Enemy:
    """One that moves first, and keeps its action."""

    def __init__(self, planner: Planner, risk: float, air: int = 0) -> None:
        self.creature = planner.creature
        self._planner = planner.charging if planner.creature.aggressive else planner
        self._risk = risk
        self.moves = Moves(self._planner, armed=True, risk=risk, air=air)

    def reaching(self, air: int) -> "Enemy":
        """The same, ready for targets that are so many feet above the ground."""
        return Enemy(self._planner, self._risk, air) if air and self.creature.fly_speed else self

    def threatens(self, victim: Creature, places: Spaces) -> Danger:
        shares = presence(self._planner.rules, self.creature, victim).shares
        aloft = places.altitudes >= self._planner.map.heights.take(places.cells) + SQUARE_FEET
        sure, doubtful = np.zeros((2, 2, len(places.cells)), bool)
        for way, attackers, targets in self._attacks(self.moves, places):
            inside, hindered = self.moves.meets(attackers, places.take(targets))
            sure[way, targets[~hindered]] = True
            # Only the first shot at each place is listed, so there may be others.
            possible = ~inside | shares | bool(way) | aloft[targets]
            doubtful[way, targets[possible]] = True
        for place in np.flatnonzero((doubtful & ~sure).any(axis=0)):
            sure[:, place] = self._with_someone_at(victim, places.take(np.array([place])))
        return Danger(*map(np.flatnonzero, sure))

    def _attacks(self, moves: Moves, places: Spaces) -> list[tuple[int, Ints, Ints]]:
        """For melee (0) and ranged (1), pairs of its places and those of its targets."""
        map, rules, me = self._planner.known, self._planner.rules, self.creature
        found = []
        for indexes, spaces in moves.by_size():
            for way, attack in enumerate((strikes, shots)):
                ones, others = attack(map, rules, me, spaces, places)
                found.append((way, indexes[ones], others))
            # It cannot step through a door that someone stands behind, but it can open it.
            if ajar := map.cache.get(_with_thin_doors_open, partial(_with_thin_doors_open, map)):
                some, close = moves.can_open[indexes], replace(me, reach=min(me.reach, SQUARE_FEET))
                ones, others = strikes(ajar, rules, close, spaces.take(some), places)
                found.append((0, indexes[some][ones], others))
        return found

    def _with_someone_at(self, victim: Creature, place: Spaces) -> Mask:
        planner, attacked = self._planner, np.zeros(2, bool)
        there = replace(victim, at=planner.map.squares_at(place.cells)[0], altitude=0)
        there = replace(
            there, altitude=max(0, place.altitudes.item() - height_of(planner.map, there))
        )
        planner = planner.but(others=(*planner.others, there))
        for way, attackers, _ in self._attacks(Moves(planner, armed=True, risk=self._risk), place):
            attacked[way] |= len(attackers) > 0
        return attacked


def _with_thin_doors_open(map: Map) -> Map | None:
    """Those that are only closed, if there are any."""

    def opened(wall: Wall) -> Wall:
        return (
            wall._replace(door=Door("open")) if wall.door and wall.door.state == "closed" else wall
        )

    floors = tuple(
        replace(each, walls=tuple(opened(wall) for wall in each.walls)) for each in map.floors
    )
    return None if floors == map.floors else Map(floors, map.legend)
