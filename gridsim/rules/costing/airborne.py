"""The prices of leaving the ground: jumps, drops and flight."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from gridsim.rules.costing.abilities import skill_check
from gridsim.rules.costing.jumping import catch_ledge, long_jump
from gridsim.rules.costing.moves import BARRED, Gait, Ground, Kind, Move, Way
from gridsim.rules.costing.prices import ON_FOOT, OPEN_GROUND, VAULT, Prices, hazard, underfoot
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.falling import land, softness
from gridsim.world.geometry import ROOT_THREE, ROOT_TWO, line_length
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Terrain


def jump_rolls(
    prices: Prices, squares: int, diagonal: bool, running: bool
) -> tuple[Check, ...] | None:
    """What it takes to clear this many squares; None if it cannot be done."""
    gap, distance = (
        line_length(each, diagonal, prices.rules.steps.diagonals) for each in (squares, squares + 1)
    )
    rolls = long_jump(prices.rules, prices.creature, gap, distance, running)
    return rolls if rolls is not None and all(roll.chance for roll in rolls) else None


def jump(
    prices: Prices,
    squares: int,
    diagonal: bool,
    running: bool,
    fall: int,
    tricky: int,
    landing: Sequence[Ground],
) -> Move:
    """A long jump over `squares`, landing `fall` feet lower."""
    rolls = jump_rolls(prices, squares, diagonal, running)
    if rolls is None:
        return BARRED
    if tricky and (dc := prices.rules.jumps.tricky_dc):
        rolls += (skill_check(prices.rules, prices.creature, Purpose.JUMP, dc),)
    why = f"{'running' if running else 'standing'} jump over {squares * SQUARE_FEET} ft"
    move = _landed(
        prices, Kind.JUMP, (squares + 1) * (SQUARE_FEET + prices.dragged), why, landing, rolls
    )
    move = _fallen(prices, move._replace(running=running, squares=squares + 1), fall, landing)
    return prices.slanted(move, (squares + 1) * diagonal)


def ledge(prices: Prices, running: bool, height: int, landing: Sequence[Ground]) -> Move:
    """A high jump to catch a ledge, and the haul on to it."""
    caught = catch_ledge(prices.rules, prices.creature, height, running)
    if caught is None or not prices.can_scale:
        return BARRED
    feet, rolls = caught
    steps = prices.rules.steps
    feet += steps.own_speed if prices.creature.climb_speed else steps.climb
    feet += max(prices.difficulty(ground) for ground in landing) + prices.dragged
    why = f"{'running' if running else 'standing'} jump to a ledge {height} ft up"
    return _landed(prices, Kind.LEDGE, feet, why, landing, rolls)._replace(running=running)


def wall_top(prices: Prices, running: bool, height: int) -> Move:
    """The same, to the top of a thin wall."""
    move = ledge(prices, running, height, [OPEN_GROUND])
    ways = tuple(way._replace(why=way.why.replace("a ledge", "a wall's top")) for way in move.ways)
    return move._replace(ways=ways, wall=height)


def drop(prices: Prices, vault: int, height: int, landing: Sequence[Ground]) -> Move:
    """A step off an edge, which may be over a low wall."""
    feet = prices.rules.steps.level + prices.dragged
    feet += prices.difficulty(OPEN_GROUND, VAULT * vault)
    why = f"{VAULT} and off the edge" if vault else "off the edge"
    way = Way(Gait.WALK, feet, prices.creature.speed, why, prices.terrain_checks(landing))
    return _fallen(prices, Move(Kind.DROP, (way,), hazard=hazard(landing)), height, landing)


def flight(prices: Prices, direction: int | None, rise: int, among: Sequence[Ground]) -> Move:
    """One square of flight, or 5 ft straight up or down if there is no direction."""
    steps = prices.rules.steps
    feet = steps.fly_down if direction is None and rise < 0 else steps.own_speed
    # Terrain is nothing to a flier, but creatures at its own height still are in the way.
    among = [ground._replace(terrain=OPEN_GROUND.terrain) for ground in among]
    hindered = max(prices.difficulty(ground, "flying up" * (rise > 0)) for ground in among)
    feet += hindered + prices.dragged
    why = "flying" if not rise else "flying up" if rise > 0 else "flying down"
    way = Way(Gait.FLY, feet, prices.creature.fly_speed, why, prices.terrain_checks(among))
    axes = 0 if direction is None else 1 + direction % 2 + (rise != 0)
    root = ROOT_THREE if axes == 3 else ROOT_TWO
    return prices.slanted(Move(Kind.FLY, (way,)), int(axes > 1), hindered > 0, root)


def teleport(landing: Sequence[Ground]) -> Move:
    return Move(Kind.TELEPORT, (Way(Gait.TELEPORT, 0, inf, "teleport"),), hazard=hazard(landing))


def run_up(move: Move) -> Move:
    """A step as part of a run-up, which must be made upright and on foot."""
    ways = tuple(way for way in move.ways if way.gait in (Gait.WALK, Gait.RUSH))
    return move._replace(ways=ways) if move.kind in ON_FOOT and ways else BARRED


def landed_on(landing: Sequence[Ground]) -> Terrain:
    """What a fall meets among several squares: the hardest of them, with the worst hazard."""
    hardest = min((ground.terrain for ground in underfoot(landing)), key=softness)
    return replace(hardest, damage=hazard(landing))


def _landed(
    prices: Prices,
    kind: Kind,
    feet: int,
    why: str,
    landing: Sequence[Ground],
    rolls: tuple[Check, ...],
) -> Move:
    rules, creature = prices.rules, prices.creature
    tricky = any(g.terrain.tricky or prices.difficulty(g) for g in underfoot(landing))
    if tricky and rules.jumps.tricky_dc:
        rolls += (skill_check(rules, creature, Purpose.LANDING, rules.jumps.tricky_dc),)
    way = Way(Gait.JUMP, feet, creature.speed, why, prices.terrain_checks(landing))
    return Move(kind, (way,) if creature.speed else (), rolls=rolls, hazard=hazard(landing))


def _fallen(prices: Prices, move: Move, fall: int, landing: Sequence[Ground]) -> Move:
    if fall <= SQUARE_FEET:
        return move
    landings = land(prices.rules, prices.creature, fall, replace(landed_on(landing), damage=None))
    dice = landings[-1].impact.dice
    why = f", falling {fall} ft" + (f" for {dice} damage" if dice.average else "")
    ways = tuple(way._replace(why=way.why + why) for way in move.ways if way.speed)
    ways = tuple(way.without_saves() for way in ways) if dice.average else ways
    return move._replace(ways=ways, fall=dice, landings=landings)
