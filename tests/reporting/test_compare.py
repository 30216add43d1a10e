"""What changes between two reports, and what does not."""

from dataclasses import replace

import pytest

from gridsim import Creature, GridsimError, compare, load_map, parse_map
from tests.reporting.encounters import drawn, levels

ROAD = f"A{'.' * 20}X B{'.' * 21}"
RIVER = "A...~.... B...~...Y ....b...X ....~.... ....~...."
RAPIDS = "[legend]\n~: rapids, like ~, swim 15\nb: bridge, balance 8"
WEAK = dict.fromkeys("ABXY", "strength 3")


def river(picture=RIVER, more=RAPIDS, **numbers):
    return drawn(picture, more, **WEAK | numbers)


def moved(map, **squares):
    creatures = (
        replace(each, at=map.locate(squares.get(each.name.replace(" ", "_"), each.name)))
        for each in map.creatures
    )
    return replace(map, creatures=tuple(creatures))


@pytest.mark.parametrize(
    "reworded",
    [
        lambda map: map,
        lambda map: replace(map, creatures=map.creatures[::-1], title="Another"),
        lambda map: parse_map(map.to_text().replace("b: bridge", "b: old span")),
        lambda map: parse_map(map.to_text().replace("Y: ", "Snik: ").replace("X: ", "x: ")),
        lambda map: river(RIVER.replace("b", "k"), RAPIDS.replace("b: ", "k: ")),
    ],
)
def test_wording_and_the_order_of_lines_are_no_change(reworded):
    same = compare(river(), reworded(river()), runs=30)
    assert (same.summary, same.changes) == (["Nothing changes."], [])


def test_a_thin_wall_is_the_same_however_it_is_cut_up():
    walls = "B1-B3: east", "B1: east\nC2-C3: west", "B1-B2: east"
    whole, pieces, short = (drawn("A... ...X ....", f"[walls]\n{each}") for each in walls)
    assert compare(whole, pieces, only="fit").edits == []
    assert compare(whole, short, only="fit").edits == [
        "The thin walls or doors by B3 are different."
    ]


def test_what_is_within_the_margin_is_no_change():
    # One point of initiative moves the odds of going first by under 5 points.
    duel = compare(drawn("A.........X"), creatures=("A", Creature(initiative=1)))
    assert duel.before.play.attacks_by != duel.after.play.attacks_by
    assert duel.summary == [
        "A has initiative 1 instead of 0.",
        "Nothing changes by more than chance.",
    ]


def test_both_sides_have_the_same_dice():
    walled_in = compare(
        river(RIVER + " ######### ........."), river(RIVER + " ######### C........"), runs=40
    )
    before, after = (each.play.attacks_by for each in (walled_in.before, walled_in.after))
    assert before == {name: after[name] for name in before}
    assert walled_in.edits == ["C (A7) is new."]


def test_an_open_map_differs_from_a_sealed_one():
    rooms = [" ".join([f"A..{wall}..X", *[f"...{wall}..."] * 4]) for wall in ".#"]
    sealed = compare(*map(drawn, rooms), only="chokepoints")
    assert sealed.summary == [
        "The open ground at D1-D5 is now wall.",
        "Now no way joins the sides.",
    ]


def test_a_newcomer_changes_only_what_is_true_of_it():
    rooms = "A...#.... ....#.... ........X ....#...."
    added = compare(
        drawn(rooms), drawn(rooms, "Ogre: at G1, side them, large"), only="fit, chokepoints"
    )
    assert added.changes == [("fit", "Ogre must squeeze in", "nowhere", "E3")]


def test_it_leads_with_the_edit_and_its_three_biggest_effects():
    edit, *effects = compare(river(), river(RIVER.replace("b", "~")), runs=60).summary
    assert edit == "The bridge at E3 is now rapids."
    assert len(effects) == 3
    assert any("uses the jump over the rapids at E1-E5 in 100% of runs" in each for each in effects)


def test_who_starts_on_a_ledge_is_a_fact():
    ravine = load_map("ravine")
    assert compare(ravine, moved(ravine, Odo="H7", Goblin_1="N2"), only="ledges").summary == [
        "Goblin 1 starts at N2 instead of M2. Odo starts at H7 instead of A7.",
        "Goblin 1 is no longer one shove from a 20-ft fall into the deep water (2d6 damage).",
        "Odo is now one shove from a 20-ft fall (2d6 damage).",
    ]


@pytest.mark.parametrize(
    ("picture", "more", "edit"),
    [
        ("A...", "", "X is gone."),
        ("A..X.", "", "The map is 5 x 1 squares instead of 4 x 1."),
        ("A..X", levels("0120"), "The ground at B1-C1 is up to 10 ft higher."),
        ("A..X", "[links]\nrope: from A1, to C1", "The rope is new."),
        ("A..X", "[terrain loft]\n..__\n[floors]\nloft: 10", "The loft floor is new."),
        ("A..X", "[map]\ncliff: 15", "The map has cliff 15."),
    ],
)
def test_edits(picture, more, edit):
    assert compare(drawn("A..X"), drawn(picture, more), runs=5).edits == [edit]


def test_two_creatures():
    map = drawn(ROAD, B="speed 40", X="hold")
    lent, tweaked = (compare(map, creatures=("A", e), runs=20) for e in ("B", Creature(speed=40)))
    assert lent.summary == tweaked.summary
    assert lent.summary[0] == "A has speed 40 instead of 30."
    assert "A now usually first attacks in round 2, instead of in round 3." in lent.summary
    assert (lent.labels[1], tweaked.labels[1]) == ("A with B's numbers", "A with speed 40")


def test_two_rule_sets():
    changed = compare(drawn("A..X", levels("4440")), rules=("house", "pf2e"), only="ledges")
    assert (changed.labels, changed.edits) == (
        ("house", "pf2e"),
        ["The rules are pf2e instead of house."],
    )
    falls = "a 20-ft fall (2d6 damage)", "a 20-ft fall (10 damage)"
    assert changed.changes == [("ledges", "C1", *falls)]


def test_a_field_of_fire_that_moves_is_a_change_though_its_size_is_not():
    before, after = (drawn(each, X="range 5") for each in (".X...", "..X.."))
    (change,) = compare(before, after, only="exposure").changes
    assert change[1:] == ("X covers", "3 squares", "3 squares (1 new, 1 gone)")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to compare"),
        ({"rules": ("house",)}, "two rules"),
        ({"creatures": ("A", Creature(size="large"))}, "no room"),
    ],
)
def test_bad_questions(options, message):
    with pytest.raises(GridsimError, match=message):
        compare(drawn(ROAD), **options)
