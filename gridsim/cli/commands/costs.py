"""`gridsim costs`."""

import click
import numpy as np

from gridsim.base.words import counted, figure
from gridsim.cli.asking import NAMES, mover_flags, start_arguments
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@start_arguments
@mover_flags
def costs(finder: Pathfinder, start: str, showing: Showing) -> None:
    """The fewest feet to every square, as one unbroken move with no rolls.

    \b
      gridsim costs quarry Ogre
    """
    map = finder.map
    floors = [finder.costs(start, floor=floor.name) for floor in map.floors]
    feet = np.concatenate([each[np.isfinite(each)] for each in floors])
    words = (
        f"{counted(len(feet), 'square')} can be reached, the farthest in {figure(feet.max())} ft."
    )
    showing.present_costs(map, map.locate(start), floors, words, finder.cost_secrets(start))
