"""A map's text as it is being edited, and patches to its lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path

from gridsim.base.errors import MapError
from gridsim.formats.text.floors.reading import grid_of
from gridsim.formats.text.legend.reading import Legend, read_legend
from gridsim.formats.text.reader import read_map
from gridsim.formats.text.syntax.sections import (
    PICTURES,
    Definition,
    Section,
    heading_kind,
    split_lines,
    uncommented,
)
from gridsim.formats.text.syntax.squares import Grid
from gridsim.formats.text.writer import heading, preamble
from gridsim.world.areas import without_areas
from gridsim.world.map import Map

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_FENCE = re.compile(r"\s*```")
_MARGIN = re.compile(r"^[\s>]*(?:[-*+] )?")
_ART = re.compile(r"\[backdrop\]\r?\n")
_LINE_NUMBER = re.compile(r"(?m)^(?:.*, )?line [0-9]+: ")


class Unpatchable(MapError):
    """What was read from a line cannot be found in it, for the way that it is laid out."""


class Draft:
    """A text, and the map that it reads as. `source` is its file, which need not exist yet."""

    def __init__(self, text: str, source: Path | None = None, like: "Draft | None" = None) -> None:
        """What is the same in a draft that it is `like` is not worked out again."""
        # Art inside the text is most of it, so it is set apart and decoded only once.
        start = text.rfind("\n[") + 1
        has_art = bool(start) and _ART.match(text, start) and "`" not in text[start:]
        self.body, self.art = (text[:start], text[start:]) if has_art else (text, "")
        self.source = source
        map, self.document = read_map(self.body, source)
        if like and self.art == like.art != "":
            self.art, map = like.art, replace(map, backdrop=like.map.backdrop)
        elif self.art:
            map = read_map(text, source)[0]
        # Graphs are kept with the terrain, so a moved token need not build them anew.
        if like and _terrain(map) == _terrain(old := like.map):
            map = replace(
                map, floors=old.floors, legend=old.legend, links=old.links, cache=old.cache
            )
        self.map: Map = map

    @property
    def text(self) -> str:
        return self.body + self.art

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """By their numbers, from 1."""
        return ("", *split_lines(self.body))

    @cached_property
    def legend(self) -> Legend:
        return read_legend(self.document.section("legend"))

    @cached_property
    def pictured(self) -> Map:
        """The map without its areas."""
        return without_areas(self.map)

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.map.shape, (floor.name for floor in self.map.floors))

    def entries(self, kind: str) -> list[Definition]:
        return list(self.document.section(kind).entries(len(self.body)))

    def is_headed(self, section: Section) -> bool:
        """Whether a section's heading is in the text, and not only implied by its layout."""
        return heading_kind(self.lines[section.line].lstrip("> ")) is not None

    @property
    def is_bare(self) -> bool:
        """Whether it is a picture and nothing else."""
        return not (self.document.tidied or self.document.section("terrain").line)

    def comment(self, line: int) -> str:
        """What follows a line's own words."""
        return self.lines[line][len(uncommented(self.lines[line]).rstrip()) :].rstrip()

    def in_plain_sections(self) -> "Draft":
        """The same map without fences, labels or a key round its pictures."""
        blocks = [preamble(self.map)]
        for section in self.document.sections.values():
            body = [heading(section)]
            said = dict(section.lines())
            for number, text in enumerate(section.body, section.line + 1):
                if self.lines[number].lstrip().startswith("// "):
                    body.append(self.lines[number].strip())
                elif section.kind in (*PICTURES, "backdrop"):
                    body.append(text)
                elif number in said and text.strip():
                    body.append(uncommented(text).strip() + self.comment(number))
            body += [text for _, text in section.gathered]
            blocks.append(re.sub(r"\A(.*)\n+", r"\1\n", "\n".join(body)).rstrip())
        return Draft("\n\n".join(filter(None, blocks)) + "\n" + self.art, self.source, self)


