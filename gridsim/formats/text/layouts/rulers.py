"""Column letters and row numbers round a picture."""

import re
from collections.abc import Iterator, Set
from itertools import pairwise
from string import ascii_uppercase, digits
from textwrap import dedent
from typing import NamedTuple

from gridsim.base.words import counted
from gridsim.formats.text.floors.pictures import BARS, without_remark
from gridsim.formats.text.syntax.errors import on_line
from gridsim.formats.text.syntax.sections import Section, TextLine, uncommented
from gridsim.world.squares import column_name

_FRAME = r"\-=+|\u2500-\u257f"
_RULE = re.compile(rf"(?=.*[-=\u2500\u2501\u2550])[{_FRAME}:\s]+")
_LABEL = re.compile(rf"[\s{BARS}]*+([0-9]{{1,4}}+)(?:[.:)](?= ))?")
_RENAME = "but gridsim calls the top left square A1. Relabel them, or take the labels off."


class ColumnLabels(NamedTuple):
    """A line of labels for the columns."""

    spans: list[tuple[int, int]]  # where each is; none if only some columns have one
    first: str

    @property
    def lettered(self) -> bool:
        return self.first.isalpha()


def column_labels(text: str) -> ColumnLabels | None:
    if not re.match(rf"[\s{BARS}*]*+\w", text):  # a large picture has many long rows to rule out
        return None
    labels = list(re.finditer(rf"[^\s{BARS}*]+", text))
    names = [label[0].upper() for label in labels]
    spans = [label.span() for label in labels]
    if len(names) == 1 and len(name := names[0]) > 1:
        cycles = (ascii_uppercase, digits, digits[1:] + "0")
        if any((cycle * len(name)).startswith(name) for cycle in cycles):
            return ColumnLabels([(at, at + 1) for at in range(*spans[0])], name[0])
    elif len(names) > 1 and all(name.isdecimal() and len(name) < 5 for name in names):
        numbers = list(map(int, names))
        steps = {b - a for a, b in pairwise(numbers)}
        if numbers[0] <= 1 and steps <= {1, -9}:
            return ColumnLabels(spans, names[0])
        if steps <= {4, 5} or steps <= {9, 10}:
            return ColumnLabels([], names[0])
    elif len(names) > 1 and len(names[0]) == 1 and names[0] in ascii_uppercase:
        start = ascii_uppercase.index(names[0])
        # Past Z, labels a space apart run together.
        at = [column for span in spans for column in range(*span)]
        letters = "".join(names)
        columns: list[tuple[int, int]] = []
        while letters.startswith(name := column_name(start + len(columns))):
            columns.append((at[-len(letters)], at[-len(letters)] + len(name)))
            letters = letters[len(name) :]
        if not letters:
            return ColumnLabels(columns, names[0])
    return None


