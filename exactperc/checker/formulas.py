"""Formulas that compare polynomials with zero. Two with the same text are the same formula."""
from dataclasses import dataclass, field
from typing import Container

from .errors import BadInput
from .polynomials import ZERO, Polynomial

MAX_FORMULA = 200_000  # characters


@dataclass(frozen=True)
class Formula:
    """`polynomial` > 0, >= 0 or == 0; or the "and" or the "or" of `parts`."""

    text: str
    kind: str
    polynomial: Polynomial = field(default=ZERO, compare=False)
    parts: tuple["Formula", ...] = field(default=(), compare=False)

    def operands(self, kind: str) -> tuple["Formula", ...]:
        return self.parts if self.kind == kind else (self,)


TRUE, FALSE = Formula("True", "and"), Formula("False", "or")


def relation(polynomial: Polynomial, kind: str) -> Formula:
    return Formula(f"{polynomial} {kind} 0", kind, polynomial)


def join(kind: str, *formulas: Formula) -> Formula:
    parts = tuple(dict.fromkeys(part for formula in formulas for part in formula.operands(kind)))
    neutral, deciding = (TRUE, FALSE) if kind == "and" else (FALSE, TRUE)
    if deciding in parts or len(parts) < 2:
        return deciding if deciding in parts else (*parts, neutral)[0]
    if sum(len(part.text) for part in parts) > MAX_FORMULA:
        raise BadInput(f"it expands past the limit of {MAX_FORMULA:,} characters; split it")
    texts = (f"({part.text})" if part.parts else part.text for part in parts)
    return Formula(f" {kind} ".join(texts), kind, parts=parts)


def negation(formula: Formula) -> Formula:
    if formula.kind in ("and", "or"):
        return join("or" if formula.kind == "and" else "and", *map(negation, formula.parts))
    if formula.kind == "==":
        return join("or", relation(formula.polynomial, ">"), relation(-formula.polynomial, ">"))
    return relation(-formula.polynomial, ">" if formula.kind == ">=" else ">=")


def excluded(formula: Formula, facts: Container[Formula]) -> bool:
    """Whether the facts contradict the formula in so many words."""
    if all(part in facts for part in negation(formula).operands("and")):
        return True
    if formula.kind in ("and", "or"):
        return (any if formula.kind == "and" else all)(excluded(p, facts) for p in formula.parts)
    p = formula.polynomial
    return relation(-p, ">") in facts or formula.kind == "==" and relation(p, ">") in facts
