"""The worked examples in `cases/commands/`, run as commands.

A case writes its `files`, then makes each `run`: a `command`, and its `status` (0 unless stated),
fields of its `json` by dotted path, and text that it `says` or `never_says` in any letter case.
"""

import json
import tomllib
from pathlib import Path

import pytest

from tests.cli.running import run

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).parent.glob("cases/commands/*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def field(data, path):
    for key in path.split("."):
        if path == f"squares.{key}" and isinstance(data, dict):
            return data.get(key)  # a square that is left out counts as null
        data = data[int(key)] if isinstance(data, list) else data[key]
    return data


def wanted(value):
    if isinstance(value, dict) and "near" in value:
        return pytest.approx(value["near"], abs=value["within"])
    if isinstance(value, list):
        return [wanted(each) for each in value]
    if type(value) in (int, float):
        return pytest.approx(value, rel=1e-9)
    return None if value == "null" else value


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in case.get("files", {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
    assert case["run"]
    for step in case["run"]:
        assert step.keys() <= {"command", "status", "json", "says", "never_says"}
        result = run(step["command"], step.get("status", 0))
        for path, value in step.get("json", {}).items():
            assert field(json.loads(result.stdout), path) == wanted(value), path
        said = result.output.casefold()
        assert [text for text in step.get("says", ()) if text.casefold() not in said] == [], said
        assert [text for text in step.get("never_says", ()) if text.casefold() in said] == [], said
