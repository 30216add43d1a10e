"""However a map is laid out, it is the clean map, or the message says what is in doubt."""

import os
import random
import re
from pathlib import Path

import pytest

from gridsim import Pathfinder, load_map, parse_map
from gridsim.base.errors import MapError
from gridsim.world.squares import column_name
from tests.formats.text_samples import parse_party

TYPED = Path(os.environ.get("GRIDSIM_TEST_DATA", "none")) / "typed"
real = pytest.mark.skipif(not TYPED.is_dir(), reason="GRIDSIM_TEST_DATA is not set")

PLAIN = "....\n.#~.\n...:\n"
ROWS = "....\n.WT.\n...:\n"
KEYED = f"[terrain]\n{ROWS}[legend]\nW: wall\nT: deep water"
ROOM = "######\n#....#\n#.:..+\n######"


def squares(text):
    """What each square is, whatever its symbol, and how high."""
    map = parse_map(text)
    facts = [(each.name, each.surface, each.difficult, each.door) for each in map.legend]
    floors = [[[facts[index] for index in row] for row in floor.terrain] for floor in map.floors]
    return floors, map.heights.tolist()


@pytest.mark.parametrize(
    "text",
    [
        f"# The cellar\n\nIt is damp.\n\n```text\n{PLAIN}```\n\nRats nest here.\n",
        f"```\n{PLAIN}",
        f"Cellar\n\n~~~\n{PLAIN}~~~\n\nRats nest here.",
        f"````map\n[terrain]\n{PLAIN}````\nAnd [a link](x).\n[Not a heading]",
        f"[terrain]\n```\n{PLAIN}```\nRats nest here.",
        f"---\ntags: [dungeon]\n---\n```\n{PLAIN}```\n\n```\nGiant Rat\nArmor Class 12\n```",
        "> [!note] The cellar\n> ```\n> ....\n> .#~.\n> ...:\n> ```",
        "1. Go down.\n   ```\n   ....\n   .#~.\n   ...:\n   ```\n2. Fight.",
        f"The Cellar\n==========\n\n{PLAIN}\nRats nest here.\n",
        f"Cellar\n\n{PLAIN}",
        f"{'A long story. ' * 400}\n```\n{PLAIN}```",
        "  A B C D\n1 . . . .\n2 . # ~ .\n3 . . . :",
        "  abcd\n1 ....\n2 .#~.\n3 ...:",
        " ABCD\n1....\n2.#~.\n3...:",
        "A B C D\n1 . . . .\n2 . # ~ .\n3 . . . :",
        f"ABCD\n{PLAIN}",
        f"A B C D\n{PLAIN}",
        "1 ....\n2 .#~.\n3 ...:",
        "01: ....\n02: .#~.\n03: ...:",
        "1|....|\n2|.#~.|\n3|...:|",
        "   A  B  C  D\n1  .  .  .  .  1\n2  .  #  ~  .  2\n3  .  .  .  :  3\n   A  B  C  D",
        "\tA\tB\tC\tD\n1\t.\t.\t.\t.\n2\t.\t#\t~\t.\n3\t.\t.\t.\t:",
        "   ABCD\n  +----+\n1 |....|\n2 |.#~.|\n3 |...:|\n  +----+",
        "    A B C D\n  ┌─────────┐\n1 │ . . . . │\n2 │ . # ~ . │\n3 │ . . . : │\n  └─────────┘",
        " ABCD\n┌────┐\n│....│\n│.#~.│\n│...:│\n└────┘",
        "  0123\n0 ....\n1 .#~.\n2 ...:",
        "  1 2 3 4\n1 . . . .\n2 . # ~ .\n3 . . . :",
        "| |A|B|C|D|\n|-|-|-|-|-|\n|1|.|.|.|.|\n|2|.|#|~|.|\n|3|.|.|.|:|",
        "+-+-+-+-+\n|.|.|.|.|\n+-+-+-+-+\n|.|#|~|.|\n+-+-+-+-+\n|.|.|.|:|\n+-+-+-+-+",
        "....    The north hall\n.#~.    is haunted.\n...:",
        ".  .  .  .\n.  #  ~  .\n.  .  .  :",
        "  N\n....\n.#~.  <- the old well\n...:",
        "[terrain]\n  A B C D  // letters\n1 . . . .\n2 . # ~ .\n3 . . . :",
    ],
)
def test_a_picture_among_other_things(text):
    assert squares(text) == squares(PLAIN)


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS}\nW = wall\nT = deep water",
        f"{ROWS}W=wall\nT=deep water",
        f"{ROWS}\nLegend\n------\nW: wall\nT: deep water\n\nRats nest here.",
        f"KEY:\nW - wall\nT \u2013 deep water\n\n{ROWS}",
        f"{ROWS}\nKey: W = wall, T = deep water",
        f"{ROWS}\nW = wall   T = deep water",
        f"{ROWS}\nW=wall T=deep water",
        f"{ROWS}\nKey: W wall, T deep water",
        f"{ROWS}\nW  wall\nT  deep water",
        f"{ROWS}\nW is a wall.\nT is deep water.",
        f"{ROWS}\nW, X = wall\nS-U -> deep water",
        f"{ROWS}[legend]\nW: wall\nT: deep water",
        f"{ROWS}[key]\n- W - wall\n- `T`: deep water",
        f"{ROWS}\nW = wall\n[legend]\nT: deep water",
        f"[terrain]\n{ROWS}\nW = wall\nT = deep water\n[places]\nexit: A1",
        f"[terrain]\n{ROWS}[legend]\nW: wall\n[places]\nexit: A1\n[legend]\nT: deep water",
        f"[terrain]\n{ROWS}[places]\nexit: A1\n\nKey:\nW = wall\nT = deep water",
        f"{ROWS}\nW wall    T deep water",
        f"{ROWS}(W = wall, T = deep water)",
        f"{ROWS}\nW ... wall\nT ... deep water",
        "W = wall         ....\nT = deep water   .WT.\n                 ...:",
        "....    Key:\n.WT.    W = wall\n...:    T = deep water",
        ".... W = wall\n.WT. T: deep water\n...:",
        "....\tLegend\n.WT.\t\n...:\tW  wall\n\tT  deep water",
        "  A B C D    Key\n1 . . . .    W = wall\n2 . W T .    T = deep water\n3 . . . :",
        f"```\n{ROWS}```\n\n## Key\n\n- `W` = wall\n- **T**: deep water\n\n# Notes\nQ: why, though",
        f"```\n{ROWS}```\n| Symbol | Meaning |\n|---|---|\n| `W` | wall |\n| T | deep water |",
        f"```\nW = wall\nT = deep water\n. = open ground\n```\n```\n{ROWS}```",
        f"```\n[legend]\nW: wall\nT: deep water\n```\nThe map:\n```\n{ROWS}```",
    ],
)
def test_a_key(text):
    assert squares(text) == squares(KEYED)


