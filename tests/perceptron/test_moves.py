from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.perceptron.moves import moves
from tests.strategies import TIES, dot


@given(st.integers(1, 3), st.data(), st.sampled_from([1, -1]), st.sampled_from([1, Fraction(1, 2)]))
def test_the_moves_carry_each_line_onto_the_next(features, source, y, rate):
    w, x = (source.draw(st.tuples(*[TIES] * features)) for _ in "wx")
    b = source.draw(TIES)
    found = moves([*w, b], x, y, rate)
    v = [a + rate * y * c for a, c in zip(w, x)]
    assert (list(found.v), found.new_b) == (v, b + rate * y)
    assert (found.case == "vanishes") == (found.shift is None) == (not any(v))
    if found.case == "turn":
        assert dot(w, found.pivot) + b == dot(x, found.pivot) == dot(v, found.pivot) + b == 0
    if found.case == "parallel":
        moved = [Fraction(-b * a, dot(w, w)) + c for a, c in zip(w, found.slide)]
        assert dot(v, moved) + b == 0
    if any(v):
        assert dot(v, found.shift) == -rate * y
        assert found.shift_squared == Fraction(rate**2) / dot(v, v)


@pytest.mark.parametrize(
    "start, x, case, words",
    [
        ((0, 1, -2), (1, 0), "turn", "pivot (0, 2)"),
        ((1, 0, 0), (-1, 0), "vanishes", "no line is left"),
        ((1, 0, 0), (-2, 0), "parallel", "stays in place and flips"),
        ((2, 0, 1), (-1, 0), "parallel", "slides by (-1/2, 0)"),
        ((0, 0, 0), (3, 4), "appears", "length 0.2"),
    ],
)
def test_each_case(start, x, case, words):
    found = moves(start, x, 1)
    assert found.case == case and words in " ".join(repr(found).split())


def test_a_step_has_its_moves():
    assert moves(ep.run("example-2.1", picks=[2, 3, 3, 3])[1]) == moves("4,3,1", (1, 1), -1)


@pytest.mark.parametrize(
    "given", [((1, 2), (1, 2), 1), ((1, 2), (1,), 0), ((1, 2), (1,), 1, -1), ((1, 2),)]
)
def test_bad_updates_are_refused(given):
    with pytest.raises(ep.BadInput):
        moves(*given)
