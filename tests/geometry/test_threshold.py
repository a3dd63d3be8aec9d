from itertools import product
from math import comb

import pytest

import exactperc as ep
from exactperc.data.boolean import boolean
from exactperc.geometry.threshold import threshold


def labellings(points):
    return (ep.Dataset(points, signs) for signs in product((1, -1), repeat=len(points)))


def test_both_constants_are_threshold_functions_of_no_variable():
    assert sum(ep.separate(data).separable for data in labellings([[0]])) == 2


@pytest.mark.parametrize("inputs", ["01", "pm1"])
@pytest.mark.parametrize("variables, count", [(1, 4), (2, 14), (3, 104)])
def test_published_counts_with_small_weights_and_minimal_conflicts(variables, count, inputs):
    found = [ep.separate(boolean(bits, inputs)) for bits in product((0, 1), repeat=2**variables)]
    planes = [(*result.w, result.b) for result in found if result.separable]
    assert len(planes) == count  # OEIS A000609
    assert all(abs(entry) <= 5 and entry.denominator == 1 for plane in planes for entry in plane)
    for result in found:
        assert result.separable or is_minimal(result)


def is_minimal(result):
    X, y = result.data.X, result.data.y
    rests = ([n - 1 for n in result.weights if n != dropped] for dropped in result.weights)
    parts = (ep.Dataset([X[i] for i in rest], [y[i] for i in rest]) for rest in rests)
    return all(ep.separate(part, method="exact").separable for part in parts)


@pytest.mark.parametrize("method", ["linprog", "nearest", "exact"])
@pytest.mark.parametrize("name", ["parity:5", "parity:8:pm1", "a&b | c&d", "a&b | c&(d^e)"])
def test_larger_conflicts_are_minimal(name, method):
    assert is_minimal(ep.separate(name, method=method))


@pytest.mark.parametrize("count, features, published", [(6, 2, 32), (8, 3, 128), (10, 4, 512)])
def test_covers_count(count, features, published):
    curve = [
        [t**power for power in range(1, features + 1)] for t in range(count)
    ]  # general position
    separable = sum(ep.separate(data).separable for data in labellings(curve))
    assert separable == published == 2 * sum(comb(count - 1, k) for k in range(features + 1))


@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
def test_no_perceptron_computes_xor_whatever_a_tie_is(tie):
    found = threshold("xor", tie=tie)
    assert found.weights == {1: 1, 2: 1, 3: 1, 4: 1} and found.certificate.tie == tie
    assert ep.check(found, "xor")


def test_the_command_allows_for_sign_zero(cli):
    assert "w₂ + b ≥ 0" in cli("threshold", "0110").out
    assert cli("threshold", "majority:3:pm1", "--json").json["w"] == ["1", "1", "1"]
    assert cli("threshold", "parity:64").status == 2
