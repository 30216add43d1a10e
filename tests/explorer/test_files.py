"""Saving, recovering, and following a file that is changed elsewhere. No work is ever lost."""

import json
import os
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from gridsim import load_map
from gridsim.world.art import ArtFile
from tests.explorer.messages import FIELD, Client

WET = FIELD.replace("..........", "...~......")
OTHER = FIELD.replace("The field", "The meadow")
FILE = Path("field.txt")


def opened(text=FIELD):
    FILE.write_text(text)
    return Client(FILE)


def names():
    return sorted(file.name for file in Path().iterdir())


def png(width, height):
    Image.new("RGB", (width, height), "teal").save(content := BytesIO(), "PNG")
    return content.getvalue()


def tabletop_map():
    resolution = {"map_size": {"x": 4, "y": 3}, "map_origin": {"x": 0, "y": 0}}
    wall = [{"x": 2, "y": 0}, {"x": 2, "y": 2}]
    image = b64encode(png(40, 30)).decode()
    resolution |= {"pixels_per_grid": 10}
    return json.dumps(
        {"format": 0.3, "resolution": resolution, "line_of_sight": [wall], "image": image}
    )


@pytest.mark.parametrize(
    ("encoding", "mark", "end"),
    [
        ("utf-8", "", "\n"),
        ("utf-8", "\ufeff", "\r\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
        ("cp1252", "", "\r\n"),
    ],
)
def test_a_save_changes_only_what_was_edited(encoding, mark, end):
    def encoded(text):
        return (mark + text.replace("ogre.", "ogre, Zoë.").replace("\n", end)).encode(encoding)

    FILE.write_bytes(encoded(FIELD))
    client = Client(FILE)
    client.paint("~", "D1")
    assert client.file["unsaved"] and FILE.read_bytes() == encoded(FIELD)
    client.do("save")
    assert not client.file["unsaved"] and FILE.read_bytes() == encoded(WET)
    assert names() == ["field.txt"]


def test_a_name_that_the_files_encoding_lacks_is_kept():
    FILE.write_bytes(FIELD.replace("ogre.", "ogre, Zoë.").encode("cp1252"))
    client = Client(FILE)
    client.do("change_creature", name="Pip", changes={"name": "Пип"})
    client.do("save")
    assert load_map(FILE).creatures[0].name == "Пип"


def test_unsaved_edits_come_back_and_can_be_discarded():
    opened().paint("~", "D1")
    client = Client(FILE)
    assert (client.text, client.file["restored"], client.file["unsaved"]) == (WET, True, True)
    client.do("revert")
    assert (client.text, names()) == (FIELD, ["field.txt"])
    client.do("undo")
    assert Client(FILE).text == WET


def test_two_editors_of_one_map_each_keep_their_own_edits():
    one, other = opened(), Client(FILE)
    one.paint("~", "D1")
    other.paint("#", "C3")
    Client(FILE).do("save_as", name="first")
    Client(FILE).do("save_as", name="second")
    assert {Path(name).read_text() for name in ("first.txt", "second.txt")} == {WET, other.text}
    assert names() == ["field.txt", "first.txt", "second.txt"]


def test_a_file_changed_elsewhere_is_followed():
    client = opened()
    FILE.write_text(OTHER)
    assert "loaded again" in client.do("state", since=client.editor.version)["notice"]
    assert (client.text, client.file["unsaved"]) == (OTHER, False)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("choice", "kept", "other"), [("keep", WET, OTHER), ("revert", OTHER, WET)]
)
def test_with_unsaved_edits_the_user_chooses(restart, choice, kept, other):
    client = opened()
    client.paint("~", "D1")
    FILE.write_text(OTHER)
    client = Client(FILE) if restart else client
    assert "changed elsewhere" in client.send("save")["error"]
    client.paint("#", "J1")
    client.do("undo")
    assert Client(FILE).file["conflict"] and client.file["conflict"]
    assert (FILE.read_text(), client.text) == (OTHER, WET)
    client.do(choice)
    client.do("save")
    assert FILE.read_text() == kept
    client.do("undo")
    assert client.text == other


def test_a_change_that_keeps_the_files_time_and_size_is_not_saved_over():
    client, before = opened(), FILE.stat()
    client.paint("~", "D1")
    FILE.write_text(FIELD.replace("field", "marsh"))
    os.utime(FILE, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "changed elsewhere" in client.send("save")["error"]


def test_a_file_that_goes_bad_leaves_the_last_good_map_until_it_is_mended():
    client = opened()
    FILE.write_text(FIELD + "Rat: at Z99\n")
    assert "off the map" in client.file["conflict"] and client.text == FIELD
    FILE.write_text(FIELD + "[map]\nrules: pf3e\n")
    assert "no rule set" in client.file["conflict"] and client.text == FIELD
    FILE.write_text(OTHER)
    assert (client.file["conflict"], client.text) == ("", OTHER)


def test_a_save_that_fails_loses_nothing(monkeypatch):
    client = opened()
    client.paint("~", "D1")

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full)
        assert "No space" in client.send("save")["error"]
        assert "cannot be kept safe" in client.file["trouble"]
    assert (FILE.read_text(), Client(FILE).text, client.file["unsaved"]) == (FIELD, WET, True)


