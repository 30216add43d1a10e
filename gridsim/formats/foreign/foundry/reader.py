"""A Foundry VTT scene as a map. Its geometry is in pixels, on a padded canvas."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from gridsim.base.errors import MapError
from gridsim.base.words import counted, few, figure, one_line
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.foreign.building import (
    GROUND,
    INDEX,
    Indexes,
    LegendBuilder,
    assumption,
    cell_size,
)
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.documents import decode
from gridsim.formats.foreign.drawn import canvas
from gridsim.formats.foreign.foundry.ground import holes, is_hole, stated_ground, with_guesses
from gridsim.formats.foreign.foundry.levels import Level, read_levels, walls_by_floor
from gridsim.formats.foreign.foundry.regions import read_regions
from gridsim.formats.foreign.foundry.scene import (
    GRIDLESS,
    SQUARE,
    Background,
    Notice,
    SceneFile,
    SceneGrid,
    Transform,
    dig,
    listing,
)
from gridsim.formats.foreign.foundry.shapes import Canvas, Drawn
from gridsim.formats.foreign.foundry.slow import paint_slow, round_impassable
from gridsim.formats.foreign.foundry.stairs import drawing_mode, read_flights, read_links
from gridsim.formats.foreign.foundry.tokens import read_tokens
from gridsim.formats.foreign.foundry.walls import in_the_open, read_walls
from gridsim.formats.foreign.mending import mended
from gridsim.formats.text.backdrop import find_picture
from gridsim.world.art import PICTURE_SUFFIXES, ArtFile, art_file
from gridsim.world.floor import Floor
from gridsim.world.map import Link, Map
from gridsim.world.squares import SQUARE_FEET

# Games that measure in metres call a 5 ft square 1.5 m.
_FEET_IN = {
    **dict.fromkeys(("", "ft", "feet", "foot", "'"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), SQUARE_FEET / 1.5),
}
_MOST = 6  # floors that are named


def parse(text: str, choices: ImportChoices) -> Map:
    choices.allow("a Foundry scene", "cell_feet")
    scene = decode(text, SceneFile, "a Foundry scene")
    notice = Notice()
    frame, ground = _frame(scene, choices, notice)
    map, levels = _floors(scene, Canvas(frame, ground == GROUND), ground, notice)
    system = dig(scene.stats, "systemId") or dig(scene.flags, "exportSource", "system")
    game = GameSystem("pf2e" if system == "pf2e" else choices.rules)
    creatures = read_tokens(scene.tokens, map, levels, frame, game, notice)
    art = _art(levels[0].picture, frame, choices.folder, notice)
    _count_the_rest(scene, notice)
    notice.leave_out("upstairs picture", "", sum(bool(each.picture) for each in levels[1:]))
    assumed = assumption("a Foundry scene", *notice.clauses)
    return replace(
        map, title=one_line(scene.name), creatures=creatures, backdrop=art, assumed=assumed
    )


def _floors(
    scene: SceneFile, canvas: Canvas, first: Indexes, notice: Notice
) -> tuple[Map, list[Level]]:
    """The map's floors and the links between them."""
    frame, at = canvas.frame, len(notice.said)
    uprights = read_walls(scene.walls or (), frame, notice)
    regions = read_regions(scene.regions, notice)
    drawings = notice.read(scene.drawings, Drawn, "drawing")
    flights = read_flights(regions, drawings, frame, notice)
    stops = (stop for flight in flights for stop in flight.stops)
    levels = read_levels(scene, regions, uprights, stops, frame, notice)
    walls = walls_by_floor(uprights, levels, notice)
    links = read_links(regions, flights, levels, canvas, notice)
    notice.said.insert(at, _about_floors(levels, links))

    stated, heights = stated_ground(regions, levels, canvas, notice)
    landings = [end for link in links for end in (link.start, link.end)]
    tiles = [] if frame.is_anchored else Notice().read(scene.tiles, Drawn, "tile")
    grounds = np.stack(with_guesses(stated, levels, walls, landings, tiles, canvas, notice))
    grounds &= ~holes(drawings, levels, canvas)
    grounds |= heights > np.reshape([level.feet for level in levels], (-1, 1, 1))
    for row, column, floor in landings:  # a stair can be stood on, though it is in a hole
        grounds[floor, row, column] = True
    terrains = [first, *np.where(grounds[1:], GROUND, INDEX["_"]).astype(np.uint8)]
    legend = LegendBuilder()
    paint_slow(regions, levels, terrains, legend, canvas, notice)
    for n, (level, over) in enumerate(pairwise(levels)):
        walls[n] = in_the_open(walls[n], walls[n + 1], grounds[n + 1], over.feet - level.feet)
    for own, terrain in zip(walls, terrains, strict=True):
        own += round_impassable(terrain, legend)
    floors, mends = mended(
        *(
            Floor(level.name if n else "", terrains[n], heights[n], tuple(walls[n]))
            for n, level in enumerate(levels)
        )
    )
    notice.said += mends
    notice.leave_out("shape", "of an unknown kind", canvas.unknown)
    notice.leave_out(
        "drawing", "", sum(not is_hole(each) and drawing_mode(each) < 2 for each in drawings)
    )
    return Map(floors, legend.terrains, links=links), levels


