"""A map's own art, under everything else."""

from dataclasses import replace

from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.style import Layer
from gridsim.world.art import PaintedOver, art_image

# For red, green and blue: dark ground is lifted most, and black lines stay. Opacity is kept.
_PALER = [round(110 + 145 * min(1, level / 215) ** 0.45) for level in range(256)] * 3 + [
    *range(256)
]


def draw_backdrop(board: Board) -> bool:
    """The part of the art that is in view, at no more pixels than will be seen, if there is any."""
    map, rows, columns = board.map, board.layout.rows, board.layout.columns
    if not map.backdrop or 0 not in board.layout.panels:
        return False
    source = map.backdrop
    if board.finish.save_ink and isinstance(source, PaintedOver):
        source = replace(source, colour=(255, 255, 255, 255))
    art = art_image(source, map.shape, board.unit * board.ax.figure.dpi / 72)
    if art and board.layout.partial:
        x, y = art.width / map.shape[1], art.height / map.shape[0]
        part = (columns.start * x, rows.start * y, columns.stop * x, rows.stop * y)
        size = max(1, round(len(columns) * x)), max(1, round(len(rows) * y))
        art = art.resize(size, box=(*part[:2], min(part[2], art.width), min(part[3], art.height)))
    if art:
        art = art.point(_PALER) if board.finish.save_ink else art
        board.picture("backdrop", art, Layer.GROUND - 0.5, smooth=True)
    return bool(art)
