"""Facts that always hold, offered to every case: standard theorems, and the statement's squares."""
from itertools import combinations
from typing import TYPE_CHECKING, Iterator

from ...checker.formulas import Formula
from ...checker.language import Scope
from ...checker.theorems import Step
from ..catalogue import PREFIX
from .cone import Cone, Fact
from .reading import NotingReader

if TYPE_CHECKING:
    from ..proving import Theorems

MOST_PAIRS, MOST_VECTORS = 24, 5


class Lemmas:
    def __init__(self, reader: NotingReader, scope: Scope, theorems: "Theorems") -> None:
        self.reader, self.scope, self.theorems = reader, scope, theorems
        self.steps: dict[Formula, Step] = {}  # the step that gives each standard fact
        self.instances: dict[Step, Formula] = {}

    def instance(self, step: Step) -> Formula:
        if step not in self.instances:
            reader = self.reader
            reader.work, noted = 0, (dict(reader.vectors), dict(reader.pairs), dict(reader.squared))
            self.instances[step] = self.theorems.instance(step, reader, self.scope)
            reader.vectors, reader.pairs, reader.squared = noted
        return self.instances[step]

    def vectors(self, cone: Cone) -> list[str]:
        """Those of the statement's vectors that can be written with the atoms of this case."""
        return [
            name
            for name, parts in self.reader.vectors.items()
            if parts.keys() <= set(cone.vectors) and cone.knows(parts.values()) and name != "0"
        ]

    def wanted(self, cone: Cone) -> Iterator[tuple[str, tuple[str, ...]]]:
        vectors = list(dict.fromkeys(cone.vectors + self.vectors(cone)))
        written = [pair for pair in self.reader.pairs if {*pair} <= {*vectors}]
        pairs = [*combinations(cone.vectors, 2), *written, *combinations(vectors, 2)]
        chosen = list(dict.fromkeys((min(p), max(p)) for p in pairs if p[0] != p[1]))[:MOST_PAIRS]
        yield from (("cauchy-schwarz", pair) for pair in chosen)
        if any(atom.startswith("sqrt") for atom in cone.atoms):
            yield from (("cauchy-schwarz-norms", pair) for pair in chosen)
        if len(cone.vectors) <= MOST_VECTORS:
            for size in 3, 4:
                yield from (
                    (f"gram-determinant-{size}", c) for c in combinations(cone.vectors, size)
                )
            for (a, b), (c, d) in list(combinations(written, 2))[: 2 * MOST_PAIRS]:
                if a != b and c != d and len({a, b, c, d}) == 4:
                    yield from (("mixed-products", order) for order in [(a, b, c, d), (a, b, d, c)])

    def helpers(self, cone: Cone) -> list[Fact]:
        found = []
        for theorem, arguments in self.wanted(cone):
            cone.clock.left()
            if (name := self.theorems.name_of(PREFIX + theorem)) in self.theorems.accepted:
                step = Step(use=name, at=arguments)
                for formula in self.instance(step).operands("and"):
                    if formula.kind == ">=" and cone.knows([formula.polynomial]):
                        self.steps.setdefault(formula, step)
                        found.append(cone.given(formula))
        for parts in map(self.reader.vectors.__getitem__, self.vectors(cone)):
            if len(parts) > 1:
                found.append(cone.square({name: cone.poly(p) for name, p in parts.items()}))
        squared = [p for p in self.reader.squared.values() if cone.knows([p])]
        return found + [cone.square(cone.poly(p)) for p in squared]
