"""The engine for long runs: the compiled scan, with exact arithmetic for each unsure sign."""
from dataclasses import replace
from fractions import Fraction
from math import gcd

import numpy as np

from ..checker.numbers import Vector
from ..checker.perceptron import Perceptron
from ..checker.rule import first_state, tie_is_mistake
from ..data.dataset import Dataset
from ..data.progress import report
from ..geometry.integers import EPSILON, TINY
from . import kernels
from .cycles import CycleFinder
from .history import History, Limits
from .rule import Rule
from .sums import rounded_rows, row_sum

CHUNK_WORK = 10**8  # multiplications between returns to Python, for Ctrl-C and progress
CHUNK_RECORDS = 2**16
MOST_SETTLED = 20_000  # signs settled exactly before a run with no limit of its own gives up
MODES = {"cyclic": kernels.CYCLIC, "restart": kernels.RESTART, "stay": kernels.STAY}


class Scan:
    """The float state, and the exact θ that it follows: state = θ/unit, rows = z/scale."""

    def __init__(self, data: Dataset, rule: Rule) -> None:
        self.matrix, self.rule, self.rate = data.matrix, rule, rule.rate_at(1, False)
        primal = replace(rule, form="primal")
        self.exact, self.synced = Perceptron(data.rows, primal), 0
        self.history = History(self.exact.theta)
        self.rows, scale, self.whole = rounded_rows(self.matrix)
        self.bias_step = rule.bias * rule.bias_step
        # The threshold is one more coordinate: every row has −1 there, and no step moves it.
        self.threshold = [rule.threshold / scale] * (rule.threshold > 0)
        if self.threshold:
            self.rows = np.hstack([self.rows, np.full((len(data), 1), -1, self.rows.dtype)])
        steps = [self.rate * scale, self.rate * scale * self.bias_step]
        integers, denominator = Vector.of([*self.exact.theta.fractions(), *self.threshold, *steps])
        most, common = max(abs(entry) for entry in integers), gcd(*integers)
        self.whole = self.whole and most // common < 2**53
        self.unit = Fraction(common if self.whole else most, denominator)
        factors = [steps[0] / self.unit] * data.features + [steps[1] / self.unit]
        self.factors = np.array(factors + [Fraction(0)] * len(self.threshold), dtype=float)
        self.entry_size = max(float(self.rows.max()), -float(self.rows.min()))
        self.gram = np.empty((0, 0))
        positive = self.matrix[:, -1] > 0
        self.ties = np.where(positive, tie_is_mistake(rule.tie, 1), tie_is_mistake(rule.tie, -1))
        self.order = np.arange(len(data), dtype=np.int32)
        self.cursor = np.zeros(1, kernels.CURSOR)
        self.at = self.cursor[0]
        self.at["epoch"], self.at["position"] = 1, -1
        self.at["generator"] = first_state(rule.seed)
        self.at["row_size"] = self.entry_size * self.rows.shape[1] * 1.01
        self.at["step_size"] = self.entry_size * self.factors.max()
        self.at["step_error"] = 4 * EPSILON * self.at["step_size"] + TINY
        room = CHUNK_RECORDS + len(data) * (rule.form == "batch")
        self.indices, self.epochs = np.empty(room, np.int32), np.empty(room, np.int32)
        self.refresh()

    def sync(self) -> Vector:
        """Bring the exact θ up to the end of the history."""
        if fresh := self.history.indices[self.synced :]:
            (*w, b), denominator = row_sum(self.matrix, np.frombuffer(fresh, np.int32))
            top, bottom = self.bias_step.as_integer_ratio()
            step = Vector([*(entry * bottom for entry in w), b * top], denominator * bottom)
            self.exact.theta = self.exact.theta.plus(self.rate, step)
            self.synced = len(self.history.indices)
        return self.exact.theta

    def refresh(self) -> None:
        """Round the exact θ afresh, which ends the drift."""
        (integers, denominator), (top, bottom) = self.sync(), self.unit.as_integer_ratio()
        # Python divides integers with one rounding, so a whole quotient comes out exact.
        entries = [entry * bottom / (denominator * top) for entry in integers]
        state = np.array(entries + [float(value / self.unit) for value in self.threshold])
        size = np.abs(state).max()
        if len(self.gram):
            size = (np.abs(self.rows) @ np.abs(state)).max()
            state = self.rows @ state
        roundings = self.rows.shape[1] + 8 if len(self.gram) else 1
        exact = self.whole and size < kernels.EXACT
        self.state = state
        self.at["whole"] = self.whole and self.at["step_size"] < kernels.EXACT
        self.at["drift"] = 0 if exact else roundings * EPSILON * size + TINY * 2**80

    def use_gram(self) -> None:
        """From here on keep every score current, as the dual form does."""
        rows = self.rows.astype(float)
        self.gram = (rows * self.factors) @ rows.T
        self.at["step_size"] = ((rows * rows) @ self.factors).max() * 1.01  # Cauchy–Schwarz
        self.at["step_error"] = (rows.shape[1] + 12) * EPSILON * self.at[
            "step_size"
        ] + TINY * 2**80
        self.refresh()

    def gram_pays(self) -> bool:
        """An update then costs a pass over the scores, and a visit next to nothing."""
        (count, width), epochs = self.rows.shape, int(self.at["epoch"])
        visits = epochs * count // (8 if self.rule.order == "restart" else 1)
        worth_building = not len(self.gram) and count <= 6_000 and visits > count * count // 8
        return worth_building and width >= 8 and len(self.history.indices) * count < visits * width

    def advance(self, last_epoch: int, most_records: int) -> int:
        """One call of the kernel. A batch's rows enter the history when its epoch ends."""
        batch = self.rule.form == "batch"
        mode = kernels.BATCH if batch else MODES.get(self.rule.order, kernels.RANDOM)
        arrays = self.rows, self.factors, self.gram, self.state, self.ties, self.order
        records = self.indices[:most_records], self.epochs[:most_records]
        status = kernels.scan(*arrays, mode, self.cursor, last_epoch, *records)
        waiting = int(self.at["mistakes"]) * batch
        done = int(self.at["recorded"]) - waiting
        for kept, buffer in (self.history.indices, self.indices), (
            self.history.epochs,
            self.epochs,
        ):
            kept.frombytes(buffer[:done].view(np.uint8).data)
            buffer[:waiting] = buffer[done : done + waiting]
        self.at["recorded"] = waiting
        return status

    def settle(self) -> None:
        """Decide the row at the cursor exactly. A mistake's score is never above the doubt."""
        self.sync()
        index = int(self.order[self.at["position"]])
        if list(self.exact.mistakes([index])):
            self.at["settled"] = kernels.MISTAKE
        else:
            self.at["position"] += 1
        self.refresh()


