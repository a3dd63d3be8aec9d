"""What an engine records of a run: eight bytes for each row that it adds."""
from array import array
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..checker.numbers import Vector
from ..checker.rows import Rows
from .rule import Rule

MOST_EPOCHS, MOST_UPDATES = 2**31 - 2, 100_000_000


@dataclass
class History:
    theta: Vector
    indices: array = field(default_factory=lambda: array("i"))
    epochs: array = field(default_factory=lambda: array("i"))
    outcome: Literal["converged", "cycle", "limit"] = "limit"
    lead_in: int | None = None
    stopped_by: str | None = None  # a stopping rule, if one cut the run short
    passes: int | None = None  # epochs, with any that a stopping rule adds after the clean pass


class Limits(NamedTuple):
    epochs: int
    updates: int


def is_compilable(rule: Rule) -> bool:
    orders = "cyclic", "restart", "stay", "random"
    if rule.stop in ("plateau", "errors") or rule.shuffles or rule.borrows_order:
        return False
    return rule.fixed_rate is not None and not rule.has_kernel and rule.order in orders


def limits(rows: Rows, rule: Rule) -> Limits:
    """The rule's own limits. With none given, ones that allow a few seconds' work."""
    epochs, updates = rule.epochs or MOST_EPOCHS, rule.max_updates or MOST_UPDATES
    if rule.epochs is rule.max_updates is None and rule.order != "picks":
        fast = is_compilable(rule) and rule.keep == "last"
        work, updates = (10**10, 10**7) if fast else (10**8, 10**5)
        epochs = max(10, min(work // (len(rows) * (rows.width + 8)), 10**6))
        if rule.schedule:  # its denominators grow with every update
            updates = 5_000
        elif rule.form == "batch":
            epochs = max(10, min(epochs, 5 * updates // len(rows)))
        elif rule.order == "restart":  # whose epochs end at their first mistake
            epochs = min(16 * epochs, updates)
    if rule.form == "batch":  # one update for each epoch
        epochs = min(epochs, updates)
    return Limits(min(epochs, MOST_EPOCHS), min(updates, MOST_UPDATES))
