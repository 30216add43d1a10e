"""The players' version of a map."""

import re
from collections.abc import Container
from dataclasses import replace

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.world.areas import flattened
from gridsim.world.art import PaintedOver
from gridsim.world.creature import AIMS, KEYS, RECORDS, Creature
from gridsim.world.map import Map, with_floors
from gridsim.world.melee import on_map
from gridsim.world.regions import near, regions
from gridsim.world.secrets.doors import with_hatches, without_door_traps
from gridsim.world.secrets.filling import filled
from gridsim.world.secrets.rooms import seen_and_hidden
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.secrets.trimming import trimmed
from gridsim.world.sides import is_on, players_side
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface

_WAYS_IN = ("start", "entrance")
# What is seen of an enemy, and what a route past it must state: its reach, and the DC to tumble.
_OUTWARD = {"name", "at", "side", "known", "size", "height", "altitude", "prone", "swarm"}
_OUTWARD |= {"incapacitated", "reacted", "reach", "reflex"}
_LARGEST_PROP = 9  # squares: a pillar or a statue keeps its art, though no one can get into it


def for_players(map: Map, side: str | None = None) -> Map:
    """The map as if it had been built without its secrets, and with nothing that is the GM's own.

    That is its notes, and the places and other sides' creatures that are not marked `known`.
    `side` says who the players are, in place of the map.
    """
    shown = to_draw_for_players(map, side)
    if isinstance(shown.backdrop, PaintedOver):
        return replace(shown, backdrop=shown.backdrop.content)
    return shown


def to_draw_for_players(map: Map, side: str | None = None) -> Map:
    """`for_players`, with its art not yet read or painted over."""
    side = players_side(map) if side is None else side
    return handout(without_secrets(map, side), side)


def without_secrets(map: Map, side: str | None, start: Square | None = None) -> Map:
    """The map with no secret, and nothing that only a secret leads to.

    `start` is where the players are, if the map does not tell.
    """
    map = with_hatches(map)
    seeming = as_it_seems(map)
    known = replace(
        flattened(seeming),
        creatures=tuple(each for each in map.creatures if not each.secret),
        places={name: at for name, at in map.places.items() if name not in map.secret_places},
        secret_places=frozenset(),
    )
    if seeming is not map or map.backdrop:
        starts = _whereabouts(known, side) or ([start] if start else [])
        known = _without_rooms(known, map, *seen_and_hidden(map, seeming, starts))
    return trimmed(without_door_traps(known))  # last, or it could pass for a secret room's door


def handout(map: Map, side: str | None, moving: Container[str] = ()) -> Map:
    """A map that has no secrets, less what only the GM reads.

    An enemy keeps only what can be seen of it, unless it is named among those shown `moving`.
    """
    shown = replace(
        map,
        creatures=tuple(
            _as_seen(map, each, side, each.name in moving)
            for each in map.creatures
            if each.known or is_on(each, side)
        ),
        places={name: at for name, at in map.places.items() if name in map.known_places},
        known_places=map.known_places.intersection(map.places),
        notes="",
        assumed="",
    )
    if side and shown.creatures and players_side(shown) is None:
        return replace(shown, settings=map.settings._replace(players=side))
    return shown


def _as_seen(map: Map, creature: Creature, side: str | None, moves: bool) -> Creature:
    if is_on(creature, side):
        return replace(creature, note="", **{key: KEYS[key].default for key in AIMS})
    keys = creature.unusual()
    kept = keys.keys() - {*RECORDS, *AIMS} if moves else keys.keys() & _OUTWARD
    if creature.altitude or any(map.is_open_air(square) for square in on_map(map, creature)):
        kept |= keys.keys() & {"fly_speed"}
    return Creature(**{key: keys[key] for key in kept})


def _whereabouts(map: Map, side: str | None) -> list[Square]:
    if standing := [at for each in map.creatures if is_on(each, side) for at in each.squares]:
        return standing
    places = {re.sub("^the ", "", name.casefold()): at for name, at in map.places.items()}
    return [places[name] for name in _WAYS_IN if name in places][:1]


def _without_rooms(map: Map, whole: Map, seen: Mask, hidden: Mask) -> Map:
    solid, backdrop = map.having(Surface.WALL), map.backdrop
    if backdrop:
        # A patch over the secret room alone would be its outline, so all else out of reach goes.
        walled_up = solid[0] & ~whole.having(Surface.WALL)[0]
        dark = _out_of_sight(seen[0], hidden[0] | walled_up)
        hidden[0] = dark & ~(solid[0] & near(seen[0]))
        if dark.any() or not isinstance(backdrop, bytes):  # a file may show more than the map
            backdrop = PaintedOver(backdrop, map.floors[0], dark, seen[0], solid[0])
    air = map.having(Surface.AIR)
    lost = np.asarray(hidden.any(axis=(1, 2)) & (hidden | solid | air).all(axis=(1, 2)))
    lost |= air.all(axis=(1, 2)) & ~whole.having(Surface.AIR).all(axis=(1, 2))
    lost[0] = False  # the other floors are named and measured from it
    gone = hidden | solid | lost[:, None, None]
    for index in range(1, len(gone)):  # what hangs in the air goes with the room beneath
        gone[index] |= air[index] & hidden[index - 1]

    def stays(*squares: Square) -> bool:
        return not any(gone.flat[map.cell(square)] for square in squares)

    map = replace(
        map,
        floors=tuple(
            filled(floor, map.legend, rooms, shown) if rooms.any() else floor
            for floor, rooms, shown in zip(map.floors, hidden, seen, strict=True)
        ),
        creatures=tuple(each for each in map.creatures if stays(*each.squares)),
        places={name: at for name, at in map.places.items() if stays(at)},
        links=tuple(link for link in map.links if stays(link.start, link.end)),
        backdrop=backdrop,
    )
    return with_floors(map, np.flatnonzero(~lost).tolist()) if lost.any() else map


def _out_of_sight(seen: Mask, secret: Mask) -> Mask:
    """The squares that are not seen, but for small patches with no secret in them."""
    patch = regions(~seen)
    large = np.bincount(patch[~seen], minlength=patch.max() + 1) > _LARGEST_PROP
    large[patch[secret]] = True
    dark: Mask = ~seen & large[patch]
    return dark
