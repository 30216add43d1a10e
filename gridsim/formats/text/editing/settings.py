"""The title, the lines of [map], and the files that a map names."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gridsim.base.files import path_from
from gridsim.formats.text.backdrop import art_lines, backdrop_line
from gridsim.formats.text.creatures.reading import CREATURE_KEYS
from gridsim.formats.text.editing.draft import Draft, Patch, alike, edited
from gridsim.formats.text.editing.items import items_of, restated
from gridsim.formats.text.settings import SETTINGS
from gridsim.formats.text.syntax.escapes import escape, escape_prose, unescape
from gridsim.formats.text.syntax.sections import Definition, uncommented
from gridsim.formats.text.writer import preamble
from gridsim.world.art import ArtFile
from gridsim.world.rule_names import named_from


def set_title(draft: Draft, title: str, notes: str) -> Draft:
    map = draft.map
    wanted = replace(map, title=title.strip(), notes=notes.strip())
    if wanted == map:
        return draft

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        lines = [n for n, text in enumerate(draft.lines) if map.title and map.title in text]
        if lines and wanted.title and wanted.notes == map.notes:
            new = escape_prose(wanted.title)
            patch.put(lines[0], draft.lines[lines[0]].replace(map.title, new, 1))
            yield patch
        if not draft.document.tidied:
            patch, prose = Patch(draft), enumerate(draft.document.preamble, 1)
            lines = [number for number, text in prose if uncommented(text).strip()]
            settings = dict(draft.document.section("map").gathered)
            for number in {*range(min(lines, default=1), max(lines, default=0) + 1)} - {*settings}:
                patch.put(number, *filter(None, [draft.comment(number).strip()]))
            for line in draft.document.word_lines():
                patch.put(line.number)
            after = [""] * (not lines) + ["[terrain]"] * draft.is_bare
            patch.insert(min(lines, default=1) - 1, *preamble(wanted).split("\n"), *after)
            yield patch

    return edited(draft, patches, lambda after: after.map == wanted)


def set_setting(draft: Draft, key: str, value: str | None) -> Draft:
    """Set one line of [map], or with no `value` remove it."""
    stated = None if value is None else SETTINGS.readers[key](key, escape(value))
    wanted = draft.map.settings._replace(**{key: stated})
    if wanted == draft.map.settings:
        return draft

    def patches(draft: Draft) -> Iterator[Patch]:
        _state(patch := Patch(draft), key, value)
        yield patch

    def meant(after: Draft) -> bool:
        # The rules choose the stock creatures, and the shape of a radius.
        others = ("creatures", "floors", "legend", "areas")
        return alike(replace(draft.map, settings=wanted), after.map, *others)

    return edited(draft, patches, meant)


def set_art(draft: Draft, art: ArtFile | None) -> Draft:
    """With this art in the place of any other."""

    def patches(draft: Draft) -> Iterator[Patch]:
        state_art(patch := Patch(draft), art, draft.source and draft.source.parent)
        yield patch

    return edited(draft, patches, lambda after: after.map == replace(draft.map, backdrop=art))


def state_art(patch: Patch, art: ArtFile | None, folder: Path | None) -> None:
    patch.art, new = "", [backdrop_line(art, folder)] if art else []
    if inside := patch.draft.document.find("backdrop"):
        for line in range(inside.line, inside.line + len(inside.body) + 1):
            patch.put(line)
    for line, text in art_lines(patch.draft.document.section("map")):
        patch.replace(Definition(line, "", text), *new)
        new = []
    patch.add("map", *new)


def moved_to(draft: Draft, file: Path) -> Draft:
    """The same map as it must be written in another file, to find its rules, sheets and art."""
    old, new = (draft.source.parent if draft.source else Path()), file.parent

    patch, map = Patch(draft), draft.map
    if old.resolve() != new.resolve():
        if (rules := map.settings.rules) and (named := named_from(new, rules, old)) != rules:
            _state(patch, "rules", named)
        for entry in draft.entries("creatures"):
            if sheet := items_of(entry.value, CREATURE_KEYS).get("from"):
                change = {"from": path_from(new, old / unescape(sheet))}
                patch.rewrite(entry, value=restated(map, entry.value, CREATURE_KEYS, change))
        if isinstance(map.backdrop, ArtFile):
            state_art(patch, map.backdrop, new)
    return Draft(patch.text, file, draft)


def _state(patch: Patch, key: str, value: str | None) -> None:
    for line, text in patch.draft.document.section("map").lines():
        if (parts := SETTINGS.split(text)) and parts[0] == key:
            if value is None:
                patch.put(line)
            else:
                patch.rewrite(Definition(line, key, parts[1]), value=escape(value))
            return
    if value is not None:
        patch.add("map", f"{key}: {escape(value)}")
