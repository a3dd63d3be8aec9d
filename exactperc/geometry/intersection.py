"""The whole intersection of two hulls that meet, in at most 3 dimensions."""
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any, Sequence

import numpy as np

from ..checker.errors import Undecided
from ..checker.hulls import Intersection, Numbers
from ..checker.numbers import MAX_DIGITS, dot
from ..checker.polytopes import Face, faces, volume
from ..data.dataset import Dataset
from ..data.progress import track
from .cones import Cone, Ray, basis, mixture, opposite, whole_space
from .nearest import nearest

MOST_DENOMINATOR_BITS = MAX_DIGITS * 3 // 2  # so that the volume, written p/q, can be read back


class Hull(Cone):
    """The hull of one class. `rows` gives the row number of each of its distinct points."""

    def __init__(self, data: Dataset, label: int) -> None:
        own = np.flatnonzero(data.matrix[:, -1] * label > 0)[::-1]
        points = map(tuple, (data.matrix[own] * label).tolist())
        first_rows: dict[Any, int] = dict(zip(points, (own + 1).tolist()))
        self.rows = list(first_rows.values())[::-1]
        super().__init__(list(first_rows)[::-1])

    def half_spaces(self) -> list[Ray]:
        """Each (w, b) has w·x + b ≥ 0 on the class. A flat hull has opposite pairs of them."""
        return [*(facet.normal for facet in self.facets), *self.null, *map(opposite, self.null)]

    def convex_weights(self, point: Ray) -> dict[int, Fraction]:
        shares = self.weights(point).items()
        return {self.rows[i]: share * self.vectors[i][-1] / point[-1] for i, share in shares}


def flat_of(sides: Sequence[Ray]) -> tuple[list[int], list[Ray]]:
    """Sides that are 0 on all of their intersection, and the space in which it has an interior.

    Either a direction is positive on all sides, or a positive mixture of them is 0 (Gordan).
    """
    walls: list[int] = []
    while True:
        space = basis(sides, walls, whole_space(len(sides[0]))).null
        seen = ([dot(ray, side) for ray in space] for side in sides)
        rows = {
            i: [*row, max(abs(entry) for entry in row)] for i, row in enumerate(seen) if any(row)
        }
        found = nearest(np.array(list(rows.values()), dtype=object))
        if any(found.point.integers):
            return walls, space
        walls += [list(rows)[place] for place in found.indices]


def balanced(sides: Sequence[Ray], walls: list[int]) -> dict[int, Fraction]:
    """A positive multiple of each wall, such that all add up to 0."""
    multiples = dict.fromkeys(walls, Fraction(1))
    for wall in walls:
        groups = (group for size in (1, 2, 3) for group in combinations(walls, size))
        cancelling = (mixture(sides, group, opposite(sides[wall])) for group in groups)
        for index, weight in next(filter(None, cancelling)).items():
            multiples[index] += weight
    return multiples


def in_order(points: Sequence[Numbers]) -> list[Numbers]:
    """Sorted, but anticlockwise from the first if they are the corners of a polygon."""
    ordered = sorted(points)
    if len(ordered[0]) != 2:
        return ordered
    (x0, y0), (x1, y1) = ordered[0], ordered[-1]
    above = {(x, y) for x, y in ordered if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)}
    return [p for p in ordered if p not in above] + sorted(above, reverse=True)


def coordinates(point: Ray) -> Numbers:
    return tuple(Fraction(entry, point[-1]) for entry in point[:-1])


def refuse_endless_volume(points: Sequence[Ray]) -> None:
    common = 1
    for point in points:
        if (common := lcm(common, point[-1])).bit_length() > MOST_DENOMINATOR_BITS:
            raise Undecided(
                f"the hulls meet in a polytope with {len(points):,} vertices, whose exact volume is"
                f" past the limit of {MAX_DIGITS:,} digits; ask for a common point with --witness"
            )


def intersection(data: Dataset) -> Intersection:
    """The certificate for hulls that are known to meet. It is not checked yet."""
    hulls = Hull(data, 1), Hull(data, -1)
    owners = {side: hull for hull in hulls for side in hull.half_spaces()}
    sides = list(owners)
    walls, space = flat_of(sides)
    cone = Cone(sides, space)
    rays = {coordinates(facet.normal): facet.normal for facet in cone.facets}
    vertices = in_order(list(rays))
    points = [rays[vertex] for vertex in vertices]
    refuse_endless_volume(points)
    places = {point: place for place, point in enumerate(points)}
    cuts: dict[int, set[int]] = {}  # the vertices on each side that bounds the intersection
    for facet in cone.facets:
        for index in facet.corners:
            cuts.setdefault(index, set()).add(places[facet.normal])
    multiples = {**dict.fromkeys(cuts, Fraction(1)), **balanced(sides, walls)}
    kept = [(sides[index], multiple) for index, multiple in sorted(multiples.items())]
    positive, negative = (
        tuple(tuple(m * entry for entry in side) for side, m in kept if owners[side] is hull)
        for hull in hulls
    )
    weights = tuple(
        dict(sorted(pair for hull in hulls for pair in hull.convex_weights(point).items()))
        for point in track(points, "placing the vertices", len(points))
    )
    size = volume(points, faces(points, [*map(Face, cuts.values())]))
    return Intersection(
        data.rows, tuple(vertices), weights, positive, negative, len(space) - 1, size
    )
