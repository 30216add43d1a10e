"""From a map to text that reads back equal, written as a game master would type it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path
from typing import NoReturn

from gridsim.base.errors import MapError
from gridsim.base.numbers import in_full
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.backdrop import backdrop_line, encoded_lines
from gridsim.formats.text.creatures.reading import RUNS_ON, bare_side, creature_items, has_numbers
from gridsim.formats.text.floors.drawing import draw_heights, draw_terrain, picture_symbols
from gridsim.formats.text.legend.reading import BLANK, read_terrain
from gridsim.formats.text.reader import parse_map
from gridsim.formats.text.settings import setting_in
from gridsim.formats.text.syntax.escapes import escape, escape_prose
from gridsim.formats.text.syntax.items import split_items
from gridsim.formats.text.syntax.secrecy import secrecy_items
from gridsim.formats.text.syntax.sections import Section
from gridsim.formats.text.syntax.shapes import shape_text
from gridsim.formats.text.walls.items import written
from gridsim.formats.text.walls.reading import Stretch, cut_in
from gridsim.world.areas import Area, Lies, with_areas, with_bursts, without_areas
from gridsim.world.art import ArtFile, PaintedOver
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.squares import Square, square_name
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain


def write_map(map: Map, folder: Path | None = None) -> str:
    """The text that `parse_map` reads back as this map."""
    if map.areas:
        map = _as_typed(map)
    drawn = without_areas(map)
    if any(terrain.symbol == BLANK for terrain in map.legend):
        # Blanks at a picture's edge read as wall, so a blank may need a stand-in.
        with suppress(MapError):
            text = _write(drawn, map.areas, picture_symbols(drawn.legend, blank=True), folder)
            if parse_map(text, folder and folder / "map.txt") == map:
                return text
    return _write(drawn, map.areas, picture_symbols(drawn.legend, blank=False), folder)


def _as_typed(map: Map) -> Map:
    """The map with no area that would read back otherwise than it lies."""
    if with_areas(map, map.areas) != map:  # its squares have been edited since
        return replace(map, areas=())
    if with_bursts(map, GameSystem.of(map).is_pathfinder) is map:
        return map
    return replace(map, areas=tuple(area.less((), map.shape) for area in map.areas))


def area_line(map: Map, area: Area) -> str:
    """An area's line, which does not depend on the vocabulary."""
    floors = groupby(area.shapes, key=lambda shape: shape[0].floor)
    shapes = [
        " ".join(shape_text(shape) for shape in some) + floor_suffix(map, floor)
        for floor, some in floors
    ]
    terrain = replace(area.terrain, symbol="?")
    name, *items = split_items(described("?", terrain))
    if area.lies is not Lies.INSTEAD or (terrain.surface is Surface.GROUND and not terrain.door):
        items.append(area.lies)
    return f"{name}: {', '.join(shapes + items)}"


