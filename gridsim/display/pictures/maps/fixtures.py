"""Thin walls, doors, links and places."""

from collections import defaultdict

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from gridsim.base.arrays import ranges
from gridsim.base.words import figure
from gridsim.display.captions import wall_caption
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.geometry import Segments, arc, beside, heading, joined, middles
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Points, Stroke, box, moved
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.maps.ground import GroundLayers, trace
from gridsim.display.pictures.style import (
    DOTTED,
    EARTH,
    FAINT_INK,
    GREEN,
    INK,
    PAPER,
    PURPLE,
    RED,
    SKY,
    TEXTURES_FROM,
    WOOD,
    Layer,
)
from gridsim.world.floor import PLAIN_WALL, Wall, by_kind
from gridsim.world.secrets.seeming import marked
from gridsim.world.terrain import Door
from gridsim.world.walls.barriers import segments

ONE_WAY = moved(moved(motifs.ARROW, 90, scale=0.8), y=0.2)
_LINK_BOW = 0.12


def draw_walls(ground: GroundLayers) -> None:
    """Thin walls, and doors both in them and filling squares."""
    board, layout = ground.board, ground.board.layout
    on_art = [0] if ground.art.any() else []
    if board.finish.walls:
        _draw_thin_walls(ground, on_art, on_art=True)
    _draw_thin_walls(ground, [n for n in layout.panels + layout.decks if n not in on_art])
    _draw_door_squares(ground)


def _draw_thin_walls(ground: GroundLayers, floors: list[int], on_art: bool = False) -> None:
    board = ground.board
    pieces: dict[Wall, list[Segments]] = defaultdict(list)
    for index in floors:
        for kind, walls in by_kind(board.map.floors[index].walls).items():
            pieces[kind].append(segments(walls) + board.layout.origins[index])
    doors: dict[Door, list[Segments]] = defaultdict(list)
    # The full walls over the ends of the others, and curtains over everything.
    for kind in sorted(pieces, key=lambda kind: (not kind.bars_way, kind == PLAIN_WALL)):
        if kind.door:
            doors[kind.door._replace(force=None)] += pieces[kind]
        else:
            _draw_lines(ground, kind, np.concatenate(pieces[kind]), on_art)
    for door, found in doors.items():
        _draw_doors(board, door, str(door), np.concatenate(found), on_art)
    if one_way := [ends for kind, found in pieces.items() if kind.one_way for ends in found]:
        _draw_arrows(board, np.concatenate(one_way))


def _draw_door_squares(ground: GroundLayers) -> None:
    board, drawn = ground.board, ground.here & ~ground.left_to_art(ground.here)
    frame = ground.walls | ground.where([each.door is not None for each in board.map.legend])
    for index in ground.looks:
        terrain = board.map.legend[index]
        if (
            terrain.door
            and ground.textured
            and (squares := (ground.terrain == index) & drawn).any()
        ):
            east, south, west, north = (beside(np.pad(frame, 1), s)[1:-1, 1:-1] for s in range(4))
            upright = (north.astype(int) + south > east.astype(int) + west)[squares]
            half = np.where(upright[:, None], (0, 0.5), (0.5, 0))
            ends = np.stack([middles(squares) - half, middles(squares) + half], axis=1)
            facts = [terrain.door.state, *["secret"] * terrain.door.secret]
            unsaid = ", ".join(fact for fact in facts if fact not in f"closed {terrain.name}")
            name = f"{terrain.name} ({unsaid})" if unsaid else terrain.name
            _draw_doors(board, terrain.door, name, ends)


def _draw_lines(ground: GroundLayers, kind: Wall, ends: Segments, on_art: bool) -> None:
    """Each kind has a pattern of its own, as well as a colour."""
    board = ground.board
    lines, width = joined(ends), max(0.13, 0.7 / board.unit)
    kind = kind._replace(one_way=False)
    if kind.is_solid:
        if on_art:
            trace(board, "thin walls", lines)
        else:
            board.line("thin walls", lines, INK, width, Layer.WALLS, cap="round")
        board.key("thin wall", Swatch(line=INK))
        return
    motif = wall_pattern(kind)
    centres, shapes = _by_the_square(board, lines, 180)
    if board.unit < TEXTURES_FROM:
        board.line(kind.noun, lines, motif[0].fill or motif[0].ink or INK, width, Layer.WALLS)
    else:
        board.stamp(kind.noun, _turned(_slim(motif, on_art), centres, shapes), Layer.WALLS)
    board.key(wall_caption(kind, ground.rules), Swatch(motif=motif))


def wall_pattern(kind: Wall) -> Motif:
    """One square's length of it, lying from left to right."""
    if not kind.bars_way:
        x = np.linspace(-0.5, 0.5, 25)
        folds = Path(np.column_stack([x, 0.08 * np.sin(6 * np.pi * x)]))
        return (Stroke(folds, None, RED if kind.bars_sight else GREEN, 0.06),)

    def bar(left: float, right: float, half: float, fill: str) -> Stroke:
        return Stroke(box(left, -half, right, half), fill, INK, 0.03)

    if kind.height is None:
        glass = bar(-0.5, 0.5, 0.08, SKY)
        if kind.cover == "three-quarters":
            return glass, bar(-0.5, -0.14, 0.08, INK), bar(0.14, 0.5, 0.08, INK)
        return glass, *(bar(x - 0.02, x + 0.02, 0.08, INK) for x in (-0.3, 0, 0.3) if kind.cover)
    half = 0.06 if kind.is_low else 0.1
    if kind.noun == "fence":
        posts = (bar(x - half, x + half, half + 0.03, EARTH) for x in (-0.25, 0.25))
        return bar(-0.5, 0.5, 0.025, WOOD), *posts
    stone = "#cfc8bb" if kind.is_low else FAINT_INK
    return tuple(bar(x, x + 1 / 3, half, stone) for x in (-1 / 2, -1 / 6, 1 / 6))


