"""Shoves and forced movement on small drawn maps."""

import json
import random

import pytest
from pytest import approx

from gridsim import Creature, GridsimError, forced_move, parse_map, report, shove
from gridsim.rules.sets.loading import RULE_SETS
from gridsim.world.squares import COMPASS, Square


def drawn(terrain, levels="", more=""):
    heights = "[levels]\n" + "\n".join(levels.split()) if levels else ""
    return parse_map("[terrain]\n" + "\n".join(terrain.split()) + f"\n{heights}\n{more}")


def creatures(*lines):
    return "[creatures]\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("terrain", "levels", "more", "square", "stopped_by"),
    [
        (".::w.", "", "", "D1", ""),
        ("..", "", "", "B1", "the edge of the map"),
        ("..#.", "", "", "B1", "the wall at C1"),
        ("./+.", "", "", "B1", "the closed door at C1"),
        ("....", "0124", "", "C1", "higher ground at D1"),
        ("....", "3210", "", "D1", ""),
        ("....", "", "[walls]\nB1: east", "B1", "a wall"),
        ("....", "", "[walls]\nB1: east, door locked", "B1", "a locked door"),
        ("....", "", "[walls]\nB1: east, door open", "D1", ""),
        ("....", "", "[walls]\nB1: east, railing", "B1", "a wall"),
        ("....", "", "[walls]\nB1: east, curtain\nC1: east, one way", "D1", ""),
        ("....", "", "[walls]\nB1: east, one way west", "B1", "a wall"),
        ("....", "", creatures("Ogre: at C1"), "B1", "Ogre"),
    ],
)
def test_what_stops_15_ft_east(terrain, levels, more, square, stopped_by):
    push = forced_move(drawn(terrain, levels, more), "A1", "east", 15)
    assert (push.square, push.stopped_by, push.fall_chance) == (square, stopped_by, 0)


def test_corners():
    assert forced_move(drawn(".# .."), "A1", "SE").stopped_by == "the wall at B1"
    assert forced_move(drawn(".. ..", "02 00"), "A1", "SE").stopped_by == "higher ground at B1"
    assert forced_move(drawn("._ ..", more=creatures("X: at A2")), "A1", "SE").square == "B2"


@pytest.mark.parametrize(
    ("diagonals", "squares"),
    [("flat", [1, 2, 3, 4]), ("alternating", [1, 1, 2, 3]), ("exact", [1, 1, 2, 2])],
)
def test_diagonal_distance(diagonals, squares):
    field = drawn("..... " * 5, more=f"[map]\ndiagonals: {diagonals}")
    pushes = [forced_move(field, "A1", "south-east", feet) for feet in (5, 10, 15, 20)]
    assert [len(push.outcomes[0].squares) - 1 for push in pushes] == squares


@pytest.mark.parametrize(
    ("rules", "terrain", "more", "fall", "damage"),
    [
        ("house", "...", "", 30, 10.5),
        ("house", ".~.", "", 30, 10.5),
        ("house", "._.", "", None, 0),
        ("house", ".p.", "p: pit, like _, depth 20, damage 1d4", 50, 20),
        ("house", ".s.", "s: spikes, damage 2d6", 30, 17.5),
        ("5e-2024", ".~.", "", 30, 0.3 * 5 + 0.7 * 10.5),
        ("5e-2024", ".s.", "s: snow, depth 10", 30, 10.5),
        ("pf2e", "...", "", 30, 15),
        ("pf2e", ".~.", "", 30, 10),
        ("pf2e", ".s.", "s: snow, depth 40", 30, 5),
    ],
)
def test_a_fall_ends_the_push(rules, terrain, more, fall, damage):
    ledge = drawn(terrain, "600", f"[map]\ncliff: impossible\n[legend]\n{more}")
    push = forced_move(ledge, "A1", "e", 10, rules)
    assert (push.square, push.fall, push.fall_chance) == ("B1", fall, 1)
    assert push.damage == approx(damage)
    assert push.outcomes[-1].prone == (damage > 0)


PIT = "[legend]\nP: pit, like _, depth 20, damage 4d6\n"


def test_a_spiked_pit_does_the_same_however_it_is_asked():
    yard = drawn("..PPP.", more=PIT)
    assert forced_move(yard, "B1", "east", 10).damage == 21
    assert shove(yard, Creature(at=Square(0, 0), athletics=20), "B1").damage == 21
    (ledge,) = report(yard, only="ledges").to_dict()["ledges"]
    assert (ledge["damage"], ledge["squares"]) == (21, ["B1", "F1"])


def test_a_push_along_a_pits_floor_ends_at_its_side():
    push = forced_move(drawn(".PP.", more=PIT), "B1", "east", 15)
    assert (push.square, push.stopped_by) == ("C1", "higher ground at D1")
    assert (push.fall_chance, push.damage) == (0, 14)


