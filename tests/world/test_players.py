"""The players' version of a map."""

import random
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from gridsim import Creature, GridsimError, Pathfinder, parse_map
from gridsim.world.players import for_players
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import players_side
from tests.world.lairs import twins

PARTY = "[creatures]\nPip: at A2, side party\n"


def two(one, other, rest=""):
    one, other = (f", side {each}" * bool(each) for each in (one, other))
    return parse_map(f"[terrain]\n..\n[creatures]\nA: at A1{one}\nB: at B1{other}\n{rest}")


@pytest.mark.parametrize(
    ("sides", "side", "left"),
    [
        (("orcs", "Party"), None, ["B"]),
        (("orcs", "the PCs"), None, ["B"]),
        (("raiding party", "adventurers"), None, ["B"]),
        (("party", "elves", "[map]\nplayers: Elves"), None, ["B"]),
        (("party", "orcs"), "ORCS", ["B"]),
        (("party", "orcs, known"), None, ["A", "B"]),
        (("party", "heroes, hidden"), None, ["A"]),
        (("party", "heroes"), None, []),
        (("elves", "orcs"), None, []),
        (("", "elves"), None, []),
        (("", ""), None, []),
    ],
)
def test_whose_side_the_players_are(sides, side, left):
    assert [each.name for each in for_players(two(*sides), side).creatures] == left


def test_the_movers_side_is_the_last_resort():
    assert players_side(two("elves", "orcs"), Creature(side="orcs")) == "orcs"
    assert players_side(two("heroes", "orcs"), Creature(side="orcs")) == "heroes"


def known_rows(picture, rest=""):
    map = parse_map(f"[terrain]\n{picture}\n{rest}\n{PARTY}")
    known = for_players(map)
    assert parse_map(known.to_text()) == known
    return known, ["".join(known.legend[n].symbol for n in row) for row in known.floors[0].terrain]


VAULT = "..hhhhh\n..S~.Oh\n..h...h\n..hhhhh"
HEDGES = "[legend]\nS: door secret\nh: hedge, like #\nO: pillar, like #\n"


def test_a_secret_room_is_filled_with_the_wall_round_it():
    known, rows = known_rows(
        VAULT.replace("\n", "..\n") + "..", f"{HEDGES}[places]\nhoard: E3, known\ngate: A1, known"
    )
    assert rows == ["..hhhhh.."] * 4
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
    assert known_rows(f"{VAULT}\n..h.hhh", HEDGES + floors)[1][1::3] == ["..hhh", "..h.h"]


def test_thin_walls_and_links_in_a_secret_room_go_with_it():
    walls = "[walls]\nB1-B2: east\nB2: east, door secret\nC1: east, door\nC2: east\n"
    known, rows = known_rows("....\n....", f"{walls}[links]\nchute: from C1, to D2")
    assert rows == ["...."] * 2 and not known.links
    assert {x for wall in known.floors[0].walls for x, _ in wall.points} == {2}


@pytest.mark.parametrize("seed", range(40))
def test_hiding_rooms_takes_away_no_square_that_the_players_can_get_to(seed):
    dice = random.Random(seed)

    def picture(symbols):
        return "\n".join("." + "".join(dice.choices(symbols, k=6)) for _ in range(5))

    def feet(map, floor):
        there = floor in (each.name for each in map.floors)
        costs = Pathfinder(map, "Pip").costs("Pip", floor=floor) if there else np.empty((0, 0))
        return {at: feet for at, feet in np.ndenumerate(costs) if feet < np.inf}

    lines = (", ".join(f"{dice.uniform(1, 7)} {dice.uniform(0, 5)}" for _ in "ab") for _ in "abc")
    map = parse_map(
        f"[terrain]\n{picture('....###S_')}\n[terrain up]\n{picture('.##___')}\n"
        f"[floors]\nup: 5\n[legend]\nS: door secret\n{PARTY}[walls]\n"
        + "\n".join(f"line: {points}" for points in lines)
    )
    known = for_players(map)
    doors_only = as_it_seems(map)
    for floor in ("", "up"):
        assert feet(known, floor) == feet(doors_only, floor)


@pytest.mark.parametrize("seed", range(60))
def test_random_secrets_leave_no_trace(seed):
    plain, secret = map(parse_map, twins(seed))
    assert for_players(secret) == for_players(plain)
    assert parse_map(secret.to_text()) == secret != plain


def test_a_map_with_no_secrets_seems_itself_and_one_with_some_is_disguised_once():
    plain, secret = map(parse_map, twins(1))
    assert as_it_seems(plain) is plain
    assert as_it_seems(replace(secret, creatures=())).floors is as_it_seems(secret).floors


TRAP = "[legend]\nT: dart trap, like ., damage 1d4, secret\nr: planks, like .\n"


