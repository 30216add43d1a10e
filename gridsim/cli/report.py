"""`gridsim report`."""

from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import Path
from time import sleep

import click

from gridsim.base.errors import GridsimError
from gridsim.base.files import inputs
from gridsim.base.shown import Paged
from gridsim.cli.flags import Command, Given, open_map, rule_flags, warn_of_traits
from gridsim.cli.output import warn
from gridsim.cli.reporting import present, report_flags
from gridsim.reporting.encounter import Progress
from gridsim.reporting.report import Report
from gridsim.reporting.report import report as report_on

_POLL = 0.3  # seconds


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.option("--watch", is_flag=True, help="Do it again each time the map is saved, until Ctrl-C.")
@report_flags
@rule_flags("rules")
def report(
    map_name: str,
    watch: bool,
    output: Path | None,
    as_json: bool,
    approach: tuple[str, ...],
    options: Given,
    opening: Given,
    ruling: Given,
) -> None:
    """Will this map make a good fight?

    Who can attack when, who is under fire, the chokepoints, the ways in, what does not fit, and
    where a shove hurts. MAP is a file, or one of the examples that "gridsim maps" lists.

    \b
      gridsim report ravine
      gridsim report my-map.txt -o report.html --watch
    """
    if watch and output is None:
        output = Path(f"{Path(map_name).stem}-report.html")
    files = {Path(name) for name in (map_name, opening.get("party")) if name}

    def work(progress: Progress) -> Report:
        map = open_map(map_name, opening, ruling.get("rules"))
        warn_of_traits(map.creatures)
        source = map.source or Path(map_name)
        files.add(source)
        if rules := ruling.get("rules") or map.settings.rules:
            path = Path(rules) if "rules" in ruling else source.parent / rules
            # Its ending may be left off, and it may extend a file beside it.
            files.update((path, *path.parent.glob("*.toml")))
        return report_on(map, **ruling, **options, approach=approach, progress=progress)

    if watch and output:
        _watch(lambda: present(work, output, as_json, live=True), files, output)
    else:
        present(work, output, as_json)


def _watch(redo: Callable[[], Paged], files: Set[Path], output: Path) -> None:
    """A mistake in a map that is being edited is told, and leaves the last good page."""
    from gridsim.display.report.page import hold_still

    seen = _stamps(files)
    redo()
    seen = _stamps(files) | seen  # the work found more files, and may have missed a save
    warn(f"Open {output} in a browser. It follows the map until you press Ctrl-C.")
    try:
        while True:
            sleep(_POLL)
            if (now := _stamps(files)) != seen:
                seen = now
                try:
                    redo()
                except GridsimError as error:
                    warn(f"Error: {error}")
    except KeyboardInterrupt:  # which is how watching ends
        hold_still(output)


def _stamps(files: Set[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for file in files | inputs():  # with the sheets that the map names
        with suppress(OSError):  # an editor may remove a file while saving it
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
