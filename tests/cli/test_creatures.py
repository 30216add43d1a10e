"""Stock creatures, sheets and traits, as commands and displays give them."""

from pathlib import Path

import pytest

from gridsim import NoRoute, Pathfinder, parse_map, plot, report
from gridsim.base.files import inputs, keeping_inputs
from gridsim.cli.opening import open_map
from tests.cli.running import ask, refusal, run
from tests.formats.test_text_creatures import LURKER, text

BURROWS = "Not modelled for Xorn: burrowing and Earth Glide."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lurker.txt").write_text(LURKER)


def write(*parts, **keywords):
    Path("map.txt").write_text(text(*parts, **keywords))


def test_the_list():
    assert [each["name"] for each in ask("creatures wolves")][:2] == ["Wolf", "Dire Wolf"]
    assert len(ask("creatures --rules 5e-2024")) == 331
    assert "Giant Spider" in run("creatures spider climb").stdout
    assert 'Did you mean "Goblin"' in refusal("creatures gobln")
    assert "--misty-step" in run("creatures --keys").stdout


def test_like_replaces_the_numbers_and_other_flags_beat_it():
    write("Hero: A1, speed 5, fly speed 60", terrain="." * 12)
    assert ask("route map.txt Hero L1 --like wolf")["turns"] == 2
    assert ask("route map.txt Hero L1 --like wolf --speed 15")["turns"] == 4
    assert ask("route map.txt Hero G1 --like wolf --misty-step --speed 0")["feet"] == 0


def test_calculators_take_stock_creatures_and_sheets():
    assert ask("calc shove --party lurker.txt --target-like ogre") == ask(
        "calc shove --size large --athletics 4 --target-size large --target-athletics 4"
    )
    assert "clears 20 ft" in run("calc jump --like 'giant frog' --range 80/320").stdout


def test_the_rules_flag_chooses_the_stock_too():
    write("Owlbear: A1", terrain="." * 10 + "\n" + "." * 10)
    assert "2024 SRD" in run("route map.txt Owlbear I1 --rules 5e-2024").stderr
    assert ask("route map.txt Owlbear I1 --rules pf2e")["actions"] == 2


def test_what_is_not_modelled_is_told_once():
    write("Xorn: A1, side foes\nHero: C1, side party", terrain="....#.")
    for command in ("route map.txt Xorn B1", "reach map.txt foes", "report map.txt"):
        assert run(command).output.count(BURROWS) == 1
    assert BURROWS in refusal("route map.txt Xorn F1", 1)
    assert BURROWS not in run("route map.txt Hero D1").output
    assert run("calc jump --party lurker.txt").output.count("burrowing") == 1


def test_python_tells_it_too():
    map = parse_map(text("Xorn: A1", terrain="..#."))
    finder = Pathfinder(map)
    answers = finder.route("Xorn", "B1"), finder.plan("Xorn", "B1"), finder.reach("Xorn")
    assert all(BURROWS in str(answer) for answer in (*answers, report(map)))
    with pytest.raises(NoRoute) as caught:
        finder.route("Xorn", "D1")
    assert caught.value.__notes__ == [BURROWS]


def test_a_known_enemy_moves_by_its_numbers_for_the_players_and_tells_no_more():
    write("Thing: A1, like xorn, side foes, known\nHero: L1, side party", terrain="." * 12)
    assert ask("route map.txt Thing F1 --players")["turns"] == 2
    for command in ("route map.txt Thing F1", "show map.txt --json"):
        said = run(f"{command} --players").output
        assert "Xorn" not in said
        assert "burrow" not in said


def test_a_sheet_is_an_input():
    write("Mo: from lurker.txt, at A1")
    assert "which this command reads" in refusal("convert map.txt lurker.txt --force")
    with keeping_inputs():
        open_map("map.txt", {})
        assert Path("lurker.txt") in inputs()


@pytest.mark.parametrize(
    ("terrain", "covered"),
    [
        ("....\n....", "A1 B1 C1 A2 B2 C2"),
        ("....\n..##", "A1 B1 C1 A2 B2"),  # squeezed, it covers no wall
    ],
)
def test_a_big_creatures_reach_is_all_that_it_covers(terrain, covered):
    speed = 15 if "#" in terrain else 5
    map = parse_map(text(f"Big: A1, large, speed {speed}, side us", terrain=terrain))
    for start in ("Big", "us"):
        cells = Pathfinder(map).reach(start).covered.cell
        assert " ".join(map.name(at) for at in map.squares_at(cells)) == covered


def test_the_terminal_shades_it():
    write("Big: A1, large, speed 5", terrain="....\n....")
    assert run("reach map.txt Big").stdout.split("Answer")[0].count("•") == 2


def words_in(thing):
    axes = plot(thing)
    return " ".join(
        each.get_text() for each in axes.figure.findobj(lambda a: hasattr(a, "get_text"))
    )


def test_pictures_name_what_happens():
    lines = "Foe: A1, side foes, reaction\nHero: B1, side party\nBat: F3, side foes, altitude 20"
    map = parse_map(text(lines))
    assert "Bat (20 ft up)" in words_in(map)
    assert "Disengage" in words_in(Pathfinder(map, avoid_attacks=True).route("Hero", "F1"))
    prone = parse_map(text(lines.replace("party", "party, prone")))
    assert "Reactive Strike" in words_in(Pathfinder(prone, rules="pf2e").route("Hero", "F1"))


def test_the_terminal_keeps_both_who_share_a_square():
    write("Hero: A1\nBat: A1, altitude 20")
    key = run("show map.txt").stdout
    assert "Hero A1" in key
    assert "Bat A1 (20 ft up)" in key


@pytest.mark.parametrize(("altitude", "shot"), [(30, ("Bird",)), (35, ())])
def test_a_shot_counts_altitude(altitude, shot):
    lines = f"Bow: A1, side us, range 30\nBird: C1, side them, fly speed 30, altitude {altitude}"
    assert report(parse_map(text(lines)), only="exposure").exposure.fields[0].targets == shot


def test_a_shooter_in_the_air_sees_over_a_rise():
    def targets(altitude):
        lines = f"Bow: A1, side us, range 80, fly speed 30, altitude {altitude}\nFoe: F1, side them"
        map = parse_map(text(lines, "[heights]\nB1: 15", terrain="......"))
        return report(map, only="exposure").exposure.fields[0].targets

    assert (targets(0), targets(30)) == ((), ("Foe",))


def test_the_report_names_a_teleport():
    map = parse_map(text("Mira: A1, side us, misty step\nFoe: H1, side them", terrain=".____..."))
    assert "a teleport" in report(map).approaches.advances[0].words
