"""What a fall does."""

from gridsim.rules.dice.checks import Check
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.terrain import Dice


def feet_counted(rules: RuleSet, feet: int, soft: int = 0, *, diving: bool = False) -> int:
    """How long a fall into `soft` feet of water or snow is taken to be."""
    falling = rules.falling
    return max(0, feet - min(soft, max(falling.soft, falling.diving * diving)))


def fall_damage(rules: RuleSet, feet: int, soft: int = 0, *, diving: bool = False) -> Dice:
    """The damage of a fall into `soft` feet of water or snow. Any damage also means prone."""
    falling = rules.falling
    feet = feet_counted(rules, feet, soft, diving=diving)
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
    modifier, skill = max((creature.athletics, "Athletics"), (creature.acrobatics, "Acrobatics"))
    return Check("dive", skill, rules.falling.water_dc, modifier, rules.checks.degrees)
