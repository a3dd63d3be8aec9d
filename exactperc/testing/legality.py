"""What can be checked of a run whose order is not known: that some legal order gives its result."""
from functools import lru_cache
from math import hypot, inf, sqrt
from typing import NamedTuple, Sequence

import numpy as np

from ..checker.rule import tie_is_mistake
from ..data.dataset import Dataset
from .cases import Case, Numbers, Seen
from .following import Match
from .model import Model
from .walk import State, Walk, walk_of

MOST_TRIES = 1_500  # updates, in one search for an order
NEVER_MOVES, MOVES_AWAY = "it makes no update", "it moves away from a row"
ILLEGAL, STOPS_EARLY = "no run of legal updates gives its result", "it stops with rows still wrong"
UNEVEN, BIAS_APART = "its steps are of uneven size", "the bias does not follow the updates"
WEIGHTS_APART, OVERRUNS = "the weights are no sum of the rows", "the epoch limit is ignored"


class Amounts(NamedTuple):
    """α in θ = θ₀ + Σ α·z, and how far off each may be."""

    alpha: np.ndarray
    error: np.ndarray


def signed(case: Case) -> np.ndarray:
    return np.c_[case.floats, np.ones(len(case.y))] * np.c_[list(case.y)]


def amounts(model: Model, seen: Seen) -> Amounts | None:
    """Read from the features that belong to one row alone, if every row has one."""
    rows = signed(seen.case)[:, :-1]
    private = np.abs(rows) * ((rows != 0).sum(axis=0) == 1)
    if not seen.path or not private.any(axis=1).all():
        return None
    columns = private.argmax(axis=1)
    start, start_error = model.start(seen.case.features + 1)
    first, last = np.array(start, dtype=float)[columns], np.array(seen.path[-1])[columns]
    lost = (abs(first) + abs(last)) * 2.0 ** (9 - model.bits) + start_error
    entries = rows[range(len(rows)), columns]
    error = (lost + np.array(seen.slack_at(-1))[columns]) / abs(entries)
    return Amounts((last - first) / entries, error)


def whole_counts(model: Model, found: Amounts) -> list[int] | None:
    """How often each row was updated, if the steps are of one size and α is sharp enough."""
    rate = float(model.rule.rate)
    is_countable = model.free != "steps" and found.error.max() < rate / 4
    return np.rint(found.alpha / rate).astype(int).tolist() if is_countable else None


def objection_to_sum(model: Model, seen: Seen, found: Amounts, counts: list[int] | None) -> str:
    if (found.alpha < -found.error).any():
        return MOVES_AWAY
    rows = signed(seen.case)
    rows[:, -1] *= float(model.rule.bias * model.rule.bias_step)
    start, start_error = model.start(rows.shape[1])
    gap = abs(np.array(seen.path[-1]) - np.array(start, dtype=float) - found.alpha @ rows)
    errors = found.error + 1e-5 * abs(found.alpha).max()
    apart = gap > errors @ abs(rows) + seen.slack_at(-1) + start_error + 1e-9
    if apart[:-1].any():
        return WEIGHTS_APART
    if counts:  # uneven steps would put b apart too
        excess = abs(found.alpha - np.array(counts) * float(model.rule.rate))
        if (excess > found.error + 1e-4 * found.alpha).any():
            return UNEVEN
    return BIAS_APART if apart[-1] else ""


