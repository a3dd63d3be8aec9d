"""Everyday notation, rewritten into the checker's. The rewritten text is shown and checked."""
import re
from unicodedata import normalize

from ..checker.language import MAX_LENGTH

SYMBOLS = {
    **{"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*", "^": "**"},
    **{"∧": " and ", "∨": " or ", "¬": " not ", "&&": " and ", "‖": "||", "√(": "sqrt("},
    **{"⇒": "=>", "⟹": "=>", "⇔": "<=>", "⟺": "<=>", "==>": "=>", "<->": "<=>", "->": "=>"},
}
NOT_A_FACTOR = r"[eE][-+]?\d|(?:and|or|if|else|in|for|not)\b"
BARRED = r"(?=\S)([^|]*[\w)\]])"  # what stands between the innermost bars
PATTERNS = [
    (r"\blambda\b", "λ"),
    (r"\bsgn\(", "sign("),
    (r"(?<![<>=!])=(?![=>])", "=="),
    *[(rf"\|\|{BARRED}\|\|(?![\w(])", r"norm(\1)")] * 3,
    *[(rf"\|{BARRED}\|(?![\w(])", r"abs(\1)")] * 3,
    (r"(?<=[\w)] )implies(?= )(?<!and implies)(?<!or implies)(?<!not implies)", "=>"),
    (rf"(?<![\w.])(\d+(?:\.\d+)?) ?(?!{NOT_A_FACTOR})(?=[^\W\d_]|\()", r"\1*"),  # 2x
]


def with_connectives(source: str) -> str:
    """p => q and p <=> q, outside all brackets, as implies(p, q) and iff(p, q)."""
    for arrow, name in ("<=>", "iff"), ("=>", "implies"):
        left, found, right = source.partition(arrow)
        if found and left.count("(") == left.count(")") and source.count("=>") < 20:
            return f"{name}({with_connectives(left.strip())}, {with_connectives(right.strip())})"
    return source


def standard(source: str) -> str:
    if len(source) > MAX_LENGTH:  # the checker refuses it
        return source
    source = " ".join(source.split())
    source = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"**{normalize('NFKC', power[0])}", source)
    for symbol, plain in SYMBOLS.items():
        source = source.replace(symbol, plain)
    for pattern, plain in PATTERNS:
        source = re.sub(pattern, plain, source)
    return with_connectives(" ".join(source.split()))
