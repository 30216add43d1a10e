"""A Pathfinder 2e stat block, from its plain lines."""

import re
from collections.abc import Iterator
from itertools import takewhile

from gridsim.base.errors import MapError
from gridsim.formats.creatures import pathfinder
from gridsim.formats.creatures.blocks.speeds import read_speeds
from gridsim.formats.creatures.figures import Figures, lacking
from gridsim.formats.creatures.markup import proper_name
from gridsim.formats.creatures.traits import TRAITS, SheetFeature
from gridsim.world.creature import SIZES

_HEADING = re.compile(
    r"([^()]{0,80}?(?:\([^()\d]{1,40}\))?)[ (,-]{0,3}(?:Creature|CREATURE|NPC) ?(-?\d{1,2})\)?"
)
# Archives of Nethys runs the traits together: "CESmallGoblinHumanoid".
_SIZE = "|".join(f"{size.title()}|{size.upper()}|\\b{size}\\b" for size in SIZES)
_MODIFIERS = r"(?i)\bStr:? ?[+-]\d+[,;]?\s?Dex:? ?[+-]\d"
# How it is made, with what, its modifier, and its traits, which a PDF may put on the next line.
_STRIKE = re.compile(
    r"^(Melee|Ranged)\b([^+\n]{0,120}?) ([+-]\d{1,3})\b"
    r"((?:(?!Damage|Effect|Melee|Ranged).){0,300})",
    re.S | re.M,
)
_STATISTIC = re.compile(r"(?:Perception|Skills|Str|AC|HP|Speed)\b")
_COST = r"(?:Single|One|Two|Three|Free) Actions?|Reaction|Trigger|Frequency|Requirements?"
_SENTENCE = rf"(?:{_COST}|The|An?|When|If|While|This|As|Once|Any|Each|It|They)\b"
_ABILITY = re.compile(
    rf"((?!{_SENTENCE})[A-Z][\w'-]{{1,30}}"
    rf"(?: (?:of|the|and|in|(?!{_SENTENCE})[A-Z][\w'-]{{1,30}})){{0,5}})"
    rf"\.?(?:$| ?[^\w\s,;.]| \d | {_SENTENCE})"
)


def starts(lines: list[str]) -> Iterator[int]:
    """The line of each block's name."""
    for at, line in enumerate(lines):
        heading = _HEADING.fullmatch(line)
        # A page may also list the rest of the family, or repeat its title.
        after = takewhile(lambda each: not _HEADING.fullmatch(each), lines[at + 1 : at + 30])
        if heading and any(map(_STATISTIC.match, after)):
            yield at if heading[1] else max(0, at - 1)


def is_one(lines: list[str]) -> bool:
    text = "\n".join(lines)
    saves = re.search(r"\bFort(?:itude)?:? ?[+-]\d+.{0,80}\sRef", text)
    return bool(saves or any(map(_HEADING.fullmatch, lines[:2])))


def read(lines: list[str]) -> Figures:
    text = "\n".join(lines)
    if len(re.findall(_MODIFIERS, text)) > 1:
        raise MapError('Each of its stat blocks needs a heading, as in "Bog Imp Creature 2".')
    heading = next(filter(None, map(_HEADING.fullmatch, lines[:2])), None)
    name = proper_name((heading and heading[1]) or lines[0])
    traits = re.split(r"\b(?:Perception|Skills|Str|AC)\b", "\n".join(lines[1:]))[0]
    traits = re.sub(r"(?m)^(?:Source|Recall Knowledge)\b.*", "", traits)
    size, speeds = re.search(_SIZE, traits), read_speeds(text)
    modifiers = _signed(text, {each: each for each in pathfinder.ATTRIBUTES})
    labels = {check: check for check in pathfinder.CHECKS}
    checks = _signed(text, labels | {"fortitude": "fort(?:itude)?", "reflex": "ref(?:lex)?"})
    needed = {
        'size (as in "Medium", among its traits)': size,
        'speed (as in "Speed 25 feet")': speeds,
        'Strength modifier (as in "Str +2")': "str" in modifiers,
        'Dexterity modifier (as in "Dex +1")': "dex" in modifiers,
        'Fortitude save (as in "Fort +5")': "fortitude" in checks,
        'Reflex save (as in "Ref +7")': "reflex" in checks,
    }
    if not (size and speeds and all(needed.values())):
        raise lacking(name, needed)
    strikes = [[" ".join(part.split()) for part in each] for each in _STRIKE.findall(text)]
    numbers = pathfinder.numbers(modifiers, checks)
    numbers |= pathfinder.unarmed((f"{arm} {its}", int(bonus)) for _, arm, bonus, its in strikes)
    for key in ("ac", "hp"):
        if found := re.search(rf"\b{key.upper()}:? ?(\d{{1,5}})\b", text):
            numbers[key] = int(found[1])
    extras = [extra.strip() for extra in re.split("[,;]", speeds.rest) if extra.strip()]
    return Figures(
        name=name,
        size=size[0].lower(),
        kind=pathfinder.kind(traits),
        speeds=speeds.feet,
        numbers=numbers | ({"level": int(heading[2])} if heading else {}),
        attacks=[
            pathfinder.strike(arm, its, ranged=how == "Ranged") for how, arm, _, its in strikes
        ],
        features=[*pathfinder.body_features(traits), *_features(lines), *map(SheetFeature, extras)],
        unused=speeds.unused + [extra for extra in extras if extra.casefold() not in TRAITS],
    )


def _signed(text: str, labels: dict[str, str]) -> dict[str, int]:
    """The first modifier after each of the labels."""
    found = {
        key: re.search(rf"(?i)\b{label}:?\s?([+-]\d{{1,3}}|0)\b", text)
        for key, label in labels.items()
    }
    return {key: int(each[1]) for key, each in found.items() if each}


def _features(lines: list[str]) -> Iterator[SheetFeature]:
    """Its abilities. Without their bold type, a name is the capitals that start a line."""
    paragraphs: list[tuple[str, list[str]]] = [("", [])]
    first = next((n for n, line in enumerate(lines) if line.startswith(("Str", "AC"))), 0)
    for line in lines[first:]:
        if re.match(r"(?:Melee|Ranged|Speed|HP|AC|Items)\b", line):
            paragraphs.append(("", []))
        elif re.match(r"(?:\w+ ){1,4}Spells\b", line):
            paragraphs.append(("Spells", [line]))
        elif known := re.match("Reactive Strike|Attack of Opportunity", line):
            paragraphs.append((known[0], []))
        elif (named := _ABILITY.match(line)) and not line.startswith(("Cantrips", "Constant")):
            paragraphs.append((named[1], [line[named.end(1) :]]))
        else:
            paragraphs[-1][1].append(line)
    for name, words in paragraphs:
        if name == "Spells":
            yield pathfinder.spells([" ".join(words)])
        elif name:
            yield SheetFeature(name, " ".join(words))
