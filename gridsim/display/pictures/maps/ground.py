"""The ground: its colours and textures, or the map's own art, and the grid."""

from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgba_array
from numpy.typing import ArrayLike, NDArray

from gridsim.base.arrays import Mask
from gridsim.display.captions import caption
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.geometry import Segments, beside, edges, middles, outline
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Points, moved
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.maps.backdrop import draw_backdrop
from gridsim.display.pictures.maps.looks import PLAIN, Look, looks_for, paler
from gridsim.display.pictures.style import INK, LINES_FROM, PAPER, PARCHMENT, TEXTURES_FROM, Layer
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.regions import near
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Surface

_TONES = 8  # darker than the usual ground, and as many lighter
_LOWEST = np.array([0.76, 0.75, 0.68, 1])  # what the lowest ground's colour is multiplied by
_MOST_KEYS = 40
_TINT = 0.36  # the opacity of a terrain's colour over art
_VEILS = (0.17, 0.26, 0.34)
_HATCHED = Look(PAPER, motifs.pattern("hatch", "#26221f78"))


class GroundLayers:
    """What is seen in each square of the sheet."""

    def __init__(self, board: Board, rules: RuleSet) -> None:
        self.board, self.rules = board, rules
        self.textured = board.unit >= TEXTURES_FROM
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
        used = np.flatnonzero(np.bincount(terrain.ravel())).tolist()
        self.looks = looks_for(map.legend, used, self.textured)
        self.walls = self.where([each.surface is Surface.WALL for each in map.legend])
        self.chasms = self.where([each.surface is Surface.AIR for each in map.legend])
        self.footing: Mask = self.here & ~self.walls & ~self.chasms
        looks = [self.looks.get(index, PLAIN) for index in range(len(map.legend))]
        self.alone = self.where([look.stands_alone for look in looks])
        self.art = np.zeros_like(self.here)  # the squares that show the map's own art
        self.plain = PAPER if board.finish.save_ink else PARCHMENT
        for index, look in self.looks.items() if board.finish.save_ink else ():
            solid = map.legend[index].surface is Surface.WALL and not look.stands_alone
            self.looks[index] = _HATCHED if solid and self.textured else paler(look)

    def where(self, facts: list[bool]) -> Mask:
        """The squares whose terrain has a fact, given for each symbol of the legend."""
        found: Mask = np.array(facts)[self.terrain] & self.here
        return found

    def draw(self) -> None:
        board = self.board
        if draw_backdrop(board):
            # The art has the picture's walls in it, but not an area's, which have no symbol.
            added = self.walls & self.where([not each.symbol for each in board.map.legend])
            self.art = (self.floor == 0) & ~added
        # The inside of rock is not worth ink.
        inside = self.walls & ~self.alone & ~near(~self.walls | self.alone)
        bare = (self.art & self.walls) | (inside & board.finish.save_ink)
        textures: list[tuple[Motif, Points]] = []
        for index, look in self.looks.items():
            terrain, squares = board.map.legend[index], (self.terrain == index) & self.here
            if (terrain.door and self.textured) or not squares.any():
                continue
            if self.textured:
                textures += _laid(look, squares & ~bare, self.heights)
            if (index or look.texture) and len(board.keys) < _MOST_KEYS:
                board.key(caption(terrain, self.rules), Swatch(look.colour, look.texture))
        board.stamp("textures", textures, Layer.TEXTURE)
        board.reserve(middles(self.alone)[:2000], 0.4, 0.5)
        self._colour()
        if board.finish.save_ink and self.textured:
            board.paint("rock", inside.astype(np.uint8), [PAPER], Layer.GRID + 0.5)
        if self.open.any():
            board.key("open to below", Swatch(to_hex(_faded(to_rgba_array(PARCHMENT))[0])))
        if board.unit >= LINES_FROM:
            self._edges()

    def _colour(self) -> None:
        """Each terrain's colour, shaded by height. Over art, a tint on all but open ground."""
        legend = self.board.map.legend
        base = to_rgba_array([self.looks.get(n, PLAIN).colour for n in range(len(legend))])
        # Water keeps most of its blue, however low it lies.
        wet = base[:, 2:3] > base[:, 0:1]
        tones = np.linspace(-1, 1, 2 * _TONES + 1)
        palette = [self._toned(base, np.where(wet, 0.35, 1) * tone) for tone in tones]
        palette += [_faded(base), base * (1, 1, 1, _TINT)]
        terrain, tone, art = self._backing(self.terrain), self._backing(self._tones()), self.art
        tone[self.open], tone[art] = len(tones), len(tones) + 1
        sheet = tone.astype(np.int16) * len(legend) + terrain + 1
        sheet[(self.floor < 0) | (art & (terrain == 0)) | self.left_to_art(self.walls)] = 0
        self.board.paint("ground", sheet, np.vstack(palette), Layer.GROUND)
        if (over := art & self.footing).any():
            self._lift(over)

    def _lift(self, over: Mask) -> None:
        """On art, a veil that is light above the commonest height, and dark below it."""
        heights = self.heights[over].astype(int)
        rise = heights - (np.bincount(heights - heights.min()).argmax() + heights.min())
        if rise.any():
            sheet = np.zeros(over.shape, np.uint8)
            steps = np.ceil(np.abs(rise) / max(SQUARE_FEET, np.abs(rise).max() / len(_VEILS)))
            sheet[over] = steps.clip(0, len(_VEILS)) + len(_VEILS) * (rise < 0)
            veils = [(grey, grey, grey, share) for grey in (1, 0) for share in _VEILS]
            self.board.paint("height on art", sheet, veils, Layer.GROUND + 0.5)

    def left_to_art(self, squares: Mask) -> Mask:
        """Those of these walls or doors that are not drawn, since the art has its own."""
        return np.zeros_like(squares) if self.board.finish.walls else squares & self.art

    def _toned(self, colours: NDArray[np.float64], tone: ArrayLike) -> NDArray[np.float64]:
        """Darker for a tone down to -1, and lighter for one up to 1."""
        tone = np.multiply(tone, 0.25 if self.board.finish.save_ink else 1)
        darker, lighter = np.clip(-tone, 0, 1), np.clip(tone, 0, 1)
        toned = colours * (1 - darker * (1 - _LOWEST))
        paleness = colours.mean(axis=1, keepdims=True) ** 3
        return np.asarray(toned + (1 - toned) * 0.8 * paleness * lighter)

    def _backing(self, sheet: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A pillar stands in the water, or on the ground, that is round it."""
        found = self.footing & ~self.alone
        for side in (0, 1, 2, 3) * 2 if self.alone.any() else ():
            level = self.walls | (self.heights == beside(self.heights, side))
            takes = self.alone & ~found & beside(found, side) & level
            sheet, found = np.where(takes, beside(sheet, side), sheet), found | takes
        return sheet

    def _tones(self) -> NDArray[np.uint8]:
        """From 0 for the lowest ground to twice `_TONES` for the highest."""
        tones = np.full(self.terrain.shape, _TONES, np.uint8)
        heights = self.heights[self.footing]
        if not len(heights) or not np.ptp(heights):
            return tones
        low, high = int(heights.min()), int(heights.max())
        usual = (low + high + 2 * np.median(heights)) / 4
        # One step up should not look like a mountain.
        knots = [min(low, usual - 12), usual, max(high, usual + 8)]
        by_height = np.interp(np.arange(low, high + 1), knots, [0, _TONES, 2 * _TONES]).round()
        tones[self.footing] = by_height.astype(np.uint8)[heights - low]
        for word, height in (("lowest", low), ("highest", high)) * (not self.art.any()):
            colour = self._toned(to_rgba_array(self.plain), by_height[height - low] / _TONES - 1)
            self.board.key(f"{word} ground, {height} ft", Swatch(to_hex(colour[0])))
        return tones

    def _edges(self) -> None:
        board, legend = self.board, self.board.map.legend
        masonry = self.walls & ~self.alone
        deep = np.array([each.surface is Surface.WATER for each in legend])
        water = deep[self._backing(self.terrain)] & self.here
        board.line("shore", outline(water), "#2f6a9066", 0.03, Layer.TEXTURE)
        if board.finish.walls:
            trace(board, "wall faces", outline(masonry & self.art))
        masonry &= ~self.art
        board.line("wall faces", outline(masonry), INK, 0.07, Layer.WALLS)
        if not self.textured:
            return
        rims = []
        for side in range(4):
            brink = edges(self.footing & (self.floor == 0) & beside(self.chasms, side), side)
            rims.append((moved(motifs.BRINK, 90 * side), brink.mean(axis=1)))
            if side < 2:  # the light is in the north-west
                shadow = edges(masonry & beside(self.here & ~masonry, side), side)
                rims.append((moved(motifs.SHADOW, 90 * side), shadow.mean(axis=1)))
        board.stamp("rims", rims, Layer.TEXTURE)


def trace(board: Board, name: str, lines: Segments) -> None:
    """Walls over art, which has its own: a hairline that shows on light and on dark."""
    width = float(np.clip(0.03, 0.55 / board.unit, 1.1 / board.unit))
    board.line(f"{name}' lining", lines, PAPER + "68", 2.6 * width, Layer.WALLS, cap="round")
    board.line(name, lines, INK + "e0", width, Layer.WALLS, cap="round")


def _faded(colours: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(colours * 0.2 + np.array([0.94, 0.96, 1, 1]) * 0.8)


def _laid(look: Look, squares: Mask, heights: NDArray[np.int16]) -> list[tuple[Motif, Points]]:
    """A texture for each square, turned as its look asks."""
    if not look.texture:
        return []
    turns: NDArray[Any] = np.zeros(squares.shape, int)
    if look.lie == "scatter":
        row, column = np.arange(len(squares))[:, None], np.arange(squares.shape[1])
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
        if look.texture is motifs.PLANKS or look.texture is motifs.LOGS:
            # One grain throughout, or a deck looks like parquet.
            turns = np.full(squares.shape, way[2:-2, 2:-2][squares].sum() > 0)
    return [(moved(look.texture, 90 * n), middles(squares & (turns == n))) for n in range(4)]
