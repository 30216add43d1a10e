"""Pictures at an exact scale: for a virtual tabletop, and to print and play on."""

from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_PAGES, MAX_PIXELS, MAX_PIXELS_ACROSS
from gridsim.base.words import did_you_mean
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.frame import show_sheet
from gridsim.display.pictures.canvas.labels import literal, plain
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.canvas.rulers import add_rulers
from gridsim.display.pictures.composition import Composition
from gridsim.display.pictures.maps.looks import looks_for
from gridsim.display.pictures.style import PAPER, Finish
from gridsim.display.plotting import FORMATS, rendered, save_figure, staged
from gridsim.world.art import USUAL_PIXELS, PaintedOver
from gridsim.world.map import Map
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface

PAPERS = {"letter": (8.5, 11.0), "a4": (210 / 25.4, 297 / 25.4)}  # inches
_MARGIN = 0.45  # inches that a printer may not reach, with room for the letters
_LABEL = 3  # squares from the middle of the longest label to its end
_PRINT_DPI = 100, 150  # least and most
_INCH = 72  # points
_DPI = 64  # a power of two, so that pixels to inches and back is exact


class _Tiling(NamedTuple):
    """A sheet of paper either way up, and the squares that fit on it."""

    width: float
    height: float

    @property
    def squares(self) -> tuple[int, int]:
        return int(self.height - 2 * _MARGIN), int(self.width - 2 * _MARGIN)

    def pages(self, squares: Mask) -> list[list[int]]:
        """The top row and left column of each page that has any of these squares on it."""
        for axis, step in enumerate(self.squares):
            squares = np.logical_or.reduceat(squares, range(0, squares.shape[axis], step), axis)
        corners: list[list[int]] = (np.argwhere(squares) * self.squares).tolist()
        return corners


def table_png(
    thing: object,
    pixels: int = USUAL_PIXELS,
    *,
    overlay_only: bool = False,
    players: bool = False,
    floor: str = "",
    map: Map | None = None,
    tokens: bool = True,
    walls: bool = False,
    save_ink: bool = False,
) -> bytes:
    """One floor at exactly `pixels` a square with no margins, to line up in a virtual tabletop.

    `overlay_only` draws just the route or the reach, on a clear ground. `map` is for an array of
    costs. `tokens`, `walls` and `save_ink` are as for `plot`.
    """
    if isinstance(pixels, bool) or not hasattr(pixels, "__index__") or pixels < 1:
        raise QueryError(f"Pixels a square must be a whole number from 1 up, not {pixels!r}.")
    composition = staged(thing, players, map, floor)
    if overlay_only and not composition.overlays:
        raise QueryError("A map alone has no overlay. Ask for that of a route or a reach.")
    rows, columns = composition.map.shape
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
    layout = PanelLayout(composition.map, only=composition.map.floor_index(floor))
    finish = Finish(tokens, walls, save_ink)
    _draw(figure, composition, layout, pixels * _INCH / dpi, finish, overlay_only)
    return rendered(figure, "png", "none" if overlay_only else PAPER)


def table_pdf(
    thing: object,
    *,
    paper: str = "letter",
    players: bool = False,
    map: Map | None = None,
    tokens: bool = True,
    walls: bool = False,
    save_ink: bool = False,
) -> bytes:
    """Every floor at one inch a square, tiled over as few pages as it takes.

    A page that would be all rock, open air or the players' darkness is left out.
    """
    from matplotlib.backends.backend_pdf import PdfPages

    size = PAPERS.get(str(paper).casefold())
    if size is None:
        hint = did_you_mean(str(paper), PAPERS)
        raise QueryError(f'There is no paper "{paper}".{hint} Choose letter or a4.')
    composition = staged(thing, players, map)
    floors = {
        n: _worth_printing(composition.map, n, save_ink)
        for n in PanelLayout(composition.map).panels
    }
    total, tiling = min(
        (
            (sum(len(each.pages(squares)) for squares in floors.values()), each)
            for each in (_Tiling(*size), _Tiling(*size[::-1]))
        ),
        key=lambda pair: pair[0],
    )
    if total > MAX_PAGES:
        raise LimitError(
            f"At an inch a square this map takes {total:,} pages, over the limit of {MAX_PAGES}. "
            "Print a smaller map, or save it as one picture."
        )
    content = BytesIO()
    with PdfPages(content, **FORMATS["pdf"]) as pdf:
        for floor, squares in floors.items():
            layout, figure = PanelLayout(composition.map, only=floor), Figure(tiling, _PRINT_DPI[1])
            board = _draw(figure, composition, layout, _INCH, Finish(tokens, walls, save_ink))
            _print_floor(pdf, board, composition.map.title, tiling, tiling.pages(squares), total)
    return content.getvalue()


