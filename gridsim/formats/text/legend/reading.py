"""A legend's lines, each read into a terrain."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SYMBOLS
from gridsim.base.numbers import plain
from gridsim.base.words import close_to
from gridsim.formats.text.legend.items import BLANK as BLANK
from gridsim.formats.text.legend.items import read_items, read_symbol, take_bracketed
from gridsim.formats.text.legend.names import (
    BY_SYMBOL,
    STOOD_ON,
    Lookup,
    implied_base,
    is_secret,
    look_up,
)
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.items import split_items
from gridsim.formats.text.syntax.sections import Section
from gridsim.world.terrain import BUILT_IN, DOOR_STATES, Surface, Terrain

EMOJI_STYLE = "\ufe0f"  # follows many emoji, unseen

# What a symbol in a picture stands for, in the order of the map's legend.
Legend = dict[str, Terrain]

_FILLERS = {Surface.WALL: "\u2588", Surface.AIR: "\u2591", Surface.GROUND: "\u00b7"}
_SURFACES = {"like", "climb", "swim"}
_STATES = set(DOOR_STATES)
# A name with commas in its brackets.
_BRACKETED = re.compile(r"(?!name\b)[^,()]*+(?:\([^()]{0,200}+\)[^,()]*+)++(?=,|$)", re.IGNORECASE)
_MISTYPED = (
    *("like", "difficult", "damage", "tricky", "depth", "climb", "swim", "balance", "cliff"),
    *("door", "force", "slippery"),
)
# An item that has run into the name, as in "rope bridge balance 12".
_RUNS_ON = (
    rf"(?i) \(?((?:{'|'.join(_MISTYPED)})(?<!door) (?:dc )?[0-9][^)]*|like \W|tricky"
    r"|difficult(?: terrain(?=\)))?)\)?$"
)


def read_legend(section: Section) -> Legend:
    legend = dict(BY_SYMBOL)
    lines: dict[str, int] = {}
    for line, name, value in section.entries():
        with errors_on_line(line):
            symbol = read_symbol("A symbol", name.replace(EMOJI_STYLE, ""))
            if len(symbol) != 1:
                raise MapError(
                    f"{quoted(name)} is not one character. The symbol comes first, as in "
                    '"b: brambles, difficult".'
                )
            if lines.setdefault(symbol, line) != line:
                raise MapError(
                    f"{quoted(name)} is defined on line {lines[symbol]} too. Remove one of them."
                )
            legend[symbol] = read_terrain(symbol, value)
            _check_size(legend)
    return legend


def read_terrain(symbol: str, text: str, lookup: Lookup = look_up) -> Terrain:
    """The terrain that the text after a symbol's colon describes."""
    if whole := _BRACKETED.match(text):
        first, rest = whole[0].strip(), split_items(text[whole.end() :])
    else:
        first, *rest = split_items(text) or [""]
    if not first:
        raise MapError('The symbol needs a name, as in "b: brambles, difficult".')
    stated = read_items(rest)
    if item := _as_item(first):
        stated = item | stated
        # "difficult terrain" is both an item and a name, but "depth 20" is no name.
        said = stated.get("name", first if item.keys() & {"difficult"} else "")
        return _terrain(symbol, unescape(first), said, stated, lookup)
    # What the line itself says of how the square is crossed comes first.
    crossed = stated.keys() & {*_SURFACES, *STOOD_ON, *values.DOOR_KEYS}
    refused = _SURFACES if crossed else set()
    name, inner = take_bracketed(first, refused)
    if inner.keys() & _STATES and not _may_be_door(symbol, name, stated, lookup):
        name, inner = take_bracketed(first, refused | _STATES)
    if inner:
        with suppress(MapError):  # brackets at odds with the line are only part of the name
            said = stated.get("name", unescape(name))
            terrain = _terrain(symbol, unescape(name), said, inner | stated, lookup)
            return replace(terrain, by_name="like" not in stated)
    else:
        _check_name(symbol, first, stated, lookup)
    return _terrain(symbol, unescape(first), stated.get("name", unescape(first)), stated, lookup)


