"""A route as a line on the map: what it goes by, and whether another really differs."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gridsim.base.arrays import Ints, greatest
from gridsim.base.words import listed
from gridsim.graph.site import ABYSS
from gridsim.planning.answers.route import Route, Step
from gridsim.reporting.finding import the
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.rules.dice.checks import Purpose
from gridsim.world.geometry import steps_apart
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import BUILT_IN, Surface, Terrain
from gridsim.world.walls.barriers import is_tall, segments

_APART = 2  # squares: the least that two ways must part by
_WORTH_A_SQUARE = 6  # for each so many squares of a way, an obstacle needs one to matter
_NEAR = 2  # squares: a way this near a place goes by it
_MOST_FEATURES = 2  # in a name
_TELEPORT = "a teleport"
_NOUNS: dict[str, str] = {
    Kind.JUMP: "a jump",
    Kind.LEDGE: "a jump up",
    Kind.DROP: "a drop",
    Kind.CLIFF: "a climb",
}


class Track:
    def __init__(self, route: Route) -> None:
        self.route, self.map = route, route.map
        self.squares = [route.trip.start, *(step.end for step in route.steps)]
        self._points = np.array(self.squares)[:, :2]

    @cached_property
    def features(self) -> dict[str, Square]:
        """What it takes besides plain walking, and where each is first met."""
        features: dict[str, Square] = {}
        for step in self.route.steps:
            if feature := _feature(self.map, step, self.route.trip.start):
                features.setdefault(
                    feature,
                    step.start if step.kind in (Kind.LINK, Kind.JUMP, Kind.TELEPORT) else step.end,
                )
        return features

    @property
    def spots(self) -> list[Square]:
        """Where blocking it is most likely to turn up another way."""
        along = (self.squares[len(self.squares) * quarters // 4] for quarters in (2, 1, 3))
        return list(dict.fromkeys([*self.features.values(), *along]))

    def nearest(self, spot: Square) -> Square:
        return self.squares[int(np.square(self._points - spot[:2]).sum(axis=1).argmin())]

    def differs(self, other: "Track") -> bool:
        """Whether it crosses something else, or goes round the other side of an obstacle."""
        unshared = self.features.keys() ^ other.features.keys()
        same = not unshared and all(
            steps_apart(at, other.features[f]) <= _NEAR for f, at in self.features.items()
        )
        if same and self.features and max(self.route.chance, other.route.chance) < 1:
            return False  # both rest on the same gamble
        if unshared - {*_NOUNS.values()}:
            return True
        apart = max(self._gaps(other).max(), other._gaps(self).max())
        if unshared:  # a jump or a climb that only cuts a corner is the same way
            return bool(apart > _APART)
        shorter = min(len(self.squares), len(other.squares))
        return bool(apart >= _APART) and self._enclosed(other) >= max(1, shorter // _WORTH_A_SQUARE)

    def called(self, tracks: Sequence["Track"]) -> str:
        """A few words that tell it from the other tracks, and any teleport that it spends."""
        name = self._told_from(tracks)
        if _TELEPORT in self.features and _TELEPORT not in name:
            return f"{name} with {_TELEPORT}"
        return name

    def _told_from(self, tracks: Sequence["Track"]) -> str:
        others = [track for track in tracks if track is not self]
        name = self._by_features(tracks)
        if name and all(name != other._by_features(tracks) for other in others):
            return name
        if not others:
            return "on the wing" if any(s.gait == Gait.FLY for s in self.route.steps) else "on foot"
        return ", ".join(filter(None, (name, self._by_landmark(others))))

    def _by_landmark(self, others: Sequence["Track"]) -> str:
        gaps = np.min([self._gaps(other) for other in others], axis=0)
        furthest = np.flatnonzero(gaps == gaps.max())
        spot = self.squares[furthest[len(furthest) // 2]]
        for at, gap in zip(self.squares, gaps, strict=True):
            terrain = self.map.terrain_at(at)
            if gap and terrain != BUILT_IN[0] and not _is_obstacle(terrain) and not terrain.shut:
                return f"by {the(terrain.name)} at {self.map.name(at)}"
        for name, place in self.map.places.items():
            near = np.abs(self._points - place[:2]).max(axis=1) <= _NEAR
            if place.floor == spot.floor and (gaps[near] > _NEAR).any():
                return f"by {the(name)} at {self.map.name(place)}"
        return f"by way of {self.map.name(spot)}"

    def _by_features(self, tracks: Sequence["Track"]) -> str:
        others = [track for track in tracks if track is not self]

        def sharers(feature: str) -> tuple[int, int]:
            """How many others take it anywhere, and how many at about the same place."""
            places = [other.features[feature] for other in others if feature in other.features]
            apart = (np.abs(np.subtract(at, self.features[feature])).max() for at in places)
            return len(places), sum(each <= _NEAR for each in apart)

        own = sorted((f for f in self.features if sharers(f)[1] < len(others)), key=sharers)
        if names := (own if others else list(self.features))[:_MOST_FEATURES]:
            told = (
                f"{f} at {self.map.name(self.features[f])}" for f in self.features if f in names
            )
            return f"by {listed(told)}"
        return ""

    def _gaps(self, other: "Track") -> Ints:
        """How far each of its squares is from the other track."""
        gaps: Ints = np.abs(self._points[:, None] - other._points).max(axis=2).min(axis=1)
        return gaps

    def _enclosed(self, other: "Track") -> int:
        """How many squares of wall, cliff or bad ground that both keep off lie between the two."""
        import shapely

        loop = np.concatenate([self._points, other._points[::-1]])
        low, high = loop.min(axis=0), loop.max(axis=0) + 1
        window = np.s_[low[0] : high[0], low[1] : high[1]]
        squares, points = (*self.squares, *other.squares), []
        for index in {square.floor for square in squares}:
            floor = self.map.floors[index]
            heights = floor.heights[window]
            cliffs = greatest(heights, DIRECTIONS[::2], ABYSS) > heights + SQUARE_FEET
            shunned = np.array([_is_obstacle(terrain) for terrain in self.map.legend])
            shunned[[floor.terrain[at[:2]] for at in squares if at.floor == index]] = False
            points.append(np.argwhere(shunned[floor.terrain[window]] | cliffs) + low)
            if walls := list(filter(is_tall, floor.walls)):
                lines = shapely.segmentize(shapely.linestrings(segments(walls)), 1)
                points.append(shapely.get_coordinates(lines)[:, ::-1] - 0.5)
        return int(shapely.contains_xy(shapely.Polygon(loop), np.concatenate(points)).sum())


def _feature(map: Map, step: Step, start: Square) -> str:
    terrain = map.terrain_at(step.end)
    if step.kind in (Kind.DOOR, Kind.DISENGAGE):
        return ""
    if step.kind == Kind.LINK and step.way:
        return the(step.way.why)
    if step.kind == Kind.TELEPORT:
        return _TELEPORT
    if step.move.wall:
        return "the wall"
    if door := step.move.door:
        return f"the {terrain.name if terrain.door else door}"
    if step.kind in _NOUNS:
        return _NOUNS[step.kind]
    if step.span > 1 and terrain.surface is Surface.AIR:  # a big creature's corner overhangs
        row, column, floor = step.end
        block = map.floors[floor].terrain[row : row + step.span, column : column + step.span]
        under = (map.legend[symbol] for symbol in block.flat)
        terrain = next((each for each in under if each.surface is not Surface.AIR), terrain)
    plain = all(map.terrain_at(at) == BUILT_IN[0] for at in (step.start, step.end) if at.floor)
    if step.start.floor != step.end.floor and step.kind in (Kind.UPHILL, Kind.DOWNHILL) and plain:
        return "the stairs"
    rolled = step.way is not None and any(c.purpose != Purpose.TUMBLE for c in step.way.stretch)
    crossing = step.end.floor not in (start.floor, 0) and not terrain.difficult
    unusual = step.kind in (Kind.SWIM, Kind.CLIMB) or rolled or crossing or step.move.damage
    if terrain != BUILT_IN[0] and unusual:
        return the(terrain.name)
    return ""


def _is_obstacle(terrain: Terrain) -> bool:
    return terrain.surface is not Surface.GROUND or bool(terrain.difficult or terrain.damage)
