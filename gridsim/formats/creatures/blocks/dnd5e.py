"""A fifth-edition stat block, in the layout of 2014 or of 2024, from its plain lines."""

import re
from collections.abc import Iterator

from gridsim.formats.creatures.attacks import Attack, worded_attack
from gridsim.formats.creatures.blocks.speeds import read_speeds
from gridsim.formats.creatures.figures import SKILLS, Figures, lacking, proficiency
from gridsim.formats.creatures.markup import proper_name
from gridsim.formats.creatures.traits import TRAITS, SheetFeature, Use
from gridsim.world.creature import SIZES, modifier_of

_SIZE = "|".join(SIZES)
_TYPE = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit"
    "|ooze|plant|undead"
)
SIZE_AND_TYPE = rf"(?:{_SIZE})(?:,? (?:or|{_SIZE}|swarm of)){{0,5}},? (?:{_TYPE})"
_SIZE_LINE = re.compile(rf"(?:size:? )?({_SIZE})\b", re.I)
_AC = re.compile(r"^(?:Armou?r Class|AC):? ?(\d{1,3})\b", re.I | re.M)
_HP_OR_SPEED = re.compile(r"(?:Hit Points|HP)\b|Speed:? ?(?:\d|walk|fly|swim|climb|burrow)", re.I)
_ABILITY = (
    "(?:strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)"
)
# What sites put between the name and the size: a badge, or a book and its page.
_NOT_A_NAME = (
    r"(?i)legacy\b.*|learn more|this doesn't reflect.*|source\b.*|(?:\S+ ?)?p(?:g|age)?\.? ?\d+"
)

_HEADINGS = {
    "traits": Use.TRAIT,
    "actions": Use.ACTION,
    "bonus actions": Use.BONUS,
    "reactions": Use.REACTION,
    **dict.fromkeys(("legendary actions", "mythic actions", "villain actions"), Use.LEGENDARY),
    **dict.fromkeys(("lair actions", "regional effects", "description")),
}
_WORD = r"(?:[A-Z][\w'/-]{0,30}|of|the|and|in|on|to|from|with|a|an|or|by|for)"
_FEATURE = re.compile(
    rf"((?:Variant: )?(?=[A-Z]){_WORD}(?: {_WORD}){{0,6}}(?: ?\([^()]{{0,80}}\))?)"
    r" ?[.:!](?: (.*)|$)"
)
# Labels that look like a feature's name.
_PART = (
    r"(?:Hit|Miss|Failure|Success|Trigger|Response|At [Ww]ill|Cantrips|Melee|Ranged"
    r"|Armou?r Class|AC|HP|Speed)\b[^.]*:"
)
_UNFINISHED = r"(?:,|\b(?:its|the|an?|of|and|or|to|with|by|has|have|is|one|two|takes?))$"
_ATTACK = r"(?i)\b(?:melee|ranged) (?:weapon |spell )?attack(?: roll)?(?: ?:|\.? \+)"


def starts(lines: list[str]) -> Iterator[int]:
    """The line of each block's name."""
    for at, line in enumerate(lines):
        after = lines[at + 1 : at + 5]
        if not any(map(_HP_OR_SPEED.match, after)):
            continue
        if _AC.match(line):
            if re.search(r"\bFort\b", " ".join((line, *after[:1]))):
                continue  # Pathfinder's
            sizes = (n for n in range(at - 1, max(-1, at - 6), -1) if _SIZE_LINE.match(lines[n]))
            yield _name_line(lines, next(sizes, at))
        elif re.match(SIZE_AND_TYPE, line, re.I) and _HP_OR_SPEED.match(after[0]):
            yield _name_line(lines, at)


def _name_line(lines: list[str], size_line: int) -> int:
    at = size_line - 1
    while at > max(0, size_line - 5) and re.fullmatch(_NOT_A_NAME, lines[at][:200]):
        book_above = re.fullmatch(r"p\d+", lines[at]) and re.fullmatch(
            r"\S*[A-Z]\S*[A-Z]\S*", lines[at - 1][:20]
        )
        at -= 2 if book_above and at > 1 else 1
    return max(0, at)


