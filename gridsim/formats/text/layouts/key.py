"""A key as people write one, such as `# = wall`, recast as lines of a legend."""

import re

from gridsim.formats.text.floors.strays import count_words

_HEADING = re.compile(
    r"(?i)(?:#{1,6} |[-=]{2,} ?)?[*_]*+(?:map )?(?:key|legend|symbols)[*_]*+"
    r"(?: ?[-=]{2,}$|:[*_]*+\s*+|$)"
)
_BULLET = re.compile(r"\s*+[-*+\u2022]\s++(?![-=:\u2013\u2014]\s++\w\w)")
_BOLD = re.compile(r"\*\*(\S(?:.{0,60}?\S)?)\*\*")

_CHARACTER = r"\S\ufe0f?"
_ONE = rf"(?:`{_CHARACTER}`|'\S'|\"\S\"|[\u2018\u201c]\S[\u2019\u201d]|\[\S\]|\(\S\)|{_CHARACTER})"
_BLANK = r"\(?(?i:blank|space)\)?|` `|' '|\" \""
_RUN = r"[0-9][-\u2013][0-9]|[a-z][-\u2013][a-z]|[A-Z][-\u2013][A-Z]"
_STROKES = r"[-|\u2500-\u257f](?: ?[-|+\u2500-\u257f]){1,20}"
_SYMBOLS = rf"{_BLANK}|{_RUN}|{_ONE}(?:(?:, ?| ?/ ?| or | and ){_ONE}){{1,9}}|{_STROKES}|{_ONE}"
_MEANS = r"\s*(?:[-=]>|[=:\u2192])\s*|\s+(?:--?|[\u2013\u2014\u2026]|\.{3,}|is an?|is|are|means)\s+"
_NAME = r"(?=(?:an? |[0-9]+\W{0,2})?[^\W\d_]{2}|[^\W\x00-\x7f])"
_ENTRY = re.compile(rf"({_SYMBOLS})(?:{_MEANS}){_NAME}(.+)")
_LOOSE_ENTRY = re.compile(rf"({_SYMBOLS})\s+{_NAME}(.+)")
_TABLE_ROW = re.compile(r"\|\s*(\\\||`\\?\|`|[^|]+?)\s*\|(.+)\|")
# Between two entries on one line.
_NEXT = re.compile(
    rf"(?:[,;]\s+|\s+\|\s+|\s{{2,}}|\t)(?={_ONE}(?:{_MEANS})\w\w)|\s+(?={_ONE} ?= ?\w\w)"
)
_NEXT_LOOSE = re.compile(rf"(?:[,;]\s+|\s{{2,}}|\t)(?=(?!a ){_ONE}\s+[^\W\d_]{{3}})")
_KEY_AT_LEFT = re.compile(r"(.*?[^\W\d_]{2}[):]?) {2,}((?!\S ?[=:] ?\w\w|-+ \w\w)\S.+)")
_LONGEST = 400  # characters of a line's end that are searched for a key


def is_heading(text: str) -> bool:
    return bool(_HEADING.match(text.strip()))


def unmarked(text: str) -> str:
    """A line without markdown's bullet and bold type."""
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _BOLD.sub(r"\1", text)


def read_key_line(text: str, headed: bool) -> list[str] | None:
    """The legend's lines for a line of a key, or None if it is not one.

    Under a heading, a space alone may part a symbol from its meaning.
    """
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(r"\(\S ?[=:].*\)", text):
        text = text[1:-1]
    if heading := _HEADING.match(text):
        return read_key_line(text[heading.end() :], True) if text[heading.end() :] else []
    if headed and re.fullmatch(r"[-=|: \u2500\u2550]*--[-=|: ]*|[=\u2500\u2550]{3,}", text):
        return []
    if row := _TABLE_ROW.fullmatch(text):
        if row[1].strip("*").lower() in ("symbol", "symbols", "key", "char", "character", "tile"):
            return []
        cells = [cell.strip() for cell in row[2].split("|") if cell.strip()]
        symbol = row[1].replace("\\", "", len(row[1]) > 1)
        text = f"{symbol} = {', '.join(cells)}"
    text = unmarked(text)
    if _ENTRY.fullmatch(text):
        entries = map(_ENTRY.fullmatch, _pieces(text))
    elif headed:
        entries = map(_LOOSE_ENTRY.fullmatch, _NEXT_LOOSE.split(text))
    else:
        return None
    lines = []
    for entry in entries:
        if not entry:
            return None
        meaning = entry[2].strip().rstrip(".,;")
        lines += [f"{symbol}: {meaning}" for symbol in _each_symbol(entry[1])]
    return lines


def split_key(text: str, headed: bool) -> tuple[str, str]:
    """A line's squares, and the part of a key that stands beside them. Either may be empty."""
    left = _KEY_AT_LEFT.fullmatch(text) if len(text) < _LONGEST else None
    if left and not count_words(left[2], "") and read_key_line(left[1], False) is not None:
        return " " * left.start(2) + left[2], left[1]
    if read_key_line(text, False) is not None:
        return "", text
    start = max(0, len(text) - _LONGEST)
    gaps = list(re.compile(r"(?<=\S)\s+").finditer(text, start))
    wide = [gap for gap in gaps if gap[0] != " "]
    for gap in (*wide, *gaps):
        row, key = text[: gap.start()], text[gap.end() :]
        if headed and re.search(r"^\s*\S +[A-Za-z][a-z]{2}", row):  # two entries side by side
            break
        if not re.search(r"[^\W\d_]{3} [^\W\d_]{2}", row[-_LONGEST:]) and (
            (read_key_line(key, headed and gap in wide) is not None)
            and (gap in wide or " " in key or "=" in key or is_heading(key))
        ):
            return row, key
    return ("", text) if headed and read_key_line(text, True) is not None else (text, "")


def _pieces(text: str) -> list[str]:
    pieces, start = [], 0
    for gap in _NEXT.finditer(text):
        if _ENTRY.fullmatch(text, start, gap.start()):  # and not just "a," of "a, b = bush"
            pieces.append(text[start : gap.start()])
            start = gap.end()
    return [*pieces, text[start:]]


def _each_symbol(text: str) -> list[str]:
    if re.fullmatch(_BLANK, text):
        return ["blank"]
    if re.fullmatch(_RUN, text):
        symbols = [chr(code) for code in range(ord(text[0]), ord(text[2]) + 1)]
    elif re.fullmatch(_STROKES, text):
        symbols = list(text.replace(" ", ""))
    else:
        each = re.findall(rf"({_ONE})(?:, ?| ?/ ?| or | and |$)", text)
        symbols = [one[1] if len(one) > 2 else one[0] for one in each]
    return symbols
