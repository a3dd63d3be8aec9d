from array import array
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.perceptron.novikoff import last_unsure_update
from tests.strategies import DECIMALS, datasets


def test_example_2_1():
    result = ep.novikoff("example-2.1")
    assert (result.gamma_squared, result.radius_squared) == (F(2, 9), 26)
    assert (result.bound, result.updates, result.holds) == (117, 7, True)


def test_the_bound_can_be_tight():
    result = ep.novikoff(ep.Dataset([[1], [-1]], [1, -1]))
    assert result.updates == result.bound == 2


def test_a_non_zero_start_breaks_the_textbook_bound_but_not_the_corrected_one():
    result = ep.novikoff(ep.Dataset([[1], [-1]], [1, -1]), start=[-2, 0])
    assert (result.margin.bound, result.updates, result.bound, result.holds) == (2, 4, 8, True)
    assert "corrected" in str(result)


@pytest.mark.parametrize("preset", ["mlxtend", "scikit-learn", "sign-error"])
def test_a_preset_with_drawn_numbers_is_checked_as_it_ran(preset):
    result = ep.novikoff("example-2.1", preset)
    assert result.holds and ep.check(result)


def test_inseparable_data_has_no_bound():
    result = ep.novikoff("xor")
    assert (result.separable, result.bound, result.holds) == (False, None, None)


@pytest.mark.parametrize("options", [{"rate": "1/k"}, {"degree": 2}, {"bias_step": 2}])
def test_rules_outside_the_theorem_are_refused(options):
    with pytest.raises(ep.BadInput, match="fixed rate"):
        ep.novikoff("example-2.1", **options)


@given(
    datasets(DECIMALS, most_rows=4),
    st.sampled_from(
        [{}, {"form": "batch"}, {"threshold": 2}, {"order": "random"}, {"bias": False}]
    ),
    st.integers(-9, 9),
)
def test_the_bound_holds_from_any_start(data, options, first):
    start = [first] + [0] * data.features
    result = ep.novikoff(data, rate="2/3", start=start, epochs=200, **options)
    assert result.holds is (True if result.separable else None)
    assert ep.check(result).valid


def test_a_long_run_is_screened_at_every_step():
    points = np.random.RandomState(0).randint(-299, 299, (60, 3))
    data = ep.Dataset(points, points @ [3, -2, 1] > 450)
    result = ep.novikoff(data)
    assert result.holds and result.updates > 4000 and not result.checked_in_full
    trace, best = result.trace, result.margin.certificate
    assert last_unsure_update(trace, best) <= 1
    illegal = replace(trace.history, indices=trace.history.indices + array("i", [0] * 5000))
    assert last_unsure_update(replace(trace, history=illegal), best) == len(illegal.indices)
    halved = replace(best, w=[w / 10**6 for w in best.w], b=best.b / 10**6)
    assert last_unsure_update(trace, halved) == trace.updates
