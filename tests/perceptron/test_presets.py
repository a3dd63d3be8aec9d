"""The presets against the real libraries, and the rules beyond the textbook's."""
import json
import warnings
from fractions import Fraction

import numpy as np
import pytest

import exactperc as ep
from exactperc.checker.numbers import dot
from exactperc.cli import rule_options
from exactperc.perceptron.history import is_compilable
from exactperc.perceptron.rule import PRESETS, make_rule


def sample(seed):
    """Small integers with random labels, so that floats are exact and most sets inseparable."""
    random = np.random.RandomState(seed)
    count = random.randint(3, 12)
    y = random.permutation([1, -1, *random.choice([1, -1], count - 2)])
    return random.randint(-5, 6, (count, random.randint(1, 4))).astype(float), y


def floats(weights):
    return [*map(float, weights.w), float(weights.b)]


def fitted(model, X, y):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        model.fit(X, y)
    return [*model.coef_[0], *model.intercept_]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("shuffle", [True, False])
def test_scikit_learn_matches_at_every_epoch_and_stops_with_its_preset(seed, shuffle):
    Perceptron = pytest.importorskip("sklearn.linear_model").Perceptron
    X, y = sample(seed)
    options = {"seed": seed, "order": None if shuffle else "cyclic"}
    for epochs in 1, 2, 3, 1000:
        model = Perceptron(random_state=seed, shuffle=shuffle, max_iter=epochs)
        trace = ep.run(ep.Dataset(X, y), "scikit-learn", epochs=epochs, **options)
        assert fitted(model, X, y) == floats(trace)
        assert model.n_iter_ == trace.passes


