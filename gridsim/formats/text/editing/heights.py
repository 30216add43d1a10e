"""Setting heights: in a floor's picture of them where that will do, and otherwise by blocks."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from gridsim.base.arrays import Mask
from gridsim.base.errors import MapError
from gridsim.base.limits import MAX_HEIGHT
from gridsim.base.numbers import whole_number
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, Unpatchable, alike, edited
from gridsim.formats.text.editing.pictures import alignment, draw
from gridsim.formats.text.floors.drawing import as_picture, is_level
from gridsim.formats.text.floors.heights import UNSET, Heights, lay_block
from gridsim.formats.text.floors.pictures import rows_over
from gridsim.formats.text.floors.reading import pictured_heights
from gridsim.formats.text.floors.terrain import walkable
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.sections import Definition, Section, uncommented
from gridsim.formats.text.writer import floor_suffix
from gridsim.world.map import Map
from gridsim.world.shapes import Block, Window, blocks_of
from gridsim.world.squares import SQUARE_FEET, Square, block_name

_CELL = re.compile(r" *[^\s,;|\u2502]+(?: (?:ft|feet)\b)?")
_MOST_BLOCKS = 6  # for one stroke: more are easier to read as a picture


def set_heights(draft: Draft, floor: int, stroke: Mask, feet: ArrayLike) -> Draft:
    """Put some squares of a floor at a height, or each at its own."""
    before = draft.pictured.floors[floor].heights
    wanted = _in_range(np.where(stroke, feet, before))
    if np.array_equal(wanted, before):
        return draft

    def patches(draft: Draft) -> Iterator[Patch]:
        for in_picture in (True, False):
            state_heights(patch := Patch(draft), floor, stroke, wanted, in_picture)
            yield patch

    return _with_heights(draft, patches, floor, stroke, wanted)


def lay_ramp(draft: Draft, start: Square, end: Square, low: int, high: int) -> Draft:
    """A ramp over the block between two squares, rising the longer way from `low` at `start`."""
    down, across = end.row - start.row, end.column - start.column
    ways = ("west", "east")[across > 0], ("north", "south")[down > 0]
    _in_range([low, high])
    ramp = f"{low} to {high} {ways[abs(down) > abs(across)]}"
    block = Block.between(start, end._replace(floor=start.floor))
    wanted = draft.pictured.floors[start.floor].heights.copy()
    lay_block(wanted[block.window], ramp)
    stroke = np.zeros(wanted.shape, bool)
    stroke[block.window] = True

    def patches(draft: Draft) -> Iterator[Patch]:
        _drop_blocks(patch := Patch(draft), start.floor, stroke)
        patch.add("heights", f"{block_text(draft.map, block)}: {ramp}")
        yield patch

    return _with_heights(draft, patches, start.floor, stroke, wanted)


def state_heights(
    patch: Patch, floor: int, stroke: Mask, wanted: Heights, in_picture: bool
) -> None:
    """Patch the text so that these squares of a floor have the heights wanted."""
    left = stroke.copy()
    uncovered = stroke & ~_drop_blocks(patch, floor, stroke)
    if in_picture:
        with suppress(Unpatchable):
            left &= ~_draw(patch, floor, uncovered, wanted)
    map = patch.draft.map
    patch.add(
        "heights",
        *(f"{block_text(map, block)}: {feet}" for block, feet in _blocks(left, wanted, floor)),
    )


def unstated(draft: Draft, floor: int) -> Mask:
    """The walls and gaps of a floor that the text gives no height."""
    name, nothing = draft.map.floors[floor].name, np.zeros(draft.map.shape, bool)
    if flat_entry(draft, floor):
        return nothing
    pictured = pictured_heights(draft.document, name, alignment(draft), draft.legend, nothing)
    unset: Mask = pictured == UNSET
    for _, block in _stated_blocks(draft, floor):
        unset[block] = False
    return unset


def flat_entry(draft: Draft, floor: int) -> Definition | None:
    """The line of [floors] that gives a floor its one height."""
    name = draft.map.floors[floor].name.casefold()
    entries = draft.entries("floors")
    return next((each for each in entries if unescape(each.name).casefold() == name), None)


def block_text(map: Map, block: Block) -> str:
    return block_name(*block) + floor_suffix(map, block.first.floor)


def _in_range(feet: ArrayLike) -> Heights:
    for extreme in (np.min(feet), np.max(feet)):
        whole_number("A height", extreme.item(), -MAX_HEIGHT, MAX_HEIGHT, MapError)
    return np.asarray(feet, np.int16)


def _with_heights(
    draft: Draft, patches: Patches, floor: int, stroke: Mask, wanted: Heights
) -> Draft:
    before = draft.pictured
    counts = stroke | walkable(before.floors[floor].terrain, before.legend)

    def meant(after: Draft) -> bool:
        if after.map.floors[floor].name != before.floors[floor].name:
            raise MapError("That would sink one floor below another. Keep each above the last.")
        # A pit that is drawn below its rim becomes ground, so the legend may change.
        return alike(before, after.pictured, "floors", "legend") and np.array_equal(
            after.pictured.floors[floor].heights[counts], wanted[counts]
        )

    return edited(draft, patches, meant)


def _stated_blocks(draft: Draft, floor: int) -> Iterator[tuple[Definition, Window]]:
    for entry in draft.entries("heights"):
        if (block := draft.grid.block_of(entry)).first.floor == floor:
            yield entry, block.window


def _drop_blocks(patch: Patch, floor: int, stroke: Mask) -> Mask:
    """Remove the blocks that lie wholly within a stroke. Returns the squares of the others."""
    covered = np.zeros_like(stroke)
    for entry, block in _stated_blocks(patch.draft, floor):
        if stroke[block].all():
            patch.replace(entry)
        else:
            covered[block] = True
    return covered


def _blocks(squares: Mask, heights: Heights, floor: int) -> list[tuple[Block, int]]:
    return [
        (block, feet)
        for feet in np.unique(heights[squares]).tolist()
        for block in blocks_of(squares & (heights == feet), floor)
    ]


def _draw(patch: Patch, floor: int, squares: Mask, wanted: Heights) -> Mask:
    """Put what it can hold in the floor's picture, which is made if need be. Returns that."""
    draft = patch.draft
    name = draft.map.floors[floor].name
    if section := draft.document.find("levels", name):
        squares = squares & is_level(wanted)
        cells: dict[int, dict[int, str]] = {}
        for row, column in np.argwhere(squares).tolist():
            cells.setdefault(row, {})[column] = str(wanted[row, column] // SQUARE_FEET)
        draw(patch, section, cells, "_")
        return squares
    if section := draft.document.find("elevation", name):
        return _write_feet(patch, section, squares, wanted)
    if len(_blocks(squares, wanted, floor)) <= _MOST_BLOCKS:
        return np.zeros_like(squares)
    if flat := flat_entry(draft, floor):
        patch.replace(flat)
    kind, rows = as_picture(wanted)
    patch.add_picture(Section(kind, name), rows)
    return squares


def _write_feet(patch: Patch, section: Section, squares: Mask, wanted: Heights) -> Mask:
    """Figures keep their right edges. A row that lacks some is left alone."""
    written, columns = np.zeros_like(squares), squares.shape[1]
    for row, (line, _) in enumerate(rows_over(section, alignment(patch.draft), None)):
        text = patch.draft.lines[line]
        cells = list(_CELL.finditer(uncommented(text)))[-columns:]
        if len(cells) < columns or not squares[row].any():
            continue
        for column in np.flatnonzero(squares[row])[::-1]:
            cell, feet = cells[column], str(wanted[row, column])
            figure = (" " * cell[0].startswith(" ") + feet).rjust(len(cell[0]))
            text = text[: cell.start()] + figure + text[cell.end() :]
        patch.put(line, text)
        written[row] = squares[row]
    return written
