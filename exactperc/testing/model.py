"""A guess at what a subject does: a Rule, and the habits of real code that a Rule leaves out."""
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Callable, Literal, NamedTuple

from ..perceptron.rule import Rule, make_rule

DOUBLE, SINGLE = 53, 24  # bits of precision
Unit = Literal["epochs", "updates", "visits", "updates per row"]


class Start(NamedTuple):
    theta: tuple[Fraction, ...]
    error: float = 0.0  # in each entry


@dataclass(frozen=True)
class Starts:
    """θ₀ for each width. If it is not `known`, all that is known is its size."""

    name: str
    at: Callable[[int], Start] = field(compare=False)
    known: bool = True


class Decay(NamedTuple):
    """The rate's factor at time t = 1, 2, …: (1 + c(t − 1))^−power, or c^(t − 1) with no power."""

    clock: Literal["update", "visit", "epoch"]
    c: float
    power: float | None = 1

    def factor(self, time: int) -> Fraction:
        if self.power is None:
            return Fraction(self.c ** (time - 1))
        return Fraction((1 + self.c * (time - 1)) ** -self.power)


class MeasuredDecay(NamedTuple):
    """The rate's factor in each epoch, as the subject itself shows it."""

    factor: Callable[[int], Fraction]
    clock: Literal["epoch"] = "epoch"


@dataclass(frozen=True)
class Model:
    rule: Rule
    starts: Starts | None = None  # None for the rule's own
    variant: Any = None  # a subclass of Walk
    bits: int = DOUBLE
    rate_error: float = 0.0  # relative, of a measured rate that is no round number
    unit: Unit = "epochs"  # what its limit counts
    cap: int | None = None  # the limit, if the subject has its own and takes none
    sure_visits: int = 0  # of a pocket, which hides its limit: it allows at least these
    averaging: str = "after each visit"
    decay: Decay | MeasuredDecay | None = None
    # What is not known: the order; also whether it ever misses a wrong row; also the steps' sizes.
    free: Literal["", "order", "draws", "steps"] = ""

    def start(self, width: int) -> Start:
        if self.starts:
            return self.starts.at(width)
        return Start(self.rule.first_theta(width).fractions())

    def but(self, **changes: Any) -> "Model":
        """With these fields changed, whether they are its own or its rule's."""
        own = {name: changes.pop(name) for name in [*changes] if name in vars(self)}
        return replace(self, **{"rule": make_rule(self.rule, **changes), **own})
