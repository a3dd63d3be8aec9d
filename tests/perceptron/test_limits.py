from fractions import Fraction as F

import numpy as np
import pytest

import exactperc as ep
from exactperc.checker.errors import Undecided


def test_a_limit_on_separable_data_gives_the_bound():
    trace = ep.run("example-2.1", epochs=2)
    assert (trace.outcome, trace.updates, trace.epochs) == ("limit", 3, 2)
    assert (trace.why.separable, trace.why.bound, trace.separates) == (True, 117, False)
    assert ep.run("example-2.1", form="batch", epochs=2).why.bound == 3 * 117
    assert ep.run("example-2.1", epochs=5).separates


def test_a_limit_on_inseparable_data_gives_the_certificate():
    trace = ep.run("xor", order="random", epochs=9)
    assert (trace.outcome, trace.why.separable) == ("limit", False)
    assert trace.certificate.weights == {1: 1, 2: 1, 3: 1, 4: 1}


def test_a_limit_with_a_kernel_speaks_of_its_feature_space():
    slow = ep.run("xor", degree=2, epochs=2)
    assert slow.why.separable and slow.why.bound >= ep.run("xor", degree=2).updates
    assert not ep.run("parity:3", degree=2, order="random", epochs=5).why.separable


def test_a_run_that_stays_on_one_row_still_ends():
    trace = ep.run(ep.Dataset([[1]], [1]), order="stay", start=[0, -(10**9)], max_updates=70_000)
    assert (trace.outcome, trace.updates, trace.b) == ("limit", 70_000, 70_000 - 10**9)
    stuck = ep.run(ep.Dataset([[0]], [1]), order="stay", bias=False)
    assert (stuck.outcome, stuck.period) == ("cycle", 1)


def test_a_default_run_gives_up_on_signs_too_close_for_floats(monkeypatch):
    monkeypatch.setattr("exactperc.perceptron.scan.MOST_SETTLED", 50)
    data = ep.Dataset([[10**30], [10**30 + 1]], [-1, 1])
    trace = ep.run(data, engine="compiled")
    assert (trace.outcome, trace.stopped_by, trace.why.separable) == ("limit", "effort", True)
    assert ep.run(data, engine="compiled", epochs=200).epochs == 200


def test_a_late_cycle_is_found_exactly():
    data = ep.Dataset([[0], [0], [1]], [1, -1, 1])
    first, second = (
        ep.run(data, start=[-6000, 0], engine=engine) for engine in ("definition", "compiled")
    )
    assert first.outcome == "cycle" and first.lead_in > 6000
    assert (first.lead_in, first.period, first.w) == (second.lead_in, second.period, second.w)


def test_a_list_of_rates_ends_on_its_last():
    trace = ep.run("xor", rate=[3, "1/2", 1])
    assert [step.update.rates[0] for step in trace][:4] == [3, F(1, 2), 1, 1]
    assert trace.outcome == "cycle" and ep.check(trace).valid


def test_the_search_over_orders_has_a_limit():
    with pytest.raises(Undecided, match="over 10 states"):
        ep.reachable("example-2.1", max_states=10)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"rate": 0}, "must be positive"),
        ({"rate": "-1/2"}, "not -1/2"),
        ({"rate": "1/0"}, "zero"),
        ({"rate": float("nan")}, "rate"),
        ({"rate": "0,5"}, "decimal comma"),
        ({"rate": "3 - k"}, "update 3 is 0"),
        ({"rate": "1/(k-1)"}, "divides by zero"),
        ({"rate": "k^(1/2)"}, "fractional"),
        ({"rate": "9**9**9**k"}, "huge"),
        ({"rate": "__import__('os').getcwd()"}, "only numbers"),
        ({"start": [1, 2]}, "2 weights and then b"),
        ({"start": [1, 2, 3], "bias": False}, "b must start at 0"),
        ({"picks": [2, 1]}, r"pick 2, row 1, is no mistake: y\(w·x \+ b\) = 22"),
        ({"picks": [2, 3, 3, 3, 3]}, "pick 5"),
        ({"picks": [0]}, "row 0 of 3"),
        ({"picks": [4]}, "row 4 of 3"),
        ({"picks": [1.5]}, "whole"),
        ({"picks": [1], "order": "stay"}, "not both"),
        ({"order": "sideways"}, "cyclic or restart"),
        ({"form": "batch", "order": "stay"}, "no order"),
        ({"form": "primal", "degree": 2}, "dual"),
        ({"degree": 0}, "degree"),
        ({"epochs": 0}, "at least 1"),
        ({"rule": "unknown"}, "textbook"),
        ({"eta": 1}, "no option 'eta'"),
    ],
)
def test_bad_rules_name_their_cause(options, cause):
    with pytest.raises(ep.BadInput, match=cause):
        ep.run("example-2.1", **options)


def test_the_search_over_orders_refuses_a_limit_that_it_would_ignore():
    with pytest.raises(ep.BadInput, match="max-states"):
        ep.reachable("example-2.1", max_updates=1)


def test_options_may_come_from_numpy():
    given = ep.run("or", tie=np.str_("positive"), bias=np.True_, epochs=np.int8(9)).rule
    assert given == ep.Rule(tie="positive", epochs=9)
    assert not ep.margin("and", bias=np.False_).separable
