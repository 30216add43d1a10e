"""Fit, traps, slips and ledges."""

from dataclasses import replace

import numpy as np
import pytest

from gridsim import Pathfinder, forced_move, load_map, report
from gridsim.reporting.square_set import SquareSet
from gridsim.world.squares import COMPASS
from gridsim.world.terrain import Surface
from tests.reporting.encounters import drawn, levels

SHEER = "[map]\ncliff: impossible\n"
OPEN = ["......"] * 4


def fit(picture, more="", **numbers):
    return report(drawn(picture, more, **numbers), only="fit").to_dict()


def test_a_plain_room_has_nothing_to_report():
    found = report(drawn(" ".join(["A....X", *OPEN])))
    for finding in (found.fit, found.ledges, found.exposure, found.chokepoints):
        assert not finding
        assert len(finding.lines()) == 1


def test_sealed_ground_is_unreachable_and_a_place_in_it_leads():
    map = drawn("A.#.. X.#..", "[places]\nvault: E1")
    assert list(report(map).fit.unreachable) == ["D1", "E1", "D2", "E2"]
    assert (
        report(map, only="fit").summary[0]
        == "No one can reach vault (E1): open a way if anyone should."
    )


def test_rolls_hazards_and_wings_all_count_as_ways():
    legend = "[legend]\nD: gate, door locked, force 20\nf: fire, damage 1d6"
    assert fit("A.D.f.", legend)["unreachable"] == []
    assert fit("A.D.f.", legend, A="athletics -1")["unreachable"] == ["C1", "D1", "E1", "F1"]
    assert fit("A____.")["unreachable"] == ["F1"]
    assert fit("A____.", A="fly speed 30")["unreachable"] == []


def test_a_pit_traps_only_those_who_cannot_get_out():
    found = fit("AB... .....", SHEER + levels("44440 44440"), B="fly speed 30")
    assert found["traps"] == [{"creatures": ["A"], "squares": ["E1", "E2"]}]
    assert fit("AB... .....", levels("44440 44440"))["traps"] == []


def test_a_one_way_link_is_a_trap_unless_the_fight_is_there():
    chute = "[links]\nchute: from B1, to D1, one way"
    assert fit("A.#..", chute)["traps"] == [{"creatures": ["A"], "squares": ["D1", "E1"]}]
    assert fit("A.#.X", chute)["traps"] == []


def test_only_the_sizes_on_the_map_meet_a_narrow_door():
    rooms = "A...#.... ....#.... ......... ....#...."
    assert fit(rooms)["fit"] == []
    (large,), (huge,) = (fit(rooms, A=size)["fit"] for size in ("large", "huge"))
    assert large == {"size": "large", "creature": "A", "barred": [], "squeezed": ["E3"]}
    beyond = {"E3", *(f"{column}{row}" for column in "FGHI" for row in "1234")}
    assert set(huge["barred"]) == beyond


@pytest.mark.parametrize(
    ("picture", "hindered"),
    [
        ("A..... ...... ...#.. ......", False),  # between a pillar and the edge
        ("A..#... ....... ...#...", True),
        ("A..#... ...+... ...#... ....... .......", True),  # though there is a way round
    ],
)
def test_a_squeeze_matters_only_at_a_door_or_on_the_only_way_to_a_room(picture, hindered):
    found = report(drawn(picture, A="large"), only="fit").fit
    assert (bool(found.misfits), found.matters) == (True, hindered)


