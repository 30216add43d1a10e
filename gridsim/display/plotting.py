"""Pictures of maps and answers. Importing this module imports matplotlib.

Findings go over any map as overlays:

    picture_bytes(map, "svg", title="Chokepoints", overlays=[
        Shade(["B2", "B3"], "under fire", ORANGE, "hatch"),
        Marks({"F7": "the only way over"}, "chokepoint"),
        Routes([north, south], ["north", "south"]),
    ])

The colours are in `gridsim.display.pictures.style`.
"""

import warnings
from collections.abc import Iterable
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gridsim.base.errors import FileError, QueryError
from gridsim.base.files import check_writable, write_file
from gridsim.base.numbers import amount
from gridsim.calc.push import Push
from gridsim.display.pictures.answers.odds import draw_odds
from gridsim.display.pictures.answers.overlays import Marks, Overlay, Routes, Shade
from gridsim.display.pictures.canvas import frame
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.canvas.rulers import add_rulers
from gridsim.display.pictures.composition import Composition, compose
from gridsim.display.pictures.style import PAPER, Finish
from gridsim.planning.answers.odds import Odds
from gridsim.planning.asking_again import Asked, as_players, costs_as_players
from gridsim.rounds.answers import Played
from gridsim.tactics.cover import Cover, CoverMap
from gridsim.tactics.threats import Threats
from gridsim.world.art import ArtFile
from gridsim.world.map import Map
from gridsim.world.players import to_draw_for_players

__all__ = ["FORMATS", "Marks", "Routes", "Shade", "picture_bytes", "plot", "save_plot"]

# How each is saved: with no date, and for a PNG packed lightly, which is most of its time.
# matplotlib writes into these, so it gets a copy.
FORMATS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 2}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}
DPI = 120
_WIDTHS = 2, 50  # inches


def plot(
    thing: object,
    ax: Axes | Figure | None = None,
    *,
    players: bool = False,
    map: Map | None = None,
    floor: str = "",
    overlays: Iterable[Overlay] = (),
    title: str | None = None,
    legend: bool | Literal["brief"] = True,
    zoom: bool = True,
    width: float | None = None,
    tokens: bool = True,
    walls: bool = True,
    save_ink: bool = False,
) -> Axes:
    """Draw a map, route, path, reach, options, odds or array of costs. Neither shows nor saves.

    With no `ax` it makes a pyplot figure of a fitting size, and an empty figure is resized to fit.
    `players` draws the players' version. `map` and `floor` say where an array of costs lies.
    `title` replaces the whole heading. On a map over 64 squares a side it closes in on a small
    answer, unless `zoom` is off. `width` makes the figure so many inches wide, with its words at
    their usual size. A "brief" legend leaves out the terrain. Without `tokens` there are no
    creatures or places, and without `walls` none is drawn over the map's own art.
    Coordinates are squares from the picture's top left corner.
    """
    if not isinstance(ax, Axes | Figure | None):
        raise QueryError(
            f"ax must be one matplotlib Axes, not a {type(ax).__name__}. "
            "To draw costs on a map, write plot(costs, map=...)."
        )
    if players:
        thing, map = _for_players(thing, map, floor)
    composition = compose(thing, map, floor).with_overlays(overlays)
    heading = (composition.map.title, composition.subtitle) if title is None else (title, "")
    figure = None
    if not isinstance(ax, Axes):
        figure = ax or _pyplot_figure()
        figure.set_layout_engine("none")
        ax = figure.add_axes((0.11, 0.1, 0.85, 0.79))
    if type(thing) is Odds:  # a plan is drawn on its map
        if figure:
            figure.set_size_inches(6.6, 4.2)
        rolled = f" In {thing.runs:,} simulated attempts." if thing.runs else ""
        subtitle = heading[1] and f"{heading[1]}. {thing.summary}{rolled}"
        draw_odds(ax, thing, heading[0], subtitle, bool(legend))
        return ax
    points = None if width is None else 72 * amount("width", width, *_WIDTHS)
    aspect = points and points / frame.MOST_HEIGHT
    layout = PanelLayout(composition.map, focus=composition.focus if zoom else (), aspect=aspect)
    if layout.partial and heading[1]:
        heading = heading[0], f"{heading[1]} (part of the map)"
    unit = frame.natural_unit(layout, points) if figure else frame.unit_in(ax, layout)
    board = Board(ax, layout, unit, Finish(tokens, walls, save_ink))
    composition.draw(board, brief=legend == "brief")
    frame.frame_panels(board)
    frame.show_sheet(ax, layout)
    if figure:
        frame.fit_figure(board, figure, *heading, bool(legend), points)
    else:
        frame.fit_axes(board, *heading, bool(legend))
    add_rulers(board)
    board.write_labels()
    return ax


