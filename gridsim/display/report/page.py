"""A report or a comparison as HTML, with its pictures inside it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridsim.base.errors import FileError
from gridsim.base.files import write_file
from gridsim.base.progress import Progress
from gridsim.base.shown import Paged
from gridsim.display.animation import as_player
from gridsim.display.html import NARROW, NOTEBOOK, WIDE, Size, inline_picture, rendered
from gridsim.display.pictures.answers.overlays import Overlay
from gridsim.display.report.figures import figures
from gridsim.display.report.outline import Chapter, Outline, outline
from gridsim.reporting.finding import Table
from gridsim.world.map import Map

_SMALL = 26  # squares across: such a map is clear at half the page's width
_PHONE = 40  # letters across
_STATUS = "<!--status-->"


class Picture(NamedTuple):
    title: str
    sources: list[str]  # the widest first
    half: bool  # whether it takes half the page's width


def as_page(thing: Paged, progress: Progress | None = None) -> str:
    return _rendered("page.html", thing, (WIDE, NARROW), progress)


def for_notebook(thing: Paged) -> str:
    """The summary, with each finding folded under its heading."""
    return _rendered("notebook.html", thing, (NOTEBOOK,), None)


def save_page(thing: Paged, path: Path) -> None:
    check_name(path)
    write_file(path, as_page(thing))


def with_status(page: str, mistake: str, until: float | None) -> str:
    """The page, marked as out of date by any mistake, and reloading itself `until` that time."""
    return page.replace(_STATUS, rendered("status.html", mistake=mistake, until=until), 1)


def check_name(path: Path) -> None:
    """So that a slip cannot write the page over a map."""
    if path.suffix.casefold() not in (".html", ".htm"):
        raise FileError(f"{path} is not the name of a web page. End it in .html.")


def _rendered(template: str, thing: Paged, sizes: Sequence[Size], progress: Progress | None) -> str:
    page, chapters = outline(thing), []
    for done, chapter in enumerate(page.chapters):
        if progress:
            progress("Pictures", done, len(page.chapters))
        chapters.append((chapter, _pictures(page, chapter, sizes)))
    play = page.reports[0].play if len(page.reports) == 1 else None
    return rendered(
        template,
        page=page,
        chapters=chapters,
        maps=_heat_maps(page, sizes),
        run=as_player(play, sizes) if play else "",
        is_broad=_is_broad,
    )


def _heat_maps(page: Outline, sizes: Sequence[Size]) -> list[Picture]:
    """With no fight to play, the bare map. The first picture of a report has the key to all."""
    if page.reports[0].fight is None:
        return []
    alone, pictures = len(page.reports) == 1, []
    half = not alone and _are_small(page)
    for report, label in zip(page.reports, page.labels, strict=True):
        sources = [
            inline_picture(report.play or report.map, **size._asdict(), title="", legend=legend)
            for size in ([NARROW] if half else sizes)
            for legend in [True if alone and size != NARROW else "brief"]
        ]
        title = "Where the fight happens" if report.play else "The map"
        pictures.append(Picture(title + f": {label}" * bool(label), sources, half))
    return pictures


def _are_small(page: Outline) -> bool:
    return all(each.map.shape[1] <= _SMALL for each in page.reports)


def _pictures(page: Outline, chapter: Chapter, sizes: Sequence[Size]) -> list[Picture]:
    """Each figure in every version, one after another. A version without it has its bare map."""
    drawn = [figures(each, compared=len(page.reports) > 1) for each in chapter.findings]
    half, pictures = _are_small(page), []
    for title in dict.fromkeys(title for each in drawn for title in each):
        for report, label, its in zip(page.reports, page.labels, drawn, strict=True):
            caption = ": ".join(filter(None, (title, label))) + " (none)" * (title not in its)
            sources = _sources(report.map, its.get(title, ()), [NARROW] if half else sizes)
            pictures.append(Picture(caption, sources, half))
    return pictures


def _sources(map: Map, overlays: Iterable[Overlay], sizes: Sequence[Size]) -> list[str]:
    options = {"overlays": overlays, "title": "", "legend": "brief"}
    return [inline_picture(map, **size._asdict(), **options) for size in sizes]


def _is_broad(table: Table) -> bool:
    """Whether its columns cannot stand side by side on a phone."""
    columns = zip(table.heads, *table.rows, strict=True)
    longest = (max(map(len, " ".join(each).split()), default=0) for each in columns)
    wordy = any(len(cell) > 2 * _PHONE for row in table.rows for cell in row)
    return wordy or sum(1 + letters for letters in longest) > _PHONE