def _worth_printing(map: Map, floor: int, save_ink: bool) -> Mask:
    """The squares of a storey that call for a page."""
    layout, terrain = PanelLayout(map, only=floor), map.floors[floor].terrain
    looks = looks_for(map.legend, np.unique(terrain).tolist(), textured=True)
    rock = [n for n in looks if map.legend[n].surface is Surface.WALL and not looks[n].stands_alone]
    squares = layout.solid[floor] if floor else ~np.isin(terrain, rock)
    if map.backdrop and not floor:
        squares = squares | (not save_ink)  # in art, even rock is scenery
        if isinstance(map.backdrop, PaintedOver):
            squares &= ~map.backdrop.dark
    squares = squares | layout.solid[layout.decks].any(axis=0)
    return squares if squares.any() else ~squares


def _draw(
    figure: Figure,
    composition: Composition,
    layout: PanelLayout,
    unit: float,
    finish: Finish,
    overlay_only: bool = False,
) -> Board:
    figure.set_layout_engine("none")
    board = Board(figure.add_axes((0, 0, 1, 1)), layout, unit, finish)
    composition.draw(board, overlay_only)
    board.write_labels()
    show_sheet(board.ax, layout)
    board.ax.set_aspect("auto")  # the axes are given their exact size
    return board


def _print_floor(
    pdf: Any, board: Board, title: str, tiling: _Tiling, pages: list[list[int]], total: int
) -> None:
    """A floor is drawn once, and each page is shown its part."""
    ax, figure = board.ax, board.ax.figure.figure
    add_rulers(board)
    for art in (image for image in ax.images if image.get_gid() == "backdrop"):
        # Packing the pixels is most of the time, and enlarging the art would only add to them.
        figure.set_dpi(float(np.clip(art.get_size()[1] / board.map.shape[1], *_PRINT_DPI)))
    ax.set_title("", y=1)  # or matplotlib measures each page to place it
    name = board.map.floors[board.layout.panels[0]].name
    footer = figure.text(0.5, 0.3 / tiling.height, "", ha="center", size=7, **literal(title + name))
    (rows, columns), (down, across) = board.map.shape, tiling.squares
    for top, left in pages:
        bottom, right = min(top + down, rows), min(left + across, columns)
        wide, high = (right - left) / tiling.width, (bottom - top) / tiling.height
        x, y = (1 - across / tiling.width) / 2, (1 + down / tiling.height) / 2
        ax.set_position((x, y - high, wide, high))
        ax.set(xlim=(left, right), ylim=(bottom, top))
        for label in ax.texts:
            x, y = label.get_position()
            label.set_visible(left - _LABEL < x < right + _LABEL and top - 1 < y < bottom + 1)
        part = f"{square_name(top, left)} to {square_name(bottom - 1, right - 1)}"
        words = (
            plain(title, 44),
            plain(f"{name}, {part}" if name else part, 40),
            f"page {pdf.get_pagecount() + 1} of {total}",
            "print at 100%: a square is one inch",
        )
        footer.set_text("  ·  ".join(filter(None, words)))
        save_figure(figure, pdf, format="pdf", facecolor=PAPER)
