"""The opening rounds, a race or a chase, in words that a GM can read out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch

from gridsim.base.words import counted, few, figure, in_columns, listed, the, whole_percent
from gridsim.rounds.answers import ByRound, Chase, Feature, Jam, Play, Played, Race, StoryTurn
from gridsim.rounds.features import UNBUILT

USUALLY = 0.5  # of runs

_MOST_TOLD = 5  # items of one list
_MOST_ROUNDS = 10  # columns of a table
_MOST_IN_A_ROW = 4  # names
_WORTH_TELLING = 0.05
_LONG_WAIT = 3  # turns: as no one drops in play, any more only mean that the wait has no end


@singledispatch
def headline(answer: Played) -> str:
    raise TypeError(answer)


@headline.register
def _(answer: Play) -> str:
    blows, rounds = answer.melee_by, counted(answer.rounds, "round")
    if not blows[-1]:
        shots = ", only shots" * any(answer.shots.values())
        return f"No blow is struck in {rounds}{shots}."
    square = answer.thickest
    where = f"Fighting is thickest at {square} ({whole_percent(answer.melee_squares[square])})."
    if blows[-1] < USUALLY:
        return (
            f"A blow is struck within {rounds} in only {whole_percent(blows[-1])} of runs. {where}"
        )
    usual = usually(blows) or answer.rounds
    if blows[usual - 1] == 1 and not any(blows[: usual - 1]):
        return f"The first blow falls in round {usual}. {where}"
    by = "by" if any(blows[: usual - 1]) else "in"
    often = whole_percent(blows[usual - 1])
    return f"The first blow falls {by} round {usual} in {often} of runs. {where}"


@headline.register
def _(answer: Race) -> str:
    (name, most), *others = sorted(answer.first.items(), key=lambda item: -item[1])
    goal = the(answer.goal)
    if not most:
        return f"No one gets to {goal}."
    if not others:
        usual = usually([each / most for each in answer.arrives_by[name]])
        often = whole_percent(most)
        return f"{name} gets to {goal} in {often} of runs, usually by round {usual}."
    rest = [f"{other} in {whole_percent(each)}" for other, each in others if each][:_MOST_TOLD]
    rest += [f"no one in {whole_percent(answer.nobody)}"] * bool(answer.nobody)
    first = f"{name} gets to {goal} first in {whole_percent(most)} of runs"
    return f"{listed([first, *rest])}."


@headline.register
def _(answer: Chase) -> str:
    ends = {
        f"gets away to {the(answer.to)}": answer.escapes,
        "is caught": answer.caught_by[-1],
        "falls out of sight": answer.lost,
        "is neither caught nor away": answer.unsettled,
    }
    if sure := [end for end, share in ends.items() if share == 1]:
        return f"{answer.quarry} {sure[0]} in every run."
    first, *rest = (
        f"{end} in {whole_percent(n)}" for i, (end, n) in enumerate(ends.items()) if n or not i
    )
    return f"{answer.quarry} {listed([f'{first} of runs', *rest])}."


def usually(shares: Sequence[float]) -> int | None:
    """The round by which it has happened in half the runs."""
    return next((number for number, share in enumerate(shares, 1) if share >= USUALLY), None)


def turns_lost(jam: Jam) -> float:
    """In a run, on average, as far as play can tell."""
    return jam.share * min(jam.turns, _LONG_WAIT)


def how_long(jam: Jam) -> str:
    if jam.turns > _LONG_WAIT:
        return "until someone drops or makes room"
    return f"for {counted(round(jam.turns), 'round')}"


def by_round(title: str, shares: Mapping[str, ByRound]) -> list[list[str]]:
    """A table under its heads, up to the round when nothing more changes. Alike rows are one.

    Of a long one, it has the rounds from when anything happens, and then the last.
    """
    alike = defaultdict(list)
    for name, series in shares.items():
        alike[tuple(map(whole_percent, series))].append(name)
    count = 1 + max((row.index(row[-1]) for row in alike), default=0)
    first = min((n for each in shares.values() for n, share in enumerate(each) if share), default=0)
    shown = list(range(max(0, min(first, count - _MOST_ROUNDS)), count))
    del shown[_MOST_ROUNDS - 1 : -1]
    usual = max(alike, key=lambda row: len(alike[row]), default=())
    if len(alike.get(usual, ())) > _MOST_IN_A_ROW:
        del alike[usual]  # so that its row comes last
        alike[usual] = ["Everyone else" if alike else "Everyone"]
    rows = [[few(names, _MOST_TOLD), *(row[n] for n in shown)] for row, names in alike.items()]
    return [[title, *(str(n + 1) for n in shown)], *rows] if rows else []


def tables(answer: Played) -> list[list[list[str]]]:
    if isinstance(answer, Chase):
        return [by_round("By round", {"Away": answer.escapes_by, "Caught": answer.caught_by})]
    assert isinstance(answer, Play | Race)
    attacks = answer.attacks_by if isinstance(answer, Play) else {}
    fighters = [each.name for each in answer.cast if any(map(each.opposes, answer.cast))]
    fighting = {
        name: attacks[name] for name in fighters if attacks and name not in answer.arrives_by
    }
    both = (
        by_round("Has attacked by round", fighting),
        by_round("Has arrived by round", answer.arrives_by),
    )
    return [each for each in both if each]


def told(answer: Played) -> str:
    # Most of a map is off the way of a race or a chase, and that is no news.
    features = [each for each in answer.features if each.share or isinstance(answer, Play)]
    findings = [*_findings(answer), *_features(features), *_mishaps(answer)]
    findings += [
        f"{name} has no way to its aim in {whole_percent(each)} of runs."
        for name, each in list(answer.no_way.items())[:_MOST_TOLD]
        if each >= _WORTH_TELLING
    ]
    parts = (
        [answer.headline],
        *(in_columns(each, right=range(1, len(each[0]))) for each in tables(answer)),
        findings,
        ["One typical run:", answer.story_text] * bool(answer.story),
        [f"Tactics: {answer.tactics}", _margin(answer)],
    )
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def story_told(answer: Played) -> str:
    """A turn that is like the creature's last is left out, and so is a round of those."""
    lines, last, changed = [], dict[str, str](), 0
    for number, turns in enumerate(answer.story, 1):
        if fresh := [each for each in turns if _moves(each) or _gist(each) != last.get(each.who)]:
            lines += [f"Round {number}", *(f"  {each.who} {each.words}" for each in fresh)]
            lines += ["  The others go on as before."] * (len(fresh) < len(turns))
            changed = number
        last |= {each.who: _gist(each) for each in turns}
    if changed < len(answer.story):
        lines.append(f"So it goes on, to round {len(answer.story)}.")
    return "\n".join(lines)


