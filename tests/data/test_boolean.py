import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.data.boolean import boolean


def table(data):
    return "".join("01"[label > 0] for label in data.y)


@pytest.mark.parametrize(
    "name, bits",
    [
        ("xor", "0110"),
        ("nor", "1000"),
        ("0110", "0110"),
        ("table:10", "10"),
        ("0000", "0000"),
        ("parity:3", "01101001"),
        ("majority:3", "00010111"),
        ("majority:2", "0001"),
        ("a & (b | ~c)", "00001011"),
        ("formula:a", "01"),
        ("not a and b", "0100"),
        ("a AND b | c", "01010111"),
        ("!p || q", "1101"),
        ("p -> q", "1101"),
        ("p <-> q", "1001"),
        ("a xor b ^ 1", "1001"),
        ("x10 & ~x2", "0100"),
    ],
)
def test_names_tables_and_formulas_are_data(name, bits):
    assert table(ep.load(name)) == table(ep.load(f"{name}:pm1")) == bits


def test_inputs_are_coded_either_way():
    assert ep.load("and").X == ((0, 0), (0, 1), (1, 0), (1, 1))
    assert ep.load("and:pm1").X == ((-1, -1), (-1, 1), (1, -1), (1, 1))
    assert boolean([False, 0, 0, True], "pm1") == ep.load("b & a:pm1")
    assert boolean("b & a").columns == ("a", "b")


@pytest.mark.parametrize(
    "function",
    [
        "parity:64",
        "parity:0",
        "majority:" + "9" * 5000,
        "011",
        "table:012",
        "table:",
        "01" * 2**16,
        "formula:1",
        "a &",
        "a -> b -> c",
        "a + b",
        "f(a) & b",
        "a & 10",
        "(" * 900 + "a" + ")" * 900,
        "a&" * 10**5 + "a",
        " | ".join(f"x{i}" for i in range(17)),
        "__import__('os').getcwd()",
        [0, 2],
        5,
    ],
    ids=lambda function: str(function)[:20],
)
def test_absurd_functions_are_refused(function):
    with pytest.raises(ep.BadInput):
        boolean(function)


@given(st.text("ab01 ()~&|^!<->=:", max_size=12))
def test_any_text_is_a_function_or_our_error(source):
    try:
        assert boolean(source).features >= 1
    except ep.BadInput as error:
        assert "\n" not in str(error)


def test_no_file_is_shadowed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "0110", "xor":
        (tmp_path / name).write_text("5,1\n7,-1\n")
    assert ep.load("0110").X == ep.load("./xor").X == ((5,), (7,))
    assert ep.load("table:0110") == ep.load("builtin:xor") == boolean("xor")
    with pytest.raises(ep.BadInput, match="builtin:xor"):
        ep.load("xor")
    with pytest.raises(ep.BadInput, match="cannot read"):
        ep.load("a&b.csv")
