"""The [areas] section, and an area tried on a map that is already open."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.limits import MAX_AREA_SQUARES, MAX_ENTRIES
from gridsim.base.numbers import plain
from gridsim.base.words import did_you_mean, few, listed, printable
from gridsim.formats.creatures.editions import GameSystem, RulesName
from gridsim.formats.text.doubts import with_doubts
from gridsim.formats.text.floors.footing import lacking, with_footing
from gridsim.formats.text.floors.reading import grid_of
from gridsim.formats.text.floors.stacking import by_height, first_clash
from gridsim.formats.text.legend.reading import filler, read_terrain
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, on_line, quoted
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.items import Keys, split_items
from gridsim.formats.text.syntax.sections import Document, Section, split_lines
from gridsim.formats.text.syntax.shapes import SHAPES, floor_of, is_shape, read_shapes
from gridsim.world.areas import Area, Lies, has_effects, with_areas, without_areas
from gridsim.world.floor import Floor
from gridsim.world.map import Map, check_floors, with_floors
from gridsim.world.shapes import Shape, extent
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface, Terrain
from gridsim.world.vocabulary import TerrainKind, meaning

_NO_SYMBOL = "?"  # to read its items as a legend line's: a built-in one would sway their meaning
_CLEARINGS = ("floor", "ground", "open ground")
_MOST_NAMED = 6  # squares, in one message
# Those that a legend line does not have.
_KEYS = Keys(
    {"height": lambda key, text: values.height(text)}
    | {lies.replace(" ", "_"): values.flag for lies in Lies},
    {"around walls": "round_walls"},
)


class Typed(NamedTuple):
    """An area's line, in its parts."""

    name: str
    shapes: list[str]
    items: list[str]


class Laid(NamedTuple):
    map: Map
    doubts: list[str]


def with_area(map: Map, text: str, *, rules: RulesName = None) -> Map:
    """The map with more terrain laid over it: a line of [areas], or several.

    `rules` are those that it will be played under, if not its own. They shape a radius.
    """
    if not isinstance(map, Map):
        raise MapError(f"An area needs a map from load_map or parse_map, not {map!r}.")
    if not isinstance(text, str):
        raise MapError(f'An area is text, as in "grease: C3-D4", not {type(text).__name__}.')
    lines = [line for line in split_lines(text) if plain(line) != "[areas]"]
    section = Section(
        "areas", body=tuple("" if line.lstrip()[:1] == "#" else line for line in lines)
    )
    if not any(section.lines()):
        raise MapError('The area is empty. Write one like "grease: C3-D4".')
    try:
        laid = read_areas(section, map, GameSystem.of(map, rules))
    except GridsimError as error:
        where = re.match("line ([0-9]+): ", str(error))
        line = lines[int(where[1]) - 1].strip() if where else text.strip()
        message = f"The area {quoted(line)}: {str(error)[where.end() if where else 0 :]}"
        raise (LimitError if isinstance(error, LimitError) else MapError)(message) from None
    spared = _sparing(laid.map, len(map.areas))
    return with_doubts(spared.map, None, laid.doubts + spared.doubts)


def with_blank_floors(document: Document) -> Document:
    """With an empty picture for each floor that has areas and heights, but no picture."""
    heighted = {section.floor.casefold() for section in document.sections.values()}
    with suppress(MapError):  # which is told when the sections are read
        heighted |= {unescape(e.name).casefold() for e in document.section("floors").entries()}
    with suppress(MapError):
        heighted |= {floor_of(e.name).casefold() for e in document.section("heights").entries()}
    sections = dict(document.sections)
    for number, text in document.section("areas").lines():
        with suppress(MapError):
            for floor in map(floor_of, split_area(text).shapes):
                if floor and floor.casefold() in heighted:
                    blank = Section("terrain", floor, number, ("_",))
                    sections.setdefault(("terrain", floor.casefold()), blank)
    return document._replace(sections=sections)


