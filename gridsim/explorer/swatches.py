"""The plots' legend swatches as tiny pictures, for the explorer's own legend and brushes."""

from urllib.parse import quote

import numpy as np
from matplotlib.path import Path

from gridsim.display.captions import caption
from gridsim.display.pictures import motifs
from gridsim.display.pictures.legend import Swatch
from gridsim.display.pictures.looks import looks_for
from gridsim.display.pictures.stamps import Stroke, box, lines
from gridsim.display.pictures.style import FAINT_INK
from gridsim.world.map import Map

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_LINE_WIDTH = 0.14


def brushes(map: Map) -> list[dict[str, str]]:
    """Every symbol of the legend, looking as it does on the map."""
    used = np.unique([floor.terrain for floor in map.floors]).tolist()
    looks = looks_for(map.legend, dict.fromkeys([*used, *range(len(map.legend))]), True)
    return [
        {
            "symbol": terrain.symbol,
            "name": caption(terrain),
            "swatch": swatch_url(
                Swatch(
                    looks[index].colour,
                    motifs.door(terrain.door) if terrain.door else looks[index].texture,
                )
            ),
        }
        for index, terrain in enumerate(map.legend)
    ]


def swatch_url(swatch: Swatch) -> str:
    """The swatch as an SVG picture in a data URL."""
    parts = [_svg(Stroke(box(-0.5, -0.5, 0.5, 0.5), swatch.fill, FAINT_INK))] * bool(swatch.fill)
    if swatch.line:
        dashes = " ".join(f"{length * _LINE_WIDTH:.3f}" for length in swatch.dashes)
        line = _svg(Stroke(lines((-0.7, 0, 0.7, 0)), None, swatch.line, _LINE_WIDTH))
        parts.append(f'<g stroke-linecap="butt" stroke-dasharray="{dashes}">{line}</g>')
    return "data:image/svg+xml," + quote(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-0.72 -0.52 1.44 1.04" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join([*parts, *map(_svg, swatch.motif)])}</svg>",
        safe=" =/",
    )


def _svg(stroke: Stroke) -> str:
    steps = (
        _COMMANDS[code] + " ".join(f"{number:.3f}" for number in points)
        if code in _COMMANDS
        else "Z"
        for points, code in stroke.path.iter_segments(simplify=False)
    )
    return (
        f'<path d="{"".join(steps)}" fill="{stroke.fill or "none"}" '
        f'stroke="{stroke.ink or "none"}" stroke-width="{stroke.width:.3f}"/>'
    )
