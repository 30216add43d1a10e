"""A report or a comparison as HTML, with its pictures inside it."""

from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridsim.base.errors import FileError
from gridsim.base.files import read_text, write_file
from gridsim.base.shown import Paged
from gridsim.base.words import printable
from gridsim.display.notebook import inline_picture
from gridsim.display.report.figures import figures
from gridsim.display.report.outline import Section, Shown, outline
from gridsim.reporting.encounter import Progress

_PAGE_DPI, _NOTEBOOK_DPI = 120, 60
_REFRESH = '<meta http-equiv="refresh" content="3">'


class InlineImage(NamedTuple):
    title: str
    source: str


def as_page(thing: Paged, *, live: bool = False, progress: Progress | None = None) -> str:
    """A whole page. A `live` one reloads itself, to follow a file that is being rewritten."""
    return _rendered("page.html", thing, _PAGE_DPI, progress, refresh=_REFRESH * live)


def for_notebook(thing: Paged) -> str:
    """The summary, with each finding folded under its heading."""
    return _rendered("notebook.html", thing, _NOTEBOOK_DPI, None)


def save_page(
    thing: Paged, path: Path, *, live: bool = False, progress: Progress | None = None
) -> None:
    check_name(path)
    write_file(path, as_page(thing, live=live, progress=progress))


def hold_still(path: Path) -> None:
    """Stop a live page from reloading."""
    write_file(path, read_text(path).replace(_REFRESH, "", 1))


def check_name(path: Path) -> None:
    """So that a slip cannot write the page over a map."""
    if path.suffix.casefold() not in (".html", ".htm"):
        raise FileError(f"{path} is not the name of a web page. End it in .html.")


def _rendered(
    template: str, thing: Paged, dpi: int, progress: Progress | None, **values: object
) -> str:
    page, sections = outline(thing), []
    for done, section in enumerate(page.sections):
        if progress:
            progress("Pictures", done, len(page.sections))
        sections.append((section, _pictures(section, dpi)))
    return _templates().get_template(template).render(page=page, sections=sections, **values)


def _pictures(section: Section, dpi: int) -> list[tuple[InlineImage | None, ...]]:
    """In rows, with a column for each version."""

    def drawn(shown: Shown) -> list[InlineImage]:
        report, finding, label = shown
        pictures = []
        for title, overlays in figures(report, finding) if finding else [(finding.title, ())]:
            title = f"{title}: {label}" if label else title
            source = inline_picture(report.map, dpi=dpi, title=title, overlays=overlays)
            pictures.append(InlineImage(title, source))
        return pictures

    return list(zip_longest(*map(drawn, section.shown)))


def _legible(value: object) -> object:
    """Users' text without control characters. Markup is a subclass, and stays as it is."""
    return printable(value) if type(value) is str and not value.isprintable() else value


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("gridsim.display.report"),
        autoescape=True,
        finalize=_legible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
