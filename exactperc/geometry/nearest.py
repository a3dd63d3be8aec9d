"""The point of a convex hull that is nearest to the origin, exactly.

A point p is given as an integer row a = q·(p, 1) with q > 0. Non-negative weights that bring
Σ weight·a nearest to e = (0, …, 0, 1) are, up to scale, those of the nearest point, so Wolfe's
method is Lawson and Hanson's for non-negative least squares. It runs first in floats, then in
longer floats if need be, and exact arithmetic has the last word on each proposal.
"""
from fractions import Fraction
from itertools import count
from typing import Iterator, NamedTuple, Sequence, cast

import gmpy2
import numpy as np

from ..checker.numbers import Vector
from ..data.arrays import magnitude
from ..data.progress import report
from .corrals import Corral, ExactCorral, RoundedCorral
from .integers import EPSILON, Scorer, unit_rows

REPAIRS = 6  # exact steps spent on a proposal before a more precise one is asked for


class Nearest(NamedTuple):
    """point = Σ weight·p over the rows with these indices. The weights are positive, with sum 1."""

    indices: list[int]
    weights: Vector
    point: Vector


def descend(corral: Corral, most_steps: int | None = None) -> bool:
    """Wolfe's method. True means that no row can bring the corral's point any nearer."""
    weights = None  # positive, once the corral has had such weights
    for step in count() if most_steps is None else range(most_steps):
        report("searching", step)
        target = corral.weights()
        (falling,) = np.nonzero(~(target > 0))
        if len(falling) == 0:
            if not corral.grow():
                return True
            weights = np.append(target, 0)
        elif weights is None:
            for place in falling[::-1]:
                corral.drop(place)
        else:  # go towards the target until the first weight reaches 0
            gaps = weights[falling] - target[falling]
            shares = weights[falling] / np.where(gaps > 0, gaps, 1)
            place = falling[shares.argmin()]
            weights = weights + (target - weights) * shares.min()
            weights[place] = weights[-1]
            weights = weights[:-1]
            corral.drop(place)
    return False


def normalised(rows: np.ndarray) -> np.ndarray:
    """Rows of length 1. Shrinking all points alike leaves the support as it is."""
    sample = rows[:: len(rows) // 256 + 1]
    spread, last = np.abs(sample[:, :-1]).sum(), sample[:, -1].sum()
    if spread > 0 and last > 0:
        rows[:, -1] *= spread / last / (rows.shape[1] - 1) ** 0.5
    squares = (rows * rows).sum(1) if rows.dtype == object else np.einsum("ij,ij->i", rows, rows)
    rows /= (squares**0.5)[:, None]
    return rows


def rounded_corral(rows: np.ndarray, epsilon: float, start: Sequence[int] = ()) -> RoundedCorral:
    """Where the method ends in rounded arithmetic. `rows` is overwritten."""
    with np.errstate(all="ignore"):
        corral = RoundedCorral(normalised(rows), epsilon, start)
        descend(corral, 100 + 30 * min(rows.shape))
    return corral


def proposals(matrix: np.ndarray, stand_in: np.ndarray | None = None) -> Iterator[list[int]]:
    """Supports found with ever more precision. Plain floats may work on an easier `stand_in`."""
    first = matrix if stand_in is None else stand_in
    floats = unit_rows(first) if first.dtype == object else first.astype(float)
    yield (support := rounded_corral(floats, EPSILON).members)
    for factor in 2, 8:
        bits = factor * (magnitude(matrix).bit_length() + 64)
        with gmpy2.local_context(precision=bits):
            rows = np.frompyfunc(gmpy2.mpfr, 1, 1)(matrix.astype(object))
            support = rounded_corral(rows, gmpy2.exp2(16 - bits), support).members
        yield support


def finish(scorer: Scorer, start: Sequence[int], most_steps: int | None = None) -> Nearest | None:
    """Go on exactly from a proposed support. With no limit on its steps, this always succeeds."""
    corral = ExactCorral(scorer, start)
    if not descend(corral, most_steps):
        return None
    *point, total = corral.total
    shares = corral.integers * scorer.matrix[corral.members, -1].astype(object)
    return Nearest(corral.members, Vector([*map(int, shares)], total), Vector(point, total))


def nearest(
    matrix: np.ndarray, rounded: bool = True, stand_in: np.ndarray | None = None
) -> Nearest:
    """The nearest point of the rows' hull. With `rounded` off, nothing but integers is used."""
    scorer, support = Scorer(matrix), []
    for support in proposals(matrix, stand_in) if rounded else ():
        if found := finish(scorer, support, REPAIRS):
            return found
    return cast(Nearest, finish(scorer, support))


def signed_points(matrix: np.ndarray, bias: bool = True) -> np.ndarray:
    """A data set's z's, as rows q·(z, 1). Without a bias, z's last entry is 0."""
    points = np.concatenate([matrix, np.abs(matrix[:, -1:])], axis=1)
    if not bias:
        points[:, -2] = 0
    return points


def scaled_fractions(vector: Vector, scale: Fraction | int = 1) -> list[Fraction]:
    """scale·vector, brought to lowest terms by GMP."""
    factor = gmpy2.mpq(scale.numerator, scale.denominator * vector.denominator)
    products = (factor * entry for entry in vector.integers)
    return [Fraction(int(value.numerator), int(value.denominator)) for value in products]


def numbered(found: Nearest, scale: Fraction | int = 1) -> dict[int, Fraction]:
    """The weights, times `scale`, by row number."""
    numbers = [index + 1 for index in found.indices]
    return dict(sorted(zip(numbers, scaled_fractions(found.weights, scale))))
