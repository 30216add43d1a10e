"""The best squares for one creature to end its move on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, groupby
from operator import add
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.words import counted, few, listed
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.route import dashes_in_words
from gridsim.planning.planner import Planner
from gridsim.rules.costing.creatures import attack_name
from gridsim.rules.sets.schema import RuleSet
from gridsim.tactics.attacks import can_shoot
from gridsim.tactics.covering import degrees
from gridsim.tactics.danger import Enemy
from gridsim.tactics.moves import Effort, Moves
from gridsim.tactics.screens import CoverDegree
from gridsim.world.creature import SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.sight.lines import has_line
from gridsim.world.sight.obstacles import LineOf
from gridsim.world.sight.spaces import Spaces, space_of

MOST_SPOTS = 5  # that are told in words, and marked in pictures


class Spot(NamedTuple):
    """A square that it can get to this turn. The lists are of enemies' names."""

    square: str
    strikes: tuple[str, ...]  # those that it can attack from there, this turn
    shoots: tuple[str, ...]
    melee: tuple[str, ...]  # those that can attack it there, next turn
    ranged: tuple[str, ...]
    cover: str  # the least that it has from those who can shoot it, or else from any, as they stand
    feet: float
    altitude: int  # above the ground
    dash: bool
    teleport: bool
    provokes: int  # opportunity attacks on the way
    text: str

    def to_dict(self) -> dict[str, Any]:
        fields = self._asdict().items()
        return {key: list(value) if isinstance(value, tuple) else value for key, value in fields}


class _Exposure(NamedTuple):
    """What the enemies can do to it at each of its places."""

    melee: Mask  # [enemy, place]
    ranged: Mask
    cover: Ints
    seen: Mask


def best_spots(planner: Planner, enemies: Sequence[Enemy], dash: bool) -> tuple[Spot, ...]:
    """Those from which it can attack, then by fewest threats, then by best cover.

    Ties go to fewer threats in melee, fewer attacks provoked, and the shorter move.
    """
    moves = Moves(planner, armed=False, dash=dash)
    foes = [each for each in planner.others if planner.creature.opposes(each)]
    melee, ranged, cover, seen = _exposure(planner, enemies, moves)
    (strikes, shoots), effort = _attacks(planner, foes, moves)

    cells, harmless = moves.places.cell, ~(strikes | shoots).any(axis=0)
    merit = harmless, (melee | ranged).sum(axis=0), -cover, melee.sum(axis=0)
    ranked = np.lexsort((*merit, effort.attacks, effort.teleports, effort.feet, cells)[::-1])
    ranked = ranked[np.sort(np.unique(cells[ranked], return_index=True)[1])]  # one to a square

    def names(creatures: Sequence[Creature], chosen: Mask) -> list[tuple[str, ...]]:
        every = [each.name for each in creatures]
        return [tuple(compress(every, row)) for row in chosen.T[ranked].tolist()]

    attackers = [each.creature for each in enemies]
    provokes = effort.attacks * (not planner.avoid_attacks)
    figures = moves.heights, effort.dashes > 0, effort.teleports > 0, provokes
    columns = (
        planner.known.names_at(cells[ranked]),
        names(foes, strikes),
        names(foes, shoots),
        names(attackers, melee),
        names(attackers, ranged),
        [planner.rules.cover.names[degree] for degree in cover[ranked]],
        [tidy(each) for each in effort.feet[ranked].tolist()],
        *(each[ranked].tolist() for each in figures),
    )
    spots = (Spot._make((*row, "")) for row in zip(*columns, strict=True))
    untold = (each[ranked].tolist() for each in (effort.dashes, effort.attacks, effort.opens, seen))
    return tuple(
        spot._replace(
            text=f"{spot.square}{_how(spot, planner, dashes, attacks)}: "
            f"{_why(spot, planner.rules, opens, in_sight)}."
        )
        for spot, dashes, attacks, opens, in_sight in zip(spots, *untold, strict=True)
    )


def advice(spots: Sequence[Spot], melee: Sequence[str], ranged: Sequence[str]) -> list[str]:
    """The best few, with those that are alike on one line; and the safest, if it is not one.

    `melee` and `ranged` are the enemies who threaten it where it stands.
    """
    best, lines = spots[:MOST_SPOTS], []
    now = last = {*melee}, {*ranged} - {*melee}

    def briefly(spot: Spot) -> str:
        """Enemies who were just named are not named again."""
        nonlocal last
        before, last = last, ({*spot.melee}, {*spot.ranged} - {*spot.melee})
        gains, but, _ = _parts(spot)[1].partition(", but ")
        if but and last in (now, before):
            return f"{gains}, under the same threats{' as now' * (last == now)}."
        return _parts(spot)[1]

    for _, alike in groupby(best, lambda spot: _parts(spot)[1]):
        first, *others = alike
        squares, hows = zip(*((e.square, _parts(e)[0]) for e in (first, *others)), strict=True)
        if len(set(hows)) == 1:
            lines.append(f"{listed(squares, 'or')}{hows[0]}: {briefly(first)}")
        else:
            lines.append(f"{listed(map(add, squares, hows), 'or')}: {briefly(first)}")
    safest = min(spots, key=lambda spot: (len({*spot.melee, *spot.ranged}), len(spot.melee)))
    if safest not in best and not (safest.strikes or safest.shoots):
        where = safest.square + _parts(safest)[0]
        lines.append(f"Safer, with no attack, is {where}: {briefly(safest)}")
    return lines


def _parts(spot: Spot) -> list[str]:
    """Of its text, how it gets there and why it should."""
    return spot.text.removeprefix(spot.square).split(": ", 1)


