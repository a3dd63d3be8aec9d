"""Closing one case: a sum of products and squares that is positive, yet expands to zero."""
from collections import Counter
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Iterator, NamedTuple

import numpy as np

from ...checker.formulas import Formula
from ...checker.polynomials import Polynomial, constant
from ...checker.theorems import Step
from .linear import combination
from .products import Column, Products, TooLarge
from .squares import with_squares

PIECE = 20


class Level(NamedTuple):
    """How hard to try."""

    factors: int  # facts in a product, beside the signs of atoms
    extra: int  # degree above that of the facts
    rounds: int
    squares: bool


class Proof(NamedTuple):
    steps: tuple[Step, ...]
    used: frozenset[Formula]

    @property
    def length(self) -> int:
        return sum(len(text) for step in self.steps for term in step.sum or () for text in term)


def terms_of(number: Polynomial, factors: tuple[Formula | str, ...]) -> Iterator[tuple[str, ...]]:
    """A long multiplier is cut into pieces that the checker will read."""
    quoted, terms = [part if isinstance(part, str) else part.text for part in factors], [
        *number.terms.items()
    ]
    for start in range(0, len(terms), PIECE):
        piece = str(Polynomial(terms[start : start + PIECE]))
        yield (*quoted,) if piece == "1" and factors else (piece, *quoted)


def written(products: Products, found: list[tuple[Any, Column]]) -> Proof:
    """The sum in terms of the given facts, with the smallest whole coefficients."""
    cone, terms = products.cone, Counter[tuple]()
    for multiplier, column in found:
        fact = products.fact(column)
        multiplier *= column.poly.LC / fact.poly.LC if fact.poly else 1
        if fact.kind != "==":
            terms[tuple(sorted(fact.factors, key=repr))] += cone.ring(multiplier)
        for equation, poly in fact.multipliers.items():
            terms[(equation,)] += poly * multiplier
    numbers = {factors: cone.polynomial(poly) for factors, poly in terms.items() if poly}
    every = [factor for number in numbers.values() for factor in number.terms.values()]
    scale = Fraction(lcm(*(f.denominator for f in every)), gcd(*(f.numerator for f in every)))
    texts = tuple(
        t for factors, n in numbers.items() for t in terms_of(n * constant(scale), factors)
    )
    used = frozenset(part for factors in numbers for part in factors if isinstance(part, Formula))
    return Proof((Step(sum=texts),), used)


def candidates(products: Products, level: Level) -> Iterator[list[Column]]:
    columns = products.columns(level.factors, level.extra, level.rounds)
    yield products.pruned(columns, [])[0]
    if level.squares:
        yield from with_squares(products, columns)


def close(products: Products, level: Level) -> Proof | None:
    try:
        for columns in candidates(products, level):
            if found := combination(columns, products.cone.clock):
                return written(products, found)
    except (TooLarge, np.linalg.LinAlgError):
        pass
    return None
