"""The text of a statement as mathematics, from the very tree that the checker reads."""
import ast
import re
from fractions import Fraction
from typing import Any, Iterable

from ..checker.language import parse
from ..checker.numbers import text
from .blocks import Math
from .symbols import GREEK

Parts = list[Any]  # strings and mathematics
LETTERS = {entry[1:].removeprefix("var"): entry[0] for entry in GREEK.split()}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CHOICE, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(9)  # how tightly each binds
RELATIONS = dict(Eq="=", NotEq="≠", Lt="<", LtE="≤", Gt=">", GtE="≥", In="∈")
BARS, ARROWS = {"norm": "‖", "abs": "|"}, {"implies": " ⇒ ", "iff": " ⇔ "}
OPERATORS = dict(Add=(" + ", SUM), Sub=(" − ", SUM), Mult=("·", PRODUCT), Div=("/", PRODUCT))


def name(written: str) -> str:
    """theta0 as θ₀."""
    stem, digits = re.fullmatch(r"(.*?)(\d*)", written).groups()  # type: ignore[union-attr]
    return LETTERS.get(stem, stem) + digits.translate(SUBSCRIPTS)


def enclosed(part: tuple[str, int], least: int) -> str:
    return part[0] if part[1] >= least else f"({part[0]})"


def within(node: ast.expr, least: int = CHOICE) -> str:
    return enclosed(shape(node), least)


def call(function: str, arguments: list[Any]) -> tuple[str, int]:
    parts = [shape(argument) for argument in arguments]
    plain = [written for written, _ in parts]
    if function == "dot" and len(parts) == 2:
        u, v = plain
        return (f"‖{u}‖²", POWER) if u == v else (f"⟨{u}, {v}⟩", ATOM)
    if function in BARS and len(parts) == 1:
        return BARS[function] + plain[0] + BARS[function], ATOM
    if function == "sqrt" and len(parts) == 1:
        is_norm = parts[0][1] == POWER and plain[0].startswith("‖") and plain[0].endswith("‖²")
        return (plain[0][:-1], ATOM) if is_norm else (f"√{enclosed(parts[0], ATOM)}", POWER)
    if function in ARROWS and len(parts) == 2:
        return ARROWS[function].join(enclosed(part, OR) for part in parts), CHOICE
    return f"{name(function)}({', '.join(plain)})", ATOM


def link(operator: ast.cmpop, side: ast.expr) -> str:
    """The values after ∈ go in braces, since square brackets would make an interval of them."""
    written = within(side, SUM)
    if isinstance(operator, ast.In) and isinstance(side, (ast.List, ast.Tuple)):
        written = f"{{{written[1:-1]}}}"
    return f" {RELATIONS.get(type(operator).__name__, '?')} {written}"


def shape(node: ast.expr) -> tuple[str, int]:
    """A node's text, and how tightly it binds."""
    match node:
        case ast.Constant(number) if type(number) in (int, Fraction):
            return text(number), ATOM if number.denominator == 1 else PRODUCT
        case ast.Name(written):
            return name(written), ATOM
        case ast.UnaryOp(ast.Not(), inner):
            return f"¬{within(inner, ATOM)}", NOT
        case ast.UnaryOp(ast.USub(), inner):
            return f"−{within(inner, PRODUCT)}", SUM
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
            return within(base, ATOM) + str(power).translate(SUPERSCRIPTS), POWER
        case ast.BinOp(base, ast.Pow(), power):
            return f"pow({within(base)}, {within(power)})", ATOM
        case ast.BinOp(left, ast.MatMult(), right):
            return call("dot", [left, right])
        case ast.BinOp(left, operator, right) if type(operator).__name__ in OPERATORS:
            sign, binding = OPERATORS[type(operator).__name__]
            least = SUM if isinstance(left, ast.UnaryOp) and sign == "·" else binding
            first = within(left, least)
            first = (
                f"({first})"
                if sign == "·" and isinstance(getattr(left, "op", 0), ast.Div)
                else first
            )
            return first + sign + within(right, binding + 1), binding
        case ast.BoolOp(operator, parts):
            word, binding = (" ∧ ", AND) if isinstance(operator, ast.And) else (" ∨ ", OR)
            return word.join(within(part, NOT) for part in parts), binding
        case ast.Compare(first, operators, rest):
            return within(first, SUM) + "".join(map(link, operators, rest)), RELATION
        case ast.IfExp(test, yes, no):
            return f"cases({within(test, OR)}: {within(yes, OR)}; else {within(no)})", ATOM
        case ast.List(items) | ast.Tuple(items):
            return f"[{', '.join(map(within, items))}]", ATOM
        case ast.ListComp(item, [source]) | ast.GeneratorExp(item, [source]):
            return f"[{within(item)} : {within(source.target)} ∈ {within(source.iter, SUM)}]", ATOM
        case ast.Subscript(whole, index):
            return f"{within(whole, ATOM)}[{within(index)}]", ATOM
        case ast.Call(ast.Name(function), arguments):
            return call(function, arguments)
    return ast.unparse(node), ATOM if isinstance(node, (ast.Attribute, ast.Constant)) else CHOICE


def math(source: str) -> Math:
    try:
        return Math(within(parse(source)))
    except (ValueError, RecursionError):  # too long or deep to lay out
        return Math(source)


def series(sources: Iterable[str], between: str = ";  ") -> Parts:
    return [part for source in sources for part in (between, math(source))][1:]
