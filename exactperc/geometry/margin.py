"""The optimal margin: γ² is the squared distance from the origin to the hull of the z's."""
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ..checker.certificates import Conflict, OptimalMargin, radius_squared
from ..data.arrays import magnitude
from ..data.checking import accepted
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..data.result import Result
from .integers import largest_ratio
from .nearest import nearest, numbered, scaled_fractions, signed_points
from .separability import conflict
from .tempering import tempered


@dataclass(frozen=True, repr=False)
class Margin(Result):
    """Novikoff's γ, with ‖(w, b)‖ = 1. It is not the SVM's margin, which has ‖w‖ = 1."""

    data: Dataset
    separable: bool
    gamma_squared: Fraction
    radius_squared: Fraction
    bound: Fraction | None
    certificate: OptimalMargin | Conflict

    def summary(self) -> dict[str, Any]:
        names = "separable", "gamma_squared", "radius_squared", "bound"
        evidence = ("w", "b", "multipliers") if self.separable else ("weights", "point")
        return {
            **{name: getattr(self, name) for name in names},
            **{name: getattr(self.certificate, name) for name in evidence},
        }


def propose_radius(data: Dataset, bias: bool) -> Fraction:
    """R², in machine integers where they cannot overflow."""
    matrix = data.matrix
    if matrix.dtype == object or magnitude(matrix) ** 2 * matrix.shape[1] >= 2**63:
        return radius_squared(data.rows, bias)
    return largest_ratio(np.einsum("ij,ij->i", matrix, matrix), matrix[:, -1] ** 2) - (not bias)


def margin(data: Data, *, bias: bool = True) -> Margin:
    """γ², R² and (R/γ)², with a certificate that no plane has a larger margin."""
    data, bias = as_dataset(data), bool(bias)
    milder = tempered(data.matrix, bias)
    stand_in = None if milder is None else signed_points(milder, bias)
    found = nearest(signed_points(data.matrix, bias), stand_in=stand_in)
    gamma_squared = found.point.dot(found.point)
    if gamma_squared == 0:
        radius = radius_squared(data.rows, bias)
        return Margin(data, False, gamma_squared, radius, None, conflict(data, found, bias))
    radius = propose_radius(data, bias)
    *w, b = scaled_fractions(found.point, 1 / gamma_squared)
    multipliers, bound = numbered(found, 1 / gamma_squared), radius / gamma_squared
    certificate = OptimalMargin(
        data.rows, tuple(w), b, multipliers, gamma_squared, radius, bound, bias
    )
    return Margin(data, True, gamma_squared, radius, bound, accepted(certificate))
