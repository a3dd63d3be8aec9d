import pytest

import exactperc as ep
from exactperc.checker.files import check
from exactperc.perceptron import storing
from tests.checker.mutations import mutations, stored

RUNS = [
    ("example-2.1", {}),
    ("example-2.1", {"form": "dual", "rate": "1/2"}),
    ("example-2.1", {"form": "batch"}),
    ("example-2.1", {"rate": "1/k", "epochs": 4}),
    ("example-2.1", {"picks": "2,3,3,3"}),
    ("example-2.1", {"step": "error", "start": "1,0,-3"}),
    ("xor", {"order": "stay"}),
    ("xor", {"order": "restart"}),
    ("xor", {"order": "random", "seed": 3, "epochs": 4}),
    ("xor", {"degree": 2}),
]


@pytest.mark.parametrize("data, options", RUNS)
def test_every_stated_value_is_checked(data, options):
    lines = stored(ep.run(data, **options))
    assert check(lines).valid
    for mutant in mutations(lines, skip={"version", "rule", "data"}):
        assert not check(mutant).valid, mutant


@pytest.mark.parametrize("data, options", RUNS)
def test_no_line_may_be_lost_added_or_moved(data, options):
    head, *steps = stored(ep.run(data, **options))
    for wrong in [], steps[:-1], steps[1:], steps + steps[-1:], steps[::-1], [{}] * len(steps):
        assert not check([head, *wrong]).valid


def test_a_rejection_names_the_update_and_both_values():
    lines = stored(ep.run("example-2.1"))
    lines[3]["b"] = "5"
    assert check(lines).reason == "b at update 3 (row 3) is given as 5, but it is -1"


@pytest.mark.parametrize("change", [{"order": "cyclic"}, {"tie": "negative"}, {"rate": "2"}])
def test_the_rule_is_the_one_that_ran(change):
    head, *steps = stored(ep.run("xor", order="stay"))
    assert not check([{**head, "rule": {**head["rule"], **change}}, *steps]).valid


def test_an_unfinished_run_is_not_converged():
    head, *steps = stored(ep.run("example-2.1", epochs=2))
    assert (
        "mistake is left" in check([{**head, "outcome": "converged", "epochs": 3}, *steps]).reason
    )


@pytest.mark.parametrize(
    "updates, lead_in, reason",
    [(4, 0, "replay exactly"), (8, 0, "shorter"), (5, 1, "begins before"), (3, 0, "not back")],
)
def test_a_cycle_must_be_the_first_and_the_shortest(updates, lead_in, reason):
    head, *steps = stored(ep.run("xor", picks=([1, 2, 3, 4] * 2)[:updates]))
    for number, step in enumerate(steps):
        step["epoch"] = number // 4 + 1
    cycle = {"outcome": "cycle", "lead_in": lead_in, "period": updates - lead_in}
    assert reason in check([{**head, **cycle, "rule": {}, "epochs": step["epoch"]}, *steps]).reason


@pytest.mark.parametrize("form", ["primal", "batch"])
def test_a_long_trace_stores_only_its_rows(monkeypatch, form):
    monkeypatch.setattr(storing, "FULL_TRACE_NUMBERS", 0)
    lines = stored(ep.run("example-2.1", form=form))
    assert len(lines[1]) == 2 and check(lines).valid
    assert not any(check([lines[0], *mutant]).valid for mutant in mutations(lines[1:]))


@pytest.mark.parametrize(
    "rule, reason",
    [
        ({"order": "picks", "picks": [1, 99]}, "row 99 of 1"),
        ({"order": "picks", "picks": [1, 1]}, "left over"),
        ({"order": "random", "shuffles": [[1], [1], [7]]}, "each row once"),
    ],
)
def test_the_unused_part_of_a_rule_must_be_possible_too(rule, reason):
    head, *steps = stored(ep.run(ep.Dataset([[1]], [1])))
    assert reason in check([{**head, "rule": rule}, *steps]).reason


@pytest.mark.parametrize(
    "points, rule",
    [
        ([[f"1/{10**9 + i}" for i in range(30_000)]], {}),
        ([[f"1/{10**300 + i}"] for i in range(30)], {"form": "dual", "degree": 64}),
        ([["9" * 5000]], {"form": "dual", "degree": 64}),
    ],
    ids=["a row's denominator", "a kernel's denominator", "a kernel's value"],
)
def test_a_small_file_cannot_ask_for_huge_numbers(points, rule):
    head, *steps = stored(ep.run(ep.Dataset([[1]], [1])))
    with pytest.raises(ep.BadInput, match="past the limit"):
        check([{**head, "data": {"x": points, "y": [1] * len(points)}, "rule": rule}, *steps])
