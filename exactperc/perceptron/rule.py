"""A whole convention in one value, and the named ones."""
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from ..checker.errors import BadInput, Rejected
from ..checker.numbers import text
from ..checker.rule import Convention
from ..data.numbers import number, numbers
from ..data.points import is_sequence
from .schedule import Formula


@dataclass(frozen=True, repr=False)
class Rule(Convention):
    """The checker's Convention with limits and schedules, taking numbers in any form.

    `rate` may be a number; a list, whose last entry goes on for ever; or a formula or function
    of the update's number k = 1, 2, …, which it gets as a Fraction so that 1/k is exact.
    """

    schedule: Any = None
    epochs: int | None = None
    max_updates: int | None = None

    def __post_init__(self) -> None:
        for name, value in exact_fields(vars(self)).items():
            object.__setattr__(self, name, value)
        try:
            super().__post_init__()
        except Rejected as rejection:
            raise BadInput(str(rejection)) from None
        for name in "epochs", "max_updates":
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise BadInput(f"{name} must be at least 1, or left out for the default limit")
        self.scheduled(1)

    def __repr__(self) -> str:
        return f"Rule({', '.join(f'{name}={value!r}' for name, value in self.changes().items())})"

    def changes(self) -> dict[str, Any]:
        """The fields that differ from the textbook's."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @property
    def fixed_rate(self) -> Fraction | None:
        return None if self.schedule else super().fixed_rate

    @property
    def can_cycle(self) -> bool:
        """Whether θ and the scan position settle all that follows."""
        return self.order in ("cyclic", "restart", "stay") and not self.schedule

    def scheduled(self, number_of_update: int) -> Fraction:
        if not self.schedule:
            return super().scheduled(number_of_update)
        where = f"the rate at update {number_of_update}"
        rate = number(self.schedule(Fraction(number_of_update)), where)
        if rate <= 0:
            raise BadInput(f"{where} is {text(rate)}; a schedule must stay positive")
        return rate

    def recorded(self, updates: int) -> Convention:
        """The convention as plain data, good for this many updates."""
        values = {field.name: getattr(self, field.name) for field in fields(Convention)}
        if self.schedule:
            values["first_rates"] = tuple(map(self.scheduled, range(1, updates + 1)))
        return Convention(**values)


def whole(value: Any, name: str) -> int:
    if (found := number(value, name)).denominator != 1:
        raise BadInput(f"{name} must be a whole number, not {text(found)}")
    return found.numerator


def exact_fields(given: dict[str, Any]) -> dict[str, Any]:
    found = {name: number(given[name], name) for name in ("threshold", "bias_step", "offset")}
    exact: dict[str, Any] = {**found, **rate_fields(given["rate"], given["first_rates"])}
    for name in "seed", "degree", "epochs", "max_updates":
        exact[name] = None if given[name] is None else whole(given[name], name)
    exact["start"] = numbers(given["start"], "start")
    exact["picks"] = tuple(whole(pick, "a pick") for pick in numbers(given["picks"], "picks"))
    if exact["picks"] and given["order"] == "cyclic":
        exact["order"] = "picks"
    return exact


def rate_fields(rate: Any, first_rates: Any) -> dict[str, Any]:
    if isinstance(rate, str) and set(rate) & set("k^*("):
        rate = Formula(rate)
    if callable(rate):
        return {"rate": Fraction(1), "first_rates": (), "schedule": rate}
    rates = numbers(rate if isinstance(rate, str) or is_sequence(rate) else [rate], "rate")
    if isinstance(rate, str) and len(rates) == 2 and not set(rate) & set("./"):
        raise BadInput(
            f"the rate {rate!r} may have a decimal comma; write 1.5, or a list as 1.0,5.0"
        )
    if not rates:
        raise BadInput("the list of rates is empty; give at least one")
    return {"rate": rates[-1], "first_rates": numbers(first_rates, "first_rates") + rates[:-1]}


PRESETS = {
    "textbook": Rule(),  # Li Hang's Algorithm 2.1
    "dual": Rule(form="dual"),  # Li Hang's Algorithm 2.2
    "batch": Rule(form="batch"),  # θ += μ·Σ z over all mistakes
    "sign-error": Rule(step="error", tie="positive"),  # θ += μ(y − sgn(θ·x))x, with sgn(0) = +1
}


def make_rule(rule: Rule | str = "textbook", **changes: Any) -> Rule:
    """A rule or preset with some of its fields changed. None leaves a field as it is."""
    if not isinstance(rule, Rule):
        if not isinstance(rule, str) or rule not in PRESETS:
            raise BadInput(f"there is no preset {rule!r}; choose from {', '.join(PRESETS)}")
        rule = PRESETS[rule]
    known = [field.name for field in fields(Rule)]
    if unknown := sorted(changes.keys() - set(known)):
        raise BadInput(f"a rule has no option {unknown[0]!r}; it has {', '.join(known)}")
    changes = {name: value for name, value in changes.items() if value is not None}
    if "rate" in changes:
        changes = {"first_rates": (), "schedule": None, **changes}
    if changes.keys() & {"degree", "offset"}:  # the usual polynomial kernel is (x·x′ + 1)^degree
        changes = {"form": "dual", "offset": rule.offset if rule.has_kernel else 1, **changes}
    return replace(rule, **changes) if changes else rule
