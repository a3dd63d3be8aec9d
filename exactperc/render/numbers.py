"""Exact numbers for people. A rounded one always carries ≈."""
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Callable, Iterable, Sequence

from ..checker.numbers import text
from .blocks import Math, Text

LONG = 40  # characters, past which a number in a table is shown rounded
SIX_DIGITS = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)
WIDE = Context(prec=20, Emax=MAX_EMAX, Emin=MIN_EMIN)


def rounded(number: Fraction) -> Decimal:
    return SIX_DIGITS.divide(Decimal(number.numerator), Decimal(number.denominator))


def decimal(number: Fraction) -> str:
    value = rounded(number)
    return f"{'' if value == number else '≈ '}{value:g}"


def root(square: Fraction) -> str:
    """√square in decimals."""
    value = SIX_DIGITS.sqrt(WIDE.divide(Decimal(square.numerator), Decimal(square.denominator)))
    return f"{'' if Fraction(value) ** 2 == square else '≈ '}{value:g}"


def with_decimal(number: Fraction) -> str:
    """The exact value, whole, with its decimal beside it."""
    exact, near = text(number), decimal(number)
    if len(exact) > LONG:
        return f"{near}, exactly {exact}"
    if number.denominator == 1:
        return exact
    return f"{exact} {near}" if near.startswith("≈") else f"{exact} = {near}"


def brief(number: Fraction) -> str:
    return exact if len(exact := text(number)) <= LONG else decimal(number).replace(" ", "")


def vector(entries: Iterable[Fraction], write: Callable[[Fraction], str] = brief) -> str:
    return f"({', '.join(map(write, entries))})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def datum(number: Fraction) -> str:
    """A coordinate as a file would hold it: 5.1 rather than 51/10, where that is exact."""
    value = WIDE.divide(*number.as_integer_ratio())
    if value != number or number.denominator == 1 and len(text(number)) <= LONG // 2:
        return brief(number)
    return f"{value.normalize(WIDE):g}"


def entry(number: Fraction) -> str:
    """For the table of a run: 1/2 stays as it is, but decimal data gives decimals."""
    return datum(number) if number.denominator % 5 == 0 else brief(number)


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def linear(terms: Iterable[tuple[Fraction, str]], write: Callable[[Fraction], str] = brief) -> str:
    """Coefficients and names as a sum, such as 2x₁ − (1/2)x₂ + 3. A constant has the name ""."""
    written = ""
    for coefficient, name in terms:
        size = write(abs(coefficient))
        if name:
            size = "" if size == "1" else size if size.replace(".", "").isdigit() else f"({size})"
        if coefficient:
            written += f" {'+' if coefficient > 0 else '−'} {size}{name}"
    return "−" + written[3:] if written.startswith(" −") else written[3:] or "0"


def plane(w: Sequence[Fraction], b: Fraction) -> str:
    """The left side of w·x + b = 0."""
    return linear([*((weight, f"x{subscript(j)}") for j, weight in enumerate(w, 1)), (b, "")])


def figure(number: Fraction) -> Text:
    """`with_decimal`, as mathematics."""
    if len(exact := text(number)) > LONG:
        return [Math(decimal(number)), ", exactly ", Math(exact)]
    return Math(with_decimal(number))
