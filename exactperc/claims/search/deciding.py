"""The order of the searches for one claim."""
import ast
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Iterator

import numpy as np

from ...checker.errors import BadInput, Rejected, Undecided
from ...checker.files import document
from ...checker.instances import known_about
from ...checker.language import Reader, parse, truth
from ...checker.statements import Setting, Statement
from ...checker.theorems import Evidence, Step
from ..files import Claim
from ..notation import standard
from .branching import Prover
from .clock import Clock, OutOfTime
from .examples import Example, Examples
from .lemmas import Lemmas
from .reading import NotingReader

if TYPE_CHECKING:
    from ..proving import Theorems

TRANSCENDENTAL = re.compile(r"\b(exp|log|log2|ln|sin|cos|tan|tanh)\(")
TURNS = 40  # of looking for examples from new starts


def wording(statement: Statement) -> str:
    tables = statement.let, statement.start, statement.update
    values = [value for table in tables for value in table.values()]
    return " ".join([*statement.show, *statement.assume, *statement.guard, *values])


def require_algebraic(statement: Statement) -> None:
    """Such a claim is no mistake, so it does not stop the others in its file."""
    for name in TRANSCENDENTAL.findall(wording(statement)):
        if not any(head.startswith(f"{name}(") for head in statement.let):
            raise Undecided(f"{name} is outside the logic; let a scalar stand for its value")


def certificate_for(statement: Statement) -> dict[str, Any] | None:
    """The margin or the conflict of the data, if the statement speaks of either."""
    if statement.data is None or not re.search("separable|gamma_squared", wording(statement)):
        return None
    from ...data.dataset import Dataset
    from ...geometry.margin import margin

    rows = range(len(statement.data))
    data = Dataset([*map(statement.data.point, rows)], [*map(statement.data.label, rows)])
    stored = document(margin(data).certificate)
    return {key: stored[key] for key in stored if key not in ("format", "version", "data")}


class Search:
    def __init__(self, claim: Claim, theorems: "Theorems") -> None:
        self.statement, self.hints, self.theorems = claim.statement, claim.hints, theorems
        self.certificate = certificate_for(self.statement)
        self.known = known_about(self.statement.data, self.statement.runs, self.certificate)
        self.setting(Reader).goals("proved", self.hints.invariants)  # reports any mistake
        self.examples = Examples(self.statement, self.known, self.hints.example)

    def setting(self, kind: type[Reader]) -> Setting:
        return Setting(self.statement, kind(self.statement.vectors), self.known)

    def evidence(self, verdict: Any, example: Example = ({},), **parts: Any) -> Evidence:
        return Evidence(verdict, example, certificate=self.certificate, **parts)

    def uses(self) -> Iterator[Step]:
        for hint in self.hints.use:
            theorem, _, arguments = hint.partition("(")
            source = standard(f"f({arguments or ')'}")
            if not isinstance(call := parse(source), ast.Call):
                raise BadInput(f"write the hint {hint!r:.60} as id(value, value)")
            at = tuple(ast.get_source_segment(source, part) or "" for part in call.args)
            yield Step(use=self.theorems.name_of(theorem.strip()), at=at)

    def steps(self, verdict: str, invariants: tuple[str, ...], clock: Clock) -> tuple | None:
        setting, hints = self.setting(NotingReader), self.hints
        found: list[Step] = []
        reader: Any = setting.reader
        goals = setting.goals(verdict, invariants)
        scope = setting.scope(setting.variables(self.statement.vectors + self.statement.scalars))
        prover, reader.total = Prover(Lemmas(reader, scope, self.theorems), clock), True
        for source in hints.squares:
            reader.note_square(reader.read(source, scope))
        cases, steps = (
            [truth(reader.read(s, scope)).true for s in h] for h in (hints.cases, hints.steps)
        )
        try:
            uses = [use for use in self.uses() if prover.lemmas.instance(use)]
        except Rejected as reason:
            raise Undecided(f"a hint cannot be used, since {reason}") from None
        for goal in goals.values():
            with suppress(OutOfTime, BadInput, RecursionError):
                if (proof := prover.prove(goal, uses, cases, steps)) is not None:
                    found += proof
                    continue
            return None
        return tuple(found)

    def invariants(self) -> list[tuple[str, ...]]:
        """Without a hint: the conclusion itself, and then with counters that are not negative."""
        claim = self.statement
        if self.hints.invariants or not claim.start:
            return [self.hints.invariants]
        signs = tuple(f"{name} >= 0" for name in claim.start if name in claim.scalars)
        return list(dict.fromkeys([claim.show, claim.show + signs]))

    def proof(self, clock: Clock) -> dict[str, Any] | None:
        for invariants in self.invariants():
            if steps := self.steps("proved", invariants, clock.share(0.7)):
                return {"invariants": invariants, "steps": steps}
        return None

    def refutation(self, clock: Clock, turn: int) -> Example | None:
        """A counterexample. A point where the conclusion has no meaning leaves it undecided."""
        if example := self.examples.find("false", clock, turn):
            return example
        if example := self.examples.find("undefined", clock, turn):
            values = ", ".join(f"{k} = {v}" for point in example for k, v in point.items())
            raise Undecided(
                "the conclusion divides by zero or takes the root of a negative number"
                f"{f' at {values}' * bool(values)}; add a hypothesis that rules this out"
            )
        return None

    def run(self, clock: Clock) -> Evidence:
        instance = proof = None
        with suppress(OutOfTime):
            for turn in range(TURNS):
                with suppress(OutOfTime):
                    if not proof and (example := self.refutation(clock.share(0.3), turn)):
                        return self.evidence("refuted", example)
                with suppress(OutOfTime):
                    instance = instance or self.examples.find("anything", clock.share(0.3), turn)
                if turn == 0:
                    if not instance and (steps := self.steps("vacuous", (), clock.share(0.4))):
                        return self.evidence("vacuous", steps=steps)
                    proof = self.proof(clock)
                if proof and instance:
                    return self.evidence("proved", instance, **proof)
        if proof:
            raise Undecided(
                "the conclusion follows, but no values were found that satisfy the hypotheses, so"
                " it may be vacuous; give some in hints.example"
            )
        cure = "hints.invariants" if self.statement.start else "hints"
        raise Undecided(f"no proof or counterexample was found; give {cure}, or more --seconds")


def evidence_for(claim: Claim, theorems: "Theorems", seconds: float) -> Evidence:
    """What the checker should accept about the claim. Raises Undecided if nothing is found."""
    require_algebraic(claim.statement)
    with np.errstate(all="ignore"):
        return Search(claim, theorems).run(Clock(seconds))
