"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridsim.cli import main
from gridsim.cli.flags import CREATURE
from gridsim.world.creature import KEYS, SHORTHANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A command's output, where it is shown, must be there line for line but for any "..."."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    for language, text in blocks(page):
        if language == "python":
            exec(text, names)
            continue
        for command, shown in re.findall(r"^\$ gridsim (.*)\n((?:[^$].*\n|\n)*)", text, re.M):
            result = CliRunner().invoke(main, shlex.split(command, comments=True))
            assert result.exit_code == 0, f"gridsim {command}\n{result.output}"
            printed = [line.strip() for line in result.output.splitlines()]
            expected = [line.strip() for line in shown.splitlines() if line.strip() != "..."]
            assert [line for line in expected if line and line not in printed] == []


@each_page
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_table_of_a_creatures_keys_has_them_all():
    page = (ROOT / "docs/map-format.md").read_text("utf-8")
    table = page.partition("| keys of a creature |")[2].partition("\n\n")[0]
    shown = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.M)))
    keys = {*KEYS, *SHORTHANDS, "like", "from"} - {"name"}
    assert sorted(shown) == sorted(key.replace("_", " ") for key in keys)
    for word, shorthand in SHORTHANDS.items():
        means = ", ".join(
            f"{key} {value}".removesuffix(" True") for key, value in shorthand.means.items()
        )
        assert f"| `{word}` | short for `{means}` |".replace("_", " ") in table


def test_the_manual_has_every_flag_of_a_creature():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [key for key in CREATURE if f"`--{key.replace('_', '-')}`" not in page] == []
