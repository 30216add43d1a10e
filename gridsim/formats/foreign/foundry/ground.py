"""Where on each level there is something to stand on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.words import listed
from gridsim.formats.foreign.drawn import enclosed
from gridsim.formats.foreign.foundry.levels import Level, nearest, surfaces
from gridsim.formats.foreign.foundry.regions import Region
from gridsim.formats.foreign.foundry.scene import Notice
from gridsim.formats.foreign.foundry.shapes import Canvas, Drawn
from gridsim.formats.foreign.foundry.stairs import drawing_mode, drawn_span
from gridsim.world.floor import Wall
from gridsim.world.regions import near
from gridsim.world.squares import Square
from gridsim.world.walls.barriers import segments

_HOLE = 1  # a drawing mode of the Levels module
_LEVEL = 2  # feet: a surface less than this above a level's bottom is its floor, and not a dais
_WHOLE = 0.9  # of the picture: a tile so large is mostly clear, and says nothing of the floor


def stated_ground(
    regions: Sequence[Region], levels: Sequence[Level], canvas: Canvas, notice: Notice
) -> tuple[list[Mask | None], NDArray[np.int16]]:
    """Each floor's surfaces, if it has any, and the heights of all the floors."""
    grounds: list[Mask | None] = [None] * len(levels)
    heights = np.stack([np.full(canvas.frame.shape, level.feet, np.int16) for level in levels])
    for height, region in surfaces(regions, levels, canvas.frame):
        floor = nearest(levels, height, region.levels)
        if floor is None:
            notice.leave_out("surface", "under the lowest level")
            continue
        inside, rise = canvas.covered(region.shapes), round(height - levels[floor].bottom)
        if rise < _LEVEL:
            ground = grounds[floor]
            grounds[floor] = inside if ground is None else ground | inside
        elif all(levels[floor].feet + rise < level.feet for level in levels[floor + 1 :]):
            heights[floor][inside] = np.maximum(heights[floor][inside], levels[floor].feet + rise)
    if grounds[0] is not None and (canvas.on_picture & ~grounds[0]).any():
        notice.said.append("the lowest level is taken to be ground beyond its surfaces too")
    return [canvas.on_picture, *grounds[1:]], heights


def with_guesses(
    stated: Sequence[Mask | None],
    levels: Sequence[Level],
    walls: Sequence[Sequence[Wall]],
    landings: Sequence[Square],
    tiles: Sequence[Drawn],
    canvas: Canvas,
    notice: Notice,
) -> list[Mask]:
    """Each floor's ground: as stated, or else the least guess that its stairs lead to."""
    street = next((n for n, level in enumerate(levels) if level.bottom > -_LEVEL), 0)
    frames = _frames(walls, canvas.frame.shape)
    grounds: list[Mask] = []
    guesses: dict[str, list[str]] = {}
    for floor, (level, ground) in enumerate(zip(levels, stated, strict=True)):
        ends = np.zeros(canvas.frame.shape, bool)
        for row, column, _ in (at for at in landings if at.floor == floor):
            ends[row, column] = True
        rooms = [wall for wall in walls[floor] if wall.points not in frames]
        # A street may be given a surface only where it passes over something.
        if ground is None or (0 < floor == street and not _bears(ground, rooms)):
            tiled = _tiled(tiles, level, canvas)
            own = tiled | enclosed(rooms, canvas.frame.shape)
            choices = [(own, f"what its walls enclose{' and its tiles cover' * bool(tiled.any())}")]
            if floor > street + 1:
                choices.append((own | grounds[-1], "the roof of the one beneath"))
            fitting = (
                (squares, words)
                for squares, words in choices
                if floor > street and squares.any() and not (ends & ~near(squares)).any()
            )
            ground, guess = next(fitting, (canvas.on_picture, "the whole picture"))
            guesses.setdefault(guess, []).append(f'"{level.name}"')
        grounds.append(ground & canvas.on_picture)
    notice.said += [
        f"the floor of {listed(names) if len(names) < 4 else f'each of {len(names)} levels'} is "
        f"taken to be {guess}"
        for guess, names in guesses.items()
    ]
    return grounds


def holes(drawings: Sequence[Drawn], levels: Sequence[Level], canvas: Canvas) -> Mask:
    """The Levels module's holes, indexed [floor, row, column]."""
    found = np.zeros((len(levels), *canvas.frame.shape), bool)
    for drawing in filter(is_hole, drawings):
        bottom, top = drawn_span(drawing, canvas.frame)
        # One that is drawn across two storeys opens only the floor between them.
        floors = [n for n, level in enumerate(levels) if bottom <= level.bottom <= top]
        found[floors[1:] or floors] |= canvas.covered([drawing.as_shape()])
    found[0] = False
    return found


def is_hole(drawing: Drawn) -> bool:
    return drawing_mode(drawing) == _HOLE


def _bears(ground: Mask, walls: Sequence[Wall]) -> bool:
    """Whether at least half of these walls stand on this ground, or at its edge."""
    middles = segments(walls).mean(axis=1).astype(int)
    column, row = middles.clip(0, np.subtract(ground.shape[::-1], 1)).T
    return 2 * int(near(ground)[row, column].sum()) >= len(middles)


def _tiled(tiles: Sequence[Drawn], level: Level, canvas: Canvas) -> Mask:
    """In the Levels module, an upper floor is the tiles at its height."""
    tiled = np.zeros(canvas.frame.shape, bool)
    for tile in tiles:
        if not tile.hidden and abs(drawn_span(tile, canvas.frame)[0] - level.bottom) < _LEVEL:
            inside = canvas.covered([tile.as_shape()])
            tiled |= inside & (inside.mean() < _WHOLE)
    return tiled


def _frames(walls: Sequence[Sequence[Wall]], shape: tuple[int, int]) -> set[object]:
    """The lines of the walls that edge the picture on every floor, and so make no room."""
    if len(walls) == 1:
        return set()
    edges = ((0, 0), (1, 0), (0, shape[1]), (1, shape[0]))
    return {
        line
        for line in set.intersection(*({wall.points for wall in floor} for floor in walls))
        if any(all(abs(point[axis] - edge) <= 1 for point in line) for axis, edge in edges)
    }
