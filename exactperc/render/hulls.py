"""Descriptions of the convex hulls."""
from fractions import Fraction
from typing import TYPE_CHECKING, Iterator

from ..checker.certificates import Conflict
from ..checker.hulls import ClosestPair, Intersection
from ..checker.rows import Rows
from .blocks import Block, Facts, Math, Paragraph, Table, Text, prose
from .numbers import brief, counted, figure, plane, root, vector
from .proofs import MOST_FEATURES, MOST_LISTED, row_table, weighted_rows

if TYPE_CHECKING:
    from ..geometry.hulls import Hulls

SHAPES = "point", "segment", "polygon", "polyhedron"
MEASURES = {1: "length", 2: "area", 3: "volume"}
MOST_VERTICES = 24


def class_weights(data: Rows, weights: dict[int, Fraction], label: int) -> dict[int, Fraction]:
    """The weights of one class's rows, scaled to add up to 1."""
    own = {number: w for number, w in weights.items() if data.label(number - 1) == label}
    total = sum(own.values())
    return {number: w / total for number, w in own.items()}


def convex(data: Rows, weights: dict[int, Fraction], label: int) -> str:
    """Such as (1/2)r₂ + (1/2)r₃."""
    return weighted_rows(class_weights(data, weights, label), "r")


def combinations(data: Rows, weights: dict[int, Fraction], p: str, q: str) -> Iterator[Block]:
    """The points called p and q, as convex combinations of the positive and the negative rows."""
    if data.width - 1 > MOST_FEATURES:
        yield row_table(data, weights, ("weight", [*map(brief, weights.values())]))
    else:
        yield Math(f"{p} = {convex(data, weights, 1)}")
        yield Math(f"{q} = {convex(data, weights, -1)}")


def closest_pair(pair: ClosestPair) -> Iterator[Block]:
    is_short = len(pair.w) <= MOST_LISTED
    yield prose(
        "The hulls are disjoint (certified). Their closest points are $p$, a convex combination of"
        " positive rows, and $q$, one of negative rows. Here $rᵢ$ is the point in row $i$."
    )
    p, q = (f" = {vector(point)}" * is_short for point in (pair.p, pair.q))
    yield from combinations(pair.data, pair.weights, f"p{p}", f"q{q}")
    yield prose(
        "With $w = p − q$, every positive row has $w·x ≥ w·p$, and every negative row has"
        " $w·x ≤ w·q$. The same then holds throughout each hull, so no two points are closer, and"
        " the perpendicular bisector of $p$ and $q$ separates the data."
    )
    bisector: Text = Math(f"{plane(pair.w, pair.b)} = 0") if is_short else "--json and -o give it"
    yield Facts(
        [
            ("squared distance", figure(pair.distance_squared)),
            ("bisector", bisector),
            ("SVM margin", Math(root(pair.distance_squared / 4))),
        ]
    )
    yield prose(
        "The bisector is the hard-margin SVM, whose margin is half the distance. That is not"
        " Novikoff's $γ$, which has $‖(w, b)‖ = 1$ in place of $‖w‖ = 1$."
    )


def common_point(witness: Conflict) -> Iterator[Block]:
    yield prose(
        "The hulls meet (certified). This point is a convex combination of positive rows, and also"
        " of negative rows. Here $rᵢ$ is the point in row $i$."
    )
    point = vector(witness.point or ())
    if witness.data.width - 1 > MOST_FEATURES:
        yield Math(point)
    yield from combinations(witness.data, witness.weights, point, point)


def intersection(whole: Intersection) -> Iterator[Block]:
    data, count = whole.data, len(whole.vertices)
    if whole.dimension == 0:
        yield prose(
            f"The hulls meet in exactly one point, ${vector(whole.vertices[0])}$ (certified)."
        )
    else:
        yield Paragraph(
            f"The hulls meet in exactly a {SHAPES[whole.dimension]}, with {count:,} vertices"
            " (certified). Each vertex is a convex combination of either class's rows."
        )
    rows = [
        [Math(vector(vertex)), Math(convex(data, weights, 1)), Math(convex(data, weights, -1))]
        for vertex, weights in zip(whole.vertices[:MOST_VERTICES], whole.weights)
    ]
    yield Table(["vertex", "from positive rows", "from negative rows"], rows, "lll")
    if count > MOST_VERTICES:
        yield Paragraph(f"… and {count - MOST_VERTICES:,} more; --json and -o give them all.")
    sides = len(whole.positive_sides) + len(whole.negative_sides)
    yield Paragraph(
        f"There is nothing else in it: {counted(sides, 'half-space')}, each holding the whole of"
        " one class, have only this in common."
    )
    measure = MEASURES[data.width - 1]
    yield Facts([("dimension", str(whole.dimension)), (measure, figure(whole.volume))])


def hulls(result: "Hulls") -> Iterator[Block]:
    if isinstance(result.evidence, ClosestPair):
        yield from closest_pair(result.evidence)
    elif isinstance(result.evidence, Conflict):
        yield from common_point(result.evidence)
    else:
        yield Paragraph("There is one class only. The other's hull is empty, so they are disjoint.")
    if result.whole:
        yield from intersection(result.whole)
    elif result.witness_only:
        opening = "Above 3 dimensions, only" if result.data.features > 3 else "Only"
        yield Paragraph(f"{opening} a witness is given, not the whole intersection.")
    yield Paragraph(
        f"Exercise 2.3: a search of its own finds the data {'not ' * (not result.separable)}"
        f"separable (certified). The two verdicts {'agree' if result.agree else 'DISAGREE'}."
    )
