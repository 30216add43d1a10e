"""The fight: the opening rounds, played with everyone moving."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from math import hypot
from typing import Any, Self

from gridsim.base.errors import LimitError
from gridsim.base.words import counted, whole_percent
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import (
    Difference,
    Finding,
    Lead,
    Table,
    Weight,
    named,
    sentence,
    verb,
)
from gridsim.reporting.opening import OFTEN, leads, whereabouts
from gridsim.reporting.square_set import SquareSet
from gridsim.rounds.answers import ByRound, Play
from gridsim.rounds.play import play
from gridsim.rounds.words import tables, usually
from gridsim.world.geometry import steps_apart

_MOST_FEATURES = 6  # in a table
_SELDOM = 0.05  # of runs
_SHIFT = 0.3  # of runs: a smaller change of share may tip the usual round, and not move it
_MOVED = 3  # squares
_START, _ATTACK, _ARRIVE = ("start", "started"), ("first attack", "attacked"), ("arrive", "arrived")


@dataclass(frozen=True, eq=False, repr=False)
class Fight(Finding):
    key, title = "play", "The fight"

    play: Play | None
    remarks: tuple[Lead, ...]  # with no play, why not

    @property
    def about(self) -> str:  # type: ignore[override]
        if not self.play:
            return "The opening rounds, with everyone moving."
        runs = f"{counted(self.play.runs, 'run')} of {counted(self.play.rounds, 'round')}"
        return (
            f"{runs}, so shares are within {100 * self.play.margin:.0f} points. {self.play.tactics}"
        )

    @property
    def squares(self) -> list[str]:
        """Where blows are often struck."""
        shares = self.play.melee_squares if self.play else {}
        return [square for square, share in shares.items() if share >= OFTEN]

    def __bool__(self) -> bool:
        return self.play is not None

    def lines(self) -> list[str]:
        return [lead.sentence for lead in self.remarks]

    def leads(self) -> Iterable[Lead]:
        return self.remarks

    def tables(self) -> list[Table]:
        if not self.play:
            return []
        used = [
            (each.name, whole_percent(each.share), named(each.by, most=2))
            for each in self.play.features[:_MOST_FEATURES]
            if each.share >= _SELDOM
        ]
        return [
            *(Table(heads, rows) for heads, *rows in tables(self.play)),
            *[Table(("Way used", "runs", "by"), used)] * bool(used),
        ]

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        if self.play and after.play:
            yield from _Versions(self.play, after.play).differences(both)
        elif self.play or after.play:
            was, now = ("played" if each else "none" for each in (self, after))
            yield Difference("the fight", was, now, 9, after.lines()[0] if after.remarks else "")

    def to_dict(self) -> dict[str, Any]:
        return {"play": self.play and self.play.to_dict()}


class _Versions:
    """Two plays with the same dice. A share has changed only if by more than their margins."""

    def __init__(self, old: Play, new: Play) -> None:
        self._old, self._new, self._margin = old, new, hypot(old.margin, new.margin)

    def differences(self, both: Set[str]) -> Iterator[Difference]:
        old, new = self._old, self._new
        yield from self._by_round(_START, {"melee": old.melee_by}, {"melee": new.melee_by}, 3)
        yield from self._by_round(_ATTACK, old.attacks_by, new.attacks_by, 1)
        yield from self._by_round(_ARRIVE, old.arrives_by, new.arrives_by, 2)
        yield from self._place()
        yield from self._features()
        for name in sorted(new.attacks_by.keys() - old.attacks_by.keys()):
            when = _when(usually(new.attacks_by[name]), new)
            words = f"{name} usually first attacks {when}."
            yield Difference(f"{name} first attacks", "not there", when, 0.5, words)
        troubles = _troubles(old), _troubles(new)
        for who, kind in sorted(troubles[0].keys() | troubles[1].keys()):
            (first, said), (second, says) = (each.get((who, kind), (0, "")) for each in troubles)
            if who in new.attacks_by:
                yield from self._share(
                    f"{who} {says or said}", first, second, 0.4 if kind == "attack" else 1.2
                )

    def _by_round(
        self,
        verbs: tuple[str, str],
        old: dict[str, ByRound],
        new: dict[str, ByRound],
        weight: float,
    ) -> Iterator[Difference]:
        """Those whose usual round moves alike share a sentence."""
        (do, done), alike, gaps = verbs, defaultdict(list), {}
        for name in sorted(old.keys() & new.keys()):
            gaps[name] = [abs(a - b) for a, b in zip(old[name], new[name], strict=True)]
            if max(gaps[name]) > self._margin:
                was, now = usually(old[name]), usually(new[name])
                moves = was != now and max(gaps[name]) >= _SHIFT
                alike[was, now, "" if moves else name].append(name)
        for (was, now, alone), names in alike.items():
            size = weight * sum(gap for name in names for gap in gaps[name] if gap > self._margin)
            usual = (
                f"{named(names)} now usually {verb(names, do + 's', do)} {_when(now, self._new)}"
            )
            usual += f", instead of {_when(was, self._old)}"
            for name in names:
                index = gaps[name].index(max(gaps[name]))
                what = f"{name} has {done} by round {index + 1}"
                for row in self._share(what, old[name][index], new[name][index], 0):
                    words = row.sentence if alone else sentence(usual)
                    yield row._replace(size=size, sentence=words)

    def _place(self) -> Iterator[Difference]:
        plays = self._old, self._new
        if not all(
            max(each.melee_squares.values(), default=0) > 2 * self._margin for each in plays
        ):
            return
        was, now = (each.map.locate(each.thickest) for each in plays)
        old, new = ({e.map.locate(at): s for at, s in e.melee_squares.items()} for e in plays)
        shift = min(old[was] - new.get(was, 0), new[now] - old.get(now, 0))
        if shift > self._margin and (steps_apart(was, now) >= _MOVED):
            before, after = map(whereabouts, plays)
            words = f"The melee is now thickest {after}, instead of {before}."
            yield Difference("the thick of the melee", before, after, 2 * shift, words)

    def _features(self) -> Iterator[Difference]:
        """Paired by where they are. One that is gone is an edit, and no effect."""
        old = [(each, SquareSet.at(self._old.map, each.squares)) for each in self._old.features]
        for feature in self._new.features:
            area = SquareSet.at(self._new.map, feature.squares)
            same = [
                e.share for e, its in old if e.kind == feature.kind and len(area - its) < len(area)
            ]
            was = min(same, key=lambda share: abs(share - feature.share), default=0)
            yield from self._share(f"someone uses the {feature.name}", was, feature.share, 1)

    def _share(self, what: str, was: float, now: float, weight: float) -> Iterator[Difference]:
        if (gap := abs(now - was)) > self._margin:
            words = sentence(
                f"{what} in {whole_percent(now)} of runs now, instead of {whole_percent(was)}"
            )
            yield Difference(what, whole_percent(was), whole_percent(now), weight * gap, words)


def find_fight(encounter: Encounter, **how: Any) -> Fight:
    """`how` holds the keywords of `play`."""
    if len(encounter.sides) < 2 and not any(each.go for each in encounter.creatures):
        why = (
            'everyone is on one side: give the enemy a "side" of its own'
            if encounter.creatures
            else 'no one is on the map: add creatures, each with "at" and a "side"'
        )
        return Fight(None, (Lead(Weight.BROKEN, f"There is no fight to play, as {why}."),))
    try:
        played = play(encounter.map, **how)
    except LimitError as error:
        return Fight(None, (Lead(Weight.BROKEN, f"The fight is not played. {error}"),))
    return Fight(played, tuple(leads(played, encounter)))


def _when(round: int | None, play: Play) -> str:
    return f"in round {round}" if round else f"after round {play.rounds} or never"


def _troubles(play: Play) -> dict[tuple[str, str], tuple[float, str]]:
    """The likeliest of each kind for each creature: its share, and its words."""
    mishaps = {(each.who, each.kind): (each.share, each.what) for each in reversed(play.mishaps)}
    jams = {(e.who, "jam"): (e.share, f"is stuck behind {named(e.behind[:2])}") for e in play.jams}
    return mishaps | jams
