"""Will this map make a good fight? Every finding, under a few sentences on what matters most."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from gridsim.base.errors import QueryError
from gridsim.base.progress import Progress
from gridsim.base.shown import Paged
from gridsim.base.words import did_you_mean, listed
from gridsim.planning.answers.answer import secret_fields
from gridsim.planning.keywords import Ruling
from gridsim.reporting.approaches import Approaches, find_approaches
from gridsim.reporting.chokepoints import Chokepoints, find_chokepoints
from gridsim.reporting.contact import Contact
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.exposure import Exposure, Fire, find_exposure
from gridsim.reporting.fight import Fight, find_fight
from gridsim.reporting.finding import Finding
from gridsim.reporting.fit import Fit, find_fit
from gridsim.reporting.ledges import Ledges, find_ledges
from gridsim.reporting.secrets import secrets_in
from gridsim.reporting.square_set import SquareSet
from gridsim.rounds.answers import Play
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature, not_modelled
from gridsim.world.map import Map

_KINDS = Fight, Contact, Approaches, Chokepoints, Exposure, Ledges, Fit
FINDINGS = tuple(each.key for each in _KINDS)

RUNS = 200
_MOST_SENTENCES = 5
_SEARCHES = 300  # after which no more runs are begun, unless their number is given


@dataclass(frozen=True, eq=False, repr=False)
class Report(Paged):
    """A finding that was not asked for is None."""

    map: Map
    rules: RuleSet
    fight: Fight | None
    contact: Contact | None
    approaches: Approaches | None
    chokepoints: Chokepoints | None
    exposure: Exposure | None
    ledges: Ledges | None
    fit: Fit | None
    secrets: tuple[str, ...] = ()  # who was taken to know them, and what rests on that

    @property
    def caveats(self) -> tuple[str, ...]:
        notes = self.play.notes if self.play else ()
        return (*notes, *self.map.caveats, *not_modelled(self.map.creatures))

    @property
    def play(self) -> Play | None:
        """The opening rounds, if there is a fight to play."""
        return self.fight.play if self.fight else None

    def __repr__(self) -> str:
        return f"<Report on {self.map!r}, under {self.rules.name}>"

    @property
    def findings(self) -> list[Finding]:
        return [each for each in vars(self).values() if isinstance(each, Finding)]

    @property
    def is_whole(self) -> bool:
        return len(self.findings) == len(FINDINGS)

    @cached_property
    def summary(self) -> list[str]:
        """What matters most, in at most five sentences."""
        leads = [lead for finding in self.findings for lead in finding.leads()]
        leads.sort(key=lambda lead: lead.weight)
        return [lead.sentence for lead in leads[:_MOST_SENTENCES]] or self.findings[0].lines()[:1]

    def to_rows(self) -> list[dict[str, Any]]:
        """The table of contact: a row for each creature and enemy."""
        return [meeting.to_dict() for meeting in self.contact.meetings] if self.contact else []

    def to_dict(self) -> dict[str, Any]:
        """The findings as plain data, ready for JSON."""
        data = {"title": self.map.title, "rules": self.rules.name, "summary": self.summary}
        data |= secret_fields(self.secrets)
        return data | {key: v for each in self.findings for key, v in each.to_dict().items()}


def report(
    map: Map,
    rules: Rules = None,
    *,
    only: Iterable[str] | str = FINDINGS,
    approach: Sequence[str | tuple[str, str]] | str = (),
    rolls: bool = True,
    runs: int | None = None,
    rounds: int = 6,
    seed: int = 0,
    progress: Progress | None = None,
    **ruling: Unpack[Ruling],
) -> Report:
    """Check the encounter on a map.

    `only` names the findings wanted. `approach` lists the creatures whose approaches to show,
    each a name or (name, enemy). Without `rolls`, only safe movement is weighed. `runs`, `rounds`
    and `seed` are as for `play`, but unless `runs` is given a slow fight gets fewer. `progress` is
    called with a task's name, the parts of it done, and their number. The rest are as for
    `Pathfinder`.
    """
    if not isinstance(map, Map):
        raise QueryError(f"A report needs a map from load_map or parse_map, not {map!r}.")
    encounter = Encounter(map, bool(rolls), progress, rules=rules, **ruling)
    map, wanted, pairs = encounter.map, _wanted(only), _pairs(map, approach)
    if wanted - {"exposure", "ledges"}:
        encounter.check_work(pairs=bool(wanted & {"contact", "approaches"}))
        encounter.check_footing()
    if "exposure" in wanted:
        Fire(encounter).check_work()
    fight, contact = None, Contact(encounter)
    if "play" in wanted:
        how = {"rounds": rounds, "seed": seed, "rolls": rolls, "progress": progress}
        many = {"runs": RUNS, "budget": _SEARCHES} if runs is None else {"runs": runs}
        fight = find_fight(encounter, rules=rules, **how, **many, **ruling)
    if "contact" in wanted and len(wanted) < len(FINDINGS):  # a whole report does not show it
        _ = contact.meetings
    fought_on = SquareSet.at(map, fight.squares if fight else ())
    return Report(
        map,
        encounter.rules,
        fight,
        contact if "contact" in wanted else None,
        find_approaches(encounter, pairs) if "approaches" in wanted else None,
        find_chokepoints(encounter) if "chokepoints" in wanted else None,
        find_exposure(encounter) if "exposure" in wanted else None,
        find_ledges(encounter, fought_on) if "ledges" in wanted else None,
        find_fit(encounter) if "fit" in wanted else None,
        tuple(secrets_in(encounter)),
    )


def _wanted(only: Iterable[str] | str) -> set[str]:
    typed = only.split(",") if isinstance(only, str) else only or ()
    wanted = [str(name).strip().casefold() for name in typed]
    for name in wanted or [""]:
        if name not in FINDINGS:
            raise QueryError(
                f'There is no finding "{name}".{did_you_mean(name, FINDINGS)} '
                f"The findings are {listed(FINDINGS)}."
            )
    return set(wanted)


def _pairs(
    map: Map, approach: Sequence[str | tuple[str, str]] | str
) -> list[tuple[Creature, Creature | None]]:
    pairs = []
    for each in [approach] if isinstance(approach, str) else approach:
        mover, *enemy = (map.creature(name) for name in ([each] if isinstance(each, str) else each))
        if enemy and not mover.opposes(enemy[0]):
            raise QueryError(f"{enemy[0].name} is on {mover.name}'s own side. Name an enemy.")
        pairs.append((mover, enemy[0] if enemy else None))
    return list(dict.fromkeys(pairs))
