"""The labels still to be expanded, as a binary heap ordered by rank."""

from gridsim.base.jit import Array
from gridsim.search.labels.label import QUEUED, RANKS, Labels


def push(labels: Labels, counters: Array, label: int) -> None:
    heap = labels.heap
    counters[QUEUED] += 1
    place = counters[QUEUED]
    while place > 1 and _before(labels.rank, label, heap[place // 2]):
        heap[place] = heap[place // 2]
        place //= 2
    heap[place] = label


def pop(labels: Labels, counters: Array) -> int:
    heap = labels.heap
    best: int = heap[1]
    last = heap[counters[QUEUED]]
    counters[QUEUED] -= 1
    place, size = 1, counters[QUEUED]
    while 2 * place <= size:
        child = 2 * place
        if child < size and _before(labels.rank, heap[child + 1], heap[child]):
            child += 1
        if not _before(labels.rank, heap[child], last):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return best


def _before(rank: Array, one: int, other: int) -> bool:
    for place in range(RANKS):
        if rank[one, place] != rank[other, place]:
            return bool(rank[one, place] < rank[other, place])
    return one < other
