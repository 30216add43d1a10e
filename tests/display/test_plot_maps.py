from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from gridsim import GridsimError, Map, load_map, parse_map, plot
from gridsim.display.pictures.canvas.geometry import joined
from gridsim.display.pictures.maps import motifs
from gridsim.display.plotting import Marks, Shade, picture_bytes, save_plot
from gridsim.world.floor import Floor
from tests.display.pictures import drawn, legend, line, named, parts, ruler, shaded, stamped, words

BRIDGE = "[terrain]\n..~..\n..~..\n..~..\n[terrain bridge]\n_\n__.\n[floors]\nbridge: 10\n"
STOREYS = "[terrain]\n" + "....\n" * 4 + "[terrain up]\n" + "....\n" * 4 + "[floors]\nup: 10\n"


def test_the_legend_has_only_what_is_there():
    ax = drawn(parse_map("[terrain]\n.#b\n.~.\n[legend]\nb: brambles, difficult\nq: unused"))
    assert legend(ax) == ["wall", "deep water", "brambles (difficult)"]
    assert legend(drawn(parse_map("..\n.."))) == []
    assert legend(drawn(parse_map(".#"), legend=False)) == []


def test_axes_are_lettered_with_a1_at_the_top_left():
    ax = drawn(parse_map("...\n..."))
    assert [name for name, _ in ruler(ax, "letters")] == ["A", "B", "C"]
    assert [name for name, _ in ruler(ax, "numbers")] == ["1", "2"]
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 3), (2, 0))
    assert ax.format_coord(2.5, 1.5) == "C2"


def test_textures_lie_on_their_squares():
    assert named(stamped(drawn(parse_map(".:.\n..~")), "textures")) == {"B1", "C2"}


def test_cliffs_and_slopes_point_downhill():
    ax = drawn(parse_map("[terrain]\n....\n[levels]\n3001"))
    assert line(ax, "cliffs").tolist() == [[1, 0], [1, 1]]
    assert stamped(ax, "marks of slopes") == [(3, 0.5)]
    for name, way in (("marks of cliffs", 1), ("marks of slopes", -1)):
        [motif] = [motif for motif, points in parts(ax, name)[0].stamps if len(points)]
        tip = motif[-1].path.vertices[1]
        assert np.sign(tip[0]) == way
    assert {"lowest ground, 0 ft", "highest ground, 15 ft"} <= set(legend(ax))


def test_walls_and_doors():
    ax = drawn(parse_map("[terrain]\n#+#\n...\n...\n[walls]\nA2-B2: south\nC2: south, door locked"))
    assert line(ax, "thin walls").tolist() == [[0, 2], [2, 2]]
    assert stamped(ax, "door: locked door") == [(2.5, 2)]
    assert stamped(ax, "door: closed door") == [(1.5, 0.5)]
    assert {"thin wall", "locked door", "closed door"} <= set(legend(ax))


def test_joining_lines_keeps_every_point_of_them():
    rng = np.random.default_rng(4)
    starts = rng.integers(0, 6, (200, 2))
    pieces = np.stack([starts, starts + rng.integers(-1, 2, (200, 2))], axis=1).astype(float)

    def halves(segments):
        steps = ((a, b, int(2 * np.abs(b - a).max())) for a, b in segments if (a != b).any())
        return {tuple(a + (b - a) * k / n) for a, b, n in steps for k in range(n + 1)}

    assert len(joined(pieces)) < 150
    assert {tuple(np.round(p, 6)) for p in halves(joined(pieces))} == halves(pieces)


def test_tokens_are_named_and_of_their_size():
    creatures = "Pip: at A1, side party\nOgre: at C2, size large, side foes, prone"
    ax = drawn(parse_map("[terrain]\n" + ".....\n" * 4 + f"[creatures]\n{creatures}"))
    (pip, here), (ogre, there) = parts(ax, "tokens")[0].stamps
    assert (here.tolist(), there.tolist()) == ([[0.5, 0.5]], [[3, 2]])
    assert 0.8 < pip[0].path.get_extents().width < 1
    assert 1.6 < ogre[0].path.get_extents().width < 2
    assert {"Pip", "Ogre (prone)"} <= set(words(ax))
    assert legend(ax) == ["party", "foes"]


def test_a_bridge_lies_over_the_ground_and_storeys_side_by_side():
    ax = drawn(parse_map(BRIDGE))
    assert ax.get_xlim() == (0, 5)
    assert named(stamped(ax, "textures")) == {"C1", "C3"}
    assert "open edge of an upper floor" in legend(ax)
    ax = drawn(parse_map(STOREYS + "[links]\nladder: from A1, to B2@up"))
    assert ax.get_xlim() == (0, 9)
    assert stamped(ax, "link ends") == [(0.5, 0.5), (6.5, 1.5)]
    assert {"ground floor", "up", "ladder, 5 ft"} <= set(words(ax))
    assert ax.format_coord(6.5, 1.5) == "B2@up"


