"""No correct subject fails, and every faulty one is caught with a small input."""
import numpy as np
import pytest

from exactperc.testing import assert_perceptron, examine
from tests.testing import classroom, zoo

CORRECT = {**zoo.CORRECT, **classroom.CORRECT}
FAULTY = {**zoo.FAULTY, **classroom.FAULTY}
NEEDS_ROWS = {"first_fifty_rows": 51, "shuffled_first_fifty": 70, "even_rows_only": 9}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_subject_passes_and_its_convention_is_named(name):
    subject, words = CORRECT[name]
    found = examine(subject, inputs=45)
    assert found.passed and not found.fault, found
    assert all(word in f"{found.convention}," for word in words), found.convention


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_caught_with_a_small_input(name):
    subject, words = FAULTY[name]
    found = examine(subject)
    assert (found.passed, found.verdict) == (False, "fault") and words in found.fault, found
    example = found.counterexample
    assert len(example.case.y) <= NEEDS_ROWS.get(name, 4)
    assert example.actual is None or list(example.actual) != list(example.expected or ())


@pytest.mark.parametrize("subject", [zoo.bias_per_feature, classroom.even_rows_only])
def test_the_pasted_test_fails_until_the_subject_is_mended(subject):
    source = examine(subject).counterexample.test
    names = {subject.__name__: subject}
    exec(source, names)
    with pytest.raises(AssertionError, match="failing input"):
        names["test_perceptron"]()
    names[subject.__name__] = zoo.textbook
    names["test_perceptron"]()


def test_a_random_start_that_happens_to_be_right_does_not_hide_the_rate():
    calls = []

    def lucky_at_first(X, y, epochs):
        calls.append(None)
        start = np.random.RandomState(len(calls)).normal(0, 0.01, X.shape[1])
        start[0] = abs(start[0]) * y[0] if len(calls) < 10 else start[0]
        return zoo.loop(X, y, epochs, 0.5, start=start)

    found = examine(lucky_at_first, inputs=0)
    assert found.passed and "rate 1/2" in found.convention


def test_the_verdicts_of_correct_code():
    assert examine(zoo.in_fractions, strict=True).verdict == "exact"
    assert examine(zoo.seeded_start, strict=True).verdict == "rounding"
    found = examine(zoo.textbook, strict=True)
    assert (found.verdict, found.passed, found.ties[0].score) == ("float-tie", False, 0)


def test_an_order_that_cannot_be_followed_claims_only_properties():
    found = examine(zoo.unseeded_shuffle, inputs=20)
    assert (found.verdict, found.passed) == ("other-convention", True)
    assert "only the listed properties" in found.feedback and len(found.checked) == 4


@pytest.mark.parametrize(
    "subject, options, named",
    [
        (zoo.restart_vectorised, {"rule": "textbook"}, "restart"),
        (zoo.predicts_negative, {"rule": "textbook"}, "predicts negative"),
        (zoo.shogun, {"rule": "textbook"}, "rate 1/10"),
        (zoo.pocket, {"rule": "textbook"}, "pocket"),
        (zoo.unseeded_shuffle, {"rule": "textbook"}, "cannot be followed"),
        (zoo.textbook, {"rate": "1/2"}, "textbook"),
        (zoo.textbook, {"order": "stay"}, "textbook"),
        (zoo.textbook, {"start": "1,1,0"}, "textbook"),
        (zoo.textbook, {"rule": "mlxtend"}, "textbook"),
        (zoo.textbook, {"rule": "batch"}, "textbook"),
        (zoo.ten_epochs, {"epochs": 11}, "at most 10 epochs"),
    ],
)
def test_another_convention_than_the_one_asked_for_fails_and_is_named(subject, options, named):
    found = examine(subject, **options)
    assert (found.verdict, found.passed, found.fault) == ("other-convention", False, None), found
    assert named in found.convention and found.counterexample


@pytest.mark.parametrize(
    "subject, options",
    [
        (zoo.textbook, {"rule": "textbook"}),
        (zoo.dual, {"rule": "dual", "rate": "0.1"}),
        (zoo.restart_vectorised, {"order": "restart"}),
        (zoo.unseeded_shuffle, {"order": "random"}),
        (zoo.ones, {"start": "1,1,0"}),
        (zoo.averaged, {"rule": "averaged"}),
        (zoo.pocket, {"rule": "pocket"}),
        (zoo.small_bias_step, {"bias_step": "1/100"}),
        (zoo.scored_at_once, {"form": "batch"}),
        (zoo.no_bias, {"bias": False}),
        (zoo.plateau, {"stop": "plateau"}),
        (zoo.returns_after_one_pass, {"epochs": 1}),
        (zoo.zero_one_error_rule, {"labels": "0/1"}),
    ],
)
def test_what_is_asked_for_passes(subject, options):
    assert_perceptron(subject, inputs=30, **options)


def test_a_wrong_step_on_the_way_is_a_fault_even_if_the_result_is_right():
    def shows_a_wrong_step(X, y, epochs):
        yield X[0] * 7, 7.0
        yield zoo.textbook(X, y, epochs)

    found = examine(shows_a_wrong_step)
    assert found.verdict == "fault" and found.counterexample


def test_a_cycle_back_to_the_start_is_not_taken_for_a_pocket():
    def backwards(X, y, epochs):
        return zoo.textbook(X[::-1], y[::-1], epochs)

    found = examine(backwards, inputs=10)
    assert found.passed and "pocket" not in found.convention
