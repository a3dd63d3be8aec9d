"""The outcome of testing one subject or comparing one trace, and of testing many."""
import csv
import json
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from typing import Any, Iterable, Literal, Sequence

from ..checker.records import to_json
from ..data.numbers import numbers
from ..data.result import Shown
from ..data.saving import writing
from .cases import Case, Numbers
from .walk import Split

Verdict = Literal["exact", "rounding", "float-tie", "other-convention", "fault"]
VERDICTS: list[Verdict] = ["exact", "rounding", "float-tie", "other-convention", "fault"]
COLUMNS = "subject", "passed", "verdict", "fault", "convention", "feedback"


def weights_json(theta: Numbers | None) -> dict[str, Any] | None:
    """A float is given as the shortest decimal that prints it."""
    if theta is None:
        return None
    *w, b = numbers(theta, "a weight")
    return to_json({"w": w, "b": b})


def case_json(case: Case | None) -> dict[str, Any]:
    if case is None:
        return {}
    return to_json({"X": case.X, "y": case.y, "epochs": case.epochs, "refit": case.refit})


@dataclass(frozen=True)
class Counterexample:
    """Where the subject goes wrong: on an input of the tester's, or at a step of a trace."""

    case: Case | None
    expected: Numbers | None
    actual: Numbers | None
    test: str | None = None  # Python, ready to paste
    step: int | None = None  # the first θ shown that is wrong, counting from 1
    row: int | None = None  # on which the exact run updates there, or the subject wrongly does
    epoch: int | None = None
    score: Fraction | None = None  # that row's y(w·x + b) before the step

    def to_json(self) -> dict[str, Any]:
        sides = {"expected": weights_json(self.expected), "actual": weights_json(self.actual)}
        rest = {name: getattr(self, name) for name in ("step", "epoch", "row", "score", "test")}
        known = {name: value for name, value in rest.items() if value is not None}
        return {**case_json(self.case), **sides, **to_json(known)}


@dataclass(frozen=True, repr=False)
class Finding(Shown):
    """`checked` lists all that a pass rests on. It is evidence from some inputs, never a proof."""

    subject: str
    verdict: Verdict
    passed: bool
    feedback: str
    convention: str | None = None
    fault: str | None = None
    counterexample: Counterexample | None = None
    ties: Sequence[Split] = ()
    tie_case: Case | None = None  # the input that has those ties, unless it is the user's data
    checked: Sequence[str] = ()
    notes: Sequence[str] = ()
    other_routes: dict[str, "Finding"] = field(
        default_factory=dict
    )  # that have faults of their own
    data: Any = None

    def __bool__(self) -> bool:
        return self.passed

    def to_json(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in COLUMNS},
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "ties": [to_json(tie._asdict()) for tie in self.ties],
            "tie_input": case_json(self.tie_case) or None,
            "checked": list(self.checked),
            "notes": list(self.notes),
            "other_routes": {route: found.to_json() for route, found in self.other_routes.items()},
            **({"data": self.data.summary()} if self.data else {}),
        }


def cell(value: Any) -> str:
    """Text that no spreadsheet takes for a formula, and that holds no control character."""
    text = json.dumps(value) if isinstance(value, bool) else str(value or "")
    text = "".join(c if c.isprintable() else " " for c in text)
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text


@dataclass(frozen=True, repr=False)
class Findings(Shown):
    findings: Sequence[Finding]

    @property
    def passed(self) -> bool:
        return all(self.findings)

    def __bool__(self) -> bool:
        return self.passed

    def groups(self) -> dict[str, list[Finding]]:
        """By fault, the commonest first; those that passed come last."""
        groups: dict[str, list[Finding]] = {}
        for found in self.findings:
            groups.setdefault("passed" if found else found.fault or found.verdict, []).append(found)
        return dict(sorted(groups.items(), key=lambda item: (item[0] == "passed", -len(item[1]))))

    def to_json(self) -> dict[str, Any]:
        """The fields of the worst finding, and then every one."""
        worst = max(self.findings, key=lambda found: (not found, VERDICTS.index(found.verdict)))
        groups = {name: [found.subject for found in group] for name, group in self.groups().items()}
        subjects = [found.to_json() for found in self.findings]
        return {**worst.to_json(), "groups": groups, "subjects": subjects}

    def save(self, path: str | PathLike, inputs: Iterable[str | PathLike | None] = ()) -> None:
        """As JSON if the name ends in .json, and otherwise as CSV."""
        with writing(path, inputs) as file:
            if str(path).lower().endswith(".json"):
                json.dump(self.to_json(), file, indent=1)
            else:
                rows = ([cell(getattr(found, name)) for name in COLUMNS] for found in self.findings)
                csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows])
