"""The shape of a rule set. `house.toml` explains every key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from gridsim.base.limits import MAX_ACTIONS, MAX_DICE, MAX_DIE_SIDES, MAX_FEET, MAX_MODIFIER
from gridsim.world.map import Diagonals
from gridsim.world.terrain import CoverGiven

Feet = Annotated[int, Meta(ge=0, le=MAX_FEET)]
Cost = Annotated[int, Meta(ge=1, le=MAX_FEET)]
Share = Annotated[float, Meta(ge=0, le=1)]
Dc = Annotated[int, Meta(ge=0, le=MAX_MODIFIER)]
Modifier = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Count = Annotated[int, Meta(ge=0, le=100)]


class TurnRules(Struct, frozen=True):
    actions: Annotated[int, Meta(ge=0, le=MAX_ACTIONS)]
    stand_share: Share
    stand_speed: Literal["highest", "walking"]
    prone_effects: Literal["house", "5e", "pf2e"]


class StepRules(Struct, frozen=True):
    diagonals: Diagonals
    difficult_diagonals: Literal["added", "doubled", "fixed"]
    slope: Cost
    level: Cost
    uphill: Cost
    downhill: Cost
    climb: Cost
    swim: Cost
    swim_encumbered: Cost
    own_speed: Cost
    difficult: Feet
    greater_difficult: Feet
    squeeze: Feet
    also_difficult: tuple[Literal["uphill", "downhill", "squeeze", "ally", "flying up"], ...]
    crawl_times: Annotated[int, Meta(ge=1, le=10)]
    crawl_extra: Feet
    fly_down: Annotated[float, Meta(ge=0.5, le=MAX_FEET, multiple_of=0.5)]
    diagonal_cliffs: bool


class RushRules(Struct, frozen=True):
    allowed: bool
    feet: Cost
    dc_per_square: Annotated[int, Meta(ge=1, le=MAX_MODIFIER)]
    partly: bool


class LoadRules(Struct, frozen=True):
    encumbered_over: Count
    heavy_over: Count
    encumbered_slows: Feet
    heavy_slows: Feet
    dragging_share: Share
    dragging_extra: Feet


class CreatureRules(Struct, frozen=True):
    sizes_apart: Count
    passing_is_difficult: bool
    tiny_is_free: bool
    tiny_shares: Literal["never", "when it moves", "always"]
    incapacitated_is_passable: bool
    reach_diagonals: Literal["flat", "alternating"]
    tumble_through: bool
    provoked_by: Literal["leaving reach", "moving in reach"]
    needs_reaction: bool
    needs_sight: bool


class CheckRules(Struct, frozen=True):
    degrees: bool
    ranks: tuple[Dc, Dc, Dc, Dc, Dc]
    climb: Dc | str
    cliff: Dc | str
    swim: Dc | str
    stuck_door: Dc | str
    locked_door: Dc | str
    no_crowbar: Modifier
    own_speed_rolls: bool
    fall_margin: Dc


class JumpRules(Struct, frozen=True):
    over: Literal["gaps", "all", "none"]
    hazards: bool
    run_up: Annotated[int, Meta(ge=5, le=50, multiple_of=5)]
    standing_share: Share
    high_base: Feet
    arm_reach: Annotated[float, Meta(ge=0, le=10)]
    stretch_dcs: Annotated[tuple[Dc, ...], Meta(max_length=20)]
    tricky_dc: Dc


class FallRules(Struct, frozen=True):
    feet_per_die: Feet
    die: Annotated[int, Meta(ge=1, le=MAX_DIE_SIDES)]
    most_dice: Annotated[int, Meta(ge=0, le=MAX_DICE)]
    share: Share
    most_damage: Feet
    safe: Feet
    soft: Feet
    diving: Feet
    water_dc: Dc


class EdgeRules(Struct, frozen=True):
    allowed: bool
    acrobatics: bool
    shorter: Feet
    critical_shorter: Feet
    damage: Feet
    damage_per_feet: Cost


class ShoveRules(Struct, frozen=True):
    resisted_by: Literal["contest", "save", "fortitude"]
    save_base: Dc
    sizes_larger: Count
    feet: Feet
    critical_feet: Feet


class CoverRules(Struct, frozen=True):
    lines: Literal["corners", "centre"]
    sizes_larger: Count
    names: tuple[str, str, str, str, str]
    bonuses: tuple[Modifier, Modifier, Modifier]

    def name_of(self, marked: CoverGiven) -> str:
        """What these rules call the cover that a map marks a thing with."""
        return self.names[2 if marked == "half" else 3]


class ActionRules(Struct, frozen=True):
    step: Feet
    crawl: Feet
    least_speed: Feet
    climb: tuple[tuple[Feet, Feet, Feet], ...]
    swim: tuple[tuple[Feet, Feet, Feet], ...]
    calm_water: Literal["success", "critical success"]
    leap: tuple[tuple[Feet, Feet], ...]
    long_jump_dc: Dc
    leap_up: tuple[Feet, Feet]
    high_jump_dc: Dc
    high_jump: tuple[Feet, Feet]
    high_jump_critical: Annotated[tuple[tuple[Feet, Feet], ...], Meta(min_length=1)]
    attack_penalty: Count
    free_hand_penalty: Count
    jam_penalty: Count
    escape_stride: Feet


class TravelRules(Struct, frozen=True):
    dc: Dc


class RuleSet(Struct, frozen=True, eq=False):
    """Every price, and every choice that the rule texts leave open."""

    name: str  # where it was loaded from, which makes no difference to equality
    title: str
    turn: TurnRules
    steps: StepRules
    rush: RushRules
    load: LoadRules
    creatures: CreatureRules
    checks: CheckRules
    jumps: JumpRules
    falling: FallRules
    edge: EdgeRules
    shove: ShoveRules
    cover: CoverRules
    actions: ActionRules
    travel: TravelRules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and astuple(self)[1:] == astuple(other)[1:]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self)[1:])

    def __repr__(self) -> str:
        return f"<RuleSet {self.name!r}>"
