"""Generated inputs, for the faults that no list foresaw. One seed always gives the same ones."""
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any, Callable

from hypothesis import HealthCheck, Phase, Verbosity, given
from hypothesis import seed as with_seed
from hypothesis import settings
from hypothesis import strategies as st

from ..data.dataset import Dataset
from .cases import Case
from .strategies import clusters, float_safe, inseparable, separable, tie_forcing

Change = Callable[[Case], Case]


def each_entry(change: Callable[[Fraction], Any]) -> Change:
    return lambda case: Case.of([map(change, x) for x in case.X], case.y)


def with_column(entry: Callable[[int], Any]) -> Change:
    return lambda case: Case.of([(entry(i), *x) for i, x in enumerate(case.X)], case.y)


def rearranged(arrange: Callable[[list[Any]], list[Any]]) -> Change:
    return lambda case: Case.of(*zip(*arrange(list(zip(case.X, case.y)))))


def families() -> list[tuple[st.SearchStrategy, Change]]:
    small, clouds = separable(6, 3, 5), st.integers(2, 4).flatmap(lambda d: clusters(6, d))
    tenths = separable(6, 3, 4, places=1)
    return [
        (separable(), replace),
        (tenths, replace),
        (tie_forcing(5, 3, 3), replace),
        (inseparable(), replace),
        (float_safe(12, 6, 4), replace),
        (separable(5, 3, 4, places=7), replace),
        (small, rearranged(lambda rows: [row for row in rows for _ in range(2)])),
        (small, rearranged(lambda rows: rows + rows[::-2])),
        (small, rearranged(lambda rows: sorted(rows, key=lambda row: row[1]))),
        (small, rearranged(lambda rows: sorted(rows, key=lambda row: -row[1]))),
        (small, each_entry(lambda entry: entry + 5)),
        (small, each_entry(lambda entry: entry - 6)),
        (small, with_column(lambda row: 0)),
        (small, with_column(lambda row: 1)),
        (small, with_column(lambda row: Fraction(row % 3 - 1, 10 ** (3 + 2 * (row % 4))))),
        (clouds, each_entry(lambda entry: entry / 16)),
        (clouds, each_entry(lambda entry: entry / 1000)),
        (clouds, each_entry(lambda entry: entry * 125)),
        (clouds, each_entry(lambda entry: entry * (10**9 + 7))),
        (st.builds(lambda n, d: (n, d), st.integers(9, 40), st.integers(2, 12)).flatmap(
            lambda size: clusters(*size)), replace),
    ]  # fmt: skip


def drawn(strategy: st.SearchStrategy, count: int, seed: int) -> list[Case]:
    found: list[Case] = []

    @with_seed(seed)
    @settings(
        max_examples=count + 1,
        derandomize=False,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck.all(),
        verbosity=Verbosity.quiet,
    )
    @given(strategy)
    def collect(data: Dataset) -> None:
        found.append(Case(data.X, data.y))

    collect()
    return found[-count:]  # the first is always the simplest


@lru_cache(4)
def generated(count: int, seed: int) -> list[Case]:
    """One input of each family in turn, so that a search that is cut short is still varied."""
    if not count:
        return []
    kinds = families()
    groups = [
        [*map(change, drawn(strategy, -(-count // len(kinds)), 1000 * seed + number))]
        for number, (strategy, change) in enumerate(kinds)
    ]
    cases = [case for case in chain(*zip_longest(*groups)) if case]
    large = [drawn(clusters(*size), 1, seed)[0] for size in ((70, 3), (6, 40), (300, 4))]
    limits = 1, 30, 2, 12, 3, 30, 6
    cases = [
        replace(case, epochs=limits[number % len(limits)], refit=number % 9 == 8)
        for number, case in enumerate(cases)
    ]
    cases[len(kinds) : len(kinds)] = [replace(case, epochs=12) for case in large]
    return cases[:count]
