"""Exact numbers and vectors, and the text that files store them as."""
import re
from decimal import Decimal
from fractions import Fraction
from math import lcm
from operator import add, mul
from typing import Any, Iterable, NamedTuple, Sequence

from .errors import BadInput, Rejected

MAX_DIGITS, MAX_VECTOR_BITS = 200_000, 2**31
RATIO = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")


def text(number: Fraction | int) -> str:
    """The number as "2/9" or "-3". Decimal has no limit on digits, unlike str and int."""
    top = str(Decimal(number.numerator))
    return top if number.denominator == 1 else f"{top}/{Decimal(number.denominator)}"


def exact(value: Any, where: str) -> Fraction:
    """The Fraction that `value` is, or writes as "p/q". NumPy's integers overflow: none pass."""
    if type(value) is Fraction and {*map(type, value.as_integer_ratio())} == {int}:
        return value
    if type(value) is int:
        return Fraction(value)
    if type(value) is not str or not (match := RATIO.fullmatch(value)):
        raise Rejected(f'{where} must be an exact number such as "-2/9", not {value!r:.60}')
    if len(value) > MAX_DIGITS:
        raise BadInput(f"{where} is longer than the limit of {MAX_DIGITS:,} digits")
    return Fraction(int(Decimal(match[1])), int(Decimal(match[2] or 1)))


def require_room(bits: int, count: int = 1) -> None:
    """A small file must not lead to huge numbers: `count` of them, each of `bits` bits."""
    if bits > MAX_DIGITS * 10 // 3 or bits * count > MAX_VECTOR_BITS:
        raise BadInput("the exact numbers grow past the limit on their size; round the input")


def common_denominator(denominators: Sequence[int]) -> int:
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        require_room(common.bit_length(), len(denominators))
    return common


def dot(left: Iterable[Any], right: Iterable[Any]) -> Any:
    return sum(map(mul, left, right))


def scaled(integers: Sequence[int], factor: int) -> Sequence[int]:
    return integers if factor == 1 else [factor * entry for entry in integers]


class Vector(NamedTuple):
    """A rational vector as integers over one positive denominator."""

    integers: Sequence[int]
    denominator: int

    @staticmethod
    def of(entries: Sequence[Fraction | int]) -> "Vector":
        common = common_denominator([entry.denominator for entry in entries])
        return Vector([x.numerator * (common // x.denominator) for x in entries], common)

    def fractions(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(entry, self.denominator) for entry in self.integers)

    def dot(self, other: "Vector") -> Fraction:
        return Fraction(dot(self.integers, other.integers), self.denominator * other.denominator)

    def plus(self, factor: Fraction | int, other: "Vector") -> "Vector":
        """self + factor·other."""
        below = factor.denominator * other.denominator
        common = lcm(self.denominator, below)
        left = scaled(self.integers, common // self.denominator)
        right = scaled(other.integers, factor.numerator * (common // below))
        return Vector(list(map(add, left, right)), common)
