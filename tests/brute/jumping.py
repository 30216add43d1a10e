"""Long jumps, ledges caught, and drops."""

from itertools import count
from math import ceil

from gridsim.world.terrain import Surface
from tests.brute.game import Roll
from tests.brute.move import (
    STRAIGHT,
    Move,
    barred,
    directions,
    grade,
    hazard,
    slowing,
    terrain_rolls,
    unless_native,
    when_down,
)


def leaps(board, here):
    if here.span < board.me.span:
        return
    firm = board.is_solid(here)
    for direction in directions(board.game):
        if firm and board.game.jumps != "none":
            yield from long_jumps(board, here, direction)
        if direction in STRAIGHT:
            yield from drops(board, here, direction)
            if firm and board.game.jumps == "all" and not board.game.pathfinder:
                yield from ledges(board, here, direction)


def beneath(board, spot, level):
    """What a creature in the air would come down on, or hit. It needs 5 ft of headroom."""
    if not all(square in board.terrain for square in spot.squares):
        return spot
    for floor in reversed(board.floors):
        height = board.height(there := spot._replace(floor=floor))
        if height is not None and height <= level + 5:
            break
    return there


def unobstructed(board, here, there, level, hop=0):
    """Whether a creature in the air can pass into the next block, over walls `hop` feet higher."""
    if not board.fits(there) or any(map(board.blocks, there.squares)):
        return False
    diagonal = here.row != there.row and here.column != there.column
    if board.top_between(here, there) > level + hop or (
        diagonal and board.corner_barred(here, there, level)
    ):
        return False
    return board.height(there) is None or board.height(there) <= level


def landing(board, here, move, passing=()):
    """The move with its landing's rolls and damage, if the creature may land there."""
    game, squares = board.game, board.underfoot(move.to, move.to.squares)
    fall = board.height(here) - board.height(move.to)
    if barred(board, board.creatures_on(move.to)) or (fall > 5 and not game.damage):
        return
    depth = min(board.met(square).depth or 0 for square in squares)
    damage = game.fall_damage(fall, depth) if fall > 5 else 0
    tricky = any(
        board.met(square).tricky
        or slowing(board, square)
        or game.difficult_feet(grade(board, move.to, square))
        for square in squares
    )
    if tricky and move.kind != "drop" and not game.pathfinder:
        move = move._replace(rolls=(*move.rolls, Roll("landing", 10, game.me.acrobatics)))
    rolls = unless_native(game, terrain_rolls(board, move.to, squares))
    yield move._replace(
        stretch=when_down(rolls) if damage else rolls,
        damage=damage + hazard(board, squares),
        lands_prone=damage > 0,
        provokes=board.provokes(here, move.to, passing),
    )


def drops(board, here, direction):
    level = board.height(here)
    there = beneath(board, here.shifted(direction), level)
    if unobstructed(board, here, there, level, 5) and board.bears(there):
        rough = board.game.difficult_feet(board.top_between(here, there) > level)
        move = Move(there, "drop", 5 + rough + board.game.dragging_feet, board.game.speed)
        yield from landing(board, here, move) if level - board.height(there) > 5 else ()


def long_jumps(board, here, direction):
    game, level = board.game, board.height(here)
    diagonal = direction not in STRAIGHT
    over, hopped = [], False
    for distance in count(1):
        there = beneath(board, here.shifted(direction, distance), level)
        if not unobstructed(board, over[-1] if over else here, there, level, 5):
            return
        hopped |= board.top_between(over[-1] if over else here, there) > level
        lands = over and board.bears(there)
        if lands and all(jumpable(board, spot, level, board.height(there)) for spot in over):
            feet = (5 + game.dragging_feet) * distance
            move = Move(there, "jump", feet, game.speed, direction, distance * diagonal)
            move = move._replace(over=tuple(over))
            ways = (
                pathfinder_jumps(board, move, over)
                if game.pathfinder
                else jumps(board, move, over, hopped)
            )
            for each in ways:
                aloft = here._replace(altitude=level)
                passing = [aloft.shifted(direction, gone) for gone in range(1, distance)]
                yield from landing(board, here, each, passing)
        others = board.creatures_on(there._replace(floor=here.floor, altitude=level))
        if any(other.side != game.me.side for other in others):
            return
        over.append(there)


