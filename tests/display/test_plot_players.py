import pytest

from gridsim import GridsimError, Pathfinder, parse_map
from gridsim.display.plotting import picture_bytes
from gridsim.display.table import table_pdf, table_png
from gridsim.world.players import for_players
from tests.display.pictures import drawn, legend, shaded, words

PICTURE = "...h....\n...{}....\n...h....\n........\n........\n"
PARTY = "[creatures]\nPip: at A2, side party\n"
SECRET = parse_map(
    f"Lair\nThe lich waits.\n[terrain]\n{PICTURE.format('S')}"
    "[legend]\nS: bookcase, door secret\nh: hedge, like #\n"
    "[walls]\nA4-B4: south\nC4: south, door secret\nD4-G4: south\n"
    "[creatures]\nLich: at C3, side undead\nPip: at A2, side party\n"
)
KNOWN = parse_map(
    f"Lair\n[terrain]\n{PICTURE.format('h')}[legend]\nh: hedge, like #\n"
    f"[walls]\nA4-G4: south\n{PARTY}"
)


@pytest.mark.parametrize(
    "save",
    [
        picture_bytes,
        lambda thing, **options: picture_bytes(thing, "pdf", **options),
        table_png,
        table_pdf,
    ],
)
def test_the_file_is_that_of_a_map_with_no_secrets(save):
    assert save(SECRET, players=True) == save(KNOWN) != save(SECRET)


def test_the_players_map_names_no_secret():
    text = for_players(SECRET).to_text().casefold()
    assert not [word for word in ("lich", "undead", "secret", "bookcase") if word in text]
    assert parse_map(for_players(SECRET).to_text()) == for_players(SECRET)


def test_a_reach_has_no_gap_for_an_enemy_and_no_way_through_a_secret_door():
    reach = Pathfinder(SECRET, "Pip", secret_doors=True).reach("Pip")
    assert "C3" not in reach and "D2" in reach
    assert shaded(drawn(reach, players=True), "walk") == set(Pathfinder(KNOWN).reach("Pip"))


def test_a_route_tells_of_no_attack():
    finder = Pathfinder(SECRET, "Pip")
    route = finder.route("B3", "A1")
    assert "provokes Lich" in words(drawn(route))
    for answer in (route, finder.options("B3", "A1"), finder.odds(route), finder.path("B3", "A1")):
        ax = drawn(answer, players=True)
        said = " ".join(words(ax) + legend(ax))
        assert not [word for word in ("Lich", "undead", "attack", "secret") if word in said]


def test_the_movers_side_is_shown_only_if_no_other_is_the_players():
    with pytest.raises(GridsimError, match="Lich is hidden"):
        drawn(Pathfinder(SECRET, "Lich").route("Lich", "C1"), players=True)
    elves = parse_map(SECRET.to_text().replace("party", "elves"))
    ax = drawn(Pathfinder(elves, "Lich").route("Lich", "C1"), players=True)
    assert "Lich" in words(ax) and "Pip" not in words(ax)


@pytest.mark.parametrize("question", ["route", "path", "options", "plan"])
def test_an_answer_through_a_secret_door_is_asked_again_without_it(question):
    told, plain = (
        getattr(Pathfinder(map, "Pip", secret_doors=True), question)("C2", "E2")
        for map in (SECRET, KNOWN)
    )
    assert table_png(told, 20, players=True) == table_png(plain, 20) != table_png(told, 20)


def test_an_answer_that_cannot_be_asked_again_is_refused():
    finder = Pathfinder(SECRET, "Pip")
    with pytest.raises(GridsimError, match="for_players"):
        drawn(finder.route("Pip", "Lich"), players=True)
    with pytest.raises(GridsimError, match="for_players"):
        drawn(finder.costs("Pip"), map=SECRET, players=True)


VAULT = "..hhhhh\n..S~.Oh\n..h...h\n..hhhhh"
HEDGES = "[legend]\nS: door secret\nh: hedge, like #\nO: pillar, like #\n"


def test_an_answer_inside_a_secret_room_is_refused():
    finder = Pathfinder(parse_map(f"[terrain]\n{VAULT}\n{HEDGES}{PARTY}"))
    for answer in (finder.route("D3", "F3"), finder.path("D3", "F3"), finder.reach("D3")):
        with pytest.raises(GridsimError, match="behind a secret door"):
            drawn(answer, players=True)
