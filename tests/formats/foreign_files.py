"""Small files in other tools' formats, and a plain flood fill to judge them by."""

import base64
import json
from io import BytesIO
from itertools import pairwise

import numpy as np
from openpyxl import Workbook
from PIL import Image

from gridsim.formats.foreign import read_foreign
from gridsim.world.squares import DIRECTIONS
from gridsim.world.walls.barriers import SOLID, barriers

BITS = {
    "room": 2,
    "corridor": 4,
    "perimeter": 16,
    "arch": 1 << 16,
    "door": 1 << 17,
    "locked": 1 << 18,
    "trapped": 1 << 19,
    "secret": 1 << 20,
    "portcullis": 1 << 21,
    "stair_down": 1 << 22,
    "stair_up": 1 << 23,
}
DONJON_TSV = "\t\t\t\t\t\n\tSU\tDL\tF\tF\t\n\t\t\tDST\t\t\n\t\t\tF\tDPR\tSD\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n"


def opened(folder, name, content, **options):
    if isinstance(content, dict):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_foreign(path, **options)


def picture(width, height, kind="PNG"):
    file = BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, kind)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(walls=(), portals=(), size=(4, 3), origin=(0, 0), image=b"", **more):
    map_size, map_origin = points(size, origin)
    return {
        "resolution": {"map_origin": map_origin, "map_size": map_size, "pixels_per_grid": 10},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(a, b), "closed": closed} for a, b, closed in portals],
        "image": base64.b64encode(image).decode(),
        **more,
    }


def foundry(*walls, **more):
    grid = {"size": 100, "type": 1, "distance": 5, "units": "ft"}
    scene = {"name": "Cellar", "width": 400, "height": 300, "padding": 0, "grid": grid}
    return scene | {"walls": list(walls)} | more


def slow_region(*shapes, walk=2, **more):
    behavior = {"type": "modifyMovementCost", "system": {"difficulties": {"walk": walk}}, **more}
    return {"shapes": list(shapes), "behaviors": [behavior]}


def box(column, row, width=1, height=1):
    x, y, width, height = (100 * each for each in (column, row, width, height))
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height}


def room(column, row, width, height, **more):
    left, top, right, bottom = (100 * each for each in (column, row, column + width, row + height))
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return [{"c": [*start, *end], **more} for start, end in pairwise(corners)]


def level(name, bottom, top):
    return {"_id": name, "name": name, "elevation": {"bottom": bottom, "top": top}}


def region(kind, *shapes, span=(None, None), on=(), **system):
    return {
        "shapes": list(shapes),
        "elevation": {"bottom": span[0], "top": span[1]},
        "levels": list(on),
        "behaviors": [{"type": kind, "system": system}],
    }


def stair(column, row, mode, **more):
    flags = {"levels": {"drawingMode": mode, "rangeBottom": 0, "rangeTop": 9, **more}}
    shape = {"type": "r", "width": 100, "height": 100}
    return {"x": 100 * column, "y": 100 * row, "shape": shape, "flags": flags}


def token(name, column, row, **more):
    return {"name": name, "x": 100 * column, "y": 100 * row, "width": 1, "disposition": -1} | more


def donjon():
    room, corridor, rock = BITS["room"] | 1 << 6, BITS["corridor"], BITS["perimeter"]
    locked, door, stairs = (corridor | BITS[bit] for bit in ("locked", "door", "stair_up"))
    key = {
        "west": [{"row": 0, "col": 1, "desc": "Locked Door (DC 12 to open, DC 17 to break)"}],
        "east": [{"row": 0, "col": 3, "desc": "Stuck Door (DC 14 to break)"}],
    }
    return {
        "cell_bit": BITS,
        "cells": [[rock] * 7, [0, stairs, locked, room, door, corridor, 0], [rock] * 7],
        "rooms": [None, {"id": 1, "north": 0, "south": 0, "west": 2, "east": 2, "doors": key}],
        "settings": {"name": "The Pit", "bleed": 1},
    }


def watabou():
    return {
        "title": "Owl Shrine",
        "story": "Nobody\nhas been here.",
        "rects": [
            {"x": -6, "y": -2, "w": 5, "h": 5, "rotunda": True},
            {"x": -1, "y": 0, "w": 5, "h": 1},
        ],
        "doors": [{"x": x, "y": 0, "type": kind} for x, kind in enumerate((1, 2, 6, 4, 3), -1)],
        "water": points((-6, -2), (-5, -2), (40, 40)),
        "columns": points((-4, 0)),
        "notes": [{"text": "A key.", "ref": "1", "pos": {"x": -3.5, "y": 0.5}}],
    }


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def drawing(map, floor=0):
    symbols = np.array([terrain.symbol for terrain in map.legend])
    return ["".join(row) for row in symbols[map.floors[floor].terrain]]


def flood(map, start, doors=False):
    """The (row, column) of every square that thin walls let one get to."""
    crossed = barriers(map.floors[0]).crossed
    rows, columns = map.shape
    found, frontier = {start}, [start]
    for row, column in frontier:
        for code, (down, across) in zip(crossed[:, row, column], DIRECTIONS, strict=True):
            square = row + down, column + across
            passable = code == 0 or (doors and code != SOLID)
            if passable and 0 <= square[0] < rows and 0 <= square[1] < columns:
                frontier += {square} - found
                found.add(square)
    return found
