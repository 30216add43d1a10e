"""What the browser needs to lay out the controls, the axes and the tokens."""

from typing import Any, NamedTuple

from gridsim.base.limits import MAX_FEET, MAX_TURNS
from gridsim.display.pictures import style
from gridsim.explorer.question import Question
from gridsim.explorer.sheet import Sheet
from gridsim.explorer.swatches import brushes
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.rule_names import RULE_SETS
from gridsim.world.squares import column_name

_PALETTE = ("INK", "FAINT_INK", "PAPER", "PARCHMENT", "BLUE", "RED", "YELLOW")


class Choice(NamedTuple):
    label: str
    value: Any


Menus = dict[str, list[Choice]]


def menus_for(question: Question, before: Menus) -> Menus:
    """The choices of creature, rules and floor. One that was given in Python stays on offer."""
    map, finder = question.map, question.finder
    menus = before or {
        "creature": [
            *(Choice(each.name, each.name) for each in map.creatures),
            Choice(f"anyone (speed {Creature().speed})", None),
        ],
        "rules": [Choice(name, name) for name in RULE_SETS],
        "floor": [
            Choice("all", None),
            *(Choice(_floor_name(map, index), index) for index in range(len(map.floors))),
        ],
    }
    mover = finder.creature
    labels = {
        "creature": f"{mover.name or 'your creature'} (speed {mover.speed})",
        "rules": finder.rules.name,
    }
    return {
        key: menus[key] + [Choice(labels.get(key, ""), value)] * (_index(menus[key], value) < 0)
        for key, value in _chosen(question).items()
    }


def controls(sheet: Sheet, menus: Menus) -> dict[str, Any]:
    """Plain data, with every name as text."""
    question, map, layout = sheet.question, sheet.map, sheet.layout
    rows, columns = map.shape
    chosen = _chosen(question)
    return {
        "title": map.title,
        "summary": question.summary,
        "menus": {key: [choice.label for choice in menu] for key, menu in menus.items()},
        "settings": {key: _index(menu, chosen[key]) for key, menu in menus.items()}
        | {
            "turns": int(question.turns),
            "dash": bool(question.dash and question.can_dash),
            "risk": float(question.risk),
            "damage": min(float(question.keywords.get("damage", 0)), MAX_FEET),
        },
        "mostTurns": MAX_TURNS,
        "canDash": question.can_dash,
        "rows": layout.shape[0],
        "columns": layout.shape[1],
        "letters": [column_name(column) for column in range(columns)],
        "numbers": [str(row + 1) for row in range(rows)],
        "panels": [
            {"x": x, "y": y, "name": _floor_name(map, floor) * (len(layout.panels) > 1)}
            for floor in layout.panels
            for x, y in [layout.corners[floor].tolist()]
        ],
        "tokens": sheet.tokens(),
        "start": question.origin and sheet.point_of(question.origin),
        "picked": question.finder.creature.name,
        "pinned": question.goal is not None,
        "brushes": brushes(map),
        "palette": {name.lower().replace("_", "-"): getattr(style, name) for name in _PALETTE},
    }


def _chosen(question: Question) -> dict[str, Any]:
    creature, rules = question.creature, question.keywords.get("rules")
    name = question.finder.rules.name
    return {
        "creature": question.finder.creature.name if isinstance(creature, str) else creature,
        "rules": name if name in RULE_SETS and isinstance(rules, str | None) else rules,
        "floor": question.floor,
    }


def _index(menu: list[Choice], value: Any) -> int:
    return next((index for index, choice in enumerate(menu) if choice.value == value), -1)


def _floor_name(map: Map, floor: int) -> str:
    return map.floors[floor].name or "ground floor"
