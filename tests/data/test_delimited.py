"""CSV and its relatives: untidy files equal the clean one, and broken ones name the place."""
import io

import pytest

import exactperc as ep
from exactperc.data.loading import text_table

CLEAN = ep.Dataset([["1.5", 1200], ["-0.5", 3], ["4.75", -1], [2, "0.25"]], [1, -1, -1, 1])
BODY = "1.5,1200,1\n-0.5,3,-1\n4.75,-1,-1\n2,0.25,1\n"
WORDS = "1.5,1200,rock\n-0.5,3,mine\n4.75,-1,mine\n2,0.25,rock\n"


def read(text, **options):
    return ep.load(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def each_line(form, body=BODY):
    rows = enumerate(line.split(",") for line in body.splitlines())
    return "".join(form.format(*cells, n=n, m=n + 1) + "\n" for n, cells in rows)


UNTIDY = {
    "clean": BODY,
    "header": "a,b,c\n" + BODY,
    "words": WORDS,
    "words and header": "a,b,kind\n" + WORDS,
    "byte-order mark": "\ufeff" + BODY,
    "crlf": BODY.replace("\n", "\r\n"),
    "cr": BODY.replace("\n", "\r"),
    "no last line end": BODY.strip(),
    "blank lines": "\n \n" + BODY.replace("\n", "\n\n") + ",,\n",
    "comments": "# one, 2, 3\n% two\n" + BODY.replace("\n", "\n#9,9,1\n", 1),
    "remarks": each_line("{},{},{}  # checked"),
    "fence": f"```csv\n{BODY}```\n",
    "title": "Report 2022\n\na,b,c\n" + BODY,
    "title without header": "Report,,\n,,\n" + BODY,
    "details": "Rows,4\nExported,2022-06-01\na,b,c\n" + BODY,
    "groups and units": "Values,,\na,b,c\ncm,kg,\n" + BODY,
    "sep line": "sep=;\n" + BODY.replace(",", ";"),
    "tabs": BODY.replace(",", "\t"),
    "spaces": each_line("  {:>6} {:>6}   {} "),
    "spaces under a title": "Run 7\na b c\n" + BODY.replace(",", " "),
    "spaces then a tab": each_line("{} {}\t{}"),
    "doubled tabs": BODY.replace(",", "\t").replace("\t", "\t\t", 1),
    "comma and tab": BODY.replace(",", ",\t"),
    "comma and space": BODY.replace(",", ", "),
    "full-width commas": BODY.replace(",", "，"),
    "markdown": "| a | b | c |\n|---|---|---|\n" + each_line("| {} | {} | {} |"),
    "trailing delimiter": "a,b,c\n" + each_line("{},{},{},"),
    "quotes": each_line('"{}", "{}" ,"{}"'),
    "labels with delimiters": WORDS.replace("rock", '"rock; 1, hard"'),
    "labels with spaces": WORDS.replace(",", "\t").replace("rock", "z 1").replace("mine", "a 2"),
    "header over two lines": '"a\nlong",b,c\n' + BODY,
    "decimal commas": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": each_line('"{}","{}",{}').replace(".", ","),
    "thousands commas": BODY.replace("1200", '"1,200"'),
    "thousands points": BODY.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "unicode": BODY.replace("-", "−").replace("1.5", "１．５"),
    "fractions and exponents": BODY.replace("1.5", "3/2").replace("1200", "1.2E+3"),
    "case and padding": WORDS.replace("rock", " ROCK ", 1),
    "label spellings": BODY.replace(",1\n", ",+1.0\n", 1),
    "true and false": WORDS.replace("rock", "True").replace("mine", "FALSE"),
    "chinese": "编号,密度,含糖率,好瓜\n" + each_line("{m},{},{},{}"),
    "pandas index": ",a,b,c\n" + each_line("{n},{},{},{}"),
    "pandas index and numbers": ",0,1,2\n" + each_line("{n},{},{},{}"),
    "pandas index read back": "Unnamed: 0,a,b,c\n" + each_line("{n},{},{},{}"),
    "R": '"a" "b" "c"\n' + each_line('"{m}" {} {} {}'),
    "id": "Id,a,b,Species\n" + each_line("{m},{},{},{}", WORDS),
    "hash index": "#,a,b,c\n" + each_line("{m},{},{},{}"),
    "numbered header": "\ufeff0,1,2\n" + WORDS,
    "numbered header with label": "0,1,label\n" + BODY,
    "wavelengths": "400,410,class\n" + WORDS,
    "label first": "Label,a,b\n" + each_line("{2},{0},{1}"),
    "label first over numbers": "label,0,1\n" + each_line("{2},{0},{1}"),
    "y first": "y,x1,x2\n" + each_line("{2},{0},{1}"),
    "y is a coordinate": "x,y,z\n" + BODY,
    "header in a comment": "# label,a,b\n" + each_line("{2},{0},{1}"),
    "text first": each_line("{2},{0},{1}", WORDS),
    "remarks column": "a,b,c,Notes\n" + each_line("{},{},{},fine {n}x"),
    "labels called Name": "a,b,Name\n" + WORDS,
    "sodium": "Na,Mg,Type\n" + BODY,
    "scikit-learn": "4,2,no,yes\n" + BODY.replace(",-1\n", ",0\n"),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_untidy_files_equal_the_clean_one(name):
    assert read(UNTIDY[name]).rows.to_json() == CLEAN.rows.to_json()


@pytest.mark.parametrize("body", [BODY, WORDS])
@pytest.mark.parametrize("above", ["", "a,b,c\n", "Title\n"])
@pytest.mark.parametrize(
    "cell", ["", "?", "NaN", "n/a", "inf", "#DIV/0!", "#N/A", "l.5", "abc", "1.5.", "1e999999999"]
)
def test_a_bad_first_row_is_never_dropped(cell, above, body):
    with pytest.raises(ep.BadInput, match=f"line {1 + bool(above)}, column 1"):
        read(above + body.replace("1.5", cell))


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no rows of data"),
        ("a,b,label\n", "no rows of data"),
        ("1\n-1\n", "no column of features"),
        ("?,?,rock\n" + WORDS, "line 1, column 1: the value is missing"),
        ("abc,def,rock\n" + WORDS, "line 1, column 1: 'abc'"),
        ("l.5,rock\n2,mine\n3,mine\n", "line 1, column 1: 'l.5'"),
        ("abc,rock\n2,mine\n3,mine\n", "line 1, column 1: 'abc'"),
        ("1,2\n" + BODY, "line 1 has 2 cells where the table has 3"),
        ("1 2 1\n" + BODY, "line 1 has 1 cell where"),
        ("1 2\n" + BODY.replace(",", " "), "line 1 has 2 cells"),
        (BODY + "\n# note\n1,2,3,1\n", "line 7 has 4 cells"),
        ("a,b\n" + BODY, "line 1 has 2 cells"),
        ("x,y,label\n1,5,2,5,1\n3,5,4,5,-1\n", "line 1 has 3 cells where the table has 5"),
        (BODY + "1,2,\n", "line 5, column 3: the label is missing"),
        (BODY + "1,2,NA\n", "line 5, column 3: the label is missing"),
        (BODY + "1,2,1e999999999\n", "line 5, column 3: .* exponent limit"),
        ("1e999999999,2,1\n" + BODY, "line 1, column 1: .* exponent limit of ±1000; rescale it$"),
        (BODY + "9" * 1001 + ",2,1\n", "line 5, column 1: .* 1,000 digits"),
        (BODY + "2²,2,1\n", "line 5, column 1"),
        ("a\tb\tc\n1\t\t1\n\t2\t-1\n", r"line 2, column 2 \(b\): the value is missing"),
        (WORDS + "1,2,rokc\n", "3 classes.*--positive.*only line 5 has 'rokc'"),
        ('1,2,"a\n3,4,b"\n5,6,c\n', "line 1 has a stray quote"),
        ("1,5;2.5;1\n3;4;-1\n", "the decimal marks differ.*--decimal"),
        ("sex,a,label\nm,1,1\nf,2,0\n", r"line 2, column 1 \(sex\).*--columns 2"),
        ("a,b,label\n" + BODY + "a,b,label\n" + BODY, "only line 6 has 'label'"),
        (BODY.encode("utf-16"), "--encoding"),
        (BODY.encode("utf-16-le"), "NUL.*--encoding"),
        (BODY.encode() + b"1,2,\xe9\n", "line 5 is not UTF-8"),
    ],
)
def test_refusals_name_the_place_and_cause(text, message):
    with pytest.raises(ep.BadInput, match=message):
        read(text)


