"""A map's own art, under everything else."""

from gridsim.display.pictures.board import Board
from gridsim.display.pictures.style import Layer
from gridsim.world.art import opened


def draw_backdrop(board: Board, backdrop: bytes) -> None:
    """The part of the art that is in view, at no more pixels than will be seen."""
    rows, columns = board.layout.rows, board.layout.columns
    pixels = board.unit * board.ax.figure.dpi / 72
    with opened(backdrop) as image:
        across, down = image.width / board.map.shape[1], image.height / board.map.shape[0]
        right = min(columns.stop * across, image.width)
        bottom = min(rows.stop * down, image.height)
        part = (columns.start * across, rows.start * down, right, bottom)
        pixels = min(pixels, max(across, down))
        size = max(1, round(len(columns) * pixels)), max(1, round(len(rows) * pixels))
        art = image.convert("RGBA").resize(size, box=part, reducing_gap=2)
    board.picture("backdrop", art, Layer.GROUND - 0.5, smooth=True)
