"""Who is on the map and what they are out to do: all that stays the same from run to run."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gridsim.graph.automaton import Compiler
from gridsim.planning.explain.obstacles import check_footing
from gridsim.planning.pathfinder import Pathfinder
from gridsim.planning.planner import Planner
from gridsim.rounds.aims import Aim, Intent
from gridsim.rounds.doors import Doors, Numbers
from gridsim.rounds.features import Features
from gridsim.rounds.mover import Mover, standing
from gridsim.rounds.scene import UPPER_AIR, Body, Token
from gridsim.rules.dice.checks import FACES
from gridsim.rules.turns.model import dash_choices
from gridsim.world.creature import Creature, figure_of, movement_of
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import knows_secrets, players_side

_MOST_MAPS, _MOST_CREATURES = 32, 2048  # that are kept


class Cast:
    """`ruling` holds the keywords of a `Pathfinder`. Without `rolls`, only sure ones are tried."""

    def __init__(
        self,
        map: Map,
        creatures: Sequence[Creature],
        aims: Sequence[Aim],
        rolls: bool,
        ruling: dict[str, Any],
    ) -> None:
        finder = Pathfinder(map, None, **ruling)  # which checks the ruling, and has its defaults
        map = finder.map  # with its areas as these rules shape them
        self.map, self.rules, self.creatures, self.aims = map, finder.rules, creatures, aims
        self._damage, self._avoid_attacks = finder.damage, finder.avoid_attacks
        self._faces = 1 if rolls else len(FACES)  # the fewest that a roll must pass on
        side = players_side(map)
        self.knows = [knows_secrets(map, each, side, finder.secret_doors) for each in creatures]
        self.players = [who for who, aim in enumerate(aims) if aim.intent is not Intent.WAIT]
        self.doors = Doors(map)
        self._compilers: dict[Hashable, Compiler] = {}  # which serve whatever doors are open
        self.movers = lru_cache(_MOST_MAPS)(self._movers)
        self.standing = lru_cache(_MOST_CREATURES)(self._standing)
        self.figures: dict[int, Creature] = {}  # by the number that a body gives
        self._figure_numbers: list[int] = []  # by creature
        firsts: dict[Hashable, int] = {}
        for who, (creature, aim) in enumerate(zip(creatures, aims, strict=True)):
            figure = figure_of(creature)
            # One that stays put is another kind of goal, so it is not taken for one that moves.
            number = firsts.setdefault((figure, aim.stays), who)
            self.figures[number] = figure
            self._figure_numbers.append(number)

        movers = self.movers(frozenset())
        self.tokens: list[Token] = []
        self.bodies: list[Body] = []
        for mover, creature in zip(movers, creatures, strict=True):
            self.tokens.append(token := _first_token(mover, creature))
            self.bodies.append(mover.body(token)._replace(reacts=not creature.reacted))
        starting = (body for who, body in enumerate(self.bodies) if creatures[who].enters == 1)
        self.first_cells = {cell for body in starting for cell in self.cells(body)}
        walking = (movers[who].alone for who in self.players if not aims[who].holds)
        terrains = dict.fromkeys(each.graphs.while_rolls_pass.terrain for each in walking)
        self.features = Features(map, self.doors, terrains)

    def moves(self, target: object) -> bool:
        """Whether it is a creature that may not stay where it is."""
        return isinstance(target, Body) and not self.aims[target.figure].stays

    def cells(self, body: Body) -> list[int]:
        """Those that it fills."""
        across = range(body.span)
        return [body.cell + down * self.map.shape[1] + right for down in across for right in across]

    def square_name(self, cell: int) -> str:
        return self.map.name(self.map.squares_at([cell])[0])

    def _movers(self, opened: Numbers) -> list[Mover]:
        """By creature. Those that are alike have the same one, and so share all that it learns."""
        map = self.doors.left_open(opened - {UPPER_AIR})
        # For a flier's sky, which a flock then shares. A spent reaction will come back.
        everyone = tuple(replace(each, reacted=False) for each in self.creatures)
        movers: list[Mover] = []
        alike, twins, peers = (dict[Hashable, Mover]() for _ in range(3))
        for who, (creature, aim) in enumerate(zip(self.creatures, self.aims, strict=True)):
            knows, figure = self.knows[who], self._figure_numbers[who]
            wishes = self._damage, self._avoid_attacks, knows
            planner = Planner(map, self.rules, creature, everyone, *wishes, rolls_fail=True)
            if aim.targets:
                planner = planner.towards(self.creatures[aim.targets[0]])
            upper = None
            if planner.sky:
                lower, upper = planner.sky.for_fights(height_of(planner.known, creature))
                planner = planner.flying_in(upper if UPPER_AIR in opened else lower)
            sky = planner.sky, planner.air, upper
            ways = movement_of(planner.creature), creature.reach, creature.range, knows, sky
            if (ways, figure) not in alike:
                mover = Mover(figure, planner, self.doors, self._compiler(planner.creature))
                mover.keeps_low = planner.air not in (None, upper)
                mover.twin = twins.setdefault(ways, mover)
                shots = creature.size, creature.height, creature.range, knows
                mover.peer = peers.setdefault(shots, mover)
                alike[ways, figure] = mover
            movers.append(alike[ways, figure])
        return movers

    def _compiler(self, creature: Creature) -> Compiler:
        if (alike := movement_of(creature)) not in self._compilers:
            most_dashing = dash_choices(self.rules)[-1]
            limits = most_dashing, self._faces, self._damage
            self._compilers[alike] = Compiler(
                self.rules, creature, *limits, rolls_fail=True, avoid_attacks=self._avoid_attacks
            )
        return self._compilers[alike]

    def _standing(self, body: Body, knows: bool) -> Creature:
        """To one who knows the secrets, or does not. Doors make no difference to heights."""
        map = self.map if knows else as_it_seems(self.map)
        return standing(map, self.figures[body.figure], body)


def _first_token(mover: Mover, creature: Creature) -> Token:
    planner = mover.planner_of(creature)
    check_footing(planner)
    return Token(mover.spot(planner.start_node(creature.squares[0])), creature.prone)
