"""Adding, changing and removing the lines of [areas]."""

from collections.abc import Iterator, Sequence

from gridsim.base.errors import MapError
from gridsim.formats.text.areas import split_area
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, edited, one_line
from gridsim.formats.text.escapes import escape, unescape
from gridsim.formats.text.items import split_items
from gridsim.formats.text.sections import Definition
from gridsim.formats.text.shapes import shape_text
from gridsim.formats.text.writer import floor_suffix
from gridsim.world.map import Map
from gridsim.world.shapes import Shape


def add_area(draft: Draft, words: str, shapes: Sequence[Shape]) -> Draft:
    """Lay a terrain such as "grease, slippery 13" over some shapes."""

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.add("areas", area_text(words, shapes_text(draft.map, shapes)))
        yield patch

    return _with_areas(draft, patches)


def change_area(draft: Draft, index: int, words: str | None) -> Draft:
    """Give one of the lines of [areas] another meaning, or with no `words` remove it."""
    if not 0 <= index < len(area_entries(draft)):
        raise MapError("That area is no longer there.")

    def patches(draft: Draft) -> Iterator[Patch]:
        patch, entry = Patch(draft), area_entries(draft)[index]
        shapes = split_area(entry.value).shapes
        patch.replace(entry, *([] if words is None else [area_text(words, shapes)]))
        yield patch

    return _with_areas(draft, patches)


def area_entries(draft: Draft) -> list[Definition]:
    """Each with its whole line for a value, since a line of [areas] need have no colon."""
    return [Definition(line, "", text) for line, text in draft.document.section("areas").lines()]


def area_words(entry: Definition) -> str:
    """What a line lays, without its squares."""
    typed = split_area(entry.value)
    return ", ".join([unescape(typed.name), *typed.items])


def area_text(words: str, shapes: Sequence[str]) -> str:
    if not (items := split_items(one_line(words))):
        raise MapError('An area needs a name, such as "grease".')
    return f"{escape(items[0])}: {', '.join([*shapes, *items[1:]])}"


def shapes_text(map: Map, shapes: Sequence[Shape]) -> list[str]:
    return [shape_text(shape) + floor_suffix(map, shape[0].floor) for shape in shapes]


def _with_areas(draft: Draft, patches: Patches) -> Draft:
    def meant(after: Draft) -> bool:
        # A floor may come and go with its only area.
        return after.map.shape == draft.map.shape and after.map.creatures == draft.map.creatures

    return edited(draft, patches, meant)
