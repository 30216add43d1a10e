"""The typical run in motion: as a GIF, or with controls in a page or a notebook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from PIL import Image

from gridsim.base.limits import MAX_FRAMES
from gridsim.display import html
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.labels import literal, plain
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Points, Stamps, moved, svg_path
from gridsim.display.pictures.composition import compose
from gridsim.display.pictures.maps.tokens import token
from gridsim.display.pictures.style import DOTTED, INK, PAPER, RED
from gridsim.display.plotting import plot, rendered
from gridsim.rounds.answers import Played, StoryTurn

_GIF = html.Size(7, 110)
_CAPTION = 0.62  # inches, for three lines
_LETTERS_AN_INCH = 12
_MOST_STRIDES = 6  # frames of one move
_STRIDE, _ATTACK, _MOVE, _ENDS = 80, 700, 1100, 2500  # milliseconds
_MOST_KEYS = 24


class Frame(NamedTuple):
    """The table after one turn. Points are the middles of tokens."""

    caption: str
    spots: dict[str, Points]  # of those who are on the map
    prone: frozenset[str]
    who: str = ""
    trail: Points = np.empty((0, 2))
    target: str = ""


class Stage:
    """The map with no one on it, and where each token goes on that picture."""

    def __init__(self, played: Played, size: html.Size, title: str) -> None:
        self._played, self.figure = played, Figure(dpi=size.dpi)
        lifted = tuple(replace(each, at=None) for each in played.map.creatures)
        composition = compose(played)._replace(
            map=replace(played.map, creatures=lifted), overlays=(self,)
        )
        self.ax = plot(composition, self.figure, title=title, width=size.width, legend="brief")

    def draw(self, board: Board) -> None:
        """As an overlay, it learns the sheet, and puts each token in the legend."""
        self._layout, self.line = board.layout, 0.12 * board.at_least(16)
        everyone = [each for each in self._played.map.creatures if each.at]
        self.tokens = {each.name: token(board, each) for each in everyone}
        for each in everyone[:_MOST_KEYS]:
            fitted = moved(
                self.tokens[each.name], scale=1.15 / board.at_least(11 / each.span) / each.span
            )
            board.key(each.name, Swatch(motif=fitted))

    def frames(self) -> Iterator[Frame]:
        map = self._played.map

        def points(name: str, squares: Sequence[Any]) -> Points:
            return self._layout.centres(list(squares), map.creature(name).span)

        present = [each for each in map.creatures if each.at and each.enters == 1]
        spots = {each.name: points(each.name, [each.at])[0] for each in present}
        prone = frozenset(each.name for each in present if each.prone)
        yield Frame("The start of a typical run.", _in_view(spots), prone)
        for turn in _turns(self._played):
            trail = points(turn.who, [map.locate(name) for name in turn.path])
            spots = {name: spot for name, spot in spots.items() if name != turn.who}
            spots |= {turn.who: points(turn.who, [turn.after.at])[0]} if turn.after.at else {}
            prone = prone | {turn.who} if turn.after.prone else prone - {turn.who}
            caption = f"Round {turn.round}. {turn.who} {turn.words}"
            trail = trail[np.isfinite(trail[:, 0])]
            yield Frame(caption, _in_view(spots), prone, turn.who, trail, turn.target or "")


def as_gif(played: Played, title: str) -> bytes:
    stage = Stage(played, _GIF, title)
    figure, ax, frames = stage.figure, stage.ax, list(stage.frames())
    _make_room_below(stage)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    ground = canvas.copy_from_bbox(figure.bbox)
    caption = figure.text(0.5, _CAPTION / figure.get_figheight(), "", ha="center", va="top")
    width = stage.line * 72 / figure.dpi * ax.bbox.width / np.ptp(ax.get_xlim())

    def picture(frame: Frame, spots: dict[str, Points], trail: Points, aim: Points) -> Image.Image:
        canvas.restore_region(ground)
        for points, colour, dashes in ((trail, INK, ()), (aim, RED, DOTTED)):
            line = Line2D(*points.T, color=colour, linewidth=width, dashes=dashes or (1, 0))
            line.set_path_effects([withStroke(linewidth=1.8 * width, foreground=PAPER)])
            line.set(transform=ax.transData, figure=figure)
            ax.draw_artist(line)
        motifs = (moved(stage.tokens[name], 90 * (name in frame.prone)) for name in spots)
        tokens = Stamps(zip(motifs, spots.values(), strict=True))
        tokens.set(transform=ax.transData)
        ax.draw_artist(tokens)
        letters = int(_LETTERS_AN_INCH * _GIF.width)
        words = fill(plain(frame.caption, 3 * letters), letters, max_lines=3, placeholder="…")
        caption.set(text=words, size=10, color=INK, **literal(words))
        figure.draw_artist(caption)
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

    def pictures() -> Iterator[tuple[Image.Image, int]]:
        strides = min(_MOST_STRIDES, MAX_FRAMES // len(frames) - 1)
        for frame in frames:
            spots, trail = frame.spots, frame.trail
            for step in np.unique(np.linspace(0, len(trail) - 1, strides + 1)[:-1].astype(int)):
                if len(trail) > 1:
                    walking = spots | {frame.who: trail[step]}
                    yield picture(frame, walking, trail[: step + 1], trail[:0]), _STRIDE
            aim = np.reshape([spots[e] for e in (frame.who, frame.target) if e in spots], (-1, 2))
            ends = frame is frames[0] or frame is frames[-1]
            wait = _ENDS if ends else _MOVE if len(trail) > 1 else _ATTACK
            yield picture(frame, spots, trail, aim), wait

    # One palette for all, from a picture with every token and both lines in it.
    everyone = {name: np.array([1.0 + n % 8, 1 + n // 8]) for n, name in enumerate(stage.tokens)}
    corners = np.array([(0, 0), (ax.get_xlim()[1], ax.get_ylim()[0])])
    palette = picture(frames[0], everyone, corners[:0], corners).quantize(
        255, Image.Quantize.FASTOCTREE
    )
    indexed = (
        (each.quantize(palette=palette, dither=Image.Dither.NONE), ms) for each, ms in pictures()
    )
    (first, *rest), waits = zip(*indexed, strict=True)
    content = BytesIO()
    first.save(
        content,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=list(waits),
        loop=0,
        optimize=False,
    )
    return content.getvalue()


def as_player(played: Played, sizes: Sequence[html.Size]) -> str:
    """HTML with a picture of each size, the widest first, of which the page shows one."""
    stages = [_as_data(Stage(played, size, "")) for size in sizes]
    return html.rendered("run.html", stages=stages, story=played.story)


def _turns(played: Played) -> list[StoryTurn]:
    """Up to the first round after which no one moves again."""
    turns = [turn for round in played.story for turn in round]
    last = max((turn.round for turn in turns if len(turn.path) > 1), default=0)
    last = max(last, *(each.enters for each in played.cast))
    return [turn for turn in turns if turn.round <= last + 1][: MAX_FRAMES - 1]


def _in_view(spots: dict[str, Points]) -> dict[str, Points]:
    return {name: spot for name, spot in spots.items() if np.isfinite(spot).all()}


def _make_room_below(stage: Stage) -> None:
    wide, high = stage.figure.get_size_inches()
    left, bottom, width, height = stage.ax.get_position(original=True).bounds
    share = high / (high + _CAPTION)
    stage.figure.set_size_inches(wide, high + _CAPTION)
    stage.ax.set_position((left, 1 - share * (1 - bottom), width, height * share))


def _as_data(stage: Stage) -> dict[str, Any]:
    source = html.data_url(rendered(stage.figure, "png"))
    (left, bottom), (right, top) = stage.ax.transData.inverted().transform(
        stage.figure.bbox.get_points()
    )
    numbers = {name: number for number, name in enumerate(stage.tokens)}
    frames = [
        {
            "caption": plain(frame.caption, 1000),
            "spots": [
                frame.spots[name].tolist() if name in frame.spots else None for name in numbers
            ],
            "prone": [numbers[name] for name in sorted(frame.prone)],
            "who": numbers.get(frame.who),
            "trail": frame.trail.tolist(),
            "target": numbers.get(frame.target),
        }
        for frame in stage.frames()
    ]
    return {
        "source": source,
        "view": f"{left:.3f} {top:.3f} {right - left:.3f} {bottom - top:.3f}",
        "line": round(stage.line, 3),
        "tokens": list(map(_as_paths, stage.tokens.values())),
        "frames": frames,
    }


def _as_paths(motif: Motif) -> list[dict[str, Any]]:
    """The attributes of SVG paths."""
    return [
        {
            "d": svg_path(path),
            "fill": fill or "none",
            "stroke": ink or "none",
            "stroke-width": round(width, 3),
        }
        for path, fill, ink, width in motif
    ]
