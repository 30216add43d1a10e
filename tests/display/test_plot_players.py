import random
from dataclasses import replace

import numpy as np
import pytest

from gridsim import GridsimError, Pathfinder, parse_map
from gridsim.display.plotting import picture_bytes
from gridsim.display.table import table_pdf, table_png
from gridsim.world.players import for_players
from tests.display.pictures import drawn, legend, shaded, words

PICTURE = "...h....\n...{}....\n...h....\n........\n........\n"
PARTY = "[creatures]\nPip: at A2, side party\n"
SECRET = parse_map(
    f"Lair\nThe lich waits.\n[terrain]\n{PICTURE.format('S')}"
    "[legend]\nS: bookcase, door secret\nh: hedge, like #\n"
    "[walls]\nA4-B4: south\nC4: south, door secret\nD4-G4: south\n"
    "[creatures]\nLich: at C3, side undead\nPip: at A2, side party\n"
)
KNOWN = parse_map(
    f"Lair\n[terrain]\n{PICTURE.format('h')}[legend]\nh: hedge, like #\n"
    f"[walls]\nA4-G4: south\n{PARTY}"
)


@pytest.mark.parametrize(
    "save",
    [
        picture_bytes,
        lambda thing, **options: picture_bytes(thing, "pdf", **options),
        table_png,
        table_pdf,
    ],
)
def test_the_file_is_that_of_a_map_with_no_secrets(save):
    assert save(SECRET, players=True) == save(KNOWN) != save(SECRET)


def test_the_players_map_names_no_secret():
    text = for_players(SECRET).to_text().casefold()
    assert not [word for word in ("lich", "undead", "secret", "bookcase") if word in text]
    assert parse_map(for_players(SECRET).to_text()) == for_players(SECRET)


@pytest.mark.parametrize(
    ("sides", "side", "left"),
    [
        (("orcs", "Party"), None, ["B"]),
        (("elves", "orcs"), None, ["A"]),
        (("party", "orcs"), "ORCS", ["B"]),
        (("", "elves"), None, ["B"]),
        (("", ""), None, ["A", "B"]),
    ],
)
def test_whose_side_the_players_are(sides, side, left):
    one, other = (f", side {each}" * bool(each) for each in sides)
    map = parse_map(f"[terrain]\n..\n[creatures]\nA: at A1{one}\nB: at B1{other}")
    assert [each.name for each in for_players(map, side).creatures] == left


def test_a_reach_has_no_gap_for_an_enemy_and_no_way_through_a_secret_door():
    reach = Pathfinder(SECRET, "Pip").reach("Pip")
    assert "C3" not in reach and "D2" in reach
    assert shaded(drawn(reach, players=True), "walk") == set(Pathfinder(KNOWN).reach("Pip"))


def test_a_route_tells_of_no_attack():
    finder = Pathfinder(SECRET, "Pip")
    route = finder.route("B3", "A1")
    assert "provokes Lich" in words(drawn(route))
    for answer in (route, finder.options("B3", "A1"), finder.odds(route), finder.path("B3", "A1")):
        ax = drawn(answer, players=True)
        said = " ".join(words(ax) + legend(ax))
        assert not [word for word in ("Lich", "undead", "attack", "secret") if word in said]


def test_the_movers_side_is_the_one_shown():
    ax = drawn(Pathfinder(SECRET, "Lich").route("Lich", "C1"), players=True)
    assert "Lich" in words(ax) and "Pip" not in words(ax)


def test_an_answer_that_would_betray_a_secret_door_is_refused():
    finder = Pathfinder(SECRET, "Pip")
    for answer in (finder.route("C2", "E2"), finder.route("Pip", "C5"), finder.path("Pip", "C5")):
        with pytest.raises(GridsimError, match="for_players"):
            drawn(answer, players=True)
    with pytest.raises(GridsimError, match="for_players"):
        drawn(finder.costs("Pip"), map=SECRET, players=True)


def known_rows(picture, rest=""):
    map = parse_map(f"[terrain]\n{picture}\n{rest}\n{PARTY}")
    known = for_players(map)
    assert parse_map(known.to_text()) == known
    return known, ["".join(known.legend[n].symbol for n in row) for row in known.floors[0].terrain]


VAULT = "..hhhhh\n..S~.Oh\n..h...h\n..hhhhh"
HEDGES = "[legend]\nS: door secret\nh: hedge, like #\nO: pillar, like #\n"


def test_a_secret_room_is_filled_with_the_wall_round_it():
    known, rows = known_rows(VAULT, f"{HEDGES}[places]\nhoard: E3\ngate: A1")
    assert rows == ["..hhhhh"] * 4
    assert list(known.places) == ["gate"]


@pytest.mark.parametrize(
    ("picture", "rest"),
    [
        (VAULT.replace("h...h", "+...h"), ""),
        (VAULT, "[links]\ndrain: from A1, to E3"),
        (VAULT, "[terrain roof]\n_......\n_..._..\n[floors]\nroof: 10"),
    ],
)
def test_a_room_with_another_way_in_stays(picture, rest):
    assert known_rows(picture, HEDGES + rest)[1][1] == "..h~.Oh"


def test_a_bridge_elsewhere_is_no_way_in_and_a_sealed_room_is_no_secret():
    floors = "[terrain bridge]\n..\n[floors]\nbridge: 10"
    assert known_rows(f"{VAULT}\n..h.hhh", HEDGES + floors)[1][1::3] == ["..hhhhh", "..h.hhh"]


def test_thin_walls_and_links_in_a_secret_room_go_with_it():
    walls = "[walls]\nB1-B2: east\nB2: east, door secret\nC1: east, door\nC2: east\n"
    known, rows = known_rows("....\n....", f"{walls}[links]\nchute: from C1, to D2")
    assert rows == ["..##"] * 2 and not known.links
    assert {x for wall in known.floors[0].walls for x, _ in wall.points} == {2}


def test_an_answer_inside_a_secret_room_is_refused():
    finder = Pathfinder(parse_map(f"[terrain]\n{VAULT}\n{HEDGES}{PARTY}"))
    for answer in (finder.route("D3", "F3"), finder.path("D3", "F3"), finder.reach("D3")):
        with pytest.raises(GridsimError, match="behind a secret door"):
            drawn(answer, players=True)


@pytest.mark.parametrize("seed", range(40))
def test_hiding_rooms_takes_away_no_square_that_the_players_can_get_to(seed):
    dice = random.Random(seed)

    def picture(symbols):
        return "\n".join("." + "".join(dice.choices(symbols, k=6)) for _ in range(5))

    lines = (", ".join(f"{dice.uniform(1, 7)} {dice.uniform(0, 5)}" for _ in "ab") for _ in "abc")
    map = parse_map(
        f"[terrain]\n{picture('....###S_')}\n[terrain up]\n{picture('.##___')}\n"
        f"[floors]\nup: 5\n[legend]\nS: door secret\n{PARTY}[walls]\n"
        + "\n".join(f"line: {points}" for points in lines)
    )
    known = for_players(map)
    doors_only = replace(for_players(replace(map, creatures=())), creatures=map.creatures)
    for floor in ("", "up"):
        costs = (Pathfinder(each, "Pip").costs("Pip", floor=floor) for each in (known, doors_only))
        assert np.array_equal(*costs)
