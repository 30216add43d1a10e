"""The hidden file that holds a map's unsaved edits, so that no crash can lose them."""

import glob
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from gridsim.base.files import keeping_inputs, write_file

Stamp = tuple[int, int]


class Unsaved(msgspec.Struct):
    text: str
    of: str  # a digest of the text that it is an edit of
    calls: list[str]  # the edits in it that came from Python


class Recovery:
    """Two editors may have one map open. Neither writes over what the other has kept since."""

    def __init__(self, folder: Path, name: str) -> None:
        self._file = self._first = folder / f".{name}.unsaved"
        self._stamp: Stamp | None = None  # as it was last read or written here

    @property
    def in_use(self) -> bool:
        return self._stamp is not None

    def read(self) -> Unsaved | None:
        """The latest. Any others come in their turn, once it has been saved or discarded."""
        files = self._first.parent.glob(glob.escape(self._first.name) + "*")
        for file in sorted(files, key=lambda file: stamp_of(file) or (0, 0), reverse=True):
            with suppress(OSError, msgspec.DecodeError):
                found = msgspec.json.decode(file.read_bytes(), type=Unsaved)
                self._file, self._stamp = file, stamp_of(file)
                return found
        return None

    def write(self, unsaved: Unsaved) -> None:
        if stamp_of(self._file) not in (None, self._stamp):
            others = (Path(f"{self._first}-{number}") for number in count(2))
            self._file = next(file for file in others if not file.exists())
        with keeping_inputs():
            write_file(self._file, msgspec.json.encode(unsaved))
        self._stamp = stamp_of(self._file)

    def remove(self) -> None:
        if self.in_use and stamp_of(self._file) == self._stamp:
            self._file.unlink()
        self._stamp = None


def stamp_of(file: Path) -> Stamp | None:
    with suppress(OSError):  # another program may remove a file while saving it
        status = file.stat()
        return status.st_mtime_ns, status.st_size
    return None
