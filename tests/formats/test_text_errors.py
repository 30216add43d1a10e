"""Bad input gets one message with its line, its cause and its mend, and nothing else."""

import random
import re
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.formats.text import parse_map
from tests.formats.text_samples import KEEP, parse_party

FIELD = "[terrain]\n..#\n...\n"


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        (".x.", 4, 'B3 holds "x".*"x: brambles, difficult"'),
        (".W.", 4, 'Did you mean "w"'),
        (".\x1b.", 4, "U\\+001B"),
        ("//note", 4, "needs a space"),
        ("[creature]", 4, r'Did you mean "\[creatures\]"'),
        ("[terrain]", 4, "on line 1 too"),
        ("[walls attic]", 4, "B3@attic"),
        ("[levels]\n000", 5, "no height for A2"),
        ("[levels]\n0000\n000", 5, "4 squares.* 3 across"),
        ("[levels]\n000\n000\n000", 7, "3 rows"),
        ("[levels]\n#00\n000", 5, "no height for A1"),
        ("[levels]\n0a0\n000", 5, 'B1 holds "a"'),
        ("[levels]\n000\n000\n[elevation]\n0", 7, "Keep one"),
        ("[elevation]\n0 0 0\n0 2.5 0", 6, "B2.*whole number"),
        ("[elevation]\n0 0 0\n0 x 0", 6, 'B2.*"x"'),
        ("[elevation]\n0 0 0 0 0\n0 0 0", 5, "5 squares"),
        ("[heights]\nA1-D1: 5", 5, "D1 is off the map.*A1 to C2"),
        ("[heights]\nA1-C1: 0 to 5", 5, "0 to 5 east"),
        ("[heights]\nA1-C1: 0 to 5 south", 5, "one square long"),
        ("[heights]\nA1:C1: 5", 5, "dash"),
        ("[legend]\nb: dificult", 5, 'Did you mean "difficult"'),
        ("[legend]\nb: balanse 12", 5, 'Did you mean "balance"'),
        ("[legend]\nb: balance twelve", 5, "nearly a key"),
        ("[legend]\nb: bog, dificult", 5, 'Did you mean "difficult"'),
        ("[legend]\nb: rope bridge balance 12", 5, "comma before .balance 12"),
        ("[legend]\nb: bog difficult", 5, "comma before .difficult"),
        ("[walls]\nA1:B1: south", 5, "dash"),
        ("[legend]\nb: net, climb roap", 5, 'Did you mean "rope"'),
        ("[legend]\nb: net, climb river", 5, "sample task"),
        ("[legend]\nb: gate, door open locked", 5, "open and locked"),
        ("[legend]\nb: panel, like #, door", 5, "door secret"),
        ("[legend]\nbog: b", 5, "not one character"),
        ("[legend]\nb: bog\nb: bush", 6, "line 5"),
        ("[map]\ndiagonals: alternate", 5, 'Did you mean "alternating"'),
        ("[map]\nslope: 2\nslope: 3", 6, "twice"),
        ("[places]\nexit: C1", 5, "C1 is a wall"),
        ("[places]\nexit A1", 5, "no colon"),
        ("[places]\nexit: A1\n[creatures]\nEXIT: at A2", 7, "line 5"),
        ("[creatures]\nPip: sped 30", 5, 'Did you mean "speed"'),
        ("[creatures]\nPip: darkvision 60", 5, "darkvision.*The keys here are"),
        ("[creatures]\nPip: speed -5", 5, "speed must be a whole number from 0"),
        ("[creatures]\nPip: speed 9 m", 5, "30 ft"),
        ("[creatures]\nPip: at A1 speed 30", 5, "comma"),
        ("[creatures]\nPip: side party speed 25", 5, "comma"),
        ("[creatures]\nPip: strength +3", 5, "is the score"),
        ("[creatures]\nPip: intelligence 16", 5, r"intelligence \+3"),
        ("[creatures]\nPip: at C1", 5, "wall"),
        ("[creatures]\nOgre: at B1, large", 5, "wall at C1"),
        ("[creatures]\nOgre: at A2, large", 5, "out of the map at A3"),
        ("[creatures]\nOgre: at A1, large\nPip: at B2", 6, 'shares B2 with "Ogre"'),
        ("[walls]\nA1: door", 5, "needs a side"),
        ("[walls]\nA1: sout", 5, 'Did you mean "south"'),
        ("[walls]\nline: 0 0, 1", 5, "two or more points"),
        ("[links]\nhole: from A1", 5, "both ends"),
        ("[terrain loft]\n.", 4, 'A1@loft has no height.*"loft: 10"'),
        ("[terrain loft]\n.\n[floors]\nlofft: 10", 7, 'Did you mean "loft"'),
        ("[terrain loft]\n.\n[floors]\nloft: 0", 4, "A1@loft is at 0 ft.*not above"),
        ("[levels loft]\n1", 4, r"\[terrain loft\]"),
        ("[backdrop]\nnot base64!", 4, "damaged"),
    ],
)
def test_messages(more, line, words):
    with pytest.raises(MapError, match=f"^cave.txt, line {line}: .*{words}"):
        parse_map(FIELD + more, Path("cave.txt"))


def lines_at_fault(text):
    with pytest.raises(MapError) as caught:
        parse_map(text)
    return sorted(map(int, re.findall(r"(?m)^line ([0-9]+):", str(caught.value))))


