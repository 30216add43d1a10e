"""Cutting a file into sections, and a section into `name: value` entries."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_ENTRIES, MAX_FILE_BYTES, MAX_FLOORS, MAX_LINES
from gridsim.base.words import nearest
from gridsim.formats.text.syntax.errors import errors_on_line, on_line, quoted, unknown
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.mistakes import Mistakes

PICTURES = ("terrain", "levels", "elevation")
# The other sections, each with a line to show as an example.
EXAMPLES = {
    "heights": "C1-F4: 10",
    "floors": "balcony: 10",
    "map": "rules: house",
    "legend": "b: brambles, difficult",
    "areas": "water: C1-F4",
    "places": "exit: L3",
    "creatures": "Brakka: at A1, speed 30",
    "walls": "A2-C2: south",
    "links": "tunnel: from A3, to J3, feet 60",
    "backdrop": "",
}
_KINDS = (*PICTURES, *EXAMPLES)
_NAMING = ("places", "creatures", "links")
# Sections that people expect, and where such things go.
_ELSEWHERE = {
    **dict.fromkeys(
        ("title", "note", "notes", "description"),
        "The title and notes go at the top of the file, with no heading",
    ),
    **dict.fromkeys(
        ("door", "doors", "windows"),
        'Draw a door as + in the picture, or put "D2: south, door" under [walls]',
    ),
    **dict.fromkeys(
        ("trap", "traps", "hazards"),
        'Put a line like "pit trap: C3, depth 10" under [areas]',
    ),
}

_HEADER = re.compile(r"\[\s*+([A-Za-z]{3,}+)[\s_:@-]*+([^\[\]]*+)\]\s*+:?\s*+(?://.*)?")
_WORDS = re.compile(r"(?i)(?:title|name|(notes?|description))\s*+[:=]\s*+(.*)")
_SIDES = re.compile(r"party|players?|pcs|heroes|characters|monsters?|enem(?:y|ies)|foes|npcs?")
_COMMENT = re.compile(r"(?<![a-z]:)//")  # a web address is no comment
# In short stretches, since joining a long run of accents takes quadratic time.
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,200}")
_ENTRY = re.compile(r"(.[^:=]*+)[:=](.*)")
# What starts with # and is no comment: the symbol being defined, or a name such as "#1".
_HASH_ENTRY = re.compile(r"#\ufe0f?\s*+(?::|=(?!=))|#[0-9][^:=]*+[:=]")
_HASH_IN_KEY = re.compile(r"#\s++(?:--?|[\u2013\u2014\u2192]|->)\s++\w")
_HASH_NAME = re.compile(r"(?i)(?:\b(?:at|from|to|terrain)[\s:=]++|@)(#[^,:=\]@]++)")


class TextLine(NamedTuple):
    number: int
    text: str


class Definition(NamedTuple):
    """A line `name: value`. Escapes are still spelt out in both."""

    line: int
    name: str
    value: str


class Section(NamedTuple):
    """The lines under one heading."""

    kind: str
    floor: str = ""
    line: int = 0  # of the heading
    body: tuple[str, ...] = ()
    gathered: tuple[TextLine, ...] = ()  # from elsewhere, such as a key beside the picture
    skipped: frozenset[int] = frozenset()  # the numbers of lines that are not to be read

    @property
    def heading(self) -> str:
        return f"[{self.kind} {self.floor}]" if self.floor else f"[{self.kind}]"

    def lines(self) -> Iterator[TextLine]:
        """The lines that say something, trimmed and without comments."""
        for number, text in enumerate(self.body, self.line + 1):
            if (text := uncommented(text).strip()) and number not in self.skipped:
                yield TextLine(number, text)
        yield from (line for line in self.gathered if line.number not in self.skipped)

    def without(self, lines: Iterable[int]) -> "Section":
        return self._replace(skipped=self.skipped.union(lines))

    def after(self, line: int) -> "Section":
        start = max(line, self.line)
        gathered = tuple(each for each in self.gathered if each.number > line)
        return self._replace(line=start, body=self.body[start - self.line :], gathered=gathered)

    def redrawn(self, rows: Iterable[TextLine]) -> "Section":
        """With only these lines in its body, each where it was."""
        texts = dict(rows)
        numbers = range(self.line + 1, self.line + 1 + len(self.body))
        return self._replace(body=tuple(texts.get(number, "") for number in numbers))

    def entries(self, limit: int = MAX_ENTRIES) -> Iterator[Definition]:
        for count, (number, text) in enumerate(self.lines()):
            if count == limit:
                past = LimitError(f"{self.heading} is over the limit of {limit:,} lines.")
                raise on_line(number, past)
            match = _ENTRY.fullmatch(text)
            if not match:
                raise on_line(
                    number,
                    f"{quoted(text)} has no colon. A line of {self.heading} looks like "
                    f'"{EXAMPLES[self.kind]}", and a comment starts with // or #.',
                )
            name = match[1].rstrip()
            if self.kind in _NAMING and name[0] in "-*\u2022":  # as an item of a markdown list
                name = re.sub(r"^[-*\u2022] +", "", name)
                name = re.sub(r"^\*\*(.+)\*\*$", r"\1", name)
            yield Definition(number, name, match[2].strip())


class Document(NamedTuple):
    """A file, cut up."""

    preamble: tuple[str, ...]
    sections: dict[tuple[str, str], Section]  # by kind and by floor in lower case
    assumed: tuple[str, ...] = ()  # what was taken for granted about its layout
    tidied: bool = False  # whether fences, labels or notes had to be taken out of it

    def find(self, kind: str, floor: str = "") -> Section | None:
        return self.sections.get((kind, floor.casefold()))

    def section(self, kind: str) -> Section:
        """The section of this kind, empty if the file has none."""
        return self.find(kind) or Section(kind)

    def title_and_notes(self) -> tuple[str, str]:
        kept = (line for line in self.preamble if not line.lstrip().startswith("//"))
        prose = "\n".join(uncommented(line).strip() for line in kept)
        stated = [match for _, text in self.word_lines() if (match := _WORDS.fullmatch(text))]
        titles = [match[2] for match in stated if not match[1]]
        more = [match[2] for match in stated if match[1]]
        # Under a title that [map] gives, all the text above the first section is notes.
        above = [prose.strip()] if prose.strip() or not titles else []
        title, _, notes = "\n".join((*titles, *above, *more)).partition("\n")
        return unescape(title), unescape(notes.strip())

    def word_lines(self) -> list[TextLine]:
        """The lines of [map] that give the title or a note."""
        return [line for line in self.section("map").lines() if _WORDS.fullmatch(line.text)]


class Names:
    """The names met so far, so that a repeated one is refused."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._lines

    def claim(self, entry: Definition) -> str:
        """The entry's name, if it is new."""
        first = self._lines.setdefault(entry.name.casefold(), entry.line)
        if first != entry.line:
            raise MapError(
                f"The name {quoted(entry.name)} is used on line {first} too. "
                "Rename or remove one of them."
            )
        return unescape(entry.name)


