"""Files, shipped maps, parties and the starter map."""

from dataclasses import replace
from pathlib import Path

import pytest

from gridsim.base.errors import FileError, GridsimError, LimitError, MapError, QueryError
from gridsim.formats.loading import load_map, load_party, shipped_maps, with_party
from gridsim.formats.starter import starter_map
from gridsim.formats.text import parse_map
from gridsim.world.creature import Creature
from tests.formats.text_samples import KEEP, parse_party


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding)
    return name


@pytest.mark.parametrize("name", ["ravine", "Ravine", "ravine.txt", "maps/ravine.txt"])
def test_shipped_maps_open_from_any_folder(name):
    assert load_map(name).source == shipped_maps()["ravine"]


@pytest.mark.parametrize("name", shipped_maps())
def test_shipped_maps_read_back_equal(name):
    map = load_map(name)
    assert parse_map(map.to_text()) == map


def test_your_own_file_beats_a_shipped_one():
    map = load_map(saved("ravine.txt", KEEP, "utf-8-sig"))
    assert (map, map.source) == (parse_map(KEEP), Path("ravine.txt"))


def test_a_name_without_its_ending_prefers_your_own_file_too():
    saved("ravine.txt", KEEP)
    assert load_map("ravine").source == Path("ravine.txt")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ravin", 'Did you mean "ravine"'),
        ("elsewhere/ravine.txt", "no file"),
        (".", "not a file"),
        ("..\n..", "parse_map"),
        (None, "file's name"),
        ("x" * 5000, "cannot be read|no file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_files_that_are_not_there(name, words):
    with pytest.raises(FileError, match=words):
        load_map(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [KEEP, "[terrain]\n×°×\n[legend]\n×: é\n°: Éowyn’s rug", "…"])  # noqa: RUF001
def test_any_usual_encoding(text, encoding):
    assert load_map(saved("keep.txt", text, encoding)) == parse_map(text)


def test_utf_8_is_never_taken_for_another_encoding():
    text = "┌─┐\n│≈│\n└─┘\n\n≈ = 水"
    assert load_map(saved("keep.txt", text)) == parse_map(text)


def test_another_tools_map_in_utf_16():
    text = "type octile\nheight 1\nwidth 2\nmap\n.@\n"
    assert load_map(saved("a.map", text, "utf-16")).shape == (1, 2)


def test_another_encoding_is_named():
    with pytest.raises(FileError, match="UTF-8"):
        load_map(saved("keep.txt", KEEP, "utf-32"))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("maps.zip", b"PK\x03\x04\x14\0\x81inn.txt", "zip archive.*Unpack"),
        ("inn.docx", b"PK\x03\x04\x14\0word/document.xml", "Word.*plain text"),
        ("inn.txt", b"{\\rtf1\\ansi ....}", "RTF.*plain text"),
        ("inn.png", b"\x89PNG\r\n\x1a\n\0\0", "a picture.*Universal VTT"),
        ("inn.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ("inn.pdf", b"%PDF-1.4\n1 0 obj", "PDF.*gridsim new"),
        ("inn.txt", '<?xml version="1.0"?><root/>'.encode("utf-16"), "XML"),
        ("inn.tmx", b'<map orientation="orthogonal"></map>', "Tiled.*CSV"),
        ("inn.yml", b"name: Inn\nmap: |\n  ....\n  ....", "YAML"),
        ("inn.txt", b"name: Inn\nwalls:\n  - c: [0, 0, 1, 1]", "YAML"),
        ("scenes.db", b'{"_id":"a","name":"Inn"}\n{"_id":"b"}\n', "Foundry pack.*Export Data"),
        ("module.json", b'{"id": "inns", "packs": []}', "Foundry pack.*Export Data"),
        ("inn.dungeondraft_map", b'{"header": {}, "world": {}}', "Dungeondraft.*Universal VTT"),
    ],
)
def test_a_kind_that_is_not_read_is_named(name, content, words):
    Path(name).write_bytes(content)
    with pytest.raises(GridsimError, match=f"^{name}.*{words}"):
        load_map(name)


