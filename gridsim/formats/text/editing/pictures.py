"""Where a picture's squares are in its lines, however those are spaced, labelled or framed."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gridsim.formats.text.editing.draft import Draft, Patch, Unpatchable
from gridsim.formats.text.floors.pictures import (
    BARS,
    PAST_END,
    Alignment,
    read_first_picture,
    read_picture,
    without_remark,
)
from gridsim.formats.text.legend.reading import BLANK, EMOJI_STYLE
from gridsim.formats.text.syntax.sections import Section, uncommented

_STROKES = re.compile("[-+| \u2500-\u2588]")
_LABEL = re.compile(r"[\s>|]*[0-9]+[.:)]?(?=[\s|])|[\s>]*")
_BETWEEN = f"\t {BARS}"
_WIDEST_MARGIN = 40
_WIDEST_STEP = 4


class Row(NamedTuple):
    """One line of a picture, taken apart."""

    line: int
    head: str  # its indent or its label
    cells: list[str]  # as typed: a wall may be a stroke of an outline
    gaps: list[str]  # after each but the last
    tail: str  # a comment, a frame, or a key
    gap: str  # for squares that are added

    def text(self, cells: Sequence[str], skipped: int = 0) -> str:
        """With other cells, of which the first stands `skipped` squares to the right of its own."""
        gaps = dict(enumerate(self.gaps, -skipped))
        drawn = "".join(cell + gaps.get(index, self.gap) for index, cell in enumerate(cells[:-1]))
        drawn += "".join(cells[-1:])
        # Whatever is beside the picture keeps its place, if there is room.
        grown = len(drawn) - len("".join([*self.cells, *self.gaps]))
        spaces = len(self.tail) - len(self.tail.lstrip(BLANK))
        return self.head + drawn + self.tail[max(0, min(grown, spaces - 2)) :]


def alignment(draft: Draft) -> Alignment:
    return read_first_picture(draft.document.section("terrain"), draft.legend)[1]


def symbols_of(draft: Draft, section: Section) -> list[tuple[int, str]]:
    """The number of each line that is a row, and the squares that are read from it."""
    picture, layout = read_first_picture(draft.document.section("terrain"), draft.legend)
    if section.floor or section.kind != "terrain":
        picture = read_picture(section, layout, draft.legend if section.kind == "terrain" else None)
    texts = picture.codes.view(f"U{layout.columns}").ravel().tolist()
    rows = len(set(picture.lines))
    return [
        (line, text.rstrip(chr(PAST_END) + BLANK))
        for line, text in zip(picture.lines[:rows], texts, strict=False)
    ]


def rows_of(draft: Draft, section: Section) -> list[Row]:
    rows = symbols_of(draft, section)
    texts = [draft.lines[line].replace(EMOJI_STYLE, "") for line, _ in rows]
    if "\u2026" not in draft.legend:
        texts = [text.replace("\u2026", "...") for text in texts]
    pairs = [(text, line, squares) for text, (line, squares) in zip(texts, rows, strict=True)]
    for step, start in product(range(1, _WIDEST_STEP + 1), range(_WIDEST_MARGIN)):
        if all(_shows(text[start::step], squares) for text, _, squares in pairs):
            gap = "\t" if "\t" in "".join(texts).strip() and step == 2 else BLANK * (step - 1)
            return [
                _row(line, text, range(start, start + step * len(squares), step), start, gap)
                for text, line, squares in pairs
            ]
    return [_uneven_row(line, text, squares) for text, line, squares in pairs]


def draw(patch: Patch, section: Section, cells: Mapping[int, Mapping[int, str]], fill: str) -> None:
    """Put symbols in a picture, by row and column. Short rows are made up with `fill`."""
    rows = rows_of(patch.draft, section)
    added = max(cells, default=0) + 1 - len(rows)
    bare = Row(0, re.sub(r"[^\s>]", BLANK, rows[-1].head), [], [], "", rows[-1].gap)
    for index, row in enumerate(rows + [bare] * added):
        if row.line and index not in cells:
            continue
        changes = cells.get(index, {})
        drawn = row.cells + [fill] * (max(changes, default=0) + 1 - len(row.cells))
        text = row.text([changes.get(column, cell) for column, cell in enumerate(drawn)])
        if row.line:
            patch.put(row.line, text)
        else:
            patch.insert(rows[-1].line, text)


def redraw(patch: Patch, section: Section, lines: Sequence[int], texts: Sequence[str]) -> None:
    """Put other rows in the place of all of a picture's, keeping only their comments."""
    draft = patch.draft
    for index, line in enumerate(lines):
        old = draft.lines[line]
        bare = without_remark(old, draft.legend) if section.kind == "terrain" else uncommented(old)
        comment = old[len(bare.rstrip()) :].rstrip()
        patch.put(line, *(text + comment for text in texts[index : index + 1]))
    patch.insert(lines[-1], *texts[len(lines) :])


def _shows(typed: str, squares: str) -> bool:
    return typed.startswith(squares) or all(
        one == other or (other in "#\u2588_" and _STROKES.match(one))
        for one, other in zip(typed.ljust(len(squares)), squares, strict=False)
    )


def _row(line: int, text: str, columns: Sequence[int], start: int, gap: str) -> Row:
    end = columns[-1] + 1 if columns else start
    text = text.ljust(end)
    gaps = [text[left + 1 : right] for left, right in pairwise(columns)]
    return Row(line, text[:start], [text[at] for at in columns], gaps, text[end:], gap)


def _uneven_row(line: int, text: str, squares: str) -> Row:
    """A row whose squares are not under those above: a table's, or one with a wider label."""
    label = _LABEL.match(text)
    between = f"[{_BETWEEN}]*+"
    pattern = re.compile("".join(f"{between}({re.escape(square)})" for square in squares))
    found = pattern.match(text, label.end() if label else 0) or pattern.match(text)
    if not (found and squares):
        raise Unpatchable(text)
    columns = [found.start(group + 1) for group in range(len(squares))]
    gap = text[columns[0] + 1 : columns[1]] if len(columns) > 1 else ""
    return _row(line, text, columns, columns[0], gap)
