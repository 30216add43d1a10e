"""`explore`, kept apart from the widget so that it can say what to install."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from gridsim.base.errors import GridsimError
from gridsim.world.creature import Creature
from gridsim.world.map import Map

if TYPE_CHECKING:
    from os import PathLike

    from gridsim.explorer.widget import Explorer


def explore(
    map: "Map | str | PathLike[str] | None" = None,
    creature: Creature | str | None = None,
    **settings: Any,
) -> "Explorer":
    """The editor, as the last line of a notebook's cell.

    `map` may be a file, a picture or a shipped map's name. With no `creature` and no `start`, the
    first creature on the map is picked. The settings are `start`, `goal`, `turns`, `dash`, `risk`,
    `floor` and the keywords of `Pathfinder`. The edited map is the result's `map` and `text`.
    """
    if not find_spec("anywidget"):
        raise GridsimError(
            'The explorer needs anywidget. Run "%pip install anywidget" in a cell, or '
            '"pip install anywidget" in a terminal, then restart Jupyter.'
        )
    from gridsim.explorer.editor import Editor
    from gridsim.explorer.opening import open_work
    from gridsim.explorer.widget import Explorer

    return Explorer(Editor(open_work(map), creature, **settings))
