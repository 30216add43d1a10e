"""What a terrain's name says of it, where its line in the legend does not."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gridsim.base.numbers import FEET_UNIT, plain
from gridsim.formats.text.syntax import values
from gridsim.world.secrets.seeming import says_secret, says_trap
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain

BY_SYMBOL = {terrain.symbol: terrain for terrain in BUILT_IN}
BY_NAME = {terrain.name: terrain for terrain in BUILT_IN}

# Takes a name and its symbol, and gives the terrain that the name means, if it is known.
Lookup = Callable[[str, str], Terrain | None]

_GROUND = BY_SYMBOL["."]
STOOD_ON = {"difficult", "tricky", "balance"}
_ENTERED = {"damage", "cliff", "slippery"}  # these say only that it is neither solid nor bottomless
_WADED, _OUT_OF_DEPTH = (1, 2, 3), 5  # feet
_FOUND = re.compile(r"\b(?:sprung|disarmed|revealed|visible|obvious|known)\b")
_DEPTH = rf"(?<![0-9.,])([0-9]{{1,4}})[ -]?{FEET_UNIT}(?![ -]?(?:wide|long|across))"
_SO_DEEP = rf"{_DEPTH}[ -]deep\b"


def look_up(name: str, symbol: str) -> Terrain | None:
    from gridsim.world.vocabulary import meaning

    kind = meaning(name, symbol)
    return kind.terrain if kind else None


def implied_base(symbol: str, name: str, stated: dict[str, Any], lookup: Lookup) -> Terrain:
    """What a line with no `like` starts from. The name is empty if the line has only items."""
    if "climb" in stated:
        return BY_SYMBOL["^"]
    if "swim" in stated:
        return BY_SYMBOL["~"]
    if stated.keys() & values.DOOR_KEYS.keys():
        return _GROUND
    name, was = plain(name), BY_SYMBOL.get(symbol, _GROUND)
    deepened = "depth" in stated and symbol in "~_"
    retitled = last_word(name) == last_word(was.name)
    if not name or stated.keys() & STOOD_ON:
        return was if deepened or retitled else BY_NAME.get(name, _GROUND)
    if name in BY_NAME and not deepened and not stated.get("concealed"):
        return BY_NAME[name]
    if name in values.DOOR_WORDS and name != "open":
        return replace(_GROUND, door=values.take_door({"door": {name}}), by_name=True)
    # "bookcase, secret" is a secret bookcase, and "stream, depth 10" a deep stream.
    deep = (stated.get("depth") or 0) >= _OUT_OF_DEPTH
    named = lookup(name + " (secret)" * stated.get("concealed", False) + " (deep)" * deep, symbol)
    if named and named.surface is Surface.WATER:
        told = re.search(_SO_DEEP, name)  # as in "3 ft deep river"
        if stated.get("depth", told and int(told[1])) in _WADED:
            named = lookup(f"{re.sub(_SO_DEEP, '', name).strip()} (shallow)", symbol)
    entered = bool(stated.keys() & _ENTERED)
    if deepened:
        harm = named or _GROUND
        return replace(was, damage=harm.damage, damage_type=harm.damage_type)
    if retitled and (entered or not named):
        return was
    if not named:
        return replace(
            _GROUND, unknown=not (entered or stated.get("obscured")) and name != "hidden"
        )
    return _fitted(named, name, stated, lookup)


def _fitted(named: Terrain, name: str, stated: dict[str, Any], lookup: Lookup) -> Terrain:
    """What a name means, given the depth or the damage that its line states."""
    if named.damage and "depth" in stated:
        # Lava is walked into, but a pit of it is fallen into.
        vessel = lookup(last_word(name.partition(" of ")[0]), "")
        if vessel and vessel.surface in (Surface.AIR, Surface.WATER):
            named = replace(named, surface=vessel.surface)
    if named.surface is Surface.AIR and "bottomless" in name:
        named = replace(named, depth=None)
    elif named.surface is Surface.AIR and (feet := re.search(_DEPTH, name)):
        return replace(named, depth=int(feet[1]), by_name=True)
    floorless = named.surface is Surface.AIR and "depth" not in stated
    cliff_top = named.surface is Surface.CLIMB and "cliff" in stated
    if stated.keys() & _ENTERED and (floorless or cliff_top or named.surface is Surface.WALL):
        return replace(_GROUND, secret=named.secret)
    # A "stone wall", or a pit of a stated depth, leaves no room for doubt.
    if named.surface is Surface.WALL:
        return replace(named, by_name=last_word(name) != "wall")
    return replace(named, by_name=floorless or named.surface is not Surface.AIR)


def is_secret(name: str, base: Terrain, door: Door | None) -> bool:
    """Whether a line that does not say is a secret. A door's trap does not hide the door."""
    name = plain(name)
    if door:
        return door.secret or bool(says_secret(name) or (base.door and base.door.secret))
    trap = base.secret or says_trap(name)
    return bool(says_secret(name) or (trap and not _FOUND.search(name)))


def as_barrier(terrain: Terrain) -> Terrain:
    """A low wall as a wall, or a fire pit as a pit: what its last word would make it."""
    word = last_word(plain(terrain.name))
    alone = look_up(word, terrain.symbol) if terrain.by_name or terrain.unknown else None
    if terrain.by_name and terrain.symbol == "_" and terrain.depth is not None:
        alone = BY_SYMBOL["_"]
    if alone is None or (alone.surface, bool(alone.door)) == (terrain.surface, bool(terrain.door)):
        return terrain
    wall = alone.surface is Surface.WALL and (terrain.symbol == "#" or word == "wall")
    if wall or alone.surface is Surface.AIR or alone.door:
        named = replace(alone, symbol=terrain.symbol, name=terrain.name, by_name=True)
        return replace(named, depth=terrain.depth, secret=terrain.secret and not alone.door)
    return terrain


def last_word(name: str) -> str:
    return name.rpartition(" ")[2].removesuffix("s")
