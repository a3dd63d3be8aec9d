"""The engine for short runs: the checker's own definition, watched for limits and cycles."""
import marshal

from ..checker.perceptron import Perceptron
from ..checker.replay import verify_cycle
from ..checker.rows import Rows
from ..data.progress import report
from .history import History, Limits
from .rule import Rule
from .stopping import Stopper


def effort(rows: Rows, rule: Rule, epochs: int, updates: int) -> int:
    """About what the definition spends on a run, in multiplications."""
    each_update = 300 + 3 * rows.width + (100 * len(rows) if rule.form == "dual" else 0)
    return epochs * len(rows) * (rows.width + 12) + updates * each_update


def run_directly(rows: Rows, rule: Rule, limits: Limits, budget: float) -> History | None:
    """The run, or None if it takes more effort than `budget`."""
    if effort(rows, rule, min(2, limits.epochs), 1) > budget:
        return None
    run = Perceptron(rows, rule)
    history, epoch = History(run.theta), 0
    seen: dict[int, int] = {}
    stopper = Stopper(rule, len(rows))

    def stops_after(ended: int) -> bool:
        if ended and stopper.stops():
            history.stopped_by = rule.stop
        return history.stopped_by is not None

    def closes_cycle() -> bool:
        if rule.can_cycle and run.count >= len(rule.first_rates):
            # hash(-1) == hash(-2), so the state is hashed as bytes.
            first = seen.setdefault(hash(marshal.dumps(run.state(), 2)), run.count)
            history.lead_in = first if first < run.count else None
        return history.lead_in is not None

    closes_cycle()
    for now, indices, scores, _ in run.updates():
        if now > epoch and stops_after(epoch):
            return history
        epoch = now
        stopper.record(scores)
        if epoch > limits.epochs or run.count > limits.updates:
            return history
        history.theta = run.theta
        history.indices.extend(indices)
        history.epochs.extend([epoch] * len(indices))
        if closes_cycle() and history.lead_in is not None:
            verify_cycle(rows, rule, history.lead_in, run.count - history.lead_in)
            history.outcome = "cycle"
            return history
        if effort(rows, rule, epoch, len(history.indices)) > budget:
            return None
        if run.count % 256 == 0:
            report("running", epoch, limits.epochs)
    if stops_after(epoch):
        return history
    if epoch < limits.epochs and (rule.order != "picks" or run.separates()):
        history.outcome, history.passes = "converged", stopper.last_pass(epoch + 1, limits.epochs)
    return history
