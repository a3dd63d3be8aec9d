"""Why a run reached its limit: the data is inseparable, or it is separable and the run is slow."""
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..checker.certificates import Conflict, OptimalMargin, novikoff_terms
from ..checker.errors import Rejected
from ..checker.numbers import Vector
from ..data.dataset import Dataset
from ..geometry.margin import margin
from ..geometry.separability import separate
from .rule import Rule

if TYPE_CHECKING:
    from .trace import Trace


@dataclass(frozen=True)
class Obstacle:
    """`bound` caps the updates. No theorem gives one if the rate varies or b has its own.

    With a kernel, the certificate is about the data whose points are the kernel matrix's rows,
    which is separable exactly when the data is separable in the kernel's feature space.
    """

    certificate: OptimalMargin | Conflict
    bound: Fraction | None = None

    @property
    def separable(self) -> bool:
        return isinstance(self.certificate, OptimalMargin)

    def summary(self) -> dict[str, Any]:
        if isinstance(self.certificate, Conflict):
            evidence = {"weights": self.certificate.weights, "point": self.certificate.point}
            return {"separable": False, **evidence}
        return {"separable": True, "bound": self.bound}


def kernel_data(data: Dataset, rule: Rule) -> Dataset:
    matrix = [[(entry + rule.offset) ** rule.degree for entry in row] for row in data.gram()]
    return Dataset(matrix, data.y)


def kernel_bound(kernel: Dataset, best: OptimalMargin, rule: Rule) -> Fraction | None:
    """R²‖u‖² for u = (Σ wⱼ·φ(xⱼ), b), which has every u·z ≥ 1."""
    if rule.fixed_rate is None or rule.bias_step != 1 or rule.threshold:
        return None
    w = Vector.of(best.w)
    norm = w.dot(Vector.of([w.dot(Vector.of(row)) for row in kernel.X])) + best.b**2
    return norm * (max(row[index] for index, row in enumerate(kernel.X)) + rule.bias)


def obstacle(trace: "Trace") -> Obstacle:
    rule = trace.rule
    data = kernel_data(trace.data, rule) if rule.has_kernel else trace.data
    verdict = separate(data, bias=rule.bias).certificate
    if isinstance(verdict, Conflict):
        return Obstacle(verdict)
    best = margin(data, bias=rule.bias).certificate
    if isinstance(best, OptimalMargin):
        with suppress(Rejected):  # a rule that the theorem does not cover
            if rule.has_kernel:
                return Obstacle(best, kernel_bound(data, best, rule))
            return Obstacle(best, novikoff_terms(best, rule)[2])
    return Obstacle(best)
