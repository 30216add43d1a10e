"""Movement with no turns: the measure of `path`, `costs` and the exported graph."""

from math import inf
from typing import NamedTuple

from gridsim.rules.costing.abilities import slowed, standing_feet
from gridsim.rules.costing.moves import PASS_WAYPOINT, STAND, Gait, Move
from gridsim.rules.dice.checks import Check
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import diagonal_extra, ways_open
from gridsim.world.creature import Creature


class Condition(NamedTuple):
    """The little that still matters when a turn never ends."""

    prone: bool = False
    odd: bool = False
    damage: float = 0


class Price(NamedTuple):
    """The cheapest way to make a whole move, with no roll if there is such a way."""

    condition: Condition
    feet: float
    checks: tuple[Check, ...] = ()


def price_of(
    rules: RuleSet, creature: Creature, condition: Condition, move: Move, most_damage: float
) -> Price | None:
    """How the move is made in this condition, if it can be."""
    if move == PASS_WAYPOINT:
        return Price(condition, 0)
    if move == STAND:
        standing = standing_feet(rules, slowed(rules, creature))
        if standing is None or not condition.prone:
            return None
        return Price(condition._replace(prone=False), standing)

    damage = condition.damage + move.damage
    if damage > most_damage:
        return None
    extra, odd = diagonal_extra(condition.odd, move)
    feet: float = extra
    checks = [*([move.force] if move.force else []), *move.rolls]
    for piece, count in ((move, 1), (move.lead, move.leads)):
        if piece is None:
            continue
        ways = [way for way in ways_open(piece, condition.prone) if way.gait is not Gait.RUSH]
        if not ways:
            return None
        way = min(ways, key=lambda way: (bool(way.stretch), way.feet))
        feet += count * way.feet
        checks += way.stretch
    after = Condition(condition.prone or move.fells, odd, damage if most_damage < inf else 0)
    return Price(after, feet, tuple(dict.fromkeys(checks)))
