"""Which rules a question is answered under."""

from pathlib import Path

from gridsim.rules.sets.loading import adjusted, load_rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.map import Map


def rules_for(
    map: Map,
    rules: str | Path | RuleSet | None = None,
    *,
    diagonals: str | None = None,
    jumps: str | None = None,
    actions: int | None = None,
) -> RuleSet:
    """An argument beats the map's file, which beats the rule set."""
    settings = map.settings
    if rules is None:
        chosen = load_rules(settings.rules or "house", map.source.parent if map.source else None)
    else:
        chosen = load_rules(rules)
    return adjusted(
        chosen,
        diagonals=settings.diagonals if diagonals is None else diagonals,
        jumps=jumps,
        actions=actions,
        slope=settings.slope,
        cliff=settings.cliff,
    )
