"""The drawings: a texture for each kind of ground, and the symbols that stand on it."""

import numpy as np

from gridsim.display.pictures.canvas.stamps import (
    Motif,
    Stroke,
    box,
    discs,
    lettering,
    lines,
    moved,
    polygon,
    shapes,
)
from gridsim.display.pictures.style import EARTH, INK, PAPER, PURPLE, RED, WOOD, YELLOW
from gridsim.world.terrain import Door


def _wave(left: float, right: float, y: float, height: float = 0.035) -> list[float]:
    x = np.linspace(left, right, 13)
    return list(np.column_stack([x, y + height * np.sin((x - left) * 19)]).ravel())


def _tuft(x: float, y: float) -> list[tuple[float, ...]]:
    return [
        (x - 0.09, y - 0.11, x - 0.02, y),
        (x, y - 0.16, x, y),
        (x + 0.09, y - 0.11, x + 0.02, y),
    ]


def _star(x: float, y: float, size: float) -> list[tuple[float, ...]]:
    arms = [(size * np.cos(angle), size * np.sin(angle)) for angle in (0.5, 1.55, 2.6)]
    return [(x - across, y - down, x + across, y + down) for across, down in arms]


def _pen(ink: str, width: float, *runs: tuple[float, ...] | list[float]) -> Motif:
    return (Stroke(lines(*runs), None, ink, width),)