def _draw_arrows(board: Board, ends: Segments) -> None:
    """The way through one-way walls and doors, on the side that it leads to."""
    centres, shapes = _by_the_square(board, ends, 360)
    shapes[:, 1] = 1
    board.stamp("one way", _turned(ONE_WAY, centres, shapes), Layer.WALLS)
    board.key("one way", Swatch(motif=ONE_WAY, line=INK))


def _by_the_square(board: Board, ends: Segments, turn: int) -> tuple[Points, Points]:
    """Lines cut into lengths of about a square: their middles, and their angles and lengths."""
    rows, columns = board.layout.shape
    ends = ends[((ends.max(axis=1) >= 0) & (ends.min(axis=1) <= (columns, rows))).all(axis=1)]
    run = ends[:, 1] - ends[:, 0]
    length = np.hypot(*run.T)
    count = length.round().clip(1, 2 * max(rows, columns)).astype(int)
    owner, part = ranges(count)
    share = (part + 0.5) / count[owner]
    angle = np.degrees(np.arctan2(run[:, 1], run[:, 0])).round() % turn
    shapes = np.column_stack([angle, (length / count).clip(0.3, 3).round(1)])[owner]
    return ends[owner, 0] + share[:, None] * run[owner], shapes


def _slim(motif: Motif, on_art: bool) -> Motif:
    """Half as thick over art, which has a door or a window of its own there."""
    if not on_art:
        return motif
    half = Affine2D().scale(1, 0.5)
    return tuple(s._replace(path=s.path.transformed(half), width=0.6 * s.width) for s in motif)


def _turned(motif: Motif, centres: Points, shapes: Points) -> list[tuple[Motif, Points]]:
    return [
        (moved(motif, *shape), centres[(shapes == shape).all(axis=1)])
        for shape in np.unique(shapes, axis=0)
    ]


def _draw_doors(board: Board, door: Door, name: str, ends: Segments, on_art: bool = False) -> None:
    """A leaf for about each square of a door's length, and a badge on it if it has one."""
    centres, shapes = _by_the_square(board, ends, 180)
    if not len(centres):
        return
    leaf, badge = motifs.door(door), motifs.door_badge(door)
    stamps = _turned(_slim(leaf, on_art and door.shut), centres, shapes)
    board.stamp(f"door: {door}", [*stamps, (badge, centres)], Layer.WALLS)
    board.reserve(centres[:2000], 0.4, 3)
    board.key(name, Swatch(motif=leaf + badge))


def draw_links(board: Board) -> None:
    """Each link as a dotted curve between two rings, with an arrow if it goes one way."""
    size = board.at_least(12)
    curves: list[Points] = []
    marks: list[tuple[Motif, Points]] = []
    for link in board.map.links:
        ends = board.layout.centres([link.start, link.end])
        shown = ends[np.isfinite(ends).all(axis=1)]
        if not len(shown):
            continue
        marks.append((motifs.LINK_END, shown))
        board.reserve(shown, 0.3 * size)
        board.label(
            f"{marked(link.name, link.secret)}, {figure(link.feet)} ft", shown[0], 0.35 * size
        )
        if len(shown) == 2:
            if not board.layout.together(link.start, link.end):
                board.label(link.name, shown[1], 0.35 * size)
            curves.append(curve := link_curve(*ends))
            if link.one_way:
                marks.append((moved(motifs.ARROW, heading(curve[7], curve[9])), curve[8]))
    if curves:
        board.line("link casings", np.array(curves), PAPER + "80", 0.13 * size, Layer.WALLS)
        board.line("links", np.array(curves), PURPLE, 0.07 * size, Layer.WALLS, DOTTED)
    if marks:
        board.stamp("link ends", marks, Layer.NUMBERS, size)
        board.key("link", Swatch(motif=motifs.LINK_END, line=PURPLE, dashes=DOTTED))


def link_curve(start: Points, end: Points) -> Points:
    """The line of a link, or of a step from one panel to another."""
    length = max(1.0, float(np.hypot(*(end - start))))
    headroom = min(start[1], end[1]) / length  # it must not bulge off the top of the sheet
    return arc(start, end, _LINK_BOW if headroom > _LINK_BOW else -_LINK_BOW)


def draw_places(board: Board) -> None:
    size = board.at_least(12)
    points = board.layout.centres(list(board.map.places.values()))
    for name, point in zip(board.map.places, points, strict=True):
        board.label(marked(name, name in board.map.secret_places), point, 0.4 * size)
    points = points[np.isfinite(points).all(axis=1)]
    if len(points):
        # Off the middle, if a number or a token is there.
        busy = board.numbered[tuple(points[:, ::-1].astype(int).T)] | ~board.is_free(points)
        aside = moved(motifs.PLACE, scale=0.5, x=-0.32, y=-0.32)
        stamps = [(motifs.PLACE, points[~busy]), (aside, points[busy])]
        board.stamp("places", stamps, Layer.TOKENS, size)
        board.reserve(points, 0.36 * size)
        board.key("place", Swatch(motif=motifs.PLACE))
