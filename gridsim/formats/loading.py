"""Opening maps and party files, by their path or by the name of a shipped one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from gridsim.base.errors import FileError, LimitError, MapError
from gridsim.base.files import read_text, similar_file
from gridsim.base.words import listed
from gridsim.formats.foreign import read_foreign
from gridsim.formats.text.errors import in_file
from gridsim.formats.text.footing import with_footing
from gridsim.formats.text.places import Crowd
from gridsim.formats.text.queries import absent_members, with_doubts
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
    with _naming_its_kind(file):
        if foreign := read_foreign(file, **options):
            return foreign
        map = parse_map(read_text(file), file)
    if options:
        from gridsim.formats.foreign.choices import Choices

        Choices.of(options).allow("a typed map")
    return map


def load_party(path: str | PathLike[str]) -> tuple[Creature, ...]:
    """The creatures of a party file."""
    file = _find(path, _PARTIES, "party")
    with _naming_its_kind(file, party=True):
        return parse_party(read_text(file), file)


def with_party(map: Map, party_file: str | PathLike[str], *, ignoring: Iterable[str] = ()) -> Map:
    """The map, with the numbers that a party file states given to its creatures of those names.

    The file's lines for the names in `ignoring` are neither used nor queried.
    """
    file = _find(party_file, _PARTIES, "party")
    with _naming_its_kind(file, party=True):
        party = {each.creature.name.casefold(): each for each in read_party(read_text(file), file)}
    for name in ignoring:
        party.pop(name.casefold(), None)
    creatures, crowd = [], Crowd(map)
    with in_file(file):
        if party and not any(map.find_creature(name) for name in party):
            raise _no_one_matches(map, [each.creature.name for each in party.values()])
        for creature in map.creatures:
            if stated := party.get(creature.name.casefold()):
                keys = stated.keys - {"at", "side", "secret", "known"}  # which are the map's
                creature = replace(creature, **{key: getattr(stated.creature, key) for key in keys})
            crowd.add(creature)  # its new size may not fit
            creatures.append(creature)
    absent = absent_members(map, (each.creature.name for each in party.values()))
    joined = with_footing(replace(map, creatures=tuple(creatures)))
    return with_doubts(joined, Path(file.name), absent)


@contextmanager
def _naming_its_kind(file: Path, party: bool = False) -> Iterator[None]:
    """A file of another kind has no mistakes to mend, so say what it is instead."""
    try:
        yield
    except (FileError, LimitError, MapError):
        from gridsim.formats.foreign.unread import unread_kind

        if message := unread_kind(file, party):
            raise FileError(message) from None
        raise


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
            hint = similar_file(path, tuple(shipped)) or f" Those shipped are {listed(shipped)}."
            raise FileError(f"There is no file or shipped {noun} {path}.{hint}")
    return path
