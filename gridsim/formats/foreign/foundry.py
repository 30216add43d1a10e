"""A Foundry VTT scene, as Export Data writes it: walls in pixels on a padded canvas."""

from math import ceil
from typing import Annotated

import msgspec

from gridsim.base.errors import MapError
from gridsim.base.words import figure
from gridsim.formats.foreign.building import (
    Legend,
    assumption,
    cell_size,
    if_any,
    level_floor,
    one_line,
)
from gridsim.formats.foreign.choices import Choices
from gridsim.formats.foreign.documents import Number, decode
from gridsim.formats.foreign.drawn import canvas, check_segments, fitted
from gridsim.formats.foreign.foundry_regions import Region, paint_regions
from gridsim.formats.foreign.mending import mended
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Door

Pixels = Annotated[float, msgspec.Meta(ge=1, le=1e9)]

_GRIDLESS, _SQUARE = 0, 1
_SECRET = 2
_DOORS = {0: Door(), 1: Door("open"), 2: Door("locked")}

# Games that measure in metres call a 5 ft square 1.5 m.
_FEET_IN = {
    **dict.fromkeys(("", "ft", "feet", "foot", "'"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), SQUARE_FEET / 1.5),
}


class _Grid(msgspec.Struct):
    size: Pixels = 100
    type: int = _SQUARE
    distance: Number | None = None
    units: str | None = None


class _Background(msgspec.Struct, rename="camel"):
    offset_x: Number | None = None
    offset_y: Number | None = None


class _Wall(msgspec.Struct, gc=False):
    c: tuple[Number | None, Number | None, Number | None, Number | None]  # null if it is broken
    move: int | None = None
    door: int | None = None
    ds: int | None = None
    dir: int | None = None


class _Scene(msgspec.Struct, rename="camel"):
    grid: _Grid | Pixels
    width: Pixels | None = None
    height: Pixels | None = None
    name: str | None = None
    padding: Number | None = None
    background: _Background | None = None
    walls: list[_Wall] | None = None
    regions: list[Region] | None = None
    tokens: list[msgspec.Raw] | None = None
    levels: list[msgspec.Raw] | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    # Up to version 9, when `grid` was only the size.
    grid_type: int | None = None
    grid_distance: Number | None = None
    grid_units: str | None = None


def parse(text: str, choices: Choices) -> Map:
    choices.allow("a Foundry scene", "cell_feet")
    scene = decode(text, _Scene, "a Foundry scene")
    grid = _square_grid(scene)
    if not (scene.width and scene.height):
        raise MapError(
            "The scene has no width and height. In Foundry, set the scene's dimensions and export "
            "it again."
        )
    scale, about_scale = _scale(grid, choices)
    background = scene.background or _Background()
    left, width = _extent(scene.width, scene.shift_x or background.offset_x, scene, grid)
    top, height = _extent(scene.height, scene.shift_y or background.offset_y, scene, grid)
    terrain = canvas(height, width, scale)

    check_segments(len(scene.walls or ()))
    blocking = [wall for wall in scene.walls or () if wall.move != 0]
    lines = [line for wall in blocking if (line := _line(wall))]
    walls = fitted(lines, (left, top), scale / grid.size, terrain.shape)
    legend = Legend()
    slow = paint_regions(scene.regions or [], terrain, legend, (left, top), grid.size / scale)
    floor, mends = mended(level_floor(terrain, walls))
    levels = len(scene.levels or ())
    assumed = assumption(
        "a Foundry scene",
        about_scale,
        "" if slow else "every square is level, open ground",
        if_any(slow, "slow region", "taken for difficult terrain, and the rest for open ground"),
        if_any(sum(bool(wall.dir) for wall in blocking), "one-sided wall", "made two-sided"),
        if_any(len(blocking) - len(walls), "wall", "off the picture or of no length left out"),
        if_any(len(scene.tokens or ()), "token", "left out"),
        if_any(levels if levels > 1 else 0, "level", "laid on one floor"),
        *mends,
    )
    return Map((floor,), legend.terrains, title=one_line(scene.name), assumed=assumed)


def _square_grid(scene: _Scene) -> _Grid:
    grid = scene.grid
    if not isinstance(grid, _Grid):
        kind = _SQUARE if scene.grid_type is None else scene.grid_type
        grid = _Grid(grid, kind, scene.grid_distance, scene.grid_units)
    if grid.type != _SQUARE:
        fault = "is gridless" if grid.type == _GRIDLESS else "has a hex grid"
        raise MapError(
            f"This scene {fault}, and gridsim moves on squares. In Foundry, set the scene's grid "
            "type to Square and export it again."
        )
    return grid


def _scale(grid: _Grid, choices: Choices) -> tuple[int, str]:
    """How many squares across a cell is, and what to say of it."""
    units = one_line(grid.units)[:20]
    squares = (grid.distance or 0) * _FEET_IN.get(units.lower().rstrip("."), 0) / SQUARE_FEET
    whole = round(squares) >= 1 and abs(squares - round(squares)) < 0.05
    scale = choices.scale(round(squares) if whole else 1)
    if whole or choices.cell_feet or not grid.distance:
        return scale, cell_size(scale)
    return scale, f"{cell_size(scale)}, though the scene says {figure(grid.distance)} {units}"


def _extent(length: float, shift: float | None, scene: _Scene, grid: _Grid) -> tuple[float, float]:
    """Along one axis: the pixel of the grid line where the picture starts, and its cells."""
    padding = 0.25 if scene.padding is None else scene.padding
    # Foundry multiplies in just this order, and rounding makes a cell's difference.
    start = ceil(padding * length * (1 / grid.size)) - (shift or 0) / grid.size
    return round(start) * grid.size, start - round(start) + length / grid.size


def _line(wall: _Wall) -> Wall | None:
    x, y, to_x, to_y = wall.c
    if x is None or y is None or to_x is None or to_y is None:
        return None
    door = _DOORS.get(wall.ds or 0, Door())._replace(secret=wall.door == _SECRET)
    return Wall(((x, y), (to_x, to_y)), door if wall.door else None)
