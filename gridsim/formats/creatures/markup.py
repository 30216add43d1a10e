"""Pasted text as plain lines, without its markdown, HTML or typography."""

import html
import re
import unicodedata

from gridsim.base.numbers import DASH

# Every repeat is bounded, so that no text takes long.
_MARKUP = (
    (r"(?s)\A---\n.{0,5000}?\n---\n", ""),  # a note's front matter
    (r"(?i)</?(?:br|p|div|tr|li|h[1-6r]|table)\b[^<>]{0,300}>|</span>(?=<span)", "\n"),
    (r"(?i)</?(?:td|th)\b[^<>]{0,300}>", " "),
    (r"</?[A-Za-z!][^<>]{0,500}>", ""),
    (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,500}\)", ""),
    (r"\[([^\[\]\n]{0,200})\]\([^()\n]{0,500}\)", r"\1"),
    (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]", r"\1"),
    (
        r"\{\{[\w,:=#%.-]{0,200}|\}\}|::|==|\\(?:page|column)\w{0,9}|```[\w-]{0,40}",
        " ",
    ),  # Homebrewery
    (r"\*\*(?=[\w+-])(?<=[\w.:]\*\*)", " "),  # bold that runs into what follows it
    (r"[*_`\\\u00ad\u200b\ufeff]", ""),
    (rf"--(?=\d)|{DASH}", "-"),
    (r"[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0])),
    (r"[\u2018\u2019]", "'"),
    (r"(?:[^\S\n]|\|)+", " "),
    (r"(?m)^(?:[ >#\u2022]|[-+] ){1,40}", ""),
    (r"(?<=[ (][+-]) (?=\d)", ""),
    (r"(?i)\b(?:s tr|d ex|c on|i nt|w is|c ha)(?= \d)", lambda small: small[0].replace(" ", "")),
)


def plain_lines(text: str) -> list[str]:
    text = "\n".join(text.splitlines())
    # html.unescape would take a number of any length to int().
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    for markup, plain in _MARKUP:
        text = re.sub(markup, plain, text)
    return [line.strip() for line in text.split("\n") if re.search(r"\w", line)]


def proper_name(heading: str) -> str:
    """A creature's name from its heading, which books set in capitals."""
    return " ".join(map(str.capitalize, heading.split())) if heading.isupper() else heading
