"""The two arithmetics in which the nearest-point method can work: rounded and exact.

A corral (Wolfe's word) is a set of linearly independent rows a. It answers two questions: which
weights bring Σ weight·a nearest to the last unit vector e, and which row would bring it nearer.
"""
from typing import Any, Protocol, Sequence

import numpy as np
from gmpy2 import mpq, mpz
from scipy.linalg.blas import dger

from .integers import Scorer, gram, product
from .linear import solve

POOL_CELLS = 20_000  # a product of this size costs no more than the calls around it


class Corral(Protocol):
    members: list[int]

    def weights(self) -> np.ndarray:
        """The least-squares weights of the members, of any sign."""

    def grow(self) -> bool:
        """Append a row that would help. False means that there is none."""

    def drop(self, place: int) -> None:
        """Remove the member at this place in the list."""


class RoundedCorral:
    """Works in floats or in GMP's longer floats, on rows of length 1.

    It keeps the members' pseudo-inverse, which one rank-one step updates (Greville).
    """

    def __init__(self, rows: np.ndarray, epsilon: Any, start: Sequence[int] = ()) -> None:
        self.rows, self.noise = rows, 16 * epsilon
        self.members: list[int] = []
        shape = min(rows.shape), rows.shape[1]
        self.basis, self.dual = np.zeros(shape, rows.dtype), np.zeros(shape, rows.dtype)
        self.target = np.zeros(rows.shape[1], rows.dtype)
        self.target[-1] = 1
        self.pool, self.pool_rows, self.pool_life = np.arange(0), rows[:0], 0
        for index in start:
            self.add(index)

    def split(self, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Coefficients on the members, and the perpendicular rest. A second pass mends rounding."""
        basis, dual = self.basis[: len(self.members)], self.dual[: len(self.members)]
        coefficients = dual @ vector
        rest = vector - coefficients @ basis
        correction = dual @ rest
        return coefficients + correction, rest - correction @ basis

    def subtract_outer(self, left: np.ndarray, right: np.ndarray) -> None:
        if self.dual.dtype == object:
            self.dual[: len(left)] -= np.outer(left, right)
        elif len(left):
            dger(-1.0, right, left, a=self.dual[: len(left)].T, overwrite_a=True)

    def add(self, index: int) -> bool:
        size, (coefficients, rest) = len(self.members), self.split(self.rows[index])
        length = rest @ rest
        if size == len(self.basis) or not length > (16 * self.noise) ** 2:
            return False
        self.basis[size], self.dual[size] = self.rows[index], rest / length
        self.subtract_outer(coefficients, self.dual[size])
        self.members.append(int(index))
        return True

    def drop(self, place: int) -> None:
        size, leaving = len(self.members), self.dual[place].copy()
        self.subtract_outer(self.dual[:size] @ leaving, leaving / (leaving @ leaving))
        for part in self.basis, self.dual:
            part[place] = part[size - 1]
        self.members[place] = self.members[-1]
        self.members.pop()

    def weights(self) -> np.ndarray:
        weights, self.rest = self.split(self.target)
        self.floor = self.noise * max(1, np.abs(weights).sum())
        return weights

    def grow(self) -> bool:
        """Most steps look only at a pool: the rows that were worst at the last full look."""
        length = (self.rest @ self.rest) ** 0.5
        if not length > self.floor:
            return False
        for refill in (self.pool_life <= 0, True):
            if refill:
                size = min(len(self.rows), self.rows.shape[1] + POOL_CELLS // self.rows.shape[1])
                self.pool = np.argpartition(self.rows @ self.rest, -size)[-size:]
                self.pool_rows, self.pool_life = self.rows[self.pool], size // 4
                self.pool_life = self.pool_life if size < len(self.rows) else 2**62
            self.pool_life -= 1
            gains = self.pool_rows @ self.rest
            best = gains.argmax()
            if gains[best] > self.noise * length * 64 and self.add(self.pool[best]):
                return True
        return False


class ExactCorral:
    """Solves the normal equations afresh, in integers, whenever the members change."""

    def __init__(self, scorer: Scorer, start: Sequence[int] = ()) -> None:
        self.scorer, self.members = scorer, list(start)

    def weights(self) -> np.ndarray:
        rows = self.scorer.matrix[self.members]
        empty = np.array([], dtype=object), mpz(1)
        self.integers, self.denominator = solve(gram(rows), rows[:, -1]) if self.members else empty
        return self.integers * mpq(1, self.denominator)

    def grow(self) -> bool:
        self.total = list(product(self.scorer.matrix[self.members].T, self.integers))
        excess = [*self.total[:-1], self.total[-1] - self.denominator]
        worst = self.scorer.negative(excess, skip=self.members) if any(excess) else []
        self.members += [int(index) for index in worst[:1]]
        return len(worst) > 0

    def drop(self, place: int) -> None:
        self.members[place] = self.members[-1]
        self.members.pop()
