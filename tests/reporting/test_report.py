"""Reports as a whole, and the sentences that they open with."""

import json
import re

import pytest

from gridsim import GridsimError, compare, load_map, report
from gridsim.base.errors import LimitError
from gridsim.formats.loading import shipped_maps
from gridsim.world.squares import square_name
from tests.reporting.encounters import drawn, levels

ROAD = f"A{'.' * 20}X B{'.' * 21}"


def said(picture, more="", **numbers):
    return report(drawn(picture, more, **numbers), runs=40, only="play").summary


@pytest.mark.parametrize("name", shipped_maps())
def test_every_example_opens_with_at_most_five_sentences(name):
    found = report(load_map(name), runs=1, rounds=2)
    data = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    creatures = found.map.creatures
    assert len(data["contact"]) == sum(a.opposes(b) for a in creatures for b in creatures)
    assert 1 <= len(re.findall(r"\.(?: |$)", " ".join(data["summary"]))) <= 5
    assert data["slips"] == []


def test_the_same_map_gives_the_same_report():
    assert report(drawn(ROAD)).to_dict() == report(drawn(ROAD)).to_dict()


def test_both_sides_close_the_gap():
    # Either would need three rounds to get to the other, if that one stood still.
    (first,) = said(f"A{'.' * 20}X")
    assert first.startswith("Melee usually starts in round 2, and is thickest near ")


@pytest.mark.parametrize(
    ("picture", "numbers", "start"),
    [
        (f"A{'.' * 80}X", {}, "Usually no one attacks until round 4: start the sides closer"),
        ("A...X", {"A": "hold", "X": "hold"}, "Usually no one attacks in the first 6 rounds: have"),
        ("A...X", {"A": "range 30", "X": "range 30"}, "It is a shooting match, with no melee: "),
        ("A.#.X", {}, "There is no fight, as A cannot get to X (it is sealed off): open a way"),
        ("A.X#Y", {"Y": "range 80"}, "Y is cut off from the fight, as it cannot get to A (it is s"),
        ("AB.....X", {"X": "hold"}, "is stuck behind "),
        (
            f"AX{'.' * 40}Y {'.' * 43}",
            {},
            "Y usually makes no attack until round 4: start Y nearer",
        ),
        ("AX...Y", {"Y": "hold"}, "Y holds with no one to attack in the first 6 rounds: post Y"),
        (
            f"A{'.' * 40}X",
            {"X": "range 300"},
            "Attacks on us start in round 1, usually with none in",
        ),
        ("A.......X..", {"X": "go K1"}, "X usually gets to K1 by round 1, for no more than opp"),
        ("A#X.", {"X": "go D1"}, "X usually gets to D1 by round 1 without being attacked"),
        ("AB.....X", {"X": "hold"}, "until someone drops or makes room"),
    ],
)
def test_what_a_game_master_would_act_on(picture, numbers, start):
    assert any(start in sentence for sentence in said(picture, **numbers))


def test_a_latecomer_and_a_shooter_with_a_target_are_not_idle():
    picture = f"AX{'.' * 40}Y Z{'.' * 42}"
    assert len(said(picture, Y="range 300", Z="enters 4")) == 1
    assert "Y usually makes no attack until round 4" in said(picture, Y="range 30")[1]


def test_the_pace_counts_from_when_an_enemy_enters():
    assert said("A..X", X="enters 4")[0].startswith("Melee usually starts in round 4")
    (late,) = said("A..X", A="enters 9", X="enters 9")
    assert late.startswith("No enemy is on the map before round 9")


@pytest.mark.parametrize(
    ("picture", "more", "unused"),
    [
        ("A.....X ...#... ...+...", "", "the closed door at D3"),
        ("A.....X ....... .......", "[walls]\nD2-D3: east\nD3: east, door", "the closed door bet"),
        ("A.....X", "[links]\ntunnel: from B1, to F1, feet 60", "the tunnel"),
        ("A.....X ###.### ###+### ###.###", "", None),  # to an empty room
        ("A.X.......+.", "", None),  # away from the fight
        ("A..#... ...+..X ...+... ...#...", "", None),  # the other leaf of a double door
    ],
)
def test_a_way_between_the_sides_that_no_one_takes_is_named(picture, more, unused):
    found = [each for each in said(picture, more) if " uses " in each]
    assert len(found) == bool(unused)
    assert all(each.startswith(f"No one uses {unused}") for each in found)


def test_one_who_is_often_left_out_is_named():
    # When X goes first, the fight is out of the archer's range.
    sentences = said("A......X.Y", A="initiative +4", Y="range 15, hold")
    assert sentences[1].startswith("Y makes no attack at all in about ")


