"""What statements mean, and what the reader refuses."""
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactperc.checker.errors import BadInput
from exactperc.checker.formulas import FALSE, TRUE
from exactperc.checker.language import Reader
from exactperc.checker.polynomials import ONE, symbol

VARIABLES = {**{name: symbol(name) for name in "abc"}, **{name: {name: ONE} for name in "uv"}}


def read(source, let=None, total=False):
    reader = Reader("uv")
    reader.total = total
    return reader.read(source, reader.scope(VARIABLES, let or {}))


def status(source):
    return {(TRUE, FALSE): "true", (FALSE, TRUE): "false", (FALSE, FALSE): "undefined"}.get(
        tuple(read(source)), "open"
    )


@pytest.mark.parametrize(
    "source",
    [
        "0.1 + 0.2 == 0.3 and 1e-3 == 1/1000 and 2**-2 == 0.25 and 9**0.5 == 3",
        "0.1000000000000000000000001 > 0.1",
        "-2**2 == -4 and 1 < 2 <= 2 != 3",
        "(a + b)**2 == a**2 + 2*a*b + b**2",
        "dot(a*u + v, u) == a*norm(u)**2 + v @ u",
        "u - u == 0 and (u + v)/2 == v/2 + 0.5*u",
        "sign(0) == 0 and sign(-3) == -1 and abs(-2) == max(1, 2) == -min([-2, 5])",
        "sqrt(2)*sqrt(3) == sqrt(6) and sqrt(8) == 2*sqrt(2) and 1/(sqrt(2) - 1) == sqrt(2) + 1",
        "sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2) and 1/(1 - sqrt(2)) < 0",
        "sqrt(10**40 + 1) > 10**20",
        "[[1, 2], [3, 4]][2] == [3, 4] and sum(x*x for x in [1, 2]) == 5",
        "implies(1 > 2, 1/0 > 0) and iff(1 > 2, False) and 2 in [1, 2]",
        "(1/0 if 1 > 2 else 3) == 3 and all([]) and not any([])",
    ],
)
def test_true(source):
    assert status(source) == "true"


@pytest.mark.parametrize(
    "source", ["0 > 0", "1 < 3 < 2", "a - a != 0", "sqrt(2) == 1.4142135623730951", "[1, 2] == 0"]
)
def test_false(source):
    assert status(source) == "false"


@pytest.mark.parametrize(
    "source",
    [
        "1/0 == 1/0",
        "0*(1/0) == 0",
        "not 1/0 > 0",
        "sqrt(-1) >= 0",
        "0**-1 != 7",
        "1/(sqrt(8) - 2*sqrt(2)) != 1",
        "abs(1/0) >= 0",
        "(1 if 1/0 > 0 else 1) == 1",
        "all(x >= 0 for x in [1/0])",
    ],
)
def test_undefined_is_neither_true_nor_false(source):
    assert status(source) == "undefined"


@pytest.mark.parametrize("source", ["a/a == 1", "a/b - a/b == 0", "sqrt(a) >= 0", "u == v"])
def test_nothing_is_cancelled_or_assumed(source):
    assert status(source) == "open"


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os').getcwd()",
        "(lambda: 1)()",
        "a.__class__",
        "a > 0 # and a < 0",
        "a > 0\nand a < 0",
        "a ^ 2",
        "a // 2",
        "1j",
        "'a'",
        "a is a",
        "unknown",
        "exp(a)",
        "u*v",
        "u + a",
        "u > 0",
        "u**2",
        "1/u",
        "dot(a, b)",
        "dot(u, [1, 2])",
        "dot([1], [1, 2])",
        "[1] + [1, 2]",
        "u[1]",
        "[1, 2][0]",
        "[1, 2][-1]",
        "[1, 2][3]",
        "[x for x in [1] if x > 1]",
        "a and b",
        "(a > 0) + 1",
        "max()",
        "max(a, b, key=a)",
        "abs(a, b)",
        "a**b",
        "a**(1/3)",
        "(a+b+c)**9999",
        "((a+b+c)**60)**60",
        "(((9**64)**64)**64)**64",
        "1e999999999",
        "(" * 3000 + "a" + ")" * 3000,
        "-" * 9000 + "a",
        "+".join("a" * 4000),
        "abs(" * 60 + "a" + ")" * 60,
        "iff(" * 60 + "a > 0" + ", b > 0)" * 60,
        "a" + " " * 10_000,
    ],
    ids=lambda source: source[:30],
)
def test_refused(source):
    with pytest.raises(BadInput):
        read(source)


@pytest.mark.parametrize("head", ["a", "dot(x, y)", "abs(x)", "f(1)", "f.g", "f(x)(y)", "2"])
def test_a_definition_needs_a_new_name(head):
    with pytest.raises(BadInput, match="cannot be defined"):
        read("1", {head: "1"})


def test_definitions_neither_recur_nor_capture_nor_explode():
    assert str(read("f(b)", {"g": "a", "f(a)": "g + 2*a"})) == "a + 2*b"
    assert str(read("sum(g for a in [5])", {"g": "a"})) == "a"
    with pytest.raises(BadInput, match="not part"):
        read("f(1)", {"f(x)": "f(x)"})
    doubling = {"f0": "1", **{f"f{n + 1}": f"f{n} + f{n}" for n in range(50)}}
    with pytest.raises(BadInput, match="limit"):
        read("f50", doubling)


def expressions(leaves, forms):
    def extend(inner):
        return st.builds(str.format, st.sampled_from(forms), inner, inner)

    return st.recursive(st.sampled_from(leaves), extend, max_leaves=8)


ARITHMETIC = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "sqrt({})", "max({}, {})"]
TOKENS = "a u 0 1.5 ( ) [ ] , + - * / ** < == and not if else for in dot norm max sum all . é"


@given(st.text(max_size=30) | st.lists(st.sampled_from(TOKENS.split()), max_size=9).map(" ".join))
def test_any_text_gives_a_value_or_our_error(source):
    with suppress(BadInput):
        assert read(source) is not None


MIXED = ["dot({}, {})", "[{}, {}]", "({} < {})", "({} == {})", "({} or {})", "{}[{}]", "sum({})"]


@given(expressions(["a", "u", "0", "1", "True", "[]"], ARITHMETIC + MIXED + ["min({})"]))
def test_any_mixture_of_types_gives_a_value_or_our_error(source):
    with suppress(BadInput):
        assert read(source) is not None


@given(expressions(["a", "2/3", "dot(u, v)", "norm(u)"], ARITHMETIC + ["({} if a > 0 else {})"]))
def test_what_is_printed_reads_back_the_same(source):
    formula = read(f"{source} > 1 or {source} == b").true
    assert read(formula.text, total=True).true == formula


@given(expressions(["1", "2", "3", "1/2"], ARITHMETIC[:3] + ["({} / sqrt(1 + {}**2))", "sqrt(5)"]))
def test_the_sign_of_a_number_with_roots(source):
    value = sympy.sympify(source).evalf(60)
    nearby = Fraction(str(value)) + Fraction(1, 10**30)
    assert status(f"{nearby} - 2e-30 < {source} < {nearby}") == "true"
