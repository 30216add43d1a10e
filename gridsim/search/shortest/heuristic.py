"""What the straight line to a goal tells A*."""

from typing import NamedTuple

from gridsim.base.jit import INDEX, Array


class Heuristic(NamedTuple):
    """Where the nodes lie, and the least that it can cost to go from one to another."""

    plane: int  # the nodes of the first floor
    columns: int
    later_places: Array  # of the nodes after those
    straight: float  # for a square
    slant: float  # added for a diagonal


class GoalBox(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def box_round(heuristic: Heuristic, nodes: Array) -> GoalBox:
    top, left = bottom, right = place(heuristic, nodes[0])
    for node in nodes:
        row, column = place(heuristic, node)
        top, bottom = min(top, row), max(bottom, row)
        left, right = min(left, column), max(right, column)
    return GoalBox(top, left, bottom, right)


def least_to_go(heuristic: Heuristic, goal: GoalBox, node: int) -> float:
    row, column = place(heuristic, node)
    down = max(goal.top - row, row - goal.bottom, 0)
    across = max(goal.left - column, column - goal.right, 0)
    return heuristic.straight * max(down, across) + heuristic.slant * min(down, across)


def off_line(heuristic: Heuristic, start: int, goal: GoalBox, source: int, node: int) -> int:
    """How far a step strays from the straight line. Backing away from the goal is far worse."""
    (row, column), (from_row, from_column) = place(heuristic, node), place(heuristic, source)
    start_row, start_column = place(heuristic, start)
    down, across = row - start_row, column - start_column
    area = down * (goal.left - start_column) - across * (goal.top - start_row)
    backs = abs(row - goal.top) > abs(from_row - goal.top)
    backs |= abs(column - goal.left) > abs(from_column - goal.left)
    return abs(area) + INDEX * backs


def place(heuristic: Heuristic, node: int) -> tuple[int, int]:
    """A node's row and column. Dividing is quicker than waiting for memory."""
    if node < heuristic.plane:
        row = (node & INDEX) // (heuristic.columns & INDEX)
        return row, node - row * heuristic.columns
    later = node - heuristic.plane
    return heuristic.later_places[later, 0], heuristic.later_places[later, 1]
