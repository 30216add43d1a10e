"""Watch everyone move, and check each turn against the plain solver's rules.

`python -m tests.brute.referee FIRST COUNT` watches the scenes of so many seeds.
"""

import sys
from dataclasses import replace
from itertools import chain
from random import Random

from gridsim import Creature, SquareError, parse_map
from gridsim.rounds.aims import WAITING, Aim, Intent, on_the_map, own_aim
from gridsim.rounds.cast import Cast
from gridsim.rounds.choosing import Chooser
from gridsim.rounds.mover import standing
from gridsim.rounds.running import Run
from gridsim.world.squares import Square
from tests.brute.board import Spot
from tests.brute.expectimax.play import LOST, Play, Position
from tests.brute.move import Partway
from tests.brute.scenes import FEATURES, name, random_scene
from tests.brute.solver import Solver
from tests.brute.turns import Memory

SHAPES = ((1, 12), (2, 9), (3, 7), (4, 5))
CROWDED = ((3, 7), (4, 6))
HEADROOM = 30  # feet, so that the plain solver's sky is no lower than the engine's


def random_fight(seed):
    """A map whose creatures have aims, and the ruling for both solvers.

    Of every three, one has a few copies of its creatures, and one a crowd of them.
    """
    dice = Random(seed)
    features = dice.sample([each for each in FEATURES if each != "waypoints"], dice.randint(2, 7))
    copies = (0, 3, 10)[seed % 3]
    scene = random_scene(seed, [*features, "creatures"], shapes=CROWDED if copies > 3 else SHAPES)
    map, creatures = parse_map(scene.text()), []
    me = Creature(name="Me", at=Square(*scene.start), **scene.creature)
    goal = name(scene.goal if isinstance(scene.goal, tuple) else scene.start)
    for each in (me, *map.creatures):
        aim = dice.choice(({}, {}, {}, {"go": goal}, {"go": goal}, {"range": 15}, {"enters": 2}))
        speed = {"speed": dice.choice((10, 20, 30)), "athletics": 4} if each is not me else {}
        creatures.append(replace(each, **aim, **speed))
    scene.finder["secret_doors"] = True
    add_copies(map, creatures, copies, dice)
    return replace(map, creatures=tuple(creatures)), scene


def add_copies(map, creatures, count, dice):
    """On plain ground, as many as find room. Some differ in a key that is not about movement."""
    rows, columns = map.shape
    squares = [Square(row, column) for row in range(rows) for column in range(columns)]
    free = {at for at in squares if map.terrain_at(at).symbol in ".:"}
    free -= {at for each in creatures for at in each.squares}
    originals, most = list(creatures), len(creatures) + count
    for at in dice.sample(squares, len(squares)):
        quirk = dice.choice(({}, {}, {}, {"melee": True}, {"reacted": True}, {"secret": True}))
        copy = replace(dice.choice(originals), name=f"Copy {len(creatures)}", at=at, **quirk)
        if len(creatures) < most and free.issuperset(copy.squares):
            free.difference_update(copy.squares)
            creatures.append(copy)


