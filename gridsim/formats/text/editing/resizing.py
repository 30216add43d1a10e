"""Adding rows and columns at a map's edges, or taking them away."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SIDE
from gridsim.formats.text.editing.areas import area_entries, moved_block, shift
from gridsim.formats.text.editing.creatures import at_squares, lines_of
from gridsim.formats.text.editing.draft import Draft, Patch, edited
from gridsim.formats.text.editing.heights import block_text, set_heights
from gridsim.formats.text.editing.items import restated
from gridsim.formats.text.editing.pictures import alignment, redraw, rows_of, symbols_of
from gridsim.formats.text.editing.settings import state_art
from gridsim.formats.text.editing.terrain import standing, symbols
from gridsim.formats.text.editing.walls import cut
from gridsim.formats.text.floors.drawing import as_feet, is_level
from gridsim.formats.text.floors.pictures import rows_over
from gridsim.formats.text.floors.terrain import having, walkable
from gridsim.formats.text.places import LINK_KEYS
from gridsim.formats.text.syntax.secrecy import split_secrecy
from gridsim.formats.text.syntax.sections import Section
from gridsim.formats.text.walls.reading import FREE_LINE
from gridsim.formats.text.writer import square_text
from gridsim.world.art import ArtFile
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.shapes import Block
from gridsim.world.squares import SQUARE_FEET, Square, column_name
from gridsim.world.terrain import Surface


class Margins(NamedTuple):
    """The squares added at each edge. A negative number takes them away."""

    top: int = 0
    right: int = 0
    bottom: int = 0
    left: int = 0

    def shape(self, map: Map) -> tuple[int, int]:
        return map.shape[0] + self.top + self.bottom, map.shape[1] + self.left + self.right

    def moved(self, square: Square) -> Square:
        return Square(square.row + self.top, square.column + self.left, square.floor)

    def round(self, layer: NDArray[Any], fill: str | None = None) -> NDArray[Any]:
        """A layer with these margins, which with no `fill` repeat its edges."""
        top, right, bottom, left = (max(-each, 0) for each in self)
        kept = layer[top : len(layer) - bottom, left : layer.shape[1] - right]
        widths = np.maximum([(self.top, self.bottom), (self.left, self.right)], 0)
        return (
            np.pad(kept, widths, "edge")
            if fill is None
            else np.pad(kept, widths, constant_values=fill)
        )


def resize(draft: Draft, margins: Margins) -> Draft:
    """New squares are rock round a dungeon, open ground elsewhere, and air on upper floors."""
    map = draft.pictured
    rows, columns = shape = margins.shape(map)
    kept = Margins(*(min(each, 0) for each in margins)).shape(map)
    if min(kept) < 1:
        raise MapError("That would leave nothing of the map.")
    if max(shape) > MAX_SIDE:
        raise LimitError(f"{columns}x{rows} is over the limit of {MAX_SIDE} x {MAX_SIDE} squares.")
    for square, what in standing(map):
        row, column, _ = margins.moved(square)
        if not (0 <= row < rows and 0 <= column < columns):
            raise MapError(f"That would cut off {what}, at {map.name(square)}. Move it first.")
    if not any(margins):
        return draft
    solid = having(map.floors[0].terrain, map.legend, Surface.WALL)
    rim = np.concatenate([solid[0], solid[-1], solid[:, 0], solid[:, -1]])
    fills = ["#" if rim.mean() > 0.5 else ".", *"_" * (len(map.floors) - 1)]
    wanted = [margins.round(symbols(draft, n), fill) for n, fill in enumerate(fills)]
    heights = [margins.round(floor.heights) for floor in map.floors]

    def patches(draft: Draft) -> Iterator[Patch]:
        for in_place in (True, False):
            patch = Patch(draft)
            for index, floor in enumerate(map.floors):
                levels = np.where(is_level(heights[index]), heights[index] // SQUARE_FEET, 0)
                for kind, cells in (("terrain", wanted[index]), ("levels", levels.astype(str))):
                    if section := draft.document.find(kind, floor.name):
                        _resize_picture(patch, section, cells.tolist(), margins, in_place)
                if section := draft.document.find("elevation", floor.name):
                    lines = [row.number for row in rows_over(section, alignment(draft), None)]
                    redraw(patch, section, lines, as_feet(heights[index]))
            _move_blocks(patch, margins)
            _move_walls(patch, margins)
            if margins.top or margins.left:
                _move_the_rest(patch, margins)
            if isinstance(art := map.backdrop, ArtFile) and not art.fault():
                state_art(
                    patch, _moved_art(art, map, margins), draft.source and draft.source.parent
                )
            yield patch

    def meant(after: Draft) -> bool:
        moved = [replace(each, at=each.at and margins.moved(each.at)) for each in map.creatures]
        return (
            len(after.map.floors) == len(wanted)
            and all(np.array_equal(symbols(after, n), each) for n, each in enumerate(wanted))
            and list(after.map.creatures) == moved
        )

    after = edited(draft, patches, meant)
    # A ramp that was cut short has another slope, and a block stops at the old edge.
    for index, floor in enumerate(after.pictured.floors):
        ground = walkable(floor.terrain, after.pictured.legend)
        after = set_heights(
            after, index, ground & (floor.heights != heights[index]), heights[index]
        )
    return after


def _resize_picture(
    patch: Patch, section: Section, cells: list[list[str]], margins: Margins, in_place: bool
) -> None:
    draft = patch.draft
    if not in_place:
        lines = [line for line, _ in symbols_of(draft, section)]
        redraw(patch, section, lines, ["".join(row) for row in cells])
        return
    rows = rows_of(draft, section)
    model = max(rows, key=lambda row: len(row.cells))
    frame = re.match(r"\s*[|\u2502\u2551](?=\s|$)|", model.tail)
    spare = model._replace(line=0, cells=[], gaps=[], tail=frame[0] if frame else "")
    for row in rows:  # what was beside a row that goes may be the key
        patch.put(row.line, *filter(str.strip, [row.tail] * (row.tail != spare.tail)))
    for index, new in enumerate(cells):
        old = index - margins.top
        row = rows[old] if 0 <= old < len(rows) else spare
        typed = dict(enumerate(row.cells, margins.left))
        text = row._replace(head=_numbered(row.head, index + 1)).text(
            [typed.get(column, cell).strip() or cell for column, cell in enumerate(new)],
            -margins.left,
        )
        if row.line:
            patch.put(row.line, text)
        else:
            patch.insert(rows[0].line - 1 if old < 0 else rows[-1].line, text)
    letters, more = (_letters(len(each), model.gap) for each in (model.cells, cells[0]))
    for line in (rows[0].line - 1, rows[-1].line + 1):
        ruler = "".join(draft.lines[line : line + 1])
        if line > section.line and ruler.lstrip(" \t>|").startswith(letters):
            patch.put(line, ruler.replace(letters, more, 1))


def _numbered(head: str, number: int) -> str:
    """A row's label, changed to another number in the same room."""
    return re.sub(r" *[0-9]+", lambda label: str(number).rjust(len(label[0])), head, count=1)


