"""The labels still to be expanded, as a binary heap ordered by rank and then by age."""

from gridsim.base.jit import INDEX, Array
from gridsim.search.labels.label import QUEUED, rank


def push(heap: Array, labels: Array, counters: Array, label: int) -> None:
    counters[QUEUED] += 1
    place = counters[QUEUED] & INDEX
    while place > 1 and _before(labels, label, heap[place >> 1]):
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = label


def pop(heap: Array, labels: Array, counters: Array) -> int:
    best: int = heap[1]
    last = heap[counters[QUEUED]]
    counters[QUEUED] -= 1
    place, size = 1, counters[QUEUED]
    while 2 * place <= size:
        child = 2 * place & INDEX
        if child < size and _before(labels, heap[child + 1], heap[child]):
            child += 1
        if not _before(labels, heap[child], last):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return best


def _before(labels: Array, one: int, other: int) -> bool:
    return (*rank(labels[one]), one) < (*rank(labels[other]), other)
