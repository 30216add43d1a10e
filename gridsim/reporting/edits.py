"""What was changed between two versions of a map, leaving out what is only spelt differently."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from gridsim.base.words import listed, the
from gridsim.reporting.finding import named, sentence, verb
from gridsim.reporting.square_set import SquareSet
from gridsim.world.creature import Creature
from gridsim.world.floor import Floor
from gridsim.world.map import Link, Map
from gridsim.world.squares import Square
from gridsim.world.terrain import Terrain
from gridsim.world.walls.barriers import segments

_WORDING = {"symbol", "name", "note", "copied_from", "beneath"}
_MOST_KEYS, _MOST_MOVES = 4, 2


def with_names_of(old: Map, new: Map) -> Map:
    """The old map, with each creature that was only renamed called as it is on the new one."""
    unknown = [each for each in new.creatures if not old.find_creature(each.name)]
    newcomers = {replace(each, name="", attack=""): each for each in unknown}

    def now(name: str) -> str:
        was = old.find_creature(name)
        same = new.find_creature(name) or (was and newcomers.get(replace(was, name="", attack="")))
        return same.name if same else name

    renamed = (replace(e, name=now(e.name), attack=now(e.attack)) for e in old.creatures)
    return replace(old, creatures=tuple(renamed))


def edits(old: Map, new: Map) -> Iterator[str]:
    """A sentence for each."""
    if old.shape != new.shape:
        sizes = ("{1} x {0}".format(*each.shape) for each in (new, old))
        yield "The map is {} squares instead of {}.".format(*sizes)
    yield from _creatures(old, new)
    names = [[floor.name for floor in each.floors] for each in (old, new)]
    if len(names[0]) == len(names[1]):
        names[0] = names[1]
    yield from (sentence(f"{the(name)} floor is gone") for name in names[0] if name not in names[1])
    for index, name in enumerate(names[1]):
        if name in names[0]:
            yield from _ground(old, old.floors[names[0].index(name)], new, index)
        else:
            yield sentence(f"{the(name)} floor is new")
    for one, other, words in ((old, new, "gone"), (new, old, "new")):
        if links := [link.name for link in one.links if _way(link) not in map(_way, other.links)]:
            yield sentence(f"{named(map(the, links))} {verb(links, 'is', 'are')} {words}")
    for name, square in sorted(new.places.items()):
        if old.places.get(name, square) != square:
            yield sentence(f"{name} is at {new.name(square)}, not {old.name(old.places[name])}")
    if keys := _keys(old.settings._asdict(), new.settings._asdict()):
        yield f"The map has {keys}."


def _creatures(old: Map, new: Map) -> Iterator[str]:
    before, after = ({e.name: e for e in each.creatures if e.at} for each in (old, new))
    if gone := sorted(before.keys() - after.keys()):
        yield f"{named(gone)} {verb(gone, 'is', 'are')} gone."
    if come := sorted(after.keys() - before.keys()):
        where = (f"{name} ({new.name(after[name].squares[0])})" for name in come)
        yield f"{named(where)} {verb(come, 'is', 'are')} new."
    both = sorted(before.keys() & after.keys())
    moved = [name for name in both if before[name].at != after[name].at]
    for name in moved if len(moved) <= _MOST_MOVES else ():
        was, now = old.name(before[name].squares[0]), new.name(after[name].squares[0])
        yield f"{name} starts at {now} instead of {was}."
    if len(moved) > _MOST_MOVES:
        yield f"{named(moved)} start elsewhere."
    for name in both:
        if keys := _keys(_numbers(before[name]), _numbers(after[name])):
            yield f"{name} has {keys}."


def _ground(old: Map, was: Floor, new: Map, index: int) -> Iterator[str]:
    now = new.floors[index]
    window = np.s_[: min(old.shape[0], new.shape[0]), : min(old.shape[1], new.shape[1])]

    def area(mask: Any) -> SquareSet:
        whole = np.zeros(new.heights.shape, bool)
        whole[index][window] = mask
        return SquareSet.of(new, whole)

    pairs = was.terrain[window].astype(int) * len(new.legend) + now.terrain[window]
    covered = defaultdict(list)  # by what is there now, each pair and what was there
    for pair in np.unique(pairs).tolist():
        first, second = old.legend[pair // len(new.legend)], new.legend[pair % len(new.legend)]
        if not (keys := _keys(_meaning(first), _meaning(second))):
            continue
        if first.name == second.name:
            yield sentence(f"{the(first.name)} at {area(pairs == pair)} has {keys}")
        else:
            name = "a " * bool(second.door) + second.name.removesuffix(f" on {first.name}")
            covered[name].append((pair, first))
    for name, ((pair, first), *more) in covered.items():
        where = area(np.isin(pairs, [pair, *(other for other, _ in more)]))
        if more:
            yield f"There is now {name} at {where}."
        else:
            yield sentence(f"{the(first.name)} at {where} is now {name}")
    rise = now.heights[window].astype(int) - was.heights[window]
    for feet, way in ((rise, "higher"), (-rise, "lower")):
        if (most := feet.max()) > 0:
            up_to = "up to " * bool(feet[feet > 0].min() < most)
            yield f"The ground at {area(feet > 0)} is {up_to}{most} ft {way}."
    if {*was.walls} != {*now.walls} and (corners := _redrawn(was, now)):
        rows, columns = new.shape
        near = (Square(min(y, rows - 1), min(x, columns - 1), index) for x, y in corners)
        yield f"The thin walls or doors by {SquareSet.at(new, near)} are different."


def _redrawn(was: Floor, now: Floor) -> list[list[int]]:
    """The x and y of squares beside the stretches that differ, however each wall was cut up."""
    import shapely

    middles = []
    for kind in {wall.kind for wall in (*was.walls, *now.walls)}:
        same = ([wall for wall in each.walls if wall.kind == kind] for each in (was, now))
        lines = (shapely.union_all(shapely.linestrings(segments(walls))) for walls in same)
        for part in shapely.get_parts(shapely.symmetric_difference(*lines)):
            points = shapely.get_coordinates(shapely.segmentize(part, 1))
            middles += np.floor((points[1:] + points[:-1]) / 2 - 1e-6).clip(0).astype(int).tolist()
    return middles


def _way(link: Link) -> tuple[Any, ...]:
    return *((link.start, link.end) if link.one_way else sorted(link[1:3])), *link[3:]


def _numbers(creature: Creature) -> dict[str, Any]:
    return vars(creature) | {"at": None, "side": creature.side.casefold()}


def _meaning(terrain: Terrain) -> dict[str, Any]:
    return {each.name: getattr(terrain, each.name) for each in fields(terrain) if each.compare}


def _keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """Those that differ, as in "speed 40 instead of 25 and strength 8 instead of 10"."""
    told = []
    for key in [key for key in new if key not in _WORDING and old[key] != new[key]]:
        was, now, word = old[key], new[key], key.replace("_", " ")
        if isinstance(now, bool) or now in (None, ""):
            told.append(f'"{word}"' if now else f'no "{word}"')
        else:
            told.append(f"{word} {now}" + f" instead of {was}" * (was not in (None, "")))
    return listed(told) if len(told) <= _MOST_KEYS else "other numbers"
