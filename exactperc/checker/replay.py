"""Replaying a saved trace: run the definition again and compare every stated value."""
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, Iterable, Literal

from .certificates import gram_is_faster, require_equal
from .errors import Rejected, require
from .perceptron import Perceptron, Update
from .records import Record, conform
from .rows import Rows
from .rule import Convention

Numbers = tuple[Fraction, ...]
STEP_FIELDS: dict[str, Any] = {"epoch": int, "row": int, "rows": tuple[int, ...], "tie": bool}
STEP_FIELDS.update(score=Fraction, w=Numbers | None, b=Fraction)


@dataclass(frozen=True, repr=False)
class TraceHead(Record):
    """The first line of a trace. One line for each update follows."""

    data: Rows
    rule: Convention
    outcome: Literal["converged", "cycle", "limit"]
    updates: int
    epochs: int
    w: tuple[Fraction, ...] | None
    b: Fraction
    alpha: tuple[Fraction, ...]
    lead_in: int | None = None
    period: int | None = None


def weights(run: Perceptron) -> dict[str, Any]:
    *w, b = run.theta.fractions()
    return {"w": None if run.rule.has_kernel else tuple(w), "b": b}


def verify_step(stated: dict[str, Any], update: Update, run: Perceptron) -> None:
    """A line must give the epoch and the row, and whatever else it gives must be right too."""
    found: dict[str, Any] = {"epoch": update.epoch}
    if run.rule.form == "batch":
        found["rows"] = tuple(index + 1 for index in update.indices)
    else:
        found["row"] = update.indices[0] + 1
    require(found.keys() <= stated.keys(), f"update {run.count} must give its epoch and row")
    if len(stated) > len(found):
        found.update(weights(run))
        if "row" in found:
            found.update(score=update.scores[0], tie=update.scores[0] == 0)
    for name, value in stated.items():
        require(name in found, f"update {run.count} has the unknown field {name!r}")
        if type(value) is not int or STEP_FIELDS[name] is not int or value != found[name]:
            where = f"{name} at update {run.count} (row {update.indices[0] + 1})"
            require_equal(where, conform(STEP_FIELDS[name], value, where), found[name])


def verify_cycle(data: Rows, rule: Convention, lead_in: int, period: int) -> None:
    """The state after `lead_in` updates is the first to come back, `period` updates later."""
    require(rule.order not in ("random", "picks"), f"the order {rule.order!r} has no cycles")
    require(lead_in >= len(rule.first_rates) and period > 0, "the lead-in or period is too small")
    run = Perceptron(data, rule, gram=gram_is_faster(data, lead_in + period))
    updates, earlier = run.updates(), None
    for _ in range(lead_in):
        earlier = run.state() if run.count == lead_in - 1 >= len(rule.first_rates) else None
        next(updates, None)
    first = run.state()
    for _ in islice(updates, period - 1):
        require(run.state() != first, f"the period is shorter: update {run.count} closes it")
    require(run.state() != earlier, "the cycle begins before the stated lead-in")
    closed = next(updates, None) is not None and run.state() == first
    require(closed, f"θ and the position after {lead_in} updates are not back {period} later")


def replay(head: TraceHead, steps: Iterable[dict[str, Any]]) -> str:
    run = Perceptron(head.data, head.rule, gram=gram_is_faster(head.data, head.updates))
    updates, alpha, epoch = run.updates(), [Fraction(0)] * len(head.data), 0
    for stated in steps:
        if (update := next(updates, None)) is None:
            raise Rejected(f"the trace goes on, but the run ends after {run.count} updates")
        verify_step(stated, update, run)
        epoch = update.epoch
        for index, rate in zip(update.indices, update.rates):
            alpha[index] += rate
    ending: dict[str, Any] = {"updates": run.count, "epochs": epoch + (head.outcome == "converged")}
    for name, found in {**ending, **weights(run), "alpha": tuple(alpha)}.items():
        require_equal(f"the final {name}", getattr(head, name), found)
    if head.outcome != "cycle":
        require(head.lead_in is head.period is None, "only a cycle has a lead-in and a period")
        require(head.outcome == "limit" or run.separates(), "a mistake is left: no convergence")
        require(head.outcome == "limit" or len(head.rule.picks) <= run.count, "picks are left over")
    elif head.lead_in is None or head.period is None or head.lead_in + head.period != run.count:
        raise Rejected(f"a cycle's lead-in and period must add up to its {run.count} updates")
    else:
        verify_cycle(head.data, head.rule, head.lead_in, head.period)
    return f"all {run.count} updates replay exactly, with the outcome {head.outcome}"