def _write(map: Map, areas: Iterable[Area], symbols: list[str], folder: Path | None) -> str:
    sections: dict[tuple[str, str], Iterable[str]] = {}
    flat_floors = []
    for floor in map.floors:
        name = escape(floor.name) if floor.name else ""
        sections["terrain", floor.name] = draw_terrain(floor, map.legend, symbols)
        heights = draw_heights(floor, map.legend)
        if isinstance(heights, int):
            flat_floors += [f"{name}: {heights}"] if name else []
        else:
            sections[heights[0], floor.name] = heights[1]
    names: Counter[str] = Counter()
    art = map.backdrop.content if isinstance(map.backdrop, PaintedOver) else map.backdrop
    lists: dict[str, Iterable[str]] = {
        "floors": flat_floors,
        "map": _setting_lines(map, folder),
        "legend": _legend_lines(map, symbols),
        "areas": (area_line(map, area) for area in areas if area.shapes),
        "places": list(_place_lines(map, names)),
        "creatures": list(_creature_lines(map, names)),
        "walls": wall_lines(map),
        "links": _link_lines(map),
        "backdrop": encoded_lines(art) if isinstance(art, bytes) else (),
    }
    sections |= {(kind, ""): lines for kind, lines in lists.items()}
    bodies = {heading(Section(*key)): "\n".join(lines) for key, lines in sections.items()}
    blocks = [preamble(map), *(f"{title}\n{body}" for title, body in bodies.items() if body)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def heading(section: Section) -> str:
    if not section.floor:
        return section.heading
    name = escape(section.floor)
    # A heading takes these marks for the gap before the name.
    return f"[{section.kind} {'{#}' * name.startswith(('_', '@', '-'))}{name}]"


def _setting_lines(map: Map, folder: Path | None) -> Iterator[str]:
    for key, value in map.settings._asdict().items():
        if value is not None:
            yield f"{key}: {escape(str(value))}"
    if isinstance(map.backdrop, ArtFile):
        yield backdrop_line(map.backdrop, folder)


def preamble(map: Map) -> str:
    prose = (map.title, *map.notes.split("\n"))
    lines = ["{#}" * bool(setting_in(line)) + escape_prose(line) for line in prose]
    if not map.notes:
        return lines[0]
    for end in (0, 1, -1):  # where a blank line would be trimmed
        lines[end] = lines[end] or "{#}"
    return "\n".join(lines)


def _unique(name: str, names: Counter[str]) -> str:
    text = escape(name)
    names[text.casefold()] += 1
    count = names[text.casefold()]
    return text if count == 1 else f"{text}{{#{count}}}"


def square_text(map: Map, square: Square) -> str:
    return square_name(square[0], square[1]) + floor_suffix(map, Square(*square).floor)


def floor_suffix(map: Map, floor: int) -> str:
    return f"@{escape(map.floors[floor].name)}" if floor else ""


def entry_text(map: Map, name: str, items: Iterable[tuple[str, object]]) -> str:
    def spelt(key: str, value: object) -> str:
        if isinstance(value, tuple):
            return f"{key} {square_text(map, Square(*value))}"
        text = RUNS_ON.sub("{U+0020}", escape(str(value)))
        text += "{#}" * (key == "side" and bare_side(text) != text)
        return key if value is True else f"{key} {text}"

    return f"{name}: {', '.join(spelt(*item) for item in items)}".rstrip()


def _place_lines(map: Map, names: Counter[str]) -> Iterator[str]:
    for name, square in map.places.items():
        items = secrecy_items(name in map.secret_places, name in map.known_places, name)
        yield ", ".join([f"{_unique(name, names)}: {square_text(map, square)}", *items])


def _creature_lines(map: Map, names: Counter[str]) -> Iterator[str]:
    for each in map.creatures:
        items = dict(creature_items(replace(each, secret=False, known=False)))
        if not has_numbers(each.unusual()):  # or its name might be taken for a stock creature's
            items["speed"] = each.speed
        items |= dict.fromkeys(secrecy_items(each.secret, each.known, each.name), True)
        yield entry_text(map, _unique(each.name, names), items.items())


def _link_lines(map: Map) -> Iterator[str]:
    names: Counter[str] = Counter()
    for link in map.links:
        items: dict[str, object] = {"from": link.start, "to": link.end, "feet": link.feet}
        items |= {"one way": bool(link.one_way) or None, "climb": link.climb}
        items |= dict.fromkeys(secrecy_items(link.secret, False, link.name), True)
        stated = ((key, value) for key, value in items.items() if value is not None)
        yield entry_text(map, _unique(link.name, names), stated)


def _legend_lines(map: Map, symbols: list[str]) -> Iterator[str]:
    for index, (symbol, terrain) in enumerate(zip(symbols, map.legend, strict=True)):
        if index >= len(BUILT_IN) or terrain != BUILT_IN[index]:
            yield f"{'blank' if symbol == BLANK else symbol}: {described(symbol, terrain)}"


def described(symbol: str, terrain: Terrain) -> str:
    """The shortest wording that reads back as this terrain, whatever the vocabulary holds."""
    like = next(each for each in BUILT_IN if each.surface is terrain.surface)
    items = [("", "difficult", "difficult greater")[terrain.difficult], "tricky" * terrain.tricky]
    if terrain.damage:
        items.append(f"damage {terrain.damage} {terrain.damage_type}".rstrip())
    for key in ("depth", "climb", "swim", "balance", "cliff", "cover", "slippery", "slow"):
        if (value := getattr(terrain, key)) != getattr(like, key):
            items.append(f"{key} {'none' if value is None else value}")
    items += [key * getattr(terrain, key) for key in ("tall", "obscured", "transparent")]
    items += [*_door_items(terrain.door), "secret" * terrain.secret]
    if terrain.symbol != symbol:
        items.append(f"symbol {'blank' if terrain.symbol == BLANK else escape(terrain.symbol)}")
    name, base = escape(terrain.name), f"like {like.symbol}"
    starts = ([name], [name, base], [f"name {name}"], [f"name {name}", base])
    # A name such as "old trap" or "locked gate" may need gainsaying.
    for end, start in product(([], ["secret no"], ["closed"], ["closed", "secret no"]), starts):
        text = ", ".join(filter(None, start + items + end))
        with suppress(MapError):
            if read_terrain(symbol, text, _no_vocabulary) == terrain:
                return text
    return ", ".join(filter(None, starts[-1] + items))


def _no_vocabulary(name: str, symbol: str) -> NoReturn:
    raise MapError(f"The line leaves {name} to the vocabulary.")


def _door_items(door: Door | None) -> list[str]:
    if door is None:
        return []
    state = "" if door.state == "closed" and door.force is None else f" {door.state}"
    force = [] if door.force is None else [f"force {door.force}"]
    return [f"door{state}{' secret' * door.secret}", *force]


def wall_lines(map: Map) -> Iterator[str]:
    for index, floor in enumerate(map.floors):
        suffix = floor_suffix(map, index)
        runs = [(_as_run(wall, index, map.shape), wall) for wall in floor.walls]
        changed = cut_in(runs)
        for number, (run, wall) in enumerate(runs):
            items = [*written(wall.kind), *_door_items(wall.door)]
            if run and number not in changed:
                squares, side = _along(run)
                start = f"{squares}{suffix}: {side}"
                if wall.one_way:
                    ways = ("south", "north") if run.level else ("west", "east")
                    items[items.index("one way")] += f" {ways[wall.points[0] > wall.points[1]]}"
            else:
                points = (f"{in_full(x)} {in_full(y)}" for x, y in wall.points)
                start = f"line{suffix}: {', '.join(points)}"
            yield ", ".join([start, *items])


def _as_run(wall: Wall, floor: int, shape: tuple[int, int]) -> Stretch | None:
    """The wall as a run along squares' sides, if it is exactly one."""
    if len(wall.points) != 2:
        return None
    (left, top), (right, bottom) = sorted(wall.points) if wall.one_way else wall.points
    on_map = 0 <= left <= right <= shape[1] and 0 <= top <= bottom <= shape[0]
    if not on_map or (top == bottom) == (left == right):
        return None
    if left % 1 or top % 1 or right % 1 or bottom % 1:
        return None
    if top == bottom:
        return Stretch(floor, True, int(top), int(left), int(right))
    return Stretch(floor, False, int(left), int(top), int(bottom))


def _along(run: Stretch) -> tuple[str, str]:
    """A run's squares and their side."""
    beside = max(run.line - 1, 0)
    ends = dict.fromkeys((run.start, run.end - 1))
    names = (square_name(beside, end) if run.level else square_name(end, beside) for end in ends)
    sides = ("north", "south") if run.level else ("west", "east")
    return "-".join(names), sides[run.line > 0]
