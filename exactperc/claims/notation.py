"""Everyday notation, rewritten into the checker's. The rewritten text is shown and checked."""
import ast
import re
from contextlib import suppress
from unicodedata import decomposition, normalize

from ..checker.errors import BadInput
from ..checker.language import MAX_LENGTH, parse

SYMBOLS = {
    **{"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*", "·": "*", "^": "**"},
    **{"⟨": "dot(", "⟩": ")", "∈": " in "},
    **{"∧": " and ", "∨": " or ", "¬": " not ", "&&": " and ", "‖": "||", "√(": "sqrt("},
    **{"⇒": "=>", "⟹": "=>", "⇔": "<=>", "⟺": "<=>", "==>": "=>", "<->": "<=>", "->": "=>"},
}
NOT_A_FACTOR = r"[eE][-+]?\d|(?:and|or|if|else|in|for|not)\b"
COEFFICIENT = rf"(?<![\w.])(\d+(?:\.\d+)?) ?(?!{NOT_A_FACTOR})(?=[^\W\d_]|\()"  # the 2 of 2x
BARRED = r"(?=\S)([^|]*[\w)\]])"  # what stands between the innermost bars
PATTERNS = [
    (r"\blambda\b", "λ"),
    (r"\bsgn\(", "sign("),
    (r"(?<![<>=!])=(?![=>])", "=="),
    *[(rf"\|\|{BARRED}\|\|(?![\w(])", r"norm(\1)")] * 3,
    *[(rf"\|{BARRED}\|(?![\w(])", r"abs(\1)")] * 3,
    (r"(?<=[\w)] )implies(?= )(?<!and implies)(?<!or implies)(?<!not implies)", "=>"),
    (r"\s+", " "),
]
AMBIGUOUS = {
    rf"/ ?(?:\w+ ?\*\* ?)?{COEFFICIENT}": "write a/(2*b) or (a/2)*b",
    r"\*\* ?-?1 ?/ ?2": "write a^(1/2) or a/2",
    "<=>.*<=>": "state each equivalence by itself",
}


def has_interval(source: str) -> bool:
    """Whether it has `t in [a, b]`, which lists two values but looks like an interval."""
    with suppress(BadInput, RecursionError):  # the checker reports what is not a formula
        for node in ast.walk(parse(source)):
            match node:
                case ast.Compare(_, [*_, ast.In()], [*_, ast.List([a, b]) | ast.Tuple([a, b])]):
                    if {ast.unparse(a).lstrip("+"), ast.unparse(b).lstrip("+")} != {"1", "-1"}:
                        return True
    return False


def with_connectives(source: str) -> str:
    """p => q and p <=> q, outside all brackets, as implies(p, q) and iff(p, q)."""
    for arrow, name in ("<=>", "iff"), ("=>", "implies"):
        left, found, right = source.partition(arrow)
        if found and left.count("(") == left.count(")") and source.count("=>") < 20:
            return f"{name}({with_connectives(left.strip())}, {with_connectives(right.strip())})"
    return source


def respelled(source: str) -> str:
    """Symbols, bars and names such as ℓ or w₁, in plain characters."""
    source = re.sub("⁻?[⁰¹²³⁴-⁹]+", lambda power: f"**{normalize('NFKC', power[0])}", source)
    if any(decomposition(character).startswith("<super>") for character in source):
        raise BadInput(f"in {source!r:.80}: only digits can be raised; write ^ or dot(u, v)")
    source = re.sub(r"[^\W\d]\w*", lambda name: normalize("NFKC", name[0]), source)
    for symbol, plain in SYMBOLS.items():
        source = source.replace(symbol, plain)
    for pattern, plain in PATTERNS:
        source = re.sub(pattern, plain, source)
    return source.strip()


def standard(typed: str) -> str:
    """What could be read in two ways is refused, so that no verdict is about another claim."""
    if len(typed) > MAX_LENGTH:  # the checker refuses it
        return typed
    source = respelled(" ".join(typed.split()))
    cures = [cure for pattern, cure in AMBIGUOUS.items() if re.search(pattern, source)]
    source = with_connectives(re.sub(COEFFICIENT, r"\1*", source))
    if re.search(r"\bin\b", source) and has_interval(source):
        cures.append("write t in {a, b} for two values, or a <= t <= b for an interval")
    if cures:
        raise BadInput(f"{typed!r:.80} can be read in two ways; {cures[0]}")
    return re.sub(r"\bin ?\{([^{}]*)\}", r"in [\1]", source)
