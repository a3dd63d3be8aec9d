"""Multipliers that make columns add up to zero: linprog picks the columns, SymPy solves exactly."""
from typing import Any, Sequence

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_matrix, vstack
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from .clock import Clock
from .cone import Exponents, Poly
from .numeric import as_float
from .products import Column


def matrix(polys: Sequence[Poly], rows: dict[Exponents, int]) -> Any:
    """A column for each polynomial. New monomials are given rows."""
    places = [rows.setdefault(monomial, len(rows)) for poly in polys for monomial in poly]
    numbers = [number for number, poly in enumerate(polys) for _ in poly]
    values = [as_float(factor) for poly in polys for factor in poly.values()]
    return coo_matrix((values, (places, numbers)), shape=(max(len(rows), 1), len(polys)))


def balanced(sparse: Any) -> Any:
    """Rows and columns rescaled to bring the entries near 1, so that 10⁻¹² is not taken for 0."""
    logs = np.log(abs(sparse.data).clip(1e-300))
    for places in [sparse.col, sparse.row] * 10 + [sparse.col]:
        logs -= (np.bincount(places, logs) / np.bincount(places).clip(1))[places]
    sparse.data = np.sign(sparse.data) * np.exp(logs.clip(-25, 25))
    return sparse


def exact_multipliers(columns: list[Column]) -> list[Any] | None:
    """A solution in which those of the strict columns add up to 1."""
    count = len(columns)
    rows: dict[Any, dict[int, Any]] = {"strict": {count: QQ(1)}}
    for number, column in enumerate(columns):
        for monomial, factor in [*column.poly.items(), *[("strict", QQ(1))] * (column.kind == ">")]:
            rows.setdefault(monomial, {})[number] = factor
    system = DomainMatrix(dict(enumerate(rows.values())), (len(rows), count + 1), QQ)
    echelon, pivots = system.rref()
    if count in pivots:
        return None
    found = {min(row): row.get(count, QQ(0)) for row in echelon.rep.values()}
    values = [found.get(number, QQ(0)) for number in range(count)]
    return values if all(v >= 0 or c.kind == "==" for v, c in zip(values, columns)) else None


def combination(columns: list[Column], clock: Clock) -> list[tuple[Any, Column]] | None:
    if not any(column.kind == ">" for column in columns):
        return None
    free = [column for column in columns if column.kind == "=="]
    every, polys = columns + free, [c.poly for c in columns] + [-c.poly for c in free]
    strict = [float(column.kind == ">") for column in every]
    equations = vstack([coo_matrix([strict]), balanced(matrix(polys, {}))])
    solution = linprog(
        [1 + len(column.facts) + sum(column.monomial) + len(column.poly) / 8 for column in every],
        A_eq=equations,
        b_eq=np.eye(1, equations.shape[0])[0],
        method="highs-ds",
        options={"time_limit": clock.left()},
    )
    if solution.status != 0:
        return None
    chosen = [every[number] for number in np.argsort(-solution.x) if solution.x[number] > 1e-12]
    values = exact_multipliers(chosen)
    return values and [(value, column) for value, column in zip(values, chosen) if value] or None
