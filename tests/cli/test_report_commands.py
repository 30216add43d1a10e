"""`gridsim report` and `gridsim compare`."""

import pytest

from tests.cli.running import ask, refusal, run
from tests.reporting.encounters import drawn

WALLED, DOORED = (drawn(f"...#... .A.{gap}.X. ...#...").to_text() for gap in "#+")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_text(WALLED)
    (tmp_path / "new.txt").write_text(DOORED)
    return tmp_path


def test_json():
    data = ask("report new.txt")
    assert data["contact"][0] == {"from": "A", "to": "X", "round": 1, "with_rolls": []}
    assert data["chokepoints"] == [["D2"]]
    assert ask("report old.txt")["contact"][0]["round"] is None
    assert ask("report new.txt --rules pf2e --actions 1")["contact"][0]["round"] == 4


def test_words_lead_and_the_page_is_saved(folder):
    result = run("report new.txt --only contact -o page.html")
    assert result.stdout.splitlines()[3] == "* Everyone can attack in round 1."
    assert "Everyone can attack in round 1." in (folder / "page.html").read_text()


def test_the_page_is_never_written_over_a_map(folder):
    assert "End it in .html" in refusal("report new.txt -o old.txt")
    assert (folder / "old.txt").read_text() == WALLED


def test_long_work_shows_progress_beside_clean_json(monkeypatch):
    monkeypatch.setattr("gridsim.cli.reporting._BETWEEN_LINES", -1)
    result = run("report new.txt --json")
    assert "Contact: 1 of 2 done." in result.stderr
    assert result.stdout.startswith("{")


def test_watching_redoes_the_page_and_outlives_a_mistake(folder, monkeypatch):
    saves, pages = ["[terrain]\n.?.", DOORED], []

    def wait(seconds):
        pages.append((folder / "old-report.html").read_text())
        if not saves:
            raise KeyboardInterrupt
        (folder / "old.txt").write_text(saves.pop(0))

    monkeypatch.setattr("gridsim.cli.report.sleep", wait)
    assert "Error: old.txt" in run("report old --watch --only contact").stderr
    assert ["Everyone can attack" in page for page in pages] == [False, False, True]
    assert '"refresh"' in pages[-1]
    assert '"refresh"' not in (folder / "old-report.html").read_text()


def test_watching_follows_the_file_that_the_rules_extend(folder, monkeypatch):
    (folder / "mine.toml").write_text('extends = "base"')
    (folder / "base.toml").write_text("")
    (folder / "hall.txt").write_text(
        "[terrain]\n......\n[map]\nrules: mine\n[creatures]\nA: at A1\nX: at F1, side them"
    )
    saves = ["[steps]\nlevel = 10"]

    def wait(seconds):
        if not saves:
            raise KeyboardInterrupt
        (folder / "base.toml").write_text(saves.pop())

    monkeypatch.setattr("gridsim.cli.report.sleep", wait)
    said = run("report hall.txt --watch --only contact").stdout
    assert said.index("attack in round 1") < said.index("attack in round 2")


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("old.txt new.txt", ["old.txt", "new.txt"]),
        ("new.txt --rules house --rules pf2e", ["house", "pf2e"]),
        ("new.txt --creature A --speed 10", ["A", "A with speed 10"]),
        ("new.txt --creature A --creature X --speed 10", ["A", "A with X's numbers"]),
    ],
)
def test_compare(line, labels):
    data = ask(f"compare {line}")
    assert data["labels"] == labels
    assert data["changed"][0] == "contact"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new.txt", "Give a second map"),
        ("new.txt --speed 40", "whose numbers"),
        ("new.txt --creature A", "Add a second --creature"),
        ("new.txt --creature Q --speed 5", 'no creature "Q"'),
    ],
)
def test_compare_says_what_is_missing(line, message):
    assert message in refusal(f"compare {line}")
