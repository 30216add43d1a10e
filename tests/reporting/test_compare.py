"""Reports as a whole, and what changes between two."""

import json

import pytest

from gridsim import Creature, GridsimError, compare, load_map, parse_map, report
from gridsim.base.errors import LimitError
from gridsim.formats.loading import shipped_maps
from gridsim.reporting.report import FINDINGS
from gridsim.world.squares import square_name
from tests.reporting.encounters import drawn, levels

ROAD = f"A{'.' * 20}X B{'.' * 21}"


@pytest.mark.parametrize("name", shipped_maps())
def test_every_example_has_a_report(name):
    found = report(load_map(name))
    data = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    creatures = found.map.creatures
    assert len(data["contact"]) == sum(a.opposes(b) for a in creatures for b in creatures)
    assert 2 <= len(data["summary"]) <= 6
    assert data["slips"] == []


def test_a_map_with_no_creatures_still_has_its_ground_checked():
    found = report(parse_map("..#.\n..#_"))
    assert (found.to_dict()["contact"], list(found.fit.unreachable)) == ([], ["D1"])
    assert found.summary[0].startswith("No one has an enemy.")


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
        (lambda map: report(map, approach="Q"), 'no creature "Q"'),
        (lambda map: compare(map), "nothing to compare"),
        (lambda map: compare(map, rules=("house",)), "two rules"),
        (lambda map: compare(map, creatures=("A", Creature(size="large"))), "no room"),
    ],
)
def test_bad_questions(call, message):
    with pytest.raises(GridsimError, match=message):
        call(drawn(ROAD))


def test_the_same_map_changes_nothing():
    same = compare(drawn(ROAD), drawn(ROAD))
    assert (same.summary, same.changes, same.labels) == (
        ["Nothing changes."],
        [],
        ("before", "after"),
    )


def test_two_versions_of_a_map():
    changed = compare(drawn("...#... .A.#.X. ...#..."), drawn("...#... .A.+.X. ...#..."))
    assert changed.summary[0] == "A and X can now reach an enemy safely, in round 1."
    assert ("contact", "A on X", "never", "1") in changed.changes
    assert (
        "chokepoints",
        "between us and them",
        "none",
        "the closed door at D2",
    ) in changed.changes
    assert {"exposure", "ledges"} == set(FINDINGS) - set(changed.to_dict()["changed"]) - {"fit"}


def test_two_creatures():
    map = drawn(ROAD, B="speed 40")
    lent, tweaked = (compare(map, creatures=("A", each)) for each in ("B", Creature(speed=40)))
    assert lent.summary[0] == tweaked.summary[0] == "A first attacks in round 2 instead of round 3."
    assert (lent.labels[1], tweaked.labels[1]) == ("A with B's numbers", "A with speed 40")


def test_two_rule_sets():
    changed = compare(drawn("A..X", levels("4440")), rules=("house", "pf2e"), only="ledges")
    assert changed.labels == ("house", "pf2e")
    assert changed.changes == [("ledges", "a 20-ft fall", "2d6 (7), from C1", "10, from C1")]


def test_a_field_of_fire_that_moves_is_a_change_though_its_size_is_not():
    before, after = (drawn(each, X="range 5") for each in (".X...", "..X.."))
    (change,) = compare(before, after, only="exposure").changes
    assert change[1:] == ("X covers", "3 squares", "3 squares (1 new, 1 gone)")
