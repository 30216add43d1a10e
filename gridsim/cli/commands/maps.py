"""`gridsim maps`."""

import click

from gridsim.base.words import listed
from gridsim.cli.flags import json_flag
from gridsim.cli.output import print_json, say
from gridsim.formats.loading import load_map, shipped_maps


@click.command()
@json_flag
def maps(as_json: bool) -> None:
    """List the example maps, which open by name from any folder."""
    examples = {name: load_map(file) for name, file in shipped_maps().items()}
    if as_json:
        print_json(
            [
                {"name": name, "title": each.title, "shape": each.shape, "source": str(each.source)}
                for name, each in examples.items()
            ]
        )
        return
    width = max(map(len, examples))
    for name, example in examples.items():
        rows, columns = example.shape
        rules = f", {example.settings.rules}" if example.settings.rules else ""
        say(f"{name:{width}}  {example.title} ({columns}x{rows}{rules})")
        say(f"{'':{width}}  Places: {listed(example.places)}")
    say('\nSee one with "gridsim show NAME". Copy one with "gridsim new mine.txt --like NAME".')
