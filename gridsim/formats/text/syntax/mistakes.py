"""Reading on past a mistake, so that one run tells all of a file's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, Self, TypeVar

from gridsim.base.errors import GridsimError, MapError
from gridsim.base.limits import MAX_MISTAKES
from gridsim.formats.text.syntax.errors import LineError


class Skippable(Protocol):
    def without(self, lines: Iterable[int]) -> Self: ...

    def after(self, line: int) -> Self: ...


Lines = TypeVar("Lines", bound=Skippable)
Read = TypeVar("Read")


class Mistakes:
    """Those met so far. As a context, it raises them together at the end."""

    def __init__(self) -> None:
        self._errors: list[GridsimError] = []
        self.lines: set[int] = set()

    def __len__(self) -> int:
        return len(self._errors)

    def __iter__(self) -> Iterator[GridsimError]:
        return iter(self._errors)

    def __enter__(self) -> "Mistakes":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, MapError):
            self.add(error)
        elif error:
            return
        if self._errors:
            raise self._together() from None

    def add(self, error: GridsimError) -> None:
        self._errors.append(error)
        self.lines.add(_line(error))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """A mistake inside ends only this block."""
        try:
            yield
        except MapError as error:
            self.add(error)

    def sift(self, section: Lines, read: Callable[[Lines], Read]) -> Read:
        """What `read` makes of a section, once each line that it refuses is noted and left out."""
        part = section
        while True:
            try:
                found = read(part)
            except LineError as error:
                if len(self) >= MAX_MISTAKES or section.without([error.line]) == section:
                    raise
                self.add(error)
                section = section.without([error.line])
                part = section.after(error.line)  # to start over each time would be quadratic
            else:
                if part is section:
                    return found
                part = section

    def _together(self) -> GridsimError:
        if len(self) == 1:
            return self._errors[0]
        count = f"more than {MAX_MISTAKES}" if len(self) > MAX_MISTAKES else len(self)
        # One with lines to paste goes last, where they cannot be taken for more messages.
        errors = sorted(
            self._errors[:MAX_MISTAKES], key=lambda each: ("\n[" in str(each), _line(each))
        )
        return MapError("\n".join([f"There are {count} things to mend.", *map(str, errors)]))


def _line(error: GridsimError) -> int:
    return error.line if isinstance(error, LineError) else 0
