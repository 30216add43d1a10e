"""Long jumps, ledges caught, and drops."""

from itertools import count
from math import ceil, inf

from gridsim.world.terrain import Surface
from tests.brute.game import Roll
from tests.brute.move import (
    STRAIGHT,
    Move,
    directions,
    grade,
    hazard,
    paces,
    terrain_rolls,
)


def leaps(board, here):
    if here.span < board.me.span:
        return
    firm = any(board.terrain[square].surface is Surface.GROUND for square in here.squares)
    for direction in directions(board.game):
        if firm and board.game.jumps != "none":
            yield from long_jumps(board, here, direction)
        if direction in STRAIGHT:
            yield from drops(board, here, direction)
            if firm and board.game.jumps == "all" and not board.game.pathfinder:
                yield from ledges(board, here, direction)


def beneath(board, spot, level):
    """What a creature in the air at this level would come down on, or run into."""
    for floor in reversed(board.floors):
        there = spot._replace(floor=floor)
        if all(map(board.is_air, there.squares)):
            continue
        overhead = floor > spot.floor and all(
            board.is_air(square) or board.heights.get(square, level) > level
            for square in there.squares
        )
        if not overhead:
            return there
    return spot._replace(floor=0)


def unobstructed(board, here, there):
    """Whether a creature in the air can pass from one block into the next."""
    new = set(there.squares) - set(here.squares)
    if not board.fits(there) or any(map(board.blocks, new)) or board.thin_between(here, there):
        return False
    return all(other.side == board.me.side for other in board.creatures_on(new))


def landing(board, here, there, move):
    """The move with its landing's rolls and damage, if the creature may land there."""
    game = board.game
    new = [square for square in there.squares if square not in here.squares]
    if any(board.passing(other) in ("barred", "tumble") for other in board.creatures_on(new)):
        return
    fall = board.height(here) - board.height(there)
    if fall > 5 and not game.damage:
        return
    depth = min(board.terrain[square].depth or 0 for square in there.squares)
    damage = game.fall_damage(fall, depth) if fall > 5 else 0
    tricky = any(
        board.terrain[square].tricky or game.difficult_feet(grade(board, square)) for square in new
    )
    if tricky and move.kind == "jump" and not game.pathfinder:
        move = move._replace(rolls=(*move.rolls, Roll("landing", 10, game.me.acrobatics)))
    yield move._replace(
        stretch=terrain_rolls(board, new),
        damage=damage + hazard(board, new),
        lands_prone=damage > 0,
    )


def can_land(board, before, there):
    new = set(there.squares) - set(before.squares)
    return board.bears(there) and not any(map(board.blocks, new))


def drops(board, here, direction):
    ahead = here.shifted(direction)
    there = beneath(board, ahead, board.height(here))
    if not can_land(board, here, there) or board.thin_between(here, ahead):
        return
    if board.height(here) - board.height(there) > 5:
        move = Move(there, "drop", 5, board.game.speed, provokes=board.provokes(here, there))
        yield from landing(board, here, there, move)


def long_jumps(board, here, direction):
    game, level = board.game, board.height(here)
    diagonal = direction not in STRAIGHT
    over = []
    for distance in count(1):
        before, ahead = here.shifted(direction, distance - 1), here.shifted(direction, distance)
        if not board.fits(ahead) or board.thin_between(before, ahead):
            return
        if diagonal and board.corner_barred(before, ahead, level):
            return
        there = beneath(board, ahead, level)
        arrival = board.height(there) if over and can_land(board, before, there) else inf
        if arrival <= level and all(jumpable(board, spot, level, arrival) for spot in over):
            arc = [here, *(spot._replace(altitude=level) for spot in over), there]
            move = Move(there, "jump", 5 * distance, game.speed, direction, distance * diagonal)
            move = move._replace(provokes=board.provokes(*arc))
            for each in (pathfinder_jumps if game.pathfinder else jumps)(board, move, over):
                yield from landing(board, here, there, each)
        if not unobstructed(board, before._replace(floor=there.floor), there):
            return
        over.append(there)


def jumpable(board, spot, take_off, arrival):
    height = board.height(spot)
    if height is None or height < arrival - 5:
        return True
    awkward = any(
        terrain.difficult or terrain.tricky or terrain.damage or terrain.surface is Surface.WATER
        for terrain in (board.terrain[square] for square in spot.squares)
    )
    return board.game.jumps == "all" and awkward and height <= take_off


def efforts(game, needed, running_feet):
    """The ways to jump this far or this high: whether with a run-up, and the rolls."""
    for running in (False, True):
        short = ceil(needed - (running_feet if running else running_feet / 2))
        if short <= 0:
            yield running, ()
        elif short <= 3 and game.house:
            yield running, (Roll("jump", 5 + 5 * short, game.me.athletics),)


def jumps(board, move, over):
    game = board.game
    gap = game.length(len(over), move.diagonals > 0)
    tricky = any(board.terrain[square].tricky for spot in over for square in spot.squares)
    for running, rolls in efforts(game, gap, game.me.strength):
        rolls += (Roll("jump", 10, game.me.athletics),) * tricky
        yield move._replace(needs_run_up=running, rolls=rolls)


def pathfinder_jumps(board, move, over):
    game = board.game
    feet = game.length(len(over) + 1, move.diagonals > 0)
    if feet <= (15 if game.speed >= 30 else 10 if game.speed >= 15 else 0):
        yield move
    elif feet <= game.speed:
        roll = Roll("jump", ceil(feet) if game.legacy else 15, game.me.athletics)
        if not game.legacy:
            roll = roll._replace(least_total=5 * ceil(feet / 5))
        yield move._replace(needs_run_up=True, rolls=(roll,))


def ledges(board, here, direction):
    game, me, there = board.game, board.me, here.shifted(direction)
    if not can_land(board, here, there) or board.thin_between(here, there):
        return
    rise = board.height(there) - board.height(here)
    if rise <= 5:
        return
    needed = rise - 1.5 * me.height
    new = set(there.squares) - set(here.squares)
    rough = max(game.difficult_feet(grade(board, square)) for square in new)
    climb = min(base for base, _ in paces(game, "climb"))
    feet = max(5, 5 * ceil(needed / 5)) + climb + rough
    for running, rolls in efforts(game, needed, max(0, 3 + (me.strength - 10) // 2)):
        move = Move(there, "ledge", feet, game.speed, direction, rolls=rolls, needs_run_up=running)
        yield from landing(board, here, there, move._replace(provokes=board.provokes(here, there)))
