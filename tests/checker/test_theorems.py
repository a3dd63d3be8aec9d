"""Proofs written by hand: the sound ones pass, and each known kind of cheat is rejected."""
import pytest

import exactperc as ep
from exactperc.checker.errors import BadInput, Rejected, Undecided
from exactperc.checker.records import conform
from exactperc.checker.rule import Convention
from exactperc.checker.statements import Statement
from exactperc.checker.theorems import Evidence, Library

AT_ONE = [{"a": "1", "b": "1"}]
EVALUATE = {"cases": []}


def claim(show, *assume, **parts):
    return Statement(**{"scalars": ("a", "b"), **parts}, show=(show,), assume=assume)


def accept(statement, *steps, library=None, name="claim", **parts):
    stored = {"verdict": "proved", "example": AT_ONE, "steps": steps, **parts}
    return (library or Library()).accept(name, statement, conform(Evidence, stored, "proof"))


def rejected(reason, *arguments, **parts):
    with pytest.raises(Rejected, match=reason):
        accept(*arguments, **parts)


def total(*terms):
    return {"sum": [term.split(";") for term in terms]}


def test_a_sum_closes_a_goal():
    found = accept(claim("a*a + b*b >= 2*a*b"), total("2*a*b > a*a + b*b", "square a - b"))
    assert found[1:] == ("proved", "general", ())


@pytest.mark.parametrize(
    "reason, statement, steps",
    [
        ("goals open", claim("a > 0"), []),
        ("strictly positive", claim("a > 0"), [total()]),
        ("strictly positive", claim("a > 0", "a >= 0"), [total("a >= 0", "-a >= 0")]),
        ("strictly positive", claim("a*a > 0"), [total("-a*a >= 0", "square a")]),
        ("strictly", claim("a*b > 0", "a > 0", "b >= 0"), [total("a > 0;b >= 0", "-a*b >= 0")]),
        ("strictly positive", claim("a > 5", "b == 1"), [total("b == 1", "-1;b == 1")]),
        ("not a fact", claim("a > 0", "a >= 0"), [total("a > 0", "-a >= 0")]),
        ("not a fact", claim("a > 0", "a > 0 or b > 0"), [total("a > 0", "-a >= 0")]),
        ("not a fact", claim("a > 0", "a > 0 or b > 0"), [total("a > 0 or b > 0", "1", "-1")]),
        ("not a fact", claim("a > 0"), [total("True")]),
        ("may be negative", claim("a >= 0"), [total("-a > 0", "-1;-a > 0")]),
        ("may be negative", claim("a >= 0"), [total("-a > 0", "a")]),
        ("may be negative", claim("a >= 0"), [total("0")]),
        ("expands to", claim("a >= 0"), [total("-a > 0")]),
        ("expands to", claim("a >= 0"), [{"sum": [[]]}]),
        ("gap", claim("a > 0"), [EVALUATE]),
        ("gap", claim("a*a > 0"), [{"cases": ["a > 0", "a < 0"]}]),
        ("gap", claim("a > 0", "a > 0 or b > 0"), [{"cases": []}]),
        ("gap", claim("a > 0", "a >= 0 or a > 1"), [{"cases": []}]),
        ("gap", claim("a != 0", "a == 0 or a < 0 or a == 1"), [{"cases": ["a < 0"]}]),
        ("must be a statement", claim("a > 0"), [{"cases": ["a", "-a"]}]),
        ("one thing", claim("a > 0"), [{}]),
        ("one thing", claim("a == a"), [{"cases": [], "sum": []}]),
        ("no goal is left", claim("a == a"), [EVALUATE, EVALUATE]),
        ("unknown fields", claim("a > 0"), [{"trust": "me"}]),
        ("gap", claim("a/a == 1"), [EVALUATE]),
        ("gap", claim("0*sqrt(a) == 0"), [EVALUATE]),
        ("not a fact", claim("a != 0"), [total("a*(1/a) == 1", "-(1/a);a == 0", "1")]),
        ("not a fact", claim("a >= 0"), [total("sqrt(a)**2 == a", "-a > 0")]),
    ],
)
def test_unsound_steps(reason, statement, steps):
    rejected(reason, statement, *steps)