def uncommented(text: str) -> str:
    return _COMMENT.split(text, 1)[0] if "/" in text and "//" in text else text


def heading_kind(line: str) -> str | None:
    """The kind of section that a line starts, if it is the heading of a known one."""
    match = _HEADER.fullmatch(line.strip()) if "[" in line else None
    kind = _kind(match[1]) if match else None
    return kind if kind in _KINDS else None


def read_document(lines: tuple[str, ...], bare: str, mistakes: Mistakes) -> Document:
    """A file's sections. With no heading in it, all of it is one section of the `bare` kind."""
    headings = [
        (index, match)
        for index, line in enumerate(lines)
        if "[" in line and (match := _HEADER.fullmatch(line.strip()))
    ]
    if not headings:
        return _without_hash_comments(Document((), {(bare, ""): Section(bare, body=lines)}))
    if len(headings) > 2 * MAX_FLOORS + len(EXAMPLES):
        raise LimitError(f"There are too many sections. The limit is {MAX_FLOORS} floors.")
    document = Document(lines[: headings[0][0]], {})
    ends = [index for index, _ in headings[1:]] + [len(lines)]
    for (index, match), end in zip(headings, ends, strict=True):
        floor = unescape(match[2].strip())
        section = Section(_kind(match[1]), floor, index + 1, lines[index + 1 : end])
        if section.kind == "legend" and not floor and (first := document.find("legend")):
            # So that lines for missing symbols can be pasted at the end of any file.
            between = ("",) * (section.line - first.line - len(first.body))
            document.sections["legend", ""] = first._replace(
                body=first.body + between + section.body
            )
            continue
        with mistakes.noting(), errors_on_line(section.line):
            _check_heading(section, document)
        # Under a misspelt heading the lines are still read, or their absence would be told too.
        kind = section.kind if section.kind in _KINDS else nearest(section.kind, _KINDS)
        if kind and section.kind not in _ELSEWHERE:
            floor = floor if kind in PICTURES else ""
            section = section._replace(kind=kind, floor=floor)
            document.sections.setdefault((kind, floor.casefold()), section)
    return _without_hash_comments(document)


