"""What is written round a picture: its key, its notes, and lines that belong in a section."""

import re
from collections.abc import Iterator, Set
from itertools import groupby
from typing import NamedTuple

from gridsim.formats.text.floors.pictures import without_remark
from gridsim.formats.text.floors.strays import count_words
from gridsim.formats.text.layouts.key import is_heading, read_key_line, split_key, unmarked
from gridsim.formats.text.layouts.rulers import column_labels
from gridsim.formats.text.syntax.errors import on_line, quoted
from gridsim.formats.text.syntax.mistakes import Mistakes
from gridsim.formats.text.syntax.sections import Section, TextLine

_SETTING = re.compile(
    r"(?i)rules\s*[:=]\s*(?:(?:house|5|pf|pathfinder|d&d|dnd).{0,12}|\S+\.toml)"
    r"|diagonals\s*[:=]\s*\w+"
)
_LIST = re.compile(r"(?i)(?:#{1,6} )?(?:(places|locations)|creatures|monsters|party|tokens):?")
_PLACED = re.compile(r"(?i)\w[^:=]{0,60}[:=]\s*(?:(?:.*, ?)?at )?[a-z]{1,2}[0-9]+(?:@\w+)?(?:,.*)?")
_RULE = re.compile(r"-{3,}|={3,}|\*{3,}")
_BARE_ENTRY = re.compile(r"`?([^\s0-9])`?\s+[A-Za-z][a-z]{2,}(?:,? [a-z0-9()]+){0,3}")
_BARE_GAP = re.compile(r"(?<=[a-z)]{2})(?:\s{2,}+|\t|, (?=\S [a-z]{3}))")
_NOTE_GAP = re.compile(r"(?<=\S)(?:\s++(<-+|\u2190)\s*+|\s{2,}+)(?=\(?[^\W\d_]{2})")
_COMPASS = re.compile(r"[\u2191^]? ?(?:N|North) ?[\u2191^]?|\u2191")
_UNPLACED = "could be a creature or a place. Put [creatures] or [places] on a line above it."


class Marginalia(NamedTuple):
    entries: list[tuple[str, TextLine]]  # each with the kind of section that it belongs in
    notes: list[TextLine]
    assumed: list[str]


class LineParts(NamedTuple):
    """A line, taken apart."""

    line: TextLine
    rest: str  # squares or prose
    entries: tuple[tuple[str, str], ...] = ()
    headed: bool = False  # it is in a key that has a heading


def read_margins(
    section: Section, symbols: Set[str], mistakes: Mistakes
) -> tuple[list[TextLine], Marginalia]:
    """A picture's rows, and all else that is in its section."""
    lines = [
        TextLine(number, without_remark(text, symbols).rstrip())
        for number, text in enumerate(section.body, section.line + 1)
    ]
    margins = Marginalia([], [], [])
    for index, (number, text) in enumerate(lines):
        row, note = _split_note(text, symbols)
        lines[index] = TextLine(number, row)
        if _SETTING.fullmatch(note):
            margins.entries.append(("map", TextLine(number, note)))
        elif note:
            margins.notes.append(TextLine(number, note))
            margins.assumed.append(f"Line {number}, {quoted(note)}, is read as a note.")
    # The key says which letters are symbols, and so which lines are rows after all.
    keyed = (text for part in _parts(lines, symbols) for kind, text in part.entries)
    symbols = symbols | {text[0] for text in keyed if text[1] == ":"}
    parts = _parts(lines, symbols)
    rows = [index for index in range(len(parts)) if _is_row(parts, index, symbols)]
    if not rows:
        return lines, margins
    picture = parts[rows[0] : rows[-1] + 1]
    for index, part in enumerate(parts):
        (number, text), within = part.line, rows[0] <= index <= rows[-1]
        if part.rest or not within:
            margins.entries.extend((kind, TextLine(number, each)) for kind, each in part.entries)
        if within or not part.rest:
            continue
        if _PLACED.fullmatch(unmarked(text).strip()):
            mistakes.add(on_line(number, f"{quoted(text.strip())} {_UNPLACED}"))
        elif (
            index in (rows[0] - 1, rows[-1] + 1) or part.headed or re.match(r"\s*[^\w#*>-] ", text)
        ):
            margins.assumed.append(
                f"Line {number}, {quoted(part.rest.strip())}, is read as a note."
            )
        margins.notes.append(TextLine(number, part.rest))
    gaps = [part.line.number for part in picture if not part.line.text]
    if (
        0 < len(gaps) < len(rows) - 1
        and not any(section.body[n - section.line - 1].strip() for n in gaps)
        and not column_labels(picture[0].rest)
    ):
        margins.assumed.append(
            f"The rows above and below line {gaps[0]} are read as one picture. If they are two "
            "floors, put a heading such as [terrain loft] between them."
        )
    # A key or a note between two pictures stays, since they are not to be run together.
    return [TextLine(part.line.number, part.rest or part.line.text) for part in picture], margins


