"""What a creature's numbers come to under a rule set.

Everything here but `slowed` takes a creature that `slowed` has already been applied to.
"""

from dataclasses import replace
from typing import Any

from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import SPEEDS, Creature, modifier_of
from gridsim.world.squares import SQUARE_FEET

SKILL_FOR = {
    **dict.fromkeys((Purpose.RUSH, Purpose.BALANCE, Purpose.LANDING, Purpose.TUMBLE), "Acrobatics"),
    **dict.fromkeys((Purpose.CLIMB, Purpose.SWIM, Purpose.JUMP, Purpose.FORCE), "Athletics"),
}


def is_encumbered(rules: RuleSet, creature: Creature) -> bool:
    """Whether it is marked as encumbered, or carries enough to be."""
    return creature.encumbered or _carries_over(rules.load.encumbered_over, creature)


def slowed(rules: RuleSet, creature: Creature) -> Creature:
    """The creature with the speeds that its load and dragging leave it. Apply this once."""
    lost = max(
        rules.load.encumbered_slows * is_encumbered(rules, creature),
        rules.load.heavy_slows * _carries_over(rules.load.heavy_over, creature),
    )
    share = rules.load.dragging_share if creature.dragging else 1
    if not lost and share == 1:
        return creature
    speeds = {key: getattr(creature, key) for key in SPEEDS.values()}
    left: dict[str, Any] = {
        key: int(share * max(speed - lost, min(speed, SQUARE_FEET)))
        for key, speed in speeds.items()
    }
    return replace(creature, **left)


def top_speed(creature: Creature) -> int:
    """The highest of its speeds."""
    speed: int = max(getattr(creature, key) for key in SPEEDS.values())
    return speed


def standing_speed(rules: RuleSet, creature: Creature) -> int:
    """The speed that it stands up on."""
    return creature.speed if rules.turn.stand_speed == "walking" else top_speed(creature)


def standing_feet(rules: RuleSet, creature: Creature) -> int | None:
    """The movement that it spends to stand up; None if it has no speed to do so with."""
    speed = standing_speed(rules, creature)
    return int(speed * rules.turn.stand_share) if speed else None


def climb_feet(rules: RuleSet, speed: int) -> tuple[int, int]:
    """How far one Climb action goes at this land Speed, on a success and on a critical one."""
    return _progress(rules.actions.climb, speed)


def swim_feet(rules: RuleSet, speed: int) -> tuple[int, int]:
    """How far one Swim action goes at this land Speed, on a success and on a critical one."""
    return _progress(rules.actions.swim, speed)


def calm_swim_feet(rules: RuleSet, speed: int) -> int:
    """How far one Swim action goes in water that needs no roll."""
    success, critical = swim_feet(rules, speed)
    return success if rules.actions.calm_water == "success" else critical


def leap_feet(rules: RuleSet, speed: int) -> int:
    """How far a Leap goes at this land Speed, measured to the landing square."""
    return max((row for row in rules.actions.leap if row[0] <= speed), default=(0, 0))[1]


def skill_check(
    rules: RuleSet, creature: Creature, purpose: Purpose, dc: int, against: str = ""
) -> Check:
    """The creature's roll for one of the purposes in `SKILL_FOR`."""
    skill = SKILL_FOR[purpose]
    modifier = getattr(creature, skill.lower())
    if purpose is Purpose.FORCE and not creature.crowbar:
        modifier += rules.checks.no_crowbar
    return Check(purpose, skill, dc, modifier, rules.checks.degrees, against=against)


def slip_save(rules: RuleSet, creature: Creature, dc: int) -> Check:
    """Its save on slippery ground: Reflex where checks have degrees, and otherwise Dexterity."""
    if rules.checks.degrees:
        return Check(Purpose.SLIP, "Reflex", dc, creature.reflex, degrees=True)
    return Check(Purpose.SLIP, "Dexterity", dc, modifier_of(creature.dexterity))


def best_skill(creature: Creature, *skills: str) -> tuple[str, int]:
    """The name and modifier of whichever of these the creature is best at."""
    skill = max(skills, key=lambda skill: getattr(creature, skill.lower()))
    return skill, getattr(creature, skill.lower())


def _carries_over(times_strength: int, creature: Creature) -> bool:
    return 0 < times_strength * creature.strength < creature.load


def _progress(table: tuple[tuple[int, int, int], ...], speed: int) -> tuple[int, int]:
    return max((row for row in table if row[0] <= speed), default=(0, 0, 0))[1:]