def test_a_pits_floor_is_out_of_reach_of_its_rim():
    yard = drawn(".PPP", more=PIT)
    assert shove(yard, "B1", "C1").square == "D1"
    with pytest.raises(GridsimError, match="not within reach"):
        shove(yard, "A1", "B1")


def test_a_big_creature_is_not_hurt_by_what_it_overhangs():
    yard = drawn("..PP ..PP", more=PIT + creatures("Ogre: at A1, size large"))
    assert [forced_move(yard, "Ogre", "east", feet).damage for feet in (5, 10)] == [0, 21]


def test_a_fall_from_a_cliff_ends_on_a_bridge_below():
    gorge = drawn("..", "80", "[terrain bridge]\n_.\n[floors]\nbridge: 20")
    push = forced_move(gorge, "A1", "east")
    assert (push.square, push.fall) == ("B1@bridge", 20)


def test_every_hazard_crossed_hurts():
    coals = drawn(".cc.", more="[legend]\nc: coals, damage 1d6")
    push = forced_move(coals, "A1", "east", 15)
    assert (push.square, push.damage, push.outcomes[0].prone) == ("D1", 7, False)


def test_a_flier_stays_aloft_unless_it_is_prone():
    chasm = drawn(".__")
    bat = forced_move(chasm, Creature(at=Square(0, 0), fly_speed=30), "east", 10)
    assert (bat.square, bat.fall_chance) == ("C1", 0)
    assert forced_move(chasm, Creature(at=Square(0, 0), fly_speed=30, prone=True), "e").fall is None


def test_falling_on_someone():
    push = forced_move(drawn("..", "40", creatures("Odo: at B1")), "A1", "east")
    assert (push.square, push.fall) == ("B1", 20)
    assert "where Odo is" in str(push)


def test_a_large_creature_falls_only_with_no_ground_under_it():
    ledge = drawn("..... .....", "44000 44000", creatures("Ogre: at A1, size large"))
    assert forced_move(ledge, "Ogre", "east", 5).fall == 0
    push = forced_move(ledge, "B2", "east", 15)
    assert (push.target, push.square, push.fall) == ("Ogre", "C1", 20)


@pytest.mark.parametrize(
    ("terrain", "more", "stopped_by"),
    [
        ("... ..#", "", "the wall at C2"),
        ("... ...", "[walls]\nC1: south", "a wall"),
        (".. ..", "", "the edge of the map"),
    ],
)
def test_anything_in_a_large_creatures_way_stops_it(terrain, more, stopped_by):
    room = drawn(terrain, more=creatures("Ogre: at A1, size large") + more)
    assert forced_move(room, "Ogre", "east").stopped_by == stopped_by


def test_a_bridge():
    gorge = drawn(".~. .~. .~.", "606 606 606", "[terrain bridge]\n___\n_._\n[floors]\nbridge: 30")
    assert forced_move(gorge, "A2", "east", 10).outcomes[0].squares == ("A2", "B2@bridge", "C2")
    assert forced_move(gorge, "B1", "south", 10).outcomes[0].squares == ("B1", "B2", "B3")
    off = forced_move(gorge, "B2@bridge", "north", rules="pf2e")
    assert (off.square, off.fall, off.outcomes[-1].damage) == ("B1", 30, 10)


def test_stairs_and_storeys():
    floors = "[terrain first]\n__..\n[terrain second]\n__._\n[floors]\nfirst: 10\nsecond: 20"
    tower = drawn("...#", "0100", floors)
    assert forced_move(tower, "C1@second", "east").square == "D1@first"
    assert forced_move(tower, "C1@second", "west").fall == 15
    assert forced_move(tower, "C1@first", "west").outcomes[0].squares == ("C1@first", "B1")
    stairs = drawn("..#", "010", "[terrain up]\n__.\n[floors]\nup: 10")
    assert forced_move(stairs, "A1", "east", 10).square == "C1@up"


DUEL = creatures("Brakka: at A1, athletics +9, strength 16", "Orc: at B1, fortitude +7, reflex +9")


@pytest.mark.parametrize(("rules", "chance"), [("house", 0.835), ("5e-2024", 0.6)])
def test_a_shove_off_a_ledge(rules, chance):
    push = shove(drawn("...", "440", DUEL), "Brakka", "orc", rules)
    assert (push.direction, push.square, push.fall) == ("east", "C1", 20)
    assert (push.chance, push.fall_chance, push.damage) == approx((chance, chance, chance * 7))
    assert [each.square for each in push.outcomes] == ["C1", "B1"]


def test_only_a_critical_shove_reaches_the_edge_and_it_may_be_grabbed():
    push = shove(drawn("....", "4440", DUEL), "Brakka", "Orc", "pf2e")
    assert [(e.chance, e.square, e.hanging, e.damage, e.shover_prone) for e in push.outcomes] == [
        (0.075, "C1", True, 0, False),
        (0.075, "D1", False, 10, False),
        (0.5, "C1", False, 0, False),
        (0.3, "B1", False, 0, False),
        (0.05, "B1", False, 0, True),
    ]


