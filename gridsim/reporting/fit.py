"""Fit and traps: who cannot go where, who cannot come back, and what looks mistyped."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np

from gridsim.base.arrays import Ints, Mask, greatest
from gridsim.base.words import counted, listed
from gridsim.reporting.chokepoints import doorways
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Difference, Finding, Lead, Weight, named, sentence
from gridsim.reporting.lint import LintWarning, lint
from gridsim.reporting.reachability import Reachability
from gridsim.reporting.square_set import SquareSet
from gridsim.world.creature import Creature
from gridsim.world.regions import regions

_MOST_WARNINGS = 6  # that are spelt out
_LEAST_ROOM = 4  # squares
_UNDONE = {
    "no one can reach": "someone can now reach",
    "there is a likely slip at": "there is no longer a likely slip at",
    "cannot get back from": "is no longer trapped in",
    "is too big to get to": "is no longer too big for",
    "must squeeze in": "no longer squeezes in",
}


class Misfit(NamedTuple):
    """Ground that a big creature could walk on if it were Medium."""

    creature: Creature
    barred: SquareSet
    squeezed: SquareSet
    hindered: bool  # or it only cannot get into a nook, or between two trees that it can go round

    @property
    def who(self) -> str:
        return f"{self.creature.name} ({self.creature.size.title()})"

    @property
    def words(self) -> str:
        barred = [f"cannot get to {self.barred}"] * bool(self.barred)
        squeezed = [f"must squeeze in {self.squeezed}"] * bool(self.squeezed)
        return ", and ".join(barred + squeezed)


class Trap(NamedTuple):
    """Ground that these creatures can enter, and then never get back from."""

    creatures: tuple[str, ...]
    area: SquareSet


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Finding):
    key, title = "fit", "Fit and traps"

    misfits: tuple[Misfit, ...]
    unreachable: SquareSet
    traps: tuple[Trap, ...]
    slips: tuple[LintWarning, ...]

    def __bool__(self) -> bool:
        return any((self.misfits, self.unreachable, self.traps, self.slips))

    @property
    def matters(self) -> bool:
        return any((self.unreachable, self.traps, self.slips, *(e.hindered for e in self.misfits)))

    def lines(self) -> list[str]:
        lines = [slip.words for slip in self.slips[:_MOST_WARNINGS]]
        if more := self.slips[_MOST_WARNINGS:]:
            lines.append(f"And {counted(len(more), 'more likely slip')}.")
        lines += [_trapped(trap) for trap in self.traps]
        lines += [f"No one can reach {self.unreachable}."] * bool(self.unreachable)
        lines += [f"{named(e.who for e in each)} {each[0].words}." for each in self.alike()]
        return lines or ["Nothing is cut off, too tight, a trap or a likely slip."]

    def alike(self) -> list[list[Misfit]]:
        """The misfits, with those together that have the same room."""
        alike = defaultdict(list)
        for misfit in self.misfits:
            alike[misfit.barred.cells.tobytes(), misfit.squeezed.cells.tobytes()].append(misfit)
        return list(alike.values())

    def leads(self) -> Iterator[Lead]:
        if lost := _places(self.unreachable):
            yield Lead(Weight.IDLE, f"No one can reach {lost}: open a way if anyone should.")
        if 0 < len(self.slips) <= _MOST_WARNINGS:  # many are more likely a style than a mistake
            yield Lead(Weight.IDLE, self.slips[0].words)
        for trap in self.traps[:1]:
            yield Lead(Weight.DETAIL, _trapped(trap, ": add a way out, such as a ladder"))
        for misfit in [each for each in self.misfits if _places(each.barred)][:1]:
            words = f"{misfit.who} is too big to get to {_places(misfit.barred)}"
            yield Lead(Weight.GROUND, f"{words}, so anyone there is safe from it.")

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        old, new = self._areas(), after._areas()
        for who, what in sorted(old.keys() | new.keys()):
            was, now = (
                areas.get((who, what)) or SquareSet.at(each.unreachable.map, ())
                for areas, each in ((old, self), (new, after))
            )
            if was.differs(now):
                subject, gained = f"{who} {what}".strip(), now - was
                undone = f"{who} {_UNDONE[what]} {was - now}".strip()
                words = f"now {subject} {gained}" if gained else undone
                size = (0.1 if "squeeze" in what else 0.4) * bool(gained or who in {"", *both})
                yield Difference(subject, str(was), str(now), size, sentence(words))

    def to_dict(self) -> dict[str, Any]:
        return {
            "fit": [
                {"size": big.size, "creature": big.name, "barred": [*no], "squeezed": [*tight]}
                for big, no, tight, _ in self.misfits
            ],
            "unreachable": list(self.unreachable),
            "traps": [{"creatures": list(who), "squares": list(area)} for who, area in self.traps],
            "slips": [
                {"kind": kind, "squares": list(area), "note": words}
                for kind, area, words in self.slips
            ],
        }

    def _areas(self) -> dict[tuple[str, str], SquareSet]:
        """By whom each is about, and what is so there."""
        slips = (square for slip in self.slips for square in slip.area.squares)
        areas = {("", "no one can reach"): self.unreachable}
        areas["", "there is a likely slip at"] = SquareSet.at(self.unreachable.map, slips)
        for trap in self.traps:
            areas |= {(name, "cannot get back from"): trap.area for name in trap.creatures}
        for creature, barred, squeezed, _ in self.misfits:
            areas[creature.name, "is too big to get to"] = barred
            areas[creature.name, "must squeeze in"] = squeezed
        return areas


def find_fit(encounter: Encounter) -> Fit:
    map, ground = encounter.map, encounter.ground
    taken = SquareSet.at(
        map, (square for each in encounter.creatures for square in each.squares)
    ).mask
    reached, misfits, traps = np.zeros_like(ground), [], defaultdict(list)
    for creature in encounter.each(Fit.title, encounter.creatures or _visitor(encounter)):
        reachability, home, nodes = _reachable(encounter, creature)
        filled = reachability.filled(nodes) & ground
        reached |= filled
        trap = filled & ~reachability.filled(nodes & reachability.back(home))
        # Ground where others start is the rest of the fight, and no trap.
        if trap.any() and not (trap & taken).any():
            traps[trap.tobytes()].append((creature.name or "a creature", trap))
        if creature.span > 1:
            small, _, everywhere = _reachable(encounter, replace(creature, size="medium"))
            barred = small.filled(everywhere) & ground & ~filled
            squeezed = _tight(reachability, creature, nodes) & ground
            areas = SquareSet.of(map, barred), SquareSet.of(map, squeezed)
            if any(areas):
                misfits.append(
                    Misfit(creature, *areas, _is_hindered(reachability, creature, *areas))
                )
    return Fit(
        tuple(misfits),
        SquareSet.of(map, ground & ~reached),
        tuple(
            Trap(tuple(n for n, _ in each), SquareSet.of(map, each[0][1]))
            for each in traps.values()
        ),
        tuple(lint(map, encounter.rules)),
    )


def _reachable(encounter: Encounter, creature: Creature) -> tuple[Reachability, Ints, Mask]:
    """Its moves, its node, and the nodes that it can get to."""
    reachability = encounter.reachability(creature, at_all=True)
    home = reachability.graph.layout.arrivals(creature.squares[0])[:1]
    return reachability, home, reachability.onward(home)


def _is_hindered(
    reachability: Reachability, creature: Creature, barred: SquareSet, squeezed: SquareSet
) -> bool:
    """Whether it must squeeze at a door, or is kept from a room or a place unless it squeezes."""
    map, graph = barred.map, reachability.graph
    doors = doorways(map)
    if any(map.terrain_at(at).door or at in doors for at in squeezed.squares):
        return True
    home = graph.layout.arrivals(creature.squares[0])[:1]
    roomy = reachability.onward(home, np.array([not move.squeezed for move in graph.moves]))
    beyond = reachability.filled(reachability.onward(home)) & ~reachability.filled(roomy)
    beyond = (beyond | barred.mask) & map.standing_room()
    rooms = (np.bincount(regions(floor)[floor]).max(initial=0) for floor in beyond)
    return max(rooms) >= _LEAST_ROOM or bool(_places(SquareSet.of(map, beyond)))


def _tight(reachability: Reachability, creature: Creature, nodes: Mask) -> Mask:
    """The squares that it fills only by squeezing, and any other that it squeezes into."""
    graph = reachability.graph
    spans = graph.layout.facts(np.arange(len(nodes))).span
    tight = reachability.filled(nodes) & ~reachability.filled(nodes & (spans == creature.span))
    # A door in a thin wall has room on both sides, and so does a gap between two corners.
    squeezes = np.array([move.squeezed for move in graph.moves])
    entered = SquareSet(
        graph.layout.map, reachability.steps(creature.squares[:1], squeezes)[1]
    ).mask
    around = list(product(range(1 - creature.span, creature.span), repeat=2))
    entered &= ~greatest(tight, around)
    return np.logical_or(tight, entered, out=entered)


def _visitor(encounter: Encounter) -> list[Creature]:
    """With no one on the map, an ordinary creature at the first place, or on the first ground."""
    places, ground = encounter.map.places.values(), encounter.ground
    starts = [at for at in places if ground.flat[encounter.map.cell(at)]]
    starts += encounter.map.squares_at(np.flatnonzero(ground)[:1])
    return [Creature(at=at) for at in starts[:1]]


def _places(area: SquareSet) -> str:
    places = area.map.places.items()
    within = (
        f"{name} ({area.map.name(at)})" for name, at in places if area.map.cell(at) in area.cells
    )
    return listed(within, "or")


def _trapped(trap: Trap, ending: str = "") -> str:
    return sentence(f"{named(trap.creatures)} can get into {trap.area} and never get back{ending}")
