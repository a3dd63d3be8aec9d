"""Whole arrays of decimals at once, from text or from floats, with the values of `ratio`.

Whatever is out of the ordinary is marked `odd`, and left to `ratio` itself.
"""
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from .numbers import END

TEN = 10 ** np.arange(20, dtype=np.uint64)
LONGEST = 24  # digits on one side of the point, counting zeros in front
LAST_BYTES = np.array([2**64 - 2 ** (64 - 8 * count) for count in range(9)], np.uint64)
REACH = 250  # floats between 10^±REACH leave room for products without overflow or underflow


class Decimals(NamedTuple):
    """The numbers ±digits/10^places."""

    negative: np.ndarray
    digits: np.ndarray
    places: np.ndarray
    odd: np.ndarray

    def reshape(self, shape: tuple[int, ...]) -> "Decimals":
        return Decimals(*(part.reshape(shape) for part in self))


def without_zeros(negative: np.ndarray, digits: np.ndarray, places: np.ndarray) -> Decimals:
    """The same numbers, with no needless zero after the point."""
    ending = np.flatnonzero((digits // TEN[1] * TEN[1] == digits) & (places > 0))
    own, fewer = digits[ending], places[ending]
    for zeros in 16, 8, 4, 2, 1:
        shorter = own // TEN[zeros]
        exact = shorter * TEN[zeros] == own
        own, fewer = np.where(exact, shorter, own), fewer - zeros * exact
    digits[ending], places[ending] = own, np.where(own == 0, 0, fewer)
    return Decimals(negative, digits, places.astype(np.int16), np.zeros(len(digits), bool))


def digit_runs(
    words: np.ndarray, stops: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The number in the `counts` bytes before each stop, and where that is no number below 10^19.

    `words[i]` holds the eight bytes from i on, as digits, with the first in its lowest byte.
    """
    values, odd = np.zeros(len(stops), np.uint64), counts > LONGEST
    for done in range(0, min(counts.max(initial=0), LONGEST), 8):
        word = words[stops - (done + 8)] & LAST_BYTES.take(counts - done, mode="clip")
        odd |= (word | word + np.uint64(0x7676767676767676)) & np.uint64(0x8080808080808080) != 0
        for size, kept in (1, 0x00FF00FF00FF00FF), (2, 0x0000FFFF0000FFFF), (4, 0xFFFFFFFF):
            word *= np.uint64(10**size * 256**size + 1)  # joins neighbouring groups of digits
            word >>= np.uint64(8 * size)
            word &= np.uint64(kept)
        if done == 16:
            odd |= word > 999
        values += word * TEN[done]
    return values, odd


def scan(source: str, chosen: np.ndarray | slice = slice(None)) -> Decimals:
    """The `chosen` cells of text in which END follows each, read as in -12.5e+3."""
    text = np.frombuffer(bytes(LONGEST) + source.encode("ascii", "replace"), np.uint8)
    words = np.ndarray(len(text) - 7, "<u8", text - np.uint8(ord("0")), strides=1)
    marks = np.flatnonzero((text == ord(END)) | (text == ord(".")) | (text | 0x20 == ord("e")))
    kinds = text[marks]
    ends = np.flatnonzero(kinds == ord(END))[LONGEST - 1 :]
    starts, last = marks[ends[:-1][chosen]] + 1, ends[1:][chosen]
    stops = marks[last]
    for _ in range(LONGEST if " " in source else 0):
        before, after = text[starts] == ord(" "), text[stops - 1] == ord(" ")
        if not (before.any() or after.any()):
            break
        starts, stops = starts + before, stops - after

    def after_sign(at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        minus = (sign := text[at]) == ord("-")
        return minus, at + (minus | (sign == ord("+")))

    # From the right: an exponent, a fraction, a whole part. Any other mark fails as a digit.
    places, odd = np.zeros(len(stops), np.int64), np.zeros(len(stops), bool)
    raised: Any = kinds[last - 1] | 0x20 == ord("e")
    last = last - raised
    raised = slice(None) if raised.all() else np.flatnonzero(raised)
    letters = marks[last[raised]]
    minus, first = after_sign(letters + 1)
    powers, unusual = digit_runs(words, stops[raised], stops[raised] - first)
    odd[raised] = unusual | (powers > 999) | (stops[raised] <= first)
    places[raised] = powers.view(np.int64) * (2 * minus - 1)
    stops[raised] = letters

    points = np.where(kinds[last - 1] == ord("."), marks[last - 1], stops)
    negative, starts = after_sign(starts)
    decimals, figures = np.maximum(stops - points - 1, 0), points - starts
    fraction, unusual = digit_runs(words, stops, decimals)
    whole, strange = digit_runs(words, points, figures)
    odd |= unusual | strange | (figures + decimals < 1) | (figures + decimals > 19) & (whole > 0)
    digits = whole * TEN.take(decimals, mode="clip") + fraction
    return without_zeros(negative, digits * ~odd, (places + decimals) * ~odd)._replace(odd=odd)


@cache
def powers_of_ten() -> np.ndarray:
    """Each power from 10^-(REACH + 20) as a sum of two floats, good to about 106 bits."""
    exact = [Fraction(10) ** power for power in range(-REACH - 20, REACH + 21)]
    return np.array([(float(x), float(x - Fraction(float(x)))) for x in exact]).T.copy()


def halves(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Veltkamp's split into two floats of 26 bits, whose products are exact."""
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high


def shortest(values: np.ndarray) -> Decimals:
    """For each float, the nearest of the shortest decimals that round to it at its own width.

    |x|·10^places is found as an integer and a fraction, far more precisely than `slack`. A decimal
    rounds to x if it lies within half the gap between floats. Close calls are printed instead.
    """
    info, slack = np.finfo(values.dtype), 1e-9
    most = info.precision + (2 if values.dtype == np.float64 else 3)  # digits that always suffice
    size = np.abs(values)
    usual = (size > max(10.0**-REACH, info.tiny)) & (size < min(10.0**REACH, info.max))
    size = np.where(usual, size, 1).astype(float)
    places = most - 1 - np.floor(np.log10(size)).astype(np.int64)
    power, correction = (part[places + REACH + 20] for part in powers_of_ten())
    (a, b), (c, d), high = halves(size), halves(power), size * power
    rest = high - np.floor(high) + (a * c - high + a * d + b * c + b * d + size * correction)
    whole = high.astype(np.int64) + np.floor(rest).astype(np.int64)
    rest -= np.floor(rest)
    mantissa, exponent = np.frexp(size)
    reach = np.ldexp(power, exponent - info.nmant - 2)

    digits, close, missed = whole.copy(), np.zeros(len(size), bool), np.ones(len(size))
    for step in 10 ** np.arange(most - info.precision + 1):
        below = whole // step * step
        gap = whole - below + rest
        miss = np.minimum(gap, step - gap)
        rounds_back = miss < reach
        digits = np.where(rounds_back, below + step * (gap > miss), digits)
        missed = np.where(rounds_back, miss, missed)
        close = np.where(rounds_back, abs(2 * gap - step) < slack, close)
        close |= abs(miss - reach) < slack
    close |= (mantissa == 0.5) & (missed > slack)  # below a power of 2, floats are twice as dense
    close |= (whole < 10 ** (most - 1) - 1) | (whole >= 10**most)  # the logarithm was misleading
    found = without_zeros(values < 0, (digits * usual).astype(np.uint64), places * usual)
    if len(others := np.flatnonzero(np.where(usual, close, values != 0))):
        for part, printed in zip(found, scan(END.join(map(str, values[others])) + END)):
            part[others] = printed
    return found


def few_places(values: np.ndarray) -> Decimals | None:
    """Floats that all print with few digits. Two such decimals never round to the same float."""
    precision = np.finfo(values.dtype).precision
    largest, places = float(np.abs(values).max()), 0
    for part in values[:256], values:
        while largest * 10**places < 10**precision and places <= precision:
            integers = np.rint(np.multiply(part, 10.0**places, dtype=float))
            if np.array_equal((integers / 10.0**places).astype(values.dtype, copy=False), part):
                break
            places += 1
        else:
            return None
    return over_power(integers.astype(np.int64), places)


def over_power(integers: np.ndarray, places: int) -> Decimals:
    digits = integers.astype(np.uint64) if integers.dtype.kind in "bu" else None
    if digits is None:
        digits = np.abs(integers.astype(np.int64, copy=False)).view(np.uint64)
    same = (np.broadcast_to(value, integers.shape) for value in (np.int16(places), False))
    return Decimals(integers < 0, digits, *same)


def of_numbers(values: np.ndarray) -> Decimals:
    """An array of integers, or of 32-bit or 64-bit floats."""
    if values.dtype.kind != "f":
        return over_power(values, 0)
    flat = values.ravel()
    return (few_places(flat) or shortest(flat)).reshape(values.shape)
