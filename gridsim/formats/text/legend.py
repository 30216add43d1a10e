"""The [legend] section: what each symbol of a picture means."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SYMBOLS
from gridsim.base.numbers import plain
from gridsim.formats.text import values
from gridsim.formats.text.errors import errors_on_line, quoted, unknown
from gridsim.formats.text.escapes import unescape
from gridsim.formats.text.items import Keys, split_items
from gridsim.formats.text.names import BY_NAME, BY_SYMBOL, implied_base
from gridsim.formats.text.sections import Section
from gridsim.world.terrain import BUILT_IN, Difficulty, Surface, Terrain

BLANK = " "
EMOJI_STYLE = "\ufe0f"  # follows many emoji, unseen

# What a symbol in a picture stands for, in the order of the map's legend.
Legend = dict[str, Terrain]


def _like(key: str, text: str) -> Terrain:
    if terrain := BY_SYMBOL.get(text) or BY_NAME.get(plain(text)):
        return terrain
    raise unknown("built-in symbol", text, (*BY_SYMBOL, *BY_NAME))


def _difficult(key: str, text: str) -> int:
    word = plain(text).removesuffix("terrain").strip()
    if word in ("greater", "greater difficult"):
        return 2
    try:
        return int(values.flag(key, word))
    except MapError:
        raise values.needs(key, text, 'a comma after it, or the word "greater"') from None


def _depth(key: str, text: str) -> int | None:
    return None if plain(text) in ("bottomless", "none") else values.feet(key, text)


def _check_if_any(key: str, text: str) -> Difficulty | None:
    return values.difficulty(key, text) if text else None


def _symbol(key: str, text: str) -> str:
    return BLANK if text.lower() in ("blank", "space") else values.words(key, text)


_KEYS = Keys(
    {
        "name": values.words,
        "like": _like,
        "difficult": _difficult,
        "damage": values.dice,
        "tricky": values.flag,
        "depth": _depth,
        "climb": _check_if_any,
        "swim": _check_if_any,
        "balance": values.difficulty,
        "cliff": values.difficulty,
        **values.DOOR_KEYS,
        "symbol": _symbol,
    },
    {
        "greater": "difficult greater",
        "bottomless": "depth bottomless",
        **dict.fromkeys(("wall", "impassable"), "like #"),
    },
)
_MISTYPED = [key for key in _KEYS.readers if key not in ("name", "symbol", *values.DOOR_WORDS)]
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
            symbol = _symbol("A symbol", name.replace(EMOJI_STYLE, ""))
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


def read_terrain(symbol: str, text: str) -> Terrain:
    """The terrain that the text after a symbol's colon describes."""
    first, *rest = split_items(text) or [""]
    if not first:
        raise MapError('The symbol needs a name, as in "b: brambles, difficult".')
    stated = _KEYS.read(rest)
    stated = {"name": unescape(first)} | _first_item(first, stated) | stated
    base = stated.pop("like", None) or implied_base(symbol, stated)
    door = values.take_door(stated, base.door)
    if door and base.surface is Surface.WALL:
        raise MapError('A wall cannot be a door. For a hidden one, write just "door secret".')
    return replace(base, **{"symbol": symbol, "door": door} | stated)


def filler(legend: Legend, surface: Surface) -> int:
    """The index of plain wall or open air, which is added if the legend has redefined it away."""
    built_in = next(terrain for terrain in BUILT_IN if terrain.surface is surface)
    if legend[built_in.symbol].surface is surface:
        return BUILT_IN.index(built_in)
    symbol = "\u2588" if surface is Surface.WALL else "\u2591"
    while symbol in legend and legend[symbol].surface is not surface:
        symbol = chr(ord(symbol) + 1)
    legend.setdefault(symbol, replace(built_in, symbol=symbol))
    _check_size(legend)
    return list(legend).index(symbol)


def _check_size(legend: Legend) -> None:
    if len(legend) > MAX_SYMBOLS:
        raise LimitError(f"The legend is over the limit of {MAX_SYMBOLS} symbols.")


def _first_item(first: str, others: dict[str, Any]) -> dict[str, Any]:
    """The first item is the name. If it is a whole item too ("b: difficult"), it counts as one."""
    try:
        stated = _KEYS.read([first])
    except LimitError:
        raise
    except MapError:
        stated = {}
    # "open" and "secret" alone are likelier names than doors, and a "wall" may be one to climb.
    if stated and plain(first) not in (*values.DOOR_WORDS, "wall") and "symbol" not in stated:
        return stated
    if item := re.search(_RUNS_ON, first):
        raise MapError(
            f"Put a comma before {quoted(item[1])}. If it is part of the name, write "
            f"{quoted('name ' + first)}."
        )
    word, _, value = plain(first).partition(" ")
    has_value = bool(re.match(r"[0-9#~^_]|dc\b|greater$", value))
    # "cliff top" and "door frame" are names, but a "balance beam" is meant to ask for a check.
    if has_value or not value or (word in _MISTYPED and word not in ("cliff", "door")):
        close = get_close_matches(word[:100], _MISTYPED, 1, 0.7 if has_value else 0.82)
        if close and close[0] not in others and "like" not in others:
            raise MapError(
                f"The first item is the symbol's name, but {quoted(first)} is nearly a key. "
                f'Did you mean "{close[0]}"? Then put a name before it. If it is the name, write '
                f"{quoted('name ' + first)}."
            )
    return {}
