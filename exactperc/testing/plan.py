"""How subjects are to be tested, and the pasteable test that repeats one failure."""
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from ..checker.errors import BadInput
from ..checker.numbers import text
from ..data.dataset import Dataset
from .asked import Asked
from .cases import Case, require_float_range
from .runners import Command

USUAL_INPUTS, MOST_INPUTS = 100, 100_000


@dataclass(frozen=True)
class Plan:
    options: dict[str, Any] = field(default_factory=dict)  # as for `make_rule`
    strict: bool = False
    data: Dataset | None = None  # one more input
    failing: Case | None = None  # and another, from a pasted test
    inputs: int | None = None  # how many to generate; None also spares a slow subject some
    input_seed: int = 0
    timeout: float = 5  # seconds for each call
    via: str | None = None
    labels: Literal["±1", "0/1"] | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # arguments for the subject

    def __post_init__(self) -> None:
        rule = Asked(self.options).rule
        if rule.start and not 1 <= len(rule.start) - rule.bias <= 3:
            raise BadInput("give the start for 1 to 3 features, w and then b; or leave it out")
        if rule.order == "picks":
            raise BadInput("picks belong to one data set; use them with compare")
        if not 0 <= (self.inputs or 0) <= MOST_INPUTS:
            raise BadInput(f"the number of inputs must be from 0 to {MOST_INPUTS:,}")
        if not 0 < self.timeout <= 86_400:
            raise BadInput("the timeout must be a positive number of seconds, up to 86,400")
        if self.data:
            require_float_range(self.data)
        if self.labels not in (None, "±1", "0/1"):
            raise BadInput(f"labels must be '±1' or '0/1', not {self.labels!r}")

    @property
    def count(self) -> int:
        return USUAL_INPUTS if self.inputs is None else self.inputs

    def pasteable(self, subject: Any, route: str | None, case: Case) -> str:
        """Every text in it is written by repr, so none can become code."""
        given = {
            **self.options,
            "via": route,
            "labels": self.labels,
            "settings": self.settings or None,
        }
        named = "".join(f", {k}={literal(v)}" for k, v in given.items() if v is not None)
        failing = {
            "X": literal(case.X),
            "y": list(case.y),
            "epochs": case.epochs,
            "refit": case.refit,
        }
        fields = ", ".join(f"{name}={value}" for name, value in failing.items() if value)
        imported = "Command, " * isinstance(subject, Command)
        return (
            f"from exactperc.testing import {imported}assert_perceptron\n\n\n"
            "def test_perceptron():\n"
            f"    failing = dict({fields})\n"
            f"    assert_perceptron({source_of(subject)}, failing=failing, inputs=0{named})\n"
        )


def literal(value: Any) -> str:
    if isinstance(value, (tuple, list)):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, Fraction) and value.denominator == 1:
        return text(value)
    if isinstance(value, Fraction):
        return repr(float(value) if Fraction(repr(float(value))) == value else text(value))
    return repr(value)


def name_of(subject: Any) -> str:
    if isinstance(subject, str):
        return str(subject)
    return getattr(subject, "__name__", None) or type(getattr(subject, "func", subject)).__name__


def source_of(subject: Any) -> str:
    if isinstance(subject, str):
        return f"Command({str(subject)!r})" if isinstance(subject, Command) else repr(subject)
    name = getattr(subject, "__name__", "")
    return name if name.isidentifier() else "subject"
