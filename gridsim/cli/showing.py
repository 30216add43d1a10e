"""How an answer leaves a command: drawn in the terminal, as JSON, or saved as a picture."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from gridsim.base.errors import QueryError
from gridsim.base.files import write_file
from gridsim.cli.flags import Given, Table, gathered, json_flag
from gridsim.cli.opening import Asked, open_map
from gridsim.cli.output import print_json, say, say_styled, warn
from gridsim.cli.values import WHOLE
from gridsim.display.terminal import Drawable, Pen, costs_overlay, draw
from gridsim.world.art import USUAL_PIXELS
from gridsim.world.map import Map
from gridsim.world.squares import Square

PIPED_WIDTH = 130  # columns of text where there is no terminal to ask: a map 40 squares wide
PAPER = "letter"

PICTURES: Table = {
    "plot": (
        click.Path(path_type=Path),
        "Also save a picture: a .png, .svg or .pdf file. A .gif animates play, race or chase.",
    ),
    "pixels": (WHOLE, "For a virtual tabletop: a PNG with this many pixels a square, no margins."),
    "overlay": (bool, "For a virtual tabletop: a PNG of only the answer, on a clear ground."),
    "tiled": (bool, "For a real table: a PDF at an inch a square, over as many pages as it takes."),
    "paper": (str, "The paper for --tiled: letter (as usual) or a4."),
    "tokens": (bool, "With --no-tokens, the picture has no creatures or places on it."),
    "walls": (bool, "Draw walls over the map's own art. Usually off for --pixels and --tiled."),
    "save_ink": (bool, "For printing: a white ground, hatched rock, and pale colours and art."),
    "floor": (str, "The upper floor that --pixels shows, or whose costs --json gives."),
    "players": (bool, "Show only what the players know: no secrets, enemies or notes."),
    "around": (str, "The square to centre the drawing on, when the map is too big to fit."),
}


@dataclass(frozen=True)
class Showing:
    """What the `showing_flags` ask for."""

    as_json: bool = False
    plot: Path | None = None
    pixels: int | None = None
    overlay: bool = False
    tiled: bool = False
    paper: str | None = None
    tokens: bool | None = None
    walls: bool | None = None
    save_ink: bool | None = None
    floor: str = ""
    players: bool = False
    around: str | None = None

    def __post_init__(self) -> None:
        suffix = self.plot.suffix.casefold() if self.plot else None
        if self.for_tabletop and self.tiled:
            raise QueryError(
                "--tiled is for paper, and --pixels and --overlay are for a screen. Choose one."
            )
        if self.paper is not None and not self.tiled:
            raise QueryError("--paper is the paper for --tiled. Add --tiled.")
        if self.for_tabletop and suffix != ".png":
            raise QueryError("--pixels and --overlay make a PNG. Name it, as in --plot map.png.")
        if self._finish and not self.plot:
            raise QueryError(
                "--no-tokens, --walls and --save-ink are for a picture. Add one, as in "
                "--plot map.png."
            )
        if self.tiled and suffix != ".pdf":
            raise QueryError("--tiled makes a PDF. Name it, as in --plot map.pdf.")

    @property
    def for_tabletop(self) -> bool:
        return self.pixels is not None or self.overlay

    @property
    def _finish(self) -> dict[str, Any]:
        asked = {"tokens": self.tokens, "walls": self.walls, "save_ink": self.save_ink}
        return {key: value for key, value in asked.items() if value is not None}

    def present(
        self,
        thing: Any,
        words: Callable[[], str],
        data: Callable[[], object] | None = None,
        drawn: Drawable | None = None,
        asides: Sequence[str] = (),
    ) -> None:
        """Save and print an answer. `data` gives its JSON, if it has no `to_dict` to do so."""
        self._deliver(thing if drawn is None else drawn, thing, words, data or thing.to_dict)
        self._add(asides)

    def present_costs(
        self, map: Map, start: Square, floors: list[Any], words: str, asides: Sequence[str]
    ) -> None:
        """The terminal draws every floor's costs; JSON and pictures have the chosen floor's."""
        chosen = floors[map.floor_index(self.floor)]
        self._deliver(costs_overlay(map, start, floors), chosen, lambda: words, chosen.tolist, map)
        self._add(asides)

    def _add(self, asides: Sequence[str]) -> None:
        """Lines for which JSON has no field go to standard error."""
        for line in asides:
            (warn if self.as_json else say)(line)

    def _deliver(
        self,
        drawn: Drawable,
        pictured: Any,
        words: Callable[[], str],
        data: Callable[[], object],
        map: Map | None = None,
    ) -> None:
        # Nothing is printed or saved until all else has worked, so an error leaves no half answer.
        if self.as_json:
            fields = data()
            self._save(pictured, map)
            print_json(fields)
        else:
            drawing, text = draw(drawn, terminal_pen(), self.around), words()
            self._save(pictured, map)
            if isinstance(drawn, Map):
                say_styled(drawing)
            else:
                text = _lead(text, drawing)
            if text:
                say(f"\n{text}")
        if self.plot:
            warn(f"Saved {self.plot}.")

    def _save(self, thing: object, map: Map | None) -> None:
        if self.plot is None:
            return
        from gridsim.display.plotting import save_plot
        from gridsim.display.table import table_pdf, table_png

        if self.tiled:
            write_file(
                self.plot, table_pdf(thing, paper=self.paper or PAPER, map=map, **self._finish)
            )
        elif self.for_tabletop:
            pixels = USUAL_PIXELS if self.pixels is None else self.pixels
            picture = table_png(
                thing, pixels, overlay_only=self.overlay, floor=self.floor, map=map, **self._finish
            )
            write_file(self.plot, picture)
        else:
            save_plot(thing, self.plot, map=map, floor=self.floor, **self._finish)


def _lead(text: str, drawing: str) -> str:
    """Print an answer's first line and then its map. Returns what is left to say."""
    first, _, rest = text.partition("\n")
    say(f"{first}\n")
    say_styled(drawing)
    lines = f"{text}\n\n{drawing}\n\n".count("\n")
    # On a screen that is too short for it all, the first line has scrolled away.
    lost = sys.stdout.isatty() and lines >= shutil.get_terminal_size().lines
    return text if lost else rest.lstrip("\n")


def showing_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command `showing`."""

    @wraps(command)
    def with_showing(as_json: bool, pictures: dict[str, Any], **values: Any) -> Any:
        return command(showing=Showing(as_json, **pictures), **values)

    return json_flag(gathered("pictures", "Pictures", PICTURES)(with_showing))


def terminal_pen() -> Pen:
    wants_colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return Pen(
        width=shutil.get_terminal_size((PIPED_WIDTH, 0)).columns,
        colour=(wants_colour or bool(os.environ.get("FORCE_COLOR")))
        and not os.environ.get("NO_COLOR"),
        encoding=sys.stdout.encoding or "utf-8",
    )


def open_shown(
    name: str, opening: Given, ruling: Given, showing: Showing, asked: Asked | None = None
) -> tuple[Map, Callable[[str], str], Showing]:
    """The GM's map or the players', what it calls a name that was typed, and how to show it."""
    where: Callable[[str], str] = str
    if showing.players:
        from gridsim.cli.players import players_view

        view = players_view(name, opening, ruling, asked)
        map, where = view.map, view.where
    else:
        map = open_map(name, opening, ruling.get("rules"))
    map.floor_index(showing.floor)  # a misspelt floor is refused before any work is done
    return map, where, replace(showing, around=showing.around and where(showing.around))
