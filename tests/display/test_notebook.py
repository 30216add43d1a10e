import re
from base64 import b64decode
from html import escape

from gridsim import Creature, Pathfinder, load_map, parse_map
from tests.display.pictures import pixels

SLOPE = Pathfinder(parse_map("[terrain]\n......\n[levels]\n543210"), Creature(acrobatics=5))


def cells(html):
    return re.findall(r"<td[^>]*>(.*?)</td>", html)


def test_a_map_is_a_small_picture_with_its_notes_and_creatures():
    map = load_map("ravine")
    html = map._repr_html_()
    picture = pixels(b64decode(re.search(r"base64,([^\"]+)", html)[1]))
    assert picture.shape[1] > 600 and picture[..., :3].std() > 20
    assert len(html) < 80_000
    assert escape(map.notes) in html
    assert cells(html)[::5] == [creature.name for creature in map.creatures]


def test_each_answer_has_its_picture_and_its_words():
    route, options = SLOPE.route("A1", "F1", risk=1), SLOPE.options("A1", "F1")
    expected = [
        (route, str(route)),
        (options, options.verdict),
        (options, "Acrobatics DC 16 (50%)"),
        (SLOPE.odds(route), "Arrives prone: 50%"),
        (SLOPE.path("A1", "F1"), "A1 to F1: 50 ft"),
    ]
    for answer, words in expected:
        html = answer._repr_html_()
        assert html.count("<img") == 1 and escape(words) in html


def test_a_reach_counts_its_bands():
    html = Pathfinder(parse_map("." * 9), Creature(speed=10)).reach("A1", dash=True)._repr_html_()
    assert cells(html) == ["walking", "3", "10 ft", "100%", "with a Dash", "2", "20 ft", "100%"]


def test_a_long_route_is_cut_short():
    html = Pathfinder(parse_map("." * 600)).route((0, 0), (0, 599))._repr_html_()
    assert "more lines" in html and html.count("\n") < 70


def test_names_stay_text():
    name = '<script>"$x$'
    map = parse_map(f"{name}\n{name}\n[terrain]\n..\n[creatures]\n{name}: at A1")
    for html in (map._repr_html_(), Pathfinder(map).route(name, "B1")._repr_html_()):
        assert "<script" not in html and escape(name) in html and "mathjax_ignore" in html
