"""Small helpers for messages."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum


class Word(StrEnum):
    """One of a fixed set of words, which users see as plain text."""

    __repr__ = str.__repr__


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, with its leading space; empty if nothing is close."""
    spellings = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), spellings, n=1)
    return f' Did you mean "{spellings[close[0]]}"?' if close else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words joined as in a sentence: "a, b and c"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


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


def percent_range(least: float, most: float) -> str:
    """Two chances as "25% to 60%", or as one if they read alike."""
    return " to ".join(dict.fromkeys((percent(least), percent(most))))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
