"""Lying prone: what it costs to stand or to crawl."""

from dataclasses import dataclass
from typing import Any

from gridsim.calc.outcomes import Calculation, turns_of
from gridsim.rules.arguments import given_creature
from gridsim.rules.costing.abilities import standing_feet
from gridsim.rules.costing.moves import Gait, Ground
from gridsim.rules.costing.prices import Prices
from gridsim.rules.sets.loading import Rules
from gridsim.rules.turns.prone import prone_notes, standing_notes
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Terrain


@dataclass(frozen=True, repr=False, kw_only=True)
class Standing(Calculation):
    """A prone creature's choices for one turn."""

    stand_feet: int  # of movement, to stand
    stand_actions: int
    crawl_cost: float  # feet of movement for each 5 ft
    walks: int  # feet covered in the turn by standing and then walking
    crawls: int  # feet covered in the turn by crawling

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"choice": "stand and walk", "feet": self.walks, "ends_prone": False},
            {"choice": "crawl", "feet": self.crawls, "ends_prone": True},
        ]

    def _shown_rows(self) -> list[dict[str, Any]]:
        return self.to_rows()


def prone(
    creature: Creature | None = None,
    *,
    difficult: bool = False,
    dash: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Standing:
    """What standing and crawling cost, how far each gets in a turn, and the effects on attacks."""
    turns = turns_of(rules, creature, numbers, dash)
    rules, legs = turns.rules, turns.legs_a_turn
    prices = Prices(rules, given_creature(creature, numbers))
    ground = Ground(Terrain("", "", difficult=int(difficult)))
    ways = {way.gait: way for way in prices.step([ground], 0, False).ways}
    stand = 0 if turns.in_actions else standing_feet(rules, turns.creature) or 0

    def covered(gait: Gait, spent: int = 0) -> int:
        """The feet gained in a turn, or in an action."""
        return turns.most_squares([ways[gait]] if gait in ways else [], spent) * SQUARE_FEET

    crawl_cost = ways[Gait.CRAWL].feet if ways else 0
    if not ways:
        stuck = standing_feet(rules, turns.creature) is None
        summary = f"With no walking speed it can neither {'stand' if stuck else 'walk'} nor crawl."
    elif turns.in_actions:
        crawl = covered(Gait.CRAWL)
        how_far = f"is 1 action, and goes {crawl} ft" if crawl else "cannot enter such ground"
        how_far = how_far if ways[Gait.CRAWL].speed else "needs more Speed"
        summary = f"Standing is 1 action. A Crawl {how_far}."
    else:
        summary = f"Standing costs {stand} ft. Crawling costs {crawl_cost} ft for each 5 ft."
    return Standing(
        rules=rules.name,
        summary=summary,
        notes=prone_notes(rules) + standing_notes(rules),
        stand_feet=stand,
        stand_actions=int(turns.in_actions),
        crawl_cost=crawl_cost,
        walks=covered(Gait.WALK, stand) * (legs - turns.in_actions),
        crawls=covered(Gait.CRAWL) * legs,
    )
