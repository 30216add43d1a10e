"""Cover: drawn maps with their answers, and random ones against a plain solver."""

from itertools import permutations

import pytest

from gridsim import LimitError, QueryError, SquareError, cover, parse_map
from tests.brute import covering
from tests.brute.seeing import View
from tests.tactics.fields import body, field, turned


def drawn(picture, more="", vex="A2", foe="E2"):
    rows = "\n".join(picture.split())
    return parse_map(
        f"[terrain]\n{rows}\n[creatures]\nVex: side party, at {vex}\nFoe: side foes, at {foe}\n"
        f"{more}\n[legend]\nc: crates\ns: sandbags, cover three-quarters\nf: fog cloud\n"
        "g: wall of force"
    )


OPEN = "..... ..... ....."
LOFT = "[terrain up]\n___..\n___..\n___..\n[floors]\nup: 10\n"


@pytest.mark.parametrize(
    ("map", "fifth", "pathfinder", "given_by"),
    [
        (drawn(OPEN), "none", "none", None),
        (drawn("..#.. ..... ..#.."), "none", "none", None),  # lines that graze
        (drawn("..#.. ..#.. ....."), "half", "standard", "the wall at C2"),
        (drawn("..#.. ...#. ...#."), "total", "total", "the wall at D2"),  # none slips between
        (drawn("..#..", vex="A1", foe="E1"), "total", "total", "the wall at C1"),
        (drawn(".# ..", vex="A1", foe="B2"), "none", "none", None),
        (drawn(".# #.", vex="A1", foe="B2"), "total", "total", "the wall at "),
        (drawn(OPEN, "[walls]\nA1-A3: east", foe="B2"), "total", "total", "the wall by A2"),
        (drawn(OPEN, "[walls]\nC1-C3: east, curtain"), "total", "total", "the curtain by C2"),
        (drawn(OPEN, "[walls]\nD1-D3: east, height 2"), "none", "none", None),
        (drawn(OPEN, "[walls]\nD1-D3: east, height 3"), "half", "standard", "the 3 ft wall by D2"),
        (drawn(OPEN, "[walls]\nD1-D3: east, height 5"), "three-quarters", "greater", "the 5 ft"),
        (drawn(OPEN, "[walls]\nA1-A3: east, height 5"), "none", "none", None),
        (drawn(OPEN, "[walls]\nD1-D3: east, height 10"), "total", "total", "the 10 ft wall"),
        (drawn(OPEN, "[walls]\nD1-D3: east, arrow slit"), "three-quarters", "greater", "the arrow"),
        (drawn(OPEN, "[walls]\nA1-A3: east, arrow slit"), "none", "none", None),
        (drawn(OPEN, "[heights]\nD1-D3: 4"), "half", "standard", "the ground at D2"),
        (drawn("..c.. ..c.. ..c.."), "half", "standard", "the crates at C2"),
        (drawn("...s. ...s. ...s."), "three-quarters", "greater", "the sandbags at D2"),
        (drawn(".c... .c... .c..."), "none", "none", None),
        (drawn("...c. ...c. ...c.", "[heights]\nA1-A3: 15"), "none", "none", None),
        (drawn(OPEN, "[heights]\nE1-E3: 15"), "none", "none", None),  # it stands at the edge
        (drawn("...... " * 3, "Ogre: at C1, huge", foe="F2"), "half", "standard", "Ogre"),
        (drawn(OPEN, "Pal: at D2\n[heights]\nA1-A3: 30"), "none", "none", None),
        (drawn(OPEN, "Bat: at C2, fly 30, altitude 10"), "none", "none", None),
        (drawn("..#... ..#... ......", foe="E2, large"), "none", "standard", None),
        (drawn(OPEN, LOFT, foe="D2@up"), "none", "none", None),
        (drawn(OPEN, LOFT, vex="E1", foe="E2@up"), "total", "total", "the floor at E"),
        (
            drawn(OPEN, LOFT + "[walls]\nD1-D3@up: west, railing", foe="D2@up"),
            *("half", "standard", "the 3 ft wall by D2@up"),
        ),
    ],
)
def test_what_gives_cover(map, fifth, pathfinder, given_by):
    found = cover(map, "Vex", "Foe")
    assert (found.cover, cover(map, "Vex", "Foe", rules="pf2e").cover) == (fifth, pathfinder)
    assert found.given_by.startswith(given_by) if given_by else found.given_by is None