def read_areas(section: Section, map: Map, game: GameSystem) -> Laid:
    """The map with these areas over its own. Whatever stands in one is not yet given room."""
    bare, areas, doubts = without_areas(map), list(map.areas), list[str]()
    meanings: dict[tuple[str, ...], tuple[Terrain, Lies]] = {}
    squares = 0
    for number, text in _entries(section):
        with errors_on_line(number):
            name, shapes, items = split_area(text)
            own = _KEYS.read(item for item in items if _KEYS.split(item))
            bare = _with_their_floors(bare, shapes, own.get("height"))
            grid = grid_of(bare.shape, (floor.name for floor in bare.floors))
            drawn = tuple(shape for each in shapes for shape in read_shapes(each, grid, game))
            squares += sum(extent(shape, bare.shape) for shape in drawn)
            if squares > MAX_AREA_SQUARES:
                raise LimitError("The areas overlap too much. Draw some of them in the picture.")
            if (name, *items) not in meanings:
                said = [lies for lies in Lies if own.get(lies.replace(" ", "_"))]
                shared = [item for item in items if not _KEYS.split(item)]
                terrain, _ = meanings[name, *items] = read_area_terrain(name, shared, said)
                doubts += _doubts(terrain, game)
            terrain, lies = meanings[name, *items]
            areas.append(Area(terrain, drawn, lies, number))
    laid = _stacked(bare, areas)
    return Laid(laid, [*doubts, *_lost_in_walls(laid, laid.areas[len(map.areas) :])])


def with_room(map: Map) -> Map:
    """The map with ground under whatever stands where a name, or an area, would leave none."""
    bare = without_areas(map)
    if (footed := with_footing(bare)) is not bare:
        map = with_areas(footed, map.areas)
    spared = _sparing(map, 0)
    return with_doubts(spared.map, map.source, spared.doubts)


def read_area_terrain(name: str, items: list[str], said: list[Lies]) -> tuple[Terrain, Lies]:
    """What an area lays, and how. One that says it is `on top` is no more than its items."""
    if len(said) > 1:
        raise MapError(f"An area cannot be {listed(said)} at once. Keep one.")
    terrain = read_terrain(_NO_SYMBOL, ", ".join([name, *items]))
    if said == [Lies.ON_TOP]:
        if terrain.surface is not Surface.GROUND or terrain.door:
            raise MapError(f'{quoted(name)} takes the place of the ground. Leave out "on top".')
        terrain = replace(terrain, unknown=False)
    lies = said[0] if said else _usual(terrain, meaning(terrain.name))
    return replace(terrain, symbol=""), lies


def _usual(terrain: Terrain, kind: TerrainKind | None) -> Lies:
    if terrain.surface is not Surface.GROUND or terrain.door or terrain.balance is not None:
        return Lies.INSTEAD
    if plain(terrain.name) in _CLEARINGS and not has_effects(terrain):
        return Lies.THROUGH
    if kind and kind.lies:
        return Lies(kind.lies)
    return Lies.ON_TOP if terrain.unknown or has_effects(terrain) else Lies.INSTEAD


def _doubts(terrain: Terrain, game: GameSystem) -> Iterator[str]:
    name = printable(quoted(terrain.name))
    if terrain.unknown:
        yield (
            f"The area {name} changes nothing, since gridsim does not know the name. Say what it "
            'does, as in "difficult" or "like #", or add "on top" to agree.'
        )
    elif kind := meaning(terrain.name):
        if lost := [*filter(None, [kind.unmodelled, "its effect on fliers" * terrain.tall])]:
            yield f"Not modelled for {name}: {'; '.join(lost)}."
        if terrain.surface is Surface.WALL and plain(terrain.name).startswith("wall of"):
            yield (
                f"{name} fills its squares up to the ceiling. For one that can be climbed or flown "
                'over, add a line like "B2-E2: south, height 10" under [walls].'
            )
        if kind.spell and terrain.by_name and game.is_pathfinder:
            yield f"{name} has fifth edition's effects. For Pathfinder's, give it items."


def _lost_in_walls(map: Map, areas: Sequence[Area]) -> Iterator[str]:
    added = [area for area in areas if area.lies is Lies.ON_TOP and not area.terrain.unknown]
    if not added:
        return
    solid = map.having(Surface.WALL)
    for area in added:
        if all(solid[floor][window][mask].all() for floor, window, mask in area.parts(map.shape)):
            yield (
                f"The area {printable(quoted(area.terrain.name))} changes nothing, since it is "
                'all in walls. To make a breach, add "through walls".'
            )


def _entries(section: Section) -> Iterator[tuple[int, str]]:
    for count, (number, text) in enumerate(section.lines()):
        if count == MAX_ENTRIES:
            raise on_line(number, LimitError(f"[areas] is over the limit of {count:,} lines."))
        yield number, text


