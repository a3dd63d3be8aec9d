"""Columns shifted and scaled so that floats see them well. Separability does not change."""
from fractions import Fraction

import numpy as np

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from .integers import quotients


class Conditioned:
    """`rows` holds the z's in floats, for the points (x − centre)/scale."""

    def __init__(self, matrix: np.ndarray, bias: bool) -> None:
        last = matrix[:, -1]
        if matrix.dtype == object or np.ptp(np.abs(last)):
            matrix, last = matrix.astype(object), last.astype(object)
        self.denominator = abs(int(last[0]))
        # The first point moves to the origin exactly, before rounding can swallow a small spread.
        points = matrix[:, :-1] * np.sign(last)[:, None]
        self.origin = points[0] * bias
        if matrix.dtype == object:
            common = np.gcd(last, self.denominator)
            own = np.abs(last) // common
            points = points * (self.denominator // common)[:, None] - np.outer(own, self.origin)
            self.scales = [magnitude(-(-np.abs(column) // own)) or 1 for column in points.T]
            floats = quotients(points, np.outer(own, self.scales))
        else:
            points -= self.origin
            self.scales = [1] * points.shape[1]
            floats = points.astype(float)
        self.mean = floats.mean(axis=0) * bias
        floats -= self.mean
        self.spread = np.maximum(floats.max(axis=0), -floats.min(axis=0))
        self.spread[self.spread == 0] = 1
        self.rows = np.empty(matrix.shape)
        self.rows[:, :-1], self.rows[:, -1] = floats / self.spread, bias
        self.rows *= np.sign(last).astype(float)[:, None]

    def original(self, theta: np.ndarray) -> list[int]:
        """The same plane in the data's own coordinates, as integers."""
        slopes = np.nan_to_num(theta[:-1] / self.spread)
        w = [Fraction(slope) / scale for slope, scale in zip(slopes, self.scales)]
        b = Fraction(float(np.nan_to_num(theta[-1] - slopes @ self.mean)))
        b -= sum(entry * int(start) for entry, start in zip(w, self.origin))
        return list(Vector.of([*w, b / self.denominator]).integers)