def test_scikit_learns_sparse_bias_step_and_early_stop():
    Perceptron = pytest.importorskip("sklearn.linear_model").Perceptron
    from scipy.sparse import csr_matrix

    trace = ep.run(ep.Dataset([1, 2], [-1, 1]), "scikit-learn-sparse")
    assert fitted(Perceptron(), csr_matrix([[1.0], [2.0]]), [-1, 1]) == pytest.approx(floats(trace))
    early = ep.run(ep.Dataset([3, 4], [-1, 1]), "scikit-learn")
    assert (early.outcome, early.stopped_by, early.separates) == ("limit", "plateau", False)
    assert ep.run(early.data, "scikit-learn", stop="clean").outcome == "converged"


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("tol", [None, 1e-3])
def test_the_average_is_scikit_learns(seed, tol):
    SGDClassifier = pytest.importorskip("sklearn.linear_model").SGDClassifier
    X, y = sample(seed)
    plain = {"penalty": None, "learning_rate": "constant", "eta0": 1, "random_state": seed}
    model = SGDClassifier("perceptron", average=True, max_iter=20, tol=tol, **plain)
    stop = "plateau" if tol else "epochs"
    trace = ep.run(ep.Dataset(X, y), "scikit-learn", seed=seed, epochs=20, stop=stop)
    assert fitted(model, X, y) == pytest.approx(floats(trace.average), abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_mlxtend_matches_its_preset(seed):
    Perceptron = pytest.importorskip("mlxtend.classifier").Perceptron
    X, y = sample(seed)
    X += 0.25  # a row at the origin would leave a tie to the rounding of b
    for epochs in 1, 2, 50:
        model = Perceptron(epochs=epochs, random_seed=seed).fit(X, (y + 1) // 2)
        trace = ep.run(ep.Dataset(X, y), "mlxtend", seed=seed, epochs=epochs)
        assert [*model.w_.ravel(), *model.b_] == pytest.approx(floats(trace), abs=1e-9)


def test_river_matches_its_preset_at_every_step():
    model = pytest.importorskip("river.linear_model").Perceptron()
    trace, seen = ep.run(ep.Dataset([3, 4], [-1, 1]), "river"), [[0, 0]]
    for x, label in [(3.0, False), (4.0, True)] * trace.epochs:
        model.learn_one({"x": x}, label)
        if (now := [model.weights["x"], model.intercept]) != seen[-1]:
            seen.append(now)
    assert seen[1:] == [floats(step) for step in trace]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("data", ["example-2.1", "xor", "and"])
def test_every_preset_saves_a_trace_that_replays(cli, tmp_path, preset, data):
    file = tmp_path / "trace.jsonl"
    assert cli("run", data, "--rule", preset, "--epochs", 40, "-o", file, "--json").status in (0, 3)
    assert cli("check", file, "--data", data).status == 0


@pytest.mark.parametrize("shuffle", [[1, 1, 2], [1, 2], [0, 1, 2], [1, 2, 3, 4]])
def test_a_stored_shuffle_must_be_a_permutation(tmp_path, shuffle):
    head, *steps = ep.run("example-2.1", "scikit-learn").documents()
    head["rule"]["shuffles"][0] = shuffle
    (tmp_path / "t").write_text("\n".join(map(json.dumps, [head, *steps])))
    assert "once" in ep.check(tmp_path / "t").reason


def naive_average(data, order, epochs, fixed):
    theta, seen = [0] * (data.features + 1), []
    signed = [[y * entry for entry in (*x, 1)] for x, y in zip(data.X, data.y)]
    for _ in range(epochs):
        clean = True
        for z in signed:
            while wrong := dot(theta, z) <= 0:
                theta, clean = [a + b for a, b in zip(theta, z)], False
                if order != "stay":
                    break
                seen.append(theta)
            seen.append(theta)
            if wrong and order == "restart":
                break
        if clean and not fixed:
            break
    return tuple(Fraction(sum(column), len(seen)) for column in zip(*seen))


@pytest.mark.parametrize("order", ["cyclic", "restart", "stay"])
@pytest.mark.parametrize("stop", ["clean", "epochs"])
@pytest.mark.parametrize("name", ["example-2.1", "xor", "and"])
def test_the_average_counts_every_test(order, stop, name):
    trace = ep.run(name, "averaged", order=order, epochs=30, stop=stop)
    w, b = trace.average
    assert (*w, b) == naive_average(trace.data, order, 30, stop == "epochs")


@pytest.mark.parametrize("seed", range(10))
def test_the_pocket_holds_the_first_best_weights(seed):
    data = ep.Dataset(*sample(seed))
    trace = ep.run(data, "pocket", epochs=20)
    states = [((0,) * data.features, 0), *((step.w, step.b) for step in trace)]
    errors = [sum(y * (dot(w, x) + b) <= 0 for x, y in zip(data.X, data.y)) for w, b in states]
    first = errors.index(min(errors))
    assert trace.pocket == (*states[first], errors[first], first)
    assert trace.to_json()["pocket"]["errors"] == errors[first]


def test_stopping_at_few_errors_and_the_reason_for_each_limit():
    trace = ep.run("example-2.1", stop="errors", tol="1/3")
    assert (trace.updates, trace.epochs, trace.stopped_by) == (3, 2, "errors")
    assert ep.run("and", epochs=2).stopped_by == "epochs"
    assert ep.run("and", max_updates=2).stopped_by == "updates"
    assert ep.run("and", picks=[1]).stopped_by == "picks"
    assert ep.run("and").stopped_by is None


def test_options_override_a_preset():
    plain = {"order": "cyclic", "start": "0,0,0", "tie": "mistake", "step": "label", "rate": 1}
    assert floats(ep.run("example-2.1", "mlxtend", **plain)) == [1, 1, -3]
    assert ep.run("example-2.1", "scikit-learn", picks=[1, 3]).updates == 2
    assert make_rule("scikit-learn", form="batch").order == "cyclic"
    assert make_rule(tol="0.1").stop == "plateau"


def test_rules_with_a_memory_neither_compile_nor_cycle():
    assert not is_compilable(make_rule("mlxtend")) and not is_compilable(make_rule(tol=1))
    assert not make_rule(tol=1).can_cycle and not make_rule("averaged").can_cycle


@pytest.mark.parametrize(
    "options",
    [
        {"stop": "epochs"},
        {"patience": 0},
        {"tol": -1},
        {"rule": "mlxtend", "seed": -1},
        {"keep": "pocket", "degree": 2},
        {"keep": "best"},
        {"start": "1,1,1", "random_start": 1},
    ],
)
def test_conflicting_options_are_refused(options):
    with pytest.raises(ep.BadInput):
        make_rule(**options)


def test_the_help_lists_every_preset():
    assert rule_options.PRESETS.replace(" or ", ", ").split(", ") == list(PRESETS)
