"""The assignment of roles that passes the most checks on average.

A role's chance depends only on its best modifier and on how many hold it. So it is enough to
pick a leader for each filled role and a number of helpers, who may be anyone left over. One
pass over the party finds the best total for every set of led roles and count of characters
used. A helper better than the leader only raises the true chance, so the best total is exact.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridsim.rules.travel.roles import ROLES, Role, role_chance
from gridsim.world.creature import Creature


class _Lead(NamedTuple):
    """A character leading a role."""

    role: int
    helpers: int
    used: int  # characters with no fixed role that this takes, the leader included
    gain: float  # weighted, over leaving the role empty


def best_assignment(
    party: Sequence[Creature], fixed: Sequence[Role | None], weights: Sequence[float], dc: int
) -> list[Role]:
    """A role for each character. Those with a fixed role keep it."""
    free = fixed.count(None)
    leads = [
        list(_leads(character, own, fixed, weights, dc))
        for character, own in zip(party, fixed, strict=True)
    ]
    # totals[n][led, used] is the best gain from the first n characters; `led` has a bit a role.
    totals = np.full((len(party) + 1, 1 << len(ROLES), free + 1), -np.inf)
    totals[0, 0, 0] = 0
    for before, after, choices in zip(totals, totals[1:], leads, strict=False):
        after[:] = before
        for lead in choices:
            shape = (-1, 2, 1 << lead.role, free + 1)  # the second axis is the role's bit
            unled = before.reshape(shape)[:, 0, :, : free + 1 - lead.used]
            led = after.reshape(shape)[:, 1, :, lead.used :]
            np.maximum(led, unled + lead.gain, out=led)

    held = sum(1 << index for index, role in enumerate(ROLES) if role in fixed)
    endings = (roles for roles in range(1 << len(ROLES)) if roles & held == held)
    roles = max(endings, key=lambda roles: (totals[-1, roles, free], roles.bit_count()))
    assignment, vacancies, used = list(fixed), [], free
    for index in reversed(range(len(party))):
        for lead in leads[index]:
            earlier = roles ^ 1 << lead.role, used - lead.used
            if (
                roles >> lead.role & 1
                and lead.used <= used
                and totals[index][earlier] + lead.gain == totals[index + 1, roles, used]
            ):
                assignment[index] = ROLES[lead.role]
                vacancies += [ROLES[lead.role]] * lead.helpers
                roles, used = earlier
                break
    return [role or vacancies.pop() for role in assignment]


def _leads(
    character: Creature,
    own: Role | None,
    fixed: Sequence[Role | None],
    weights: Sequence[float],
    dc: int,
) -> Iterator[_Lead]:
    empty = role_chance(dc, 0, holders=0)
    for index, (role, weight) in enumerate(zip(ROLES, weights, strict=True)):
        if own in (None, role):
            for helpers, used in enumerate(range(own is None, fixed.count(None) + 1)):
                chance = role_chance(dc, role.modifier(character), fixed.count(role) + used)
                yield _Lead(index, helpers, used, weight * (chance - empty))
