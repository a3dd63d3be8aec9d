"""The slips that people make, each as the least change to the perceptron that commits it."""
from fractions import Fraction
from math import inf
from typing import Sequence

from ..checker.numbers import Vector
from ..checker.perceptron import Update
from ..checker.rule import Tie, tie_is_mistake
from .model import Start
from .walk import Walk


class StrictMargin(Walk):
    """No slip: with a positive threshold, a score that equals it may well pass."""

    def is_wrong(self, index: int) -> bool:
        return Fraction(*self.score(index)) < self.rule.threshold


class FirstPointStart(Walk):
    """No slip: any start will do."""

    def start(self) -> Start:
        return Start((*self.case.X[0], Fraction(0)))


class FirstRowStart(Walk):
    def start(self) -> Start:
        return Start(self.rows.z(0, bias=False).fractions())


class TieIgnored(StrictMargin):
    fault = "a tie never updates"
    advice = "A score of exactly 0 passes for both labels; test y(w·x + b) <= 0, not < 0."


class SignReversed(Walk):
    fault = "the update has the wrong sign"
    advice = "It moves away from the misclassified row; add rate·y·x, do not subtract it."

    def add(self, index: int, rate: Fraction) -> None:
        super().add(index, -rate)


class BiasSignReversed(Walk):
    fault = "the bias is updated with the wrong sign"
    advice = "It subtracts rate·y from b; add it."

    def _step(self, index: int) -> Vector:
        (*w, b), denominator = super()._step(index)
        return Vector([*w, -b], denominator)


class BiasPerFeature(Walk):
    fault = "the bias is updated once per feature"
    advice = "Move the update of b out of the loop over the features."

    def _step(self, index: int) -> Vector:
        (*w, b), denominator = super()._step(index)
        return Vector([*w, b * len(w)], denominator)


class ZeroOneAssumed(Walk):
    fault = "0/1 labels are assumed, so −1 acts as −3"
    advice = "It takes 2y − 1 of labels that are already ±1; or give --labels 0/1."

    def add(self, index: int, rate: Fraction) -> None:
        super().add(index, rate * (1 if self.case.y[index] > 0 else 3))


class EveryAlphaRaised(Walk):
    fault = "every α is raised on a mistake"
    advice = "Raise only the misclassified row's α."

    def add(self, index: int, rate: Fraction) -> None:
        for other in range(len(self.rows)):
            super().add(other, rate)


class EveryAlphaButOneBias(EveryAlphaRaised):
    def add(self, index: int, rate: Fraction) -> None:
        super().add(index, rate)
        excess = sum(self.case.y) - self.case.y[index]
        self.theta = self.theta.plus(-rate * excess, Vector([0] * self.case.features + [1], 1))


class FirstRowSkipped(Walk):
    fault = "the first row is skipped"
    advice = "The loop over the rows must begin at the first."

    def visited(self, sweep: Sequence[int]) -> Sequence[int]:
        return sweep[1:]


class LastRowSkipped(Walk):
    fault = "the last row is skipped"
    advice = "The loop over the rows must reach the last."

    def visited(self, sweep: Sequence[int]) -> Sequence[int]:
        return sweep[:-1]


class LastRowDecides(Walk):
    fault = "the last row alone decides when to stop"
    advice = "The flag for a clean pass is overwritten at each row; any mistake must clear it."

    def stops(self) -> bool:
        return super().stops() or len(self.rows) - 1 not in self.latest.indices


class StopsOnSigns(Walk):
    fault = "it stops on predicted signs, leaving a point on the line"
    advice = "It updates on a score of 0 but stops on one too; use the same test for both."
    passes: Sequence[Tie] = ("positive",)

    def looks_right(self) -> bool:
        return all(
            (score := self.score(index)[0]) > 0
            or (score == 0 and not all(tie_is_mistake(tie, label) for tie in self.passes))
            for index, label in enumerate(self.case.y)
        )

    def stops(self) -> bool:
        return super().stops() or self.looks_right()


class StopsOnSignsAtOnce(StopsOnSigns):
    def is_done(self) -> bool:
        return super().is_done() or self.looks_right()


class LimitIgnored(Walk):
    fault = "the epoch limit is ignored"
    advice = "It goes on past the number of epochs that it was given."

    def obeyed(self, limit: float) -> float:
        return inf


class OneEpochShort(Walk):
    fault = "it runs one epoch too few"
    advice = "Check the ends of the loop over the epochs."

    def obeyed(self, limit: float) -> float:
        return limit - 1


class OneEpochOver(OneEpochShort):
    fault = "it runs one epoch too many"

    def obeyed(self, limit: float) -> float:
        return limit + 1


class MeanOfMistakes(Walk):
    """No slip in a batch: the step is divided by the number of mistakes, or of rows."""

    def update(self, epoch: int, indices: Sequence[int]) -> Update:
        self.share = self.divisor(indices)
        return super().update(epoch, indices)

    def divisor(self, indices: Sequence[int]) -> int:
        return len(indices)

    def add(self, index: int, rate: Fraction) -> None:
        super().add(index, rate / self.share)


class MeanOfRows(MeanOfMistakes):
    def divisor(self, indices: Sequence[int]) -> int:
        return len(self.rows)


STEP_SLIPS = [
    SignReversed,
    BiasSignReversed,
    BiasPerFeature,
    ZeroOneAssumed,
    EveryAlphaRaised,
    EveryAlphaButOneBias,
    FirstRowSkipped,
    LastRowSkipped,
    LastRowDecides,
]
LIMIT_SLIPS = [LimitIgnored, OneEpochShort, OneEpochOver]
SIGN_SLIPS = [
    type(slip.__name__, (slip,), {"passes": passes})
    for slip in (StopsOnSigns, StopsOnSignsAtOnce)
    for passes in (["positive"], ["negative"], ["positive", "negative"])
]
