"""Which rules a question is answered under."""

from functools import lru_cache

from gridsim.rules.sets.loading import Rules, adjusted, load_rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map, Settings


def rules_for(
    map: Map,
    rules: Rules = None,
    *,
    diagonals: str | None = None,
    jumps: str | None = None,
    actions: int | None = None,
) -> RuleSet:
    """An argument beats the map's file, which beats the rule set."""
    settings = map.settings
    if rules is None:
        chosen = load_rules(settings.rules or None, map.source.parent if map.source else None)
    else:
        chosen = load_rules(rules)
    chosen = _with_settings(chosen, chosen.name, settings)
    return adjusted(chosen, diagonals=diagonals, jumps=jumps, actions=actions)


def map_under(map: Map, rules: RuleSet) -> Map:
    """The map with each radius among its areas in the shape that these rules give it."""
    if not map.areas:
        return map
    from gridsim.world.areas import with_bursts

    return with_bursts(map, rules.turn.actions > 0)


@lru_cache(maxsize=32)
def _with_settings(rules: RuleSet, name: str, settings: Settings) -> RuleSet:
    """Checking them takes as long as a short search. The name tells equal rule sets apart."""
    return adjusted(rules, diagonals=settings.diagonals, slope=settings.slope, cliff=settings.cliff)
