"""A margin threshold and a start for b are measured, so they need not have usual values."""
import math

import numpy as np
import pytest

from exactperc.testing import examine


def subject(rate=1.0, margin=0.0, bias=0.0, shuffle=False, bias_rate=1, skip=0):
    source = np.random.default_rng(7)  # shared by all calls, so that no run can be replayed

    def train(X, y, epochs):
        w, b, count = np.zeros(X.shape[1]), bias, len(y) - skip
        for _ in range(epochs):
            for i in source.permutation(count) if shuffle else range(count):
                if y[i] * (X[i] @ w + b) <= margin:
                    w, b = w + rate * y[i] * X[i], b + bias_rate * rate * y[i]
        return w, b

    return train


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
    found = examine(subject(shuffle=shuffle, **habit), inputs=10)
    assert found.passed and words in found.convention, found


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("slip", [{"bias_rate": 2}, {"skip": 1}, {"margin": math.inf}])
def test_it_hides_no_fault(slip, shuffle):
    habits = {"margin": 0.3, **slip}
    assert examine(subject(shuffle=shuffle, **habits)).verdict == "fault"
