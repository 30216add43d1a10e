"""Adding, changing and removing the lines of [areas]."""

from collections.abc import Iterator, Sequence

from gridsim.base.errors import MapError
from gridsim.formats.text.areas import split_area
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, checked_line, edited
from gridsim.formats.text.syntax.escapes import escape, unescape
from gridsim.formats.text.syntax.items import split_items
from gridsim.formats.text.syntax.sections import Definition
from gridsim.formats.text.syntax.shapes import shape_text
from gridsim.formats.text.writer import floor_suffix
from gridsim.world.areas import Area
from gridsim.world.map import Map
from gridsim.world.shapes import Block, Line, Radius, Shape
from gridsim.world.squares import Square


def add_area(draft: Draft, words: str, shapes: Sequence[Shape]) -> Draft:
    """Lay a terrain such as "grease, slippery 13" over some shapes."""

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.add("areas", area_text(words, shapes_text(draft.map, shapes)))
        yield patch

    return _with_areas(draft, patches)


def change_area(draft: Draft, index: int, words: str | None) -> Draft:
    """Give one of the lines of [areas] another meaning, or with no `words` remove it."""

    def patches(draft: Draft) -> Iterator[Patch]:
        patch, entry = Patch(draft), _entry(draft, index)
        shapes = split_area(entry.value).shapes
        patch.replace(entry, *([] if words is None else [area_text(words, shapes)]))
        yield patch

    return _with_areas(draft, patches)


def move_area(draft: Draft, index: int, down: int, across: int) -> Draft:
    """A block is cut short at the map's edge."""
    entry = _entry(draft, index)
    area = next(each for each in draft.map.areas if each.line == entry.line)

    def patches(draft: Draft) -> Iterator[Patch]:
        shift(patch := Patch(draft), _entry(draft, index), area, down, across, draft.map.shape)
        yield patch

    return _with_areas(draft, patches)


def shift(
    patch: Patch, entry: Definition, area: Area, down: int, across: int, size: tuple[int, int]
) -> None:
    """Rewrite an area's line for a map of this size."""

    def moved(square: Square) -> Square:
        row, column = square.row + down, square.column + across
        if not (0 <= row < size[0] and 0 <= column < size[1]):
            raise MapError(f'That would take the area "{area.terrain.name}" off the map.')
        return Square(row, column, square.floor)

    shapes: list[Shape] = []
    for shape in area.shapes:
        if isinstance(shape, Radius):
            shapes.append(shape._replace(corner=moved(shape.corner)))
        elif isinstance(shape, Line):
            shapes.append(Line(moved(shape.start), moved(shape.end)))
        elif block := moved_block(shape, down, across, size):
            shapes.append(block)
    if tuple(shapes) != area.shapes:
        line = area_text(area_words(entry), shapes_text(patch.draft.map, shapes))
        patch.replace(entry, *[line] * bool(shapes))


def moved_block(block: Block, down: int, across: int, size: tuple[int, int]) -> Block | None:
    """As much of a block as is then on a map of this size."""
    (top, left, floor), (bottom, right, _) = block
    first = Square(max(top + down, 0), max(left + across, 0), floor)
    last = Square(min(bottom + down, size[0] - 1), min(right + across, size[1] - 1), floor)
    return Block(first, last) if first.row <= last.row and first.column <= last.column else None


def area_entries(draft: Draft) -> list[Definition]:
    """Each with its whole line for a value, since a line of [areas] need have no colon."""
    return [Definition(line, "", text) for line, text in draft.document.section("areas").lines()]


def area_words(entry: Definition) -> str:
    """What a line lays, without its squares."""
    typed = split_area(entry.value)
    return ", ".join([unescape(typed.name), *typed.items])


def area_text(words: str, shapes: Sequence[str]) -> str:
    if not (items := split_items(checked_line(words))):
        raise MapError('An area needs a name, such as "grease".')
    return f"{escape(items[0])}: {', '.join([*shapes, *items[1:]])}"


def shapes_text(map: Map, shapes: Sequence[Shape]) -> list[str]:
    return [shape_text(shape) + floor_suffix(map, shape[0].floor) for shape in shapes]


def _entry(draft: Draft, index: int) -> Definition:
    if not 0 <= index < len(entries := area_entries(draft)):
        raise MapError("That area is no longer there.")
    return entries[index]


def _with_areas(draft: Draft, patches: Patches) -> Draft:
    def meant(after: Draft) -> bool:
        # A floor may come and go with its only area.
        return after.map.shape == draft.map.shape and after.map.creatures == draft.map.creatures

    return edited(draft, patches, meant)
