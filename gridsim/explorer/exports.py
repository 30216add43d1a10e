"""What the editor hands to the browser to download."""

from typing import Literal

from msgspec import Struct

from gridsim.explorer.motifs import Data
from gridsim.explorer.question import Question
from gridsim.explorer.sheet import as_file
from gridsim.world.art import USUAL_PIXELS


class ExportOptions(Struct):
    kind: Literal["print", "picture", "players", "report"]
    players: bool = True
    tokens: bool = False
    save_ink: bool = False
    paper: str = "letter"
    pixels: int = USUAL_PIXELS
    floor: int = 0


def export(question: Question, stem: str, options: ExportOptions) -> Data:
    from gridsim.display.plotting import picture_bytes
    from gridsim.display.report.page import as_page
    from gridsim.display.table import table_pdf, table_png
    from gridsim.reporting.report import report

    map, players, tokens = question.finder.map, options.players, options.tokens
    match options.kind:
        case "print":
            pdf = table_pdf(
                map, paper=options.paper, players=players, tokens=tokens, save_ink=options.save_ink
            )
            return as_file(pdf, "application/pdf") | {"name": f"{stem}.pdf"}
        case "picture":
            name = map.floors[map.floor_index(options.floor)].name
            png = table_png(map, options.pixels, players=players, floor=name, tokens=tokens)
            called = "-".join(filter(None, (stem, name, f"{map.shape[1]}x{map.shape[0]}")))
            return as_file(png, "image/png") | {"name": f"{called}.png"}
        case "players":
            png = picture_bytes(map, players=True)
            return as_file(png, "image/png") | {"name": f"{stem}-players.png"}
    page = as_page(report(question.map, **question.ruling))
    return as_file(page.encode(), "text/html") | {"name": f"{stem}-report.html"}
