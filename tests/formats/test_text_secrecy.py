"""`secret`, `hidden` and `known`, read and written."""

import pytest

from gridsim import GridsimError, parse_map


def read(section, line):
    map = parse_map(f"[terrain]\n...\n[{section}]\n{line}")
    assert parse_map(map.to_text()) == map
    return map


@pytest.mark.parametrize(
    ("name", "items", "secret", "known"),
    [
        ("Vault", "", False, False),
        ("Vault", ", secret", True, False),
        ("Vault", ", Hidden", True, False),
        ("Vault", ", known", False, True),
        ("Vault", ", secret, known", False, True),
        ("Hidden vault", "", True, False),
        ("Vault (secret)", "", True, False),
        ("Hidden vault", ", known", False, True),
        ("Hidden vault", ", secret no", False, False),
        ("Secretary", "", False, False),
    ],
)
def test_an_item_beats_the_name(name, items, secret, known):
    map = read("places", f"{name}: B1{items}")
    assert (name in map.secret_places, name in map.known_places) == (secret, known)
    (creature,) = read("creatures", f"{name}: at B1{items}").creatures
    assert (creature.secret, creature.known) == (secret, known)
    assert read("links", f"{name}: from A1, to C1{items}").links[0].secret == secret


@pytest.mark.parametrize(("name", "secret"), [("chute trap", True), ("trap door", False)])
def test_a_link_that_is_a_trap_is_secret(name, secret):
    assert read("links", f"{name}: from A1, to C1").links[0].secret == secret


@pytest.mark.parametrize(
    ("items", "secret"),
    [("hidden door", True), ("door, hidden", True), ("secret door, known", False)],
)
def test_a_thin_door(items, secret):
    assert read("walls", f"A1: east, {items}").floors[0].walls[0].door.secret == secret


def test_a_places_items():
    assert read("places", "gate: at B1 (known)").known_places == {"gate"}
    with pytest.raises(GridsimError, match='Did you mean "known"'):
        read("places", "gate: B1, knwon")


def test_the_players_side():
    assert read("map", "players: Red Hand").settings.players == "Red Hand"


def test_a_floors_own_name_is_no_item():
    floor = "[terrain attic (secret)]\n...\n[floors]\nattic (secret): 10"
    map = read("places", f"a: B1@attic (secret)\nb: C1@attic (secret), known\n{floor}")
    assert (map.secret_places, map.known_places) == (set(), {"b"})
