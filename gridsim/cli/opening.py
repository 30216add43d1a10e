"""From what was typed to a map and its creatures, telling what was taken for granted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridsim.cli.flags import Given
from gridsim.cli.output import warn, warn_once
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.loading import load_map, with_party
from gridsim.world.art import art_caveat
from gridsim.world.creature import (
    Creature,
    not_modelled,
    spelt_out,
)
from gridsim.world.map import Map


class Asked(NamedTuple):
    """What was typed, which says who and where the players are if the map does not."""

    start: str
    creature: str | None = None
    side: str | None = None


def typed_keys(numbers: Given, game: GameSystem) -> Given:
    """A creature's keys, from the `creature_flags`: those of --like, and the others over them."""
    keys = spelt_out(numbers)
    if "like" not in keys:
        return keys
    stock, doubts = game.like(keys.pop("like"))
    for doubt in doubts:
        warn(doubt)
    return stock.numbers() | keys


def open_map(name: str, opening: Given, rules: str | None = None) -> Map:
    """The map in this file, or the example of this name, as the `map_flags` have it."""
    options = dict(opening)
    party, areas = options.pop("party", None), options.pop("area", ())
    map = with_typed_areas(load_map(name, rules=rules, **options), areas, rules)
    map = map if party is None else with_party(map, party, rules=rules)
    warn_of(map)
    return map


def with_typed_areas(map: Map, areas: Sequence[str], rules: str | None) -> Map:
    """The map with those of --area."""
    if not areas:
        return map
    from gridsim.formats.text.areas import with_area

    return with_area(map, "\n".join(areas), rules=rules)


def warn_of(map: Map) -> None:
    for caveat in map.caveats:
        (warn_once if caveat == art_caveat(map.backdrop) else warn)(caveat)


def warn_of_traits(creatures: Iterable[Creature]) -> None:
    for line in not_modelled(creatures):
        warn(line)
