"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridsim.cli import COMMANDS, main
from gridsim.world.creature import KEYS, SHORTHANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    """The examples, and the files that the reader is to save: a block's title is its file."""
    fence = r'^```(python|console|text title=".*?")\n((?s:.*?))^```'
    return re.findall(fence, page.read_text("utf-8"), re.M)


def headings(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    found = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in found}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A command's output, where it is shown, must be there in order, line for line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setenv("COLUMNS", "100")  # a key is wrapped to the terminal
    # The editor opens its map as usual, but does not wait for a browser.
    monkeypatch.setattr("gridsim.explorer.server.serve", lambda editor, port, ready: None)
    names = {}
    for language, text in blocks(page):
        if language == "python":
            exec(text, names)
            continue
        if language != "console":
            Path(language.split('"')[1]).write_text(text, "utf-8")
            continue
        for command, shown in re.findall(r"^\$ gridsim (.*)\n((?:[^$].*\n|\n)*)", text, re.M):
            result = CliRunner().invoke(main, shlex.split(command, comments=True))
            assert result.exit_code == 0, f"gridsim {command}\n{result.output}"
            printed = (line.strip() for line in result.output.splitlines())
            expected = [line.strip() for line in shown.splitlines() if line.strip() != "..."]
            assert [line for line in expected if line and line not in printed] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not heading or heading in headings(target), f"{file}#{heading}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_table_of_a_creatures_keys_has_them_all():
    page = (ROOT / "docs/creatures.md").read_text("utf-8")
    table = page.partition("| keys of a creature |")[2].partition("\n\n")[0]
    shown = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.M)))
    keys = {*KEYS, *SHORTHANDS, "like", "from"} - {"name"}
    assert sorted(shown) == sorted(key.replace("_", " ") for key in keys)
    for word, shorthand in SHORTHANDS.items():
        means = ", ".join(
            f"{key} {value}".removesuffix(" True") for key, value in shorthand.means.items()
        )
        assert f"| `{word}` | short for `{means}` |".replace("_", " ") in table


def test_the_manual_names_every_command():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}`" not in page] == []
