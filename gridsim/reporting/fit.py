"""Fit and traps: who cannot go where, who cannot come back, and what looks mistyped."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.words import counted, listed
from gridsim.graph.arrays import Ints, Mask
from gridsim.reporting.area import Area
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Weight, named, sentence
from gridsim.reporting.lint import LintWarning, lint
from gridsim.reporting.reachability import Reachability
from gridsim.world.creature import SIZES, Creature

BIG = SIZES[SIZES.index("large") :]

_MOST_WARNINGS = 6  # that are spelt out


class Misfit(NamedTuple):
    """Ground that a big creature could walk on if it were Medium."""

    size: str
    creature: str  # its name; empty for a size that no one on the map has
    barred: Area
    squeezed: Area
    fits: bool  # anywhere at all

    @property
    def who(self) -> str:
        size = self.size.title()
        return f"{self.creature} ({size})" if self.creature else f"a {size} creature"

    @property
    def words(self) -> str:
        if not self.fits:
            return "cannot stand anywhere"
        barred = [f"cannot get to {self.barred}"] * bool(self.barred)
        squeezed = [f"must squeeze in {self.squeezed}"] * bool(self.squeezed)
        return ", and ".join(barred + squeezed)


class Trap(NamedTuple):
    """Ground that these creatures can enter, and then never get back from."""

    creatures: tuple[str, ...]
    area: Area


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Finding):
    key, title = "fit", "Fit and traps"
    about = (
        "Where creatures can go at all, given any roll that can pass and any fall, with no one in "
        "the way."
    )

    misfits: tuple[Misfit, ...]
    unreachable: Area
    traps: tuple[Trap, ...]
    slips: tuple[LintWarning, ...]

    def __bool__(self) -> bool:
        return any((self.misfits, self.unreachable, self.traps, self.slips))

    def lines(self) -> list[str]:
        lines = [slip.words for slip in self.slips[:_MOST_WARNINGS]]
        if more := self.slips[_MOST_WARNINGS:]:
            lines.append(f"And {counted(len(more), 'more likely slip')}.")
        lines += [_trapped(trap) for trap in self.traps]
        lines += [f"No one can reach {self.unreachable}."] * bool(self.unreachable)
        alike = defaultdict(list)
        for misfit in self.misfits:
            alike[misfit.words].append(misfit)
        lines += [sentence(f"{_who(misfits)} {words}") for words, misfits in alike.items()]
        return lines or ["Nothing is cut off, too tight, a trap or a likely slip."]

    def leads(self) -> Iterator[Lead]:
        if 0 < len(self.slips) <= _MOST_WARNINGS:  # many are more likely a style than a mistake
            yield Lead(Weight.WARNING, self.slips[0].words)
        if lost := _places(self.unreachable):
            yield Lead(Weight.BROKEN, f"No one can reach {lost}.")
        yield from (Lead(Weight.DANGER, _trapped(trap)) for trap in self.traps[:1])
        for misfit in self.misfits:
            if misfit.creature and misfit.barred:
                where = _places(misfit.barred) or misfit.barred
                yield Lead(Weight.GROUND, f"{misfit.who} is too big to get to {where}.")

    def facts(self) -> dict[str, Fact]:
        facts = {f"slip at {slip.area}": Fact(slip.kind) for slip in self.slips}
        areas = {"no one can reach": self.unreachable}
        for trap in self.traps:
            areas |= {f"{name} cannot leave": trap.area for name in trap.creatures}
        for misfit in self.misfits:
            areas[f"{misfit.who} cannot get to"] = misfit.barred
            areas[f"{misfit.who} squeezes in"] = misfit.squeezed
        return facts | {subject: Fact(str(area), area) for subject, area in areas.items() if area}

    def to_dict(self) -> dict[str, Any]:
        return {
            "fit": [
                {
                    "size": size,
                    "creature": name or None,
                    "barred": list(no),
                    "squeezed": list(tight),
                }
                for size, name, no, tight, _ in self.misfits
            ],
            "unreachable": list(self.unreachable),
            "traps": [{"creatures": list(who), "squares": list(area)} for who, area in self.traps],
            "slips": [
                {"kind": kind, "squares": list(area), "note": words}
                for kind, area, words in self.slips
            ],
        }


def find_fit(encounter: Encounter) -> Fit:
    map, ground = encounter.map, encounter.ground
    creatures = encounter.creatures or _visitor(encounter)
    taken = np.zeros(ground.shape, bool)
    taken.flat[[map.cell(square) for each in encounter.creatures for square in each.squares]] = True
    standing = [each for each in creatures if ground.flat[map.cell(each.squares[0])]]
    absent = [
        replace(
            first, name="", size=size, fly_speed=0, teleport=0, speed=first.speed or Creature.speed
        )
        for first in (standing or creatures)[:1]
        for size in BIG
        if all(each.size != size for each in creatures)
    ]
    reached, misfits, traps = np.zeros_like(ground), [], defaultdict(list)
    for creature in encounter.each(Fit.title, [*creatures, *absent]):
        reachability, home, nodes = _reachable(encounter, creature)
        filled = reachability.filled(nodes) & ground
        if creature not in absent:
            reached |= filled
            trap = filled & ~reachability.filled(nodes & reachability.back(home))
            # Ground where others start is the rest of the fight, and no trap.
            if trap.any() and not (trap & taken).any():
                traps[trap.tobytes()].append((creature.name or "a creature", trap))
        if creature.span > 1:
            small, _, everywhere = _reachable(encounter, replace(creature, size="medium"))
            spans = reachability.graph.layout.facts(np.arange(len(nodes))).span
            barred = small.filled(everywhere) & ground & ~filled
            squeezed = filled & ~reachability.filled(nodes & (spans == creature.span))
            areas = Area.of(map, barred), Area.of(map, squeezed)
            if any(areas):
                misfits.append(Misfit(creature.size, creature.name, *areas, bool(filled.any())))
    return Fit(
        tuple(sorted(misfits, key=lambda misfit: (not misfit.creature, BIG.index(misfit.size)))),
        Area.of(map, ground & ~reached),
        tuple(Trap(tuple(n for n, _ in each), Area.of(map, each[0][1])) for each in traps.values()),
        tuple(lint(map, encounter.rules)),
    )


def _reachable(encounter: Encounter, creature: Creature) -> tuple[Reachability, Ints, Mask]:
    """Its moves, its node, and the nodes that it can get to. If it does not fit where it stands,
    or only stands for its size, it starts from the nearest place where it does."""
    reachability = encounter.reachability(creature, at_all=True)
    layout, at = reachability.graph.layout, creature.squares[0]
    home = layout.arrivals(at)[:1]
    if not (len(home) and creature.name):
        cells = np.flatnonzero(layout.usable)
        floor, row, column = np.unravel_index(cells, layout.map.heights.shape)
        apart = np.square(row - at.row) + np.square(column - at.column)
        home = cells[np.lexsort((apart, floor != at.floor))[:1]] if len(cells) else home
    return reachability, home, reachability.onward(home)


def _visitor(encounter: Encounter) -> list[Creature]:
    """With no one on the map, an ordinary creature at the first place, or on the first ground."""
    cells = np.flatnonzero(encounter.ground)[:1]
    starts = [*encounter.map.places.values(), *encounter.map.squares_at(cells)]
    return [Creature(at=at) for at in starts[:1]]


def _who(misfits: list[Misfit]) -> str:
    """As in "Ogre (Large) and a Huge or Gargantuan creature"."""
    sizes = listed((each.size.title() for each in misfits if not each.creature), "or")
    present = [each.who for each in misfits if each.creature]
    return named(present + [f"a {sizes} creature"] * bool(sizes))


def _places(area: Area) -> str:
    places = area.map.places.items()
    within = (
        f"{name} ({area.map.name(at)})" for name, at in places if area.map.cell(at) in area.cells
    )
    return listed(within, "or")


def _trapped(trap: Trap) -> str:
    return sentence(f"{named(trap.creatures)} can get into {trap.area} and never get back")
