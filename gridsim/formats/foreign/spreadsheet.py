"""A map drawn in a spreadsheet, a square a cell, so that cell B3 is square B3."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError, MapError
from gridsim.base.words import did_you_mean, listed, one_line
from gridsim.formats.foreign.building import (
    GROUND,
    INDEX,
    ROCK,
    LegendBuilder,
    assumption,
)
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.workbooks import Worksheet, read_worksheets
from gridsim.formats.text import parse_map
from gridsim.formats.text.legend.reading import read_terrain
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import quoted
from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, column_name, square_name
from gridsim.world.terrain import Terrain

# What a sheet is for, by its name. A list is a section of a typed map, a row to a line.
_FEET_IN = {"heights": 1, "height": 1, "elevation": 1, "levels": SQUARE_FEET}
_LISTS = ("legend", "places", "creatures", "walls", "links")

_WORDS = {"floor": ".", "rock": "#", "difficult": ":", "water": "~", "climb": "^", "door": "+"}
_HEIGHT = re.compile(r"(?:(.*\S)\s+)?([-+]?[0-9]{1,20})(?:[.,]0+)?\s*(?:ft\.?|feet|')?")
_BLANK = -1
_MOST_NAMES = 100_000


def read(path: Path, choices: ImportChoices) -> Map:
    choices.allow("a spreadsheet", "blank")
    sheets = {name.strip().casefold(): sheet for name, sheet in read_worksheets(path).items()}
    lists = {name: sheets.pop(name) for name in _LISTS if name in sheets}
    upright = next((name for name in _FEET_IN if name in sheets), None)
    raised = sheets.pop(upright) if upright else []
    flat = next((name for name in ("terrain", "map", *sheets) if name in sheets), None)
    drawn = [] if flat is None else sheets.pop(flat)
    if not drawn and not raised:
        raise MapError(
            "No map is typed in it, and colours are not read. Type # for wall, . for floor."
        )

    legend = _with_lists("[terrain]\n.", {"legend": lists.pop("legend", [])}).legend
    symbols = {terrain.symbol for terrain in legend}
    drawn, raised = _without_labels(drawn, symbols), _without_labels(raised, symbols)
    shape = max(len(drawn), len(raised)), max(map(len, drawn + raised))
    legend = _with_named(legend, drawn)
    terrain, heights = _terrain(drawn, flat or "", shape, legend)
    blank = choices.blank or ("rock" if (terrain == GROUND).any() else "floor")
    blanks = terrain == _BLANK
    terrain[blanks] = ROCK if blank == "rock" else GROUND
    if upright:
        _check_one_height(heights, upright)
        heights = _grid(raised, upright, shape, lambda cell: _feet(cell, _FEET_IN[upright], legend))

    found = Map((Floor("", terrain.astype(np.uint8), heights),), legend)
    assumed = assumption(
        "a spreadsheet",
        "a cell is a square",
        f"empty cells are {blank} (see --blank)" if blanks.any() else "",
        f"numbers are {'levels of 5 ft' if upright == 'levels' else 'heights in feet'}"
        if heights.any()
        else "",
        "colours, borders and merged cells are not read" if flat else "",
        f"left out: {listed(f'sheet {quoted(one_line(n))}' for n in sheets)}" if sheets else "",
    )
    if lists:
        # Through its text, a map forgets which names were not known.
        found = _with_lists(found.to_text(), lists)
        found = replace(found, legend=(*legend, *found.legend[len(legend) :]))
    return replace(found, assumed=assumed)


def _with_named(legend: tuple[Terrain, ...], sheet: Worksheet) -> tuple[Terrain, ...]:
    """The legend, with each cell such as "lava" or "oak tree 10" that the vocabulary knows."""
    grown = LegendBuilder(legend)
    taken = {*_WORDS, *(terrain.name.casefold() for terrain in legend)}
    cells = sorted(cell for cell in set().union(*sheet) if 2 < len(cell) < 100)
    for cell in cells[:_MOST_NAMES]:
        raised = _HEIGHT.fullmatch(cell)
        name = one_line(raised[1] if raised else cell)
        if len(name) > 2 and cell.casefold() not in taken and name.casefold() not in taken:
            taken.add(name.casefold())
            with suppress(MapError):  # reading the cell will say what is wrong
                if not (terrain := read_terrain(name[0], name)).unknown and name[0].isalpha():
                    grown.index(replace(terrain, name=name))
    return grown.terrains


def _without_labels(sheet: Worksheet, symbols: set[str]) -> Worksheet:
    """Without the column letters and row numbers that were typed or pasted round it."""
    # A title above them is a row with one cell.
    top = next((row for row, cells in enumerate(sheet) if sum(map(bool, cells)) > 1), 0)
    if any(cell in symbols for cells in sheet[:top] for cell in cells):
        return sheet
    letters = [cell for cell in sheet[top] if cell] if sheet[top + 1 :] else []
    names = [column_name(column) for column in range(max(len(letters), 2))]
    if [letter.upper() for letter in letters] != names or set(letters) <= symbols:
        return sheet
    left = sheet[top].index(letters[0])
    right = left + len(letters)
    rows = sheet[top + 1 : -1 if sheet[-1] == sheet[top] else None]
    for number, cells in enumerate(rows, 1):
        if wrong := {*cells[:left], *cells[right:]} - {"", str(number)}:
            raise MapError(
                f"Row {top + number + 1} has {quoted(one_line(min(wrong)))} outside the lettered "
                f"columns, where only its number, {number}, can be. The top left square is A1."
            )
    if not left and all(cells[:1] == [str(number)] for number, cells in enumerate(rows, 1)):
        raise MapError("The row numbers are under the letter A. Move the letters one cell right.")
    return [cells[left:right] for cells in rows]


def _terrain(
    sheet: Worksheet, name: str, shape: tuple[int, int], legend: tuple[Terrain, ...]
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Each cell's index in the legend, and any height written after its symbol."""
    symbols = {terrain.symbol: index for index, terrain in enumerate(legend)} | {"": _BLANK}
    words = {word: INDEX[symbol] for word, symbol in _WORDS.items()}
    words |= {terrain.name.casefold(): index for index, terrain in enumerate(legend)}

    def index_of(cell: str) -> int | None:
        return symbols.get(cell, words.get(cell.casefold()))

    @cache
    def meaning(cell: str) -> tuple[int, int]:
        if (index := index_of(cell)) is not None:
            return index, 0
        raised = _HEIGHT.fullmatch(cell[:100])
        if raised and (index := index_of(raised[1] or ".")) is not None:
            return index, values.height(raised[2])
        raise MapError(
            f"{quoted(one_line(cell))} is not a terrain.{did_you_mean(cell, words)} Use one of "
            f'{" ".join(INDEX)} or a name such as "tree". In an .xlsx file, you can define it on '
            'a sheet named "legend".'
        )

    used = set().union(*sheet)
    if used - {""} == {"0", "1"} and "1" not in symbols:
        raise MapError(
            "It is all 0 and 1, which could be walls either way round. Replace them with # for "
            "wall and . for floor."
        )
    terrain = _grid(sheet, name, shape, lambda cell: meaning(cell)[0])
    if not any(meaning(cell)[1] for cell in used):
        return terrain, np.zeros(shape, np.int16)
    return terrain, _grid(sheet, name, shape, lambda cell: meaning(cell)[1])


