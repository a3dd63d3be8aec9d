"""Li Hang's Exercise 2.3: data is separable exactly when the hulls of its classes are disjoint."""
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..checker.certificates import Conflict, Separator
from ..checker.hulls import ClosestPair, Intersection, Numbers
from ..checker.numbers import Vector
from ..data.checking import accepted
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..data.result import Result
from .closest import closest
from .intersection import intersection
from .separability import Separability, separate

MOST_DIMENSIONS = 3  # for the whole intersection


@dataclass(frozen=True, repr=False)
class Hulls(Result):
    """`evidence` decides whether the hulls meet, and `separability` comes from a search of its own.

    With one class, the other hull is empty: they are disjoint, at no distance that could be stated.
    """

    data: Dataset
    evidence: ClosestPair | Conflict | Separator
    whole: Intersection | None
    separability: Separability

    @property
    def certificate(self) -> ClosestPair | Conflict | Separator | Intersection:
        return self.whole or self.evidence

    @property
    def disjoint(self) -> bool:
        return not isinstance(self.evidence, Conflict)

    @property
    def separable(self) -> bool:
        return self.separability.separable

    @property
    def agree(self) -> bool:
        return self.disjoint == self.separable

    @property
    def weights(self) -> dict[int, Fraction] | None:
        """By row number, with sum 1 in each class: they give `closest`, or `point` twice."""
        return getattr(self.evidence, "weights", None)

    @property
    def closest(self) -> tuple[Numbers, Numbers] | None:
        """The point of the positive hull, then that of the negative."""
        pair = self.evidence
        return (pair.p, pair.q) if isinstance(pair, ClosestPair) else None

    @property
    def distance_squared(self) -> Fraction | None:
        return getattr(self.evidence, "distance_squared", None if self.disjoint else Fraction(0))

    @property
    def svm_margin_squared(self) -> Fraction | None:
        """The squared distance from the bisector to either hull. It is not Novikoff's γ²."""
        return self.distance_squared / 4 if self.distance_squared else None

    @property
    def w(self) -> Numbers | None:
        """With `b`, the perpendicular bisector of the closest pair: the hard-margin SVM."""
        return getattr(self.evidence, "w", None)

    @property
    def b(self) -> Fraction | None:
        return getattr(self.evidence, "b", None)

    @property
    def point(self) -> Numbers | None:
        return getattr(self.evidence, "point", None)

    @property
    def vertices(self) -> tuple[Numbers, ...] | None:
        return self.whole.vertices if self.whole else None

    @property
    def dimension(self) -> int | None:
        return self.whole.dimension if self.whole else None

    @property
    def volume(self) -> Fraction | None:
        """Length, area or volume, as the data has 1, 2 or 3 features."""
        return self.whole.volume if self.whole else None

    @property
    def witness_only(self) -> bool:
        return not (self.disjoint or self.whole)

    def summary(self) -> dict[str, Any]:
        names = ["disjoint", "separable", "agree"]
        if self.disjoint:
            names += ["distance_squared", "closest", "weights", "w", "b", "svm_margin_squared"]
        else:
            names += ["point", "weights", "witness_only"]
            names += ["vertices", "dimension", "volume"] if self.whole else []
        return {name: getattr(self, name) for name in names}


def evidence(data: Dataset) -> ClosestPair | Conflict | Separator:
    """The closest pair of the hulls, which is a common point if they meet."""
    if (positive := data.matrix[:, -1] > 0).all() or not positive.any():
        return Separator(data.rows, (Fraction(0),) * data.features, Fraction(data.rows.label(0)))
    found = closest(data.matrix)
    p, q, w, shares = map(found.fractions, (found.p, found.q, found.p - found.q, found.shares))
    weights = dict(sorted(zip((index + 1 for index in found.members), shares)))
    if p == q:
        return Conflict(data.rows, weights, p)
    normal = Vector.of(w)
    square = normal.dot(normal)
    return ClosestPair(data.rows, weights, p, q, square, w, square / 2 - normal.dot(Vector.of(p)))


def hulls(data: Data, *, witness: bool = False) -> Hulls:
    """The hulls' closest pair, or their whole intersection, with a certificate.

    Above 3 dimensions, or with `witness`, hulls that meet get one common point only.
    """
    data = as_dataset(data)
    found, whole = accepted(evidence(data)), None
    if isinstance(found, Conflict) and data.features <= MOST_DIMENSIONS and not witness:
        whole = accepted(intersection(data))
    return Hulls(data, found, whole, separate(data))
