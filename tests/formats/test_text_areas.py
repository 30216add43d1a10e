"""Terrain laid by coordinates: its shapes, what it leaves, its secrets and its mistakes."""

import random
from dataclasses import replace

import numpy as np
import pytest

from gridsim import (
    LimitError,
    MapError,
    NoRoute,
    Pathfinder,
    for_players,
    parse_map,
    play,
    race,
    report,
    with_area,
)
from gridsim.world.areas import without_areas
from gridsim.world.shapes import blocks_of
from gridsim.world.squares import column_name
from gridsim.world.terrain import Dice, Surface

FIELD = "[terrain]\n" + ("." * 12 + "\n") * 12


def laid(picture, areas, more=""):
    map = parse_map(f"[terrain]\n{picture}\n[areas]\n{areas}\n{more}")
    assert parse_map(map.to_text()) == map
    assert parse_map(map.to_text()).to_text() == map.to_text()
    return map


def squares(map):
    marked = map.layer(lambda terrain: terrain.beneath is not None)
    return {map.name(square) for square in map.squares_at(np.flatnonzero(marked))}


def names(map, row=1):
    return [map.terrain_at(map.locate((row - 1, n))).name for n in range(map.shape[1])]


@pytest.mark.parametrize(
    ("shapes", "expected"),
    [
        ("B2", "B2"),
        ("b2 C3, d4", "B2 C3 D4"),
        ("C3-B2", "B2 B3 C2 C3"),
        ("B2 to C2 and E5", "B2 C2 E5"),
        ("line A1 to D1", "A1 B1 C1 D1"),
        ("line from C3 to A1", "A1 B2 C3"),
        ("line A3 to C1", "A3 B2 C1"),
        ("line A1 to E2", "A1 B1 C1 C2 D2 E2"),
        ("line A1 to A2 to B2", "A1 A2 B2"),
        ("radius 5 at B2", "A1 A2 B1 B2"),
        ("10-ft radius at A1", "A1 A2 B1"),
    ],
)
def test_shapes(shapes, expected):
    assert squares(laid(FIELD[10:], f"mud: {shapes}")) == set(expected.split())


def test_squares_may_come_first_as_in_heights():
    assert laid("...", "A1-B1: mud, tricky") == laid("...", "mud: A1-B1, tricky")


def test_no_diagonal_step_slips_through_a_line_that_burns():
    map = laid(FIELD[10:], "wall of fire: line A12 to L1")
    with pytest.raises(NoRoute):
        Pathfinder(map, jumps="none").path("A1", "L12")


@pytest.mark.parametrize(("feet", "circle", "burst"), [(10, 12, 12), (15, 32, 24), (20, 52, 44)])
def test_a_radius_follows_the_rules_in_force(feet, circle, burst):
    text = f"{FIELD}[areas]\nmud: radius {feet} at G7\n"
    fifth, pathfinder = parse_map(text), parse_map(f"{text}[map]\nrules: pf2e")
    overruled = parse_map(text, rules="pf2e")
    circles = [fifth, Pathfinder(pathfinder, rules="5e-2024").map]
    bursts = [pathfinder, overruled, Pathfinder(fifth, rules="pf2e-legacy").map]
    bursts += [report(fifth, "pf2e").map]
    manned = parse_map(f"{text}[creatures]\nAnn: at A1, side party\nOrc: at B1, side orcs")
    bursts += [play(manned, rules="pf2e", runs=1).map, race(manned, "C1", rules="pf2e", runs=1).map]
    bursts += [with_area(parse_map(FIELD), f"mud: radius {feet} at G7", rules="pf2e")]
    assert {len(squares(map)) for map in circles} == {circle}
    assert {len(squares(map)) for map in bursts} == {burst}
    assert parse_map(overruled.to_text()) == overruled


def test_what_an_area_does_not_set_stays():
    map = laid(".#~_+cL", "spike growth: A1-G1", "[legend]\nc: crates\nL: lava\n[heights]\nA1: 5")
    ground, wall, water, chasm, door, crates, lava = (
        map.legend[n] for n in map.floors[0].terrain[0]
    )
    assert (ground.difficult, ground.damage, map.heights[0, 0, 0]) == (1, Dice(2, 4), 5)
    assert (wall.name, chasm.name) == ("wall", "chasm")
    assert (water.surface, water.damage) == (Surface.WATER, Dice(2, 4))
    assert (door.shut, crates.cover, lava.damage) == (True, "half", Dice(10, 10))