@pytest.mark.parametrize(
    ("picture", "legend", "seems"),
    [
        (".####\n..T..\n.####", TRAP, "....."),
        (".wwww\n.wTTw\n.wwww", TRAP, ".wwww"),
        (".~~~~\n.rTTr\n.~~~~", TRAP, ".rrrr"),
        (".~~~~\n.~T~~\n.~~~~", TRAP, ".~~~~"),
        (".####\n.+T+.\n.####", TRAP, ".+.+."),
        (".__..\n.TT..\n.__..", "[legend]\nT: hidden bridge, like .", ".__.."),
        (".##..\n.TT..\n.....", "[legend]\nT: hidden stairs, like .", "....."),
        (".....\n..T..\n.....", "[legend]\nT: statue, like #, secret", "....."),
        ("..#..\n..T..\n..#..", "[legend]\nT: spyhole, like #, secret", "..#.."),
        ("..#..\n..T..\n..#..", "[legend]\nT: bookcase, door open secret", "../.."),
    ],
)
def test_what_a_secret_square_passes_for(picture, legend, seems):
    assert known_rows(picture, legend)[1][1] == seems


@pytest.mark.parametrize(
    ("trap", "feet", "seems"),
    [
        ("like _, depth 10", "20 0 20", 20),
        ("like ., damage 1d6", "0 -10 0", 0),
        ("like ., damage 1d6", "0 5 10", 5),
        ("like ., damage 1d6", "0 5 0", 5),
    ],
)
def test_a_pit_is_covered_level_and_another_trap_keeps_its_height(trap, feet, seems):
    map = parse_map(f"[terrain]\n.T.\n[elevation]\n{feet}\n[legend]\nT: snare, {trap}, secret")
    assert for_players(map).heights[0, 0, 1] == seems


CELLAR = "[terrain]\n..S..\n[legend]\nS: door secret\n"


@pytest.mark.parametrize(
    ("rest", "seems"),
    [
        ("[places]\nEntrance: A1", "..#"),
        ("[places]\nentrance: A1\nstart: E1", "###.."),
        ("[places]\nstart: E1\n[creatures]\nPip: at A1, side party", "..#"),
        ("[creatures]\nPip: at A1, side party\nOdo: at E1, side party", "..#.."),
    ],
)
def test_where_the_players_are(rest, seems):
    assert for_players(parse_map(CELLAR + rest)).to_text().split()[1] == seems


@pytest.mark.parametrize(
    "rest",
    [
        "[creatures]\nLich: at A1, side undead",
        "[places]\nentrance: A1, secret",
        "[creatures]\nPip: at C1, side party",
    ],
)
def test_it_refuses_to_guess_which_side_of_a_secret_door_they_are_on(rest):
    with pytest.raises(GridsimError, match="side"):
        for_players(parse_map(CELLAR + rest))


def test_a_room_that_sticks_out_of_an_upper_floor_becomes_air():
    def house(upstairs):
        rest = f"[terrain up]\n{upstairs}\n[floors]\nup: 10\n[links]\nstairs: from A1, to B3@up"
        return known_rows("\n".join(["........"] * 5), f"{HEDGES}{rest}")[0]

    assert house("_\n######\n#.S..#\n######") == house("_\n###\n#.#\n###")


RED, GREEN = (255, 0, 0), (0, 255, 0)


@pytest.mark.parametrize(
    ("picture", "walls", "beyond"),
    [
        ("......", "line: 3 0, 3 4, door secret", lambda x, y: x >= 3),
        ("......", "line: 2.2 0, 4.2 4, door secret", lambda x, y: x > 2.3 + y / 2),
        ("...S..", "", lambda x, y: x >= 3),
    ],
)
def test_no_art_shows_from_behind_a_secret_door(picture, walls, beyond):
    y, x = (np.indices((4 * 24, 6 * 24)) + 0.5) / 24
    file = BytesIO()
    Image.fromarray(np.where(beyond(x, y)[..., None], RED, GREEN).astype(np.uint8)).save(
        file, "PNG"
    )
    rows = "\n".join([picture] * 4)
    map = parse_map(f"[terrain]\n{rows}\n{HEDGES}{PARTY}[walls]\n{walls}")
    known = for_players(replace(map, backdrop=file.getvalue()))
    art = np.asarray(Image.open(BytesIO(known.backdrop)))[..., :3]
    assert not (art == RED).all(axis=2).any()
    assert (art[~beyond(x + 0.2, y)] == GREEN).all()


@pytest.mark.parametrize(
    ("row", "rest", "seems"),
    [
        ("..S..", "", "....."),
        (".SSS.", "", "....."),
        (".SSS#", "", ".####"),
        ("..S..", "[walls]\nA2-E2: north, south", "..#.."),
    ],
)
def test_a_secret_door_in_open_floor_leaves_no_block_of_wall(row, rest, seems):
    rest += "\n[legend]\nS: secret door"
    assert known_rows(f".....\n{row}\n.....", rest)[1][1] == seems


@pytest.mark.parametrize(
    ("door", "twin"),
    [("Door (trapped)", "+"), ("trapped door, damage 2d6", "+"), ("Door (locked, trapped)", "L")],
)
def test_a_trapped_door_passes_for_one_with_no_trap(door, twin):
    rest = f"[legend]\nL: locked gate\nD: {door}"
    assert known_rows(".#.#.\n.L.D.", rest) == known_rows(f".#.#.\n.L.{twin}.", rest)
    assert "trap" not in known_rows(".#.\n.D.", rest)[0].to_text()


def test_a_trapped_door_borrows_no_name_from_a_secret_room():
    rest = "[legend]\nS: secret door\nL: locked vault gate\nD: locked door (trapped)"
    assert "vault" not in known_rows(".D.#.#.\n.#.S.L.", rest)[0].to_text()
