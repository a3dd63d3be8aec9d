import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import exactperc as ep
from exactperc.testing import compare, separable

BOOK = "3,3,1\n2,2,0\n1,1,-1\n0,0,-2\n3,3,-1\n2,2,-2\n1,1,-3\n"
FIVE = ep.Dataset([[2, -4], [1, -1], [5, -4], [-1, -3], [-3, 4]], [-1, 1, 1, -1, 1])


def table(thetas, style="{}"):
    return "".join(",".join(map(style.format, theta)) + "\n" for theta in thetas)


def exact_table(data, **rule):
    return table([*step.w, step.b] for step in ep.run(data, **rule))


def float_run(data, rate=1.0, kind=float, bias_rate=1, epochs=1000):
    Z = np.array([[y * v for v in (*x, 1)] for x, y in zip(data.X, data.y)], dtype=kind)
    theta, steps = np.zeros(Z.shape[1], kind), Z * kind(rate)
    steps[:, -1] *= bias_rate
    for _ in range(epochs):
        for z, step in zip(Z, steps):
            if sum(z * theta) <= 0:
                yield (theta := theta + step).tolist()


@pytest.mark.parametrize(
    "text",
    [
        BOOK,
        "0,0,0\n" + BOOK,
        "w1,w2,b\n" + BOOK,
        "w1 w2 bias\n" + BOOK.replace(",", " "),
        "".join(f"{k},{line}\n" for k, line in enumerate(BOOK.split(), start=1)),
        "b,w_1,w_2\n" + "".join(f"{x[4:]},{x[:3]}\n" for x in BOOK.split()),
        "w0,w1,w2\n" + "".join(f"{x[4:]},{x[:3]}\n" for x in BOOK.split()),
        "w,b\n" + "".join(f'"[{x[0]}. {x[2]}.]",{x[4:]}\n' for x in BOOK.split()),
        "i,w1,w2,b\n" + "".join(f"{i},{x}\n" for i, x in zip("0222022", BOOK.split())),
        "k,row,w1,w2,b\n0,,0,0,0\n"
        + "".join(f"1,{i},{x}\n" for i, x in zip("1333133", BOOK.split())),
        "".join(f"{line}\n" * 2 for line in BOOK.split()),
    ],
)
def test_the_forms_of_a_table(file, text):
    found = compare("example-2.1", file("t.csv", text), rule="textbook")
    assert found.verdict == "exact" and "7 in all" in found.feedback, found


@pytest.mark.parametrize("step", range(1, 8))
def test_the_first_wrong_step_comes_with_both_sides_and_the_score(cli, file, step):
    lines = BOOK.split()
    lines[step - 1] = "9," + lines[step - 1][2:]
    ran = cli("compare", "example-2.1", file("t.csv", "\n".join(lines)), "--json")
    example, right = ran.json["counterexample"], ep.run("example-2.1")[step - 1]
    assert (ran.status, ran.json["verdict"], example["step"]) == (1, "fault", step)
    assert (example["row"], example["score"]) == (right.row, str(right.score))
    assert example["actual"]["w"][0] == "9" and example["expected"]["w"] == [*map(str, right.w)]


def test_a_trace_that_is_too_short_or_too_long(file):
    short = file("short.csv", BOOK[: BOOK.rindex("1,1")])
    assert "stops" in compare("example-2.1", short).fault
    assert compare("example-2.1", short, epochs=4) and compare("example-2.1", short, max_updates=6)
    assert not compare("example-2.1", short, epochs=5)
    assert not compare("example-2.1", file("full.csv", BOOK), order="cyclic", epochs=4)
    assert compare("example-2.1", file("long.csv", BOOK + "4,4,-2\n")).counterexample.step == 8
    assert compare("xor", file("xor.csv", exact_table("xor")))


@pytest.mark.parametrize("style", ["{:.2f}", "{:.3g}", "{:.4e}"])
def test_rounded_prints_pass_but_an_error_past_the_rounding_does_not(file, style):
    thetas = [[*map(float, step.w), float(step.b)] for step in ep.run(FIVE, rate="1/3")]
    assert compare(FIVE, file("t.csv", table(thetas, style))).verdict == "rounding"
    thetas[3][1] += 0.03
    assert compare(FIVE, file("t.csv", table(thetas, style))).counterexample.step == 4


