"""`gridsim compare`."""

from dataclasses import replace
from pathlib import Path

import click

from gridsim.cli.command import Command
from gridsim.cli.flags import CREATURE, RULES, Given, creature_flags
from gridsim.cli.opening import open_map, typed_keys, warn_of_traits, with_typed_areas
from gridsim.cli.output import warn
from gridsim.cli.reporting import present, report_flags
from gridsim.formats.creatures.editions import GameSystem
from gridsim.reporting.compare import compare as compare_them


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.argument("other_name", metavar="[OTHER]", required=False)
@click.option(
    "--rules", multiple=True, metavar="NAME", help=f"{RULES['rules'][1]} Give two to compare them."
)
@click.option(
    "--creature",
    "names",
    multiple=True,
    metavar="NAME",
    help="The creature to change: by the creature flags, or to the numbers of a second one.",
)
@report_flags
@creature_flags(*(key for key in CREATURE if key != "side"))
def compare(
    map_name: str,
    other_name: str | None,
    rules: tuple[str, ...],
    names: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    approach: tuple[str, ...],
    options: Given,
    opening: Given,
    numbers: Given,
) -> None:
    """Two maps, creatures or rule sets side by side: what changes in the report.

    \b
      gridsim compare old.txt new.txt
      gridsim compare ravine --area "spike growth: radius 20 at M8"
      gridsim compare ravine --rules house --rules 5e-2024
      gridsim compare ravine --creature Odo --creature Ilsa
      gridsim compare ravine --creature Odo --speed 40

    An --area is laid on the second of the two.
    """
    if len(rules) > 2 or len(names) > 2:
        raise click.UsageError(
            "It compares two at a time. Give --rules or --creature at most twice."
        )
    if numbers and not names:
        raise click.UsageError("Say whose numbers to change, as in --creature Odo --speed 40.")
    if len(names) == 1 and not numbers:
        raise click.UsageError("Add a second --creature, or a change such as --speed 40.")
    areas = opening.get("area", ())
    if not (other_name or names or areas or len(rules) == 2):
        raise click.UsageError("Give a second map, an --area, --rules twice, or --creature twice.")
    played = rules[0] if len(rules) == 1 else None  # two are compared on the same creatures
    map = open_map(map_name, opening | {"area": ()}, played)  # areas are the what-if
    other = open_map(other_name, opening, played) if other_name else None
    if areas and not other:
        other = with_typed_areas(map, areas, played)
        for line in other.assumed.removeprefix(map.assumed).strip().splitlines():
            warn(line)
    numbers = typed_keys(numbers, GameSystem.of(map, played))
    lender = replace((other or map).creature(names[-1]), **numbers) if names else None
    warn_of_traits(filter(None, (*map.creatures, *(other.creatures if other else ()), lender)))
    present(
        lambda progress: compare_them(
            map,
            other,
            rules=(rules[0], rules[1]) if len(rules) == 2 else next(iter(rules), None),
            creatures=(names[0], lender) if lender else None,
            approach=approach,
            progress=progress,
            **options,
        ),
        output,
        as_json,
    )
