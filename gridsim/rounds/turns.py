"""One turn of a policy, played with dice."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from gridsim.graph.network import GO_ON, Edge, choices_at
from gridsim.playing.policy import Branch, Policy
from gridsim.rounds.doors import Numbers
from gridsim.rounds.features import Features
from gridsim.rounds.mover import Mover
from gridsim.rounds.scene import Body, Token
from gridsim.rules.costing.moves import ATTACK, Kind
from gridsim.rules.dice.checks import Purpose
from gridsim.rules.falling import land
from gridsim.rules.outcomes import Effect
from gridsim.rules.turns.results import Result
from gridsim.search.best_play.tables import ATTACK_EFFORT, NEVER, UNSEEN
from gridsim.world.geometry import squares_between
from gridsim.world.map import Map
from gridsim.world.secrets.seeming import guise, is_trapped_door
from gridsim.world.squares import SQUARE_FEET, Square

_FALLING = {Purpose.JUMP: "misses a jump", Purpose.CLIMB: "slips from a climb"}


class Worth(NamedTuple):
    """What is still to come, as best play ranks it."""

    never: float = 0
    turns: float = 0
    damage: float = 0
    prone: float = 0
    legs: float = 0
    failures: float = 0
    effort: float = 0

    def is_as_soon_as(self, other: "Worth") -> bool:
        return (self.never, self.turns) <= (other.never, other.turns)


class Footprint(NamedTuple):
    """Seen from above, where a policy may take a creature's top left square."""

    cells: set[int]  # all that it may be in or over
    stirs: set[int]  # those where it may do what provokes an attack


class Hurt(NamedTuple):
    """One mishap."""

    kind: str
    what: str
    cell: int
    damage: float = 0


class PlayedAct(NamedTuple):
    """One choice of a policy, and what came of it."""

    position: int
    branch: Branch
    start: int  # nodes; the same if it goes nowhere
    end: int
    provokes: tuple[Body, ...]
    only_door: bool  # the turn's last action was on a door, and the step through is yet to come

    @property
    def door_gives(self) -> bool:
        piece, result = self.branch.piece, self.branch.result
        return bool(piece.door) and (not _stalls(result) if self.only_door else result.made)


class PlayedTurn(NamedTuple):
    """All that comes of one."""

    token: Token
    body: Body | None  # None once it is lost
    path: tuple[int, ...]  # the cells of its top left square
    cells: frozenset[int]  # all that it was in
    features: Numbers
    hurts: tuple[Hurt, ...]
    provoked: tuple[tuple[Body, int], ...]  # each enemy, and the cell where
    opened: Numbers
    jammed: Numbers
    done: bool  # it arrived, or attacked
    picks: tuple[int, ...]  # the branch taken at each roll
    onward: "TurnPolicy | None"  # for its next turn, if nothing changes

    @property
    def rolled(self) -> bool:
        return bool(self.picks)


