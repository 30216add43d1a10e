"""Running the command line inside the tests."""

import json
import shlex

from click.testing import CliRunner

from gridsim.cli import main


def run(line, status=0, **env):
    result = CliRunner().invoke(main, shlex.split(line), env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def ask(line):
    """The command's answer as data. Anything but strict JSON on standard output fails."""

    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(run(f"{line} --json").stdout, parse_constant=refuse)


def refusal(line, status=2):
    """The message of a command that must fail, and print no answer."""
    result = run(line, status)
    assert result.stdout == ""
    return result.stderr