def _feet(cell: str, unit: int, legend: tuple[Terrain, ...]) -> int:
    if (number := _HEIGHT.fullmatch(cell[:100].replace("\u2212", "-"))) and not number[1]:
        return values.height(str(int(number[2]) * unit))
    if not cell or any(cell == terrain.symbol for terrain in legend):  # a copy of the terrain sheet
        return 0
    raise MapError(f"{quoted(one_line(cell))} is not a height. Write a whole number.")


def _check_one_height(heights: NDArray[np.int16], other_sheet: str) -> None:
    if heights.any():
        row, column = np.argwhere(heights)[0].tolist()
        raise MapError(
            f'Cell {square_name(row, column)} has a height, and so does the sheet "{other_sheet}". '
            "Keep all the heights in one place."
        )


def _grid(
    sheet: Worksheet, name: str, shape: tuple[int, int], meaning: Callable[[str], int]
) -> NDArray[np.int16]:
    """What each cell means. Each different text is worked out once."""
    known = {"": meaning("")}
    grid = np.full(shape, known[""], np.int16)
    for row, cells in enumerate(sheet):
        for cell in [each for each in dict.fromkeys(cells) if each not in known]:
            try:
                known[cell] = meaning(cell)
            except (MapError, LimitError) as error:
                where = f'Sheet "{name}", cell' if name else "Cell"
                square = square_name(row, cells.index(cell))
                raise type(error)(f"{where} {square}: {error}") from None
        grid[row, : len(cells)] = list(map(known.__getitem__, cells))
    return grid


def _with_lists(text: str, lists: dict[str, Worksheet]) -> Map:
    """A typed map with these sheets as further sections. Errors name the sheet and its row."""
    lines, origins = [], []
    for name, sheet in lists.items():
        lines += [f"[{name}]", *map(_line, sheet)]
        origins += [f'sheet "{name}", row {row}' for row in range(len(sheet) + 1)]

    def origin(line: re.Match[str]) -> str:
        with suppress(IndexError):
            return origins[int(line[1]) - 1]
        return line[0]

    try:
        return parse_map("\n".join([*lines, text]))
    except (MapError, LimitError) as error:
        raise type(error)(re.sub(r"\bline ([0-9]{1,9})", origin, str(error))) from None


def _line(row: list[str]) -> str:
    name, *items = [" ".join(cell.split()) for cell in row if cell] or [""]
    return f"{name}: {', '.join(items)}" if items else name
