"""The keys of a rule set, and what each one may be set to."""

import json
from collections.abc import Iterator
from numbers import Integral
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import fields

from gridsim.base.errors import RulesError
from gridsim.base.numbers import FEET_UNIT, plain, typed_number
from gridsim.base.words import did_you_mean, figure, listed
from gridsim.rules.dice.difficulty import NO_ROLL
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.tasks import RANK_OF
from gridsim.world.terrain import IMPOSSIBLE

# The type of each key of each table.
KEYS: dict[str, dict[str, Any]] = {
    table.name: {key.name: key.type for key in fields(table.type)}
    for table in fields(RuleSet)
    if table.type is not str
}
TOP_KEYS = ("extends", "title")


def as_toml(value: object) -> str:
    """A value as a rules file writes it."""
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", r"\u007f")


def unknown_key(table: str, key: str) -> RulesError:
    """The error for a key that a table, or the top of the file if `table` is empty, lacks."""
    if homes := [f"[{name}]" for name, keys in KEYS.items() if key in keys]:
        return RulesError(f'"{key}" belongs under {listed(homes, "or")}. Move it there.')
    if key in TOP_KEYS:
        return RulesError(f'"{key}" belongs at the top of the file, above every [table].')
    if table:
        hint = did_you_mean(key, KEYS[table]) or f" Its keys are {listed(KEYS[table])}."
        return RulesError(f'[{table}] has no key "{key}".{hint}')
    hint = did_you_mean(key, [*TOP_KEYS, *(key for keys in KEYS.values() for key in keys)])
    return RulesError(f'There is no key "{key}".{hint} `gridsim rules house` prints them all.')


def checked_value(table: str, key: str, value: object, called: str = "") -> Any:
    """The value as the key holds it. An error calls the key `called`, if that is given."""
    if key not in KEYS[table]:
        raise unknown_key(table, key)
    kind, tidy = KEYS[table][key], _tidied(value)
    try:
        accepted = msgspec.convert(tidy, kind)
    except msgspec.ValidationError:
        accepted = None
    info = inspect.type_info(kind)
    words = _words(info, key)
    if accepted is not None and (not isinstance(accepted, str) or accepted in words):
        return accepted
    wrong = next((word for word in _texts(tidy) if word not in words), "")
    raise RulesError(
        f"{called or f'[{table}] {key}'} must be {_described(info, key)}, "
        f"not {as_toml(value)[:60]}.{did_you_mean(wrong, words)}"
    )


def _tidied(value: object) -> object:
    if isinstance(value, str):
        number = typed_number(value, FEET_UNIT)
        return plain(value) if number is None else number
    if isinstance(value, list):
        return [item if isinstance(item, list) else _tidied(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _texts(value: object) -> Iterator[str]:
    items = value if isinstance(value, list) else [value]
    return (item for item in items if isinstance(item, str))


def _besides_dcs(key: str) -> tuple[str, ...]:
    return (NO_ROLL, IMPOSSIBLE) if key == "cliff" else (NO_ROLL,)


def _words(info: inspect.Type, key: str) -> tuple[str, ...]:
    """The words that a key takes."""
    match info:
        case inspect.LiteralType():
            return tuple(map(str, info.values))
        case inspect.VarTupleType():
            return _words(info.item_type, key)
        case inspect.UnionType():
            return (*RANK_OF, *_besides_dcs(key))
    return ()


def _described(info: inspect.Type, key: str) -> str:
    match info:
        case inspect.IntType() | inspect.FloatType():
            whole = "whole " if isinstance(info, inspect.IntType) else ""
            steps = f" in steps of {info.multiple_of}" if info.multiple_of else ""
            return f"a {whole}number from {figure(info.ge or 0)} to {figure(info.le or 0)}{steps}"
        case inspect.LiteralType():
            return listed(map(as_toml, info.values), "or")
        case inspect.VarTupleType():
            least = f" of at least {info.min_length}" if info.min_length else ""
            most = f" of up to {info.max_length}" if info.max_length else ""
            return f"a list{least}{most} in [brackets], each {_described(info.item_type, key)}"
        case inspect.TupleType():
            return f"a list of {len(info.item_types)}, each {_described(info.item_types[0], key)}"
        case inspect.UnionType():
            dc = f"a DC ({_described(info.types[0], key)})"
            return listed([dc, "a rank", "a sample task", *map(as_toml, _besides_dcs(key))], "or")
    return "true or false"