def test_a_case_is_not_known_outside_its_branch():
    closing = total("a > 0", "-a >= 0")
    split = {"cases": ["a > 0", "a <= 0"]}
    rejected("goals open", claim("a > 0"), split, closing)
    rejected("step 3: a > 0 is not a fact", claim("a > 0"), split, closing, closing)


@pytest.fixture
def library():
    known = Library()
    lemma = claim("a > b", "a > b + 1", granted=("a gift",))
    steps = total("a > b + 1", "b >= a", "1")
    accept(lemma, steps, library=known, name="lemma", example=[{"a": "2", "b": "0"}])
    accept(claim("a > 1"), library=known, name="false", verdict="refuted")
    return known


def test_a_lemma_is_instantiated_without_capture_and_hands_on_its_assumptions(library):
    swapped = {"use": "lemma", "at": ["b", "a"]}
    at = {"example": [{"a": "0", "b": "2"}], "library": library}
    rejected("gap", claim("a > b", "b > a + 1"), swapped, EVALUATE, **at)
    assert accept(claim("b > a", "b > a + 1"), swapped, EVALUATE, **at).assumes == ("a gift",)
    again = {"use": "claim", "at": ["a", "b"]}
    assert accept(claim("b > a", "b > a + 1"), again, EVALUATE, name="next", **at).assumes


@pytest.mark.parametrize(
    "reason, use",
    [
        ("gap", {"use": "lemma", "at": ["a", "1"]}),  # its hypothesis is not known
        ("needs values", {"use": "lemma", "at": ["a"]}),
        ("needs values", {"use": "lemma", "at": ["a", "1", "1"]}),
        ("not been proved", {"use": "claim", "at": ["a", "b"]}),
        ("not been proved", {"use": "false", "at": ["a", "b"]}),
        ("not been proved", {"use": "", "at": []}),
    ],
)
def test_unsound_uses(library, reason, use):
    rejected(reason, claim("a > 1"), use, EVALUATE, library=library)
    assert "claim" not in library.accepted


def test_a_name_is_given_once(library):
    rejected("already taken", claim("a == a"), EVALUATE, library=library, name="lemma")


def test_a_vector_cannot_stand_for_a_scalar(library):
    statement = claim("a > 1", vectors=("u",))
    with pytest.raises(BadInput, match="wrong kind"):
        use = {"use": "lemma", "at": ["u", "1"]}
        accept(statement, use, library=library, example=[{**AT_ONE[0], "u": "[1]"}])


@pytest.mark.parametrize(
    "reason, statement, example",
    [
        ("not false", claim("a >= 1"), AT_ONE),
        ("not false", claim("a/(a - b) == 7"), AT_ONE),
        ("hypotheses", claim("a > 1", "b > 1"), AT_ONE),
        ("hypotheses", claim("a > 1", "not 1/(a - b) > 0"), AT_ONE),
        ("exactly", claim("a > 1"), [{"a": "1"}]),
        ("one example", claim("a > 1"), []),
        ("one example", claim("a > 1"), [*AT_ONE, {}]),
        ("undefined", claim("a > 1"), [{"a": "sqrt(-1)", "b": "1"}]),
        ("text", claim("a > 1"), [{"a": [1], "b": 0.5}]),
    ],
)
def test_unsound_counterexamples(reason, statement, example):
    rejected(reason, statement, verdict="refuted", example=example)


def test_contradictory_hypotheses_are_vacuous_and_never_proved():
    statement, closing = claim("b > 7", "a > 0", "a <= 0"), total("a > 0", "-a >= 0")
    rejected("hypotheses", statement, closing)
    assert accept(statement, closing, verdict="vacuous").verdict == "vacuous"
    rejected("not a fact", claim("a > 0", "a > 0"), closing, verdict="vacuous")


def counting(show, **parts):
    loop = {"start": {"k": "0"}, "update": {"k": "k + 1"}, "scalars": ("k",), **parts}
    return claim(show, **loop)


STEP = total("-1 - k > 0", "k >= 0", "1")
EXIT = total("0 > k", "k >= 0")
INDUCTION = {"example": [{}, {}], "invariants": ["k >= 0"]}


