"""`gridsim report`."""

from pathlib import Path

import click

from gridsim.base.progress import Progress
from gridsim.cli.command import Command
from gridsim.cli.flags import Given, rule_flags
from gridsim.cli.opening import open_map, warn_of_traits
from gridsim.cli.reporting import present, report_flags
from gridsim.reporting.report import Report
from gridsim.reporting.report import report as report_on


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

    \b
      gridsim report ravine
      gridsim report my-map.txt -o report.html --watch

    It plays the opening rounds with everyone moving, and says what to change. Then come the ways
    in, the chokepoints, who is under fire, where a shove hurts and what does not fit.

    MAP is a file, or one of the examples that "gridsim maps" lists.
    """
    if watch and output is None:
        output = Path(f"{Path(map_name).stem}-report.html")
    files = {Path(map_name)}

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
        from gridsim.cli.watching import watch as follow

        follow(lambda: present(work, output, as_json), files, output)
    else:
        present(work, output, as_json)
