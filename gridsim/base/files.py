"""Reading and writing whole files, with errors a person can act on."""

import os
from pathlib import Path

from gridsim.base.errors import FileError, LimitError
from gridsim.base.limits import MAX_FILE_BYTES
from gridsim.base.words import did_you_mean


def read_bytes(path: Path) -> bytes:
    """A file's content, unless it is past the size limit."""
    try:
        if not path.is_file():
            raise FileError(_not_a_file(path))
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB a file.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with or without a byte-order mark."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise FileError(
            f"{path} is not UTF-8 text. If it is a text file, save it again with the encoding "
            "UTF-8."
        )
    return text


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Write all of the content or none of it."""
    if not overwrite and path.exists():
        raise FileError(f"{path} exists already. Choose another name, or add --force.")
    draft = path.parent / f".gridsim-{os.getpid()}.part"
    try:
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None


def _not_a_file(path: Path) -> str:
    if path.exists():
        return f"{path} is not a file. Name a file, not a folder or a device."
    neighbours = (other.name for other in path.parent.glob("*"))
    return f"There is no file {path}.{did_you_mean(path.name, neighbours)}"
