"""What a turn allows: as a pool of feet, as Pathfinder's actions, or with no end.

Each kind of turn says what may happen next, as `Outcome`s, given what it remembers.
"""

from math import inf
from typing import NamedTuple

from tests.brute.game import Roll
from tests.brute.move import WALKED, when_down


class Memory(NamedTuple):
    prone: bool = False
    teleported: bool = False  # at any time in the journey
    odd: bool = False  # an odd number of diagonals so far
    heading: tuple | None = None
    run: int = 0  # steps walked on that heading, up to the two of a run-up
    stretch: frozenset = frozenset()
    # A pool of feet.
    rushed: int = 0
    dashes: int = 0
    free_door_used: bool = False
    action_used: bool = False  # on something other than a Dash
    bonus_used: bool = False  # the same, for the bonus action
    disengaged: bool = False
    # Pathfinder.
    doing: tuple | None = None  # the action under way, and how far it goes
    tumbled: bool = False
    attacks: int = 0
    opened: tuple | None = None  # where the door just opened leads

    def next_turn(self):
        return Memory(self.prone, self.teleported, opened=self.opened)


class Outcome(NamedTuple):
    memory: Memory
    feet: float = 0
    rolls: tuple = ()
    actions: int = 0  # begun by this; beginning one loses the spare feet of the last
    instead: str | None = None  # of moving: "stand", "disengage" or "open"
    provokes: frozenset = frozenset()

    @property
    def moved(self):
        return self.instead is None


def take(game, memory, move):
    """What every kind of turn agrees on about a move. None if it cannot be made."""
    if move.needs_run_up and (memory.heading, memory.run) != (move.direction, 2):
        return None
    if memory.prone and (move.rushed or move.kind in ("jump", "ledge", "drop", "fly")):
        return None
    teleport = move.kind == "teleport"
    if teleport and memory.teleported:
        return None
    crawling = memory.prone and not game.pathfinder and move.kind not in ("teleport", "door")
    feet = game.crawling_feet(move.feet) if crawling else move.feet
    feet, odd = game.with_diagonals(feet, move.diagonals, memory.odd, move.difficult, move.root)
    if memory.prone:
        move = move._replace(stretch=when_down(move.stretch))
    heading, run = None, 0
    runs = move.kind in WALKED and not (memory.prone or move.vaults_gate)
    if runs and move.direction in game.run_ups:
        heading, run = move.direction, 2 if move.direction == memory.heading else 1
    after = memory._replace(
        prone=memory.prone or move.lands_prone,
        teleported=memory.teleported or teleport,
        odd=odd,
        heading=heading,
        run=run,
        stretch=move.stretch,
    )
    rolls = (*move.rolls, *(move.stretch - memory.stretch))
    return Outcome(after, feet, rolls, provokes=frozenset() if memory.disengaged else move.provokes)


class Pool:
    """A turn of so many feet, and more for each Dash."""

    def __init__(self, game, dash, at_enemy=False):
        self.game, self.dash = game, dash
        self.bonus_dash = game.me.bonus_dash or (game.me.aggressive and at_enemy)

    def bonus_dashes(self, memory):
        return int(self.bonus_dash and not memory.bonus_used)

    def dashes_by_action(self, memory):
        return memory.dashes > self.bonus_dashes(memory)

    def closing_rolls(self, memory):
        rolls = (Roll("rush", 4 * memory.rushed, self.game.me.acrobatics),)
        return rolls if memory.rushed else ()

    def paid(self, outcome, spent, speed):
        """The outcome with as few Dashes as pay for it, if any do."""
        memory = outcome.memory
        most = self.bonus_dashes(memory) + (self.dash and not memory.action_used)
        for dashes in range(memory.dashes, most + 1):
            if speed and spent + outcome.feet <= speed * (1 + dashes):
                return [outcome._replace(memory=memory._replace(dashes=dashes))]
        return []

    def on_the_spot(self, memory, spent, footing, moves):
        """What it can do without moving, given the moves that it could make from here."""
        game = self.game
        if memory.prone and footing.can_stand:
            outcome = Outcome(memory._replace(prone=False), game.standing_feet, instead="stand")
            yield from self.paid(outcome, spent, game.standing_speed)
        # Nothing is gained by a Disengage before the move that needs it.
        if game.avoid_attacks and not memory.disengaged and any(move.provokes for move in moves):
            after, ways = memory._replace(disengaged=True), []
            if not memory.action_used:
                ways.append(after._replace(action_used=True))
            if game.me.bonus_disengage and not memory.bonus_used:
                ways.append(after._replace(bonus_used=True))
            for way in ways:
                yield from self.paid(Outcome(way, instead="disengage"), spent, inf)

    def move(self, memory, spent, footing, move):
        outcome = take(self.game, memory, move)
        if outcome is None or (outcome.provokes and self.game.avoid_attacks):
            return []
        after, rolls = outcome.memory, outcome.rolls
        if move.kind == "teleport":
            if memory.bonus_used:
                return []
            after = after._replace(bonus_used=True)
        if move.kind == "downhill":
            after = after._replace(rushed=memory.rushed + move.rushed)
        elif memory.rushed:
            after, rolls = after._replace(rushed=0), rolls + self.closing_rolls(memory)
        if after.rushed and not self.game.chance(self.closing_rolls(after)):
            return []
        if move.door and move.door.state == "closed" and not memory.free_door_used:
            after = after._replace(free_door_used=True)
        elif move.door:
            if memory.action_used:
                return []
            after = after._replace(action_used=True)
            if move.door.state != "closed":
                rolls += (self.game.force_roll(move.door),)
        return self.paid(outcome._replace(memory=after, rolls=rolls), spent, move.speed)


