"""The items of a line of [walls]: its sides, and what kind of wall it is."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from gridsim.base.errors import MapError
from gridsim.base.numbers import FEET_UNIT, plain
from gridsim.formats.text.legend.items import COVER_ALIASES, read_cover
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.items import Keys, split_items
from gridsim.world.floor import PLAIN_WALL, Wall

_HEIGHT_FOR_COVER = {"half": 3, "three-quarters": 4}

# What each word says of a wall, unless the line says otherwise.
_KINDS: dict[str, dict[str, Any]] = {
    "wall": {},
    "window": {"bars_sight": False},
    "wall_of_force": {"bars_sight": False, "transparent": True},
    "bars": {"bars_sight": False, "cover": "half"},
    "arrow_slit": {"bars_sight": False, "cover": "three-quarters"},
    "curtain": {"bars_way": False},
    "low_wall": {"height": 3, "cover": "half"},
    "railing": {"bars_sight": False, "height": 3, "cover": "half"},
    "fence": {"bars_sight": False, "height": 4, "cover": "half"},
    "palisade": {"height": 10},
}
_OTHER_WORDS = {
    "window": "windows glass",
    "wall_of_force": "force_field invisible_wall",
    "bars": "iron_bars grate grating grille cage",
    "arrow_slit": "arrow_slits arrow_loop loophole",
    "curtain": "curtains drape drapes tapestry",
    "low_wall": "half_wall parapet battlement battlements barricade",
    "railing": "rail railings banister balustrade",
    "palisade": "stockade",
    "height": "high tall",
    "climb": "cliff",
    "blocks_movement": "blocks_way",
}
_HEIGHT_FIRST = re.compile(rf"([0-9]+)[ -]?(?:{FEET_UNIT})?(?:[ -](?:high|tall))?(?: (\D+))?")


class Items(NamedTuple):
    sides: tuple[int, ...]  # counted clockwise from north
    kind: Wall  # with no points
    heading: str  # of those whom a one-way wall lets through: a compass point, "in", "out" or ""


def _height(key: str, text: str) -> int | None:
    if plain(text) == "none":
        return None
    if not (feet := values.feet(key, text)):
        raise MapError("A wall's height is at least 1 ft. Without one it reaches the ceiling.")
    return feet


def _heading(key: str, text: str) -> str:
    word = re.sub(r"^(?:to|towards?|going) (?:the )?|(?:wards?|bound)$", "", plain(text))
    if word not in ("", "in", "out", *values.SIDES):
        raise values.needs(key, text, 'a comma after it, or the way through, as in "one way east"')
    return word


_KEYS = Keys(
    {
        **dict.fromkeys((*values.SIDES, *_KINDS), values.flag),
        "one_way": _heading,
        "height": _height,
        "climb": lambda _, text: values.difficulty("cliff", text),
        "cover": read_cover,
        **dict.fromkeys(("blocks_movement", "blocks_sight", "known"), values.flag),
        **values.DOOR_KEYS,
    },
    {"top": "north", "right": "east", "bottom": "south", "left": "west"}
    | {word: key for key, words in _OTHER_WORDS.items() for word in words.split()}
    | COVER_ALIASES,
)


@lru_cache(maxsize=256)
def read_items(text: str) -> Items:
    items = split_items(re.sub(r"(?i)\bhidden\b", "secret", re.sub(r"(?i)\bgate\b", "door", text)))
    stated = _KEYS.read(part for item in items for part in _key_first(item))
    sides = tuple(index for index, side in enumerate(values.SIDES) if stated.get(side))
    door = values.take_door(stated)
    door = door._replace(secret=False) if door and stated.get("known") else door

    words = [word for word in _KINDS if stated.get(word) and word != "wall"]
    if "curtain" in words and len(words) > 1:
        raise MapError("A curtain hung over something else takes a line of its own.")
    fields = {field: value for word in words for field, value in _KINDS[word].items()}
    if cover := stated.get("cover"):  # what gives only so much cover can be seen past
        fields["bars_sight"] = False
        if not (words or door):
            fields["height"] = _HEIGHT_FOR_COVER[cover]
    if "one_way" in stated:
        fields |= {"one_way": True, "bars_way": True}
    named = {"blocks_movement": "bars_way", "blocks_sight": "bars_sight"}
    for key in ("height", "climb", "cover", *named):
        if key in stated:
            fields[named.get(key, key)] = stated[key]
    kind = PLAIN_WALL._replace(door=door, **fields)
    if kind.bars_sight and kind.height and not kind.is_low and "cover" not in stated:
        kind = kind._replace(cover=None)  # a parapet 10 ft high hides more than half
    if kind.climb is not None and (kind.height is None or kind.is_low):
        raise MapError(
            "A wall is climbed only if it has a height of over 5 ft. A lower one is stepped over. "
            'Remove the climb, or give a height, as in "height 10".'
        )
    return Items(sides, kind, stated.get("one_way", ""))


@lru_cache(maxsize=256)
def written(kind: Wall) -> tuple[str, ...]:
    """The items, besides a door's, that read back as this kind of wall."""
    stated = {
        "one way": "" if kind.one_way else None,
        "height": kind.height,
        "climb": kind.climb,
        "cover": kind.cover,
    }
    items = [f"{key} {value}".strip() for key, value in stated.items() if value is not None]
    if kind.transparent:
        items.insert(0, "wall of force")
    elif not kind.bars_way:
        items.insert(0, "curtain")
    elif not (kind.bars_sight or (kind.cover and kind.height)):
        items.insert(0, "window")
    read = read_items(", ".join([*items, "door" if kind.door else ""])).kind
    if read.height != kind.height:
        items.append("height none")
    for field, key in (("bars_way", "blocks movement"), ("bars_sight", "blocks sight")):
        if (value := getattr(kind, field)) != getattr(read, field):
            items.append(key if value else f"{key} no")
    return tuple(items)


def _key_first(item: str) -> list[str]:
    """A height may come first, as in "10 ft high" and "6 ft fence"."""
    match = _HEIGHT_FIRST.fullmatch(plain(item))
    if not match or plain(item).isdigit():
        return [item]
    return [f"height {match[1]}", *filter(None, [match[2]])]