class TurnPolicy:
    """A policy from the start of a turn. Each way that the turn can go is worked out once.

    It was made `among` some creatures, each with the edges that provoke it. One that is `blocked`
    only closes up behind them, and one that is `far` only gets some way towards its goal.
    One that is `simpler` stands in for best play, which was too much work.
    """

    def __init__(
        self,
        mover: Mover,
        policy: Policy,
        teleported: bool,
        among: Mapping[Body, set[Edge]],
        first: int = 0,
    ) -> None:
        self.mover, self.policy, self.first = mover, policy, first
        self.blocked = self.far = self.simpler = False
        self._teleported, self.among = teleported, among
        self._nodes = len(policy.graph.layout)  # in one copy of the graph: a teleport makes two
        self.worth = Worth._make(policy.worth[first, NEVER:UNSEEN].round(9).tolist())
        # By the branches taken so far: the turn, or the running chances of the next roll's.
        self._known: dict[tuple[int, ...], PlayedTurn | list[float]] = {}

    @property
    def is_safe(self) -> bool:
        """Whether no roll can fail, with no harm and no attack provoked."""
        return not (self.worth.failures or self.worth.damage) and self.worth.effort < ATTACK_EFFORT

    @property
    def destination(self) -> Square:
        """Where it ends if every roll passes."""
        return self.policy.square(self.policy.line(self.first)[-1])

    def played(self, die: Callable[[], float], features: Features, truth: Map) -> PlayedTurn:
        """`truth` is the map with its secrets."""
        picks: tuple[int, ...] = ()
        while True:
            if (known := self._known.get(picks)) is None:
                acts, chances = self.acts(picks)
                known = self._known[picks] = chances or self._turn(acts, picks, features, truth)
            if isinstance(known, PlayedTurn):
                return known
            picks += (bisect(known, die()),)

    def acts(self, picks: Sequence[int]) -> tuple[list[PlayedAct], list[float]]:
        """To the end of the turn; or else to the first roll past these, with its chances."""
        policy, number, left = self.policy, self.first, list(picks)
        acts: list[PlayedAct] = []
        while not policy.is_over[number]:
            branches = policy.branches(number)
            if len(branches) > 1 and not left:
                return acts, list(accumulate(each.chance for each in branches[:-1]))
            branch = branches[left.pop(0) if len(branches) > 1 else 0]
            acts.append(self._act(number, branch))
            if branch.turns:
                break
            number = branch.then
        return acts, []

    @cached_property
    def footprint(self) -> Footprint:
        graph = self.mover.alone.graph
        layout, plane = graph.layout, graph.layout.map.heights[0].size
        cells, stirs = set[int](), set[int]()
        for node, choice in self.policy.choices_from(self.first):
            node %= self._nodes
            cell = layout.place(node)[0] % plane
            cells.add(cell)
            if choice >= GO_ON:
                stirs.add(cell)
            if GO_ON < choice < choices_at(graph.network.rare, node):  # a teleport is past those
                end, move = graph.network.edge(node, choice)
                if (kind := graph.moves[move].kind) is Kind.CLIFF:
                    stirs.add(layout.place(end)[0] % plane)
                elif kind is Kind.JUMP:
                    over = squares_between(layout.squares(node)[0], layout.squares(end)[0])
                    stirs.update(layout.map.cell(square) % plane for square in over)
        return Footprint(cells | stirs, stirs)

    def _act(self, number: int, branch: Branch) -> PlayedAct:
        policy = self.policy
        start = end = policy.nodes[number] % self._nodes
        if edge := policy.edge(number):
            end = policy.graph.network.edge(*edge)[0] % self._nodes
        taken = policy.automaton.transitions[policy.transition.item(number)]
        opens = bool(taken.legs and branch.piece.door)
        stirs = taken.provokes and not _stalls(branch.result)
        provokes: tuple[Body, ...] = ()
        if (opens or stirs) and not policy.pending[number]:
            doing = start, policy.choice.item(number)
            provokes = tuple(body for body, edges in self.among.items() if doing in edges)
        return PlayedAct(number, branch, start, end, provokes, opens and not taken.state.action)

    def _turn(
        self, acts: list[PlayedAct], picks: tuple[int, ...], features: Features, truth: Map
    ) -> PlayedTurn:
        policy, mover = self.policy, self.mover
        layout, number = policy.graph.layout, self.first
        nodes, hurts = [policy.nodes[number] % self._nodes], list[Hurt]()
        used, opened, jammed, provoked = set[int](), set[int](), set[int](), dict[Body, int]()
        unaware = mover.map is not mover.planner.map  # of some secret, which may be a trap
        lost = attacked = cut_short = False
        for act in acts:
            branch, piece, result = act.branch, act.branch.piece, act.branch.result
            for enemy in act.provokes:
                provoked.setdefault(enemy, layout.place(act.start)[0])
            if doors := mover.doors_passed(act.start, act.end):
                if act.door_gives:
                    opened.update(doors)
                if result.outcome.effect is Effect.JAM:
                    jammed.update(doors)
            if cut_short := act.only_door:
                break
            lost, attacked = branch.landing.lost, attacked or piece == ATTACK
            if not lost:
                number = branch.then
            if act.start != act.end and not _stalls(result):
                used |= features.on_edge(piece.kind, layout, act.start, act.end)
                used.update(doors if result.made else ())
            if (node := policy.nodes[number] % self._nodes) != nodes[-1]:
                nodes.append(node)
                if unaware and piece.kind is not Kind.FLY:
                    hurts += _traps(mover, truth, layout.squares(node))
            if result.failed or piece.damage:
                hurts += _hurts(policy, act, node)

        token = mover.token(policy.position(number), policy.is_prone(number), self._teleported)
        path = tuple(cell for cell, _ in groupby(layout.place(node)[0] for node in nodes))
        filled = layout.cells_under(np.array(nodes))[0].tolist() if layout.span > 1 else path
        # One made among creatures is not kept, since they will have moved.
        is_spent = lost or cut_short or policy.is_over[number] or self.among or self.far
        falls_short = lost or self.blocked or self.far
        return PlayedTurn(
            token,
            body=None if lost else mover.body(token),
            path=path,
            cells=frozenset(filled),
            features=frozenset(used),
            hurts=tuple(hurts),
            provoked=tuple(provoked.items()),
            opened=frozenset(opened),
            jammed=frozenset(jammed),
            done=not falls_short and (attacked or policy.has_arrived(number)),
            picks=picks,
            onward=None if is_spent else TurnPolicy(mover, policy, self._teleported, {}, number),
        )


