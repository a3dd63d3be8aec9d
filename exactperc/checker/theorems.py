"""The verdict on a claim.

A proof is a list of steps, each acting on the first open goal: a set of facts that must be shown
to be impossible. `use` adds an instance of an accepted theorem, and `cases` splits the goal. `sum`
closes it: terms that cannot be negative, one of them positive, which add up to zero.
"""
from dataclasses import dataclass
from functools import reduce
from typing import Any, Iterable, Literal, NamedTuple

from .algebra import scalar
from .errors import Rejected, require
from .formulas import TRUE, Formula, excluded, join, negation
from .instances import known_about
from .language import Reader, Scope, Truth
from .polynomials import ONE, ZERO, Polynomial
from .records import Record
from .statements import Setting, Statement


@dataclass(frozen=True, repr=False)
class Step(Record):
    use: str | None = None
    at: tuple[str, ...] = ()  # the theorem's vectors and then its scalars
    cases: tuple[str, ...] | None = None
    sum: tuple[tuple[str, ...], ...] | None = None  # each term as its factors


@dataclass(frozen=True, repr=False)
class Evidence(Record):
    verdict: Literal["proved", "refuted", "vacuous"]
    example: tuple[dict, ...] = ({},)  # the parameters' values, then those picked at each step
    invariants: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    certificate: dict | None = None


class Accepted(NamedTuple):
    statement: Statement
    verdict: str
    scope: str
    assumes: tuple[str, ...]


class Proof:
    """Reads the texts in a proof's steps. A formula that is quoted needs no second reading."""

    def __init__(self, setting: Setting) -> None:
        claim, self.reader = setting.statement, setting.reader
        self.scope = setting.scope(setting.variables(claim.vectors + claim.scalars))
        self.quoted: dict[str, Any] = {}

    def note(self, formulas: Iterable[Formula]) -> None:
        for formula in formulas:
            if formula.text not in self.quoted:
                self.quoted[formula.text] = formula
                self.note(formula.parts)

    def read(self, source: str) -> Any:
        if source not in self.quoted:
            value = self.reader.read(source, self.scope)
            self.quoted[source] = value.true if type(value) is Truth else value
        return self.quoted[source]

    def factor(self, source: str, facts: set[Formula]) -> tuple[Polynomial, str]:
        """A fact, a square or a multiplier, with what is known of its sign."""
        if source.startswith("square "):
            root = self.read(source.removeprefix("square "))
            square = self.reader.times if type(root) is Polynomial else self.reader.dot
            return square(root, root), ">="
        if type(value := self.read(source)) is Formula:
            require(value in facts and value.kind in (">", ">=", "=="), f"{source} is not a fact")
            return value.polynomial, value.kind
        return value, ">" if (scalar(value).rational() or 0) > 0 else "unknown"

    def term(self, sources: tuple[str, ...], facts: set[Formula]) -> tuple[Polynomial, str]:
        """A product of facts, squares and positive numbers; or of an equation and anything."""
        factors = [self.factor(source, facts) for source in sources]
        kinds = {kind for _, kind in factors}
        require("==" in kinds or "unknown" not in kinds, f"{sources} may be negative")
        product = reduce(self.reader.times, (factor for factor, _ in factors), ONE)
        return product, "==" if "==" in kinds else ">=" if ">=" in kinds else ">"

    def verify_sum(self, sources: tuple[tuple[str, ...], ...], facts: set[Formula]) -> None:
        terms = [self.term(factors, facts) for factors in sources]
        total = reduce(self.reader.add, (product for product, _ in terms), ZERO)
        require(any(kind == ">" for _, kind in terms), "no term of the sum is strictly positive")
        require(not total.terms, f"the sum expands to {total!s:.200}, not to 0")

    def verify_cases(self, sources: tuple[str, ...], facts: set[Formula]) -> list[Formula]:
        """The cases are those still possible of a known "or", or a formula and its negation."""
        cases = [*map(self.read, sources)]
        require(all(type(case) is Formula for case in cases), "each case must be a statement")
        options = (f.parts for f in facts if f.kind == "or" and set(cases) <= set(f.parts))
        covered = any(all(p in cases or excluded(p, facts) for p in parts) for parts in options)
        require(covered or any(negation(case) in cases for case in cases), "the cases leave a gap")
        return cases


