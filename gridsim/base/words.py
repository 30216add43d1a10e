"""Wording: suggestions, lists, numbers and chances."""

from collections.abc import Container, Iterable, Sequence
from enum import StrEnum

_NEAR = 0.75  # the share of their letters that two words have in common
_TELLING = 3  # letters: any shorter word is one letter from too many others


class Word(StrEnum):
    """One of a fixed set of words, which users see as plain text."""

    __repr__ = str.__repr__


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, with its leading space; empty if nothing is near."""
    near = nearest(word, choices)
    return f' Did you mean "{near}"?' if near else ""


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word is a slip for, or the start of, if there is one."""
    word = word[:100].casefold()
    spellings = {choice.casefold(): choice for choice in choices}
    near = close_to(word, spellings, _NEAR)
    if not near and len(word) >= _TELLING:
        near = [each for each in spellings if one_letter_apart(word, each) or each.startswith(word)]
    return spellings[near[0]] if near else None


def close_to(word: str, choices: Iterable[str], share: float) -> list[str]:
    """The choice with the most letters in common with the word, if that is this share or more."""
    from difflib import get_close_matches

    return get_close_matches(word[:100], choices, n=1, cutoff=share)


def one_letter_apart(one: str, other: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with the next."""
    pairs = enumerate(zip(one, other, strict=False))
    same = next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    swapped = one[1::-1] + one[2:]
    return one != other and (one[1:] in (other, other[1:]) or other[1:] == one or other == swapped)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words joined as in a sentence: "a, b and c"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def few(names: Iterable[str], most: int = 3, last: str = "and", rest: str = "more") -> str:
    """The same, of the first few: "a, b and 7 more". It is never "1 more"."""
    every = list(names)
    if len(every) > most + 1:
        every[most:] = [f"{len(every) - most:,} {rest}"]
    return listed(every, last)


def the(name: str) -> str:
    """A name as in a sentence: "the gate", but "Brakka" and "room 2" as they are."""
    proper = name[:1].isupper() or name[-1:].isdigit() or name.startswith("the ")
    return name if proper else f"the {name}"


def counted(number: float, noun: str) -> str:
    """A number with its noun: "1 turn", "2 turns"."""
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def figure(number: float) -> str:
    """A number as a person writes it: 30, 3.5, 7.07."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    """A chance in percent, never rounded into a certainty or an impossibility."""
    if 0 < chance < 0.0001:
        return "under 0.01%"
    if 0.9999 < chance < 1:
        return "over 99.99%"
    return f"{figure(100 * chance)}%"


def whole_percent(chance: float) -> str:
    """The same with no decimals, where dice allow no more or they would be clutter."""
    if 0 < chance < 0.005:
        return "under 1%"
    whole = round(100 * chance)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def percent_range(least: float, most: float) -> str:
    """Two chances as "25% to 60%", or as one if they read alike."""
    return " to ".join(dict.fromkeys((percent(least), percent(most))))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def one_line(text: str | None) -> str:
    """Another program's words, fit for a name, a title or a line of notes."""
    return " ".join(printable((text or "")[:2000]).split())


def in_columns(rows: Iterable[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """A table as lines of text. The columns with these indexes are set to the `right`."""
    columns = [
        [cell.rjust(width) if index in right else cell.ljust(width) for cell in cells]
        for index, cells in enumerate(zip(*rows, strict=True))
        for width in [max(map(len, cells))]
    ]
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
