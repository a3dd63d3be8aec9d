"""Any rate passes, round or not, fixed or scheduled; and none of them hides a fault."""
import math

import pytest

from exactperc.testing import examine
from tests.testing import zoo

SCHEDULES = {
    "inverse": lambda epoch: 1 / epoch,
    "exponential": lambda epoch: 0.1 * math.exp(-0.03 * epoch),
    "stepped": lambda epoch: 1 if epoch <= 50 else 0.1,
}


def scheduled(name, shuffle=False, **habits):
    return zoo.with_habits(schedule=SCHEDULES[name], shuffle=shuffle, **habits)


@pytest.mark.parametrize("rate", [2**-0.5, 1 / 700, 1 / 1.01, math.pi])
def test_a_rate_that_is_no_round_number(rate):
    found = examine(lambda X, y, epochs: zoo.loop(X, y, epochs, rate), inputs=20)
    assert found.passed and f"rate {rate:.6g}," in found.convention, found
    slipped = examine(lambda X, y, epochs: zoo.dual_loop(X, y, epochs, rate, rate * 1.000001))
    assert not slipped.passed and "bias step" in slipped.fault


def test_the_advice_gives_a_bias_step_near_1_exactly():
    found = examine(lambda X, y, epochs: zoo.dual_loop(X, y, epochs, 1, 1.000001))
    assert "--bias-step 1000001/1000000" in found.feedback


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_schedule_is_followed_exactly_in_a_known_order(name):
    found = examine(scheduled(name), inputs=20)
    assert found.passed and "cyclic" in found.convention and "epoch" in found.convention, found


@pytest.mark.parametrize("name", SCHEDULES)
@pytest.mark.parametrize("habit", [{}, {"spread": 0.01}, {"ties_up": True}])
def test_a_schedule_passes_with_a_shuffle(name, habit):
    found = examine(scheduled(name, shuffle=True, **habit), inputs=10)
    assert found.passed and "cannot be followed" in found.convention, found
    assert "no tie" not in found.convention  # its ties cannot be seen


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("slip", [{"skip": 1}, {"most": 3}])
def test_a_schedule_hides_no_fault(shuffle, slip):
    assert examine(scheduled("exponential", shuffle, **slip)).verdict == "fault"


@pytest.mark.parametrize("shuffle", [False, True])
def test_a_schedule_is_not_the_rate_that_was_asked_for(shuffle):
    found = examine(scheduled("inverse", shuffle), rate=1)
    assert (found.passed, found.verdict) == (False, "other-convention")
