"""A question's arguments, checked."""

from collections.abc import Iterable
from numbers import Integral
from typing import cast

import numpy as np

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_WAYPOINTS
from gridsim.base.numbers import amount
from gridsim.world.map import Where

Via = Iterable[Where] | Where | None


def switch(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_):
        raise QueryError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def accepted_risk(value: object) -> float:
    chance = 1 if isinstance(value, str) and value == "any" else amount("risk", value)
    if chance > 1:
        raise QueryError(f"risk is a chance from 0 to 1, not {value!r}. For 25%, give 0.25.")
    return chance


def checked_seed(seed: object) -> int | None:
    if isinstance(seed, bool) or not isinstance(seed, Integral | None):
        raise QueryError(f"seed must be a whole number, not {seed!r}.")
    return None if seed is None else int(seed)


def waypoints(via: Via) -> list[Where]:
    """Any number of squares, or a single one."""
    if via is None:
        return []
    listed: list[object] = [via] if isinstance(via, str) or not np.iterable(via) else list(via)
    if len(listed) > 1 and all(isinstance(each, Integral) for each in listed):
        listed = [tuple(listed)]
    if len(listed) > MAX_WAYPOINTS:
        raise QueryError(f"A route can have up to {MAX_WAYPOINTS} waypoints. Split it in two.")
    return cast(list[Where], listed)  # the map checks each as it locates it
