"""The lines of [map] that are about the rules, wherever they were typed."""

import re
from pathlib import Path
from typing import Any

from gridsim.base.errors import MapError
from gridsim.base.numbers import plain
from gridsim.formats.text.backdrop import art_lines
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import errors_on_line
from gridsim.formats.text.syntax.items import Keys
from gridsim.formats.text.syntax.sections import Document, Section, TextLine, uncommented
from gridsim.world.map import DIAGONALS, Settings
from gridsim.world.rule_names import shipped_set

SETTINGS = Keys(
    {
        "rules": values.words,
        "diagonals": values.one_of("diagonal rule", DIAGONALS),
        "slope": values.feet,
        "cliff": values.difficulty,
        "players": values.words,
        # These are read elsewhere, and are here so that a slip is told.
        **dict.fromkeys(("backdrop", "title", "notes"), values.words),
    }
)


def setting_lines(document: Document) -> Section:
    """[map], without its lines about the art, the title and the notes."""
    section = document.section("map")
    return section.without(line.number for line in (*art_lines(section), *document.word_lines()))


def read_settings(section: Section) -> Settings:
    stated: dict[str, Any] = {}
    for number, text in section.lines():
        with errors_on_line(number):
            setting = SETTINGS.read([text])
            if loose := setting.keys() - Settings._fields:
                raise MapError(f'Put a colon after "{loose.pop()}".')
            if repeated := setting.keys() & stated.keys():
                raise MapError(f"{repeated.pop()} is given twice. Remove one of them.")
            stated |= setting
    return Settings(**stated)


def with_settings_above(document: Document) -> Document:
    """A line such as "rules: pf2e" among the notes counts, unless [map] says otherwise."""
    section, notes = document.section("map"), list(document.preamble)
    stated = {parts[0] for _, text in section.lines() if (parts := SETTINGS.split(text))}
    for number, line in enumerate(notes, 1):
        text = uncommented(line).strip()
        if (key := setting_in(text)) and key not in stated:
            stated.add(key)
            section = section._replace(gathered=(*section.gathered, TextLine(number, text)))
            notes[number - 1] = "//"
    if section == document.section("map"):
        return document
    return document._replace(
        preamble=(*notes,), sections=document.sections | {("map", ""): section}
    )


def setting_in(note: str) -> str:
    """The key that a line of notes sets, if it can be meant for nothing else."""
    key, _, value = (plain(part) for part in note[:100].partition(":"))
    if key == "rules":
        return key if shipped_set(value, Path()) or re.fullmatch(r"\S+\.toml", value) else ""
    return key if key == "diagonals" and value in DIAGONALS else ""
