"""A reach and a cost field, as bands over the map with figures in the squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.words import counted, figure
from gridsim.display.pictures.answers.overlays import Shade
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import lettering
from gridsim.display.pictures.style import INK, NUMBERS_FROM, TEXTURES_FROM, YELLOW
from gridsim.planning.answers.reach import Reach

_MOST_BANDS = 6
_WALK = "#27b58d"
_ROLL = "#e48fc0"
_ROUND_FEET = (5, 10, 15, 30, 60, 100, 150, 300, 600)


@dataclass(frozen=True, eq=False)
class ReachBands:
    """Walking, Dash and rolls; or, with several turns or actions, a band for each."""

    reach: Reach

    def draw(self, board: Board) -> None:
        for shade in self.shades():
            if shade.opacity or board.unit >= TEXTURES_FROM:
                shade.draw(board)
        _write(board, self.figures())

    def shades(self) -> Iterator[Shade]:
        found = self.reach.covered
        risky = found.chance < 1
        by_action = bool(self.reach.trips[0].rules.turn.actions)
        by_action &= self.reach.turns == 1 or found.actions.max(initial=0) <= _MOST_BANDS
        if by_action or self.reach.turns > 1:
            counts = np.maximum(found.actions if by_action else found.turns, 1)
            noun = "action" if by_action else "turn"
            most = int(counts.max(initial=1))
            each = ceil(most / _MOST_BANDS)
            colours = _ramp(max(3 if by_action else 2, ceil(most / each)))
            for band, colour in enumerate(colours):
                first, last = band * each + 1, min((band + 1) * each, most)
                name = f"{f'{first} to ' * (first < last)}{counted(last, noun)}"
                squares = self._mask(((counts - 1) // each == band) & ~risky)
                yield Shade(squares, name, colour, opacity=0.62)
            yield Shade(self._mask(found.dash & ~risky), "Dash", INK, "dots", 0)
        else:
            yield Shade(self._mask(~found.dash & ~risky), "walk", _WALK, opacity=0.65)
            yield Shade(self._mask(found.dash & ~risky), "Dash", YELLOW, "dots", 0.65)
        yield Shade(self._mask(risky), "needs a roll", _ROLL, "hatch", 0.68)

    def figures(self) -> NDArray[np.float32]:
        """Odds are told from feet by their sign. They are never rounded to 0% or 100%."""
        found, map = self.reach.covered, self.reach.map
        values = np.full((len(map.floors), *map.shape), np.nan, np.float32)
        odds = -np.clip(np.round(100 * found.chance), 1, 99)
        values.flat[found.cell] = np.where(found.chance < 1, odds, found.feet)
        return values

    def _mask(self, chosen: Mask) -> Mask:
        layers = np.zeros((len(self.reach.map.floors), *self.reach.map.shape), bool)
        layers.flat[self.reach.covered.cell[chosen]] = True
        return layers


@dataclass(frozen=True, eq=False)
class CostBands:
    """Feet to each square of a floor, in bands of a round number of feet."""

    costs: NDArray[np.float64]
    floor: int

    def draw(self, board: Board) -> None:
        values = np.full((len(board.map.floors), *board.map.shape), np.nan, np.float32)
        values[self.floor] = np.where(np.isfinite(self.costs), self.costs, np.nan)
        if np.isnan(values).all():
            return
        most = float(np.nanmax(values))
        wanted = most / _MOST_BANDS
        each = next((feet for feet in _ROUND_FEET if feet >= wanted), ceil(wanted / 500) * 500)
        bands = np.maximum(np.ceil(values / each), 1)
        for band, colour in enumerate(_ramp(max(2, ceil(most / each))), 1):
            Shade(bands == band, f"up to {band * each:,} ft", colour, opacity=0.6).draw(board)
        _write(board, values)


def feet_or_odds(value: float) -> str:
    return figure(value) if value >= 0 else f"{figure(-value)}%"


def _ramp(count: int) -> list[str]:
    """From dark to light, so that the order survives greyscale."""
    shares = np.linspace(0.5 if count <= 3 else 0.3, 1, count)
    return [to_hex(colormaps["viridis"](share)) for share in shares]


def _write(board: Board, values: NDArray[np.float32]) -> None:
    """Feet in each square that has any, or for a negative value, a percentage."""
    if board.unit < NUMBERS_FROM:
        return
    seen = board.layout.spread(values, np.nan)
    shown = np.isfinite(seen) & (seen != 0)
    distinct, indexes = np.unique(seen[shown].round(), return_inverse=True)
    sheet = np.zeros(seen.shape, np.intp)
    sheet[shown] = indexes + 1
    texts = [feet_or_odds(value) for value in distinct]
    board.number("figures", sheet, texts)
    for name, sign in (("feet moved", 1), ("chance to pass its rolls", -1)):
        if examples := [
            text for text, value in zip(texts, distinct, strict=True) if value * sign > 0
        ]:
            board.key(name, Swatch(motif=lettering(examples[0], 0.6, room=1.5)))
