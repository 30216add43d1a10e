"""Imports run one way through the layers."""

import ast
from pathlib import Path

import pytest

import gridsim
from gridsim.rules.sets.loading import RULE_SETS

SOURCE = Path(gridsim.__file__).parent
LAYERS = [
    *("base", "world", "formats", "rules", "graph", "search"),
    *("playing", "planning", "calc", "tactics", "rounds", "reporting"),
    *("display", "explorer", "cli"),
]

# Imported late, against the flow.
LATE = {"to_text": "formats"}


def imports(node, inside=""):
    """Each of gridsim's modules that is imported, and the function that does it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            assert not child.level, "Import by the full name."
            yield child.module, inside
        elif isinstance(child, ast.Import):
            yield from ((alias.name, inside) for alias in child.names)
        else:
            yield from imports(child, child.name if isinstance(child, ast.FunctionDef) else inside)


def test_every_folder_is_a_layer():
    assert {file.parent.name for file in SOURCE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    wrong = [
        f"{file.relative_to(SOURCE)} imports {module}"
        for file in (SOURCE / layer).rglob("*.py")
        for module, function in imports(ast.parse(file.read_text("utf-8")))
        if module.split(".")[0] == "gridsim"
        and [*module.split("."), ""][1] not in (*allowed, LATE.get(function))
    ]
    assert not wrong


def test_only_one_module_crosses_to_display_by_name():
    """An import by name would escape the test above."""
    crossings = [
        file.relative_to(SOURCE).as_posix()
        for layer in LAYERS[: LAYERS.index("display")]
        for file in (SOURCE / layer).rglob("*.py")
        if "gridsim.display" in file.read_text("utf-8")
    ]
    assert crossings == ["base/shown.py"]


def test_the_search_names_no_rule_set():
    code = " ".join(file.read_text("utf-8") for file in (SOURCE / "search").rglob("*.py")).lower()
    assert not [name for name in (*RULE_SETS, "pathfinder", "5e") if name in code]