@pytest.mark.parametrize(
    "text",
    [
        "┌────┐\n│....│\n│.:..+\n└────┘",
        "╔════╗\n║....║\n║.:..+\n╚════╝\n\n# = corridor",
        "┌─────────┐\n│ . . . . │\n│ . : . . +\n└─────────┘",
        "┌───────┐\n│. . . .│\n│. : . .+\n└───────┘",
        "┌──────┐\n│ .... │\n│ .:.. +\n└──────┘",
        "+----+\n|....|\n|.:..+\n+----+",
        "██████\n█....█\n█.:..+\n██████",
        "  ABCDEF\n1 ┌────┐\n2 │....│\n3 │.:..+\n4 └────┘",
        "  A B C D E F\n1 ┌─────────┐\n2 │ . . . . │\n3 │ . : . . +\n4 └─────────┘",
        "  A B C D E F\n1 +---------+\n2 | . . . . |\n3 | . : . . +\n4 +---------+",
    ],
)
def test_an_outline_is_wall(text):
    assert squares(text) == squares(ROOM)


@pytest.mark.parametrize("label", ["{:>2} ", "{:<3}", "{} ", "{:02} "])
@pytest.mark.parametrize("letters", ["", "   A B C\n"])
def test_row_numbers_past_nine(label, letters):
    rows = [". . #", "# . ."] * 6
    text = letters + "\n".join(label.format(n) + row for n, row in enumerate(rows, 1))
    assert squares(text) == squares("\n".join(rows))


@pytest.mark.parametrize("width", [2, 3])
def test_column_letters_past_z(width):
    letters = "".join(column_name(column).ljust(width) for column in range(29))
    row = "".join(symbol.ljust(width) for symbol in "." * 28 + "#")
    assert squares(f"  {letters}\n1 {row}") == squares("." * 28 + "#")


