"""The checker must reject every change that makes a certificate false."""
import json
import pickle
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.checker.certificates import Certificate, Conflict, Separator
from exactperc.checker.files import check
from exactperc.checker.rows import Rows
from tests.checker.mutations import mutations, stored
from tests.strategies import DECIMALS, datasets, dot


def is_true(claim):
    """What a certificate states, worked out from its JSON without the checker."""
    bias, labels = claim.get("bias", True), claim["data"]["y"]
    rows = [[y * F(c) for c in (*x, int(bias))] for x, y in zip(claim["data"]["x"], labels)]
    if claim["kind"] == "inseparable":
        weights = [F(claim["weights"].get(str(n), 0)) for n in range(1, len(rows) + 1)]
        if min(weights) < 0 or not any(weights) or any(dot(weights, c) for c in zip(*rows)):
            return False
        *total, mass = (dot([w * (y > 0) for w, y in zip(weights, labels)], c) for c in zip(*rows))
        return claim["point"] is None or [F(c) * mass for c in claim["point"]] == total
    theta = [F(entry) for entry in (*claim["w"], claim["b"])]
    if claim["kind"] == "separable":
        return all(dot(theta, z) > 0 for z in rows)
    m = [F(claim["multipliers"].get(str(n), 0)) for n in range(1, len(rows) + 1)]
    radius, norm = max(dot(z, z) for z in rows), dot(theta, theta)
    return (
        min(m) >= 0
        and theta == [dot(m, column) for column in zip(*rows)]
        and min(dot(theta, z) for z in rows) == 1 == F(claim["gamma_squared"]) * norm
        and (sum(m), F(claim["radius_squared"]), F(claim["bound"])) == (norm, radius, radius * norm)
    )


@given(datasets(DECIMALS, most_rows=4, most_features=2), st.sampled_from(["separate", "margin"]))
def test_only_true_mutations_pass(data, command):
    (claim,) = stored(getattr(ep, command)(data))
    assert check([claim]).valid and is_true(claim)
    verdicts = [(check([mutant]).valid, mutant) for mutant in mutations(claim, skip={"version"})]
    assert all(is_true(mutant) for valid, mutant in verdicts if valid)
    assert not all(valid for valid, _ in verdicts)


@pytest.mark.parametrize(
    "command, data, change, reason",
    [
        ("separate", "and", {"w": ["1", "1"], "b": "-2"}, "row 4 has y(w·x + b) = 0"),
        ("separate", "and", {"w": ["0", "0"], "b": "0"}, "row 1 has y(w·x + b) = 0"),
        ("separate", "and", {"w": ["2", "2", "-3"]}, "number of weights"),
        ("separate", "and", {"w": ["2"]}, "number of weights"),
        ("separate", "and", {"b": -3.0}, "exact number"),
        ("separate", "and", {"b": True}, "exact number"),
        ("separate", "and", {"b": "1/0"}, "exact number"),
        ("separate", "and", {"b": "1e999999999"}, "exact number"),
        ("separate", "and", {"b": "٣"}, "exact number"),
        ("separate", "and", {"tie": "anything"}, "tie must be"),
        ("separate", "and", {"kind": "inseparable"}, "unknown fields"),
        ("separate", "and", {"kind": "true"}, "none of"),
        ("separate", "and", {"proved": True}, "unknown fields"),
        ("separate", "and", {"data": {"x": [], "y": []}}, "needs points"),
        ("separate", "and", {"data": {"x": [["1", "1"], ["0", "0"]], "y": [1]}}, "one label"),
        ("separate", "and", {"data": {"x": [["1", "1"], ["1"]], "y": [1, 1]}}, "row 2 has 1"),
        ("separate", "and", {"data": {"x": [["1", "1"]], "y": [2]}}, "label 2"),
        ("separate", "and", {"data": {"x": [[["1"], "1"]], "y": [1]}}, "row 1"),
        ("separate", "xor", {"weights": {}}, "no row has a weight"),
        ("separate", "xor", {"weights": dict.fromkeys("1234", "0")}, "row 1 has the weight 0"),
        ("separate", "xor", {"weights": dict.fromkeys("1234", "-1")}, "row 1 has the weight -1"),
        ("separate", "xor", {"weights": dict.fromkeys("1230", "1")}, "no row 0"),
        ("separate", "xor", {"weights": dict.fromkeys("1235", "1")}, "no row 5"),
        ("separate", "xor", {"weights": dict.fromkeys(["1", "01"], "1")}, "twice"),
        ("separate", "xor", {"weights": dict.fromkeys("123", "1")}, "['1', '1', '1'], not zero"),
        ("separate", "xor", {"point": ["1/2", "1/3"]}, "but it is ['1/2', '1/2']"),
        ("margin", "example-2.1", {"gamma_squared": "2"}, "γ² is given as 2, but it is 2/9"),
        ("margin", "example-2.1", {"radius_squared": "27"}, "but it is 26"),
        ("margin", "example-2.1", {"bias": False}, "Σ m·z"),
        ("novikoff", "example-2.1", {"updates": 8}, "given as 8, but it is 7"),
        ("novikoff", "example-2.1", {"update_bound": "116"}, "but it is 117"),
        ("novikoff", "example-2.1", {"rule": {"start": [5, 6, 0]}}, "but it is 2817/26"),
        ("novikoff", "example-2.1", {"rule": {"bias": False}}, "fixed rate"),
    ],
)
def test_a_rejection_says_what_is_wrong(command, data, change, reason):
    (claim,) = stored(getattr(ep, command)(data))
    verdict = ep.check({**claim, **change})
    assert not verdict and reason in verdict.reason


