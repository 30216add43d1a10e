"""A map's own art: opening it, and painting over a part."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np

from gridsim.base.errors import MapError
from gridsim.world.floor import Floor
from gridsim.world.regions import Mask, near
from gridsim.world.wall_pieces import in_sight

if TYPE_CHECKING:
    from PIL.Image import Image

_DARKNESS = (43, 40, 38, 255)
_FINEST = 12  # patches across a square, so that the paint follows a slanting wall
_MOST_PATCHES = 1 << 22


def painted_over(picture: bytes, floor: Floor, dark: Mask, seen: Mask, solid: Mask) -> bytes:
    """The art without the dark squares, up to the thin walls that part them from those seen."""
    from PIL import Image

    fine = int(np.clip((_MOST_PATCHES / dark.size) ** 0.5, 1, _FINEST))

    def patches(squares: Mask) -> Mask:
        return squares.repeat(fine, axis=0).repeat(fine, axis=1)

    paint = patches(dark)
    if floor.walls:
        row, column = patches(near(dark) & near(seen) & ~solid & (dark | seen)).nonzero()
        paint[row, column] = ~in_sight(floor, seen, (np.column_stack([column, row]) + 0.5) / fine)
    with opened(picture) as image:
        art = image.convert("RGBA")
    art.paste(_DARKNESS, mask=Image.fromarray(paint).resize(art.size, Image.Resampling.NEAREST))
    art.info.clear()  # which may hold a thumbnail
    return as_png(art)


@contextmanager
def opened(picture: bytes) -> Iterator["Image"]:
    """A backdrop as an image. Any fault in it that shows while it is in use is a MapError."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(picture), formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise MapError(
            "The map's backdrop is not a PNG, JPEG or WebP picture of a size that can be read. "
            "Export the map again, or remove its [backdrop] section."
        ) from None


def as_png(image: "Image") -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