def test_every_picture_may_have_labels():
    clean = "[terrain]\n..\n..\n[levels]\n12\n21\n[terrain up]\n__\n_.\n[elevation up]\n_\n_ 30"
    labelled = (
        "[terrain]\n  AB\n1 ..\n2 ..\n[levels]\n  A B\n1 1 2\n2 2 1\n"
        "[terrain up]\n  AB\n1\n2  .\n[elevation up]\n  A B\n1 _ _\n2 _ 30"
    )
    assert squares(labelled) == squares(clean)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("~~~\n....\n~~~", (3, 4)),
        ("~~~~\n.TT.\n~~~~\n\nT = hedge", (3, 4)),
        ("[terrain]\nAB\n..\n[legend]\nA: rug\nB: mat", (2, 2)),
        ("AB\n..\n\nA = rug\nB = mat", (2, 2)),
        ("1 .\n2 .\n\n1 = rug\n2 = mat", (2, 2)),
        (".....\n.:cab\n\nc = rug\na = mat\nb = moss", (2, 5)),
        ("Notes\n```\n....\n```\n[terrain]\n..", (1, 2)),
    ],
)
def test_rows_that_only_look_like_a_layout(text, shape):
    assert parse_map(text).shape == shape


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("```\n..\n..\n```\n```\n##\n..\n```", r"line 5: .*lines 1 and 5.*\[terrain\]"),
        ("  A B\n0 . .\n1 . .", "line 2: The rows start at 0"),
        ("  A B\n2 . .\n1 . .", "line 2: The rows start at 2"),
        ("  C D\n1 . .\n2 . .", "line 1: The columns start at C"),
        ("  1 2\nA . .\nB . .", "line 1: The rows are lettered"),
        ("  A B\n1 . .\n2 . .\n4 . .", "line 4: The row numbers"),
        ("  A B\n1 . . .\n2 . . .", "line 1: .*2 columns.*3 squares"),
        ("..\n..\n\nGoblin: A1", r"line 4: .*\[creatures\] or \[places\]"),
        ("..\n\nThe upper floor\n\n..", "line 3: .*reads as words"),
        ("......\n..the old hall..", "line 2: .*reads as words"),
        ("[terrain]\n..\n[levels]\n  A B\n1 5 10", r"line 5: .*\[elevation\]"),
        ("[terrain]\n.D\n[legend]\nD: door\n, locked", "line 5: .*no colon"),
        ("Cellar\n......", "line 1: .*reads as words"),
        ("Notes\n\n```\n..\n.q\n```", 'line 5: B2 holds "q"'),
        (f"{ROWS}\nW = wall\nT = bog, dificult", 'line 6: .*Did you mean "difficult"'),
    ],
)
def test_what_is_in_doubt_is_refused_at_its_own_line(text, words):
    with pytest.raises(MapError, match=f"^{words}"):
        parse_map(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("┌─┐\n│.│\n└─┘", "outline is read as walls"),
        ("  012\n0 ...\n1 ...", "top left square is A1"),
        ("..\n..\nRats nest here", 'Line 3, "Rats nest here", is read as a note'),
        ("..\n..\n\n..\n.T\nT = rug", "line 3 are read as one picture"),
        ("```\n..\n```\nGoblin: A1", "Line 4 is read as a note"),
        ("..\n..\n\nScale: 1 square = 10 ft", "every square is 5 ft"),
        ("[terrain]\n...\n[levels]\n0 5 5", r"\[elevation\]"),
        ("[terrain]\n.\n[creatures]\nA: side party\nB: side Prty", '"party" and "Prty"'),
        ("[terrain]\n.\n[creatures]\nA: side orc\nB: side orcs", '"orc" and "orcs"'),
    ],
)
def test_what_is_taken_for_granted_is_said(text, words):
    assert re.search(words, parse_map(text).assumed)


def test_sides_that_are_meant_to_differ_are_not_queried():
    sides = ("team A", "team B", "gang1", "gang2", "party", "Party")
    lines = "\n".join(f"C{n}x: side {side}" for n, side in enumerate(sides))
    assert parse_map(f"[terrain]\n.\n[creatures]\n{lines}").assumed == ""


def test_the_text_round_a_picture():
    map = parse_map(
        "---\nrules: pf2e\n---\n# The cellar\nIt is damp.\n```\n...\n```\n"
        "## Creatures\n- **Rat**: at B1, small\n## Places\n- stairs: C1\n\nBeware."
    )
    assert (map.title, map.notes, map.settings.rules) == (
        "The cellar",
        "It is damp.\nBeware.",
        "pf2e",
    )
    assert (map.locate("Rat"), map.locate("stairs")) == ((0, 1, 0), (0, 2, 0))


