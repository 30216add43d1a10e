"""What each symbol of a legend looks like, going by what it does and what it is called."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from gridsim.display.pictures import motifs
from gridsim.display.pictures.stamps import Motif
from gridsim.display.pictures.style import PARCHMENT, WOOD
from gridsim.world.terrain import Surface, Terrain


class Look(NamedTuple):
    colour: str
    texture: Motif = ()
    # "scatter" turns the texture from square to square; "along" turns it with a bridge or a stair.
    lie: str = ""
    stands_alone: bool = False  # a tree or a pillar: no outline round its square


_STONE = Look("#66615e", motifs.BRICKS)
PLAIN = Look(PARCHMENT)
_RUBBLE = Look("#d6c39a", motifs.RUBBLE, "scatter")
_SHALLOWS = Look("#bcdde6", motifs.RIPPLES)
_THICKET = Look("#b4c48a", motifs.THORNS, "scatter")
_TREE = Look("#b4c48a", motifs.TREE, "scatter", stands_alone=True)
_CRATE = Look(PARCHMENT, motifs.CRATE, stands_alone=True)
_FURNITURE = Look(PARCHMENT, motifs.FURNITURE, stands_alone=True)
_SLAB = Look(PARCHMENT, motifs.SLAB, stands_alone=True)
_FIRE = Look("#ee9457", motifs.FLAMES)
_PLANKS = Look("#dcb985", motifs.PLANKS, "along")
_NET = Look("#dcc7a0", motifs.NET)
_RAPIDS = Look("#5a9bc6", motifs.RAPIDS)

# The words of a name that choose a look. The first row that fits applies.
_SOLID_WORDS = (
    ("tree|oak|pine|willow|birch|elm$|yew|fir$|palm|hedge|trunk|forest", _TREE),
    ("pillar|column|statue|mast|post|stalagmite", Look(PARCHMENT, motifs.PILLAR, "", True)),
    ("crate|barrel|cargo", _CRATE),
    ("sarcophag|tomb|altar", _SLAB),
    ("palisade|stockade|fence|timber|hull|wood", Look("#7d5a36", motifs.PLANKS, "along")),
    ("rock|boulder|crag|cave", Look("#756b60", motifs.CRAGS, "scatter")),
)
_GROUND_WORDS = (
    ("lava|magma|fire|flame|coal|ember|brazier|hearth|burning", _FIRE),
    ("stair|step|ramps?$", Look("#d9d2c3", motifs.STEPS, "along")),
    ("bridge|plank|deck|board|pier|jetty|dock|log|beam|balcony|gallery|walkway|gang", _PLANKS),
    ("bramble|thorn|briar|bush|thicket|undergrowth|scrub|shrub|vine|hedge|gorse", _THICKET),
    # For a second kind of thicket on the same map.
    ("bramble|thorn|briar|bush|thicket|undergrowth", Look("#93ab70", motifs.REEDS, "scatter")),
    ("tree|forest|woods", _TREE._replace(stands_alone=False)),
    ("mud|bog|marsh|swamp|reed|mire|wallow", Look("#b5b48a", motifs.REEDS)),
    ("grass|meadow|lawn|field|moss|turf", Look("#d5dfaa", motifs.GRASS)),
    ("water|shallow|ford|stream|puddle|flood|pool|surf", _SHALLOWS),
    ("snow|drift", Look("#f4f8fb", motifs.FROST)),
    (r"ice|icy|slick|frozen", Look("#dcedf3", motifs.GLINTS)),
    (
        "sand|dune|beach|gravel|dirt|road|path|track|trail",
        Look("#e6d3a3", motifs.STIPPLE, "scatter"),
    ),
    ("crate|barrel|cargo|sack|keg|chest", _CRATE),
    ("table|bench|bed|chair|counter|desk|furniture|pew|cart|bar$", _FURNITURE),
    ("sarcophag|tomb|altar|coffin|dais", _SLAB),
    ("hay|straw|wheat|crop|thatch", Look("#e5cf7c", motifs.GRASS, "scatter")),
    ("rampart|battlement|parapet|pav|flagstone|roof", Look("#d3cdc2", motifs.BRICKS)),
    ("grat|grill", Look("#c9c2b4", motifs.NET)),
    ("web|net", Look("#e4e0d8", motifs.NET)),
    ("rubble|scree|debris|rock|boulder", _RUBBLE),
)
_SPARE_COLOURS = ("#d9cdb4", "#d8c5d6", "#c5d4c4", "#e3c6b0", "#c8cbdc")
_SPARE_TEXTURES = (motifs.STIPPLE, motifs.CROSSES, motifs.COBBLES, motifs.ZIGZAG, motifs.GLINTS)


def looks_for(legend: tuple[Terrain, ...], used: Iterable[int], textured: bool) -> dict[int, Look]:
    """A look for each symbol in use. No two that play differently share a texture."""
    looks: dict[int, Look] = {}
    owners: dict[int, tuple[object, ...]] = {}
    for index in used:
        terrain = legend[index]
        if terrain.door:
            looks[index] = PLAIN if textured else Look(WOOD)
            continue
        play = tuple(vars(terrain).values())[2:]  # all but the symbol and the name
        wanted = list(_candidates(terrain, first=index == 0))
        colour = wanted[0].colour if wanted else _SPARE_COLOURS[len(looks) % len(_SPARE_COLOURS)]
        if wanted == [PLAIN]:
            colour = _SPARE_COLOURS[len(looks) % len(_SPARE_COLOURS)]
        choices = list(chain(wanted, (Look(colour, texture) for texture in _SPARE_TEXTURES)))
        taken = [look for other, look in looks.items() if not legend[other].door]
        free = (look for look in choices if owners.get(id(look.texture), play) == play)
        # An oak and a pine that play alike are both trees, sooner than one be a crag.
        alike = (
            look
            for look in wanted[:1]
            if look.stands_alone and owners.get(id(look.texture)) == play
        )
        looks[index] = next(chain(alike, (look for look in free if look not in taken)), choices[0])
        owners.setdefault(id(looks[index].texture), play)
    return looks if textured else {index: _from_afar(look) for index, look in looks.items()}


def _from_afar(look: Look) -> Look:
    """With no room for a texture, a tree or a pillar fills its square with its own colour."""
    fills = (stroke.fill for stroke in look.texture if stroke.fill and look.stands_alone)
    return Look(next(fills, "#d19f58" if look is _RUBBLE else look.colour))


def caption(terrain: Terrain) -> str:
    """A terrain's name for the legend, with what it does if the name does not say."""
    facts = []
    if terrain.difficult and "difficult" not in terrain.name.casefold():
        facts.append("greater difficult" if terrain.difficult > 1 else "difficult")
    if terrain.damage:
        facts.append(f"{terrain.damage} damage")
    for check in ("climb", "swim", "balance"):
        if (dc := getattr(terrain, check)) is not None:
            facts.append(f"{check} DC {dc}" if isinstance(dc, int) else f"{check}: {dc}")
    if terrain.surface is Surface.AIR and terrain.depth:
        facts.append(f"{terrain.depth} ft")
    return f"{terrain.name} ({', '.join(facts)})" if facts else terrain.name


