"""Other tools' map files. Each format is a module, imported only when a file needs it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from gridsim.base.errors import FileError, LimitError, MapError
from gridsim.formats.creatures.editions import RulesName
from gridsim.world.map import Map

UNIVERSAL_VTT = (".dd2vtt", ".df2vtt", ".uvtt")

_HEAD = 1 << 16  # bytes enough to know a file by
_DONJON_CELL = rb"(?:F|D[SP]?[LRTB]|SUU?|SDD?)"

# The reader's module by how a file begins, or failing that by how its name ends.
_BY_CONTENT = {
    "documents": rb'\s*\{\s*"[^"\n]*"\s*:',
    "movingai": rb"\s*type[ \t]+\w+\s+(?:height|width)[ \t]",
    # The last cell may be cut short.
    "donjon_table": rb"(?=[^\t]*\t)(?:\s*+%s\b)++\s*+[DSP]{0,2}\Z" % _DONJON_CELL,
}
_BY_SUFFIX = {
    **dict.fromkeys((".json", *UNIVERSAL_VTT), "documents"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"), "spreadsheet"),
    ".scen": "movingai",
}


def has_foreign_suffix(path: Path) -> bool:
    """Whether a file of this name would be taken for another tool's, whatever it held."""
    return path.suffix.lower() in _BY_SUFFIX


def is_foreign(path: Path) -> bool:
    return _reader(path) is not None


def read_foreign(path: Path, rules: RulesName = None, **options: Any) -> Map | None:
    """The map in another tool's file, or None if it is not one. For options see `ImportChoices`."""
    reader = _reader(path)
    if reader is None:
        return None
    from gridsim.formats.foreign.choices import ImportChoices

    choices = replace(ImportChoices.of(options), rules=rules, folder=path.parent)
    try:
        found: Map = import_module(f"{__name__}.{reader}").read(path, choices)
    except (MapError, LimitError) as error:
        message = str(error)
        raise type(error)(message if str(path) in message else f"{path}: {message}") from None
    return replace(found, source=path)


def _reader(path: Path) -> str | None:
    head = head_of(path)
    for reader, beginning in _BY_CONTENT.items():
        if re.match(beginning, head):
            return reader
    return _BY_SUFFIX.get(path.suffix.lower())


def head_of(path: Path) -> bytes:
    """A file's beginning, with ASCII as itself in any encoding.

    If it has none to give, whoever reads it next says why.
    """
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_HEAD).lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\0", b"")
    except OSError:
        pass
    return b""


@contextmanager
def naming_its_kind(file: Path, party: bool = False) -> Iterator[None]:
    """A file of another kind has no mistakes to mend, so say what it is instead."""
    try:
        yield
    except (FileError, LimitError, MapError):
        from gridsim.formats.foreign.unread import unread_kind

        if message := unread_kind(file, party):
            raise FileError(message) from None
        raise
