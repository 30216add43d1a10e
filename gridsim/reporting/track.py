"""A route as a line on the map: what it goes by, and whether another really differs."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.words import listed, the
from gridsim.planning.answers.route import Route
from gridsim.reporting.obstructions import Obstructions
from gridsim.rounds.features import UNBUILT, Features, Part
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.world.geometry import steps_apart
from gridsim.world.squares import Square

SHORTCUTS = ("jump", "climb")  # the kinds of feature that may only cut a corner

_NEAR = 2  # squares: a way this near a place goes by it
_MOST_STRETCH = 1.5
_MOST_FEATURES = 2  # in a name


class Track:
    def __init__(self, route: Route, features: Features) -> None:
        self.route, self.map, self._features = route, route.map, features
        self.squares = list(dict.fromkeys([route.trip.start, *(e.end for e in route.steps)]))
        self._points = np.array(self.squares)[:, :2]

    @cached_property
    def features(self) -> dict[Part, Square]:
        """What it takes besides plain walking, and where each is first met."""
        return self._features.along(self.route)

    @cached_property
    def costs(self) -> dict[str, Square]:
        """What it spends that is no part of the map, and where: a teleport, or a hazard's harm."""
        costs: dict[str, Square] = {}
        for step in self.route.steps:
            if step.kind is Kind.TELEPORT:
                costs.setdefault("a teleport", step.start)
            elif step.damage and (terrain := self.map.terrain_at(step.end)).damage:
                costs.setdefault(the(terrain.name), step.end)
        return costs

    def differs(self, other: "Track", obstructions: Obstructions) -> bool:
        """Whether it crosses something else, or goes round the other side of an obstacle."""
        unshared = [*self._beyond(other), *other._beyond(self)]
        if self.costs.keys() != other.costs.keys():
            return True
        if any(each.kind == "swim" for each in unshared) and self.runs_beside(other):
            return False  # along the edge of a ford
        if any(each.kind not in SHORTCUTS for each in unshared):
            return True
        if unshared and not (self.is_as_good_as(other) or other.is_as_good_as(self)):
            return True  # a gamble that saves a round
        if not unshared and self.features and max(self.route.chance, other.route.chance) < 1:
            return False  # both rest on the same gamble
        short, long = sorted((len(self.squares), len(other.squares)))
        if not unshared and long > _MOST_STRETCH * short + _NEAR:
            return False  # the long way round the same things
        shared = (at for each in self.features if each in other.features for at in each.squares)
        return obstructions.lies_between(self.squares, other.squares, shared)

    def runs_beside(self, other: "Track") -> bool:
        """Whether it is as quick and as safe, and never more than a step away."""
        floors = [{square.floor for square in each.squares} for each in (self, other)]
        alike = self.is_as_good_as(other) and other.is_as_good_as(self) and floors[0] == floors[1]
        return alike and self._apart(other) <= 1

    def is_as_good_as(self, other: "Track") -> bool:
        return self.route.turns <= other.route.turns and self.route.chance >= other.route.chance

    def only_adds_to(self, other: "Track") -> bool:
        """Whether it is the other with a further feature or gamble, and gains nothing by it."""
        own = list(self._beyond(other))
        more = bool(other.features) and not any(other._beyond(self))
        rash = self.route.chance < other.route.chance and self._apart(other) <= _NEAR
        rash = rash and all(each.kind in UNBUILT for each in own)
        return bool(own and (more or rash)) and other.is_as_good_as(self)

    def called(self, tracks: Sequence["Track"]) -> str:
        """A few words that tell it from the other tracks."""
        others = [track for track in tracks if track is not self]
        name = self._by_features(tracks)
        if name and all(name != other._by_features(tracks) for other in others):
            return name
        if not others:
            return "on the wing" if any(s.gait == Gait.FLY for s in self.route.steps) else "on foot"
        return ", ".join(filter(None, (name, self._by_landmark(others))))

    def _beyond(self, other: "Track") -> Iterator[Part]:
        """The features that it takes and the other does not."""
        return (one for one in self.features if not any(map(one.is_one_with, other.features)))

    def _by_features(self, tracks: Sequence["Track"]) -> str:
        """Those that fewest others take, in the order that it comes to them."""
        others = [track for track in tracks if track is not self]
        lacking = [part for other in others for part in self._beyond(other)]
        own = [each for each in self.features if each in lacking or not others]
        own.sort(key=lambda each: (each.kind in SHORTCUTS, -lacking.count(each)))
        names = [
            f"a {each.kind} at {self.map.name(at)}" if each.kind in UNBUILT else f"the {each.name}"
            for each, at in self.features.items()
            if each in own[:_MOST_FEATURES]
        ]
        names += [f"{what} at {self.map.name(at)}" for what, at in self.costs.items()]
        return f"by {listed(names)}" if names else ""

    def _by_landmark(self, others: Sequence["Track"]) -> str:
        gaps = np.min([self._gaps(other) for other in others], axis=0)
        apart = [at for at, gap in zip(self.squares, gaps, strict=True) if gap > _NEAR]
        for name, place in self.map.places.items():
            if any(at.floor == place.floor and steps_apart(at, place) <= _NEAR for at in apart):
                return f"by {the(name)} at {self.map.name(place)}"
        furthest = np.flatnonzero(gaps == gaps.max())
        return f"by way of {self.map.name(self.squares[furthest[len(furthest) // 2]])}"

    def _apart(self, other: "Track") -> int:
        """In squares, at most."""
        return int(max(self._gaps(other).max(), other._gaps(self).max()))

    def _gaps(self, other: "Track") -> Ints:
        """How far each of its squares is from the other track."""
        gaps: Ints = np.abs(self._points[:, None] - other._points).max(axis=2).min(axis=1)
        return gaps