def run_compiled(data: Dataset, rule: Rule, limits: Limits) -> History:
    scan, finder = Scan(data, rule), CycleFinder(data.matrix, rule)
    history, batch = scan.history, rule.form == "batch"
    most_settled = MOST_SETTLED if rule.epochs is rule.max_updates is None else np.inf
    stride, longest_stride = 16, max(1, CHUNK_WORK // (len(data) * (data.features + 8)))
    settled, next_look = 0, 2**12
    while scan.at["epoch"] <= limits.epochs and settled < most_settled:
        report("running", int(scan.at["epoch"]), limits.epochs)
        room = len(scan.indices) if batch else limits.updates - len(history.indices)
        stride = min(stride, longest_stride)
        status = scan.advance(min(limits.epochs, int(scan.at["epoch"]) + stride - 1), room)
        if status == kernels.CONVERGED:
            history.outcome = "converged"
            break
        if status == kernels.FULL and not batch and len(history.indices) == limits.updates:
            break
        if status == kernels.UNSURE:
            scan.settle()
            settled += 1
        else:
            stride *= 2
            if scan.gram_pays():
                scan.use_gram()
        if len(history.indices) >= next_look:
            next_look = 4 * len(history.indices)
            if finder.close(history):
                break
    if history.outcome == "limit" and not finder.close(history) and settled >= most_settled:
        history.stopped_by = "effort"
    if len(history.indices) < scan.synced:  # the history was cut at the end of its first cycle
        scan.exact.theta, scan.synced = history.theta, 0
    history.theta = scan.sync()
    return history
