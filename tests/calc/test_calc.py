"""The calculators, against figures worked by hand and against dice."""

import json
import random
from dataclasses import FrozenInstanceError
from statistics import fmean, stdev

import pytest
from pytest import approx

from gridsim import Creature, GridsimError, Pathfinder, calc, parse_map
from gridsim.rules.dice.checks import Check, Degree
from gridsim.rules.sets.loading import RULE_SETS, adjusted, load_rules


def chances(result):
    return {outcome.name: outcome.chance for outcome in result.outcomes}


def agrees(exact, samples):
    return abs(fmean(samples) - exact) < 4 * stdev(samples) / len(samples) ** 0.5


def test_what_a_creature_can_jump():
    running, standing = calc.jump(strength=16), calc.jump(strength=16, standing=True)
    assert (running.long, running.high, running.reach) == (16, 6, 15)
    assert (standing.long, standing.high, standing.reach) == (8, 3, 12)
    stretches = [(limit.feet, limit.chance) for limit in running.limits[:4]]
    assert stretches == [(16, 1), (17, 0.55), (18, 0.3), (19, 0.05)]
    assert len(calc.jump(rules="5e-2024").limits) == 2


def test_a_tricky_stretched_jump():
    jump = calc.jump(strength=13, athletics=4, gap=15, tricky=True, tricky_landing=True)
    assert [check.called for check in jump.checks] == [
        "Athletics DC 15",
        "Athletics DC 10",
        "Acrobatics DC 10",
    ]
    across = 0.5 * 0.75
    expected = {"success": across * 0.55, "stumble": across * 0.45, "failure": 1 - across}
    assert chances(jump) == approx(expected)
    assert (calc.jump(gap=10).chance, calc.jump(gap=14).chance) == (1, 0)
    assert calc.jump(ledge=14).chance == 0.3


def test_pathfinder_gaps():
    assert calc.jump(speed=25, gap=5, rules="pf2e").actions == 1
    legacy = calc.jump(speed=25, athletics=7, gap=15, rules="pf2e-legacy")
    assert (legacy.actions, legacy.chance) == (2, 0.4)
    assert [(o.chance, o.feet, o.prone) for o in legacy.outcomes[1:]] == [
        (0.45, 10, False),
        (0.15, 10, True),
    ]
    remaster = calc.jump(speed=25, athletics=7, gap=15, rules="pf2e")
    assert chances(remaster) == {
        "success": 0.4,
        "short": 0.25,
        "failure": 0.3,
        "critical failure": 0.05,
    }
    assert calc.jump(speed=25, athletics=30, gap=25, rules="pf2e").chance == 0
    assert calc.jump(gap=15, tricky=True, athletics=7, rules="pf2e").chance == 0.4


def test_pathfinder_ledges():
    odds = [calc.jump(athletics=21, ledge=feet, rules="pf2e").chance for feet in (3, 4, 5, 8, 9)]
    assert odds == [1, 0.6, 0.6, 0.1, 0]
    best = {
        name: calc.jump(athletics=21, ledge=5, rules=name).outcomes[0] for name in RULE_SETS[3:]
    }
    assert best["pf2e"].effect == "It goes 8 ft up and 10 ft across."
    assert "8 ft up and 5 ft across, or 5 ft up and 10 ft across" in best["pf2e-legacy"].effect


@pytest.mark.parametrize(
    ("rules", "feet", "given", "dice", "damage"),
    [
        ("house", 9, {}, "0", 0),
        ("house", 10, {}, "1d6", 3.5),
        ("house", 39, {}, "3d6", 10.5),
        ("house", 500, {}, "20d6", 70),
        ("5e-2014", 30, {"soft": 30}, "3d6", 10.5),
        ("5e-2024", 30, {"soft": 10, "snow": True}, "3d6", 10.5),
        ("5e-2024", 10, {"soft": 10, "acrobatics": 4}, "1d6", (3.5 + 1.5) / 2),
        ("pf2e", 5, {}, "0", 0),
        ("pf2e", 7, {}, "3", 3),
        ("pf2e", 30, {"soft": 10}, "10", 10),
        ("pf2e", 60, {"soft": 100}, "20", 20),
        ("pf2e", 60, {"soft": 100, "diving": True}, "15", 15),
        ("pf2e-legacy", 25, {"soft": 20}, "0", 0),
        ("pf2e", 2000, {}, "750", 750),
    ],
)
def test_falls(rules, feet, given, dice, damage):
    fall = calc.fall(feet, rules=rules, **given)
    assert (str(fall.dice), fall.damage, fall.prone) == (dice, damage, damage > 0)
    assert sum(amount * chance for amount, chance in fall.distribution.items()) == approx(damage)
    assert sum(fall.distribution.values()) == approx(1)


