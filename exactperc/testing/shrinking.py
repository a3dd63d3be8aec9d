"""Making a failing input as small as it can be while it still fails."""
from dataclasses import replace
from fractions import Fraction
from time import monotonic
from typing import Callable, Iterator

from .cases import Case

MOST_TRIES, MOST_SECONDS = 250, 6
MOST_CELLS = 16  # that are simplified one by one


def gaps(count: int) -> Iterator[range]:
    """Stretches to leave out: halves, then quarters, down to single places."""
    size = count // 2
    while size:
        yield from (range(start, start + size) for start in range(0, count, size))
        size //= 2


def without(entries: tuple, gap: range) -> tuple:
    return entries[: gap.start] + entries[gap.stop :]


def simpler(case: Case) -> Iterator[Case]:
    if case.refit:
        yield replace(case, refit=False)
    for gap in gaps(len(case.y)):
        if len(set(labels := without(case.y, gap))) == 2:
            yield replace(case, X=without(case.X, gap), y=labels)
    for gap in gaps(case.features):
        yield replace(case, X=tuple(without(x, gap) for x in case.X))
    for epochs in sorted({1, 2, (case.epochs or 0) // 2, (case.epochs or 0) - 1}):
        if 0 < epochs < (case.epochs or 0):
            yield replace(case, epochs=epochs)
    for scale in 2**20, 1000, 10, 2, 1:
        X = tuple(tuple(Fraction(round(entry / scale)) for entry in x) for x in case.X)
        if X != case.X and any(map(any, X)):
            yield replace(case, X=X)
    for i, x in enumerate(case.X if len(case.X) * case.features <= MOST_CELLS else ()):
        for j, entry in enumerate(x):
            for plain in Fraction(0), Fraction(int(entry)), Fraction(int(entry * 10), 10):
                if plain != entry:
                    point = (*x[:j], plain, *x[j + 1 :])
                    yield replace(case, X=(*case.X[:i], point, *case.X[i + 1 :]))


def has_conflict(case: Case) -> bool:
    return len({*zip(case.X, case.y)}) > len({*case.X})


def shrunk(case: Case, fails: Callable[[Case], bool]) -> Case:
    """It never gives one point both labels, as that would make a poor example."""
    tried, deadline = {case}, monotonic() + MOST_SECONDS
    while True:
        for smaller in simpler(case):
            if len(tried) > MOST_TRIES or monotonic() > deadline:
                return case
            if smaller not in tried and has_conflict(smaller) <= has_conflict(case):
                tried.add(smaller)
                if fails(smaller):
                    case = smaller
                    break
        else:
            return case
