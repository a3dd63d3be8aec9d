"""Columns shifted and scaled so that floats see them well."""
from fractions import Fraction

import numpy as np

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from .integers import quotients


class Conditioned:
    """`rows` holds the z's in floats, with each column centred and scaled to size 1.

    That leaves separability as it is, but not the margin.
    """

    def __init__(self, matrix: np.ndarray, bias: bool) -> None:
        signs, own = np.where(matrix[:, -1:] > 0, 1, -1), np.abs(matrix[:, -1:])
        points, self.denominator = matrix[:, :-1] * signs, int(own[0, 0])
        # The first point moves to the origin before rounding can swallow a small spread.
        self.origin, self.scales = points[0] * bias, [1] * points.shape[1]
        if (own == self.denominator).all():
            points -= self.origin
            own = np.ones((1, 1), dtype=object)
        else:
            own = own.astype(object)
            points = points.astype(object) * self.denominator - own * self.origin
        if points.dtype == object and (magnitude(points) > 2**900 or len(own) > 1):
            self.scales = [magnitude(-(-np.abs(x) // own[:, 0])) or 1 for x in points.T]
        floats = quotients(points, own * np.array(self.scales, dtype=object))
        self.mean = floats.mean(axis=0) * bias
        floats -= self.mean
        self.spread = np.maximum(floats.max(axis=0), -floats.min(axis=0))
        self.spread[self.spread == 0] = 1
        floats /= self.spread
        self.rows = np.hstack([floats, np.full(signs.shape, float(bias))])
        self.rows *= signs

    def original(self, theta: np.ndarray) -> list[int]:
        """The same plane in the data's own coordinates, as integers."""
        with np.errstate(all="ignore"):
            slopes = np.nan_to_num(theta[:-1] / self.spread)
            b = Fraction(float(np.nan_to_num(theta[-1] - slopes @ self.mean)))
        w = [Fraction(slope) / scale for slope, scale in zip(slopes, self.scales)]
        b -= sum(entry * int(start) for entry, start in zip(w, self.origin))
        return list(Vector.of([*w, b / self.denominator]).integers)
