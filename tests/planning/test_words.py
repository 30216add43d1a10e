"""What routes, verdicts and refusals say."""

import pickle

import numpy as np
import pytest

from gridsim import Creature, GridsimError, NoRoute
from tests.planning.drawn import finder

ACROBAT = {"acrobatics": 5}
TWO = "[creatures]\nMe: at A1, side a\nOrc: at B1, side b"


def test_a_route_is_told_turn_by_turn():
    route = finder("....:+.~", "32100000", creature=ACROBAT | {"speed": 25}).route(
        "A1", "H1", risk=1
    )
    assert str(route).splitlines() == [
        "A1 to H1: 2 turns, 45 ft, 70%.",
        "Turn 1 (25 ft)",
        "  rush to B1, C1, D1: 15 ft (downhill)",
        "  roll Acrobatics DC 12 (70%) or fall prone",
        "  walk to E1: 10 ft (difficult terrain)",
        "Turn 2 (20 ft)",
        "  open the door",
        "  walk to F1: 5 ft (doorway)",
        "  walk to G1: 5 ft",
        "  swim to H1: 10 ft (deep water)",
    ]


def test_a_tall_cliff_is_told_in_parts():
    assert str(finder("..", "03").route("A1", "B1")).splitlines()[1:] == [
        "Turn 1 (30 ft)",
        "  climb up towards B1, 5 ft to go: 30 ft (cliff, 15 ft for each 5 ft)",
        "Turn 2 (15 ft)",
        "  climb up to B1: 15 ft (cliff)",
        "The cliff needs no roll.",
    ]


def test_actions_are_numbered_and_a_door_takes_one():
    assert str(finder("..+.", rules="pf2e").route("A1", "D1")).splitlines()[2:] == [
        "  Action 1: Stride to B1: 5 ft",
        "  Action 2: open the door",
        "  Action 3: Stride to C1: 5 ft (doorway)",
        "            Stride to D1: 5 ft",
    ]


@pytest.mark.parametrize(
    ("goal", "dash", "said"), [("H1", False, "a bonus"), ("H1", True, "a bonus"), ("P1", True, "a")]
)
def test_a_dash_that_takes_only_the_bonus_action_is_called_that(goal, dash, said):
    route = finder("." * 16, creature={"bonus_dash": True}).route("A1", goal, dash=dash)
    assert route.turns == 1 and route.summary.endswith(f"with {said} Dash")


def test_only_the_turn_that_needs_it_dashes():
    route = finder("." * 15).route("A1", "O1", dash=True)
    assert [(turn.feet, turn.dashes) for turn in route.by_turn] == [(60, 1), (10, 0)]


def test_attacks_and_ending_prone_are_noted():
    route = finder("... ... ...", more=TWO, creature="Me").route("A1", "A3")
    assert route.opportunity_attacks == ("Orc",)
    crawl = finder("..", creature={"prone": True}).route("A1", "B1")
    assert crawl.prone
    assert crawl.notes[0] == "It ends prone."


@pytest.mark.parametrize(
    ("scene", "goal", "words"),
    [
        (
            finder(".......", "3210000", creature=ACROBAT),
            "G1",
            "Rushing saves a turn 70% of the time",
        ),
        (finder("....", "3210", creature=ACROBAT), "D1", "Rushing saves 15 ft but no turn."),
        (finder("." * 9), "I1", "A Dash saves a turn. No roll saves a turn."),
        (finder("...___.", creature={"strength": 14}), "G1", "never arrives 45% of the time"),
        (finder("......", "543210", creature=ACROBAT), "F1", "(1 turn on average against 2)"),
        (
            finder(".^. .b.", more="[legend]\nb: beam, balance 10", creature={"speed": 10}),
            "C1",
            "A Dash makes it sure.",
        ),
        (finder("..", more="[heights]\nB1: 400\n[map]\ncliff: 15"), "B1", "thousands of turns"),
        (finder("c. ..", "80 80", "[legend]\nc: scree, cliff 19"), "B1", "spare the hit points"),
    ],
)
def test_the_verdict(scene, goal, words):
    assert words in scene.options("A1", goal).verdict


def test_options_say_what_more_jumping_or_a_drop_would_gain():
    assert finder("...::.").options("A1", "F1").hints == (
        'With jumps "all" (over rough ground, up to ledges): 1 turn, 25 ft.',
    )
    assert "1 turn, 5 ft, 14 damage" in finder("..", "80").options("A1", "B1").hints[0]
    assert finder("...::.", jumps="none").options("A1", "F1").hints == ()


def test_the_closing_line():
    hill = finder(".......", "3210000", creature=ACROBAT)
    assert (
        hill.advice(hill.route("A1", "G1"), "G1")
        == "With a Dash: 1 turn. With a roll: 1 turn, 70%."
    )
    assert hill.advice(hill.route("A1", "B1"), "B1") == "Rushing saves 5 ft but no turn."


