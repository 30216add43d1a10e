"""What to draw over the map for each finding, by the pictures' titles."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.display.pictures.answers.overlays import Marks, Overlay, Routes, Shade
from gridsim.display.pictures.style import BLUE, INK, ORANGE, PINK, PURPLE, RED, SKY, YELLOW
from gridsim.reporting.approaches import Advance, Approaches
from gridsim.reporting.chokepoints import Chokepoint, Chokepoints
from gridsim.reporting.exposure import Exposure, Field
from gridsim.reporting.finding import Finding, named, the_side
from gridsim.reporting.fit import Fit
from gridsim.reporting.ledges import Ledges
from gridsim.reporting.square_set import SquareSet
from gridsim.world.map import Where

Look = tuple[str, Literal["", "hatch", "dots", "cross"]]
Shape = Literal["ring", "square", "diamond", "triangle"]
Figure = tuple[str, Sequence[Overlay]]

# From the worst down.
_LOOKS: tuple[Look, ...] = ((RED, "cross"), (ORANGE, "hatch"), (YELLOW, "dots"), (SKY, ""))
_MARKS: tuple[tuple[str, Shape], ...] = ((RED, "square"), (PURPLE, "diamond"), (BLUE, "triangle"))


def figures(finding: Finding, compared: bool = False) -> dict[str, Sequence[Overlay]]:
    """By their titles. What is no news alone may be news beside another version."""
    match finding:
        case Exposure():
            return dict(_exposure(finding))
        case Chokepoints():
            return dict(_chokepoints(finding))
        case Approaches():
            return dict(_approaches(finding.advances if compared else finding.worth_showing))
        case Fit():
            return dict(_fit(finding))
        case Ledges() if finding:
            return {"One shove from harm": list(_ledges(finding))}
    return {}


def _exposure(exposure: Exposure) -> Iterator[Figure]:
    sides: dict[str, list[Field]] = {}
    for field in exposure.fields:
        sides.setdefault(field.shooter.side.casefold(), []).append(field)
    for fields in sides.values():
        count = np.sum([field.area.mask for field in fields], axis=0)
        one = fields[0].shooter.name if len(fields) == 1 else "one shooter"
        shades = [
            Shade(count == 1, f"seen by {one}", ORANGE, "dots", 0.45),
            Shade(count > 1, "seen by two or more", RED, "hatch", 0.45),
        ]
        yield f"Under fire from {the_side(fields[0].shooter.side)}", shades


def _chokepoints(chokepoints: Chokepoints) -> Iterator[Figure]:
    for series in chokepoints.by_sides():
        shade = Shade(_together([each.area for each in series]), "", RED, opacity=0.4)
        yield f"Chokepoints {series[0].between}", [shade, *map(_marked, series, range(len(series)))]


def _marked(chokepoint: Chokepoint, number: int) -> Marks:
    return Marks(chokepoint.area.squares, chokepoint.where, *_MARKS[number % len(_MARKS)])


def _approaches(advances: Sequence[Advance]) -> Iterator[Figure]:
    for advance in advances:
        names = [f"{n}. {each.by} ({each.when})" for n, each in enumerate(advance.approaches, 1)]
        yield advance.called, [Routes([each.route for each in advance.approaches], names)]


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
        yield "Traps and slips", overlays
    for misfits in fit.alike():
        barred = Shade(misfits[0].barred.mask, "too tight to get to", *_LOOKS[0])
        squeezed = Shade(misfits[0].squeezed.mask, "a squeeze", *_LOOKS[1])
        yield f"Room for {named(each.creature.name for each in misfits)}", [barred, squeezed]


def _ledges(ledges: Ledges) -> Iterator[Overlay]:
    *looks, last = _LOOKS
    for ledge, look in zip(ledges.found, looks, strict=False):
        yield Shade(ledge.area.mask, str(ledge.peril), *look)
    if rest := ledges.found[len(looks) :]:
        legend = f"{rest[0].peril}{', or less' * (len(rest) > 1)}"
        yield Shade(_together([each.area for each in rest]), legend, *last)


def _together(areas: Sequence[SquareSet]) -> Mask:
    together: Mask = np.logical_or.reduce([area.mask for area in areas])
    return together
