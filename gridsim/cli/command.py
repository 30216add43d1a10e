"""A command whose help leads with its examples and its own flags."""

import re
from typing import Any

import click

from gridsim.base.errors import NoRoute
from gridsim.cli.output import print_json, say

OWN = "Options"  # the section of a command's own flags
_FEW = 8  # shared flags, which are as soon explained as named
_MOST_NAMED = 11  # of one section


class Flag(click.Option):
    """An option that the help lists under a heading."""

    def __init__(self, *args: Any, section: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


class Command(click.Command):
    """Its help only names the flags that it shares, but for the section that it `explains`."""

    def __init__(self, *args: Any, explains: str = OWN, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._explains = {OWN, explains}
        everything = click.Option(
            ["--help-all"], is_flag=True, is_eager=True, expose_value=False, hidden=True
        )
        everything.callback = _say_all_help
        self.params.append(everything)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {OWN: []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                flags, text = record
                section = sections.setdefault(getattr(param, "section", OWN), [])
                section.append(_usual_form(flags, text))
        shared = {title: each for title, each in sections.items() if title not in self._explains}
        if ctx.meta.get(__name__) or sum(map(len, shared.values())) <= _FEW:
            shared = {}
        for title, records in sections.items():
            if title not in shared:
                with formatter.section(title):
                    formatter.write_dl(records)
        if shared:
            with formatter.section(f'More flags ("{ctx.command_path} --help-all" explains them)'):
                for title, records in shared.items():
                    _write_names(title, [flags.split()[0] for flags, _ in records], formatter)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.MissingParameter as error:
            if example := re.search(r"^ *(gridsim .*)", self.help or "", re.MULTILINE):
                raise click.MissingParameter(
                    f"For example: {example[1]}", ctx, error.param
                ) from None
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NoRoute as error:
            if ctx.params.get("as_json"):
                print_json({"route": None, "reason": error.reason})
            raise


def _say_all_help(ctx: click.Context, param: click.Parameter, asked: bool) -> None:
    if asked:
        ctx.meta[__name__] = True
        say(ctx.get_help())
        ctx.exit()


def _usual_form(flags: str, text: str) -> tuple[str, str]:
    """Of "--dash / --no-dash", the one that its help is about, or both if it says what is usual."""
    on, _, off = flags.partition(" / ")
    if off and off in text:
        text = text.removeprefix(f"With {off}, ")
        return off, text[0].upper() + text[1:]
    return flags if "usually" in text.lower() else on, text


def _write_names(title: str, flags: list[str], formatter: click.HelpFormatter) -> None:
    """As many to a line as fit. Ordinary wrapping would break them at their dashes."""
    margin, lines = formatter.current_indent, [f"{title.partition(' (')[0]:13}"]
    for word in flags[:_MOST_NAMED] + ["..."] * (len(flags) > _MOST_NAMED):
        if margin + len(lines[-1] + word) >= formatter.width:
            lines.append(" " * 13)
        lines[-1] += f" {word}"
    for line in lines:
        formatter.write(f"{'':{margin}}{line}\n")
