"""The shapes of regions, drawings and tiles, as the squares whose centres they hold."""

from collections.abc import Sequence
from math import ceil, floor, radians, sin, tan

import msgspec
import numpy as np
import shapely
from shapely import affinity

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SQUARES
from gridsim.formats.foreign.documents import Number, Whole
from gridsim.formats.foreign.foundry.scene import Transform

_ARC = 64  # segments to a quarter circle
_DRAWN = {"r": "rectangle", "e": "ellipse", "p": "polygon", "f": "polygon"}


class _Offset(msgspec.Struct):
    i: Whole  # the row on the padded canvas
    j: Whole


class SceneShape(msgspec.Struct, rename="camel"):
    """Lengths are pixels, and angles are degrees clockwise from east."""

    type: str
    hole: bool = False
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    length: Number = 0
    radius: Number = 0
    radius_x: Number = 0
    radius_y: Number = 0
    inner_width: Number = 0
    outer_width: Number = 0
    angle: Number = 0
    curvature: str = "round"
    rotation: Number | None = None
    anchor_x: Number | None = None
    anchor_y: Number | None = None
    points: tuple[Number, ...] = ()
    offsets: tuple[_Offset | tuple[Whole, Whole], ...] = ()
    base: "SceneShape | None" = None
    grid_based: bool = False


