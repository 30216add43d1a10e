"""Many runs at a glance: where they walk, and where they fight or catch."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gridsim.display.pictures.answers.overlays import Marks, Overlay
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.geometry import middles
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Stroke, box, discs, moved
from gridsim.display.pictures.style import GREEN, PAPER, PURPLE, Layer
from gridsim.rounds.answers import Chase, Play, Played, Race
from gridsim.world.map import Map

# The least share of each band, and its colour. They darken, so that the order survives greyscale.
HEAT = ((0.03, "#ffd23f58"), (0.1, "#ffb02ec0"), (0.25, "#f9701fd8"), (0.5, "#d7191ce0"))
HEAT_BANDS = [
    (least, most, colour, f"{100 * least:.0f}-{most:.0%} of runs")
    for (least, colour), (most, _) in pairwise((*HEAT, (1, "")))
]
_LEAST_HEAT = 7  # points across, however small the squares
_TRACKS = ((0, "now and then", 0.05), (0.15, "often", 0.09), (0.5, "in most runs", 0.14))  # radii


def heat_overlays(played: Played) -> tuple[Overlay, ...]:
    tracks = Tracks(played.used_squares)
    match played:
        case Play():
            return Heat(played.melee_squares, "melee"), tracks
        case Chase():
            catches = Counter[str]()
            for each in played.catches:
                catches.update({each.square: each.share})
            goal = Marks([played.goal_square], f"where {played.quarry} is going", GREEN, "square")
            return Heat(catches, "caught here"), tracks, goal
    assert isinstance(played, Race)
    return Heat(played.used_squares, "passed"), Marks([played.goal_square], "goal", GREEN, "square")


@dataclass(frozen=True, eq=False)
class Heat:
    """Each square's share of runs, as a colour. A deck shows the greater of its two."""

    shares: Mapping[str, float]
    what: str

    def draw(self, board: Board) -> None:
        shares = _sheet(board, self.shares)
        bands = np.searchsorted([least for least, _ in HEAT], shares)
        board.paint("heat", bands, [colour for _, colour in HEAT], Layer.SHADE)
        for band, (_, _, colour, name) in reversed([*enumerate(HEAT_BANDS, 1)]):
            if (bands == band).any():
                board.key(f"{self.what} in {name}", Swatch(colour))
        percents = np.where(bands > 1, np.round(100 * shares), 0).astype(int)
        board.number("shares", percents, [f"{n}%" for n in range(1, 101)])
        board.numbered |= bands > 1  # which keeps the tracks off them
        board.reserve(middles(bands > 2), 0.5, 1)
        if (size := board.at_least(_LEAST_HEAT)) > 1:
            tiles = ((Stroke(box(-0.5, -0.5, 0.5, 0.5), colour),) for _, colour in HEAT)
            stamps = [(tile, middles(bands == band)) for band, tile in enumerate(tiles, 1)]
            board.stamp("hot spots", stamps[1:], Layer.ROUTE, size)


@dataclass(frozen=True, eq=False)
class Tracks:
    """A dot in each square that is walked on, which leaves the ground to be seen."""

    shares: Mapping[str, float]

    def draw(self, board: Board) -> None:
        bands = np.searchsorted([least for least, _, _ in _TRACKS], _sheet(board, self.shares))
        bands[board.numbered] = 0
        board.numbered |= bands > 0  # which keeps the figures of heights off them
        for band, (_, how_often, radius) in reversed([*enumerate(_TRACKS, 1)]):
            dot = (Stroke(discs((0, 0, radius)), PURPLE, PAPER, 0.03),)
            if len(points := middles(bands == band)):
                board.stamp("tracks", [(dot, points)], Layer.NUMBERS, board.at_least(10))
                board.key(f"walked on {how_often}", Swatch(motif=moved(dot, scale=1.5)))


def share_layers(map: Map, shares: Mapping[str, float]) -> NDArray[np.float64]:
    """Shares by squares' names, as an array indexed [floor, row, column]."""
    layers = np.zeros(map.heights.shape)
    layers.flat[[map.cell(map.locate(name)) for name in shares]] = list(shares.values())
    return layers


def _sheet(board: Board, shares: Mapping[str, float]) -> NDArray[np.float64]:
    layers = share_layers(board.map, shares)
    sheet: NDArray[np.float64] = np.maximum(
        board.layout.spread(layers), board.layout.beneath(layers)
    )
    return sheet
