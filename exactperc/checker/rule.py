"""A perceptron's convention: everything that decides which updates it makes."""
from dataclasses import dataclass
from fractions import Fraction
from typing import Iterator, Literal, MutableSequence, Sequence

from .errors import require
from .numbers import Vector, text
from .records import Record

Tie = Literal["mistake", "positive", "negative"]
MAX_DEGREE = 64
PRIME, MULTIPLIER = 2**31 - 1, 48271  # the MINSTD generator


def tie_is_mistake(tie: Tie, label: int) -> bool:
    return tie != ("positive" if label > 0 else "negative")


def first_state(seed: int) -> int:
    return pow(MULTIPLIER, 1_000_003 * (seed + 1), PRIME)


def shuffle(order: MutableSequence[int], state: int) -> int:
    """Fisher–Yates in place, returning the generator's next state."""
    for last in range(len(order) - 1, 0, -1):
        state = state * MULTIPLIER % PRIME
        other = state * (last + 1) >> 31
        order[last], order[other] = order[other], order[last]
    return state


@dataclass(frozen=True, repr=False)
class Convention(Record):
    form: Literal["primal", "dual", "batch"] = "primal"
    order: Literal["cyclic", "restart", "stay", "random", "picks"] = "cyclic"
    seed: int = 0
    picks: tuple[int, ...] = ()
    shuffles: tuple[tuple[int, ...], ...] = ()  # the rows of a random order's first epochs
    tie: Tie = "mistake"
    threshold: Fraction = Fraction(0)  # y(w·x + b) below this is a mistake; equal to it, a tie
    rate: Fraction = Fraction(1)
    first_rates: tuple[Fraction, ...] = ()  # for the first updates, before `rate` takes over
    step: Literal["label", "error"] = "label"  # rate·y, or rate·(y − prediction)
    start: tuple[Fraction, ...] = ()  # w, then b; empty for zero
    bias: bool = True
    bias_step: Fraction = Fraction(1)  # b's rate, as a multiple of w's
    degree: int = 1  # the dual's kernel is (x·x′ + offset)^degree
    offset: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        super().__post_init__()
        least = min(self.rate, self.bias_step, *self.first_rates)
        require(least > 0, f"a rate must be positive, such as 1 or 1/2, not {text(least)}")
        require(min(self.threshold, self.offset) >= 0, "threshold and offset cannot be negative")
        require(1 <= self.degree <= MAX_DEGREE, f"the degree must be from 1 to {MAX_DEGREE}")
        require(self.form == "dual" or not self.has_kernel, "a kernel needs the dual form")
        require(not (self.has_kernel and any(self.start)), "a kernel needs the zero start")
        require(self.order == "picks" or not self.picks, "give picks or an order, not both")
        require(self.order == "random" or not self.shuffles, "shuffles need the random order")
        require(self.form != "batch" or self.order == "cyclic", "the batch form takes no order")

    @property
    def has_kernel(self) -> bool:
        return (self.degree, self.offset) != (1, 0)

    @property
    def fixed_rate(self) -> Fraction | None:
        """The one multiple of z that every update adds, if there is one."""
        varies = self.first_rates or (self.step, self.tie) == ("error", "mistake")
        return None if varies else self.rate_at(1, False)

    def rate_at(self, number: int, tie: bool) -> Fraction:
        """The multiple of z that update `number` adds. y − prediction is 2y, or y if sgn(0) = 0."""
        rate = self.scheduled(number)
        return 2 * rate if self.step == "error" and not (tie and self.tie == "mistake") else rate

    def scheduled(self, number: int) -> Fraction:
        return self.first_rates[number - 1] if number <= len(self.first_rates) else self.rate

    def first_theta(self, width: int) -> Vector:
        start = [*self.start] or [Fraction(0)] * width
        start += [Fraction(0)] * (not self.bias and len(start) < width)
        wanted = f"{width - 1} weights" + (" and then b" if self.bias else "")
        require(len(start) == width, f"the start has {len(self.start)} numbers; give {wanted}")
        require(self.bias or start[-1] == 0, "without a bias, b must start at 0")
        return Vector.of(start)

    def require_fit(self, count: int) -> None:
        for number in self.picks:
            require(1 <= number <= count, f"the picks name row {text(number)} of {count}")
        for listed in self.shuffles:
            require(sorted(listed) == [*range(1, count + 1)], "a shuffle must name each row once")

    def sweeps(self, count: int) -> Iterator[Sequence[int]]:
        """The indices that each epoch visits, in order."""
        order, state = list(range(count)), first_state(self.seed)
        yield from ([number - 1 for number in listed] for listed in self.shuffles)
        while self.order != "picks":
            if self.order == "random":
                state = shuffle(order, state)
            yield order
        yield from ([number - 1] for number in self.picks)

    def position_after(self, index: int, count: int) -> int:
        """The index that a fixed order tests next, after updating on `index`."""
        if self.order == "restart" or self.form == "batch":
            return 0
        return index if self.order == "stay" else (index + 1) % count
