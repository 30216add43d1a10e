"""Moves on foot: steps, cliffs, squeezing and links."""

from itertools import product
from math import ceil

from gridsim.world.terrain import Surface
from tests.brute.board import Spot
from tests.brute.move import (
    STRAIGHT,
    WALKED,
    Move,
    athletics,
    barred,
    directions,
    grade,
    hazard,
    in_pieces,
    paces,
    terrain_rolls,
    tumbled,
)


def walks(board, here):
    full = here.span == board.me.span
    if full:
        for direction in directions(board.game):
            yield from steps(board, here, direction, squeezed=False)
    else:
        for there in board.full_spots_round(here):
            yield from enter(board, here, there, None, [], squeezed=False)
    if board.me.span > 1:
        yield from squeezes(board, here)
    yield from links(board, here)


def squeezes(board, here):
    shifts = product((0, 1), repeat=2) if here.span == board.me.span else [(0, 0)]
    for shift, direction in product(shifts, STRAIGHT):
        block = here.shifted(shift)._replace(span=board.me.span - 1)
        roomy = any(full.holds(block.shifted(direction)) for full in board.full_spots_round(block))
        if board.bears(block) and not roomy:
            yield from steps(board, block, direction, squeezed=True)


def steps(board, here, direction, squeezed):
    for floor in board.floors:
        there = here.shifted(direction)._replace(floor=floor)
        if not board.bears(there):
            continue
        heights = board.height(here), board.height(there)
        steep = abs(heights[0] - heights[1]) > 5
        if floor != here.floor and (steep or not board.open_between(here, there)):
            continue
        doors = board.thin_between(here, there)
        if None in doors:
            continue
        tight = squeezed
        if direction not in STRAIGHT:
            if steep or doors:
                continue
            if board.corner_barred(here, there, max(heights)):
                sides = board.corners(here, there)
                if here.span == 1 or not all(any(map(board.is_wall, side)) for side in sides):
                    continue
                tight = True
        yield from enter(board, here, there, direction, doors, tight)


def enter(board, here, there, direction, thin_doors, squeezed):
    """The ways to pay for a step that nothing solid bars."""
    game = board.game
    new = [square for square in there.squares if square not in here.squares]
    others = board.creatures_on(new)
    if barred(board, others):
        return
    doors = thin_doors + [board.terrain[at].door for at in new if board.terrain[at].shut]
    move = Move(
        there,
        "level",
        0,
        game.speed,
        direction,
        diagonals=int(direction is not None and direction not in STRAIGHT),
        stretch=terrain_rolls(board, new),
        door=max(doors, key=lambda door: hardness(game, door), default=None),
        damage=hazard(board, new),
        provokes=board.provokes(here, there),
        tumbles=tumbled(board, others),
    )
    rise = board.height(there) - board.height(here)
    if abs(rise) > 5:
        yield from cliffs(board, here, move, new, squeezed)
        return

    kinds = {square: kind_of(board, square, rise) for square in new}
    kind = next(kind for kind in ("climb", "swim", *WALKED) if kind in kinds.values())
    calm = not any(roll.purpose == "swim" for roll in move.stretch)
    for base, speed in paces(game, kind, calm):
        feet = max(
            (base if kinds[at] == kind else game.base_feet(kinds[at]))
            + extra(board, at, kinds[at], squeezed)
            for at in new
        )
        yield move._replace(kind=kind, feet=feet, speed=speed)
    if kind == "downhill" and game.house:
        yield move._replace(kind=kind, feet=10 if squeezed else 5, rushed=True)


def hardness(game, door):
    return 0 if door.state == "closed" else game.force_roll(door).dc


def kind_of(board, square, rise):
    surface = board.terrain[square].surface
    if surface in (Surface.CLIMB, Surface.WATER):
        return "climb" if surface is Surface.CLIMB else "swim"
    if abs(rise) < board.game.slope:
        return "level"
    return "uphill" if rise > 0 else "downhill"


def extra(board, square, kind, squeezed):
    """What difficulty and squeezing add to a square."""
    game, worst = board.game, grade(board, square)
    if game.pathfinder:
        if kind in ("climb", "swim"):
            return 0
        narrow = board.terrain[square].balance is not None
        return game.difficult_feet(max(worst, kind == "uphill", squeezed, narrow))
    if game.fifth and kind in ("uphill", "downhill"):
        worst = max(worst, 1)
    if game.name == "5e-2024":
        return game.difficult_feet(max(worst, squeezed))
    return game.difficult_feet(worst) + 5 * squeezed


def cliffs(board, here, arrival, new, squeezed):
    game = board.game
    low, high = sorted((here, arrival.to), key=board.height)
    tops = [
        board.terrain[square]
        for square in high.squares
        if not board.is_air(square) and board.heights[square] == board.height(high)
    ]
    usual = "expert" if game.pathfinder else None
    dcs = [game.dc(top.cliff, top.climb, game.map.settings.cliff, usual) for top in tops]
    if "impossible" in dcs:
        return
    rolls = athletics(game, "climb", max((dc for dc in dcs if dc is not None), default=None))
    count = ceil((board.height(high) - board.height(low)) / 5)
    for base, speed in paces(game, "climb"):
        piece = Move(None, "climb", base, speed, stretch=rolls, provokes=arrival.provokes)
        last = arrival._replace(
            kind="climb",
            feet=base + max(extra(board, square, "climb", squeezed) for square in new),
            speed=speed,
            stretch=rolls if game.pathfinder else rolls | arrival.stretch,
        )
        yield in_pieces([piece] * (count - 1) + [last])


def links(board, here):
    game = board.game
    for link in game.map.links:
        ways = [(link.start, link.end)] + [(link.end, link.start)] * (not link.one_way)
        for start, end in ways:
            there = Spot(*end, board.me.span)
            if here != Spot(*start, board.me.span) or not board.bears(there):
                continue
            others = board.creatures_on(there.squares)
            if barred(board, others):
                continue
            rolls = athletics(game, "climb", game.dc(link.climb))
            count = max(1, ceil(link.feet / 5))
            provokes = board.provokes(here, there)
            piece = Move(None, "link", 5, game.speed, stretch=rolls, provokes=provokes)
            last = piece._replace(
                to=there,
                feet=link.feet - 5 * (count - 1),
                damage=hazard(board, there.squares),
                tumbles=tumbled(board, others),
            )
            yield in_pieces([piece] * (count - 1) + [last])
