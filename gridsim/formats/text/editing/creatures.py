"""Adding, changing, copying and removing creatures."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from gridsim.base.errors import MapError
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.creatures.groups import group_of, with_squares_joined
from gridsim.formats.text.creatures.reading import CREATURE_KEYS, as_typed, has_numbers
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, alike, edited
from gridsim.formats.text.editing.items import items_of, restated
from gridsim.formats.text.syntax.escapes import escape, unescape
from gridsim.formats.text.syntax.items import split_items
from gridsim.formats.text.syntax.sections import Definition
from gridsim.formats.text.writer import square_text
from gridsim.world.creature import KEYS, Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square


def add_creature(draft: Draft, creature: Creature, like: str = "") -> Draft:
    """Add a creature by its own numbers, or in a few words if it is `like` a stock one."""
    map = draft.map
    base = GameSystem.of(map).like(like).creature if like else Creature()
    items: dict[str, Any] = {"like": like.lower() or None}
    for key, value in vars(creature).items():
        if key != "name" and value != getattr(base, key):
            items[key] = as_typed(key, value)
    if not like and not has_numbers(items):  # or its name might be taken for a stock creature's
        items["speed"] = creature.speed
    return _added(draft, creature, restated(map, "", CREATURE_KEYS, items))


def copy_creature(draft: Draft, name: str, at: Square | None) -> Draft:
    """Add another of a creature, under the next free number."""
    draft = _ungrouped(draft, name)
    original = draft.map.creature(name)
    twin = replace(original, name=free_name(draft.map, original.name), at=at)
    value = entry_of(draft, original.name).value
    changes: dict[str, Any] = {"at": at} | _likeness(original, value)
    return _added(draft, twin, restated(draft.map, value, CREATURE_KEYS, changes))


def change_creature(draft: Draft, name: str, changes: Mapping[str, Any]) -> Draft:
    """Set some of a creature's keys, which may include `at` and `name`."""
    map, old = draft.map, draft.map.creature(name)
    new = replace(old, **changes)
    changes = {key: getattr(new, key) for key in changes if getattr(new, key) != getattr(old, key)}
    if not changes:
        return draft
    called = changes.pop("name", None)
    if called is not None:
        check_name(map, called, but=old.name)
    if changes.keys() != {"at"} or called or not new.at:
        draft = _ungrouped(draft, name)

    def patches(draft: Draft) -> Iterator[Patch]:
        entry, members = _line_of(draft, old.name)
        if len(members) > 1:
            ways = [at_squares(map, entry, [(new if m == old else m).at for m in members])]
        else:
            stated = {key: as_typed(key, value) for key, value in changes.items()}
            dropped = {key: None for key, value in changes.items() if value == KEYS[key].default}
            stated |= {"at": None} if "at" in dropped else {}
            # A default need not be said, unless a stock creature or a shorthand says otherwise.
            both = (stated | dropped, stated)
            tries = (
                *both,
                *(_likeness(old, entry.value) | each for each in both),
                {"speed": old.speed} | stated,
            )
            ways = [restated(map, entry.value, CREATURE_KEYS, each) for each in tries]
        for value in dict.fromkeys(ways):
            patch = Patch(draft)
            patch.rewrite(entry, called and escape(called), value)
            yield patch

    after = _with_creatures(draft, patches, [new if c is old else c for c in map.creatures])
    return after if called is None else reaimed(after, old.name, called)


def remove_creature(draft: Draft, name: str) -> Draft:
    draft = _ungrouped(draft, name)
    gone = draft.map.creature(name)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.replace(entry_of(draft, gone.name))
        yield patch

    others = [each for each in draft.map.creatures if each != gone]
    return reaimed(_with_creatures(draft, patches, others), gone.name, "")


def reaimed(draft: Draft, old: str, new: str) -> Draft:
    """With those who made for a creature or a place making for it under its new name, if any."""
    for creature in draft.map.creatures:
        aims = [
            key for key in ("attack", "go") if getattr(creature, key).casefold() == old.casefold()
        ]
        draft = change_creature(draft, creature.name, dict.fromkeys(aims, new))
    return draft


def entry_of(draft: Draft, name: str) -> Definition:
    return _line_of(draft, name)[0]


