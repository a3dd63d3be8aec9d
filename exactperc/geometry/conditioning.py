"""Data moved and scaled, exactly, so that floats can see its shape."""
from fractions import Fraction

import numpy as np

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from .integers import quotients

FAR = 10**4  # an offset of this many spreads acts much like any larger one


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


def brought_closer(matrix: np.ndarray) -> np.ndarray | None:
    """Data that lies very far from the origin, moved to only far from it.

    A far offset c forces w·c ≈ 0 and frees b, whatever its length, so the same rows tend to
    decide the margin of both.
    """
    centre = matrix[0, :-1].astype(object) // int(matrix[0, -1])
    if (offset := magnitude(centre)) <= FAR:
        return None
    sample = matrix[:: len(matrix) // 64 + 1].astype(object)
    spread = magnitude(sample[:, :-1] // sample[:, -1:] - centre) + 1
    if offset <= FAR * spread:
        return None
    shift = np.append(centre - centre * FAR * spread // offset, 0)
    return matrix - np.outer(matrix[:, -1].astype(object), shift)
