"""What a fall does."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from gridsim.rules.costing.abilities import best_skill
from gridsim.rules.dice.checks import Check, Degree, Purpose, Roll
from gridsim.rules.dice.damage import Wound
from gridsim.rules.dice.difficulty import dc_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.terrain import IMPOSSIBLE, Dice, Difficulty, Surface, Terrain


class FallEnding(NamedTuple):
    """One way that a fall can end."""

    chance: float = 1.0
    rolls: tuple[Roll, ...] = ()  # that lead to it: Grab an Edge, then entering the water
    hanging: bool = False  # it caught the edge, and never came down
    lost: bool = False  # in a bottomless chasm
    prone: bool = False
    impact: Wound = Wound()  # of the fall itself, or of stopping it
    edge: Wound = Wound()  # from striking the edge on the way
    hazard: Wound = Wound()  # of the square

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return tuple(each for each in (self.impact, self.edge, self.hazard) if each.dice.average)

    @property
    def damage(self) -> float:
        """On average."""
        return fsum(wound.average for wound in self.wounds)


def land(
    rules: RuleSet,
    creature: Creature,
    feet: int | None,
    terrain: Terrain,
    *,
    edge: Difficulty | None = IMPOSSIBLE,
    hands_full: bool = False,
    diving: bool = False,
) -> tuple[FallEnding, ...]:
    """The ways that a fall of `feet` onto this terrain can end; None is a bottomless fall.

    `edge` is the DC of what it falls from, and grabs at unless the fall is harmless. The last
    landing is one in which no roll saves it.
    """
    landings = tuple(_on_the_ground(rules, creature, feet, terrain, diving))
    worst = landings[-1]
    if not rules.edge.allowed or edge == IMPOSSIBLE or not (worst.lost or worst.wounds):
        return landings
    return tuple(
        each._replace(chance=each.chance * grab.chance, rolls=grab.rolls + each.rolls)
        for grab in grabs(rules, creature, dc_of(rules, edge), 0, hands_full)
        for each in (
            [grab._replace(chance=1.0, rolls=())]
            if grab.hanging
            else [landing._replace(edge=grab.edge) for landing in landings]
        )
    )


def grabs(
    rules: RuleSet, creature: Creature, dc: int | None, fallen: int, hands_full: bool
) -> Iterator[FallEnding]:
    """Grab an Edge, by degree and best first. One that is not `hanging` has yet to land."""
    edge = rules.edge

    def holds(shorter: int) -> FallEnding:
        return FallEnding(hanging=True, impact=Wound(fall_damage(rules, max(0, fallen - shorter))))

    struck = Dice(bonus=edge.damage * (fallen // edge.damage_per_feet))
    effects = {
        Degree.CRITICAL_SUCCESS: holds(edge.critical_shorter),
        Degree.SUCCESS: FallEnding() if hands_full else holds(edge.shorter),
        Degree.FAILURE: FallEnding(),
        Degree.CRITICAL_FAILURE: FallEnding(edge=Wound(struck)),
    }
    if dc is None:
        yield effects[Degree.SUCCESS]
        return
    skill, modifier = best_skill(creature, "Reflex", *["Acrobatics"] * edge.acrobatics)
    check = Check(Purpose.EDGE, skill, dc, modifier, rules.checks.degrees)
    for degree, roll in check.by_degree().items():
        yield effects[degree]._replace(chance=roll.chance, rolls=(roll,))


def feet_counted(rules: RuleSet, feet: int, soft: int = 0, *, diving: bool = False) -> int:
    """How long a fall into `soft` feet of water or snow is taken to be."""
    falling = rules.falling
    return max(0, feet - min(soft, max(falling.soft, falling.diving * diving)))


def fall_damage(rules: RuleSet, feet: int) -> Dice:
    """The damage of a fall that counts as so many feet."""
    falling = rules.falling
    if feet <= falling.safe:
        return Dice()
    if not falling.feet_per_die:
        return Dice(bonus=min(int(feet * falling.share), falling.most_damage))
    number = min(feet // falling.feet_per_die, falling.most_dice)
    return Dice(number, falling.die) if number else Dice()


def water_check(rules: RuleSet, creature: Creature) -> Check | None:
    """The roll that halves a fall into water, if the rules have one."""
    if not rules.falling.water_dc:
        return None
    skill, modifier = best_skill(creature, "Athletics", "Acrobatics")
    return Check(Purpose.DIVE, skill, rules.falling.water_dc, modifier, rules.checks.degrees)


def softness(terrain: Terrain) -> int:
    """The feet of water or snow in a square. A chasm's depth is nothing of the kind."""
    return 0 if terrain.surface is Surface.AIR else terrain.depth or 0


def _on_the_ground(
    rules: RuleSet, creature: Creature, feet: int | None, terrain: Terrain, diving: bool
) -> Iterator[FallEnding]:
    if feet is None:
        yield FallEnding(lost=True)
        return
    dice = fall_damage(rules, feet_counted(rules, feet, softness(terrain), diving=diving))
    hard = FallEnding(
        prone=dice.average > 0, impact=Wound(dice), hazard=Wound(terrain.damage or Dice())
    )
    check = water_check(rules, creature) if terrain.surface is Surface.WATER else None
    if not (hard.prone and check):
        yield hard
        return
    for degree, roll in check.by_degree().items():
        impact = Wound(dice, halved=degree >= Degree.SUCCESS)
        yield hard._replace(chance=roll.chance, rolls=(roll,), impact=impact)
