"""A finished run. It keeps only which rows were added and when; the steps are built on demand."""
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, Iterator, overload

from ..checker.certificates import Certificate, Conflict, Separator
from ..checker.perceptron import Perceptron
from ..checker.rule import Convention, tie_is_mistake
from ..data.checking import accepted
from ..data.dataset import Dataset
from ..data.result import Result, sympy_of
from . import keeping, scoring, storing
from .history import History, limits
from .rule import Rule
from .step import Step

if TYPE_CHECKING:
    from .obstacle import Obstacle


@dataclass(frozen=True, repr=False)
class Trace(Result):
    """Iterate or index it for the steps. `epochs` includes the clean pass of a converged run."""

    data: Dataset
    rule: Rule
    history: History

    @property
    def outcome(self) -> str:
        return self.history.outcome

    @property
    def updates(self) -> int:
        epochs = self.history.epochs
        return epochs[-1] if self.rule.form == "batch" and epochs else len(epochs)

    @property
    def epochs(self) -> int:
        epochs = self.history.epochs
        last = epochs[-1] if epochs else 0
        return last + (self.outcome == "converged")

    @property
    def passes(self) -> int:
        """`epochs`, and those after the clean pass that the stopping rule still spends."""
        if self.outcome == "converged" and self.rule.stop == "epochs":
            return self.rule.epochs or 0
        return self.history.passes or self.epochs

    @property
    def stopped_by(self) -> str | None:
        """At a limit, which: "epochs", "updates", "picks", "plateau" or "errors"."""
        if self.outcome != "limit" or self.history.stopped_by:
            return self.history.stopped_by
        if self.updates == limits(self.data.rows, self.rule).updates:
            return "updates"
        return "picks" if 0 < len(self.rule.picks) == self.updates else "epochs"

    @cached_property
    def average(self) -> keeping.Weights | None:
        """The mean of θ after every test of a row. A kernel has none."""
        return None if self.w is None else keeping.average(self)

    @cached_property
    def pocket(self) -> keeping.Pocket | None:
        """The first θ with the fewest errors. A kernel has none."""
        return None if self.w is None else keeping.pocket(self)

    @cached_property
    def convention(self) -> Convention:
        """The rule as the checker stores it: a library's random numbers are written out."""
        return storing.convention(self)

    @property
    def lead_in(self) -> int | None:
        return self.history.lead_in

    @property
    def period(self) -> int | None:
        return None if self.lead_in is None else self.updates - self.lead_in

    @cached_property
    def w(self) -> tuple[Fraction, ...] | None:
        """None with a kernel, whose weights live in its feature space."""
        return None if self.rule.has_kernel else self.history.theta.fractions()[:-1]

    @property
    def b(self) -> Fraction:
        return Fraction(self.history.theta.integers[-1], self.history.theta.denominator)

    @cached_property
    def alpha(self) -> tuple[Fraction, ...]:
        """θ = θ₀ + Σ α·z."""
        added, zero = self.added(0, self.updates), Fraction(0)
        return tuple(added.get(index, zero) for index in range(len(self.data)))

    @cached_property
    def separates(self) -> bool:
        """Whether the final weights make no mistake, which can be so at a limit too."""
        if self.outcome != "limit":
            return self.outcome == "converged"
        if self.rule.has_kernel:
            return self.perceptron_after(self.added(0, self.updates)).separates()
        run = self.perceptron_after({})
        run.theta = self.history.theta
        return run.separates()

    @cached_property
    def why(self) -> "Obstacle | None":
        """At a limit: whether the data is inseparable, or separable and the run slow."""
        if self.outcome != "limit":
            return None
        from .obstacle import obstacle

        return obstacle(self)

    @property
    def may_converge(self) -> bool:
        """False once a cycle or a conflict shows that no limit is high enough.

        Without a bias, a conflict shows nothing if a tie is right on every one of its rows.
        """
        if not self.why or not isinstance(conflict := self.why.certificate, Conflict):
            return self.outcome != "cycle"
        labels = {self.data.rows.label(number - 1) for number in conflict.weights}
        return not (self.rule.threshold or any(tie_is_mistake(self.rule.tie, y) for y in labels))

    @cached_property
    def certificate(self) -> Certificate | None:
        """The final plane, the rows of the cycle, or the evidence in `why`."""
        if self.why:
            return self.why.certificate
        if self.w is None:
            return None
        if self.lead_in is None:
            return accepted(Separator(self.data.rows, self.w, self.b, self.rule.tie))
        added = sorted(self.added(self.lead_in, self.updates).items())
        weights = {index + 1: amount for index, amount in added}
        return accepted(Conflict(self.data.rows, weights, None, self.rule.bias))

    def recorded_before(self, number: int) -> int:
        """How many rows the first `number` updates added."""
        return bisect_right(self.history.epochs, number) if self.rule.form == "batch" else number

    def added(self, after: int, until: int) -> dict[int, Fraction]:
        """The multiple of each z, by index, that the updates in this range added."""
        if (rate := self.rule.fixed_rate) is not None:
            start, end = map(self.recorded_before, (after, until))
            counts = Counter(self.history.indices[start:end])
            return {index: rate * count for index, count in counts.items()}
        run, total = self.perceptron_after({}), Counter[int]()
        for epoch, rows in islice(self.records(0), until):
            update = run.update(epoch, rows)
            if run.count > after:
                total.update(dict(zip(update.indices, update.rates)))
        return {index: Fraction(amount) for index, amount in total.items()}

    def records(self, after: int) -> Iterator[tuple[int, list[int]]]:
        """Each later update's epoch and indices."""
        start = self.recorded_before(after)
        pairs = zip(
            memoryview(self.history.epochs)[start:], memoryview(self.history.indices)[start:]
        )
        if self.rule.form != "batch":
            return ((epoch, [index]) for epoch, index in pairs)
        batches = groupby(pairs, key=lambda pair: pair[0])
        return ((epoch, [index for _, index in batch]) for epoch, batch in batches)

    def perceptron_after(self, added: dict[int, Fraction]) -> Perceptron:
        """The definition's state once these multiples are added. Only a kernel needs the dual."""
        linear_dual = self.rule.form == "dual" and not self.rule.has_kernel
        rule = replace(self.rule, form="primal") if linear_dual else self.rule
        run = Perceptron(self.data.rows, rule)
        for index, amount in added.items():
            run.add(index, amount)
        return run

    def steps(self, after: int = 0) -> Iterator[Step]:
        """The steps that follow the first `after` updates."""
        added, zero = self.added(0, after), Fraction(0)
        alpha = [added.get(index, zero) for index in range(len(self.data))]
        run = self.perceptron_after(added)
        run.count = after
        for epoch, indices in self.records(after):
            before, update = run.theta, run.update(epoch, indices)
            for index, rate in zip(indices, update.rates):
                alpha[index] += rate
            yield Step(self, run.count, update, before, run.theta, run.scores, tuple(alpha))

    def __iter__(self) -> Iterator[Step]:
        return self.steps()

    def __len__(self) -> int:
        return self.updates

    def __bool__(self) -> bool:
        return True

    @overload
    def __getitem__(self, place: int) -> Step:
        ...

    @overload
    def __getitem__(self, place: slice) -> list[Step]:
        ...

    def __getitem__(self, place: int | slice) -> Step | list[Step]:
        chosen = range(self.updates)[place]
        if isinstance(chosen, int):
            return next(self.steps(chosen))
        rising = chosen if chosen.step > 0 else chosen[::-1]
        span = rising[-1] - rising[0] + 1 if rising else 0
        steps = list(islice(self.steps(rising[0]), 0, span, rising.step)) if rising else []
        return steps if chosen.step > 0 else steps[::-1]

    def scores(self, X: Any) -> list[Fraction]:
        """w·x + b for each point, or its like in the kernel's feature space."""
        return scoring.scores(self, X)

    def predict(self, X: Any) -> list[int]:
        """sign(w·x + b) for each point, with sign(0) = +1."""
        return [1 if score >= 0 else -1 for score in self.scores(X)]

    def summary(self) -> dict[str, Any]:
        names = ["outcome", "updates", "epochs", "w", "b"]
        names += ["alpha"] * (self.rule.form == "dual")
        names += ["lead_in", "period"] * (self.outcome == "cycle")
        names += ["stopped_by"] * (self.outcome == "limit")
        names += ["passes"] * (self.passes != self.epochs)
        found = {name: getattr(self, name) for name in names}
        if self.rule.keep != "last":
            found[self.rule.keep] = getattr(self, self.rule.keep)._asdict()
        return {**found, **self.why.summary()} if self.why else found

    def to_sympy(self) -> dict[str, Any]:
        """The summary and, for a short trace, `steps`: a matrix with a row for each θ."""
        import sympy

        found = sympy_of(self.summary())
        if storing.is_short(self) and self.w is not None:
            entries = [sympy_of(entry) for step in self for entry in step.theta.fractions()]
            found["steps"] = sympy.ImmutableMatrix(self.updates, self.data.rows.width, entries)
        return found

    def documents(self) -> Iterator[dict[str, Any]]:
        return storing.documents(self)
