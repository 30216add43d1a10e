"""Words on the map, each put where it hides least."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from gridsim.base.words import printable
from gridsim.display.pictures.canvas.stamps import Points
from gridsim.display.pictures.style import INK, PAPER, Layer

# Windows, macOS and Linux each have one of these, for the scripts that matplotlib's font lacks.
_WIDE_FONTS = (
    *("Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS"),
    *("Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
)
_MOST = 150
_WAYS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_DISTANCES = (0, 1.3, 2.8, 4.5)  # in heights of the label
_OVER_A_FIGURE = 0.8  # how bad it is, where covering a thing of weight 1 is 1

Boxes = NDArray[np.float64]  # [box, left, top, right or bottom], in squares


class Label(NamedTuple):
    text: str
    point: Points
    clear: float = 0.45  # how far from the point it keeps, in squares
    edge: str | None = None  # a finding has a coloured rim and is placed first; a name has none
    spare: bool = False  # whether it is better left out than written over a figure


class Room(NamedTuple):
    """What labels keep within, and keep off."""

    shape: tuple[int, int]
    marks: Boxes
    weights: NDArray[np.float64]  # how firmly, for each mark
    figures: Boxes


def literal(text: str, weight: str = "normal") -> dict[str, Any]:
    """How to set users' words: in a font for their script, and never as mathematics or TeX."""
    setting = {"parse_math": False, "usetex": False, "weight": weight}
    if not any(east_asian_width(character) in "WF" for character in text):
        return setting
    installed = fontManager.get_font_names()
    family = [*rcParams["font.family"], *(font for font in _WIDE_FONTS if font in installed)]
    return setting | {"family": family, "weight": "normal"}  # few of them have a bold


def plain(text: str, longest: int) -> str:
    """Text on one line, cut short if need be."""
    text = " ".join(printable(text[: 4 * longest]).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def widths(lines: Iterable[str]) -> list[float]:
    """In the usual font, at a size of 1. Laying them out would cost as much as drawing them."""
    font = findfont(FontProperties())
    return [sum(_advance(font, character) for character in line) for line in lines]


def place_labels(ax: Axes, labels: Sequence[Label], room: Room, unit: float) -> Boxes:
    """Write each label where it hides least, and never on another. Gives where they went.

    One that could only go on top of another is left out.
    """
    least = 7 if unit * max(room.shape) > 400 else 6
    size = float(np.clip(unit * 0.3, least, max(9.5, unit * 0.19)))
    written = np.empty((0, 4))
    for label in sorted(labels, key=lambda label: label.edge is None)[:_MOST]:
        rows = [plain(row, 34) for row in label.text.split("\n")]
        width = (1.04 * max(widths(rows)) + 0.7) * size
        half = np.array([width, (1.2 * len(rows) + 0.5) * size]) / unit / 2
        spots = _spots(label, half, 1.6 * size / unit, np.array(room.shape[::-1]))
        boxes = np.hstack([spots - half, spots + half])
        reach = np.hstack([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])[None]
        marks, figures = (overlaps(each, reach)[:, 0] > 0 for each in (room.marks, room.figures))
        hidden = overlaps(boxes, room.marks[marks]) @ room.weights[marks] / (4 * half.prod())
        covered = np.count_nonzero(overlaps(boxes, room.figures[figures]), axis=1)
        gap = np.hypot(*(np.abs(spots - label.point) - half).clip(0).T) - label.clear
        far = gap.clip(0) * unit / (1.6 * size)  # in heights of a line
        cost = hidden + _OVER_A_FIGURE * covered + 0.25 * far + 0.001 * np.arange(len(spots))
        cost[overlaps(boxes, written).any(axis=1) | (label.spare & (covered > 0))] = np.inf
        best = int(np.argmin(cost))
        if np.isfinite(cost[best]):
            _write(ax, label, "\n".join(rows), spots[best], size, leader=far[best] > 0.6)
            written = np.vstack([written, boxes[best]])
    return written


def overlaps(boxes: Boxes, others: Boxes) -> NDArray[np.float64]:
    """The area that each box shares with each of the others."""
    low = np.maximum(boxes[:, None, :2], others[:, :2])
    high = np.minimum(boxes[:, None, 2:], others[:, 2:])
    return np.asarray((high - low).clip(0).prod(axis=2))


def _spots(label: Label, half: Points, line: float, sheet: Points) -> Points:
    """Where its middle might go, the likeliest first."""
    near = np.where(np.abs(_WAYS).sum(axis=1, keepdims=True) == 2, 0.7, 1) * label.clear + half
    spots = label.point + np.concatenate([_WAYS * (near + far * line) for far in _DISTANCES])
    # Figures are in the middles of squares, so there is room on the lines between rows.
    between = np.column_stack([spots[:, 0], spots[:, 1].round()])
    spots = np.concatenate([spots, between])
    return np.asarray(spots.clip(np.minimum(half, sheet / 2), np.maximum(sheet - half, sheet / 2)))


@cache
def _advance(file: str, character: str) -> float:
    """A character's width in a font, at a size of 1."""
    font = get_font(file)
    if not font.get_char_index(ord(character)):
        return 1.2  # it will come from some other font
    font.set_size(100, 72)
    return float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100


def _write(ax: Axes, label: Label, text: str, spot: Points, size: float, leader: bool) -> None:
    if leader:
        x, y = np.column_stack([label.point, spot])
        ax.add_artist(Line2D(x, y, color=label.edge or INK, linewidth=0.9, zorder=Layer.ROUTE))
    plate = {
        "boxstyle": "round,pad=0.22,rounding_size=0.35",
        "facecolor": PAPER,
        "edgecolor": label.edge or "none",
        "linewidth": size / 8,
        "alpha": 0.95 if label.edge else 0.84,
    }
    ax.text(
        spot[0],
        spot[1],
        text,
        size=size,
        color=INK,
        ha="center",
        va="center",
        bbox=plate,
        zorder=Layer.LABELS,
        clip_on=True,
        in_layout=False,
        **literal(text),
    )
