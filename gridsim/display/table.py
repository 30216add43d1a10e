"""Pictures at an exact scale: for a virtual tabletop, and to print and play on."""

from io import BytesIO
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_PAGES, MAX_PIXELS, MAX_PIXELS_ACROSS
from gridsim.base.words import did_you_mean
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.frame import show_sheet
from gridsim.display.pictures.labels import literal, plain
from gridsim.display.pictures.layout import PanelLayout
from gridsim.display.pictures.scene import Scene
from gridsim.display.pictures.style import FAINT_INK, PAPER
from gridsim.display.plotting import FORMATS, rendered, save_figure, staged
from gridsim.world.map import Map
from gridsim.world.squares import column_name, square_name

PAPERS = {"letter": (8.5, 11.0), "a4": (210 / 25.4, 297 / 25.4)}  # inches
_MARGIN = 0.45  # inches that a printer may not reach, with room for the letters
_INCH = 72  # points
_DPI = 64  # a power of two, so that pixels to inches and back is exact


class _Tiling(NamedTuple):
    """A sheet of paper either way up, and the squares that fit on it."""

    width: float
    height: float

    @property
    def squares(self) -> tuple[int, int]:
        return int(self.height - 2 * _MARGIN), int(self.width - 2 * _MARGIN)

    def pages(self, map: Map) -> int:
        return ceil(map.shape[0] / self.squares[0]) * ceil(map.shape[1] / self.squares[1])


def table_png(
    thing: object,
    pixels: int = 70,
    *,
    overlay_only: bool = False,
    players: bool = False,
    floor: str = "",
    map: Map | None = None,
) -> bytes:
    """One floor at exactly `pixels` a square with no margins, to line up in a virtual tabletop.

    `overlay_only` draws just the route or the reach, on a clear ground. `map` is for an array of
    costs.
    """
    if isinstance(pixels, bool) or not hasattr(pixels, "__index__") or pixels < 1:
        raise QueryError(f"Pixels a square must be a whole number from 1 up, not {pixels!r}.")
    scene = staged(thing, players, map, floor)
    if overlay_only and not scene.overlays:
        raise QueryError("A map alone has no overlay. Ask for that of a route or a reach.")
    rows, columns = scene.map.shape
    most = min(MAX_PIXELS_ACROSS // max(rows, columns), int((MAX_PIXELS / rows / columns) ** 0.5))
    if pixels > most:
        raise LimitError(
            f"At {pixels} pixels a square the picture would be {columns * pixels:,} by "
            f"{rows * pixels:,}, over the limit of {MAX_PIXELS_ACROSS:,} a side and "
            f"{MAX_PIXELS:,} in all. Use {most} or fewer."
        )
    # Drawn as if at no more than an inch a square, so that words grow with the squares.
    dpi = _DPI * 2 ** max(1, (int(pixels) // _DPI).bit_length())
    figure = Figure((columns * pixels / dpi, rows * pixels / dpi), dpi)
    layout = PanelLayout(scene.map, only=scene.map.floor_index(floor))
    _draw(figure, scene, layout, pixels * _INCH / dpi, overlay_only).ax.set_axis_off()
    return rendered(figure, "png", "none" if overlay_only else PAPER)


def table_pdf(
    thing: object, *, paper: str = "letter", players: bool = False, map: Map | None = None
) -> bytes:
    """Every floor at one inch a square, tiled over as few pages as it takes."""
    from matplotlib.backends.backend_pdf import PdfPages

    size = PAPERS.get(str(paper).casefold())
    if size is None:
        hint = did_you_mean(str(paper), PAPERS)
        raise QueryError(f'There is no paper "{paper}".{hint} Choose letter or a4.')
    scene = staged(thing, players, map)
    tiling = min(_Tiling(*size), _Tiling(*size[::-1]), key=lambda each: each.pages(scene.map))
    floors = PanelLayout(scene.map).panels
    total = tiling.pages(scene.map) * len(floors)
    if total > MAX_PAGES:
        raise LimitError(
            f"At an inch a square this map takes {total:,} pages, over the limit of {MAX_PAGES}. "
            "Print a smaller map, or save it as one picture."
        )
    content = BytesIO()
    with PdfPages(content, **FORMATS["pdf"]) as pdf:
        for floor in floors:
            _print_floor(pdf, scene, floor, tiling, total)
    return content.getvalue()


def _draw(
    figure: Figure, scene: Scene, layout: PanelLayout, unit: float, overlay_only: bool = False
) -> Board:
    figure.set_layout_engine("none")
    board = Board(figure.add_axes((0, 0, 1, 1)), layout, unit)
    scene.draw(board, overlay_only)
    board.write_labels()
    show_sheet(board.ax, layout)
    board.ax.set_aspect("auto")  # the axes are given their exact size
    return board


def _print_floor(pdf: Any, scene: Scene, floor: int, tiling: _Tiling, total: int) -> None:
    """Draw the floor once, and show each page its part."""
    figure = Figure(tiling, 150)
    ax = _draw(figure, scene, PanelLayout(scene.map, only=floor), _INCH).ax
    ax.tick_params(labeltop=True, labelbottom=False, length=0, labelsize=8, labelcolor=FAINT_INK)
    name = scene.map.floors[floor].name
    footer = figure.text(
        0.5, 0.3 / tiling.height, "", ha="center", size=7, **literal(scene.title + name)
    )
    (rows, columns), (down, across) = scene.map.shape, tiling.squares
    for top, left in product(range(0, rows, down), range(0, columns, across)):
        bottom, right = min(top + down, rows), min(left + across, columns)
        wide, high = (right - left) / tiling.width, (bottom - top) / tiling.height
        x, y = (1 - across / tiling.width) / 2, (1 + down / tiling.height) / 2
        ax.set_position((x, y - high, wide, high))
        letters, numbers = range(left, right), range(top, bottom)
        ax.set_xticks([n + 0.5 for n in letters], [column_name(n) for n in letters])
        ax.set_yticks([n + 0.5 for n in numbers], [str(n + 1) for n in numbers])
        ax.set(xlim=(left, right), ylim=(bottom, top))
        part = f"{square_name(top, left)} to {square_name(bottom - 1, right - 1)}"
        words = (
            plain(scene.title, 44),
            plain(f"{name}, {part}" if name else part, 40),
            f"page {pdf.get_pagecount() + 1} of {total}",
            "print at 100%: a square is one inch",
        )
        footer.set_text("  ·  ".join(filter(None, words)))
        save_figure(figure, pdf, format="pdf", facecolor=PAPER)
