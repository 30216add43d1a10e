"""What every answer can become: plain data, or a table."""

from abc import ABC, abstractmethod
from typing import Any


class Tabular(ABC):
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
