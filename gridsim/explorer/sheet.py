"""A map as plain data for the browser to draw. A square is [row, column, floor]."""

from base64 import b64encode
from contextlib import suppress
from io import BytesIO

import numpy as np

from gridsim.base.errors import GridsimError
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.maps.tokens import token_parts
from gridsim.explorer.motifs import Data, strokes, terrain_look, terrain_looks, wall_look
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.editing.areas import area_entries, area_words
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.terrain import legend_words
from gridsim.formats.text.editing.walls import pieces
from gridsim.formats.text.floors.terrain import walkable
from gridsim.formats.text.legend.reading import BLANK
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.art import ArtFile, art_image, pixel_size
from gridsim.world.creature import Creature
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.sides import other_sides, players_side
from gridsim.world.squares import SQUARE_FEET

_STOREY = 10  # feet
_MOST_ART_PIXELS = 4096  # along a side, as it is sent


def sheet(draft: Draft, map: Map, rules: RuleSet) -> Data:
    """`map` is the draft's under these rules, which shape its areas."""
    used = np.unique([floor.terrain for floor in map.floors]).tolist()
    looks = terrain_looks(map.legend, used, rules)
    for index in (index for index in used if looks[index]["lie"] == "grain"):
        squares = np.stack([floor.terrain == index for floor in map.floors])
        down, across = squares[:, 1:] & squares[:, :-1], squares[..., 1:] & squares[..., :-1]
        looks[index]["upright"] = bool(down.sum() > across.sum())
    kinds: dict[Wall, int] = {}
    floors = [
        {
            "name": floor.name,
            "terrain": floor.terrain.ravel().tolist(),
            "heights": heights.ravel().tolist(),
            "walls": [
                [*wall.points[0], *wall.points[1], kinds.setdefault(wall.kind, len(kinds))]
                for wall in pieces(floor.walls)
            ],
        }
        for floor, heights in zip(map.floors, map.heights, strict=True)
    ]
    ground = map.heights[0][walkable(map.floors[0].terrain, map.legend)]
    usual, words = int(np.median(ground)) if len(ground) else 0, legend_words(draft)
    ours = players_side(map) or "party"
    others = other_sides(map, ours)
    return {
        "title": map.title,
        "notes": map.notes,
        "settings": map.settings._asdict(),
        "rows": map.shape[0],
        "columns": map.shape[1],
        "coverNames": rules.cover.names,
        "squareFeet": SQUARE_FEET,
        "floors": floors,
        "decks": PanelLayout(map).decks,
        "looks": looks,
        "slope": rules.steps.slope,
        "steepest": SQUARE_FEET,
        "usualHeight": usual,
        "nextFloor": max([usual, *(int(each.heights.max()) for each in map.floors[1:])]) + _STOREY,
        "palette": [
            look | {"symbol": symbol, "words": words.get(symbol, look["name"])}
            for symbol, look in zip(draft.legend, looks, strict=False)
            if symbol != BLANK
        ],
        "wallKinds": [wall_look(kind) for kind in kinds],
        "creatures": [_token(map, creature) for creature in map.creatures],
        "sides": map.sides,
        "usualSides": {"players": ours, "others": [*others, "foes"][0]},
        "edition": GameSystem.of(map).edition,
        "places": [_place(map, name) for name in map.places],
        "links": [link._asdict() for link in map.links],
        "areas": _areas(draft, map, rules),
        "art": _art(map),
    }


def facts(creature: Creature) -> str:
    """A creature in a line of a list."""
    speeds = [f"{gait} {feet}" for gait, feet in creature.other_speeds.items()]
    said = [creature.size.title(), f"{creature.speed} ft", *speeds]
    return ", ".join(said + [f"range {creature.range}"] * bool(creature.range))


def art_frame(map: Map) -> ArtFile | None:
    """The map's art file, with its grid stated."""
    if not isinstance(art := map.backdrop, ArtFile):
        return None
    return art.stretched_over(map.shape)


def whole_art(map: Map) -> Data:
    """All of the picture, since the browser lines it up, and no larger than it can use."""
    art = ArtFile(map.backdrop.path) if isinstance(map.backdrop, ArtFile) else map.backdrop
    if not isinstance(art, ArtFile | bytes):
        return {}
    width, height = pixel_size(art)
    image = art_image(art, (height, width), min(1, _MOST_ART_PIXELS / max(width, height)))
    if not image:
        return {}
    file, clear = BytesIO(), image.getchannel("A").getextrema() != (255, 255)
    if clear:
        image.save(file, "PNG", compress_level=1)
    else:
        image.convert("RGB").save(file, "JPEG", quality=88)
    return as_file(file.getvalue(), "image/png" if clear else "image/jpeg")


def as_file(content: bytes, type: str) -> Data:
    return {"content": b64encode(content).decode(), "type": type}


def shown(map: Map, place: str) -> str:
    return "secret" if place in map.secret_places else "known" * (place in map.known_places)


def _token(map: Map, creature: Creature) -> Data:
    parts, size = token_parts(map, creature)
    return {
        "name": creature.name,
        "at": creature.at,
        "span": creature.span,
        "size": size,
        "secret": creature.secret,
        "states": creature.states,
        "facts": facts(creature),
        "motif": strokes(parts),
        "values": vars(creature),
    }


def _place(map: Map, name: str) -> Data:
    how = shown(map, name)
    return {"name": name, "at": map.places[name], "shown": how, "secret": how == "secret"}


def _areas(draft: Draft, map: Map, rules: RuleSet) -> list[Data]:
    entries = {entry.line: (index, entry) for index, entry in enumerate(area_entries(draft))}
    areas = []
    for area in map.areas:
        squares = np.zeros(map.heights.shape, bool)
        for floor, window, mask in area.parts(map.shape):
            squares[floor][window] = mask
        index, entry = entries[area.line]
        look = terrain_look(area.terrain, rules)
        cells = np.flatnonzero(squares).tolist()
        areas.append(look | {"index": index, "words": area_words(entry), "cells": cells})
    return areas


def _art(map: Map) -> Data | None:
    """Where the whole picture lies, in squares. Its `id` changes when it must be fetched again."""
    with suppress(GridsimError, OSError):  # the map's caveats tell of art that is missing
        if isinstance(map.backdrop, bytes):
            size = pixel_size(map.backdrop)
            grid, offset = (size[0] / map.shape[1], size[1] / map.shape[0]), (0.0, 0.0)
            name = f"{len(map.backdrop)} {size}"
        elif art := art_frame(map):
            assert art.grid
            size, grid, offset = pixel_size(art), art.grid, art.offset
            name = f"{art.path} {art.path.stat().st_mtime_ns}"
        else:
            return None
        box = np.concatenate([np.negative(offset) / grid, np.divide(size, grid)]).tolist()
        return {"id": name, "box": box, "grid": np.round(grid, 3).tolist(), "offset": offset}
    return None
