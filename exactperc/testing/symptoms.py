"""What can still be said of a wrong answer that no known slip explains."""
from dataclasses import replace
from typing import Sequence

from . import legality
from .cases import CRASH, Seen
from .model import Model
from .naming import Fault
from .walk import walk_of

ADVICE = {
    legality.NEVER_MOVES: "It returns its start although rows are misclassified.",
    legality.MOVES_AWAY: "An update must add rate·y·x; this result subtracts it for some row.",
    legality.STOPS_EARLY: "It was not at its limit, and a row was still misclassified.",
    legality.UNEVEN: "Every update must add the same multiple of y·x, and must not rescale w.",
    legality.BIAS_APART: "b must move by rate·y at every update, and at no other time.",
    legality.WEIGHTS_APART: "w must be its start plus a multiple of y·x for each update.",
    legality.ILLEGAL: "It updates on a row that is right, or by a wrong step.",
    legality.OVERRUNS: "It goes on past the number of epochs that it was given.",
}
REFIT = Fault("a second fit does not start afresh", "Set w and b at the start of fit.")
WHOLE = Fault("the weights are cut to whole numbers", "Keep w, b and X in floats, not integers.")
SHRINKS = Fault(
    "the weights shrink between updates",
    "A second epoch makes w smaller here, though every update adds to it. Only a mistake may change"
    " w; turn off any penalty or weight decay.",
)
DEPARTS = Fault("it departs from its own convention", "It follows it on other inputs.")


def broken_property(reference: Model, seen: Seen, others: Sequence[Seen]) -> str:
    """Of those that every order has. Where the updates can be counted, more can be said."""
    if not reference.free and (reference.decay or reference.rule.keep != "last"):
        return ""
    loose = replace(reference, free=reference.free or "order", variant=None)
    if (name := legality.judge(loose, seen).symptom) != legality.ILLEGAL:
        return name
    counted = (other for other in others if legality.amounts(loose, other))
    return next(filter(None, (legality.judge(loose, other).symptom for other in counted)), name)


def symptom(reference: Model, seen: Seen, others: Sequence[Seen]) -> Fault:
    if not seen.path:
        return Fault(CRASH, f"{seen.said}.")
    if seen.case.refit:
        return REFIT
    result, name = seen.path[-1], ""
    if not reference.free:
        states = walk_of(seen.case, reference).finish().states
        passed, last = states[1:-1], states[-1]
        if result == [*map(int, last.near)] and any(abs(x) % 1 > 0.05 for x in last.near):
            return WHOLE
        if any(state.is_near(result, seen.slack_at(-1)) for state in passed):
            name = legality.STOPS_EARLY * (reference.rule.keep == "last")
    name = name or broken_property(reference, seen, others)
    return Fault(name, ADVICE[name]) if name else DEPARTS
