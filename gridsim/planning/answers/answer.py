"""What the answers about a map have in common."""

from typing import TYPE_CHECKING

from gridsim.base.shown import Pictured
from gridsim.base.tabular import Tabular
from gridsim.world.map import Map


class Answer(Pictured, Tabular):
    """Words, plain data, a table, or in a notebook a picture."""

    if TYPE_CHECKING:  # a real property would keep a dataclass from having it as a field

        @property
        def map(self) -> Map: ...

    @property
    def text(self) -> str:
        """The answer in words. Printing it adds the map's caveats."""
        return repr(self)

    def __str__(self) -> str:
        return self.map.with_caveats(self.text)


def tidy(feet: float) -> float:
    """Whole numbers as integers, so that they print without a point."""
    return int(feet) if feet == int(feet) else float(feet)
