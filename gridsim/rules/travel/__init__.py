"""Long-distance travel: who takes which role, the odds, and a roll to narrate from."""

from gridsim.rules.travel.log import TripLog
from gridsim.rules.travel.roles import ROLES, role_chance
from gridsim.rules.travel.trip import Trip, travel

__all__ = ["ROLES", "Trip", "TripLog", "role_chance", "travel"]
