"""A margin threshold and a start for b are measured, so they need not have usual values."""
import math

import pytest

from exactperc.testing import examine
from tests.testing.zoo import with_habits

HABITS = [
    ({"margin": 0.3}, "margin threshold 3/10"),
    ({"margin": 25}, "margin threshold 25"),
    ({"margin": 0.005, "rate": 0.01}, "margin threshold 1/200"),
    ({"margin": math.sqrt(2)}, "margin threshold 1.41421"),
    ({"bias": math.pi}, "b = 3.14159"),
    ({"bias": 1.0, "rate": 0.1}, "b = 1"),
]


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("habit, words", HABITS)
def test_it_passes_and_is_named(habit, words, shuffle):
    found = examine(with_habits(shuffle=shuffle, **habit), inputs=10)
    assert found.passed and words in found.convention, found


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("slip", [{"bias_rate": 2}, {"skip": 1}, {"margin": math.inf}])
def test_it_hides_no_fault(slip, shuffle):
    habits = {"margin": 0.3, **slip}
    assert examine(with_habits(shuffle=shuffle, **habits)).verdict == "fault"
