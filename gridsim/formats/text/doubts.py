"""What reads well enough but looks like a slip. Each is told, and stops nothing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from gridsim.base.words import did_you_mean, listed, one_letter_apart
from gridsim.formats.text.syntax.errors import quoted
from gridsim.formats.text.syntax.sections import Document
from gridsim.world.map import Map
from gridsim.world.sides import is_on
from gridsim.world.squares import SQUARE_FEET

_MOST = 12  # names that are compared, or told
_TEAM_MARK = re.compile(r"[0-9]+|\b\w\b")  # "team A" and "team B" are meant to differ

_SCALE = r"(?i)\b(?:(?:square|cell|tile|char\w*)s? ?(?:=|is|are|:)|scale:) ?([0-9]+) ?(?:ft|f..t|')"
_RAISED = r"(?i)[0-9] ?(?:ft|feet|')\.? (?:high|up)\b|\(\+ ?[0-9]+ ?(?:ft|feet|')"
_PLACED = r"(?im)^\w[^:\n]{0,60}: ?at [a-z]{1,2}[0-9]+(?=,|$)"


def with_doubts(map: Map, source: Path | None, doubts: Iterable[str]) -> Map:
    """The map with these among what it `assumed`, each on a line with the file that it is about."""
    lines = [f"{source.name}: {doubt}" if source else doubt for doubt in dict.fromkeys(doubts)]
    return replace(map, assumed="\n".join([map.assumed, *lines]).strip()) if lines else map


def similar_sides(map: Map) -> Iterator[str]:
    for one, other in combinations(map.sides[: 4 * _MOST], 2):
        if one_letter_apart(*(_TEAM_MARK.sub("", side.casefold()) for side in (one, other))):
            yield (
                f"The sides {quoted(one)} and {quoted(other)} are one letter apart, and count as "
                "enemies. If they are one side, spell them alike."
            )
        elif len({side.casefold().partition(" (")[0] for side in (one, other)}) == 1:
            yield (
                f"The sides {quoted(one)} and {quoted(other)} count as enemies. If they are one "
                "side, put what is in the brackets after //."
            )


def absent_players(map: Map) -> Iterator[str]:
    side = map.settings.players
    if side and map.sides and not any(is_on(each, side) for each in map.creatures):
        yield f"No one is on the players' side, {quoted(side)}.{did_you_mean(side, map.sides)}"


def unread_notes(map: Map) -> Iterator[str]:
    """What the notes say that the map does not do."""
    notes = f"{map.title}\n{map.notes}"
    if not re.search("[0-9]", notes):  # spares most maps the compiling
        return
    if (scale := re.search(_SCALE, notes)) and scale[1] != str(SQUARE_FEET):
        yield f"Its notes say {quoted(scale[0])}, but every square is {SQUARE_FEET} ft."
    if placed := re.search(_PLACED, notes):
        yield f"{quoted(placed[0])} is read as a note. If it is not, put it under [creatures]."


def unread_names(map: Map) -> Iterator[str]:
    """A height or a DC in a terrain's name, which the terrain does not have."""
    for index, terrain in enumerate(map.legend):
        if not terrain.bears or not any(c.isdigit() for c in terrain.name):
            continue
        name = quoted(terrain.name)
        if re.search(_RAISED, terrain.name[:200]) and not any(
            floor.heights[floor.terrain == index].any() for floor in map.floors
        ):
            yield f'{name} is level with the rest. Raise it with "C1-F4: 10" under [heights].'
        checks = (terrain.climb, terrain.swim, terrain.balance, terrain.cliff, terrain.slippery)
        if re.search(r"(?i)\bdc ?[0-9]", terrain.name[:200]) and not (any(checks) or terrain.door):
            yield f'{name} asks for no roll. If crossing it takes one, add it, as in "climb 12".'


def levels_like_feet(document: Document) -> Iterator[str]:
    for section in document.sections.values():
        if section.kind == "levels" and section.body:
            rows = (text for _, text in section.lines())
            spaced = re.compile(r"[05#_](?:\s+[05#_])+")
            if all(map(spaced.fullmatch, rows)) and any("5" in row for _, row in section.lines()):
                yield (
                    f"Under {section.heading} a 5 is 25 ft. If its numbers are feet, change the "
                    "heading to [elevation]."
                )


def absent_members(map: Map, party: Iterable[str]) -> Iterator[str]:
    """The names in a party file that are no one's on the map."""
    names = {name.casefold(): name for name in party}
    on_map = {creature.name.casefold(): creature.name for creature in map.creatures}
    others = [name for key, name in on_map.items() if key not in names]
    absent = [name for key, name in names.items() if key not in on_map][:_MOST]
    hints = {name: did_you_mean(name, others) for name in absent}
    for name in filter(hints.get, absent):
        yield f"{quoted(name)} is not on the map, so its numbers are not used.{hints[name]}"
    if unlike := [quoted(name) for name in absent if not hints[name]]:
        yield f"No one on the map is named {listed(unlike, 'or')}, so those numbers are not used."
