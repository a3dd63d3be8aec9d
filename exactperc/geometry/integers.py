"""Integer matrices, int64 or of Python integers, at the speed of floats wherever that is safe."""
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Sequence

import numpy as np
from gmpy2 import mpz

from ..data.arrays import magnitude

EPSILON = 2.0**-52
TINY = 2.0**-1000  # covers whatever underflow loses from numbers that are at most 1


def big(integers: np.ndarray | Sequence[int]) -> np.ndarray:
    """The same integers as GMP's, which multiply several times faster than Python's."""
    return np.frompyfunc(mpz, 1, 1)(np.asarray(integers, dtype=object))


def quotients(top: np.ndarray, bottom: np.ndarray | int) -> np.ndarray:
    """top/bottom in floats, each within 3 roundings. Integers may be past the range of floats."""
    try:
        floats = top.astype(float)
        floats /= np.asarray(bottom, float)
        return floats
    except OverflowError:
        return np.asarray(top.astype(object) / bottom, float)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row in floats, divided by its largest entry."""
    with suppress(OverflowError):
        matrix = matrix.astype(float)
    return quotients(matrix, np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1))


def product(matrix: np.ndarray, vector: Sequence[int]) -> np.ndarray:
    """matrix·vector, exactly, as Python integers."""
    if matrix.size == 0:
        return np.zeros(len(matrix), dtype=object)
    size = sum(abs(entry) for entry in vector)
    if size < 2**63:
        if matrix.dtype == object or magnitude(matrix) * size >= 2**63:
            matrix = matrix.astype(object, copy=False)
        return matrix.dot(np.array([*map(int, vector)], matrix.dtype)).astype(object)
    return np.frompyfunc(int, 1, 1)(matrix.astype(object).dot(big(vector)))


def digits(matrix: np.ndarray, base: int) -> np.ndarray:
    """Floats d[0], d[1], …, each smaller than `base` in size, with matrix = Σ d[k]·base^k."""
    found = []
    while (size := magnitude(matrix)) >= base:
        matrix = matrix.astype(np.int64) if size < 2**62 else matrix
        higher = matrix // base
        found.append((matrix - higher * base).astype(float))
        matrix = higher
    return np.array([*found, matrix.astype(float)])


def from_digits(parts: np.ndarray, base: int) -> np.ndarray:
    """Σ parts[k]·base^k, by halving, so that few of the products are long."""
    power = mpz(base)
    while len(parts) > 1:
        if len(parts) % 2:
            parts = np.concatenate([parts, np.zeros_like(parts[:1])])
        if parts.dtype != object and magnitude(parts) * (power + 1) < 2**63:
            parts = parts[::2] + parts[1::2] * int(power)
        else:
            parts = parts[::2].astype(object) + parts[1::2].astype(object) * power
        power *= power
    return parts[0]


def gram(matrix: np.ndarray) -> np.ndarray:
    """matrix·matrixᵀ, exactly. Float products of short digits make no rounding error."""
    base = 1 << (53 - matrix.shape[1].bit_length()) // 2
    parts = digits(matrix, base)
    sums = np.zeros((2 * len(parts) - 1, len(matrix), len(matrix)), dtype=np.int64)
    for shift, part in enumerate(parts):
        sums[shift : shift + len(parts)] += (part @ parts.transpose(0, 2, 1)).astype(np.int64)
    return from_digits(sums, base)


class Scorer:
    """Exact questions about matrix·vector. Floats with an error bound settle most rows."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix

    @cached_property
    def floats(self) -> np.ndarray:
        return unit_rows(self.matrix) if self.matrix.dtype == object else self.matrix.astype(float)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.abs(self.floats)

    def estimate(self, vector: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """A positive multiple of each score, and a bound on its error."""
        (rounded,) = unit_rows(np.array([[int(entry) for entry in vector]], dtype=object))
        error = (len(vector) + 8) * EPSILON * (self.sizes @ np.abs(rounded)) + TINY * 2**80
        return self.floats @ rounded, error

    def negative(self, vector: Sequence[int], skip: Sequence[int] = ()) -> np.ndarray:
        """Rows with a negative score, the worst first; empty only if there is none."""
        scores, error = self.estimate(vector)
        scores[list(skip)] = np.inf
        sure = np.flatnonzero(scores < -error)
        if len(sure):
            return sure[np.argsort(scores[sure] / self.sizes[sure].max(axis=1))]
        unsure = np.flatnonzero(scores <= error)
        exact = product(self.matrix[unsure], vector)
        return unsure[np.argsort(exact)[: np.count_nonzero(exact < 0)]]


def largest_ratio(tops: np.ndarray, bottoms: np.ndarray) -> Fraction:
    """max top/bottom, for positive bottoms."""
    if (bottoms == bottoms[0]).all():
        return Fraction(int(tops.max()), int(bottoms[0]))
    return max(map(Fraction, tops.tolist(), bottoms.tolist()))