MEASURED = "".join(f"{n}.5,{n}.25,{n % 3}\n" for n in range(12))
PIXELS = "".join(f"{n % 3},{'0,' * 9}{n},0\n" for n in range(24))
COUNTED = "".join(f"{n},{n}.5,{n % 5},{n % 2}\n" for n in range(12))


@pytest.mark.parametrize(
    "text, option, cure, first",
    [
        ("1,200;1\n3,400;0\n", "--decimal", {"decimal": "comma"}, ["6/5"]),
        ("1,200;1\n3,400;0\n", "--decimal", {"decimal": "point"}, ["1200"]),
        ("0,1,2\n" + MEASURED, "--header", {"header": True}, ["1/2", "1/4"]),
        ("0,1,2\n" + MEASURED, "--no-header", {"header": False}, ["0", "1"]),
        ("400,410,kind\n" + MEASURED, "--header", {"header": True}, ["1/2", "1/4"]),
        ("a,b,c\ncm,kg,text\n" + BODY, "--skip-lines", {"skip_lines": 2}, ["3/2", "1200"]),
        (PIXELS, "--label", {"label": "first"}, ["0"] * 11),
        ("1,5,2.5\n1,6,3.5\n0,7,4.5\n", "--label", {"label": 1}, ["5", "5/2"]),
        ("a,b,AND,OR\n0,0,0,0\n0,1,0,1\n", "--label", {"label": "or"}, ["0", "0"]),
        ("x1,x2,y1,y2\n0,0,1,0\n0,1,0,1\n", "--label", {"label": "y1"}, ["0", "0"]),
        ("3,1\n1,(1)\n", "--positive", {}, ["3"]),
        ("3,1\n1,1-\n", "--positive", {}, ["3"]),
        (COUNTED, "--columns 2-3", {"columns": "2-3"}, ["1/2", "0"]),
        ("1:2:1\n3:4:0\n", "--delimiter", {"delimiter": ":"}, ["1", "2"]),
        (("长,宽,类\n" + BODY).encode("gbk"), "--encoding", {"encoding": "gbk"}, ["3/2", "1200"]),
    ],
)
def test_doubt_names_the_option_that_settles_it(text, option, cure, first):
    with pytest.raises(ep.BadInput, match=option):
        read(text)
    assert read(text, positive=1, **cure).rows.to_json()["x"][0] == first


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,-1\n",
        "0,1\n1,0\n2,0\n",
        "0,1,2\n3,4,1\n5,6,1\n",
        "0,1,0\n0,0,0\n1,0,0\n1,1,1\n",
        "1,2,3\n4,5,6\n",
        "1,1,y\n0,1,n\n1,0,n\n0,0,n\n",
        "5,target\n1,clutter\n2,clutter\n",
        "2,2,a\n1,1,b\n3,3,b\n",
        "0,0,1\n1,1,1\n1,1,1\n",
        "1,2,0\n3,4,0\n",
        "7,1",
    ],
)
def test_small_plain_files_are_all_data(text):
    rows = [line.split(",") for line in text.split()]
    assert read(text) == ep.Dataset([row[:-1] for row in rows], [row[-1] for row in rows])


