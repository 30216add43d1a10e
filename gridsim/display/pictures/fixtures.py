"""Thin walls, doors, links and places."""

from collections import defaultdict

import numpy as np

from gridsim.base.words import figure
from gridsim.display.pictures import motifs
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.geometry import Segments, arc, beside, heading, joined, middles
from gridsim.display.pictures.ground import Ground
from gridsim.display.pictures.legend import Swatch
from gridsim.display.pictures.stamps import Motif, Points, moved
from gridsim.display.pictures.style import DOTTED, INK, PAPER, PURPLE, Layer
from gridsim.world.floor import Wall
from gridsim.world.secrets import marked
from gridsim.world.terrain import Door
from gridsim.world.walls import segments

_LINK_BOW = 0.12


def draw_walls(ground: Ground) -> None:
    """Thin walls, and doors both in them and filling squares."""
    board, layout = ground.board, ground.board.layout
    pieces: dict[Door | None, list[Segments]] = defaultdict(list)
    for index in layout.panels + layout.decks:
        kinds: dict[Door | None, list[Wall]] = defaultdict(list)
        for wall in board.map.floors[index].walls:
            kinds[wall.door and wall.door._replace(force=None)].append(wall)
        for door, walls in kinds.items():
            pieces[door].append(segments(walls) + layout.origins[index])
    if solid := pieces.pop(None, None):
        lines, width = joined(np.concatenate(solid)), max(0.13, 0.7 / board.unit)
        if board.map.backdrop:  # the art may be as dark as the ink
            width *= 0.7
            board.line("wall casings", lines, PAPER, 2.2 * width, Layer.WALLS, cap="round")
        board.line("thin walls", lines, INK, width, Layer.WALLS, cap="round")
        board.key("thin wall", Swatch(line=INK))
    for door, found in pieces.items():
        if door:
            _draw_doors(board, door, str(door), np.concatenate(found))

    frame = ground.walls | ground.where([each.door is not None for each in board.map.legend])
    for index in ground.looks:
        terrain = board.map.legend[index]
        if (
            terrain.door
            and ground.textured
            and (squares := (ground.terrain == index) & ground.here).any()
        ):
            east, south, west, north = (beside(np.pad(frame, 1), s)[1:-1, 1:-1] for s in range(4))
            upright = (north.astype(int) + south > east.astype(int) + west)[squares]
            half = np.where(upright[:, None], (0, 0.5), (0.5, 0))
            ends = np.stack([middles(squares) - half, middles(squares) + half], axis=1)
            facts = [terrain.door.state, *["secret"] * terrain.door.secret]
            unsaid = ", ".join(fact for fact in facts if fact not in f"closed {terrain.name}")
            name = f"{terrain.name} ({unsaid})" if unsaid else terrain.name
            _draw_doors(board, terrain.door, name, ends)


def _draw_doors(board: Board, door: Door, name: str, ends: Segments) -> None:
    """A leaf for about each square of a door's length, and a badge on it if it has one."""
    rows, columns = board.layout.shape
    x, y = ends.mean(axis=1).T
    ends = ends[(x >= 0) & (x <= columns) & (y >= 0) & (y <= rows)]
    if not len(ends):
        return
    run = ends[:, 1] - ends[:, 0]
    length = np.hypot(*run.T)
    count = length.round().clip(1, max(rows, columns)).astype(int)
    owner = np.repeat(np.arange(len(ends)), count)
    share = (np.arange(len(owner)) - (count.cumsum() - count)[owner] + 0.5) / count[owner]
    centres = ends[owner, 0] + share[:, None] * run[owner]
    angle = np.degrees(np.arctan2(run[:, 1], run[:, 0])).round() % 180
    shapes = np.column_stack([angle, (length / count).clip(0.3).round(1)])[owner]
    leaf, badge = motifs.door(door), motifs.door_badge(door)
    stamps = [
        (moved(leaf, *shape), centres[(shapes == shape).all(axis=1)])
        for shape in np.unique(shapes, axis=0)
    ]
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
