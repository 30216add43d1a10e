"""What makes a picture fit to put on the table."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from gridsim import Pathfinder, load_map, parse_map, plot, table_pdf, table_png
from gridsim.cli import main
from gridsim.display.pictures.canvas.stamps import boxes
from gridsim.display.terminal import Pen, draw
from gridsim.world.squares import column_name
from tests.display.pictures import art, legend, parts, pixels, ruler, words

ROOMS = "[terrain]\n......\n....##\n....##\n[walls]\nB1-B2: east\nB3: east, door\n"


def over_art(text, colour):
    map = parse_map(text)
    return replace(map, backdrop=art(np.full((*map.shape, 3), colour)))


def ink(png):
    return 1 - pixels(png)[..., :3].mean() / 255


def page_count(pdf):
    return pdf.count(b"/Type /Page ")


def laid_out(thing, **options):
    ax = plot(thing, Figure(dpi=120), **options)
    FigureCanvasAgg(ax.figure).draw()
    return ax


def test_tokens_can_be_left_off(tmp_path):
    map = load_map("ravine")
    bare = replace(map, creatures=(), places={})
    assert table_png(map, 20, tokens=False) == table_png(bare, 20) != table_png(map, 20)
    assert table_pdf(map, tokens=False) == table_pdf(bare)
    file = tmp_path / "a.png"
    flags = ["--plot", str(file), "--pixels", "20", "--no-tokens", "--save-ink"]
    assert CliRunner().invoke(main, ["show", "ravine", *flags]).exit_code == 0
    assert file.read_bytes() == table_png(bare, 20, save_ink=True)
    assert "--plot" in CliRunner().invoke(main, ["show", "ravine", "--no-tokens"]).output


@pytest.mark.parametrize(
    "map", [load_map("crypt"), parse_map("___\n_._"), over_art(ROOMS, (40, 45, 70))]
)
def test_saving_ink_takes_under_half(map):
    assert ink(table_png(map, 30, save_ink=True)) < ink(table_png(map, 30)) / 2


def test_rock_is_still_told_from_floor_when_saving_ink():
    picture = pixels(table_png(parse_map(".#"), 60, save_ink=True))[10:50, :, 0]
    assert picture[:, 10:45].min() > 240 > 200 > picture[:, 75:110].min()


def test_a_page_of_nothing_but_rock_is_not_printed():
    rows = ["." + "#" * 26 + "."] + ["#" * 28] * 9
    assert page_count(table_pdf(parse_map("\n".join(rows)))) == 2
    forest = "[terrain]\n" + "\n".join(rows).replace("#", "T") + "\n[legend]\nT: tree"
    assert page_count(table_pdf(parse_map(forest))) == 4
    assert page_count(table_pdf(parse_map("##"))) == 1


def test_nor_is_a_page_of_the_players_darkness():
    text = f"[terrain]\n{'.' * 20}\n[walls]\nC1: east, door secret\n[places]\nstart: A1"
    map = over_art(text, (200, 200, 0))
    assert [page_count(table_pdf(map, players=each)) for each in (False, True)] == [2, 1]


@pytest.mark.parametrize("grey", [25, 128, 230])
def test_walls_leave_art_alone_on_the_table_and_are_fine_lines_on_request(grey):
    map, plain = over_art(ROOMS, grey), over_art("......\n" * 3, grey)
    assert table_png(map, 100) == table_png(plain, 100)
    traced, bare = (
        pixels(table_png(each, 100, walls=True))[50, 150:250, 0] for each in (map, plain)
    )
    assert 1 <= np.count_nonzero(np.abs(traced - bare) > 30) <= 6
    assert "thin wall" in legend(laid_out(map))


def test_a_floor_with_no_art_keeps_its_walls():
    text = "[terrain]\n..\n[terrain loft]\n..\n[floors]\nloft: 10\n[walls]\nA1@loft: east"
    assert table_png(over_art(text, 99), 40, floor="loft") == table_png(
        parse_map(text), 40, floor="loft"
    )


@pytest.mark.parametrize("colour", [(25, 25, 30), (92, 61, 30), (235, 230, 220)])
def test_a_dais_shows_on_any_art(colour):
    flat = "[terrain]\n....\n....\n....\n"
    dais, level = (
        pixels(table_png(over_art(text, colour), 60)) for text in (flat + "[heights]\nB2: 5", flat)
    )
    edge = np.abs(dais - level)[75, 115:125, :3].mean(axis=1)
    assert edge.max() > 80


def test_a_bridges_edge_is_no_dark_line():
    text = "[terrain]\n~~~\n~~~\n~~~\n~~~\n[terrain bridge]\n_\n...\n[floors]\nbridge: 20\n"
    bridge, railed = (
        pixels(table_png(parse_map(text + more), 60))[110:130, 100, :3].mean(axis=1).min()
        for more in ("", "[walls]\nA2-C2@bridge: south")
    )
    assert railed < 50 < 110 < bridge


@pytest.mark.parametrize(("columns", "rows"), [(26, 5), (48, 27), (70, 70), (102, 130)])
def test_every_column_and_row_is_named_and_can_be_read(columns, rows):
    ax = laid_out(parse_map(("." * columns + "\n") * rows))
    letters, extents = zip(*ruler(ax, "letters"), strict=True)
    assert letters == tuple(map(column_name, range(columns)))
    assert len(ruler(ax, "numbers")) == rows
    assert not any(one.overlaps(other) for one, other in combinations(extents, 2))


@pytest.mark.parametrize("name", ["ravine", "crypt", "hillfort"])
@pytest.mark.parametrize("width", [None, 4.5])
def test_labels_cover_neither_each_other_nor_figures(name, width):
    map = load_map(name)
    mover, foe = map.creatures[0].name, map.creatures[-1].name
    finder = Pathfinder(map, mover)
    for answer in (finder.reach(mover, turns=3, risk=1), finder.route(mover, foe, risk=1)):
        ax = laid_out(answer, width=width)
        plates = [each.get_bbox_patch() for each in ax.texts if each.get_bbox_patch()]
        plates = [each.get_window_extent().transformed(ax.transData.inverted()) for each in plates]
        assert plates
        assert not any(one.overlaps(other) for one, other in combinations(plates, 2))
        stamps = (
            each for part in parts(ax, "figures") + parts(ax, "heights") for each in part.stamps
        )
        for left, top, right, bottom in (box for each in stamps for box in boxes(*each)):
            assert not any(
                left < each.xmax and each.xmin < right and top < each.ymax and each.ymin < bottom
                for each in plates
            )


@pytest.mark.parametrize(("bonus", "sure"), [(9, True), (8, False)])
def test_a_roll_that_cannot_fail_has_no_sign_and_no_line(bonus, sure):
    map = parse_map(
        "[terrain]\n.rr.\n[legend]\nr: rope, balance 10\n"
        f"[creatures]\nAnn: at A1, acrobatics +{bonus}"
    )
    route = Pathfinder(map, "Ann").route("Ann", "D1", risk=1)
    text, ax = str(route), laid_out(route)
    assert route.checks
    assert ("; Acrobatics DC 10 cannot fail" in text) == sure
    signs = ["\n  roll" in text, "%" in text, "check" in legend(ax), "DC" in str(words(ax))]
    assert [*signs, "!" in draw(route, Pen(width=80, colour=False, encoding="utf-8"), None)] == [
        not sure
    ] * 5
