"""Polytopes of at most 3 dimensions. A point x is the integers q·(x, 1), with q > 0."""
from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import factorial, prod
from typing import Any, Iterator, Sequence

from .errors import require
from .numbers import dot

Points = Sequence[Sequence[int]]
Face = frozenset[int]  # the indices of the points that lie on it


class Box:
    """Points in nested boxes, so that a plane is compared only with the points near it."""

    def __init__(self, entries: list[Any], scale: int, axis: int = 0) -> None:
        self.entries, self.scale, self.axis = entries, scale, axis
        columns = list(zip(*entries))[:-2]
        self.ends = [(min(column), max(column) + 1) for column in columns] + [(scale, scale)]

    @staticmethod
    def around(points: Points) -> "Box":
        """An entry is ⌊scale·x⌋, followed by the point's index and the point."""
        scale = max(point[-1] for point in points) << 8
        entries = [(*(x * scale // p[-1] for x in p[:-1]), i, p) for i, p in enumerate(points)]
        return Box(entries, scale)

    @cached_property
    def halves(self) -> list["Box"]:
        ordered, half = sorted(self.entries, key=lambda e: e[self.axis]), len(self.entries) // 2
        axis = (self.axis + 1) % (len(self.ends) - 1)
        return [Box(part, self.scale, axis) for part in (ordered[:half], ordered[half:])]

    def scores(self, plane: Sequence[int]) -> list[tuple[int, int]]:
        """The index and score of every point whose score is not positive."""
        if sum([a * end[a < 0] for a, end in zip(plane, self.ends)]) > 0:  # at the lowest corner
            return []
        if len(self.entries) > 6:
            return self.halves[0].scores(plane) + self.halves[1].scores(plane)
        return [(e[-2], score) for e in self.entries if (score := dot(plane, e[-1])) <= 0]


def pivots(rows: Points) -> list[int]:
    """Bareiss's elimination. There are as many as the rank, and the last is ± the determinant."""
    found = [1]
    while rows := [row for row in rows if any(row)]:
        first, *rest = rows
        j = next(j for j, entry in enumerate(first) if entry)
        rows = [[(first[j] * a - r[j] * b) // found[-1] for a, b in zip(r, first)] for r in rest]
        found.append(first[j])
    return found[1:]


def faces(points: Points, cuts: Sequence[Face]) -> dict[Face, set[Face]]:
    """The facets of each face of the points' hull, if supporting planes with these cuts give all.

    Facets are connected through their ridges, so none is missing if every ridge has both its own.
    """
    through: list[list[Face]] = [[] for _ in points]
    for cut in set(cuts):
        for index in cut:
            through[index].append(cut)
    facets, level = {}, {Face(range(len(points)))}
    for rank in range(len(pivots(points)) - 1, 0, -1):
        for face in level:
            parts = {face & cut for cut in {cut for index in face for cut in through[index]}}
            large = (part for part in parts - {face} if len(part) >= rank)
            facets[face] = {p for p in large if len(pivots([points[i] for i in p])) == rank}
        level = {part for face in level for part in facets[face]}
    for found in facets.values():
        ridges = Counter(ridge for part in found for ridge in facets.get(part, {Face()}))
        require(set(ridges.values()) == {2}, "a vertex or a half-space is missing")
    require(level == {Face([i]) for i in range(len(points))}, "a listed point is no vertex")
    return facets


def volume(points: Points, facets: dict[Face, set[Face]]) -> Fraction:
    """A face is cut into pyramids, from its first vertex to the facets that lack it."""

    def simplices(face: Face) -> Iterator[Points]:
        apex = min(face)
        bases = [s for part in facets.get(face, ()) if apex not in part for s in simplices(part)]
        return ([points[apex], *base] for base in bases or [[]])

    size = len(points[0])
    solid = (s for s in simplices(Face(range(len(points)))) if len(s) == size)
    terms = [Fraction(abs(pivots(s)[-1]), prod(p[-1] for p in s)) for s in solid] or [Fraction(0)]
    while len(terms) > 1:  # in pairs, so that few of the sums are long
        terms = [sum(terms[i : i + 2], Fraction(0)) for i in range(0, len(terms), 2)]
    return terms[0] / factorial(size - 1)