# Textures keep to the rim of the square where they can, as numbers go in the middle.
BRICKS = _pen(
    "#00000038",
    0.03,
    *((-0.5, y, 0.5, y) for y in (-0.5, 0)),
    (-0.25, -0.5, -0.25, 0),
    (0.25, 0, 0.25, 0.5),
)
CRAGS = _pen(
    "#00000045", 0.035, (-0.4, -0.1, -0.15, -0.3, 0.1, -0.2), (-0.1, 0.35, 0.1, 0.1, 0.4, 0.15)
)
WAVES = _pen("#ffffffb0", 0.04, _wave(-0.4, 0.1, -0.27), _wave(-0.1, 0.4, 0.29))
RAPIDS = _pen("#ffffffd0", 0.045, *(_wave(-0.42, 0.42, y, 0.06) for y in (-0.3, 0, 0.3)))
RIPPLES = _pen(
    "#3d7fa6b0",
    0.035,
    (-0.36, -0.28, -0.1, -0.28),
    (0.14, -0.2, 0.32, -0.2),
    (-0.3, 0.22, -0.14, 0.22),
    (0.06, 0.31, 0.34, 0.31),
)
DEPTHS = _pen("#ffffff26", 0.03, (-0.3, 0.05, 0.05, -0.3), (0.05, 0.3, 0.3, 0.05))
RUBBLE = (
    Stroke(
        shapes(
            (-0.38, -0.2, -0.31, -0.37, -0.16, -0.34, -0.11, -0.2, -0.24, -0.13),
            (0.13, 0.24, 0.24, 0.13, 0.38, 0.21, 0.34, 0.36, 0.19, 0.37),
            (0.2, -0.22, 0.27, -0.33, 0.35, -0.21),
            (-0.33, 0.31, -0.27, 0.2, -0.18, 0.32),
        ),
        "#00000022",
        "#4a3c2aa0",
        0.028,
    ),
)
THORNS = _pen(
    "#31511fd0",
    0.035,
    *_star(-0.24, -0.24, 0.15),
    *_star(0.25, 0.24, 0.15),
    *_star(0.27, -0.27, 0.08),
)
GRASS = _pen("#55763ab0", 0.03, *_tuft(-0.25, -0.17), *_tuft(0.24, 0.36))
REEDS = _pen("#45522cc0", 0.03, *_tuft(-0.22, -0.2), *_tuft(0.22, 0.32)) + _pen(
    "#45522cc0", 0.03, (-0.4, -0.16, -0.04, -0.16), (0.04, 0.36, 0.4, 0.36)
)
_CROWN = discs(
    *((0.26 * np.cos(a), 0.26 * np.sin(a), 0.18) for a in np.arange(7) * 0.9), (0, 0, 0.2)
)
TREE = (
    Stroke(_CROWN, None, "#22381a", 0.07),
    Stroke(_CROWN, "#55803f"),
    Stroke(discs((-0.1, -0.1, 0.15), (0.1, -0.14, 0.09)), "#ffffff26"),
)
PILLAR = (
    Stroke(discs((0, 0, 0.43)), "#6f6a66", INK, 0.06),
    Stroke(discs((0, 0, 0.27)), "#8b8681", "#00000050", 0.03),
)
CRATE = (
    Stroke(box(-0.39, -0.39, 0.39, 0.39), "#c49a62", EARTH, 0.045),
    *_pen("#5c3d1e70", 0.03, (-0.39, -0.39, 0.39, 0.39), (-0.39, 0.39, 0.39, -0.39)),
)
FURNITURE = (
    Stroke(box(-0.4, -0.36, 0.4, 0.36), "#b98c56", EARTH, 0.045),
    *_pen("#5c3d1e70", 0.025, (-0.4, -0.12, 0.4, -0.12), (-0.4, 0.12, 0.4, 0.12)),
)
SLAB = (
    Stroke(box(-0.41, -0.41, 0.41, 0.41), "#aaa59c", "#45413c", 0.045),
    Stroke(box(-0.27, -0.27, 0.27, 0.27), None, "#45413c70", 0.025),
)
SHELVES = (
    Stroke(box(-0.46, -0.46, 0.46, 0.46), "#6b4a2b", INK, 0.06),
    *_pen(
        "#d9b77ecc",
        0.07,
        *((x, y, x, y + 0.24) for x in (-0.27, -0.09, 0.09, 0.27) for y in (-0.32, 0.08)),
    ),
)
SAPLINGS = (
    Stroke(
        discs((-0.24, -0.22, 0.18), (0.25, 0.24, 0.17), (0.28, -0.28, 0.1)),
        "#7fa05c",
        "#31511f",
        0.03,
    ),
)
LOW_WALL = (
    Stroke(box(-0.5, -0.16, 0.5, 0.16), "#9a948b", "#45413c", 0.04),
    *_pen("#45413c90", 0.025, *((x, -0.16, x, 0.16) for x in (-0.17, 0.17))),
)
PLANKS = _pen("#5c3d1e66", 0.028, *((x, -0.48, x, 0.48) for x in (-0.375, -0.125, 0.125, 0.375)))
LOGS = _pen("#2a1a0880", 0.06, *((x, -0.48, x, 0.48) for x in (-0.33, 0, 0.33)))
SETTS = (
    Stroke(
        shapes(
            *(
                (x, y, x + 0.36, y, x + 0.36, y + 0.36, x, y + 0.36)
                for x in (-0.43, 0.07)
                for y in (-0.43, 0.07)
            )
        ),
        None,
        "#4a3c2a48",
        0.028,
    ),
)
STALKS = _pen(
    "#7d6420b0",
    0.03,
    *((x, y, x + 0.05, y - 0.22) for x in (-0.36, -0.22, 0.17, 0.31) for y in (-0.18, 0.4)),
)
WEB = (
    *_pen("#55504aa0", 0.022, *_star(0, 0, 0.5)),
    *(Stroke(polygon(6, size), None, "#55504aa0", 0.022) for size in (0.2, 0.38)),
)
STEPS = _pen("#3b342c80", 0.05, *((x, -0.42, x, 0.42) for x in (-0.33, 0, 0.33)))
NET = _pen(
    "#5c3d1ea0",
    0.032,
    (-0.5, 0, 0, -0.5, 0.5, 0, 0, 0.5, -0.5, 0),
    (-0.5, -0.5, 0.5, 0.5),
    (-0.5, 0.5, 0.5, -0.5),
)
RUNGS = _pen(
    "#5c3d1ec0",
    0.045,
    *((x, -0.48, x, 0.48) for x in (-0.25, 0.25)),
    *((-0.25, y, 0.25, y) for y in (-0.33, 0, 0.33)),
)
_FLAME = (0, -0.17, 0.05, -0.04, 0.09, -0.09, 0.12, 0.06, 0.05, 0.14, -0.06, 0.14, -0.12, 0.04)
_FIRE = (Stroke(shapes(_FLAME), YELLOW, "#8c2400", 0.028),)
FLAMES = moved(_FIRE, x=-0.24, y=-0.22) + moved(_FIRE, x=0.24, y=0.24)
_SPIKE = (Stroke(shapes((0, -0.13, 0.08, 0.1, -0.08, 0.1)), "#7a1f0f"),)
SPIKES = tuple(moved(_SPIKE, x=x, y=y)[0] for x in (-0.27, 0.27) for y in (-0.26, 0.27))
PIT_SPIKES = tuple(stroke._replace(fill="#e8ab92") for stroke in SPIKES)
CRUST = _pen(
    "#ffd23fe0",
    0.045,
    (-0.42, -0.12, -0.26, -0.3, -0.02, -0.26, 0.1, -0.42),
    (-0.06, 0.4, 0.12, 0.24, 0.4, 0.2),
)
BUBBLES = (
    Stroke(
        discs((-0.25, -0.24, 0.12), (0.26, 0.25, 0.1), (0.27, -0.28, 0.05), (-0.27, 0.3, 0.05)),
        "#ffffff38",
        "#26221fa0",
        0.028,
    ),
)
FROST = _pen("#5d8fb0c0", 0.026, *_star(-0.25, -0.24, 0.12), *_star(0.25, 0.25, 0.12))
GLINTS = _pen("#5d8fb0c0", 0.03, (-0.38, -0.08, -0.08, -0.38), (0.1, 0.38, 0.38, 0.1))
SLICK = _pen("#6b5a12c0", 0.035, _wave(-0.4, 0.05, -0.27, 0.02), _wave(-0.05, 0.4, 0.29, 0.02))
BILLOWS = (Stroke(discs((-0.22, -0.2, 0.2), (0.02, -0.26, 0.15), (0.24, 0.24, 0.18)), "#ffffff70"),)
SHIMMER = _pen("#ffffffd0", 0.04, *((x - 0.2, 0.4, x + 0.2, -0.4) for x in (-0.22, 0.22)))
_GRAINS = ((-0.3, -0.3), (0.05, -0.36), (0.33, -0.18), (-0.35, 0.14), (-0.08, 0.34), (0.3, 0.3))
STIPPLE = (Stroke(discs(*((x, y, 0.028) for x, y in _GRAINS)), "#4a3c2a90"),)
COBBLES = (Stroke(discs((-0.25, -0.25, 0.12), (0.25, 0.25, 0.12)), None, "#4a3c2a80", 0.028),)
CROSSES = _pen(
    "#4a3c2a90",
    0.03,
    *((c - 0.1, c, c + 0.1, c) for c in (-0.25, 0.25)),
    *((c, c - 0.1, c, c + 0.1) for c in (-0.25, 0.25)),
)
ZIGZAG = _pen(
    "#4a3c2a90",
    0.03,
    *((-0.36, y, -0.18, y - 0.1, 0, y, 0.18, y - 0.1, 0.36, y) for y in (-0.24, 0.36)),
)