def read(lines: list[str]) -> Figures:
    text = "\n".join(lines)
    first = next(
        (n for n, line in enumerate(lines) if _AC.match(line) or _HP_OR_SPEED.match(line)), 2
    )
    # The last, since a name such as "Giant Ape" or "Tiny Servant" may come before it.
    size_line = next((line for line in reversed(lines[:first]) if _SIZE_LINE.match(line)), "")
    named = first > 0 and lines[0] is not size_line
    name = proper_name(lines[0].removesuffix(" Legacy")) if named else ""
    size, speeds, scores = _SIZE_LINE.match(size_line), read_speeds(text), _scores(text)
    if not (size and speeds and "str" in scores and "dex" in scores):
        raise lacking(
            name,
            {
                'size (as in "Large beast")': size,
                'speed (as in "Speed 30 ft.")': speeds,
                'Strength score (as in "STR 14")': "str" in scores,
                'Dexterity score (as in "DEX 12")': "dex" in scores,
            },
        )
    kind = re.search(_TYPE, size_line.lower())
    features = tuple(_features(lines[first:]))
    numbers = _numbers(text, scores)
    unused = speeds.unused + [f'"{speeds.rest}" in its speed'] * bool(speeds.rest)
    if "proficiency" not in numbers:
        unused.append("its proficiency bonus, as it gives no challenge rating")
    return Figures(
        name=name,
        size=size[1].lower(),
        kind=kind[0].replace("monstrosit", "monstrosity") if kind else "",
        speeds=speeds.feet,
        numbers=numbers,
        attacks=tuple(attack for feature in features for attack in _attacks(feature)),
        features=features,
        unused=unused,
    )


def _scores(text: str) -> dict[str, int]:
    """Scores by "str" and so on. Any run of the names is followed by as many scores."""
    text = re.sub(r"(?i)\b(?:ability|score|mod|modifier|save)\b", "", text)
    scores: dict[str, int] = {}
    runs = rf"(?i)(?<![a-z])((?:{_ABILITY}[\s:]{{0,9}}){{1,6}})(?![a-z])([^a-z]{{0,200}})"
    for names, values in re.findall(runs, text):
        abilities = [name[:3].lower() for name in re.findall(_ABILITY, names, re.I)]
        # A modifier or a save has a sign, or is in brackets.
        found = re.findall(r"(?<![-+\d])[1-9]\d{0,2}(?!\d)", re.sub(r"(?<=\d) ?\(\d\)", "", values))
        if len(found) >= len(abilities):
            scores = dict(zip(abilities, map(int, found), strict=False)) | scores
    return scores


def _numbers(text: str, scores: dict[str, int]) -> dict[str, int]:
    numbers = {key: modifier_of(scores[by]) for key, by in SKILLS.items() if by in scores}
    numbers |= {"strength": scores["str"], "dexterity": scores["dex"]}
    if rating := re.search(r"(?im)(?:^CR|\bChallenge(?: Rating)?):? (\d{1,2})\b", text):
        numbers["proficiency"] = proficiency(int(rating[1]))  # 1/8 is as good as 1
    skills = re.search(r"(?is)\bSkills?\b((?:(?!Senses|Languages).){0,400})", text)
    for key in SKILLS:
        skill = key.replace("_", r"\s") + r":?\s?([+-]\d{1,3})"
        if skills and (found := re.search(skill, skills[1], re.I)):
            numbers[key] = int(found[1])
    for key, label in {
        "ac": _AC.pattern,
        "hp": r"\b(?:Hit Points|HP):? ?(\d{1,5})\b",
        "initiative": r"\bInitiative:?\s?([+-]\d{1,3})",
        "proficiency": r"\b(?:PB|Proficiency Bonus)(?: \(PB\))?:?\s?(\+\d{1,2})",
    }.items():
        if found := re.search(label, text, re.I | re.M):
            numbers[key] = int(found[1])
    return numbers


def _features(lines: list[str]) -> Iterator[SheetFeature]:
    """The named paragraphs, whose lines a PDF breaks anywhere."""
    use: Use | None = Use.TRAIT
    paragraphs: list[tuple[str, Use | None, list[str]]] = [("", None, [])]
    for before, line in zip(["", *lines], lines, strict=False):
        heading = line.casefold().partition(" (")[0].rstrip(":")
        named = _FEATURE.match(line)
        if heading in _HEADINGS and line[0].isupper():
            use = _HEADINGS[heading]
            paragraphs.append(("", use, []))
        elif heading in TRAITS and line[0].isupper():
            paragraphs.append((line, use, []))
        elif named and not re.match(_PART, line[:60]) and not re.search(_UNFINISHED, before[-20:]):
            paragraphs.append((named[1], use, [named[2] or ""]))
        else:
            paragraphs[-1][2].append(line)
    for name, use, words in paragraphs:
        text = " ".join(words).strip()
        # Whatever goes wrong with a name, the attack under it still counts.
        if (name and use) or (not name and re.search(_ATTACK, text)):
            yield SheetFeature(
                name, text, Use.BONUS if "(bonus" in name.lower() else use or Use.ACTION
            )


def _attacks(feature: SheetFeature) -> Iterator[Attack]:
    for found in re.finditer(_ATTACK, feature.text):
        words = feature.text[found.end() : found.end() + 160]
        yield worded_attack(feature.name, re.split(r"(?i)\bhit:|\bdamage\b", words)[0])
