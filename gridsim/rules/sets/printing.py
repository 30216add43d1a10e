"""A rule set written out as a complete, commented file."""

import re

from gridsim.rules.sets.keys import as_toml
from gridsim.rules.sets.loading import SETS_FOLDER, Rules, load_rules
from gridsim.world.rule_names import DEFAULT_SET, RULE_SETS

_SETTING = re.compile(r"(?P<key>\w+) = [^#]*(?P<comment>#.*)?")
_COMMENT_COLUMN = 30

_HEADING = """\
# Save this as a .toml file, change what your table plays differently, and use it with
# --rules FILE. Any line may be deleted: what is left out comes from the set that it extends.
# Distances are feet.
extends = {extends}
title = {title}
"""


def rules_text(rules: Rules = DEFAULT_SET) -> str:
    """Every key of a rule set with its value and meaning, as TOML that loads back equal."""
    rules = load_rules(rules)
    extends = rules.name if rules.name in RULE_SETS else DEFAULT_SET
    lines = [_HEADING.format(extends=as_toml(extends), title=as_toml(rules.title))]
    # The default set's own file names and explains every key, so it serves as the form.
    form = (SETS_FOLDER / f"{DEFAULT_SET}.toml").read_text("utf-8")
    table = None
    for line in form[form.index("\n[") + 1 :].splitlines():
        if line.startswith("["):
            table = getattr(rules, line.strip("[]"))
        elif setting := _SETTING.fullmatch(line):
            assignment = f"{setting['key']} = {as_toml(getattr(table, setting['key']))}"
            line = f"{assignment:{_COMMENT_COLUMN}} {setting['comment'] or ''}".rstrip()
        lines.append(line)
    return "\n".join(lines) + "\n"
