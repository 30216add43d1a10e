"""What a terrain's name means, by the words in vocabulary.toml."""

import re
import tomllib
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gridsim.world.terrain import Dice, Door, Surface, Terrain

_LONGEST = 200  # characters of a name that are read
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_ALTERNATIVES = re.compile(r"\b(?:and|or)\b|[/&+;:,]|\s[-\u2013\u2014]+\s")
_PARTICLE = re.compile(r"-(?=(?:in|up|off)\b)")  # "cave-in" has no preposition in it
_MEASURE = re.compile(r"[0-9]+[ -]?(?:feet|foot|ft)\b|['\u2019]s\b")
_WORD = re.compile(r"[^\W\d_]{2,}")
_HOLE_IN_A_WALL = re.compile(r"\b(?:hole|gap)s?(?= in (?:\w+ ){0,2}(?:wall|fence|hedge))")
_LADEN = ("filled", "lined", "strewn", "covered")
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))


class TerrainKind(NamedTuple):
    """What several nouns mean. Its terrain has no symbol, and the kind's own name."""

    terrain: Terrain
    look: str
    lies: str  # as an area, where its terrain does not tell
    spell: bool
    unmodelled: str


class KindChange(NamedTuple):
    """Words that make some kinds into another."""

    of: frozenset[str]
    by: frozenset[str]
    made_of: frozenset[str]
    unless: frozenset[str]
    to: str


class Vocabulary(NamedTuple):
    kinds: dict[str, TerrainKind]
    nouns: dict[str, dict[str, str]]  # each noun's kind by symbol, and by "" for any other
    changes: tuple[KindChange, ...]
    adjectives: frozenset[str]
    vague: frozenset[str]
    prepositions: frozenset[str]


def meaning(name: str, symbol: str = "") -> TerrainKind | None:
    """The kind of terrain that a name means, if it is known. The head noun decides."""
    return _meaning(name[:_LONGEST].casefold(), symbol)


def looks(name: str, symbol: str = "") -> list[str]:
    """The looks that suit a name, best first: what it is, and then what it is made of."""
    words = reversed(_words(name[:_LONGEST].casefold()))
    kinds = [meaning(name, symbol), *(meaning(word, symbol) for word in words)]
    return list(dict.fromkeys(kind.look for kind in kinds if kind and kind.look))


@cache
def vocabulary() -> Vocabulary:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    kinds: dict[str, TerrainKind] = {}
    nouns: dict[str, dict[str, str]] = {}
    for name, facts in data["kinds"].items():
        for symbol, words in {"": facts.pop("words", ""), **facts.pop("under", {})}.items():
            for word in words.replace("-", "").split():
                nouns.setdefault(word, {})[symbol] = name
        look, lies, unmodelled = (facts.pop(key, "") for key in ("look", "lies", "unmodelled"))
        spell = facts.pop("spell", False)
        kinds[name] = TerrainKind(_terrain(name, facts), look, lies, spell, unmodelled)
    changes = tuple(
        KindChange(
            frozenset(each["of"]),
            _set(each, "by"),
            _set(each, "made_of"),
            _set(each, "unless"),
            each["to"],
        )
        for each in data["changes"]
    )
    adjectives = frozenset(word for change in changes for word in change.by)
    return Vocabulary(
        kinds, nouns, changes, adjectives, _set(data, "vague"), _set(data, "prepositions")
    )


def _set(table: dict[str, Any], key: str) -> frozenset[str]:
    return frozenset(table.get(key, "").split())


def _terrain(name: str, facts: dict[str, Any]) -> Terrain:
    if "damage" in facts:
        facts["damage"] = Dice(*facts["damage"])
    if "door" in facts:
        facts["door"] = Door(facts["door"], facts.pop("secret", False))
    return Terrain("", name, Surface(facts.pop("surface", "ground")), **facts)