def _kind(word: str) -> str:
    return "legend" if word.lower() == "key" else word.lower()


def _without_hash_comments(document: Document) -> Document:
    """In a section of lines # starts a comment, unless it starts a name that is used."""
    listing = {
        key: section
        for key, section in document.sections.items()
        if section.kind not in (*PICTURES, "backdrop")
    }
    hashed = [
        (key, TextLine(number, text.strip()))
        for key, section in listing.items()
        for number, text in enumerate(section.body, section.line + 1)
        if "#" in text
    ]
    users = [text for _, (_, text) in hashed if text[0] != "#"]
    users += [section.heading for section in document.sections.values()]
    used = {
        name.strip().casefold() for text in users for name in _HASH_NAME.findall(uncommented(text))
    }
    comments: dict[tuple[str, str], list[int]] = {key: [] for key in listing}
    for key, (number, text) in hashed:
        if text[0] != "#" or _HASH_ENTRY.match(text):
            continue
        named = (entry := _ENTRY.match(text)) and entry[1].strip().casefold() in used
        if not named and not (key[0] == "legend" and _HASH_IN_KEY.match(text)):
            comments[key].append(number)
    sections = {key: listing[key].without(numbers) for key, numbers in comments.items()}
    return document._replace(sections=document.sections | sections)


def split_lines(text: str) -> tuple[str, ...]:
    if not isinstance(text, str):
        raise MapError(f"A map is text, not {type(text).__name__}. Open a file with load_map.")
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"The text is over the limit of {MAX_FILE_BYTES >> 20} MB.")
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"The text is over the limit of {MAX_LINES:,} lines.")
    # Some editors save an accent apart from its letter, and a space as a no-break one.
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    return tuple(text.replace("\xa0", " ").split("\n"))


def _check_heading(section: Section, document: Document) -> None:
    if _SIDES.fullmatch(section.kind):
        raise MapError(
            f'There is no section "[{section.kind}]". Put everyone under [creatures], each with '
            f'a side, as in "side {section.kind}".'
        )
    if section.kind in _ELSEWHERE:
        raise MapError(f'There is no section "[{section.kind}]". {_ELSEWHERE[section.kind]}.')
    if section.kind not in _KINDS:
        raise unknown("section", f"[{section.kind}]", (f"[{kind}]" for kind in _KINDS))
    if section.floor and section.kind not in PICTURES:
        raise MapError(
            f"Only pictures name a floor in their heading. Write [{section.kind}], and name "
            f"squares on that floor like B3@{section.floor}."
        )
    if first := document.find(section.kind, section.floor):
        raise MapError(f"{section.heading} is on line {first.line} too. Join the two into one.")
