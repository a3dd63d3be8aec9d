"""Exact points that seem to satisfy a formula: first among small numbers, then by solving.

The solver finds a point in floats. It then pins one scalar or inner product after another to the
simplest number at which the rest can still be solved, so it also reaches sets with no interior.
"""
from fractions import Fraction
from math import ceil, floor
from typing import Any, Iterator, Sequence

import mpmath
import numpy as np
import sympy

from ...checker.algebra import Algebra
from ...checker.formulas import Formula
from .clock import Clock
from .numeric import TOLERANCE, Points
from .reading import comparisons, gram_name

Witness = dict[str, str]
POOLS = [
    "0 1 -1 1",
    "0 1 -1 2 -2 1/2 1 3",
    "0 1 -1 2 -3 5 1/2 -1/2 1/4 1/10 3/2 10 -10 100 1/1000",
    "0 1 -1 1/2 1e3 1e5 1e9 -1e9 1e30 -1e30 1e-5 -1e-5 1e-9 0.9999",
]
NEAR = Fraction(1, 10**4)
SAMPLES, STARTS = 1500, 24
ROUGH = 1e-5  # where constraints only touch, the solver comes no closer than about this
MARGINS = np.array([1, 1e-1, 1e-2, 1e-4, 1e-6, 1e-8])
SCALES = np.array([1, 0.3, 1, 3, 1, 30, 1000])


def simple_numbers(value: float) -> list[Any]:
    """Exact numbers near a float, the simplest first."""
    near = [Fraction(value).limit_denominator(most) for most in (2, 4, 10, 30, 100, 1000, 10**4)]
    found = [*map(sympy.Rational, [round(value), floor(value), ceil(value), *near])]
    if abs(near[-1] - value) > 1e-12:
        square = Fraction(value**2).limit_denominator(10**4)
        if abs(square - value**2) < 1e-10:
            found.append(sympy.sqrt(sympy.Rational(square)) * (1 if value > 0 else -1))
        elif 1e-3 < abs(value) < 1e3:
            quadratic = mpmath.pslq([value**2, value, 1], 1e-11, maxcoeff=500, maxsteps=100)
            if quadratic and quadratic[0]:
                a, b, c = quadratic
                root = sympy.sqrt(max(b * b - 4 * a * c, 0))
                found += [(-b + root) / (2 * a), (-b - root) / (2 * a)]
    found += [sympy.Rational(Fraction(value).limit_denominator(10**k)) for k in (5, 6, 8, 12)]
    return list(dict.fromkeys(found))


def coordinates(gram: list[list[Any]]) -> list[list[Any]] | None:
    """Vectors with exactly these inner products (Cholesky), in as few dimensions as they need."""
    size, columns = len(gram), []
    for k in range(size):
        pivot, row = gram[k][k], gram[k]
        if float(pivot) < -1e-30:
            return None
        if float(pivot) > 1e-30:
            columns.append([entry / sympy.sqrt(pivot) for entry in row])
            gram = [
                [
                    sympy.expand(gram[i][j] - row[i] * row[j] * sympy.radsimp(1 / pivot))
                    for j in range(size)
                ]
                for i in range(size)
            ]
    return [[column[i] for column in columns] or [0] for i in range(size)]


