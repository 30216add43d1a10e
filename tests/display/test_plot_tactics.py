"""Cover and threats in pictures, the terminal and a notebook."""

from matplotlib.figure import Figure

from gridsim import Pathfinder, cover, parse_map, picture_bytes, plot, threats
from gridsim.display.terminal import draw
from gridsim.display.terminal.tactics import cover_overlay, threats_overlay
from tests.display.pictures import legend

TEXT = """
[terrain]
..c.......
..c.#.....
[legend]
c: crates
[creatures]
Vex: at A1, side party, speed 5
<b>Lout: at J1, side gang, speed 5, range 15, known
"""
MAP = parse_map(TEXT)


def drawn(answer):
    return {artist.get_gid() for artist in plot(answer, Figure()).get_children()}


def test_a_picture_has_a_shade_for_each_kind_of_square():
    assert {"shade: safe", "shade: under fire", "shade: within a charge", "spots"} <= drawn(
        threats(MAP, "Vex")
    )
    assert {"shade: no cover", "shade: half cover (+2)"} <= drawn(cover(MAP, "J1"))
    assert "sight" in drawn(cover(MAP, "J1", "Vex"))


def test_the_terminal_marks_each_square():
    assert draw(threats_overlay(threats(MAP, "party"))).splitlines()[1].split()[-5:-1] == [
        "*1",
        "*1",
        "!1",
        "!1",
    ]
    assert draw(cover_overlay(cover(MAP, "J1"))).splitlines()[1].startswith("1 Vex+2  •")


def test_a_notebook_shows_the_picture_and_the_words():
    html = threats(MAP, "Vex")._repr_html_()
    assert "<img" in html and "&lt;b&gt;Lout can attack" in html and "<b>" not in html


def test_the_players_picture_is_that_of_the_map_without_its_secrets():
    secret = parse_map(TEXT + "Spy: at D1, side gang, hidden")
    for ask in (lambda map: threats(map, "Vex"), lambda map: cover(map, "Vex")):
        assert picture_bytes(ask(secret), players=True) == picture_bytes(ask(MAP), players=True)


def test_a_table_has_a_row_for_each_square():
    assert threats(MAP, "Vex").to_pandas().iloc[0].tolist() == ["F1", "", "<b>Lout", 1]
    assert cover(MAP, "J1").to_pandas().iloc[0].tolist() == ["A1", "half", 2]


def test_a_key_names_cover_as_the_rules_in_play_do():
    text = TEXT + "[walls]\nG1: east, arrow slit\n"
    map, own = parse_map(text), parse_map(text + "[map]\nrules: pf2e")
    reach = Pathfinder(map, rules="pf2e").reach("Vex")
    for thing in (own, reach, threats(map, "Vex", rules="pf2e")):
        shown = threats_overlay(thing) if hasattr(thing, "spots") else thing
        for key in (" ".join(legend(plot(thing, Figure()))), draw(shown)):
            assert "crates (difficult, standard cover)" in key
            assert "arrow slit, greater cover" in key
    assert "arrow slit, three-quarters cover" in legend(plot(map, Figure()))
