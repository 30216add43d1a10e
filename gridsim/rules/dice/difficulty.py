"""Ranks and sample tasks, turned into DCs."""

from gridsim.base.errors import RulesError
from gridsim.base.words import did_you_mean, listed
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.tasks import RANK_OF
from gridsim.world.terrain import RANKS, Difficulty

NO_ROLL = "none"


def dc_of(rules: RuleSet, difficulty: Difficulty | None) -> int | None:
    """The DC that a number, a rank or a sample task means; None where there is no roll."""
    if not isinstance(difficulty, str):
        return difficulty
    word = difficulty.strip().casefold()
    if word == NO_ROLL:
        return None
    if word not in RANK_OF:
        raise RulesError(
            f'"{difficulty}" is not a DC, a rank or a sample task.{did_you_mean(word, RANK_OF)} '
            f"The ranks are {listed(RANKS)}."
        )
    return rules.checks.ranks[RANKS.index(RANK_OF[word])]