def _candidates(terrain: Terrain, first: bool) -> Iterable[Look]:
    match terrain.surface:
        case Surface.WALL:
            yield from _by_name(terrain, _SOLID_WORDS)
            yield from (_STONE, Look("#756b60", motifs.CRAGS, "scatter"))
        case Surface.AIR:
            yield Look("#1f1d2b", motifs.DEPTHS)
            yield Look("#35303f", motifs.RIPPLES)
        case Surface.WATER:
            yield from [_RAPIDS] * (terrain.swim is not None)
            yield from (Look("#74b0d6", motifs.WAVES), _RAPIDS)
        case Surface.CLIMB:
            rungs = Look("#dcc7a0", motifs.RUNGS)
            yield from _by_name(terrain, [("ladder", rungs)])
            yield from (_NET, rungs)
        case _:
            named = _by_name(terrain, _GROUND_WORDS)
            if terrain.damage:
                yield from (look for look in named if look is _FIRE)
                yield Look("#e8ab92", motifs.SPIKES)
                return
            yield from named
            if terrain.difficult:
                yield _RUBBLE
            elif terrain.balance is not None:
                yield _PLANKS
            elif first or not terrain.tricky:
                yield PLAIN


def _by_name(terrain: Terrain, rows: Iterable[tuple[str, Look]]) -> list[Look]:
    return [look for words, look in rows if re.search(rf"\b({words})", terrain.name, re.I)]
