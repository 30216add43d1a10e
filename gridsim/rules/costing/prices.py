"""What each kind of step costs one creature. Every price of walking is written here, once."""

from collections.abc import Iterable, Sequence
from math import ceil, inf
from typing import Any

from gridsim.base.words import listed
from gridsim.rules.costing.abilities import (
    calm_swim_feet,
    climb_feet,
    is_encumbered,
    skill_check,
    slip_save,
    slowed,
    swim_feet,
)
from gridsim.rules.costing.moves import BARRED, Gait, Ground, Kind, Move, Way
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.dice.difficulty import dc_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.geometry import ROOT_TWO
from gridsim.world.map import Link
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import BUILT_IN, DOOR_STATES, IMPOSSIBLE, Dice, Difficulty, Door, Surface

OPEN_GROUND = Ground(BUILT_IN[0])
VAULT = "over a low wall"  # a cause of difficult terrain
LEVEL = "level ground"  # the reason for a step that costs nothing more
ON_FOOT = (Kind.LEVEL, Kind.UPHILL, Kind.DOWNHILL)
STEP_KINDS = (*ON_FOOT, Kind.CLIMB, Kind.CLIFF, Kind.SWIM)
_KINDS = {Surface.CLIMB: Kind.CLIMB, Surface.WATER: Kind.SWIM}
_GAITS = {Kind.CLIFF: Gait.CLIMB, Kind.CLIMB: Gait.CLIMB, Kind.SWIM: Gait.SWIM}


