"""donjon's random dungeons, saved as TSV: a token a cell, and nothing for rock."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from gridsim.base.errors import MapError
from gridsim.base.files import read_text
from gridsim.formats.foreign.building import (
    GROUND,
    ROCK,
    LegendBuilder,
    assumption,
    cell_size,
    check_size,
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
from gridsim.world.map import Map
from gridsim.world.terrain import Door

SCALE = 2  # donjon's room sizes imply 10 ft a cell

_STAIRS = {"SU": "stairs up", "SD": "stairs down"}


def read(path: Path, choices: ImportChoices) -> Map:
    choices.allow("a donjon dungeon", "cell_feet", "stuck_doors")
    scale = choices.scale(SCALE)
    text = read_text(path)
    check_size(text.rstrip("\r\n").count("\n") + 1, 1, scale)
    lines = text.rstrip("\r\n").splitlines()
    shape = len(lines), max(line.count("\t") for line in lines) + 1
    check_size(*shape, scale)

    legend = LegendBuilder()
    meanings = {"": ROCK} | dict.fromkeys(("F", "SU", "SUU", "SD", "SDD"), GROUND)
    doors = {
        "D": door_terrain(Door()),
        "DS": door_terrain(Door(secret=True)),
        "DP": portcullis(choices),
    }
    for kind, door in doors.items():
        if kind in text:
            meanings |= dict.fromkeys((kind + side for side in "LRTB"), legend.index(door))

    cells = np.full(shape, ROCK, np.uint8)
    stairs: dict[str, list[Cell]] = {name: [] for name in _STAIRS.values()}
    for row, line in enumerate(lines):
        tokens = line.replace(" ", "").split("\t")
        try:
            cells[row, : len(tokens)] = list(map(meanings.__getitem__, tokens))
        except KeyError as error:
            raise MapError(
                f"Line {row + 1} has {error.args[0][:20]!r}, which is not one of donjon's cells. "
                "Download the dungeon again."
            ) from None
        for token in _STAIRS.keys() & tokens:
            stairs[_STAIRS[token]] += [(row, at) for at, each in enumerate(tokens) if each == token]

    places = {
        k: cell for name, found in stairs.items() for k, cell in numbered(name, found).items()
    }
    assumed = assumption(
        "a donjon dungeon",
        cell_size(scale),
        "no door is locked",
        portcullises_assumed("DP" in text, choices),
        "stairs are level",
    )
    return replace(dungeon(cells, legend, scale, places), assumed=assumed)