def test_findings_go_over_a_map():
    overlays = [Shade(["A1", "C2", "C2@bridge"], "under fire"), Marks({"E3": "here"}, "ledge")]
    ax = drawn(parse_map(BRIDGE), overlays=overlays, title="Findings")
    assert shaded(ax, "under fire") == {"A1", "C2"}
    assert named(stamped(ax, "shade below")) == {"C2"}
    assert named(stamped(ax, "marks: ledge")) == {"E3"}
    assert (ax.get_title(), "here" in words(ax)) == ("Findings", True)
    with pytest.raises(GridsimError, match="does not fit"):
        drawn(parse_map(BRIDGE), overlays=[Shade(np.ones((2, 2), bool), "x")])


@pytest.mark.parametrize("name", ["ravine", "inn", "crypt"])
def test_no_words_overlap_or_leave_the_figure(name):
    ax = drawn(load_map(name), size=(12, 8))
    ax.figure.draw_without_rendering()
    boxes = [each.get_window_extent() for each in (*ax.texts, ax.title, ax.get_legend())]
    assert {each.name for each in load_map(name).creatures} <= {w.split(" (")[0] for w in words(ax)}
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_small_axes_keeps_most_of_its_room_for_the_map():
    ax = drawn(load_map("ravine"), size=(6.4, 4.8))
    assert ax.get_position(original=True).height > 0.45


@pytest.mark.parametrize("side", [5, 60, 1000])
def test_artists_do_not_grow_with_the_map(side):
    rng = np.random.default_rng(side)
    terrain = rng.integers(0, 9, (side, side)).astype(np.uint8)
    ax = drawn(Map((Floor("", terrain, rng.integers(0, 30, (side, side)).astype(np.int16)),)))
    assert len(parts(ax, "ground")) == 1
    assert len(ax.get_children()) < 40
    assert len(ruler(ax, "letters")) == {1000: 10}.get(side, side)


def test_names_stay_text():
    name = r"$\frac$ <script>"
    text = f"{name}\n[terrain]\n.b\n[legend]\nb: _{name}, like .\n[creatures]\n{name}: at A1"
    map = parse_map(text)
    ax = drawn(map)
    assert (ax.get_title(), legend(ax)[-1], name in words(ax)) == (name, f"_{name}", True)
    svg = ElementTree.fromstring(picture_bytes(map, "svg"))  # as mathematics, it would not draw
    assert not [each for each in svg.iter() if "script" in each.tag]


def test_plot_makes_a_figure_and_saving_makes_none(tmp_path):
    matplotlib.use("agg")
    from matplotlib import pyplot

    before = pyplot.get_fignums()
    for ending, start in (("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")):
        save_plot(parse_map(".#"), tmp_path / f"map.{ending}")
        assert (tmp_path / f"map.{ending}").read_bytes().startswith(start)
    assert pyplot.get_fignums() == before
    ax = plot(parse_map(".#"))
    assert pyplot.get_fignums() == [*before, ax.figure.number]
    pyplot.close(ax.figure)
    mine = Figure().subplots()
    assert plot(parse_map(".#"), mine) is mine


def test_a_failure_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "map.png"
    path.write_bytes(b"old")
    with pytest.raises(GridsimError, match="shape"):
        save_plot(np.zeros((3, 3)), path, map=parse_map(".."))
    with pytest.raises(GridsimError, match=r"End it in \.png"):
        save_plot(parse_map(".."), tmp_path / "map.bmp")
    with pytest.raises(GridsimError, match="cannot be drawn"):
        save_plot("ravine", path)
    with pytest.raises(GridsimError, match="map="):
        plot(np.zeros((1, 2)), parse_map(".."))
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("map.png", b"old")]


def test_terrains_that_play_differently_have_different_textures():
    symbols = "a: thorns, difficult\nb: thorn wall, difficult greater\nc: odd, tricky"
    ax = drawn(parse_map(f"[terrain]\n:~w^_#abc\n[legend]\n{symbols}"))
    laid = [motif for motif, points in parts(ax, "textures")[0].stamps if len(points)]
    assert len({len(motif[0].path.vertices) * 1000 + motif[0].width for motif in laid}) == 9
    assert motifs.RUBBLE[0].fill in {motif[0].fill for motif in laid}


@pytest.mark.filterwarnings("error")
def test_a_name_in_any_script_is_saved_without_warnings():
    map = parse_map("橋の戦い\n[terrain]\n..\n[creatures]\n太郎: at A1, side 侍")
    assert picture_bytes(map).startswith(b"\x89PNG")
