"""Walls drawn as lines: in box-drawing characters, or in + - and |."""

import re
from collections.abc import Iterable, Set
from textwrap import dedent

from gridsim.formats.text.floors.pictures import BARS, without_remark
from gridsim.formats.text.legend.reading import BLANK
from gridsim.formats.text.syntax.sections import Section, TextLine

_STROKE = re.compile("[\u2500-\u2588]")
_BAR = re.compile(f"[{BARS}]")
_RULE = re.compile("[-+\u2500-\u257f]+")
_LEVEL = " -\u2500\u2501\u2550"  # what may fill the gap between two squares


def characters(rows: Iterable[str]) -> set[str]:
    """Those that are in any row. Only what is new in each is looked at, as rows are much alike."""
    found: set[str] = set()
    met: dict[int, None] = {}
    for row in rows:
        new = set(row.translate(met))
        found |= new
        met |= dict.fromkeys(map(ord, new))
    return found


def without_grid(section: Section, symbols: Set[str]) -> Section:
    """A picture with a line round every square is a table, and its lines are no walls."""
    rows = [
        TextLine(n, text)
        for n, line in enumerate(section.body, section.line + 1)
        if (text := line.strip())
    ]
    rules, cells = rows[::2], [(n, re.split(_BAR, text)[1:-1]) for n, text in rows[1::2]]
    widths = {len(row) for _, row in cells}
    if (
        len(widths) == 1
        and min(widths) > 1
        and len(rules) > len(cells)
        and all(_RULE.fullmatch(text) and not set(text) <= symbols for _, text in rules)
        and all(len(cell.strip()) <= 1 for _, row in cells for cell in row)
    ):
        return section.redrawn(
            TextLine(n, "".join(c.strip() or BLANK for c in row)) for n, row in cells
        )
    return section


def with_walls(section: Section, symbols: Set[str], wall: str) -> tuple[Section, bool]:
    """The picture with `wall` for each stroke that the legend lacks, and whether it had any."""
    texts = [without_remark(line, symbols).rstrip() for line in section.body]
    used = characters(texts)
    typed = {"-", "|"} <= used and section.kind != "elevation"
    strokes = {c for c in used if _STROKE.match(c) or (typed and c in "-|")} - symbols
    if not strokes:
        return section if BLANK in symbols else _without_wide_gaps(section, texts), False
    if BLANK not in symbols:
        texts = _closed_up(texts, strokes | set("+" * typed))
    if typed:
        texts = [_with_corners(texts, row, wall) for row in range(len(texts))]
    walls = str.maketrans(dict.fromkeys(strokes, wall if section.kind == "terrain" else "#"))
    rows = (TextLine(n, text.translate(walls)) for n, text in enumerate(texts, section.line + 1))
    return section.redrawn(rows), True


def _without_wide_gaps(section: Section, texts: list[str]) -> Section:
    """Squares may be two or three spaces apart, if they all are."""
    rows = dedent("\n".join(texts)).split("\n")
    for step in (3, 4):
        if (
            section.kind == "terrain"
            and any(len(row) > step for row in rows)
            and all((BLANK * (step - 1)).join(row[::step]) == row for row in rows)
        ):
            return section.redrawn(
                TextLine(n, row[::step]) for n, row in enumerate(rows, section.line + 1)
            )
    return section


def _closed_up(texts: list[str], strokes: Set[str]) -> list[str]:
    """Without the gaps between squares, which the outline runs straight across."""
    rows = dedent("\n".join(texts)).split("\n")
    if set().union(*rows) <= strokes | {BLANK} or not any(BLANK in row.strip() for row in rows):
        return texts
    if not any(row[1::2].strip(_LEVEL) for row in rows):
        return [row[::2] for row in rows]
    gaps = set(range(max(map(len, rows))))
    for row in rows:
        gaps -= {column for column, c in enumerate(row) if c not in _LEVEL}
    closed = ["".join(c for column, c in enumerate(row) if column not in gaps) for row in rows]
    single = not any(column + 1 in gaps for column in gaps)
    return closed if single and not any(BLANK in row.strip() for row in closed) else texts


def _with_corners(texts: list[str], row: int, wall: str) -> str:
    """A + where two walls meet is wall. Any other is a door."""
    beside = (*texts[max(row - 1, 0) : row], *texts[row + 1 : row + 2])

    def drawn(plus: re.Match[str]) -> str:
        at = plus.start()
        across = "-" in texts[row][max(at - 1, 0) : at + 2]
        down = any(text[at : at + 1] in ("|", "+") for text in beside)
        return wall if across and down else "+"

    return re.sub(r"\+", drawn, texts[row])
