"""`gridsim rules`: list the rule sets, or print one."""

from pathlib import Path

import click
import msgspec

from gridsim.base.files import write_file
from gridsim.base.words import in_columns
from gridsim.cli.command import Command
from gridsim.cli.flags import json_flag
from gridsim.cli.output import print_json, say
from gridsim.rules.sets.loading import load_rules
from gridsim.rules.sets.printing import rules_text
from gridsim.world.rule_names import DEFAULT_SET, RULE_SETS


@click.command(cls=Command)
@click.argument("name", required=False)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Save it as this file."
)
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@json_flag
def rules(name: str | None, output: Path | None, force: bool, as_json: bool) -> None:
    """List the rule sets, or print one as a commented file to start your own from.

    \b
      gridsim rules
      gridsim rules 5e-2024 -o my-table.toml

    NAME is a rule set or your own .toml file, which is checked and printed in full.
    """
    if output is not None:
        if as_json:
            raise click.UsageError("A rules file is TOML. Give --output or --json, not both.")
        write_file(output, rules_text(name), overwrite=force)
        say(f"Wrote {output}. Edit it, then add --rules {output} to a command.")
    elif name is not None and as_json:
        print_json(msgspec.to_builtins(load_rules(name)))
    elif name is not None:
        say(rules_text(name).rstrip())
    elif as_json:
        print_json([{"name": each, "title": load_rules(each).title} for each in RULE_SETS])
    else:
        titles = {each: load_rules(each).title for each in RULE_SETS}
        titles[DEFAULT_SET] += ", the default"
        say("\n".join(in_columns(titles.items())))
        say(f"\nTo start your own: gridsim rules {DEFAULT_SET} -o my-table.toml")
