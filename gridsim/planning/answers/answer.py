"""What the answers about a map have in common."""

from gridsim.base.tabular import Tabular


class Answer(Tabular):
    """Shows itself in a notebook as a picture."""

    def _repr_html_(self) -> str:
        from gridsim.display.notebook import to_html

        return to_html(self)


def tidy(feet: float) -> float:
    """Whole numbers as integers, so that they print without a point."""
    return int(feet) if feet == int(feet) else float(feet)