@pytest.mark.parametrize(
    ("areas", "expected"),
    [
        ("water: A1-E1", "water|wall|water|water|closed door"),
        ("bridge: A1-E1", "bridge|wall|bridge|bridge|closed door"),
        ("ice: A1-C1", "ice on difficult terrain|wall|ice|chasm|closed door"),
        ("floor: A1-B1", "floor|floor|deep water|chasm|closed door"),
        ("door: B1\nroad: E1", "difficult terrain|door|deep water|chasm|road"),
        ("boulder: A1-B1 E1", "boulder|wall|deep water|chasm|boulder"),
        ("mud: A1-B1, through walls", "mud|mud|deep water|chasm|closed door"),
        ("road: A1\nweb: A1\nfire: A1", "fire on web|wall|deep water|chasm|closed door"),
        ("web: A1\nwater: A1", "water|wall|deep water|chasm|closed door"),
        ("blood: C1", "difficult terrain|wall|blood on deep water|chasm|closed door"),
    ],
)
def test_how_an_area_lies(areas, expected):
    map = laid(":#~_+", areas)
    assert names(map) == expected.split("|")
    assert without_areas(map) == parse_map(":#~_+")


def test_a_bridge_or_a_tunnel_is_level_with_its_ends():
    map = laid(".__.#.", "bridge: B1-C1\ntunnel: E1", "[levels]\n4__4#4")
    assert Pathfinder(map, jumps="none").path("A1", "F1").feet == 25
    assert Pathfinder(parse_map(for_players(map).to_text())).path("A1", "F1").feet == 25


@pytest.mark.parametrize(
    ("areas", "more"),
    [
        ("planks: B1-D1@bridge", "[floors]\nbridge: 10"),
        ("B1-D1@bridge", "[heights]\nB1-D1@bridge: 10"),
        ("rubble: B1@bridge C1@bridge D1@bridge, height 10, difficult no", ""),
        ("planks: B1-D1@bridge, height 10", "[terrain roof]\n__.\n[floors]\nroof: 30"),
    ],
)
def test_a_floor_drawn_by_block(areas, more):
    map = laid(".~~~.", areas, f"{more}\n[elevation]\n10 0 0 0 10\n[creatures]\nVex: C1@bridge")
    path = Pathfinder(map, jumps="none").path("A1", "E1")
    assert (path.feet, map.height_at(map.locate("Vex"))) == (20, 10)


def test_a_new_floor_goes_under_a_higher_one_and_its_creatures_stay():
    map = parse_map("...\n[terrain roof]\n_.\n[floors]\nroof: 30\n[creatures]\nVex: B1@roof")
    map = with_area(with_area(map, "mud: B1@roof"), "planks: A1-C1@deck, height 10")
    assert (map.name(map.locate("Vex")), map.terrain_at(map.locate("Vex")).name) == (
        "B1@roof",
        "mud",
    )
    assert parse_map(map.to_text()) == map


def test_a_solid_area_leaves_room_for_whoever_stands_there_and_says_so():
    map = laid("...", "boulders: A1-C1", "[creatures]\nVex: B1")
    assert names(map) == ["boulders", "open ground", "boulders"]
    assert "gap at B1" in map.caveats[0]
    assert with_area(parse_map("[terrain]\n...\n[creatures]\nVex: B1"), "boulders: A1-C1") == map


def test_what_is_not_known_or_not_modelled_is_said():
    assert "changes nothing" in laid("~", "flumph: A1").caveats[0]
    assert "restrained" in laid(".", "web: A1").caveats[0]
    assert not laid(".", "flumph: A1, on top\nspike growth: A1").caveats


def test_squares_edited_under_an_area_still_read_back():
    map = laid("...", "mud: A1-C1")
    terrain = map.floors[0].terrain.copy()
    terrain[0, 1] = 1
    edited = replace(map, floors=(replace(map.floors[0], terrain=terrain),))
    assert parse_map(edited.to_text()) == edited


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("mud: A1-Z9", "Z9 is off the map, which runs from A1 to L12"),
        ("mud: radius 20 at M8", "M8 is off the map"),
        ("mud: cone 15 at B2", '"cone 15 at B2" is no shape'),
        ("mud: raduis 20 at B2", 'Did you mean "radius"'),
        ("mud: radius 20", "no shape"),
        ("mud: radius 2 at B2", "in feet"),
        ("mud: line A1", "no shape"),
        ("mud:", "no squares"),
        ("mud A1", "no colon"),
        ("A1-B2", "Say what is there"),
        (": A1", "needs a name"),
        ("mud: A1:B2", "dash"),
        ("mud: A1 difficult", "comma"),
        ("mud: A1, dificult", 'Did you mean "difficult"'),
        ("mud: A1@loft", "give its height"),
        ("mud: A1, height 10", r"\[heights\]"),
        ("planks: A1@loft, height 0", "not above"),
        ("water: A1, on top", "takes the place"),
    ],
)
def test_mistakes(line, said):
    with pytest.raises(MapError, match=said):
        parse_map(f"{FIELD}[areas]\n{line}")
    with pytest.raises(MapError, match=f"The area .*{said}"):
        with_area(parse_map(FIELD), line)


