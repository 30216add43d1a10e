"""Values that show themselves: the one place where the layers below `display` cross to it."""

from abc import abstractmethod
from collections.abc import Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from gridsim.base.tabular import Tabular


def _display(module: str) -> Any:
    """Found by name when something is shown, so that no value depends on how it is drawn."""
    return import_module(f"gridsim.display.{module}")


class Pictured:
    """Shows itself in a notebook as a picture."""

    def _repr_html_(self) -> str:
        return str(_display("notebook").to_html(self))


class Paged(Tabular):
    """Shows itself as text, in a notebook, and as a page."""

    @property
    @abstractmethod
    def caveats(self) -> tuple[str, ...]:
        """Those of its maps."""

    def __str__(self) -> str:
        return "\n".join((_display("report.text").as_text(self), *self.caveats))

    def _repr_html_(self) -> str:
        return str(_display("report.page").for_notebook(self))

    def to_html(self) -> str:
        """One page with its pictures, which needs nothing from outside itself."""
        return str(_display("report.page").as_page(self))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file whose name ends in .html."""
        _display("report.page").save_page(self, Path(path))


def html_row(tag: str, cells: Iterable[object]) -> str:
    from html import escape  # which brings a long table of entities

    each = (f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in cells)
    return f"<tr>{''.join(each)}</tr>"


def without_maths(html: str) -> str:
    """Keeps a notebook from reading "$x$" in a name as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
