from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull, HalfspaceIntersection
from sklearn.datasets import load_iris
from sklearn.svm import SVC

import exactperc as ep
from exactperc.checker.errors import Undecided
from exactperc.geometry import intersection
from exactperc.geometry.hulls import hulls
from tests.strategies import KINDS, datasets, dot

HALF = Fraction(1, 2)
CUBE = list(product((0, 2), repeat=3))


def two_classes(positive, negative):
    return ep.Dataset([*positive, *negative], [1] * len(positive) + [-1] * len(negative))


def in_hull(point, points):
    return not ep.separate(two_classes([point], points)).separable


def of_class(data, label):
    return [x for x, y in zip(data.X, data.y) if y == label]


@st.composite
def crowded(draw):
    """Both classes on a tiny grid, where hulls touch, flatten and nest."""
    point = st.tuples(*[st.integers(0, 2)] * draw(st.integers(1, 3)))
    return two_classes(*(draw(st.lists(point, min_size=1, max_size=7)) for _ in "+-"))


def test_example_2_1_has_the_books_closest_pair():
    found = hulls("example-2.1")
    assert (found.closest, found.distance_squared) == (((3, 3), (1, 1)), 8)
    assert (found.w, found.b, found.weights) == ((2, 2), -8, {1: 1, 3: 1})
    assert found.svm_margin_squared == 2 != ep.margin("example-2.1").gamma_squared


def test_the_closest_points_need_not_be_rows():
    found = hulls(two_classes([(0, 1)], [(1, 0), (-1, 0)]))
    assert (found.closest, found.weights) == (((0, 1), (0, 0)), {1: 1, 2: HALF, 3: HALF})


def test_xor_meets_in_one_point(cli):
    found = cli("hulls", "xor", "--json").json
    assert found["point"] == ["1/2", "1/2"] and found["vertices"] == [found["point"]]
    assert (found["disjoint"], found["dimension"], found["volume"]) == (False, 0, "0")


@pytest.mark.parametrize(
    "positive, negative, count, dimension, volume",
    [
        ([0, 5], [3, 9], 2, 1, 2),
        ([0, 3], [3, 9], 1, 0, 0),
        ([(1, 1), (1, 1)], [(1, 1)], 1, 0, 0),
        ([(0, 0), (2, 2), (4, 4)], [(1, 1), (9, 9)], 2, 1, 0),
        ([(0, 0), (4, 0), (0, 4)], [(1, 1), (2, 1), (1, 2)], 3, 2, HALF),
        ([(0, 0), (4, 0), (0, 4)], [(4, 4), (4, 0), (0, 4)], 2, 1, 0),
        ([(0, 1), (6, 1), (3, 4)], [(0, 3), (6, 3), (3, 0)], 6, 2, 6),
        (CUBE, CUBE, 8, 3, 8),
        (CUBE, [(x + 1, y + 1, z + 1) for x, y, z in CUBE], 8, 3, 1),
        (CUBE, [(x + 1, y + 1, z + 2) for x, y, z in CUBE], 4, 2, 0),
        (CUBE, [(x + 1, y + 2, z + 2) for x, y, z in CUBE], 2, 1, 0),
        (CUBE, [(x + 2, y + 2, z + 2) for x, y, z in CUBE], 1, 0, 0),
        (CUBE, [(9, -3, -3), (-3, 9, -3), (-3, -3, 9)], 6, 2, 0),
        (CUBE, [(0, 0, 0), (3, 0, 0), (0, 3, 0), (0, 0, 3)], 10, 3, 4),
    ],
)
def test_known_intersections(positive, negative, count, dimension, volume):
    found = hulls(two_classes(positive, negative))
    assert (len(found.vertices), found.dimension, found.volume) == (count, dimension, volume)


def test_one_class_is_disjoint_from_the_empty_hull():
    found = hulls(ep.Dataset([[1], [2]], [-1, -1]))
    assert found.disjoint and found.agree and found.closest is found.distance_squared is None
    assert ep.check(found) and "one class" in repr(found)


def test_above_three_dimensions_there_is_only_a_witness():
    found = hulls("parity:4")
    assert found.witness_only and found.vertices is None and "only a witness" in repr(found)
    assert all(in_hull(found.point, of_class(found.data, label)) for label in (1, -1))


def test_an_endless_volume_is_refused_with_its_cure(monkeypatch):
    monkeypatch.setattr(intersection, "MOST_DENOMINATOR_BITS", 1)
    with pytest.raises(Undecided, match="--witness"):
        hulls("xor")
    assert hulls("xor", witness=True).point == (HALF, HALF)


@pytest.mark.parametrize("columns", [(0, 1), (2, 3), (0, 1, 2), (1, 2, 3)])
def test_iris_volume_agrees_with_qhull(columns):
    X, y = load_iris(return_X_y=True)
    points, labels = X[50:, columns], y[50:]
    found = hulls(ep.Dataset(points, labels))
    sides = np.vstack([ConvexHull(points[labels == label]).equations for label in (1, 2)])
    corners = HalfspaceIntersection(sides, np.array(found.vertices, float).mean(0)).intersections
    assert float(found.volume) == pytest.approx(ConvexHull(corners).volume, rel=1e-11)


def test_the_bisector_is_the_hard_margin_svm():
    X, y = (part[:100] for part in load_iris(return_X_y=True))
    found, svm = hulls(ep.Dataset(X, y)), SVC(kernel="linear", C=1e9, tol=1e-9).fit(X, y)
    plane = [float(2 * entry / found.distance_squared) for entry in (*found.w, found.b)]
    assert plane == pytest.approx([*svm.coef_[0], *svm.intercept_], abs=1e-4)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=12)
@given(source=st.data())
def test_separable_exactly_when_disjoint(kind, source):
    data = source.draw(datasets(KINDS[kind], most_rows=8))
    found = hulls(data)
    assert found.disjoint == ep.separate(data, method="exact").separable and ep.check(found, data)


@settings(max_examples=100)
@given(crowded(), st.data())
def test_a_point_is_in_the_intersection_exactly_when_it_is_in_both_hulls(data, source):
    found = hulls(data)
    assert found.agree
    coordinate = st.integers(0, 12).map(lambda n: Fraction(n, 6))
    drawn = source.draw(st.lists(st.tuples(*[coordinate] * data.features), min_size=2, max_size=2))
    for point in {*drawn, *data.X[:3], *(found.vertices or ())[:2], found.point or drawn[0]}:
        in_both = all(in_hull(point, of_class(data, label)) for label in (1, -1))
        assert in_both == (not found.disjoint and in_hull(point, found.vertices))


@given(crowded())
def test_the_distance_is_that_of_all_differences(data):
    pairs = product(of_class(data, 1), of_class(data, -1))
    gaps = [[a - b for a, b in zip(p, q)] for p, q in pairs]
    found = hulls(data)
    nearest = ep.margin(ep.Dataset(gaps, [1] * len(gaps)), bias=False).gamma_squared
    assert found.distance_squared == nearest
    assert not found.disjoint or dot(found.w, found.w) == nearest
