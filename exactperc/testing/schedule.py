"""Reading how a subject's rate changes from epoch to epoch, by giving it one epoch more each time.

Both rows of the probe lie on one ray. A single update on the far one outweighs thousands on the
near one, which therefore is wrong once in every epoch: its α is the sum of the epochs' rates.
"""
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Iterator

import numpy as np

from .cases import Case, Seen
from .examinee import Examinee
from .legality import Amounts, amounts
from .model import Model
from .probes import HUGE_SIMPLEXES, SHORT, near_and_far

FAR, NEAR = 0, 1  # the rows of the probe
REPEATS = 40  # of an input, for a subject whose order or start is new at each call
NO_UPDATE = Amounts(np.zeros(2), np.zeros(2))


class Schedule:
    """It asks only when it is read, so a subject with a fixed rate is spared these inputs."""

    def __init__(self, subject: Examinee, base: Model) -> None:
        self.subject, self.base = subject, base
        self.after = cache(lambda epochs: next(self.runs(near_and_far(epochs)), NO_UPDATE))
        self.factor = cache(self.measured_factor)

    def runs(self, case: Case) -> Iterator[Amounts]:
        """Each row's α over the first rate, in the runs whose start was not right by chance."""
        rate = float(self.base.rule.rate)
        for _ in range(REPEATS):
            found = amounts(self.base, self.subject.ask(case))
            if found and (found.alpha > found.error).any():
                yield Amounts(found.alpha / rate, found.error / rate)

    def measured_factor(self, epoch: int) -> Fraction:
        """The latest step that stands out from rounding. A step of 0 would excuse an early stop."""
        for earlier in range(epoch, 1, -1):
            before, after = self.after(earlier - 1), self.after(earlier)
            if (step := after.alpha[NEAR] - before.alpha[NEAR]) > after.error[NEAR] / 64:
                return Fraction(step)
        return Fraction(1)

    @cached_property
    def changes(self) -> bool:
        """Whether its steps are of the first rate throughout one epoch, but not in later ones."""

        def is_whole(epochs: int) -> bool:
            alpha, error = self.after(epochs)
            return bool((abs(alpha - np.rint(alpha)) <= error + 1e-5).all())

        if not self.subject.limit or not is_whole(1) or self.after(1).alpha.max() > 1.5:
            return False
        return not all(map(is_whole, (2, 3, 37, 397)))

    @cached_property
    def rescales(self) -> bool:
        """Whether later updates shrink the far row's α. Chance does so at most half the time."""
        pairs = zip(self.runs(near_and_far(3)), self.runs(near_and_far(9)))
        return all(b.alpha[FAR] < a.alpha[FAR] - a.error[FAR] - 1e-6 for a, b in pairs)

    @cached_property
    def goes_on(self) -> bool:
        """Whether more epochs always add to the near row's α, as they must."""
        least = (
            min(self.runs(near_and_far(epochs)), key=lambda run: run.alpha[NEAR], default=NO_UPDATE)
            for epochs in (2, 4, 9, 33)
        )
        return all(b.alpha[NEAR] > a.alpha[NEAR] + a.error[NEAR] for a, b in pairwise(least))

    @cached_property
    def takes_each_row(self) -> bool:
        """A row that comes before any update may be right, but not under both labellings."""
        case = HUGE_SIMPLEXES[0]
        taken = np.zeros(len(case.y), bool)
        for run in chain(self.runs(case), self.runs(case.flipped())):
            if (taken := taken | (abs(run.alpha - 1) < 1e-3)).all():
                return True
        return False

    @cached_property
    def first_epochs(self) -> list[Seen]:
        """Answers that show the order alone, since the rate has not changed yet."""
        return [self.subject.ask(replace(case, epochs=1)) for case in SHORT]