def test_a_float_tie_is_shown_and_then_followed(file):
    data = ep.Dataset(["2.4", "5.0"], [1, -1])
    thetas = [*float_run(data)]
    found = compare(data, path := file("t.csv", table(thetas)))
    assert (found.verdict, found.passed, found.ties[0][:3]) == ("float-tie", True, (2, 2, 0))
    assert not compare(data, path, strict=True)
    assert not compare(data, file("u.csv", table([*thetas, [2.2, 2]])), rule="textbook")


@settings(max_examples=25)
@given(separable(magnitude=3, places=1))
@pytest.mark.parametrize("kind", [float, np.float32])
def test_correct_float_code_always_passes(tmp_path_factory, kind, data):
    path = tmp_path_factory.mktemp("traces") / "t.csv"
    path.write_text(table(float_run(data, 0.1, kind, epochs=20)))
    assert (found := compare(data, path, rule="textbook", rate="0.1", epochs=20)), found


@pytest.mark.parametrize(
    "rule, named",
    [
        ({"order": "restart"}, "restart"),
        ({"order": "stay", "rate": "1/2"}, "rate 1/2"),
        ({"tie": "negative"}, "predicts negative"),
        ({"start": "1,1,0"}, "start"),
        ({"order": "random", "seed": 5}, "cannot be followed"),
    ],
)
def test_another_convention_passes_unless_a_rule_is_given(file, rule, named):
    path = file("t.csv", exact_table(FIVE, **rule))
    assert (found := compare(FIVE, path)) and named in found.convention
    assert compare(FIVE, path, **rule).verdict == "exact"
    assert compare(FIVE, path, rule="textbook").verdict == "other-convention"


def test_in_a_random_order_each_update_must_be_legal(file):
    legal = exact_table("example-2.1", picks=[3, 2])
    assert compare("example-2.1", file("t.csv", legal), order="random", max_updates=2)
    found = compare("example-2.1", file("u.csv", legal + "6,5,1\n"), order="random")
    assert "row that is right" in found.fault and found.counterexample.score == 15


def test_a_slip_is_named(file):
    path = file("t.csv", table(float_run(ep.load("example-2.1"), 0.5, bias_rate=3)))
    assert "bias step" in compare("example-2.1", path).fault
    assert compare("example-2.1", path, bias_step=3)
    batch = file("u.csv", exact_table(FIVE, form="batch"))
    assert "before any update" in compare(FIVE, batch).fault and compare(FIVE, batch, form="batch")


@pytest.mark.parametrize("preset", ["textbook", "dual", "batch", "scikit-learn", "mlxtend"])
def test_our_own_format(tmp_path, preset):
    ep.run(FIVE, preset).save(path := tmp_path / "t.jsonl")
    assert compare(FIVE, path).verdict == compare(FIVE, path, rule=preset).verdict == "exact"
    assert not compare(FIVE, path, rule="textbook", rate=7)
    with pytest.raises(ep.BadInput, match="other data"):
        compare("xor", path)


@pytest.mark.parametrize(
    "line, field, value", [(3, "b", "5"), (3, "score", "5"), (0, "updates", 9)]
)
def test_our_own_format_when_it_is_wrong(file, line, field, value):
    documents = [*ep.run("example-2.1").documents()]
    documents[line][field] = value
    found = compare("example-2.1", file("t", "\n".join(map(json.dumps, documents))))
    assert found.verdict == "fault" and (field != "b" or found.counterexample.step == 3)


@pytest.mark.parametrize(
    "text",
    ["", "1,2\n", "a,b,c,d\n1,2,3,4\nx,y,z,w", "1,2,x\n", "1,1,1e999999999\n", "{", "1,2,nan"],
)
def test_an_unusable_table_is_refused(cli, file, text):
    ran = cli("compare", "example-2.1", file("t.csv", text))
    assert ran.status == 2 and ran.err.count("\n") == 1


def test_the_example_table_and_standard_input(cli):
    example = Path(__file__).parents[2] / "examples" / "updates.csv"
    assert "Step 6" in cli("compare", "example-2.1", example).out
    assert cli("compare", "example-2.1", "-", stdin=BOOK).status == 0
    assert cli("compare", "example-2.1", example, "--start", "1,2").status == 2
