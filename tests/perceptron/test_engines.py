"""Both engines against a loop in Fractions that shares no code with them."""
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactperc as ep
from exactperc.perceptron import scan
from tests.strategies import DECIMALS, KINDS, datasets, dot, signed

RULES = st.fixed_dictionaries(
    {},
    optional={
        "tie": st.sampled_from(["positive", "negative"]),
        "rate": st.sampled_from([F(1, 10), F(7, 3), F(1, 10**30)]),
        "bias": st.just(False),
        "bias_step": st.sampled_from([F(1, 100), 3]),
        "threshold": st.sampled_from([1, F(1, 3)]),
    },
)
ORDERS = [{"order": order} for order in ("cyclic", "restart", "stay")] + [{"form": "batch"}]


def by_the_book(data, rule):
    """The outcome, the rows of each update, θ, and the lead-in of a cycle."""
    rows, count = signed(data, rule.bias), len(data)
    theta = [*rule.start] or [0] * (data.features + 1)
    rates = [rule.rate] * data.features + [rule.rate * rule.bias_step]
    updates, seen, epoch, position, clean = [], {(*theta, 0): 0}, 1, 0, True

    def wrong(i):
        score = dot(theta, rows[i]) - rule.threshold
        return (
            score < 0 or score == 0 and {"positive": 1, "negative": -1}.get(rule.tie) != data.y[i]
        )

    while epoch <= rule.epochs:
        visited = range(count) if rule.form == "batch" else [position]
        position = visited[-1] + 1
        if chosen := [i for i in visited if wrong(i)]:
            if len(updates) == rule.max_updates:
                break
            for i in chosen:
                theta = [t + rate * entry for t, rate, entry in zip(theta, rates, rows[i])]
            updates.append(tuple(i + 1 for i in chosen))
            position = {"restart": count, "stay": position - 1}.get(rule.order, position)
            clean = False
            if (first := seen.setdefault((*theta, position % count), len(updates))) < len(updates):
                return "cycle", updates, theta, first
        if position == count and clean:
            return "converged", updates, theta, None
        if position == count:
            epoch, position, clean = epoch + 1, 0, True
    return "limit", updates, theta, None


def story(trace):
    return trace.outcome, [step.rows for step in trace], [*trace.w, trace.b], trace.lead_in


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=80)
@given(st.data(), RULES, st.sampled_from(ORDERS), st.booleans())
def test_engines_equal_the_fraction_loop(kind, source, options, order, from_zero):
    data = source.draw(datasets(KINDS[kind]))
    start = [source.draw(KINDS[kind]) for _ in range(data.features + 1)]
    start[-1] *= options.get("bias", 1)
    rule = ep.Rule(**options, **order, start=() if from_zero else start, epochs=25, max_updates=60)
    expected = by_the_book(data, rule)
    for engine in "definition", "compiled":
        trace = ep.run(data, rule, engine=engine)
        assert story(trace) == expected
    assert ep.check(trace).valid


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=30)
@given(st.data(), RULES, st.sampled_from([*ORDERS, {"order": "random", "seed": 5}]))
def test_scanning_by_gram_rows_changes_nothing(kind, source, options, order):
    data, rule = source.draw(datasets(KINDS[kind])), ep.Rule(**options, **order, epochs=70)
    rule = {"rule": rule, "max_updates": 300}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scan.Scan, "gram_pays", lambda self: not len(self.gram))
        patch.setattr(scan, "CHUNK_RECORDS", 5)
        trace = ep.run(data, **rule, engine="compiled")
    assert story(trace) == story(ep.run(data, **rule, engine="definition"))


@pytest.mark.parametrize("order", ["cyclic", "restart", "stay", "random"])
@pytest.mark.parametrize("digits", [1, 17])
def test_longer_runs_agree(order, digits):
    random = np.random.RandomState(digits)
    data = ep.Dataset(random.randn(40, 9).round(digits), random.choice([1, -1], 40))
    first, second = (
        ep.run(data, order=order, epochs=300, engine=engine)
        for engine in ("definition", "compiled")
    )
    assert first.history.indices == second.history.indices
    assert first.history.epochs == second.history.epochs
    assert (first.w, first.b, first.outcome) == (second.w, second.b, second.outcome)


@given(datasets(DECIMALS), RULES, st.sampled_from(["cyclic", "restart", "stay", "random"]))
def test_primal_equals_dual(data, options, order):
    options = {**options, "order": order, "epochs": 20, "max_updates": 50, "engine": "definition"}
    primal, dual = ep.run(data, **options), ep.run(data, form="dual", **options)
    assert story(primal) == story(dual)
    assert [step.score for step in primal] == [step.score for step in dual]
    columns = list(zip(*signed(data)))
    assert list(dual.w) == [dot(dual.alpha, column) for column in columns[:-1]]


@given(datasets(most_features=1))
def test_a_kernel_equals_its_feature_map(data):
    """(x·x′ + 2)² = x²x′² + 2x·2x′ + 2·2."""
    mapped = ep.Dataset([[x * x, 2 * x, 2] for (x,) in data.X], data.y)
    kernel, plain = ep.run(data, degree=2, offset=2, epochs=30), ep.run(mapped, epochs=30)
    assert (kernel.outcome, kernel.alpha, kernel.period) == (
        plain.outcome,
        plain.alpha,
        plain.period,
    )
    assert kernel.scores(data.X) == plain.scores(mapped.X)
    assert ep.check(kernel).valid


def test_a_seed_fixes_the_random_order():
    def rows(seed):
        return [step.row for step in ep.run("xor", order="random", seed=seed, epochs=6)]

    assert rows(1) == rows(1) != rows(2)


@given(datasets(most_rows=4, most_features=2), st.integers(0, 9))
def test_any_order_ends_in_a_reachable_result(data, seed):
    found, trace = ep.reachable(data), ep.run(data, order="random", seed=seed, epochs=500)
    assert bool(found.results) == (trace.outcome == "converged")
    if found.results:
        (ending,) = (e for e in found.results if (e.w, e.b) == (trace.w, trace.b))
        assert ending.fewest_updates <= trace.updates <= ending.most_updates


@pytest.mark.parametrize("power", range(20, 60))
def test_a_whole_state_is_exact_however_long_the_rate(power):
    rate = F(5**power, 3**power)
    options = {"rate": rate, "start": [7 * rate, -3 * rate, 5 * rate], "epochs": 30}
    expected = by_the_book(ep.load("and"), ep.Rule(**options))
    assert story(ep.run("and", **options, engine="compiled")) == expected
