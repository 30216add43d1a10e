"""A creature's line, read into its keys."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_ENTRIES
from gridsim.base.numbers import FEET_UNIT, POUNDS_UNIT, plain
from gridsim.formats.text.creatures.groups import (
    Locate,
    check_alone,
    group_of,
    squares_of,
    with_squares_joined,
)
from gridsim.formats.text.creatures.sources import Sources
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, quoted
from gridsim.formats.text.syntax.items import Keys, split_items, spoken
from gridsim.formats.text.syntax.secrecy import with_secrecy
from gridsim.formats.text.syntax.sections import Definition, Names, Section
from gridsim.world.creature import (
    KEYS,
    NEUTRAL,
    SHORTHANDS,
    SIZES,
    Creature,
    Holds,
    modifier_of,
    spelt_out,
)
from gridsim.world.secrets.seeming import says_secret
from gridsim.world.squares import split_square_name

# The keys that are refused inside a label. The others are only queried there, since a side may
# well be called "dungeon level 2".
_TELLING_KEYS = (
    "speed|climb speed|swim speed|fly speed|strength|dexterity|acrobatics|athletics|load|height"
    "|reach|range|proficiency|reflex|fortitude|unarmed|perception|history|initiative"
    "|animal handling|survival|nature|deception|investigation|intelligence"
)
# The space where a comma is missing, in "side party speed 25".
RUNS_ON = re.compile(
    rf" (?=(?:{_TELLING_KEYS}) ?[+-]?[0-9]|at [a-z]{{1,3}}[0-9]|size (?:{'|'.join(SIZES)}))",
    re.IGNORECASE,
)
# "Owlbear: at A1, hp 20" is still an owlbear.
_OWN_NUMBERS = {name for name, key in KEYS.items() if key.range} - {"altitude", "ac", "hp", "level"}
_OWN_NUMBERS = _OWN_NUMBERS - {"enters"} | {"size", "copied_from"}

_FEET_AND_INCHES = (
    rf"(?:([0-9]{{1,9}}) ?{FEET_UNIT}[ -]?)?([0-9]{{1,9}}(?:\.[0-9]{{1,9}})?) ?"
    r"(\"|''|in\.?|inch|inches)?"
)
_SIDES = {
    **dict.fromkeys(("party", "pc", "player", "hero", "ally", "friendly"), "party"),
    **dict.fromkeys(("enemy", "enemies", "foe", "hostile", "monster"), "enemies"),
    NEUTRAL: NEUTRAL,
}
_LEAST_SCORE = 8  # a bare Intelligence from here up is likelier a score than a modifier


class Stated(NamedTuple):
    """A creature, and the keys that its line gives or borrows."""

    line: int
    creature: Creature
    keys: frozenset[str]
    doubts: tuple[str, ...] = ()


def has_numbers(keys: Iterable[str]) -> bool:
    """Whether a line with these keys says for itself how the creature moves."""
    return not _OWN_NUMBERS.isdisjoint(keys)


def _label(key: str, text: str) -> str:
    if match := RUNS_ON.search(text):
        raise MapError(f"Put a comma before {quoted(text[match.end() :])}.")
    return values.words(key, text)


def bare_side(text: str) -> str:
    """Without the quotes, full stop or comment that would make it a side of its own."""
    if "{" in text:  # it is spelt exactly
        return text
    bare = text.partition(" # ")[0].strip('"\u201c\u201d. ') or text
    return NEUTRAL if bare.casefold() == f"{NEUTRAL}s" else bare


def _distance(key: str, text: str) -> float:
    return values.number(key, text, FEET_UNIT, "30 or 30 ft")


def _range(key: str, text: str) -> float:
    """Of "80/320", the normal range."""
    normal, slash, long = text.partition("/")
    if slash:
        _distance(key, long.strip())
    return _distance(key, normal.strip())


def _pounds(key: str, text: str) -> float:
    return values.number(key, text, POUNDS_UNIT, "60 or 60 lb")


def _height(key: str, text: str) -> float:
    match = re.fullmatch(_FEET_AND_INCHES, plain(text))
    if match and (match[1] or match[3]):
        return int(match[1] or 0) + float(match[2]) / 12
    return values.number(key, text, FEET_UNIT, "5.5 ft or 5'6\"")


def _score(key: str, text: str) -> float:
    if plain(text).startswith(("+", "-")):
        raise MapError(f"{key} is the score, such as 16, and not the modifier {text[:20]}.")
    return values.number(key, text, r"\([+-]?[0-9]+\)", "16")


def _count(key: str, text: str) -> float:
    return values.number(key, text, r"\([^()]*\)", "15")


def _modifier(key: str, text: str) -> float:
    word = plain(text)
    if key in ("reflex", "fortitude", "perception") and word.startswith("dc"):
        return values.number(key, word[2:].lstrip(" :="), example="dc 15") - 10
    modifier = values.number(key, text, example="+3")
    if key == "intelligence" and modifier >= _LEAST_SCORE and not word.startswith("+"):
        raise MapError(
            f'intelligence is the modifier. For a score of {modifier}, write "intelligence '
            f'{modifier_of(int(modifier)):+}". If it is the modifier, write +{modifier}.'
        )
    return modifier


def _round(key: str, text: str) -> float:
    return values.number(key, re.sub(r"(?i)^(?:(?:in|on|at) )?round\b ?", "", text), example="3")


_READERS = {
    Holds.TEXT: _label,
    Holds.SQUARE: values.spelt,
    Holds.SIZE: _label,
    Holds.FLAG: values.flag,
    Holds.FEET: _distance,
    Holds.HEIGHT: _height,
    Holds.POUNDS: _pounds,
    Holds.SCORE: _score,
    Holds.COUNT: _count,
    Holds.MODIFIER: _modifier,
    Holds.ROUND: _round,
}
CREATURE_KEYS = Keys(
    {name: _READERS[key.holds] for name, key in KEYS.items() if name != "name"}
    | dict.fromkeys(SHORTHANDS, values.flag)
    | dict.fromkeys(("like", "from", "note", "unmodelled", "attack", "go"), values.words)
    | {"range": _range, "side": lambda key, text: _label(key, bare_side(text))},
    {spelling: name for name, key in KEYS.items() for spelling in key.spellings}
    | {size: f"size {size}" for size in SIZES},
)


def read_creatures(
    section: Section, names: Names, locate: Locate, sources: Sources
) -> list[Stated]:
    read: list[Stated] = []
    numerals: dict[str, Iterator[int]] = {}  # so that a second group of a name counts on
    for entry in section.entries():
        with errors_on_line(entry.line):
            read += _read_line(entry, names, locate, sources, numerals)
            if len(read) > MAX_ENTRIES:
                raise LimitError(f"There are over {MAX_ENTRIES:,} creatures, which is the limit.")
    return read


def _read_line(
    entry: Definition,
    names: Names,
    locate: Locate,
    sources: Sources,
    numerals: dict[str, Iterator[int]],
) -> Iterator[Stated]:
    group, items = group_of(entry.name), with_keys(split_items(entry.value))
    called = [] if group else [names.claim(entry)]
    if not group:
        check_alone(items, CREATURE_KEYS.split, locate)
    stated = spelt_out(
        CREATURE_KEYS.read(with_squares_joined(items, CREATURE_KEYS.split) if group else items)
    )
    doubts = list(_run_together(stated.get("side", "")))
    squares = squares_of(group, stated.get("at", ""), locate) if group else None
    if group and squares:
        onward = numerals.setdefault(group.name.casefold(), count(1))
        free = (name for number in onward if (name := f"{group.name} {number}") not in names)
        called = [names.claim(entry._replace(name=next(free))) for _ in squares]
    else:
        squares = [locate(stated["at"]) if "at" in stated else None]
        if group:
            called = [names.claim(entry)]
            doubts += [
                f"{quoted(called[0])} is one creature. For {group.size}, give a square for each, "
                'as in "at A1 B1".'
            ] * (group.size > 1)
    like, sheet = stated.pop("like", None), stated.pop("from", None)
    borrowed, told = sources.numbers(called[0], like, sheet)
    stated = borrowed | stated
    for name, at in zip(called, squares, strict=True):
        creature = Creature(name=name, **with_secrecy(stated | {"at": at}, says_secret(name)))
        yield Stated(entry.line, creature, frozenset(stated), (*doubts, *told))


def _run_together(side: str) -> Iterator[str]:
    """A query for "side party hp 20", which makes a side of its own."""
    for space in list(re.finditer(" ", side[:100])):
        rest = side[space.end() :]
        if (item := CREATURE_KEYS.split(rest)) and (item[0] in SHORTHANDS or item[1][:1].isdigit()):
            yield f"There is a side {quoted(side)}. Is a comma missing before {quoted(rest)}?"
            return


def with_keys(items: list[str]) -> list[str]:
    """A square that comes first needs no key, nor does a plain side, as in "Goblin: A1, enemy"."""
    items = [f"side {side}" if (side := _SIDES.get(item.lower())) else item for item in items]
    if not items or not split_square_name(items[0]):
        return items
    key, *others = ((CREATURE_KEYS.split(item) or ("",))[0] for item in items)
    # AC12 and HP3 are squares of a wide map.
    if not key or (key in ("ac", "hp", "go") and "at" not in others and items[0].isalnum()):
        return [f"at {items[0]}", *items[1:]]
    return items


def creature_items(creature: Creature) -> Iterator[tuple[str, object]]:
    """The keys, as typed, and the values in which a creature differs from the default."""
    for key, value in creature.unusual().items():
        if key != "name":
            yield spoken(key), as_typed(key, value)


def as_typed(key: str, value: object) -> object:
    """A modifier has its sign."""
    return f"{value:+}" if key in KEYS and KEYS[key].holds is Holds.MODIFIER else value
