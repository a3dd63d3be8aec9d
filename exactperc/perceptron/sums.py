"""A data set's z's for the long runs: rounded to floats, and summed exactly."""
from fractions import Fraction
from math import lcm

import numpy as np

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from ..geometry.integers import largest_ratio, product, quotients


def rounded_rows(matrix: np.ndarray) -> tuple[np.ndarray, Fraction, bool]:
    """Floats z/scale, the scale, and whether they are exact whole numbers. If not, all are ≤ 1."""
    denominators = np.abs(matrix[:, -1])
    if (denominators == denominators[0]).all():
        size, denominator = magnitude(matrix), int(denominators[0])
        if size < 2**53:  # narrow floats halve the traffic to memory
            narrow = size < 2**24 and matrix.size > 2**16
            return matrix.astype(np.float32 if narrow else float), Fraction(1, denominator), True
        return quotients(matrix, size), Fraction(size, denominator), False
    scale = int(largest_ratio(np.abs(matrix).max(axis=1), denominators)) + 1
    bottoms = denominators.astype(object)[:, None] * scale
    return quotients(matrix.astype(object), bottoms), Fraction(scale), False


def row_sum(matrix: np.ndarray, indices: np.ndarray) -> Vector:
    """Σ z over the indices, which may repeat."""
    if len(indices) < len(matrix) // 8:
        used, counts = np.unique(indices, return_counts=True)
    else:
        counts = np.bincount(indices)
        counts = counts[used := np.flatnonzero(counts)]
    rows = matrix[used]
    denominators = np.abs(rows[:, -1])
    common = lcm(*set(denominators.tolist()))
    weights = counts.astype(object) * (common // denominators.astype(object))
    return Vector(product(rows.T, weights.tolist()).tolist(), common)
