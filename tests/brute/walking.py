"""Moves on foot: steps, cliffs, squeezing and links."""

from itertools import product
from math import ceil, inf

from gridsim.world.terrain import Surface
from tests.brute.board import Doorway, Spot, is_low
from tests.brute.move import (
    STRAIGHT,
    WALKED,
    Move,
    athletics,
    barred,
    directions,
    fresh,
    grade,
    hazard,
    in_pieces,
    paces,
    slowing,
    terrain_rolls,
)

ON_ARRIVAL = ("tumble", "slip")


def walks(board, here):
    full = here.span == board.me.span
    if full:
        for direction in directions(board.game):
            yield from steps(board, here, here, direction, squeezed=False)
    else:
        for there in board.full_spots_round(here):
            down, across = (there[axis] - here[axis] or 1 for axis in (0, 1))
            sides = [here.shifted(way) for way in ((down, 0), (0, across))]
            doors = [door for side in sides for door in board.thin_between(here, side)]
            if None in doors:
                continue  # a one-way wall
            walls = [wall for side in sides for wall, _ in board.walls_between(here, side)]
            spreading = board, here, there, fresh(here, there), None
            if doors or not walls:
                yield from enter(*spreading, doors, squeezed=False)
            if walls and all(map(is_low, walls)):
                yield from enter(*spreading, [], squeezed=False, vault=True)
    if board.me.span > 1:
        yield from squeezes(board, here)
    yield from links(board, here)


def openings(board, here):
    """Opening a thin door that someone is right behind, whether or not it would fit through."""
    able = board.arrives(here) and not board.me.no_hands
    for square, direction, floor in product(here.squares, STRAIGHT, board.floors) if able else ():
        near = Spot(*square, 1)
        far = near.shifted(direction)._replace(floor=floor)
        if not any(far.square in theirs for _, theirs in board.filled):
            continue
        if floor != here.floor:
            firm = board.bears(near) and board.bears(far) and board.open_between(near, far)
            if not firm or abs(board.height(near) - board.height(far)) > 5:
                continue
        if (doors := board.thin_between(near, far)) and None not in doors:
            yield Move(here._replace(ajar=far), "door", 0, inf, door=hardest_door(board, [], doors))


def squeezes(board, here):
    shifts = product((0, 1), repeat=2) if here.span == board.me.span else [(0, 0)]
    for shift, direction in product(shifts, directions(board.game)):
        block = here.shifted(shift)._replace(span=board.me.span - 1)
        if board.bears(block):
            yield from steps(board, here, block, direction, squeezed=True)


def roomy(board, block, there):
    """Whether a full placement would hold both ends of a step, on the floor of each."""
    return all(
        any(full.holds(b._replace(floor=a.floor)) for full in board.full_spots_round(a))
        for a, b in ((block, there), (there, block))
    )


def steps(board, here, block, direction, squeezed):
    """Steps of the whole creature, or of a smaller block inside it."""
    for floor in board.floors:
        there = block.shifted(direction)._replace(floor=floor)
        if not board.bears(there) or (squeezed and roomy(board, block, there)):
            continue
        heights = board.height(block), board.height(there)
        steep = abs(heights[0] - heights[1]) > 5
        if floor != here.floor and (steep or not board.open_between(block, there)):
            continue
        doors = board.thin_between(block, there)
        if None in doors:
            continue
        tight = squeezed
        if direction not in STRAIGHT and board.corner_barred(block, there, max(heights)):
            pinched = all(map(board.blocks, board.corners(block, there)))
            if squeezed or here.span == 1 or floor != here.floor or not pinched:
                continue
            tight = True
        walls, new = [wall for wall, _ in board.walls_between(block, there)], fresh(block, there)
        yield from enter(
            board, here, there, new, direction, doors, tight, bool(walls and not doors)
        )
        if doors and not tight and all(map(is_low, walls)):  # over the gate, which is no run-up
            for move in enter(board, here, there, new, direction, [], tight, True):
                yield move._replace(vaults_gate=True)


def enter(board, here, there, new, direction, thin_doors, squeezed, vault=False):
    """The ways to pay for a step into some new squares, which nothing solid bars."""
    game = board.game
    if barred(board, board.creatures_on(there)):
        return
    rise = board.height(there) - board.height(here)
    new = board.underfoot(there, there.squares if rise < -5 else new)
    move = Move(
        there,
        "level",
        0,
        game.speed,
        direction,
        diagonals=int(direction is not None and direction not in STRAIGHT),
        stretch=terrain_rolls(board, there, new),
        door=hardest_door(board, new, thin_doors),
        damage=hazard(board, new),
        provokes=board.provokes(here, there),
    )
    if move.door and game.me.no_hands:
        return
    if abs(rise) > 5:
        move = move._replace(provokes=provoked_on_face(board, here, there))
        yield from cliffs(board, here, move, new, squeezed, vault)
        return

    kinds = {square: kind_of(board, square, rise) for square in new}
    kind = next(kind for kind in ("climb", "swim", *WALKED) if kind in kinds.values())
    rough = {at: difficulty(board, there, at, kinds[at], squeezed, vault) for at in new}
    if game.pathfinder and kind == "climb":
        rough = dict.fromkeys(new, 0)
    priced = move._replace(kind=kind, difficult=any(rough.values()))
    for own, speed, rolls in paces(game, kind, move.stretch):
        feet = max(game.base_feet(kinds[at], own) + rough[at] for at in new)
        feet += surcharge(game, squeezed)
        yield priced._replace(feet=feet, speed=speed, stretch=rolls)
    if kind == "downhill" and game.house:
        feet = 5 + 5 * squeezed + max(slowing(board, at) for at in new)
        yield priced._replace(feet=feet, rushed=True)


