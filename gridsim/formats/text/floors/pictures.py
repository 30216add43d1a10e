"""A picture's lines as an array of characters, however they are indented or spaced."""

import re
from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import GridsimError, LimitError
from gridsim.base.limits import MAX_SIDE
from gridsim.base.words import counted
from gridsim.formats.text.legend.reading import BLANK, EMOJI_STYLE
from gridsim.formats.text.syntax.errors import on_line
from gridsim.formats.text.syntax.sections import Section, TextLine, uncommented

BARS = "|\u2502\u2503\u2551"  # the upright strokes of a table or a frame
PAST_END = 0  # the code of a square that its row stops short of

_REMARK = re.compile(r"(?<!\S)//(?=\s|[^\W\d]{2,}+ [^\W\d]{2})")


class Alignment(NamedTuple):
    """How the first floor's picture is set out. The other pictures line up with it."""

    rows: int
    columns: int
    indent: int
    spaced: bool  # a space follows each square
    gaps: bool  # there are blank lines between its rows


class CharacterGrid(NamedTuple):
    codes: NDArray[np.uint32]  # a character a square
    lines: list[int]  # of each row

    def error_in_row(self, row: int, error: GridsimError | str) -> GridsimError:
        return on_line(self.lines[row], error)


def first_true(mask: NDArray[np.bool_]) -> tuple[int, int]:
    """The row and column of the first marked square, in reading order."""
    return divmod(int(mask.argmax()), len(mask[0]))


def read_first_picture(
    section: Section, symbols: Container[str]
) -> tuple[CharacterGrid, Alignment]:
    """The first floor's picture, which sets the map's size."""
    rows = drawn_rows(section, symbols)
    if not rows:
        raise on_line(
            max(section.line, 1),
            'There is no terrain picture. Draw one, with "." for ground and "#" for walls.',
        )
    texts, indent, tabbed = _dedented(rows)
    spaced = not tabbed and _is_spaced(texts)
    if spaced and BLANK in symbols:  # then ". ." has a blank in it, unless it has wider gaps too
        spaced = any(BLANK * 2 in text for text in texts)
    if spaced:
        texts = [text[::2] for text in texts]
    columns = max(map(len, texts))
    if columns > MAX_SIDE:
        raise on_line(rows[0].number, _too_large(f"{columns:,} squares across"))
    gaps = rows[-1].number - rows[0].number >= 2 * (len(rows) - 1) > 0
    layout = Alignment(len(rows), columns, indent, spaced, gaps)
    return _picture(texts, rows, layout), layout


def read_picture(
    section: Section, layout: Alignment, symbols: Container[str] | None
) -> CharacterGrid:
    """A picture laid over the first. Blanks at its left are squares, as long as it fits so."""
    rows = rows_over(section, layout, symbols)
    texts, indent, tabbed = _dedented(rows)
    margin = BLANK * max(0, indent - layout.indent)
    for shifted in ([text and margin + text for text in texts], texts):
        readings = [shifted]
        if not tabbed and _is_spaced(shifted):
            readings.insert(0 if layout.spaced else 1, [text[::2] for text in shifted])
        for reading in readings:
            if all(len(text) <= layout.columns for text in reading):
                return _picture(reading, rows, layout)
    widths = [len(text) for text in readings[0 if layout.spaced else -1]]
    widest = widths.index(max(widths))
    hint = " For heights in feet, use [elevation]." * (section.kind == "levels")
    raise on_line(rows[widest].number, too_wide(section, max(widths), layout) + hint)