@pytest.mark.parametrize(
    ("scene", "goal", "words"),
    [
        (finder(".#"), "B1", "B1 is a wall"),
        (finder("._"), "B1", "nothing to stand on"),
        (finder(".#."), "C1", "it is sealed off."),
        (finder(".____."), "F1", "gaps too wide to jump"),
        (finder("._.", jumps="none"), "C1", 'it takes a jump. Allow jumps "gaps"'),
        (finder("....", "0002", "[map]\ncliff: impossible"), "D1", 'Allow jumps "all"'),
        (finder(".#.", more="[links]\nchute: from C1, to A1, one way"), "C1", "only one way"),
        (finder(".b.", more="[legend]\nb: wire, balance 30"), "C1", "B1 takes Acrobatics DC 30"),
        (finder("..", "09", TWO, creature="Me"), "Orc", "no free square"),
        (finder(".+.", creature={"speed": 0, "fly_speed": 30}), "C1", "on foot"),
        (finder("..", creature={"speed": 0}), "B1", "its speed is 0"),
        (finder(".^", creature={"speed": 10}), "B1", "more than a whole turn. Allow a Dash"),
        (finder(".^", creature={"speed": 5}), "B1", "B1 (climbing surface, 15 ft) costs more"),
        (finder("...__:"), "F1", "it takes a roll (1 turn, 25 ft, 55%). Allow a risk of 45%"),
        (finder(".h", more="[legend]\nh: fire, damage 2d6"), "B1", "Allow damage of 7"),
        (finder("..", "20", "[map]\ncliff: impossible"), "B1", "Allow damage of 3.5"),
        (finder("...#... ....... ...#...", creature={"size": "huge"}), "E1", "too large"),
        (finder("...", more=TWO, creature="Me"), "C1", "other creatures bar the way"),
        (finder("...", more=TWO, creature="Me"), "B1", "Orc is in the way"),
        (
            finder(
                ".. :: ..", more=TWO + ", reaction", creature="Me", avoid_attacks=True, rules="pf2e"
            ),
            "A3",
            "provokes",
        ),
    ],
)
def test_no_route_says_why(scene, goal, words):
    with pytest.raises(NoRoute) as refusal:
        scene.route("A1", goal)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda f: f.route("A1", "Z9"), "Z9 is off the map, which runs from A1 to C1"),
        (lambda f: f.route("A1", (0, -1)), "off the map"),
        (lambda f: f.route("A1", "exot"), 'Did you mean "exit"?'),
        (lambda f: f.route("A1", 3), "not a square"),
        (lambda f: f.route("C1", "A1"), "C1 is a wall"),
        (lambda f: f.route("A1", "B1", risk=25), "For 25%, give 0.25"),
        (lambda f: f.route("A1", "B1", risk=float("nan")), "risk must be"),
        (lambda f: f.route("A1", "B1", prefer="feat"), 'Did you mean "feet"?'),
        (lambda f: f.route("A1", "B1", damage=-1), "damage must be"),
        (lambda f: f.reach("A1", turns=1.5), "whole number"),
        (lambda f: f.reach("A1", turns=10**9), "whole number"),
        (lambda f: f.costs("A1", floor="attic"), 'no floor "attic"'),
        (lambda f: f.route("A1", "B1", dash="no"), "True or False"),
        (lambda f: f.route("A1", "B1", via=5), "not a square"),
        (lambda f: f.odds("A1"), "needs a route"),
        (lambda f: Creature(speed=-5), "speed must be a whole number from 0"),
        (lambda f: Creature(size="hug"), 'Did you mean "huge"?'),
        (lambda f: finder("..", rules="pf2e").route("A1", "B1", dash=True), "actions"),
    ],
)
def test_bad_input_names_the_mend(ask, words):
    with pytest.raises(GridsimError) as error:
        ask(finder("..#", more="[places]\nexit: B1"))
    assert words in str(error.value)


def test_a_start_names_the_mover_when_the_finder_has_none():
    field = finder(
        "." * 9, more="[creatures]\nHare: at A1, speed 40, side a\nTortoise: at I1, speed 5, side a"
    )
    assert field.route("Hare", "H1").turns == 1
    assert field.route("Tortoise", "F1").turns == 3
    assert field.reach("a")["H1"].trip.creature.name == "Tortoise"
    assert field.reach("a")["G1"].trip.creature.name == "Hare"


def test_squares_may_come_from_numpy():
    route = finder("... ...").route(np.array([0, 0]), np.int64([0, 2]), via=(1, 1))
    assert route.squares == ["A1", "B2", "C1"]


def test_a_flier_gains_height_straight_up():
    route = finder(".... .... ....", "0009 0009 0009", creature={"fly_speed": 60}).route("B2", "D2")
    assert route.squares == ["B2", "C2", "D2"]
    assert "to a height of 45 ft" in str(route)


def test_answers_can_be_pickled():
    hill = finder(".......", "3210000", creature=ACROBAT)
    route = hill.route("A1", "G1", risk=1)
    for answer in (
        route,
        hill.odds(route),
        hill.options("A1", "G1"),
        hill.reach("A1"),
        hill.path("A1", "G1"),
    ):
        assert pickle.loads(pickle.dumps(answer)).to_dict() == answer.to_dict()


@pytest.mark.parametrize(
    ("terrain", "levels", "enemy", "goal"),
    [("...___. ####.##", None, "E2", "G1"), (".. #.", "08 04", "B2", "B1")],
)
def test_passing_through_a_reach_in_mid_move_provokes(terrain, levels, enemy, goal):
    both = f"[creatures]\nMe: at A1, side a, strength 15\nOrc: at {enemy}, side b"
    route = finder(terrain, levels, both, creature="Me").route("Me", goal)
    assert route.opportunity_attacks == ("Orc",)
    assert "Disengage" in str(
        finder(terrain, levels, both, creature="Me", avoid_attacks=True).route("Me", goal)
    )


def test_a_big_creature_does_not_swim_in_water_far_below_it():
    route = finder(".... ~~~~", "4444 0000", creature={"size": "large"}).route("A1", "C1")
    assert (route.feet, {step.gait for step in route.steps}) == (10, {"walk"})


@pytest.mark.parametrize(("fly_speed", "gait"), [(60, "fly"), (30, "walk")])
def test_a_flier_keeps_to_one_gait(fly_speed, gait):
    route = finder("...... " * 3, creature={"fly_speed": fly_speed}).route("A1", "F3")
    assert {step.gait for step in route.steps} == {gait}