def _exposure(planner: Planner, enemies: Sequence[Enemy], moves: Moves) -> _Exposure:
    me, count = planner.creature, len(moves.nodes)
    enemies = [enemy.reaching(int(moves.heights.max(initial=0))) for enemy in enemies]
    melee, ranged = np.zeros((2, len(enemies), count), bool)
    cover, seen = np.zeros(count, int), np.zeros(count, bool)
    for some, spaces in moves.by_size():
        size = me.size if spaces.span == me.span else SIZES[SIZES.index(me.size) - 1]
        for index, enemy in enumerate(enemies):
            danger = enemy.threatens(replace(me, size=size), spaces)
            melee[index, some[danger.melee]] = ranged[index, some[danger.ranged]] = True
        cover[some] = _least_cover(planner, enemies, spaces, ranged[:, some])
        safe = np.flatnonzero(~(melee | ranged)[:, some].any(axis=0))
        seen[some] = _seen(planner.known, enemies, spaces, safe)
    return _Exposure(melee, ranged, cover, seen)


def _attacks(planner: Planner, foes: Sequence[Creature], moves: Moves) -> tuple[Mask, Effort]:
    """Whom it can attack, indexed [strikes or shoots, foe, place]; and what it takes to get there.

    To attack, it must come by a way that keeps its action. It takes the one that does most.
    """
    map, me, armed = planner.known, planner.creature, Moves(planner, armed=True)
    could = np.zeros((2, len(foes), len(armed.nodes)), bool)
    for some, spaces in () if me.incapacitated else armed.by_size():
        for index, foe in enumerate(foes):
            could[0, index, some[armed.blows(some, spaces, space_of(map, foe))[0]]] = True
            could[1, index, some] = can_shoot(map, planner.rules, me, spaces, foe)

    best, places = np.lexsort(-could.sum(axis=1)[::-1]), armed.among(moves)
    best = best[could[..., best].any(axis=(0, 1)) & (places[best] >= 0)]
    places, firsts = np.unique(places[best], return_index=True)
    found = np.zeros((2, len(foes), len(moves.nodes)), bool)
    found[..., places] = could[..., best[firsts]]
    effort = moves.effort_to(np.arange(len(moves.nodes)))
    for column, attacking in zip(effort, armed.effort_to(best[firsts]), strict=True):
        column[places] = attacking
    return found, effort


def _seen(map: Map, enemies: Sequence[Enemy], spaces: Spaces, safe: Ints) -> Mask:
    """By any enemy, from where it stands. Only the `safe` places are tried."""
    unseen = safe if enemies else safe[:0]
    for enemy in enemies:
        ends = space_of(map, enemy.creature), spaces.take(unseen)
        unseen = unseen[~has_line(map, LineOf.SIGHT, *ends)]
    return ~np.isin(np.arange(len(spaces.cells)), unseen)


def _least_cover(planner: Planner, enemies: Sequence[Enemy], spaces: Spaces, ranged: Mask) -> Ints:
    map = planner.known
    least = np.full(len(spaces.cells), CoverDegree.TOTAL if enemies else CoverDegree.NONE)
    for enemy, counts in zip(enemies, ranged | ~ranged.any(axis=0), strict=True):
        if len(some := np.flatnonzero(counts & (least > CoverDegree.NONE))):
            size = max(enemy.creature.size, planner.creature.size, key=SIZES.index)
            ends = space_of(map, enemy.creature), spaces.take(some)
            found = degrees(map, planner.rules, *ends, planner.others, size)
            least[some] = np.minimum(least[some], found)
    return least


def _how(spot: Spot, planner: Planner, dashes: int, attacks: int) -> str:
    """As in " (10 ft up and with a Dash)", if there is anything to say."""
    me, disengages = planner.creature, planner.avoid_attacks and attacks > 0
    bonus_spent = spot.teleport or (disengages and me.bonus_disengage)
    means = [*dashes_in_words(me, dashes, bonus_spent), *["Disengage"] * disengages]
    how = [f"{spot.altitude} ft up"] * (spot.altitude > 0)
    how += [f"with {listed(means)}"] if means else []
    how += ["by teleport"] * spot.teleport
    how += ["where it stands"] * (not (spot.feet or spot.teleport))
    return f" ({listed(how)})" if how else ""


def _why(spot: Spot, rules: RuleSet, opens: bool, seen: bool) -> str:
    """As in "shoots Goblin 1, behind half cover, and no one can reach it"."""
    parts = []
    if targets := spot.strikes or spot.shoots:
        verb = "opens the door and " * opens + ("attacks" if spot.strikes else "shoots")
        parts.append(f"{verb} {few(targets, last='or')}")
    if spot.provokes:
        parts.append(f"provokes {counted(spot.provokes, attack_name(rules))}")
    degree = rules.cover.names.index(spot.cover)
    if not (seen or targets):
        parts.append("out of sight")
    elif degree and (degree < CoverDegree.TOTAL or not (targets or spot.melee or spot.ranged)):
        parts.append(f"behind {spot.cover} cover")
    shooters = [name for name in spot.ranged if name not in spot.melee]
    shoot = "move and shoot" if degree == CoverDegree.TOTAL else "shoot"
    dangers = [f"{few(spot.melee)} can reach it"] * bool(spot.melee)
    dangers += [f"{few(shooters)} can {shoot} it"] * bool(shooters)
    danger = ", and ".join(dangers) or "no one can reach it"
    last = f"{'but' if dangers else 'and'} {danger}" if parts else danger
    return ", ".join([*parts, last])