def test_grab_an_edge():
    grab = calc.grab_edge(20, reflex=9, fallen=45, feet=100)
    assert [(o.chance, o.succeeds, o.damage) for o in grab.outcomes] == [
        (0.05, True, 7),
        (0.45, True, 12),
        (0.45, False, 50),
        (0.05, False, 70),
    ]
    assert (grab.chance, grab.damage) == (0.5, approx(31.75))
    assert calc.grab_edge(20, reflex=9, hands_full=True).chance == 0.05


def test_only_the_remaster_grabs_with_acrobatics():
    odds = [calc.grab_edge("rope", acrobatics=4, rules=name).chance for name in RULE_SETS]
    assert odds == [0, 0, 0, 0.5, 0.3]


def test_a_shove_is_a_contest_that_a_tie_does_not_win():
    assert calc.shove().chance == 190 / 400
    assert calc.shove(target=Creature(athletics=1, acrobatics=5), athletics=5).chance == 190 / 400
    assert calc.shove(athletics=20).chance == 1
    assert calc.shove().expected_actions == approx(400 / 190)
    assert calc.shove().outcomes[0].feet == 5


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_shove_needs_a_target_at_most_one_size_larger(rules):
    assert calc.shove(target=Creature(size="large"), rules=rules).chance > 0
    hopeless = calc.shove(target=Creature(size="huge"), rules=rules)
    assert (hopeless.chance, hopeless.expected_actions) == (0, None)


def test_a_2024_shove_is_the_targets_better_save():
    shove = calc.shove(
        Creature(strength=16, proficiency=3), Creature(dexterity=14), rules="5e-2024"
    )
    assert (shove.dc, shove.chance) == (14, 0.55)


def test_a_pathfinder_shove():
    shove = calc.shove(Creature(athletics=9), Creature(fortitude=7), rules="pf2e")
    assert shove.dc == 17
    assert [(o.chance, o.feet, o.prone) for o in shove.outcomes] == [
        (0.15, 10, False),
        (0.5, 5, False),
        (0.3, 0, False),
        (0.05, 0, True),
    ]
    assert shove.chance_this_turn == approx(1 - 0.35 * 0.6 * 0.85)


@pytest.mark.parametrize(
    ("rules", "free_hand", "penalties"),
    [
        ("pf2e", False, [0, -5, -10]),
        ("pf2e", True, [0, -4, -8]),
        ("pf2e-legacy", True, [0, -5, -10]),
        ("house", False, [0]),
    ],
)
def test_the_multiple_attack_penalty(rules, free_hand, penalties):
    given = {"athletics": 10, "free_hand": free_hand, "rules": rules}
    for result in (calc.shove(**given), calc.force_open(15, **given), calc.escape(15, **given)):
        assert [each.penalty for each in result.tries] == penalties
    assert calc.escape(20, attack=4, **given).chance == approx(max(0.05, 0.55 + penalties[-1] / 20))


def test_a_crowbar_matters_only_in_pathfinder():
    assert calc.force_open("ice", rules="pf2e").chance == 0.2
    assert calc.force_open("ice", crowbar=True, rules="pf2e").chance == 0.3
    assert calc.force_open().chance == 0.3


def test_escape_takes_the_best_skill_allowed():
    brawler = Creature(athletics=1, acrobatics=2, unarmed=4)
    assert (calc.escape(15, brawler).chance, calc.escape(15, brawler, rules="pf2e").chance) == (
        0.4,
        0.5,
    )
    assert calc.escape(15, brawler, rules="pf2e").outcomes[0].feet == 5


@pytest.mark.parametrize("attack", [1, 3])
@pytest.mark.parametrize("action", ["force_open", "escape", "shove"])
def test_expected_actions_agree_with_dice(action, attack):
    dice = random.Random(5)

    def play():
        tries, number, jam = 0, attack, 0
        while True:
            tries += 1
            degree = Check("", "", 20, 6 - 5 * (number - 1) - jam, True).degree(dice.randint(1, 20))
            if degree >= Degree.SUCCESS:
                return tries
            fumbled = degree is Degree.CRITICAL_FAILURE
            jam = 2 if fumbled and action == "force_open" else jam
            number = 1 if fumbled and action == "escape" else number % 3 + 1

    against = {"target": Creature(fortitude=10)} if action == "shove" else {"dc": 20}
    exact = getattr(calc, action)(**against, athletics=6, crowbar=True, attack=attack, rules="pf2e")
    assert agrees(exact.expected_actions, [play() for _ in range(6000)])