def test_what_is_left_out_is_noted():
    data = read("Title\nid,a,b,c,Notes\n" + each_line("{n},{},{},{},fine"))
    assert data.notes == (
        "passed over the heading in line 1",
        "left out column 1 (id), as an index",
        "left out column 5 (Notes), as remarks",
    )
    assert read("1,1,\n2,0,\n").notes == ("left out column 3, as empty",)
    assert (data.columns, data.label) == (("a", "b"), "c")


@pytest.mark.parametrize("name", ["index", "row", "NO"])
def test_a_measurement_is_no_index_whatever_its_name(name):
    assert read(f"{name},b,c\n" + BODY) == CLEAN


def test_text_is_not_rounded_through_floats():
    assert not ep.separate(read("0.1,0.3,1\n0.2,0.6,-1\n0.3,0.9,1\n")).separable
    assert ep.separate(read("0.1,1\n0.10000000000000000001,-1\n")).separable


def test_a_text_table_keeps_its_cells_and_lines():
    table = text_table(io.StringIO("# weights\nw1; b\n\n0.10; 1/3\n2; 4\n"))
    assert (table.names, list(table.lines)) == (["w1", "b"], [4, 5])
    assert len(text_table(io.StringIO("0,1,2\n3,4,5\n6,7,8\n"))) == 3
    assert list(table) == [["0.10", "1/3"], ["2", "4"]]