def without_rulers(
    section: Section, symbols: Set[str], ruled: bool
) -> tuple[Section, bool, list[str]]:
    """The bare picture, whether it had labels, and what was taken for granted.

    A picture of heights is all digits, so it has numbers round it only if the terrain is `ruled`.
    """
    terrain = section.kind == "terrain"
    rows = [
        TextLine(number, text)
        for number, line in enumerate(section.body, section.line + 1)
        if (text := (without_remark(line, symbols) if terrain else uncommented(line)).rstrip())
    ]
    ruler, line, rows = _take_ruler(rows, symbols, numbers=terrain)
    ruled_off = [row for row in rows if not _RULE.fullmatch(row.text) or set(row.text) <= symbols]
    labels = _row_labels(ruled_off) if terrain or ruled or ruler else None
    if labels and not ruler:
        apart = all(re.match(rf"[\s{BARS}]|$", each.string[each.end() :]) for each in labels)
        known = terrain and all(set(each[1]) <= symbols for each in labels)
        labels = labels if apart and not known and len(labels) > 1 else None
    if not ruled_off or (not ruler and not labels):
        return section, False, []
    assumed = _check_names(ruler, line, ruled_off, labels)
    if labels:
        rows = ruled_off
    elif ruler and ruler.spans:
        rows = [row for row in rows if row in ruled_off or not _is_frame(row.text, ruler, rows)]
    blanked, cut = _without_labels([row.text for row in rows], labels)
    in_feet = section.kind == "elevation" or (
        section.kind == "levels" and any(re.search(r"[0-9] +[0-9]{2}", text) for text in cut)
    )
    if in_feet:
        texts = [re.sub(f"[{BARS}]", " ", text) for text in cut]
    elif ruler and ruler.spans:
        texts = _under(ruler, line, blanked, cut)
    else:
        texts = _unframed(cut)
    if not in_feet:
        # An empty first row or column is still one, now that it has a label.
        nothing = "_" if section.floor else "#"
        texts = [text if text.strip() else nothing for text in texts]
        if ruler and ruler.spans and all(text[0] == " " for text in texts):
            texts[0] = nothing + texts[0][1:]
    redrawn = (TextLine(row.number, text) for row, text in zip(rows, texts, strict=True))
    return section.redrawn(redrawn), True, assumed


def _take_ruler(
    rows: list[TextLine], symbols: Set[str], numbers: bool
) -> tuple[ColumnLabels | None, int, list[TextLine]]:
    """The labels above or below the rows, their line, and the rows without them."""
    found, line = None, 0
    for step in (1, -1):
        rows = rows[::step]
        for index, (number, text) in enumerate(rows[:2]):
            ruler = column_labels(text)
            if not ruler or not (ruler.lettered or numbers) or len(rows) <= index + 1:
                continue
            if set("".join(text.split())) <= symbols and not _LABEL.match(rows[index + 1].text):
                continue
            # Only the tens of a two-line ruler, or a frame, may lie outside it.
            if (
                index == 0
                or re.fullmatch(r"[0-9\s]+", rows[0].text)
                or _RULE.fullmatch(rows[0].text)
            ):
                if not found or (ruler.spans and not found.spans):
                    found, line = ruler, number
                inner = rows[index + 1].text
                tens = not ruler.lettered and re.fullmatch(r"[0-9\s]+", inner) and index == 0
                rows = rows[index + 1 + bool(tens) :]
                break
        rows = rows[::step]
    return found, line, rows


def _row_labels(rows: list[TextLine]) -> list[re.Match[str]] | None:
    labels = [label for row in rows if (label := _LABEL.match(row.text))]
    steps = {int(b[1]) - int(a[1]) for a, b in pairwise(labels)}
    counting = steps <= {1, -9} or steps == {-1}
    return labels if labels and len(labels) == len(rows) and counting else None


def _check_names(
    ruler: ColumnLabels | None, line: int, rows: list[TextLine], labels: list[re.Match[str]] | None
) -> list[str]:
    """Refuse labels that would give a square's name to another square."""
    if ruler and ruler.lettered and ruler.first != "A":
        raise on_line(line, f"The columns start at {ruler.first}, {_RENAME}")
    from_one = not labels or int(labels[0][1]) == 1
    if ruler and ruler.lettered and labels and not from_one:
        raise on_line(rows[0].number, f"The rows start at {labels[0][1]}, {_RENAME}")
    if ruler and not labels and len(rows) > 1:
        if all(row.text.split()[0].upper() == column_name(n) for n, row in enumerate(rows)):
            raise on_line(line, f"The rows are lettered, {_RENAME} Its columns have the letters.")
        numbered = [row for row in rows if re.match(r"\s*[0-9]+\s", row.text)]
        if 2 * len(numbered) > len(rows):
            wrong = (row for n, row in enumerate(rows, 1) if row.text.split()[0] != str(n))
            raise on_line(next(wrong, rows[0]).number, "The row numbers do not run 1, 2, 3 here.")
    if not from_one or (ruler and not ruler.lettered):
        return ["The numbers round the picture are left out. Its top left square is A1."]
    return []


