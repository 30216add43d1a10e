"""What happens at the table, in words."""

from gridsim.playing.policy import Branch, Policy
from gridsim.rules.costing.moves import DISENGAGE, STAND, Kind
from gridsim.rules.dice.checks import Check
from gridsim.rules.outcomes import Effect


def roll_told(check: Check, face: int) -> str:
    result = "passes" if check.passes(face) else "fails"
    if check.degrees:
        result = check.degree(face).name.lower().replace("_", " ")
    total = face + check.modifier
    return f"{check.skill} DC {check.dc}: rolls {face}{check.modifier:+} = {total}, {result}"


def event(policy: Policy, position: int, branch: Branch) -> str:
    """What comes of a branch; empty if it is not worth telling."""
    if branch.result.failed:
        return mishap(policy, position, branch, "s")
    if branch.piece in (STAND, DISENGAGE):
        return "stands up" if branch.piece == STAND else "Disengages"
    square = policy.square(branch.then)
    moved = square != policy.square(position) or branch.piece.damage
    verb = "teleports to" if branch.piece.kind is Kind.TELEPORT else "reaches"
    return f"{verb} {policy.graph.layout.map.name(square)}" if moved else ""


def mishap(policy: Policy, position: int, branch: Branch, s: str = "") -> str:
    """What comes of a failed roll, to follow "you"; or with an `s` for its verbs, "it"."""
    result, landing, map = branch.result, branch.landing, policy.graph.layout.map
    if landing.lost:
        return f"fall{s} out of sight"
    square, effect = policy.square(branch.then), result.outcome.effect
    where, moved = map.name(square), square != policy.square(position)
    prone = policy.is_prone(branch.then) and not policy.is_prone(position)
    if landing.hanging:
        climbing = policy.nodes[branch.then] == policy.nodes[position]
        return f"slip{s} but hold{s} on" if climbing else f"grab{s} the edge at {where}"
    if result.falls and branch.fallen:
        terrain = map.terrain_at(square)
        into = f"into the {terrain.name} at" if terrain.depth or terrain.damage else "to"
        return f"fall{s} {branch.fallen} ft {into} {where}"
    if effect is Effect.FALL_SHORT:
        short = f"fall{s} short at {where}" if moved else f"fall{s} short"
        return f"{short}, prone" if prone else short
    if effect in (Effect.HOLD, Effect.JAM):
        return f"jam{s} the door" if effect is Effect.JAM else f"fail{s} to shift the door"
    if prone or effect is Effect.PROCEED:
        return f"fall{s} prone at {where}"
    lost = "the action" if policy.automaton.turns.in_actions else "the rest of the turn"
    return f"come{s} down at {where} and lose{s} {lost}" if moved else f"lose{s} {lost}"