def _about_floors(levels: Sequence[Level], links: Sequence[Link]) -> str:
    if len(levels) == 1:
        return ""
    first, *upper = levels
    names = [f'"@{level.name}" at {level.feet} ft' for level in upper]
    joined = {
        end.floor for link in links if link.start.floor != link.end.floor for end in link[1:3]
    }
    apart = sum(level.is_listed and n not in joined for n, level in enumerate(levels))
    stairs = f", with no stair to {counted(apart, 'level')}" if joined else ", with no stairs"
    return (
        f'plain squares are on "{first.name}", under {few(names, _MOST - 1)}{stairs * bool(apart)}'
    )


def _art(source: object, frame: Transform, folder: Path, notice: Notice) -> ArtFile | None:
    """A scene only names its picture, by a path on Foundry's server."""
    if not isinstance(source, str) or source.startswith("data:"):
        return None
    name = one_line(unquote(re.split(r"[/\\]", source.partition("?")[0])[-1]))[:200]
    if not name.lower().endswith(PICTURE_SUFFIXES):
        notice.leave_out("video or picture", "", bool(name))
        return None
    file = find_picture(name, folder)
    art = art_file(file, *frame.picture) if file.is_file() else None
    if not art:
        notice.said.append(
            f"its picture, {name}, cannot be read"
            if file.is_file()
            else f"for its art, put {name} beside it"
        )
    return art


def _count_the_rest(scene: SceneFile, notice: Notice) -> None:
    old_terrain = dig(scene.flags, "enhanced-terrain-layer")
    areas = (
        [key for key in old_terrain if key.startswith("terrain")]
        if isinstance(old_terrain, dict)
        else []
    )
    notice.leave_out("area", "of the Enhanced Terrain Layer module", len(areas))
    stairways = listing(dig(scene.flags, "stairways", "data"))
    notice.leave_out("stair", "of the Stairways module", len(stairways))
    for noun in ("template", "note", "tile", "light", "sound"):
        notice.leave_out(noun, "", len(listing(getattr(scene, f"{noun}s"))))


def _frame(scene: SceneFile, choices: ImportChoices, notice: Notice) -> tuple[Transform, Indexes]:
    """How the scene lies on the map, and the first floor's open ground."""
    grid = _square_grid(scene)
    if not (scene.width and scene.height):
        raise MapError(
            "The scene has no width and height. In Foundry, set the scene's dimensions and export "
            "it again."
        )
    scale, unit, about_scale = _scale(grid, choices)
    notice.said.append(about_scale)
    background = scene.background or Background()
    left, x, width = _extent(scene.width, scene.shift_x or background.offset_x, scene, grid)
    top, y, height = _extent(scene.height, scene.shift_y or background.offset_y, scene, grid)
    ground = canvas(y + height, x + width, scale)
    rows, columns = ground.shape
    picture = x * scale, y * scale, width * scale, height * scale
    frame = Transform(
        (left, top), grid.size, scale, unit, (rows, columns), picture, bool(scene.levels)
    )
    return frame, ground


def _square_grid(scene: SceneFile) -> SceneGrid:
    grid = scene.grid
    if not isinstance(grid, SceneGrid):
        kind = SQUARE if scene.grid_type is None else scene.grid_type
        grid = SceneGrid(grid, kind, scene.grid_distance, scene.grid_units)
    if grid.type != SQUARE:
        fault = "is gridless" if grid.type == GRIDLESS else "has a hex grid"
        raise MapError(
            f"This scene {fault}, and gridsim moves on squares. In Foundry, set the scene's grid "
            "type to Square and export it again."
        )
    return grid


def _scale(grid: SceneGrid, choices: ImportChoices) -> tuple[int, float, str]:
    """How many squares across a cell is, the feet in a unit of elevation, and what to say."""
    units = one_line(grid.units)[:20]
    unit = _FEET_IN.get(units.lower().rstrip("."), 0)
    squares = (grid.distance or 0) * unit / SQUARE_FEET
    whole = round(squares) >= 1 and abs(squares - round(squares)) < 0.05
    scale = choices.scale(round(squares) if whole else 1)
    if not whole:
        unit = scale * SQUARE_FEET / max(grid.distance or SQUARE_FEET, 1e-6)
    if whole or choices.cell_feet or not grid.distance:
        return scale, unit, cell_size(scale)
    return scale, unit, f"{cell_size(scale)}, though the scene says {figure(grid.distance)} {units}"


def _extent(
    length: float, shift: float | None, scene: SceneFile, grid: SceneGrid
) -> tuple[float, ...]:
    """Along one axis: the pixel of the first grid line, and the picture's start and cells."""
    padding = 0.25 if scene.padding is None else scene.padding
    # Foundry multiplies in just this order, and rounding makes a cell's difference.
    start = ceil(padding * length * (1 / grid.size)) - (shift or 0) / grid.size
    return round(start) * grid.size, start - round(start), length / grid.size
