"""Polynomials with rational coefficients. Each prints as text that reads back as itself."""
from fractions import Fraction
from itertools import groupby
from typing import Iterable

from .numbers import text

Monomial = tuple[str, ...]  # the names of its factors, sorted, with repeats
Number = Fraction | int  # int where possible, which is several times faster


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, Number]] = ()) -> None:
        total: dict[Monomial, Number] = {}
        for monomial, factor in terms:
            total[monomial] = total[monomial] + factor if monomial in total else factor
        self.terms = {monomial: factor for monomial, factor in total.items() if factor}

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> "Polynomial":
        return Polynomial((monomial, -factor) for monomial, factor in self.terms.items())

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        left, right = self.terms.items(), other.terms.items()
        return Polynomial((tuple(sorted(m + n)), a * b) for m, a in left for n, b in right)

    def __str__(self) -> str:
        written = ""
        for monomial, factor in sorted(self.terms.items(), key=lambda t: (t[1] < 0, t[0])):
            powers = [(atom, len(list(run))) for atom, run in groupby(monomial)]
            parts = [text(factor).lstrip("-")] * (factor not in (1, -1) or not monomial)
            parts += [atom if power == 1 else f"{atom}**{power}" for atom, power in powers]
            written += (" - " if factor < 0 else " + ") + "*".join(parts)
        return "-" * written.startswith(" -") + written[3:] or "0"

    def atoms(self) -> set[str]:
        return {atom for monomial in self.terms for atom in monomial}

    def rational(self) -> Number | None:
        return None if any(self.terms) else self.terms.get((), 0)


def constant(value: Number) -> Polynomial:
    return Polynomial([((), value.numerator if value.denominator == 1 else value)])


def symbol(name: str) -> Polynomial:
    return Polynomial([((name,), 1)])


ZERO, ONE = constant(0), constant(1)
