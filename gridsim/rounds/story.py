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


def story(cast: Cast, turns: Sequence[Taken]) -> tuple[tuple[StoryTurn, ...], ...]:
    rounds: list[list[StoryTurn]] = [[] for _ in range(turns[-1].round if turns else 0)]
    prone = [each.prone for each in cast.creatures]
    for taken in turns:
        if taken.turn:
            prone[taken.who] = taken.turn.token.prone
        rounds[taken.round - 1].append(_told(cast, taken, prone[taken.who]))
    return tuple(map(tuple, rounds))


def _told(cast: Cast, taken: Taken, prone: bool) -> StoryTurn:
    turn, creature = taken.turn, cast.creatures[taken.who]
    is_lost = turn is not None and turn.body is None
    after = replace(standing(cast.map, creature, taken.after), prone=prone)
    path = [taken.before.cell, *(turn.path[1:] if turn else ())]
    if not is_lost and taken.after.cell != path[-1]:
        path.append(taken.after.cell)
    return StoryTurn(
        taken.round,
        creature.name,
        path=tuple(map(cast.square_name, path)),
        after=replace(after, at=None, altitude=0) if is_lost or taken.leaves else after,
        target=cast.creatures[taken.attack.whom].name if taken.attack else None,
        ranged=bool(taken.attack and taken.attack.ranged),
        opened=tuple(
            _door_square(cast, door, path) for door in sorted(turn.opened if turn else ())
        ),
        words=f"{listed(_doings(cast, taken))}.",
    )


def _door_square(cast: Cast, door: int, path: Sequence[int]) -> str:
    """The last of its squares on the path, if any is."""
    squares = cast.doors.every[door].squares
    passed = [at for at in cast.map.squares_at(path) if at in squares]
    return cast.map.name(passed[-1] if passed else squares[0])


def _doings(cast: Cast, taken: Taken) -> list[str]:
    choice, aim, names = taken.choice, cast.aims[taken.who], [each.name for each in cast.creatures]
    is_late = taken.round > 1 and taken.round == cast.creatures[taken.who].enters
    doings = ["enters"] if is_late else []
    if taken.turn and choice.policy:
        doings += _movement(cast, taken, choice.policy, taken.turn)
    doings += [
        f"{what} at {cast.square_name(at)}" for kind, what, at, _ in taken.hurts if kind == "trap"
    ]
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
    walks = "Dashes" if any(act.branch.result.paid.state.dashes for act in acts) else "moves"
    told = [each for act in acts for each in _doing(cast, taken, policy, act, walks)]
    words, here = list[str](), f"to {cast.square_name(turn.path[0])}"
    for verb, same in groupby(told, key=itemgetter(0)):
        _, where = list(same)[-1]
        if not (verb.startswith("provokes") and verb in words):  # it has only the one reaction
            back = verb == walks and where == here
            words.append("takes a run-up" if back else f"{verb} {where}".strip())
        here = where or here
    return words


def _doing(
    cast: Cast, taken: Taken, policy: TurnPolicy, act: PlayedAct, walks: str
) -> Iterator[tuple[str, str]]:
    """Each thing that it does, and for a move where that gets to."""
    piece, result = act.branch.piece, act.branch.result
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
        to = "part way to" if policy.policy.pending[act.branch.then] else "to"
        if piece.wall > 0:
            yield verb, "up the wall"
        elif piece.kind is Kind.LINK:
            yield f"takes the {way.why}", f"{to} {cast.square_name(end)}"
        else:
            yield verb, f"{to} {cast.square_name(end)}"
