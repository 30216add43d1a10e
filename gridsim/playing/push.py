"""What comes of a push: each ending, with its chance and its damage."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gridsim import calc
from gridsim.base.words import listed
from gridsim.calc.falls import damage_words
from gridsim.calc.outcomes import settled
from gridsim.playing.pushing import Pushing, Slide
from gridsim.rules.falling import softness
from gridsim.rules.result import Result, plain
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.columns import Fall
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Surface


@dataclass(frozen=True, kw_only=True)
class Ending:
    """One way that a push can turn out for its target."""

    name: str = ""
    chance: float = 1.0
    square: str  # where it ends; for one that hangs on, the square whose edge it holds
    squares: tuple[str, ...] = ()  # that it passes through, both ends included
    feet: int = 0  # pushed, at 5 a square
    stopped_by: str = ""
    falls: bool = False
    fall: int | None = 0  # feet; None in a bottomless chasm
    hanging: bool = False
    damage: float = 0  # on average, from the fall and from hazards
    prone: bool = False
    shover_prone: bool = False
    effect: str


@dataclass(frozen=True, repr=False, kw_only=True)
class Push(Result):
    """A shove or a forced move on a map."""

    map: Map = field(repr=False)  # which keeps it out of the plain data
    summary: str
    rules: str
    shover: str | None
    target: str
    direction: str
    start: str
    # These three are of a plain success in which the target catches no edge.
    square: str
    stopped_by: str
    fall: int | None
    chance: float  # that the push succeeds
    fall_chance: float
    damage: float  # on average, over every outcome
    outcomes: tuple[Ending, ...]
    notes: tuple[str, ...] = ()

    def to_rows(self) -> list[dict[str, Any]]:
        return list(map(plain, self.outcomes))

    def _shown_rows(self) -> list[dict[str, Any]]:
        if len(self.outcomes) == 1:
            return []
        return [
            {"outcome": each.name, "chance": each.chance, "effect": each.effect}
            for each in self.outcomes
        ]


def endings(pushing: Pushing, rules: RuleSet, slide: Slide, hands_full: bool) -> Iterator[Ending]:
    """The ways that a slide can end. The last is the one in which no roll saves the target."""
    map = pushing.map
    names = tuple(map.name(square) for square in slide.squares)
    feet = (len(names) - 1) * SQUARE_FEET
    pushed = Ending(
        square=names[-1], squares=names, feet=feet, stopped_by=slide.stopped_by, effect=""
    )
    if slide.fall is None:
        effect = f"Pushed {feet} ft to {names[-1]}" if feet else f"Stays at {names[0]}"
        if slide.flying:
            effect += ", where it stays aloft on its fly speed"
        elif feet and map.terrain_at(pushing.support(slide.squares[-1])).surface is Surface.WATER:
            effect += ", into the water"
        effect += f", stopped by {slide.stopped_by}" if slide.stopped_by else ""
        yield _hurt(pushing, replace(pushed, effect=f"{effect}."), slide.hazards)
        return

    landings = list(_landings(pushing, rules, slide.fall, pushed))
    in_chasm = map.terrain_at(slide.fall.square).surface is Surface.AIR
    worth_it = in_chasm or slide.landing_hazard or landings[-1].prone
    caught = 0.0
    if slide.edge and rules.edge.allowed and worth_it:
        dc = map.terrain_at(slide.edge).cliff
        grab = calc.grab_edge(dc, pushing.creature, hands_full=hands_full, rules=rules)
        if caught := grab.chance:
            edge, roll = map.name(slide.edge), f" ({grab.check.called})" if grab.check else ""
            effect = f"Pushed off {edge}, and hangs from its edge{roll}."
            hanging = replace(
                pushed, name="grabs the edge", square=edge, hanging=True, effect=effect
            )
            yield _hurt(pushing, replace(hanging, chance=caught), slide.hazards)
    for landing in landings:
        landing = replace(landing, chance=settled(landing.chance * (1 - caught)))
        yield _hurt(pushing, landing, slide.hazards + slide.landing_hazard)


def _landings(pushing: Pushing, rules: RuleSet, fall: Fall, pushed: Ending) -> Iterator[Ending]:
    terrain = pushing.map.terrain_at(fall.square)
    fallen = replace(pushed, name="falls", falls=True, fall=fall.feet)
    if fall.feet is None:
        yield replace(
            fallen, effect=f"Falls into the bottomless {terrain.name} at {pushed.square}."
        )
        return
    water = terrain.surface is Surface.WATER
    landing = calc.fall(
        fall.feet, pushing.creature, soft=softness(terrain), snow=not water, rules=rules
    )
    into = water or softness(terrain) or terrain.surface is Surface.AIR
    where = f"into the {terrain.name} at {pushed.square}" if into else f"to {pushed.square}"
    if other := pushing.occupants.get(fall.square):
        where += f", where {other.name} is"
    for outcome in landing.outcomes:
        halved = f", halved by {landing.check.called}" if landing.check and outcome.succeeds else ""
        prone = ", prone" if outcome.prone else ""
        yield replace(
            fallen,
            name="falls well" if halved else "falls",
            chance=outcome.chance,
            damage=outcome.damage,
            prone=outcome.prone,
            effect=f"Falls {fall.feet} ft {where}: {damage_words(landing.dice)}{halved}{prone}.",
        )


def _hurt(pushing: Pushing, ending: Ending, hazards: tuple[Square, ...]) -> Ending:
    """The ending with the damage of these squares added."""
    harms = [
        (dice, f"{dice} from the {terrain.name} at {pushing.map.name(square)}")
        for square in hazards
        if (dice := (terrain := pushing.map.terrain_at(square)).damage)
    ]
    if not harms:
        return ending
    return replace(
        ending,
        damage=ending.damage + sum(dice.average for dice, _ in harms),
        effect=f"{ending.effect} Takes {listed(words for _, words in harms)}.",
    )