def test_a_side_has_answered_once_any_of_it_usually_has():
    # Whoever of the three goes first gets the one square beside X.
    picture = f"A{'.' * 13}#... B{'.' * 14}X.Y C{'.' * 13}#..."
    found = report(
        drawn(picture, "[walls]\nN1-N3: east\nN2: east, door open", X="hold", Y="range 300"),
        only="play",
    )
    assert max(found.play.attacks_by[name][1] for name in "ABC") < 0.5
    assert not any("none in return" in each for each in found.summary)


def test_one_that_holds_where_the_fight_comes_is_not_idle():
    picture = f"BY{'.' * 31} A{'.' * 31}X"
    sentences = said(picture, A="attack X", X="hold")
    assert not any("X holds" in each for each in sentences)


def test_a_melee_in_two_places_names_both():
    (first,) = said(f"AX{'.' * 10}BY", **dict.fromkeys("ABXY", "hold"))
    assert re.search(r"thickest near [MN]1 and near [AB]1: ", first)


def test_a_likely_fall_is_named_with_its_odds():
    plank = "[legend]\n_: pit, depth 20\np: plank, balance 18\n[map]\ncliff: impossible"
    assert re.fullmatch(
        r"A overbalances and falls, near [B-E]\d, in about \d+% of runs, for 7 damage: have the .*",
        said("Apppp.X #____##", plank, X="hold")[-1],
    )


def test_what_holds_up_the_fight_is_named():
    (first,) = said("A..X", "[map]\ncliff: 18\n" + levels("0444"), X="hold")
    assert first.endswith("start the sides closer, or make the cliff at B1 easier.")


def test_a_melee_on_a_brink_is_named_and_one_that_only_starts_there_is_not():
    brink = "one shove from the bottomless chasm: expect"
    assert brink in " ".join(report(drawn("_A..X", A="hold"), runs=20).summary)
    assert brink not in " ".join(report(drawn("_A..X", X="hold"), runs=20).summary)


@pytest.mark.parametrize(
    ("picture", "why"), [("..#. ..#_", "no one is on the map"), ("AB#. ..#_", "on one side")]
)
def test_a_map_with_no_fight_still_has_its_ground_checked(picture, why):
    found = report(drawn(picture))
    assert (found.to_dict()["contact"], found.to_dict()["play"]) == ([], None)
    assert why in found.summary[0]
    assert "No one can reach D1." in str(found)


def test_with_no_rolls_no_one_rolls():
    gate = drawn("AD.X", "[legend]\nD: gate, door stuck, force 5", X="hold")
    reports = (report(gate, rolls=rolls, runs=20) for rolls in (True, False))
    assert [each.play.attacks_by["A"][-1] for each in reports] == [1, 0]


def test_only_the_findings_asked_for_are_worked_on():
    tasks = []
    found = report(drawn(ROAD), only="Ledges, contact", progress=lambda *told: tasks.append(told))
    assert [each.key for each in found.findings] == ["contact", "ledges"]
    assert tasks[:2] == [("Contact", 0, 4), ("Contact", 1, 4)]
    assert {task for task, _, _ in tasks} == {"Contact", "Ledges"}


def test_a_crowd_is_refused_before_any_work():
    lines = [f"N{n}x: at {square_name(n // 10, n % 10)}, side {'ab'[n % 2]}" for n in range(80)]
    map = drawn(" ".join(["." * 10] * 8), "\n".join(lines))
    with pytest.raises(LimitError, match="fewer creatures"):
        report(map, progress=lambda *_: pytest.fail("It began the work."))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda map: report("ravine"), "load_map"),
        (lambda map: report(map, only="ledge"), 'Did you mean "ledges"'),
        (lambda map: report(map, only=[]), "The findings are"),
        (lambda map: report(map, damage=-1), "damage must be"),
        (lambda map: report(map, runs=0), "runs must be"),
        (lambda map: report(map, approach="Q"), 'no creature "Q"'),
    ],
)
def test_bad_questions(call, message):
    with pytest.raises(GridsimError, match=message):
        call(drawn(ROAD))


def test_a_slow_fight_gets_fewer_runs_unless_they_are_asked_for_or_compared(monkeypatch):
    monkeypatch.setattr("gridsim.reporting.report._SEARCHES", 0)
    map = drawn(ROAD)
    reports = report(map), report(map, runs=50), compare(map, map).after
    assert [each.play.runs for each in reports] == [30, 50, 200]
    assert "30 runs of 6 rounds, so shares are within 17 points" in str(reports[0])