class Actions:
    """Pathfinder's turn. The search counts the actions, and this says when one begins."""

    def __init__(self, game):
        self.game = game

    def closing_rolls(self, memory):
        return ()

    def dashes_by_action(self, memory):
        return False

    @staticmethod
    def between_actions(memory):
        return Memory(memory.prone, memory.teleported, memory.odd, attacks=memory.attacks)

    def can_act(self, footing):
        """Whether it may stop here to stand up or to open a door, each of which provokes."""
        return footing.can_stop and not (footing.threats and self.game.avoid_attacks)

    def on_the_spot(self, memory, spent, footing, moves):
        if memory.prone and footing.can_stand and self.can_act(footing) and not memory.opened:
            after = self.between_actions(memory)._replace(prone=False)
            yield Outcome(after, actions=1, instead="stand", provokes=footing.threats)

    def open(self, memory, footing, move):
        after, rolls = self.between_actions(memory)._replace(opened=move.to), ()
        if move.door.state != "closed":
            roll = self.game.force_roll(move.door)
            rolls = (roll._replace(modifier=roll.modifier - 5 * min(memory.attacks, 2)),)
            after = after._replace(attacks=memory.attacks + 1)
        return Outcome(after, rolls=rolls, actions=1, instead="open", provokes=footing.threats)

    def move(self, memory, spent, footing, move):
        if memory.opened and not (move.door and move.to == memory.opened):
            return
        if move.door and not memory.opened:
            if self.can_act(footing):
                opened = self.open(memory, footing, move)
                if move.kind == "door":  # and no step through it is to follow
                    opened = opened._replace(
                        memory=opened.memory._replace(opened=None), instead=None
                    )
                yield opened
            return
        if move.kind == "teleport":
            if footing.can_pause and (made := take(self.game, self.between_actions(memory), move)):
                yield made._replace(actions=2)
            return
        for doing in self.actions_for(memory, move):
            action, limit = doing
            if action == "Long Jump":
                yield from self.spend(memory._replace(stretch=frozenset()), move, doing, limit, 1)
                continue
            if doing == memory.doing and action != "Leap":
                yield from self.spend(memory, move, doing, limit - spent, actions=0)
            if footing.can_pause:
                yield from self.spend(self.between_actions(memory), move, doing, limit, actions=1)

    def actions_for(self, memory, move):
        """The actions that can make this move, each with how far it goes."""
        balancing = any(roll.purpose == "balance" for roll in move.stretch)
        if move.provokes and can_step(self.game, memory, move):
            yield "Step", 5
        if move.provokes and self.game.avoid_attacks:
            return
        if memory.prone:
            if move.kind in (*WALKED, "link") and not balancing and self.game.speed >= 10:
                yield "Crawl", min(5, move.speed)
        elif move.kind == "jump":
            yield "Long Jump" if move.needs_run_up else "Leap", inf
        elif move.kind in ("climb", "swim", "fly"):
            yield move.kind.title(), move.speed
        else:
            yield "Balance" if balancing and move.kind in WALKED else "Stride", move.speed

    def spend(self, memory, move, doing, feet_left, actions):
        outcome = take(self.game, memory, move)
        if outcome is None or outcome.feet > feet_left:
            return
        tumbled = memory.tumbled + sum(roll.purpose == "tumble" for roll in outcome.rolls)
        after = outcome.memory._replace(doing=doing, tumbled=bool(tumbled))
        if doing[0] != "Stride":
            after = after._replace(heading=None, run=0)
        if doing[0] == "Step":
            outcome = outcome._replace(provokes=frozenset())
        if tumbled <= 1:
            yield outcome._replace(memory=after, actions=actions)


def can_step(game, memory, move):
    plain = move.kind in WALKED and move.feet <= 5 and not when_down(move.stretch)
    return plain and game.speed >= 10 and not memory.prone


class Endless:
    """The one long turn of `path` and `costs`, in which nothing is rolled.

    As a last resort, it may teleport and Disengage.
    """

    def __init__(self, game, last_resort):
        self.game, self.last_resort = game, last_resort
        self.wary = game.avoid_attacks and (game.pathfinder or not last_resort)

    def is_watched(self, footing):
        """Whether standing up or opening a door here would provoke what it must avoid."""
        return self.game.pathfinder and self.wary and footing.threats

    def stand(self, memory, footing):
        able = self.game.standing_speed or self.game.name != "5e-2024"
        if memory.prone and footing.can_stand and able and not self.is_watched(footing):
            return Outcome(memory._replace(prone=False), self.game.standing_feet)
        return None

    def move(self, memory, footing, move):
        stretch = when_down(move.stretch) if memory.prone else move.stretch
        if move.rolls or stretch or move.rushed or not move.speed:
            return None
        if move.door and (move.door.state != "closed" or self.is_watched(footing)):
            return None
        if move.kind == "teleport" and not self.last_resort:
            return None
        if move.provokes and self.wary:
            short = self.game.with_diagonals(5, move.diagonals, odd=False)[0] <= 5
            if not (self.game.pathfinder and can_step(self.game, memory, move) and short):
                return None
        return take(self.game, memory, move)
