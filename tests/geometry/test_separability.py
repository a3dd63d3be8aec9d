from fractions import Fraction as F
from math import gcd

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactperc as ep
from exactperc.geometry import linprog
from exactperc.geometry.planes import simplest_between
from tests.strategies import DECIMALS, KINDS, datasets, dot, signed


def confirm(result, bias=True):
    """The evidence, judged without the checker."""
    rows = signed(result.data, bias)
    if result.separable:
        theta = [*result.w, result.b]
        assert all(dot(theta, z) > 0 for z in rows)
        assert gcd(*map(int, theta)) == 1 and all(entry.denominator == 1 for entry in theta)
    else:
        assert 0 < len(result.weights) <= result.data.features + 2
        assert min(result.weights.values()) > 0
        chosen = [rows[number - 1] for number in result.weights]
        assert not any(dot(result.weights.values(), column) for column in zip(*chosen))
    return result.separable


def test_xor():
    result = ep.separate("xor")
    assert (result.separable, result.method) == (False, "linprog")
    assert (result.weights, result.point) == ({1: 1, 2: 1, 3: 1, 4: 1}, (F(1, 2), F(1, 2)))


@pytest.mark.parametrize("name", ["and", "or", "nand", "example-2.1"])
def test_planes_are_small(name):
    result = ep.separate(name)
    assert confirm(result) and max(map(abs, [*result.w, result.b])) <= 3


def test_timestamps():
    result = ep.separate(ep.Dataset([[1656633600], [1656633601]], [-1, 1]))
    assert (result.w, result.b) == ((2,), -3313267201)


def test_decimals_and_their_doubles_differ():
    points, labels = [[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], [1, -1, 1]
    assert not confirm(ep.separate(ep.Dataset(points, labels)))
    assert confirm(ep.separate(ep.Dataset(points, labels, floats="binary")))


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(st.data(), st.booleans())
def test_every_method_agrees_with_the_exact_solver(kind, source, bias):
    data = source.draw(datasets(KINDS[kind]))
    results = [ep.separate(data, bias=bias, method=m) for m in ("linprog", "nearest", "exact")]
    assert {confirm(result, bias) for result in results} == {ep.margin(data, bias=bias).separable}


@given(datasets(most_rows=8), st.data())
def test_a_verdict_survives_permutations_and_affine_maps(data, source):
    size, entry = data.features, DECIMALS | st.sampled_from([10**20, F(1, 10**20)])
    points = [list(x) for x in data.X]
    for _ in range(4):  # shears, scalings and shifts generate the invertible affine maps
        i, j = source.draw(st.integers(0, size - 1)), source.draw(st.integers(0, size - 1))
        scale, shear, shift = source.draw(st.tuples(entry.filter(bool), entry, entry))
        for x in points:
            x[i] = scale * x[i] + shear * x[j] * (i != j) + shift
    moved = ep.Dataset(*zip(*source.draw(st.permutations(list(zip(points, data.y))))))
    assert confirm(ep.separate(moved)) == confirm(ep.separate(data))


@pytest.mark.parametrize("name, truth", [("xor", False), ("and", True)])
@pytest.mark.parametrize(
    "theta, support", [([1, -1, 0], []), ([0, 0, 0], [0, 1, 2]), ([0] * 3, [])]
)
def test_a_wrong_proposal_changes_nothing(monkeypatch, name, truth, theta, support):
    monkeypatch.setattr(linprog, "propose", lambda rows: (np.array(theta, float), support))
    result = ep.separate(name)
    assert (confirm(result), result.method) == (truth, "exact")


@pytest.mark.parametrize("gap", [F(1, 10**30), 0, -F(1, 10**30)])
def test_a_point_beside_a_face_in_many_dimensions(gap):
    face = np.random.RandomState(1).randint(-99, 99, (12, 11)).tolist()
    points = [[*x, -sum(x)] for x in face] + [[-5] * 12]
    centre = [F(sum(column), 12) for column in zip(*points[:12])]
    data = ep.Dataset([*points, [entry + gap for entry in centre]], [1] * 13 + [-1])
    assert confirm(ep.separate(data)) == (gap > 0)


@pytest.mark.parametrize("flipped", [0, 30])
def test_tall_data(flipped):
    points = np.random.RandomState(2).randint(-1000, 1000, (3000, 8))
    labels = np.where(points @ np.arange(-3, 5) > 7, 1, -1)
    labels[:flipped] *= -1
    assert confirm(ep.separate(ep.Dataset(points, labels))) == (not flipped)


@given(DECIMALS, DECIMALS.filter(lambda width: width > 0), st.integers(1, 5))
def test_the_simplest_fraction_in_an_interval(low, width, shrink):
    high = low + width / shrink
    inside = (F(p, q) for q in range(1, 999) for p in sorted(range(-6 * q, 7 * q), key=abs))
    assert simplest_between(low, high) == next(x for x in inside if low < x < high)