# These sit on the edge between two squares, with the lower one to the right.
CLIFF = (
    Stroke(box(0, -0.5, 0.24, 0.5), "#2a1a0830"),
    Stroke(
        shapes(*((0, y - 0.09, 0.22, y, 0, y + 0.09) for y in (-0.375, -0.125, 0.125, 0.375))),
        EARTH,
    ),
)
SLOPE = _pen("#5c3d1ec8", 0.04, (-0.06, -0.13, 0.07, 0, -0.06, 0.13))
BRINK = (
    Stroke(
        shapes((0, -0.5, 0.2, -0.36, 0.09, -0.18, 0.27, 0.04, 0.1, 0.22, 0.19, 0.38, 0, 0.5)),
        "#6b5f58",
    ),
)
SHADOW = (
    Stroke(box(0, -0.5, 0.09, 0.5), "#0000001c"),
    Stroke(box(0, -0.5, 0.18, 0.5), "#00000016"),
)
OVERHANG = tuple(Stroke(box(0, -0.5, x, 0.5), "#00000012") for x in (0.08, 0.15, 0.22, 0.29))

# The corner by which a square under a bridge shows its colour.
CORNER = shapes((0.48, 0.02, 0.48, 0.48, 0.02, 0.48))

PLACE = (Stroke(polygon(4, 0.36), PAPER, INK, 0.055), Stroke(polygon(4, 0.17), INK))
LINK_END = (Stroke(discs((0, 0, 0.26)), PAPER, PURPLE, 0.07), Stroke(discs((0, 0, 0.1)), PURPLE))
ARROW = (Stroke(shapes((0.26, 0, -0.2, 0.22, -0.08, 0, -0.2, -0.22)), INK, PAPER, 0.04),)
DIE = (
    Stroke(polygon(6, 0.27), YELLOW, INK, 0.04),
    Stroke(polygon(3, 0.17), None, INK, 0.03),
)
ATTACK = (
    Stroke(discs((0, 0, 0.22)), PAPER, RED, 0.05),
    *_pen(INK, 0.055, (-0.1, -0.1, 0.1, 0.1), (-0.1, 0.1, 0.1, -0.1)),
)
HARM = (Stroke(polygon(3, 0.3), RED, PAPER, 0.04), *lettering("!", 0.28, PAPER))


