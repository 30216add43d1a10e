"""What every answer can do: become plain data, a table, or a picture in a notebook."""

from abc import ABC, abstractmethod
from typing import Any


class Answer(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The answer's fields as plain data, ready for JSON."""

    @abstractmethod
    def to_rows(self) -> list[dict[str, Any]]:
        """The answer as a table, a dictionary for each row."""

    def to_pandas(self) -> Any:
        """The rows as a pandas DataFrame."""
        import pandas

        return pandas.DataFrame(self.to_rows())

    def _repr_html_(self) -> str:
        from gridsim.display.notebook import to_html

        return to_html(self)


def tidy(feet: float) -> float:
    """Whole numbers as integers, so that they print without a point."""
    return int(feet) if feet == int(feet) else float(feet)
