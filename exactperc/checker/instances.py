"""The names that a claim about given data may use, each worked out or certified here."""
from fractions import Fraction
from functools import cache
from typing import Any

from .certificates import Conflict, OptimalMargin, radius_squared
from .errors import Undecided, require
from .files import CERTIFICATE, record_of
from .formulas import FALSE, TRUE
from .language import Scope, decided
from .perceptron import Perceptron
from .polynomials import constant
from .rows import Rows
from .rule import Convention

MAX_UPDATES = 20_000


def lifted(value: Any) -> Any:
    if type(value) is bool:
        return decided(TRUE if value else FALSE)
    return tuple(map(lifted, value)) if type(value) in (list, tuple) else constant(value)


def outcome(data: Rows, rule: Convention) -> dict[str, Any]:
    """A run to its end, or to its first repeated state. One that cycles has no final values."""
    run, alpha, path = Perceptron(data, rule), [Fraction(0)] * len(data), []
    seen = {run.state()} if not rule.first_rates else set()
    for update in run.updates():
        path.append(run.theta.fractions())
        for index, rate in zip(update.indices, update.rates):
            alpha[index] += rate
        if rule.order not in ("random", "picks") and run.count >= len(rule.first_rates):
            if run.state() in seen:
                return dict(
                    converges=False, cycles=True, **{} if rule.has_kernel else {"path": path}
                )
            seen.add(run.state())
        if run.count > MAX_UPDATES:
            raise Undecided(f"a run goes past the limit of {MAX_UPDATES:,} updates for a claim")
    *w, b = theta = run.theta.fractions()
    found = dict(converges=run.separates(), cycles=False, updates=run.count, alpha=alpha, b=b)
    return found if rule.has_kernel else dict(found, w=w, theta=theta, path=path)


def known_about(data: Rows | None, runs: dict[str, Convention], certificate: Any) -> Scope:
    if data is None:
        require(not runs and certificate is None, "runs and certificates need data")
        return {}
    rows = range(len(data))
    found: dict[str, Any] = {
        "X": lambda: [data.point(index) for index in rows],
        "Y": lambda: [data.label(index) for index in rows],
        "Z": lambda: [data.z(index).fractions() for index in rows],
        "rows": lambda: [index + 1 for index in rows],
        "radius_squared": lambda: radius_squared(data, True),
    }
    known = {name: cache(lambda make=make: lifted(make())) for name, make in found.items()}
    for run, rule in runs.items():
        known |= {f"{run}.{name}": lifted(value) for name, value in outcome(data, rule).items()}
    if certificate is not None:
        record: Any = record_of({**certificate, **CERTIFICATE, "data": data})
        require(
            type(record) in (Conflict, OptimalMargin) and record.bias, "give a margin or conflict"
        )
        record.verify()
        known["separable"] = lifted(type(record) is OptimalMargin)
        known["gamma_squared"] = lifted(getattr(record, "gamma_squared", 0))
    return known
