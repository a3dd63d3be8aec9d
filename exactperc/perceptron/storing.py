"""A trace as the lines of its file."""
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Iterator

from ..checker.files import document
from ..checker.records import to_json
from ..checker.replay import TraceHead
from ..checker.rule import Convention
from ..data.progress import track

if TYPE_CHECKING:
    from .trace import Trace

FULL_TRACE_NUMBERS = 500_000  # a saved trace with more weights than this leaves them out


def is_short(trace: "Trace") -> bool:
    return trace.updates * trace.data.rows.width <= FULL_TRACE_NUMBERS


def convention(trace: "Trace") -> Convention:
    rule, drawn = trace.rule, dict[str, Any]()
    if rule.borrows_order:
        sweeps = islice(rule.sweeps(len(trace.data)), trace.epochs)
        drawn["shuffles"] = [[index + 1 for index in sweep] for sweep in sweeps]
    if rule.random_start:
        drawn["start"] = rule.first_theta(trace.data.rows.width).fractions()
    return replace(rule.recorded(trace.updates), **drawn)


def documents(trace: "Trace") -> Iterator[dict[str, Any]]:
    names = "outcome", "updates", "epochs", "w", "b", "alpha", "lead_in", "period"
    ending = {name: getattr(trace, name) for name in names}
    yield document(TraceHead(trace.data.rows, trace.convention, **ending))
    if is_short(trace):
        yield from (to_json(step.stored()) for step in trace)
        return
    for epoch, indices in track(trace.records(0), "writing", trace.updates):
        if trace.rule.form == "batch":
            yield {"epoch": epoch, "rows": [index + 1 for index in indices]}
        else:
            yield {"epoch": epoch, "row": indices[0] + 1}