def read_text_round(lines: list[TextLine], drawn: Set[str]) -> Marginalia:
    """The text outside a page's fences. It is a key only for the symbols that are `drawn`."""
    margins = Marginalia([], [], [])
    for (number, text), rest, entries, _ in _parts(lines, frozenset(), drawn):
        used = [
            (kind, TextLine(number, each))
            for kind, each in entries
            if kind != "legend" or each[0] in drawn or each.startswith("blank:")
        ]
        margins.entries.extend(used)
        if rest or (entries and not used):
            margins.notes.append(TextLine(number, text))
        if rest and _PLACED.fullmatch(unmarked(text).strip()):
            margins.assumed.append(f"Line {number} is read as a note, but {_UNPLACED}")
    return margins


def misplaced_key(section: Section, drawn: Set[str]) -> list[TextLine]:
    """The lines of a key that was put at the end of the file, and so under some other heading."""
    return [
        TextLine(number, entry)
        for number, text in section.lines()
        if re.fullmatch(r"(?:\S ?=|[^\w\s] ?:) ?[^\W\d_]{3}[^0-9]*", text) and text[0] in drawn
        for entry in read_key_line(text, False) or ()
    ]


def _split_note(text: str, symbols: Set[str]) -> tuple[str, str]:
    """A row, and any words beside it that are no key."""
    start = max(0, len(text) - 400)
    for gap in _NOTE_GAP.finditer(text, start):
        row, note = text[: gap.start()], text[gap.end() :]
        if (
            count_words(note, symbols) > (0 if gap[1] else 1)
            and re.search(r"\w[.!?)]?$", note)
            and len(re.findall(r"[.#~\u2500-\u257f]", row[start:])) > 1
            and not count_words(row, symbols)
            and (gap[1] or not split_key(text, True)[1] or _SETTING.fullmatch(note))
        ):
            return row, note
    return text, ""


def _parts(
    lines: list[TextLine], symbols: Set[str], drawn: Set[str] | None = None
) -> list[LineParts]:
    """With `drawn`, the lines are known to hold no picture."""
    bare_keys = set(_bare_keys(lines, drawn))
    parts: list[LineParts] = []
    squares = re.compile(rf"[{re.escape(''.join(symbols))} \t]*+")
    headed, listing = False, ""
    for line in lines:
        text, plain = line.text, unmarked(line.text).strip()
        if not plain:
            # A blank line may follow a heading, but it ends the entries.
            headed &= not (parts and parts[-1].entries and not parts[-1].rest)
            parts.append(LineParts(line, ""))
        elif squares.fullmatch(text) and not re.search(r"[ \t]\w{3}", text):
            parts.append(LineParts(line, text))
        elif _SETTING.fullmatch(plain):
            parts.append(LineParts(line, "", (("map", plain),)))
        elif heading := _LIST.fullmatch(plain):
            headed, listing = False, "places" if heading[1] else "creatures"
            parts.append(LineParts(line, ""))
        elif listing and _PLACED.fullmatch(plain):
            parts.append(LineParts(line, "", ((listing, plain),)))
        else:
            loose = headed or line.number in bare_keys
            row, key = split_key(text, loose)
            if row and (drawn is not None or count_words(row, symbols) > 1):
                row, key = text, ""
            entries = read_key_line(key, loose) or []
            parts.append(LineParts(line, row, tuple(("legend", each) for each in entries), headed))
            prose = not key and (drawn is not None or count_words(row, symbols) > 0)
            headed = (headed and not prose) or is_heading(key) or bool(key and not entries)
            listing = ""
    return parts


def _bare_keys(lines: list[TextLine], drawn: Set[str] | None) -> Iterator[int]:
    """The lines of a key with no heading and no = signs. Each is like "T tree"."""
    for bare, group in groupby(lines, lambda line: _is_bare_entry(line.text, drawn)):
        run = list(group)
        # Alone, "A dark room" and "# Cellar" are likelier a note and a title.
        if bare and any(re.search(r"^[^#*>AIa-]|\S  ", unmarked(text).strip()) for _, text in run):
            yield from (number for number, _ in run)


def _is_bare_entry(text: str, drawn: Set[str] | None) -> bool:
    text = unmarked(text).strip()
    if not _BARE_ENTRY.match(text):  # which spares splitting a picture's long rows
        return False
    entries = [_BARE_ENTRY.fullmatch(each) for each in _BARE_GAP.split(text)]
    return all(entry and (drawn is None or entry[1] in drawn) for entry in entries)


def _is_row(parts: list[LineParts], index: int, symbols: Set[str]) -> bool:
    text = parts[index].rest.strip()
    if not text or _PLACED.fullmatch(unmarked(text)):
        return False
    if _COMPASS.fullmatch(text) and "N" not in symbols:
        return False
    if re.match(r"(?!#+ )[.#~]{2}", text):  # with words in it, perhaps, but no note
        return True
    if text.startswith(("[", "//")) or text.endswith("]") or column_labels(text):
        return True
    beside = [part.rest for part in parts[max(index - 1, 0) : index + 2] if part.rest.strip()]
    if _RULE.fullmatch(text) and text[0] not in symbols:
        return any(not _RULE.fullmatch(each.strip()) and "|" in each for each in beside)
    words = count_words(text, symbols)
    if words == 1 and not re.match(r"#{1,6} ", text):  # a lone word may be a row of letters
        return any(not count_words(each, symbols) and not _RULE.match(each) for each in beside)
    return not words