class Drawn(msgspec.Struct):
    """A drawing or a tile."""

    type: str | None = None
    width: Number | None = None
    height: Number | None = None
    # In pairs up to version 9. msgspec 0.23 crashes on `Number | tuple[Number, Number]`.
    points: tuple[Number | list[Number], ...] | None = None
    shape: "Drawn | None" = None  # holds those four, from version 10
    x: Number = 0
    y: Number = 0
    rotation: Number | None = None
    elevation: object = None
    hidden: object = False
    flags: object = None

    def as_shape(self) -> SceneShape:
        outline = self.shape or self
        width, height = outline.width or 0, outline.height or 0
        kind = _DRAWN.get(outline.type or "r", "rectangle")
        if kind == "polygon":
            flat = [n for each in outline.points or () for n in np.ravel(each).tolist()]
            middle = complex(width, height) / 2
            turn = np.exp(1j * radians(self.rotation or 0))
            corners = np.array(flat[: len(flat) // 2 * 2], float).view(complex)
            corners = (corners - middle) * turn + middle + complex(self.x, self.y)
            return SceneShape(kind, points=tuple(corners.view(float).tolist()))
        return SceneShape(
            kind,
            x=self.x + width / 2,
            y=self.y + height / 2,
            width=width,
            height=height,
            radius_x=width / 2,
            radius_y=height / 2,
            anchor_x=0.5,
            anchor_y=0.5,
            rotation=self.rotation,
        )


class Canvas:
    """Lays shapes on the map's squares, and keeps the work of that within a limit."""

    def __init__(self, frame: Transform, on_picture: Mask) -> None:
        self.frame, self.on_picture = frame, on_picture
        self.unknown = 0  # shapes that were of no known type
        self._work = 0

    def covered(self, shapes: Sequence[SceneShape], at_least_one: bool = False) -> Mask:
        """The squares in these shapes, less each hole in its turn.

        With `at_least_one`, a shape that holds no centre takes the square that it lies in.
        """
        inside = np.zeros(self.frame.shape, bool)
        self._spend(inside.size)
        for shape in shapes:
            outline = _outline(shape, self.frame)
            if outline is None:
                self.unknown += 1
            elif outline.area:
                self._lay(outline, inside, not shape.hole, at_least_one)
        return inside & self.on_picture

    def _lay(self, outline: shapely.Geometry, inside: Mask, solid: bool, small: bool) -> None:
        frame = self.frame
        outline = shapely.transform(outline, lambda pixels: (pixels - frame.origin) / frame.square)
        left, top, right, bottom = np.clip(outline.bounds, 0, frame.shape[::-1] * 2)
        rows, columns = slice(floor(top), ceil(bottom)), slice(floor(left), ceil(right))
        self._spend(inside[rows, columns].size)
        y, x = np.ogrid[rows, columns]
        shapely.prepare(outline)
        held = shapely.intersects_xy(outline, x + 0.5, y + 0.5)
        if small and solid and held.size and not held.any():
            middle = outline.centroid
            held.flat[np.hypot(x + 0.5 - middle.x, y + 0.5 - middle.y).argmin()] = True
        inside[rows, columns][held] = solid

    def _spend(self, squares: int) -> None:
        self._work += squares
        if self._work > 8 * MAX_SQUARES:
            raise LimitError(
                "It has too many regions for a scene of its size. Export a part of it."
            )


def _outline(shape: SceneShape, frame: Transform) -> shapely.Geometry | None:
    """In pixels. None if it is of no known type."""
    cell = frame.cell
    match shape.type:
        case "polygon":
            corners = list(zip(shape.points[::2], shape.points[1::2], strict=False))
            return shapely.make_valid(shapely.Polygon(corners if len(corners) > 2 else ()))
        case "grid":
            pairs = [(at.i, at.j) if isinstance(at, _Offset) else at for at in shape.offsets]
            top, left = np.reshape(pairs, (-1, 2)).T * cell
            return shapely.union_all(shapely.box(left, top, left + cell, top + cell))
        case "emanation" if shape.base and shape.base.type != "emanation":
            base = _outline(shape.base, frame)
            if base is not None and not base.area:
                base = shapely.Point(shape.base.x, shape.base.y)
            return None if base is None else base.buffer(shape.radius, _ARC)
        case "token":
            right, bottom = shape.x + shape.width * cell, shape.y + shape.height * cell
            return shapely.box(shape.x, shape.y, right, bottom)
        case "rectangle" if shape.anchor_x is None and not frame.is_anchored:
            box = shapely.box(shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
            return affinity.rotate(box, shape.rotation or 0)
    outline = _about_origin(shape)
    if outline is None or outline.is_empty:
        return outline
    turned = affinity.rotate(outline, shape.rotation or 0, origin=(0, 0))
    return affinity.translate(turned, shape.x, shape.y)


def _about_origin(shape: SceneShape) -> shapely.Geometry | None:
    """The outline of a shape that is turned about its (x, y), before it is turned or moved."""
    match shape.type:
        case "rectangle":
            left, top = -(shape.anchor_x or 0) * shape.width, -(shape.anchor_y or 0) * shape.height
            return shapely.box(left, top, left + shape.width, top + shape.height)
        case "line":
            return shapely.box(0, -shape.width / 2, shape.length, shape.width / 2)
        case "circle" | "ellipse":
            wide, tall = shape.radius_x or shape.radius, shape.radius_y or shape.radius
            return affinity.scale(_disc(1), wide, tall, origin=(0, 0))
        case "ring":
            return _disc(shape.radius + shape.outer_width) - _disc(shape.radius - shape.inner_width)
        case "cone":
            return _cone(shape.radius, radians(min(max(shape.angle, 0), 360)) / 2, shape.curvature)
    return None


def _disc(radius: float) -> shapely.Geometry:
    return shapely.Point(0, 0).buffer(radius, _ARC)


def _cone(length: float, half_angle: float, curvature: str) -> shapely.Geometry:
    """Pointing east from the origin. Only a round one can be as wide as a half circle."""
    arc = np.linspace(-1, 1, 4 * _ARC + 1)
    if curvature == "flat" and sin(2 * half_angle) > 1e-9:
        end = length * (1 + 1j * tan(half_angle) * arc[[0, -1]])
    elif curvature == "semicircle" and sin(2 * half_angle) > 1e-9:
        radius = length * tan(half_angle) / (1 + tan(half_angle))
        end = length - radius + radius * np.exp(0.5j * np.pi * arc)
    else:
        end = length * np.exp(1j * half_angle * arc)
    return shapely.make_valid(shapely.Polygon([(0, 0), *zip(end.real, end.imag, strict=True)]))
