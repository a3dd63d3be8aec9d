"""Boolean formulas such as `a & (b | ~c)`. They are parsed, and never run as Python."""
import ast
import re
from operator import and_, or_, xor

from ..checker.errors import BadInput

MAX_INPUTS, MAX_LENGTH = 16, 2_000
# Other spellings become the symbols, so that all share one order of precedence.
SPELLINGS = {
    r"<->|↔": "==",
    r"->|→": "<=",
    r"\bnot\b|!(?!=)|¬": "~",
    r"\band\b|&&|∧": "&",
    r"\bxor\b|⊕": "^",
    r"\bor\b|\|\||∨": "|",
}
CONNECTIVES = {
    ast.BitAnd: and_,
    ast.BitOr: or_,
    ast.BitXor: xor,
    ast.NotEq: xor,
    ast.Eq: lambda a, b: ~(a ^ b),
    ast.LtE: lambda a, b: ~a | b,
}
GRAMMAR = "write one such as 'a & (b | ~c)', from names, 0, 1, brackets and ~ & ^ | -> <->"


def in_symbols(source: str) -> str:
    for spelling, symbol in SPELLINGS.items():
        source = re.sub(spelling, symbol, source, flags=re.IGNORECASE)
    return " ".join(source.split())


def looks_like_formula(source: str) -> bool:
    """It has a connective, and nothing that only a file name would have, such as a dot."""
    symbols = in_symbols(source)
    return bool(re.fullmatch(r"[\w ()~&|^<=!]+", symbols) and re.search("[~&|^]|[<=!]=", symbols))


def parsed(source: str) -> list[ast.expr]:
    """The formula's parts, each before those that it is made of."""
    if len(source) > MAX_LENGTH:
        raise BadInput(f"the formula is past the limit of {MAX_LENGTH:,} characters; shorten it")
    try:
        if not re.fullmatch(r"(?:[^\W\d]\w*\b|[01]\b|[ ()~&|^]|[<=!]=)+", in_symbols(source)):
            raise SyntaxError
        tree = ast.parse(in_symbols(source), mode="eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise BadInput(f"{source[:40]!r} is no formula, or nested too deeply; {GRAMMAR}") from None
    return [node for node in ast.walk(tree) if isinstance(node, ast.expr)]


def natural_order(name: str) -> list[str | int]:
    """x2 comes before x10."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split("([0-9]+)", name))]


def truth_table(source: str) -> tuple[str, list[str]]:
    """The truth table, and the variables in order. Each column of the table is one integer."""
    nodes = parsed(source)
    names = sorted(sorted({n.id for n in nodes if isinstance(n, ast.Name)}), key=natural_order)
    if not 1 <= len(names) <= MAX_INPUTS:
        raise BadInput(f"the formula has {len(names)} variables; use from 1 to {MAX_INPUTS}")
    size = 2 ** len(names)
    runs = {name: size >> (place + 1) for place, name in enumerate(names)}
    columns = {name: int(("0" * n + "1" * n) * (size // n // 2), 2) for name, n in runs.items()}
    value: dict[ast.expr, int] = {}
    for node in reversed(nodes):
        match node:
            case ast.Name(name):
                value[node] = columns[name]
            case ast.Constant(0 | 1 as bit):
                value[node] = -bit
            case ast.UnaryOp(ast.Invert(), operand):
                value[node] = ~value[operand]
            case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]) if type(op) in CONNECTIVES:
                value[node] = CONNECTIVES[type(op)](value[a], value[b])
            case _:
                raise BadInput(f"{source[:40]!r} is no formula, or needs brackets; {GRAMMAR}")
    return f"{value[nodes[0]] % 2**size:0{size}b}", names
