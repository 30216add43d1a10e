"""`gridsim edit` under a real pointer and keyboard."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from gridsim import load_map
from gridsim.cli import main
from tests.explorer.browser import Hands, chromium, server
from tests.explorer.messages import FIELD
from tests.explorer.test_files import png

NASTY = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


def printed(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()) for line in result.stdout.splitlines() if line.strip()]


def words(hands, selector=".pointed"):
    return hands.root.locator(f"{selector} p:not(.note, .caveat)").all_inner_texts()


def test_a_two_storey_encounter_from_an_empty_map(browser, tmp_path):
    with server(tmp_path) as process:
        hands = Hands.at(browser, process.address)
        hands.type("Squares across", 14)
        hands.type("Squares down", 9, "Enter")
        hands.field("Search: lava, ice, pit…").press_sequentially("pond")
        hands.press("Enter")
        hands.drag("L6", "M8")
        hands.press("w")
        hands.drag((2, 1), (10, 7), holding="Shift")
        hands.drag((6, 1), (6, 7))
        hands.press("d")
        hands.click((6, 3.5))
        hands.click((3.5, 7))
        hands.push("window")
        hands.click((10, 2.5))
        hands.press("t", "f")
        hands.push("wood floor")
        hands.click("D4")
        hands.press("h")
        hands.push("Ramp")
        hands.drag("A9", "A5")

        hands.push("Add a floor")
        hands.type("Name", "loft", "Enter", within="dialog")
        hands.drag("G2@loft", "J5@loft")
        hands.press("l")
        hands.click("J5@loft")
        hands.press("PageDown")
        hands.click("J6")
        hands.push("All")
        hands.press("p")
        hands.click("G2@loft")
        hands.press("c")
        hands.type("Search the 2014 SRD", "gobl", "Enter")
        hands.click("H3@loft")
        hands.press("Control+d")
        hands.type("Search the 2014 SRD", "")
        hands.push("Player character")
        hands.click("D8")
        hands.type("Name", "Brakka")
        hands.type("Speed", 35)
        hands.choose("Aim", "Go to exit")
        hands.press("Escape", "a")
        hands.push("web")
        hands.push("Block")
        hands.drag("H4", "I5")
        hands.push("Map")
        hands.type("Title", "The Old Barn")
        hands.press("Escape", "v")
        hands.shows(".saved", "Unsaved edits")
        hands.press("Control+s", "Enter")
        hands.shows(".saved", "Saved")

        map = load_map(file := "the-old-barn.txt")
        assert (map.shape, [floor.name for floor in map.floors]) == ((9, 14), ["", "loft"])
        assert [each.name for each in map.creatures] == ["Goblin", "Goblin 2", "Brakka"]
        names = [map.terrain_at(map.locate(at)).name for at in ("M7", "C2", "G2", "H5")]
        assert names == ["pond", "wood floor", "open ground", "web"]
        assert (map.height_at(map.locate("A5")), map.creature("Brakka").go) == (10, "exit")

        hands.click("G2@loft", button="right")
        hands.page.mouse.move(0, 0)
        hands.settle()
        route = words(hands)
        assert "stairs" in " ".join(route) and len(route) > 5
        assert set(route) <= set(printed("route", file, "Brakka", "exit"))
        hands.push("Best play")
        assert set(words(hands)) <= set(printed("plan", file, "Brakka", "exit"))
        hands.press("Escape", "Escape", "2")
        assert set(words(hands, ".words")) <= set(printed("threats", file, "Brakka"))
        hands.press("3")
        assert set(words(hands, ".words")) <= set(printed("cover", file, "Brakka"))
        hands.press("4")
        assert words(hands, ".words")[0] in printed("play", file, "--seed", "0")
        hands.field("Turn").press("ArrowRight")
        hands.shows(".turn", "Round 1.")

        hands.push("Export")
        with hands.page.expect_download() as download:
            hands.push("Download Tabletop picture")
        assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
        assert hands.faults == []


def test_killing_the_server_in_mid_edit_loses_nothing(browser, tmp_path):
    (file := tmp_path / "field.txt").write_text(FIELD)
    with server(tmp_path, file.name) as process:
        hands = Hands.at(browser, process.address)
        hands.press("t")
        hands.drag("C1", "E1")
        hands.page.mouse.move(*hands.point("C3"))
        hands.page.mouse.down()
        process.kill()
        process.wait()
        hands.shows(".banners", "gridsim has stopped")
        hands.page.mouse.up()
        hands.shows(".notice", "not done")
        hands.page.close()
    assert file.read_text() == FIELD
    with server(tmp_path, file.name) as process:
        hands = Hands.at(browser, process.address)
        hands.shows(".banners", "unsaved edits from last time")
        hands.press("t")
        hands.page.mouse.click(*hands.point("J1"))
        hands.page.close()  # before the reply

        hands = Hands.at(browser, process.address)
        hands.hover("J1")
        hands.shows(".square", "J1 · wall")
        file.write_text(FIELD + "// A line from elsewhere.\n")
        hands.shows(".banners", "changed elsewhere")
        hands.push("Keep my version")
        hands.push("Save")
        assert file.read_text() == FIELD.replace("..........", "..###....#")
        assert hands.faults == []
        hands.page.close()


@pytest.fixture(scope="module")
def corridor(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corridor")
    name = NASTY.replace("=", "{U+003D}")
    rows = "\n".join([".:" * 20] * 3)
    (folder / "long.txt").write_text(
        f"{NASTY}\n[terrain]\n{rows}\n[legend]\n:: {name}, difficult\n[places]\n{name}: B3\n"
        f"[creatures]\nPip: at A1, side {name}\n{name} 2: at AN3, speed 5\nRat: speed 20\n"
    )
    with server(folder, "long.txt") as process:
        hands = Hands.at(browser, process.address)
        yield hands
        assert hands.faults == []
        hands.page.close()


@pytest.fixture
def hands(corridor):
    corridor.page.reload()
    corridor.settle()
    corridor.app("(app) => app.edit({ do: 'revert' })")
    corridor.app("(app) => app.ask({ creature: 'Pip', goal: null, turns: 1, risk: 0 })")
    corridor.settle()
    return corridor


def test_names_stay_text(hands):
    hands.hover("B1")
    for part in ("header", ".options", ".square", ".pointed"):
        hands.shows(part, NASTY)
    assert hands.root.locator("img").count() == 0


def test_a_long_route_fits_a_laptop(hands):
    hands.hover("AM1")
    hands.shows(".pointed", "Turn 10")
    panel = hands.root.locator(".words")
    assert panel.evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
    assert panel.evaluate("(panel) => panel.getBoundingClientRect().bottom <= innerHeight")


def test_turns_and_risk_take_the_keyboard(hands):
    hands.type("Turns", 3, "Enter")
    hands.shows(".summary", "within 3 turns")
    hands.type("Risk %", 24, "ArrowUp")
    assert hands.app("(app) => app.state.question.risk") == 0.25


def test_the_arrows_point_and_enter_clicks(hands):
    hands.press("ArrowRight", "ArrowRight", "Enter", "t", "ArrowDown", "ArrowDown")
    hands.shows(".square", "C3 · open ground")
    hands.shows(".pointed", "Pip, A1 to C1")
    hands.press("Enter")
    hands.shows(".square", "C3 · wall")
    hands.press("Control+z")
    hands.shows(".square", "C3 · open ground")


def test_a_creature_with_no_square_is_placed_by_a_click(hands):
    hands.choose("Creature", "Rat")
    hands.shows(".summary", "Rat is not on the map")
    hands.click("E2")
    hands.shows(".summary", "of Rat")


def test_a_stroke_shows_before_python_hears_of_it_and_escape_gives_it_up(hands):
    def is_dark():
        return hands.root.locator("canvas").first.evaluate(
            """(canvas, [x, y]) => {
                const { left, top } = canvas.getBoundingClientRect();
                return canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data[0] < 128;
            }""",
            hands.point("G2"),
        )

    hands.press("t")
    hands.hover("G2")
    hands.page.mouse.down()
    hands.settle()
    assert is_dark()
    hands.press("Escape")
    hands.page.mouse.up()
    hands.settle()
    assert not is_dark()
    hands.shows(".saved", "Saved")


def test_the_eraser_takes_what_is_under_it(hands):
    hands.press("w")
    hands.drag((4, 1), (8, 1))
    hands.press("e")
    hands.drag((5.5, 1), (6.5, 1))
    hands.click("B3")
    hands.click("D1")
    sheet = hands.app(
        "({ state: { map } }) => [map.places, map.floors[0].walls, map.floors[0].terrain[3]]"
    )
    assert sheet == [[], [[4, 1, 5, 1, 0], [7, 1, 8, 1, 0]], 0]


def test_a_picture_is_chosen_and_lined_up(hands, tmp_path):
    (picture := tmp_path / "art.png").write_bytes(png(800, 60))
    hands.press("i")
    with hands.page.expect_file_chooser() as chooser:
        hands.push("Choose a picture…")
    chooser.value.set_files(picture)
    hands.type("Squares across", 20)
    hands.type("Squares along the box", 2)
    hands.drag((3, 0.02), (4, 1.02))
    assert hands.app("(app) => app.state.map.art.grid") == [20, 20]
    assert hands.app("(app) => app.art.image.width") == 800
