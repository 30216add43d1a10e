"""Threats: drawn maps with their answers, and random ones against putting a creature there."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gridsim import Creature, Pathfinder, QueryError, SquareError, parse_map, play, threats
from gridsim.planning.attacking import Attacker
from gridsim.planning.journey import Journey
from gridsim.planning.routing import best_route
from gridsim.tactics.attacks import can_shoot
from gridsim.tactics.moves import Moves
from gridsim.world.sight.spaces import space_of
from tests.tactics.fields import field


def drawn(picture, *lines, hero="A1", foe=None):
    rows = picture.split()
    foe = foe or f"{chr(64 + len(rows[0]))}1"
    creatures = [f"Hero: side party, at {hero}", f"Foe: side foes, at {foe}"]
    return parse_map("\n".join(["[terrain]", *rows, "[creatures]", *creatures, *lines]))


def by(found, way="melee", name="Foe"):
    return " ".join(at for at, threat in found.squares.items() if name in getattr(threat, way))


LANE = "." * 16


@pytest.mark.parametrize(
    ("map", "wishes", "nearest"),
    [
        (drawn(LANE), {}, "I1"),
        (drawn(LANE, foe="P1, reach 10"), {}, "H1"),
        (drawn(LANE, foe="P1, prone"), {}, "L1"),
        (drawn(LANE, foe="P1, bonus dash"), {}, "C1"),
        (drawn(LANE, foe="P1, aggressive"), {}, "C1"),
        (drawn(LANE, foe="P1, speed 10, teleport 30"), {}, "G1"),
        (drawn(LANE, foe="P1, speed 25"), {"rules": "pf2e"}, "E1"),
        (drawn(LANE, foe="P1, speed 25"), {"rules": "pf2e", "actions": 1}, "O1"),
        (drawn("...........+.+.."), {}, "L1"),  # the second door would take its action
        (drawn(LANE, "[walls]\nM1: east, stuck door"), {"risk": 1}, "N1"),
        (drawn(".............b..", "[legend]\nb: beam, balance 15"), {}, "N1"),
        (drawn(".............b..", "[legend]\nb: beam, balance 15"), {"risk": 1}, "I1"),
        (drawn("..........____..", foe="P1, fly 30"), {}, "I1"),
        (drawn(LANE, "Pal: side party, at M1"), {}, "M1"),
    ],
)
def test_how_far_a_charge_goes(map, wishes, nearest):
    assert by(threats(map, "Hero", **wishes)).split()[0] == nearest


def test_a_creature_is_told_its_own_danger_first_and_each_enemy_once():
    shots = "[terrain]\n" + "." * 20 + "\n[creatures]\nHero: at A1, side a, range 120\n"
    shots += "Foe: at T1, side b, range 120"
    text = str(threats(parse_map(shots), "Hero"))
    assert text.startswith("Where it stands, Hero can be shot by Foe.\n")
    assert "under the same threats as now" in text and "Foe can shoot" not in text


def test_a_side_is_lifted_off_the_map():
    found = threats(drawn(LANE, "Pal: side party, at M1"), "PARTY")
    assert by(found).split()[0] == "I1"
    assert found.spots == ()
    assert str(found).splitlines() == [
        "Next turn Foe can attack 7 squares in melee. 8 are safe.",
        "Where it stands, Hero cannot be attacked.",
        "Where it stands, Pal can be reached by Foe.",
    ]


def test_whoever_holds_a_corridor_faces_only_the_first_in_line():
    found = threats(drawn(LANE, "First: side foes, at O1"), "Hero")
    assert (found.squares["N1"].melee, found.squares["M1"].melee) == (["First"], ["Foe", "First"])


def test_it_steps_out_to_shoot():
    def under_fire(speed):
        map = drawn("......#. ......#. ........", foe=f"H1, range 80, speed {speed}")
        return by(threats(map, "Hero"), "ranged").split()

    assert ("A2" in under_fire(0), "A2" in under_fire(10)) == (False, True)


@pytest.mark.parametrize(
    ("foe", "rules", "reached"),
    [
        ("F1, speed 10", "house", True),
        ("F1, speed 10, no hands", "house", False),
        ("F1, speed 10", "pf2e", True),
        ("F1, speed 5", "pf2e", False),  # two Strides and the door leave no action
    ],
)
def test_it_opens_a_thin_door_to_strike_whoever_is_behind_it(foe, rules, reached):
    found = threats(drawn("......", "[walls]\nC1: east, door", foe=foe), "Hero", rules=rules)
    assert ("C1" in found.squares) == reached


@pytest.mark.parametrize("rules", ["house", "pf2e"])
def test_a_route_a_spot_and_play_open_that_door_too(rules):
    map = drawn("......", "[walls]\nC1: east, door", hero="C1, hold", foe="F1")
    route = Pathfinder(map, rules=rules).route("Foe", "Hero")
    assert (route.turns, route.feet, route.steps[-1].kind) == (1, 10, "door")
    assert "open the door" in str(route)
    best = threats(map, "Foe", rules=rules).spots[0]
    assert best.text.startswith("D1: opens the door and attacks Hero")
    found = play(map, runs=2, rounds=2, order=["Foe", "Hero"], rules=rules)
    assert [list(each) for each in found.attacks_by.values()] == [[1, 1], [1, 1]]
    assert "opens the closed door between C1 and D1 and attacks Hero." in str(found)


def test_one_too_big_for_a_door_still_strikes_through_it():
    walls = "[walls]\nC1-C3: east\nC2: east, door"
    map = drawn("....... " * 3, walls, hero="C2", foe="E1, huge, reach 10, range 30")
    assert threats(map, "Hero").standing["Hero"] == (["Foe"], ["Foe"])
    assert play(map, runs=2, rounds=1).attacks_by["Foe"][0] == 1


def test_a_stuck_door_is_forced_before_the_fight_starts():
    map = drawn("....", "[walls]\nC1: east, stuck door", hero="C1, hold")
    assert "C1" not in threats(map, "Hero", risk=1).squares  # it takes the action
    assert Pathfinder(map).route("Foe", "Hero", risk=1).chance == pytest.approx(0.3)
    first, *_, last = play(map, runs=40, seed=1).attacks_by["Foe"]
    assert first == 0 < last


@pytest.mark.parametrize(
    ("more", "foe", "melee", "ranged"),
    [
        ("[areas]\nfog cloud: C1", "F1", "E1", "D1 E1"),
        ("[areas]\ndarkness: E1", "F1", "E1", ""),
        ("[areas]\ndarkness: F1", "F1", "E1", ""),
        ("[areas]\nfog cloud: C1", "F1, fly 5, altitude 60", "", "A1 B1 D1 E1 F1"),
        ("[areas]\nwall of force: D1", "F1, reach 15", "E1", "E1"),
        ("[walls]\nE1: east, wall of force", "F1", "", ""),
        ("[walls]\nE1: east, window", "F1", "", "A1 B1 C1 D1 E1"),
    ],
)
def test_fog_stops_shots_and_a_wall_of_force_every_attack(more, foe, melee, ranged):
    found = threats(drawn("......", more, foe=f"{foe}, speed 0, range 90"), "Hero")
    assert (by(found), by(found, "ranged")) == (melee, ranged)


def test_the_best_spot_shoots_from_cover_out_of_reach():
    picture = "..c..........___. ..c..........___. .............___."
    map = drawn(picture, "[legend]\nc: crates", hero="A3, range 80", foe="Q2, strength 3")
    found = threats(map, "Hero")
    assert found.spots[0].text == "A2: shoots Foe, behind half cover, and no one can reach it."
    assert {spot.square for spot in found.spots} == set(Pathfinder(map).reach("Hero"))


def test_spots_go_by_attack_then_threats_then_cover():
    map = drawn(
        "........ .c..#... ...c.... ........",
        "Bow: side foes, at H4, range 30, speed 5\n[legend]\nc: crates",
        foe="H1, speed 5",
    )
    names = ["none", "half", "three-quarters", "total"]
    ranks = [
        (not spot.strikes, len({*spot.melee, *spot.ranged}), -names.index(spot.cover))
        for spot in threats(map, "Hero").spots
    ]
    assert ranks == sorted(ranks)
    assert all(len({rank[part] for rank in ranks}) > 1 for part in range(3))


def test_a_spot_that_takes_every_action_has_no_attack():
    spots = {s.square: s for s in threats(drawn(LANE), "Hero", rules="pf2e").spots}
    assert spots["O1"].strikes == ()
    assert threats(drawn("." * 14), "Hero", rules="pf2e").spots[0].strikes == ("Foe",)
    assert not any(spot.strikes for spot in threats(drawn("." * 14), "Hero", dash=True).spots)


@pytest.mark.parametrize(("foe", "reached"), [("E1", []), ("E1, fly 60", ["Foe"])])
def test_only_a_flier_reaches_a_flier(foe, reached):
    found = threats(drawn(".....", hero="A1, fly 5, altitude 30", foe=foe), "Hero")
    assert found.standing["Hero"].melee == reached
    assert {spot.melee for spot in found.spots} == {tuple(reached)}


def test_secrets_are_told_to_the_gm_alone():
    map = drawn("......", "Spy: side foes, at F1, hidden\n[walls]\nC1: east, secret door", foe="E1")
    found = threats(map, "Hero")
    assert found.squares["B1"].melee == ["Foe", "Spy"]
    assert found.secrets == (
        "Secret: this counts Spy, hidden from the players.",
        "Secret: some threats to 3 squares come by a secret way.",
    )
    assert found.for_players().to_dict()["squares"] == {}
    with pytest.raises(QueryError, match="hidden from the players"):
        threats(map, "Spy").for_players()


def test_who_is_left_out_is_said():
    found = threats(
        drawn(LANE, "Late: side foes, at C1, enters 3", foe="P1, incapacitated"), "Hero"
    )
    assert str(found).splitlines() == [
        "No one threatens Hero: no enemy on the map can attack.",
        "Not counted: Foe (incapacitated) and Late (enters in round 3).",
    ]


def test_an_unknown_name_is_refused():
    with pytest.raises(SquareError, match=r'no creature or side "\w+"\. Did you mean "party"'):
        threats(drawn(LANE), "partty")


TRAITS = [
    {},
    {"speed": 10},
    {"speed": 15, "reach": 10},
    {"speed": 10, "range": 15},
    {"speed": 5, "range": 60, "bonus_dash": True},
    {"speed": 10, "fly_speed": 15},
    {"speed": 5, "teleport": 10},
    {"speed": 10, "swarm": True, "reach": 0},
]


@pytest.mark.parametrize("seed", range(12))
def test_a_square_is_threatened_exactly_when_a_creature_put_there_can_be_attacked(seed):
    dice, map = Random(seed), field(seed, 4, 7, creatures=3)
    rules, risk = dice.choice(["house", "5e-2024", "pf2e"]), dice.choice([0, 0, 1])
    hero = Creature(name="Hero", side="party", at=map.creatures[0].at)
    foes = [
        replace(each, side="foes", altitude=0, **dice.choice(TRAITS)) for each in map.creatures[1:]
    ]
    found = threats(replace(map, creatures=(hero, *foes)), "Hero", risk, rules=rules)
    for square in map.squares_at(np.flatnonzero(found.ground)):
        victim, expected = replace(hero, at=square), ([], [])
        for foe in foes:
            finder = Pathfinder(replace(map, creatures=(victim, *foes)), foe, rules=rules)
            planner = finder.planner_for(foe, None)
            route = best_route(Attacker.of(planner), Journey(foe.at, victim), risk=risk)
            moves = Moves(planner, armed=True, risk=risk)
            shoots = any(
                can_shoot(map, finder.rules, foe, at, victim).any()
                or len(moves.shots(some, at, space_of(map, victim))[0])  # through a door
                for some, at in moves.by_size()
            )
            strikes = bool(route and route.turns <= 1)
            expected[0].extend([foe.name] * strikes)
            expected[1].extend([foe.name] * shoots)
        assert found.squares.get(map.name(square), ([], [])) == expected, map.name(square)


def test_a_spot_tells_a_bonus_dash_and_disengage_for_what_they_are():
    map = drawn(LANE, hero="O1, speed 10, cunning action, range 60", foe="P1, speed 5")
    assert "K1 (with a bonus Dash): shoots Foe, provokes 1" in str(threats(map, "Hero"))
    wary = threats(map, "Hero", avoid_attacks=True)
    assert "M1 (with Disengage): shoots Foe, and no one can reach it." in str(wary)
    assert "L1 or K1 (with a Dash and Disengage): no one can reach it." in str(wary)
    assert not any(spot.provokes for spot in wary.spots)
