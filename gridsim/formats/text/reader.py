"""From text to a map or a party."""

from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridsim.base.errors import MapError
from gridsim.formats.text import values
from gridsim.formats.text.creatures import Stated, read_creatures
from gridsim.formats.text.errors import errors_on_line, in_file, on_line
from gridsim.formats.text.floors import grid_of, read_floors
from gridsim.formats.text.footing import with_footing
from gridsim.formats.text.items import Keys
from gridsim.formats.text.legend import read_legend
from gridsim.formats.text.places import Crowd, Places, read_links
from gridsim.formats.text.sections import Document, Names, Section, read_document
from gridsim.formats.text.walls import read_walls
from gridsim.world.creature import Creature
from gridsim.world.map import DIAGONALS, Map, Settings
from gridsim.world.squares import Square, split_square_name

_SETTINGS = Keys(
    {
        "rules": values.words,
        "diagonals": values.one_of("diagonal rule", DIAGONALS),
        "slope": values.feet,
        "cliff": values.difficulty,
        "players": values.words,
    }
)


def parse_map(text: str, source: Path | None = None) -> Map:
    """The map that a text describes. `source` is its file, which errors name."""
    with in_file(source):
        return with_footing(_read_map(read_document(text, bare="terrain"), source))


def parse_party(text: str, source: Path | None = None) -> tuple[Creature, ...]:
    """The creatures of a party file, or of a map."""
    return tuple(stated.creature for stated in read_party(text, source))


def read_party(text: str, source: Path | None) -> list[Stated]:
    with in_file(source):
        section = read_document(text, bare="creatures").section("creatures")
        party = list(read_creatures(section, Names(), _square_if_plain))
        if not party:
            raise MapError(
                'There are no creatures. Under [creatures], add lines like "Brakka: survival +3".'
            )
        return party


def _square_if_plain(text: str) -> Square | None:
    """Places and floors mean nothing without their map."""
    parts = split_square_name(text)
    return Square(*parts[:2]) if parts and parts[0] >= 0 and not parts[2] else None


def _read_map(document: Document, source: Path | None) -> Map:
    legend = read_legend(document.section("legend"))
    floors = read_floors(document, legend)
    bare = Map(tuple(floors), tuple(legend.values()), *document.title_and_notes())
    grid = grid_of(bare.shape, (floor.name for floor in floors))
    names = Names()
    places = Places(document.section("places"), names, grid, bare)
    creatures, crowd = [], Crowd(bare)
    for line, creature, _ in read_creatures(document.section("creatures"), names, places.locate):
        with errors_on_line(line):
            crowd.add(creature)
        creatures.append(creature)
    walls = read_walls(document.section("walls"), grid)
    return replace(
        bare,
        floors=tuple(replace(floor, walls=tuple(walls[n])) for n, floor in enumerate(floors)),
        settings=_read_settings(document.section("map")),
        places=places.squares,
        known_places=frozenset(places.known),
        secret_places=frozenset(places.secret),
        creatures=tuple(creatures),
        links=tuple(read_links(document.section("links"), places)),
        backdrop=_read_backdrop(document.find("backdrop")),
        source=source,
    )


def _read_settings(section: Section) -> Settings:
    stated: dict[str, Any] = {}
    for number, text in section.lines():
        with errors_on_line(number):
            setting = _SETTINGS.read([text])
            if repeated := setting.keys() & stated.keys():
                raise MapError(f"{repeated.pop()} is given twice. Remove one of them.")
            stated |= setting
    return Settings(**stated)


def _read_backdrop(section: Section | None) -> bytes | None:
    if not section:
        return None
    # Base64 has slashes of its own, so only "// " starts a comment here.
    lines = (line.partition("// ")[0].strip() for line in section.body)
    try:
        return b64decode("".join(lines), validate=True)
    except ValueError:
        raise on_line(
            section.line,
            "The picture under [backdrop] is damaged. Remove the section, or convert the map "
            "again.",
        ) from None
