"""What `report` and `compare` share: their flags, their progress, and how they are shown."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gridsim.base.files import write_file
from gridsim.base.progress import Progress
from gridsim.base.shown import Paged
from gridsim.base.words import listed
from gridsim.cli.command import OWN
from gridsim.cli.flags import RULES, Table, gathered, json_flag, map_flags
from gridsim.cli.output import print_json, say_styled, warn
from gridsim.cli.progress import showing_progress
from gridsim.cli.showing import terminal_pen
from gridsim.cli.values import WHOLE
from gridsim.display.report.text import as_text
from gridsim.reporting.report import FINDINGS

REPORTING: Table = {
    "only": (str, f"Only these findings, with commas between: {listed(FINDINGS)}."),
    "rolls": (bool, "With --no-rolls, leave out the ways that need a roll."),
    "runs": (WHOLE, "How many times to play the fight. Usually up to 200."),
    "rounds": (WHOLE, "How many rounds of it to play. Usually 6."),
    "seed": (WHOLE, "Any number, for other dice. Without it, a map always gives the same report."),
}


def report_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command `output`, `as_json`, `approach`, `options` and `opening`."""
    output = click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Also save it as a web page with pictures, such as report.html.",
    )
    approach = click.option(
        "--approach",
        multiple=True,
        metavar="NAME",
        help="Show this creature's ways to the enemy. Usually one of each side is picked.",
    )
    ruling = {key: flag for key, flag in RULES.items() if key != "rules"}
    options = gathered("options", OWN, REPORTING | ruling)
    return output(json_flag(approach(options(map_flags(command)))))


def present(work: Callable[[Progress], Paged], output: Path | None, as_json: bool) -> str:
    """Do the work, save the page if one is wanted, and only then print. Returns the page."""
    if output:
        from gridsim.display.report.page import as_page, check_name

        check_name(output)
    with showing_progress() as progress:
        answer = work(progress)
        said = answer.to_dict() if as_json else as_text(answer, terminal_pen())
        page = as_page(answer, progress) if output else ""
    if output:
        write_file(output, page)
    if isinstance(said, str):
        say_styled(said)
    else:
        print_json(said)
    if output:
        warn(f"Saved {output}.")
    return page
