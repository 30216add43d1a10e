"""Maps drawn in CSV, TSV and Excel files."""

import pytest

from gridsim.base.errors import LimitError, MapError
from tests.formats.foreign_files import drawing, opened, workbook


@pytest.mark.parametrize(
    ("name", "between"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("A.CSV", ",")]
)
def test_squares_keep_the_sheets_own_names(tmp_path, name, between):
    text = '\ufeff,,,\r\n,., ~ ,\r\n,"+",Difficult,\r\n,,,\r\n'.replace(",", between)
    map = opened(tmp_path, name, text)
    assert drawing(map) == ["###", "#.~", "#+:"]
    assert "empty cells are rock" in map.assumed


def test_empty_cells_are_floor_when_no_floor_is_drawn(tmp_path):
    assert drawing(opened(tmp_path, "a.csv", "#,,#\n\n#")) == ["#.#", "...", "#.."]
    assert drawing(opened(tmp_path, "a.csv", ".,,#", blank="floor")) == ["..#"]


def test_heights_in_the_cells(tmp_path):
    map = opened(tmp_path, "a.csv", "10,: 5 ft,.,shallow water -5")
    assert (drawing(map), map.heights.tolist()) == ([".:.w"], [[[10, 5, 0, -5]]])


def test_a_cell_may_hold_any_name_of_the_vocabulary(tmp_path):
    map = opened(tmp_path, "a.csv", ".,Trees,lava,table 5,trees")
    names = [map.terrain_at(map.locate(f"{column}1")) for column in "BCDE"]
    assert [each.name for each in names] == ["Trees", "lava", "table", "Trees"]
    assert (names[0].blocks, str(names[1].damage), names[2].cover) == (True, "10d10", "half")
    assert map.heights.tolist() == [[[0, 0, 0, 5, 0]]]


def test_an_unknown_name_in_a_workbooks_legend_is_told(tmp_path):
    book = workbook(Terrain=[[".", "f"]], Legend=[["f", "flumph"]], Places=[["home: A1"]])
    assert "flumph" in opened(tmp_path, "a.xlsx", book).caveats[-1]


def test_a_workbook(tmp_path):
    book = workbook(
        Jottings=[["buy dice"]],
        Terrain=[[], [None, ".", "b", "#"]],
        Heights=[[], [None, 5.0, -10, "#"]],
        Legend=[["b", "brambles", "difficult"]],
        Places=[["thicket: C2"]],
        Creatures=[["Brakka", "at B2", None, "speed 25"]],
    )
    map = opened(tmp_path, "a.xlsx", book)
    assert (drawing(map), map.heights[0, 1].tolist()) == (["####", "#.b#"], [0, 5, -10, 0])
    assert map.terrain_at(map.locate("thicket")).difficult == 1
    assert (map.name(map.locate("Brakka")), map.creature("Brakka").speed) == ("B2", 25)
    assert "jottings" in map.assumed


def test_levels_alone(tmp_path):
    map = opened(tmp_path, "a.xlsx", workbook(levels=[[2, None, 1]]))
    assert (drawing(map), map.heights.tolist()) == (["..."], [[[10, 0, 5]]])


@pytest.mark.parametrize(
    ("name", "content", "error", "said"),
    [
        ("a.csv", ".,.\n.,wal", MapError, 'Cell B2: "wal" .* Did you mean "wall"'),
        ("a.csv", '.,"#\n.', MapError, "stray quote"),
        ("a.csv", ",,\n", MapError, "No map"),
        ("a.csv", "0,1\n1,0", MapError, "either way round"),
        ("a.csv", "10001", LimitError, "Cell A1: A height .* not 10001"),
        ("a.csv", "," * 4096 + ".", LimitError, "4096"),
        ("a.csv", "\n" * 4096 + ".", LimitError, "4096"),
        ("a.xlsx", b"PK", MapError, "not an Excel workbook"),
        ("a.ods", b"PK", MapError, "Save it as .xlsx"),
        ("a.xlsx", workbook(map=[["."]], heights=[[2.5]]), MapError, '"heights", cell A1'),
        ("a.xlsx", workbook(map=[[5]], heights=[[5]]), MapError, "in one place"),
        ("a.xlsx", workbook(map=[["."]], places=[[], ["x", "Z9"]]), MapError, '"places", row 2'),
    ],
    ids=range(12),
)
def test_refusals_name_the_file_and_the_cell(tmp_path, name, content, error, said):
    with pytest.raises(error, match=f"{name}: .*{said}"):
        opened(tmp_path, name, content)
