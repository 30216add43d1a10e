"""Lines of sight, and turns ended under fire."""

import pytest

from gridsim import load_map, report
from gridsim.base.errors import LimitError
from tests.reporting.encounters import drawn, levels


def seen(picture, more="", rules=None, X="range 100"):
    return set(report(drawn(picture, more, X=X), rules, only="exposure").exposure.fields[0].area)


@pytest.mark.parametrize(
    ("picture", "more", "expected"),
    [
        ("X.#.", "", "A1 B1"),
        ("X.+.", "", "A1 B1 C1"),
        ("X./.", "", "A1 B1 C1 D1"),
        ("X_A.", "", "A1 C1 D1"),
        ("X...", "[walls]\nB1: east", "A1 B1"),
        ("X...", "[walls]\nB1: east, door", "A1 B1"),
        ("X...", "[walls]\nB1: east, door open", "A1 B1 C1 D1"),
        ("X# #.", "", "A1"),
        ("X# ..", "", "A1 A2 B2"),
        ("X....", levels("00200"), "A1 B1 C1"),
        ("X....", levels("00100"), "A1 B1 C1 D1 E1"),  # heads show over a low bank
        ("X....", levels("60100"), "A1 B1 C1 D1 E1"),
        ("X.......", levels("44000000"), "A1 B1 E1 F1 G1 H1"),  # dead ground under a cliff
    ],
)
def test_what_blocks_sight(picture, more, expected):
    assert seen(picture, more) == set(expected.split())


def test_range_follows_the_rule_for_diagonals():
    field = "X... .... .... ...."
    assert len(seen(field, X="range 10")) == 9
    assert seen(field, X="range 10") - seen(field, rules="pf2e", X="range 10") == {"C3"}


def test_a_balcony_overlooks_the_room_but_not_what_is_under_it():
    more = "Y: at B1@up, side them, range 100\n[terrain up]\n..____\n[floors]\nup: 10"
    found = report(drawn("......", more), only="exposure").exposure.fields[0].area
    assert set(found) == {"C1", "D1", "E1", "F1", "A1@up", "B1@up"}


def test_walls_downstairs_do_not_block_sight_upstairs():
    more = "Y: at A1@up, side them, range 100\n[terrain up]\n....\n[floors]\nup: 10\n"
    found = report(drawn(".#..", more + "[walls]\nC1: east"), only="exposure").exposure
    assert set(found.fields[0].area) == {"A1@up", "B1@up", "C1@up", "D1@up"}


def test_the_inn_s_crossbow_covers_the_room_but_not_the_kitchen_or_the_street():
    (field,) = report(load_map("inn"), only="exposure").exposure.fields
    assert {"F9", "H8", "I9@upstairs"} <= set(field.area)
    assert not {"M4", "F12", "E2", "M9@upstairs"} & set(field.area)


@pytest.mark.parametrize(("feet", "turns"), [(200, [1, 2]), (60, [2]), (20, [])])
def test_turns_that_end_under_fire(feet, turns):
    found = report(drawn(f"A{'.' * 30}X", X=f"range {feet}"))
    (approach,) = found.approaches.advances[0].approaches
    assert (approach.route.turns, list(approach.under_fire)) == (3, turns)
    assert found.exposure.fields[0].targets == ("A",) * (feet == 200)


def test_too_much_to_see_is_refused():
    map = drawn(" ".join(["X" + "." * 599] + ["." * 600] * 599), X="range 5000")
    with pytest.raises(LimitError, match="shorter range than X's 5,000 ft"):
        report(map, only="exposure")
