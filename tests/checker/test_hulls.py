from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.checker.polytopes import Box, Face, faces, volume
from exactperc.geometry.hulls import hulls
from tests.checker.mutations import mutations, stored
from tests.strategies import dot

CUBE = list(product((0, 2), repeat=3))
CASES = {
    "interval": ([[0], [5]], [[3], [9]]),
    "point": ([(0, 1), (1, 0)], [(0, 0), (1, 1)]),
    "segment": ([(0, 0), (4, 0), (0, 4)], [(4, 4), (4, 0), (0, 4)]),
    "hexagon": ([(0, 1), (6, 1), (3, 4)], [(0, 3), (6, 3), (3, 0)]),
    "flat": (CUBE, [(9, -3, -3), (-3, 9, -3), (-3, -3, 9)]),
    "solid": (CUBE, [(0, 0, 0), (3, 0, 0), (0, 3, 0), (0, 0, 3)]),
    "apart": ([(0, 1), (1, 3)], [(1, 0), (-1, 0)]),
}


def found(name):
    positive, negative = CASES[name]
    return hulls(ep.Dataset([*positive, *negative], [1] * len(positive) + [-1] * len(negative)))


def without(entries, place):
    return entries[:place] + entries[place + 1 :]


def restated(whole, **changes):
    """The changed certificate with every dimension and with the volume that a forger would try."""
    changed = replace(whole, **changes)
    for dimension, size in product(range(4), {whole.volume, Fraction(0)}):
        yield replace(changed, dimension=dimension, volume=size)


@pytest.mark.parametrize("name", CASES)
def test_every_change_to_what_is_claimed_is_rejected(name):
    (document,) = stored(found(name))
    assert ep.check(document)
    free = ("data", "version", "positive_sides", "negative_sides")
    free += ("weights",) * (name != "apart")  # which hold up to scale
    assert not any(ep.check(mutant) for mutant in mutations(document, free))


@pytest.mark.parametrize("name", sorted(CASES.keys() - {"apart"}))
def test_a_missing_vertex_is_rejected_as_missing(name):
    whole = found(name).certificate
    for place in range(len(whole.vertices)):
        fewer = {field: without(getattr(whole, field), place) for field in ("vertices", "weights")}
        reasons = [ep.check(forged).reason for forged in restated(whole, **fewer)]
        assert not any("exactly" in reason or "the volume" in reason for reason in reasons)


@pytest.mark.parametrize("name", ["interval", "point", "hexagon"])
def test_a_missing_side_is_rejected(name):
    whole = found(name).certificate
    for field in "positive_sides", "negative_sides":
        for place in range(len(getattr(whole, field))):
            assert not ep.check(replace(whole, **{field: without(getattr(whole, field), place)}))


def test_a_smaller_polytope_needs_a_side_that_cuts_off_a_row():
    whole = found("interval").certificate
    weights = whole.weights[0], {1: 1, 2: 4, 3: Fraction(25, 6), 4: Fraction(5, 6)}
    shorter = replace(whole, vertices=((3,), (4,)), weights=weights, volume=1)
    assert "missing" in ep.check(shorter).reason
    assert "cuts off row 2" in ep.check(replace(shorter, positive_sides=((-1, 4),))).reason


def test_a_face_is_not_accepted_as_the_whole():
    whole = found("interval").certificate
    end = replace(
        whole, vertices=whole.vertices[:1], weights=whole.weights[:1], dimension=0, volume=0
    )
    assert "add up to 0" in ep.check(end).reason
    assert "leave room" in ep.check(replace(end, negative_sides=())).reason


def test_a_repeated_or_inner_point_is_no_vertex():
    whole = found("interval").certificate
    middle = {1: 1, 2: 4, 3: Fraction(25, 6), 4: Fraction(5, 6)}
    for point, weights in ((4,), middle), (whole.vertices[0], whole.weights[0]):
        more = replace(whole, vertices=(*whole.vertices, point), weights=(*whole.weights, weights))
        assert "no vertex" in ep.check(more).reason


@pytest.mark.parametrize(
    "change",
    [
        {"vertices": (), "weights": ()},
        {"weights": ({1: 1},)},
        {"weights": ({9: 1, 1: 1}, {0: 1})},
        {"weights": ({}, {})},
        {"vertices": ((3, 0), (5, 0))},
        {"positive_sides": ((),)},
    ],
)
def test_malformed_intersections_are_rejected(change):
    assert not ep.check(replace(found("interval").certificate, **change))


def test_the_closest_rows_are_not_the_closest_points():
    rows = {"weights": {1: 1, 3: 1}, "q": (1, 0), "w": (-1, 1), "b": 0, "distance_squared": 2}
    assert "row 4 is nearer" in ep.check(replace(found("apart").certificate, **rows)).reason


def test_a_common_point_is_no_closest_pair():
    pair, half = found("apart").certificate, Fraction(1, 2)
    centre = {"p": (half, half), "q": (half, half), "w": (0, 0), "b": 0, "distance_squared": 0}
    met = replace(
        pair, data=ep.load("xor").rows, weights=dict.fromkeys(range(1, 5), half), **centre
    )
    assert "meet" in ep.check(met).reason


def test_faces_need_every_facet():
    points = [(*corner, 1) for corner in CUBE]
    cuts = [
        Face(i for i, p in enumerate(points) if p[j] == end) for j in range(3) for end in (0, 2)
    ]
    assert volume(points, faces(points, cuts)) == 8
    for place in range(6):
        with pytest.raises(ep.Rejected, match="missing"):
            faces(points, without(cuts, place))


SMALL = st.integers(-9, 9)


@given(
    st.lists(st.tuples(SMALL, SMALL, st.integers(1, 7)), min_size=1, max_size=60),
    st.tuples(SMALL, SMALL, SMALL),
)
def test_boxes_miss_no_point(points, plane):
    wanted = [(i, dot(plane, point)) for i, point in enumerate(points) if dot(plane, point) <= 0]
    assert sorted(Box.around(points).scores(plane)) == wanted