def verify_example(setting: Setting, example: tuple[dict, ...]) -> Scope:
    """The state that the example reaches, within the hypotheses, by exact evaluation."""
    claim, points = setting.statement, []
    require(len(example) == 1 or len(example) > 1 and bool(claim.start), "give one example")
    for number, sources in enumerate(example):
        wanted = sorted(claim.pick if number else claim.parameters)
        require(set(sources) == set(wanted), f"the example must give exactly {wanted}")
        require({*map(type, sources.values())} <= {str}, "an example's values must be text")
        values, defined = setting.assign(sources, setting.reader.scope({}, {}))
        require(defined == TRUE, "the example has an undefined value")
        points.append(values)
    allowed, state = setting.follow(points[0], points[1:])
    require(allowed == TRUE, "the example does not satisfy the hypotheses")
    return state


class Library:
    """Only what has been accepted can be used, so no argument goes round in a circle."""

    def __init__(self) -> None:
        self.accepted: dict[str, Accepted] = {}

    def instance(self, step: Step, reader: Reader, scope: Scope) -> Formula:
        """A theorem at the given values. It is read in a scope of its own, so none is captured."""
        found = self.accepted.get(step.use or "")
        if found is None or found.verdict != "proved":
            raise Rejected(f"{step.use} has not been proved before this claim")
        lemma, names = Setting(found.statement, reader, {}), found.statement.parameters
        claim = lemma.statement
        require(not claim.start and claim.data is None, f"{step.use} is about a loop or data")
        require(len(step.at) == len(names), f"{step.use} needs values for {', '.join(names)}")
        reader.total = False
        values, _ = lemma.assign(dict(zip(names, step.at)), scope)
        assumed, shown = (lemma.holds(part, values).true for part in (claim.assume, claim.show))
        return join("or", negation(assumed), shown)

    def verify_steps(self, setting: Setting, evidence: Evidence) -> None:
        proof, reader = Proof(setting), setting.reader
        goals = setting.goals(evidence.verdict, evidence.invariants).values()
        pending = [set(goal.operands("and")) for goal in goals]
        for number, step in enumerate(evidence.steps, start=1):
            reader.work, reader.total = 0, True
            try:
                require([step.use, step.cases, step.sum].count(None) == 2, "it must do one thing")
                require(bool(pending), "no goal is left")
                facts, added = pending.pop(0).union(reader.definitions), []
                proof.note(facts)
                if step.sum is not None:
                    proof.verify_sum(step.sum, facts)
                elif step.cases is not None:
                    added = proof.verify_cases(step.cases, facts)
                else:
                    added = [self.instance(step, reader, proof.scope)]
                pending[:0] = [facts.union(formula.operands("and")) for formula in added]
            except (Rejected, RecursionError) as reason:
                raise Rejected(f"step {number}: {reason}") from None
        require(not pending, f"the proof ends with {len(pending)} of its goals open")

    def accept(self, name: str, claim: Statement, evidence: Evidence) -> Accepted:
        """A theorem needs a proof, and an example to show that its hypotheses can be met."""
        require(name not in self.accepted, f"{name} is already taken")
        known = known_about(claim.data, claim.runs, evidence.certificate)
        general, concrete = (Setting(claim, Reader(claim.vectors), known) for _ in range(2))
        inductive = evidence.verdict == "proved" and bool(claim.start)
        require(inductive or not evidence.invariants, "only the proof of a loop has invariants")
        require(not inductive or len(evidence.example) > 1, "the example must take a step")
        if evidence.verdict != "proved":
            general.goals("proved", ())  # the statement must make sense in every dimension
        if evidence.verdict != "vacuous":
            state = verify_example(concrete, evidence.example)
        if evidence.verdict == "refuted":
            false = concrete.holds(claim.show, state).false
            require(false == TRUE, "the conclusion is not false at the counterexample")
            require(not evidence.steps, "a counterexample takes no steps of proof")
        else:
            self.verify_steps(general, evidence)
        used: list[Any] = [self.accepted[step.use].assumes for step in evidence.steps if step.use]
        assumes = tuple(dict.fromkeys(sum(used, claim.granted)))
        scope = "general" if claim.data is None and claim.vectors + claim.scalars else "instance"
        self.accepted[name] = Accepted(claim, evidence.verdict, scope, assumes)
        return self.accepted[name]
