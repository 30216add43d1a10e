"""What `--players` does to a command: it is asked about the players' map, and no other."""

from contextlib import suppress
from typing import NamedTuple

from gridsim.base.errors import LimitError, MapError, QueryError, SquareError
from gridsim.base.words import did_you_mean
from gridsim.cli.flags import Given
from gridsim.cli.opening import Asked, warn_of, with_typed_areas
from gridsim.cli.output import warn
from gridsim.formats.loading import load_map, with_party
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.players import handout, without_secrets
from gridsim.world.sides import is_on, players_side
from gridsim.world.squares import Square, split_square_name


class View(NamedTuple):
    """The players' map, and the places on it that only the GM has a name for."""

    map: Map
    unnamed: dict[str, Square]

    def where(self, name: str) -> str:
        """A name that the GM typed, as the players' map has it."""
        folded = name.strip().casefold()
        if folded in self.unnamed:
            return self.map.name(self.unnamed[folded])
        names = [*self.map.places, *(each.name for each in self.map.creatures), *self.map.sides]
        if split_square_name(name) or folded in map(str.casefold, names):
            return name
        # The same words whether or not there is such a thing, or they would tell.
        raise QueryError(
            f"--players hides {name}, if the map has it.{did_you_mean(name, names)} "
            "Name a square, or a creature of the players'."
        )


def players_view(
    map_name: str, opening: Given, ruling: Given, question: Asked | None = None
) -> View:
    """Open a map as the players know it."""
    if ruling.get("secret_doors"):
        raise QueryError(
            "--players takes the secrets out, so there are none for --secret-doors. Mark those "
            'that they have found "known" in the map.'
        )
    options = dict(opening)
    party, areas = options.pop("party", None), options.pop("area", ())
    try:
        whole = load_map(map_name, rules=ruling.get("rules"), **options)
    except (MapError, LimitError):
        raise MapError(
            f"{map_name} has something to mend, and telling it might give a secret away. To read "
            "it, leave out --players."
        ) from None
    whole = with_typed_areas(whole, areas, ruling.get("rules"))
    side = players_side(whole, question and _mover(whole, question))
    bare = without_secrets(whole, side, _square(whole, question.start) if question else None)
    asked = (question.creature or question.start).strip() if question else ""
    moving = [
        each.name
        for each in bare.creatures
        if asked and (each is bare.find_creature(asked) or is_on(each, asked))
    ]
    shown = handout(bare, side, moving)
    if party is not None:  # late, as its errors and queries name creatures
        unseen = [each.name for each in whole.creatures if not shown.find_creature(each.name)]
        shown = with_party(shown, party, rules=ruling.get("rules"), ignoring=unseen)
    warn_of(shown)
    shown = handout(shown, side, moving)  # the file may give an enemy's figures
    if side is None and bare.creatures:
        warn('No side is known to be the players\'. To show one, add "players: SIDE" to [map].')
    unnamed = {name.casefold(): at for name, at in bare.places.items() if name not in shown.places}
    return View(shown, unnamed)


def _mover(map: Map, question: Asked) -> Creature | None:
    """Someone of the mover's side, if the question has one that is no secret."""
    name = (question.creature or question.start).strip()
    if (named := map.find_creature(name)) and not named.secret:
        return named
    side = (each for each in map.creatures if name and is_on(each, name) and not each.secret)
    return next(side, None if question.side is None else Creature(side=question.side))


def _square(map: Map, where: str) -> Square | None:
    secret = (name.casefold() for name in map.secret_places)
    if not map.find_creature(where) and where.strip().casefold() not in secret:
        with suppress(SquareError):  # which is raised again, of the players' map
            return map.locate(where)
    return None
