"""Many runs, and what every question about them wants counted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import inf
from random import randrange
from typing import Any, TypeVar

from gridsim.base.errors import LimitError, QueryError, SquareError
from gridsim.base.garbage import uncollected
from gridsim.base.limits import (
    MAX_PLAYED_SQUARES,
    MAX_PLAYED_TURNS,
    MAX_PLAYERS,
    MAX_RUNS,
    MAX_TURNS,
)
from gridsim.base.numbers import whole_number
from gridsim.base.progress import Progress
from gridsim.planning.arguments import checked_seed, switch
from gridsim.rounds.aims import Aim, named
from gridsim.rounds.answers import ByRound, Feature, Mishap
from gridsim.rounds.cast import Cast
from gridsim.rounds.choosing import Chooser
from gridsim.rounds.running import Run, Taken
from gridsim.rounds.story import story
from gridsim.world.creature import Creature
from gridsim.world.map import Map

Names = str | Sequence[str] | None
Key = TypeVar("Key", bound=Hashable)

_SEEDS = 1_000_000  # to draw from: few enough to read out
_CANDIDATES = 200  # runs, from which the typical one is picked
_FEWEST_RUNS = 30  # however small the budget
_PLACES = 6  # of a share


class Simulation:
    """With no `rounds`, a run goes on until it is settled or stands still."""

    def __init__(
        self,
        map: Map,
        creatures: Sequence[Creature],
        aims: Sequence[Aim],
        runs: int,
        rounds: int | None,
        seed: int | None,
        order: Names,
        *,
        rolls: bool = True,
        budget: int | None = None,
        progress: Progress | None = None,
        **ruling: Any,
    ) -> None:
        seed = checked_seed(seed)
        self.runs = whole_number("runs", runs, 1, MAX_RUNS)
        self._most_rounds = None if rounds is None else whole_number("rounds", rounds, 1, MAX_TURNS)
        self.rounds = self._most_rounds or 1  # the most that any run has taken
        self._budget = (
            inf if budget is None else whole_number("budget", budget, 0, MAX_PLAYED_TURNS)
        )
        self._seed = randrange(_SEEDS) if seed is None else seed
        self._order = None if order is None else numbers_of(map, creatures, order, "order")
        _check_work(map, len(creatures), self.runs * self.rounds * len(creatures))
        self.cast = Cast(map, creatures, aims, switch("rolls", rolls), ruling)
        self._chooser, self._progress = Chooser(self.cast), progress
        self._rolled = False
        self._settles: Callable[[Taken], bool] = lambda _: False
        self._cells: Counter[int] = Counter()
        self._facts: Counter[Any] = Counter()  # each with the number of runs that it is true of
        self._damage: dict[Any, float] = defaultdict(float)
        self._candidates: list[set[Any]] = []  # the facts of each of the first runs

    def each_run(
        self, task: str, settles: Callable[[Taken], bool] = lambda _: False
    ) -> Iterator[list[Taken]]:
        """The turns of each, up to any that `settles` it."""
        self._settles, played = settles, 0
        for number in range(self.runs):
            if number >= _FEWEST_RUNS and self._chooser.searches > self._budget:
                self.runs = number
                return
            if self._progress:
                self._progress(task, number, self.runs)
            turns = self._played(number)
            self._count(turns)
            played += len(turns)
            _check_work(self.cast.map, 0, played)
            yield turns

    def share(self, count: float) -> float:
        return round(count / self.runs, _PLACES)

    def shares(self, counts: Counter[Key], name: Callable[[Key], str]) -> dict[str, float]:
        """Likeliest first."""
        return {name(key): self.share(count) for key, count in commonest_first(counts)}

    def by_round(self, firsts: Counter[int]) -> ByRound:
        counts = accumulate(firsts[number] for number in range(1, self.rounds + 1))
        return tuple(map(self.share, counts))

    def name(self, who: int) -> str:
        return self.cast.creatures[who].name

    def square(self, cell: int) -> str:
        return self.cast.square_name(cell)

    def fields(self) -> dict[str, Any]:
        """Those of a `Played`, but for its tactics."""
        cast, facts = self.cast, defaultdict[str, Counter[Any]](Counter)
        for (kind, fact), count in self._facts.items():
            facts[kind][fact] = count

        return {
            "map": cast.map,
            "rules": cast.rules,
            "runs": self.runs,
            "rounds": self.rounds,
            "seed": self._seed,
            "order": self._order and tuple(map(self.name, self._order)),
            "rolled": self._rolled,
            "used_squares": self.shares(self._cells, self.square),
            "features": self._features(facts["used"], facts["used by"]),
            "mishaps": self._mishaps(facts["mishap"], facts["mishap at"]),
            "no_way": self.shares(facts["no way"], self.name),
            "story": story(cast, self._played(self._typical())),
            "notes": self._chooser.notes(),
            "cast": tuple(cast.creatures[who] for who in cast.players),
        }

    def _typical(self) -> int:
        """The run with most of what usually happens, and least of what seldom does."""

        def score(number: int) -> int:
            return sum(2 * self._facts[fact] - self.runs for fact in self._candidates[number])

        return max(range(len(self._candidates)), key=score)

    @uncollected()
    def _played(self, number: int) -> list[Taken]:
        run, turns = Run(self.cast, self._chooser, self._seed, number, self._order), []
        for taken in run.turns(self._most_rounds or MAX_TURNS, until_still=not self._most_rounds):
            turns.append(taken)
            if self._settles(taken):
                break
        self._rolled |= run.rolled
        self.rounds = max(self.rounds, turns[-1].round if turns else 0)
        return turns

    def _count(self, turns: Iterable[Taken]) -> None:
        """A fact is a kind, and what that is true of."""
        cells, facts, succeeded = set(self.cast.first_cells), set[Any](), set[int]()
        for taken in turns:
            who = taken.who
            cells.add(taken.before.cell)
            if taken.turn:
                cells |= taken.turn.cells
                for part in taken.turn.features:
                    facts.add(("used", part))
                    facts.add(("used by", (part, who)))
            for kind, what, cell, damage in taken.hurts:
                facts.add(("mishap", (who, kind, what)))
                facts.add(("mishap at", (who, kind, what, cell)))
                self._damage[who, kind, what] += damage
            if taken.choice.no_way:
                facts.add(("no way", who))
            if (taken.attack or taken.leaves) and who not in succeeded:
                wins = taken.leaves and not succeeded
                facts.add(("succeeds", (who, taken.round, wins)))  # only to pick a typical run
                succeeded.add(who)
        self._cells.update(cells)
        self._facts.update(facts)
        if len(self._candidates) < _CANDIDATES:
            self._candidates.append(facts)

    def _features(self, used: Counter[int], by: Counter[tuple[int, int]]) -> tuple[Feature, ...]:
        users: dict[int, Counter[int]] = defaultdict(Counter)
        for (part, who), count in by.items():
            users[part][who] = count
        found = (
            Feature(
                kind,
                name,
                tuple(map(self.cast.map.name, squares)),
                self.share(used[part]),
                self.shares(users[part], self.name),
                secret,
            )
            for part, (kind, name, squares, secret) in enumerate(self.cast.features.parts)
        )
        return tuple(sorted(found, key=lambda each: -each.share))

    def _mishaps(self, counts: Counter[Any], places: Counter[Any]) -> tuple[Mishap, ...]:
        cells: dict[Any, Counter[int]] = defaultdict(Counter)
        for (*key, cell), count in places.items():
            cells[tuple(key)][cell] = count
        found = []
        for key, count in commonest_first(counts):
            who, kind, what = key
            squares = self.shares(cells[key], self.square)
            usual, share = next(iter(squares)), self.share(count)
            damage = round(self._damage[key] / count, 2)
            found.append(Mishap(self.name(who), kind, what, usual, squares, share, damage))
        return tuple(found)


def commonest_first(counts: Counter[Key]) -> list[tuple[Key, int]]:
    """Equals go by their keys, and not by which was counted first."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def numbers_of(map: Map, creatures: Sequence[Creature], names: Names, what: str) -> list[int]:
    """Of these creatures or sides, given in a list or with commas between."""
    if isinstance(names, str):
        names = [names] if map.find_creature(names) else [*filter(str.strip, names.split(","))]
    if not (isinstance(names, Sequence) and names and all(isinstance(n, str) for n in names)):
        raise QueryError(f"{what} must be the names of creatures or sides, not {names!r}.")
    numbers: list[int] = []
    for name in names:
        try:
            found = named(map, creatures, name.strip())
        except SquareError as error:
            raise QueryError(f"In {what}: {error}") from None
        if set(found) <= set(numbers):
            raise QueryError(f"{name.strip()} is in {what} twice. Remove one of them.")
        numbers += [who for who in found if who not in numbers]
    return numbers


def _check_work(map: Map, creatures: int, turns: int) -> None:
    if creatures > MAX_PLAYERS or creatures * map.heights.size > MAX_PLAYED_SQUARES:
        most = min(MAX_PLAYERS, MAX_PLAYED_SQUARES // map.heights.size)
        raise LimitError(
            f"There are {creatures:,} creatures, over the limit of {most:,} for playing a map of "
            "this size. Narrow it: fewer creatures, or a smaller map."
        )
    if turns > MAX_PLAYED_TURNS:
        raise LimitError(
            f"This needs over {MAX_PLAYED_TURNS:,} turns in all, which is the limit. Narrow it: "
            "fewer runs, rounds or creatures."
        )
