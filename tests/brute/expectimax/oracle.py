"""The figures of `plan` and `odds`."""

from functools import cache
from typing import NamedTuple

from tests.brute.board import Spot
from tests.brute.expectimax.play import ARRIVED, ARRIVED_PRONE, Play
from tests.brute.expectimax.solving import Tree
from tests.brute.flying import altitudes
from tests.brute.move import Move


class Answer(NamedTuple):
    never: float
    expected_turns: float | None
    expected_damage: float
    prone: float
    in_time: float | None  # the chance of arriving by the deadline, if there is one
    events: frozenset  # what the dice can do to it on the way: see `Branch`


class Node(NamedTuple):
    position: object
    turns_left: int = 0  # before the deadline, this one included
    followed: int | None = None  # the choices of the route made so far; None once it is upset


def plan(solver, start, goal, dash=False, by=None, upright=False):
    play = Play(solver, goal, dash, upright)
    return answer(play, Node(play.start(start), by or 0))


def odds(solver, route, start, goal, dash=False, via=()):
    play = Play(solver, goal, dash)
    first = play.start(start, via)
    steps = [step for step in route.steps if step.kind != "door" or step.move.kind == "door"]
    script = retrace(play, first, steps, turn=1)
    assert script is not None, "The route cannot be played by the rulings."
    return answer(play, Node(first, followed=0), script)


def answer(play, first, script=()):
    if first.position in (ARRIVED, ARRIVED_PRONE):
        prone = first.position == ARRIVED_PRONE
        return Answer(0, 0, 0, float(prone), 1 if first.turns_left else None, frozenset())

    choices_in = cache(play.choices)  # a position comes up once for each turn to the deadline

    def onward(node, branch):
        on_route = node.followed is not None and not branch.upsets
        left = max(0, node.turns_left - branch.ends_turn)
        return Node(branch.to, left, node.followed + 1 if on_route else None)

    def choices_at(node):
        if isinstance(node.position, str):
            return []
        choices = choices_in(node.position) if node.followed is None else [script[node.followed]]
        return [[(each, onward(node, each)) for each in choice.branches] for choice in choices]

    tree = Tree(first, choices_at)
    arrived = [node.position in (ARRIVED, ARRIVED_PRONE) for node in tree.nodes]

    in_time = None
    if first.turns_left:
        in_time = tree.optimise(lambda way: arrived[way.to] and tree.nodes[way.to].turns_left > 0)[
            0
        ]
    ever = tree.optimise(lambda way: arrived[way.to])
    # A turn that ends counts only in the attempts that go on to arrive.
    ended = -tree.optimise(lambda way: -ever[way.to] * way.ends_turn)[0]
    damage = -tree.optimise(lambda way: -way.damage)[0]
    upright = tree.optimise(lambda way: tree.nodes[way.to].position == ARRIVED)[0]
    turns = 1 + ended / ever[0] if ever[0] > 1e-13 else None
    events = frozenset(event for way in tree.taken() for event in way.events)
    return Answer(1 - ever[0], turns, damage, ever[0] - upright, in_time, events)


def retrace(play, position, steps, turn):
    """The choices that make these steps of a route while every roll passes; None if none do."""
    if isinstance(position, str):
        return None if steps else []
    for choice in play.choices(position):
        passed = next((branch for branch in choice.branches if not branch.upsets), None)
        if choice.what == "end turn":
            fits, rest = not steps or steps[0].turn > turn, steps
        elif choice.what == "open":
            fits, rest = bool(steps) and not position.memory.opened, steps
        else:
            fits, rest = steps and is_step(play, position, choice, steps[0], turn), steps[1:]
        if fits and not passed:
            return [choice]  # every pass is critical and upsets it, so the rest is never played
        if fits:
            script = retrace(play, passed.to, rest, turn + (choice.what == "end turn"))
            if script is not None:
                return [choice, *script]
    return None


def is_step(play, position, choice, step, turn):
    if (turn, position.actions + choice.actions) != (step.turn, step.action or 0):
        return False
    if abs(choice.feet - step.feet) > 1e-6:
        return False
    if step.kind == "disengage" == choice.what:
        took_action = choice.branches[0].to.memory.action_used != position.memory.action_used
        return took_action == (step.why == "action")
    if step.kind in ("stand", "disengage") or not isinstance(choice.what, Move):
        return step.kind == choice.what
    move = choice.what
    if (move.kind == "teleport") != (step.kind == "teleport"):
        return False
    if move.rushed != (step.gait == "rush") or asked(choice.rolls) != asked(step.checks):
        return False
    if (move.kind == "fly") != (step.gait == "fly") or isinstance(move.to, Spot) != step.arrives:
        return False
    there = move.end
    level = not step.arrives or play.board.height(there) == step.altitude
    if there.altitude is not None and step.altitude not in altitudes(play.board):
        level = True  # the plain solver flies only at the altitudes that make a difference
    return level and (there.square, there.span) == (step.end, step.span)


def asked(rolls):
    """A step's own rolls. A route lists the rush and the door's with other steps."""
    return sorted(
        (roll.purpose, roll.dc) for roll in rolls if roll.purpose not in ("rush", "force")
    )
