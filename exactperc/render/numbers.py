"""Exact numbers for people. A rounded one always carries ≈."""
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Iterable

from ..checker.numbers import text

LONG = 40  # characters, past which a number in a table is shown rounded
SIX_DIGITS = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)


def rounded(number: Fraction) -> Decimal:
    return SIX_DIGITS.divide(Decimal(number.numerator), Decimal(number.denominator))


def decimal(number: Fraction) -> str:
    value = rounded(number)
    return f"{'' if value == number else '≈ '}{value:g}"


def root(square: Fraction) -> str:
    """√square in decimals."""
    wide = Context(prec=20, Emax=MAX_EMAX, Emin=MIN_EMIN)
    value = SIX_DIGITS.sqrt(wide.divide(Decimal(square.numerator), Decimal(square.denominator)))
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


def vector(entries: Iterable[Fraction]) -> str:
    return f"({', '.join(map(brief, entries))})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
