"""The facts of one case as SymPy polynomials, with equations used to eliminate atoms.

Each derived fact remembers how it is made of the given ones, so that a combination of derived
facts can be written out as a sum for the checker.
"""
from fractions import Fraction
from typing import Any, Iterable, NamedTuple, Sequence

from sympy import QQ
from sympy.polys.rings import PolyRing

from ...checker.formulas import Formula
from ...checker.polynomials import Polynomial
from .clock import Clock
from .reading import Combination, gram_name, vector_text

Poly = Any  # an element of a SymPy ring
Exponents = tuple[int, ...]
MAX_TERMS = 2_000


class Fact(NamedTuple):
    """poly = product + Σ multiplier·equation, where `product` is that of `factors`."""

    poly: Poly
    kind: str
    product: Poly
    factors: tuple[Formula | str, ...]  # given inequalities, and the texts of squares
    multipliers: dict[Formula, Poly]

    def times(self, other: "Fact") -> "Fact":
        kinds = {self.kind, other.kind}
        multipliers = {equation: m * other.poly for equation, m in self.multipliers.items()}
        for equation, m in other.multipliers.items():
            multipliers[equation] = multipliers.get(equation, 0) + self.product * m
        kind = "==" if "==" in kinds else ">=" if ">=" in kinds else ">"
        product, factors = self.product * other.product, self.factors + other.factors
        return Fact(self.poly * other.poly, kind, product, factors, multipliers)

    def plus(self, multiple: Poly, equation: "Fact") -> "Fact":
        multipliers = dict(self.multipliers)
        for given, m in equation.multipliers.items():
            multipliers[given] = multipliers.get(given, 0) + multiple * m
        return self._replace(poly=self.poly + multiple * equation.poly, multipliers=multipliers)


def leading(poly: Poly, index: int) -> tuple[int, Poly]:
    """The degree in one atom, and the coefficient of that power."""
    top = max((m[index] for m in poly), default=0)
    terms = {m[:index] + (0,) + m[index + 1 :]: c for m, c in poly.items() if m[index] == top}
    return top, poly.ring.from_dict(terms)


class Cone:
    def __init__(self, given: Sequence[Formula], basis: Sequence[str], clock: Clock) -> None:
        atoms = {atom for formula in given for atom in formula.polynomial.atoms()}
        self.vectors = [a for a in basis if any(gram_name(a, b) in atoms for b in basis)]
        inner = sorted({gram_name(a, b) for a in self.vectors for b in self.vectors})
        self.atoms = sorted(atoms - set(inner), key=lambda atom: (-len(atom), atom)) + inner
        self.index = {atom: number for number, atom in enumerate(self.atoms)}
        self.weights = [2 if atom in inner else 1 for atom in self.atoms] or [1]
        self.ring: Any = PolyRing([f"x{n}" for n in range(len(self.weights))], QQ)
        self.clock = clock
        self.one = Fact(self.ring.one, ">", self.ring.one, (), {})
        self.rules: list[tuple[int, Fact, Fact]] = []  # atom, equation, its coefficient there
        self.gram = {name: self.ring.gens[self.index[name]] for name in inner}
        self.facts = [self.given(formula) for formula in given]
        self.facts += [self.square({name: self.ring.one}) for name in self.vectors]
        while rule := self.next_rule():
            self.rules.append(rule)
            self.facts = [self.rewritten(fact, *rule) for fact in self.facts]
            entries = {name: self.one._replace(poly=poly) for name, poly in self.gram.items()}
            self.gram = {name: self.rewritten(f, *rule).poly for name, f in entries.items()}
        self.facts = [fact for fact in self.facts if fact.poly or fact.kind == ">"]

    def poly(self, p: Polynomial) -> Poly:
        return self.ring.from_dict(
            {
                tuple(map(monomial.count, self.atoms or [""])): QQ(*factor.as_integer_ratio())
                for monomial, factor in p.terms.items()
            }
        )

    def polynomial(self, poly: Poly) -> Polynomial:
        return Polynomial(
            (
                tuple(sorted(atom for atom, n in zip(self.atoms, m) for _ in range(n))),
                Fraction(int(c.numerator), int(c.denominator)),
            )
            for m, c in poly.items()
        )

    def knows(self, polynomials: Iterable[Polynomial]) -> bool:
        return all(p.atoms() <= self.index.keys() for p in polynomials)

    def degree(self, monomial: Exponents) -> int:
        return sum(map(int.__mul__, monomial, self.weights))

    def given(self, formula: Formula) -> Fact:
        poly = self.poly(formula.polynomial)
        if formula.kind == "==":
            return Fact(poly, "==", self.ring.zero, (), {formula: self.ring.one})
        return self.reduced(Fact(poly, formula.kind, poly, (formula,), {}))

    def square(self, root: Any) -> Fact:
        """The square of a polynomial, or of a combination of the vectors."""
        if type(root) is dict:
            entry = {name: self.ring.gens[self.index[name]] for name in self.gram}
            poly = sum(root[a] * root[b] * entry[gram_name(a, b)] for a in root for b in root)
            vector: Combination = {name: self.polynomial(part) for name, part in root.items()}
            written = vector_text(vector)
        else:
            poly, written = root * root, str(self.polynomial(root))
        return self.reduced(Fact(poly, ">=", poly, (f"square {written}",), {}))

    def reduced(self, fact: Fact) -> Fact:
        for rule in self.rules:
            fact = self.rewritten(fact, *rule)
        return fact

    def rewritten(self, fact: Fact, index: int, equation: Fact, coefficient: Fact) -> Fact:
        """The fact without an atom, multiplied by the equation's positive coefficient as needed."""
        while any(m[index] for m in fact.poly) and len(fact.poly) < MAX_TERMS:
            self.clock.left()
            (power, lead), atom = leading(fact.poly, index), self.ring.gens[index]
            quotient, rest = divmod(lead, coefficient.poly)
            if rest:
                fact, quotient = fact.times(coefficient), lead
            fact = fact.plus(-quotient * atom ** (power - 1), equation)
        return fact

    def positive_part(self, poly: Poly) -> Fact | None:
        """A product of strict facts of which `poly` is a constant multiple."""
        found = self.one
        for fact in self.facts:
            while fact.kind == ">" and not fact.poly.is_ground and not poly % fact.poly:
                poly, found = poly.quo(fact.poly), found.times(fact)
        return found if poly.is_ground else None

    def next_rule(self) -> tuple[int, Fact, Fact] | None:
        """An equation that is linear in some atom, with a coefficient of known sign."""
        options = []
        for equation in (fact for fact in self.facts if fact.kind == "=="):
            for index in (n for n, power in enumerate(equation.poly.degrees()) if power == 1):
                weight, lead = self.weights[index], leading(equation.poly, index)[1]
                if lead.is_ground or not any(m[index] for p in self.gram.values() for m in p):
                    if coefficient := self.positive_part(lead):
                        scale = self.ring(coefficient.poly.LC / lead.LC)
                        scaled = equation.plus(scale - 1, equation)
                        cost = weight, len(lead) - lead.is_ground, len(equation.poly), index
                        options.append((cost, (index, scaled, coefficient)))
        return min(options, key=lambda option: option[0])[1] if options else None
