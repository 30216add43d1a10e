"""One run: initiative, and then turn after turn."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from gridsim.rounds.aims import Intent
from gridsim.rounds.cast import Cast
from gridsim.rounds.choosing import STAY, AttackMade, Chooser, Held
from gridsim.rounds.scene import Body, Scene
from gridsim.rounds.targets import Choice
from gridsim.rounds.turns import Hurt, PlayedTurn
from gridsim.rules.dice.checks import FACES


class Taken(NamedTuple):
    """One creature's turn in a run."""

    round: int
    who: int
    before: Body
    after: Body  # the same as before if it is lost
    choice: Choice
    turn: PlayedTurn | None  # None if it stays where it is
    hurts: Sequence[Hurt]
    provoked: Mapping[Body, Sequence[int]]  # whose each body is
    attack: AttackMade | None  # or a catch
    leaves: bool  # it has arrived
    held: Held | None


class Run:
    """Each creature has dice of its own, so that a change to one leaves the others' rolls alone."""

    def __init__(
        self, cast: Cast, chooser: Chooser, seed: int, number: int, order: Sequence[int] | None
    ) -> None:
        self._cast, self._chooser = cast, chooser
        self._dice = {
            who: Random(f"{seed} {number} {cast.creatures[who].name.casefold()}").random
            for who in cast.players
        }
        # It is rolled even if it is fixed, so that the later rolls are the same either way.
        rolled = sorted(cast.players, key=self._initiative, reverse=True)
        first = [who for who in order or () if who in self._dice]
        self.order = first + [who for who in rolled if who not in first]
        self.rolled = len(cast.players) - len(first) > 1  # whether any die has had a say
        hidden = {who for who, each in enumerate(cast.creatures) if each.secret}
        self.scene = Scene(list(cast.tokens), hidden=hidden)
        self._waiting = list(range(len(cast.creatures)))  # to enter
        self._last = dict.fromkeys(cast.players, STAY)

    def turns(self, rounds: int, until_still: bool = False) -> Iterator[Taken]:
        """It may stop short once the scene only goes round, with no die to change that."""
        bodies, seen = self.scene.bodies, set()
        for number in range(1, rounds + 1):
            if self._waiting:
                self._enter(number)
            if number > 1:
                for who in bodies.keys() - self.order:  # those who take no turns
                    self._regain_reaction(who)
            if until_still and not self._waiting:
                if (now := self.scene.snapshot()) in seen:
                    return
                seen.add(now)
            for who in self.order:
                if who in bodies:
                    played = self._turn(number, who)
                    if played.turn and played.turn.rolled:
                        self.rolled = True
                        seen.clear()
                    yield played

    def _initiative(self, who: int) -> tuple[int, int, float]:
        die, modifier = self._dice[who], self._cast.creatures[who].initiative
        return FACES[int(die() * len(FACES))] + modifier, modifier, die()

    def _enter(self, number: int) -> None:
        cast, scene = self._cast, self.scene
        for who in [each for each in self._waiting if cast.creatures[each].enters <= number]:
            token = cast.tokens[who] if number == 1 else self._chooser.entry(scene, who)
            if not token:  # there is no room for it yet
                continue
            self._waiting.remove(who)
            scene.tokens[who] = token
            if token is cast.tokens[who]:
                scene.bodies[who] = cast.bodies[who]
            else:
                scene.bodies[who] = cast.movers(scene.opened)[who].body(token)

    def _turn(self, number: int, who: int) -> Taken:
        cast, scene = self._cast, self.scene
        self._regain_reaction(who)
        before = after = scene.bodies[who]
        choice = self._chooser.choice(scene, who, self._last[who])
        # Bodies are put to names now, since a reaction or an opened door will change them.
        behind = {
            ally: body for body in choice.behind for ally in scene.owners(body) if ally != who
        }
        turn, hurts, provoked, done = None, [], {}, bool(choice.targets)
        self._last[who] = STAY
        if choice.policy:
            turn = choice.policy.played(self._dice[who], cast.features, cast.map)
            provoked = {enemy: scene.owners(enemy) for enemy, _ in turn.provoked}
            hurts = self._apply(who, turn, provoked)
            after, done = turn.body or before, turn.done and not choice.far
            if turn.onward and not turn.jammed:
                self._last[who] = choice._replace(policy=turn.onward)

        leaves = done and cast.aims[who].intent in (Intent.GO, Intent.FLEE)
        attack = None
        if leaves:
            del scene.bodies[who]
        elif done and choice.targets:
            attack = self._chooser.attack(scene, who, choice)
        if turn and (turn.opened or turn.jammed):  # only now, as it may move the one attacked
            self._keep_footing()
        if attack or after.cell != before.cell:
            scene.hidden.discard(who)
        held = self._chooser.held_up(after, behind) if behind and not attack else None
        return Taken(
            number, who, before, after, choice, turn, hurts, provoked, attack, leaves, held
        )

    def _regain_reaction(self, who: int) -> None:
        if not (body := self.scene.bodies[who]).reacts:
            self.scene.bodies[who] = body._replace(reacts=True)

    def _keep_footing(self) -> None:
        """Let down any who were climbing a gate that is now open, or squeezing by it."""
        scene = self.scene
        for who, body in scene.bodies.items():
            token, mover = scene.tokens[who], self._cast.movers(scene.opened)[who]
            if not token.is_settled or token.spot.span < mover.creature.span:
                scene.tokens[who] = mover.footed(token)
                scene.bodies[who] = mover.body(scene.tokens[who])._replace(reacts=body.reacts)

    def _apply(
        self, who: int, turn: PlayedTurn, provoked: Mapping[Body, Sequence[int]]
    ) -> list[Hurt]:
        """Change the scene by a turn, and say what mishaps come of it."""
        scene, hurts = self.scene, []
        scene.tokens[who] = turn.token
        if turn.body:
            scene.bodies[who] = turn.body
        else:
            del scene.bodies[who]
        if turn.opened or turn.jammed:
            scene.opened |= turn.opened
            scene.jammed = (scene.jammed | turn.jammed) - scene.opened
        for body, cell in turn.provoked:
            for enemy in provoked[body]:
                scene.bodies[enemy] = scene.bodies[enemy]._replace(reacts=False)
                scene.hidden.discard(enemy)
                hurts.append(Hurt("attack", f"provokes {self._cast.creatures[enemy].name}", cell))
        for hurt in turn.hurts:
            if hurt.kind != "trap" or hurt.cell not in scene.sprung:
                hurts.append(hurt)
            if hurt.kind == "trap":
                scene.sprung.add(hurt.cell)
        return hurts
