"""`route`, `options`, `reach`, `odds`, `path` and `costs`."""

import itertools
from pathlib import Path

import pytest

from gridsim import Pathfinder, load_map
from tests.cli.running import ask, refusal, run

MAPS = {
    "slope": "[terrain]\n......\n[levels]\n543210",
    "hall": """
        [terrain]
        ..........
        ..........
        #########.
        .#........
        [places]
        end: J1
        [creatures]
        Ann: at A1, side party, speed 20, prone
        Bo: at A2, side party, speed 10
        Orc: at C4, side orcs
    """,
    "secret": """
        [terrain]
        .S.
        .#.
        .#.
        ...
        [legend]
        S: panel, door secret
        [creatures]
        Ann: at A1, side party
    """,
    "party": "[creatures]\nBo: speed 45",
}


@pytest.fixture(autouse=True)
def maps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in MAPS.items():
        Path(name).write_text(text)


def test_json_is_the_python_answer():
    finder = Pathfinder(load_map("hillfort"), "Pip")
    route = finder.route("Pip", "gate", risk=0.3)
    assert ask("route hillfort Pip gate --risk 30%") == route.to_dict()
    assert ask("odds hillfort Pip gate --risk 30%") == finder.odds(route).to_dict()
    assert ask("options hillfort Pip gate") == finder.options("Pip", "gate").to_dict()
    assert ask("reach hillfort Pip --dash") == finder.reach("Pip", dash=True).to_dict()
    assert ask("path hillfort Pip gate") == finder.path("Pip", "gate").to_dict()


def test_a_route_is_summed_up_then_drawn_explained_and_advised_on():
    finder = Pathfinder(load_map("hillfort"), "Pip")
    route = finder.route("Pip", "gate")
    advice = finder.advice(route, "gate")
    text = run("route hillfort Pip gate").stdout
    assert "70%" in advice
    headline, steps = str(route).split("\n", 1)
    assert text.startswith(f"{headline}\n\n    A  B  C")
    assert text.endswith(f"\n\n{steps}\n{advice}\n")


@pytest.mark.parametrize(
    ("line", "lead"),
    [
        ("options hillfort Pip gate", "A Dash saves a turn. Rushing (row 3) saves a turn 70% of"),
        ("odds hillfort Pip gate --risk any", "Pip, J4 to J14: 2.3 turns on average.\n"),
        ("odds hillfort Pip gate", "Pip, J4 to J14: 3 turns, 65 ft, with no roll that can fail.\n"),
        ("race hillfort Pip gate --runs 1", "Pip gets to the gate"),
    ],
)
def test_an_answer_leads_with_what_was_asked(line, lead):
    assert run(line).stdout.startswith(lead)


def test_a_first_line_that_has_scrolled_away_is_said_again(monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    for lines, times in (("24", 2), ("60", 1)):
        assert run("route hillfort Pip gate", LINES=lines).stdout.count("Pip, J4 to J14") == times


def test_a_reach_says_when_the_bonus_action_is_enough():
    text = run("reach hall A1 --bonus-dash").stdout
    assert "It takes a bonus Dash to reach" in text and "needs a bonus Dash" in text


@pytest.mark.parametrize(
    ("line", "turns", "feet"),
    [
        ("A1 end", 2, 45),
        ("A1 end --dash", 1, 45),
        ("A1 end --speed 45ft", 1, 45),
        ("ann end", 3, 55),
        ("Ann end --no-prone", 3, 45),
        ("Ann end --no-prone --speed 25", 2, 45),
        ("F1 end --creature Bo", 2, 20),
        ("Bo end --party party", 1, 45),
        ("Bo end --party party --speed 15", 3, 45),
        ("F1 G1 --via end", 2, 35),
        ("F1 G2 --diagonals none", 1, 10),
        ("A1 end --rules pf2e --actions 1", 2, 45),
    ],
)
def test_flags_describe_the_mover_and_beat_the_map(line, turns, feet):
    route = ask(f"route hall {line}")
    assert (route["turns"], route["feet"]) == (turns, feet)


def test_no_route_is_status_1():
    assert "A4" in refusal("route hall A1 A4", status=1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("route hall Anne end", 'Did you mean "Ann"'),
        ("route hall A1 Z9", "off the map"),
        ("route hall A3 end", "A3"),
        ("route hall A1 end --speed -5", "speed must be"),
        ("route hall A1 end --size lage", 'Did you mean "large"'),
        ("route hall A1 end --rules pf2e --dash", "actions"),
        ("route hall A1", "TO"),
        ("route hall party end", "like Ann"),
        ("reach hall party --creature Bo", "leave out --creature"),
        ("route hall Ann Orc --players", "--players hides Orc"),
        ("route hall Ann end --floor attic", "attic"),
        ("reach hall A1 --turns -1", "turns"),
        ("options hall A1 end --pick 9", "no row 9"),
        ("odds hall A1 end --seed 1", "--simulate"),
        ("costs hall A1 --floor attic", "attic"),
    ],
)
def test_bad_input_is_status_2(line, words):
    assert words in refusal(line)


