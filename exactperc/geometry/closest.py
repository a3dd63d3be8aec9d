"""The closest points of two hulls: the point of {p − q} that is nearest to the origin.

This is Wolfe's method again, with a corral that never writes the differences out. Its first members
come from floats: the margin of z = y·(x, K) tends to the SVM's as K grows, on nearly the same rows.
"""
from fractions import Fraction
from itertools import islice
from math import gcd
from typing import Iterator, Sequence

import numpy as np
from gmpy2 import mpq

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from .corrals import ExactCorral
from .integers import Scorer, gram, product
from .linear import solve
from .nearest import REPAIRS, descend, proposals, scaled_fractions, signed_points


def narrowed(matrix: np.ndarray) -> np.ndarray:
    return matrix.astype(np.int64) if magnitude(matrix) < 2**62 else matrix


class PairCorral(ExactCorral):
    """Rows of both classes, with weights that add up to 1 within each class.

    `p` and `q` are the two weighted means, as integers over `scale`.
    """

    def __init__(self, scorer: Scorer, start: Sequence[int]) -> None:
        super().__init__(scorer, start)
        last = scorer.matrix[:, -2]
        for own in last > 0, last < 0:
            if not own[self.members].any():
                self.members.append(int(own.argmax()))

    def weights(self) -> np.ndarray:
        """Least squares over the steps from the first member of each class to the others."""
        rows = self.scorer.matrix[self.members].astype(object)
        signed, positive, sizes = rows[:, :-2], rows[:, -2] > 0, rows[:, -1]
        first = [positive.argmax(), positive.argmin()]
        bases = np.where(positive, *first)
        common = np.gcd(sizes, sizes[bases])
        own, other = sizes[bases] // common, sizes // common
        steps = narrowed(signed * own[:, None] - signed[bases] * other[:, None])
        ends = sizes[first[::-1]] // gcd(*sizes[first])
        lengths, denominator = solve(gram(steps), -product(steps, ends.dot(signed[first])))
        multiples = lengths * own  # of the rows
        np.subtract.at(multiples, bases, lengths * other)
        multiples[first] += ends * denominator
        self.scale = ends[0] * sizes[first[0]] * denominator
        self.p, minus_q = (
            product(narrowed(signed[part]).T, multiples[part]) for part in (positive, ~positive)
        )
        self.q, self.shares = -minus_q, multiples * sizes
        return self.shares * mpq(1, self.scale)

    def grow(self) -> bool:
        """With w = p − q, a positive row helps if w·x < w·p, and a negative one if w·x > w·q."""
        w = self.p - self.q
        plane = [*(2 * self.scale * w), -w.dot(self.p + self.q), -w.dot(w)]
        worst = self.scorer.negative(plane, skip=self.members) if any(w) else []
        self.members += [int(index) for index in worst[:1]]
        return len(worst) > 0

    def fractions(self, integers: np.ndarray) -> tuple[Fraction, ...]:
        return tuple(scaled_fractions(Vector(list(integers), self.scale)))


def supports(matrix: np.ndarray) -> Iterator[list[int]]:
    """Proposals with ever larger K and ever more precision, on data moved near the origin."""
    last = matrix[:, -1:]
    if matrix.dtype == object or np.ptp(np.abs(last)) or magnitude(matrix) >= 2**44:
        matrix, last = matrix.astype(object), last.astype(object)
    common = np.gcd(last, last[0])
    moved = matrix[:, :-1] * (abs(last[0]) // common)
    moved -= last * np.sign(last[0]) // common * matrix[:1, :-1]
    last = last // common
    reach = magnitude(-(-np.abs(moved) // np.abs(last))) or 1
    for bits, tries in (6, 1), (14, 1), (magnitude(moved).bit_length() + 20, 3):
        lifted = np.hstack([moved, (last.astype(object) if tries > 1 else last) * (reach << bits)])
        yield from islice(proposals(np.hstack([lifted, np.abs(lifted[:, -1:])])), tries > 1, tries)


def closest(matrix: np.ndarray) -> PairCorral:
    """The corral at its end, for rows of both classes. The hulls meet if its p and q are equal."""
    scorer = Scorer(signed_points(matrix))
    for support in supports(matrix):
        if descend(corral := PairCorral(scorer, support), 4 * REPAIRS):
            return corral
    descend(corral := PairCorral(scorer, support))
    return corral
