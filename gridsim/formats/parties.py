"""Party files and sheets: who is in one, and giving their numbers to a map's creatures."""

from dataclasses import replace
from pathlib import Path

from gridsim.base.errors import FileError, LimitError, MapError
from gridsim.base.files import read_text
from gridsim.base.words import listed
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.foreign import naming_its_kind
from gridsim.formats.text.creatures.crowd import Crowd
from gridsim.formats.text.creatures.reading import Stated
from gridsim.formats.text.doubts import absent_members, with_doubts
from gridsim.formats.text.floors.footing import with_footing
from gridsim.formats.text.reader import read_party
from gridsim.formats.text.syntax.errors import in_file
from gridsim.world.map import Map

_OF_THE_MAP = {"at", "side", "secret", "known"}


def members_of(file: Path, game: GameSystem | None, map: Map | None = None) -> list[Stated]:
    """The creatures of a party file, or of a file of sheets, named as the map has them."""
    text = ""
    try:
        with naming_its_kind(file, party=True):
            return read_party(text := read_text(file), file, game)
    except (FileError, LimitError, MapError):
        from gridsim.formats.creatures.sheets import read_sheets, sheet_for

        if not (sheets := read_sheets(text, str(file))):
            raise
    members = []
    for sheet in sheets:
        creature = sheet.creature
        names = (
            [each.name for each in map.creatures if sheet_for(each.name, sheets) is sheet]
            if map
            else []
        )
        if map and not names and len(sheets) == 1 and (named := map.find_creature(file.stem)):
            names = [named.name]
        keys = frozenset(creature.numbers())
        members += [
            Stated(0, replace(creature, name=name), keys, sheet.caveats)
            for name in names or [creature.name]
        ]
    return members


def joined(map: Map, members: list[Stated], file: Path) -> Map:
    """The map, with what the members state given to its creatures of those names."""
    party = {each.creature.name.casefold(): each for each in members}
    names = [each.creature.name for each in party.values()]
    creatures, crowd = [], Crowd(map)
    doubts: list[str] = []
    with in_file(file):
        if party and not any(map.find_creature(name) for name in party):
            raise _no_one_matches(map, names)
        for creature in map.creatures:
            if stated := party.get(creature.name.casefold()):
                keys = stated.keys - _OF_THE_MAP
                creature = replace(creature, **{key: getattr(stated.creature, key) for key in keys})
                doubts += stated.doubts
            crowd.add(creature)  # its new size may not fit
            creatures.append(creature)
    doubts += absent_members(map, names)
    return with_doubts(
        with_footing(replace(map, creatures=tuple(creatures))), Path(file.name), doubts
    )


def _no_one_matches(map: Map, names: list[str]) -> MapError:
    known = [creature.name for creature in map.creatures]
    theirs = f"Its creatures are {listed(known[:12])}." if known else "It has no creatures."
    return MapError(
        f"The map has no creature named {listed(names[:12], 'or')}. {theirs} Use the same names "
        "in both files."
    )
