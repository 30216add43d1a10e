"""A way to play: what is chosen at each position that the dice can lead to."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask
from gridsim.graph.falls import BOTTOMLESS
from gridsim.graph.network import GO_ON, REST, Edge
from gridsim.rules.costing.moves import Move
from gridsim.rules.falling import FallEnding
from gridsim.rules.turns.results import Result
from gridsim.search.best_play.explore import START
from gridsim.search.best_play.resolve import position_at
from gridsim.search.best_play.solver import Solver
from gridsim.search.best_play.tables import NEVER, PRONE, TURNS, Memory
from gridsim.search.position import Position
from gridsim.world.squares import Square

# Given the amounts at some positions, and those positions, shares them out among their outcomes.
Split = Callable[[Floats, Ints], Any]

_NEGLIGIBLE = 1e-14
_LISTED = [Position._fields.index(field) for field in ("node", "pending", "choice")]


class Branch(NamedTuple):
    """One outcome of the choice at a position."""

    chance: float
    then: int  # the position that it leads to
    turns: int  # that it brings to an end
    piece: Move
    result: Result
    landing: FallEnding  # of a fall that comes of a failure...
    fallen: int | None  # ...and its feet; None in a bottomless chasm
    slot: int  # its column in the policy's tables


class Arrivals(NamedTuple):
    """What has happened by the end of a turn."""

    arrived: float  # in that turn
    prone: float  # of those
    playing: float  # still


class Policy:
    """Positions are numbered from the start's 0. Tables are [position, outcome], filled last."""

    def __init__(self, solver: Solver, memory: Memory) -> None:
        self.graph, self.automaton, self._falls = solver.graph, solver.automaton, solver.falls
        choices, outcomes = memory.choices, memory.outcomes
        numbers = _numbered(memory)
        met = np.array(list(numbers))
        self.worth, self._rows = memory.worth[met], memory.rows[met]
        # Lists, as they are read one by one. `_begun` is the choice of the cliff or link it is on.
        columns: list[list[int]] = self._rows[:, _LISTED].T.astype(np.intp).tolist()
        self.nodes, self.pending, self._begun = columns

        chosen = memory.positions["best"][met].astype(np.intp)
        self.choice, self.transition = choices["choice"][chosen], choices["transition"][chosen]
        self.is_over = chosen == 0

        # Each row of a table ends with the outcomes of its position's choice.
        begins, ends = (choices["first"][chosen + each].astype(np.intp) for each in (0, 1))
        slots = ends[:, None] + np.arange(-max(1, (ends - begins).max()), 0)
        real = slots >= begins[:, None]
        table = outcomes[slots * real]  # outcome 0 is all zeros
        self.chance, self._result = table["chance"], table["result"]
        self._fall, self._landing = table["fall"], table["landing"]
        self._then = np.zeros(table.shape, np.intp)
        self._then[real] = [numbers[each] for each in table["position"][real].tolist()]
        self._turns = solver.game.results.costs[:, TURNS]
        self._feet = solver.falls.table.falls["feet"]
        self._first_result = solver.game.results.first

    def position(self, number: int) -> Position:
        return position_at(self._rows.data, number)

    def square(self, number: int) -> Square:
        layout = self.graph.layout
        return layout.squares(self.nodes[number] % len(layout))[0]

    def is_prone(self, number: int) -> bool:
        return self.automaton.states[self.position(number).state].prone

    def edge(self, number: int) -> Edge | None:
        """The one that it sets out on here, or goes on along; None if it stays where it is."""
        choice = self.choice.item(number)
        if self.is_over[number] or choice < GO_ON:
            return None
        if self.pending[number]:
            return self.nodes[number], self._begun[number]
        return (self.nodes[number], choice) if choice > GO_ON else None

    def choices_from(self, number: int) -> set[tuple[int, int]]:
        """The node and the choice of each position that this one can lead to, itself included.

        On a cliff or a link, the choice is the one that began it.
        """
        met = list(range(len(self.nodes)))
        if number:
            met, seen = [number], {number}
            for each in met:  # which grows as new ones are met
                fresh = set(self._then[each, self.chance[each] > 0].tolist()) - seen
                met += fresh
                seen |= fresh
        choices = np.where(self.is_over, REST, self.choice).tolist()
        return {(self.nodes[n], self._begun[n] if self.pending[n] else choices[n]) for n in met}

    def has_arrived(self, number: int) -> bool:
        return bool(self.is_over[number] and not self.worth[number, NEVER])

    def branches(self, number: int) -> list[Branch]:
        """Best first."""
        automaton, transition = self.automaton, self.transition.item(number)
        piece = automaton.pieces[automaton.piece_of.item(transition)]
        branches = []
        for slot, chance in enumerate(self.chance[number].tolist()):
            if not chance:
                continue
            result = self._result.item(number, slot)
            feet = self._feet.item(self._fall.item(number, slot))
            branch = Branch(
                chance,
                self._then.item(number, slot),
                int(self._turns.item(result)),
                piece,
                automaton.results[transition][result - self._first_result.item(transition)],
                self._falls.landings[self._landing.item(number, slot)],
                None if feet == BOTTOMLESS else feet,
                slot,
            )
            branches.append(branch)
        return branches

    def line(self, number: int = 0) -> list[int]:
        """The positions from this one on while every roll passes, as plainly as it can.

        It stops short of any that it has been at: there the policy is waiting for a roll to fail.
        """
        line = {number: None}
        while not self.is_over[number]:
            number = [each.then for each in self.branches(number) if not each.result.failed][-1]
            if number in line:
                break
            line[number] = None
        return list(line)

    def chances(self, most_turns: int, counted: Mask | bool = True) -> list[float]:
        """Of arriving in each turn by the outcomes `counted`, until next to nothing is left."""
        chances, table = [], self.chance * counted
        turns = self.turn_by_turn(1, lambda amounts, at: amounts[:, None] * table[at])
        for arrived, _, playing in turns:
            chances.append(float(arrived))
            if playing < _NEGLIGIBLE or len(chances) >= most_turns:
                break
        return chances

    def turn_by_turn(
        self, amount: float, split: Split, taken: Ints | None = None
    ) -> Iterator[Arrivals]:
        """Send so much down every branch, from turn 1 on. `taken` adds up what takes each."""
        size = len(self.worth)
        arrives = self.is_over & (self.worth[:, NEVER] == 0)
        # One that arrives as its turn ends is met at the beginning of the next.
        early = arrives & (self.worth[:, TURNS] == 0) & (np.arange(size) > 0)
        turns = self._turns[self._result] - early[self._then] if len(self._turns) else self._then
        # What is at each position, [turns from now, position]; and where in that each outcome goes.
        onward = np.maximum(turns, 0).astype(np.intp) * size + self._then
        ahead = np.zeros((int(onward.max()) // size + 2, size))
        ahead[0, 0] = amount
        while True:
            there = np.zeros(size)
            while len(active := np.flatnonzero(ahead[0])):
                over = self.is_over[active]
                there[active[over]] += ahead[0, active[over]]
                active = active[~over]
                shares = split(ahead[0, active], active)
                ahead[0] = 0
                sent = np.bincount(onward[active].ravel(), shares.ravel(), ahead.size)
                ahead += sent.reshape(ahead.shape)
                if taken is not None:
                    taken[active] += shares
            there *= arrives
            ahead = np.roll(ahead, -1, axis=0)
            yield Arrivals(there.sum(), there @ self.worth[:, PRONE], ahead.sum())


def _numbered(memory: Memory) -> dict[int, int]:
    """The search's positions that best play can lead to, each with its number in a policy."""
    best, first = memory.positions["best"], memory.choices["first"]
    then = memory.outcomes["position"]
    order, numbers = [START], {START: 0}
    for position in order:  # which grows as new ones are met
        choice = best.item(position)
        for each in then[first.item(choice) : first.item(choice + 1)].tolist():
            if each not in numbers:
                numbers[each] = len(order)
                order.append(each)
    return numbers
