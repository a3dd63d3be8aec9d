"""Exact squares near those of a numerical solution, for the linear program to choose from."""
from fractions import Fraction
from itertools import combinations
from typing import Any, Iterator

import numpy as np
from scipy.linalg import orth, qr
from scipy.sparse import coo_matrix
from sympy import QQ

from .linear import matrix
from .products import Block, Column, Products, TooLarge
from .semidefinite import central_solution

MAX_CELLS = 3_000_000


def rounded(values: np.ndarray, tolerance: float) -> np.ndarray:
    """The simplest fractions within the tolerance."""

    def simplest(value: float) -> Fraction:
        options = (Fraction(value).limit_denominator(2**k) for k in range(60))
        return next(option for option in options if abs(option - value) <= tolerance)

    return np.vectorize(simplest, otypes=[object])(values)


def roots(gram: np.ndarray, slack: np.ndarray, tolerance: float, fine: bool) -> Iterator[Any]:
    """Rational vectors v such that the matrix is likely to be a positive sum of the v·vᵀ."""
    values, vectors = np.linalg.eigh(gram)
    span = vectors[:, values > np.einsum("ij,ik,kj->j", vectors, slack, vectors).clip(1e-7)].T
    if not len(span):
        return
    pivots = qr(span, pivoting=True)[2][: len(span)]
    rows = rounded(np.linalg.solve(span[:, pivots], span), tolerance)
    if fine:  # a basis in which the matrix is nearly the identity
        factor = np.linalg.cholesky(gram[np.ix_(pivots, pivots)]).T
        rows = (
            np.array([rounded(row, row[k] / 20 / len(span)) for k, row in enumerate(factor)]) @ rows
        )
    yield from rows
    for first, second in combinations(rows, 2):
        yield from (first + second, first - second)


def square(products: Products, block: Block, root: Any) -> Column:
    cone, parts = products.cone, dict[str, Any]()
    scale = np.lcm.reduce(np.array([entry.denominator for entry in root], object))
    for (monomial, name), entry in zip(block.basis, root * scale):
        if entry:
            parts[name] = parts.get(name, 0) + cone.ring({monomial: QQ(int(entry))})
    fact, weight = cone.square(parts.get("", parts) if parts else cone.ring.zero), block.weight
    return Column(weight.poly * fact.poly, ">=", (*weight.facts, fact), weight.monomial)


def with_squares(products: Products, columns: list[Column]) -> Iterator[list[Column]]:
    """Sets of columns, each with another rounding of the squares that seem to be needed."""
    columns, blocks = products.pruned(columns, products.blocks(columns))
    if not blocks or not any(column.kind == ">" for column in columns):
        return
    free = [column for column in columns if column.kind == "=="]
    signed = [column for column in columns if column.kind != "=="]
    entries = [
        products.entry(block, a, b) for block in blocks for a in block.basis for b in block.basis
    ]
    sparse: coo_matrix = matrix([c.poly for c in free + signed] + entries, {})
    if sparse.shape[0] * sparse.shape[1] > MAX_CELLS:
        raise TooLarge
    dense, sizes = sparse.toarray(), [len(block.basis) for block in blocks]
    ends = len(signed) + np.cumsum([size * size for size in sizes])
    spanned, equations = dense[:, : len(free)], dense[:, len(free) :]
    equations[:, : len(signed)] /= abs(equations[:, : len(signed)]).max(axis=0).clip(1e-300)
    for end, size in zip(ends, sizes):
        equations[:, end - size * size : end] /= (
            abs(equations[:, end - size * size : end]).max() or 1
        )
    if free:  # whatever the equations can cancel needs no cancelling
        spanned = orth(spanned)
        equations = equations - spanned @ (spanned.T @ equations)
    values, vectors = np.linalg.eigh(equations @ equations.T)
    independent = values > 1e-11 * max(values[-1], 1)
    equations = (vectors[:, independent] / np.sqrt(values[independent])).T @ equations
    if not (solution := central_solution(equations, len(signed), sizes, products.cone.clock)):
        return
    x, z = solution
    if not any(c.kind == ">" and weight > slack for c, weight, slack in zip(signed, x, z)):
        return
    for tolerance, fine in (1e-2, False), (1e-3, True), (3e-2, True), (1e-5, True):
        found = list(columns)
        for block, end, size in zip(blocks, ends, sizes):
            products.cone.clock.left()
            gram, slack = (part[end - size * size : end].reshape(size, size) for part in (x, z))
            found += [square(products, block, root) for root in roots(gram, slack, tolerance, fine)]
        yield found
