"""What a number means, in each way that a user may give one."""
import re
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational, Real
from typing import Any, Literal

from ..checker.errors import BadInput

Floats = Literal["decimal", "binary"]
END = "\0"  # ends a cell, where many are kept in one string; no cell holds it
MAX_DIGITS = 1_000
MAX_EXPONENT = 1_000
NUMBER = re.compile(
    r"([-+]?)(?:([0-9]+)\s*/\s*([0-9]+)|(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?)"
)

# Full-width digits and signs, and typographers' minus signs. NFKC would also turn 2² into 22.
ASCII = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | dict.fromkeys(map(ord, "−–"), 0x2D)
TRUTH = {"false": 0, "true": 1}
MISSING = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null"}


def plain(source: str) -> str:
    return (source if source.isascii() else source.translate(ASCII)).strip()


def parse_ratio(source: str) -> tuple[int, int]:
    """The numerator and denominator of text such as 0.1, 1/3 or 2e-5, maybe not in lowest terms."""
    if len(source) > MAX_DIGITS:
        raise BadInput(f"{source[:20]!r}… is past the limit of {MAX_DIGITS:,} digits; round it")
    match = NUMBER.fullmatch(plain(source))
    if not match:
        if (word := source.strip().lower()) in TRUTH:
            return TRUTH[word], 1
        if word in MISSING:
            shown = f" ({source.strip()})" if word else ""
            raise BadInput(f"the value is missing{shown}; give a finite number")
        raise BadInput(
            f"{source[:40]!r} is not a finite number; write one such as 0.1, 1/3 or 2e-5"
        )
    sign, top, bottom, whole, decimals, exponent = match.groups("")
    if top:
        if not int(bottom):
            raise BadInput(f"{source[:40]!r} divides by zero; correct the denominator")
        return int(sign + top), int(bottom)
    power = int(exponent or 0)
    if abs(power) > MAX_EXPONENT:
        raise BadInput(f"{source[:40]!r} is past the exponent limit of ±{MAX_EXPONENT}; rescale it")
    digits = (whole + decimals).rstrip("0")  # so that 1.000 has the denominator of 1
    if not digits:
        return 0, 1
    integer, power = int(sign + digits), power + len(whole) - len(digits)
    return (integer * 10**power, 1) if power >= 0 else (integer, 10**-power)


def ratio(value: Any, floats: Floats = "decimal") -> tuple[int, int]:
    """A float means the shortest decimal that prints it at its own width, unless told otherwise."""
    if isinstance(value, (str, Decimal)):
        return parse_ratio(str(value))
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if isinstance(value, Real) and (isinstance(value, float) or kind == "f"):
        if floats == "binary" and abs(value) < inf:
            top, bottom = getattr(value, "as_integer_ratio")()
            return int(top), int(bottom)
        return parse_ratio(float.__repr__(value) if isinstance(value, float) else str(value))
    if isinstance(value, Rational) and kind != "m":  # NumPy counts its durations as integers
        return int(value.numerator), int(value.denominator)  # int() sheds NumPy's, which overflow
    if kind == "b" and getattr(value, "ndim") == 0:
        return int(value), 1
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return parse_ratio("")
    if isinstance(value, bytes):
        return parse_ratio(value.decode("ascii", "replace"))
    raise BadInput(f"{value!r:.40} is not a rational number; give one such as 3, 0.1 or '1/3'")


def number(value: Any, where: str) -> Fraction:
    try:
        return Fraction(*ratio(value))
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from None


def numbers(values: Any, where: str) -> tuple[Fraction, ...]:
    """Several numbers, from a sequence or from text such as "5,6,0"."""
    if isinstance(values, str):
        values = values.split(",")
    if not hasattr(values, "__iter__"):
        raise BadInput(f"{where} must be a list of numbers, not {values!r:.40}")
    return tuple(number(value, where) for value in values)


def require_floats(floats: Any) -> None:
    if floats not in ("decimal", "binary"):
        raise BadInput(f"floats must be 'decimal' or 'binary', not {floats!r}")
