"""A map's own art, under everything else."""

from io import BytesIO

from PIL import Image

from gridsim.base.errors import MapError
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.style import Layer


def draw_backdrop(board: Board, backdrop: bytes) -> None:
    """The part of the art that is in view, at no more pixels than will be seen."""
    rows, columns = board.layout.rows, board.layout.columns
    pixels = board.unit * board.ax.figure.dpi / 72
    try:
        with Image.open(BytesIO(backdrop), formats=("PNG", "JPEG", "WEBP")) as image:
            across, down = image.width / board.map.shape[1], image.height / board.map.shape[0]
            right = min(columns.stop * across, image.width)
            bottom = min(rows.stop * down, image.height)
            part = (columns.start * across, rows.start * down, right, bottom)
            pixels = min(pixels, max(across, down))
            size = max(1, round(len(columns) * pixels)), max(1, round(len(rows) * pixels))
            art = image.convert("RGBA").resize(size, box=part, reducing_gap=2)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise MapError(
            f"The backdrop of {board.map.source or 'the map'} is not a PNG, JPEG or WebP picture "
            "of a size that can be read. Export it again, or take it out of the map."
        ) from None
    board.picture("backdrop", art, Layer.GROUND - 0.5, smooth=True)
