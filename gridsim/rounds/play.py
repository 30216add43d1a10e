"""The opening rounds of a fight."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_TURNS
from gridsim.base.numbers import whole_number
from gridsim.rounds.aims import Intent, on_the_map, own_aim
from gridsim.rounds.answers import ByRound, Jam, Play
from gridsim.rounds.running import Taken
from gridsim.rounds.scene import Body
from gridsim.rounds.simulation import Names, Simulation, commonest_first
from gridsim.world.map import Map

TACTICS = (
    "Each goes for the enemy that it can attack soonest, or for its own aim, as if the others "
    "stood still; shooters move only for a shot or for cover; attacks are counted, and no one is "
    "hurt or runs away."
)


def play(
    map: Map,
    runs: int = 200,
    rounds: int = 6,
    seed: int | None = None,
    order: Names = None,
    **options: Any,
) -> Play:
    """Play the opening rounds many times over, with everyone moving in initiative order.

    `order` names those who go first, in place of their rolls. `options` are the keywords of a
    `Pathfinder`; `rolls=False`, to try no roll that can fail; a `budget` of searches, past which
    no more runs are begun; and `progress(task, done, parts)`.
    """
    creatures = on_the_map(map)
    if not any(each.go or each.opposes(other) for each in creatures for other in creatures):
        trouble = "has only one side" if creatures else "has no creature on it"
        raise QueryError(
            f"The map {trouble}, so there is no fight to play. Give creatures a square and two "
            'sides, as in "Goblin: at C3, side foes", or somewhere to go, as in "go exit".'
        )
    aims = [own_aim(map, creatures, each) for each in creatures]
    rounds = whole_number("rounds", rounds, 1, MAX_TURNS)
    simulation = Simulation(map, creatures, aims, runs, rounds, seed, order, **options)
    tally = _Tally(simulation)
    for turns in simulation.each_run("Playing"):
        tally.add(turns)
    return Play(**simulation.fields(), **tally.fields(), tactics=TACTICS)


class _Tally:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        # For what happens to whom, the rounds in which it first does.
        self._firsts: dict[tuple[str, int | None], Counter[int]] = defaultdict(Counter)
        self._melee: Counter[int] = Counter()  # runs, by cell
        self._attacks: Counter[tuple[int, bool]] = Counter()  # by creature, and whether shots
        self._jammed: Counter[int] = Counter()  # runs, by creature
        # The turns that each creature waits at each cell; and behind whom it waits there.
        self._waits: dict[int, Counter[int]] = defaultdict(Counter)
        self._behind: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)

    def add(self, turns: Sequence[Taken]) -> None:
        firsts: dict[tuple[str, int | None], int] = {}
        fighting, jammed = set[Body](), set[int]()
        for taken in reversed(turns):  # so that the first of each is the one that stays
            number, who, attack, held = taken.round, taken.who, taken.attack, taken.held
            if taken.leaves:
                firsts["arrives", who] = number
            elif attack:
                firsts["attacks", who] = firsts["attacked", attack.whom] = number
                self._attacks[who, attack.ranged] += 1
                if not attack.ranged:
                    firsts["melee", None] = firsts["struck", attack.whom] = number
                    fighting.update((taken.after, attack.body))
            elif held:
                jammed.add(who)
                self._waits[who][held.cell] += 1
                self._behind[who, held.cell].update(held.by)
        for key, number in firsts.items():
            self._firsts[key][number] += 1
        self._melee.update(
            {cell for body in fighting for cell in self._simulation.cast.cells(body)}
        )
        self._jammed.update(jammed)

    def fields(self) -> dict[str, Any]:
        simulation, aims = self._simulation, self._simulation.cast.aims
        everyone = range(len(aims))

        def by_round(what: str, whom: Sequence[int] = everyone) -> dict[str, ByRound]:
            return {simulation.name(n): simulation.by_round(self._firsts[what, n]) for n in whom}

        def attacks(ranged: bool) -> dict[str, float]:
            return {
                simulation.name(n): simulation.share(self._attacks[n, ranged]) for n in everyone
            }

        return {
            "attacks_by": by_round("attacks"),
            "melee_by": simulation.by_round(self._firsts["melee", None]),
            "melee_squares": simulation.shares(self._melee, simulation.square),
            "jams": tuple(sorted(self._jams(), key=lambda jam: -jam.share)),
            "attacked_by": by_round("attacked"),
            "struck_by": by_round("struck"),
            "arrives_by": by_round("arrives", [n for n in everyone if aims[n].intent is Intent.GO]),
            "blows": attacks(ranged=False),
            "shots": attacks(ranged=True),
        }

    def _jams(self) -> Iterator[Jam]:
        simulation = self._simulation
        for who, runs in sorted(self._jammed.items()):
            cell, _ = commonest_first(self._waits[who])[0]
            square = simulation.square(cell)
            behind = tuple(simulation.shares(self._behind[who, cell], simulation.name))
            turns = round(self._waits[who].total() / runs, 2)
            yield Jam(simulation.name(who), behind, square, simulation.share(runs), turns)