def _is_frame(rule: str, ruler: ColumnLabels, rows: list[TextLine]) -> bool:
    """Whether a line with no squares in it is there for show, and is no wall under the labels."""
    strokes = rule.strip()
    starts_outside = len(rule) - len(rule.lstrip()) < ruler.spans[0][0]
    return starts_outside or (len(set(strokes)) == 1 and "|" not in rows[len(rows) // 2].text)


def _without_labels(
    texts: list[str], labels: list[re.Match[str]] | None
) -> tuple[list[str], list[str]]:
    """The rows with blanks for their numbers, and the rows lined up without them."""
    if not labels:
        return texts, texts
    pairs = list(zip(texts, labels, strict=True))
    ends = [re.search(rf"[\s{BARS}]0*{int(label[1])}$", text) for text, label in pairs]
    if all(ends):  # the same numbers down the right side
        pairs = [(text.rstrip(digits).rstrip(), label) for text, label in pairs]
    blanked = [" " * label.end() + text[label.end() :] for text, label in pairs]
    cut = [text[label.end() :] for text, label in pairs]
    gaps: dict[int, int] = {}  # the least after a label, by where the label ends
    for text, label in zip(cut, labels, strict=True):
        gap = len(text) - len(text.lstrip())
        gaps[label.end()] = min(gap, gaps.get(label.end(), gap))
    # "9 ..." over "10 ..." is out of line by the width of a digit.
    return blanked, cut if len(set(gaps.values())) == 1 else blanked


def _unframed(texts: list[str]) -> list[str]:
    if all(re.match(rf"\s*[{BARS}]", text) for text in texts):
        texts = [re.sub(f"[{BARS}]", " ", text, count=1) for text in texts]
        if all(text.endswith(tuple(BARS)) for text in texts):
            texts = [text[:-1] for text in texts]
    return texts


def _under(ruler: ColumnLabels, line: int, blanked: list[str], cut: list[str]) -> list[str]:
    """The rows with one character for each label."""
    for texts in _readings(ruler, blanked, cut):
        if max(map(len, texts)) == len(ruler.spans):
            return texts
    widest = max(len("".join(text.split())) for text in _unframed(cut))
    raise on_line(
        line,
        f"These labels are for {counted(len(ruler.spans), 'column')}, but the rows do not line up "
        f"under them. The longest has {counted(widest, 'square')}. Make them match.",
    )


def _readings(ruler: ColumnLabels, blanked: list[str], cut: list[str]) -> Iterator[list[str]]:
    """The ways to read the rows, surest first."""
    for separator in (f"[{BARS}]", "\t"):
        table = [re.split(separator, text.lstrip(" ")) for text in cut]
        skip = not any(cells[0] for cells in table)
        rows = [[cell.strip() or " " for cell in cells[skip:]] for cells in table]
        wide = max(map(len, rows)) >= len(ruler.spans)
        if wide and all(len(cell) == 1 for cells in rows for cell in cells):
            yield ["".join(cells).rstrip().ljust(len(ruler.spans)) for cells in rows]
    unframed = _unframed(cut)
    packed = [["".join(text.split()) for text in texts] for texts in (cut, unframed)]
    yield from (texts for texts in packed if len(set(map(len, texts))) == 1)
    for columns in ({start for start, _ in ruler.spans}, {end - 1 for _, end in ruler.spans}):
        between = {c for text in blanked for at, c in enumerate(text) if at not in columns}
        if re.fullmatch(rf"[\s{_FRAME}]*", "".join(between)) and "+" not in between:
            ordered = sorted(columns)
            yield ["".join(text[at : at + 1] or " " for at in ordered) for text in blanked]
    ragged = [text.rstrip() for text in dedent("\n".join(unframed)).split("\n")]
    yield ragged
    if not any(text[1::2].strip() for text in ragged):
        yield [text[::2] for text in ragged]