def test_every_mistake_is_told_in_one_run():
    text = (
        "[terrain]\n.q#\n..z\n[levels]\n0a0\n000\n[legend]\nb: bog, dificult\n[map]\nslop: 2\n"
        "[places]\nexit: Z9\nway A1\n[creatures]\nPip: sped 3\nOdo: at C1\n[walls]\nA1: sout\n"
        "[links]\nhole: from A1\n[heights]\nA1: high\n[treasure]\ngold: 5"
    )
    assert lines_at_fault(text) == [2, 5, 8, 10, 12, 13, 15, 16, 18, 20, 22, 23]


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("..b\n[legend]\nb: bog, dificult\n[creatures]\nPip: at C3", 6),
        ("..b\n[legnd]\nb: bog", 5),
        ("..b\n[levels]\n00#\n000\n00#", 4),
        ("[places]\nexit: Z9\n[creatures]\nPip: at exit\n[links]\nup: from exit, to A1", 5),
        ("[terrain loft]\n.\n[floors]\nloft: high\n[places]\nnest: A1@loft", 7),
    ],
)
def test_one_mistake_brings_no_others_after_it(more, line):
    assert lines_at_fault(FIELD + more) == [line]


def test_every_mistake_in_a_line_is_told():
    with pytest.raises(MapError, match=r'(?s)"speed".*"strength".*athletics needs'):
        parse_map(FIELD + "[creatures]\nPip: sped 30, strenght 8, athletics lots")


def test_the_list_of_mistakes_has_an_end():
    text = FIELD + "[places]\n" + "".join(f"p{n}: Z9\n" for n in range(500))
    assert len(lines_at_fault(text)) == 50


def test_unknown_symbols_on_every_floor_are_one_message_with_lines_to_paste():
    text = "[terrain]\n.q=\nq[.\n[terrain loft]\nz\n[floors]\nloft: 10\n[legend]\nb: bog\n[map]\n"
    with pytest.raises(MapError, match=r"^line 2: 4 symbols") as caught:
        parse_map(text)
    lines = str(caught.value).partition("\n")[2]
    assert "q: floor  // B1 and 1 other." in lines and "z: floor  // A1@loft." in lines
    assert parse_map(text + lines).shape == (2, 3)


@pytest.mark.parametrize("feet", ["0 5 10\n0 0 0", "10,10,10\n0,0,0", "0 -5 0\n0 0 0", "0510\n000"])
def test_feet_under_levels_point_to_elevation(feet):
    with pytest.raises(MapError, match=r"line 5: .*\[elevation\]"):
        parse_map(f"{FIELD}[levels]\n{feet}")


@pytest.mark.parametrize("more", ["[creatures]\nPip: stealth +4", "[traps]", "[map]\nscale: 5"])
def test_no_hint_is_given_unless_it_is_near(more):
    with pytest.raises(MapError) as caught:
        parse_map(FIELD + more)
    assert "Did you mean" not in str(caught.value)


@pytest.mark.parametrize("text", ["", " \n", "[terrain]", "[places]\na: A1", b"..", None])
def test_no_picture(text):
    with pytest.raises(MapError, match=r"terrain|is text"):
        parse_map(text)


PAST_LIMITS = {
    "across": lambda: "." * 4097,
    "down": lambda: ".\n" * 4097,
    "floors": lambda: "[terrain]\n" + "." * 4096 + "\n." * 4095 + "\n[terrain a]\n.",
    "sections": lambda: "[map]\n" * 1000,
    "lines": lambda: "\n" * 3_000_000,
    "height": lambda: FIELD + "[heights]\nA1: -10001",
    "digits": lambda: FIELD + "[elevation]\n" + "9" * 9999,
    "dice": lambda: FIELD + "[legend]\nx: fire, damage 101d6",
    "symbols": lambda: (
        FIELD + "[legend]\n" + "".join(f"{chr(0x4E00 + n)}: x\n" for n in range(247))
    ),
    "segments": lambda: FIELD + "[walls]\nline: " + "0 0, " * 500_002,
}


@pytest.mark.parametrize("what", PAST_LIMITS)
def test_limits(what):
    with pytest.raises(LimitError) as caught:
        parse_map(PAST_LIMITS[what]())
    assert len(str(caught.value)) < 200


SCRAPS = [
    *"\n\t ,:=/[]@-.#_09{}'\0\x1b\ud800\u0301\u0131\u00b2\u2028\U0010ffff",
    *("//", "// x", "9" * 5000, "1e999", "nan", "{U+110000}", "{#}", "blank", "A0", " to ", "dc"),
    *("[levels]\n", "[floors]\nbalcony: 5\n", "[backdrop]\n", "like ", "door ", "line: ", "huge"),
]


def mangled(rng):
    text = KEEP
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(text)), rng.randrange(len(KEEP))
        scrap = rng.choice([rng.choice(SCRAPS), "", KEEP[other : other + rng.randint(1, 30)]])
        text = text[:at] + scrap + text[at + rng.choice([0, 0, 1, 3, 20]) :]
    return text


def test_mangled_maps_are_refused_cleanly_or_read_back_equal():
    rng, read = random.Random(1), 0
    for _ in range(2500):
        text = mangled(rng)
        with suppress(GridsimError):
            parse_party(text)
        try:
            map = parse_map(text)
        except GridsimError as error:
            assert all(line.isprintable() and len(line) < 700 for line in str(error).split("\n"))
        else:
            read += 1
            assert parse_map(map.to_text()) == map
    assert read > 100


def test_a_faulty_picture_is_read_only_as_it_stands_and_as_notes(monkeypatch):
    from gridsim.formats.text.floors import reading

    read = Mock(wraps=reading.read_first_picture)
    monkeypatch.setattr(reading, "read_first_picture", read)
    with pytest.raises(MapError, match='"x"'):
        parse_map("[terrain]\n.Tx\n[legend]\nT: tree")
    assert read.call_count == 2
