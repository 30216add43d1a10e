"""The marks for what stands on a map: creatures, places and the ends of links."""

from collections import Counter
from itertools import cycle

from gridsim.base.words import figure
from gridsim.display.terminal.pen import (
    SQUARE_WIDTH,
    KeyItem,
    Mark,
    Pen,
    columns_of,
    filled,
    fitted,
    keyed,
)
from gridsim.display.terminal.window import Window
from gridsim.world.map import Map
from gridsim.world.secrets.seeming import marked
from gridsim.world.squares import Square, column_name

_SIDE_COLOURS = (79, 209, 183, 186, 250)
_MOST_SHARING = 20  # of one square, that are named in the key
_PLACE_INK, _LINK_INK = "1;38;5;169", "1;38;5;37"


def creature_marks(map: Map, window: Window, pen: Pen) -> dict[Square, Mark]:
    """Each creature's short name, in every square that it fills."""
    colours = dict(zip((*(side.casefold() for side in map.sides), ""), cycle(_SIDE_COLOURS)))
    spellings = {side.casefold(): side for side in map.sides}
    seen = [each for each in map.creatures if any(window.holds(at) for at in each.squares)]
    names = [pen.plain(creature.name) for creature in seen]
    marks: dict[Square, Mark] = {}
    for creature, name, label in zip(seen, names, _labels(names, SQUARE_WIDTH), strict=True):
        side = creature.side.casefold()
        group = f"Side {pen.plain(spellings[side])}" if side else "Creatures"
        ink = filled(colours[side])
        meaning = f"{marked(name, creature.secret)} {pen.plain(map.name(creature.squares[0]))}"
        if states := [creature.size] * (creature.span > 1) + list(creature.states):
            meaning += f" ({', '.join(states)})"
        entry = KeyItem(group, label, meaning, ink)
        for square in creature.squares:  # one that shares its square stays in the key
            under = marks[square].key[-_MOST_SHARING:] if square in marks else ()
            marks[square] = Mark(fitted(label), ink, (*under, entry))
    return marks


def landmarks(map: Map, window: Window, pen: Pen) -> dict[Square, Mark]:
    """The places, and both ends of each link."""
    marks: dict[Square, Mark] = {}
    links = [link for link in map.links if window.holds(link.start) or window.holds(link.end)]
    labels = _labels([pen.plain(link.name) for link in links], SQUARE_WIDTH - 1)
    for link, label in zip(links, labels, strict=True):
        ends = f"{map.name(link.start)} {'only ' if link.one_way else ''}to {map.name(link.end)}"
        meaning = pen.plain(f"{marked(link.name, link.secret)} ({ends}, {figure(link.feet)} ft)")
        mark = keyed(fitted(f"&{label}"), _LINK_INK, "Links", meaning)
        marks |= {link.start: mark, link.end: mark}
    places = {name: square for name, square in map.places.items() if window.holds(square)}
    labels = _labels([pen.plain(name) for name in places], SQUARE_WIDTH - 1)
    for (name, square), label in zip(places.items(), labels, strict=True):
        meaning = pen.plain(f"{marked(name, name in map.secret_places)} {map.name(square)}")
        marks[square] = keyed(fitted(f"*{label}"), _PLACE_INK, "Places", meaning)
    return marks


def _labels(names: list[str], width: int) -> list[str]:
    """A different short label for each name: "Bra" for Brakka, "Go2" for Goblin 2."""
    labels: dict[str, None] = {}
    clashes: Counter[str] = Counter()
    for name in names:
        first, *rest = name.split() or ["?"]
        tail = "" if not rest else rest[-1][-width + 1 :] if rest[-1].isdigit() else rest[-1][0]
        label = _joined(first, tail, width)
        while label in labels:  # letters, as a number would be taken for the name's own
            label = _joined(first, column_name(clashes[first[:width]]), width)
            clashes[first[:width]] += 1
        labels[label] = None
    return list(labels)


def _joined(head: str, tail: str, width: int) -> str:
    return fitted(head, max(0, width - columns_of(tail))).strip() + tail