def door(which: Door) -> Motif:
    """A door one square wide, lying from left to right."""
    posts = Stroke(
        shapes(*((x, -0.15, x + 0.12, -0.15, x + 0.12, 0.15, x, 0.15) for x in (-0.5, 0.38))), INK
    )
    if not which.shut:
        swing = np.linspace(0, 1.05, 8)
        arc = np.column_stack([0.76 * np.cos(swing) - 0.38, -0.55 * np.sin(swing)])
        leaf = (-0.38, 0, *arc[-1])
        return (
            *_pen("#26221f90", 0.025, list(arc.ravel())),
            *_pen(INK, 0.15, leaf),
            *_pen(WOOD, 0.08, leaf),
            posts,
        )
    return Stroke(box(-0.4, -0.12, 0.4, 0.12), INK if which.secret else WOOD, INK, 0.04), posts


def door_badge(which: Door) -> Motif:
    """What tells a secret, locked or stuck door from a plain one. It stays upright."""
    disc = Stroke(discs((0, 0, 0.2)), PAPER, INK, 0.035)
    if which.secret:
        return disc._replace(path=discs((0, 0, 0.27))), *lettering("S", 0.42)
    if which.state == "locked":
        keyhole = shapes((0, -0.06, 0.06, 0.12, -0.06, 0.12))
        return disc, Stroke(discs((0, -0.05, 0.065)), INK), Stroke(keyhole, INK)
    return (disc, *lettering("!", 0.3)) if which.state == "stuck" else ()


def pattern(name: str, ink: str) -> Motif:
    """What tells one shaded area from another without colour: "hatch", "dots", "cross" or ""."""
    rising = [(-0.5, 0, 0, -0.5), (-0.5, 0.5, 0.5, -0.5), (0, 0.5, 0.5, 0)]
    falling = [(-x, y, -u, v) for x, y, u, v in rising]
    dots = discs(*((x, y, 0.05) for x in (-0.33, 0.33) for y in (-0.33, 0.33)))
    return {
        "": (),
        "hatch": _pen(ink, 0.045, *rising),
        "cross": _pen(ink, 0.03, *rising, *falling),
        "dots": (Stroke(dots, ink),),
    }[name]
