"""Reading and writing whole files, with errors a person can act on."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from gridsim.base.errors import FileError, LimitError
from gridsim.base.limits import MAX_FILE_BYTES
from gridsim.base.words import did_you_mean, nearest

# Inside `keeping_inputs`: each file met so far, and whether it was first met by reading it.
_met: ContextVar[dict[Path, bool]] = ContextVar("met")


@contextmanager
def keeping_inputs() -> Iterator[None]:
    """Inside, a file that has been read cannot be written, under any of its names."""
    token = _met.set({})
    try:
        yield
    finally:
        _met.reset(token)


def inputs() -> set[Path]:
    """The files that have been read, or looked for, inside `keeping_inputs`."""
    return {path for path, was_read in _met.get({}).items() if was_read}


def keep(path: Path) -> Path:
    """Count a file among the inputs, though it may not be read until later, or at all."""
    _met.get({}).setdefault(path, True)
    return path


def read_bytes(path: Path) -> bytes:
    """A file's content, unless it is past the size limit."""
    keep(path)
    try:
        if not path.is_file():
            raise FileError(_not_a_file(path))
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB a file.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None


def read_text(path: Path) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    data = read_bytes(path)
    text: str | None
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _in_another_encoding(data)
    if text is None or "\0" in text:
        raise FileError(
            f"{path} is not text that gridsim reads. If it is a text file, save it again with the "
            "encoding UTF-8."
        )
    return text


def _in_another_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    # A picture is nothing like prose, so give the library no sample to judge as prose.
    match = from_bytes(
        data,
        cp_isolation=["utf_16", "cp1252"],
        threshold=100,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Write all of the content or none of it. A symbolic link is written through."""
    check_writable(path, overwrite=overwrite)
    data = content.encode() if isinstance(content, str) else content
    try:
        mode = None
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
        if mode is not None and not stat.S_ISREG(mode):  # a pipe or a device is never replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data, mode)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None
    _met.get({}).setdefault(path, False)


def check_writable(path: Path, *, overwrite: bool = True, reads: Iterable[Path] = ()) -> None:
    """Refuse a name that would lose a file. `reads` are more than the `inputs`."""
    for other in (*reads, *inputs()):
        with suppress(OSError):
            if path.samefile(other):
                raise FileError(
                    f"Writing {path} would replace {other}, which this command reads. "
                    "Choose another name."
                )
    with suppress(OSError):  # which writing will tell
        if not overwrite and path.is_file():
            raise FileError(f"{path} exists already. Choose another name, or add --force.")


def path_from(folder: Path | None, file: Path) -> str:
    """How a file in this folder names another, on any system. With no folder, how any file can."""
    path = file.parent.resolve() / file.name
    with suppress(ValueError):  # on Windows, another drive
        path = Path(os.path.relpath(path, folder.resolve())) if folder else path
    return path.as_posix()


def similar_file(path: Path, others: tuple[str, ...] = ()) -> str:
    """`did_you_mean` for a missing file. A shared ending does not make two names alike."""
    stems = {Path(name).stem: name for name in others}
    files = sorted(path.parent.glob("*"), key=lambda file: file.suffix == path.suffix)
    stems |= {file.stem: file.name for file in files if file.is_file()}
    stem = nearest(path.stem, stems)
    return did_you_mean(stems[stem], [stems[stem]]) if stem else ""


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    draft = path.parent / f".gridsim-{os.getpid()}.part"
    try:
        draft.write_bytes(data)
        if mode is not None:
            with suppress(OSError):  # not every file system has permissions
                draft.chmod(stat.S_IMODE(mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _not_a_file(path: Path) -> str:
    if path.exists():
        return f"{path} is not a file. Name a file, not a folder or a device."
    return f"There is no file {path}.{similar_file(path)}"
