"""Certificates about the convex hulls of the two classes."""
from dataclasses import dataclass
from fractions import Fraction

from .certificates import Certificate, Conflict, mean, require_equal
from .errors import Rejected, require
from .numbers import Vector, dot, scaled
from .polytopes import Box, Face, faces, pivots, volume

Numbers = tuple[Fraction, ...]


@dataclass(frozen=True, repr=False)
class ClosestPair(Certificate):
    """p and q lie in the hulls. With w = p − q, positives have w·x ≥ w·p and negatives w·x ≤ w·q.

    So any p′ and q′ in the hulls have w·(p′ − q′) ≥ ‖w‖², and hence ‖p′ − q′‖ ≥ ‖w‖.
    """

    kind = "closest-pair"
    weights: dict[int, Fraction]
    p: Numbers
    q: Numbers
    distance_squared: Fraction
    w: Numbers  # w·x + b = 0 is the perpendicular bisector
    b: Fraction

    def verify(self) -> str:
        total = self.data.combination(self.weights)
        require_equal("(w, 0) = Σ weight·z", (*self.w, 0), total.fractions())
        require_equal("p", self.p, mean(self.data, self.weights, 1))
        require_equal("q", self.q, mean(self.data, self.weights, -1))
        require_equal("w = p − q", self.w, tuple(a - b for a, b in zip(self.p, self.q)))
        require_equal("the squared distance", self.distance_squared, total.dot(total))
        require(self.distance_squared > 0, "the hulls meet, so they have no bisector")
        half = self.distance_squared / 2
        require_equal("b", self.b, half - total.dot(Vector.of(self.p)))
        *theta, least = Vector.of([*self.w, self.b, half]).integers
        for number, row in enumerate(self.data, start=1):
            if dot(theta, row) < least * abs(row[-1]):
                raise Rejected(f"row {number} is nearer to the other class than the pair allows")
        return "the hulls are disjoint, and no two of their points are closer than p and q"


@dataclass(frozen=True, repr=False)
class Intersection(Certificate):
    """The vertices lie in both hulls, and each side (w, b) has w·x + b ≥ 0 on all of one class.

    So hull(vertices) ⊆ the intersection ⊆ the sides' polytope. The two ends are equal if the sides
    through all vertices confine x to the vertices' flat, and the others cut off every facet.
    """

    kind = "intersection"
    vertices: tuple[Numbers, ...]
    weights: tuple[dict[int, Fraction], ...]  # for each vertex, as in a Conflict
    positive_sides: tuple[Numbers, ...]
    negative_sides: tuple[Numbers, ...]
    dimension: int
    volume: Fraction

    def verify(self) -> str:
        width, sides = self.data.width, self.positive_sides + self.negative_sides
        require(width <= 4, "a whole intersection is certified in at most 3 dimensions")
        require(0 < len(self.vertices) == len(self.weights), "every vertex needs its weights")
        require(all(len(side) == width for side in sides), f"every side needs {width} numbers")
        for vertex, weights in zip(self.vertices, self.weights):
            Conflict(self.data, weights, vertex).verify()
        self.verify_sides(1, self.positive_sides)
        self.verify_sides(-1, self.negative_sides)
        points = [Vector.of([*vertex, 1]).integers for vertex in self.vertices]
        box, rank = Box.around(points), len(pivots(points))
        cuts = [Face(i for i, _ in box.scores(Vector.of(side).integers)) for side in sides]
        # Sides that add up to 0 are all 0 wherever none of them is negative.
        walls = [side for side, cut in zip(sides, cuts) if len(cut) == len(points)]
        require(not any(map(sum, zip(*walls))), "the sides through all vertices must add up to 0")
        fixed = len(pivots([Vector.of(wall).integers for wall in walls]))
        require(fixed + rank == width, "the sides leave room beside the flat of the vertices")
        require_equal("the dimension", self.dimension, rank - 1)
        require_equal("the volume", self.volume, volume(points, faces(points, cuts)))
        return "the hulls meet in exactly this polytope; its dimension and volume are right"

    def verify_sides(self, label: int, sides: tuple[Numbers, ...]) -> None:
        own = [index for index in range(len(self.data)) if self.data.label(index) == label]
        box = Box.around([scaled(self.data[index], label) for index in own])
        for number, side in enumerate(sides, start=1):
            for place, score in box.scores(Vector.of(side).integers):
                require(
                    score == 0, f"side {number} of class {label:+} cuts off row {own[place] + 1}"
                )
