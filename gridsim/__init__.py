"""Grid movement for tabletop game masters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridsim.base.errors import GridsimError, NoRoute
from gridsim.world.creature import Creature
from gridsim.world.map import Map

if TYPE_CHECKING:
    from gridsim import calc as calc
    from gridsim.display.plotting import plot as plot
    from gridsim.explorer.explorer import explore as explore
    from gridsim.formats.loading import load_map as load_map
    from gridsim.formats.loading import load_party as load_party
    from gridsim.formats.loading import with_party as with_party
    from gridsim.formats.text import parse_map as parse_map
    from gridsim.planning.pathfinder import Pathfinder as Pathfinder
    from gridsim.playing.shove import forced_move as forced_move
    from gridsim.playing.shove import shove as shove
    from gridsim.reporting.compare import compare as compare
    from gridsim.reporting.report import report as report
    from gridsim.rules.sets.loading import load_rules as load_rules
    from gridsim.rules.travel import travel as travel

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "Pathfinder": "planning.pathfinder",
    "calc": "calc",
    "compare": "reporting.compare",
    "explore": "explorer.explorer",
    "forced_move": "playing.shove",
    "load_map": "formats.loading",
    "load_party": "formats.loading",
    "load_rules": "rules.sets.loading",
    "parse_map": "formats.text",
    "plot": "display.plotting",
    "report": "reporting.report",
    "shove": "playing.shove",
    "travel": "rules.travel",
    "with_party": "formats.loading",
}

__all__ = ["Creature", "GridsimError", "Map", "NoRoute"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gridsim' has no attribute {name!r}")
    home = import_module(f"gridsim.{_HOMES[name]}")
    return getattr(home, name, home)


def __dir__() -> list[str]:
    return __all__
