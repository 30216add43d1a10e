"""Adding, renaming and removing floors."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gridsim.base.errors import MapError
from gridsim.formats.text.editing.creatures import remove_creature
from gridsim.formats.text.editing.draft import Draft, Patch, edited
from gridsim.formats.text.editing.heights import flat_entry, unstated
from gridsim.formats.text.editing.places import remove_link, remove_place
from gridsim.formats.text.syntax.escapes import escape
from gridsim.formats.text.syntax.sections import PICTURES, Section
from gridsim.formats.text.writer import heading
from gridsim.world.map import Map


def add_floor(draft: Draft, name: str, feet: int) -> Draft:
    """A new floor of open air, at one height."""
    _check_name(draft.map, name)
    return _pictured(draft, name, feet)


def with_picture(draft: Draft, floor: int) -> Draft:
    """With a picture for a floor that only its areas draw."""
    name, heights = draft.map.floors[floor].name, draft.map.floors[floor].heights
    if draft.document.find("terrain", name):
        return draft
    return _pictured(draft, name, int(heights.max()) if unstated(draft, floor).all() else None)


def rename_floor(draft: Draft, floor: int, name: str) -> Draft:
    old = _upper(draft.map, floor)
    if name.casefold() != old.casefold():
        _check_name(draft.map, name)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        for section in _pictures(draft, old):
            margin, _, rest = draft.lines[section.line].partition("[")
            renamed = heading(section._replace(floor=name))
            patch.put(section.line, margin + renamed + rest.partition("]")[2])
        if flat := flat_entry(draft, floor):
            patch.rewrite(flat, name=escape(name))
        for line in _lines_on(draft, old):
            patch.put(line, _on(old).sub(lambda _: f"@{escape(name)}", draft.lines[line]))
        yield patch

    floors = list(draft.map.floors)
    floors[floor] = replace(floors[floor], name=name)
    return edited(draft, patches, lambda after: after.map == replace(draft.map, floors=(*floors,)))


def remove_floor(draft: Draft, floor: int) -> Draft:
    """Without an upper floor, or anything that is on it."""
    map, name = draft.map, _upper(draft.map, floor)
    for creature in map.creatures:
        if creature.at and creature.at.floor == floor:
            draft = remove_creature(draft, creature.name)
    for link in map.links:
        if floor in (link.start.floor, link.end.floor):
            draft = remove_link(draft, link.name)
    for place, square in map.places.items():
        if square.floor == floor:
            draft = remove_place(draft, place)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        for section in _pictures(draft, name):
            last = max(line.number for line in section.lines())
            spaced = not draft.lines[section.line - 1].strip()
            for line in range(section.line - spaced, last + 1):
                patch.put(line)
        if flat := flat_entry(draft, floor):
            patch.replace(flat)
        for line in _lines_on(draft, name):
            patch.put(line)
        yield patch

    others = [(each.name, each.walls) for each in map.floors if each.name != name]
    return edited(
        draft, patches, lambda after: [(f.name, f.walls) for f in after.map.floors] == others
    )


def _pictured(draft: Draft, name: str, feet: int | None) -> Draft:
    rows, columns = draft.map.shape

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.add_picture(Section("terrain", name), ["_" * columns] * rows)
        if feet is not None:
            patch.add("floors", f"{escape(name)}: {feet}")
        yield patch

    def meant(after: Draft) -> bool:
        names = {floor.name for floor in after.map.floors}
        return after.map.shape == draft.map.shape and name in names

    return edited(draft, patches, meant)


def _check_name(map: Map, name: str) -> None:
    if not name.strip() or name.casefold() in {floor.name.casefold() for floor in map.floors}:
        raise MapError("Each floor needs a name of its own.")


def _upper(map: Map, floor: int) -> str:
    if not floor:
        raise MapError("The ground floor has no name, and cannot be removed.")
    return map.floors[floor].name


def _pictures(draft: Draft, name: str) -> list[Section]:
    return [section for kind in PICTURES if (section := draft.document.find(kind, name))]


def _on(name: str) -> re.Pattern[str]:
    """The end of a square's name on this floor."""
    spellings = "|".join(map(re.escape, (escape(name), name)))
    return re.compile(rf"(?i)@\s*(?:{spellings})(?=\s*(?:[-,:=(]|//|$)|\s+[a-z]{{1,4}}[0-9])")


def _lines_on(draft: Draft, name: str) -> list[int]:
    sections = (each for each in draft.document.sections.values() if each.kind not in PICTURES)
    lines = (line for section in sections for line in section.lines())
    return [number for number, text in lines if _on(name).search(text)]
