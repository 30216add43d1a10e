"""Cutting a file into sections, and a section into `name: value` entries."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_ENTRIES, MAX_FILE_BYTES, MAX_FLOORS, MAX_LINES
from gridsim.formats.text.errors import errors_on_line, on_line, quoted, unknown
from gridsim.formats.text.escapes import unescape

PICTURES = ("terrain", "levels", "elevation")
# The other sections, each with a line to show as an example.
EXAMPLES = {
    "heights": "C1-F4: 10",
    "floors": "balcony: 10",
    "map": "rules: house",
    "legend": "b: brambles, difficult",
    "places": "exit: L3",
    "creatures": "Brakka: at A1, speed 30",
    "walls": "A2-C2: south",
    "links": "tunnel: from A3, to J3, feet 60",
    "backdrop": "",
}

_HEADER = re.compile(r"\[\s*+([A-Za-z]{3,}+)[\s_:@-]*+([^\[\]]*+)\]\s*+:?\s*+(?://.*)?")
_COMMENT = re.compile(r"(?<![a-z]:)//")  # a web address is no comment
# In short stretches, since joining a long run of accents takes quadratic time.
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,200}")
_ENTRY = re.compile(r"(.[^:=]*+)[:=](.*)")


class Line(NamedTuple):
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

    @property
    def heading(self) -> str:
        return f"[{self.kind} {self.floor}]" if self.floor else f"[{self.kind}]"

    def lines(self) -> Iterator[Line]:
        """The lines that say something, trimmed and without comments."""
        for number, text in enumerate(self.body, self.line + 1):
            if text := uncommented(text).strip():
                yield Line(number, text)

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
                    f'"{EXAMPLES[self.kind]}", and a comment starts with //.',
                )
            yield Definition(number, match[1].rstrip(), match[2].strip())


class Document(NamedTuple):
    """A file, cut up."""

    preamble: tuple[str, ...]
    sections: dict[tuple[str, str], Section]  # by kind and by floor in lower case

    def find(self, kind: str, floor: str = "") -> Section | None:
        return self.sections.get((kind, floor.casefold()))

    def section(self, kind: str) -> Section:
        """The section of this kind, empty if the file has none."""
        return self.find(kind) or Section(kind)

    def title_and_notes(self) -> tuple[str, str]:
        kept = (line for line in self.preamble if not line.lstrip().startswith("//"))
        prose = "\n".join(uncommented(line).strip() for line in kept)
        title, _, notes = prose.strip().partition("\n")
        return unescape(title), unescape(notes.strip())


class Names:
    """The names met so far, so that a repeated one is refused."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}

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
    return _COMMENT.split(text, 1)[0] if "//" in text else text


def read_document(text: str, bare: str) -> Document:
    """A file's sections. With no heading in it, all of it is one section of the `bare` kind."""
    lines = _lines(text)
    headings = [
        (index, match)
        for index, line in enumerate(lines)
        if "[" in line and (match := _HEADER.fullmatch(line.strip()))
    ]
    if not headings:
        return Document((), {(bare, ""): Section(bare, body=lines)})
    if len(headings) > 2 * MAX_FLOORS + len(EXAMPLES):
        raise LimitError(f"There are too many sections. The limit is {MAX_FLOORS} floors.")
    document = Document(lines[: headings[0][0]], {})
    ends = [index for index, _ in headings[1:]] + [len(lines)]
    for (index, match), end in zip(headings, ends, strict=True):
        floor = unescape(match[2].strip())
        section = Section(match[1].lower(), floor, index + 1, lines[index + 1 : end])
        with errors_on_line(section.line):
            _check_heading(section, document)
        document.sections[section.kind, floor.casefold()] = section
    return document


def _lines(text: str) -> tuple[str, ...]:
    if not isinstance(text, str):
        raise MapError(f"A map is text, not {type(text).__name__}. Open a file with load_map.")
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"The text is over the limit of {MAX_FILE_BYTES >> 20} MB.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"The text is over the limit of {MAX_LINES:,} lines.")
    # Some editors save an accent apart from its letter, and a space as a no-break one.
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    return tuple(text.replace("\xa0", " ").split("\n"))


def _check_heading(section: Section, document: Document) -> None:
    if section.kind not in (*PICTURES, *EXAMPLES):
        kinds = (f"[{kind}]" for kind in (*PICTURES, *EXAMPLES))
        raise unknown("section", f"[{section.kind}]", kinds)
    if section.floor and section.kind not in PICTURES:
        raise MapError(
            f"Only pictures name a floor in their heading. Write [{section.kind}], and name "
            f"squares on that floor like B3@{section.floor}."
        )
    if first := document.find(section.kind, section.floor):
        raise MapError(f"{section.heading} is on line {first.line} too. Join the two into one.")
