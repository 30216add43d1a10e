"""The worked examples, asked of the engine and of the brute-force solver."""

import tomllib
from pathlib import Path

import pytest

from gridsim import Creature, NoRoute, Pathfinder, parse_map
from tests.brute.solver import Solver

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


def ask(case, solver):
    pictures = [name for name in ("terrain", "levels", "elevation") if name in case]
    lines = [line for name in pictures for line in (f"[{name}]", *case[name])]
    map = parse_map("\n".join([*lines, case.get("more", "")]))
    creature = case.get("creature", {})
    if not isinstance(creature, str):
        creature = Creature(**creature)
    finder = solver(map, creature, **case.get("finder", {}))
    return finder.route(case.get("from", "A1"), case["to"], **case.get("query", {}))


@pytest.mark.parametrize("case", CASES)
def test_engine(case):
    if case["expect"] == "no route":
        with pytest.raises(NoRoute):
            ask(case, Pathfinder)
        return
    route = ask(case, Pathfinder)
    for field, expected in case["expect"].items():
        if field == "squares":
            assert list(route.squares) == expected
        else:
            assert getattr(route, field) == pytest.approx(expected), field


@pytest.mark.parametrize("case", CASES)
def test_brute_force(case):
    result = ask(case, Solver)
    if case["expect"] == "no route":
        assert result is None
        return
    figures = result._asdict() | {"chance": float(1 - result.risk)}
    expected = {field: value for field, value in case["expect"].items() if field != "squares"}
    assert {field: figures[field] for field in expected} == pytest.approx(expected)