def test_options_are_a_table_and_a_verdict():
    line = "options slope A1 F1 --acrobatics +5"
    rows = [row.split() for row in run(line).stdout.splitlines()]
    assert ["Turns", "Dash", "Feet", "Chance", "Rolls"] in rows
    assert ["1", "1", "yes", "50", "100%", "none"] in rows
    assert ask(line)["verdict"] in run(line).stdout
    assert ask(f"{line} --pick 2") == ask(line)["routes"][1]


def test_a_side_reaches_what_any_of_its_creatures_does():
    for flags in ("", "--speed 35"):
        each = ask(f"reach hall Ann {flags}") | ask(f"reach hall Bo {flags}")
        assert set(ask(f"reach hall party {flags}")) == set(each)
    assert "H2" in each


def test_reach_names_the_places_in_it():
    assert "\nend: 1 turn, 45 ft, with a Dash" in run("reach hall A1 --dash").stdout
    assert "\nend:" not in run("reach hall A1").stdout


def test_odds_exact_and_with_seeded_dice():
    line = "odds slope A1 F1 --acrobatics 5 --risk any"
    exact, rolled = ask(line), ask(f"{line} --simulate 400 --seed 3")
    assert (exact["arrived_by"], exact["prone"], exact["runs"]) == ([1], 0.5, None)
    assert rolled == ask(f"{line} --simulate 400 --seed 3")
    assert (rolled["runs"], rolled["prone"]) == (400, pytest.approx(0.5, abs=0.1))
    story = ask(f"{line} --narrate --seed 3")["story"]
    walks = [each.split(":")[0] if ": reaches " in each else None for each in story]
    assert any(walks) and not any(a and a == b for a, b in itertools.pairwise(walks))
    assert "\n".join(story) in run(f"{line} --narrate --seed 3").stdout


def test_costs_are_rows_with_null_where_there_is_no_way():
    assert ask("costs slope A1") == [[0, 10, 20, 30, 40, 50]]
    assert ask("costs hall A1")[3][:2] == [None, None]
    assert "the farthest in 50 ft" in run("costs slope A1").stdout


def test_a_route_for_players_does_not_use_a_secret_door():
    assert "B1" in ask("route secret Ann C1 --secret-doors")["squares"]
    assert "B4" in ask("route secret Ann C1")["squares"]
    assert "B4" in ask("route secret Ann C1 --players")["squares"]


def test_a_roll_that_cannot_fail_is_not_said_to_be_needed():
    assert any(each["rolls"] for each in ask("reach slope A1 --acrobatics 30").values())
    assert "roll" not in run("reach slope A1 --acrobatics 30").stdout
    assert "needs a roll" in run("reach slope A1 --risk any").stdout


def test_players_cannot_ask_the_way_into_a_secret_room():
    Path("vault").write_text(MAPS["secret"].replace("...", ".#.") + "[places]\nhoard: C4")
    assert "hides hoard" in refusal("route vault Ann hoard --players")
    assert ask("show vault --players")["places"] == {}
