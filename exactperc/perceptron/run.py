"""Running the perceptron exactly."""
import sys
from math import inf
from typing import Any, Literal

from ..checker.errors import BadInput, Rejected
from ..data.loading import Data, as_dataset
from .direct import run_directly
from .history import is_compilable, limits
from .rule import Rule, make_rule
from .trace import Trace

MAX_KERNEL_ROWS = 3_000


def run(
    data: Data,
    rule: Rule | str = "textbook",
    *,
    engine: Literal["auto", "definition", "compiled"] = "auto",
    **changes: Any,
) -> Trace:
    """Run a rule or preset, with any of its fields changed: run(data, order="stay", rate="1/2").

    Both engines make the same updates. The definition is used for as long as that is quicker.
    """
    data, rule = as_dataset(data), make_rule(rule, **changes)
    if engine not in ("auto", "definition") and not (engine == "compiled" and is_compilable(rule)):
        raise BadInput(f"the engine {engine!r} cannot run this rule; use 'auto' or 'definition'")
    if rule.has_kernel and len(data) > MAX_KERNEL_ROWS:
        raise BadInput(f"a kernel is limited to {MAX_KERNEL_ROWS:,} rows; use fewer, or no kernel")
    budget: float = 20_000 if f"{__package__}.scan" in sys.modules else 5_000_000
    if engine != "auto" or not is_compilable(rule):
        budget = 0 if engine == "compiled" else inf
    bounds = limits(data.rows, rule)
    try:
        rule.first_theta(data.rows.width)
        if history := run_directly(data.rows, rule, bounds, budget):
            return Trace(data, rule, history)
    except Rejected as rejection:  # the start or a pick does not fit this data
        raise BadInput(str(rejection)) from None
    from .scan import run_compiled

    trace = Trace(data, rule, run_compiled(data, rule, bounds))
    if trace.outcome != "limit":
        trace.certificate  # the checker has its say on the compiled scan's outcome
    return trace