class Patch:
    """Changes to a draft's lines, each given by the number that it has now."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.art = draft, draft.art
        self._put: dict[int, list[str]] = {}
        self._after: dict[int, list[str]] = defaultdict(list)
        self._sections: dict[str, list[str]] = defaultdict(list)

    def put(self, line: int, *texts: str) -> None:
        """Replace a line with any number of others."""
        self._put[line] = list(texts)

    def insert(self, after: int, *texts: str) -> None:
        self._after[after] += texts

    def add(self, kind: str, *texts: str) -> None:
        """Put lines at the end of a section, which is started if there is none."""
        section = self.draft.document.find(kind)
        if not (section and self.draft.is_headed(section)):
            if texts:
                self._sections[f"[{kind}]"] += texts
            return
        own = [number for number, _ in section._replace(gathered=()).lines()]
        last = max(own, default=section.line)
        # Under a heading with no entries yet, after the comments that say what goes there.
        while not own and last - section.line < len(section.body):
            if not self.draft.lines[last + 1].lstrip().startswith(("//", "#")):
                break
            last += 1
        margin = self._margin(max(own, default=section.line))
        self.insert(last, *(margin + text for text in texts))

    def add_picture(self, section: Section, rows: Iterable[str]) -> None:
        self._sections[heading(section)] += rows

    def rewrite(self, entry: Definition, name: str | None = None, value: str | None = None) -> None:
        """Change an entry's name or its value where they stand."""
        [text] = self._put.get(entry.line, [self.draft.lines[entry.line]])
        if value is not None and value != entry.value:
            words = uncommented(text).rstrip()
            at = words.rfind(entry.value)
            if at < 0:
                raise Unpatchable(entry.value)
            gap = " " * (not entry.value)
            text = f"{text[:at]}{gap}{value}{text[at + len(entry.value) :]}"
        if name is not None and name != entry.name:
            if entry.name not in text:
                raise Unpatchable(entry.name)
            text = text.replace(entry.name, name, 1)
        self.put(entry.line, text)

    def replace(self, entry: Definition, *texts: str) -> None:
        """Put other entries in the place of one. Its comment stays, unless they are none."""
        lines = [self._margin(entry.line) + text for text in texts]
        lines[:1] = [line + self.draft.comment(entry.line) for line in lines[:1]]
        self.put(entry.line, *lines)

    def read(self) -> Draft:
        return Draft(self.text, self.draft.source, self.draft)

    @property
    def text(self) -> str:
        draft = self.draft
        put, after = self._put, self._with_sections()
        parts = _LINE_END.split(draft.body)
        end = parts[1] if len(parts) > 1 else "\n"
        pieces = [text + end for text in after.get(0, ())]
        for number, (old, ending) in enumerate(zip(parts[::2], [*parts[1::2], ""], strict=True), 1):
            if number in put or number in after:
                texts = [*put.get(number, [old]), *after.get(number, ())]
                pieces.append(end.join(texts) + ending if texts else "")
            else:
                pieces.append(old + ending)
        return "".join(pieces) + self.art

    def _margin(self, line: int) -> str:
        """A line's indent, with any marks of a markdown quotation or list."""
        return "".join(_MARGIN.findall(self.draft.lines[line])[:1])

    def _with_sections(self) -> dict[int, list[str]]:
        draft, after = self.draft, {line: [*texts] for line, texts in self._after.items() if texts}
        if not self._sections:
            return after
        sections = draft.document.sections.values()
        last = max(number for number, text in enumerate(draft.lines) if text.strip())
        if draft.is_bare:
            after[0] = ["[terrain]", *after.get(0, ())]
        fenced = draft.document.tidied and any(map(_FENCE.match, draft.lines))
        for title, texts in self._sections.items():
            block, at = [title, *texts], last
            if heading_kind(title) in PICTURES and not draft.document.tidied:
                rows = (row for each in sections if each.kind in PICTURES for row in each.lines())
                at = max(row.number for row in rows)
            after.setdefault(at, []).extend(["", "```", *block, "```"] if fenced else ["", *block])
        return after


Patches = Callable[[Draft], Iterable[Patch]]  # ways to make one edit, the slightest first


def edited(draft: Draft, patches: Patches, meant: Callable[[Draft], bool]) -> Draft:
    """The first of the patches that reads as was meant.

    A layout that none of them suits is given up for plain sections.
    """
    refusal = MapError("That cannot be written in this map's text without changing more of it.")
    for each in _forms(draft):
        with suppress(Unpatchable):
            for patch in patches(each):
                try:
                    after = patch.read()
                except MapError as error:
                    # The lines are those of a text that no one has seen.
                    cause = _LINE_NUMBER.sub("", str(error)).removeprefix(f"{draft.source}: ")
                    refusal = MapError(f"That cannot be done: {cause}")
                    continue
                if meant(after):
                    return after
    raise refusal


def alike(one: Map, other: Map, *but: str) -> bool:
    """Whether two maps have the same size and floors, and differ only in these fields."""
    compared = (each.name for each in fields(Map) if each.compare and each.name not in but)
    return (
        one.shape == other.shape
        and [floor.name for floor in one.floors] == [floor.name for floor in other.floors]
        and all(getattr(one, name) == getattr(other, name) for name in compared)
    )


def checked_line(text: str) -> str:
    """Words that are to stand in a line as they were typed."""
    if not text.isprintable() or uncommented(text) != text:
        raise MapError("That must be one line, with no // in it.")
    return text.strip()


def _terrain(map: Map) -> object:
    shapes = [area.shapes for area in map.areas]
    return map.floors, [vars(each) for each in map.legend], map.links, shapes


def _forms(draft: Draft) -> Iterator[Draft]:
    yield draft
    if draft.document.tidied:
        yield draft.in_plain_sections()
