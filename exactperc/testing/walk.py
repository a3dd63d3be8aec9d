"""The checker's perceptron, watched for the decisions that rounding could turn the other way.

With unit roundoff u, after updates whose steps have sizes that add up to A, a float θ is within
u·(Σₖ|θₖ| + c·A) of the exact one, entry by entry. Each addition loses at most u·|θₖ|. The constant
c covers reading the data and the rate, one product, a dot product in any order, and the dual
form's sum over rows. While every number is a small multiple of a power of two, nothing is lost.
"""
from fractions import Fraction
from math import inf
from operator import mul
from typing import Any, Iterator, NamedTuple, Sequence

from ..checker.numbers import Vector
from ..checker.perceptron import Perceptron, Update
from ..perceptron.rule import Rule
from ..perceptron.stopping import Stopper
from .cases import Case, Numbers
from .model import Model, Start

MOST_WORK = 12_000  # visits, with an update counted as five
DECAY_BITS = 36  # a decaying rate is fitted, and so known less well than a float


class State(NamedTuple):
    """θ after an update, with all that its error bound needs."""

    theta: Vector
    near: list[float]
    sizes: list[float]  # A
    drift: list[float]  # Σₖ|θₖ|
    errors: list[float]
    updates: int = 0
    epoch: int = 0
    visits: int = 0
    indices: Sequence[int] = ()

    def is_near(self, shown: Numbers, slack: Sequence[float]) -> bool:
        return all(
            abs(value - own) <= error + extra
            for value, own, error, extra in zip(shown, self.near, self.errors, slack)
        )

    def equals(self, shown: Numbers) -> bool:
        """A float equals the exact number if it is the nearest float to it."""
        if type(shown[0]) is float:
            return list(shown) == self.near
        return tuple(shown) == self.theta.fractions()


class Split(NamedTuple):
    """A decision that went against the exact one, at a score that rounding can explain."""

    epoch: int
    row: int
    score: Fraction
    bound: float
    updated: bool


class Ended(Exception):
    pass


