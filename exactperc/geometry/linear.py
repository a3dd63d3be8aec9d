"""Exact solution of normal equations by p-adic lifting (Dixon), with float matrix products."""
from math import isqrt

import numpy as np
from gmpy2 import isqrt as big_isqrt
from gmpy2 import mpz, next_prime

from ..data.arrays import magnitude
from .integers import digits, from_digits


def reduced(floats: np.ndarray, prime: int) -> np.ndarray:
    """Whole floats modulo `prime`, as residues of size at most about prime/2."""
    return floats - prime * np.rint(floats / prime)


def inverse(matrix: np.ndarray, prime: int) -> np.ndarray:
    """A symmetric matrix's inverse modulo `prime`, by Schur complements.

    A zero pivot marks a row that depends on earlier ones. It gets a zero row and column.
    """
    size = len(matrix)
    if size == 1:
        pivot = int(matrix[0, 0]) % prime
        return np.array([[float(pivot and pow(pivot, -1, prime))]])
    half, result = size // 2, np.empty((size, size))
    first = inverse(matrix[:half, :half], prime)
    across = reduced(first @ matrix[:half, half:], prime)
    second = inverse(reduced(matrix[half:, half:] - matrix[half:, :half] @ across, prime), prime)
    corner = reduced(-across @ second, prime)
    result[:half, :half] = reduced(first - corner @ across.T, prime)
    result[:half, half:], result[half:, :half], result[half:, half:] = corner, corner.T, second
    return result


def denominator_of(residue: mpz, modulus: mpz) -> mpz:
    """The q of the fraction p/q ≡ residue with p and q below √modulus (Wang)."""
    bound = big_isqrt(modulus)
    high, low, before, after = modulus, residue % modulus, mpz(0), mpz(1)
    while low > bound:
        quotient, rest = divmod(high, low)
        high, low, before, after = low, rest, after, before - quotient * after
    return abs(after)


def reconstruct(lifted: np.ndarray, prime: int, room: int) -> tuple[np.ndarray, mpz] | None:
    """Integers and a denominator with these p-adic digits, if all are below modulus/room.

    The equations hold modulo the modulus, and both sides are too small to wrap: they hold exactly.
    """
    modulus = mpz(prime) ** len(lifted)
    half, limit = modulus // 2, modulus // room

    def centred(value: np.ndarray) -> np.ndarray:
        return (value + half) % modulus - half

    # A mixture of the unknowns shows cheaply whether there are enough digits yet.
    mixed = from_digits(lifted @ np.arange(1, lifted.shape[1] + 1)[:, None], prime)[0] + mpz(0)
    denominator = denominator_of(mixed, modulus)
    if abs(centred(mixed * denominator)) * denominator > modulus >> 24:
        return None
    residues = from_digits(lifted, prime).astype(object)
    while denominator < limit:
        integers = centred(residues * denominator)
        worst = max(integers, key=abs)
        if abs(worst) < limit:
            return integers, denominator
        if (factor := denominator_of(worst, modulus)) == 1:
            break
        denominator *= factor
    return None


def lift(matrix: np.ndarray, target: np.ndarray, prime: int) -> tuple[np.ndarray, mpz] | None:
    """Solve digit by digit. None means that `prime` divides a pivot."""
    parts, wanted = digits(matrix, prime), digits(target, prime).astype(np.int64)
    inverted, stacked = inverse(parts[0], prime), parts.reshape(-1, len(matrix))
    # What is left of the target, in base-`prime` digits that carry only when they reach the front.
    rest = np.zeros((max(len(parts), len(wanted)) + 1, len(matrix)), dtype=np.int64)
    rest[: len(wanted)] = wanted
    room = (len(matrix) * magnitude(matrix) + magnitude(target) + 1) << 32
    lifted, next_try = [], 4
    while True:
        digit = reduced(inverted @ (rest[0] % prime), prime)
        lifted.append(digit)
        rest[: len(parts)] -= (stacked @ digit).astype(np.int64).reshape(len(parts), -1)
        carry, remainder = np.divmod(rest[0], prime)
        if remainder.any():
            return None
        rest[:-1] = rest[1:]
        rest[0] += carry
        if len(lifted) == next_try:
            if solution := reconstruct(np.array(lifted, dtype=np.int64), prime, room):
                return solution
            next_try += max(4, next_try // 4)


def solve(matrix: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, mpz]:
    """Integers x and q > 0 with matrix·x = q·target, for a Gram matrix and a target in its range.

    Rows that depend on earlier ones get 0.
    """
    prime = isqrt(2**51 // len(matrix))  # so that sums of products of residues are exact
    while True:
        prime = int(next_prime(prime))
        if solution := lift(matrix, target, prime):
            return solution
