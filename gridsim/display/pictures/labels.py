"""Words on the map, each put where it hides least."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from gridsim.base.words import printable
from gridsim.display.pictures.stamps import Points
from gridsim.display.pictures.style import INK, PAPER, Layer

# Windows, macOS and Linux each have one of these, for the scripts that matplotlib's font lacks.
_WIDE_FONTS = (
    *("Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS"),
    *("Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
)
_MOST = 60
_WAYS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_DISTANCES = (0, 1.3, 2.8)  # in heights of the label


class Label(NamedTuple):
    text: str
    point: Points
    clear: float = 0.45  # how far from the point it keeps, in squares
    edge: str | None = None  # a finding has a coloured rim and is placed first; a name has none


def literal(text: str, weight: str = "normal") -> dict[str, Any]:
    """How to set users' words: in a font for their script, and never as mathematics or TeX."""
    setting = {"parse_math": False, "usetex": False, "weight": weight}
    if not _doubles(text):
        return setting
    installed = fontManager.get_font_names()
    family = [*rcParams["font.family"], *(font for font in _WIDE_FONTS if font in installed)]
    return setting | {"family": family, "weight": "normal"}  # few of them have a bold


def _doubles(text: str) -> int:
    """How many characters are twice as wide as a letter, as Chinese ones are."""
    return sum(east_asian_width(character) in "WF" for character in text)


def plain(text: str, longest: int) -> str:
    """Text on one line, cut short if need be."""
    text = " ".join(printable(text[: 4 * longest]).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def text_width(text: str, size: float) -> float:
    """Roughly, in points. Measuring would cost as much as drawing."""
    narrow = sum(map(text.count, " iljtfr.,:()'I"))
    wide = sum(character.isupper() or character in "mw%" for character in text)
    return size * (0.62 * len(text) - 0.29 * narrow + 0.14 * wide + 0.38 * _doubles(text))


def place_labels(
    ax: Axes,
    labels: Sequence[Label],
    taken: NDArray[np.float64],
    shape: tuple[int, int],
    unit: float,
) -> None:
    """Write the labels clear of each other and of the `taken` boxes: x, y, half side, weight.

    One that could only go on top of another is left out.
    """
    least = 7 if unit * max(shape) > 400 else 6
    size = float(np.clip(unit * 0.3, least, max(9.5, unit * 0.19)))
    sheet = np.array(shape[::-1])
    centres, halves, weights = taken[:, :2], taken[:, [2, 2]], taken[:, 3]
    fixed = len(taken)
    for label in sorted(labels, key=lambda label: label.edge is None)[:_MOST]:
        rows = [plain(row, 34) for row in label.text.split("\n")]
        width = max(text_width(row, size) for row in rows) + 0.7 * size
        half = np.array([width, (1.2 * len(rows) + 0.45) * size]) / unit / 2
        near = np.where(np.abs(_WAYS).sum(axis=1, keepdims=True) == 2, 0.7, 1) * label.clear
        far = np.repeat(_DISTANCES, len(_WAYS))
        away = np.tile(near + half, (len(_DISTANCES), 1)) + far[:, None] * 1.6 * size / unit
        spots = label.point + np.tile(_WAYS, (len(_DISTANCES), 1)) * away
        spots = np.clip(spots, np.minimum(half, sheet / 2), np.maximum(sheet - half, sheet / 2))
        low = np.maximum(spots[:, None] - half, centres - halves)
        high = np.minimum(spots[:, None] + half, centres + halves)
        hidden = (high - low).clip(0).prod(axis=2) / (4 * half.prod())
        best = int(np.argmin(hidden @ weights + 0.22 * far + 0.004 * np.arange(len(spots))))
        if hidden[best, fixed:].sum() > 0.08:
            continue
        _write(ax, label, "\n".join(rows), spots[best], size, leader=far[best] > 0)
        centres, halves = np.vstack([centres, spots[best]]), np.vstack([halves, half])
        weights = np.append(weights, 20)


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
