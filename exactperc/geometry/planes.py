"""From a direction that separates to a separating plane of small integers."""
from fractions import Fraction
from math import floor, gcd
from typing import Iterator, Sequence

import numpy as np

from .integers import Scorer, largest_ratio, product


def simplest_between(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The fraction with the smallest terms in the open interval. None is an infinite end."""
    if high is not None and high <= 0:
        return -simplest_between(-high, None if low is None else -low)
    if low is None or low < 0:
        return Fraction(0)
    top, bottom, top_before, bottom_before = 1, 0, 0, 1  # convergents of the shared expansion
    while high is not None and floor(low) + 1 >= high:
        whole = floor(low)
        top, top_before = whole * top + top_before, top
        bottom, bottom_before = whole * bottom + bottom_before, bottom
        low, high = 1 / (high - whole), None if low == whole else 1 / (low - whole)
    whole = floor(low) + 1
    return Fraction(whole * top + top_before, whole * bottom + bottom_before)


def plane_along(matrix: np.ndarray, w: Sequence[int], bias: bool) -> list[int] | None:
    """The simplest integer θ whose normal is a multiple of w and which separates, if any."""
    scores, last = product(matrix, [*w, 0]), matrix[:, -1]
    if not bias:
        return [*w, 0] if (scores > 0).all() else None
    # Positives need b > −w·x, and negatives b < −w·x.
    low, high = (
        sign * largest_ratio(-scores[own], sign * last[own]) if own.any() else None
        for sign, own in ((1, last > 0), (-1, last < 0))
    )
    if low is not None and high is not None and low >= high:
        return None
    b = simplest_between(low, high)
    return [entry * b.denominator for entry in w] + [b.numerator]


def roundings(w: Sequence[int]) -> Iterator[list[int]]:
    """w scaled to a largest entry of 0, 1, 2, … and rounded, in growing strides; at last w."""
    largest, size = max(abs(entry) for entry in w), 0
    while size < largest:
        yield [(2 * size * entry + largest) // (2 * largest) for entry in w]
        size = size + 1 if size < 12 else size << max(1, size.bit_length() // 8)
    yield list(w)


def small_plane(scorer: Scorer, theta: Sequence[int], bias: bool) -> list[int] | None:
    """A small integer plane near θ that separates, or None if not even θ's own normal does."""
    matrix, scores = scorer.matrix, scorer.estimate(theta)[0]
    size = min(len(matrix), 2 * len(theta) + 32)
    close = matrix[np.argpartition(scores, size - 1)[:size]]  # these reject most roundings
    for w in roundings(theta[:-1]):
        if plane_along(close, w, bias) and (plane := plane_along(matrix, w, bias)):
            common = gcd(*plane)
            return [entry // common for entry in plane]
    return None
