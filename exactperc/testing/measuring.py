"""Reading a subject's start, rate and precision straight off its answers to a few inputs."""
from dataclasses import dataclass, field, replace
from decimal import Context
from fractions import Fraction
from functools import cache, cached_property
from typing import Iterator

import numpy as np

from ..data.numbers import numbers
from ..perceptron.rule import Rule
from .cases import CRASH, Case, Seen, Trouble, largest
from .examinee import Examinee
from .model import DOUBLE, SINGLE, Model, Start, Starts
from .probes import HUGE, mirror, pair
from .schedule import Schedule

KEEPS_STATE = "it keeps state from one call to the next"
ZERO = Starts("zero start", lambda width: Start((Fraction(0),) * width))


def simple_numbers(value: float, error: float) -> Iterator[Fraction]:
    """A fraction with a small denominator, and the shortest decimal, if within `error`."""
    exact = Fraction(value)
    if abs((small := exact.limit_denominator(12)) - exact) <= error:
        yield small
    decimals = (Context(prec=digits).create_decimal_from_float(value) for digits in range(1, 18))
    yield next((near for near in map(Fraction, decimals) if abs(near - exact) <= error), exact)


@dataclass
class Measures:
    subject: Examinee
    base: Model  # the textbook's rule, with this subject's start, rate and precision
    seen: list[Seen]
    pair: Seen  # the answer to a pair of rows that moves it most
    blur: float  # the relative error of an amount that is read from that answer
    moves: bool  # an update stands out from its start
    other_starts: list[Starts] = field(default_factory=list)
    other_rates: list[Fraction] = field(default_factory=list)
    bias_steps: list[Fraction] = field(default_factory=list)
    shrinkage: tuple[Seen, Seen] | None = None  # after one epoch and after two

    def snapped(self, value: float) -> Fraction:
        return next(simple_numbers(value, abs(value) * self.blur))

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.subject, self.base)

    @cached_property
    def margins(self) -> list[Fraction]:
        return margins_of(self.subject, self.base)


def answer(subject: Examinee, case: Case) -> Seen:
    if not (seen := subject.ask(case)).path:
        raise Trouble(CRASH, seen.said, seen.case)
    return seen


def start_at(subject: Examinee, width: int) -> Start:
    """Under one of its two labellings a mirror is right from the start, which then comes back."""
    case = mirror(width - 1)
    both = answer(subject, case), answer(subject, case.flipped())
    seen = min(both, key=lambda seen: abs(seen.path[-1][0]))
    theta = seen.path[-1]
    rounded = [slack for x, slack in zip(theta, seen.slack_at(-1)) if x != round(x, 2)]
    return Start(numbers(theta, "the start"), max(rounded, default=0))


def start_name(theta: tuple[Fraction, ...]) -> str:
    *w, b = (f"{float(entry):.6g}" for entry in theta)
    return f"start ({', '.join(w)}; {b}) for two features"


def starts_of(subject: Examinee, idle: list[float]) -> Starts:
    """`idle` is the weight of a feature that is 0 throughout: on two inputs, and on both again."""
    if not any(idle):
        return ZERO
    if idle[:2] != idle[2:] and largest(idle) < 1_000:
        more = [answer(subject, mirror()).path[-1][1] for _ in range(16)]  # few could all be small
        size, name = 8 * largest(idle + more), "a new random start each time"
        return Starts(name, lambda width: Start(ZERO.at(width).theta, size), known=False)
    at = cache(lambda width: start_at(subject, width))
    return Starts(start_name(at(3).theta), at)


def check_fresh(subject: Examinee, idle: list[float]) -> None:
    """Move the second weight far, both ways, and see whether a later call still has it."""
    for case in mirror(column=1), mirror(column=1).flipped():
        moved = answer(subject, case).path[-1][1]
        later = answer(subject, mirror())
        if (kept := later.path[-1][1]) == moved and abs(kept) > 50 * largest(idle):
            detail = f"a weight of {kept:g} from the call before is still there; start afresh"
            raise Trouble(KEEPS_STATE, detail, later.case)


def shrinkage_of(subject: Examinee) -> tuple[Seen, Seen] | None:
    """Every update on a mirror adds to w, so a second epoch that leaves it smaller is a decay.

    A random order or start can do the same by chance, but at most half the time.
    """
    for _ in range(20):
        one, two = (subject.ask(replace(mirror(1, size=2), epochs=limit)) for limit in (1, 2))
        if not (one.path and two.path and 0 < two.path[-1][0] < one.path[-1][0] * (1 - 1e-6)):
            return None
    return one, two


