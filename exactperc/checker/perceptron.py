"""The definition of the perceptron: while a visited row is a mistake, θ += η·z."""
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import Iterator, NamedTuple, Sequence

from .errors import Rejected
from .numbers import Vector, dot, require_room, scaled, text
from .rows import Rows
from .rule import Convention, tie_is_mistake


class Update(NamedTuple):
    epoch: int
    indices: Sequence[int]  # one row, or all of a batch's mistakes
    scores: Sequence[Fraction]  # y(w·x + b) of each, before the update
    rates: Sequence[Fraction]


class Perceptron:
    """A run in progress. The dual form keeps every row's score current from the Gram matrix.

    Without a kernel both forms make the same decisions, so `gram` may ask for the dual's way.
    """

    def __init__(self, rows: Rows, rule: Convention, gram: bool = False) -> None:
        rule.require_fit(len(rows))
        self.rows, self.rule, self.count, self.position = rows, rule, 0, 0
        self.theta = rule.first_theta(rows.width)  # with a kernel, only its b has a meaning
        self.scores: Vector | None = None
        if gram or rule.form == "dual":
            self.scores = Vector.of([self.theta.dot(rows.z(i)) for i in range(len(rows))])
        self.step = lru_cache(2**22 // rows.width)(self._step)
        self.gram_row = lru_cache(2**22 // len(rows))(self._gram_row)

    def _step(self, index: int) -> Vector:
        """z, with its last entry at the bias's own rate."""
        *entries, last = self.rows[index]
        top, bottom = self.rule.bias_step.as_integer_ratio()
        return Vector([*scaled(entries, bottom), last * top * self.rule.bias], abs(last) * bottom)

    def _gram_row(self, index: int) -> Vector:
        """What a unit update on this row adds to each score: y·y′·(K(x, x′) + bias step)."""
        rule, (*own, last) = self.rule, self.rows[index]
        bias_step, entries = rule.bias * rule.bias_step, []
        for row in self.rows:
            base = Fraction(dot(own, row), last * row[-1]) + rule.offset
            require_room(max(abs(base.numerator), base.denominator).bit_length() * rule.degree)
            entries.append((base**rule.degree + bias_step) * (1 if last * row[-1] > 0 else -1))
        return Vector.of(entries)

    def score(self, index: int) -> tuple[int, int]:
        """y(w·x + b) as a numerator and a positive denominator."""
        if self.scores is not None:
            return self.scores.integers[index], self.scores.denominator
        row = self.rows[index]
        return dot(self.theta.integers, row), self.theta.denominator * abs(row[-1])

    def mistakes(self, indices: Sequence[int]) -> Iterator[int]:
        """Those of `indices` that are mistakes when their turn comes."""
        top, bottom = self.rule.threshold.as_integer_ratio()
        for index in indices:
            score, denominator = self.score(index)
            excess = score * bottom - top * denominator
            if excess < 0 or excess == 0 and tie_is_mistake(self.rule.tie, self.rows.label(index)):
                yield index

    def add(self, index: int, rate: Fraction) -> None:
        self.theta = self.theta.plus(rate, self.step(index))
        if self.scores is not None:
            self.scores = self.scores.plus(rate, self.gram_row(index))

    def update(self, epoch: int, indices: Sequence[int]) -> Update:
        self.count += 1
        scores = [Fraction(*self.score(index)) for index in indices]
        rates = [self.rule.rate_at(self.count, score == 0) for score in scores]
        for index, rate in zip(indices, rates):
            self.add(index, rate)
        self.position = self.rule.position_after(indices[-1], len(self.rows))
        return Update(epoch, indices, scores, rates)

    def updates(self) -> Iterator[Update]:
        """Make each update in turn, until an epoch has none or the picks run out."""
        for epoch, sweep in enumerate(self.rule.sweeps(len(self.rows)), start=1):
            before = self.count
            if self.rule.form != "batch":
                for index in self.mistakes(sweep):
                    yield self.update(epoch, [index])
                    while self.rule.order == "stay" and list(self.mistakes([index])):
                        yield self.update(epoch, [index])
                    if self.rule.order == "restart":
                        break
            elif batch := list(self.mistakes(sweep)):
                yield self.update(epoch, batch)
            if self.count == before and self.rule.order == "picks":
                score = text(Fraction(*self.score(sweep[0])))
                raise Rejected(
                    f"pick {epoch}, row {sweep[0] + 1}, is no mistake: y(w·x + b) = {score};"
                    " pick a misclassified row"
                )
            if self.count == before:
                return

    def separates(self) -> bool:
        return next(self.mistakes(range(len(self.rows))), None) is None

    def state(self) -> tuple[int, ...]:
        """The scan position and θ in lowest terms. A kernel's θ is known by its scores."""
        integers, denominator = self.rule.has_kernel and self.scores or self.theta
        common = gcd(denominator, *integers)
        return self.position, denominator // common, *(entry // common for entry in integers)
