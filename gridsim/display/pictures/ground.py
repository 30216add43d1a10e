"""The ground: its colours and textures, or the map's own art, and the grid."""

from io import BytesIO

import numpy as np
from matplotlib.colors import to_hex, to_rgba, to_rgba_array
from numpy.typing import NDArray
from PIL import Image

from gridsim.base.errors import MapError
from gridsim.display.pictures import motifs
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.geometry import beside, edges, middles, outline
from gridsim.display.pictures.layout import Mask
from gridsim.display.pictures.legend import Swatch
from gridsim.display.pictures.looks import Look, caption, looks_for
from gridsim.display.pictures.stamps import Motif, Points, moved
from gridsim.display.pictures.style import INK, LINES_FROM, PARCHMENT, TEXTURES_FROM, Layer
from gridsim.world.terrain import Surface

_SHADES = 12
_LOWEST = np.array([0.72, 0.69, 0.64, 1])  # what the lowest ground's colour is multiplied by
_MOST_KEYS = 24


class Ground:
    """What is seen in each square of the sheet."""

    def __init__(self, board: Board) -> None:
        self.board = board
        layout, map = board.layout, board.map
        terrain = np.stack([floor.terrain for floor in map.floors])
        floors = np.arange(len(map.floors), dtype=np.int16)[:, None, None]
        self.floor = layout.spread(np.broadcast_to(floors, terrain.shape), -1)
        # Open air on a storey shows what lies below, faded.
        self.open: Mask = (self.floor > 0) & ~layout.spread(layout.solid)
        for floor in range(1, len(terrain)):
            np.copyto(terrain[floor], terrain[floor - 1], where=~layout.solid[floor])
        self.terrain = layout.spread(terrain)
        self.here: Mask = (self.floor >= 0) & ~self.open
        self.heights = layout.spread(map.heights)
        self.looks = looks_for(map.legend, np.flatnonzero(np.bincount(terrain.ravel())).tolist())
        self.walls = self.where([each.surface is Surface.WALL for each in map.legend])
        self.chasms = self.where([each.surface is Surface.AIR for each in map.legend])
        self.footing: Mask = self.here & ~self.walls & ~self.chasms

    def where(self, facts: list[bool]) -> Mask:
        """The squares whose terrain has a fact, given for each symbol of the legend."""
        found: Mask = np.array(facts)[self.terrain] & self.here
        return found

    def draw(self) -> None:
        board = self.board
        art = np.zeros_like(self.here)
        if board.map.backdrop and 0 in board.layout.panels:
            _draw_backdrop(board, board.map.backdrop)
            art = self.floor == 0
        self._colour(art)
        textures: list[tuple[Motif, Points]] = []
        for index, look in self.looks.items():
            terrain, squares = board.map.legend[index], (self.terrain == index) & self.here
            if terrain.door or not squares.any():
                continue
            if board.unit >= TEXTURES_FROM:
                textures += _laid(look, squares & ~(art & self.walls), self.heights)
            if (index or look.texture) and len(board.keys) < _MOST_KEYS:
                board.key(caption(terrain), Swatch(look.colour, look.texture))
        board.stamp("textures", textures, Layer.TEXTURE)
        if self.open.any():
            board.key("open to below", Swatch(to_hex(_faded(to_rgba_array(PARCHMENT))[0])))
        if board.unit >= LINES_FROM:
            self._edges()

    def _colour(self, art: Mask) -> None:
        """Each terrain's colour, darker on lower ground. Over art, a tint on all but open ground."""
        count = len(self.board.map.legend)
        base = to_rgba_array([self.looks.get(n, Look(PARCHMENT)).colour for n in range(count)])
        shade = np.full(self.terrain.shape, _SHADES - 1, np.uint8)
        heights = self.heights[self.footing]
        if len(heights) and (rise := int(np.ptp(heights))):
            # A single step up should not look like a mountain.
            shade[self.footing] -= (
                (heights.max() - heights) / max(rise, 20) * (_SHADES - 1)
            ).astype(np.uint8)
        self._key_heights(heights)
        palette = [base * dimming for dimming in np.linspace(_LOWEST, 1, _SHADES)]
        palette += [_faded(base), base * (1, 1, 1, 0.55)]
        shade[self.open], shade[art] = _SHADES, _SHADES + 1
        sheet = shade.astype(np.int16) * count + self.terrain + 1
        sheet[(self.floor < 0) | (art & (self.terrain == 0))] = 0
        self.board.paint("ground", sheet, np.vstack(palette), Layer.GROUND)

    def _key_heights(self, heights: NDArray[np.int16]) -> None:
        if len(heights) and (rise := int(np.ptp(heights))) and not self.board.map.backdrop:
            low = to_rgba(PARCHMENT) * (1 - (1 - _LOWEST) * min(1, rise / 20))
            self.board.key(f"lowest ground, {heights.min()} ft", Swatch(to_hex(low)))
            self.board.key(f"highest ground, {heights.max()} ft", Swatch(PARCHMENT))

    def _edges(self) -> None:
        board, legend = self.board, self.board.map.legend
        alone = [n in self.looks and self.looks[n].stands_alone for n in range(len(legend))]
        masonry = self.walls & ~self.where(alone)
        water = self.where([each.surface is Surface.WATER for each in legend])
        board.line("shore", outline(water), "#2f6a9099", 0.04, Layer.TEXTURE)
        board.line("wall faces", outline(masonry), INK, 0.07, Layer.WALLS)
        if board.unit < TEXTURES_FROM:
            return
        rims = []
        for side in range(4):
            brink = edges(self.footing & (self.floor == 0) & beside(self.chasms, side), side)
            rims.append((moved(motifs.BRINK, 90 * side), brink.mean(axis=1)))
            if side < 2:  # the light is in the north-west
                shadow = edges(masonry & beside(self.here & ~masonry, side), side)
                rims.append((moved(motifs.SHADOW, 90 * side), shadow.mean(axis=1)))
        board.stamp("rims", rims, Layer.TEXTURE)


