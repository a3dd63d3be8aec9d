"""Which products of facts, and which squares, could take part in a sum that expands to zero.

The monomials of the facts are the seeds. A product joins if it has one of the monomials met so
far, and brings its own. Last, whatever has a monomial that nothing could cancel is dropped.
"""
from collections import Counter, defaultdict
from functools import lru_cache, reduce
from itertools import combinations_with_replacement, product
from math import comb, prod
from operator import le, sub
from typing import Iterable, Iterator, NamedTuple

from .cone import Cone, Exponents, Fact, Poly
from .reading import gram_name

MAX_PRODUCTS, MAX_COLUMNS, MAX_BLOCK = 1_500, 25_000, 40


class TooLarge(Exception):
    pass


class Column(NamedTuple):
    poly: Poly
    kind: str
    facts: tuple[Fact, ...]
    monomial: Exponents


class Block(NamedTuple):
    """`weight` times any square made of `basis`: monomials, each with a vector's name or ""."""

    weight: Column
    basis: list[tuple[Exponents, str]]


@lru_cache(2**14)
def divisors(monomial: Exponents) -> list[Exponents]:
    return list(product(*(range(n + 1) for n in monomial)))


class Products:
    """`helpers` are facts that always hold, such as squares. They are not seeds."""

    def __init__(self, cone: Cone, helpers: list[Fact]) -> None:
        self.cone, self.unit = cone, cone.ring.zero_monom
        self.signs: dict[int, Fact] = {}  # of single atoms
        self.facts: list[Fact] = []
        seen = set()
        for fact in sorted(cone.facts, key=lambda fact: fact.kind != ">"):
            if fact.kind != "==" and len(fact.poly) == 1 and sum(fact.poly.LM) == 1:
                if self.signs.setdefault(fact.poly.LM.index(1), fact).poly.LC * fact.poly.LC > 0:
                    continue
            if fact.kind == "==" or fact.poly not in seen:
                self.facts.append(fact)
                seen.add(fact.poly)
        self.helpers = list({f.poly: f for f in helpers if f.poly and f.poly not in seen}.values())
        self.lowest = max((self.degree(fact.poly) for fact in cone.facts), default=0)
        self.sign_of = lru_cache(None)(self._sign_of)

    def degree(self, poly: Poly) -> int:
        return max(map(self.cone.degree, poly), default=0)

    def _sign_of(self, monomial: Exponents) -> tuple[int, bool] | None:
        """A monomial's sign, if that is known, and whether it cannot be zero."""
        sign, strict = 1, True
        for index, power in enumerate(monomial):
            if power:
                known = self.signs.get(index)
                if power % 2 and not known:
                    return None
                sign *= -1 if power % 2 and known and known.poly.LC < 0 else 1
                strict = strict and known is not None and known.kind == ">"
        return sign, strict

    def column(self, base: Column, monomial: Exponents) -> Column | None:
        known = (1, False) if base.kind == "==" else self.sign_of(monomial)
        if known is None:
            return None
        poly = base.poly.mul_monom(monomial)
        kind = ">=" if base.kind == ">" and not known[1] else base.kind
        return Column(poly if known[0] > 0 else -poly, kind, base.facts, monomial)

    def fact(self, column: Column) -> Fact:
        """A positive multiple of the column, with the way it is made."""
        cone, parts = self.cone, list(column.facts)
        if column.kind == "==":
            return parts[0].plus(cone.ring.one.mul_monom(column.monomial) - 1, parts[0])
        rest = list(column.monomial)
        for index, known in self.signs.items():
            count = rest[index] if known.kind == ">" else rest[index] % 2
            parts, rest[index] = parts + [known] * count, rest[index] - count
        if any(rest):
            parts.append(cone.square(cone.ring.one.mul_monom(tuple(n // 2 for n in rest))))
        return reduce(Fact.times, parts, cone.one)

    def bases(self, most_factors: int, most_degree: int) -> Iterator[Column]:
        """Equations, and products of inequalities. At most one factor is a helper."""
        own = [(f, self.degree(f.poly)) for f in self.facts if f.kind != "=="]
        extras = [((f,), self.degree(f.poly)) for f in self.helpers]
        yield from (Column(f.poly, "==", (f,), self.unit) for f in self.facts if f.kind == "==")
        while most_factors > 2 and comb(len(own) + most_factors, most_factors) > MAX_PRODUCTS:
            most_factors -= 1
        for count in range(most_factors + 1):
            for chosen in combinations_with_replacement(own, count):
                self.cone.clock.left()
                for extra, degree in [((), 0), *extras * (count < min(most_factors, 2))]:
                    if degree + sum(d for _, d in chosen) <= most_degree:
                        facts = (*(f for f, _ in chosen), *extra)
                        poly = reduce(lambda p, f: p * f.poly, facts, self.cone.ring.one)
                        kind = ">" if all(f.kind == ">" for f in facts) else ">="
                        yield Column(poly, kind, facts, self.unit)

    def seeds(self, bases: list[Column], extra: int) -> set[Exponents]:
        """The facts' monomials; with `extra` degrees, also those of their multiples."""
        found = {m for fact in self.cone.facts for m in fact.poly} | {self.unit}
        if extra:
            gens = [gen.LM for gen in self.cone.ring.gens]
            times, used = self.cone.ring.monomial_mul, [any(row) for row in zip(*found)]
            signed = [gen for index, gen in enumerate(gens) if index in self.signs and used[index]]
            factors = [self.unit, *signed]
            factors += [times(a, b) for a in signed for b in signed] * (extra > 1)
            factors += [times(gen, gen) for gen, u in zip(gens, used) if u] * (extra > 1)
            own = {id(fact) for fact in self.facts}
            for base in bases:
                if all(id(fact) in own for fact in base.facts) and base.kind != "==":
                    room = self.lowest + extra - self.degree(base.poly)
                    fitting = [f for f in factors if self.cone.degree(f) <= room]
                    found.update(times(m, f) for f in fitting for m in base.poly)
        return found

    def matches(self, index: dict, monomials: Iterable[Exponents]) -> Iterator[tuple]:
        """Each entry of the index that divides one of the monomials, with the cofactor."""
        for monomial in sorted(monomials):
            self.cone.clock.left()
            few = prod(n + 1 for n in monomial) <= len(index)
            for divisor in divisors(monomial) if few else index:
                if divisor in index and (few or all(map(le, divisor, monomial))):
                    cofactor = tuple(map(sub, monomial, divisor))
                    yield from ((entry, cofactor) for entry in index[divisor])

    def columns(self, factors: int, extra: int, rounds: int) -> list[Column]:
        top = self.lowest + extra
        bases = list(self.bases(factors, top))
        degrees, index = [self.degree(base.poly) for base in bases], defaultdict(list)
        for number, base in enumerate(bases):
            for monomial in base.poly:
                index[monomial].append(number)
        found: dict[tuple, Column | None] = {
            (n, self.unit): b for n, b in enumerate(bases) if not b.poly
        }
        met = fresh = self.seeds(bases, extra)
        for turn in range(rounds + 1):  # the last round may bring no new monomial
            for number, cofactor in self.matches(index, fresh if turn < rounds else met):
                if (number, cofactor) not in found:
                    if degrees[number] + self.cone.degree(cofactor) <= top:
                        column = self.column(bases[number], cofactor)
                        if column and (turn < rounds or column.poly.keys() <= met):
                            found[number, cofactor] = column
                if len(found) > MAX_COLUMNS:
                    raise TooLarge
            fresh = {m for column in found.values() if column for m in column.poly} - met
            met = met | fresh
        return [column for column in found.values() if column]

    def entry(self, block: Block, first: tuple[Exponents, str], second: tuple) -> Poly:
        poly = block.weight.poly.mul_monom(self.cone.ring.monomial_mul(first[0], second[0]))
        return poly * self.cone.gram[gram_name(first[1], second[1])] if first[1] else poly

    def blocks(self, columns: list[Column]) -> list[Block]:
        """The squares whose diagonal terms lie among the columns' monomials, or their own."""
        met = {monomial for column in columns for monomial in column.poly}
        weights = [c for c in self.bases(1, 64) if c.kind != "==" and c.poly]
        weights = [c for c in weights if all(any(f is g for g in self.facts) for f in c.facts)]
        index = defaultdict(list)
        for number, weight in enumerate(weights):
            for name in "", *self.cone.vectors:
                poly = weight.poly * self.cone.gram[gram_name(name, name)] if name else weight.poly
                if poly:
                    index[poly.LM].append((number, name, poly))
        for turn in range(2):
            groups = defaultdict(list)
            for (number, name, poly), cofactor in self.matches(index, met):
                if self.sign_of(cofactor) and poly.mul_monom(cofactor).keys() <= met:
                    odd, half = tuple(n % 2 for n in cofactor), tuple(n // 2 for n in cofactor)
                    groups[number, odd, bool(name)].append((half, name))
            blocks = [
                Block(column, sorted(basis, key=lambda b: sum(b[0]))[:MAX_BLOCK])
                for (number, odd, is_vector), basis in groups.items()
                if (len(basis) > 1 or is_vector) and (column := self.column(weights[number], odd))
            ]
            for block in blocks * (turn == 0):
                if not block.weight.facts and not block.basis[0][1]:
                    met.update(
                        m for a in block.basis for b in block.basis for m in self.entry(block, a, b)
                    )
        return blocks

    def pruned(
        self, columns: list[Column], blocks: list[Block]
    ) -> tuple[list[Column], list[Block]]:
        while True:
            self.cone.clock.left()
            signed = [(column.poly, column.kind == "==") for column in columns]
            for block in blocks:
                pairs = combinations_with_replacement(block.basis, 2)
                signed += [(self.entry(block, a, b), a != b) for a, b in pairs]
            above, below, either = (Counter[Exponents]() for _ in range(3))
            for poly, is_free in signed:
                for monomial, factor in poly.items():
                    (either if is_free else above if factor > 0 else below)[monomial] += 1
            live = {m for m, n in either.items() if n > 1 or m in above or m in below}
            live |= above.keys() & below.keys()
            size = len(columns) + sum(len(block.basis) for block in blocks)
            columns = [column for column in columns if column.poly.keys() <= live]
            blocks = [
                block._replace(basis=basis)
                for block in blocks
                if (basis := [b for b in block.basis if self.entry(block, b, b).keys() <= live])
            ]
            if size == len(columns) + sum(len(block.basis) for block in blocks):
                return columns, blocks
