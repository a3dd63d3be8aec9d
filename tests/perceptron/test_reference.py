"""The worked examples of Li Hang's chapter 2, and XOR."""
from fractions import Fraction as F

import pytest
import sympy

import exactperc as ep

BOOK = [(3, 3, 1), (2, 2, 0), (1, 1, -1), (0, 0, -2), (3, 3, -1), (2, 2, -2), (1, 1, -3)]
TESTS = {
    "restart": [1, 4, 7, 10, 11, 14, 17],
    "cyclic": [1, 3, 6, 9, 10, 12, 15],
    "stay": [1, 4, 5, 6, 8, 11, 12],
}
engines = pytest.mark.parametrize("engine", ["definition", "compiled"])


def thetas(trace):
    return [(*step.w, step.b) for step in trace]


@engines
@pytest.mark.parametrize("order", TESTS)
def test_example_2_1(order, engine):
    trace = ep.run("example-2.1", order=order, engine=engine)
    assert (trace.outcome, trace.w, trace.b, trace.updates) == ("converged", (1, 1), -3, 7)
    assert thetas(trace) == BOOK
    assert [step.row for step in trace] == [1, 3, 3, 3, 1, 3, 3]
    assert [step.tests for step in trace] == TESTS[order]
    assert [step.loss for step in trace] == [7, 4, 1, 4, 5, 2, 0]
    assert [step.score for step in trace] == [0, -7, -4, -1, -2, -5, -2]
    assert [step.tie for step in trace] == [True] + [False] * 6


def test_example_2_2():
    trace = ep.run("example-2.1", form="dual")
    assert trace.data.gram() == ((18, 21, 6), (21, 25, 7), (6, 7, 2))
    assert (trace.alpha, trace.w, trace.b) == ((2, 0, 5), (1, 1), -3)
    assert [step.alpha for step in trace][3:5] == [(1, 0, 3), (2, 0, 3)]
    half = ep.run("example-2.1", form="dual", rate="1/2")
    assert (half.alpha, half.w, half.b) == ((1, 0, F(5, 2)), (F(1, 2), F(1, 2)), F(-3, 2))


@engines
def test_batch(engine):
    trace = ep.run("example-2.1", form="batch", engine=engine)
    first = [(6 - k, 5 - k, 1 - k) for k in range(6)]
    assert thetas(trace) == first + [(8 - k, 6 - k, -2 - k) for k in range(6)]
    assert [step.rows for step in trace] == [(1, 2, 3), *[(3,)] * 5, (1, 2), *[(3,)] * 5]
    stuck = ep.run("xor", form="batch", engine=engine)
    assert (stuck.outcome, stuck.lead_in, stuck.period, stuck.w) == ("cycle", 0, 1, (0, 0))


@engines
@pytest.mark.parametrize(
    "order, lead_in, rows, last",
    [
        ("cyclic", 0, "1234", (0, 0, 0)),
        ("restart", 7, "1212131" "3142", (1, 2, -1)),
        ("stay", 8, "12344223" "441223411233", (0, 1, 2)),
    ],
)
def test_xor_cycles(order, lead_in, rows, last, engine):
    trace = ep.run("xor", order=order, engine=engine)
    assert (trace.outcome, trace.lead_in, trace.period) == ("cycle", lead_in, len(rows) - lead_in)
    assert "".join(str(step.row) for step in trace) == rows
    assert thetas(trace)[-1] == last
    assert len(set(trace.certificate.weights.values())) == 1


def test_a_kernel_learns_xor():
    trace = ep.run("xor", degree=2)
    assert (trace.outcome, trace.w) == ("converged", None)
    assert trace.predict(trace.data.X) == [-1, 1, 1, -1]
    assert trace[-1].loss == 0 < trace[0].loss


def test_start_and_picks():
    trace = ep.run("example-2.1", order="restart", start=[5, 6, 0])
    assert (trace.w, trace.b, trace.updates) == ((1, 2), -4, 4)
    trace = ep.run("example-2.1", picks=[2, 3, 3, 3])
    assert (trace.outcome, trace.w, trace.b) == ("converged", (1, 0), -2)
    assert ep.run("example-2.1", picks="2,3").outcome == "limit"


def test_the_sign_error_preset_skips_positives_on_the_plane():
    trace = ep.run("example-2.1", "sign-error", rate="1/2")
    assert (trace[0].row, trace[0].w, trace[0].b) == (3, (-1, -1), -1)
    assert ep.run("example-2.1", "sign-error").w == tuple(2 * entry for entry in trace.w)


def test_decimals_are_exact():
    trace = ep.run("and", rate=0.1)
    assert (trace.w, trace.b, trace.updates) == ((F(3, 10), F(2, 10)), F(-4, 10), 18)
    trace = ep.run(ep.Dataset([[2.4], [5.0]], [1, -1]))
    assert (trace.w, trace.b, trace.updates) == ((F(-26, 5),), 13, 41)


def test_a_shrinking_schedule_never_arrives():
    for rate in "1/2^k", lambda k: 2**-k:
        trace = ep.run(ep.Dataset([[0]], [1]), start=[0, -1], rate=rate, epochs=70)
        assert (trace.outcome, trace.b) == ("limit", -F(1, 2**70))
        assert trace.why.separable and trace.why.bound is None


def test_prediction_takes_zero_as_positive():
    assert ep.run("example-2.1").predict([[1, 2], [1, "1.999"], [4, 4]]) == [1, -1, 1]


def test_steps_on_demand_and_in_sympy():
    trace = ep.run("example-2.1", rate="1/2")
    assert [step.number for step in (trace[-1], *trace[1:6:2], *trace[::-3])] == [
        7,
        2,
        4,
        6,
        7,
        4,
        1,
    ]
    assert trace[4].alpha == (1, 0, F(3, 2))
    assert trace.to_sympy()["steps"] == sympy.Matrix(BOOK) / 2
    assert trace[0].to_sympy()["b"] == sympy.Rational(1, 2)
    with pytest.raises(IndexError):
        trace[7]


def test_every_reachable_result():
    found = ep.reachable("example-2.1")
    assert (found.runs, found.states, found.fewest_updates, found.most_updates) == (8, 23, 4, 11)
    assert [(*e.w, e.b, e.fewest_updates, e.runs, e.bound) for e in found.results] == [
        (1, 0, -2, 4, 2, 130),
        (1, 1, -3, 7, 2, 286),
        (2, 1, -5, 11, 2, 195),
        (3, 1, -5, 11, 2, 910),
    ]
    assert ep.reachable("xor").results == ()
