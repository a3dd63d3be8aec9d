"""Numbers, labels and columns, from Python's objects and through the command line."""
import subprocess
import sys
from array import array
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from scipy import sparse

import exactperc as ep
from exactperc.data.numbers import number
from exactperc.geometry.pairs import separate_classes

POINTS = [[0.1, 0], [-2.5, 3]]
EXACT = ((Fraction(1, 10), 0), (Fraction(-5, 2), 3))
THREE = "x,kind\n0,a\n1,a\n5,b\n9,b\n7,c\n8,c\n"


@pytest.mark.parametrize(
    "value",
    ["0.1", "1/10", " 1E-1", ".10", 0.1, np.float16(0.1), Decimal("0.1"), sympy.Rational(1, 10)],
)
def test_every_way_to_write_a_tenth(value):
    assert number(value, "x") == Fraction(1, 10)


@pytest.mark.parametrize(
    "value",
    ["1/0", "1_0", "0x1", "1e1001", None, np.nan, np.inf, 1j, sympy.sqrt(2), np.timedelta64(1)],
)
def test_what_is_no_rational_number(value):
    with pytest.raises(ep.BadInput, match="^x: "):
        number(value, "x")


FORMS = {
    "lists": lambda X: X,
    "generator": lambda X: (tuple(x) for x in X),
    "matrix": lambda X: sparse.csr_matrix(X).todense(),
    "masked": np.ma.array,
    "csr": sparse.csr_matrix,
    "dok": lambda X: sparse.dok_matrix(np.array(X, "f")),
    **{
        str(kind): lambda X, kind=kind: np.array(X, kind)
        for kind in ("e", "f", ">d", "O", "U", "S")
    },
    "frame": pd.DataFrame,
    **{
        f"frame of {kind}": lambda X, kind=kind: pd.DataFrame(X).astype({0: kind, 1: "Int8"})
        for kind in ("float32", "Float32", "category", "string", "Sparse[float]")
    },
}


@pytest.mark.parametrize("copies", [1, 200])
@pytest.mark.parametrize("form", FORMS)
def test_every_container_gives_the_same_points(form, copies):
    data = ep.Dataset(FORMS[form](POINTS * copies), [0, 1] * copies)
    assert data.X == EXACT * copies and type(data.rows.cells) is array


@pytest.mark.parametrize("copies", [1, 600])
def test_large_integers_keep_their_value(copies):
    wide = np.array([2**64 - 1] * copies, np.uint64)
    low = np.array([-(2**63)] * copies)
    frame = pd.DataFrame({"a": wide, "b": low, "c": 0.5, "d": True})
    assert ep.Dataset(frame, [0] * copies).X[-1] == (2**64 - 1, -(2**63), 0.5, 1)
    assert ep.Dataset([[2**53 + 1, 0.5]] * copies, [0] * copies).X[-1] == (2**53 + 1, 0.5)


@pytest.mark.parametrize(
    "X, y, message",
    [
        ([[1, 2], [3]], [0, 1], "row 2 has 1 features"),
        (np.r_[np.ones((999, 2)), [[1, np.nan]]], [1] * 1000, "row 1000, column 2: .* missing"),
        (np.ma.masked_equal([[1], [2]], 2), [0, 1], "row 2, column 1: .* missing"),
        (pd.Series([1, None], dtype="Int64"), [0, 1], "row 2, column 1: .* missing"),
        (pd.Series(pd.to_datetime(["2022-01-01"])), [1], "not a rational number"),
        (np.ones((2, 2, 2)), [0, 1], "shape"),
        (np.ones((2, 0)), [0, 1], "no features"),
        ([[1], [2]], [1], "2 rows but y has 1"),
        ([[1], [2]], [1, None], "row 2: the label is missing"),
        ([[1], [2]], pd.Series(["a", None], dtype="string"), "row 2: the label is missing"),
        ([[1], [2]], np.eye(2), "flat list"),
        ([[1], [2]], [1, {}], "flat list"),
        ([1, 2, 3], "abc", "list of labels"),
        ([1, 2, 3], [0, 1, 2], "3 classes"),
    ],
)
def test_bad_objects_are_refused(X, y, message):
    with pytest.raises(ep.BadInput, match=message):
        ep.Dataset(X, y)