def legal_order(
    walk: Walk, shown: Numbers, slack: Sequence[float], counts: list[int] | None
) -> State | bool:
    """A state near `shown` that legal updates reach. Else whether the search was cut short."""
    stack, met, tries = [(walk.latest, walk.reach, counts)], set(), 0
    while stack:
        state, reach, left = stack.pop(-1 if counts else 0)
        if not any(left or ()) and state.is_near(shown, slack):
            walk.resume(state, reach)
            return state
        for index in range(len(walk.rows)):
            walk.resume(state, reach)
            if (left is None or left[index]) and (walk.is_wrong(index) or walk.doubt(index)):
                used = int(walk.update(0, [index]).rates[0] / walk.rule.rate)
                rest = left and [*left[:index], left[index] - used, *left[index + 1 :]]
                if (key := walk.state()[1:]) not in met and min(rest or [0]) >= 0:
                    met.add(key)
                    stack.append((walk.latest, walk.reach, rest))
                if (tries := tries + 1) > (MOST_TRIES if counts else MOST_TRIES // 5):
                    return True
    return False


def leaves_mistakes(model: Model, seen: Seen, walk: Walk | None = None) -> bool:
    """Beyond doubt: by the exact weights where a walk has reached them, or else by the shown."""
    rule, rows = model.rule, signed(seen.case)
    if walk and rule.keep == "last":
        return any(walk.is_wrong(i) and not walk.doubt(i) for i in range(len(rows)))
    theta = np.array(seen.path[-1])
    doubt = abs(rows) @ (abs(theta) * 2.0 ** (9 - model.bits) + seen.slack_at(-1))
    stuck = not theta.any() and any(tie_is_mistake(rule.tie, label) for label in seen.case.y)
    return stuck or bool((rows @ theta < -doubt).any())


@lru_cache(256)
def geometry(case: Case, bias: bool) -> tuple[float, float]:
    from ..geometry.margin import margin

    best = margin(Dataset(case.X, case.y), bias=bias)
    return float(best.gamma_squared), float(best.radius_squared)


def most_updates(model: Model, case: Case) -> float:
    """Novikoff's bound on every order, for any start of the model's size."""
    rule = model.rule
    gamma_squared, radius_squared = geometry(case, rule.bias)
    if not gamma_squared or rule.bias_step != 1:
        return inf
    start, error = model.start(case.features + 1)
    length = hypot(*(abs(float(entry)) + error for entry in start)) / float(rule.rate)
    rho = radius_squared * (2 if rule.step == "error" else 1) + 2 * rule.threshold / rule.rate
    return (length + rho / sqrt(gamma_squared)) ** 2 / rho + 1


def stopped_early(model: Model, case: Case, updates: int | None) -> bool:
    """While a row is wrong, every epoch has an update; of random draws, about one in n has."""
    if model.rule.stop in ("plateau", "errors"):
        return False
    limit, count = model.cap or case.epochs or 1, len(case.y)
    due = limit if model.free == "order" else limit // (4 * count) * (limit >= 40 * count)
    if model.rule.keep == "pocket" and not (count == 2 and (updates or 0) > 1):
        updates = None  # of two rows one is always wrong, so its pocket holds the first or last θ
    return updates < due if updates is not None else due > 4 and most_updates(model, case) < due


def judge_result(model: Model, seen: Seen, is_final: bool = True) -> Match:
    case, found = seen.case, amounts(model, seen)
    counts = whole_counts(model, found) if found else None
    if not seen.path:
        return Match("wrong" if stopped_early(model, case, None) else "unsure")
    if found and (symptom := objection_to_sum(model, seen, found, counts)):
        return Match("wrong", symptom=symptom)
    if model.free == "steps":
        return Match("rounding" if found and found.alpha.any() else "unsure")
    if counts and case.epochs and len(counts) == 2 and min(counts) > 6 * case.epochs:
        return Match("wrong", symptom=OVERRUNS)
    walk = walk_of(case, model)
    reached: State | bool = True
    if counts or len(case.y) <= 6 and (not model.starts or model.starts.known):
        reached = legal_order(walk, seen.path[-1], seen.slack_at(-1), counts)
    if reached is False:
        return Match("wrong", symptom=ILLEGAL)
    state = reached if isinstance(reached, State) else None
    # Without counts the order found is the shortest; the subject's may have been longer.
    # Only on inseparable data can updates lead back to the start.
    unmoved = state and not walk.count and geometry(case, model.rule.bias)[0] > 0
    updates = walk.count if state and counts or unmoved else None
    if is_final and leaves_mistakes(model, seen, walk if state else None):
        if stopped_early(model, case, updates):
            return Match("wrong", symptom=NEVER_MOVES if updates == 0 else STOPS_EARLY)
    if state is None:
        return Match("unsure")
    return Match("exact" if state.equals(seen.path[-1]) else "rounding", met_tie=walk.met_tie)


def judge(model: Model, seen: Seen) -> Match:
    """The result; and of the weights shown on the way, the first and the middle one."""
    for place in (
        sorted({0, len(seen.path) // 2}) if len(seen.path) > 2 else range(len(seen.path) - 1)
    ):
        earlier = seen._replace(path=seen.path[: place + 1], slack=seen.slack[: place + 1])
        if (match := judge_result(model, earlier, is_final=False)).grade == "wrong":
            return match
    return judge_result(model, seen)
