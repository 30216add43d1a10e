"""What a Foundry pf2e character's items do to its numbers, as far as their rules are plain."""

import re
from collections import defaultdict

from gridsim.formats.creatures.tree import ExportTree


class RuleElements:
    """Reads the items' rule elements, and keeps a list of those that it could not apply."""

    def __init__(self, items: list[ExportTree], level: int, *, armoured: bool) -> None:
        self.unused: list[str] = []
        self._level, self._armoured = level, armoured
        self._ranks: dict[str, int] = defaultdict(int)
        self._rules: dict[tuple[str, str], list[tuple[ExportTree, ExportTree]]] = defaultdict(list)
        for item in filter(_in_use, items):
            self._read(item)

    def rank(self, statistic: str) -> int:
        """The best rank that any item gives. Older versions name a skill by three letters."""
        return max(self._ranks[statistic], self._ranks[statistic[:3]])

    def base_speed(self, kind: str) -> int:
        return max(
            (feet for _, feet in self._values("BaseSpeed", kind, f"{kind}-speed")), default=0
        )

    def added(self, *selectors: str, item_bonus: int = 0) -> int:
        """The sum of the modifiers, of which each type gives only its best and its worst."""
        by_type = defaultdict(list, item=[item_bonus])
        for kind, amount in self._values("FlatModifier", *selectors):
            by_type[kind or "untyped"].append(amount)
        untyped = sum(by_type.pop("untyped", []))
        return untyped + sum(max(0, *each) + min(0, *each) for each in by_type.values())

    def _read(self, item: ExportTree) -> None:
        system = item["system"]
        rules = system["rules"].each()
        ranks = [(skill, 1) for skill in system["trainedSkills.value"].words]
        ranks += [
            (key, each["rank"].whole)
            for key, each in system["subfeatures.proficiencies"].named().items()
        ]
        choices = {rule["flag"].text: rule["selection"].text for rule in rules if rule["selection"]}
        for rule in rules:
            path = re.sub(
                r"\{item\|[\w.]{1,60}\.(\w{1,60})\}",
                lambda flag: choices.get(flag[1], next(iter(choices.values()), ""))[:200],
                rule["path"].text[:200],
            )
            if (ranked := re.search(r"\.(\w+)\.rank$", path)) and self._applies(rule):
                if (rank := self._amount(rule["value"])) is None:
                    self.unused.append(f"the rank from {item['name'].text[:60]}")
                ranks.append((ranked[1], rank or 0))
            for selector in rule["selector"].words or [rule["selector"].text]:
                self._rules[rule["key"].text, selector].append((item, rule))
        for statistic, rank in ranks:
            self._ranks[statistic] = max(self._ranks[statistic], rank)

    def _values(self, key: str, *selectors: str) -> list[tuple[str, int]]:
        values = []
        for selector in filter(None, selectors):
            for item, rule in self._rules[key, selector]:
                if self._applies(rule) and (amount := self._amount(rule["value"])) is not None:
                    values.append((rule["type"].text, amount))
                elif self._applies(rule) or re.search(
                    "speed|athletics|acrobatics", f"{key}{selector}", re.I
                ):
                    self.unused.append(item["name"].text[:60])
        return values

    def _applies(self, rule: ExportTree) -> bool:
        """Whether it holds whatever the character is doing."""
        always = {"not": "self:armored"} if not self._armoured else "self:armored"
        return all(term.value == always for term in rule["predicate"].each())

    def _amount(self, value: ExportTree) -> int | None:
        for bracket in value["brackets"].each():
            if bracket["start"].whole <= self._level <= (bracket["end"].whole or self._level):
                value = bracket["value"]
                break
        text = value.text
        # The newer way to write brackets.
        while step := re.fullmatch(
            r"ternary\(gte\(@actor\.level, ?(\d\d?)\), ?(\d+), ?(.+)\)", text[:300]
        ):
            text = step[2] if self._level >= int(step[1]) else step[3]
        if text == "@actor.level":
            return self._level
        return None if ExportTree(text).number is None else ExportTree(text).whole


def _in_use(item: ExportTree) -> bool:
    equipped = item["system.equipped"]
    if "invested" in item["system.traits.value"].words:
        return equipped["invested"].is_true
    return not equipped or equipped["inSlot"].is_true or equipped["carryType"].text == "held"
