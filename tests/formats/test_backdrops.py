"""A map's art in a file of its own."""

import base64
import json
import struct
import zlib
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from gridsim import GridsimError, for_players, load_map, parse_map, save_plot, table_png
from gridsim.cli import main
from gridsim.formats.art_grid import fit_grid
from gridsim.world.art import ArtFile, art_file, art_image

RED, GREEN, BLUE, GREY = (200, 0, 0), (0, 200, 0), (0, 0, 200), (120, 120, 120)
QUARTERS = [[RED, GREEN], [BLUE, GREY]]
SECRET = """\
[terrain]
......
......
[walls]
C1: east, door secret
C2: east
[creatures]
Ann: at A1, side party
[map]
backdrop: vault of gold.png
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def blocks(colours=QUARTERS, size=20):
    return Image.fromarray(np.array(colours, np.uint8).repeat(size, 0).repeat(size, 1))


def cave(line="backdrop: cave.png", terrain="..\n..", name="cave.txt"):
    Path(name).write_text(f"[terrain]\n{terrain}\n[map]\n{line}\n")
    return load_map(name)


def middles(map):
    """The colour that is drawn in the middle of each square."""
    picture = np.asarray(Image.open(BytesIO(table_png(map, 20, tokens=False))).convert("RGB"))
    return picture[10::20, 10::20].astype(int)


def shows(map, colours=QUARTERS):
    return np.abs(middles(map) - colours).max() < 12


@pytest.mark.parametrize(
    "line",
    [
        "backdrop: cave.png, grid 20, offset 7 3",
        "Backdrop = cave.png, offset: 7, 3, grid: 20 px // measured",
        "grid: 20 x 20\nbackdrop: cave.png\noffset: 7,3",
    ],
)
def test_the_grid_and_the_offset_are_pixels(line):
    sheet = Image.new("RGB", (90, 70))
    sheet.paste(blocks(), (7, 3))
    sheet.save("cave.png")
    assert cave(line).backdrop == ArtFile(Path("cave.png").resolve(), (20, 20), (7, 3))
    assert shows(cave(line))


def test_a_fraction_of_a_pixel_adds_up():
    colours = [[RED, BLUE] * 30]
    blocks(colours, 50).resize((750, 12), Image.Resampling.BOX).save("cave.png")
    assert shows(cave("backdrop: cave.png, grid 12.5", "." * 60), colours)


def test_a_map_may_run_off_its_art():
    blocks().save("cave.png")
    image = art_image(cave("backdrop: cave.png, grid 20, offset -20 0").backdrop, (3, 4))
    assert (np.asarray(image)[10::20, 10::20, 3] > 0).tolist() == [[0, 1, 1, 0]] * 2 + [[0] * 4]


def test_art_that_is_stretched_over_a_box_of_squares():
    blocks().save("cave.png")
    assert art_file(Path("cave.png"), 1, 0, 4, 2) == ArtFile(
        Path.cwd() / "cave.png", (10, 20), (-10, 0)
    )
    assert art_file(Path("none.png"), 0, 0, 1, 1) is None


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_photo_is_turned_as_its_camera_says(suffix):
    colours, exif = [[RED, GREEN, BLUE]], Image.Exif()
    exif[0x0112] = 6
    blocks(colours, 96).rotate(90, expand=True).save(f"cave.{suffix}", exif=exif)
    assert shows(cave(f"backdrop: cave.{suffix}, grid 96", "..."), colours)
    assert fit_grid(Path(f"cave.{suffix}"), grid=(96, 96))[1:3] == (3, 1)


def test_sixteen_bits_of_grey_are_not_white():
    Image.fromarray(np.full((40, 40), 120 * 256, np.uint16)).save("cave.png")
    assert shows(cave(), GREY)


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("my art/the cave, at night.png", "my art/the cave, at night.png"),
        (r"art\cave.png", "art/cave.png"),
        (r'"C:\Users\Me\My Maps\cave.png", grid 20', "cave.png"),
        ("Cave.PNG", "cave.png"),
        ("caf\u00e9.png", "cafe\u0301.png"),
        ("odd{U+002C} grid 7.png", "odd, grid 7.png"),
    ],
)
def test_names_as_people_type_them(typed, file):
    Path(file).parent.mkdir(exist_ok=True)
    blocks().save(file)
    map = cave(f"backdrop: {typed}")
    assert not map.caveats
    assert map.backdrop.path.samefile(file)
    assert parse_map(map.to_text()) == parse_map(map.to_text(".")) == map


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("backdrop:", "Name the picture"),
        ("grid: 70", "Name the picture"),
        ("backdrop: a.png, grid 0", "not a grid"),
        ("backdrop: a.png, grid 70,5", "not a grid"),
        ("backdrop: a.png, grid 1e999", "not a grid"),
        ("backdrop: a.png\noffset: left", "not an offset"),
        ("backdrop: a.png\nbackdrop: b.png", "twice"),
        ("backdorp: a.png", 'Did you mean "backdrop"'),
        ("backdrop: a.png\n[backdrop]\nAAAA", "Keep one"),
    ],
)
def test_mistakes_are_named(line, told):
    with pytest.raises(GridsimError, match=told):
        cave(line)


def test_a_map_saved_into_another_folder_finds_its_art():
    blocks().save("cave.png")
    map = cave()
    Path("far").mkdir()
    for text in (map.to_text(), map.to_text("far")):
        Path("far/copy.txt").write_text(text)
        assert load_map("far/copy.txt") == map
    assert "backdrop: ../cave.png" in text
    assert run("convert", "cave.txt", "far/new.txt").exit_code == 0
    Path("cave.png").unlink()
    assert shows(load_map("far/new.txt"))


@pytest.mark.parametrize("damage", ["missing", "not a picture", "cut short"])
def test_a_missing_or_damaged_picture_is_named_once_and_the_map_answers(damage):
    if damage != "missing":
        blocks(size=200).save("cave.png")
        whole = Path("cave.png").read_bytes()
        Path("cave.png").write_bytes(whole[:300] if damage == "cut short" else b"hello")
    Path("cave.txt").write_text("[terrain]\n..\n[map]\nbackdrop: cave.png")
    for more in ([], ["--players"]):
        result = run("path", "cave.txt", "A1", "B1", "--plot", "out.png", *more)
        assert (result.exit_code, result.output.count("The backdrop cave.png")) == (0, 1)
        assert "5 ft" in result.output
    assert run("convert", "cave.txt", "cave.uvtt").exit_code == 0


@pytest.mark.parametrize("size", [(13_000, 13_000), (40_000, 1), (60_000, 60_000)])
def test_a_picture_past_the_limit_is_refused_by_its_header(size):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    Path("cave.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"no pixels"))
    with pytest.raises(GridsimError, match=r"cave\.png is over the limit"):
        table_png(cave())
    assert "over the limit" in run("new", "a.txt", "--backdrop", "cave.png").output
    assert run("path", "cave.txt", "A1", "B1").exit_code == 0


def test_a_command_that_draws_nothing_does_not_read_the_art(monkeypatch):
    blocks([[GREY] * 6] * 2).save("vault of gold.png")
    Path("a.txt").write_text(SECRET)
    monkeypatch.setattr(ArtFile, "__bytes__", lambda _: pytest.fail("it was read"))
    for more in ([], ["--players"]):
        assert run("route", "a.txt", "Ann", "B2", *more).exit_code == 0


def test_a_changed_picture_is_drawn_anew():
    blocks().save("cave.png")
    assert shows(map := cave())
    blocks([[GREY]], 41).save("cave.png")
    assert shows(map, GREY)


def test_no_output_replaces_the_art():
    blocks().save("cave.png")
    map, before = cave(), Path("cave.png").read_bytes()
    for more in ([], ["--players"], ["--pixels", "20"]):
        assert "would replace" in run("show", "cave.txt", "--plot", "cave.png", *more).output
    assert run("new", "cave.png", "--backdrop", "cave.png", "--force").exit_code == 2
    with pytest.raises(GridsimError, match="would replace"):
        save_plot(map, "cave.png")
    assert Path("cave.png").read_bytes() == before


def test_convert_moves_art_out_of_the_text_and_replaces_no_picture():
    blocks().save("own.png")
    inside = replace(parse_map("..\n.."), backdrop=Path("own.png").read_bytes())
    Path("old.txt").write_text(inside.to_text())
    assert load_map("old.txt").backdrop == inside.backdrop
    Path("new.png").write_text("a holiday photo")
    for _ in range(2):
        assert "new-2.png" in run("convert", "old.txt", "new.txt", "--force").output
    assert "backdrop: new-2.png, grid 20\n" in Path("new.txt").read_text()
    assert load_map("new.txt") == inside
    Path("taken.txt").touch()
    assert run("convert", "old.txt", "taken.txt").exit_code == 2
    assert {each.name for each in Path().glob("*.png")} == {"own.png", "new.png", "new-2.png"}
    assert Path("new.png").read_text() == "a holiday photo"


def test_the_players_get_no_part_of_a_secret_rooms_art():
    sheet = Image.new("RGB", (160, 40), RED)  # the margin is no part of the map, either
    sheet.paste(blocks([[GREY] * 3] * 2))
    sheet.save("vault of gold.png")
    Path("a.txt").write_text(SECRET.replace(".png", ".png, grid 20"))
    Path("out").mkdir()
    run("convert", "a.txt", "out/b.txt", "--players")
    run("convert", "a.txt", "out/b.uvtt", "--players")
    run("show", "a.txt", "--players", "--plot", "out/c.png", "--pixels", "33")
    known = for_players(load_map("a.txt"))
    exported = base64.b64decode(json.loads(Path("out/b.uvtt").read_text())["image"])
    files = (Path(name).read_bytes() for name in ("out/b.png", "out/c.png"))
    for picture in (known.backdrop, exported, *files):
        pixels = np.asarray(Image.open(BytesIO(picture)).convert("RGB")).astype(int)
        assert (pixels[..., 0] - pixels[..., 2]).max() < 25
        assert (pixels == GREY).all(axis=2).any()
    assert "vault" not in Path("out/b.txt").read_text() + known.to_text()
    assert load_map("out/b.txt") == known


def gridded(size, period, offset, ink):
    noise = np.random.default_rng(1).integers(90, 170, (size[1] // 9, size[0] // 9), np.uint8)
    pixels = np.array(Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC))
    pixels[:, np.arange(offset[0], size[0], period).astype(int)] = ink
    pixels[np.arange(offset[1], size[1], period).astype(int)] = ink
    return Image.fromarray(pixels)


@pytest.mark.parametrize(
    ("size", "period", "offset", "ink", "squares"),
    [
        ((600, 400), 50, (0, 0), 40, (12, 8)),
        ((777, 500), 37.4, (11, 6), 40, (20, 13)),
        ((640, 480), 63, (5, 20), 230, (10, 7)),
    ],
)
def test_the_grid_is_found_from_its_lines(size, period, offset, ink, squares):
    gridded(size, period, offset, ink).save("cave.jpg", quality=85)
    art, columns, rows, going_by = fit_grid(Path("cave.jpg"))
    assert ((columns, rows), going_by) == (squares, "the lines on it")
    assert art.grid == pytest.approx((period, period), abs=0.15)
    assert art.offset == pytest.approx(offset, abs=1.5)


@pytest.mark.parametrize(
    ("name", "flags", "shape", "told"),
    [
        ("cave.png", "--grid 50", (8, 12), "what you gave"),
        ("cave.png", "--size 6", (4, 6), "100 pixels"),
        ("cave.png", "--size 6x5", (5, 6), "100 by 80 pixels"),
        ("cave.png", "--grid 50 --offset 100,50", (7, 10), "what you gave"),
        ("Cave [15x10].png", "", (10, 15), "its name"),
        ("cave_200ppi.png", "--grid 25", (16, 24), "what you gave"),
        ("cave 600x400 50ppi.png", "", (8, 12), "its name"),
        ("cave.png", "", (4, 6), "is a guess"),
    ],
)
def test_new_asks_for_little(name, flags, shape, told):
    gridded((600, 400), 1000, (0, 0), 128).save(name)
    Path("maps").mkdir()
    result = run("new", "maps/a.txt", "--backdrop", name, *flags.split())
    map = load_map("maps/a.txt")
    assert told in result.output
    assert (map.shape, map.backdrop.path.name, map.caveats) == (shape, name, ())
    assert not (map.floors[0].terrain.any() or map.heights.any() or map.creatures)


def test_new_names_the_map_after_its_picture():
    blocks().save("cave.png")
    assert run("new", "--backdrop", "cave.png", "--size", "2").exit_code == 0
    assert shows(load_map("cave.txt"))


def test_art_inside_a_map_that_was_cut_short_is_named_and_the_map_answers():
    gridded((200, 200), 50, (0, 0), 0).save("cave.png")
    text = replace(parse_map(".."), backdrop=Path("cave.png").read_bytes()).to_text()
    Path("a.txt").write_text(text[: len(text) // 2])
    for command in ("path a.txt A1 B1 --plot a.png", "convert a.txt a.uvtt"):
        result = run(*command.split())
        assert (result.exit_code, "backdrop is damaged" in result.output) == (0, True)


def test_a_map_converted_into_another_folder_finds_its_rules():
    Path("t.toml").write_text('extends = "pf2e"')
    cave("rules: t.toml")
    Path("far").mkdir()
    run("convert", "cave.txt", "far/a.txt")
    assert "action" in run("route", "far/a.txt", "A1", "B1").output
