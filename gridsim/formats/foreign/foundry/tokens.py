"""A scene's tokens as creatures. A scene holds no statistics, so those go by name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, groupby, product
from math import inf
from operator import attrgetter

import msgspec
import numpy as np

from gridsim.base.arrays import Floats
from gridsim.base.errors import MapError
from gridsim.base.limits import MAX_ALTITUDE, MAX_TOKENS
from gridsim.base.words import few, one_line
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.documents import Number
from gridsim.formats.foreign.foundry.levels import Level
from gridsim.formats.foreign.foundry.scene import Notice, Transform
from gridsim.formats.text.creatures.crowd import Crowd
from gridsim.formats.text.creatures.namesakes import namesake
from gridsim.world.creature import NEUTRAL, SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.walls.barriers import walled_off

_PARTY = "party"
_SIDES: dict[int | None, str] = {1: _PARTY, 0: NEUTRAL}  # by disposition; the rest are hostile
_NUDGES = np.array(list(product(range(-2, 3), repeat=2)))  # squares, across and down
_COUNT = re.compile(r" \([0-9]+\)$")  # as Foundry numbers tokens: "Goblin (2)"
_MOST = 4  # stock creatures that are named


class SceneToken(msgspec.Struct):
    x: Number
    y: Number
    name: str | None = None
    width: Number | None = None  # cells
    height: Number | None = None
    elevation: object = None
    level: str | None = None
    hidden: bool | None = None
    disposition: int | None = None


def read_tokens(
    items: object,
    map: Map,
    levels: Sequence[Level],
    frame: Transform,
    game: GameSystem,
    notice: Notice,
) -> tuple[Creature, ...]:
    # The hidden come last, so that they change no name or square that the players see.
    tokens = sorted(notice.read(items, SceneToken, "token"), key=lambda token: bool(token.hidden))
    notice.leave_out("token", f"past the first {MAX_TOKENS:,}", len(tokens[MAX_TOKENS:]))
    crowd, creatures, moved, flying, grounded = Crowd(map), [], 0, 0, 0
    for token in tokens[:MAX_TOKENS]:
        half = np.array([token.width or 1, token.height or token.width or 1]) * frame.cell / 2
        middle = (half + np.subtract((token.x, token.y), frame.origin)) / frame.square
        if not ((middle >= 0) & (middle <= frame.shape[::-1])).all():
            notice.leave_out("token", "off the picture")
            continue
        floor, feet = _height(token, levels, frame)
        stands = _stands(_creature(token, frame, game), middle, floor, feet, map)
        if not (creature := next((each for each in stands if _joins(each, crowd)), None)):
            notice.leave_out("token", "with no room")
            continue
        row, column, _ = creature.squares[0]
        moved += np.abs(np.add((column, row), creature.span / 2) - middle).max() > frame.scale / 2
        grounded += abs(height_of(map, creature) - feet) >= SQUARE_FEET
        if creature.altitude and not creature.fly_speed:  # or it could not leave its square
            creature, flying = replace(creature, fly_speed=creature.speed or 30), flying + 1
        creatures.append(creature)
    notice.said += [
        *_told(creatures, game),
        if_any(flying, "token", "in the air taken to fly"),
        if_any(moved, "token", "moved to find room"),
        if_any(grounded, "token", "put at another height"),
    ]
    return tuple(_numbered(creatures))


def _creature(token: SceneToken, frame: Transform, game: GameSystem) -> Creature:
    name = one_line(token.name)[:100].strip() or "Token"
    side = _SIDES.get(token.disposition, "hostile")
    stock = namesake(_COUNT.sub("", name), game) if side != _PARTY else None
    creature = replace(stock or Creature(), name=name, side=side, secret=bool(token.hidden))
    cells = max(token.width or 1, token.height or 0)
    # On a grid of 10 ft, a Medium token is still one cell across unless it has been shrunk.
    across = cells if cells >= 1 else min(cells * frame.scale, 1)
    if across < 1:
        return replace(creature, size="tiny" if across <= 0.5 else "small")
    span = min(int(across + 0.49), 4)
    return creature if span == creature.span else replace(creature, size=SIZES[span + 1])


def _height(token: SceneToken, levels: Sequence[Level], frame: Transform) -> tuple[int, float]:
    """The floor that a token is on or over, and the height of its feet."""
    feet = frame.feet(token.elevation, 0)
    named = [
        n
        for n, level in enumerate(levels)
        if level.is_listed and level.id and level.id == token.level
    ]
    if named and len(levels) > 1:
        level = levels[named[0]]
        feet = level.feet + max(feet - level.bottom, 0)
    return max(sum(level.feet <= feet + 1 for level in levels) - 1, 0), feet


def _stands(
    creature: Creature, middle: Floats, floor: int, feet: float, map: Map
) -> Iterator[Creature]:
    """The creature on the squares near its middle, nearest first, and never through a wall."""
    corners = np.floor(middle - creature.span / 2 + 0.5).astype(int) + _NUDGES
    corners = corners[((corners >= 0) & (corners + creature.span <= map.shape[::-1])).all(axis=1)]
    middles = corners + creature.span / 2
    nearest = middle.clip(corners + 0.5, corners + creature.span - 0.5)
    barred = walled_off(map.floors[floor], np.broadcast_to(middle, nearest.shape), nearest)
    if barred.all():  # it is on a wall, so either side will do
        barred = walled_off(map.floors[floor], corners + 0.5, corners + 0.5)
    order = np.hypot(*(middles - middle).T).argsort(kind="stable")
    first = None
    for column, row in corners[order[~barred[order]]].tolist():
        block = np.s_[row : row + creature.span, column : column + creature.span]
        under = next(n for n in range(floor, -1, -1) if not map.open_air[n][block].all())
        first = under if first is None else first
        if under != first:  # no one is jostled off a balcony
            continue
        ground = int(map.heights[under][block][~map.open_air[under][block]].max())
        over = (n for n in range(under + 1, len(map.floors)) if not map.open_air[n][block].all())
        ceiling = next((int(map.heights[n][block].min()) for n in over), inf)
        # Fliers keep to heights that are whole squares above the ground.
        squares = min(
            round((feet - ground) / SQUARE_FEET), (ceiling - ground) / SQUARE_FEET - creature.span
        )
        # One that is a step up and has no wings is on the furniture.
        aloft = squares >= (1 if creature.fly_speed else 2)
        altitude = min(int(squares) * SQUARE_FEET, MAX_ALTITUDE) if aloft else 0
        yield replace(creature, at=Square(row, column, under), altitude=altitude)


def _joins(creature: Creature, crowd: Crowd) -> bool:
    """Add it to the crowd if it has room there, if only by squeezing."""
    if creature.span > 1 and not (crowd.has_room(creature) or _is_squeezed(creature, crowd)):
        return False
    with suppress(MapError):
        crowd.add(creature)
        return True
    return False


def _is_squeezed(creature: Creature, crowd: Crowd) -> bool:
    """Whether it fits one size smaller, with no room to spread out."""
    row, column, floor = creature.squares[0]
    corners = product({max(row - 1, 0), row}, {max(column - 1, 0), column})
    return (
        not creature.altitude
        and crowd.has_room(replace(creature, size=SIZES[creature.span]))
        and not any(crowd.has_room(replace(creature, at=Square(*at, floor))) for at in corners)
    )


def _numbered(creatures: Sequence[Creature]) -> Iterator[Creature]:
    """With a number after each name that is shared. No secret one gives another its number."""
    uses: Counter[str] = Counter()
    taken: set[str] = set()
    for _, group in groupby(creatures, attrgetter("secret")):
        members = list(group)
        own = [each.name.casefold() for each in members]
        uses.update(own)
        shared = {
            name: count(1 + (name in taken)) for name in own if uses[name] > 1 or name in taken
        }
        taken |= set(own) - shared.keys()
        for each in members:
            names = (f"{each.name} {number}" for number in shared.get(each.name.casefold(), ()))
            name = next((name for name in names if name.casefold() not in taken), each.name)
            taken.add(name.casefold())
            yield replace(each, name=name)


def _told(creatures: Sequence[Creature], game: GameSystem) -> list[str]:
    stock = [each.copied_from for each in creatures if each.copied_from]
    names = few(dict.fromkeys(stock), _MOST)
    return [
        if_any(len(stock), "token", f"taken by name from the {game.edition} SRD ({names})"),
        if_any(len(creatures) - len(stock), "token", "given speed 30 (see --party)"),
    ]
