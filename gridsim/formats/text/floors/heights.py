"""The three ways to give heights: [levels], [elevation], and blocks in [heights]."""

import re
from collections.abc import Sequence
from textwrap import dedent

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.limits import MAX_SQUARES
from gridsim.base.numbers import plain
from gridsim.formats.text.floors.pictures import (
    PAST_END,
    Alignment,
    first_true,
    read_picture,
    rows_over,
    too_wide,
)
from gridsim.formats.text.legend.reading import BLANK, Legend
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line, on_line, quoted
from gridsim.formats.text.syntax.sections import Names, Section
from gridsim.formats.text.syntax.squares import Grid
from gridsim.world.squares import SQUARE_FEET, square_name

Heights = NDArray[np.int16]

UNSET = np.iinfo(np.int16).min  # where a wall or chasm keeps its symbol, or nothing is written

_MAX_BLOCK_SQUARES = 64 * MAX_SQUARES
_RAMP = r"(?:from )?(.+?) to ([^a-z]+(?:feet|ft\.?)?),? ?([a-z]*)"
_EMPTY_CELL = re.compile(r"(?:^|(?<=,))\s*+(?=,)")
_IN_FEET = r"[0-9]{2}[\s,;]|[\s,;][0-9]{2}|-[0-9]|[0-9] ?(?:ft|feet|')"
_UNIT = re.compile(r"(?<=[0-9]) (?:ft|feet)\b", re.IGNORECASE)


def read_levels(section: Section, layout: Alignment, legend: Legend, walkable: Mask) -> Heights:
    try:
        return _read_digits(section, layout, legend, walkable)
    except MapError:
        for number, text in section.lines():
            if re.search(_IN_FEET, text) and len(_cells(text, layout.columns)) == layout.columns:
                raise on_line(
                    number,
                    f"These look like feet, but {section.heading} takes one digit a square, 5 ft "
                    f"each. Change the heading to {section._replace(kind='elevation').heading}.",
                ) from None
        raise


def _read_digits(section: Section, layout: Alignment, legend: Legend, walkable: Mask) -> Heights:
    picture = read_picture(section, layout, None)
    codes = picture.codes
    digit = (codes >= ord("0")) & (codes <= ord("9"))
    heights = np.where(digit, (codes - ord("0")).astype(np.int16) * SQUARE_FEET, UNSET)
    heights[codes == ord(".")] = 0
    unset = heights == UNSET
    kept = [PAST_END, ord(BLANK), *map(ord, _kept_symbols(legend))]
    strange = unset.copy()
    strange[unset] = ~np.isin(codes[unset], kept, kind="table")  # sorting would import numpy.ma
    if strange.any():
        row, column = first_true(strange)
        raise picture.error_in_row(
            row,
            f"{square_name(row, column, section.floor)} holds {quoted(chr(codes[row, column]))} in "
            f"{section.heading}, which takes one digit a square, 5 ft each. For other heights, "
            "use [elevation].",
        )
    _check_covered(section, unset & walkable, picture.lines)
    return heights


def read_elevation(section: Section, layout: Alignment, legend: Legend, walkable: Mask) -> Heights:
    rows = rows_over(section, layout, None)
    texts = dedent("\n".join(row.text for row in rows)).split("\n")
    heights = np.full((layout.rows, layout.columns), UNSET, np.int16)
    feet = _Feet({"": UNSET} | dict.fromkeys(_kept_symbols(legend), UNSET) | {".": 0})
    for row, text in enumerate(texts):
        cells = _cells(text, layout.columns)
        if len(cells) > layout.columns:
            width = len(text.replace(",", " ").replace(";", " ").split(None, 10 * layout.columns))
            raise on_line(rows[row].number, too_wide(section, max(width, len(cells)), layout))
        try:
            heights[row, : len(cells)] = np.fromiter(map(feet.__getitem__, cells), np.int16)
        except GridsimError as error:
            column = next(index for index, cell in enumerate(cells) if cell not in feet)
            where = square_name(row, column, section.floor)
            raise on_line(rows[row].number, type(error)(f"{where}: {error}")) from None
    _check_covered(section, (heights == UNSET) & walkable, [row.number for row in rows])
    return heights


def lay_blocks(section: Section, grid: Grid, floors: Sequence[Heights]) -> None:
    """Set the blocks and ramps of [heights], later ones over earlier ones."""
    names, squares = Names(), 0
    for entry in section.entries():
        with errors_on_line(entry.line):
            names.claim(entry)
            named = grid.block_of(entry)
            block = floors[named.first.floor][named.window]
            squares += block.size
            if squares > _MAX_BLOCK_SQUARES:
                raise LimitError("The blocks overlap too much. Use an [elevation] picture.")
            lay_block(block, entry.value)


def unset_height(heights: Heights, walkable: Mask, upper: bool) -> int:
    """The height of a wall or of air that is given none: its floor's lowest."""
    return int(heights[walkable].min()) if upper and walkable.any() else 0


class _Feet(dict[str, int]):
    """The height that each cell's text means. Each spelling is read once."""

    def __missing__(self, cell: str) -> int:
        self[cell] = values.height(cell)
        return self[cell]


def _kept_symbols(legend: Legend) -> list[str]:
    own = [symbol for symbol, terrain in legend.items() if not terrain.bears]
    return ["#", "_", *(symbol for symbol in own if not symbol.isdigit())]


def _cells(text: str, columns: int) -> list[str]:
    """A row's cells, or one too many of them. Spreadsheets leave empty ones."""
    if "f" in text or "F" in text:
        text = _UNIT.sub("", text)
    text = text.replace(";", ",").rstrip(", \t")
    cells = text.replace(",", " ").split(None, columns)
    if len(cells) < columns and "," in text:
        return _EMPTY_CELL.sub("_", text).replace(",", " ").split(None, columns)
    if len(cells) < columns and "\t" in text:
        return [cell.strip() for cell in text.split("\t", columns)]
    return cells


def _check_covered(section: Section, missing: Mask, lines: list[int]) -> None:
    if missing.any():
        row, column = first_true(missing)
        rows, columns = missing.shape
        raise on_line(
            lines[min(row, len(lines) - 1)],
            f"{section.heading} has no height for {square_name(row, column, section.floor)}. It "
            f"must match the terrain, {columns} across and {rows} down, with a number for every "
            "square but walls and open air.",
        )


def lay_block(block: Heights, text: str) -> None:
    match = re.fullmatch(_RAMP, plain(text[:200]))
    if not match:
        block[:] = values.height(text)
        return
    start, end = values.height(match[1]), values.height(match[2])
    if not match[3]:
        raise MapError(f'A ramp needs the way it runs, as in "{start} to {end} east".')
    towards = values.one_of("direction", values.SIDES)("", match[3])
    along = block if towards in ("east", "west") else block.T
    if along.shape[1] == 1 and start != end:
        raise MapError(f"This ramp is only one square long going {towards}. Check its direction.")
    ramp = np.floor(np.linspace(start, end, along.shape[1]) + 0.5)
    along[:] = ramp if towards in ("east", "south") else ramp[::-1]
