"""Terrain, heights and floors."""

import numpy as np
import pytest

from gridsim.base.errors import MapError
from gridsim.formats.text import parse_map
from gridsim.world import regions as joining
from gridsim.world.terrain import Surface


def drawn(text, floor=0):
    map = parse_map(text)
    return "|".join("".join(map.legend[i].symbol for i in row) for row in map.floors[floor].terrain)


def heights(text, floor=0):
    return parse_map(text).heights[floor].tolist()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (".#:\n~w^\n_+/", ".#:|~w^|_+/"),
        ("\n\n    .#.\n    ...\n\n", ".#.|..."),
        (". # .\n. . .", ".#.|..."),
        ("\t.\t#\t.\n\t.\t.\t.", ".#.|..."),
        ("...\n.\n..", "...|.##|..#"),
        ("..\n\n.:\n", "..|.:"),
        ("\u2026#", "...#"),
        ("  ###\n###.#\n#...#\n#####", "#####|###.#|#...#|#####"),
        ("### ###\n#.###.#\n#.....#\n#######", "#######|#.###.#|#.....#|#######"),
        ("  ####\n  ...#\n###..#\n######", "######|##...#|###..#|######"),
        ("[terrain]\n ####\n## .#\n#####\n[legend]\nblank: floor", "#####|## .#|#####"),
        ("[terrain]\n## ##\n#   #\n#####\n[legend]\nblank: floor", "## ##|#   #|#####"),
        ("[terrain]\n. .\n[legend]\nblank: floor", ". ."),
        ("[terrain]\n⛰️.\n..\n[legend]\n⛰️: peak, like #", "⛰.|.."),
        ("//..\n.//.\n//", "//..|.//.|//##"),
        ("// The hall\n//\n// is long\n//..  // a double door\n....", "//..|...."),
    ],
)
def test_pictures(text, rows):
    assert drawn(text) == rows


def test_short_rows_end_in_wall_even_when_the_wall_symbol_is_redefined():
    map = parse_map("[terrain]\n##\n#\n[legend]\n#: corridor")
    assert map.layer(lambda terrain: terrain.blocks)[0].tolist() == [[False, False], [False, True]]


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("####\n#. #\n####", "C2"),
        (".. ..\n.....", "C1"),
        ("....\n ...\n....", "A2"),
        ("## ##\n#...#\n#####", "C1"),
        ("#\t#\t#\n#\t\t#\n#\t#\t#", "B2"),
    ],
)
def test_a_blank_inside_offers_both_legend_lines(text, square):
    with pytest.raises(MapError, match=f'{square} .*"blank: floor" or "blank: rock, like #"'):
        parse_map(text)


def test_regions_agree_with_networkx():
    import networkx

    for seed in range(20):
        mask = np.random.default_rng(seed).random((15, 15)) < 0.6
        graph = networkx.grid_2d_graph(15, 15).subgraph(map(tuple, np.argwhere(mask).tolist()))
        regions = joining.regions(mask)
        numbers = [{regions[s] for s in part} for part in networkx.connected_components(graph)]
        assert all(len(each) == 1 for each in numbers)
        assert len(set().union(*numbers)) == len(numbers)


@pytest.mark.parametrize(
    ("more", "feet"),
    [
        ("", [[0, 0, 0], [0, 0, 0]]),
        ("[levels]\n.1#\n9_2", [[0, 5, 0], [45, 0, 10]]),
        ("[levels]\n  1 2\n  3 4 5 // a ledge", [[5, 10, 0], [15, 20, 25]]),
        ("[elevation]\n-3 +7 #\n10.0\t_\t4ft", [[-3, 7, 0], [10, 0, 4]]),
        ("[elevation]\n1, 2,\n\u22124;;6 ft;", [[1, 2, 0], [-4, 0, 6]]),
        ("[elevation]\n1\t2\t\n4\t\t6", [[1, 2, 0], [4, 0, 6]]),
        ("[heights]\nB2-A1: 10\nA1: -5 ft", [[-5, 10, 0], [10, 10, 0]]),
        ("[heights]\nA1-C1: 0 to 5 east\nA2-C2: 0 to 20 west", [[0, 3, 5], [20, 10, 0]]),
        ("[heights]\nA1-A2: 5 to 9 north\n[levels]\n111\n111", [[9, 5, 5], [5, 5, 5]]),
    ],
)
def test_heights(more, feet):
    assert heights(f"[terrain]\n..#\n._.\n{more}") == feet


GROUND = "[terrain]\n....\n....\n....\n"


def test_upper_floors_are_open_air_where_nothing_is_drawn():
    assert drawn(GROUND + "[terrain a]\n  .\n\n_.\n[floors]\na: 10", 1) == "__._|____|_.__"


def test_upper_floors_share_the_first_floors_indent():
    assert drawn("[terrain]\n  ...\n[terrain a]\n   .\n[floors]\na: 10", 1) == "_._"


def test_a_wall_upstairs_stands_on_its_floors_lowest_square():
    assert heights(GROUND + "[terrain a]\n#..\n[levels a]\n#32", 1)[0][:3] == [10, 15, 10]


def test_blocks_can_give_an_upper_floor_all_its_heights():
    text = GROUND + "[terrain top-deck]\n..#\n[heights]\nA1-B1@Top-Deck: 10 to 15 east"
    assert heights(text, 1)[0][:3] == [10, 15, 10]


def test_floors_out_of_order_are_sorted():
    map = parse_map(
        GROUND + "[terrain roof]\n.\n[terrain loft]\n..\n[floors]\nroof: 20\nloft: 10\n"
        "[places]\nnest: A1@roof"
    )
    assert [floor.name for floor in map.floors] == ["", "loft", "roof"]
    assert map.height_at(map.locate("nest")) == 20


def test_air_upstairs_outlives_a_redefined_symbol():
    map = parse_map(GROUND + "[terrain a]\n_.\n[floors]\na: 10\n[legend]\n_: rug")
    assert map.terrain_at(map.locate("A1@a")).surface is Surface.AIR