def test_a_door_that_jams_for_good_may_never_open():
    result = calc.force_open(29, crowbar=True, rules="pf2e")
    assert (result.chance, result.expected_actions) == (0.05, None)


@pytest.mark.parametrize(
    ("action", "rules", "given", "cost", "pace"),
    [
        (calc.climb, "house", {}, 15, 10),
        (calc.climb, "house", {"difficult": True}, 20, 5),
        (calc.climb, "house", {"dash": True, "bonus_dash": True}, 15, 30),
        (calc.climb, "house", {"climb_speed": 15}, 5, 20),
        (calc.climb, "5e-2014", {}, 10, 15),
        (calc.climb, "5e-2024", {"difficult": True}, 15, 10),
        (calc.climb, "pf2e", {"speed": 40}, 5, 10),
        (calc.climb, "pf2e", {"climb_speed": 25}, 5, 25),
        (calc.swim, "house", {"load": 50}, 10, 15),
        (calc.swim, "house", {"load": 51}, 15, 10),
        (calc.swim, "house", {"swim_speed": 40}, 5, 40),
        (calc.swim, "5e-2014", {"load": 51}, 10, 15),
        (calc.swim, "pf2e", {}, 5, 15),
        (calc.swim, "pf2e", {"dc": "river"}, 5, 10),
        (calc.swim, "pf2e-legacy", {}, 5, 10),
    ],
)
def test_the_pace_of_climbing_and_swimming(action, rules, given, cost, pace):
    result = action(rules=rules, **given)
    assert (result.cost, result.pace) == (cost, pace)


def test_a_climb_failed_by_5_falls_and_a_swim_does_not():
    climb = calc.climb(20, dc=12, athletics=3)
    assert chances(climb) == {"success": 0.6, "failure": 0.2, "failure by 5 or more": 0.2}
    assert (climb.turns, climb.chance, climb.fall_chance) == (2, 0.36, 0.25)
    swim = calc.swim(30, dc=12, athletics=3)
    assert (swim.fall_chance, swim.expected_turns) == (0, approx(2 / 0.6))


def test_climbs_that_are_sure_or_hopeless():
    assert calc.climb(25).expected_turns == 3
    assert calc.climb(25, climb_speed=25, rules="pf2e").check is None
    assert calc.climb(25, speed=10).turns is None
    assert calc.climb(25, dc=30).expected_turns is None
    assert calc.climb(10_000, dc=20).expected_turns is None


@pytest.mark.parametrize(
    ("rules", "dash"), [*((name, False) for name in RULE_SETS), ("house", True)]
)
def test_a_climb_takes_as_long_as_the_odds_of_a_cliff(rules, dash):
    cliff = parse_map("[map]\ncliff: 11\n[terrain]\n..\n[elevation]\n0 30")
    # With one action a turn, the turns of `odds` are the calculator's actions.
    rules = adjusted(load_rules(rules), actions=1 if rules.startswith("pf2e") else None)
    finder = Pathfinder(cliff, rules=rules)
    odds = finder.odds(finder.route("A1", "B1", dash, risk=1))
    climb = calc.climb(30, dc=11, dash=dash, rules=rules)
    assert (climb.expected_turns or climb.expected_actions) == odds.expected_turns


def test_a_climber_stands_up_after_a_fall_and_a_flier_climbs_like_anyone():
    assert calc.climb(30, dc=11).expected_turns == 11.88
    assert calc.climb(30, dc=11, fly_speed=30, size="huge").expected_turns == 11.88
    assert "too many to count" in str(calc.climb(10_000, dc=20))