def picture_bytes(thing: object, format: str = "png", *, dpi: float = DPI, **options: Any) -> bytes:
    """The picture as a "png", "svg" or "pdf" file's content. Takes the keywords of `plot`.

    The typical run of a play, a race or a chase can also be a "gif".
    """
    if format == "gif":
        return _animated(thing, **options)
    if format not in FORMATS:
        raise QueryError(f'There is no picture format "{format}". Choose png, svg or pdf.')
    figure = Figure(dpi=dpi)
    plot(thing, figure, **options)
    return rendered(figure, format)


def save_plot(thing: object, path: str | Path, **options: Any) -> None:
    """Write a PNG, SVG, PDF or GIF, by the name's ending. Takes the keywords of `plot`."""
    path = Path(path)
    format = path.suffix[1:].casefold()
    if format not in (*FORMATS, "gif"):
        endings = ".png, .svg, .pdf or .gif" if isinstance(thing, Played) else ".png, .svg or .pdf"
        raise FileError(f"{path} is not the name of a picture. End it in {endings}.")
    map = thing if isinstance(thing, Map) else options.get("map") or compose(thing).map
    if isinstance(map.backdrop, ArtFile):
        check_writable(path, reads=[map.backdrop.path])
    write_file(path, picture_bytes(thing, format, **options))


def rendered(figure: Figure, format: str, background: str = PAPER) -> bytes:
    """A figure as a file's content, at exactly its own size."""
    content = BytesIO()
    save_figure(figure, content, format=format, facecolor=background, **deepcopy(FORMATS[format]))
    return content.getvalue()


def save_figure(figure: Figure, target: Any, **options: Any) -> None:
    """Save all of a figure at its own resolution, whatever the user's settings for matplotlib."""
    whole = figure.bbox_inches.frozen() if rcParams["savefig.bbox"] else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # its box says so
        figure.savefig(target, dpi=figure.dpi, bbox_inches=whole, **options)


def staged(thing: object, players: bool, map: Map | None = None, floor: str = "") -> Composition:
    """The composition for a thing, as the game master or the players may see it."""
    if players:
        thing, map = _for_players(thing, map, floor)
    return compose(thing, map, floor)


def _animated(thing: object, players: bool = False, title: str | None = None, **_: Any) -> bytes:
    from gridsim.display.animation import as_gif

    if not isinstance(thing, Played):
        raise QueryError("Only a play, a race or a chase makes a GIF. Choose png, svg or pdf.")
    if players:
        _for_players(thing, None, "")
    return as_gif(thing, thing.map.title if title is None else title)


def _for_players(thing: object, map: Map | None, floor: str) -> tuple[object, Map | None]:
    if isinstance(thing, Push):
        raise QueryError("A shove has no players' version, as it is about an enemy.")
    if isinstance(thing, Played):
        raise QueryError("A simulation has no players' version, as it is about their enemies.")
    if isinstance(thing, Cover | CoverMap | Threats):
        return thing.for_players(), None
    if isinstance(thing, Asked):
        return as_players(thing), None
    if isinstance(thing, np.ndarray) and map and thing.shape == map.shape:
        return costs_as_players(thing, map, floor)
    return to_draw_for_players(thing) if isinstance(thing, Map) else thing, map


def _pyplot_figure() -> Figure:
    from matplotlib import pyplot

    return pyplot.figure()
