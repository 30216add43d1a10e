"""Opening maps and party files, by their path or by the name of a shipped one."""

from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from gridsim.base.errors import FileError
from gridsim.base.files import read_text, similar_file
from gridsim.base.words import listed
from gridsim.formats.creatures.editions import GameSystem, RulesName
from gridsim.formats.foreign import naming_its_kind, read_foreign
from gridsim.formats.parties import joined, members_of
from gridsim.formats.text.reader import parse_map
from gridsim.world.creature import Creature
from gridsim.world.map import Map

_PACKAGE = Path(__file__).resolve().parent.parent
# Inside the package once it is installed, and beside it in a checkout.
_MAPS = _PACKAGE / "maps" if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent / "maps"
_PARTIES = _MAPS / "parties"


def shipped_maps() -> dict[str, Path]:
    """The file of each example map, by its name."""
    return _shipped(_MAPS)


def load_map(path: str | PathLike[str], *, rules: RulesName = None, **options: Any) -> Map:
    """A typed map, another tool's map, or a shipped one. `options` are for other tools' maps.

    `rules` are those that it will be played under, if not its own. They choose the stock creatures.
    """
    file = _find(path, _MAPS, "map")
    with naming_its_kind(file):
        if foreign := read_foreign(file, rules, **options):
            return foreign
        map = parse_map(read_text(file), file, rules=rules)
    if options:
        from gridsim.formats.foreign.choices import ImportChoices

        ImportChoices.of(options).allow("a typed map")
    return map


def load_party(path: str | PathLike[str], *, rules: RulesName = None) -> tuple[Creature, ...]:
    """The creatures of a party file or a sheet. What could not be used is logged as a warning."""
    import logging

    file = _find(path, _PARTIES, "party")
    members = members_of(file, GameSystem(rules) if rules else None)
    for doubt in dict.fromkeys(doubt for each in members for doubt in each.doubts):
        logging.getLogger("gridsim").warning("%s: %s", file.name, doubt)
    return tuple(each.creature for each in members)


def with_party(
    map: Map,
    party_file: str | PathLike[str],
    *,
    rules: RulesName = None,
    ignoring: Iterable[str] = (),
) -> Map:
    """The map, with a party file's or a sheet's numbers given to its creatures of those names.

    The file's lines for the names in `ignoring` are neither used nor queried.
    """
    file = _find(party_file, _PARTIES, "party")
    ignored = {name.casefold() for name in ignoring}
    members = members_of(file, GameSystem.of(map, rules), map)
    used = [each for each in members if each.creature.name.casefold() not in ignored]
    return joined(map, used, file)


def _shipped(folder: Path) -> dict[str, Path]:
    return {file.stem: file for file in sorted(folder.glob("*.txt"))}


def _find(name: str | PathLike[str], folder: Path, noun: str) -> Path:
    """The user's own file if there is one, and otherwise the shipped one of that name."""
    if not isinstance(name, str | PathLike):
        raise FileError(f"A {noun} is opened by its file's name, not by {type(name).__name__}.")
    if "\n" in str(name):
        mend = "Read it with parse_map" if noun == "map" else "Save it in a file"
        raise FileError(f"That is text, not a file's name. {mend}.")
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
            hint = similar_file(path, tuple(shipped)) or f" Those shipped are {listed(shipped)}."
            raise FileError(f"There is no file or shipped {noun} {path}.{hint}")
    return path
