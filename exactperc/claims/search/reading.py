"""The checker's reader, noting on the way what a proof is likely to need."""
from typing import Any, Iterable, Iterator

from ...checker.algebra import scalar
from ...checker.formulas import Formula
from ...checker.language import Reader
from ...checker.polynomials import Polynomial, constant

Combination = dict[str, Polynomial]  # of vector variables


def gram_name(a: str, b: str) -> str:
    return f"dot({min(a, b)}, {max(a, b)})"


def vector_text(vector: Combination) -> str:
    written = ""
    for name, factor in vector.items():
        if factor.terms:
            part = f"({factor})" if len(factor.terms) > 1 else str(factor)
            part = {"1": "", "-1": "-"}.get(part, f"{part}*") + name
            written += f" - {part[1:]}" if part.startswith("-") else f" + {part}"
    return "-" * written.startswith(" -") + written[3:] or "0"


def comparisons(formula: Formula) -> Iterator[Formula]:
    if formula.kind in ("and", "or"):
        for part in formula.parts:
            yield from comparisons(part)
    else:
        yield formula


class NotingReader(Reader):
    """Keeps each vector that enters an inner product, and each polynomial that is squared."""

    def __init__(self, basis: Iterable[str]) -> None:
        super().__init__(basis)
        self.vectors: dict[str, Combination] = {}
        self.pairs: dict[tuple[str, str], None] = {}
        self.squared: dict[str, Polynomial] = {}

    def dot(self, u: Any, v: Any) -> Polynomial:
        if type(u) is type(v) is dict:
            first, second = sorted([vector_text(u), vector_text(v)])
            self.vectors.update({vector_text(u): u, vector_text(v): v})
            self.pairs[first, second] = None
        return super().dot(u, v)

    def power(self, base: Any, exponent: Any) -> Polynomial:
        result = super().power(base, exponent)
        self.note_square(base)
        if (n := exponent.rational()) > 2 and n % 2 == 0:
            self.note_square(super().power(base, constant(n // 2)))
        return result

    def note_square(self, root: Any) -> None:
        if type(root) is dict:
            self.dot(root, root)
        elif len(scalar(root).terms) > 1:
            self.squared[str(root)] = root

    def definitions_for(self, formulas: Iterable[Formula]) -> list[Formula]:
        """The definitions of the atoms in these formulas, and of the atoms inside those."""
        found: dict[Formula, None] = {}
        atoms: set[str] = set()
        pending = list(formulas)
        while pending:
            atoms.update(*(c.polynomial.atoms() for f in pending for c in comparisons(f)))
            pending = [
                f for f, atom in self.definitions.items() if atom in atoms and f not in found
            ]
            found.update(dict.fromkeys(pending))
        return [formula for formula in self.definitions if formula in found]
