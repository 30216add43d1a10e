"""What `gridsim` exports, and the longer paths that users' programs have."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import gridsim

RELEASED = {
    "display.plotting": ["Marks", "Routes", "Shade", "save_plot"],
    "display.table": ["table_pdf", "table_png"],
    "formats.foreign.movingai": ["read_scenarios"],
    "rules.travel": ["ROLES"],
    "world.players": ["for_players"],
}


def test_every_public_name_is_there():
    assert all(getattr(gridsim, name) for name in gridsim.__all__)


def test_every_public_name_is_in_the_manual():
    page = (Path(__file__).parent.parent / "docs/python.md").read_text("utf-8")
    assert [name for name in gridsim.__all__ if f"`{name}`" not in page] == []


def test_every_error_is_public():
    assert {each.__name__ for each in gridsim.GridsimError.__subclasses__()} <= {*gridsim.__all__}


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_path_gives_the_same_thing(module):
    home = import_module(f"gridsim.{module}")
    assert all(getattr(home, name) is getattr(gridsim, name) for name in RELEASED[module])


def test_a_name_loads_only_when_it_is_used():
    code = "import sys; from gridsim import Pathfinder; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
