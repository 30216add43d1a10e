"""The best squares for one creature to end its move on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.base.words import counted, few, listed
from gridsim.planning.answers.answer import tidy
from gridsim.planning.planner import Planner
from gridsim.rules.costing.creatures import attack_name
from gridsim.rules.sets.schema import RuleSet
from gridsim.tactics.attacks import can_shoot
from gridsim.tactics.covering import CoverDegree, degrees
from gridsim.tactics.danger import Enemy
from gridsim.tactics.moves import Moves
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


def best_spots(planner: Planner, enemies: Sequence[Enemy], dash: bool) -> tuple[Spot, ...]:
    """Those from which it can attack, then by fewest threats, then by best cover.

    Ties go to fewer threats in melee, fewer attacks provoked, and the shorter move.
    """
    map, rules, me = planner.known, planner.rules, planner.creature
    moves, armed = Moves(planner, armed=False, dash=dash), Moves(planner, armed=True)
    cells, air = moves.places.cell, moves.heights
    foes = [each for each in planner.others if me.opposes(each)]
    threats = [enemy.reaching(int(air.max(initial=0))) for enemy in enemies]

    melee, ranged = np.zeros((2, len(threats), len(cells)), bool)
    cover, seen = np.zeros(len(cells), int), np.zeros(len(cells), bool)
    for some, spaces in moves.by_size():
        size = me.size if spaces.span == me.span else SIZES[SIZES.index(me.size) - 1]
        for index, enemy in enumerate(threats):
            danger = enemy.threatens(replace(me, size=size), spaces)
            melee[index, some[danger.melee]] = ranged[index, some[danger.ranged]] = True
        cover[some] = _least_cover(planner, threats, spaces, ranged[:, some])
        safe = np.flatnonzero(~(melee | ranged)[:, some].any(axis=0))
        seen[some] = _seen(map, threats, spaces, safe)

    # To attack, it must come by a way that keeps its action: the one that does most.
    strikes, shoots = np.zeros((2, len(foes), len(cells)), bool)
    figures, opens = moves.figures(np.arange(len(cells))), np.zeros(len(cells), bool)
    blows, shots = _attacks(planner, armed, foes)
    ways = np.lexsort((np.arange(len(armed.nodes)), -shots.sum(axis=0), -blows.sum(axis=0)))
    ends = armed.among(moves)
    ways = ways[(blows | shots)[:, ways].any(axis=0) & (ends[ways] >= 0)]
    ends, firsts = np.unique(ends[ways], return_index=True)
    ways = ways[firsts]
    strikes[:, ends], shoots[:, ends] = blows[:, ways], shots[:, ways]
    figures[:, ends], opens[ends] = armed.figures(ways), ~armed.places.arrives[ways]

    attacks = strikes.any(axis=0) | shoots.any(axis=0)
    feet, (dashes, teleports, provoked) = figures[0], figures[1:].astype(int)
    threatened = (melee | ranged).sum(axis=0)
    ranked = np.lexsort(
        (cells, feet, teleports, provoked, melee.sum(axis=0), -cover, threatened, ~attacks)
    )
    ranked = ranked[np.sort(np.unique(cells[ranked], return_index=True)[1])]

    def names(creatures: Sequence[Creature], chosen: Mask) -> list[tuple[str, ...]]:
        return [
            tuple(each.name for each, is_one in zip(creatures, row, strict=True) if is_one)
            for row in chosen.T[ranked].tolist()
        ]

    attackers = [each.creature for each in threats]
    columns = (
        map.names_at(cells[ranked]),
        names(foes, strikes),
        names(foes, shoots),
        names(attackers, melee),
        names(attackers, ranged),
        [rules.cover.names[degree] for degree in cover[ranked]],
        [tidy(each) for each in feet[ranked].tolist()],
        *(each[ranked].tolist() for each in (air, dashes > 0, teleports > 0, provoked)),
    )
    spots = (Spot._make((*row, "")) for row in zip(*columns, strict=True))
    more = zip(spots, opens[ranked].tolist(), seen[ranked].tolist(), strict=True)
    return tuple(spot._replace(text=_in_words(spot, rules, *facts)) for spot, *facts in more)


def advice(spots: Sequence[Spot]) -> list[str]:
    """The best few, with those that are alike on one line; and the safest, if it is not one."""
    best = spots[:MOST_SPOTS]
    halves = (spot.text.partition(": ") for spot in best)
    lines = [
        f"{listed((where for where, _, _ in alike), 'or')}: {why}"
        for why, alike in groupby(halves, lambda half: half[2])
    ]
    safest = min(spots, key=lambda spot: (len({*spot.melee, *spot.ranged}), len(spot.melee)))
    return lines + [f"Safer, with no attack, is {safest.text}"] * (
        safest not in best and not (safest.strikes or safest.shoots)
    )


def _attacks(planner: Planner, armed: Moves, foes: Sequence[Creature]) -> Mask:
    """Indexed [strikes or shoots, foe, place]."""
    map, me = planner.known, planner.creature
    found = np.zeros((2, len(foes), len(armed.nodes)), bool)
    for some, spaces in () if me.incapacitated else armed.by_size():
        for index, foe in enumerate(foes):
            found[0, index, some[armed.blows(some, spaces, space_of(map, foe))[0]]] = True
            found[1, index, some] = can_shoot(map, planner.rules, me, spaces, foe)
    return found


def _seen(map: Map, enemies: Sequence[Enemy], spaces: Spaces, safe: Ints) -> Mask:
    """By any enemy, from where it stands. Only the `safe` places are tried."""
    unseen = safe if enemies else safe[:0]
    for enemy in enemies:
        ends = space_of(map, enemy.creature), spaces.take(unseen)
        unseen = unseen[~has_line(map, LineOf.SIGHT, *ends)]
    return ~np.isin(np.arange(len(spaces.cells)), unseen)


def _least_cover(planner: Planner, enemies: Sequence[Enemy], spaces: Spaces, ranged: Mask) -> Ints:
    map, least = (
        planner.known,
        np.full(len(spaces.cells), CoverDegree.TOTAL if enemies else CoverDegree.NONE),
    )
    for enemy, counts in zip(enemies, ranged | ~ranged.any(axis=0), strict=True):
        if len(some := np.flatnonzero(counts & (least > CoverDegree.NONE))):
            size = max(enemy.creature.size, planner.creature.size, key=SIZES.index)
            ends = space_of(map, enemy.creature), spaces.take(some)
            found = degrees(map, planner.rules, *ends, planner.others, size)
            least[some] = np.minimum(least[some], found)
    return least


def _in_words(spot: Spot, rules: RuleSet, opens: bool, seen: bool) -> str:
    """As in "N18: shoots Goblin 1, behind half cover, and no one can reach it."."""
    how = [f"{spot.altitude} ft up"] * (spot.altitude > 0)
    how += ["with a Dash"] * spot.dash + ["by teleport"] * spot.teleport
    how += ["where it stands"] * (not (spot.feet or spot.teleport))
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
    return f"{spot.square}{f' ({listed(how)})' * bool(how)}: {', '.join([*parts, last])}."
