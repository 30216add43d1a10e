"""donjon's random dungeons, saved as JSON: a bit mask a cell, and a key to the rooms."""

import re
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import MapError
from gridsim.base.limits import MAX_MODIFIER
from gridsim.base.words import one_line
from gridsim.formats.foreign.building import (
    GROUND,
    ROCK,
    LegendBuilder,
    assumption,
    cell_size,
    check_size,
    if_any,
)
from gridsim.formats.foreign.cells import (
    Cell,
    door_terrain,
    dungeon,
    numbered,
    portcullis,
    portcullises_assumed,
)
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.documents import Whole, decode
from gridsim.formats.foreign.donjon_table import SCALE
from gridsim.world.map import Map
from gridsim.world.terrain import Door, Terrain

Bits = Annotated[int, msgspec.Meta(ge=-(2**32), le=2**32)]

_DOORS = ("door", "trapped", "locked", "portcullis", "secret")  # of two, the later one counts
_FORCE = re.compile(r"lift DC (\d{1,3})|DC (\d{1,3}) to break|break DC (\d{1,3})")


class _Door(msgspec.Struct):
    row: Whole
    col: Whole
    desc: str | None = None


class _Room(msgspec.Struct):
    id: Whole = 0
    north: Whole = 0
    south: Whole = 0
    west: Whole = 0
    east: Whole = 0
    doors: dict[str, list[_Door]] | None = None


class _Settings(msgspec.Struct):
    name: str | None = None
    bleed: Whole = 0


class _Dungeon(msgspec.Struct):
    cell_bit: dict[str, Bits]
    cells: list[list[Bits]]
    rooms: list[_Room | None] | None = None
    settings: _Settings = msgspec.field(default_factory=_Settings)


def parse(text: str, choices: ImportChoices) -> Map:
    choices.allow("a donjon dungeon", "cell_feet", "stuck_doors")
    file = decode(text, _Dungeon, "a donjon dungeon")
    scale = choices.scale(SCALE)
    widths = {len(row) for row in file.cells}
    check_size(len(file.cells), max(widths, default=0), scale)
    if len(widths) > 1 or not {"room", "corridor"} <= file.cell_bit.keys():
        raise MapError('Its "cells" or "cell_bit" are incomplete. Download the dungeon again.')
    masks = np.array(file.cells, np.int64)

    def marked(*bits: str) -> NDArray[np.bool_]:
        wanted = reduce(or_, (file.cell_bit.get(bit, 0) for bit in bits))
        return (masks & wanted).astype(bool)

    floor = marked("room", "corridor", "arch", "stair_up", "stair_down")
    cells = np.where(floor, GROUND, ROCK).astype(np.uint8)
    rooms = [room for room in file.rooms or () if room]
    key = _room_key(rooms, file.settings.bleed, masks.shape)
    legend, eased = LegendBuilder(), set()
    for kind in _DOORS:
        there = marked(kind)
        for cell, words in key.items():
            if there[cell]:
                door = _door(kind, words, choices)
                cells[cell], there[cell] = legend.index(door), False
                if door != _door(kind, words, replace(choices, stuck_doors=True)):
                    eased.add(cell)
        if there.any():  # those that the key leaves out
            cells[there] = legend.index(_door(kind, "", choices))

    places: dict[str, Cell] = {}
    for way in ("up", "down"):
        stairs = np.argwhere(marked(f"stair_{way}")).tolist()
        places |= numbered(f"stairs {way}", [(row, column) for row, column in stairs])
    for room in (each for each in rooms if each.id):
        places[f"room {abs(room.id)}"] = (
            (room.north + room.south) // 2 + file.settings.bleed,
            (room.west + room.east) // 2 + file.settings.bleed,
        )
    assumed = assumption(
        "a donjon dungeon",
        cell_size(scale),
        if_any(len(eased), "door", "that the room key says must be forced taken as just closed")
        + (" (see --stuck-doors)" if eased else ""),
        portcullises_assumed(not eased and bool(marked("portcullis").any()), choices),
        "stairs are level, and traps are left out",
    )
    found = dungeon(cells, legend, scale, places)
    return replace(found, title=one_line(file.settings.name), assumed=assumed)


def _room_key(rooms: list[_Room], bleed: int, shape: tuple[int, ...]) -> dict[Cell, str]:
    """What the key says of each door. Its rows and columns leave out the margin."""
    return {
        (door.row + bleed, door.col + bleed): door.desc or ""
        for room in rooms
        for side in (room.doors or {}).values()
        for door in side
        if 0 <= door.row + bleed < shape[0] and 0 <= door.col + bleed < shape[1]
    }


def _door(kind: str, words: str, choices: ImportChoices) -> Terrain:
    """The door that the map draws, made harder by the key's words if the user asks."""
    door = Door("locked" if kind == "locked" else "closed", secret=kind == "secret")
    if choices.stuck_doors:
        if "Locked" in words:
            door = door._replace(state="locked")
        elif "Stuck" in words or kind == "portcullis":
            door = door._replace(state="stuck")
    if door.state != "closed" and (given := _FORCE.search(words)):
        door = door._replace(force=min(max(int(given[given.lastindex or 0]), 1), MAX_MODIFIER))
    return replace(portcullis(choices), door=door) if kind == "portcullis" else door_terrain(door)