def test_the_edge_has_its_own_dc_and_needs_a_hand():
    ledge = drawn(".r.", "440", DUEL + "[legend]\nr: roots, cliff 15")
    assert forced_move(ledge, "Orc", "east", rules="pf2e").fall_chance == 0.25
    assert forced_move(ledge, "Orc", "east", rules="pf2e", hands_full=True).fall_chance == 0.75
    assert shove(ledge, "Brakka", "Orc", "pf2e", attack=2).chance == 0.4


def test_no_one_grabs_an_edge_to_spare_a_harmless_fall():
    assert forced_move(drawn(".~", "20"), "A1", "east", rules="pf2e").fall_chance == 1


@pytest.mark.parametrize(
    ("shover", "direction"),
    [
        ("at A1", "southeast"),
        ("at C1", "south"),
        ("at D3", "west"),
        ("at A4", "northeast"),
        ("at D1, size large", "west"),
        ("at E2, reach 10", "west"),
    ],
)
def test_the_push_is_straight_away_from_the_shover(shover, direction):
    field = drawn("..... " * 5, more=creatures(f"A: {shover}", "B: at B2, size large"))
    assert shove(field, "A", "B").direction == direction


@pytest.mark.parametrize(
    ("terrain", "levels", "more"),
    [
        ("....", "", creatures("A: at A1", "B: at C1")),
        ("...", "022", creatures("A: at A1", "B: at B1")),
        ("...", "", creatures("A: at A1", "B: at B1") + "[walls]\nA1: east"),
        (".#..", "", creatures("A: at A1, reach 10", "B: at C1")),
        (
            "...",
            "",
            creatures("A: at A1, reach 10", "B: at B1@up") + "[terrain up]\n...\n[floors]\nup: 10",
        ),
    ],
)
def test_out_of_reach_takes_a_direction(terrain, levels, more):
    room = drawn(terrain, levels, more)
    with pytest.raises(GridsimError, match="not within reach"):
        shove(room, "A", "B")
    assert "supposes that it gets there" in str(shove(room, "A", "B", direction="east"))


def test_too_large_a_target_stays():
    field = drawn(".... " * 3, more=creatures("A: at D1", "B: at A1, size huge"))
    push = shove(field, "A", "B")
    assert (push.chance, push.square) == (0, "A1")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda room: shove(room, "Brakka", "Brakka"), "itself"),
        (lambda room: shove(room, "Braka", "Orc"), 'Did you mean "Brakka"'),
        (lambda room: forced_move(room, "Orc", "nort"), 'Did you mean "north"'),
        (lambda room: forced_move(room, "Orc", "e", -5), "feet must be"),
        (lambda room: forced_move(room, "C1", "e"), "wall"),
        (lambda room: forced_move(room, "D1", "e"), "chasm"),
        (lambda room: forced_move(room, Creature(), "e"), "not on the map"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(GridsimError, match=message):
        ask(drawn("..#_", more=DUEL))


@pytest.mark.parametrize("seed", range(30))
def test_mirroring_changes_nothing_and_the_chances_add_up(seed):
    dice = random.Random(seed)
    span = dice.choice([1, 1, 2])
    rows = [[dice.choice("......#_~c") for _ in range(6 + span)] for _ in range(6 + span)]
    levels = [[dice.choice("334440") for _ in row] for row in rows]
    for row in rows[3 : 3 + span]:
        row[3 : 3 + span] = "." * span
    more = "[legend]\nc: coals, damage 1d6\n" + creatures(
        f"X: at D4, size {'large' if span > 1 else 'small'}"
    )
    maps = [
        drawn(*(" ".join("".join(row[::way]) for row in grid) for grid in (rows, levels)), more)
        for way in (1, -1)
    ]
    for direction in range(8):
        rules = dice.choice(RULE_SETS)
        one, other = (
            shove(map, Creature(athletics=8), "X", rules, COMPASS[heading])
            for map, heading in zip(maps, (direction, -direction), strict=True)
        )
        assert sum(each.chance for each in one.outcomes) == approx(1)
        assert [(e.chance, e.feet, e.fall, e.damage) for e in one.outcomes] == [
            (e.chance, e.feet, e.fall, e.damage) for e in other.outcomes
        ]
        assert json.loads(json.dumps(one.to_dict()))["target"] == "X"


def test_a_big_creature_takes_the_hazard_that_is_worst_on_average():
    more = (
        creatures("Ogre: at A1, size large") + "[legend]\na: ash, damage 2d4\nb: blade, damage 1d20"
    )
    assert forced_move(drawn("..a ..b", "", more), "Ogre", "east").damage == 10.5
