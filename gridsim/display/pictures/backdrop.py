"""A map's own art, under everything else."""

from gridsim.display.pictures.board import Board
from gridsim.display.pictures.style import Layer
from gridsim.world.art import art_image


def draw_backdrop(board: Board) -> bool:
    """The part of the art that is in view, at no more pixels than will be seen, if there is any."""
    map, rows, columns = board.map, board.layout.rows, board.layout.columns
    if not map.backdrop or 0 not in board.layout.panels:
        return False
    art = art_image(map.backdrop, map.shape, board.unit * board.ax.figure.dpi / 72)
    if art and board.layout.partial:
        x, y = art.width / map.shape[1], art.height / map.shape[0]
        part = (columns.start * x, rows.start * y, columns.stop * x, rows.stop * y)
        size = max(1, round(len(columns) * x)), max(1, round(len(rows) * y))
        art = art.resize(size, box=(*part[:2], min(part[2], art.width), min(part[3], art.height)))
    if art:
        board.picture("backdrop", art, Layer.GROUND - 0.5, smooth=True)
    return bool(art)
