"""What a number means, in each way that a user may give one."""
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Literal

from ..checker.errors import BadInput

Floats = Literal["decimal", "binary"]
MAX_DIGITS = 1_000
MAX_EXPONENT = 1_000
NUMBER = re.compile(
    r"([-+]?)(?:([0-9]+)\s*/\s*([0-9]+)|(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?)"
)


def parse_ratio(source: str) -> tuple[int, int]:
    """The numerator and denominator of text such as 0.1, 1/3 or 2e-5, maybe not in lowest terms."""
    if len(source) > MAX_DIGITS:
        raise BadInput(f"{source[:20]!r}… is past the limit of {MAX_DIGITS:,} digits; round it")
    match = NUMBER.fullmatch(source.strip().replace("−", "-"))
    if not match:
        raise BadInput(
            f"{source[:40]!r} is not a finite number; write one such as 0.1, 1/3 or 2e-5"
        )
    sign, top, bottom, whole, decimals, exponent = match.groups()
    if top is not None:
        if not int(bottom):
            raise BadInput(f"{source[:40]!r} divides by zero; correct the denominator")
        return int(sign + top), int(bottom)
    power = int(exponent or 0)
    if abs(power) > MAX_EXPONENT:
        raise BadInput(f"{source[:40]!r} is past the exponent limit of ±{MAX_EXPONENT}; rescale it")
    digits, power = int(sign + whole + decimals), power - len(decimals)
    return (digits * 10**power, 1) if power >= 0 else (digits, 10**-power)


def ratio(value: Any, floats: Floats = "decimal") -> tuple[int, int]:
    """A float means the shortest decimal that prints it at its own width, unless told otherwise."""
    if isinstance(value, (str, Decimal)):
        return parse_ratio(str(value))
    if isinstance(value, Rational):  # int() sheds NumPy's integers, which overflow
        return int(value.numerator), int(value.denominator)
    if isinstance(value, Real) and hasattr(value, "as_integer_ratio"):
        decimal = parse_ratio(str(value))
        top, bottom = getattr(value, "as_integer_ratio")() if floats == "binary" else decimal
        return int(top), int(bottom)
    if getattr(value, "dtype", None) == bool:
        return int(value), 1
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
