"""Finds other ways to an enemy, by putting roadblocks on those already known."""

from collections.abc import Sequence
from itertools import product
from typing import cast

import numpy as np

from gridsim.base.arrays import Mask, greatest
from gridsim.base.errors import LimitError
from gridsim.planning.answers.route import Route
from gridsim.planning.attacking import Attacker
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.meeting import Meeting, sensible
from gridsim.reporting.track import Track
from gridsim.world.squares import Square

_MOST_WAYS = 3
_WORTH_TRYING = 0.2  # the least chance that a player would take
_MOST_DELAY = 1  # round behind the first way
_FAILURE = 2  # the rounds that a failed roll is taken to cost
_MOST_SEARCHES = 24  # for one creature
_MOST_WIDENINGS = 4  # of one roadblock
_MOST_TIGHTENINGS = 3  # of one detour
_AROUND = list(product((-1, 0, 1), repeat=2))


def different_ways(encounter: Encounter, meeting: Meeting) -> list[Track]:
    """The route that a player would take, and up to two that really differ from it."""
    return _Search(encounter, meeting).run()


class _Search:
    def __init__(self, encounter: Encounter, meeting: Meeting) -> None:
        self._encounter, self._meeting = encounter, meeting
        self._kept = [Track(sensible(meeting.routes))]
        self._least = min(_WORTH_TRYING, self._kept[0].route.chance)
        self._searches = 0

    def run(self) -> list[Track]:
        """Widen a roadblock on each way until the best route left is another way."""
        kept = self._kept
        self._keep(self._meeting.routes, detours=False)
        blocked, spots = self._round([]), [track.spots for track in kept]
        while any(spots) and len(kept) < _MOST_WAYS and self._searches < _MOST_SEARCHES:
            trying, wider = [each.pop(0) for each in spots if each], blocked
            for _ in range(_MOST_WIDENINGS):
                wider = wider | self._round(trying)
                if not (routes := self._avoiding(wider)):
                    break
                if found := self._keep(routes, detours=True):
                    blocked = wider
                    spots += [track.spots for track in found]
                    break
                detour = Track(sensible(routes))
                trying = [detour.nearest(spot) for spot in trying]
        return kept

    def _keep(self, routes: Sequence[Route], detours: bool) -> list[Track]:
        """Keep those that are new, the safest first, and return them."""
        kept, before = self._kept, len(self._kept)
        for track in map(Track, reversed(routes)):
            if len(kept) < _MOST_WAYS and self._is_new(track):
                kept += filter(self._is_worth_it, self._tightened(track) if detours else [track])
        return kept[before:]

    def _is_worth_it(self, track: Track) -> bool:
        first, route = self._kept[0].route, track.route
        delay = route.turns - first.turns + _FAILURE * (first.chance - route.chance)
        return route.chance >= self._least and delay <= _MOST_DELAY

    def _tightened(self, detour: Track) -> list[Track]:
        """The detour pulled tight with the roadblocks gone; none if it is then an old way."""
        for pulls in range(_MOST_TIGHTENINGS):
            old = detour.route
            routes = self._avoiding(~self._round(detour.squares))
            route = next((each for each in routes if each.chance >= old.chance), old)
            if (route.turns, route.feet) >= (old.turns, old.feet):
                break
            if not self._is_new(Track(route)):
                return [detour] * bool(pulls)
            detour = Track(route)
        return [detour]

    def _is_new(self, track: Track) -> bool:
        return all(map(track.differs, self._kept))

    def _round(self, squares: Sequence[Square]) -> Mask:
        """These squares and their neighbours."""
        map = self._encounter.map
        mask = np.zeros(map.heights.shape, bool)
        mask.flat[[map.cell(square) for square in squares]] = True
        return greatest(mask, _AROUND)

    def _avoiding(self, blocked: Mask) -> list[Route]:
        encounter, creature, enemy = self._encounter, self._meeting.creature, self._meeting.enemy
        cells = blocked.flatten()
        cells[encounter.map.cell(creature.squares[0])] = False
        self._searches += 1
        attacker = cast(Attacker, self._kept[0].route.trip.planner)
        try:
            return encounter.attacks(attacker.avoiding(cells), enemy, self._least)
        except LimitError:  # one way fewer is no reason to lose the report
            return []
