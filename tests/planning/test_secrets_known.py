"""Who knows the secrets, and what an answer says of them."""

import pickle

import pytest

from gridsim import GridsimError, NoRoute, Pathfinder, parse_map, report

SIDES = "[creatures]\nHero: at A1, side party\nLich: side undead\n"
LEGEND = "[legend]\nS: bookcase, door secret\nT: dart trap, damage 1d4\nP: pit trap, depth 10\n"


def finder(picture, who="Hero", rest="", **ruling):
    return Pathfinder(parse_map(f"[terrain]\n{picture}\n{LEGEND}{SIDES}{rest}"), who, **ruling)


WAYS = [
    ("..S..", "", "the bookcase at C1 (a secret door)"),
    (".....", "[walls]\nB1: east, hidden door", "the secret door between B1 and C1"),
    ("..#..", "[links]\nflue: from D1, to B1, secret", "the flue from B1 (a secret link)"),
]


@pytest.mark.parametrize(("picture", "rest", "way"), WAYS)
@pytest.mark.parametrize("question", ["route", "path", "plan", "options"])
def test_only_the_others_use_a_secret_way_and_the_gm_is_told(picture, rest, way, question):
    assert f"goes by {way}" in str(getattr(finder(picture, "Lich", rest), question)("A1", "E1"))
    with pytest.raises(NoRoute) as refused:
        getattr(finder(picture, "Hero", rest), question)("A1", "E1")
    assert (refused.value.reason, refused.value.needs) == (
        f"it does not know of {way}",
        "secret_doors",
    )


def test_a_shorter_way_that_it_does_not_know_is_told():
    route = finder("..S..\n.###.\n.....").route("Hero", "E1")
    assert route.feet == 40
    assert route.secrets == (
        "It does not know of the bookcase at C1 (a secret door), "
        "which would make it 1 turn, 20 ft.",
    )


def test_a_secret_that_makes_no_difference_is_not_told():
    for who in ("Hero", "Lich"):
        asked = finder(".....\n#S#T#", who)
        assert asked.route("A1", "E1").secrets == asked.path("A1", "E1").secrets == ()


@pytest.mark.parametrize("trap", "TP")
def test_the_players_walk_onto_a_trap_that_the_others_go_round(trap):
    picture = f"..{trap}..\n.###.\n....."
    walked = finder(picture, jumps="none").route("Hero", "E1")
    assert (walked.feet, walked.damage) == (20, 0)
    assert "walks onto" in walked.secrets[0] and "trap at C1" in walked.secrets[0]
    avoided = finder(picture, "Lich", jumps="none").route("A1", "E1")
    assert avoided.feet == 40 and "keeps clear of" in avoided.secrets[0]


def test_a_big_creature_springs_a_trap_with_any_of_its_squares_and_a_flier_springs_none():
    big = "Ox: at A3, side party, large\nOwl: side party, speed 0, fly speed 60"
    picture = "......\n######\n......\n...T.."
    assert "trap at D4" in finder(picture, "Ox", big).route("Ox", "E3").secrets[0]
    assert finder("..T..\n#####\n.....\n.....", "Owl", big).route("B1", "E1").secrets == ()


def test_odds_and_a_copy_of_a_path_still_tell():
    asked = finder("..T..")
    assert "dart trap" in str(asked.odds(asked.route("Hero", "E1")))
    assert "dart trap" in str(pickle.loads(pickle.dumps(asked.path("Hero", "E1"))))


def test_a_reach_says_what_it_owes_to_a_secret():
    assert "owes 3 squares" in str(finder("..S..", "Lich").reach("B1"))
    party = finder("..S..").reach("party")
    assert list(party) == ["A1", "B1"] and party.secrets == ()


def test_a_hidden_enemy_neither_bars_the_players_way_nor_bends_it():
    lurker = "Lurker: at C1, side undead, hidden"
    route = finder(".....", rest=lurker, avoid_attacks=True).route("Hero", "E1")
    assert (route.feet, route.opportunity_attacks) == (20, ())
    assert "Lurker (hidden at C1)" in route.secrets[0]
    with pytest.raises(NoRoute):
        finder(".....", rest=lurker, secret_doors=True).route("Hero", "E1")


def test_with_no_party_the_mover_is_the_players():
    map = parse_map(f"[terrain]\n..S..\n{LEGEND}[creatures]\nElf: at A1, side elves")
    with pytest.raises(NoRoute, match="does not know"):
        Pathfinder(map).route("Elf", "E1")
    told = parse_map(f"{map.to_text()}[map]\nplayers: dwarves")
    assert Pathfinder(told).route("Elf", "E1").feet == 20


def test_one_who_stands_in_a_secret_doorway_has_found_it():
    assert finder("..S..", "Pip", "Pip: at C1, side party").route("Pip", "E1").feet == 10
    with pytest.raises(GridsimError, match="does not know of the bookcase"):
        finder("..S..").route("C1", "B1")


def test_in_a_report_each_side_goes_by_what_it_knows():
    found = report(finder("..S..", rest="Imp: at E1, side undead, hidden").map)
    assert found.contact["Imp", "Hero"].round == 1
    assert found.contact["Hero", "Imp"].round is None
    assert "does not know of the bookcase" in found.contact.reasons[0]
    assert "Imp is hidden" in found.secrets[0]


def test_a_secret_room_is_not_reported_as_cut_off():
    assert not report(finder("..S..").map).fit.unreachable


def test_a_way_through_a_trapped_door_says_so():
    map = parse_map("[terrain]\n.D.\n[legend]\nD: trapped door")
    assert "the trapped door at B1, unawares" in str(Pathfinder(map).route("A1", "C1"))
