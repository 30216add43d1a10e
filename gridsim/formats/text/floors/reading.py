"""A map's floors from their pictures, each lying above the last."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import MapError
from gridsim.formats.text.floors.footing import floor_sunken_pits, yields
from gridsim.formats.text.floors.heights import (
    UNSET,
    Heights,
    lay_blocks,
    read_elevation,
    read_levels,
    unset_height,
)
from gridsim.formats.text.floors.pictures import (
    Alignment,
    first_true,
    read_first_picture,
    read_picture,
)
from gridsim.formats.text.floors.stacking import by_height, first_clash
from gridsim.formats.text.floors.strays import Strays
from gridsim.formats.text.floors.terrain import having, read_terrain_picture, walkable
from gridsim.formats.text.legend.names import as_barrier
from gridsim.formats.text.legend.reading import Legend
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, on_line
from gridsim.formats.text.syntax.mistakes import Mistakes
from gridsim.formats.text.syntax.sections import PICTURES, Document, Names, Section
from gridsim.formats.text.syntax.squares import Grid
from gridsim.world.floor import Floor
from gridsim.world.map import check_floors
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface


def read_floors(document: Document, legend: Legend, mistakes: Mistakes) -> list[Floor]:
    """The floors from the bottom up, without their thin walls. They may amend the legend."""
    stated, found = dict(legend), Mistakes()
    floors: list[Floor] = []
    with found.noting():
        floors = _read_floors(document, legend, found)
    # A low wall that outlines the picture, has no height or bears a floor is drawn as a wall.
    if found and (trial := {key: as_barrier(each) for key, each in stated.items()}) != stated:
        with suppress(MapError):
            with Mistakes() as its_own:
                walled = _read_floors(document, trial, its_own)
            legend.clear()
            legend.update(trial)
            return walled
    for error in found:
        mistakes.add(error)
    return floors


def _read_floors(document: Document, legend: Legend, mistakes: Mistakes) -> list[Floor]:
    first = document.find("terrain")
    if not first:
        raise MapError("There is no [terrain] section. Put [terrain] on a line above the picture.")
    picture, layout = read_first_picture(first, legend)
    upper = [each for each in document.sections.values() if each.kind == "terrain" and each.floor]
    sections = [first, *upper]
    check_floors(len(sections), (layout.rows, layout.columns))
    strays = Strays(frozenset(legend))
    terrains = [read_terrain_picture(first, picture, legend, strays, mistakes)]
    del picture  # four bytes a square
    for section in upper:
        terrains.append(np.full_like(terrains[0], list(legend).index("_")))
        with mistakes.noting():
            picture = read_picture(section, layout, legend)
            terrains[-1] = read_terrain_picture(section, picture, legend, strays, mistakes)
    for error in strays.errors():
        mistakes.add(error)
    if strays.not_rows:  # so the map's size is not known, and nothing can be held against it
        return []

    grid = grid_of((layout.rows, layout.columns), (section.floor for section in sections))
    earlier = len(mistakes)
    for section in document.sections.values():
        if section.kind in PICTURES and section.floor.casefold() not in grid.floors:
            with mistakes.noting(), errors_on_line(section.line):
                grid.floor(section.floor)
    walkables = [walkable(terrain, legend.values()) for terrain in terrains]
    heights = []
    for section, ground in zip(sections, walkables, strict=True):
        heights.append(np.zeros(ground.shape, np.int16))
        with mistakes.noting():
            heights[-1] = pictured_heights(document, section.floor, layout, legend, ground)
    mistakes.sift(
        document.section("floors"), lambda lines: _lay_flat_floors(lines, document, grid, heights)
    )
    mistakes.sift(document.section("heights"), lambda lines: lay_blocks(lines, grid, heights))
    floor_sunken_pits(terrains, heights[0], legend)
    complete = len(mistakes) == earlier  # or else heights are missing that were given
    floors = []
    for section, terrain, feet, ground in zip(sections, terrains, heights, walkables, strict=True):
        needed = ground
        if section.floor and not ground.any():
            # With no ground on it, a floor takes its height from whatever has one.
            ground = feet != UNSET
            needed = ground if ground.any() else having(terrain, legend.values(), Surface.WALL)
        if complete:
            with mistakes.noting():
                _fill_unset(section, feet, ground, needed)
        floors.append(Floor(section.floor, terrain, feet))
    if len(mistakes) == earlier:
        with mistakes.noting():
            return _stacked(floors, document, legend)
    return floors


def grid_of(shape: tuple[int, int], floors: Iterable[str]) -> Grid:
    return Grid(*shape, {name.casefold(): index for index, name in enumerate(floors)})


def pictured_heights(
    document: Document, floor: str, layout: Alignment, legend: Legend, ground: Mask
) -> Heights:
    levels, elevation = document.find("levels", floor), document.find("elevation", floor)
    if levels and elevation:
        raise on_line(
            max(levels.line, elevation.line),
            f"There is both {levels.heading} and {elevation.heading}. Keep one of them.",
        )
    if levels:
        return read_levels(levels, layout, legend, ground)
    if elevation:
        return read_elevation(elevation, layout, legend, ground)
    return np.full(ground.shape, UNSET if floor else 0, np.int16)


def _lay_flat_floors(
    section: Section, document: Document, grid: Grid, heights: Sequence[Heights]
) -> None:
    names = Names()
    for entry in section.entries():
        with errors_on_line(entry.line):
            name = names.claim(entry)
            index = grid.floor(entry.name)
            if other := document.find("levels", name) or document.find("elevation", name):
                raise MapError(f"{other.heading} gives this floor's heights too. Keep one of them.")
            heights[index][:] = values.height(entry.value)


def _fill_unset(section: Section, heights: Heights, ground: Mask, needed: Mask) -> None:
    unset = heights == UNSET
    if (missing := unset & needed).any():
        raise on_line(
            section.line,
            f"{square_name(*first_true(missing), section.floor)} has no height. Under [floors] "
            f'add a line like "{section.floor}: 10", or draw [levels {section.floor}].',
        )
    heights[unset] = unset_height(heights, ground, bool(section.floor))


def _stacked(floors: list[Floor], document: Document, legend: Legend) -> list[Floor]:
    """The floors in an order in which each is above those before it."""
    # What only its name makes solid or a chasm may yet be stood on, so it counts in the order.
    bearing = [
        replace(each, surface=Surface.GROUND) if yields(each) else each for each in legend.values()
    ]
    if len(floors) == 1 or not first_clash(floors, bearing):
        return floors
    ordered = [floors[index] for index in by_height(floors, bearing)]
    clash = first_clash(ordered, legend.values())
    if clash and first_clash(floors, legend.values()):
        name, message = clash
        raise on_line(document.sections["terrain", name.casefold()].line, message)
    return floors if clash else ordered
