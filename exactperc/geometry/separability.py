"""Is there a plane with every y(w·x + b) > 0? Floats propose, and the checker decides."""
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import Any, Literal, get_args

import numpy as np

from ..checker.certificates import Conflict, Separator, mean
from ..checker.errors import BadInput
from ..data.checking import accepted
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..data.result import Result
from .conditioning import Conditioned
from .integers import EPSILON, Scorer
from .nearest import REPAIRS, Nearest, finish, nearest, rounded_corral, signed_points
from .planes import small_plane

Method = Literal["auto", "linprog", "nearest", "exact"]
LINPROG_CELLS = 20_000  # on more, the nearest-point method proposes several times faster


@dataclass(frozen=True, repr=False)
class Separability(Result):
    """A plane `w`, `b`; or multipliers `weights` by row number, and a `point` in both hulls."""

    data: Dataset
    certificate: Separator | Conflict
    method: str  # the search that found the certificate

    @property
    def separable(self) -> bool:
        return isinstance(self.certificate, Separator)

    @property
    def w(self) -> tuple[Fraction, ...] | None:
        return getattr(self.certificate, "w", None)

    @property
    def b(self) -> Fraction | None:
        return getattr(self.certificate, "b", None)

    @property
    def weights(self) -> dict[int, Fraction] | None:
        return getattr(self.certificate, "weights", None)

    @property
    def point(self) -> tuple[Fraction, ...] | None:
        return getattr(self.certificate, "point", None)

    def summary(self) -> dict[str, Any]:
        evidence = ("w", "b") if self.separable else ("weights", "point")
        return {name: getattr(self, name) for name in ("separable", *evidence, "method")}


def conflict(data: Dataset, origin: Nearest, bias: bool) -> Conflict:
    """The certificate, in the smallest whole multipliers, that the z's hull holds the origin."""
    common = gcd(*origin.weights.integers)
    pairs = sorted(zip(origin.indices, origin.weights.integers))
    weights = {index + 1: Fraction(weight // common) for index, weight in pairs}
    point = mean(data.rows, weights, 1) if bias else None
    return accepted(Conflict(data.rows, weights, point, bias))


def separator(data: Dataset, theta: list[int], bias: bool) -> Separator | None:
    if (plane := small_plane(Scorer(data.matrix), theta, bias)) is None:
        return None
    *w, b = map(Fraction, plane)
    return accepted(Separator(data.rows, tuple(w), b))


def propose_by_nearest(rows: np.ndarray) -> tuple[np.ndarray, list[int]]:
    corral = rounded_corral(np.hstack([rows, np.ones((len(rows), 1))]), EPSILON)
    return -corral.rest[:-1], corral.members


def from_floats(data: Dataset, method: Method, bias: bool) -> Separator | Conflict | None:
    """What a search in floats proposes, if exact arithmetic bears it out."""
    conditioned = Conditioned(data.matrix, bias)
    if method == "linprog":
        from .linprog import propose
    theta, support = (propose if method == "linprog" else propose_by_nearest)(conditioned.rows)
    if (conditioned.rows @ theta > 0).all():
        if found := separator(data, conditioned.original(theta), bias):
            return found
    if not support:
        return None
    origin = finish(Scorer(signed_points(data.matrix[support], bias)), range(len(support)), REPAIRS)
    if origin is None or any(origin.point.integers):
        return None
    return conflict(data, origin._replace(indices=[support[i] for i in origin.indices]), bias)


def separate(data: Data, *, bias: bool = True, method: Method = "auto") -> Separability:
    """A separating plane of small integers, or at most d + 2 rows that no plane separates."""
    data, bias = as_dataset(data), bool(bias)
    if method not in get_args(Method):
        raise BadInput(f"method must be one of {', '.join(get_args(Method))}, not {method!r}")
    rounded = method != "exact"
    if method == "auto":
        method = "linprog" if data.matrix.size <= LINPROG_CELLS else "nearest"
    if rounded and (certificate := from_floats(data, method, bias)):
        return Separability(data, certificate, method)
    found = nearest(signed_points(data.matrix, bias), rounded)
    theta = list(found.point.integers)
    plane = separator(data, theta, bias) if any(theta) else None
    return Separability(data, plane or conflict(data, found, bias), "exact")
