"""The cone spanned by integer vectors, built exactly by Quickhull in homogeneous coordinates.

The cone of the points q·(x, 1) has the facets of their hull. The cone of the half-spaces (w, b) has
a facet for each vertex of their intersection. Facets are simplices, so coplanar ones may repeat.
"""
from collections import deque
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd
from typing import Iterable, NamedTuple, Sequence

from ..checker.numbers import dot
from ..data.progress import report

Ray = tuple[int, ...]


def blend(a: int, first: Sequence[int], b: int, second: Sequence[int]) -> Ray:
    """a·first + b·second, in lowest terms."""
    entries = [a * x + b * y for x, y in zip(first, second)]
    common = gcd(*entries) or 1
    return tuple(entry // common for entry in entries)


def opposite(vector: Sequence[int]) -> Ray:
    return tuple(-entry for entry in vector)


def whole_space(size: int) -> list[Ray]:
    return [tuple(int(i == j) for j in range(size)) for i in range(size)]


class Basis(NamedTuple):
    """Independent vectors by index, each with a normal that is positive on it and 0 on the others.

    `null` spans what is perpendicular to all the vectors.
    """

    normals: dict[int, Ray]
    null: list[Ray]


def basis(vectors: Sequence[Ray], indices: Iterable[int], space: Sequence[Ray]) -> Basis:
    """Gauss–Jordan elimination, with every normal taken from the span of `space`."""
    normals: dict[int, Ray] = {}
    null = list(space)
    for index in indices:
        vector = vectors[index]
        if (pivot := next((ray for ray in null if dot(ray, vector)), None)) is None:
            continue
        null.remove(pivot)
        pivot = pivot if dot(pivot, vector) > 0 else opposite(pivot)
        size = dot(pivot, vector)
        null = [blend(size, ray, -dot(ray, vector), pivot) for ray in null]
        normals = {i: blend(size, ray, -dot(ray, vector), pivot) for i, ray in normals.items()}
        normals[index] = pivot
        if not null:
            break
    return Basis(normals, null)


def mixture(vectors: Sequence[Ray], indices: Iterable[int], target: Ray) -> dict[int, Fraction]:
    """Positive weights, by index, with Σ weight·vector = target; empty if this basis has none."""
    normals, null = basis(vectors, indices, whole_space(len(target)))
    scores = {index: dot(normal, target) for index, normal in normals.items()}
    if any(dot(ray, target) for ray in null) or min(scores.values(), default=0) < 0:
        return {}
    return {i: Fraction(score, dot(normals[i], vectors[i])) for i, score in scores.items() if score}


@dataclass(eq=False)
class Facet:
    corners: frozenset[int]
    normal: Ray
    beyond: list[tuple[int, int]] = field(default_factory=list)  # scores below 0, with indices
    end: "Growth | None" = None


class Growth(NamedTuple):
    """One step: the pyramids from `apex` over the facets `covered` were added to the cone."""

    apex: int
    covered: list[Facet]
    made: list[Facet]


class Cone:
    """Needs a direction in `space` that is positive on all the vectors that it can tell from 0."""

    def __init__(self, vectors: Sequence[Ray], space: Sequence[Ray] = ()) -> None:
        self.vectors = vectors
        normals, self.null = basis(
            vectors, range(len(vectors)), space or whole_space(len(vectors[0]))
        )
        self.simplex = frozenset(normals)
        self.first = [Facet(self.simplex - {index}, normal) for index, normal in normals.items()]
        self.sides: dict[frozenset[int], list[Facet]] = {}  # the two facets at each ridge
        self.attach(self.first, range(len(vectors)))
        waiting, facets = deque(self.first), list(self.first)
        while waiting:
            if (facet := waiting.popleft()).beyond:
                report("building a hull", len(facets))
                waiting += (made := self.grow(facet))
                facets += made
        self.facets = [facet for facet in facets if facet.end is None]

    def attach(self, made: list[Facet], candidates: Iterable[int]) -> None:
        """Link new facets in, and give each candidate to one that it lies beyond."""
        for facet in made:
            for corner in facet.corners:
                self.sides.setdefault(facet.corners - {corner}, []).append(facet)
        for index in candidates:
            for facet in made:
                if (score := dot(facet.normal, self.vectors[index])) < 0:
                    facet.beyond.append((score, index))
                    break

    def grow(self, start: Facet) -> list[Facet]:
        """Add the vector that is farthest beyond this facet."""
        apex = min(start.beyond)[1]
        start.end = step = Growth(apex, [start], [])
        for facet in step.covered:  # which grows, until it holds all that the apex sees
            depth = -dot(facet.normal, self.vectors[apex])
            for corner in facet.corners:
                ridge = facet.corners - {corner}
                self.sides[ridge].remove(facet)
                if not self.sides[ridge] or (other := self.sides[ridge][0]).end:
                    continue
                if (height := dot(other.normal, self.vectors[apex])) < 0:
                    other.end = step
                    step.covered.append(other)
                else:
                    normal = blend(height, facet.normal, depth, other.normal)
                    step.made.append(Facet(ridge | {apex}, normal))
        self.attach(step.made, [index for facet in step.covered for _, index in facet.beyond])
        for facet in step.covered:
            facet.beyond = []
        return step.made

    def corners(self) -> list[int]:
        """The vectors that span the facets: every extreme one, and maybe others on the boundary."""
        found = {index for facet in self.facets for index in facet.corners}
        return sorted(found or self.simplex)

    def weights(self, target: Ray) -> dict[int, Fraction]:
        """A vector of the cone as a mixture, from the step at which the cone first held it."""
        simplices, made = [self.simplex], self.first
        while step := next((facet.end for facet in made if dot(facet.normal, target) < 0), None):
            seen = (facet for facet in step.covered if dot(facet.normal, target) < 0)
            simplices, made = [facet.corners | {step.apex} for facet in seen], step.made
        return next(filter(None, (mixture(self.vectors, s, target) for s in simplices)))
