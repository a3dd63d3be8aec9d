"""Novikoff's theorem on a real run: the bound, and both inequalities of its proof at every step."""
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isqrt
from typing import Any

import numpy as np

from ..checker.certificates import Conflict, NovikoffBound, OptimalMargin, novikoff_terms
from ..checker.errors import BadInput, Rejected
from ..checker.numbers import Vector
from ..data.checking import accepted
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..data.result import Result
from ..geometry.integers import product
from ..geometry.margin import Margin, margin
from .direct import effort
from .rule import Rule, make_rule
from .run import run
from .sums import rounded_rows
from .trace import Trace

FULL_CHECK_EFFORT = 10**7


@dataclass(frozen=True, repr=False)
class Novikoff(Result):
    """`bound` is the one that covers this rule: (R/γ)² only for the textbook's step from zero.

    On inseparable data the theorem says nothing, and there is no run.
    """

    data: Dataset
    margin: Margin
    trace: Trace | None
    bound: Fraction | None
    holds: bool | None
    certificate: NovikoffBound | Conflict
    checked_in_full: bool = True  # or else the later steps by floats with an error bound

    @property
    def separable(self) -> bool:
        return self.margin.separable

    @property
    def gamma_squared(self) -> Fraction:
        return self.margin.gamma_squared

    @property
    def radius_squared(self) -> Fraction:
        return self.margin.radius_squared

    @property
    def updates(self) -> int | None:
        return self.trace.updates if self.trace else None

    def summary(self) -> dict[str, Any]:
        found = self.margin.summary()
        found.update(bound=self.bound, textbook_bound=self.margin.bound)
        found.update(updates=self.updates, outcome=self.trace.outcome if self.trace else None)
        return {**found, "holds": self.holds, "checked_in_full": self.checked_in_full}


def last_unsure_update(trace: Trace, best: OptimalMargin) -> int:
    """Evaluate both inequalities at every step, rounding against them. Where do they not show?"""
    from .kernels import last_unsure_growth

    rule, matrix = trace.rule, trace.data.matrix
    indices = np.frombuffer(trace.history.indices, np.int32)
    eta, rho, _ = novikoff_terms(best, rule)
    # θ·u − θ₀·u − Kη is η·Σ(z·u − 1), here in whole 2^-20ths, rounded down.
    u, used = Vector.of([*best.w, best.b]), np.flatnonzero(np.bincount(indices))
    ones = np.abs(matrix[used, -1]).astype(object) * u.denominator
    gains = np.zeros(len(matrix), np.int64)
    gains[used] = np.clip(((product(matrix[used], u.integers) - ones) << 20) // ones, None, 2**30)
    lagging = np.flatnonzero(np.cumsum(gains[indices]) < 0)
    start = rule.first_theta(matrix.shape[1])
    square = max(start.dot(start), eta**2 * rho)
    unit = Fraction(isqrt(square.numerator * square.denominator) + 1, square.denominator)
    rows, scale, _ = rounded_rows(matrix)
    if eta * scale / unit > 2**500:  # tiny points and no bias: floats would lose them
        return trace.updates
    steps = rows.astype(float) * float(eta * scale / unit)
    steps[:, -1] *= rule.bias
    state = np.array([float(entry / unit) for entry in start.fractions()])
    bounds = float(start.dot(start) / unit**2), float(eta**2 * rho / unit**2)
    added = max(last_unsure_growth(steps, indices, state, *bounds), lagging.max(initial=-1) + 1)
    return int(trace.history.epochs[added - 1] if rule.form == "batch" and added else added)


def novikoff(data: Data, rule: Rule | str = "textbook", **changes: Any) -> Novikoff:
    """The optimal margin, a run of the rule, and the run checked against the bound."""
    data, rule = as_dataset(data), make_rule(rule, **changes)
    best = margin(data, bias=rule.bias)
    if isinstance(best.certificate, Conflict):
        return Novikoff(data, best, None, None, None, best.certificate)
    try:
        bound = novikoff_terms(best.certificate, rule)[2]
    except Rejected as rejection:
        raise BadInput(str(rejection)) from None
    trace = run(data, rule)
    certificate = NovikoffBound(
        **vars(best.certificate), rule=trace.convention, updates=trace.updates, update_bound=bound
    )
    checked = trace.updates
    if effort(data.rows, rule, trace.epochs, 4 * len(trace.history.indices)) > FULL_CHECK_EFFORT:
        checked = last_unsure_update(trace, best.certificate)
    accepted(replace(certificate, updates=checked))
    holds = len(trace.history.indices) <= bound
    return Novikoff(data, best, trace, bound, holds, certificate, checked == trace.updates)
