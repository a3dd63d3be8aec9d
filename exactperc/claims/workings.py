"""Accepted evidence spelled out for a reader. Every value is worked out by the checker's code."""
import ast
import re
from collections import Counter
from typing import Any, Iterator, NamedTuple

from ..checker.errors import BadInput
from ..checker.formulas import TRUE, Formula
from ..checker.instances import known_about
from ..checker.language import Reader, Scope, Truth, parse
from ..checker.polynomials import Polynomial
from ..checker.statements import Setting, Statement
from ..checker.theorems import Evidence, Proof, Step


class Branch(NamedTuple):
    """A step of a proof, with the branches that close the goals it leaves."""

    step: Step
    branches: list[Any]


class Worked(NamedTuple):
    role: str
    source: str
    values: str  # the source, with the sides of its comparisons evaluated
    holds: bool


def written(value: Any) -> str:
    return f"[{', '.join(map(written, value))}]" if type(value) is tuple else str(value)


class Workings:
    def __init__(self, statement: Statement, evidence: Evidence) -> None:
        known = known_about(statement.data, statement.runs, evidence.certificate)
        self.statement, self.evidence = statement, evidence
        self.setting = Setting(statement, Reader(statement.vectors), known)
        self.proof = Proof(Setting(statement, Reader(statement.vectors), known))

    def goals(self) -> Iterator[tuple[str, Formula, Branch]]:
        steps = iter(self.evidence.steps)

        def branch() -> Branch:
            step = next(steps)
            return Branch(step, [branch() for _ in ([step.use] if step.use else step.cases or ())])

        goals = self.setting.goals(self.evidence.verdict, self.evidence.invariants)
        return ((name, goal, branch()) for name, goal in goals.items())

    def factor(self, source: str) -> tuple[str, int, str]:
        """A factor of an accepted sum as a base, a power, and what its sign is."""
        if quoted := re.fullmatch(r"([^<>=]*) (>|>=|==) 0", source):
            return f"({quoted[1]})", 1, quoted[2]
        self.proof.reader.work, self.proof.reader.total = 0, True
        value = self.proof.read(root := source.removeprefix("square "))
        if type(value) is Formula:
            return f"({value.polynomial})", 1, value.kind
        norm = "norm" * (type(value) is not Polynomial)
        return (f"({source})", 1, ">") if root == source else (f"{norm}({root})", 2, ">=")

    def term(self, sources: tuple[str, ...]) -> tuple[str, str]:
        """A term of a sum, with each fact p ≥ 0 in it written as p; and what its sign is."""
        parts, kinds = [], {">"}
        for (base, power, kind), count in Counter(map(self.factor, sources)).items():
            parts.append(base + f"**{power * count}" * (power * count > 1))
            kinds.add(kind)
        return "*".join(parts) or "1", min(kinds, key=["==", ">=", ">"].index)

    def evaluated(self, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.BoolOp(operator, operands):
                parts = (f"({self.evaluated(part, scope)})" for part in operands)
                return f" {type(operator).__name__.lower()} ".join(parts)
            case ast.UnaryOp(ast.Not(), inner):
                return f"not ({self.evaluated(inner, scope)})"
            case ast.Call(ast.Name("implies" | "iff" as name), [p, q]):
                return f"{name}({self.evaluated(p, scope)}, {self.evaluated(q, scope)})"
        try:
            self.setting.reader.work = 0
            if isinstance(node, ast.Compare):
                sides = [node.left, *node.comparators]
                first, *rest = (ast.Name(self.evaluated(side, scope)) for side in sides)
                return ast.unparse(ast.Compare(first, node.ops, rest))
            value, defined = self.setting.reader.defined(node, scope)
        except BadInput:  # such as the final weights of a run that never ends
            return "undefined"
        if type(value) is Truth:
            return str(value.true == TRUE)
        return written(value) if defined == TRUE else "undefined"

    def worked(self, role: str, sources: tuple[str, ...], values: Scope) -> Iterator[Worked]:
        scope = self.setting.scope(values)
        for source in sources:
            shown, self.setting.reader.work = self.evaluated(parse(source), scope), 0
            yield Worked(role, source, shown, self.setting.holds([source], values).true == TRUE)

    def example(self) -> Iterator[Worked]:
        """The hypotheses, each step of a loop, and the conclusion, at the example."""
        setting, claim = self.setting, self.statement
        fixed, *picks = (
            setting.assign(p, setting.reader.scope({}, {}))[0] for p in self.evidence.example
        )
        yield from self.worked("hypothesis", claim.assume, fixed)
        state = setting.follow(fixed, [])[1]
        for number, picked in enumerate(picks, start=1):
            yield from self.worked(f"step {number}, guard", claim.guard, state | picked)
            state = setting.follow(fixed, picks[:number])[1]
            for name, source in claim.update.items():
                yield Worked(
                    f"step {number}, update", source, f"{name} == {written(state[name])}", True
                )
        yield from self.worked("conclusion", claim.show, state)