def _moves(turn: StoryTurn) -> bool:
    return len(turn.path) > 1


def _gist(turn: StoryTurn) -> str:
    """Whom a creature attacks from where it stands says nothing about the ground."""
    only_attacks = turn.target and (_moves(turn) or " and " not in turn.words)
    return ("shoots" if turn.ranged else "attacks") if only_attacks else turn.words


def secrets(answer: Played) -> Iterator[str]:
    for each in answer.features:
        if each.secret and each.share:
            yield f"The {each.name} is a secret, and is used by {listed(each.by)}."
    if any(each.kind == "trap" for each in answer.mishaps):
        yield "A trap's damage is counted, but whoever springs it goes on as over plain ground."
    hidden = [each.name for each in answer.map.creatures if each.secret and each.at]
    if hidden and isinstance(answer, Play):
        yield f"Hidden, and unnoticed until it moves or attacks: {listed(hidden)}."


def _findings(answer: Played) -> Iterator[str]:
    if isinstance(answer, Play):
        for jam in [each for each in answer.jams if each.share >= _WORTH_TELLING][:_MOST_TOLD]:
            yield (
                f"{jam.who} is stuck behind {listed(jam.behind[:2])} at {jam.square} in "
                f"{whole_percent(jam.share)} of runs, {how_long(jam)}."
            )
    if isinstance(answer, Chase):
        catchers: dict[str, float] = defaultdict(float)
        for catch in answer.catches:
            catchers[catch.who] += catch.share
        for name in sorted(catchers, key=lambda each: -catchers[each])[:_MOST_TOLD]:
            square = next(each.square for each in answer.catches if each.who == name)
            often = whole_percent(round(catchers[name], 5))
            yield f"{name} makes the catch in {often} of runs, most often at {square}."


def _features(features: Sequence[Feature]) -> Iterator[str]:
    if used := [
        f"the {each.name} ({whole_percent(each.share)})" for each in features if each.share
    ]:
        yield f"Used: {few(used, _MOST_TOLD)}."
    # A hillside has many small cliffs, and a door or a bridge was put there on purpose.
    unused = [each for each in features if not each.share]
    unused = [each for each in unused if each.kind != "jump" or len(each.squares) > 1]
    unused.sort(key=lambda each: (each.kind in UNBUILT, -len(each.squares)))
    if unused:
        yield f"Never used: {few((f'the {each.name}' for each in unused), _MOST_TOLD)}."


def _mishaps(answer: Played) -> Iterator[str]:
    grave = [each for each in answer.mishaps if each.share >= _WORTH_TELLING or each.kind == "lost"]
    grave.sort(key=lambda each: (each.kind != "lost", each.kind in ("prone", "attack")))
    for each in grave[:_MOST_TOLD]:
        where = f"{', most often' * (len(each.squares) > 1)} at {each.square}"
        damage = f", for {figure(round(each.damage, 1))} damage on average" * bool(each.damage)
        yield f"In {whole_percent(each.share)} of runs {each.who} {each.what}{where}{damage}."


def _margin(answer: Played) -> str:
    runs = f"{answer.runs:,} run{'s' * (answer.runs != 1)}"
    if not answer.rolled:
        return "No die has a say, so every run is the same."
    points = counted(round(100 * answer.margin, 0 if answer.margin >= 0.02 else 1), "point")
    return f"From {runs}, seed {answer.seed}. The margin is {points} either way, 19 times in 20."
