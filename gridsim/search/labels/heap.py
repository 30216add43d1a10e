"""The labels still to be expanded, as a binary heap ordered by rank."""

from gridsim.base.jit import INDEX, Array
from gridsim.search.labels.label import QUEUED, rank


def push(heap: Array, labels: Array, counters: Array, label: int) -> None:
    counters[QUEUED] += 1
    _rise(heap, labels, counters[QUEUED], label)


def pop(heap: Array, labels: Array, counters: Array) -> int:
    """The gap sinks to the bottom and the last label rises from there, as it seldom rises far."""
    best: int = heap[1] & INDEX
    place, size = 1, counters[QUEUED] - 1
    while 2 * place <= size:
        child = 2 * place & INDEX
        if child < size and rank(labels[heap[child + 1]]) < rank(labels[heap[child]]):
            child += 1
        heap[place], place = heap[child], child
    counters[QUEUED] = size
    _rise(heap, labels, place, heap[size + 1] & INDEX)
    return best


def _rise(heap: Array, labels: Array, place: int, label: int) -> None:
    key = rank(labels[label])
    while place > 1 and key < rank(labels[heap[place >> 1 & INDEX]]):
        heap[place & INDEX] = heap[place >> 1 & INDEX]
        place >>= 1
    heap[place & INDEX] = label
