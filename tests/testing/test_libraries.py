"""Real libraries, really run."""
import pytest

import exactperc as ep
from exactperc.testing import examine, parametrize_with_checks

linear_model = pytest.importorskip("sklearn.linear_model")
datasets = pytest.importorskip("sklearn.datasets")
classifier = pytest.importorskip("mlxtend.classifier")
river = pytest.importorskip("river.linear_model")


@pytest.mark.parametrize("options", [{}, {"shuffle": False}, {"random_state": 77}])
def test_scikit_learn_follows_its_preset(options):
    rule = {
        "seed": options.get("random_state", 0),
        "order": "cyclic" if "shuffle" in options else None,
    }
    found = examine(linear_model.Perceptron(**options), rule="scikit-learn", inputs=40, **rule)
    assert found.passed and found.verdict != "other-convention" and not found.other_routes, found


def test_its_early_stop_and_its_sparse_bias_step_are_found_unasked():
    found = examine(linear_model.Perceptron)
    assert "plateau" in found.fault and found.convention.startswith("scikit-learn:")
    assert "--bias-step 1/100" in found.other_routes["sparse"].feedback


def test_mlxtend_is_recognised():
    found = examine(classifier.Perceptron, inputs=30)
    assert found.passed and found.convention.startswith("mlxtend:")
    assert "labels 0/1" in found.convention
    assert examine(classifier.Perceptron(random_seed=5), rule="mlxtend", seed=5, inputs=30)


def test_rivers_learn_one_passes_and_its_learn_many_stays_at_zero():
    found = examine(river.Perceptron, rule="river", inputs=30)
    assert found.passed and "never leave zero" in found.other_routes["learn_many"].fault


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": "constant", "eta0": 0.5, "average": True},
        {"learning_rate": "invscaling", "eta0": 0.5},
        {"learning_rate": "optimal"},
    ],
)
def test_averaged_and_decaying_descent_pass(options):
    model = linear_model.SGDClassifier("perceptron", penalty=None, tol=None, **options)
    assert (found := examine(model, via="fit", inputs=30)), found


@pytest.mark.parametrize(
    "model",
    [
        linear_model.Perceptron(penalty="l2", tol=None),
        linear_model.Perceptron(penalty="l1", tol=None),
        linear_model.SGDClassifier("perceptron"),
    ],
)
def test_a_penalty_is_named(model):
    found = examine(model, via="fit", inputs=10)
    assert not found.passed and "shrink" in found.fault, found


def test_the_float_tie_on_the_sepals_of_iris():
    X, y = datasets.load_iris(return_X_y=True)
    model = linear_model.Perceptron(shuffle=False, tol=None)
    found = examine(model, data=ep.Dataset(X[:100, :2], y[:100]), via="fit", inputs=0)
    assert (found.verdict, found.passed, found.tie_case) == ("float-tie", True, None)
    assert found.ties[0][:3] == (255, 67, 0)


@parametrize_with_checks(
    [linear_model.Perceptron(tol=None), river.Perceptron],
    expected_failures={"sparse": "b moves slowly", "learn_many": "it stays at zero"},
    inputs=20,
)
def test_each_way_to_train(subject, check):
    check(subject)


def test_an_expected_failure_must_name_a_check():
    with pytest.raises(ep.BadInput, match="sprase"):
        parametrize_with_checks([river.Perceptron], {"sprase": "a typing slip"})