def _letters(columns: int, gap: str) -> str:
    names = [column_name(column)[-len(gap) - 1 :] for column in range(columns)]
    return "".join(name + gap[len(name) - 1 :] for name in names).rstrip(gap)


def _clipped(block: Block, margins: Margins, map: Map) -> Block | None:
    return moved_block(block, margins.top, margins.left, margins.shape(map))


def _move_blocks(patch: Patch, margins: Margins) -> None:
    draft, map = patch.draft, patch.draft.map
    names = set()
    for entry in reversed(draft.entries("heights")):
        old = draft.grid.block_of(entry)
        new = _clipped(old, margins, map)
        shortened = new and new != Block(*(margins.moved(each) for each in old))
        if not new or new in names or (shortened and " to " in entry.value and not new.first.floor):
            patch.replace(entry)
        elif new != old:
            patch.rewrite(entry, name=block_text(map, new))
        names.add(new)

    entries = {entry.line: entry for entry in area_entries(draft)}
    for area in map.areas:
        shift(patch, entries[area.line], area, margins.top, margins.left, margins.shape(map))


def _move_walls(patch: Patch, margins: Margins) -> None:
    draft, map = patch.draft, patch.draft.map
    rows, columns = margins.shape(map)
    blank = np.zeros((rows, columns), np.uint8)
    resized = Map(tuple(replace(floor, terrain=blank) for floor in map.floors))

    def moved(_: int, piece: Wall) -> Wall | None:
        points = tuple(
            (round(x + margins.left, 9), round(y + margins.top, 9)) for x, y in piece.points
        )
        (left, top), (right, bottom) = np.min(points, axis=0), np.max(points, axis=0)
        gone = max(right, left + 1e-9) <= 0 or max(bottom, top + 1e-9) <= 0
        gone |= min(left, right - 1e-9) >= columns or min(top, bottom - 1e-9) >= rows
        return None if gone else piece._replace(points=points)

    for entry in draft.entries("walls"):
        old = None if FREE_LINE.fullmatch(entry.name) else draft.grid.block_of(entry)
        new = old and Block(margins.moved(old.first), margins.moved(old.last))
        if not (old and new and new == _clipped(old, margins, map)):
            cut(patch, entry, moved, resized)
        elif new != old:
            patch.rewrite(entry, name=block_text(map, new))


def _move_the_rest(patch: Patch, margins: Margins) -> None:
    draft, map = patch.draft, patch.draft.map
    for entry, square in zip(draft.entries("places"), map.places.values(), strict=True):
        typed = split_secrecy(entry.value)[0]
        patch.rewrite(
            entry, value=entry.value.replace(typed, square_text(map, margins.moved(square)), 1)
        )
    for entry, members in lines_of(draft):
        squares = [each.at and margins.moved(each.at) for each in members]
        patch.rewrite(entry, value=at_squares(map, entry, squares))
    for entry, link in zip(draft.entries("links"), map.links, strict=True):
        ends = {"from": margins.moved(link.start), "to": margins.moved(link.end)}
        patch.rewrite(entry, value=restated(map, entry.value, LINK_KEYS, ends))


def _moved_art(art: ArtFile, map: Map, margins: Margins) -> ArtFile:
    art = art.stretched_over(map.shape)
    assert art.grid
    (across, down), (x, y) = art.grid, art.offset
    offset = round(x - across * margins.left, 4), round(y - down * margins.top, 4)
    return replace(art, offset=offset)