def split_area(text: str) -> Typed:
    """The squares may come first, as in [heights], and alone they are plain floor."""
    name, value = (part.strip() for part in [*re.split("[:=]", text, maxsplit=1), ""][:2])
    colon = name != text
    if not colon:
        name, value = "floor", name
    items = split_items(value)
    if not any(map(is_shape, items)):
        if colon and items and is_shape(name):
            return Typed(items[0], split_items(name), items[1:])
        if not colon:
            raise MapError(
                f'{quoted(text)} has no colon. An area looks like "spike growth: radius 20 at M8".'
            )
        word = items[0] if items else ""
        hint = did_you_mean(word.partition(" ")[0], ("line", "radius"))
        said = f"{quoted(word)} is no shape that gridsim knows." if word else "It has no squares."
        raise MapError(f"{said}{hint} After the colon, give {SHAPES}.")
    shapes = [item for item in items if is_shape(item)]
    if not colon and not all(map(floor_of, shapes)):
        raise MapError(f"Say what is there, as in {quoted('water: ' + text)}.")
    return Typed(name, shapes, [item for item in items if not is_shape(item)])


def _with_their_floors(map: Map, shapes: list[str], height: int | None) -> Map:
    """The map with a floor of open air at this height, for each that the shapes need."""
    for name in dict.fromkeys(floor_of(shape) for shape in shapes):
        floors = {floor.name.casefold(): floor for floor in map.floors}
        floor = floors.get(name.casefold())
        if floor and height is not None and not (name and (floor.heights == height).all()):
            raise MapError(
                "An area has a height only to start a new floor, as in "
                '"planks: K7-K9@bridge, height 10". Raise the ground under [heights].'
            )
        if floor:
            continue
        if height is None:
            raise MapError(
                f"There is no floor {quoted(name)}.{did_you_mean(name, floors)} To draw a new one "
                f'here, give its height: add "height 10", or "{name[:60]}: 10" under [floors].'
            )
        check_floors(len(floors) + 1, map.shape)
        legend = {terrain.symbol: terrain for terrain in map.legend}
        air = list(legend.values())[filler(legend, Surface.AIR)]
        terrains = map.legend if air in map.legend else (*map.legend, air)
        terrain = np.full(map.shape, terrains.index(air), np.uint8)
        new = Floor(name, terrain, np.full(map.shape, height, np.int16))
        map = replace(map, floors=(*map.floors, new), legend=terrains)
    return map


def _stacked(bare: Map, areas: list[Area]) -> Map:
    """The areas laid, with the floors in an order in which each is above those before it."""
    map = with_areas(bare, areas)
    if len(map.floors) == 1 or not first_clash(map.floors, map.legend):
        return map
    order = by_height(map.floors, map.legend)
    if clash := first_clash([map.floors[index] for index in order], map.legend, drawn=False):
        raise MapError(clash[1])

    def moved(shape: Shape) -> Shape:
        ends = {key: at for key, at in shape._asdict().items() if isinstance(at, Square)}
        on = {key: at._replace(floor=order.index(at.floor)) for key, at in ends.items()}
        return shape._replace(**on)  # type: ignore[arg-type]

    areas = [area._replace(shapes=tuple(moved(shape) for shape in area.shapes)) for area in areas]
    return with_areas(with_floors(bare, order), areas)


def _sparing(map: Map, first: int) -> Laid:
    """From the `first` on, solid and bottomless areas go round whatever stands in their way."""
    stood = {square for square in lacking(map) if map.terrain_at(square).beneath}
    areas, doubts = list(map.areas), []
    for index, area in enumerate(areas[first:] if stood else (), first):
        if area.terrain.bears:
            continue
        if inside := sorted(_among(area, stood, map.shape)):
            areas[index] = area.less(inside, map.shape)
            names = few((map.name(square) for square in inside), _MOST_NAMED)
            doubts.append(
                f"{printable(quoted(area.terrain.name))} leaves a gap at {names}, for "
                "the creature, place or link that is there."
            )
    return Laid(with_areas(map, (area for area in areas if area.shapes)) if doubts else map, doubts)


def _among(area: Area, squares: Iterable[Square], size: tuple[int, int]) -> Iterator[Square]:
    for floor, (rows, columns), mask in area.parts(size):
        for square in squares:
            row, column = square.row - rows.start, square.column - columns.start
            inside = 0 <= row < mask.shape[0] and 0 <= column < mask.shape[1]
            if square.floor == floor and inside and mask[row, column]:
                yield square