def test_a_pathfinder_climb_agrees_with_dice():
    dice, check = random.Random(8), Check("", "", 15, 7, True)

    def play():
        height, actions, fell = 0, 0, False
        while height < 30:
            degree = check.degree(dice.randint(1, 20))
            hurts = degree == 0 and height > 5
            if hurts and dice.randint(1, 20) >= 15:  # Grab an Edge
                degree, hurts = 1, False
            fell |= degree == 0 and height > 0
            height = (0, height, height + 5, height + 10)[degree]
            actions += 1 + hurts  # one more to stand up
        return actions, fell

    actions, falls = zip(*(play() for _ in range(5000)), strict=True)
    exact = calc.climb(30, athletics=7, rules="pf2e")
    assert (exact.actions, exact.turns) == (6, 2)
    assert agrees(exact.expected_actions, actions)
    assert agrees(exact.fall_chance, falls)


@pytest.mark.parametrize(
    ("rules", "given", "expected"),
    [
        ("house", {}, (15, 10, 15, 15)),
        ("house", {"speed": 25, "dash": True}, (12, 10, 35, 25)),
        ("house", {"difficult": True}, (15, 20, 5, 5)),
        ("5e-2014", {"difficult": True}, (15, 15, 5, 10)),
        ("pf2e", {"speed": 25}, (0, 5, 50, 15)),
    ],
)
def test_standing_and_crawling(rules, given, expected):
    prone = calc.prone(rules=rules, **given)
    assert (prone.stand_feet, prone.crawl_cost, prone.walks, prone.crawls) == expected


def test_each_set_has_its_own_notes_on_fighting_prone():
    house, fifth, pathfinder = (
        str(calc.prone(rules=name)) for name in ("house", "5e-2024", "pf2e")
    )
    assert "crossbow" in house and "turn that it stands" in house
    assert "crossbow" not in fifth and "advantage" in fifth
    assert "off-guard" in pathfinder and "advantage" not in pathfinder


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("speed", [0, 30])
def test_every_answer_is_whole_immutable_and_plain(rules, speed):
    given = {"rules": rules, "speed": speed}
    for result in (
        calc.jump(**given),
        calc.jump(gap=12, **given),
        calc.jump(ledge=5, **given),
        calc.fall(40, soft=10, **given),
        calc.grab_edge(**given),
        calc.shove(**given),
        calc.force_open(**given),
        calc.escape(12, **given),
        calc.climb(30, dc=12, **given),
        calc.swim(30, **given),
        calc.prone(**given),
    ):
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["rules"] == rules
        assert not result.outcomes or sum(o.chance for o in result.outcomes) == approx(1)
        assert str(result).startswith(result.summary)
        assert result in {result}
        with pytest.raises(FrozenInstanceError):
            result.summary = ""


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: calc.fall(-5), "feet must be"),
        (lambda: calc.fall("ten"), "feet must be"),
        (lambda: calc.fall(float("nan")), "feet must be"),
        (lambda: calc.jump(strenght=12), 'Did you mean "strength"'),
        (lambda: calc.jump(16), "Give a Creature"),
        (lambda: calc.jump(gap=5, ledge=5), "not both"),
        (lambda: calc.climb(10, dc="roap"), 'Did you mean "rope"'),
        (lambda: calc.climb(10, dash=True, rules="pf2e"), "no Dash"),
        (lambda: calc.escape("none"), "needs a DC"),
        (lambda: calc.shove(attack=0), "attack must be"),
        (lambda: calc.grab_edge(fallen=30, feet=20), "whole fall"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(GridsimError, match=message):
        ask()


def test_a_long_jump_must_fit_in_one_turn():
    leap = calc.jump(strength=20, gap=20)
    assert leap.chance == 1
    assert "It takes 35 ft of one turn's movement, run-up included, so it must Dash." in leap.notes
    assert calc.jump(strength=20, gap=20, speed=15).chance == 0
    assert calc.jump(strength=20, gap=20, speed=15, bonus_dash=True).chance == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (calc.jump(speed=10, rules="pf2e"), "A Leap goes only 3 ft up and 5 ft across."),
        (calc.jump(gap=5, tricky=True, rules="pf2e"), "ask no more of a tricky jump"),
        (calc.fall(40, diving=True, rules="pf2e"), "Nothing softens it"),
        (calc.climb(30, dc=40), "A climb of 30 ft is beyond it."),
        (calc.climb(30, speed=10), "too slow to climb even 5 ft without a Dash."),
        (calc.climb(30, speed=5), "too slow to climb even 5 ft."),
        (calc.prone(difficult=True, rules="pf2e"), "A Crawl cannot enter such ground."),
    ],
)
def test_what_cannot_be_done_or_does_not_count_is_said(answer, words):
    assert words in str(answer)
