"""Opening maps and party files, by their path or by the name of a shipped one."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from gridsim.base.errors import FileError, MapError
from gridsim.base.files import read_text
from gridsim.base.words import did_you_mean, listed
from gridsim.formats.foreign import read_foreign
from gridsim.formats.text.errors import in_file
from gridsim.formats.text.footing import with_footing
from gridsim.formats.text.places import Crowd
from gridsim.formats.text.reader import parse_map, parse_party, read_party
from gridsim.world.creature import Creature
from gridsim.world.map import Map

_PACKAGE = Path(__file__).resolve().parent.parent
# Inside the package once it is installed, and beside it in a checkout.
_MAPS = _PACKAGE / "maps" if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent / "maps"
_PARTIES = _MAPS / "parties"


def shipped_maps() -> dict[str, Path]:
    """The file of each example map, by its name."""
    return _shipped(_MAPS)


def load_map(path: str | PathLike[str], **options: Any) -> Map:
    """A typed map, another tool's map, or a shipped one. `options` are for other tools' maps."""
    file = _find(path, _MAPS, "map")
    if foreign := read_foreign(file, **options):
        return foreign
    if options:
        from gridsim.formats.foreign.choices import Choices

        Choices.of(options).allow("a typed map")
    return parse_map(read_text(file), file)


def load_party(path: str | PathLike[str]) -> tuple[Creature, ...]:
    """The creatures of a party file."""
    file = _find(path, _PARTIES, "party")
    return parse_party(read_text(file), file)


def with_party(map: Map, party_file: str | PathLike[str]) -> Map:
    """The map, with the numbers that a party file states given to its creatures of those names."""
    file = _find(party_file, _PARTIES, "party")
    party = {each.creature.name.casefold(): each for each in read_party(read_text(file), file)}
    creatures, crowd = [], Crowd(map)
    with in_file(file):
        if not any(map.find_creature(name) for name in party):
            raise _no_one_matches(map, [each.creature.name for each in party.values()])
        for creature in map.creatures:
            if stated := party.get(creature.name.casefold()):
                keys = stated.keys - {"at", "side", "secret", "known"}  # which are the map's
                creature = replace(creature, **{key: getattr(stated.creature, key) for key in keys})
            crowd.add(creature)  # its new size may not fit
            creatures.append(creature)
    return with_footing(replace(map, creatures=tuple(creatures)))


def _no_one_matches(map: Map, names: list[str]) -> MapError:
    known = [creature.name for creature in map.creatures]
    theirs = f"Its creatures are {listed(known[:12])}." if known else "It has no creatures."
    return MapError(
        f"The map has no creature named {listed(names[:12], 'or')}. {theirs} Use the same names "
        "in both files."
    )


def _shipped(folder: Path) -> dict[str, Path]:
    return {file.stem: file for file in sorted(folder.glob("*.txt"))}


def _find(name: str | PathLike[str], folder: Path, noun: str) -> Path:
    """The user's own file if there is one, and otherwise the shipped one of that name."""
    if not isinstance(name, str | PathLike):
        raise FileError(f"A {noun} is opened by its file's name, not by {type(name).__name__}.")
    if "\n" in str(name):
        raise FileError(f"That is text, not a file's name. Read it with parse_{noun}.")
    path = Path(name)
    with suppress(OSError, RuntimeError):  # reading it will say what is wrong
        path = path.expanduser()
        for own in (path, Path(f"{path}.txt")):
            if own.is_file():
                return own
        if path.parent not in (Path(), folder.relative_to(_MAPS.parent)):
            return path
        shipped = _shipped(folder)
        stem = path.name.casefold().removesuffix(".txt")
        if stem in shipped:
            return shipped[stem]
        if not path.exists():
            near = [*(other.name for other in path.parent.glob("*.*")), *shipped]
            hint = did_you_mean(path.name, near) or f" Those shipped are {listed(shipped)}."
            raise FileError(f"There is no file or shipped {noun} {path}.{hint}")
    return path
