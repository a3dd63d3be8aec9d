"""A whole convention in one value, and the named ones."""
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Iterator, Literal, Sequence

from ..checker.errors import BadInput, Rejected
from ..checker.numbers import Vector, text
from ..checker.rule import Convention
from ..data.numbers import number, numbers
from ..data.points import is_sequence
from .generators import ORDERS, WORD, normal_start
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
    generator: Literal["own", "numpy", "scikit-learn"] = "own"  # of the random order
    random_start: Fraction = Fraction(0)  # w starts normal, with this standard deviation
    keep: Literal["last", "average", "pocket"] = "last"
    stop: Literal["clean", "epochs", "plateau", "errors"] = "clean"
    tol: Fraction = Fraction(1, 1000)  # per row: a plateau's least gain in loss, or the errors left
    patience: int = 5  # epochs without that gain

    def __post_init__(self) -> None:
        plain = {name: value.item() for name, value in vars(self).items() if is_numpy_word(value)}
        for name, value in {**plain, **exact_fields({**vars(self), **plain})}.items():
            object.__setattr__(self, name, value)
        try:
            super().__post_init__()
        except Rejected as rejection:
            raise BadInput(str(rejection)) from None
        for name in "epochs", "max_updates":
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise BadInput(f"{name} must be at least 1, or left out for the default limit")
        self.scheduled(1)
        for broken, problem in self.conflicts():
            if broken:
                raise BadInput(problem)

    def conflicts(self) -> Iterator[tuple[bool, str]]:
        yield min(self.tol, self.random_start) < 0, "tol and random_start cannot be negative"
        yield self.patience < 1, "patience must be at least 1"
        yield self.stop == "epochs" and not self.epochs, "say how many epochs to stop after"
        yield self.order == "picks" and self.stop != "clean", "picks take no stopping rule"
        yield bool(self.start and self.random_start), "give a start or a random one, not both"
        yield self.has_kernel and bool(self.random_start), "a kernel needs the zero start"
        yield self.has_kernel and self.keep != "last", "with a kernel, keep the last weights"
        uses_numpy = self.borrows_order or bool(self.random_start)
        yield uses_numpy and not 0 <= self.seed < WORD, f"this seed must be from 0 to {WORD - 1}"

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
        remembers = self.schedule or self.stop in ("plateau", "errors") or self.keep == "average"
        return self.order in ("cyclic", "restart", "stay") and not remembers

    @property
    def borrows_order(self) -> bool:
        return self.order == "random" and self.generator != "own" and not self.shuffles

    def sweeps(self, count: int) -> Iterator[Sequence[int]]:
        if self.borrows_order:
            return ORDERS[self.generator](self.seed, count)
        return super().sweeps(count)

    def first_theta(self, width: int) -> Vector:
        if self.random_start:
            return Vector.of(normal_start(self.seed, self.random_start, width - 1))
        return super().first_theta(width)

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


def is_numpy_word(value: Any) -> bool:
    """A NumPy string or boolean, as from a grid of options."""
    return getattr(value, "shape", None) == () and value.dtype.kind in "Ub"


def whole(value: Any, name: str) -> int:
    if (found := number(value, name)).denominator != 1:
        raise BadInput(f"{name} must be a whole number, not {text(found)}")
    return found.numerator


def exact_fields(given: dict[str, Any]) -> dict[str, Any]:
    names = "threshold", "bias_step", "offset", "random_start", "tol"
    found = {name: number(given[name], name) for name in names}
    exact: dict[str, Any] = {**found, **rate_fields(given["rate"], given["first_rates"])}
    for name in "seed", "degree", "epochs", "max_updates", "patience":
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


def preset(**values: Any) -> Rule:
    return Rule(**values)


SCIKIT_LEARN = {"order": "random", "generator": "scikit-learn", "stop": "plateau", "epochs": 1000}
MLXTEND = {"order": "random", "generator": "numpy", "random_start": "0.01", "epochs": 50}
PRESETS = {
    "textbook": Rule(),  # Li Hang's Algorithm 2.1
    "dual": Rule(form="dual"),  # Li Hang's Algorithm 2.2
    "batch": Rule(form="batch"),  # θ += μ·Σ z over all mistakes
    "sign-error": Rule(step="error", tie="positive"),  # θ += μ(y − sgn(θ·x))x, with sgn(0) = +1
    "averaged": Rule(keep="average"),
    "pocket": Rule(keep="pocket"),
    "scikit-learn": preset(**SCIKIT_LEARN),  # Perceptron() of 1.1, on dense input
    "scikit-learn-sparse": preset(**SCIKIT_LEARN, bias_step="0.01"),
    "mlxtend": preset(**MLXTEND, step="error", tie="positive", rate="0.1"),  # 0.20
    "river": Rule(),  # learn_one of 0.11, given the rows in turn
}


def implied(rule: Rule, changes: dict[str, Any]) -> dict[str, Any]:
    """What else must give way, so that these changes can override the rule."""
    found: dict[str, Any] = {}
    if "rate" in changes:
        found.update(first_rates=(), schedule=None)
    if "start" in changes:
        found.update(random_start=0)
    if "random_start" in changes:
        found.update(start=())
    if changes.keys() & {"degree", "offset"}:  # the usual polynomial kernel is (x·x′ + 1)^degree
        found.update(form="dual", offset=rule.offset if rule.has_kernel else 1, random_start=0)
    if changes.keys() & {"tol", "patience"} and rule.stop == "clean":
        found.update(stop="plateau")
    if changes.keys() & {"generator", "shuffles"}:
        found.update(order="random")
    elif rule.order == "random" and changes.get("form") == "batch":
        found.update(order="cyclic")
    if rule.order == "random" and len(numbers(changes.get("picks", ()), "picks")):
        found.update(order="picks", stop="clean", epochs=None)
    return found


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
    return replace(rule, **{**implied(rule, changes), **changes}) if changes else rule