@pytest.mark.parametrize(
    "line", ["Goblin: B1, fly30", "Goblin = b1, fly 30", "Goblin: fly30, at B1"]
)
def test_a_square_that_comes_first_needs_no_key(line):
    (goblin,) = parse_map(f"[terrain]\n..\n[creatures]\n{line}").creatures
    assert (goblin.at, goblin.fly_speed) == ((0, 1, 0), 30)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("5e", "5e-2014"),
        ("D&D 5e (2024)", "5e-2024"),
        ("5.5e", "5e-2024"),
        ("Pathfinder 2e", "pf2e"),
    ],
)
def test_rule_sets_as_players_name_them(typed, name):
    assert Pathfinder(parse_map(f"[terrain]\n..\n[map]\nrules: {typed}")).rules.name == name


def test_a_tables_own_rules_file_beats_a_nickname(tmp_path):
    (tmp_path / "5e.toml").write_text('extends = "pf2e"')
    map = parse_map("[terrain]\n..\n[map]\nrules: 5e", tmp_path / "map.txt")
    assert Pathfinder(map).rules.name == "5e.toml"


def test_a_note_beneath_is_no_title():
    map = parse_map("..\n\nAn orc waits.")
    assert (map.title, map.notes) == ("", "An orc waits.")


def test_a_hash_starts_a_comment_in_a_section_of_lines():
    map = parse_map(
        "[terrain]\n#...\n[legend]\n# My symbols\n# =====\n# = corridor\n[map]\n#rules: pf2e\n"
        "[places]\n#1: B1\n#gate: C1\n#old: D1\n[creatures]\n## Foes\n# Orc: at D1\nPip: at #gate"
    )
    assert map.terrain_at(map.locate("A1")).name == "corridor"
    assert (list(map.places), map.settings.rules) == (["#1", "#gate"], None)
    assert [each.name for each in map.creatures] == ["Pip"]
    named = parse_map("[terrain]\n.\n[creatures]\n{U+0023} Orc: at A1")
    assert parse_map(named.to_text()).creatures[0].name == "# Orc"


@pytest.mark.parametrize(
    "text",
    [
        "# Our party\nPip: speed 25",
        "Our party\n```\nPip: speed 25\n```\nThey met in an inn.",
    ],
)
def test_a_party_in_markdown(text):
    assert parse_party(text) == parse_party("Pip: speed 25")


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C,D\n1,.,.,.,.\n2,.,#,~,.\n3,.,.,.,:",
        "The cellar,,,\na,b,c,d\n.,.,.,.\n.,#,~,.\n.,.,.,:",
        "\n;;A;B;C;D\n;1;.;.;.;.;1\n;2;.;#;~;.;2\n;3;.;.;.;:;3\n;;A;B;C;D",
    ],
)
def test_labels_round_a_sheet(text, tmp_path):
    (file := tmp_path / "map.csv").write_text(text)
    assert squares(load_map(file).to_text()) == squares(PLAIN)


@real
def test_a_real_map_with_its_key_beside_it():
    map = load_map(TYPED / "village-side-key.txt")
    assert map.shape == (15, 21)
    names = [map.terrain_at(map.locate(square)).name for square in ("A1", "I6", "P9", "U15")]
    assert names == ["grass", "door", "chest", "tree"]


@real
def test_a_real_map_with_no_key_opens_once_the_lines_are_pasted():
    text = (TYPED / "gatehouse.txt").read_text()
    with pytest.raises(MapError, match=r"^line 5: 12 symbols") as caught:
        parse_map(text)
    assert parse_map(text + "\n" + str(caught.value).partition("\n")[2]).shape == (44, 30)


def test_jumbled_layouts_are_refused_cleanly_or_read_back_equal():
    lines = [
        *("```", "~~~", "---", "", "> ```", "[terrain]", "[legend]", "[levels]", "[creatures]"),
        *("  A B C", "ABC", "012", "1 . . .", "2 . W .", "1", "|1|.|.|.|", "...", ".W.", "1|...|"),
        *(
            "┌─┐",
            "│.│",
            "+-+",
            "|.|",
            "Key:",
            "W = wall",
            "...   W - wall",
            "| W | wall |",
            "W  wall",
        ),
        *("The old hall", "Cellar", "rules: 5e", "Creatures:", "Rat: A1", "# Notes", "N", "// a b"),
    ]
    rng, read = random.Random(1), 0
    for _ in range(3000):
        text = "\n".join(rng.choices(lines, k=rng.randint(1, 6)))
        try:
            map = parse_map(text)
        except MapError:
            continue
        read += 1
        assert parse_map(map.to_text()) == map
    assert read > 100