def test_no_line_slips_between_bars_and_the_wall_beside_them():
    map = drawn("....... " * 2, "[walls]\nD1: east\nD2: east, bars", vex="C2", foe="F1")
    assert cover(map, "Vex", "Foe", rules="pf2e").cover == "standard"


def test_the_words_and_the_fields():
    map = drawn("...c. ...c. ...c.", vex="A2, range 15")
    assert str(cover(map, "Vex", "Foe")) == (
        "Foe has half cover from Vex (+2 to AC), behind the crates at D2. "
        "It is beyond Vex's range of 15 ft."
    )
    assert cover(drawn("..#.. " * 3), "B1", "Foe").to_dict() == {
        **{"attacker": "B1", "target": "Foe", "cover": "total", "bonus": None},
        **{"given_by": "the wall at C1", "seen": False, "in_range": None},
    }


def test_fog_hides_without_covering_and_a_wall_of_force_does_the_opposite():
    fog, force = (cover(drawn(f"..{symbol}.. " * 3), "Vex", "Foe") for symbol in "fg")
    assert (fog.cover, fog.seen, force.cover, force.seen) == ("none", False, "total", True)
    assert str(fog).endswith("But neither can see the other, for the fog cloud.")
    every = cover(drawn("..f.", vex="A1", foe="D1"), "Vex")
    assert every.headline == "From Vex: 1 square in the open and 2 hidden by the fog cloud."
    assert every.unseen == ["C1", "D1"]
    thin = drawn(OPEN, "[walls]\nC1-C3: east, wall of force")
    assert cover(thin, "Vex", "Foe").given_by == "the wall of force by C2"
    assert parse_map(thin.to_text()) == thin


def test_with_no_target_every_square_is_as_if_asked_alone():
    map = drawn("..c.. .#... ...#.", "Pal: at C3, side party")
    for rules in ("house", "pf2e"):
        squares = cover(map, "Vex", rules=rules).squares
        assert len(squares) == 12
        assert squares == {name: cover(map, "Vex", name, rules=rules).cover for name in squares}


def test_a_hidden_creature_in_the_way_is_told_to_the_gm_alone():
    found = cover(drawn(OPEN, "Spy: at C2, side foes, hidden", foe="E2, known"), "Vex", "Foe")
    assert found.cover == "half"
    assert found.secrets == ("Secret: to the players it seems to have no cover.",)
    assert (found.for_players().cover, found.for_players().secrets) == ("none", ())
    with pytest.raises(QueryError, match="Spy is hidden from the players"):
        cover(found.map, "Vex", "Spy").for_players()


def test_what_is_refused():
    with pytest.raises(QueryError, match="both attacker and target"):
        cover(drawn(OPEN), "Vex", "A2")
    with pytest.raises(SquareError, match="No one can stand in the wall at C1"):
        cover(drawn("..#.. " * 3), "Vex", "C1")
    with pytest.raises(LimitError, match="Name a target"):
        cover(drawn(("." * 600 + " ") * 600), "Vex")


@pytest.mark.parametrize("seed", range(100, 112))
def test_cover_agrees_with_a_plain_solver(seed):
    map = field(seed, creatures=4)
    view = View(map)
    for one, other in permutations(map.creatures, 2):
        for rules in ("house", "pf2e"):
            between = [
                (
                    body(map, each),
                    rules == "house" or min(each.sizes_above(one), each.sizes_above(other)) >= 2,
                )
                for each in map.creatures
                if each not in (one, other)
            ]
            ends = body(map, one), body(map, other)
            found = cover(map, one.name, other.name, rules=rules)
            assert found.degree == covering.cover(view, *ends, between, rules == "pf2e"), found
            assert bool(found.given_by) == bool(found.degree)


@pytest.mark.parametrize("seed", range(200, 212))
def test_turning_or_mirroring_a_map_changes_no_cover(seed):
    def every(map):
        pairs = permutations([each.name for each in map.creatures], 2)
        return [cover(map, *pair, rules=r).cover for pair in pairs for r in ("house", "pf2e")]

    map = field(seed, creatures=4)
    assert every(map) == every(turned(map, mirror=False)) == every(turned(map, mirror=True))
