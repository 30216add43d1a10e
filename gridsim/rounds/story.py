"""One run, told turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from gridsim.base.words import listed
from gridsim.playing.events import mishap
from gridsim.rounds.aims import Intent
from gridsim.rounds.answers import StoryTurn
from gridsim.rounds.cast import Cast
from gridsim.rounds.mover import standing
from gridsim.rounds.running import Taken
from gridsim.rounds.turns import PlayedAct, PlayedTurn, TurnPolicy
from gridsim.rules.costing.moves import Gait, Kind

_VERBS = {
    Gait.CRAWL: "crawls",
    Gait.CLIMB: "climbs",
    Gait.SWIM: "swims",
    Gait.FLY: "flies",
    Gait.JUMP: "jumps",
    Gait.TELEPORT: "teleports",
    Gait.STEP: "Steps",
}
_WALKING = ("moves", "Dashes")


def story(cast: Cast, turns: Sequence[Taken]) -> tuple[tuple[StoryTurn, ...], ...]:
    rounds: list[list[StoryTurn]] = [[] for _ in range(turns[-1].round if turns else 0)]
    prone = [each.prone for each in cast.creatures]
    for taken in turns:
        prone[taken.who] = taken.turn.token.prone if taken.turn else prone[taken.who]
        rounds[taken.round - 1].append(_told(cast, taken, prone[taken.who]))
    return tuple(map(tuple, rounds))


def _told(cast: Cast, taken: Taken, prone: bool) -> StoryTurn:
    turn, creature = taken.turn, cast.creatures[taken.who]
    body = turn.body if turn else taken.before
    after = replace(standing(cast.map, creature, body or taken.before), prone=prone)
    path = [taken.before.cell, *(turn.path[1:] if turn else ())]
    path += [body.cell] if body and body.cell != path[-1] else []
    doors = (cast.doors.every[door].squares for door in sorted(turn.opened if turn else ()))
    passed = cast.map.squares_at(path)[::-1]
    return StoryTurn(
        taken.round,
        creature.name,
        tuple(map(cast.names, path)),
        after if body and not taken.leaves else replace(after, at=None, altitude=0),
        cast.creatures[taken.attack.whom].name if taken.attack else None,
        bool(taken.attack and taken.attack.ranged),
        tuple(cast.map.name(next((at for at in passed if at in each), each[0])) for each in doors),
        f"{listed(_doings(cast, taken))}.",
    )


def _doings(cast: Cast, taken: Taken) -> list[str]:
    choice, aim, names = taken.choice, cast.aims[taken.who], [each.name for each in cast.creatures]
    doings = ["enters"] * (taken.round == cast.creatures[taken.who].enters > 1)
    if taken.turn and choice.policy:
        doings += _movement(cast, taken, choice.policy, taken.turn)
    doings += [f"{what} at {cast.names(at)}" for kind, what, at, _ in taken.hurts if kind == "trap"]
    if taken.attack:
        whom, _, ranged = taken.attack
        verb = "catches" if aim.intent is Intent.CATCH else "shoots at" if ranged else "attacks"
        return [*doings, f"{verb} {names[whom]}"]
    if taken.leaves:
        return [*doings, "gets away" if aim.intent is Intent.FLEE else "arrives"]
    if taken.held:
        return [*doings, f"is stuck behind {listed(names[who] for who in taken.held.by)}"]
    if choice.no_way:
        return [*doings, "has no way to go"]
    return doings or ["holds its ground" if aim.holds else "waits"]


def _movement(cast: Cast, taken: Taken, policy: TurnPolicy, turn: PlayedTurn) -> list[str]:
    """Moves of one kind in a row are told as one."""
    acts, _ = policy.acts(turn.picks)
    walks = _WALKING[any(act.branch.result.paid.state.dashes for act in acts)]
    told = [each for act in acts for each in _doing(cast, taken, policy, act, walks)]
    words, here = list[str](), f"to {cast.names(turn.path[0])}"
    for verb, same in groupby(told, key=itemgetter(0)):
        *_, (_, where) = same
        if not (verb.startswith("provokes") and verb in words):  # it has only the one reaction
            back = verb == walks and where == here
            words.append("takes a run-up" if back else f"{verb} {where}".strip())
        here = where or here
    return words


def _doing(
    cast: Cast, taken: Taken, policy: TurnPolicy, act: PlayedAct, walks: str
) -> Iterator[tuple[str, str]]:
    """Each thing that it does, and for a move where that gets to."""
    _, then, _, piece, result, *_ = act.branch
    for enemy in (who for body in act.provokes for who in taken.provoked[body]):
        yield f"provokes {cast.creatures[enemy].name}", ""
    if piece.kind in (Kind.STAND, Kind.DISENGAGE):
        yield "stands up" if piece.kind is Kind.STAND else "Disengages", ""
    if act.door_gives:
        doors = policy.mover.doors_passed(act.start, act.end)
        name = cast.features.parts[doors[0]].name if doors else "door"
        yield f"{'forces' if piece.force else 'opens'} the {name}", ""
        if act.only_door or piece.kind is Kind.DOOR:
            return
    if result.failed:
        happens = mishap(policy.policy, act.position, act.branch, "s")
        yield f"{happens} (failing {result.failed.called})", ""
    elif result.paid.way and act.start != act.end:
        way, end = result.paid.way, policy.policy.graph.layout.place(act.end)[0]
        verb = "drops" if piece.kind is Kind.DROP else _VERBS.get(way.gait, walks)
        to = "part way to" if policy.policy.position(then).pending else "to"
        if piece.wall > 0:
            yield verb, "up the wall"
        else:
            yield (
                f"takes the {way.why}" if piece.kind is Kind.LINK else verb,
                f"{to} {cast.names(end)}",
            )