@pytest.mark.parametrize("shortfall", [F(1), F(1, 10**3), F(1, 10**90)])
def test_a_row_just_inside_the_margin_is_found(shortfall):
    points = [[F(10**40 + 7, 3**80), 3], [1, F(1, 7**50)]]
    best = ep.margin(ep.Dataset(points, [1, -1])).certificate
    inside = [points[0][0], 3 - shortfall]
    verdict = ep.check(replace(best, data=ep.Dataset([*points, inside], [1, -1, 1]).rows))
    assert not verdict and "row 3" in verdict.reason


def test_a_conflict_under_a_tie_rule_needs_a_strict_row():
    rows = ep.Dataset([[1], [-1]], [1, 1]).rows
    assert ep.check(Conflict(rows, {1: 1, 2: 1}, bias=False))
    assert not ep.check(Conflict(rows, {1: 1, 2: 1}, bias=False, tie="positive"))
    assert ep.check(replace(ep.separate("xor").certificate, tie="positive"))


def test_data_must_be_the_same_to_the_last_digit():
    result = ep.separate(ep.Dataset([["0.5"], [2]], [1, -1]))
    assert ep.check(result, ep.Dataset([["1/2"], ["2.000"]], [1, -1]))
    for points, labels, reason in [
        ([["0.5"], ["2.00000000000000000001"]], [1, -1], "row 2"),
        ([["0.5"], [2]], [-1, 1], "row 1"),
        ([["0.5"], [2], [3]], [1, -1, -1], "2 rows of 1 features against 3"),
    ]:
        assert reason in ep.check(result, ep.Dataset(points, labels)).reason


def test_machine_integers_never_enter():
    rows = ep.load("and").rows
    with pytest.raises(ep.Rejected):
        Separator(rows, (F(np.int64(2**62)), F(1)), F(0))
    with pytest.raises(ep.Rejected):
        Rows([np.int64(1), 1], 2)


def test_only_the_checkers_own_kinds_are_judged():
    class Anything(Separator):
        def verify(self):
            return "proved"

    rows = ep.load("xor").rows
    assert not ep.check(Anything(rows, (0, 0), 0))
    assert not ep.check(Certificate(rows))


def test_numbers_past_pythons_limit_on_digits(tmp_path):
    result = ep.margin(ep.Dataset([[F(1, 7**3000)], [F(1, 5**3000)]], [1, -1]))
    result.save(tmp_path / "long.json")
    assert len(json.loads((tmp_path / "long.json").read_text())["gamma_squared"]) > 4300
    assert ep.check(tmp_path / "long.json") and "exactly" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.sampled_from(["1", "", "x"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("12xy"), inner),
    max_leaves=6,
)
SAMPLES = [stored(result) for result in (ep.separate("xor"), ep.novikoff("or"), ep.run("xor"))]


@pytest.mark.parametrize("sample", SAMPLES)
@given(st.data(), JSON)
def test_any_json_gets_a_verdict_or_our_own_error(sample, source, value):
    place = lines = deepcopy(sample)
    key = source.draw(st.integers(0, min(1, len(lines) - 1)))
    while place is lines or isinstance(place[key], (dict, list)) and source.draw(st.booleans()):
        if not place[key]:
            break
        place = place[key]
        key = source.draw(
            st.sampled_from(list(place) if type(place) is dict else range(len(place)))
        )
    place[key] = value
    try:
        assert check(lines).reason
    except ep.BadInput as error:
        assert "this release reads" in str(error) or "names no format" in str(error)


def test_other_json_is_said_to_be_no_certificate():
    with pytest.raises(ep.BadInput, match="names no format.*-o"):
        ep.check({"separable": True, "w": [1, 1]})


def test_a_number_past_our_own_limit_is_neither_read_nor_written(tmp_path):
    (claim,) = stored(ep.separate("and"))
    with pytest.raises(ep.BadInput, match="limit of 200,000 digits"):
        ep.check({**claim, "b": "1" * 200_001})
    plane = replace(ep.separate("and").certificate, b=F(10**200_001))
    with pytest.raises(ep.BadInput, match="could not be read back"):
        replace(ep.separate("and"), certificate=plane).save(tmp_path / "long.json")
    assert not list(tmp_path.iterdir())
