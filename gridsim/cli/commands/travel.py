"""`gridsim travel`: who takes which role on a long journey."""

import re

import click

from gridsim.cli.command import OWN, Command
from gridsim.cli.flags import RULES, Given, gathered, json_flag
from gridsim.cli.output import print_answer, print_json, say
from gridsim.cli.values import NUMBER, WHOLE
from gridsim.rules.travel import travel as plan_trip


@click.command(cls=Command)
@click.argument("party")
@click.option("--dc", type=WHOLE, help="The trip's difficulty. Usually 12.")
@click.option("--days", type=WHOLE, help="How long it lasts, for the log.")
@click.option(
    "--role",
    "roles",
    multiple=True,
    metavar="NAME=ROLE",
    help="Keep a character in a role, as in Pip=scout. Repeat it for others.",
)
@click.option(
    "--weight",
    "weights",
    multiple=True,
    metavar="ROLE=N",
    help="How much a role counts, as in guide=3 or groom=0. Usually 1.",
)
@click.option("--roll", is_flag=True, help="Roll the trip, and print a log to narrate from.")
@click.option("--seed", type=WHOLE, help="Roll with this seed, to get the same log again.")
@json_flag
@gathered("ruling", OWN, RULES, ["rules"])
def travel(
    party: str,
    dc: int | None,
    days: int | None,
    roles: tuple[str, ...],
    weights: tuple[str, ...],
    roll: bool,
    seed: int | None,
    as_json: bool,
    ruling: Given,
) -> None:
    """Who should take which role on a long journey, and the odds of each check.

    \b
      gridsim travel party --dc 12 --days 5
      gridsim travel party --role Pip=scout --roll

    PARTY is a party file, or "party" for the sample one.
    """
    worth = _pairs("--weight", weights, "guide=3")
    trip = plan_trip(
        party,
        dc,
        days,
        weights={role: NUMBER.convert(weight, None, None) for role, weight in worth.items()},
        fixed=_pairs("--role", roles, "Pip=scout"),
        **ruling,
    )
    if not roll and seed is None:
        print_answer(trip, as_json)
    elif as_json:
        print_json(trip.to_dict() | {"log": trip.roll(seed).to_dict()})
    else:
        say(f"{trip}\n\n{trip.roll(seed)}")


def _pairs(flag: str, typed: tuple[str, ...], example: str) -> dict[str, str]:
    pairs = {}
    for item in (item for text in typed for item in text.split(",")):
        pair = re.fullmatch(r"(.+)[=:](.+)", item.strip())
        if not pair:
            raise click.BadParameter(f"{item!r} is not of the form {example}.", param_hint=flag)
        pairs[pair[1].strip()] = pair[2].strip()
    return pairs