def test_a_foundry_pack_may_be_a_folder():
    Path("scenes").mkdir()
    saved("scenes/CURRENT", "MANIFEST-000002")
    with pytest.raises(FileError, match="Foundry pack"):
        load_map("scenes")


def test_a_typed_map_is_one_whatever_its_name():
    assert load_map(saved("keep.yaml", KEEP)) == parse_map(KEEP)
    with pytest.raises(MapError, match="sped"):
        load_map(saved("keep.yaml", KEEP.replace("speed", "sped")))


def test_names_in_a_party_file_that_match_no_one_are_queried():
    party = saved("us.txt", "Goblin 1: speed 5\nEowyn: speed 5\nMerry: speed 5")
    near, far = with_party(parse_map(KEEP), party).assumed.split("\n")
    assert '"Eowyn"' in near and 'Did you mean "Éowyn"' in near
    assert '"Merry"' in far and "Did you mean" not in far


def test_a_shared_ending_is_no_reason_for_a_hint():
    saved("cave.txt", "..")
    with pytest.raises(FileError, match="Those shipped"):
        load_map("lake.txt")
    with pytest.raises(FileError, match=r'Did you mean "cave\.txt"'):
        load_map("caev.txt")


def test_other_tools_maps_open_and_only_they_take_options():
    assert load_map(saved("a.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n")).shape == (1, 2)
    with pytest.raises(QueryError, match="typed map"):
        load_map("ravine", cell_feet=10)


def test_parties():
    pip = (Creature(name="Pip", survival=3, role="Hunter"),)
    assert parse_party("Us\n[creatures]\nPip: survival +3, role Hunter") == pip
    assert parse_party("Pip: survival +3, role Hunter") == pip
    assert load_party("party") == load_party("party.txt") != ()
    with pytest.raises(MapError, match="no creatures"):
        parse_party("[terrain]\n..")


def test_a_party_file_gives_only_the_numbers_that_it_states():
    map = parse_map(KEEP)
    party = saved("us.txt", "[creatures]\néowyn: at B1, side x, speed 30, nature +4\nAbsent:")
    hero, goblin = map.creatures
    assert with_party(map, party).creatures == (replace(hero, speed=30, nature=4), goblin)


@pytest.mark.parametrize(
    ("line", "words"), [("Eowin: speed 5", "no creature named"), ("Goblin 1: large", "sticks out")]
)
def test_a_party_that_does_not_fit_the_map(line, words):
    with pytest.raises(MapError, match=f"us.txt: .*{words}"):
        with_party(parse_map(KEEP), saved("us.txt", line))


@pytest.mark.parametrize("columns", [1, 2, 5, 6, 7, 20, 31])
@pytest.mark.parametrize("rows", [1, 2, 6, 15])
def test_the_starter_map_has_a_clear_way_round_its_edge(columns, rows):
    map = parse_map(starter_map(columns, rows))
    assert map.shape == (rows, columns)
    assert map.locate("exit") == (rows - 1, columns - 1, 0)
    for layer in (map.floors[0].terrain, map.heights[0]):
        assert not layer[:, 0].any() and not layer[-1].any()
    assert not any(each.at.column == 0 or each.at.row == rows - 1 for each in map.creatures[1:])


def test_the_starter_maps_examples_work_when_uncommented():
    text = starter_map(20, 15)
    for start in ("r:", "D:", "T:", "A2-C2:", "D2:", "tunnel:"):
        text = text.replace(f"// {start}", start)
    map = parse_map(text)
    assert (len(map.legend), len(map.floors[0].walls), len(map.links)) == (13, 2, 1)


@pytest.mark.parametrize(("size", "error"), [((0, 5), GridsimError), ((5, 4097), LimitError)])
def test_starter_sizes(size, error):
    with pytest.raises(error):
        starter_map(*size)
