"""The SRD's creatures, by name. Any map with creatures may ask, so this imports very little."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from gridsim.base.errors import CreatureError
from gridsim.base.words import did_you_mean
from gridsim.world.creature import KEYS, Creature, Holds

Edition = Literal["2014", "2024"]

# Names for one creature, of which an edition has one or two. The first that it has is taken.
_SAME = (
    ("Acolyte", "Priest Acolyte"),
    ("Androsphinx", "Sphinx of Valor"),
    ("Azer", "Azer Sentinel"),
    ("Bugbear", "Bugbear Warrior"),
    ("Centaur", "Centaur Trooper"),
    ("Cult Fanatic", "Cultist Fanatic"),
    ("Deep Gnome (Svirfneblin)", "Deep Gnome", "Svirfneblin"),
    ("Flying Sword", "Animated Flying Sword"),
    ("Giant Poisonous Snake", "Giant Venomous Snake"),
    ("Gnoll", "Gnoll Warrior"),
    ("Goblin", "Goblin Warrior"),
    ("Gynosphinx", "Sphinx of Lore"),
    ("Half-Red Dragon Veteran", "Half-Dragon"),
    ("Hobgoblin", "Hobgoblin Warrior"),
    ("Kobold", "Kobold Warrior"),
    ("Merfolk", "Merfolk Skirmisher"),
    ("Minotaur", "Minotaur of Baphomet"),
    ("Poisonous Snake", "Venomous Snake"),
    ("Quipper", "Piranha"),
    ("Riding Horse", "Horse"),
    ("Rug of Smothering", "Animated Rug of Smothering"),
    ("Sahuagin", "Sahuagin Warrior"),
    ("Shrieker", "Shrieker Fungus"),
    ("Succubus/Incubus", "Succubus", "Incubus"),
    ("Swarm of Poisonous Snakes", "Swarm of Venomous Snakes"),
    ("Swarm of Quippers", "Swarm of Piranhas"),
    ("Thug", "Tough"),
    ("Tribal Warrior", "Warrior Infantry"),
    ("Veteran", "Warrior Veteran"),
    ("Will-o'-Wisp", "Will-o'-the-Wisp"),
)
_PLURALS = (
    *(("s", ""), ("ies", "y"), ("ves", "f")),
    *(("ches", "ch"), ("xes", "x"), ("ses", "s"), ("i", "us")),
)
_NOT_SPELLING = str.maketrans("", "", " -_'\u2019,()/")


def stock_creature(name: str, edition: Edition = "2014") -> Creature:
    """One of the SRD's creatures. It has no name or side until it is given them."""
    if not isinstance(name, str):
        raise CreatureError(f"A stock creature's name is text, not {name!r}.")
    if found := find_stock(name, edition):
        return found
    hint = did_you_mean(name[:60], (row.partition("\t")[0] for row in _lines(edition)[1:]))
    raise CreatureError(
        f'The {edition} SRD has no creature "{name[:60]}".{hint} "gridsim creatures" lists them.'
    )


def find_stock(name: str, edition: Edition) -> Creature | None:
    """The creature of that name, in any case, in the plural, or as the other edition calls it."""
    rows = _rows(edition)
    row = next((rows[each] for each in _spellings(name) if each in rows), None)
    return _creature(row, edition) if row else None


def stock_creatures(edition: Edition = "2014") -> tuple[Creature, ...]:
    """All of an edition's creatures, in the order of their names."""
    return tuple(_creature(row, edition) for row in _lines(edition)[1:])


def _spellings(name: str) -> list[str]:
    # The plural of "Swarm of Rats" is on its first word.
    head, of, tail = name.casefold().partition(" of ")
    head = _plain(head)
    singulars = [head.removesuffix(many) + one for many, one in _PLURALS if head.endswith(many)]
    return [each + _plain(of + tail) for each in (head, *singulars)]


def _plain(name: str) -> str:
    return name.casefold().translate(_NOT_SPELLING)


@cache
def _lines(edition: Edition) -> list[str]:
    if str(edition) not in ("2014", "2024"):
        raise CreatureError(f'The edition is "2014" or "2024", not {edition!r}.')
    return Path(__file__).with_name(f"srd-{edition}.tsv").read_text("utf-8").splitlines()


@cache
def _rows(edition: Edition) -> dict[str, str]:
    rows = {_plain(row.partition("\t")[0]): row for row in _lines(edition)[1:]}
    for same in _SAME:
        names = [_plain(name) for name in same]
        row = next((rows[name] for name in names if name in rows), "")
        rows.update({name: row for name in names if row and name not in rows})
    return rows


@cache
def _creature(row: str, edition: Edition) -> Creature:
    cells = zip(_lines(edition)[0].split("\t"), row.split("\t"), strict=False)
    return Creature(**{key: _value(key, cell) for key, cell in cells if cell})


def _value(key: str, cell: str) -> Any:
    if KEYS[key].range:
        return int(cell)
    return True if KEYS[key].holds is Holds.FLAG else cell
