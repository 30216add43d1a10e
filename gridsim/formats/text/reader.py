"""From text to a map or a party."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SIDE, MAX_SQUARES, MAX_SYMBOLS
from gridsim.formats.creatures.editions import GameSystem, RulesName
from gridsim.formats.text.backdrop import read_backdrop
from gridsim.formats.text.creatures.namesakes import with_namesakes
from gridsim.formats.text.creatures.reading import Stated, read_creatures
from gridsim.formats.text.creatures.sources import Sources
from gridsim.formats.text.doubts import (
    absent_players,
    levels_like_feet,
    similar_sides,
    unread_names,
    unread_notes,
    with_doubts,
)
from gridsim.formats.text.floors.footing import with_footing
from gridsim.formats.text.floors.reading import grid_of, read_floors
from gridsim.formats.text.legend.reading import read_legend
from gridsim.formats.text.places import Places, read_links
from gridsim.formats.text.settings import read_settings, setting_lines, with_settings_above
from gridsim.formats.text.syntax.errors import in_file
from gridsim.formats.text.syntax.mistakes import Mistakes, Read
from gridsim.formats.text.syntax.sections import (
    Document,
    Names,
    Section,
    read_document,
    split_lines,
)
from gridsim.world.map import Map
from gridsim.world.squares import Square, split_square_name
from gridsim.world.terrain import Surface, Terrain


def parse_map(text: str, source: Path | None = None, *, rules: RulesName = None) -> Map:
    """The map that a text describes. `source` is its file, which errors name.

    `rules` are those that it will be played under, if not its own. They choose the stock creatures.
    """
    return read_map(text, source, rules)[0]


def read_map(text: str, source: Path | None, rules: RulesName = None) -> tuple[Map, Document]:
    """The map, and the lines that it was read from."""
    with in_file(source):
        map, document = _read(
            text, "terrain", lambda cut, mistakes: (_read_map(cut, mistakes, source, rules), cut)
        )
        if not map.areas:
            return with_footing(map), document
        from gridsim.formats.text.areas import with_room

        return with_room(map), document


def read_party(text: str, source: Path | None, game: GameSystem | None = None) -> list[Stated]:
    with in_file(source):
        party = _read(text, "creatures", partial(_read_party, source=source, game=game))
        if not party:
            raise MapError(
                'There are no creatures. Under [creatures], add lines like "Brakka: survival +3".'
            )
        return party


def _read(text: str, bare: str, read: Callable[[Document, Mistakes], Read]) -> Read:
    """A text that reads as it stands means just that. Any other may be laid out another way."""
    lines = split_lines(text)
    try:
        with Mistakes() as mistakes:
            return read(with_settings_above(read_document(lines, bare, mistakes)), mistakes)
    except (MapError, LimitError) as error:
        # Notes and labels can make a picture seem too large, but not many times so.
        if isinstance(error, LimitError) and (
            len(lines) > 2 * MAX_SIDE or len(text) > 2 * MAX_SQUARES
        ):
            raise
    from gridsim.formats.text.layouts import tidy_map, tidy_party

    with Mistakes() as mistakes:
        tidy = tidy_map if bare == "terrain" else tidy_party
        return read(tidy(lines, mistakes)._replace(tidied=True), mistakes)


def _read_party(
    document: Document, mistakes: Mistakes, source: Path | None, game: GameSystem | None
) -> list[Stated]:
    # A party needs no more of [map] than its rules, so a mistake there is not its concern.
    settings = Mistakes().sift(setting_lines(document), read_settings)
    map = Map((), settings=settings, source=source)
    sources = Sources(game or GameSystem.of(map), source)
    lines = mistakes.sift(
        document.section("creatures"),
        lambda section: read_creatures(section, Names(), _square_if_plain, sources),
    )
    if not (lines and document.find("terrain")):  # everyone in a party file is the players'
        return lines
    (first, *rest), doubts = with_namesakes(lines, map, sources.game)
    return [first._replace(doubts=(*first.doubts, *doubts)), *rest]


def _square_if_plain(text: str) -> Square | None:
    """Places and floors mean nothing without their map."""
    parts = split_square_name(text)
    return Square(*parts[:2]) if parts and parts[0] >= 0 and not parts[2] else None


def _read_map(document: Document, mistakes: Mistakes, source: Path | None, rules: RulesName) -> Map:
    legend = mistakes.sift(document.section("legend"), read_legend)
    for name in _refused(document.section("legend"), mistakes):
        # As open air, a symbol whose line is at fault brings no more mistakes after it.
        if len(name) == 1 and len(legend) < MAX_SYMBOLS:
            legend.setdefault(name, Terrain(name, name, Surface.AIR))
    settings = mistakes.sift(setting_lines(document), read_settings)
    backdrop, floors = None, []
    if areas := document.find("areas"):  # most maps are spared the import
        from gridsim.formats.text.areas import read_areas, with_blank_floors

        document = with_blank_floors(document)
    with mistakes.noting():
        backdrop = read_backdrop(document, source)
    with mistakes.noting():
        floors = read_floors(document, legend, mistakes)
    if not floors:  # the mistakes are about to be raised, and creatures can add theirs
        _read_party(document, mistakes, source, GameSystem(rules) if rules else None)
        return Map(())
    bare = Map(
        tuple(floors), tuple(legend.values()), *document.title_and_notes(), settings, source=source
    )
    sources = Sources(GameSystem.of(bare, rules), source)
    unsure: list[str] = []
    if areas:
        with mistakes.noting():
            bare, unsure = mistakes.sift(areas, partial(read_areas, map=bare, game=sources.game))
        floors = list(bare.floors)
    grid = grid_of(bare.shape, (floor.name for floor in floors))
    if thin := document.find("walls"):
        from gridsim.formats.text.walls.reading import read_walls

        walls = mistakes.sift(thin, lambda section: read_walls(section, grid))
        walled = (replace(floor, walls=tuple(walls[n])) for n, floor in enumerate(floors))
        bare = replace(bare, floors=tuple(walled))
    names, places = mistakes.sift(
        document.section("places"),
        lambda section: (names := Names(), Places(section, names, grid, bare)),
    )
    lost = _refused(document.section("places"), mistakes)
    creatures, by_name = mistakes.sift(
        _not_naming(document.section("creatures"), lost),
        lambda section: with_namesakes(
            read_creatures(section, deepcopy(names), places.locate, sources), bare, sources.game
        ),
    )
    links = mistakes.sift(
        _not_naming(document.section("links"), lost),
        lambda section: tuple(read_links(section, places)),
    )
    map = replace(
        bare,
        places=places.squares,
        known_places=frozenset(places.known),
        secret_places=frozenset(places.secret),
        creatures=tuple(each.creature for each in creatures),
        links=links,
        backdrop=backdrop,
    )
    doubts = (*document.assumed, *levels_like_feet(document), *similar_sides(map), *by_name)
    doubts += (*unread_notes(map), *unread_names(map), *absent_players(map))
    doubts += (*unsure, *(doubt for each in creatures for doubt in each.doubts))
    return with_doubts(map, source, doubts)


def _refused(section: Section, mistakes: Mistakes) -> list[str]:
    """The names on a section's lines that have been found at fault."""
    faulty = (text for line, text in section.lines() if line in mistakes.lines) if mistakes else ()
    return [text[0] + re.split("[:=]", text[1:])[0].rstrip() for text in faulty]


def _not_naming(section: Section, places: list[str]) -> Section:
    """Without the lines that use these places, and so would be refused for no fault of theirs."""
    if not places:
        return section
    use = re.compile(rf"(?i)\b(?:at|from|to) (?:{'|'.join(map(re.escape, places))})\s*(?:,|$)")
    return section.without(number for number, text in section.lines() if use.search(text))
