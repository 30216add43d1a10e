"""The round of the first melee attack."""

from dataclasses import replace
from fractions import Fraction
from itertools import count, islice

import pytest

from gridsim import Creature, Pathfinder, parse_map, report
from gridsim.reporting.encounter import Encounter
from gridsim.world.squares import Square
from tests.brute.board import Spot
from tests.brute.compare import is_fair
from tests.brute.scenes import RULE_SETS, name, random_scene
from tests.brute.solver import Solver, keep_unbeaten
from tests.reporting.encounters import drawn, levels


def meeting(picture, more="", rules=None, **numbers):
    return report(drawn(picture, more, **numbers), rules, only="contact").contact["A", "X"]


@pytest.mark.parametrize(
    ("between", "rules", "numbers", "expected"),
    [
        (0, "house", "speed 0", 1),
        (0, "house", "prone", 1),
        (6, "house", "", 1),
        (7, "house", "", 2),  # a Dash would get there, with no action left
        (18, "house", "", 2),
        (19, "house", "", 3),
        (7, "house", "reach 10", 1),
        (12, "house", "bonus dash", 1),
        (13, "house", "bonus dash", 2),
        (4, "house", "prone", 2),
        (1, "house", "speed 0", None),
        (0, "house", "reach 0", None),
        (10, "pf2e", "speed 25", 1),
        (11, "pf2e", "speed 25", 2),
        (25, "pf2e", "speed 25", 2),
        (26, "pf2e", "speed 25", 3),
    ],
)
def test_the_last_turn_keeps_its_action(between, rules, numbers, expected):
    assert meeting(f"A{'.' * between}X", rules=rules, A=numbers).round == expected


def test_a_door_that_takes_the_action_delays_the_attack():
    assert meeting("A+..X").round == 1
    assert meeting("A+.+.X").round == 2
    forced = meeting("AD.X", "[legend]\nD: gate, door stuck, force 11")
    assert (forced.round, [(r.turns, r.chance) for r in forced.gambles]) == (None, [(2, 0.5)])


def test_a_roll_can_save_a_round():
    found = meeting("A....X", levels("432100"), A="acrobatics +5")
    assert (found.round, found.gambles[0].chance) == (2, 0.9)  # two squares rushed, at DC 8
    assert found.words == "2 (1 at 100%)"  # since one who falls there can still attack


def test_every_ordered_pair_of_enemies_is_in_the_data():
    data = report(drawn("AB#X", X="fly speed 30")).to_dict()
    pairs = [(row["from"], row["to"], row["round"]) for row in data["contact"]]
    assert pairs == [("A", "X", None), ("B", "X", None), ("X", "A", None), ("X", "B", None)]


def test_the_slow_and_the_stranded_are_flagged():
    found = report(drawn(f"B#A{'.' * 19}X", X="speed 60"), only="contact")
    assert (found.to_dict()["slow"], found.to_dict()["never"]) == (["A"], ["B"])
    assert found.contact.reasons == ("B cannot get to X: it is sealed off.",)


def test_the_stranded_are_told_what_they_lack():
    eel = report(drawn("A~..X", A="speed 0, swim speed 30"), only="contact")
    assert eel.contact.reasons == ("A cannot get to X: it has no walking speed.",)
    lava = report(drawn("A.LLLL.X", "[legend]\nL: lava, damage 2d6"), only="contact, chokepoints")
    assert lava.contact.reasons[0].startswith("A cannot get to X: it takes a fall or damage")
    assert lava.chokepoints.lines() == ["No harmless way joins the sides."]


@pytest.mark.parametrize("rules", ["house", "pf2e"])
def test_those_in_the_way_do_not_stand_there_for_ever(rules):
    found = report(drawn("ABC..XYZ"), rules, only="contact")
    assert found.contact["Z", "A"].words == "1, once the way is clear"
    assert found.contact["Z", "C"].words == "1"
    assert "never" not in str(found)


def test_a_roll_that_costs_only_an_action_may_be_tried_again():
    river = drawn("A~~~.X", "[legend]\n~: river, like ~, swim 15", A="speed 25, athletics +7")
    data = report(river, "pf2e", jumps="none", only="contact, approaches").to_dict()
    best = Pathfinder(river, "A", rules="pf2e", jumps="none").plan("A1", "E1", by=2)
    rolled = data["contact"][0]["with_rolls"][-1]
    assert rolled["round"] == 2
    assert 0.85 < rolled["chance"] <= best.chance_by(2)
    assert data["approaches"][0]["chance"] == rolled["chance"]


def test_a_chance_that_is_too_much_work_is_told_as_a_lower_bound(monkeypatch):
    monkeypatch.setattr("gridsim.reporting.meeting.MAX_WORK_FOR_A_CHANCE", 1)
    found = meeting("A....X", levels("432100"), A="acrobatics +5")
    assert found.words == "2 (1 at 90% or more)"
    assert found.to_dict()["with_rolls"] == [{"round": 1, "chance": 0.9, "at_least": True}]


