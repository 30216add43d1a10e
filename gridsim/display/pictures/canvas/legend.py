"""The legend under a picture."""

from collections.abc import Sequence
from math import inf
from textwrap import wrap
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend_handler import HandlerBase
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, ScaledTranslation

from gridsim.display.pictures.canvas.labels import literal, plain, widths
from gridsim.display.pictures.canvas.stamps import Motif, Stamps, Stroke, box
from gridsim.display.pictures.style import INK, SOLID, Dashes

_FONTS = (8.5, 7.5, 6.5)
_ROW, _SWATCH = 2.1, 4.7  # in font sizes; the swatch with the space on both sides of it
_MORE = 1.25  # for each further line of a name
_MARGIN = 8
_LONGEST, _LINE = 400, 64  # characters


class Swatch(NamedTuple):
    """What stands beside a name in the legend."""

    fill: str | None = None
    motif: Motif = ()
    line: str | None = None
    dashes: Dashes = SOLID


def add_legend(
    ax: Axes, keys: Sequence[tuple[str, Swatch]], width: float, most: float = inf, below: float = 0
) -> float:
    """Put the legend under the axes, and return its height. Everything is in points.

    To keep within the height `most` it takes smaller print, and then drops its last entries.
    """
    if not keys:
        return 0
    names = [_wrapped(plain(name, _LONGEST), width - _SWATCH * _FONTS[0]) for name, _ in keys]
    tries = [(font, len(names)) for font in _FONTS]
    tries += [(_FONTS[-1], count) for count in range(len(names) - 1, 0, -1)]
    for font, count in tries:
        sizes = [_widest(lines, font) + _SWATCH * font for lines in names[:count]]
        columns = max(n for n in range(1, min(count, 6) + 1) if n == 1 or _wide(sizes, n) < width)
        rows = [_ROW + _MORE * (len(lines) - 1) for lines in names[:count]]
        height = max(map(sum, _columns(rows, columns))) * font + 2 * _MARGIN
        if height <= most:
            break
    names, keys = names[:count], keys[:count]
    lowered = ScaledTranslation(0, -(_MARGIN + below) / 72, ax.figure.dpi_scale_trans)
    handles: list[Any] = [_Handle(swatch) for _, swatch in keys]
    legend = ax.legend(
        handles,
        [" "] * len(names),  # filled in below, as matplotlib drops names that begin with "_"
        handler_map={_Handle: _Painter()},
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + lowered,
        ncols=columns,
        frameon=False,
        fontsize=font,
        labelcolor=INK,
        borderpad=0,
        borderaxespad=0,
        handlelength=2.6,
        handleheight=1.7,
        handletextpad=0.5,
        labelspacing=0.55,
        columnspacing=1.4,
    )
    for text, name in zip(legend.get_texts(), map("\n".join, names), strict=True):
        text.set(text=name, **literal(name))
    return height


def _wrapped(name: str, room: float) -> list[str]:
    tries = (wrap(name, letters, break_on_hyphens=False) for letters in range(_LINE, 8, -4))
    return next((lines for lines in tries if _widest(lines, _FONTS[0]) <= room), None) or [name]


def _widest(lines: list[str], font: float) -> float:
    return font * max(widths(lines), default=0)


def _wide(sizes: list[float], columns: int) -> float:
    return sum(map(max, _columns(sizes, columns)))


def _columns(sizes: list[float], columns: int) -> list[list[float]]:
    """The entries' sizes by column, given that matplotlib fills the first columns fullest."""
    rows, longer = divmod(len(sizes), columns)
    starts = [column * rows + min(column, longer) for column in range(columns + 1)]
    return [sizes[starts[n] : starts[n + 1]] for n in range(columns)]


class _Handle:
    def __init__(self, swatch: Swatch) -> None:
        self.swatch = swatch


class _Painter(HandlerBase):
    def legend_artist(self, legend: Any, orig_handle: Any, fontsize: float, handlebox: Any) -> Any:
        swatch = orig_handle.swatch
        side, middle = 1.65 * fontsize, handlebox.height / 2 - handlebox.ydescent
        parts: list[Artist] = []
        if swatch.line:
            line = Line2D([0, handlebox.width], [middle] * 2, color=swatch.line, linewidth=2.4)
            line.set(linestyle=(0, swatch.dashes) if swatch.dashes else "-", solid_capstyle="butt")
            parts.append(line)
        tile = (Stroke(box(-0.5, -0.5, 0.5, 0.5), swatch.fill, "#26221f80"),) if swatch.fill else ()
        parts.append(Stamps([(tile + swatch.motif, (0, 0))]))
        square = Affine2D().scale(side, -side).translate(handlebox.width / 2, middle)
        parts[-1].set_transform(square + handlebox.get_transform())
        for part in parts:
            handlebox.add_artist(part)
        return parts[0]