class Referee:
    """Keeps its own account of where everyone may be, by the plain solver's positions."""

    def __init__(self, cast, ruling):
        self.cast, self.ruling, self.positions = cast, ruling, {}

    def check(self, taken, bodies, token, opened):
        """`bodies`, `token` and `opened` are as they were before the turn."""
        cast, who = self.cast, taken.who
        others = [self.standing(each, body) for each, body in bodies.items() if not body.linked]
        me = cast.creatures[who]
        me = replace(me, altitude=HEADROOM * bool(me.fly_speed))
        map = replace(cast.doors.left_open(opened), creatures=tuple(others))
        solver = Solver(map, me, **self.ruling)
        play = Play(solver, "A1", dash=not solver.game.pathfinder)
        play.turn = solver.turn(not solver.game.pathfinder, bool(cast.aims[who].targets))
        play.is_goal = lambda place: False
        first = Position(self.spot(solver.board, token.spot), Memory(prone=token.prone))
        starts = {self.start(solver, last, token) for last in self.positions.get(who, [first])}
        if taken.turn:
            ends = (end for start in starts for end in self.endings(play, start, taken))
            self.positions[who] = [end[0] for end in ends if self.fits(play, end, taken)]
            assert self.positions[who], "No turn by the rulings ends so."
        elif taken.attack and not taken.attack.ranged:
            assert any(self.reaches(play, each.place, taken.attack) for each in starts)

    def start(self, solver, last, token):
        board, spot, place = solver.board, self.spot(solver.board, token.spot), last.place
        place = place._replace(ajar=None) if isinstance(place, Spot) else place
        # What is left of a cliff is priced again, among those who are there now.
        if token.pending and token.spot.arrives and token.heading.arrives:
            end, ways = self.spot(board, token.heading), solver.moves(spot)
            pieces = (each for move in ways if move.end == end for each in partways(move))
            place = next((each for each in pieces if left(each) == token.pending), Partway(()))
        memory = Memory(last.memory.prone, last.memory.teleported)
        return Position(place, memory, harm=last.harm, stranded=not board.can_stop(place))

    def spot(self, board, spot):
        ground = Spot(*self.cast.map.squares_at([spot.cell])[0], spot.span)
        level = board.height(ground) == spot.altitude
        return ground if level else ground._replace(altitude=spot.altitude)

    def endings(self, play, start, taken):
        """Each position at the end of the turn's path, with whom it has provoked on the way."""
        path = self.cast.map.squares_at(taken.turn.path)
        seen, todo = set(), [(start, 0, frozenset())]
        while todo:
            position, gone, provoked = todo.pop()
            if gone == len(path) - 1:
                yield position, provoked, False
            for choice in play.choices(position):
                threats = provoked | provokes(play, position, choice)
                for branch in choice.branches:
                    if branch.upsets and not taken.turn.rolled and len(choice.branches) > 1:
                        continue
                    for there in self.along(path, gone, branch.to):
                        if branch.to == LOST or branch.ends_turn:
                            yield from [(branch.to, threats, True)] * (there == len(path) - 1)
                        elif (state := (branch.to, there, threats)) not in seen:
                            seen.add(state)
                            todo.append(state)

    @staticmethod
    def along(path, gone, position):
        """How far along the path it may now be."""
        ahead = range(gone, min(gone + 2, len(path)))
        if position == LOST or isinstance(position.place, Partway):
            return ahead
        return [index for index in ahead if path[index] == position.place.square]

    def fits(self, play, end, taken):
        (position, provoked, is_over), turn = end, taken.turn
        names = {self.cast.creatures[enemy].name for enemy in chain(*taken.provoked.values())}
        if position == LOST or turn.body is None:
            return position == LOST and turn.body is None
        token, place, memory = turn.token, position.place, position.memory
        if (memory.prone, memory.teleported, provoked) != (token.prone, token.teleported, names):
            return False
        if isinstance(place, Partway):
            return left(place) == token.pending or not (token.spot.arrives or token.pending)
        if token.pending or not (position.stranded or play.board.can_stop(place)):
            return False
        if not place.crossing and place._replace(ajar=None) != self.spot(play.board, token.spot):
            return False
        if not taken.attack:
            return True
        if not (taken.attack.ranged or self.reaches(play, place, taken.attack)):
            return False
        if self.cast.aims[taken.who].intent is Intent.CATCH:
            return True
        if play.game.pathfinder:
            return not is_over and position.actions < play.game.actions
        return not (is_over or memory.action_used or play.turn.dashes_by_action(memory))

    def reaches(self, play, place, attack):
        return play.board.can_reach(place, self.standing(attack.whom, attack.body))

    def standing(self, who, body):
        """With all its keys, and not only those that the engine takes to matter."""
        return standing(self.cast.map, self.cast.creatures[who], body)


def partways(move):
    while isinstance(move.to, Partway):
        yield move.to
        move = move.to.moves[0]


def left(place):
    """The pieces still to go."""
    return 1 + len(list(partways(place.moves[0]))) if place.moves else 0


def provokes(play, position, choice):
    if isinstance(choice.what, str):
        watched = play.game.pathfinder and choice.what in ("stand", "open")
        return play.board.footing(position.place).threats if watched else frozenset()
    if play.game.pathfinder and choice.what.kind == "door":
        return play.board.footing(position.place).threats
    made = next((each.to for each in choice.branches if not each.upsets), position)
    stepping = made.memory.doing and made.memory.doing[0] == "Step"
    return frozenset() if stepping or position.memory.disengaged else choice.what.provokes


def watch(seed, runs=2, rounds=3):
    """The turns that were checked; none if someone cannot stand where the scene put it."""
    map, scene = random_fight(seed)
    creatures = on_the_map(map)
    aims = [own_aim(map, creatures, each) for each in creatures]
    if seed % 4 == 3:  # the first flees from its enemies
        chasing = Aim(Intent.CATCH, (0,))
        aims = [chasing if each.opposes(creatures[0]) else WAITING for each in creatures]
        aims[0] = Aim(Intent.FLEE, place=Square(*scene.start))
    try:
        cast = Cast(map, creatures, aims, True, scene.engine_choices())
    except SquareError:
        return []
    chooser, checked = Chooser(cast), []
    for number in range(runs):
        run, referee = Run(cast, chooser, seed, number, None), Referee(cast, scene.finder)
        choose, before = chooser.choice, []

        def noting(now, who, last, choose=choose, before=before):
            before[:] = dict(now.bodies), now.tokens[who], now.opened
            return choose(now, who, last)

        chooser.choice = noting
        for taken in run.turns(rounds):
            try:
                referee.check(taken, *before)
            except AssertionError as error:
                error.add_note(f"Seed {seed}: {map.to_text()}{scene.finder}\n{before}\n{taken}")
                raise
            checked.append(taken)
        chooser.choice = choose
    return checked


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    turns = [taken for seed in range(first, first + count) for taken in watch(seed)]
    print(f"{len(turns)} turns, {sum(bool(each.turn) for each in turns)} with a move: all legal.")
