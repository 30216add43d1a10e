"""The notebooks run, and are committed fit to be read without running them."""

import re
from pathlib import Path

import pytest

from tests.explorer.jupyter import own_jupyter

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
MOST_BYTES = 600_000
PICTURE = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/=]+")  # a PNG, in base 64
MACHINE_PATH = re.compile(
    r"(?<![\w.<])/(home|Users|root|tmp|work|var|usr|opt)/|\b[A-Z]:\\\\\w\w|site-packages"
)

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def pictures(notebook):
    return PICTURE.findall(str(outputs(notebook)))


def complaints(notebook):
    """Errors and warnings."""
    return [
        each
        for each in outputs(notebook)
        if each.output_type == "error" or each.get("name") == "stderr"
    ]


def test_the_manual_lists_every_notebook():
    manual = (Path(__file__).parents[1] / "docs/python.md").read_text("utf-8")
    assert sorted(re.findall(r"notebooks/(\S+\.ipynb)", manual)) == [p.name for p in NOTEBOOKS]


@each_notebook
def test_it_runs_and_draws_what_was_committed(path, tmp_path, monkeypatch):
    for name, value in own_jupyter(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(path, 4)
    committed = len(pictures(notebook))
    nbclient.NotebookClient(
        notebook, timeout=300, kernel_name="python3", resources={"metadata": {"path": tmp_path}}
    ).execute()
    # The one remark that matplotlib makes on a slow machine's first run.
    assert not [each for each in complaints(notebook) if "font cache" not in each.text]
    assert len(pictures(notebook)) == committed


@each_notebook
def test_it_is_committed_small_clean_and_with_pictures(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert pictures(notebook)
    assert not complaints(notebook)
    assert path.stat().st_size <= MOST_BYTES
    assert "widgets" not in notebook.metadata
    assert not MACHINE_PATH.search(PICTURE.sub("", path.read_text("utf-8")))
