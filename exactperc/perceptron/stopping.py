"""The rules that end a run after an epoch that still had mistakes. They only cut a run short."""
from fractions import Fraction
from typing import Sequence

from .rule import Rule


class Stopper:
    """Is told the score of every mistake, and is asked at the end of every epoch."""

    def __init__(self, rule: Rule, count: int) -> None:
        self.rule, self.allowed = rule, rule.tol * count
        self.scores: list[Fraction] = []
        self.best: Fraction | None = None
        self.stalled = 0

    def record(self, scores: Sequence[Fraction]) -> None:
        self.scores += scores

    def stops(self) -> bool:
        scores, self.scores = self.scores, []
        if self.rule.stop == "errors":
            return len(scores) <= self.allowed
        if self.rule.stop != "plateau":
            return False
        loss = len(scores) * self.rule.threshold - sum(scores, Fraction(0))
        improved = self.best is None or loss <= self.best - self.allowed
        self.stalled = 0 if improved else self.stalled + 1
        self.best = loss if self.best is None else min(self.best, loss)
        return self.stalled >= self.rule.patience

    def last_pass(self, clean: int, limit: int) -> int:
        """The epoch that ends a run whose first clean pass is epoch `clean`."""
        if self.rule.stop == "epochs":
            return limit
        if self.rule.stop != "plateau" or self.stops():
            return clean
        # The loss stays at 0 from here, which is an improvement only if none is asked for.
        return min(limit, clean + self.rule.patience - self.stalled) if self.allowed else limit
