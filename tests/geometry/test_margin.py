from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactperc as ep
from exactperc.geometry.integers import gram
from exactperc.geometry.linear import lift, solve
from exactperc.geometry.nearest import nearest, signed_points
from tests.strategies import KINDS, datasets, dot, signed


def test_example_2_1():
    result = ep.margin("example-2.1")
    assert (result.gamma_squared, result.radius_squared, result.bound) == (F(2, 9), 26, 117)
    proof = result.certificate
    assert (proof.w, proof.b) == ((F(1, 2), F(1, 2)), -2)
    assert proof.multipliers == {1: F(5, 4), 3: F(13, 4)}


def test_inseparable_data_has_no_margin():
    result = ep.margin("xor")
    assert (result.gamma_squared, result.radius_squared, result.bound) == (0, 3, None)


@pytest.mark.parametrize("size", [5, 20, 40])
def test_the_set_that_needs_doubling_weights(size):
    """wᵢ ≥ 1 + Σ earlier weights forces wᵢ = 2^i, and the mirror images force b = 0."""
    rows = [[-1] * i + [1] + [0] * (size - i - 1) for i in range(size)]
    data = ep.Dataset(rows + [[-entry for entry in row] for row in rows], [1] * size + [-1] * size)
    assert ep.margin(data).gamma_squared == F(3, 4**size - 1)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=30)
@given(st.data(), st.booleans())
def test_gamma_is_the_distance_to_the_hull(kind, source, bias):
    data = source.draw(datasets(KINDS[kind]))
    result, rows = ep.margin(data, bias=bias), signed(data, bias)
    assert result.radius_squared == max(dot(z, z) for z in rows)
    weights = result.certificate.multipliers if result.separable else result.certificate.weights
    chosen, total = [rows[number - 1] for number in weights], sum(weights.values())
    point = [dot(weights.values(), column) / total for column in zip(*chosen)]
    assert min(dot(point, z) for z in rows) == dot(point, point) == result.gamma_squared


def test_a_large_offset_defeats_floats_but_not_the_margin():
    random = np.random.RandomState(3)
    points = random.randint(0, 100, (30, 20)).astype(object) + 10**14
    result = ep.margin(ep.Dataset(points, random.choice([1, -1], 30)))
    point = nearest(signed_points(result.data.matrix), rounded=False).point
    assert result.gamma_squared == point.dot(point) and result.bound > 10**26


@given(st.integers(1, 6), st.sampled_from([2, 2**40, 10**60]), st.data())
def test_normal_equations_are_solved_exactly(count, size, source):
    row = st.lists(st.integers(-size, size), min_size=4, max_size=4)
    rows = np.array(source.draw(st.lists(row, min_size=count, max_size=count)), dtype=object)
    matrix = gram(rows)
    assert (matrix == rows @ rows.T).all()
    integers, denominator = solve(matrix, rows[:, -1])
    assert denominator > 0 and (rows @ rows.T @ integers == denominator * rows[:, -1]).all()


def test_a_prime_that_divides_a_pivot_is_noticed():
    assert lift(np.array([[101]]), np.array([1]), 101) is None


@pytest.mark.parametrize("scale, offset", [(1, 10**30), (F(1, 10**400), 0)])
def test_far_or_tiny_data_needs_no_longer_floats(monkeypatch, scale, offset):
    monkeypatch.setattr("gmpy2.local_context", None)
    points = np.random.RandomState(4).randint(0, 100, (60, 40))
    data = ep.Dataset(points.astype(object) * scale + offset, points[:, 0] > points[:, 1])
    assert ep.margin(data).bound > 10**55
