"""What there is to start from: nothing, a typed map, an example, an import or a picture."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any
from zlib import crc32

from gridsim.base.errors import GridsimError, QueryError
from gridsim.explorer.work import Stored, Work, check_size
from gridsim.formats.art_grid import fit_grid
from gridsim.formats.foreign import is_foreign
from gridsim.formats.loading import load_map, shipped_maps
from gridsim.formats.text.backdrop import backdrop_line, find_picture
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.syntax.escapes import escape_prose
from gridsim.world.art import PICTURE_SUFFIXES
from gridsim.world.map import Map

USUAL_SIZE = 24, 16


def open_work(what: Map | str | PathLike[str] | None, **importing: Any) -> Work:
    """Only a typed map of the user's own is saved where it came from."""
    if what is None:
        return Work(Draft(blank_text(*USUAL_SIZE), Path.cwd() / "untitled.txt"), "untitled")
    if isinstance(what, Map):
        return _of_map(what)
    if isinstance(what, str | PathLike) and Path(what).suffix.lower() in PICTURE_SUFFIXES:
        picture = find_picture(str(what), Path())
        file = picture.with_suffix(".txt")
        return Work(Draft(picture_text(picture, file.parent), file), picture.name)
    return _of_map(load_map(what, **importing))


def new_work(file: Path) -> Work:
    """An empty map, for a file that is yet to be written."""
    text = blank_text(*USUAL_SIZE)
    return Work(Draft(text, file.absolute()), file.name, own=Stored(text))


def blank_text(columns: int, rows: int, symbol: str = ".") -> str:
    if min(columns, rows) < 1:
        raise QueryError(f"A map is at least 1x1 squares, not {columns}x{rows}.")
    check_size(columns * rows)
    return "[terrain]\n" + (symbol * columns + "\n") * rows


def picture_text(picture: Path, folder: Path) -> str:
    """Open ground over a picture, with its squares where the picture seems to have them."""
    art, columns, rows, _ = fit_grid(picture)
    title = escape_prose(picture.stem)
    return f"{title}\n\n{blank_text(columns, rows)}\n[map]\n{backdrop_line(art, folder)}\n"


def _of_map(map: Map) -> Work:
    check_size(map.heights.size)
    source = map.source and map.source.absolute()
    shipped = source in shipped_maps().values()
    name = source.stem if source else "untitled"
    file = (source.parent if source and not shipped else Path.cwd()) / f"{name}.txt"
    with suppress(GridsimError):  # a map made in Python may name a file that it is not in
        if source and not is_foreign(source):
            stored = Stored.read(source)
            draft = Draft(stored.text, file.with_stem(f"my-{name}") if shipped else source)
            if draft.map == map:
                return Work(draft, name) if shipped else Work(draft, source.name, own=stored)
    draft = Draft(map.to_text(file.parent), file)
    draft.map = replace(draft.map, assumed=map.assumed)
    # Another map from the same place has other edits to recover.
    return Work(draft, f"{name}-{crc32(draft.body.encode()):08x}")
