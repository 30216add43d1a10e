"""The `gridsim` command: a question in, a display out. Knows nothing of the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import StringIO
from typing import Any

import click
from click.exceptions import Exit

from gridsim.base.errors import GridsimError, NoRoute, Status
from gridsim.base.files import keeping_inputs
from gridsim.base.words import did_you_mean
from gridsim.cli.output import drop_unwritten, say, telling_news, warn

SECTIONS = {
    "Start here": {
        "edit": "Draw a map in the browser, and see it answer back.",
        "report": "Will this map make a good fight?",
        "route": "The best way from here to there, turn by turn.",
        "show": "Draw a map, or save it for the table.",
    },
    "Get a map": {
        "maps": "List the example maps.",
        "new": "Write a starter map to fill in.",
        "convert": "Turn another tool's map into text, or text into a tabletop's map.",
    },
    "Try the encounter": {
        "play": "Play the opening rounds, with everyone moving.",
        "race": "Who gets there first?",
        "chase": "Does it get away?",
        "compare": "Two maps, creatures or rule sets side by side.",
    },
    "Make a ruling at the table": {
        "reach": "Where can it get to this turn?",
        "threats": "Where can the enemy attack, and where is best to stand?",
        "cover": "What cover has the target?",
        "shove": "Where does a shoved creature end up?",
        "calc": "Jumps, falls, climbs and the like, with no map.",
    },
    "Weigh a move": {
        "options": "Is it worth a Dash, or a roll?",
        "plan": "The best way to play it, with what to do when a roll fails.",
        "odds": "How a route turns out once the dice are rolled.",
        "path": "The fewest feet from here to there, ignoring turns.",
        "costs": "The fewest feet to every square.",
    },
    "Look something up": {
        "creatures": "The stock monsters, with their speeds and traits.",
        "rules": "The rule sets, or one to start your own from.",
        "travel": "Who should take which role on a long journey?",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.casefold()
        if name in COMMANDS:
            command: click.Command = getattr(import_module(f"{__name__}.commands.{name}"), name)
            return command
        if not ctx.resilient_parsing:
            ctx.fail(f"There is no command {cmd_name!r}.{did_you_mean(name, COMMANDS)}")
        return None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:9}", text) for name, text in commands.items()])

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _ending_with_status():  # --help and --version print from here
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_with_status(), keeping_inputs(), telling_news():
            return super().invoke(ctx)


@contextmanager
def _ending_with_status() -> Iterator[None]:
    """Left to itself, click ends with status 1 for several of these."""
    try:
        yield
    except NoRoute as error:
        warn(f"{error} The flag is --{error.needs.replace('_', '-')}." if error.needs else error)
        raise Exit(Status.NO_ROUTE) from None
    except GridsimError as error:
        warn(f"Error: {error}")
        raise Exit(Status.REFUSED) from None
    except click.UsageError as error:
        error.show(message := StringIO())
        warn(message.getvalue().rstrip())
        raise Exit(Status.REFUSED) from None
    except MemoryError:
        warn("Error: There is not enough memory. Close other programs, or try a smaller map.")
        raise Exit(Status.REFUSED) from None
    except KeyboardInterrupt:
        raise Exit(Status.INTERRUPTED) from None
    except BrokenPipeError:
        raise Exit(Status.PIPE_CLOSED) from None
    except OSError as error:
        where = f"{error.filename}: " if error.filename else "The answer cannot be written: "
        warn(f"Error: {where}{error.strerror or error}.")
        raise Exit(Status.REFUSED) from None
    finally:
        drop_unwritten()


def _say_version(ctx: click.Context, param: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import distributions

        installed = (each.version for each in distributions(name="gridsim"))
        say(f"gridsim {next(installed, '(not installed)')}")
        ctx.exit()


@click.group(
    "gridsim",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='"gridsim COMMAND --help" explains a command, with examples.',
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_say_version,
    help="Show the version and exit.",
)
def main() -> None:
    """Who can get where on a battle map, how soon, and at what risk.

    \b
      gridsim edit ravine
      gridsim report ravine
      gridsim route ravine Brakka exit

    "ravine" is an example map. Give your own file's name in its place.
    """
