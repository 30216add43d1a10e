"""A route, its turns and its steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from gridsim.base.words import counted, figure, percent
from gridsim.planning.answers.answer import Answer, risk_of, tidy
from gridsim.planning.journey import Journey
from gridsim.rules.costing.moves import Gait, Kind, Move, Way
from gridsim.rules.dice.checks import Check
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import Transition
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square

if TYPE_CHECKING:
    from gridsim.planning.planner import Planner


class Step(NamedTuple):
    """One thing done on a route: a square entered, 5 ft of a cliff, a jump, standing up."""

    square: str  # the name of `end`
    start: Square
    end: Square
    arrives: bool  # False while still on a cliff face, or in a link, on the way to `end`
    kind: Kind
    gait: Gait
    feet: float
    why: str  # what the feet pay for, in words
    turn: int  # from 1
    action: int | None  # within the turn, from 1, where a turn is a number of actions
    dashes: int  # made so far in this turn
    checks: tuple[Check, ...]  # rolled for this step, or at the end of the descent it finishes
    damage: float  # on average
    provokes: tuple[str, ...]  # the enemies that get an opportunity attack
    altitude: int  # the height of the creature's feet at `end`
    span: int  # how many squares across it is there, which is fewer in a squeeze
    move: Move  # the rules' own record of the step...
    way: Way | None  # ...and of how it was made
    bonus_spent: bool = False  # whether the turn's bonus action has gone on something but a Dash

    @property
    def risky_checks(self) -> tuple[Check, ...]:
        """Its checks but for those that cannot fail, which no one need roll."""
        return tuple(check for check in self.checks if check.chance < 1)

    def to_dict(self) -> dict[str, Any]:
        fields = self._asdict()
        for private in ("start", "end", "span", "move", "way", "bonus_spent"):
            del fields[private]
        checks = list(map(check_to_dict, self.checks))
        return fields | {"checks": checks, "provokes": list(self.provokes)}


def check_to_dict(check: Check) -> dict[str, Any]:
    return {"purpose": check.purpose, "skill": check.skill, "dc": check.dc, "chance": check.chance}


class Act(NamedTuple):
    """One choice on a route as the search made it, the ends of turns included."""

    choice: int
    piece: Move
    taken: Transition


class Turn(NamedTuple):
    """The steps of one turn."""

    number: int
    steps: tuple[Step, ...]

    @property
    def feet(self) -> float:
        return tidy(sum(step.feet for step in self.steps))

    @property
    def dashes(self) -> int:
        return self.steps[-1].dashes


@dataclass(frozen=True, eq=False)
class MapTrip:
    """Who travels, where, and under which rules."""

    planner: "Planner"
    journey: Journey
    may_dash: bool
    any_risk: bool  # whether no route was passed over for its risk
    feet_first: bool = False  # whether least feet came before best chance

    @property
    def map(self) -> Map:
        return self.planner.map

    @property
    def creature(self) -> Creature:
        return self.planner.creature

    @property
    def rules(self) -> RuleSet:
        return self.planner.rules

    @property
    def start(self) -> Square:
        return self.journey.start


@dataclass(frozen=True, eq=False, repr=False)
class Route(Answer):
    """The best way somewhere. `print(route)` explains it turn by turn."""

    trip: MapTrip
    turns: int
    actions: int | None  # where a turn is a number of actions
    feet: float
    chance: float  # that every check passes
    rolls: bool  # whether there is any check, sure or not
    dash: bool
    damage: float  # on average
    prone: bool  # whether it ends lying down
    _retrace: Callable[[], tuple[tuple[Step, ...], tuple[Act, ...]]]

    def __repr__(self) -> str:
        return f"<Route {self.squares[0]} to {self.squares[-1]}: {self.summary}>"

    def __getstate__(self) -> dict[str, Any]:
        """A copy takes its steps along, in place of the search that they come from."""
        return vars(self) | {"_retrace": partial(tuple, self._retraced)}

    @property
    def text(self) -> str:
        from gridsim.planning.explain.routes import explain

        return explain(self)

    @property
    def map(self) -> Map:
        return self.trip.map

    @property
    def movers(self) -> tuple[Creature, ...]:
        return (self.trip.creature,)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._retraced[0]

    @property
    def acts(self) -> tuple[Act, ...]:
        return self._retraced[1]

    @cached_property
    def _retraced(self) -> tuple[tuple[Step, ...], tuple[Act, ...]]:
        return self._retrace()

    @cached_property
    def squares(self) -> list[str]:
        """The names of the squares passed through, both ends included."""
        entered = (step.square for step in self.steps if step.arrives and step.start != step.end)
        return [self.map.name(self.trip.start), *entered]

    @property
    def by_turn(self) -> tuple[Turn, ...]:
        turns = groupby(self.steps, key=lambda step: step.turn)
        return tuple(Turn(number, tuple(steps)) for number, steps in turns)

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(check for step in self.steps for check in step.checks)

    @property
    def rolls_in_brief(self) -> str:
        """Its checks for a table, with those that cannot fail only counted."""
        risky = [str(check) for check in self.checks if check.chance < 1]
        sure = len(self.checks) - len(risky)
        return ", ".join([*risky, f"{sure} that cannot fail"] if sure else risky) or "none"

    @property
    def opportunity_attacks(self) -> tuple[str, ...]:
        """The attacker of each opportunity attack provoked, in order."""
        return tuple(enemy for step in self.steps for enemy in step.provokes)

    @property
    def legs(self) -> int:
        """What routes are first ranked by: turns, or actions where a turn is made of them."""
        return self.turns if self.actions is None else self.actions

    @property
    def risk(self) -> float:
        """The least that allows it."""
        return risk_of(self.chance)

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        from gridsim.planning.explain.secrets import route_secrets

        return route_secrets(self)

    @property
    def notes(self) -> tuple[str, ...]:
        """What else the table should know: opportunity attacks, lying prone, secrets."""
        from gridsim.planning.explain.routes import notes

        return notes(self)

    @property
    def summary(self) -> str:
        """The figures in a few words: "2 turns, 75 ft, with a Dash, 70%"."""
        parts = [counted(self.turns, "turn")]
        if self.actions is not None:
            parts.append(counted(self.actions, "action"))
        parts.append(f"{figure(self.feet)} ft")
        if self.dash:
            parts.append(f"with {self.dash_in_brief}")
        if self.damage:
            parts.append(f"{figure(self.damage)} damage")
        if self.chance < 1:
            parts.append(percent(self.chance))
        return ", ".join(parts)

    @property
    def dash_in_brief(self) -> str:
        """It is "a bonus Dash" if no turn spends its action on one."""
        turns = self.by_turn if self.trip.creature.bonus_dash else ()
        names = {name for turn in turns for name in self.dashes_in(turn)}
        return names.pop() if len(names) == 1 else "a Dash"

    def dashes_in(self, turn: Turn) -> tuple[str, ...]:
        """A turn's Dashes in words."""
        return dashes_in_words(self.trip.creature, turn.dashes, turn.steps[-1].bonus_spent)

    def figures(self) -> dict[str, Any]:
        """The route's numbers, without its steps."""
        fields = ("turns", "actions", "feet", "chance", "rolls", "dash", "damage", "prone")
        return {field: getattr(self, field) for field in fields}

    def to_rows(self) -> list[dict[str, Any]]:
        return [step.to_dict() for step in self.steps]

    def to_dict(self) -> dict[str, Any]:
        return self.figures() | {
            "squares": self.squares,
            "steps": self.to_rows(),
            "opportunity_attacks": list(self.opportunity_attacks),
            "notes": list(self.notes),
        }


def dashes_in_words(creature: Creature, dashes: int, bonus_spent: bool) -> tuple[str, ...]:
    """Those of one turn. The bonus action goes first, unless it is spent on something else."""
    return (*["a bonus Dash"] * (creature.bonus_dash and not bonus_spent), "a Dash")[:dashes]
