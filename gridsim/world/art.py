"""A map's own art: where it is kept, how it lies under the squares, and painting over a part."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import BytesIO
from math import ceil, floor
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import FileError, LimitError, MapError
from gridsim.base.files import read_bytes, similar_file
from gridsim.base.limits import MAX_ART_PIXELS, MAX_ART_PIXELS_ACROSS
from gridsim.world.floor import Floor
from gridsim.world.regions import near

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]  # rows and columns
Box = tuple[float, float, float, float]  # left, top, right and bottom

USUAL_PIXELS = 70  # a square, as most virtual tabletops have it

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"RIFF": ".webp"}
_DAMAGED = "is damaged, or is not a PNG, JPEG or WebP picture."
_INSIDE = "The map's backdrop"
_WITHOUT = "The map goes without its art."
_ORIENTATION = 0x0112  # the EXIF tag that says how a camera was held
_SIDEWAYS = (5, 6, 7, 8)
_MOST_STRETCH = 0.03  # more than this is no rounding of a picture's size
_MOST_REMEMBERED = 8_000_000  # pixels
_DARKNESS = (43, 40, 38, 255)
_FINEST = 12  # patches across a square, so that the paint follows a slanting wall
_MOST_PATCHES = 1 << 22


@dataclass(frozen=True)
class ArtFile:
    """A picture in a file of its own, which is not read until it is drawn."""

    path: Path
    grid: tuple[float, float] | None = None  # pixels a square, across and down; None to fit the map
    offset: tuple[float, float] = (0, 0)  # the pixel at the top left corner of A1

    def __bytes__(self) -> bytes:
        return read_bytes(self.path)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bytes):  # a map is the same map with its art moved out of it
            return not any(self.offset) and self.path.is_file() and bytes(self) == other
        return isinstance(other, ArtFile) and vars(self) == vars(other)

    def stretched_over(self, shape: Size) -> "ArtFile":
        """With its grid stated, so that it stays where it is if the map changes size."""
        if self.grid:
            return self
        (width, height), (x, y) = pixel_size(self), self.offset
        return ArtFile(self.path, ((width - x) / shape[1], (height - y) / shape[0]), self.offset)

    def fault(self) -> str:
        """What is wrong with the file, as far as its first four bytes tell."""
        name = f"The backdrop {self.path.name}"
        try:
            if self.path.is_dir():
                return f"{name} is a folder. Name a picture in it."
            if not self.path.is_file():
                return f"{name} is not in {self.path.parent}.{similar_file(self.path)}"
            with self.path.open("rb") as file:
                return "" if suffix_of(file.read(4)) else f"{name} {_DAMAGED}"
        except OSError as error:
            return f"{name} cannot be read: {error.strerror}."


@dataclass(frozen=True, eq=False)
class PaintedOver:
    """Art without the dark squares, up to the thin walls that part them from those seen.

    The painting is left until the art is drawn or saved.
    """

    art: "Art"
    floor: Floor
    dark: Mask
    seen: Mask
    solid: Mask
    colour: tuple[int, int, int, int] = _DARKNESS

    def __eq__(self, other: object) -> bool:
        return self.content == (other.content if isinstance(other, PaintedOver) else other)

    @cached_property
    def content(self) -> bytes | None:
        return art_bytes(self, self.dark.shape)

    def paint(self) -> Mask:
        """Where the paint goes, in patches that are finer than squares."""
        from gridsim.world.walls.pieces import in_sight  # every map imports this module

        dark, seen = self.dark, self.seen
        fine = int(np.clip((_MOST_PATCHES / dark.size) ** 0.5, 1, _FINEST))

        def patches(squares: Mask) -> Mask:
            return squares.repeat(fine, axis=0).repeat(fine, axis=1)

        paint = patches(dark)
        if self.floor.walls:
            row, column = patches(near(dark) & near(seen) & ~self.solid & (dark | seen)).nonzero()
            middles = (np.column_stack([column, row]) + 0.5) / fine
            paint[row, column] = ~in_sight(self.floor, seen, middles)
        return paint


# Bytes are a PNG, JPEG or WebP picture that covers the first floor exactly.
Art = bytes | ArtFile | PaintedOver


def art_file(path: Path, left: float, top: float, width: float, height: float) -> ArtFile | None:
    """A picture that is stretched over this box of squares, or None if it cannot be read."""
    try:
        across, down = pixel_size(ArtFile(path))
    except (FileError, LimitError, MapError):
        return None
    across_one, down_one = across / width, down / height
    return ArtFile(path.resolve(), (across_one, down_one), (-left * across_one, -top * down_one))


def art_caveat(art: Art | None) -> str:
    """What every answer should say of the art, without reading it."""
    fault = art.fault() if isinstance(art, ArtFile) else ""
    if art and isinstance(art, bytes) and not suffix_of(art):
        fault = f"{_INSIDE} {_DAMAGED}"
    return fault and f"{fault} {_WITHOUT}"


def suffix_of(picture: bytes) -> str | None:
    """How the name of a file that begins like this should end, if it is a picture."""
    return next((end for start, end in _SUFFIXES.items() if picture.startswith(start)), None)


def pixel_size(art: bytes | ArtFile) -> tuple[int, int]:
    """Pixels across and down, the right way up."""
    with opened(art) as image:
        return _upright_size(image)


def art_image(art: Art, shape: Size, pixels: float | None = None) -> "Image | None":
    """The art as RGBA over exactly the first floor, at no more than so many pixels a square.

    If it is missing or damaged, that is logged, and there is none.
    """
    try:
        too_many = pixels is None or pixels**2 * shape[0] * shape[1] > _MOST_REMEMBERED
        if too_many or isinstance(art, PaintedOver):
            return _fitted(art, shape, pixels)
        saved = art.path.stat() if isinstance(art, ArtFile) and not art.fault() else None
        return _remembered(art, shape, pixels, saved and (saved.st_mtime_ns, saved.st_size)).copy()
    except (FileError, MapError) as error:
        _warn(f"{error} {_WITHOUT}")
        return None


def art_bytes(art: Art, shape: Size) -> bytes | None:
    """`art_image` as the content of a file, which holds nothing but those pixels."""
    image = art_image(art, shape)
    return as_png(image) if image else None


@contextmanager
def opened(art: bytes | ArtFile) -> Iterator["Image"]:
    """A picture, not yet decoded. Any fault in it that shows while it is in use is a MapError."""
    from PIL import Image

    name = f"The backdrop {art.path.name}" if isinstance(art, ArtFile) else _INSIDE
    too_large = LimitError(
        f"{name} is over the limit of {MAX_ART_PIXELS:,} pixels, or {MAX_ART_PIXELS_ACROSS:,} a "
        "side. Save it smaller."
    )
    if isinstance(art, ArtFile) and (fault := art.fault()):
        raise MapError(fault)
    file = BytesIO(bytes(art))
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of its size, or of odd EXIF
            Image.open(file, formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            fits = image.width * image.height <= MAX_ART_PIXELS
            if fits := fits and max(image.size) <= MAX_ART_PIXELS_ACROSS:
                yield image
    except Image.DecompressionBombError:
        fits = False
    except (OSError, ValueError, SyntaxError):
        raise MapError(f"{name} {_DAMAGED}") from None
    if not fits:
        raise too_large


def upright(image: "Image") -> "Image":
    """An opened picture as a viewer shows it, in RGB or RGBA."""
    from PIL import ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def as_png(image: "Image") -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=2)
def _remembered(art: bytes | ArtFile, shape: Size, pixels: float | None, saved: object) -> "Image":
    """Decoding is most of the time of a picture, and a report or an editor draws many alike."""
    return _fitted(art, shape, pixels)


def _fitted(art: Art, shape: Size, pixels: float | None) -> "Image":
    from PIL import Image

    if isinstance(art, PaintedOver):
        # At full size, since scaling first would smear what is hidden past the edge of the paint.
        whole = _fitted(art.art, shape, None)
        paint = Image.fromarray(art.paint()).resize(whole.size, Image.Resampling.NEAREST)
        whole.paste(art.colour, mask=paint)
        return _scaled(whole, (0, 0, *whole.size), shape, pixels)
    with opened(art) as image:
        width, height = _upright_size(image)
        left, top, right, bottom = _box(art, width, height, shape)
        if pixels:  # a JPEG can be decoded straight to a smaller size
            share = pixels * max(shape[1] / (right - left), shape[0] / (bottom - top))
            image.draft(None, (ceil(image.width * share), ceil(image.height * share)))
        image = upright(image)
        x, y = image.width / width, image.height / height
        return _scaled(image, (left * x, top * y, right * x, bottom * y), shape, pixels)


def _box(art: bytes | ArtFile, width: int, height: int, shape: Size) -> Box:
    """The pixels under the map, which may run off the picture."""
    if isinstance(art, bytes):
        return 0, 0, width, height
    (rows, columns), (left, top) = shape, art.offset
    if left >= width or top >= height:
        raise MapError(f"The offset lies outside {art.path.name}, of {width}x{height} pixels.")
    across, down = art.grid or ((width - left) / columns, (height - top) / rows)
    if not art.grid and abs(across / down - 1) > _MOST_STRETCH:
        _warn(
            f"{art.path.name}, of {width}x{height} pixels, is stretched to fit {columns}x{rows} "
            f'squares. To keep its shape, add its pixels a square, as in ", grid {across:.0f}".'
        )
    return left, top, left + columns * across, top + rows * down


def _scaled(image: "Image", box: Box, shape: Size, pixels: float | None) -> "Image":
    """A box of an image, at no more than so many pixels a square. Off the image it is clear."""
    from PIL import Image

    left, top, right, bottom = box
    width, height = right - left, bottom - top
    scale = min(1, (MAX_ART_PIXELS / width / height) ** 0.5)
    if pixels:
        scale = min(scale, pixels * max(shape[1] / width, shape[0] / height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    x, y = size[0] / width, size[1] / height
    # The whole pixels of the result that the image covers, and what of it lies under them.
    start = max(0, ceil(-left * x - 1e-6)), max(0, ceil(-top * y - 1e-6))
    end = (
        min(size[0], floor((image.width - left) * x + 1e-6)),
        min(size[1], floor((image.height - top) * y + 1e-6)),
    )
    fitted = Image.new("RGBA", size)
    if end[0] > start[0] and end[1] > start[1]:
        corners = np.array([start, end]) / (x, y) + (left, top)
        part = tuple(corners.clip(0, image.size).ravel().tolist())
        covered = (end[0] - start[0], end[1] - start[1])
        fitted.paste(image.resize(covered, Image.Resampling.HAMMING, part, reducing_gap=2), start)
    return fitted


def _upright_size(image: "Image") -> tuple[int, int]:
    from PIL.Image import Image

    exif = Image.getexif(image)  # a PNG's own method would decode all of it
    return image.size[::-1] if exif.get(_ORIENTATION) in _SIDEWAYS else image.size


def _warn(news: str) -> None:
    import logging

    logging.getLogger("gridsim").warning("%s", news)
