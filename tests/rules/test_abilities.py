"""Checks, ranks, loads, speeds and jump distances."""

import pytest

from gridsim import Creature, load_rules
from gridsim.rules.costing import abilities
from gridsim.rules.costing.jumping import catch_ledge, long_jump
from gridsim.rules.dice.checks import Check, Degree
from gridsim.rules.dice.difficulty import dc_of
from gridsim.world.terrain import RANKS

HOUSE, OLD, REMASTER, LEGACY = map(load_rules, ("house", "5e-2014", "pf2e", "pf2e-legacy"))


def test_a_natural_1_or_20_is_special_only_with_degrees():
    assert [Check("", "", dc, 0).chance for dc in (1, 10, 20, 21)] == [1, 0.55, 0.05, 0]
    assert [Check("", "", dc, 0, True).chance for dc in (1, 21, 29, 30)] == [0.95, 0.05, 0.05, 0]


@pytest.mark.parametrize(
    ("face", "modifier", "degree"),
    [
        (10, 20, Degree.CRITICAL_SUCCESS),
        (10, 19, Degree.SUCCESS),
        (10, 10, Degree.SUCCESS),
        (10, 9, Degree.FAILURE),
        (10, 1, Degree.FAILURE),
        (10, 0, Degree.CRITICAL_FAILURE),
        (20, 0, Degree.CRITICAL_SUCCESS),
        (20, -10, Degree.FAILURE),
        (1, 29, Degree.SUCCESS),
        (1, 18, Degree.CRITICAL_FAILURE),
    ],
)
def test_degrees_at_dc_20(face, modifier, degree):
    assert Check("", "", 20, modifier, True).degree(face) is degree


def test_ranks_and_sample_tasks():
    assert [dc_of(HOUSE, rank) for rank in RANKS] == [10, 15, 20, 25, 30]
    assert [dc_of(REMASTER, rank) for rank in RANKS] == [10, 15, 20, 30, 40]
    tasks = ("ladder", "Rope", "swiftly flowing river", "iron portcullis", "maelstrom")
    assert [dc_of(LEGACY, task) for task in tasks] == [10, 15, 20, 30, 40]
    defaults = REMASTER.checks
    assert [dc_of(REMASTER, d) for d in (defaults.climb, defaults.cliff, defaults.swim)] == [
        15,
        20,
        None,
    ]


def test_load_encumbers_past_five_times_strength_but_slows_no_one():
    assert not abilities.is_encumbered(HOUSE, Creature(load=50))
    assert abilities.is_encumbered(HOUSE, Creature(load=51))
    assert abilities.slowed(HOUSE, Creature(load=500)).speed == 30


def test_the_2014_variant_of_load(tmp_path):
    (tmp_path / "variant.toml").write_text("[load]\nencumbered_slows = 10\nheavy_slows = 20")
    rules = load_rules(tmp_path / "variant.toml")
    speeds = [abilities.slowed(rules, Creature(load=load)).speed for load in (50, 51, 100, 101)]
    assert speeds == [30, 20, 20, 10]


def test_pathfinder_encumbrance_takes_10_ft_to_at_least_5():
    slow = abilities.slowed(REMASTER, Creature(speed=25, swim_speed=10, encumbered=True))
    assert (slow.speed, slow.swim_speed, slow.fly_speed) == (15, 5, 0)
    assert abilities.slowed(REMASTER, Creature(load=500)).speed == 30


def test_standing_is_half_the_highest_speed_rounded_down():
    assert abilities.standing_feet(HOUSE, Creature(speed=25)) == 12
    assert abilities.standing_feet(HOUSE, Creature(speed=10, fly_speed=60)) == 30


@pytest.mark.parametrize(
    ("sets", "speeds", "climb", "swim"),
    [
        ((LEGACY, REMASTER), (0,), (0, 0), (0, 0)),
        ((LEGACY,), (5, 15), (5, 5), (5, 10)),
        ((REMASTER,), (5, 15), (5, 10), (10, 15)),
        ((LEGACY, REMASTER), (20, 35), (5, 10), (10, 15)),
        ((LEGACY, REMASTER), (40, 55), (10, 15), (15, 20)),
        ((LEGACY, REMASTER), (60, 65), (15, 20), (20, 25)),
    ],
)
def test_the_climb_and_swim_table(sets, speeds, climb, swim):
    for rules in sets:
        for speed in speeds:
            assert abilities.climb_feet(rules, speed) == climb
            assert abilities.swim_feet(rules, speed) == swim
            assert abilities.calm_swim_feet(rules, speed) == swim[rules is REMASTER]


def test_leaps():
    assert [abilities.leap_feet(LEGACY, speed) for speed in (10, 15, 25, 30)] == [0, 10, 10, 15]


def dcs(rolls):
    return None if rolls is None else [check.dc for check in rolls]


@pytest.mark.parametrize(
    ("strength", "gap", "running", "expected"),
    [
        (10, 10, True, []),
        (15, 15, True, []),
        (14, 15, True, [10]),
        (13, 15, True, [15]),
        (12, 15, True, [20]),
        (11, 15, True, None),
        (10, 5, False, []),
        (19, 10, False, [10]),
        (14, 10, False, [20]),
        (13, 10, False, None),
    ],
)
def test_long_jumps_and_their_stretch(strength, gap, running, expected):
    assert dcs(long_jump(HOUSE, Creature(strength=strength), gap, gap + 5, running)) == expected


def test_the_published_rules_have_no_stretch():
    assert long_jump(OLD, Creature(strength=14), 15, 20, True) is None


def test_pathfinder_long_jumps():
    jumper = Creature(speed=25, athletics=7)
    assert long_jump(LEGACY, jumper, 5, 10, False) == ()
    assert long_jump(LEGACY, jumper, 10, 15, False) is None
    assert dcs(long_jump(LEGACY, jumper, 15, 20, True)) == [20]
    assert long_jump(LEGACY, jumper, 25, 30, True) is None
    (check,) = long_jump(REMASTER, jumper, 20, 25, True)
    assert (check.dc, check.least_total, check.chance) == (15, 25, 0.15)


@pytest.mark.parametrize(
    ("strength", "ledge", "running", "expected"),
    [
        (10, 8, True, (5, [])),
        (10, 12, True, (5, [])),
        (10, 13, True, (5, [10])),
        (10, 15, True, (10, [20])),
        (10, 16, True, None),
        (16, 15, True, (10, [])),
        (16, 15, False, (10, [20])),
        (1, 10, True, (5, [10])),
    ],
)
def test_catching_a_ledge(strength, ledge, running, expected):
    caught = catch_ledge(HOUSE, Creature(strength=strength), ledge, running)
    assert (caught and (caught[0], dcs(caught[1]))) == expected
    assert catch_ledge(REMASTER, Creature(strength=strength), ledge, running) is None
