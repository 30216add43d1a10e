"""What comes of a push: each ending, with its chance and its damage."""

from dataclasses import dataclass, field, replace
from typing import Any

from gridsim.base.words import listed
from gridsim.calc.falls import check_of, damage_words
from gridsim.calc.outcomes import settled, tallied
from gridsim.playing.forced_movement import Pushing, Slide
from gridsim.rules.costing.moves import Ground
from gridsim.rules.costing.prices import Prices
from gridsim.rules.falling import FallEnding, land
from gridsim.rules.readout import Readout, as_data
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Dice, Surface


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
class Push(Readout):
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

    @property
    def caveats(self) -> tuple[str, ...]:
        return self.map.caveats

    def to_rows(self) -> list[dict[str, Any]]:
        return list(map(as_data, self.outcomes))

    def _shown_rows(self) -> list[dict[str, Any]]:
        if len(self.outcomes) == 1:
            return []
        return [
            {"outcome": each.name, "chance": each.chance, "effect": each.effect}
            for each in self.outcomes
        ]


def endings(pushing: Pushing, slide: Slide, hands_full: bool) -> tuple[Ending, ...]:
    """The ways that a slide can end. The last is the one in which no roll saves the target."""
    map, rules, creature = pushing.map, pushing.rules, pushing.creature
    names = tuple(map.name(square) for square in slide.squares)
    feet, end = (len(names) - 1) * SQUARE_FEET, pushing.support(slide.squares[-1])
    effect = f"Pushed {feet} ft to {names[-1]}" if feet else f"Stays at {names[0]}"
    if slide.flying:
        effect += ", where it stays aloft on its fly speed"
    elif feet and map.terrain_at(end).surface is Surface.WATER:
        effect += ", into the water"
    effect += f", stopped by {slide.stopped_by}." if slide.stopped_by else "."
    pushed = Ending(
        square=names[-1], squares=names, feet=feet, stopped_by=slide.stopped_by, effect=effect
    )
    if slide.fall == 0:
        return (_hurt(map, pushed, slide.hazards),)

    edge = pushing.support(slide.squares[-2])
    dc = Prices(rules, creature).cliff_under([Ground(map.terrain_at(edge))])
    # A big creature lands on its highest square, and takes the hazard of its worst.
    worst = pushing.hazard(pushing.block(slide.squares[-1]), map.height_at(end))
    damage = map.terrain_at(*worst).damage if worst else None
    ground = replace(map.terrain_at(end), damage=damage)
    found = []
    for landing in land(rules, creature, slide.fall, ground, edge=dc, hands_full=hands_full):
        ending = replace(pushed, chance=landing.chance, damage=landing.damage, prone=landing.prone)
        if landing.hanging:
            roll = f" ({check.called})" if (check := check_of(landing)) else ""
            effect = f"Pushed off {map.name(edge)}, and hangs from its edge{roll}."
            ending = replace(
                ending, name="grabs the edge", square=map.name(edge), hanging=True, effect=effect
            )
        else:
            ending = _fallen(pushing, replace(ending, fall=slide.fall), end, landing)
        found.append(_hurt(map, ending, slide.hazards, () if landing.hanging else worst))
    return tallied(found)


def _fallen(pushing: Pushing, ending: Ending, end: Square, landing: FallEnding) -> Ending:
    terrain, check = pushing.map.terrain_at(end), check_of(landing)
    into = terrain.depth or terrain.surface in (Surface.WATER, Surface.AIR)
    where = f"into the {terrain.name} at {ending.square}" if into else f"to {ending.square}"
    if other := pushing.occupants.get(end):
        where += f", where {other.name} is"
    halved = f", halved by {check.called}" if check and landing.impact.halved else ""
    harm = f"{damage_words(landing.impact.dice)}{halved}{', prone' if landing.prone else ''}"
    effect = f"Falls {ending.fall} ft {where}: {harm}."
    if landing.lost:
        effect = f"Falls into the bottomless {terrain.name} at {ending.square}."
    name = "falls well" if halved else "falls"
    return replace(ending, name=name, falls=True, effect=effect)


def _hurt(
    map: Map, ending: Ending, crossed: tuple[Square, ...], landed: tuple[Square, ...] = ()
) -> Ending:
    """The ending with its hazards told. The damage of one landed in is counted already."""
    dice = {square: map.terrain_at(square).damage or Dice() for square in crossed + landed}
    harms = [f"{dice[at]} from the {map.terrain_at(at).name} at {map.name(at)}" for at in dice]
    return replace(
        ending,
        damage=settled(ending.damage + sum(dice[square].average for square in crossed)),
        effect=f"{ending.effect} Takes {listed(harms)}." if harms else ending.effect,
    )
