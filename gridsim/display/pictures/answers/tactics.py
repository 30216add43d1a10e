"""Cover and threats, as overlays."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridsim.display.pictures.answers.overlays import Marks, Overlay, Shade
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Stroke, discs, lettering
from gridsim.display.pictures.style import (
    BLUE,
    DASHED,
    GREEN,
    INK,
    NUMBERS_FROM,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    SKY,
    SOLID,
    YELLOW,
    Layer,
)
from gridsim.tactics.cover import Cover, CoverMap
from gridsim.tactics.screens import CoverDegree
from gridsim.tactics.spots import MOST_SPOTS
from gridsim.tactics.threats import Threats
from gridsim.world.creature import Creature
from gridsim.world.squares import Square

_CHARGE = "#d7301f"
_SHADOW = "#3c4150"


@dataclass(frozen=True, eq=False)
class ThreatBands:
    """Safe, under fire and within a charge; how many can attack each square; the best squares."""

    threats: Threats

    def shades(self) -> Iterator[Shade]:
        melee, _, anyone = self.threats.counts
        yield Shade(melee > 0, "within a charge", _CHARGE, "hatch", 0.5)
        yield Shade((anyone > 0) & (melee == 0), "under fire", YELLOW, "dots", 0.6)
        yield Shade(self.threats.ground & (anyone == 0), "safe", SKY, opacity=0.45)

    def draw(self, board: Board) -> None:
        threats = self.threats
        anyone = threats.counts[2]
        for shade in self.shades():
            shade.draw(board)
        if (most := int(anyone.max())) > 1 and board.unit >= NUMBERS_FROM:
            counts = [str(count) for count in range(1, most + 1)]
            board.number("figures", board.layout.spread(anyone), counts)
            board.key("how many can attack it", Swatch(motif=lettering("2", 0.6, room=1.5)))
        best = [board.map.locate(spot.square) for spot in threats.spots[:MOST_SPOTS] if most]
        if best and threats.creature:
            disc = Stroke(discs((0, 0, 0.3)), GREEN, PAPER, 0.06)
            motifs = [(disc, *lettering(str(rank + 1), 0.4, PAPER)) for rank in range(len(best))]
            points = board.layout.centres(best)
            # Where it stands already, the mark goes on its token's shoulder.
            points[[square in threats.creature.squares for square in best]] += 0.33, -0.33
            board.stamp(
                "spots", zip(motifs, points[:, None], strict=True), Layer.MARKS, board.at_least(16)
            )
            board.reserve(points, 0.4)
            board.key(f"best squares for {threats.who}", Swatch(motif=motifs[0]))


@dataclass(frozen=True, eq=False)
class SightLine:
    """From the attacker to the target."""

    cover: Cover

    def draw(self, board: Board) -> None:
        ends = self.cover.shooter, self.cover.victim
        line = np.stack([board.layout.centres(each.squares[0], each.span) for each in ends], axis=1)
        if np.isfinite(line).all():
            dashes = DASHED if self.cover.degree == CoverDegree.TOTAL else SOLID
            board.line("sight", line, INK, 0.07 * board.at_least(14), Layer.ROUTE, dashes)


def cover_overlays(cover: Cover | CoverMap) -> tuple[Overlay, ...]:
    attacker = Marks(_if_empty(cover.shooter), "attacker", BLUE, "square")
    if isinstance(cover, Cover):
        target = Marks(_if_empty(cover.victim), "target", RED)
        source = Marks(
            {cover.source[1]: f"{cover.cover} cover"} if cover.source else {}, "", PURPLE, "diamond"
        )
        return SightLine(cover), attacker, target, source
    rules = cover.rules.cover
    lesser, half, most = (
        f"{name} cover ({bonus:+})"
        for name, bonus in zip(rules.names[1:], rules.bonuses, strict=False)
    )
    degrees = np.where(cover.obscured, -1, cover.degrees)
    return (
        Shade(degrees == CoverDegree.NONE, "no cover", YELLOW, opacity=0.45),
        Shade(degrees == CoverDegree.LESSER, lesser, ORANGE, "dots"),
        Shade(degrees == CoverDegree.HALF, half, SKY, "hatch", 0.6),
        Shade(degrees == CoverDegree.THREE_QUARTERS, most, BLUE, "cross", 0.55),
        Shade(degrees == CoverDegree.TOTAL, f"{rules.names[-1]} cover", _SHADOW, opacity=0.5),
        Shade(cover.obscured, "cannot be seen", PURPLE, opacity=0.4),
        attacker,
    )


def _if_empty(creature: Creature) -> tuple[Square, ...]:
    """The squares of one that has no token."""
    return () if creature.name else creature.squares