@pytest.mark.parametrize("rules", ["house", "5e-2024", "pf2e"])
@pytest.mark.parametrize(
    ("picture", "walls", "squeezes"),
    [
        ("A..... ...... ......", "C1-C3: east\nC2: east, door", True),
        ("A..... ...... ......", "C1: east\nC3: east", True),
        ("A..... ...... ......", "C1-C3: east\nC1-C2: east, door", False),
        ("A.# ... #..", "", True),  # between two corners
    ],
)
def test_a_squeeze_is_reported_where_a_route_makes_one(picture, walls, squeezes, rules):
    map = drawn(picture, f"[walls]\n{walls}" * bool(walls), A="large")
    corner = map.shape[0] - 2, map.shape[1] - 2
    route = Pathfinder(map, "A", rules=rules).route("A", corner)
    made = {step.square for step in route.steps if "squeezing" in step.why}
    found = {at for each in report(map, rules, only="fit").fit.misfits for at in each.squeezed}
    assert (bool(made), bool(made & found)) == (squeezes, squeezes)


@pytest.mark.parametrize(
    ("picture", "more", "expected"),
    [
        ("A.~.. ..~.. ...~. ...~.", "", [("leak", ["D2", "C3"])]),
        ("A.._. ..._. .._.. .._..", "", [("leak", ["C2", "D3"])]),
        ("A.~.. ..~~. ...~. ...~.", "", []),
        ("A.#.. ..#.. ...#. ...#.", "", []),  # walls bar the corner
        ("A.~.. ..~.. ...~. ...~.", "[map]\ndiagonals: none", []),
        ("A.... ..~.. ...~. .....", "", []),  # puddles
        ("A.. .+. ...", "", [("door", ["B2"])]),
        ("A#. .+. .#.", "", []),
        ("A.. ... ...", levels("000 070 000"), [("height", ["B2"])]),
    ],
)
def test_likely_slips(picture, more, expected):
    assert [(slip["kind"], slip["squares"]) for slip in fit(picture, more)["slips"]] == expected


def ledges(picture, more="", rules=None):
    rows = report(drawn(picture, more), rules, only="ledges").to_dict()["ledges"]
    return [(row["what"], row["damage"], " ".join(row["squares"])) for row in rows]


def test_ledges_and_their_damage():
    assert ledges("....", levels("4400")) == [("a 20-ft fall", 7, "B1")]
    assert ledges("....", levels("4400"), "pf2e") == [("a 20-ft fall", 10, "B1")]
    assert ledges("....", levels("1100")) == []
    assert ledges("....", levels("4400") + "[walls]\nB1: east") == []
    assert ledges(".._.#_") == [("the bottomless chasm", None, "B1 D1")]
    assert ledges("..f", "[legend]\nf: fire, damage 2d6") == [("the fire", 7, "B1")]
    water = ledges("..~", levels("440"), "pf2e")
    assert water == [("a 20-ft fall into the deep water", 5, "B1")]


def test_whoever_starts_on_a_ledge_is_named():
    found = report(drawn("_A..X"), only="ledges")
    assert found.summary == ["A starts one shove from the bottomless chasm."]


@pytest.mark.parametrize("name", ["ravine", "inn", "ship", "hillfort", "watermill"])
def test_ledges_agree_with_shoving_from_each_square(name):
    map = replace(load_map(name), creatures=())
    found = report(map, only="ledges").ledges
    damage = {square: each.peril.damage for each in found.found for square in each.area}
    firm = map.layer(lambda each: not each.blocks and each.surface is not Surface.AIR)
    ground = list(SquareSet.of(map, firm))
    for square in np.random.default_rng(1).choice(ground, 40).tolist() + list(damage)[::4]:
        worst = (forced_move(map, square, way).outcomes[-1] for way in COMPASS)
        assert max(ending.damage for ending in worst) == damage.get(square, 0), square


def test_an_area_says_where_it_is():
    map = drawn("..... ..... .....")

    def told(*cells):
        return str(SquareSet(map, np.array(cells, int)))

    assert told(1, 2, 6, 7, 14) == "B1-C2 and E3"
    assert told(0, 2, 4, 6, 8, 12) == "6 squares within A1-E3"


def test_a_secret_door_that_no_one_knows_is_wall():
    map = drawn("A.S.X", "[legend]\nS: panel, door secret")
    assert not report(map, secret_doors=False).fit.unreachable
