"""Numbers and keywords mean the same wherever they are given."""

from inspect import signature

import numpy as np
import pytest

from gridsim import Creature, GridsimError, Pathfinder, calc, compare, parse_map, report
from gridsim.cli.flags import RULES
from gridsim.cli.values import FEET
from gridsim.planning.keywords import KEYWORDS

ROOM = parse_map("[terrain]\n....")
TAKERS = [
    lambda number: calc.fall(number).to_dict(),
    lambda number: Pathfinder(ROOM).reach("A1", turns=number).to_dict(),
    lambda number: Creature(speed=number),
]


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize("number", [20.0, np.int16(20), np.float32(20)])
def test_a_whole_number_may_be_of_any_type(take, number):
    assert repr(take(number)) == repr(take(20))


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize("number", [2.5, -1, True, "2", None, np.nan, np.inf, 10**400])
def test_anything_else_is_refused(take, number):
    with pytest.raises(GridsimError, match="must be a whole number"):
        take(number)


@pytest.mark.parametrize("typed", ["1200", "1,200 ft", "+1200'", "1200.0 FEET"])
def test_a_flag_and_a_map_read_the_same_numbers(typed):
    scout = parse_map(f"[terrain]\n.\n[creatures]\nScout: range {typed}").creature("Scout")
    assert FEET.convert(typed, None, None) == scout.range == 1200


def test_the_keywords_are_those_of_pathfinder_and_its_flags():
    assert ("map", "creature", *KEYWORDS) == tuple(signature(Pathfinder).parameters)
    assert set(KEYWORDS) == set(RULES)


@pytest.mark.parametrize("keyword", ["diagonal", "creature"])
def test_a_report_refuses_other_keywords(keyword):
    with pytest.raises(TypeError, match=keyword):
        report(ROOM, **{keyword: None})
    with pytest.raises(TypeError, match=keyword):
        compare(ROOM, ROOM, **{keyword: None})
