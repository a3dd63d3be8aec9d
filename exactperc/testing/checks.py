"""The functions that tests call. Only the decorator needs pytest."""
from contextlib import closing
from dataclasses import fields
from functools import partial
from typing import Any, Callable, Iterable, Iterator, Mapping

from ..checker.errors import BadInput
from ..data.dataset import Dataset
from ..data.loading import as_dataset
from .cases import Case, Trouble
from .diagnosis import diagnose, interface_of
from .finding import Finding
from .plan import Plan, name_of
from .runners import runner_for

Failures = Mapping[str, str]


def plan_of(options: dict[str, Any]) -> Plan:
    """The keywords that are no field of Plan say which rule is required."""
    names = {field.name for field in fields(Plan)} - {"options"}
    own = {name: value for name, value in options.items() if name in names and value is not None}
    if "data" in own:
        own["data"] = as_dataset(own["data"])
    if failing := own.get("failing"):
        data = Dataset(failing["X"], failing["y"])
        own["failing"] = Case(
            data.X, data.y, failing.get("epochs", 30), failing.get("refit", False)
        )
    return Plan({name: value for name, value in options.items() if name not in names}, **own)


def examine(subject: Any, **options: Any) -> Finding:
    """Name a subject's convention, or its fault. The options are those of `exactperc test`.

    A function or an estimator runs in this process. "file.py:name", "module:name" and
    Command("node perceptron.js") run in their own.
    """
    return diagnose(subject, plan_of(options))


def assert_perceptron(subject: Any, **options: Any) -> None:
    """Fail, with the whole finding as the message, unless `examine` passes the subject."""
    __tracebackhide__ = True
    if not (finding := examine(subject, **options)):
        raise AssertionError(f"{finding.feedback}\n\n{finding!r}")


def checks_of(subject: Any, options: dict[str, Any]) -> Iterator[tuple[str, Callable[[Any], None]]]:
    """One check for each way to train the subject, named after it."""
    plan = plan_of(options)
    with closing(runner_for(subject, plan.settings, plan.timeout)) as runner:
        try:
            routes = [plan.via] if plan.via else list(interface_of(runner)[0].routes)
        except Trouble:
            routes = ["call"]  # whose check says why it cannot be loaded
    for route in routes:
        yield route, partial(assert_perceptron, **{**options, "via": route})


def parametrize_with_checks(
    subjects: Iterable[Any],
    expected_failures: Failures | Callable[[Any], Failures] | None = None,
    **options: Any,
) -> Any:
    """Decorates `def test(subject, check): check(subject)`.

    `expected_failures` gives a reason for each check that must fail, or is a function from a
    subject to those. The checks are call, fit, sparse, partial_fit, learn_one and learn_many.
    """
    import pytest

    cases, unmatched = [], set[str]() if callable(expected_failures) else {
        *(expected_failures or ())
    }
    for subject in subjects:
        reasons = expected_failures(subject) if callable(expected_failures) else expected_failures
        for name, check in checks_of(subject, options):
            unmatched.discard(name)
            marks = []
            if reasons and name in reasons:
                marks = [
                    pytest.mark.xfail(reason=reasons[name], raises=AssertionError, strict=True)
                ]
            cases.append(pytest.param(subject, check, id=f"{name_of(subject)}-{name}", marks=marks))
    if unmatched:
        raise BadInput(f"no subject has the check {min(unmatched)!r}; correct expected_failures")
    return pytest.mark.parametrize("subject, check", cases)
