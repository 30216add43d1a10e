"""What a fall does."""

from gridsim.rules.ruleset import RuleSet
from gridsim.world.terrain import Dice


def fall_damage(rules: RuleSet, feet: int, soft: int = 0, *, diving: bool = False) -> Dice:
    """The damage of a fall into `soft` feet of water or snow. Any damage also means prone."""
    falling = rules.falling
    feet -= min(soft, falling.diving if diving else falling.soft)
    if feet <= falling.safe:
        return Dice()
    if not falling.feet_per_die:
        return Dice(bonus=min(int(feet * falling.share), falling.most_damage))
    number = min(feet // falling.feet_per_die, falling.most_dice)
    return Dice(number, falling.die) if number else Dice()
