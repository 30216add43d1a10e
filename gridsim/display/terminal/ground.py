"""The marks for terrain and heights."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_letters, digits

from gridsim.display.captions import caption
from gridsim.display.terminal.pen import SQUARE_WIDTH, KeyItem, Mark, Pen, columns_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Surface, Terrain

DOOR_INK = "1;38;5;172"
_SURFACE_INKS = {Surface.WALL: "1", Surface.WATER: "38;5;33", Surface.CLIMB: "38;5;134"}


def terrain_marks(map: Map, rules: RuleSet, pen: Pen) -> list[Mark]:
    """A mark for each entry of the map's legend, in the GM's own symbol where it can be shown."""
    taken = {terrain.symbol for terrain in map.legend}
    laid: dict[str, str] = {}  # areas have no symbols, and share one where the key is the same
    marks = []
    for terrain in map.legend:
        symbol = terrain.symbol or laid.get(caption(terrain, rules)) or _usual_symbol(terrain, map)
        if not pen.can_write(symbol) or not columns_of(symbol):
            name = terrain.name.removeprefix("wall of ")
            letters = name[:1] + name[:1].swapcase() + name + ascii_letters
            spare = (c for c in letters if c in ascii_letters and c not in taken)
            symbol = laid[caption(terrain, rules)] = next(spare, "?")
            taken.add(symbol)
        text = symbol if columns_of(symbol) > 1 else f" {symbol}"
        if terrain.surface is Surface.WALL and symbol in "# ":
            text = symbol * SQUARE_WIDTH
        ink = _ink(terrain) if pen.colour else ""
        entry = KeyItem(
            "Terrain", symbol.strip() or "(blank)", pen.plain(caption(terrain, rules)), ink
        )
        marks.append(Mark(text, ink, (entry,)))
    return marks


def _usual_symbol(terrain: Terrain, map: Map) -> str:
    """That of the water, chasm or door which an area plays as, if there is one."""
    alike = (
        each.symbol
        for each in map.legend[: len(BUILT_IN)]
        if each.symbol in "~_+/" and replace(terrain, symbol=each.symbol, name=each.name) == each
    )
    return next(alike, "")


def _ink(terrain: Terrain) -> str:
    if terrain.door:
        return DOOR_INK
    if terrain.damage:
        return "1;38;5;160"
    if terrain.surface in _SURFACE_INKS:
        return _SURFACE_INKS[terrain.surface]
    if terrain.slippery is not None:
        return "1;38;5;178"
    if terrain.difficult or terrain.tricky or terrain.balance is not None:
        return "38;5;38" if _is_wet(terrain) else "38;5;64"
    return "38;5;244"


def _is_wet(terrain: Terrain) -> bool:
    if terrain in BUILT_IN:
        return terrain.symbol == "w"
    from gridsim.world.vocabulary import looks

    return looks(terrain.name, terrain.symbol)[:1] in (["shallows"], ["ice"], ["snow"])


def relief(map: Map, squares: Iterable[Square], pen: Pen) -> dict[int, Mark]:
    """A digit for each height in feet, lowest first. The commonest goes bare, for a quiet map."""
    counts = Counter(heights_of(map, squares))
    heights = sorted(counts)
    if len(heights) < 2:
        return {}
    bands: dict[int, list[int]] = {}
    for rank, height in enumerate(heights):
        tenth = (height - heights[0]) * len(digits) // (heights[-1] - heights[0] + 1)
        bands.setdefault(rank if len(heights) <= len(digits) else tenth, []).append(height)
    commonest = max(bands, key=lambda band: sum(counts[height] for height in bands[band]))
    marks: dict[int, Mark] = {}
    for band, feet in bands.items():
        digit = " " if band == commonest else pen.glyphs.heights[band]
        span = f"{feet[0]} to {feet[-1]}" if len(feet) > 1 else str(feet[0])
        entry = KeyItem("Heights", "unmarked" if band == commonest else f".{digit}", f"{span} ft")
        marks |= dict.fromkeys(feet, Mark(digit, "", (entry,)))
    return marks


def heights_of(map: Map, squares: Iterable[Square]) -> Iterator[int]:
    return (map.height_at(square) for square in squares if map.terrain_at(square).bears)