def _stalls(result: Result) -> bool:
    """Whether it fails a roll that comes before it has stirred."""
    return bool(result.failed and result.failed.purpose in (Purpose.RUSH, Purpose.FORCE))


def _hurts(policy: Policy, act: PlayedAct, node: int) -> Iterator[Hurt]:
    """Of an act that leaves the creature at this node."""
    layout, branch = policy.graph.layout, act.branch
    piece, result, landing = branch.piece, branch.result, branch.landing
    cell, before = layout.place(node)[0], layout.place(act.start)[0]
    if result.made and piece.fall.average:
        yield Hurt("fall", "drops down", cell, piece.expected_damage)
    elif result.made and piece.damage:
        terrains = map(layout.map.terrain_at, layout.squares(act.end))
        name = next((each.name for each in terrains if each.damage), "hazard")
        yield Hurt("hazard", f"enters the {name}", cell, piece.expected_damage)
    if not result.failed or landing.hanging:
        return
    doing = _FALLING.get(result.failed.purpose, "overbalances")
    if landing.lost:
        yield Hurt("lost", f"{doing} and falls out of sight", before)
    elif result.falls and (branch.fallen or 0) >= SQUARE_FEET:
        yield Hurt("fall", f"{doing} and falls", cell, landing.damage)
    elif landing.damage:
        yield Hurt("hazard", "falls short into a hazard", cell, landing.damage)
    elif policy.is_prone(branch.then) and not policy.is_prone(act.position):
        how = " on a rush" if result.failed.purpose is Purpose.RUSH else ""
        yield Hurt("prone", f"falls prone{how}", cell)


def _traps(mover: Mover, truth: Map, squares: Sequence[Square]) -> Iterator[Hurt]:
    """Those that it walks onto unawares. They hurt, but play goes on as over the ground it saw."""
    for square in squares:
        terrain = truth.terrain_at(square)
        if (guise(terrain) and not terrain.door) or is_trapped_door(terrain):
            if mover.map.terrain_at(square) == terrain:
                continue
            feet = mover.map.height_at(square) - truth.height_at(square)
            landings = land(mover.rules, mover.creature, max(0, feet), terrain)
            damage = sum(each.chance * each.damage for each in landings)
            yield Hurt("trap", f"walks onto the {terrain.name}", truth.cell(square), damage)