def provoked_on_face(board, here, there):
    foot, top = sorted((here, there), key=board.height)
    low, high = board.height(foot) + 5, board.height(top) - 5
    face = [foot._replace(span=here.span, altitude=at) for at in range(min(low, high), high + 1)]
    return board.provokes(here, there, face)


def hardest_door(board, squares, thin_doors=()):
    def hardness(door):
        return 0 if door.state == "closed" else board.game.force_roll(door).dc

    doors = [Doorway.of(board.met(at).door, at) for at in squares if board.met(at).shut]
    return max([*thin_doors, *doors], key=hardness, default=None)


def kind_of(board, square, rise):
    surface = board.met(square).surface
    if surface in (Surface.CLIMB, Surface.WATER):
        return "climb" if surface is Surface.CLIMB else "swim"
    if abs(rise) < board.game.slope:
        return "level"
    return "uphill" if rise > 0 else "downhill"


def difficulty(board, spot, square, kind, squeezed, vault):
    """What difficulty, from any cause, adds to one of a spot's squares."""
    game, slow = board.game, slowing(board, square)
    worst = max(vault, grade(board, spot, square))
    if game.pathfinder:
        if kind == "climb":
            return 0
        narrow = board.met(square).balance is not None
        return max(slow, game.difficult_feet(max(worst, kind == "uphill", squeezed, narrow)))
    sloping = game.fifth and kind in ("uphill", "downhill")
    return max(slow, game.difficult_feet(max(worst, sloping, squeezed and game.name == "5e-2024")))


def surcharge(game, squeezed):
    """What dragging adds to a square, and squeezing where it is not just difficult."""
    return game.dragging_feet + 5 * (squeezed and game.name in ("house", "5e-2014"))


def cliff_dc(board, low, high):
    """The hardest DC of the cliff between two spots: a number, None or "impossible"."""
    game = board.game
    usual = "expert" if game.pathfinder else None
    pit = [square for square in low.squares if square in board.pits]
    sides = [board.met(square).cliff for square in pit and board.underfoot(low, pit)]
    tops = [board.met(square) for square in board.underfoot(high, high.squares)]
    dcs = [game.dc(side) for side in sides if side is not None] or [
        game.dc(top.cliff, top.climb, game.map.settings.cliff, usual) for top in tops
    ]
    if "impossible" in dcs:
        return "impossible"
    return max((dc for dc in dcs if dc is not None), default=None)


def cliffs(board, here, arrival, new, squeezed, vault):
    low, high = sorted((here, arrival.to), key=board.height)
    if not arrival.diagonals and board.ceiling(low) >= board.height(high):
        yield from climbs(board, here, arrival, new, cliff_dc(board, low, high), squeezed, vault)


def climbs(board, here, arrival, new, dc, squeezed=False, vault=False):
    """Up or down one face, in pieces."""
    game = board.game
    low, high = sorted((here, arrival.to), key=board.height)
    if not game.can_grip or dc == "impossible":
        return
    rolls = athletics(game, "climb", dc)
    on_top = {roll for roll in arrival.stretch if roll.purpose in ON_ARRIVAL or not game.pathfinder}
    rough = max(
        (difficulty(board, arrival.to, at, "climb", squeezed, vault) for at in new), default=0
    )
    rough += surcharge(game, squeezed)
    leading = [
        Move(
            None, "climb", game.base_feet("climb", own) + game.dragging_feet, speed, stretch=stretch
        )
        for own, speed, stretch in paces(game, "climb", rolls)
    ]
    last = [
        arrival._replace(
            kind="climb", feet=game.base_feet("climb", own) + rough, speed=speed, stretch=stretch
        )
        for own, speed, stretch in paces(game, "climb", rolls | on_top)
    ]
    count = ceil((board.height(high) - board.height(low)) / 5) - 1
    yield from in_pieces(board, here, leading, count, last)


def links(board, here):
    for link in board.map.links:
        for start, end in [(link.start, link.end), (link.end, link.start)][: 2 - link.one_way]:
            there = board.spot_at(end)
            if here == board.spot_at(start) and there:
                yield from along(board, link, here, there)


def along(board, link, here, there):
    game, others = board.game, board.creatures_on(there)
    door = hardest_door(board, there.squares)
    if barred(board, others) or (door and game.me.no_hands):
        return
    rolls = athletics(game, "climb", game.dc(link.climb))
    leading = [Move(None, "link", 5 + game.dragging_feet, game.speed, stretch=rolls)]
    if link.climb is not None and game.pathfinder:
        ways = paces(game, "climb", rolls)
        leading = [Move(None, "climb", 5, speed, stretch=stretch) for _, speed, stretch in ways]
    at_end = terrain_rolls(board, there, there.squares)
    count = max(0, ceil(link.feet / 5) - 1)
    last = [
        piece._replace(
            to=there,
            feet=link.feet - 5 * count + game.dragging_feet,
            stretch=piece.stretch | {roll for roll in at_end if roll.purpose in ON_ARRIVAL},
            door=door,
            damage=hazard(board, there.squares),
            provokes=board.provokes(here, there),
        )
        for piece in leading
    ]
    yield from in_pieces(board, here, leading, count, last)
