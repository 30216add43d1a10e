"""What the answers about a map have in common."""

from gridsim.base.shown import Pictured
from gridsim.base.tabular import Tabular


class Answer(Pictured, Tabular):
    """Plain data, a table, or in a notebook a picture."""


def tidy(feet: float) -> float:
    """Whole numbers as integers, so that they print without a point."""
    return int(feet) if feet == int(feet) else float(feet)
