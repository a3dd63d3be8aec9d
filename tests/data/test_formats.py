"""The formats other than delimited text, and the limits on all."""
import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets

import exactperc as ep

X, Y = [[0.1, 0], [0, -2.5], [3, 1.234]], [1, -1, 1]
CLEAN = ep.Dataset(X, Y)
ROWS = [[*x, y] for x, y in zip(X, Y)]
FRAME = pd.DataFrame(ROWS, columns=["a", "b", "label"])
CSV = FRAME.to_csv(index=False).encode()
ARFF = b"% note\n@RELATION r\n@attribute 'a 1' real\n@attribute b real\n@attribute c {no,'so so'}\n"


def read(content, **options):
    return ep.load(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def saved(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_sheet(change):
    book = zipfile.ZipFile(io.BytesIO(workbook(data=ROWS)))
    members = {name: book.read(name) for name in book.namelist()}
    members["xl/worksheets/sheet1.xml"] = change(members["xl/worksheets/sheet1.xml"])
    return zipped(members)


FILES = {
    "csv": CSV,
    "gzip": gzip.compress(CSV, mtime=0),
    "bzip2": bz2.compress(CSV),
    "xz": lzma.compress(CSV),
    "zip": zipped({"a.csv": CSV}),
    "libsvm": b"+1 1:0.1\n-1 qid:3 2:-2.5 # note\n+1 2:1.234 1:3\n",
    "libsvm from 0": b"# note\n1 0:0.1\n-1 1:-2.5\n1 0:3 1:1.234\n",
    "arff": ARFF + b"@data\n0.1, 0, 'so so' % note\n0,-2.5,no\n3,1.234,'so so'\n",
    "sparse arff": ARFF + b"@data\n{0 0.1, 2 'so so'}\n{1 -2.5}\n{0 3,1 1.234,2 'so so'}\n",
    "json rows": str(ROWS).encode(),
    "json rows and header": str([["a", "b", "c"], *ROWS]).replace("'", '"').encode(),
    "json pairs": str([[x, y] for x, y in zip(X, Y)]).encode(),
    "json X and y": f'{{"y": {Y}, "X": {X}}}'.encode(),
    "json points": str([{"y": y, "x": x} for x, y in zip(X, Y)]).replace("'", '"').encode(),
    "json vectors": str([{"k": y, "v": x} for x, y in zip(X, Y)]).replace("'", '"').encode(),
    "json lists": str(FRAME.to_dict("list")).replace("'", '"').encode(),
    "json lines": FRAME.to_json(orient="records", lines=True).encode(),
    **{
        f"json {orient}": FRAME.to_json(orient=orient).encode()
        for orient in ("records", "split", "columns", "index", "values", "table")
    },
    "npy": saved(np.save, np.array(ROWS)),
    "npy float32": saved(np.save, np.array(ROWS, dtype=">f4", order="F")),
    "npy records": saved(np.save, FRAME.to_records(index=False)),
    "npz": saved(np.savez_compressed, X=X, y=Y),
    "xlsx": workbook(data=ROWS),
    "xlsx from pandas": saved(FRAME.to_excel),
    "xlsx beside notes": workbook(
        notes=[["About"]], data=[["Title"], [], [None, "a", "b", "c"], *([None, *r] for r in ROWS)]
    ),
    "xlsx with text": workbook(data=[["0,1", 0, 1], [0, "-2,5", -1], ROWS[2]]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_rows(name):
    assert read(FILES[name]).rows.to_json() == CLEAN.rows.to_json()


def test_a_certificate_gives_back_its_data(tmp_path):
    ep.separate(CLEAN).save(tmp_path / "c.json")
    assert ep.load(tmp_path / "c.json") == CLEAN


@pytest.mark.parametrize("name", ["npy", "npz", "xlsx"])
def test_stored_floats_can_be_taken_as_binary(name):
    assert read(FILES[name], floats="binary").X[0][0] == Fraction(0.1) != Fraction(1, 10)


def test_several_sheets_need_a_choice():
    book = workbook(train=ROWS[:2], test=ROWS)
    with pytest.raises(ep.BadInput, match="'train', 'test'.*--sheet"):
        read(book)
    assert read(book, sheet="Test") == read(book, sheet=2) == CLEAN


def test_scikit_learns_files_equal_their_clean_forms():
    X, y = datasets.load_iris(return_X_y=True)
    own = Path(datasets.__file__).parent / "data" / "iris.csv"
    clean = ep.Dataset(X[:100], y[:100], positive=0)
    assert ep.load(own, positive="setosa", negative="versicolor") == clean
    assert ep.load(own, positive=0, negative=1) == clean
    for zero_based in True, False:
        file = io.BytesIO()
        datasets.dump_svmlight_file(X[:100], y[:100], file, zero_based=zero_based, comment="iris")
        assert read(file.getvalue(), positive=0) == clean


def test_sonar_as_published_has_the_same_margin(shared):
    names = "sonar_as_published.csv", "sonar.csv"
    published, clean = (ep.margin(shared / "data" / "real" / name) for name in names)
    assert published.gamma_squared == clean.gamma_squared > 0


@pytest.mark.parametrize(
    "content, message",
    [
        ("1 1:2 1:3\n", "line 1 has the index 1 twice"),
        ("1 1:2\n0 2:x\n", "line 2, column 2: 'x'"),
        ("1 1:2\n0 1:3 4\n", "line 2 has '4'"),
        ("1 1:2\n1:3 2:4\n", "line 2 starts with"),
        ("1 999999999:1\n", "past the limit"),
        (ARFF + b"@data\n1,?,no\n", r"line 7, column 2 \(b\): the value is missing"),
        (ARFF + b"@data\n1,no\n", "line 7 has 2 values for 3"),
        (ARFF + b"@data\n{0 1, 0 2}\n", "line 7 is no sparse row"),
        ("[[1, 1], [null, 0]]", "row 2, column 1: the value is missing"),
        ("[[1, 1], [1e999999999, 0]]", "row 2, column 1: .* exponent limit"),
        ('{"yes": [[1, 0], [2, 1]], "no": [[3, 0], [4, 1]]}', "none of 'yes', 'no' holds labels"),
        ("[[1, 1], [2]]", "row 2 has 1 cells"),
        ('[{"a": 1, "y": 1}, {"y": 0}]', "rows 1 and 2 differ in 'a'"),
        ('[{"a": 1, "a": 2, "y": 1}]', "same key twice"),
        ('{"X": [[1], [2]], "y": [1]}', "2 points but 1 labels"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("1," * 200_000, "past the limit"),
        (FILES["gzip"][:-9], "not a sound gzip"),
        (gzip.compress(b"1,1\n" * 5_000_000), "200 times its size"),
        (with_sheet(lambda xml: xml + b" " * 20_000_000), "200 times its size"),
        (with_sheet(lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999"')), "the limit"),
        (workbook(data=[[1, 1], ["=A1+1", "=B1-2"]]), "formula in A2"),
        (zipped({"a.csv": CSV, "b.csv": CSV}), "holds 2 files"),
        (saved(np.save, np.array(ROWS, dtype=object)), "Python objects"),
        (FILES["npy"].replace(b"(3, 3), }        ", b"(3, 999999999), }"), "does not fit"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save the table as CSV"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(ep.BadInput, match=message):
        read(content)


@pytest.mark.parametrize(
    "name, option", [("csv", {"sheet": 1}), ("libsvm", {"header": True}), ("npy", {"decimal": ","})]
)
def test_an_option_that_means_nothing_is_refused(name, option):
    with pytest.raises(ep.BadInput, match="does not apply"):
        read(FILES[name], **option)


def test_small_files_and_lists_import_no_numpy(tmp_path):
    (tmp_path / "a.csv").write_bytes(CSV)
    script = (
        "import sys, exactperc as ep; ep.load(sys.argv[1]); ep.Dataset([[0.5], [2]], [0, 1]);"
        " assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.csv"], check=True)


def returns_or_refuses(content):
    try:
        data = read(content)
    except ep.BadInput as error:
        assert "\n" not in str(error)
    else:
        assert len(data.X) == len(data.y) > 0


PIECES = st.sampled_from([*'0123,,;\t \n\n"#%-.e:/[]{}x', "1.5", "label", "null", "@data", "\xa0"])


@pytest.mark.parametrize("name", FILES)
@given(st.integers(0, 10**6), st.integers(0, 6), st.lists(PIECES, max_size=4))
def test_a_damaged_file_gives_a_value_or_our_error(name, where, lost, pieces):
    content, at = FILES[name], where % len(FILES[name])
    returns_or_refuses(content[:at] + "".join(pieces).encode() + content[at + lost :])


@given(st.binary(max_size=40) | st.lists(PIECES, max_size=40).map("".join))
def test_any_bytes_give_a_value_or_our_error(content):
    returns_or_refuses(content)