def _terrain(symbol: str, name: str, said: str, items: dict[str, Any], lookup: Lookup) -> Terrain:
    """`said` is as much of the name as may have a meaning."""
    stated: dict[str, Any] = {"symbol": symbol, "name": name} | items
    base = stated.pop("like", None) or implied_base(symbol, said, stated, lookup)
    if "dc" in stated:
        stated.setdefault(_checked_by(base, stated), stated.pop("dc"))
    doors = [stated[key] for key in ("door", *values.DOOR_WORDS) if key in stated]
    if (doors or "force" in stated) and not _STATES.intersection(set().union(*doors)):
        # "locked gate, force 20"
        states = _STATES.intersection(plain(said).split())
        stated["door"] = {"door", *stated.get("door", ()), *(states if len(states) == 1 else ())}
    door = values.take_door(stated, base.door)
    if door and base.surface is Surface.WALL:
        raise MapError('A wall cannot be a door. For a hidden one, write just "door secret".')
    secret = stated.pop("concealed", is_secret(said, base, door))
    if "damage" in stated:
        stated["damage"], stated["damage_type"] = stated["damage"]
    if secret and "like" not in items:
        stated["by_name"] = True  # nothing on the line says that it is solid, if it is
    door = door and door._replace(secret=secret)
    return replace(base, door=door, secret=secret and not door, **stated)


def _checked_by(base: Terrain, stated: dict[str, Any]) -> str:
    """The key that a bare "DC 15" stands for."""
    if {"stuck", "locked"} & {*stated, *stated.get("door", ()), base.door and base.door.state}:
        return "force"
    if key := {Surface.CLIMB: "climb", Surface.WATER: "swim"}.get(base.surface):
        return key
    raise MapError(
        "Say what the DC is for: climb 15, swim 15, balance 15, slippery 15, force 15 for a door, "
        "or cliff 15 for the way up to it."
    )


def _may_be_door(symbol: str, name: str, stated: dict[str, Any], lookup: Lookup) -> bool:
    """Whether "(locked)" after this name is a door's state. After "chest" it is not."""
    if stated.keys() & values.DOOR_KEYS.keys():
        return not stated.keys() & _STATES and not _STATES & stated.get("door", set())
    base = stated.get("like") or implied_base(symbol, name, stated, lookup)
    return bool(base.door or base.unknown)


def filler(legend: Legend, surface: Surface) -> int:
    """The index of plain wall, air or ground, which is added if the legend has redefined it."""
    built_in = next(terrain for terrain in BUILT_IN if terrain.surface is surface)
    if legend[built_in.symbol].surface is surface:
        return BUILT_IN.index(built_in)
    symbol = _FILLERS[surface]
    while symbol in legend and legend[symbol].surface is not surface:
        symbol = chr(ord(symbol) + 1)
    legend.setdefault(symbol, replace(built_in, symbol=symbol))
    _check_size(legend)
    return list(legend).index(symbol)


def _check_size(legend: Legend) -> None:
    if len(legend) > MAX_SYMBOLS:
        raise LimitError(f"The legend is over the limit of {MAX_SYMBOLS} symbols.")


def _as_item(first: str) -> dict[str, Any]:
    """The first item is the name. If it is a whole item too ("b: difficult"), it counts as one."""
    word = plain(first)
    # These are left to be read as names, so that the line's other items can overrule them.
    if word in (*values.DOOR_WORDS, "wall") or re.match(
        "hidden|solid|climbable|[0-9]|d[c0-9]", word
    ):
        return {}
    try:
        stated = read_items([first])
    except LimitError:
        raise
    except MapError:
        return {}
    return {} if "symbol" in stated else stated


def _check_name(symbol: str, first: str, others: dict[str, Any], lookup: Lookup) -> None:
    """Refuse a name that is likelier to be a slip."""
    if item := re.search(_RUNS_ON, first):
        raise MapError(
            f"Put a comma before {quoted(item[1])}. If it is part of the name, write "
            f"{quoted('name ' + first)}."
        )
    word, _, value = plain(first).partition(" ")
    has_value = bool(re.match(r"[0-9#~^_]|dc\b|greater$", value))
    # "cliff top" and "door frame" are names, but "balance twelve" is meant to ask for a check.
    if has_value or not value or (word in _MISTYPED and word not in ("cliff", "door", "slippery")):
        close = close_to(word, _MISTYPED, 0.7 if has_value else 0.82)
        if not close or close[0] in others or "like" in others:
            return
        if (has_value and word in _MISTYPED) or not lookup(first, symbol):
            raise MapError(
                f"The first item is the symbol's name, but {quoted(first)} is nearly a key. "
                f'Did you mean "{close[0]}"? Then put a name before it. If it is the name, write '
                f"{quoted('name ' + first)}."
            )