def rows_over(
    section: Section, layout: Alignment, symbols: Container[str] | None
) -> list[TextLine]:
    """The rows of a picture laid over the first. On an upper floor, a blank line is a row."""
    rows = drawn_rows(section, symbols)
    if not rows:
        raise on_line(section.line, f"{section.heading} is empty. Draw it, or remove the heading.")
    if len(rows) > layout.rows:
        raise on_line(
            rows[layout.rows].number,
            f"{section.heading} has {counted(len(rows), 'row')}, but [terrain] has {layout.rows}. "
            "Make them match.",
        )
    if section.floor and not layout.gaps:
        between = range(rows[0].number, rows[-1].number)
        blanks = [
            TextLine(n, "") for n in between if not section.body[n - section.line - 1].strip()
        ]
        if len(rows) + len(blanks) <= layout.rows:
            return sorted(rows + blanks)
    return rows


def too_wide(section: Section, width: int, layout: Alignment) -> str:
    return (
        f"This row of {section.heading} has {counted(width, 'square')}, but [terrain] is "
        f"{layout.columns} across. Make them match."
    )


def drawn_rows(section: Section, symbols: Container[str] | None) -> list[TextLine]:
    """A picture's rows without remarks. `symbols` is None for a picture of numbers."""
    rows: list[TextLine] = []
    remarks: set[int] = set()
    for number, line in enumerate(section.body, section.line + 1):
        text = uncommented(line) if symbols is None else without_remark(line, symbols)
        if len(text) < len(line) and not text.strip():
            remarks.add(number)
        elif text := text.rstrip():
            rows.append(TextLine(number, text if symbols is None else _retyped(text, symbols)))
    # A bare // among comment lines is one of them, and no double door.
    rows = [
        row
        for row in rows
        if not (row.text.lstrip() == "//" and {row.number - 1, row.number + 1} & remarks)
    ]
    if len(rows) > MAX_SIDE:
        raise on_line(rows[MAX_SIDE].number, _too_large(f"{len(rows):,} squares down"))
    return rows


def without_remark(line: str, symbols: Container[str]) -> str:
    """// is a double door, unless words follow it that could not be squares."""
    match = _REMARK.search(line) if "/" in line and "//" in line else None  # "/" is quick to find
    if match and any(c not in symbols and not c.isspace() for c in set(line[match.end() :])):
        return line[: match.start()]
    return line


def _retyped(text: str, symbols: Container[str]) -> str:
    """Undo what word processors and emoji keyboards do to a row."""
    if "\u2026" not in symbols:
        text = text.replace("\u2026", "...")
    return text.replace(EMOJI_STYLE, "").replace(chr(PAST_END), "\ufffd")


def _dedented(rows: list[TextLine]) -> tuple[list[str], int, bool]:
    """The rows without their shared indent or tabs, that indent, and whether tabs parted them."""
    texts = [row.text for row in rows]
    tabbed = any("\t" in text.lstrip() for text in texts)
    if not tabbed:
        texts = [text.expandtabs(4) if "\t" in text else text for text in texts]
    indent = min(len(text) - len(text.lstrip()) for text in texts if text)
    texts = [text[indent:] for text in texts]
    if tabbed:
        texts = [_without_tabs(text) for text in texts]
    return texts, indent, tabbed


def _without_tabs(text: str) -> str:
    """A row from a spreadsheet, where an empty cell is a blank."""
    cells = f"\t{text}".replace(BLANK, "")
    return cells.replace("\t\t", "\t \t").replace("\t\t", "\t \t").replace("\t", "")


def _is_spaced(texts: list[str]) -> bool:
    return any(len(text) > 1 for text in texts) and not any(text[1::2].strip() for text in texts)


def _picture(texts: list[str], rows: list[TextLine], layout: Alignment) -> CharacterGrid:
    missing = layout.rows - len(rows)
    array = np.array(texts + [""] * missing, f"U{layout.columns}")  # pads with PAST_END
    codes = array.view(np.uint32).reshape(layout.rows, layout.columns)
    return CharacterGrid(codes, [row.number for row in rows] + [rows[-1].number] * missing)


def _too_large(size: str) -> LimitError:
    return LimitError(f"The picture is {size}, over the limit of {MAX_SIDE} x {MAX_SIDE}.")
