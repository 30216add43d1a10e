"""Values as people type them: 30ft, +5, 25%, any."""

from collections.abc import Sequence
from typing import Any

import click

from gridsim.base.numbers import FEET_UNIT, POUNDS_UNIT, typed_number
from gridsim.base.words import did_you_mean, listed


class Amount(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """A number that may have its unit after it. Whatever takes the number checks its range."""

    def __init__(self, name: str, example: str, units: str = "", *, whole: bool = True) -> None:
        self.name, self.example, self.units, self.whole = name, example, units, whole

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = typed_number(str(value), self.units)
        if number is None or (self.whole and not isinstance(number, int)):
            kind = "a whole number" if self.whole else "a number"
            self.fail(f"{value!r} is not {kind}, like {self.example}.", param, ctx)
        return number


class Risk(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """A chance from 0 to 1, typed as 25%, 0.25, any or none."""

    name = "risk"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text = str(value).strip().casefold()
        number = {"any": 1, "none": 0}.get(text, typed_number(text, "%"))
        if number is not None and text.endswith("%"):
            number /= 100
        elif number is not None and 1 < number <= 100:
            self.fail(f'{text} is more than certain. Did you mean "{text}%"?', param, ctx)
        if number is None or not 0 <= number <= 1:
            self.fail(f"{value!r} is not a chance. Write 25%, 0.25 or any.", param, ctx)
        return number


class OneOf(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """One of a few words, in any letter case."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.name = "|".join(words)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name if len(self.name) < 20 else "WORD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        word = str(value).strip().casefold()
        if word not in self.words:
            hint = did_you_mean(word, self.words)
            self.fail(f"{value!r} is not {listed(self.words, 'or')}.{hint}", param, ctx)
        return word


FEET = Amount("feet", "30 or 30ft", FEET_UNIT)
ANY_FEET = Amount("feet", "6 or 5.5ft", FEET_UNIT, whole=False)
POUNDS = Amount("lb", "80 or 80lb", POUNDS_UNIT, whole=False)
RANGE = Amount("feet", "80 or 80/320", rf"(?:{FEET_UNIT})? ?(?:/ ?[0-9]+ ?(?:{FEET_UNIT})?)?")
MODIFIER = Amount("+N", "+5 or -1")
WHOLE = Amount("N", "3")
NUMBER = Amount("N", "7 or 3.5", whole=False)
RISK = Risk()
