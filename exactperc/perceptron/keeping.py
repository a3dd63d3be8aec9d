"""Weights other than the last that a run may hand back: their average, or the best of them."""
from fractions import Fraction
from typing import TYPE_CHECKING, Iterator, NamedTuple

from ..checker.numbers import Vector
from ..checker.rule import tie_is_mistake
from ..data.progress import track

if TYPE_CHECKING:
    from .trace import Trace


class Weights(NamedTuple):
    w: tuple[Fraction, ...]
    b: Fraction


class Pocket(NamedTuple):
    w: tuple[Fraction, ...]
    b: Fraction
    errors: int
    update: int  # 0 for the start


def tests_at_updates(trace: "Trace") -> Iterator[int]:
    """How many tests the run has made at each update. A batch's epoch is one test."""
    rule, count = trace.rule, len(trace.data)
    sweeps, sweep_epoch, restarted = rule.sweeps(count), 0, 0
    for earlier, (epoch, (index, *_)) in enumerate(trace.records(0)):
        if rule.form == "batch" or rule.order == "picks":
            yield epoch
        elif rule.order == "restart":
            yield (restarted := restarted + index + 1)
        elif rule.order == "random":
            if epoch > sweep_epoch:
                sweep_epoch, places = epoch, {row: n for n, row in enumerate(next(sweeps), start=1)}
            yield (epoch - 1) * count + places[index]
        else:
            yield (epoch - 1) * count + index + 1 + earlier * (rule.order == "stay")


def all_tests(trace: "Trace", at_last_update: int) -> int:
    rule, count = trace.rule, len(trace.data)
    if trace.stopped_by == "updates" or rule.order == "picks":
        return at_last_update
    if rule.form == "batch":
        return trace.passes
    if rule.order == "restart":
        return at_last_update + (trace.passes - trace.updates) * count
    return trace.passes * count + trace.updates * (rule.order == "stay")


def average(trace: "Trace") -> Weights:
    """The mean of θ after every test. Of T tests, an update at the t-th counts T − t + 1 times."""
    tests = list(tests_at_updates(trace))
    total = all_tests(trace, tests[-1] if tests else 0)
    run, shares = trace.perceptron_after({}), dict[int, Fraction]()
    for test, (epoch, indices) in zip(track(tests, "averaging", len(tests)), trace.records(0)):
        for index, rate in zip(indices, run.update(epoch, indices).rates):
            shares[index] = shares.get(index, 0) + rate * (total - test + 1)
    mean = trace.perceptron_after({index: share / total for index, share in shares.items()})
    *w, b = mean.theta.fractions()
    return Weights(tuple(w), b)


def pocket(trace: "Trace") -> Pocket:
    """The first θ, the start included, with the fewest misclassified rows."""
    from ..geometry.integers import product

    matrix, run = trace.data.matrix, trace.perceptron_after({})
    wrong_at_tie = [tie_is_mistake(trace.rule.tie, label) for label in trace.data.y]

    def errors(theta: Vector) -> int:
        scores = product(matrix, theta.integers)
        return int(((scores < 0) | (scores == 0) & wrong_at_tie).sum())

    fewest, number, best = errors(run.theta), 0, run.theta
    for epoch, indices in track(trace.records(0), "filling the pocket", trace.updates):
        run.update(epoch, indices)
        if (wrong := errors(run.theta)) < fewest:
            fewest, number, best = wrong, run.count, run.theta
    *w, b = best.fractions()
    return Pocket(tuple(w), b, fewest, number)