def test_contact_across_floors():
    more = """
        Y: at A1@loft, side them
        [terrain loft]
        ...__
        [floors]
        loft: 15
        [links]
        ladder: from D1, to C1@loft, feet 20
    """
    assert report(drawn("A....", more)).contact["A", "Y"].round == 2


def brute_force(solver, start, enemy):
    """Each round worth attacking in, with its best chance, by trying every move."""
    game, board = solver.game, solver.board
    turn = solver.turn(dash=True, at_enemy=True)

    def successors(situation, tally):
        (spot, memory), (number, actions, spent, risk, damage) = situation, tally
        footing = board.footing(spot)
        if footing.can_stop and (chance := game.chance(turn.closing_rolls(memory))):
            yield (spot, memory.next_turn()), (number + 1, 0, 0, 1 - (1 - risk) * chance, damage)
        for each, move in solver.choices(turn, spot, memory, spent, footing):
            there, hurt = (move.to, move.damage) if each.moved else (spot, 0)
            chance, begun = game.chance(each.rolls), actions + each.actions
            if chance and begun <= game.actions and damage + hurt <= game.damage:
                feet = each.feet + (0 if each.actions else spent)
                risked = 1 - (1 - risk) * chance
                yield (there, each.memory), (number, begun, feet, risked, damage + hurt)

    attacks = set()
    first = solver.start(start, ())[:2], (1, 0, 0, Fraction(0), 0)
    for (spot, memory), (number, actions, _, risk, _) in keep_unbeaten(first, successors):
        if game.pathfinder:
            free = actions < game.actions
        else:
            free = not memory.action_used and not turn.dashes_by_action(memory)
        if free and isinstance(spot, Spot) and solver.is_goal(spot, enemy):
            attacks.add((number, -(1 - risk) * game.chance(turn.closing_rolls(memory))))
    best = []
    for number, chance in sorted(attacks):
        if -chance > (best[-1][1] if best else 0):
            best.append((number, -chance))
    return [(number, pytest.approx(float(chance))) for number, chance in best]


def assert_agreement(scene):
    me = Creature(**scene.creature | {"name": "Me", "side": "us", "at": Square(*scene.start)})
    foe = Creature(name="Foe", side="them", at=Square(*scene.goal))
    map = parse_map(scene.text())
    map = replace(map, creatures=(*map.creatures, foe, me))
    if foe.at not in me.squares:
        met = Encounter(map, True, None, **scene.engine_choices()).meeting(me, foe)
        map = replace(map, creatures=(foe, me)) if met.blocked else map
        expected = brute_force(Solver(map, me, **scene.finder), name(scene.start), "Foe")
        assert [(route.turns, route.chance) for route in met.routes] == expected, str(scene)


def fair_scenes(first_seed, rules, features=None):
    scenes = (random_scene(seed, features, rules) for seed in count(first_seed))
    return (scene for scene in scenes if not isinstance(scene.goal, str) and is_fair(scene))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_contact_agrees_with_brute_force(rules):
    for scene in islice(fair_scenes(700 * len(rules), rules), 14):
        assert_agreement(scene)


@pytest.mark.parametrize("rules", ["house", "pf2e"])
def test_contact_agrees_when_the_last_turn_has_more_to_fit_in(rules):
    features = ["disengage", "teleport", "aggressive", "rough"]
    for scene in islice(fair_scenes(0, rules, features), 8):
        assert_agreement(scene)


def test_ground_that_only_one_bound_knows_to_be_a_dead_end():
    more = "[elevation]\n11 11 5 5 11\n13 5 3 5 7\n5 0 13 3 1\n[legend]\nh: coals, damage 1d4\n"
    more += "[walls]\nE1: south\nA2: east"
    slow = "speed 5, strength 18, acrobatics -1, athletics 7, load 60, standing leap"
    found = report(drawn("A...h ._h.. .h.#X", more, A=slow), "pf2e", only="contact", damage=8)
    assert found.contact["A", "X"].routes


def test_a_way_that_takes_a_roll_is_told_as_what_it_is():
    gate = drawn("AD.X", "[legend]\nD: gate, door locked")
    (way,) = report(gate, only="approaches").approaches.advances[0].approaches
    assert way.words == "by the gate at B1 (round 2 at 5%, Athletics DC 20)"
    reason = report(gate, rolls=False).contact.reasons[0]
    assert reason.startswith("A cannot get to X: it takes a roll (")
    assert reason.endswith("5%).")


def test_rolls_too_many_to_weigh_are_left_out_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr("gridsim.reporting.encounter.MAX_WORK_FOR_A_PAIR", 1)
    hill = drawn("A....X", levels("432100"))
    found, safe = (report(hill, only="contact", rolls=each) for each in (True, False))
    assert found.to_dict() == safe.to_dict()
    assert "rolls are left out: A has too many ways to X" in str(found)