def lines_of(draft: Draft) -> Iterator[tuple[Definition, tuple[Creature, ...]]]:
    """Each line of [creatures], and those that it makes."""
    creatures, done = draft.map.creatures, 0
    for entry in draft.entries("creatures"):
        group = group_of(entry.name)
        size = group.size if group and creatures[done].name != unescape(entry.name) else 1
        yield entry, creatures[done : done + size]
        done += size


def at_squares(map: Map, entry: Definition, squares: list[Square | None]) -> str:
    """A line's items, with its creature or each of its group standing elsewhere."""
    if len(squares) == 1 and not group_of(entry.name):
        return restated(map, entry.value, CREATURE_KEYS, {"at": squares[0]})
    at = "at " + " ".join(square_text(map, square) for square in squares if square)
    items = with_squares_joined(split_items(entry.value), CREATURE_KEYS.split)
    return ", ".join(at if "at" in items_of(item, CREATURE_KEYS) else item for item in items)


def free_name(map: Map, name: str, taken: Container[str] | None = None) -> str:
    """The name if no one has it, and otherwise with the next number: "Goblin 3"."""
    taken = _names(map) if taken is None else taken
    stem = re.sub(r" [0-9]+$", "", name)
    if name.casefold() not in taken and f"{name} 1".casefold() not in taken:
        return name
    return next(f"{stem} {n}" for n in count(2) if f"{stem} {n}".casefold() not in taken)


def check_name(map: Map, name: str, but: str = "") -> None:
    """Creatures and places share their names."""
    if not name.strip():
        raise MapError("It needs a name.")
    if name.casefold() in _names(map) - {but.casefold()}:
        raise MapError(f'The map has a "{name}" already. Choose another name.')


def check_footing(before: Map, after: Map, square: Square) -> None:
    """The reader makes ground under what stands on a tree or over a pit, which no edit means."""
    was = before.terrain_at(square)
    if was.surface is not after.terrain_at(square).surface:
        why = "has nothing to stand on" if before.is_open_air(square) else f"is solid ({was.name})"
        raise MapError(f"{before.name(square)} {why}. Choose another square.")


def _names(map: Map) -> set[str]:
    return {name.casefold() for name in (*map.places, *(each.name for each in map.creatures))}


def _line_of(draft: Draft, name: str) -> tuple[Definition, tuple[Creature, ...]]:
    creature = draft.map.creature(name)
    return next(line for line in lines_of(draft) if creature in line[1])


def _likeness(creature: Creature, value: str) -> dict[str, Any]:
    """What keeps the numbers of one that has them by its name alone, whatever else changes."""
    stated = items_of(value, CREATURE_KEYS)
    if has_numbers(stated) or stated.keys() & {"like", "from"} or not creature.copied_from:
        return {}
    return {"like": creature.copied_from.lower()}


def _added(draft: Draft, creature: Creature, value: str) -> Draft:
    check_name(draft.map, creature.name)

    def patches(draft: Draft) -> Iterator[Patch]:
        # The second is for a name such as "Hidden archer".
        for items in (
            value,
            restated(draft.map, value, CREATURE_KEYS, {"secret": creature.secret}),
        ):
            patch = Patch(draft)
            patch.add("creatures", f"{escape(creature.name)}: {items}")
            yield patch

    return _with_creatures(draft, patches, [*draft.map.creatures, creature])


def _ungrouped(draft: Draft, name: str) -> Draft:
    """With a line for each of the creature's group, and of any that is numbered on from it."""
    _, members = _line_of(draft, name)
    if len(members) == 1:
        return draft
    stem = members[0].name.rpartition(" ")[0].casefold()

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        for entry, group in lines_of(draft):
            if len(group) > 1 and group[0].name.rpartition(" ")[0].casefold() == stem:
                lines = (
                    f"{escape(each.name)}: {at_squares(draft.map, entry, [each.at])}"
                    for each in group
                )
                patch.replace(entry, *lines)
        yield patch

    return _with_creatures(draft, patches, list(draft.map.creatures))


def _with_creatures(draft: Draft, patches: Patches, creatures: list[Creature]) -> Draft:
    def meant(after: Draft) -> bool:
        if not alike(draft.map, after.map, "creatures", "floors", "legend"):
            return False
        for creature in set(creatures) - set(draft.map.creatures):
            for square in creature.squares if creature in after.map.creatures else ():
                check_footing(draft.map, after.map, square)
        return set(after.map.creatures) == set(creatures)

    return edited(draft, patches, meant)
