"""A dnd5e actor's numbers as its sheet shows them, after its formulas and active effects."""

import re
from collections import defaultdict
from collections.abc import Callable

from gridsim.formats.creatures.figures import proficiency
from gridsim.formats.creatures.foundry.shared import of_type
from gridsim.formats.creatures.tree import ExportTree
from gridsim.world.creature import modifier_of

# An active effect's modes, by their numbers.
_MODES: dict[str, Callable[[float, float], float]] = {
    "1": lambda old, new: old * new,
    "2": lambda old, new: old + new,
    "3": min,
    "4": max,
    "5": lambda old, new: new,
}
_MODE_NAMES = {"multiply": "1", "add": "2", "downgrade": "3", "upgrade": "4", "override": "5"}
_MOST_CHANGES = 20  # to one number


class Values:
    """Reads an actor's numbers by path, and keeps a list of what it could not work out."""

    def __init__(self, actor: ExportTree, system: ExportTree, items: list[ExportTree]) -> None:
        self.system, self.classes = system, of_type(items, "class")
        self.level = sum(each["system.levels"].whole for each in self.classes)
        self.proficiency = proficiency(max(self.level, system["details.cr"].whole))
        self.unused: list[str] = []
        self._race = next(iter(of_type(items, "race")), ExportTree())["system"]
        self._changes = _changes(actor, items)
        self._scales = _scales(self.classes)
        self._known: dict[str, float | None] = {}

    def stored(self, path: str) -> ExportTree:
        """What the export has at a path. A speed that it lacks is its race's."""
        own = self.system[path]
        if own or not path.startswith("attributes.movement."):
            return own
        key = path.rpartition(".")[2]
        return self.system["attributes.movement.speeds"][key] or self._race["movement"][key]

    def get(self, path: str) -> float | None:
        if path not in self._known:
            self._known[path] = None  # for a formula that refers to itself
            self._known[path] = self._changed(path)
        return self._known[path]

    def whole(self, *paths: str) -> int:
        """The sum of the numbers at the paths."""
        return sum(int(self.get(path) or 0) for path in paths)

    def modifier(self, ability: str) -> int:
        score = self.get(f"abilities.{ability}.value")
        return 0 if score is None else modifier_of(int(score))

    def changed_to(self, key: str) -> str:
        """The text that an effect gives to a setting or a flag."""
        return next((change["value"].text for _, change in self._changes.get(key, ())), "")

    def _changed(self, path: str) -> float | None:
        stored = self.stored(path).text
        value = self._formula(stored) if stored else None
        if stored and value is None:
            self.unused.append(f'the formula "{stored[:60]}" of {path}')
        for name, change in self._changes.get(path, [])[:_MOST_CHANGES]:
            amount, mode = self._formula(change["value"].text), _MODES.get(_mode(change))
            if amount is None or mode is None:
                self.unused.append(f"the effect {name[:60]}")
            else:
                value = max(-1e9, min(mode(value or 0, amount), 1e9))
        return value

    def _formula(self, formula: str) -> float | None:
        """A sum of numbers and references, which is all that most formulas are."""
        term = r"([+-]{0,2})(\d{1,9}(?:\.\d{1,9})?|@[a-z](?:[\w.]|-(?=[a-z]))*+)"
        formula = formula.replace(" ", "")
        if len(formula) > 200 or not re.fullmatch(f"(?:{term})++", formula):
            return None
        total = 0.0
        for sign, word in re.findall(term, formula):
            amount = self._reference(word[1:]) if word[0] == "@" else float(word)
            if amount is None:
                return None
            total += -amount if "-" in sign else amount
        return total

    def _reference(self, path: str) -> float | None:
        if path in ("prof", "attributes.prof"):
            return self.proficiency
        if ability := re.fullmatch(r"abilities\.(str|dex|con|int|wis|cha)\.mod", path):
            return self.modifier(ability[1])
        if re.fullmatch(r"attributes\.movement\.(?:walk|climb|swim|fly)", path):
            return self.get(path)
        return self._scales.get(path.removesuffix(".value"))


def _mode(change: ExportTree) -> str:
    return change["mode"].text or _MODE_NAMES.get(change["type"].text, "")


def _changes(actor: ExportTree, items: list[ExportTree]) -> dict[str, list[tuple[str, ExportTree]]]:
    """The changes of the effects in force, with those effects' names, by the path they change."""
    effects = actor["effects"].each()
    for item in filter(_in_use, items):
        effects += [effect for effect in item["effects"].each() if effect["transfer"].is_true]
    # By name, as older versions keep a copy of an item's effect on the actor.
    active = {(e["name"] or e["label"]).text: e for e in effects if not e["disabled"].is_true}
    changes = defaultdict(list)
    for name, effect in active.items():
        for change in (effect["changes"] or effect["system.changes"]).each():
            changes[re.sub(r"^(?:system|data)\.", "", change["key"].text)].append((name, change))
    return {path: sorted(each, key=lambda one: _mode(one[1])) for path, each in changes.items()}


def _in_use(item: ExportTree) -> bool:
    system = item["system"]
    unattuned = system["attunement"].text in ("required", "1") and not system["attuned"].is_true
    return not unattuned and (system["equipped"].is_true or not system["equipped"])


def _scales(classes: list[ExportTree]) -> dict[str, float]:
    """What grows with a class's level, such as "scale.monk.unarmored-movement"."""
    scales = {}
    for each in classes:
        level, owner = each["system.levels"].whole, each["system.identifier"].text
        for step in of_type(each["system.advancement"].each(), "ScaleValue"):
            name = step["configuration.identifier"].text or step["title"].text
            rows = step["configuration.scale"].named()
            reached = max(
                (at for at in rows if ExportTree(at).whole <= level),
                key=lambda at: ExportTree(at).whole,
                default="",
            )
            value = rows[reached]["value"].number if reached else 0
            if value is not None:
                scales[f"scale.{owner}.{name.lower().replace(' ', '-')}"] = value
    return scales