def test_every_mistake_is_told_with_its_line():
    with pytest.raises(MapError, match=r"(?s)2 things.*line 4.*line 6"):
        parse_map("[terrain]\n..\n[areas]\nmud: C1\nmud: A1\nmud: blob")


def test_many_areas_that_play_alike_fit_but_too_many_kinds_do_not():
    assert len(laid(".", "mud: A1\n" * 300).legend) == 10
    with pytest.raises(LimitError, match="255"):
        laid("." * 300, "\n".join(f"mud {n}: {column_name(n)}1" for n in range(300)))


def test_blocks_make_up_any_squares():
    for seed in range(30):
        mask = np.random.default_rng(seed).random((6, 7)) < 0.6
        counts = np.zeros(mask.shape, int)
        for first, last in blocks_of(mask):
            counts[first.row : last.row + 1, first.column : last.column + 1] += 1
        assert (counts == mask).all()


PUBLIC = ["mud", "water", "fire", "bridge", "web", "crates", "fog cloud"]
SECRET = ["pit trap", "tripwire", "hidden spikes", "mud (secret)", "hidden pool"]


@pytest.mark.parametrize("seed", range(25))
def test_the_players_version_is_that_of_the_map_without_its_secret_areas(seed):
    dice = random.Random(seed)
    picture = "\n".join("." + "".join(dice.choices("....:#~g", k=6)) for _ in range(6))

    def square():
        return f"{dice.choice('BCDEFG')}{dice.randint(1, 6)}"

    def shape():
        forms = ["{}", "{}-{}", "line {} to {}", "radius 5 at {}"]
        return dice.choice(forms).format(square(), square())

    lines = [f"{name}: {shape()}" for name in dice.choices(PUBLIC + SECRET, k=6)]
    more = "[legend]\ng: grass\n[creatures]\nVex: A1, side party"
    whole = laid(picture, "\n".join(lines), more)
    plain = laid(picture, "\n".join(each for each in lines if each.split(":")[0] in PUBLIC), more)
    assert for_players(whole) == for_players(plain)
    assert for_players(whole).to_text() == for_players(plain).to_text()
    assert parse_map(for_players(whole).to_text()) == for_players(whole)


@pytest.mark.parametrize(
    ("picture", "areas", "twin", "its_areas"),
    [
        ("..T..", "mud: B1-D1", ".....", "mud: B1-D1"),
        ("..#..", "secret door: C1\nweb: E1\nmud: A1-E1", "..###", "mud: A1-E1"),
        (".####", "tunnel: B1-E1\nsecret door: C1", ".####", "tunnel: B1"),
        (".....\n.....\n.....", "secret door: C2", ".....\n.....\n.....", ""),
    ],
)
def test_areas_give_no_secret_away(picture, areas, twin, its_areas):
    more = "[legend]\nT: pit trap\n[creatures]\nVex: A1, side party"
    assert for_players(laid(picture, areas, more)) == for_players(laid(twin, its_areas, more))


def test_the_players_walk_onto_a_secret_area_and_the_route_says_so():
    map = laid(".....", "hidden spikes: C1", "[creatures]\nVex: A1, side party")
    route = Pathfinder(map, "Vex").route("Vex", "E1")
    assert "hidden spikes" in str(route)


def test_those_who_know_cross_a_hidden_bridge_and_it_is_told_once():
    map = laid(
        ".____.", "hidden bridge: B1-E1", "[creatures]\nVex: A1, side party\nFoe: F1, side foes"
    )
    assert "goes by the hidden bridge at E1." in str(Pathfinder(map).route("Foe", "B1"))
    with pytest.raises(NoRoute):
        Pathfinder(map).route("Vex", "E1")
