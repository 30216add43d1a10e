"""`gridsim new`."""

import re
import shlex
from pathlib import Path

import click

from gridsim.base.errors import FileError, QueryError
from gridsim.base.files import read_text, write_file
from gridsim.base.words import did_you_mean, listed
from gridsim.cli.output import say
from gridsim.formats.foreign import has_foreign_suffix
from gridsim.formats.loading import shipped_maps
from gridsim.formats.starter import starter_map

USUAL_SIZE = "20x15"


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--size", metavar="WxH", help=f"Squares across and down. Usually {USUAL_SIZE}.")
@click.option("--like", metavar="NAME", help="Start from a copy of this example map.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def new(file: Path, size: str | None, like: str | None, force: bool) -> None:
    """Write a starter map, whose comments say how to fill it in.

    \b
      gridsim new cave.txt --size 30x20
      gridsim new tavern.txt --like inn
    """
    if has_foreign_suffix(file):
        raise FileError(f"{file} would be taken for another tool's map. End its name in .txt.")
    if like is not None and size is not None:
        raise QueryError("An example has its own size. Give --like or --size, not both.")
    text = starter_map(*_sides(size or USUAL_SIZE)) if like is None else _example(like)
    write_file(file, text, overwrite=force)
    say(f"Wrote {file}. Change it in any text editor, and see it with:")
    say(f"  gridsim show {shlex.quote(str(file))}")


def _sides(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[x*,\u00d7]|by)\s*([0-9]{1,9})\s*", size.casefold())
    if not match:
        raise QueryError(f'"{size}" is not a size. Give squares across and down, like 20x15.')
    return int(match[1]), int(match[2])


def _example(name: str) -> str:
    examples = shipped_maps()
    if name.casefold() not in examples:
        raise FileError(
            f'There is no example map "{name}".{did_you_mean(name, examples)} '
            f"The examples are {listed(examples)}."
        )
    return read_text(examples[name.casefold()])
