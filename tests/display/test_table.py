import re
import shutil
import subprocess
from dataclasses import replace

import matplotlib
import numpy as np
import pytest

from gridsim import Creature, GridsimError, Pathfinder, parse_map
from gridsim.display.table import table_pdf, table_png
from tests.display.pictures import art, pixels


def field(columns, rows):
    return parse_map(("." * columns + "\n") * rows)


def pages(pdf):
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    return [tuple(round(float(side)) for side in box) for box in boxes]


@pytest.mark.parametrize("size", [1, 7, 50, 70, 141, 256])
def test_a_png_is_exactly_its_squares(size):
    assert pixels(table_png(field(7, 3), size)).shape == (3 * size, 7 * size, 4)


def test_squares_line_up_whatever_the_users_settings():
    with matplotlib.rc_context({"savefig.bbox": "tight", "figure.constrained_layout.use": True}):
        picture = pixels(table_png(parse_map("...\n.~.\n..."), 50))
    rows, columns = np.nonzero(picture[..., 2] > picture[..., 0] + 50)
    assert picture.shape[:2] == (150, 150)
    assert [rows.min(), rows.max(), columns.min(), columns.max()] == pytest.approx(
        [50, 99, 50, 99], abs=1
    )


def test_an_overlay_is_clear_but_for_the_answer():
    map = parse_map("[terrain]\n...#.\n[creatures]\nOrc: at E1")
    reach = Pathfinder(map, Creature(speed=5)).reach("A1")
    cover = pixels(table_png(reach, 40, overlay_only=True))[..., 3]
    assert 0 < cover[8, 48] < 255
    assert not cover[:, 84:].any()
    with pytest.raises(GridsimError, match="no overlay"):
        table_png(map, overlay_only=True)


def test_each_floor_has_its_own_png():
    map = parse_map("[terrain]\n..\n..\n[terrain up]\n#.\n..\n[floors]\nup: 10")
    ground, up = (pixels(table_png(map, 40, floor=name)) for name in ("", "up"))
    assert ground.shape == up.shape == (80, 80, 4)
    assert up[10, 20, :3].max() < 130 < ground[10, 20, :3].min()
    assert len(pages(table_pdf(map))) == 2
    with pytest.raises(GridsimError, match='Did you mean "up"'):
        table_png(map, floor="upp")


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_the_backdrop_lies_under_its_squares(format):
    colours = [[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (90, 90, 90)]]
    picture = pixels(table_png(replace(field(2, 2), backdrop=art(colours, format=format)), 40))
    assert np.abs(picture[20::40, 20::40, :3] - colours).max() < 12


def test_a_pdf_takes_the_fewest_pages():
    assert pages(table_pdf(field(7, 10))) == [(612, 792)]
    assert pages(table_pdf(field(20, 7))) == [(792, 612)] * 2
    assert pages(table_pdf(field(8, 11), paper="A4")) == [(842, 595)] * 2


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_printed_square_is_one_inch(paper):
    rows = ["." * 20] * 7
    rows[2] = "." * 12 + "~~~" + "." * 5
    pdf = table_pdf(parse_map("\n".join(rows)), paper=paper)
    command = ["pdftoppm", "-r", "50", "-f", "2", "-png"]
    page = pixels(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout)
    down, across = np.nonzero(page[..., 2] > page[..., 0] + 50)
    assert (np.ptp(down), np.ptp(across)) == pytest.approx((50, 150), abs=2)


def test_bad_sizes_are_refused():
    for size in (0, 2.5, "70", True):
        with pytest.raises(GridsimError, match="whole number"):
            table_png(field(2, 2), size)
    with pytest.raises(GridsimError, match="Use 54 or fewer"):
        table_png(field(300, 2))
    with pytest.raises(GridsimError, match="pages, over the limit"):
        table_pdf(field(200, 200))
    with pytest.raises(GridsimError, match='Did you mean "letter"'):
        table_pdf(field(2, 2), paper="leter")


def test_a_map_painted_as_an_image_lines_up_too():
    rows = ["." * 260] * 240
    rows[10] = "." * 250 + "~" * 4 + "." * 6
    picture = pixels(table_png(parse_map("\n".join(rows)), 3))
    down, across = np.nonzero(picture[..., 2] > picture[..., 0] + 50)
    assert [down.min(), down.max(), across.min(), across.max()] == [30, 32, 750, 761]


def test_a_page_holds_only_its_own_part_of_the_ground():
    small, large = (parse_map("\n".join([".:" * (side // 2)] * side)) for side in (14, 56))
    a_page = [len(pdf) / pdf.count(b"/Type /Page ") for pdf in map(table_pdf, (small, large))]
    assert a_page[1] < a_page[0]
