"""All that changes as the rounds go by, kept apart from the map."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridsim.graph.provoking import Place
from gridsim.rounds.doors import Numbers

UPPER_AIR = -1  # is opened as a door is, once a flier needs it: that too makes another graph


class Whereabouts(NamedTuple):
    """A node, in terms that outlast its graph: opening a door makes another."""

    cell: int
    altitude: int
    span: int
    arrives: bool  # False when hanging from an edge, or part way out of a squeeze
    ordinal: int = 0  # which, of the nodes of which all that is true


class Token(NamedTuple):
    """What a creature's next turn starts from."""

    spot: Whereabouts
    prone: bool = False
    # Part way along a cliff or a link: its far end, and the pieces left.
    heading: Whereabouts | None = None
    pending: int = 0
    displaced: bool = False  # a failed roll left it where it could not have stopped
    teleported: bool = False
    damage: float = 0.0  # chosen so far

    @property
    def is_settled(self) -> bool:
        """Whether it is somewhere that it could attack from."""
        return self.spot.arrives and not (self.pending or self.displaced)


class Body(NamedTuple):
    """A creature as the others meet it. A climber hangs over the foot of its cliff.

    It does not say whose it is, so what is worked out for one goblin serves the next.
    """

    figure: int  # the first creature that the others cannot tell from this one
    cell: int
    altitude: int
    span: int
    linked: bool = False  # it is inside a link, out of everyone's way, and will come out here
    reacts: bool = True  # it still has its reaction

    @property
    def place(self) -> Place:
        return self.cell, self.altitude, self.span

    @property
    def as_target(self) -> "Body":
        """The same whether or not it has reacted, which is nothing to one who attacks it."""
        return self if self.reacts else self._replace(reacts=True)


@dataclass
class Scene:
    """One run's. Creatures go by number, and one that is off the map has no body."""

    tokens: list[Token]
    bodies: dict[int, Body] = field(default_factory=dict)
    opened: Numbers = frozenset()
    jammed: Numbers = frozenset()
    hidden: set[int] = field(default_factory=set)  # until it moves or attacks
    sprung: set[int] = field(default_factory=set)  # the cells of traps

    def owners(self, body: Body) -> list[int]:
        """Only those that share a square can be more than one."""
        return [who for who, each in self.bodies.items() if each == body]

    def others(self, who: int) -> list[Body]:
        """Those that could be in its way."""
        return [body for each, body in self.bodies.items() if each != who and not body.linked]

    def snapshot(self) -> object:
        """Equal to an earlier one if play has come round to the same again."""
        return (*self.tokens, *self.bodies.values(), self.opened, len(self.hidden))
