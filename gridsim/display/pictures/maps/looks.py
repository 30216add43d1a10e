"""What each symbol of a legend looks like, going by what it does and what it is called."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from gridsim.display.pictures.canvas.stamps import Motif
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.style import PAPER, PARCHMENT, WOOD
from gridsim.world.terrain import BUILT_IN, Surface, Terrain


class Look(NamedTuple):
    colour: str
    texture: Motif = ()
    # "scatter" turns the texture from square to square; "along" turns it with a bridge or a stair.
    lie: str = ""
    stands_alone: bool = False  # a tree or a pillar: no outline round its square


PLAIN = Look(PARCHMENT)
_STONE = Look("#66615e", motifs.BRICKS)
_CRAG = Look("#756b60", motifs.CRAGS, "scatter")
_RUBBLE = Look("#d6c39a", motifs.RUBBLE, "scatter")
_TREE = Look("#b4c48a", motifs.TREE, "scatter", stands_alone=True)
_TIMBER = Look("#7d5a36", motifs.LOGS, "along")
_PLANKS = Look("#dcb985", motifs.PLANKS, "along")
_NET = Look("#dcc7a0", motifs.NET)
_RUNGS = Look("#dcc7a0", motifs.RUNGS)
_RAPIDS = Look("#5a9bc6", motifs.RAPIDS)
_SPIKES = Look("#e8ab92", motifs.SPIKES)

# The vocabulary's looks, by what a terrain must do to be drawn so: flames always burn.
Looks = dict[str, list[Look]]
_PROPS: Looks = {
    "crate": [Look(PARCHMENT, motifs.CRATE, stands_alone=True)],
    "furniture": [Look(PARCHMENT, motifs.FURNITURE, stands_alone=True)],
    "slab": [Look(PARCHMENT, motifs.SLAB, stands_alone=True)],
}
_SOLID: Looks = {
    "tree": [_TREE],
    "pillar": [Look(PARCHMENT, motifs.PILLAR, stands_alone=True)],
    "shelves": [Look(PARCHMENT, motifs.SHELVES, stands_alone=True)],
    "crag": [_CRAG],
    "timber": [_TIMBER],
    "boards": [_TIMBER],
    "ice": [Look("#a9cfe0", motifs.GLINTS)],
    "force": [Look("#b39ddb", motifs.SHIMMER)],
    **_PROPS,
}
_HARMFUL: Looks = {
    "fire": [Look("#ee9457", motifs.FLAMES)],
    "lava": [Look("#d9532b", motifs.CRUST, "scatter")],
    "acid": [Look("#b9d44c", motifs.BUBBLES, "scatter")],
    "fumes": [Look("#c9b7d4", motifs.BUBBLES, "scatter")],
    "spikes": [_SPIKES],
    "thicket": [Look("#c79a78", motifs.THORNS, "scatter")],
}
_EASY: Looks = {
    "stairs": [Look("#d9d2c3", motifs.STEPS, "along")],
    "boards": [_PLANKS],
    "grass": [Look("#d5dfaa", motifs.GRASS)],
    "earth": [Look("#e6d3a3", motifs.STIPPLE, "scatter")],
    "paving": [Look("#d3cdc2", motifs.SETTS)],
    "fog": [Look("#c3c9cf", motifs.BILLOWS, "scatter")],
    "darkness": [Look("#6f6887", motifs.BILLOWS, "scatter")],
    "grating": [Look("#c9c2b4", motifs.NET)],
}
_AWKWARD: Looks = {
    # The second is for another kind of thicket on the same map.
    "thicket": [
        Look("#b4c48a", motifs.THORNS, "scatter"),
        Look("#93ab70", motifs.REEDS, "scatter"),
    ],
    "tree": [Look("#b4c48a", motifs.SAPLINGS, "scatter")],
    "mud": [Look("#b5b48a", motifs.REEDS)],
    "shallows": [Look("#bcdde6", motifs.RIPPLES)],
    "grease": [Look("#d9c46a", motifs.SLICK)],
    "snow": [Look("#f4f8fb", motifs.FROST)],
    "ice": [Look("#dcedf3", motifs.GLINTS)],
    "straw": [Look("#e5cf7c", motifs.STALKS)],
    "web": [Look("#e4e0d8", motifs.WEB)],
    "low wall": [Look("#cfc6b4", motifs.LOW_WALL, "along")],
    "rubble": [_RUBBLE],
    **_PROPS,
    **_EASY,
}
_AWKWARD["water"] = _AWKWARD["shallows"]
_MOST_INK = 0.11
_SPARE_COLOURS = ("#d9cdb4", "#d8c5d6", "#c5d4c4", "#e3c6b0", "#c8cbdc")
_SPARE_TEXTURES = (motifs.STIPPLE, motifs.CROSSES, motifs.COBBLES, motifs.ZIGZAG, motifs.GLINTS)


def looks_for(legend: tuple[Terrain, ...], used: Iterable[int], textured: bool) -> dict[int, Look]:
    """A look for each symbol in use. No two that play differently share a texture."""
    looks: dict[int, Look] = {}
    owners: dict[int, Terrain] = {}
    for index in used:
        terrain = legend[index]
        if terrain.door:
            looks[index] = PLAIN if textured else Look(WOOD)
            continue
        if terrain.unknown:
            looks[index] = PLAIN
            continue
        play = replace(terrain, symbol="", name="", damage_type="")
        wanted = list(_candidates(terrain, first=index == 0))
        if twin := next((look for n, look in looks.items() if legend[n] == terrain), None):
            looks[index] = twin  # one area, on two kinds of ground
            continue
        colour = wanted[0].colour if wanted else _SPARE_COLOURS[len(looks) % len(_SPARE_COLOURS)]
        if wanted == [PLAIN]:
            colour = _SPARE_COLOURS[len(looks) % len(_SPARE_COLOURS)]
        choices = list(chain(wanted, (Look(colour, texture) for texture in _SPARE_TEXTURES)))
        taken = [look for n, look in looks.items() if not (legend[n].door or legend[n].unknown)]
        free = (look for look in choices if owners.get(id(look.texture), play) == play)
        # An oak and a pine that play alike are both trees, sooner than one be a crag. So too fires.
        alike = (
            look
            for look in wanted[:1]
            if (look.stands_alone or terrain.damage) and owners.get(id(look.texture)) == play
        )
        looks[index] = next(chain(alike, (look for look in free if look not in taken)), choices[0])
        owners.setdefault(id(looks[index].texture), play)
    return looks if textured else {index: _from_afar(look) for index, look in looks.items()}


def paler(look: Look) -> Look:
    """To save ink: hardly any colour, and whatever was drawn in white drawn dark."""
    ink = 1 - np.array(to_rgb(look.colour))
    ink *= 0 if look.colour == PARCHMENT else min(0.5, _MOST_INK / (ink.mean() or 1))
    texture = tuple(
        stroke._replace(ink="#26221f70") if str(stroke.ink).startswith(PAPER) else stroke
        for stroke in look.texture
    )
    return look._replace(colour=to_hex(tuple(1 - ink)), texture=texture)


def _from_afar(look: Look) -> Look:
    """With no room for a texture, a tree or a pillar fills its square with its own colour."""
    fills = (stroke.fill for stroke in look.texture if stroke.fill and look.stands_alone)
    return Look(next(fills, "#d19f58" if look is _RUBBLE else look.colour))


def _candidates(terrain: Terrain, first: bool) -> Iterable[Look]:
    match terrain.surface:
        case Surface.WALL:
            yield from (*_by_name(terrain, _SOLID), _STONE, _CRAG)
        case Surface.AIR:
            yield from [Look("#4a2430", motifs.PIT_SPIKES)] * bool(terrain.damage)
            yield Look("#1f1d2b", motifs.DEPTHS)
            yield Look("#35303f", motifs.RIPPLES)
        case Surface.WATER:
            yield from _by_name(terrain, _HARMFUL if terrain.damage else {})
            yield from [Look("#9a9cc8", motifs.CROSSES)] * bool(terrain.damage or terrain.difficult)
            yield from [_RAPIDS] * (terrain.swim is not None)
            yield from (Look("#74b0d6", motifs.WAVES), _RAPIDS)
        case Surface.CLIMB:
            yield from _by_name(
                terrain, {"ladder": [_RUNGS], "crag": [Look("#b9ab94", motifs.ZIGZAG)]}
            )
            yield from (_NET, _RUNGS)
        case _ if terrain.damage:
            yield from _by_name(terrain, _HARMFUL) or [_SPIKES]
        case _ if terrain.slippery is not None:
            yield from (*_by_name(terrain, _AWKWARD), *_AWKWARD["grease"])
        case _ if terrain.difficult:
            yield from (*_by_name(terrain, _AWKWARD), _RUBBLE)
        case _ if terrain.tricky or terrain.cover or terrain.depth or terrain.balance is not None:
            yield from _by_name(terrain, _AWKWARD)
            yield from [_PLANKS] * (terrain.balance is not None)
            yield from [PLAIN] * first
        case _:
            yield from (*_by_name(terrain, _EASY), PLAIN)


def _by_name(terrain: Terrain, table: Looks) -> list[Look]:
    if terrain in BUILT_IN:
        return table["shallows"] if terrain.symbol == "w" else []
    from gridsim.world.vocabulary import looks

    names = looks(terrain.name, terrain.symbol)
    if names[:1] == ["boards"] and {"crag", "paving"} & {*names} and "paving" in table:
        names = ["paving"]  # a stone bridge has no planks
    return [look for name in names for look in table.get(name, ())]
