"""Finds other ways to an enemy, by putting roadblocks on those already known."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, cast

import numpy as np

from gridsim.base.arrays import Mask, greatest
from gridsim.base.errors import LimitError
from gridsim.planning.answers.route import Route
from gridsim.planning.attacking import Attacker
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.meeting import Meeting, sensible
from gridsim.reporting.obstructions import Obstructions
from gridsim.reporting.track import SHORTCUTS, Track
from gridsim.rounds.features import Features, Part
from gridsim.world.squares import Square

_MOST_WAYS = 3
_WORTH_TRYING = 0.2  # the least chance that a player would take
_MOST_DELAY = 1  # round behind the first way
_FAILURE = 2  # the rounds that a failed roll is taken to cost
_MOST_SEARCHES = 8  # for one creature
_MOST_GAPS = 3  # that are blocked on one way
_AROUND = list(product((-1, 0, 1), repeat=2))


class Roadblock(NamedTuple):
    """A whole feature that may not be used, or else a line across a gap."""

    squares: frozenset[Square]
    feature: Part | None = None

    def stops(self, track: Track) -> bool:
        if self.feature:
            return any(map(self.feature.is_one_with, track.features))
        return not self.squares.isdisjoint(track.squares[1:])


def different_ways(encounter: Encounter, meeting: Meeting, features: Features) -> list[Track]:
    """The route that a player would take, and up to two that really differ from it."""
    return _Detours(encounter, meeting, features).found()


class _Detours:
    def __init__(self, encounter: Encounter, meeting: Meeting, features: Features) -> None:
        self._encounter, self._meeting, self._features = encounter, meeting, features
        self._first = Track(sensible(meeting.routes), features)
        self._kept, self._seen = [self._first], [self._first]
        self._obstructions = Obstructions(encounter.map, len(self._first.squares))

    def found(self) -> list[Track]:
        """Each way that turns up is blocked too, on top of the roadblocks that led to it."""
        self._weigh(self._meeting.routes)
        queue, searches = [frozenset[Roadblock]()], 0
        for blocks in queue:  # which grows
            if len(self._kept) == _MOST_WAYS or searches == _MOST_SEARCHES:
                break
            if not (track := self._way_round(blocks)):
                searches += 1
                self._weigh(self._avoiding(blocks))
            if track := track or self._way_round(blocks):
                further = (blocks | {each} for each in self._roadblocks(track))
                queue += [each for each in further if each not in queue]
        return self._kept

    def _way_round(self, blocks: frozenset[Roadblock]) -> Track | None:
        return next((each for each in self._seen if not any(b.stops(each) for b in blocks)), None)

    def _roadblocks(self, track: Track) -> Iterator[Roadblock]:
        for feature in sorted(track.features, key=lambda each: each.kind in SHORTCUTS):
            whole = filter(feature.is_one_with, self._features.parts)
            yield Roadblock(frozenset(at for each in whole for at in each.squares), feature)
        crossed = {at for each in track.features for at in each.squares}
        gaps = self._obstructions.gaps(track.squares, crossed)
        yield from (Roadblock(frozenset(line)) for line in gaps[:_MOST_GAPS])

    def _weigh(self, routes: Sequence[Route]) -> None:
        """Keep those that are new, the safest first."""
        for route in filter(self._is_worth_it, reversed(routes)):
            self._seen.append(track := Track(route, self._features))
            same = [old for old in self._kept if not self._is_new(track, old)]
            if not same and len(self._kept) < _MOST_WAYS:
                self._kept.append(track)
            elif len(same) == 1 and track.runs_beside(same[0]) and _swims(same[0]) > _swims(track):
                self._kept[self._kept.index(same[0])] = track  # the ford, not the swim along it

    def _is_new(self, track: Track, old: Track) -> bool:
        return not track.only_adds_to(old) and track.differs(old, self._obstructions)

    def _is_worth_it(self, route: Route) -> bool:
        return route is not self._first.route and route.chance >= self._least(route.turns)

    def _least(self, round: int) -> float:
        """The chance that makes an attack in this round worth weighing beside the first way."""
        first = self._first.route
        as_good = first.chance + (round - first.turns - _MOST_DELAY) / _FAILURE
        return max(as_good, min(_WORTH_TRYING, first.chance))

    def _avoiding(self, blocks: frozenset[Roadblock]) -> list[Route]:
        map = self._encounter.map
        barred, brinks = np.zeros((2, *map.heights.shape), bool)
        for squares, feature in blocks:
            layer: Mask = brinks if feature and feature.kind in SHORTCUTS else barred
            layer.flat[[map.cell(at) for at in squares]] = True
        barred.flat[map.cell(self._first.squares[0])] = False
        # A jump or a climb may start on any floor.
        brinks[:] = greatest(brinks.any(axis=0), _AROUND)
        attacker = cast(Attacker, self._first.route.trip.planner)
        detour, round = attacker.avoiding(barred.ravel(), brinks.ravel()), self._first.route.turns
        with suppress(LimitError):  # one way fewer is no reason to lose the report
            # A later round allows less risk, which keeps each search narrow.
            while (least := self._least(round)) <= 1:
                if routes := self._encounter.attacks(detour, self._meeting.enemy, least, round):
                    return routes
                round += 1
        return []


def _swims(track: Track) -> bool:
    return any(each.kind == "swim" for each in track.features)
