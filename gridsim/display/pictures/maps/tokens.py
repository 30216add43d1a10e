"""Creatures, as tokens of their size."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import (
    Motif,
    Stroke,
    discs,
    has_glyph,
    lettering,
    moved,
    polygon,
)
from gridsim.display.pictures.style import BLUE, FAINT_INK, INK, PAPER, PURPLE, Layer
from gridsim.planning.answers.route import MapTrip
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.secrets.seeming import marked
from gridsim.world.sides import other_sides, players_side
from gridsim.world.squares import Square

# The players are round. Every other side has its own outline, which survives greyscale.
_PLAYERS = (discs((0, 0, 0.42)), BLUE)
_OTHERS = (
    (polygon(6, 0.47, 30), "#b23c00"),
    (polygon(4, 0.54, 45), PURPLE),
    (polygon(5, 0.48), "#00694d"),
    (polygon(4, 0.52), "#8a6100"),
)
_NO_SIDE = (polygon(8, 0.45, 22.5), FAINT_INK)
_SCALES = {"tiny": 0.62, "small": 0.86}
_ASIDE = ((1, -1), (-1, 1), (1, 1), (-1, -1))
_MOST_SIDES = 8  # in the legend


def draw_tokens(board: Board, trips: Sequence[MapTrip]) -> None:
    """The map's creatures, with those that move where they start."""
    movers = [replace(trip.creature, at=trip.start) for trip in trips]
    moving = {mover.name for mover in movers}
    starts = {mover.at for mover in movers}
    standing = [each for each in board.map.creatures if each.at and each.name not in moving]
    # A nameless mover that sets out from a creature's square is that creature, to the eye.
    movers = [m for m in movers if m.name or all(each.at != m.at for each in standing)]
    sides = _other_sides(board.map)
    stamps = []
    sharing = Counter[Square]()
    everyone = standing + movers
    big = {square for each in everyone if each.span > 1 for square in each.squares}
    # One inside a big creature's space goes on top, or it would be hidden.
    for creature in sorted(everyone, key=lambda each: each.span == 1 and each.at in big):
        assert creature.at
        point = board.layout.centres(creature.at, creature.span)
        if np.isnan(point).any():
            continue
        side = creature.side.casefold()
        blank = _blank(board.map, sides, creature, creature.at in starts)
        size = _size(board, creature)
        if under := sharing[creature.at]:  # aside, and smaller
            size, point = 0.65 * size, point + 0.25 * np.array(_ASIDE[(under - 1) % len(_ASIDE)])
        sharing[creature.at] += creature.span == 1
        stamps.append((moved(blank + _initials(creature), scale=size), point))
        board.reserve(point, 0.45 * size, 12)
        states = [*creature.states, *["below"] * int(board.layout.covered([creature.at])[0])]
        state = f" ({', '.join(states)})" if states else ""
        name = marked(creature.name, creature.secret)
        board.label(
            creature.name and name + state,
            point[0],
            0.47 * size,
            spare=not state and name == creature.name,
        )
        if not creature.name:
            board.key("start", Swatch(motif=blank + _initials(creature)))
        elif side and side not in sides[_MOST_SIDES:]:
            spelling = next((s for s in board.map.sides if s.casefold() == side), creature.side)
            board.key(spelling, Swatch(motif=blank))
    board.stamp("tokens", stamps, Layer.TOKENS)


def token(board: Board, creature: Creature) -> Motif:
    """At its size on this board, for a picture in which it moves."""
    blank = _blank(board.map, _other_sides(board.map), creature)
    return moved(blank + _initials(creature), scale=_size(board, creature))


def token_parts(map: Map, creature: Creature) -> tuple[Motif, float]:
    """A token one square across, and how many squares across it is drawn."""
    parts = _blank(map, _other_sides(map), creature) + _initials(creature)
    return parts, _squares_across(creature)


def _other_sides(map: Map) -> list[str]:
    return [side.casefold() for side in other_sides(map, players_side(map) or "")]


def _blank(map: Map, others: list[str], creature: Creature, mover: bool = False) -> Motif:
    if (side := creature.side.casefold()) in others:
        shape, colour = _OTHERS[others.index(side) % len(_OTHERS)]
    else:
        shape, colour = _NO_SIDE if map.sides and not side and not mover else _PLAYERS
    return Stroke(shape, None, INK, 0.12), Stroke(shape, colour, PAPER, 0.055)


def _size(board: Board, creature: Creature) -> float:
    return max(_squares_across(creature), 11 / board.unit)


def _squares_across(creature: Creature) -> float:
    return creature.span * _SCALES.get(creature.size, 1)


def _initials(creature: Creature) -> Motif:
    """ "Br" for Brakka, "G2" for Goblin 2, and a dot for a creature with no name."""
    words = re.findall(r"\d+|[^\W\d_]+", "".join(filter(has_glyph, creature.name[:80])))
    if not words:
        return (Stroke(discs((0, 0, 0.13)), PAPER),)
    first, last = words[0], words[-1]
    rest = first[1:2] if len(words) == 1 else last[:3] if last.isdigit() else last[0].upper()
    return lettering(first[0].upper() + rest, 0.4, PAPER, room=0.58)
