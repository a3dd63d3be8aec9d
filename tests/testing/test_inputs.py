"""The strategies, the designed inputs and the vectors."""
import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import exactperc as ep
from exactperc.testing import float_safe, inseparable, separable, tie_forcing, vectors
from exactperc.testing.hunting import generated
from tests.testing import zoo

SAMPLE = Path(__file__).parents[1] / "samples" / "vectors-1.json"
few = settings(max_examples=40)


@few
@given(separable(places=1) | tie_forcing(places=1) | float_safe())
def test_the_separable_strategies(data):
    assert ep.separate(data).separable and set(data.y) == {1, -1}


@few
@given(inseparable(places=1))
def test_the_inseparable_strategy(data):
    assert not ep.separate(data).separable


@few
@given(tie_forcing() | tie_forcing(places=2))
def test_the_second_row_is_a_tie(data):
    second = ep.run(data, max_updates=2)[1]
    assert (second.row, second.tie) == (2, True)


@few
@given(float_safe())
def test_floats_are_exact_on_float_safe_data(data):
    w, b = zoo.textbook(np.array(data.X, dtype=float), np.array(data.y), 50)
    trace = ep.run(data, epochs=50)
    assert (tuple(w), b) == (trace.w, trace.b)


def test_the_generated_inputs_follow_the_seed():
    assert generated.__wrapped__(30, 1) == generated(30, 1) != generated(30, 2)


@pytest.mark.parametrize("options", [{}, {"order": "restart", "rate": "1/2"}, {"rule": "mlxtend"}])
def test_each_vector_is_the_exact_run(options):
    for vector in vectors(**options)["vectors"]:
        trace = ep.run(ep.Dataset(vector["x"], vector["y"]), epochs=vector["max_epochs"], **options)
        steps = [(s["rows"], s["scores"], s["w"], s["b"]) for s in vector["steps"]]
        own = [([s.row], [str(s.score)], [*map(str, s.w)], str(s.b)) for s in trace]
        assert steps[: len(own) if trace.outcome == "cycle" else None] == own and vector["note"]
        assert vector["converged"] == (trace.outcome == "converged")


def passes(subject, vector):
    X = np.array([[float(Fraction(entry)) for entry in x] for x in vector["x"]])
    w, b = subject(X, np.array(vector["y"]), vector["max_epochs"])
    return [*w, b] == [Fraction(entry) for entry in (*vector["w"], vector["b"])]


def test_the_saved_sample_passes_right_code_and_catches_what_it_says():
    suite = json.loads(SAMPLE.read_text())
    assert (suite["format"], suite["version"]) == ("exactperc-vectors", 1)
    safe = [vector for vector in suite["vectors"] if vector["float_safe"]]
    assert len(suite["vectors"]) > len(safe) > 20 and all(passes(zoo.textbook, v) for v in safe)
    for subject, fault in [
        (zoo.bias_per_feature, "the bias is updated once per feature"),
        (zoo.scored_at_once, "all rows are scored before any update"),
        (zoo.one_epoch_short, "it runs one epoch too few"),
    ]:
        catching = [fault in vector["catches"] for vector in safe]
        assert any(catching) and catching == [not passes(subject, vector) for vector in safe]


def test_the_command_keeps_the_fields_of_version_1_and_overwrites_nothing(
    cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert [cli("vectors", "--json").json["files"] for _ in "12"] == [
        ["vectors.json"],
        ["vectors-2.json"],
    ]
    now, then = (json.loads(path.read_text()) for path in (tmp_path / "vectors.json", SAMPLE))
    assert now.keys() == then.keys() and now["vectors"][0].keys() == then["vectors"][0].keys()
    assert cli("vectors", "--rule", "pocket").status == 2
