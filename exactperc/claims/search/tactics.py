"""Formulas worth establishing, or splitting on, when a case does not close as it stands."""
from typing import Iterator

from ...checker.algebra import Algebra
from ...checker.formulas import Formula, join, relation
from ...checker.polynomials import ZERO, Polynomial, symbol
from .cone import Cone
from .products import Products
from .reading import gram_name

MOST_TERMS = 60


def has_root(formula: Formula) -> bool:
    return "sqrt(" in formula.text


def implied_equations(cone: Cone) -> Iterator[Formula]:
    """What follows when a product is zero, when p ≥ 0 ≥ p, or when a vector has length 0."""
    for fact in cone.facts:
        if not fact.poly.is_ground and len(fact.poly) <= MOST_TERMS:
            if fact.kind == "==" and len(cone.atoms) < 16:
                parts = fact.poly.factor_list()[1]
                if len(parts) > 1 or parts[0][1] > 1:
                    yield join("or", *(relation(cone.polynomial(p), "==") for p, _ in parts))
            if fact.kind == ">=" and any(f.poly == -fact.poly for f in cone.facts):
                yield relation(cone.polynomial(fact.poly.monic()), "==")
    for a in cone.vectors:
        if not cone.gram[gram_name(a, a)]:
            names = [gram_name(a, b) for b in cone.vectors if cone.gram[gram_name(a, b)]]
            yield join("and", *(relation(symbol(name), "==") for name in names))


def doubtful_atoms(products: Products) -> list[Polynomial]:
    """Atoms that may be zero, or of either sign. A proof may need to multiply by one."""
    signs = products.signs
    present = {index for f in products.facts for m in f.poly for index, n in enumerate(m) if n}
    weak = [index for index in sorted(present) if index in signs and signs[index].kind != ">"]
    unknown = [index for index in sorted(present) if index not in signs]
    return [symbol(products.cone.atoms[index]) for index in weak + unknown]


def squared_out(p: Polynomial, roots: dict[str, Polynomial]) -> Polynomial:
    """p with every (√q)² written as q."""
    total = ZERO
    for monomial, factor in p.terms.items():
        odd = [atom for atom in roots if monomial.count(atom) % 2]
        rest = tuple(sorted([atom for atom in monomial if atom not in roots] + odd))
        term = Polynomial([(rest, factor)])
        for atom, radicand in roots.items():
            for _ in range(monomial.count(atom) // 2):
                term *= radicand
        total += term
    return total


def squarings(fact: Formula, algebra: Algebra) -> Iterator[tuple[Formula, Formula, Formula]]:
    """For ways to write the fact as A ≥ B with roots on one side: B ≥ 0, A ≥ 0 and A² ≥ B²."""
    p = fact.polynomial
    roots = {a: algebra.atoms[a][1] for a in sorted(p.atoms()) if a.startswith("sqrt(")}
    rooted = [(m, c) for m, c in p.terms.items() if any(m.count(atom) % 2 for atom in roots)]
    if rooted and 1 < len(p.terms) <= MOST_TERMS:
        negative = Polynomial((m, -c) for m, c in rooted if c < 0)
        for smaller in negative, Polynomial(rooted) - p, -Polynomial(rooted):
            larger = p + smaller
            if smaller.terms and larger.terms:
                difference = squared_out(larger * larger - smaller * smaller, roots)
                sides = algebra.compare(smaller, ">="), algebra.compare(larger, fact.kind)
                yield (*sides, algebra.compare(difference, fact.kind))