@lru_cache(maxsize=1024)
def _meaning(name: str, symbol: str) -> TerrainKind | None:
    name = _HOLE_IN_A_WALL.sub("opening", name)
    asides = _BRACKETS.findall(name)
    phrases = _ALTERNATIVES.split(_BRACKETS.sub(" ", name))
    remarks = [word for aside in asides for word in _words(aside)]
    found = []
    for phrase in (*phrases, *asides):
        words = _words(phrase)
        if words and vocabulary().adjectives.issuperset(words) and len(phrases) > 1:
            remarks += words  # "low and mossy wall", "gate - locked"
        else:
            found.append(words)
    kinds = (_phrase_kind(words, remarks, symbol) for words in found)
    kind = next(filter(None, kinds), None)
    return vocabulary().kinds[kind] if kind else None


def _words(text: str) -> list[str]:
    """A name's words, with a compound such as "riverbank" as its two."""
    text = _PARTICLE.sub("", _MEASURE.sub(" ", text))
    return [part for word in _WORD.findall(text) for part in _parts(word)]


def _parts(word: str) -> Sequence[str]:
    known = vocabulary()
    if not _singular(word, known.nouns) and word not in known.adjectives:
        for cut in range(3, len(word) - 2):
            first, last = word[:cut], word[cut:]
            if first in known.nouns and _singular(last, known.nouns):
                return first, last
    return (word,)


def _singular(word: str, among: Container[str]) -> str:
    """The form in which a word is listed; empty if it is not."""
    forms = (word.removesuffix(end) + stem for end, stem in _PLURALS if word.endswith(end))
    return next((form for form in forms if form in among), "")


def _phrase_kind(words: list[str], remarks: list[str], symbol: str) -> str | None:
    """The kind of one noun phrase, such as "deep pit of spikes by the door"."""
    known = vocabulary()
    head, rest = _cut(words, {"of", "with", *known.prepositions})
    stuff = _cut(rest[1:], known.prepositions)[0] if rest[:1] in (["of"], ["with"]) else []
    # "pit filled with spikes", "door leading north"
    if rest and len(head) > 1 and re.search("(ed|ing|full)$", head[-1]):
        head = head if _singular(head[-1], known.nouns) else head[:-1]
    if rest[:1] == ["of"] and _singular(head[-1], known.vague):
        kind = _phrase_kind(head[:-1] + stuff, remarks, symbol)
        if kind:
            return kind
    for kind, before in _readings(head, symbol):
        materials = {*before[-1:], *stuff[-1:], *remarks[-1:]}
        # "lava-filled pit"
        materials.update(before[-2:-1] if before and before[-1] in _LADEN else ())
        changed = _changed(kind or "floor", {*head, *remarks}, materials)
        if kind or changed != "floor":
            return changed
    return None


def _cut(words: list[str], at: Container[str]) -> tuple[list[str], list[str]]:
    """The words before the first of these that follows a noun, and the rest."""
    nouns = vocabulary().nouns
    for index, word in enumerate(words[1:], 1):
        if word in at and (
            word in ("of", "with")
            or any(_singular(each, nouns) for each in words[:index])
            or words[index + 1 : index + 2] == ["the"]
            or len(words) == 3
        ):
            return words[:index], words[index:]
    return words, []


def _readings(words: list[str], symbol: str) -> Iterator[tuple[str | None, list[str]]]:
    """The kind of the head noun, with the words before it. None stands for adjectives alone."""
    known = vocabulary()
    if not words:
        return
    *before, last = words
    if before and (kind := _noun_kind(before[-1] + last, symbol)):
        yield kind, before[:-1]
    # "lava tile" is lava, and "gate locked" a gate.
    if _singular(last, known.vague) or last in known.adjectives:
        yield from _readings(before, symbol)
    if kind := _noun_kind(last, symbol):
        yield kind, before
    elif known.adjectives.issuperset(words):
        yield None, before


def _noun_kind(word: str, symbol: str) -> str | None:
    nouns = vocabulary().nouns
    senses = nouns.get(_singular(word, nouns), {})
    return senses.get(symbol) or senses.get("")


def _changed(kind: str, adjectives: set[str], materials: set[str]) -> str:
    for change in vocabulary().changes:
        called = change.by & adjectives or any(_singular(m, change.made_of) for m in materials)
        if kind in change.of and called and not change.unless & adjectives:
            kind = change.to
    return kind