def draw_grid(board: Board) -> None:
    """The lines between squares, where they can be told apart, and a rim round each panel."""
    rows, columns = board.map.shape
    down = [((x, 0), (x, rows)) for x in range(columns + 1)]
    across = [((0, y), (columns, y)) for y in range(rows + 1)]
    corners = board.layout.corners[board.layout.panels][:, None, None]
    if board.unit >= TEXTURES_FROM:
        grid = (np.array(down + across) + corners).reshape(-1, 2, 2)
        board.line("grid", grid, "#3a2e1e48", max(0.014, 0.4 / board.unit), Layer.GRID)


def _faded(colours: NDArray[np.float64]) -> NDArray[np.float64]:
    return colours * 0.2 + np.array([0.94, 0.96, 1, 1]) * 0.8


def _laid(look: Look, squares: Mask, heights: NDArray[np.int16]) -> list[tuple[Motif, Points]]:
    """A texture for each square, turned as its look asks."""
    if not look.texture:
        return []
    turns = np.zeros(squares.shape, int)
    if look.lie == "scatter":
        row, column = np.indices(squares.shape)
        turns = (row * 7 + column * 13 + (row * column) % 5) % 4
    elif look.lie == "along":
        # Boards and treads lie across the way: the way it rises, else the way it is longer.
        padded, level = np.pad(squares, 2), np.pad(heights, 2)
        way = np.zeros(padded.shape, int)
        for side in range(4):
            next_one = beside(padded, side)
            score = next_one * (1 + beside(next_one, side) + 4 * (beside(level, side) != level))
            way += score if side % 2 else -score
        turns = way[2:-2, 2:-2] > 0
        if look.texture is motifs.PLANKS:  # one grain throughout, or a deck looks like parquet
            turns = np.full(squares.shape, way[2:-2, 2:-2][squares].sum() > 0)
    return [(moved(look.texture, 90 * n), middles(squares & (turns == n))) for n in range(4)]


def _draw_backdrop(board: Board, backdrop: bytes) -> None:
    rows, columns = board.map.shape
    pixels = board.unit * max(board.ax.figure.dpi, 150) / 72
    try:
        with Image.open(BytesIO(backdrop), formats=("PNG", "JPEG", "WEBP")) as image:
            image.thumbnail((max(1, columns * pixels), max(1, rows * pixels)), reducing_gap=1)
            art = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise MapError(
            f"The backdrop of {board.map.source or 'the map'} is not a PNG, JPEG or WebP picture "
            "of a size that can be read. Export it again, or take it out of the map."
        ) from None
    board.picture("backdrop", art, (0, columns, rows, 0), Layer.GROUND - 0.5, smooth=True)
