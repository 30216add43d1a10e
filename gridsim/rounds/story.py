"""One run, told turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridsim.base.words import listed
from gridsim.playing.events import mishap
from gridsim.rounds.aims import Intent
from gridsim.rounds.answers import StoryTurn
from gridsim.rounds.cast import Cast
from gridsim.rounds.running import Taken
from gridsim.rounds.turns import Act, Turn, TurnPolicy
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
    after = replace(cast.standing(body or taken.before, True), prone=prone)
    path = [taken.before.cell, *(turn.path[1:] if turn else ())]
    path += [body.cell] if body and body.cell != path[-1] else []
    doors = (cast.doors.every[door].squares for door in sorted(turn.opened if turn else ()))
    passed = cast.map.squares_at(path)[::-1]
    return StoryTurn(
        taken.round,
        creature.name,
        tuple(map(cast.names, path)),
        after if body and not taken.leaves else replace(after, at=None, altitude=0),
        cast.creatures[taken.target.who].name if taken.target else None,
        taken.ranged,
        tuple(cast.map.name(next((at for at in passed if at in each), each[0])) for each in doors),
        f"{listed(_doings(cast, taken))}.",
    )


def _doings(cast: Cast, taken: Taken) -> list[str]:
    choice, aim, names = taken.choice, cast.aims[taken.who], [each.name for each in cast.creatures]
    doings = ["enters"] * (taken.round == cast.creatures[taken.who].enters > 1)
    if taken.turn and choice.policy:
        doings += _movement(cast, choice.policy, taken.turn)
    doings += [f"{what} at {cast.names(at)}" for kind, what, at, _ in taken.hurts if kind == "trap"]
    if taken.target:
        verb = (
            "catches" if aim.intent is Intent.CATCH else "shoots at" if taken.ranged else "attacks"
        )
        return [*doings, f"{verb} {names[taken.target.who]}"]
    if taken.leaves:
        return [*doings, "gets away" if aim.intent is Intent.FLEE else "arrives"]
    if choice.behind:
        return [*doings, f"is stuck behind {listed(names[who] for who in choice.behind)}"]
    if choice.no_way:
        return [*doings, "has no way to go"]
    return doings or ["holds its ground" if aim.holds else "waits"]


def _movement(cast: Cast, policy: TurnPolicy, turn: Turn) -> Iterator[str]:
    """Moves of one kind in a row are told as one."""
    acts, _ = policy.acts(turn.picks)
    walks = _WALKING[any(act.branch.result.paid.state.dashes for act in acts)]
    provoked, verb, where = set[int](), "", ""
    for act in acts:
        before, moving, after = _parts(cast, policy, act, walks)
        fresh = [who for who in act.provokes if who not in provoked]
        provoked.update(fresh)
        before += [f"provokes {cast.creatures[who].name}" for who in fresh]
        if verb and (before or after or (moving and moving[0] != verb)):
            if before or not moving or moving[0] != verb:
                yield f"{verb} {where}"
            verb = ""
        yield from before
        verb, where = moving or (verb, where)
        if after:
            yield from [f"{verb} {where}"] * bool(verb) + after
            verb = ""
    if verb:
        yield f"{verb} {where}"


def _parts(
    cast: Cast, policy: TurnPolicy, act: Act, walks: str
) -> tuple[list[str], tuple[str, str] | None, list[str]]:
    """What comes before the move; its verb, and where it gets to; and what comes after."""
    _, then, _, piece, result, *_ = act.branch
    before, after, moving = [], [], None
    if piece.kind in (Kind.STAND, Kind.DISENGAGE):
        before.append("stands up" if piece.kind is Kind.STAND else "Disengages")
    if act.door_gives:
        doors = policy.mover.doors_passed(act.start, act.end)
        name = cast.features.parts[doors[0]].name if doors else "door"
        before.append(f"{'forces' if piece.force else 'opens'} the {name}")
    if result.failed and not (act.only_door and act.door_gives):
        happens = mishap(policy.policy, act.position, act.branch, "s")
        after.append(f"{happens} (failing {result.failed.called})")
    way = result.paid.way
    if way and act.start != act.end and not (act.only_door or result.failed):
        layout = policy.policy.graph.layout
        verb = "drops" if piece.kind is Kind.DROP else _VERBS.get(way.gait, walks)
        to = "part way to" if policy.policy.position(then).pending else "to"
        by = f" by the {way.why}" * (piece.kind is Kind.LINK)
        moving = verb + by, f"{to} {cast.names(layout.place(act.end)[0])}"
    return before, moving, after
