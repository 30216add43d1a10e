"""What surrounds the map: the names of floors, the heading and the legend."""

from textwrap import wrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.labels import literal, plain, widths
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.canvas.legend import add_legend
from gridsim.display.pictures.canvas.rulers import LEAST_SIZE
from gridsim.display.pictures.style import FAINT_INK, INK, TEXTURES_FROM, Layer

# In points.
_LARGEST_SQUARE = 54
_MOST_SHEET = (760, 640)  # across and down
_MOST_SHEETS = 1.25  # times as wide, with storeys side by side
MOST_HEIGHT = 430  # at a given width: it leaves room on a page for a heading and a legend
_LEAST_WIDTH = 430
_SIDE, _RIM = 34, 4
_SPARE = 28  # the margin that a usual figure leaves above and below its axes
_LETTERS = 18
_TITLE, _SUBTITLE = 13, 9.5
_MOST_NAMED = 180  # squares a side: up to here, a figure grows until each row and column is named


def natural_unit(layout: PanelLayout, width: float | None = None) -> float:
    """Points to a square, when the picture has a figure to itself, perhaps of a given width."""
    rows, columns = layout.shape
    if width:
        return min(_LARGEST_SQUARE, (width - _numbers(layout)) / columns, MOST_HEIGHT / rows)
    across = _MOST_SHEET[0] * (_MOST_SHEETS if len(layout.panels) > 1 else 1)
    unit = min(_LARGEST_SQUARE, across / columns, _MOST_SHEET[1] / rows)
    return max(unit, LEAST_SIZE) if max(rows, columns) <= _MOST_NAMED else unit


def unit_in(ax: Axes, layout: PanelLayout) -> float:
    """Points to a square, when the sheet is fitted into the axes as they are."""
    (wide, high), (rows, columns) = slot_size(ax), layout.shape
    return min(wide / columns, high / rows)


def show_sheet(ax: Axes, layout: PanelLayout) -> None:
    rows, columns = layout.shape
    ax.set(
        xlim=(0, columns), ylim=(rows, 0), aspect="equal", facecolor="none", xticks=[], yticks=[]
    )
    ax.spines[:].set_visible(False)


def frame_panels(board: Board) -> None:
    """A rim round each panel, and its floor's name under it if there are several."""
    layout, rows, columns = board.layout, len(board.layout.rows), len(board.layout.columns)
    rim = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows), (0, 0)])
    rims = rim + layout.corners[layout.panels][:, None]
    board.line("rim", rims, INK, 1.1 / board.unit, Layer.WALLS).set_clip_on(False)
    if board.at_least(11) > 1:  # symbols are larger than their squares, and may overhang the rim
        for artist in board.ax.artists:
            artist.set_clip_on(artist.zorder < Layer.TOKENS)
    for floor in layout.panels if len(layout.panels) > 1 else ():
        x, y = layout.corners[floor] + (columns / 2, rows + layout.gap / 2)
        name = plain(board.map.floors[floor].name or "ground floor", 40)
        board.ax.text(
            x, y, name, size=_SUBTITLE, ha="center", va="center", color=INK, **literal(name, "bold")
        )
        half = 0.6 * widths([name])[0] * _SUBTITLE / board.unit
        along = np.column_stack([np.linspace(x - half, x + half, len(name)), [y] * len(name)])
        board.reserve(along, _SUBTITLE / board.unit, 12)


def draw_grid(board: Board, on_art: bool) -> None:
    """The lines between squares, where they can be told apart."""
    if board.unit < TEXTURES_FROM:
        return
    layout, rows, columns = board.layout, len(board.layout.rows), len(board.layout.columns)
    down = [((x, 0), (x, rows)) for x in range(columns + 1)]
    across = [((0, y), (columns, y)) for y in range(rows + 1)]
    grid = np.array(down + across) + layout.corners[layout.panels][:, None, None]
    lines, width = grid.reshape(-1, 2, 2), max(0.014, 0.4 / board.unit)
    if on_art:  # which may be as dark as the lines
        board.line("grid's lining", lines + width, "#ffffff30", width, Layer.GRID)
    board.line("grid", lines, "#3a2e1e50", width, Layer.GRID)


def add_heading(ax: Axes, title: str, subtitle: str, width: float, above: float = 0) -> float:
    """The title, and a sentence under it. Returns their height, in points like `width`."""
    lines = wrap(plain(subtitle, 400), max(20, int(width / (0.54 * _SUBTITLE))))
    if lines:
        ax.annotate(
            "\n".join(lines),
            (0.5, 1),
            (0, above + 2),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="center",
            va="bottom",
            size=_SUBTITLE,
            color=FAINT_INK,
            **literal(subtitle),
        )
    above += len(lines) * 1.25 * _SUBTITLE + 7
    lines = wrap(plain(title, 200), max(20, int(width / (0.64 * _TITLE))))
    ax.set_title("\n".join(lines), y=1, pad=above, size=_TITLE, color=INK, **literal(title, "bold"))
    return above + len(lines) * 1.25 * _TITLE + 5


def fit_figure(
    board: Board,
    figure: Figure,
    title: str,
    subtitle: str,
    legend: bool,
    width: float | None = None,
) -> None:
    """Add the heading and the legend, and make the figure just large enough for them."""
    high, wide = (board.unit * squares for squares in board.layout.shape)
    left = max((width - wide) / 2, _numbers(board.layout) - _RIM) if width else None
    width = width or max(_LEAST_WIDTH, wide + 2 * _SIDE)
    top = add_heading(board.ax, title, subtitle, width - 24, _LETTERS)
    bottom = max(12, add_legend(board.ax, board.keys if legend else [], width - 16))
    height = top + high + bottom
    figure.set_size_inches(width / 72, height / 72)
    left = left or (width - wide) / 2
    board.ax.set_position((left / width, bottom / height, wide / width, high / height))


def fit_axes(board: Board, title: str, subtitle: str, legend: bool) -> None:
    """Add the heading and the legend to the caller's axes, and make room for them."""
    ax = board.ax
    wide, high = slot_size(ax)
    top = add_heading(ax, title, subtitle, wide, _LETTERS)
    most = _SPARE + max(0.27 * high, high - top - board.unit * board.layout.shape[0])
    make_room(ax, top, add_legend(ax, board.keys if legend else [], wide * 1.1, most))
    board.unit = unit_in(ax, board.layout)


def make_room(ax: Axes, top: float, bottom: float) -> None:
    """Shrink the axes for so many points above and below, unless the figure lays itself out."""
    if ax.figure.figure.get_layout_engine() is None:
        slot, high = ax.get_position(original=True), slot_size(ax)[1]
        top, bottom = (max(0, each - _SPARE) / high * slot.height for each in (top, bottom))
        left = max(slot.height - top - bottom, slot.height / 3)
        ax.set_position((slot.x0, slot.y1 - top - left, slot.width, left))
        ax.set_in_layout(True)


def slot_size(ax: Axes) -> tuple[float, float]:
    """The width and height that the axes may fill, in points."""
    slot = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return slot.width * 72 / ax.figure.dpi, slot.height * 72 / ax.figure.dpi


def _numbers(layout: PanelLayout) -> float:
    """The least room beside the sheet: for the rows' numbers, and the rim on the other side."""
    return 5.2 * len(str(layout.rows.stop)) + 4 + _RIM
