"""The items of a legend line, after its name or in brackets within it."""

import re
from collections.abc import Set
from contextlib import suppress
from typing import Any

from gridsim.base.errors import GridsimError, MapError
from gridsim.base.limits import MAX_MODIFIER, MAX_SLOWING
from gridsim.base.numbers import FEET_UNIT, plain
from gridsim.formats.text.legend.names import BY_NAME, BY_SYMBOL
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import unknown
from gridsim.formats.text.syntax.items import Keys
from gridsim.world.terrain import CoverGiven, Dice, Difficulty, Terrain

BLANK = " "

# Those of fifth edition and of Pathfinder.
_DAMAGE_TYPES = (
    *("acid", "bleed", "bludgeoning", "cold", "electricity", "falling", "fire", "force"),
    *("lightning", "mental", "necrotic", "negative", "piercing", "poison", "positive", "psychic"),
    *("radiant", "slashing", "sonic", "spirit", "thunder", "vitality", "void"),
)
_COVERS: dict[str, CoverGiven | None] = {
    **dict.fromkeys(("half", "1/2", "standard"), "half"),
    **dict.fromkeys(("three-quarters", "three-quarter", "3/4", "greater"), "three-quarters"),
    "none": None,
}
COVER_ALIASES = {
    **{f"{word.replace('-', ' ')} cover": f"cover {word}" for word in _COVERS},
    "no cover": "cover none",
}
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,200})[)\]]")
_STRENGTH = "(?:athletics|strength|str)(?: check)?"
# The ways in which people put an item's value first.
_TURNED = (
    (rf"([0-9,]+)[ -]?(?:{FEET_UNIT})?[ -](?:deep|down|drop|fall)", r"depth \1"),
    (r"([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?(?: (?!damage)[a-z]+)?)(?: damage)?", r"damage \1"),
    (r"([0-9]+(?: [a-z]+)?) damage", r"damage \1"),
    (r"dc ?([0-9]+) (?:to )?(climb|swim|balance|force|slippery)", r"\2 \1"),
    (r"dc ?([0-9]+) acrobatics(?: check)?|acrobatics(?: check)? dc ?([0-9]+)", r"balance \1\2"),
    (r"dc ?([0-9]+) dex(?:terity)? save|dex(?:terity)? save dc ?([0-9]+)", r"slippery \1\2"),
    (rf"dc ?([0-9]+) {_STRENGTH}|{_STRENGTH} dc ?([0-9]+)", r"dc \1\2"),
)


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


def _damage(key: str, text: str) -> tuple[Dice | None, str]:
    """The dice and their type."""
    words = plain(text).removesuffix(" damage")
    dice, _, kind = words.rpartition(" ")
    if not (dice[-1:].isdigit() and kind.isalpha()):
        return None if words == "none" else values.dice(key, words), ""
    if kind not in _DAMAGE_TYPES:
        raise unknown("type of damage", kind, _DAMAGE_TYPES)
    return values.dice(key, dice), kind


def read_cover(key: str, text: str) -> CoverGiven | None:
    word = plain(text).replace(" ", "-")
    if word not in _COVERS:
        raise values.needs(key, text, "half, three-quarters or none")
    return _COVERS[word]


def _depth(key: str, text: str) -> int | None:
    return None if plain(text) in ("bottomless", "none") else values.feet(key, text)


def _check_if_any(key: str, text: str) -> Difficulty | None:
    return values.difficulty(key, text) if text else None


def _slippery(key: str, text: str) -> int | None:
    if plain(text) in ("no", "none"):
        return None
    dc = values.number(key, re.sub("^dc ?", "", plain(text)), example="13, the DC of the save")
    return values.whole("The slippery DC", dc, 0, MAX_MODIFIER)


def _slow(key: str, text: str) -> int:
    times = values.number(key, text, example="4, for 4 ft of movement a foot")
    return values.whole(key, times, 2, MAX_SLOWING)


def _secret(key: str, text: str) -> bool | set[str]:
    """A flag, unless it goes on to describe a door."""
    with suppress(MapError):
        return values.flag(key, text)
    return values.door_words(key, text)


def read_symbol(key: str, text: str) -> str:
    return BLANK if text.lower() in ("blank", "space") else values.words(key, text)


KEYS = Keys(
    {
        "name": values.words,
        "like": _like,
        "difficult": _difficult,
        "damage": _damage,
        "tricky": values.flag,
        "depth": _depth,
        "climb": _check_if_any,
        "swim": _check_if_any,
        "balance": values.difficulty,
        "cliff": values.difficulty,
        "dc": values.difficulty,
        "cover": read_cover,
        "slippery": _slippery,
        "slow": _slow,
        "tall": values.flag,
        "obscured": values.flag,
        "transparent": values.flag,
        **values.DOOR_KEYS,
        "secret": _secret,
        "known": values.flag,
        "symbol": read_symbol,
    },
    {
        "greater": "difficult greater",
        "bottomless": "depth bottomless",
        "hidden": "secret",
        "climbable": "climb",
        **dict.fromkeys(("heavily obscured", "blocks sight", "opaque"), "obscured"),
        **dict.fromkeys(("wall", "impassable", "solid"), "like #"),
        **dict.fromkeys(("passable", "walkable"), "like ."),
        **COVER_ALIASES,
    },
)


def read_items(items: list[str]) -> dict[str, Any]:
    """Each item's value by its key. A lone `secret` is under "concealed", as it makes no door."""
    stated = KEYS.read(map(_key_first, items))
    if isinstance(stated.get("secret"), bool):
        stated["concealed"] = stated.pop("secret")
    if "slow" in stated:
        stated["difficult"] = stated.get("difficult") or 1
    if stated.pop("known", False):
        stated["concealed"] = False
    return stated


def take_bracketed(name: str, refused: Set[str]) -> tuple[str, dict[str, Any]]:
    """A name without the items in its brackets, and those items. Other words there stay.

    So do items with a `refused` key.
    """
    stated: dict[str, Any] = {}

    def without_items(brackets: re.Match[str]) -> str:
        pieces = re.split(r"\s*[,;]\s+|,(?![0-9])", brackets[1])
        kept = []
        for piece in pieces:
            item = _item_if_any(piece.strip())
            if item and refused.isdisjoint(item):
                stated.update(item)
            else:
                kept.append(piece)
        if kept == pieces:
            return brackets[0]
        return f" ({', '.join(kept)})" if kept else ""

    return _BRACKETS.sub(without_items, name).strip() or name, stated


def _item_if_any(text: str) -> dict[str, Any]:
    try:
        item = read_items([text])
    except GridsimError:
        return {}
    return {} if item.keys() & {"name", "symbol"} else item


def _key_first(item: str) -> str:
    words = plain(item[:100])
    if not re.match(r"d?[0-9]|.*\bdc", words):  # spares most maps the compiling
        return item
    matches = ((re.fullmatch(pattern, words), turned) for pattern, turned in _TURNED)
    return next((match.expand(turned) for match, turned in matches if match), item)