class Prices:
    """Turns the facts of a step into a move."""

    def __init__(self, rules: RuleSet, creature: Creature) -> None:
        self.rules = rules
        self.creature = slowed(rules, creature)
        self._in_actions = rules.turn.actions > 0
        self.dragged = rules.load.dragging_extra * creature.dragging  # feet a square
        self.can_scale = bool(creature.climb_speed) or not creature.no_hands  # a cliff
        steps = rules.steps
        self._laden = is_encumbered(rules, creature) and steps.swim_encumbered != steps.swim
        self._base = {
            Kind.LEVEL: steps.level,
            Kind.UPHILL: steps.uphill,
            Kind.DOWNHILL: steps.downhill,
            Kind.CLIMB: steps.climb,
            Kind.CLIFF: steps.climb,
            Kind.SWIM: steps.swim_encumbered if self._laden else steps.swim,
        }
        climbing = self.creature.climb_speed
        self._own_speed = {
            Kind.CLIMB: climbing,
            Kind.CLIFF: climbing,
            Kind.SWIM: self.creature.swim_speed,
        }

    def step(
        self,
        entered: Sequence[Ground],
        rise: int,
        diagonal: bool,
        *,
        door: Door | None = None,
        cliff: Difficulty | None = None,
        squeezed: bool = False,
        vault: bool = False,
    ) -> Move:
        """A step into these squares, through a thin `door`, up or down a `cliff` of that DC.

        With `vault`, it is over a low wall.
        """
        if diagonal and self.rules.steps.diagonals == "none":
            return BARRED
        entered = underfoot(entered)
        door = self._hardest_door([door, *(ground.terrain.door for ground in entered)])
        if is_cliff(rise):
            move = self._cliff(entered, abs(rise), diagonal, cliff, squeezed, vault)
        else:
            slope = Kind.LEVEL if abs(rise) < self.rules.steps.slope else ON_FOOT[1 + (rise < 0)]
            kinds = [_KINDS.get(ground.terrain.surface, slope) for ground in entered]
            move = self._over(kinds, entered, squeezed, self._asked_by(entered), vault, diagonal)
        return self._into(move, entered, door)

    def wall(
        self, entered: Sequence[Ground], rise: int, own: Difficulty | None, cliff: Difficulty | None
    ) -> Move:
        """One face of a thin wall with its `own` DC or none, and of any `cliff` that it is on."""
        dc = self._hardest_cliff([self.rules.checks.cliff if own is None else own, cliff])
        entered = underfoot(entered)
        move = self._into(self._cliff(entered, abs(rise), False, dc, False), entered, None)

        def named(piece: Move) -> Move:
            ways = (way._replace(why=way.why.replace(Kind.CLIFF, "wall", 1)) for way in piece.ways)
            return piece._replace(ways=tuple(ways), wall=rise)

        return named(move)._replace(lead=named(move.lead) if move.lead and move.leads else None)

    def link(self, link: Link, entered: Sequence[Ground]) -> Move:
        """A link is paid in pieces, like a cliff, so that a long one takes several turns."""
        checks = self._checks(Purpose.CLIMB, link.climb)
        gait = Gait.WALK if dc_of(self.rules, link.climb) is None else Gait.CLIMB

        def piece(feet: int, arriving: tuple[Check, ...] = ()) -> Move:
            rolls, feet = checks + arriving, feet + self.dragged
            ways = [Way(gait, feet, self._ordinary_speed(gait, checks), link.name, rolls)]
            if gait is Gait.CLIMB and self._in_actions and (speed := self.creature.climb_speed):
                ways.append(Way(gait, feet, speed, link.name, self._unless_native(rolls)))
            return Move(Kind.LINK, self._with_crawling(ways))

        leads = max(0, ceil(link.feet / SQUARE_FEET) - 1)
        last = piece(link.feet - leads * SQUARE_FEET, _on_arrival(self._asked_by(entered)))
        door = self._hardest_door([ground.terrain.door for ground in entered])
        last = self._into(last, entered, door)
        return last._replace(lead=piece(SQUARE_FEET), leads=leads) if leads else last

    def opening(self, door: Door | None) -> Move:
        """With no step through it."""
        return self._into(Move(Kind.DOOR, (Way(Gait.DOOR, 0, inf, str(door)),)), (), door)

    def as_step(self, move: Move) -> tuple[Way, ...]:
        """The way to make a move as a Step, which provokes nothing, where the rules have one."""
        limit = self._small_step(self.rules.actions.step)
        return tuple(
            way._replace(gait=Gait.STEP, speed=limit)
            for way in (move.ways if self._in_actions and move.kind in ON_FOOT else ())
            if way.gait is Gait.WALK and not way.without_saves().stretch and way.feet <= limit
        )

    def slanted(
        self, move: Move, diagonals: int, difficult: bool = False, root: float = ROOT_TWO
    ) -> Move:
        """The move under the diagonal rule, given how many of its squares are diagonal."""
        rule = self.rules.steps.diagonals
        if not diagonals or rule == "flat":
            return move
        if rule == "alternating":
            how = self.rules.steps.difficult_diagonals if difficult else "added"
            # Counted twice, a diagonal always pays the extra, and leaves the count as it was.
            diagonals *= 1 + (how == "fixed")
            return move._replace(diagonals=diagonals, slant=SQUARE_FEET * (1 + (how == "doubled")))
        ways = tuple(way._replace(feet=way.feet * root) for way in move.ways)
        return move._replace(ways=ways if rule == "exact" else ())

    def difficulty(self, ground: Ground, *causes: str) -> int:
        """The feet that difficult terrain adds. Only the worst source counts."""
        steps = self.rules.steps
        hampered = any(cause in (*steps.also_difficult, "balance", VAULT) for cause in causes)
        grade = ground.terrain.difficult or int(hampered or ground.crowded or bool(ground.guard))
        extra = (0, steps.difficult, steps.greater_difficult)[grade]
        extra = max(0, extra - steps.difficult) if self.creature.ignores_difficult else extra
        return max(extra, _slowing(ground))

    def terrain_checks(self, entered: Sequence[Ground]) -> tuple[Check, ...]:
        """The rolls that this creature makes on coming into these squares through the air."""
        return self._unless_native(self._asked_by(entered))

    def _unless_native(self, checks: Sequence[Check]) -> tuple[Check, ...]:
        """The rolls that are left when the creature uses its climb and swim speeds."""
        rolls = self.rules.checks.own_speed_rolls
        native = {Purpose.CLIMB: self.creature.climb_speed, Purpose.SWIM: self.creature.swim_speed}
        return tuple(check for check in checks if rolls or not native.get(check.purpose))

    def _asked_by(self, entered: Sequence[Ground]) -> tuple[Check, ...]:
        """The rolls that these squares ask for."""
        defaults = self.rules.checks
        checks: set[Check] = set()
        for terrain, _, guard in entered:
            checks.update(self._checks(Purpose.BALANCE, terrain.balance))
            if terrain.surface is Surface.CLIMB:
                checks.update(self._checks(Purpose.CLIMB, terrain.climb, defaults.climb))
            if terrain.surface is Surface.WATER:
                checks.update(self._checks(Purpose.SWIM, terrain.swim, defaults.swim))
            if terrain.slippery is not None:
                checks.add(slip_save(self.rules, self.creature, terrain.slippery))
            if guard:
                checks.add(
                    skill_check(self.rules, self.creature, Purpose.TUMBLE, guard.dc, guard.name)
                )
        return _in_order(checks)

    def cliff_under(self, top: Sequence[Ground]) -> Difficulty | None:
        """The DC of the hardest cliff under these squares, or IMPOSSIBLE, or None for no roll."""
        default = self.rules.checks.cliff
        cliffs = [
            next(each for each in (terrain.cliff, terrain.climb, default) if each is not None)
            for terrain, *_ in top
        ]
        return self._hardest_cliff(cliffs)

    def _hardest_cliff(self, cliffs: Sequence[Difficulty | None]) -> Difficulty | None:
        if IMPOSSIBLE in cliffs:
            return IMPOSSIBLE
        dcs = (dc_of(self.rules, cliff) for cliff in cliffs)
        return max((dc for dc in dcs if dc is not None), default=None)

    def _cliff(
        self,
        entered: Sequence[Ground],
        height: int,
        diagonal: bool,
        cliff: Difficulty | None,
        squeezed: bool,
        vault: bool = False,
    ) -> Move:
        if (
            cliff == IMPOSSIBLE
            or not self.can_scale
            or (diagonal and not self.rules.steps.diagonal_cliffs)
        ):
            return BARRED
        face = self._checks(Purpose.CLIMB, cliff)
        top = self._asked_by(entered)
        if self._in_actions:  # an action is of one kind, here a Climb
            top = _on_arrival(top)
        kinds = [Kind.CLIFF] * len(entered)
        last = self._over(kinds, entered, squeezed, (*{*face, *top},), vault, diagonal)
        # Where diagonals are counted, the whole cliff is only one.
        longer = diagonal and self.rules.steps.diagonals == "exact"
        lead = self._over([Kind.CLIFF], [OPEN_GROUND], False, face, diagonal=longer)
        return last._replace(lead=lead, leads=ceil(height / SQUARE_FEET) - 1)

    def _over(
        self,
        kinds: Sequence[Kind],
        entered: Sequence[Ground],
        squeezed: bool,
        checks: tuple[Check, ...],
        vault: bool = False,
        diagonal: bool = False,
    ) -> Move:
        """Every way of entering these squares, each paying for the dearest."""
        steps, rush = self.rules.steps, self.rules.rush
        checks = _in_order(checks)
        kind = min(kinds, key=(*_GAITS, *ON_FOOT).index)
        gait = _GAITS.get(kind, Gait.WALK)
        causes = ["squeeze"] * squeezed + [VAULT] * vault
        if (
            self._in_actions
            and gait is Gait.WALK
            and any(c.purpose is Purpose.BALANCE for c in checks)
        ):
            gait = Gait.BALANCE

        def hindrance(kind: Kind, ground: Ground) -> int:
            if self._in_actions and gait is Gait.CLIMB:
                return 0
            narrow = self._in_actions and self._checks(Purpose.BALANCE, ground.terrain.balance)
            return self.difficulty(ground, kind, *causes, Gait.BALANCE if narrow else "")

        def feet(own_speed: bool = False, rushing: bool = False) -> int:
            def price(kind: Kind, ground: Ground) -> int:
                if rushing and kind is Kind.DOWNHILL:
                    return rush.feet + _slowing(ground)
                base = self._base[kind]
                if own_speed and self._own_speed.get(kind):
                    base = steps.own_speed
                return base + hindrance(kind, ground)

            return max(map(price, kinds, entered)) + steps.squeeze * squeezed + self.dragged

        why = self._why(kind, entered, squeezed, vault)
        laden = ", encumbered" if kind is Kind.SWIM and self._laden else ""
        ways = [Way(gait, feet(), self._ordinary_speed(gait, checks), why + laden, checks)]
        if speed := self._own_speed.get(kind):
            kept = self._unless_native(checks)
            ways.append(Way(gait, feet(own_speed=True), speed, f"{why}, {gait} speed", kept))
        if kind is Kind.DOWNHILL and rush.allowed and feet(rushing=True) < feet():
            ways.append(Way(Gait.RUSH, feet(rushing=True), self.creature.speed, why, checks))
        move = Move(kind, self._with_crawling(ways), squeezed=squeezed)
        return self.slanted(move, int(diagonal), any(map(hindrance, kinds, entered)))

    def _into(self, move: Move, entered: Sequence[Ground], door: Door | None) -> Move:
        if door and self.creature.no_hands:
            return BARRED
        return move._replace(hazard=hazard(entered), door=door, force=self._force(door))

    def _small_step(self, feet: int) -> int:
        """How far a Step or a Crawl goes, which is nowhere for a creature too slow for them."""
        return feet * (self.creature.speed >= self.rules.actions.least_speed)

    def _with_crawling(self, ways: Sequence[Way]) -> tuple[Way, ...]:
        steps = self.rules.steps
        ways = [way for way in ways if way.speed]
        crawls = [
            way.without_saves()._replace(
                gait=Gait.CRAWL, feet=way.feet * steps.crawl_times + steps.crawl_extra
            )
            for way in ways
            if way.gait is Gait.WALK or not (self._in_actions or way.gait is Gait.RUSH)
        ]
        if self._in_actions:
            limit = self._small_step(self.rules.actions.crawl)
            crawls = [way._replace(speed=min(way.speed, limit)) for way in crawls]
        return (*ways, *crawls)

    def _ordinary_speed(self, gait: Gait, checks: Sequence[Check]) -> int:
        """How far a creature gets at this gait on its walking speed."""
        speed = self.creature.speed
        if self._in_actions and gait is Gait.CLIMB:
            return climb_feet(self.rules, speed)[0]
        if self._in_actions and gait is Gait.SWIM:
            calm = all(check.purpose is not Purpose.SWIM for check in checks)
            return calm_swim_feet(self.rules, speed) if calm else swim_feet(self.rules, speed)[0]
        return speed

    def _checks(
        self, purpose: Purpose, difficulty: Difficulty | None, default: Difficulty | None = None
    ) -> tuple[Check, ...]:
        dc = dc_of(self.rules, default if difficulty is None else difficulty)
        if dc is None or (purpose is Purpose.CLIMB and self.creature.spider_climb):
            return ()
        return (skill_check(self.rules, self.creature, purpose, dc),)

    def _hardest_door(self, doors: Sequence[Door | None]) -> Door | None:
        def hardness(door: Door) -> tuple[int, int, str]:
            force = self._force(door)
            return force.dc if force else -1, DOOR_STATES.index(door.state), repr(door)

        return max((door for door in doors if door and door.shut), key=hardness, default=None)

    def _force(self, door: Door | None) -> Check | None:
        if door is None or door.state == "closed":
            return None
        checks = self.rules.checks
        default = checks.stuck_door if door.state == "stuck" else checks.locked_door
        return next(iter(self._checks(Purpose.FORCE, door.force, default)), None)

    @staticmethod
    def _why(kind: Kind, entered: Sequence[Ground], squeezed: bool, vault: bool) -> str:
        names = sorted({g.terrain.name for g in entered if g.terrain != OPEN_GROUND.terrain})
        parts = [listed(names)] if names else []
        if any(g.terrain.difficult and "difficult" not in g.terrain.name for g in entered):
            parts.append("difficult")
        if kind in (Kind.UPHILL, Kind.DOWNHILL, Kind.CLIFF):
            parts.insert(0, kind)
        if vault:
            parts.append(VAULT)
        if any(ground.crowded or ground.guard for ground in entered):
            parts.append("past a creature")
        if squeezed:
            parts.append("squeezing")
        return ", ".join(parts) or LEVEL


