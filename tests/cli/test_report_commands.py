"""`gridsim report` and `gridsim compare`."""

import signal

import pytest

from tests.cli.running import ask, refusal, run
from tests.reporting.encounters import drawn

AT_ONCE = "If its enemies stand still, the first to strike safely does in round 1."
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
    assert result.stdout.splitlines()[3] == f"* {AT_ONCE}"
    assert AT_ONCE in (folder / "page.html").read_text()


def test_the_page_is_never_written_over_a_map(folder):
    assert "End it in .html" in refusal("report new.txt -o old.txt")
    assert (folder / "old.txt").read_text() == WALLED


def test_long_work_shows_progress_beside_clean_json(monkeypatch):
    monkeypatch.setattr("gridsim.cli.progress._BETWEEN_LINES", -1)
    result = run("report new.txt --json")
    assert "Contact: 1 of 2 done." in result.stderr
    assert result.stdout.startswith("{")


@pytest.fixture
def watch(folder, monkeypatch):
    """Runs `report --watch` through some saves. Gives the page before each, and at the end."""

    def watching(line, *saves, end=None):
        saves, pages = list(saves), []

        def wait(seconds):
            pages.append((folder / "page.html").read_text())
            if not saves and end:
                signal.raise_signal(end)
                pytest.fail("It goes on watching.")
            if not saves:
                raise KeyboardInterrupt
            name, text = saves.pop(0)
            (folder / name).write_text(text)

        monkeypatch.setattr("gridsim.cli.watching.sleep", wait)
        run(f"report {line} --watch --only contact -o page.html")
        return [*pages, (folder / "page.html").read_text()]

    return watching


def test_a_mistake_leaves_the_last_good_page_and_says_that_it_is_stale(watch):
    pages = watch("old", ("old.txt", "[terrain]\n.?."), ("old.txt", DOORED))
    assert [AT_ONCE in page for page in pages] == [False, False, True, True]
    assert ["out of date.</b> old.txt" in page for page in pages] == [False, True, False, False]
    assert "it is sealed off" in pages[1]


@pytest.mark.parametrize(
    "end", [None, *(each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM"))]
)
def test_however_watching_ends_the_page_stops_reloading(watch, end):
    assert ["reload()" in page for page in watch("old", end=end)] == [True, False]


def test_watching_follows_a_party_named_without_its_ending(folder, watch):
    (folder / "crew.txt").write_text("[creatures]\nA: speed 30")
    pages = watch("new --party crew", ("crew.txt", "[creatures]\nA: speed 30\nOdo: at A1, side us"))
    assert ["Odo" in page for page in pages] == [False, True, True]


def test_watching_follows_the_file_that_the_rules_extend(folder, watch):
    (folder / "mine.toml").write_text('extends = "base"')
    (folder / "base.toml").write_text("")
    (folder / "hall.txt").write_text(
        "[terrain]\n......\n[map]\nrules: mine\n[creatures]\nA: at A1\nX: at F1, side them"
    )
    pages = watch("hall.txt", ("base.toml", "[steps]\nlevel = 10"))
    assert [AT_ONCE in page for page in pages] == [True, False, False]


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
    assert "contact" in data["changed"]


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
