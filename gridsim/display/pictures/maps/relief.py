"""Heights: cliffs, slopes, the edges of upper floors, and figures in feet."""

import numpy as np

from gridsim.display.pictures.canvas.geometry import Segments, beside, edges, joined, middles
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Stroke, lettering, lines, moved
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.maps.ground import GroundLayers
from gridsim.display.pictures.style import (
    EARTH,
    INK,
    LINES_FROM,
    PAPER,
    PARCHMENT,
    SMALL_PRINT_FROM,
    TEXTURES_FROM,
    Layer,
)
from gridsim.world.squares import SQUARE_FEET

_SLOPES_FROM = 8.0  # points to a square
_MOST_FIGURES = 100 * 100  # squares
_HEIGHTS_APART = 3  # squares between two figures for the same height


def draw_relief(ground: GroundLayers) -> None:
    """Mark each edge where the ground falls by as much as a slope."""
    board, slope = ground.board, ground.rules.steps.slope
    if board.unit < LINES_FROM:
        _paint_cliffs(ground)
        return
    cliffs, slopes, overhangs = [], [], []
    upper = ground.here & (ground.floor > 0)
    for side in range(4):
        fall = ground.heights - beside(ground.heights, side)
        footing = beside(ground.footing, side)
        same = ground.footing & footing & (ground.floor == beside(ground.floor, side))
        cliffs.append(edges(same & (fall > SQUARE_FEET), side))
        slopes.append(edges(same & (fall >= slope) & (fall <= SQUARE_FEET), side))
        lower = beside(ground.floor, side) == 0
        over = beside(ground.open, side) | (lower & (~footing | (fall > SQUARE_FEET)))
        overhangs.append(edges(upper & ~ground.walls & over, side))

    if _mark(ground, "cliffs", cliffs, motifs.CLIFF, EARTH, 0.07, TEXTURES_FROM):
        board.key("cliff, teeth pointing down", _swatch(motifs.CLIFF, EARTH))
    if board.unit >= _SLOPES_FROM and _mark(
        ground, "slopes", slopes, motifs.SLOPE, "#5c3d1e70", 0.03, _SLOPES_FROM
    ):
        board.key("slope, pointing downhill", Swatch(PARCHMENT, moved(motifs.SLOPE, scale=2)))
    # A dark line would be taken for a wall, where there is only a drop.
    if _mark(ground, "overhangs", overhangs, motifs.OVERHANG, PAPER, 0.035, TEXTURES_FROM):
        board.key("open edge of an upper floor", _swatch(motifs.OVERHANG, PAPER))
    if board.unit >= SMALL_PRINT_FROM and ground.heights.size <= _MOST_FIGURES:
        _write_heights(ground)


def _paint_cliffs(ground: GroundLayers) -> None:
    """From afar, the top of a cliff is a dark square."""
    tops = np.zeros_like(ground.footing)
    for side in range(4):
        falls = ground.heights - beside(ground.heights, side) > SQUARE_FEET
        tops |= ground.footing & beside(ground.footing, side) & falls
    if tops.any():
        ground.board.paint("cliffs", tops.astype(np.uint8), [EARTH + "b0"], Layer.TEXTURE)
        ground.board.key("cliff", Swatch(line=EARTH))


def _mark(
    ground: GroundLayers,
    name: str,
    sides: list[Segments],
    motif: Motif,
    colour: str,
    width: float,
    motif_from: float,
) -> bool:
    board = ground.board
    line = joined(np.concatenate(sides))
    if ground.art.any() and colour != PAPER:  # which may be of any colour
        board.line(f"{name}' lining", line, PAPER + "a0", width + 0.04, Layer.RELIEF)
        lining = (
            Stroke(each.path, None, PAPER + "a0", each.width + (0.04 if each.ink else 0))
            for each in motif[-1:]
        )
        motif, colour = (*motif[:-1], *lining, motif[-1]), EARTH
    board.line(name, line, colour, width, Layer.RELIEF)
    if board.unit >= motif_from:
        marks = ((moved(motif, 90 * side), each.mean(axis=1)) for side, each in enumerate(sides))
        board.stamp(f"marks of {name}", marks, Layer.RELIEF)
    return any(map(len, sides))


def _swatch(motif: Motif, colour: str) -> Swatch:
    return Swatch(PARCHMENT, (*motif, Stroke(lines((0, -0.47, 0, 0.47)), None, colour, 0.08)))


def _write_heights(ground: GroundLayers) -> None:
    """A small figure where each stretch of one height begins, in a square with nothing in it."""
    board, heights, free = ground.board, ground.heights, ground.footing & ~ground.board.numbered
    if not free.any() or not np.ptp(heights[ground.footing]):
        return
    free[free] = board.is_free(middles(free), 1)
    level = np.pad(np.where(free, heights, np.nan), 1, constant_values=np.nan)
    before = (level[1:-1, :-2], level[:-2, :-2], level[:-2, 1:-1], level[:-2, 2:])
    first = free & ~np.any([heights == other for other in before], axis=0)
    size = float(np.clip(6.5 / board.unit, 0.16, 0.3))
    inks = (INK, PAPER) if ground.art.any() else (EARTH, "#fffaf0c0")
    size = max(size, 0.22) if ground.art.any() else size
    figures = []
    for height in np.unique(heights[first]):
        points = middles(first & (heights == height))
        near = np.abs(points[:, None] - points).max(axis=2) < _HEIGHTS_APART
        points = points[~np.tril(near, -1).any(axis=1)]
        figures.append((lettering(f"{height} ft", size, *inks), points))
    board.figures("heights", figures)
