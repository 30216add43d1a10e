"""`plan` against the Storm model checker, which is given the plain solver's model of play."""

from functools import partial
from statistics import median

import stormpy
from stormpy.datastructures import BitVector, SparseMatrixBuilder
from stormpy.models import SparseMdp, SparseModelComponents, SparseRewardModel, StateLabeling

from gridsim import Creature, Pathfinder
from tests.benchmarks import scenes
from tests.benchmarks.measuring import Row, timed
from tests.brute.expectimax.play import Play
from tests.brute.solver import Solver

ACROBAT = Creature(acrobatics=5)
MAPS = 3


def decision_process(map, goal):
    """Every position that play can come to, with a cost of 1 for each turn that ends."""
    play = Play(Solver(map, ACROBAT), goal, dash=True)
    positions = [play.start("A1")]
    numbers = {positions[0]: 0}
    matrix = SparseMatrixBuilder(force_dimensions=False, has_custom_row_grouping=True)
    costs, arrivals = [], []
    for number, position in enumerate(positions):
        matrix.new_row_group(len(costs))
        if isinstance(position, str):  # hills have no chasm to be lost in
            arrivals.append(number)
        choices = [] if isinstance(position, str) else play.choices(position)
        rows = {}
        for choice in choices:
            row = {}
            for branch in choice.branches:
                to = numbers.setdefault(branch.to, len(positions))
                if to == len(positions):
                    positions.append(branch.to)
                row[to] = row.get(to, 0) + branch.chance
            cost = sum(branch.chance for branch in choice.branches if branch.ends_turn)
            rows[tuple(sorted(row.items())), cost] = None
        for row, cost in rows or [([(number, 1)], 0)]:
            for to, chance in row:
                matrix.add_next_value(len(costs), to, chance)
            costs.append(cost)

    labels = StateLabeling(len(positions))
    for label, states in (("init", [0]), ("arrived", arrivals)):
        labels.add_label(label)
        labels.set_states(label, BitVector(len(positions), states))
    turns = SparseRewardModel(optional_state_action_reward_vector=costs)
    parts = SparseModelComponents(matrix.build(), labels, {"turns": turns})
    return SparseMdp(parts)


def fewest_turns(model):
    """Storm's answer, on its default settings, which are sound. The turn of arrival counts too."""
    question = stormpy.parse_property('Rmin=? [F "arrived"]')
    return 1 + stormpy.model_checking(model, question, only_initial_states=True).get_value(0)


def plans(rng):
    for side in (40, 60):
        goal, times = scenes.far_corner(side), []
        for _ in range(MAPS):
            map = scenes.hills(side, rng)
            ours = partial(Pathfinder(map, ACROBAT).plan, "A1", goal, dash=True)
            storm = partial(fewest_turns, decision_process(map, goal))
            assert abs(ours().expected_turns / storm() - 1) < 1e-6
            times.append(timed(ours, storm, runs=3))
        ours, storm = (median(each) for each in zip(*times, strict=True))
        yield Row(f"`plan`, Dash, {side}x{side} hills", ours, "Storm, solving", storm, 1 / 10)