def is_cliff(rise: Any) -> Any:
    """Whether a rise or fall of so many feet is more than a step. It may be an array of them."""
    return abs(rise) > SQUARE_FEET


def underfoot(entered: Sequence[Ground]) -> Sequence[Ground]:
    """A big creature may overhang a drop, which costs it no more than open ground."""
    return [
        ground._replace(terrain=OPEN_GROUND.terrain)
        if ground.terrain.surface is Surface.AIR
        else ground
        for ground in entered
    ]


def hazard(entered: Sequence[Ground]) -> Dice:
    """The damage of the worst of these squares."""
    hazards = (ground.terrain.damage for ground in underfoot(entered))
    return max(filter(None, hazards), key=lambda dice: dice.average, default=Dice())


def _slowing(ground: Ground) -> int:
    """The feet that magic such as Plant Growth adds, which no trait or rush takes off."""
    return (ground.terrain.slow - 1) * SQUARE_FEET


def _in_order(checks: Iterable[Check]) -> tuple[Check, ...]:
    """As they are rolled. It can slip only once it has got into the square."""
    return tuple(sorted(checks, key=lambda check: (check.purpose is Purpose.SLIP, check)))


def _on_arrival(checks: Sequence[Check]) -> tuple[Check, ...]:
    """Those that are no way of crossing a square, and so are made however it is entered."""
    return tuple(check for check in checks if check.purpose in (Purpose.TUMBLE, Purpose.SLIP))
