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
from gridsim.formats.text.backdrop import find_picture, pixel_pair
from gridsim.world.art import PICTURE_SUFFIXES

USUAL_SIZE = "20x15"


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--size", metavar="WxH", help=f"Squares across and down. Usually {USUAL_SIZE}.")
@click.option("--like", metavar="NAME", help="Start from a copy of this example map.")
@click.option("--backdrop", metavar="PICTURE", help="Lay the map over a PNG, JPEG or WebP picture.")
@click.option("--grid", metavar="PIXELS", help="The pixels across one square of the picture.")
@click.option("--offset", metavar="X,Y", help="The pixels across and down to the corner of A1.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def new(
    file: Path | None,
    size: str | None,
    like: str | None,
    backdrop: str | None,
    grid: str | None,
    offset: str | None,
    force: bool,
) -> None:
    """Write a starter map, whose comments say how to fill it in.

    \b
      gridsim new cave.txt --size 30x20
      gridsim new tavern.txt --like inn
      gridsim new cave.txt --backdrop cave.png

    Over a picture, the map takes its size from the picture's name or the grid lines on it. If
    neither tells, give --size (the squares across are enough) or --grid.
    """
    if file is None and not backdrop:
        raise QueryError("Name the file to write, as in: gridsim new cave.txt")
    picture = None if backdrop is None else find_picture(backdrop, Path())
    file = file or Path(f"{picture.stem if picture else ''}.txt")
    if has_foreign_suffix(file):
        raise FileError(f"{file} would be taken for another tool's map. End its name in .txt.")
    if file.suffix.lower() in PICTURE_SUFFIXES:
        raise FileError(f"A map is text. To lay one over a picture, give --backdrop {file}.")
    if like is not None and (size is not None or picture):
        other = "--backdrop" if picture else "--size"
        raise QueryError(f"An example has its own size. Give --like or {other}, not both.")
    if picture:
        text, news = _over(picture, file.parent, size, grid, offset)
    elif grid is not None or offset is not None:
        raise QueryError("--grid and --offset are pixels of a picture. Add --backdrop.")
    else:
        text = starter_map(*_sides(size or USUAL_SIZE)) if like is None else _example(like)
    write_file(file, text, overwrite=force)
    name = shlex.quote(str(file))
    if picture:
        say(news)
    say(f"Wrote {file}. Change it in any text editor, and see it with:")
    say(f"  gridsim show {name}")
    if picture:
        plot = shlex.quote(f"{file.with_suffix('')}-plot.png")
        say(f"To check that its squares fit the picture:\n  gridsim show {name} --plot {plot}")


def _over(
    picture: Path, folder: Path, size: str | None, grid: str | None, offset: str | None
) -> tuple[str, str]:
    """The text of a map over a picture, and how its squares were found."""
    from gridsim.formats.art_grid import fit_grid

    sides: tuple[int, int | None] | None = None
    if size is not None:
        across = re.fullmatch(r"\s*[0-9]{1,9}\s*", size)
        sides = (int(size), None) if across else _sides(size)
        if 0 in sides:
            raise QueryError(f"A map is at least 1x1 squares, not {size}.")
    art, columns, rows, going_by = fit_grid(
        picture,
        sides,
        None if grid is None else pixel_pair("grid", grid),
        None if offset is None else pixel_pair("offset", offset),
    )
    pixels = " by ".join(dict.fromkeys(f"{each:.4g}" for each in art.grid or ()))
    squares = f"{columns}x{rows} squares of {pixels} pixels"
    news = f"{picture.name} is {squares}, going by {going_by}."
    guess = (
        f"Nothing in {picture.name} tells its grid, so {squares} is a guess. If it is wrong, run "
        "this again with --force, and with --size and the number of squares across."
    )
    return starter_map(columns, rows, art, folder), news if going_by else guess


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
