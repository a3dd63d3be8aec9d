"""Formulas evaluated in floats, at many points at once."""
from typing import Any

import numpy as np

from ...checker.algebra import Algebra
from ...checker.formulas import Formula
from ...checker.polynomials import Polynomial
from .reading import gram_name

TOLERANCE = 1e-11


def as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return 1e308 if number > 0 else -1e308


class Points:
    """Arrays of one shape for the scalars; a vector has one more axis, its first."""

    def __init__(self, algebra: Algebra, scalars: dict, vectors: dict, shape: tuple) -> None:
        self.algebra, self.values, self.zero = algebra, dict(scalars), np.zeros(shape)
        self.vectors = {gram_name(a, b): (vectors[a], vectors[b]) for a in vectors for b in vectors}

    def atom(self, name: str) -> np.ndarray:
        if name not in self.values:
            self.values[name] = self.worked_out(name)
        return self.values[name]

    def worked_out(self, name: str) -> np.ndarray:
        if name in self.vectors:
            return np.einsum("i...,i...->...", *self.vectors[name])
        operation, first, *others = self.algebra.atoms[name]
        if operation == "indicator":
            return 1.0 * self.satisfy(first)
        value = self.polynomial(first)
        if operation == "maximum":
            return np.maximum(value, self.polynomial(others[0]))
        if operation == "root":
            return np.sqrt(np.maximum(value, 0))
        return np.divide(1, value, out=self.zero.copy(), where=value != 0)

    def polynomial(self, p: Polynomial) -> np.ndarray:
        total = self.zero
        for monomial, factor in p.terms.items():
            term = as_float(factor)
            for name in monomial:
                term = term * self.atom(name)
            total = total + term
        return total

    def satisfy(self, formula: Formula) -> np.ndarray:
        if formula.kind in ("and", "or"):
            parts = [self.zero + (formula.kind == "and"), *map(self.satisfy, formula.parts)]
            return np.all(parts, axis=0) if formula.kind == "and" else np.any(parts, axis=0)
        value = self.polynomial(formula.polynomial)
        if formula.kind == "==":
            return abs(value) <= TOLERANCE
        return value > TOLERANCE if formula.kind == ">" else value >= -TOLERANCE

    def shortfalls(self, formula: Formula, margin: np.ndarray) -> list[np.ndarray]:
        """How far each comparison is from holding; a strict one must hold by `margin`.

        Of an "or", only the part that is nearest to holding counts, as judged in the first row.
        """
        if formula.kind in ("and", "or"):
            parts = [self.shortfalls(part, margin) or [self.zero] for part in formula.parts]
            if formula.kind == "and":
                return [each for part in parts for each in part]
            best = np.argmin([sum(each[0] ** 2 for each in part) for part in parts], axis=0)
            return [each * (best == number) for number, part in enumerate(parts) for each in part]
        value = self.polynomial(formula.polynomial)
        if formula.kind == "==":
            return [value]
        return [np.minimum(value - margin if formula.kind == ">" else value, 0)]