@pytest.mark.parametrize(
    "labels, options, signs",
    [
        ([0, 1], {}, (-1, 1)),
        (["10", "9"], {}, (1, -1)),
        ([True, False], {"positive": "false"}, (-1, 1)),
        (np.array([[1], [0]]), {}, (1, -1)),
        (["b", "A ", "a"], {}, (1, -1, -1)),
        (["é", "e\u0301", "a"], {}, (1, 1, -1)),
        ([0, 0], {}, (-1, -1)),
        (["a", "a"], {}, (1, 1)),
        (["NA", "EU"], {"positive": "NA"}, (1, -1)),
        ([0, 1, 2], {"positive": 1}, (-1, 1, -1)),
        ([0, 1, 2], {"negative": 1}, (1, -1, 1)),
        ([0, 1, 2], {"positive": 0, "negative": 2}, (1, -1)),
    ],
)
def test_which_class_is_positive(labels, options, signs):
    assert ep.Dataset(range(len(labels)), labels, **options).y == signs


def test_load_takes_frames_arrays_and_rows():
    frame = pd.DataFrame({"kind": ["n", "p"], "a": np.float32([0.1, -2.5]), "b": [0, 3]})
    data = ep.load(frame, label="kind")
    assert (data.X, data.columns, data.label, data.positive) == (EXACT, ("a", "b"), "kind", "p")
    assert ep.load(frame, label=1, columns=["b", "a"]).X == tuple(x[::-1] for x in EXACT)
    rows = [[0.1, 0, 0], [-2.5, 3, 1]]
    assert ep.load(rows) == ep.load(np.array(rows)) == ep.load(sparse.coo_matrix(rows)) == data


def test_options_work_on_built_in_data_or_are_refused():
    data = ep.load("example-2.1", columns=1, positive=-1)
    assert (data.X, data.y) == (((3,), (4,), (1,)), (-1, -1, 1))
    assert ep.load("and", positive=ep.load("and").negative) == ep.load("nand")
    with pytest.raises(ep.BadInput, match="--header does not apply"):
        ep.load("xor", header=True)


@pytest.mark.parametrize(
    "options, message",
    [
        (["--label", "z"], "no column 'z'"),
        (["--label", "0"], "from 1 to 2"),
        (["--columns", "1,1"], "twice"),
        (["--columns", "1-2"], "is the label"),
        (["--positive", "z"], "no row has the label 'z'"),
        (["--positive", "a", "--negative", "A"], "both positive and negative"),
        (["--skip-lines", "99"], "line numbers from 1"),
        (["--encoding", "nonsense"], "--encoding"),
        (["--pairs", "--positive", "a"], "--pairs takes every class"),
        ([], "3 classes"),
    ],
)
def test_bad_options_get_one_line(cli, options, message):
    ran = cli("separate", "-", *options, stdin=THREE)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and message in ran.err


def test_a_number_that_is_also_a_name_must_say_which(cli):
    text = "0,1,2\n5,6,a\n7,8,b\n9,9,b\n"
    assert "name:1 or number:1" in cli("margin", "-", "--columns", 1, stdin=text).err
    assert cli("margin", "-", "--columns", "name:1", "--json", stdin=text).status == 0


def test_a_result_states_what_was_read(cli):
    ran = cli("separate", "-", "--positive", "a", "--negative", "c", "--json", stdin=THREE)
    read = {"rows": 4, "features": 1, "label": "kind", "positive": "a", "negative": "c"}
    assert ran.json["data"] == read and "other classes: 2" in ran.err


def test_the_table_of_pairs(cli):
    found = cli("separate", "-", "--pairs", "--json", stdin=THREE).json
    pairs = [(pair["positive"], pair["negative"], pair["separable"]) for pair in found["pairs"]]
    assert pairs == [("a", "b", True), ("a", "c", True), ("b", "c", False)]
    assert [one["separable"] for one in found["against_rest"]] == [True, False, False]
    assert "b  yes    -   no        no" in cli("separate", "-", "--pairs", stdin=THREE).out


def test_a_pairs_weights_name_rows_of_the_whole_data():
    X, y = [0, 5, 9, 7], ["a", "b", "b", "c"]
    assert separate_classes(X, y)["c", "b"].evidence["weights"] == {2: 1, 3: 1, 4: 2}


def test_redirected_input_is_not_written_over(tmp_path):
    (path := tmp_path / "a.csv").write_text("1,1\n2,0\n")
    with open(path) as file:
        command = [sys.executable, "-m", "exactperc", "separate", "-", "-o", path]
        ran = subprocess.run(command, stdin=file, capture_output=True)
    assert ran.returncode == 2 and path.read_text() == "1,1\n2,0\n"
