"""Pictures of a given width, and what must stay legible in them."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from gridsim import Shade, load_map, parse_map, picture_bytes, plot
from gridsim.display.pictures.style import INK, ORANGE
from tests.display.pictures import parts

LONG = "by the chandelier rope at H6 and a jump at I5@upstairs (round 2 at 80%, provokes Thug 2)"


@pytest.mark.parametrize("width", [3, 7])
def test_a_long_name_is_whole_and_inside_the_figure(width):
    figure = Figure()
    canvas = FigureCanvasAgg(figure)
    ax = plot(load_map("inn"), figure, width=width, overlays=[Shade(["B2"], LONG)], legend="brief")
    names = [" ".join(text.get_text().split()) for text in ax.get_legend().get_texts()]
    assert names == [LONG, "party", "gang"]
    assert figure.get_figwidth() == width
    canvas.draw()
    for text in (ax.title, *ax.get_legend().get_texts(), *parts(ax, "numbers")):
        box = text.get_window_extent(canvas.get_renderer())
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)


@pytest.mark.parametrize("colour", [INK, ORANGE])
def test_a_shade_shows_on_dark_art(colour):
    art = BytesIO()
    Image.new("RGB", (30, 30)).save(art, "PNG")
    map = replace(parse_map("...\n...\n..."), backdrop=art.getvalue())

    def middle(*overlays):
        png = picture_bytes(map, overlays=overlays, width=2, title="", legend=False)
        image = Image.open(BytesIO(png)).convert("L")
        return np.asarray(image)[image.height // 2, image.width // 2].item()

    assert middle(Shade(["B2"], "", colour, opacity=0.2)) - middle() > 50
