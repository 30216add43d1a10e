"""The plots' own drawings as plain data, so that the editor looks as they do."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gridsim.display.captions import caption
from gridsim.display.pictures.canvas.stamps import Motif, Stroke, polygon, svg_path
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.maps.fixtures import ONE_WAY, wall_pattern
from gridsim.display.pictures.maps.looks import Look, looks_for
from gridsim.display.pictures.style import PAPER, RED
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.floor import Wall
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain

Data = dict[str, Any]
Strokes = list[tuple[str, str | None, str | None, float]]  # SVG's path, fill, ink and width


def strokes(motif: Motif) -> Strokes:
    return [(svg_path(each.path), each.fill, each.ink, round(each.width, 3)) for each in motif]


def fixed_motifs() -> dict[str, Strokes]:
    """Those that no map changes."""
    named = {
        "cliff": motifs.CLIFF,
        "slope": motifs.SLOPE,
        "brink": motifs.BRINK,
        "shadow": motifs.SHADOW,
        "place": motifs.PLACE,
        "linkEnd": motifs.LINK_END,
        "arrow": motifs.ARROW,
        "oneWay": ONE_WAY,
        "check": motifs.DIE,
        "attack": motifs.ATTACK,
        "damage": motifs.HARM,
        "failure": (Stroke(polygon(4, 0.3), RED, PAPER, 0.05),),
    }
    return {name: strokes(motif) for name, motif in named.items()}


def terrain_looks(legend: tuple[Terrain, ...], used: Sequence[int], rules: RuleSet) -> list[Data]:
    """Each is drawn as in a plot if it is `used`, and otherwise as if it were alone."""
    near, far = (looks_for(legend, used, textured) for textured in (True, False))
    return [
        _look(terrain, near[index], far[index], rules)
        if index in near
        else terrain_look(terrain, rules)
        for index, terrain in enumerate(legend)
    ]


def terrain_look(terrain: Terrain, rules: RuleSet) -> Data:
    legend = (terrain,) if terrain == BUILT_IN[0] else (BUILT_IN[0], terrain)
    return terrain_looks(legend, range(len(legend)), rules)[-1]


@lru_cache(maxsize=256)
def wall_look(kind: Wall) -> Data:
    """A plain wall has no motif, since it is one line however long it is."""
    leaf, badge = (
        _door(kind.door)
        if kind.door
        else ([] if kind.is_solid else strokes(wall_pattern(kind)), [])
    )
    return {"motif": leaf, "badge": badge, "oneWay": kind.one_way}


def _look(terrain: Terrain, look: Look, afar: Look, rules: RuleSet) -> Data:
    said, surface = caption(terrain, rules), terrain.surface
    leaf, badge = _door(terrain.door) if terrain.door else (strokes(look.texture), None)
    has_grain = look.texture is motifs.PLANKS or look.texture is motifs.LOGS
    return {
        "name": terrain.name,
        "caption": said,
        "facts": said[len(terrain.name) + 2 : -1],
        "colour": look.colour,
        "afar": afar.colour,
        "motif": leaf,
        "badge": badge,
        "lie": "grain" if has_grain else look.lie,
        "alone": look.stands_alone,
        "solid": surface is Surface.WALL,
        "water": surface is Surface.WATER,
        "air": surface is Surface.AIR,
        "bottomless": surface is Surface.AIR and not terrain.is_pit,
    }


@lru_cache(maxsize=256)
def _door(door: Door) -> tuple[Strokes, Strokes]:
    return strokes(motifs.door(door)), strokes(motifs.door_badge(door))