def test_induction_needs_its_base_its_step_and_its_exit():
    assert accept(counting("k >= 0"), EVALUATE, STEP, EXIT, **INDUCTION).scope == "general"
    steps = EVALUATE, STEP, EXIT
    rejected("step 1", counting("k >= 0", start={"k": "-1"}), *steps, **INDUCTION)
    rejected("step 2", counting("k >= 0", update={"k": "k - 1"}), *steps, **INDUCTION)
    rejected("step 3", counting("k > 0"), *steps, **INDUCTION)
    rejected("goals open", counting("k >= 0"), *steps[:2], **INDUCTION)
    rejected("take a step", counting("k >= 0"), *steps, invariants=["k >= 0"], example=[{}])


def test_the_guard_is_not_known_at_the_end():
    steps = EVALUATE, EVALUATE, total("5 > k", "k >= 5")
    rejected("step 3", counting("k < 5", guard=("k < 5",)), *steps, example=[{}, {}])


def test_an_update_must_be_defined():
    statement = counting("True", update={"k": "1/(k - 1)"})
    rejected("step 2", statement, EVALUATE, EVALUATE, EVALUATE, example=[{}, {}])


def test_a_counterexample_to_a_loop_is_a_run_of_it():
    assert accept(counting("k < 2"), verdict="refuted", example=[{}] * 3).verdict == "refuted"
    rejected("exactly", counting("k*k >= k"), verdict="refuted", example=[{"k": "1/2"}])
    rejected("hypotheses", counting("k < 2", guard=("k < 1",)), verdict="refuted", example=[{}] * 3)


@pytest.mark.parametrize("place", ["assume", "show", "invariants"])
def test_a_picked_value_has_no_meaning_outside_its_step(place):
    parts = {"assume": (), "show": ("k >= 0",), "invariants": (), place: ("z > 0",)}
    invariants, loop = parts.pop("invariants"), {"start": {"k": "0"}, "update": {"k": "k + z"}}
    statement = Statement(scalars=("k", "z"), pick=("z",), **loop, **parts)
    with pytest.raises(BadInput, match="z has no meaning"):
        accept(statement, invariants=invariants, example=[{}, {"z": "1"}])


def test_a_loop_is_no_lemma():
    known = Library()
    accept(counting("k >= 0"), EVALUATE, STEP, EXIT, library=known, name="loop", **INDUCTION)
    rejected("about a loop", claim("a >= 0"), {"use": "loop"}, library=known)


@pytest.mark.parametrize(
    "names", [("a", "a"), ("a b",), ("dot(u, v)",), ("True",), ("(a)",), ("ﬁ",)]
)
def test_a_variable_is_a_plain_name(names):
    with pytest.raises(BadInput):
        Statement(show=("True",), scalars=names)


def about(name, show, **runs):
    return Statement(show=(show,), data=ep.load(name).rows, runs=runs)


def test_claims_about_data_are_worked_out_again():
    true, false = (about("example-2.1", f"r.updates == {n}", r=Convention()) for n in (7, 8))
    assert accept(true, EVALUATE, example=[{}])[1:3] == ("proved", "instance")
    rejected("gap", false, EVALUATE, example=[{}])
    rejected("not false", true, verdict="refuted", example=[{}])
    last_row = about("example-2.1", "all(y == 1 for y in Y)")
    rejected("gap", last_row, EVALUATE, example=[{}])


def test_a_run_without_an_end_has_no_result(monkeypatch):
    with pytest.raises(BadInput, match="r.updates has no meaning"):
        accept(about("xor", "r.updates < 9", r=Convention()), EVALUATE, example=[{}])
    monkeypatch.setattr("exactperc.checker.instances.MAX_UPDATES", 3)
    with pytest.raises(Undecided):
        statement = about("example-2.1", "r.converges", r=Convention())
        accept(statement, verdict="refuted", example=[{}])


def test_separability_needs_a_certificate_about_this_data():
    conflict = {"kind": "inseparable", "weights": dict.fromkeys("1234", "1")}
    parts = {"example": [{}], "certificate": conflict}
    assert accept(about("xor", "not separable"), EVALUATE, **parts).verdict == "proved"
    rejected("not zero", about("and", "not separable"), EVALUATE, **parts)
    parts["certificate"] = {**conflict, "data": ep.load("xor").rows}
    rejected("not zero", about("and", "not separable"), EVALUATE, **parts)
    parts["certificate"] = {"kind": "inseparable", "weights": {"1": "1"}, "bias": False}
    rejected("margin or conflict", about("and", "not separable"), EVALUATE, **parts)
