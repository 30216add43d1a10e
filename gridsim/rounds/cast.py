"""Who is on the map and what they are out to do: all that stays the same from run to run."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import starmap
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
        self._faces = 1 if rolls else len(FACES)
        side = players_side(map)
        self.knows = [knows_secrets(map, each, side, finder.secret_doors) for each in creatures]
        self.players = [who for who, aim in enumerate(aims) if aim.intent is not Intent.WAIT]
        self.doors = Doors(map)
        self._compilers: dict[Hashable, Compiler] = {}  # which serve whatever doors are open
        self.movers = lru_cache(_MOST_MAPS)(self._movers)
        self.standing = lru_cache(_MOST_CREATURES)(self._standing)
        # One that stays put is another kind of goal, so it is not taken for one that moves.
        looks = [(figure_of(each), aim.stays) for each, aim in zip(creatures, aims, strict=True)]
        firsts = {look: who for who, look in reversed([*enumerate(looks)])}
        self._figures = {who: figure for (figure, _), who in firsts.items()}
        self._figure = [firsts[look] for look in looks]

        movers = self.movers(frozenset())
        self.tokens = [*starmap(_first_token, zip(movers, creatures, strict=True))]
        self.bodies = [mover.body(token) for mover, token in zip(movers, self.tokens, strict=True)]
        starting = (body for who, body in enumerate(self.bodies) if creatures[who].enters == 1)
        self.first_cells = {cell for body in starting for cell in self.cells(body)}
        walking = (movers[who].alone for who in self.players if not aims[who].holds)
        terrains = dict.fromkeys(each.graphs.while_rolls_pass.terrain for each in walking)
        self.features = Features(map, self.doors, terrains)

    def moves(self, target: object) -> bool:
        """Whether it is a creature that may not stay where it is."""
        return isinstance(target, Body) and not self.aims[target.figure].stays

    def cells(self, body: Body) -> list[int]:
        across = range(body.span)
        return [body.cell + down * self.map.shape[1] + right for down in across for right in across]

    def names(self, cell: int) -> str:
        return self.map.name(self.map.squares_at([cell])[0])

    def _movers(self, opened: Numbers) -> list[Mover]:
        """By creature. Those that are alike have the same one, and so share all that it learns."""
        map, movers, alike = self.doors.left_open(opened - {UPPER_AIR}), [], dict[Hashable, Mover]()
        for who, (creature, aim) in enumerate(zip(self.creatures, self.aims, strict=True)):
            wishes = self._damage, self._avoid_attacks, self.knows[who]
            everyone = tuple(self.creatures)  # for a flier's sky, which a flock then shares
            planner = Planner(map, self.rules, creature, everyone, *wishes, rolls_fail=True)
            if aim.targets:
                planner = planner.towards(self.creatures[aim.targets[0]])
            upper = None
            if planner.sky:
                lower, upper = planner.sky.for_fights(height_of(planner.known, creature))
                planner = planner.flying_in(upper if UPPER_AIR in opened else lower)
            figure, sky = self._figure[who], (planner.sky, planner.air, upper)
            ways = movement_of(planner.creature), creature.reach, creature.range, wishes, sky
            if (mover := alike.get((ways, figure))) is None:
                mover = Mover(who, figure, planner, self.doors, self._compiler(planner.creature))
                mover.keeps_low = planner.air not in (None, upper)
                mover.twin = alike.setdefault(ways, mover)
                shots = creature.size, creature.height, creature.range, self.knows[who]
                mover.peer = alike.setdefault(shots, mover)
                alike[ways, figure] = mover
            movers.append(mover)
        return movers

    def _compiler(self, creature: Creature) -> Compiler:
        if (alike := movement_of(creature)) not in self._compilers:
            limits = dash_choices(self.rules)[-1], self._faces, self._damage
            self._compilers[alike] = Compiler(
                self.rules, creature, *limits, rolls_fail=True, avoid_attacks=self._avoid_attacks
            )
        return self._compilers[alike]

    def _standing(self, body: Body, knows: bool) -> Creature:
        """To one who knows the secrets, or does not. Doors make no difference to heights."""
        map = self.map if knows else as_it_seems(self.map)
        return standing(map, self._figures[body.figure], body)


def _first_token(mover: Mover, creature: Creature) -> Token:
    planner = mover.planner.among((), creature=creature)
    check_footing(planner)
    return Token(mover.spot(planner.start_node(creature.squares[0])), creature.prone)