class Witnesses:
    def __init__(
        self, algebra: Algebra, formula: Formula, scalars: Sequence[str], vectors: Sequence[str]
    ) -> None:
        self.algebra, self.formula, self.scalars, self.vectors = algebra, formula, scalars, vectors
        self.triangle = np.tril_indices(len(vectors))
        self.unknowns = len(scalars) + len(self.triangle[0])
        self.random = np.random.default_rng(0)

    def points(self, scalars: np.ndarray, vectors: np.ndarray) -> Points:
        named = dict(zip(self.scalars, scalars)), dict(zip(self.vectors, vectors))
        return Points(self.algebra, *named, scalars.shape[1:])

    def written(self, scalars: Any, vectors: Any) -> Witness:
        lists = (f"[{', '.join(map(str, vector))}]" for vector in vectors)
        return {**dict(zip(self.vectors, lists)), **dict(zip(self.scalars, map(str, scalars)))}

    def pools(self) -> list[str]:
        """A wrong constant shows near the formula's own bounds, such as the 2.01 of t < 2.01."""
        edges = set()
        for terms in (c.polynomial.terms for c in comparisons(self.formula)):
            if sorted(map(len, terms)) == [0, 1]:
                edge = Fraction(-terms[()], terms[max(terms)])
                if abs(edge) != 1 and abs(edge.numerator) + edge.denominator < 10**12:
                    edges |= {edge - NEAR, edge, edge + NEAR}
        return POOLS + [" ".join([POOLS[0], *map(str, sorted(edges))])] * bool(edges)

    def sampled(self, clock: Clock) -> Iterator[Witness]:
        """Points with small entries, in few dimensions, the plainest first."""
        count = len(self.vectors)
        for pool in map(np.array, map(str.split, self.pools())):
            values = np.array([float(Fraction(entry)) for entry in pool])
            for dimension in sorted({1, min(count, 2) or 1, min(count, 3) or 1, count or 1}):
                clock.left()
                scalars = self.random.integers(len(pool), size=(len(self.scalars), SAMPLES))
                vectors = self.random.integers(len(pool), size=(count, dimension, SAMPLES))
                good = np.flatnonzero(
                    self.points(values[scalars], values[vectors]).satisfy(self.formula)
                )
                chosen = np.vstack([scalars, vectors.reshape(-1, SAMPLES)])[:, good]
                cost = (abs(values[chosen] - 0.9)).sum(axis=0)
                for index in good[np.argsort(cost, kind="stable")[:2]]:
                    yield self.written(pool[scalars[:, index]], pool[vectors[:, :, index]])

    def at(self, x: np.ndarray) -> Points:
        """The unknowns are the scalars, and vectors of which the k-th has k coordinates."""
        vectors = np.zeros((len(self.vectors), len(self.vectors), *x.shape[1:]))
        vectors[self.triangle] = x[len(self.scalars) :]
        return self.points(x[: len(self.scalars)], vectors)

    def residuals(self, x: np.ndarray, margin: Any, pins: dict[str, Any]) -> np.ndarray:
        points = self.at(x)
        pinned = [points.atom(name) - value for name, value in pins.items()]
        found = np.array([points.zero, *points.shortfalls(self.formula, margin), *pinned])
        return np.nan_to_num(found, nan=1e100).clip(-1e100, 1e100)

    def solve(self, x: np.ndarray, margin: Any, pins: dict, clock: Clock) -> tuple[Any, Any]:
        """Levenberg–Marquardt from each column of x. Returns the points, and their errors."""
        identity = np.eye(self.unknowns)
        damping, idle = np.full(x.shape[1], 1e-3), np.zeros(x.shape[1])
        for _ in range(80):
            clock.left()
            h = 1e-7 * (abs(x) + 1e-2)
            moves = np.hstack([0 * identity[:, :1], identity])[:, :, None] * h[:, None]
            found = self.residuals(x[:, None] + moves, margin, pins)
            now, slopes = found[:, 0].T, ((found[:, 1:] - found[:, :1]) / h).transpose(2, 0, 1)
            error = np.linalg.norm(now, axis=1)
            if ((error < TOLERANCE / 1000) | (idle > 7)).all():
                break
            u, s, vt = np.linalg.svd(slopes, full_matrices=False)
            gain = s / (s**2 + (damping * error.clip(1e-9, 1))[:, None])
            trial = x - np.einsum("skn,sk,srk,sr->ns", vt, gain, u, now)
            after = np.linalg.norm(self.residuals(trial[:, None], margin, pins)[:, 0], axis=0)
            x = np.where(after < error, trial, x)
            damping = (damping * np.where(after < error, 0.2, 10)).clip(1e-12, 1e12)
            idle = np.where(after < 0.97 * error, 0, idle + 1)
        error = abs(self.residuals(x[:, None], margin, pins)[:, 0]).max(axis=0)
        return x, error / (1 + abs(x).max(axis=0))

    def pinning_order(self) -> list[str]:
        """Roots, and what enters equations in high powers, go first: the rest is then rational."""
        equations = [c.polynomial for c in comparisons(self.formula) if c.kind == "=="]
        monomials = [monomial for p in equations for monomial in p.terms]
        roots = [
            name
            for name, (operation, *_) in self.algebra.atoms.items()
            if operation == "root" and any(name in monomial for monomial in monomials)
        ]
        pairs = [(a, b) for a in self.vectors for b in self.vectors if a < b]
        names = [*self.scalars, *(gram_name(a, a) for a in self.vectors)]
        names += [gram_name(*pair) for pair in pairs]
        power = {name: max((m.count(name) for m in monomials), default=0) for name in names}
        return roots + sorted(names, key=lambda name: -max(power[name], 1))

    def forced(self, name: str, exact: dict[str, Any]) -> list[Any]:
        """The exact solutions of the equations of degree 1 or 2 in which only this atom is left."""
        found = []
        for p in (c.polynomial for c in comparisons(self.formula) if c.kind == "=="):
            if p.atoms() - exact.keys() == {name} and all(m.count(name) < 3 for m in p.terms):
                parts = [sympy.S.Zero] * 3
                for monomial, factor in p.terms.items():
                    others = sympy.prod(exact[atom] for atom in monomial if atom != name)
                    parts[monomial.count(name)] += sympy.Rational(factor) * others
                c, b, a = map(sympy.expand, parts)
                if a and float(square := sympy.expand(b * b - 4 * a * c)) >= 0:
                    found += [(sign * sympy.sqrt(square) - b) / (2 * a) for sign in (1, -1)]
                elif b and not a:
                    found.append(-c / b)
        return found

    def pinned(
        self, x: Any, margin: float, tolerance: float, order: list[str], clock: Clock
    ) -> Witness | None:
        exact: dict[str, Any] = {}
        for name in order:
            options = self.forced(name, exact) + simple_numbers(float(self.at(x).atom(name)[0]))
            pins = {**{k: float(v) for k, v in exact.items()}, name: np.array(options, float)}
            moved, errors = self.solve(x + np.zeros(len(options)), margin, pins, clock)
            if not (solved := errors < tolerance).any():
                return None
            x, exact[name] = moved[:, [solved.argmax()]], options[solved.argmax()]
        vectors = coordinates(
            [[exact[gram_name(a, b)] for b in self.vectors] for a in self.vectors]
        )
        return None if vectors is None else self.written(map(exact.get, self.scalars), vectors)

    def solved(self, clock: Clock, shuffle: bool = False) -> Iterator[Witness]:
        """One round of solving, from new random starts."""
        if not self.unknowns:
            return
        starts = self.random.normal(size=(self.unknowns, STARTS))
        starts *= self.random.choice(SCALES, size=(self.unknowns if shuffle else 1, STARTS))
        margins = MARGINS.repeat(STARTS // len(MARGINS))
        x, errors = self.solve(starts, margins, {}, clock)
        errors[errors * (1 + abs(x).max(axis=0)) > margins / 100] = np.inf  # within the margin
        tolerance = TOLERANCE if errors.min() < TOLERANCE else ROUGH
        for index in np.flatnonzero(errors < tolerance)[:2]:
            order = self.pinning_order()
            if shuffle:
                self.random.shuffle(order)
            if witness := self.pinned(x[:, [index]], margins[index] / 4, tolerance, order, clock):
                yield witness
