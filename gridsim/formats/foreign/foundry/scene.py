"""What a scene's file holds, how its pixels lie on the map, and what is said of the import."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from math import isfinite
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from gridsim.base.limits import MAX_HEIGHT
from gridsim.base.words import listed
from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.documents import Number

Pixels = Annotated[float, msgspec.Meta(ge=1, le=1e9)]
Record = TypeVar("Record")

GRIDLESS, SQUARE = 0, 1


class SceneGrid(msgspec.Struct):
    size: Pixels = 100
    type: int = SQUARE
    distance: Number | None = None
    units: str | None = None


class Background(msgspec.Struct, rename="camel"):
    src: object = None
    offset_x: Number | None = None
    offset_y: Number | None = None


class SceneWall(msgspec.Struct, gc=False):
    c: tuple[Number | None, Number | None, Number | None, Number | None]  # null if it is broken
    move: int | None = None
    door: int | None = None
    ds: int | None = None
    dir: int | None = None
    sight: object = None
    sense: object = None  # sight, up to version 0.8
    levels: object = None
    flags: object = None


class SceneFile(msgspec.Struct, rename="camel"):
    """Modules keep what they like in a scene, so what is only an `object` is checked as used."""

    grid: SceneGrid | Pixels
    width: Pixels | None = None
    height: Pixels | None = None
    name: str | None = None
    padding: Number | None = None
    background: Background | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    walls: list[SceneWall] | None = None
    levels: object = None
    regions: object = None
    tokens: object = None
    drawings: object = None
    tiles: object = None
    notes: object = None
    templates: object = None
    lights: object = None
    sounds: object = None
    flags: object = None
    stats: object = msgspec.field(default=None, name="_stats")
    # Up to version 9, when `grid` was only the size.
    grid_type: int | None = None
    grid_distance: Number | None = None
    grid_units: str | None = None
    img: object = None


class Transform(NamedTuple):
    """How the scene's pixels and elevations become the map's squares and feet."""

    origin: tuple[float, float]  # the pixel at the top left corner of A1
    cell: float  # pixels
    scale: int  # squares across a cell
    unit: float  # feet in one of the scene's units
    shape: tuple[int, int]
    picture: tuple[float, float, float, float]  # its left, top, width and height, in squares
    is_anchored: bool  # from version 14 a rectangle turns about its anchor, not its middle

    @property
    def square(self) -> float:
        """Pixels across a square."""
        return self.cell / self.scale

    def feet(self, elevation: object, unstated: float) -> float:
        units = number(elevation)
        return unstated if units is None else max(-MAX_HEIGHT, min(units * self.unit, MAX_HEIGHT))


@dataclass
class Notice:
    """What the import took for granted, and a count of all that it did not read."""

    said: list[str] = field(default_factory=list)
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)

    def leave_out(self, noun: str, why: str = "", count: int = 1) -> None:
        self.left_out[noun, why] += count

    def read(self, items: object, kind: type[Record], noun: str) -> list[Record]:
        """The items that are sound. One that is not costs the scene only itself."""
        records = []
        for item in listing(items):
            try:
                records.append(msgspec.convert(item, kind, strict=False))
            except (msgspec.ValidationError, RecursionError):
                self.leave_out(f"unreadable {noun}")
        return records

    @property
    def clauses(self) -> list[str]:
        counts = [if_any(count, *what).rstrip() for what, count in self.left_out.items() if count]
        return [*self.said, f"left out: {listed(counts)}" if counts else ""]


def dig(value: object, *keys: str) -> Any:
    """What lies under these keys, if anything does."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def listing(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def number(value: object) -> float | None:
    """Modules write numbers as text too, and no limit as null, "" or "Infinity"."""
    if isinstance(value, int | float | str):
        with suppress(ValueError, OverflowError):
            return float(value) if isfinite(float(value)) else None
    return None
