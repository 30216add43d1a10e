"""What the answers about a map have in common."""

from typing import TYPE_CHECKING

from gridsim.base.shown import Pictured
from gridsim.base.tabular import Tabular
from gridsim.world.creature import Creature, not_modelled
from gridsim.world.map import Map


class Answer(Pictured, Tabular):
    """Words, plain data, a table, or in a notebook a picture."""

    if TYPE_CHECKING:  # a real property would keep a dataclass from having it as a field

        @property
        def map(self) -> Map: ...

    @property
    def text(self) -> str:
        """The answer in words. Printing it adds any secrets, and its caveats."""
        return repr(self)

    @property
    def secrets(self) -> tuple[str, ...]:
        """What it owes to a secret, and the traps that it meets unawares."""
        return ()

    @property
    def untold(self) -> list[str]:
        """The `secrets` that its `text` leaves out."""
        text = self.text
        return [line for line in self.secrets if line not in text]

    @property
    def movers(self) -> tuple[Creature, ...]:
        """Whom it is about."""
        return ()

    @property
    def caveats(self) -> tuple[str, ...]:
        """Those of its map, and the movers' traits that are not modelled."""
        return (*self.map.caveats, *not_modelled(self.movers))

    def __str__(self) -> str:
        return "\n".join((self.text, *self.untold, *self.caveats))


def tidy(feet: float) -> float:
    """Whole numbers as integers, so that they print without a point."""
    return int(feet) if feet == int(feet) else float(feet)


def risk_of(chance: float) -> float:
    """A risk that allows this chance, whichever way it has been rounded."""
    return min(1, (1 - chance) * (1 + 1e-9))


def secret_fields(secrets: tuple[str, ...]) -> dict[str, list[str]]:
    """For an answer's plain data. With none there is no field, which would make players wonder."""
    return {"secrets": list(secrets)} if secrets else {}
