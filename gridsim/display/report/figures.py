"""What to draw over the map for each finding."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from gridsim.display.pictures.overlays import Marks, Overlay, Routes, Shade
from gridsim.display.pictures.style import BLUE, GREEN, INK, ORANGE, PINK, PURPLE, RED, SKY, YELLOW
from gridsim.graph.arrays import Mask
from gridsim.reporting.approaches import Approaches
from gridsim.reporting.area import Area
from gridsim.reporting.chokepoints import Chokepoints
from gridsim.reporting.contact import SLOW, Contact, FirstAttack
from gridsim.reporting.exposure import Exposure, Field
from gridsim.reporting.finding import Finding, named, odds, the_side
from gridsim.reporting.fit import Fit
from gridsim.reporting.ledges import Ledges
from gridsim.reporting.report import Report
from gridsim.world.map import Where

Look = tuple[str, Literal["", "hatch", "dots", "cross"]]
Shape = Literal["ring", "square", "diamond", "triangle"]

# From the worst down.
_LOOKS: tuple[Look, ...] = ((RED, "cross"), (ORANGE, "hatch"), (YELLOW, "dots"), (SKY, ""))
_PACES: dict[str, tuple[str, Shape]] = {
    "attacks by round 2": (GREEN, "ring"),
    "walks two rounds or more": (ORANGE, "square"),
    "only by rolling": (PURPLE, "diamond"),
    "never attacks": (RED, "triangle"),
}
_MOST_SIDES = 4  # that get a picture each


class Figure(NamedTuple):
    title: str
    overlays: Sequence[Overlay]


def figures(report: Report, finding: Finding) -> list[Figure]:
    match finding:
        case Contact():
            return [Figure("First attacks", list(_contact(finding.first_attacks)))]
        case Exposure():
            return list(_exposure(finding))[:_MOST_SIDES]
        case Chokepoints():
            return [Figure("Chokepoints", list(_chokepoints(finding)))]
        case Approaches():
            return list(_approaches(finding, report.exposure))
        case Fit():
            return list(_fit(finding))
    assert isinstance(finding, Ledges)
    return [Figure("One shove from harm", list(_ledges(finding)))]


def _contact(attacks: Sequence[FirstAttack]) -> Iterator[Overlay]:
    quick, slow, rolling, never = _PACES
    marks: dict[str, dict[Where, str]] = {pace: {} for pace in _PACES}
    for creature, safely, gamble in attacks:
        if safely:
            pace, words = slow if safely >= SLOW else quick, f"round {safely}"
        elif gamble:
            pace, words = rolling, f"round {gamble.turns} at {odds(gamble.chance)}"
        else:
            pace, words = never, "never"
        marks[pace][creature.squares[0]] = words
    for pace, (colour, shape) in _PACES.items():
        yield Marks(marks[pace], pace, colour, shape)


def _exposure(exposure: Exposure) -> Iterator[Figure]:
    sides: dict[str, list[Field]] = {}
    for field in exposure.fields:
        sides.setdefault(field.shooter.side.casefold(), []).append(field)
    for fields in sides.values():
        count = np.sum([field.area.mask for field in fields], axis=0)
        one = fields[0].shooter.name if len(fields) == 1 else "one shooter"
        shades = [
            Shade(count == 1, f"seen by {one}", ORANGE, "", 0.45),
            Shade(count > 1, "seen by two or more", RED, "hatch", 0.45),
        ]
        yield Figure(f"Under fire from {the_side(fields[0].shooter.side)}", shades)


def _chokepoints(chokepoints: Chokepoints) -> Iterator[Overlay]:
    shapes: tuple[Shape, ...] = ("square", "diamond", "triangle", "ring")
    marks = zip(chokepoints.found, (RED, PURPLE, BLUE, INK), shapes, strict=False)
    yield Shade(_together([each.area for each in chokepoints.found]), "", RED, opacity=0.4)
    for chokepoint, colour, shape in marks:
        names: dict[Where, str] = {name: name for name in chokepoint.area}
        yield Marks(names, chokepoint.where, colour, shape)


def _approaches(approaches: Approaches, exposure: Exposure | None) -> Iterator[Figure]:
    for advance in approaches.advances[:_MOST_SIDES]:
        names = [f"{n}. {each.words}" for n, each in enumerate(advance.approaches, 1)]
        overlays: list[Overlay] = [Routes([each.route for each in advance.approaches], names)]
        fields = exposure.fields if exposure else ()
        if fire := [field.area for field in fields if advance.creature.opposes(field.shooter)]:
            overlays.append(Shade(_together(fire), "under fire", ORANGE, opacity=0.2))
        yield Figure(advance.called, overlays)


def _fit(fit: Fit) -> Iterator[Figure]:
    if fit.unreachable or fit.traps or fit.slips:
        slips: dict[Where, str] = {}
        for kind, area, _ in fit.slips:
            slips.update((square, f"{kind}?" * (not n)) for n, square in enumerate(area))
        overlays: list[Overlay] = [Marks(slips, "likely slip", RED, "diamond")]
        overlays.append(Shade(fit.unreachable.mask, "no one can reach", INK, "cross", 0.35))
        if fit.traps:
            who = named(name for trap in fit.traps for name in trap.creatures)
            traps = _together([trap.area for trap in fit.traps])
            overlays.append(Shade(traps, f"no way back for {who}", PINK, "hatch", 0.6))
        yield Figure("Traps and slips", overlays)
    if fit.misfits:
        # Each square is shaded once, for the first creature that it hampers.
        shades: list[Overlay] = []
        done = np.zeros_like(fit.unreachable.mask)
        tightest = fit.misfits[0]
        areas = [(tightest.barred, f"{tightest.who} cannot go")]
        areas += [(tightest.squeezed, f"{tightest.who} squeezes")]
        areas += [(each.barred, f"{each.who} cannot go") for each in fit.misfits[1:]]
        for area, legend in areas:
            if len(shades) < len(_LOOKS) and (fresh := area.mask & ~done).any():
                shades.append(Shade(fresh, legend, *_LOOKS[len(shades)]))
                done |= fresh
        yield Figure("Room for big creatures", shades)


def _ledges(ledges: Ledges) -> Iterator[Overlay]:
    harms = list(dict.fromkeys(ledge.harm for ledge in ledges.found))
    for place, look in enumerate(_LOOKS[: len(harms)]):
        these = harms[place:] if place == len(_LOOKS) - 1 else [harms[place]]
        areas = [ledge.area for ledge in ledges.found if ledge.harm in these]
        yield Shade(_together(areas), f"damage: {these[0]}{' or less' * (len(these) > 1)}", *look)


def _together(areas: Sequence[Area]) -> Mask:
    together: Mask = np.logical_or.reduce([area.mask for area in areas])
    return together
