"""JSON files: which tool's they are, and reading them into checked structures."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from gridsim.base.errors import LimitError, MapError
from gridsim.base.files import read_text
from gridsim.base.limits import MAX_SQUARES, MAX_WALL_SEGMENTS
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.unread import FOUNDRY_PACK
from gridsim.world.map import Map

Number = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Whole = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Schema = TypeVar("Schema")

# The reader's module by the keys that give a format away.
_BY_KEYS = {
    ("resolution",): "uvtt",
    ("cell_bit", "cells"): "donjon",
    ("rects",): "watabou",
    ("grid", "walls"): "foundry.reader",
    ("grid", "width"): "foundry.reader",
}


class Point(msgspec.Struct, gc=False):
    x: Number
    y: Number


def read(path: Path, choices: ImportChoices) -> Map:
    text = read_text(path)
    # No wall segment needs more than six brackets, and no square more than one comma.
    brackets = text.count("{") + text.count("[")
    if brackets > 6 * MAX_WALL_SEGMENTS or text.count(",") > 2 * MAX_SQUARES:
        raise LimitError(
            f"It holds more than a map within the limits can ({MAX_WALL_SEGMENTS:,} wall "
            f"segments, {MAX_SQUARES:,} squares). Export a part of it."
        )
    keys = decode(text, dict[str, msgspec.Raw], "a map").keys()
    for telling, reader in _BY_KEYS.items():
        if keys >= set(telling):
            found: Map = import_module(f"{__package__}.{reader}").parse(text, choices)
            return found
    if keys & {"packs", "scenes", "compatibility"}:
        raise MapError(f"It is {FOUNDRY_PACK}")
    raise MapError(
        "This JSON is not a map that gridsim knows. It reads Universal VTT, a Foundry scene "
        "(Export Data), donjon and Watabou's One Page Dungeon."
    )


def decode(text: str, schema: type[Schema], kind: str) -> Schema:
    """The parts of a JSON text that the schema names."""
    try:
        return msgspec.json.decode(text, type=schema, strict=False)
    except msgspec.ValidationError as error:
        raise MapError(f"It cannot be read as {kind}: {error}. Export it again.") from None
    except msgspec.DecodeError as error:
        raise MapError(f"It is damaged or is not JSON: {error}. Export it again.") from None
    except RecursionError:
        raise LimitError("Its JSON is nested too deeply to be a map.") from None
