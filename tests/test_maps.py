"""The shipped maps are sound, and the choices that their notes promise are real."""

import pytest

from gridsim import Pathfinder, load_map, parse_map
from gridsim.formats.loading import shipped_maps

PARTY = {"Brakka", "Ilsa", "Pip", "Odo", "Wren"}


def route(name, who, goal, *, risk=0, **ruling):
    return Pathfinder(load_map(name), who, **ruling).route(who, goal, risk=risk)


def purposes(route):
    return {check.purpose for check in route.checks}


def kinds(route):
    return {step.kind for step in route.steps}


@pytest.mark.parametrize("name", shipped_maps())
def test_a_map_is_a_whole_encounter(name):
    map = load_map(name)
    party = {each.name for each in map.creatures if each.side == "party"}
    assert map.title and map.notes
    assert len(party) >= 3 and party <= PARTY
    assert any(each.range for each in map.creatures if each.side != "party")
    assert parse_map(map.to_text()) == map


@pytest.mark.parametrize("name", shipped_maps())
def test_the_party_can_get_to_every_place(name):
    map = load_map(name)
    finder = Pathfinder(map, "Brakka")
    free = set(map.places.values()) - {at for each in map.creatures for at in each.squares}
    assert free
    for square in free:
        assert finder.route("Brakka", square, risk=1).chance >= 0.2


def test_the_ravine_has_three_ways_over():
    assert "jump" in kinds(route("ravine", "Brakka", "exit"))
    assert "J10" in route("ravine", "Odo", "exit").squares
    bridge = route("ravine", "Pip", "exit", risk=1)
    assert "J6@bridge" in bridge.squares
    assert bridge.turns < route("ravine", "Pip", "exit").turns


def test_rushing_down_the_hill_fort_saves_a_turn():
    safe, rushed = route("hillfort", "Pip", "gate"), route("hillfort", "Pip", "gate", risk=1)
    assert (safe.turns, rushed.turns, purposes(rushed)) == (3, 2, {"rush"})
    assert rushed.chance == pytest.approx(0.7)
    assert len(load_map("hillfort").floors) == 1


def test_the_inn_can_be_stormed_or_gone_round():
    assert "Q8" in route("inn", "Brakka", "bedroom").squares
    assert purposes(route("inn", "Brakka", "bedroom", risk=1)) == {"climb", "force"}


def test_the_crypt_has_a_secret_way_a_drain_and_a_swim():
    assert "H3" in route("crypt", "Brakka", "reliquary", secret_doors=True).squares
    assert "link" in kinds(route("crypt", "Brakka", "reliquary"))
    assert purposes(route("crypt", "Brakka", "reliquary", risk=1)) == {"swim"}


def test_the_ship_is_boarded_by_a_leap_or_the_plank():
    assert "jump" in kinds(route("ship", "Brakka", "wheel"))
    assert purposes(route("ship", "Pip", "lookout post", risk=1)) == {"balance", "climb"}


def test_in_the_quarry_the_ogre_squeezes_and_the_strong_jump():
    assert any("squeez" in step.why for step in route("quarry", "Ogre", "prisoners").steps)
    brakka = route("quarry", "Brakka", "prisoners")
    assert "jump" in kinds(brakka)
    assert "U5" in route("quarry", "Odo", "prisoners").squares
    assert route("quarry", "Brakka", "prisoners", damage=7).turns < brakka.turns


def test_at_the_watermill_a_roll_saves_an_action():
    safe, bold = route("watermill", "Wren", "altar"), route("watermill", "Wren", "altar", risk=1)
    assert (safe.actions, bold.actions, purposes(bold)) == (6, 5, {"jump"})
