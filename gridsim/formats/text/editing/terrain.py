"""Painting terrain, and the legend's lines for it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask, greatest
from gridsim.base.errors import MapError
from gridsim.base.words import listed
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, alike, checked_line, edited
from gridsim.formats.text.editing.floors import with_picture
from gridsim.formats.text.editing.heights import state_heights, unstated
from gridsim.formats.text.editing.pictures import draw, redraw, symbols_of
from gridsim.formats.text.floors.heights import Heights
from gridsim.formats.text.floors.terrain import walkable
from gridsim.formats.text.legend.reading import BLANK, EMOJI_STYLE, read_terrain
from gridsim.formats.text.writer import described
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Surface

Symbols = NDArray[np.str_]


def paint(draft: Draft, floor: int, stroke: Mask, symbol: str) -> Draft:
    """Put a symbol of the legend on some squares of a floor."""
    if symbol not in draft.legend:
        raise MapError(f'The legend has no symbol "{symbol}". It has {listed(draft.legend)}.')
    map, terrain = draft.pictured, draft.legend[symbol]
    for square, what in standing(map):
        if square.floor == floor and stroke[square[:2]] and terrain.surface is Surface.WALL:
            raise MapError(f"A wall at {map.name(square)} would bury {what}. Paint round it.")
    draft = with_picture(draft, floor)
    before = symbols(draft, floor)
    wanted, changed = np.where(stroke, symbol, before), stroke & (before != symbol)
    if not changed.any():
        return draft
    ground = walkable(map.floors[floor].terrain, map.legend)
    opened = np.zeros_like(stroke)
    if terrain.bears:
        opened = changed & ~ground & unstated(draft, floor)
    heights = _levelled(map.floors[floor].heights, ground, opened)

    def patches(draft: Draft) -> Iterator[Patch]:
        for way in range(3):
            patch = Patch(draft)
            _draw(patch, floor, wanted, changed, way)
            if opened.any():
                state_heights(patch, floor, opened, heights, in_picture=way < 2)
            # A legend that redefines # has a symbol of the reader's own for the rock outside.
            for each in map.legend[len(draft.legend) :] * bool(way):
                patch.add("legend", f"{each.symbol}: {described(each.symbol, each)}")
            yield patch

    def meant(after: Draft) -> bool:
        counts = (ground & ~changed) | opened
        # Outside a fence, the line of a key is a note once its symbol is painted out.
        return (
            alike(map, after.pictured, "floors", "legend", "notes")
            and np.array_equal(symbols(after, floor), wanted)
            and np.array_equal(after.pictured.floors[floor].heights[counts], heights[counts])
        )

    return edited(draft, patches, meant)


def with_symbol(draft: Draft, words: str) -> tuple[Draft, str]:
    """The symbol for a terrain such as "rope bridge, balance 12", which is added if it is new."""
    words = checked_line(words)
    terrain = read_terrain("?", words)
    for symbol, each in draft.legend.items():
        if replace(each, symbol="?") == terrain and symbol != BLANK:
            return draft, symbol
    own = terrain.name.split()[-1][:1] + terrain.name
    letters = (c for each in own for c in (each.lower(), each.upper()) if c in ascii_letters)
    spare = chain(letters, ascii_letters, map(chr, range(0x100, 0x200)))
    # In a picture with labels or notes round it, a letter that is there may be one of those.
    taken = {*draft.legend, *("ABN" * draft.document.tidied)}
    symbol = next(each for each in spare if each not in taken)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.add("legend", f"{symbol}: {words}")
        yield patch

    return _with_legend(draft, patches, symbol), symbol


def redefine(draft: Draft, symbol: str, words: str) -> Draft:
    """Give a symbol another meaning, wherever it is drawn."""
    words = checked_line(words)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        entries = draft.entries("legend")
        if entry := next((e for e in entries if e.name.replace(EMOJI_STYLE, "") == symbol), None):
            patch.rewrite(entry, value=words)
        else:
            patch.add("legend", f"{symbol}: {words}")
        yield patch

    return _with_legend(draft, patches, symbol)


def legend_words(draft: Draft) -> dict[str, str]:
    """What the legend's line says of each symbol that has one."""
    return {each.name.replace(EMOJI_STYLE, ""): each.value for each in draft.entries("legend")}


def symbols(draft: Draft, floor: int) -> Symbols:
    """A floor's picture, with a symbol for every square."""
    map = draft.pictured
    table = [*draft.legend, *(each.symbol for each in map.legend[len(draft.legend) :])]
    return np.array(table)[map.floors[floor].terrain]


def standing(map: Map) -> Iterator[tuple[Square, str]]:
    """The squares that must stay open, and what is in each."""
    for creature in map.creatures:
        yield from ((square, creature.name) for square in creature.squares)
    for name, square in map.places.items():
        yield square, f'the place "{name}"'
    for link in map.links:
        yield from ((end, f'an end of "{link.name}"') for end in (link.start, link.end))


def _with_legend(draft: Draft, patches: Patches, symbol: str) -> Draft:
    def meant(after: Draft) -> bool:
        return (
            alike(draft.pictured, after.pictured, "floors", "legend")
            and symbol in after.legend
            and all(
                after.legend.get(key) == each for key, each in draft.legend.items() if key != symbol
            )
        )

    return edited(draft, patches, meant)


def _draw(patch: Patch, floor: int, wanted: Symbols, changed: Mask, way: int) -> None:
    """First the squares alone; then all of them, since what a blank means depends on what is
    round it; and last a new picture."""
    draft = patch.draft
    section = draft.document.sections["terrain", draft.map.floors[floor].name.casefold()]
    rows = ["".join(row) for row in wanted.tolist()]
    if way == 2:
        redraw(patch, section, [line for line, _ in symbols_of(draft, section)], rows)
    else:
        cells: dict[int, dict[int, str]] = {}
        for row, column in np.argwhere(changed | bool(way)).tolist():
            cells.setdefault(row, {})[column] = rows[row][column]
        draw(patch, section, cells, "_" if floor else "#")


def _levelled(heights: Heights, ground: Mask, opened: Mask) -> Heights:
    """A wall or a gap that was given no height opens at that of the ground beside it."""
    around = np.sort(heights[ground & greatest(opened, DIRECTIONS[::2])])
    return np.where(opened, around[(len(around) - 1) // 2], heights) if len(around) else heights
