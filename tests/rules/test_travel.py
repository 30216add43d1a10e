"""Long-distance travel."""

import json
import random
from itertools import product
from statistics import fmean

import pytest
from pytest import approx

from gridsim import Creature, GridsimError, travel
from gridsim.rules.travel import ROLES, role_chance

TRAVEL_SKILLS = (
    *("perception", "history", "initiative", "animal_handling", "survival"),
    *("nature", "deception", "investigation", "intelligence"),
)
NAMES = [role.name for role in ROLES]


def random_party(dice, size):
    return [
        Creature(name=f"C{number}", **{skill: dice.randint(-4, 9) for skill in TRAVEL_SKILLS})
        for number in range(size)
    ]


def test_the_odds_at_dc_12():
    assert [role_chance(12, 3, holders) for holders in (1, 2, 0)] == [0.6, 0.84, 0.2025]
    assert (role_chance(12, 11), role_chance(24, 3, 5)) == (1, 0)


def test_each_role_uses_its_own_skill():
    skills = dict(zip(NAMES, TRAVEL_SKILLS, strict=True))
    trip = travel([Creature(name=role, **{skill: 5}) for role, skill in skills.items()])
    assert trip.dc == 12
    assert dict(trip.assignment) == {role: role for role in NAMES}
    assert trip.expected_passes == approx(9 * 0.7)


def test_a_shared_role_takes_the_best_modifier():
    pair = [Creature(name="A", role="scout", perception=-2), Creature(role="Scout", perception=3)]
    trip = travel(pair)
    assert (trip["scout"].characters, trip["scout"].chance) == (("A", "Character 2"), 0.84)
    assert trip["guide"].chance == 0.2025
    assert sum(trip.passes) == approx(1)
    assert trip.passes[9] == approx(0.84 * 0.2025**8)


@pytest.mark.parametrize("seed", range(40))
def test_the_assignment_is_the_best_of_all(seed):
    dice = random.Random(seed)
    size = dice.randint(1, 7)
    party, dc = random_party(dice, size), dice.choice([5, 12, 12, 18, 25])
    weights = {role: dice.choice([0, 0.5, 1, 1, 6]) for role in NAMES}
    fixed = {each.name: dice.choice(NAMES[:3]) for each in party[dice.randint(0, 3) :]}
    dice.shuffle(party)

    def score(roles):
        total = 0
        for role in ROLES:
            held = [
                role.modifier(c) for c, own in zip(party, roles, strict=True) if own == role.name
            ]
            passing = min(20, max(0, 21 - dc + max(held, default=0))) / 20
            total += weights[role.name] * (1 - (1 - passing) ** len(held) if held else passing**2)
        return total

    trip = travel(party, dc, weights=weights, fixed=fixed)
    choices = [[fixed[each.name]] if each.name in fixed else NAMES for each in party]
    assert fixed.items() <= trip.assignment.items()
    assert trip.score == approx(score(list(trip.assignment.values())))
    assert trip.score == approx(max(map(score, product(*choices))))


def test_no_move_or_swap_improves_a_party_of_12():
    party = random_party(random.Random(3), 12)
    best = travel(party)
    plan = dict(best.assignment)
    changes = [{name: role} for name in plan for role in NAMES]
    changes += [{a: plan[b], b: plan[a]} for a in plan for b in plan if a < b]
    assert max(travel(party, fixed=plan | each).score for each in changes) == approx(best.score)


@pytest.mark.parametrize(
    ("typed", "role"),
    [
        ("Investigater", "Investigator"),
        ("investigate", "Investigator"),
        ("TRAIL_HIDER", "Trail hider"),
        ("trailhider", "Trail hider"),
        ("animal handling", "Groom"),
    ],
)
def test_spellings(typed, role):
    assert travel([Creature(name="Pip", role=typed)]).assignment["Pip"] == role


def test_any_frees_a_character():
    pip = Creature(name="Pip", role="guide", deception=6)
    assert travel([pip], fixed={"pip": "any"}).assignment["Pip"] == "Trail hider"


def test_a_seed_gives_one_log_and_days_change_no_die():
    trip = travel("party", days=5)
    assert list(trip.assignment) == ["Brakka", "Ilsa", "Pip", "Odo", "Wren"]
    log = trip.roll(7)
    assert log == trip.roll(7) != trip.roll(8)
    days = [entry.day for entry in log.entries]
    assert days == sorted(days) and set(days) <= {1, 2, 3, 4, 5}
    undated = travel("party").roll(7)
    assert {(e.role, e.dice) for e in log.entries} == {(e.role, e.dice) for e in undated.entries}
    unseeded = trip.roll()
    assert trip.roll(unseeded.seed) == unseeded


def test_rolls_agree_with_the_odds():
    trip = travel("party", fixed={"Pip": "scout", "Ilsa": "scout"})
    logs = [{e.role: e.passed for e in trip.roll(seed).entries} for seed in range(2000)]
    for role in trip.roles:
        assert fmean(log[role.role] for log in logs) == approx(role.chance, abs=0.04)


def test_tables_keep_names_as_text():
    trip = travel([Creature(name="<script>", history=4)], days=2)
    for result in (trip, trip.roll(1)):
        assert "<script>" not in result._repr_html_() and "&lt;script&gt;" in result._repr_html_()
        assert len(result.to_pandas()) == 9
        assert "<script>" in json.dumps(result.to_dict())


@pytest.mark.parametrize(
    ("party", "given", "message"),
    [
        ([], {}, "empty"),
        ([Creature()] * 41, {}, "limit of 40"),
        ([Creature(name="A"), Creature(name="a")], {}, "Two characters"),
        (["Pip"], {}, "Give a Creature"),
        ([Creature(name="Pip", role="scot")], {}, 'for Pip. Did you mean "Scout"'),
        ("party", {"fixed": {"Pipp": "scout"}}, 'Did you mean "Pip"'),
        ("party", {"weights": {"giude": 2}}, 'Did you mean "Guide"'),
        ("party", {"weights": {"guide": -1}}, "weight of guide"),
        ("party", {"weights": [1, 2]}, "dictionary"),
        ("party", {"days": 0}, "days must be"),
        ("party", {"dc": 1000}, "dc must be"),
    ],
)
def test_bad_trips(party, given, message):
    with pytest.raises(GridsimError, match=message):
        travel(party, **given)
