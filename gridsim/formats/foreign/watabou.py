"""Watabou's One Page Dungeon JSON: floor as rectangles, with doors and water in cells."""

from dataclasses import replace
from math import floor

import msgspec
import numpy as np

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SQUARES
from gridsim.base.words import one_line
from gridsim.formats.foreign.building import (
    GROUND,
    INDEX,
    ROCK,
    Indexes,
    LegendBuilder,
    assumption,
    cell_size,
    check_size,
    if_any,
)
from gridsim.formats.foreign.cells import (
    door_terrain,
    dungeon,
    numbered,
    portcullis,
    portcullises_assumed,
)
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.documents import Point, Whole, decode
from gridsim.world.map import Map
from gridsim.world.terrain import Door

# A door's type. The others are openings, stairs and steps.
_PLAIN = (1, 5, 7)
_ENTRANCE, _PORTCULLIS, _SECRET, _STAIRS = 3, 4, 6, 8


class _Rect(msgspec.Struct):
    x: Whole
    y: Whole
    w: Whole
    h: Whole
    rotunda: bool = False


class _Opening(Point):
    type: Whole = 1


class _Note(msgspec.Struct):
    pos: Point
    text: str = ""
    ref: str | int = ""


class _OnePage(msgspec.Struct):
    rects: list[_Rect]
    doors: list[_Opening] | None = None
    water: list[Point] | None = None
    notes: list[_Note] | None = None
    columns: list[msgspec.Raw] | None = None
    title: str | None = None
    story: str | None = None


def parse(text: str, choices: ImportChoices) -> Map:
    choices.allow("a Watabou dungeon", "cell_feet", "stuck_doors")
    file = decode(text, _OnePage, "a Watabou dungeon")
    scale = choices.scale()
    rects = [rect for rect in file.rects if rect.w > 0 and rect.h > 0]
    if not rects:
        raise MapError('The dungeon has no rooms in "rects". Export it again.')
    top, left = min(rect.y for rect in rects), min(rect.x for rect in rects)
    cells = _dig(rects, top, left, scale)

    def cell_at(point: Point) -> tuple[int, int]:
        return floor(point.y) - top, floor(point.x) - left

    def on_floor(point: Point) -> bool:
        row, column = cell_at(point)
        return 0 <= row < len(cells) and 0 <= column < len(cells[0]) and cells[row, column] != ROCK

    for pool in filter(on_floor, file.water or ()):
        cells[cell_at(pool)] = INDEX["w"]
    doors = [door for door in file.doors or () if on_floor(door)]
    kinds = dict.fromkeys(_PLAIN, door_terrain(Door()))
    kinds |= {_SECRET: door_terrain(Door(secret=True)), _PORTCULLIS: portcullis(choices)}
    legend = LegendBuilder()
    types = {door.type for door in doors}
    indexes = {kind: legend.index(terrain) for kind, terrain in kinds.items() if kind in types}
    for door in doors:
        if door.type in indexes:
            cells[cell_at(door)] = indexes[door.type]

    places = numbered("entrance", [cell_at(door) for door in doors if door.type == _ENTRANCE])
    places |= numbered("stairs", [cell_at(door) for door in doors if door.type == _STAIRS])
    notes = {f"note {note.ref}": note for note in file.notes or () if str(note.ref).isdecimal()}
    places |= {name: cell_at(notes[name].pos) for name in sorted(notes)}
    lines = [file.story, *(f"{name.capitalize()}. {notes[name].text}" for name in sorted(notes))]
    assumed = assumption(
        "a Watabou dungeon",
        cell_size(scale),
        "no door is locked",
        portcullises_assumed(_PORTCULLIS in types, choices),
        "water is shallow" if file.water else "",
        if_any(len(file.columns or ()), "column", "on the corners of squares left out"),
        "stairs are level",
    )
    return replace(
        dungeon(cells, legend, scale, places),
        title=one_line(file.title),
        notes="\n".join(filter(None, map(one_line, lines))),
        assumed=assumed,
    )


def _dig(rects: list[_Rect], top: int, left: int, scale: int) -> Indexes:
    """Rock, with the rooms and passages dug out of it."""
    rows = max(rect.y + rect.h for rect in rects) - top
    columns = max(rect.x + rect.w for rect in rects) - left
    check_size(rows, columns, scale)
    if sum(rect.w * rect.h for rect in rects) > 4 * MAX_SQUARES:
        raise LimitError("Its rooms lie on top of each other too many times. Export it again.")
    cells = np.full((rows, columns), ROCK, np.uint8)
    for rect in rects:
        room = cells[rect.y - top :, rect.x - left :][: rect.h, : rect.w]
        if rect.rotunda:
            down, across = ((2 * np.arange(side) + 1) / side - 1 for side in room.shape)
            room[np.hypot(down[:, None], across) <= 1] = GROUND
        else:
            room[:] = GROUND
    return cells
