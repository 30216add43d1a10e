"""All that changes as the rounds go by, kept apart from the map."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridsim.rounds.doors import Numbers

UPPER_AIR = -1  # is opened as a door is, once a flier needs it: that too makes another graph


class Whereabouts(NamedTuple):
    """A node, in terms that outlast its graph: opening a door makes another."""

    cell: int
    altitude: int
    span: int
    arrives: bool  # False when hanging from an edge, or part way out of a squeeze
    twins: int  # nodes before it of which all that is true too


class Token(NamedTuple):
    """What a creature's next turn starts from."""

    spot: Whereabouts
    prone: bool = False
    heading: Whereabouts | None = (
        None  # the far end of a cliff or link that it is part way along...
    )
    pending: int = 0  # ...and the pieces left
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

    def snapshot(self) -> object:
        return (*self.tokens, *self.bodies.values(), self.opened, len(self.hidden))