def is_gap(board, spot, level, arrival):
    """Whether a jump from one height to another has nothing but a gap beneath it here."""
    return all(
        board.is_air(at) or board.heights[at] < (level if at in board.pits else arrival - 5)
        for at in spot.squares
    )


def jumpable(board, spot, level, arrival):
    if is_gap(board, spot, level, arrival):
        return True
    terrains = [board.terrain[at] for at in spot.squares if not board.terrain[at].tall]
    if any(is_dangerous(board.game, terrain) for terrain in terrains):
        return True
    awkward = any(
        terrain.difficult or terrain.tricky or terrain.surface is Surface.WATER
        for terrain in terrains
    )
    return board.game.jumps == "all" and awkward


def is_dangerous(game, terrain):
    """Whether it is a hazard, slippery, or water in which this creature must roll to swim."""
    rapids = terrain.surface is Surface.WATER and terrain.swim is not None
    hazard = bool(terrain.damage) or terrain.slippery is not None
    return hazard or (rapids and not (game.pathfinder and game.swim_speed))


def efforts(game, needed, running_feet):
    """The ways to jump this far or this high: whether with a run-up, and the rolls."""
    for running in (False, True):
        in_full = running or game.me.standing_leap
        short = ceil(needed - (running_feet if in_full else running_feet // 2))
        if short <= 0:
            yield running, ()
        elif short <= 3 and game.house:
            yield running, (Roll("jump", 5 + 5 * short, game.me.athletics),)


def jumps(board, move, over, hopped):
    game = board.game
    gap = game.length(len(over), move.diagonals > 0)
    tricky = hopped or any(board.terrain[square].tricky for spot in over for square in spot.squares)
    for running, rolls in efforts(game, gap, game.me.long_jump or game.me.strength):
        rolls += (Roll("jump", 10, game.me.athletics),) * tricky
        yield move._replace(needs_run_up=running, rolls=rolls)


def pathfinder_jumps(board, move, over):
    game = board.game
    feet = game.length(len(over) + 1, move.diagonals > 0)
    if feet <= game.leap_feet:
        yield move
    elif feet <= game.speed:
        roll = Roll("jump", ceil(feet) if game.legacy else 15, game.me.athletics)
        if not game.legacy:
            roll = roll._replace(least_total=5 * ceil(feet / 5))
        yield move._replace(needs_run_up=True, rolls=(roll,))


def ledges(board, here, direction):
    game, there = board.game, here.shifted(direction)
    if not board.bears(there) or not unobstructed(board, here, there, board.height(there), 5):
        return
    rise = board.height(there) - board.height(here)
    if not game.can_grip or rise <= 5 or board.ceiling(here) < board.height(there):
        return
    top = board.underfoot(there, there.squares)
    rough = max(max(game.difficult_feet(grade(board, there, at)), slowing(board, at)) for at in top)
    rise = max(rise, board.top_between(here, there) - board.height(here))
    for move in catches(game, there, direction, rise, rough):
        yield from landing(board, here, move)


def catches(game, there, direction, rise, rough=0):
    me = game.me
    needed = rise - 1.5 * me.height
    climbed = game.base_feet("climb", own_speeds=True) + rough + game.dragging_feet
    feet = max(5, 5 * ceil(needed / 5)) + climbed
    for running, rolls in efforts(game, needed, me.high_jump or max(0, 3 + me.strength_modifier)):
        yield Move(there, "ledge", feet, game.speed, direction, rolls=rolls, needs_run_up=running)
