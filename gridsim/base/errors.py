"""Every error gridsim raises on purpose. Each message names the cause and the mend."""

from enum import IntEnum

from gridsim.base.words import printable


class Status(IntEnum):
    """How the command ends, when it is not with an answer."""

    NO_ROUTE = 1
    REFUSED = 2
    CRASHED = 70  # EX_SOFTWARE
    INTERRUPTED = 130  # what a shell reports for SIGINT
    PIPE_CLOSED = 141  # and for SIGPIPE


class GridsimError(Exception):
    """The base of all of gridsim's errors."""

    def __str__(self) -> str:
        return printable(super().__str__())


class FileError(GridsimError):
    """A file cannot be read or written."""


class MapError(GridsimError):
    """A map or party file says something that cannot be understood."""


class SquareError(GridsimError):
    """A square, place or creature is not on the map, or cannot be stood in."""


class CreatureError(GridsimError):
    """A creature's numbers are impossible."""


class RulesError(GridsimError):
    """A rule set is unknown, or its file is wrong."""


class QueryError(GridsimError):
    """A question's arguments are wrong."""


class LimitError(GridsimError):
    """The input or the work is past a stated limit."""


class NoRoute(GridsimError):
    """There is no way there. `needs` names the argument that would give one, if any would."""

    def __init__(self, journey: str, reason: str, remedy: str = "", needs: str = "") -> None:
        super().__init__(journey, reason, remedy, needs)
        self.reason, self.remedy, self.needs = reason, remedy, needs

    def __str__(self) -> str:
        return printable(f"No route from {self.args[0]}: {self.reason}. {self.remedy}".rstrip())
