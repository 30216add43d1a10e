"""What the commands with tabular answers share."""

from gridsim.cli.flags import Table, gathered
from gridsim.cli.output import print_json, say
from gridsim.cli.values import WHOLE
from gridsim.rules.readout import Readout

ATTACKING: Table = {
    "attack": (WHOLE, "Pathfinder: which attack of the turn this is. Usually 1."),
    "free_hand": (bool, "Pathfinder remaster: a free hand makes the attack penalty -4 and -8."),
}
attack_flags = gathered("attacking", "Options", ATTACKING)


def answer(result: Readout, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        say(result)