def test_edits_that_no_longer_open_are_set_aside():
    opened().paint("~", "D1")
    recovery = Path(".field.txt.unsaved")
    recovery.write_text(recovery.read_text().replace("at A1", "at Z99"))
    assert "field-unsaved.txt" in Client(FILE).file["trouble"]
    assert "...~......" in Path("field-unsaved.txt").read_text()


def test_an_example_is_saved_under_a_new_name_with_its_comments():
    client = Client("ravine")
    assert "no file of its own" in client.send("save")["error"]
    client.do("save_as", name=client.file["suggested"])
    assert "// The ravine's sides" in Path("my-ravine.txt").read_text()
    assert Client("ravine").file["suggested"] == "my-ravine-2.txt"


def test_an_import_is_saved_with_its_art_beside_it():
    Path("hut.dd2vtt").write_text(tabletop_map())
    client = Client("hut.dd2vtt")
    client.paint("~", "A1")
    client = Client("hut.dd2vtt")
    client.do("save_as", name="hut")
    assert names() == ["hut.dd2vtt", "hut.png", "hut.txt"]
    assert load_map("hut.txt") == client.map and client.map.terrain_at(client.at("A1")).depth
    assert Path("hut.dd2vtt").read_text() == tabletop_map()


def test_an_import_can_be_sent_from_the_browser():
    client = Client(None)
    client.do("import_map", name="hut.dd2vtt", content=b64encode(tabletop_map().encode()).decode())
    assert (client.map.shape, len(client.map.floors[0].walls)) == ((3, 4), 1)
    assert client.do("art")["type"] == "image/jpeg"
    client.do("resize", left=1)
    assert client.state["map"]["art"]["box"] == [1, 0, 4, 3]


def test_a_pictures_grid_is_lined_up_by_a_box_round_its_squares():
    Path("cave.png").write_bytes(png(1000, 600))
    client = Client("cave.png")
    client.do("set_grid", across=10)
    assert (client.map.shape, client.file["name"]) == ((6, 10), "cave.txt")
    client.do("line_up", x=2.01, y=0.99, side=0.505)  # by hand, for squares of 50 pixels
    assert client.map.backdrop == ArtFile(Path("cave.png").resolve(), (50, 50))
    assert client.map.shape == (12, 20)
    client.do("line_up", x=3.1, y=3.1, side=1.4)
    assert (client.map.backdrop.grid, client.map.backdrop.offset) == ((70, 70), (15, 15))


@pytest.mark.parametrize(
    "name",
    ["../out.txt", "link/out.txt", "other.txt", ".hidden.txt", "run.sh", "a\nb", "", "x" * 300],
)
def test_the_browser_writes_only_new_maps_in_the_maps_folder(name, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "link").symlink_to(tmp_path)
    (home / "other.txt").write_text(OTHER)
    (home / FILE).write_text(FIELD)
    client, before = Client(home / FILE), sorted(tmp_path.rglob("*"))
    assert client.send("save_as", name=name)["error"]
    assert client.send("save_as", name=str(tmp_path / "out.txt"))["error"]
    assert client.send("picture", name="../a.png", content=b64encode(png(9, 9)).decode())["error"]
    assert sorted(tmp_path.rglob("*")) == before and (home / "other.txt").read_text() == OTHER


@pytest.mark.parametrize(
    "message",
    [
        {"do": "setting", "key": "rules", "value": "t.toml"},
        {"do": "setting", "key": "backdrop", "value": "a.png"},
        {"do": "ask", "settings": {"rules": "t.toml"}},
        {"do": "change_creature", "name": "Pip", "changes": {"from": "t.toml"}},
        {"do": "change_creature", "name": "Pip", "changes": {"note": "x, from t.toml"}},
        {"do": "title", "notes": "x\n[map]\nrules: t.toml"},
        {"do": "redefine", "symbol": "[map]\nrules: t.toml\n[legend]\nq", "words": "mud"},
        {"do": "import_map", "name": "a.txt", "content": "W21hcF0KcnVsZXM6IHQudG9tbA=="},
    ],
)
def test_the_browser_cannot_have_another_file_read(message, monkeypatch):
    Path("t.toml").write_text('extends = "pf2e"')
    client, read, real = Client(), [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or real(path))
    client.send(**message)
    assert client.state["question"]["rules"] == "house" and "t.toml" not in read
