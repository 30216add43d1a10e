"""Maps as people lay them out in notes and markdown, put back into plain sections.

Only a file that cannot be read as it stands comes here, so no legend's symbols are ever taken
for a layout. Every line keeps its number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Set

from gridsim.formats.text.layouts.fences import unfenced
from gridsim.formats.text.layouts.key import is_heading, read_key_line
from gridsim.formats.text.layouts.margins import (
    Marginalia,
    misplaced_key,
    read_margins,
    read_text_round,
)
from gridsim.formats.text.layouts.outlines import characters, with_walls, without_grid
from gridsim.formats.text.layouts.rulers import column_labels, without_rulers
from gridsim.formats.text.legend.reading import BLANK
from gridsim.formats.text.settings import with_settings_above
from gridsim.formats.text.syntax.escapes import escape, unescape
from gridsim.formats.text.syntax.mistakes import Mistakes
from gridsim.formats.text.syntax.sections import (
    PICTURES,
    Document,
    Section,
    TextLine,
    read_document,
)
from gridsim.world.terrain import BUILT_IN

_ROW_NUMBER = re.compile(r"\A\s*[0-9]+[ |]")
_SPARE_WALL = "\u2588"


def tidy_map(lines: tuple[str, ...], mistakes: Mistakes) -> Document:
    lines, around = unfenced(lines, "terrain")
    document = read_document(lines, "terrain", mistakes)
    if document.find("terrain"):  # or else what is above the first heading is the picture
        document = with_settings_above(document)
    sections = dict(document.sections)
    notes = [TextLine(number, text) for number, text in enumerate(document.preamble, 1)]
    if not document.find("terrain") and any(map(str.strip, document.preamble)):
        sections = {("terrain", ""): Section("terrain", body=document.preamble)} | sections
        notes = []
    legend = _plain_legend(document.section("legend"), _drawn(sections.values()))
    found: list[Marginalia] = []
    for key, section in sections.items():
        if section.kind == "terrain":
            rows, margins = read_margins(section, _symbols(legend.lines()), mistakes)
            sections[key] = section.redrawn(rows)
            found.append(margins)
    drawn = _drawn(sections.values())
    for key, section in sections.items():
        if section.kind not in (*PICTURES, "legend") and (strayed := misplaced_key(section, drawn)):
            headings = (number for number, text in section.lines() if is_heading(text))
            sections[key] = section.without([*headings, *(line.number for line in strayed)])
            found.append(Marginalia([("legend", line) for line in strayed], [], []))
    found.append(read_text_round(around, drawn))

    gathered: dict[str, list[TextLine]] = defaultdict(list)
    for margins in found:
        notes += margins.notes
        for kind, line in margins.entries:
            gathered[kind].append(line)
    legend = legend._replace(gathered=(*legend.gathered, *gathered.pop("legend", ())))
    for kind, entries in gathered.items():
        section = sections.get((kind, ""), Section(kind))
        sections[kind, ""] = section._replace(gathered=(*section.gathered, *entries))
    sections["legend", ""] = legend
    assumed = [said for margins in found for said in margins.assumed]
    assumed += _redraw(sections, legend)
    terrain = sections.get(("terrain", ""), Section("terrain"))
    prose = _prose(notes, next((line.number for line in terrain.lines()), 0))
    return Document(prose, sections, tuple(dict.fromkeys(assumed)))


def tidy_party(lines: tuple[str, ...], mistakes: Mistakes) -> Document:
    return read_document(unfenced(lines, "creatures")[0], "creatures", mistakes)


def _redraw(sections: dict[tuple[str, str], Section], legend: Section) -> list[str]:
    """Take the rulers and outlines out of the pictures. Returns what that took for granted."""
    symbols, assumed = _symbols(legend.lines()), []
    redefined = any(re.match(r"#\s*[:=](?!\s*walls?$)", text.lower()) for _, text in legend.lines())
    spare = redefined and _SPARE_WALL not in symbols
    wall = _SPARE_WALL if spare else "#"
    ruled = False
    for key, section in sorted(sections.items(), key=lambda item: item[1].kind != "terrain"):
        if section.kind in PICTURES:
            section, numbered, said = without_rulers(section, symbols, ruled)
            ruled |= numbered
            sections[key], outlined = with_walls(without_grid(section, symbols), symbols, wall)
            assumed += said
            if outlined and section.kind == "terrain":
                if not numbered:
                    assumed.append("Its outline is read as walls, which count as squares from A1.")
                if spare:
                    line = TextLine(section.line, f"{wall}: wall, like #")
                    sections["legend", ""] = legend._replace(gathered=(*legend.gathered, line))
    return assumed


def _plain_legend(legend: Section, drawn: Set[str]) -> Section:
    """Under [legend] too, a key may be a list or a table, or have dashes for colons."""
    recast = {}
    for number, text in legend.lines():
        if not re.match(r"(?:\S|blank|space)\s*[:=](?!.*\s\S ?= ?\w\w)", text):
            # With only a space after it, ", locked" is the end of a wrapped line.
            entries = read_key_line(text, headed=text[0] in drawn or text[0] in "|-*`")
            if entries is not None:
                recast[number] = entries
    gathered = tuple(
        TextLine(number, each) for number, entries in recast.items() for each in entries
    )
    kept = (line for line in legend.lines() if line.number not in recast)
    return legend.redrawn(kept)._replace(gathered=gathered)


def _drawn(sections: Iterable[Section]) -> Set[str]:
    """The symbols in the pictures, and not in the labels round them."""
    pictures = (section for section in sections if section.kind == "terrain")
    rows = (row for picture in pictures for row in picture.body if not column_labels(row))
    return characters(_ROW_NUMBER.sub("", row) for row in rows)


def _symbols(legend: Iterable[TextLine]) -> Set[str]:
    symbols = {terrain.symbol for terrain in BUILT_IN}
    for _, text in legend:
        blank = text.lower().startswith(("blank", "space"))
        symbols.add(BLANK if blank else unescape(text)[:1])
    return symbols


def _prose(notes: list[TextLine], picture: int) -> tuple[str, ...]:
    """Without markdown's marks. Only what is above the picture's first line can be the title."""
    kept = [line for line in sorted(notes) if not re.fullmatch(r"\s*(?:[-=*_]{3,})?\s*", line.text)]
    no_title = [escape("")] if kept and kept[0].number >= picture else []
    return (*no_title, *(re.sub(r"^\s*#{1,6} |\*\*", "", text) for _, text in kept))
