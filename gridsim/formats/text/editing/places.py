"""Adding, changing and removing places and links."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from gridsim.base.errors import MapError
from gridsim.formats.text.creatures.reading import CREATURE_KEYS
from gridsim.formats.text.editing.creatures import (
    at_squares,
    check_footing,
    check_name,
    lines_of,
    reaimed,
)
from gridsim.formats.text.editing.draft import Draft, Patch, Patches, alike, edited
from gridsim.formats.text.editing.items import items_of, restated
from gridsim.formats.text.places import LINK_KEYS
from gridsim.formats.text.syntax.escapes import escape, unescape
from gridsim.formats.text.syntax.secrecy import secrecy_items
from gridsim.formats.text.syntax.sections import Definition
from gridsim.formats.text.writer import square_text
from gridsim.world.map import Link, Map
from gridsim.world.squares import Square

_LINK_ITEMS = {"start": "from", "end": "to"}


def put_place(draft: Draft, old: str | None, name: str, at: Square, shown: str = "") -> Draft:
    """Add a place, or change the one called `old`. It may be `shown` as "known" or "secret"."""
    map = draft.map
    check_name(map, name, but=old or "")
    items = secrecy_items(shown == "secret", shown == "known", name)
    value = ", ".join([square_text(map, at), *items])

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        if old is None:
            patch.add("places", f"{escape(name)}: {value}")
        else:
            patch.rewrite(
                _named(draft, "places", old), escape(name) if name != old else None, value
            )
            if (name, at) != (old, map.places[old]):
                _pin(patch, old)
        yield patch

    places = {key: square for key, square in map.places.items() if key != old} | {name: at}
    after = _with_places(draft, patches, replace(map, places=places), at)
    return reaimed(after, old, name) if old and old != name else after


def remove_place(draft: Draft, name: str) -> Draft:
    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.replace(_named(draft, "places", name))
        _pin(patch, name)
        yield patch

    places = {key: square for key, square in draft.map.places.items() if key != name}
    return reaimed(_with_places(draft, patches, replace(draft.map, places=places)), name, "")


def add_link(draft: Draft, link: Link) -> Draft:
    _check_link_name(draft.map, link.name)
    plain = Link(link.name, link.start, link.end)
    changes = {key: value for key, value in link._asdict().items() if value != getattr(plain, key)}
    return _put_link(draft, None, link, {"start": link.start, "end": link.end} | changes)


def change_link(draft: Draft, name: str, changes: Mapping[str, Any]) -> Draft:
    old = _link(draft.map, name)
    new = old._replace(**changes)
    if new.name.casefold() != old.name.casefold():
        _check_link_name(draft.map, new.name)
    changes = {key: value for key, value in changes.items() if value != getattr(old, key)}
    return _put_link(draft, old, new, changes) if changes else draft


def remove_link(draft: Draft, name: str) -> Draft:
    gone = _link(draft.map, name)

    def patches(draft: Draft) -> Iterator[Patch]:
        patch = Patch(draft)
        patch.replace(_named(draft, "links", name))
        yield patch

    links = tuple(link for link in draft.map.links if link != gone)
    return _with_places(draft, patches, replace(draft.map, links=links))


def _put_link(draft: Draft, old: Link | None, new: Link, changes: Mapping[str, Any]) -> Draft:
    map = draft.map
    stated = {_LINK_ITEMS.get(key, key): value for key, value in changes.items() if key != "name"}
    stated |= {key: None for key, value in stated.items() if value is False}

    def patches(draft: Draft) -> Iterator[Patch]:
        # The second is for a name such as "hidden stair".
        for items in (stated, stated | {"secret": new.secret, "known": None}):
            patch = Patch(draft)
            if old:
                entry = _named(draft, "links", old.name)
                name = escape(new.name) if new.name != old.name else None
                patch.rewrite(entry, name, restated(map, entry.value, LINK_KEYS, items))
            else:
                patch.add("links", f"{escape(new.name)}: {restated(map, '', LINK_KEYS, items)}")
            yield patch

    links = [new if link == old else link for link in map.links] + [new] * (old is None)
    return _with_places(draft, patches, replace(map, links=tuple(links)), new.start, new.end)


def _link(map: Map, name: str) -> Link:
    for link in map.links:
        if link.name == name:
            return link
    raise MapError(f'The map has no link "{name}".')


def _check_link_name(map: Map, name: str) -> None:
    if not name.strip() or name.casefold() in {link.name.casefold() for link in map.links}:
        raise MapError("Each link needs a name of its own.")


def _named(draft: Draft, kind: str, name: str) -> Definition:
    for entry in draft.entries(kind):
        if unescape(entry.name) == name:
            return entry
    raise MapError(f'There is no "{name}" under [{kind}].')


def _pin(patch: Patch, place: str) -> None:
    """Whatever stands at a place by its name is given the square, so that it stays there."""
    draft, map = patch.draft, patch.draft.map

    def is_it(text: str) -> bool:
        return unescape(text).casefold() == place.casefold()

    for entry, members in lines_of(draft):
        at = items_of(entry.value, CREATURE_KEYS).get("at", "")
        if any(is_it(each) for each in (at.split() if len(members) > 1 else [at])):
            patch.rewrite(entry, value=at_squares(map, entry, [each.at for each in members]))
    for entry in draft.entries("links"):
        items = items_of(entry.value, LINK_KEYS)
        if ends := {key: map.places[place] for key in ("from", "to") if is_it(items[key])}:
            patch.rewrite(entry, value=restated(map, entry.value, LINK_KEYS, ends))


def _with_places(draft: Draft, patches: Patches, wanted: Map, *squares: Square) -> Draft:
    def meant(after: Draft) -> bool:
        if not alike(wanted, after.map, "floors", "legend", "known_places", "secret_places"):
            return False
        for square in squares:
            check_footing(draft.map, after.map, square)
        return True

    return edited(draft, patches, meant)
