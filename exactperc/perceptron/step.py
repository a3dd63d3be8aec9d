"""One update of a trace."""
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..checker.numbers import Vector, dot
from ..checker.perceptron import Update
from ..data.result import Shown, sympy_of

if TYPE_CHECKING:
    from .trace import Trace


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """`score` and `tie` are what the row showed before the update; the rest is the state after."""

    trace: "Trace"
    number: int
    update: Update
    theta_before: Vector
    theta: Vector
    kernel_scores: Vector | None
    alpha: tuple[Fraction, ...]

    @property
    def epoch(self) -> int:
        return self.update.epoch

    @property
    def rows(self) -> tuple[int, ...]:
        """The rows added, counting from 1: all the mistakes, in the batch form."""
        return tuple(index + 1 for index in self.update.indices)

    @property
    def row(self) -> int | None:
        return None if self.trace.rule.form == "batch" else self.rows[0]

    @property
    def score(self) -> Fraction:
        """y(w·x + b), summed over a batch."""
        return sum(self.update.scores, Fraction(0))

    @property
    def tie(self) -> bool:
        return 0 in self.update.scores

    @property
    def w(self) -> tuple[Fraction, ...] | None:
        return None if self.trace.rule.has_kernel else self.theta.fractions()[:-1]

    @property
    def b(self) -> Fraction:
        return Fraction(self.theta.integers[-1], self.theta.denominator)

    @cached_property
    def loss(self) -> Fraction:
        """L(w, b) = −Σ y(w·x + b) over the misclassified rows."""
        if self.kernel_scores is not None:
            scores, denominator = self.kernel_scores
            return Fraction(-sum(score for score in scores if score < 0), denominator)
        totals: dict[int, int] = {}
        for row in self.trace.data.rows:
            if (score := dot(self.theta.integers, row)) < 0:
                totals[abs(row[-1])] = totals.get(abs(row[-1]), 0) - score
        parts = (Fraction(total, q * self.theta.denominator) for q, total in totals.items())
        return sum(parts, Fraction(0))

    @property
    def tests(self) -> int | None:
        """How many rows the run has tested so far, in an order that is fixed."""
        rule, count = self.trace.rule, len(self.trace.data)
        if rule.form == "batch":
            return self.epoch * count
        if rule.order == "restart":
            return sum(self.trace.history.indices[: self.number]) + self.number
        if rule.order not in ("cyclic", "stay"):
            return None
        retests = self.number - 1 if rule.order == "stay" else 0
        return (self.epoch - 1) * count + self.rows[0] + retests

    def stored(self) -> dict[str, Any]:
        """The step's line in a saved trace."""
        names = ("rows",) if self.row is None else ("row", "score", "tie")
        return {name: getattr(self, name) for name in ("epoch", *names, "w", "b")}

    def to_sympy(self) -> dict[str, Any]:
        return sympy_of({**self.stored(), "alpha": self.alpha, "loss": self.loss})
