"""The picture inside a Universal VTT file."""

import base64

from gridsim.base.errors import MapError
from gridsim.world.art import as_png, opened, suffix_of

_DAMAGED = "its picture is damaged, and is left out"


def backdrop_from(
    encoded: str, height: float, width: float, shape: tuple[int, ...]
) -> tuple[bytes | None, str]:
    """A picture of this many squares as the backdrop of a floor, or else why there is none."""
    if not encoded:
        return None, "it has no picture"
    try:
        picture = base64.b64decode(encoded.rpartition(",")[2] + "==")  # some write a data: URL
    except ValueError:
        return None, _DAMAGED
    if not suffix_of(picture):
        return None, _DAMAGED
    rows, columns = shape
    if max(abs(rows - height), abs(columns - width)) < 0.01:
        return picture, ""
    # The picture ends partway through a square, so it is padded to cover the whole of it.
    try:
        with opened(picture) as image:
            right, bottom = image.width * columns / width, image.height * rows / height
            return as_png(image.convert("RGBA").crop((0, 0, round(right), round(bottom)))), ""
    except MapError:
        return None, _DAMAGED


def on_whole_pixels(picture: bytes, shape: tuple[int, int]) -> tuple[bytes, int]:
    """The picture with a whole number of pixels a square, as tabletops need, and that number."""
    rows, columns = shape
    with opened(picture) as image:
        pixels = max(1, round(min(image.width / columns, image.height / rows)))
        size = (columns * pixels, rows * pixels)
        if image.size != size or image.format == "JPEG":  # importers expect PNG or WebP
            picture = as_png(image.convert("RGBA").resize(size))
    return picture, pixels
