"""`Pathfinder`'s keywords, for whatever passes them on. It alone has their defaults and checks."""

from typing import TypedDict


class Ruling(TypedDict, total=False):
    """All but `rules`, which callers also take by position or in pairs."""

    diagonals: str | None
    jumps: str | None
    actions: int | None
    damage: float
    avoid_attacks: bool
    secret_doors: bool | None


KEYWORDS = ("rules", *Ruling.__annotations__)