def margins_of(subject: Examinee, base: Model) -> list[Fraction]:
    """From zero, one update settles a mirror of size s just if rate·(s² − 1) passes the margin."""

    def is_settled(size: Fraction) -> bool:
        path = subject.ask(mirror(1, size=size)).path
        return bool(path) and abs(path[-1][0]) < 1.5 * size * abs(path[-1][1])

    low, high = 1 + Fraction(1, 2**20), Fraction(2**10)
    if base.starts is not ZERO or is_settled(low) or not is_settled(high):
        return []
    while high - low > high / 2 ** min(base.bits - 3, 40):
        middle = (low + high) / 2
        low, high = (low, middle) if is_settled(middle) else (middle, high)
    least, most = (float(base.rule.rate * (size**2 - 1)) for size in (low, high))
    return [next(simple_numbers(most, 2 * (most - least) + most * base.rate_error))]


def is_round(number: Fraction) -> bool:
    return number.denominator <= 12 or number == Fraction(f"{float(number):.3g}")


def precision_of(subject: Examinee, plain: Seen) -> int:
    fine = answer(subject, replace(pair(HUGE + Fraction(1, 16)), y=plain.case.y)).path[-1]
    narrow = all(abs(entry) < 1e38 and np.float32(entry) == entry for entry in fine)
    return SINGLE if narrow and any(fine) or fine == plain.path[-1] else DOUBLE


def measure(subject: Examinee) -> Measures:
    subject.bias_first = False
    answer(subject, mirror())
    if subject.flat:  # the weight that moves most is the first feature's
        ends = [answer(subject, case).path[-1] for case in (mirror(), mirror().flipped()) * 10]
        subject.bias_first = bool(np.ptp(ends, axis=0).argmax() == 1)
    mirrors = [answer(subject, case) for case in (mirror(), mirror().flipped()) * 2]
    idle = [seen.path[-1][1] for seen in mirrors]
    check_fresh(subject, idle)
    starts = starts_of(subject, idle)
    start, error = starts.at(3)
    if not starts.known:  # each new start is right by chance half the time, and then shows no step
        mirrors += [answer(subject, mirror()) for _ in range(20)]

    def moved(seen: Seen) -> np.ndarray:
        return np.abs(np.subtract(seen.path[-1], np.array(start, dtype=float)))

    pairs = [answer(subject, case) for case in (pair(), pair().flipped())]
    best_pair = max(pairs, key=lambda seen: moved(seen)[:2].sum())
    best_mirror = max(mirrors, key=lambda seen: moved(seen)[0])
    bits, (step, _, bias_moved) = precision_of(subject, best_pair), moved(best_mirror)
    lost = (error + max(best_mirror.slack_at(-1))) / (step or 1)
    blur = max(2.0 ** (3 - bits), 1e-13) + 2 * lost
    rate = next(simple_numbers(step / HUGE, step / HUGE * blur)) or Fraction(1)
    base = Model(Rule(rate=rate), starts, bits=bits, rate_error=0 if is_round(rate) else 2 * blur)
    found = Measures(subject, base, mirrors[:2] + pairs, best_pair, blur, step > 10 * error)
    if subject.limit:
        found.shrinkage = shrinkage_of(subject)
    if starts.known:
        slack = (best_mirror.slack_at(-1)[-1] + error + abs(start[-1]) * blur) / float(rate)
        ratio = bias_moved / float(rate)
        found.bias_steps = [next(simple_numbers(ratio, 2 * ratio * blur + slack))]
    if starts is ZERO:
        # Its b may start elsewhere; and a fault that huge entries set off must not hide the rate.
        b = found.snapped(mirrors[0].path[-1][-1])
        doubt = 0 if is_round(rate) and is_round(b) else 2 * blur * float(abs(b) + rate)
        found.other_starts = [bias_start(b + by, doubt) for by in (rate, -rate) if b + by]
        small = answer(subject, mirror(size=2))
        found.other_rates = [found.snapped(abs(small.path[-1][0]) / 2)]
    return found


def bias_start(b: Fraction, error: float) -> Starts:
    return Starts(
        f"start with w = 0, b = {float(b):g}", lambda n: Start((*ZERO.at(n - 1).theta, b), error)
    )