class Walk(Perceptron):
    """One run of a model. Its doubtful decisions are exact, but for those numbered in `flips`."""

    fault = advice = ""  # set by the subclasses that make a slip
    rule: Rule

    def __init__(self, case: Case, model: Model, flips: Sequence[int] = ()) -> None:
        super().__init__(case.rows, model.rule)
        self.case, self.model, self.flips = case, model, flips
        self.stopper = Stopper(model.rule, len(case.y))
        bits = min(model.bits, DECAY_BITS) if model.decay else model.bits
        self.roundoff = max(2.0**-bits, model.rate_error / 8)  # since c > 8
        self.epoch = self.visits = self.doubts = 0
        self.sweeping = self.converged = self.unfinished = self.met_tie = False
        self.splits: list[Split] = []
        self.explored: set[Any] | None = None
        self.most_work: float = MOST_WORK
        self.limit = self.obeyed(model.cap or case.epochs or inf)
        self.limit *= len(case.y) if model.unit == "updates per row" else 1
        start, self.start_error = self.start()
        self.theta, self.sizes = Vector.of(start), [abs(float(entry)) for entry in start]
        self.states = [self.record([0.0] * len(start), ())]

    def start(self) -> Start:
        return self.model.start(self.rows.width)

    def obeyed(self, limit: float) -> float:
        return limit

    def record(self, drift: list[float], indices: Sequence[int]) -> State:
        integers, denominator = self.theta
        near = [entry / denominator for entry in integers]
        drift = [total + abs(entry) for total, entry in zip(drift, near)]
        dyadic = denominator.bit_count() == 1
        c = len(near) + min(self.count, len(self.rows)) + 8
        if self.rule.rate.denominator.bit_count() > 1:  # the dual's α then drifts too
            c += self.count // 2
        errors = [self.roundoff * (d + c * a) + self.start_error for d, a in zip(drift, self.sizes)]
        counts = self.count, self.epoch, self.visits
        state = State(self.theta, near, self.sizes, drift, errors, *counts, indices)
        self.reach = 1.01 * sum(map(mul, errors, self.case.largest))  # no row's bound is larger
        grid = denominator * self.case.denominator
        if dyadic and grid and not self.start_error:
            if sum(map(mul, self.sizes, self.case.largest)) * self.roundoff < 1 / grid:
                self.reach = 0
        self.latest = state
        return state

    def resume(self, state: State, reach: float) -> None:
        self.latest, self.reach = state, reach
        self.theta, self.sizes, self.count = state.theta, state.sizes, state.updates

    def add(self, index: int, rate: Fraction) -> None:
        if decay := self.model.decay:
            times = {"update": self.count, "visit": self.visits, "epoch": self.epoch}
            rate *= decay.factor(times[decay.clock])
        super().add(index, rate)
        (integers, denominator), size = self.step(index), abs(float(rate))
        self.sizes = [a + size * abs(z / denominator) for a, z in zip(self.sizes, integers)]

    def update(self, epoch: int, indices: Sequence[int]) -> Update:
        update = super().update(epoch, indices)
        self.stopper.record(update.scores)
        self.record(self.latest.drift, indices)
        return update

    def score(self, index: int) -> tuple[int, int]:
        self.last_score = super().score(index)
        return self.last_score

    def is_wrong(self, index: int) -> bool:
        return bool(list(super().mistakes([index])))

    def doubt(self, index: int) -> float:
        """For the row just scored: the bound on its rounding, if that reaches the threshold."""
        top, bottom = self.last_score
        gap = abs(
            top / bottom - float(self.rule.threshold) if self.rule.threshold else top / bottom
        )
        if self.reach and gap <= self.reach:
            bound = 1.01 * sum(map(mul, self.latest.errors, self.case.sizes[index]))
            if bound and gap <= bound:
                return bound
        self.met_tie |= not gap
        return 0

    def turns(self, index: int, wrong: bool) -> bool:
        """Whether this doubtful decision goes against the exact one."""
        if self.explored is not None and self.doubts > max(self.flips, default=-1):
            if (place := (self.epoch, index, self.state())) in self.explored:
                self.limit = -1  # another walk has been here
                raise Ended
            self.explored.add(place)
        self.doubts += 1
        return self.doubts - 1 in self.flips

    def decide(self, index: int) -> bool:
        wrong = self.is_wrong(index)
        score = self.last_score
        if (bound := self.doubt(index)) and self.turns(index, wrong):
            self.splits.append(self.split(index, Fraction(*score), bound, not wrong))
            return not wrong
        return wrong

    def split(self, index: int, score: Fraction, bound: float, updated: bool) -> Split:
        return Split(self.epoch, index + 1, score, bound, updated)

    def stops(self) -> bool:
        """After an epoch that had mistakes."""
        return self.model.unit == "epochs" and self.epoch >= self.limit or self.stopper.stops()

    def visited(self, sweep: Sequence[int]) -> Sequence[int]:
        return sweep

    def mistakes(self, indices: Sequence[int]) -> Iterator[int]:
        retest = self.sweeping and self.rule.order == "stay"
        if not retest:
            if (self.epoch or self.limit < 1) and self.stops():
                raise Ended
            self.epoch, self.sweeping, indices = self.epoch + 1, True, self.visited(indices)
        for index in indices:
            self.unfinished = self.work > self.most_work
            if self.unfinished or self.model.unit == "visits" and self.visits >= self.limit:
                raise Ended
            self.visits += 1
            if self.decide(index):
                yield index
        self.sweeping = retest

    @property
    def work(self) -> int:
        return self.visits + 5 * self.count

    def is_done(self) -> bool:
        """After an update."""
        return self.model.unit.startswith("updates") and self.count >= self.limit

    def finish(self) -> "Walk":
        try:
            for _ in self.updates():
                self.states.append(self.latest)
                if self.is_done():
                    break
            else:
                self.converged = True
        except Ended:
            pass
        return self


def walk_of(case: Case, model: Model, flips: Sequence[int] = ()) -> Walk:
    return (model.variant or Walk)(case, model, flips)
