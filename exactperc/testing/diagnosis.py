"""Testing one subject, by each of the ways in which it can be trained and read."""
from contextlib import closing
from dataclasses import replace
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..perceptron.rule import PRESETS
from .adapters import STEPWISE, Interface
from .asked import Asked
from .cases import CRASH, HANG, NOT_LOADED, Trouble
from .examination import Examination
from .examinee import Examinee
from .failing import failing, sentence, troubled
from .finding import Finding
from .passing import passing
from .plan import Plan, name_of
from .runners import Runner, runner_for


def asked_of(plan: Plan, route: str) -> Asked:
    options = dict(plan.options)
    if route == "sparse" and (sparse := f"{options.get('rule')}-sparse") in PRESETS:
        options["rule"] = sparse
    return Asked(options, route in STEPWISE)


class Attempt:
    """One examination, with one guess at the subject's labels and at its bias input."""

    def __init__(self, subject: Examinee, plan: Plan, hunt: bool) -> None:
        self.exam = Examination(subject, plan, asked_of(plan, subject.route))
        self.trouble: Trouble | None = None
        try:
            self.exam.run(hunt)
        except Trouble as trouble:
            self.trouble = trouble

    @property
    def is_explained(self) -> bool:
        return bool(self.exam.model or self.exam.held)

    def finding(self, subject: Any) -> Finding:
        exam, examinee = self.exam, self.exam.subject
        if self.trouble:
            found = troubled(subject, exam, self.trouble)
        elif exam.model and exam.is_sound:
            found = passing(name_of(subject), exam, exam.model)
        else:
            found = failing(subject, exam)
        habits = {
            "labels 0/1": examinee.zero_one,
            "bias first": examinee.bias_first,
            "bias input −1": examinee.bias_input < 0,
        }
        named = [found.convention, *(habit for habit, has in habits.items() if has)]
        printed = [f"It prints, beginning with {examinee.printed.strip()[:60]!r}."]
        notes = [*found.notes, *printed * bool(examinee.printed)]
        return replace(
            found, convention=found.convention and ", ".join(map(str, named)), notes=notes
        )


def other_readings(first: Attempt, plan: Plan) -> Iterator[Examinee]:
    subject = replace(first.exam.subject, pace=[])
    if first.trouble and first.trouble.fault == HANG and subject.route == "call":
        return
    if subject.flat and not first.trouble:
        yield replace(subject, bias_input=-1)
    if not plan.labels and subject.route not in ("learn_one", "learn_many"):
        yield (subject := replace(subject, zero_one=True))
        if subject.flat:
            yield replace(subject, bias_input=-1)


def by_route(subject: Any, examinee: Examinee, plan: Plan, hunt: bool) -> Finding:
    first = Attempt(examinee, plan, hunt)
    for reading in () if first.is_explained else other_readings(first, plan):
        other = Attempt(reading, plan, hunt)
        if not (other.is_explained and other.exam.inference.has_moved()):
            continue
        refused = first.trouble and first.trouble.fault == CRASH
        if not reading.zero_one or refused or examinee.route != "call":
            return other.finding(subject)
        if other.exam.is_sound:  # but a function is promised ±1, and took it without complaint
            advice = (
                "It is right only if the labels are 0 and 1; convert them, or give --labels 0/1."
            )
            fault = "0/1 labels are assumed"
            return replace(first.finding(subject), fault=fault, feedback=advice)
    return first.finding(subject)


def interface_of(runner: Runner) -> tuple[Interface, str]:
    reply = runner.answer({})
    if "trouble" in reply:
        raise Trouble(NOT_LOADED, reply["trouble"][1])
    return Interface(reply["routes"], reply["resets"]), reply.get("printed", "")


def diagnose(subject: Any, plan: Plan) -> Finding:
    """The main route gives the verdict. Another is reported if it has a fault of its own."""
    with closing(runner_for(subject, plan.settings, plan.timeout)) as runner:
        try:
            (routes, resets), printed = interface_of(runner)
        except Trouble as trouble:
            feedback = f"{sentence(trouble.fault)}: {trouble.detail}."
            return Finding(name_of(subject), "fault", False, feedback, fault=trouble.fault)
        if plan.via and plan.via not in routes:
            raise BadInput(
                f"{name_of(subject)} has no route {plan.via}; it has {', '.join(routes)}"
            )

        def tested(route: str, hunt: bool) -> Finding:
            zero_one = plan.labels == "0/1"
            examinee = Examinee(runner, route, routes[route], resets, zero_one, printed=printed)
            return by_route(subject, examinee, plan, hunt)

        main, *others = [plan.via] if plan.via else routes
        found = tested(main, hunt=True)
        rest = {route: tested(route, hunt=False) for route in others * (found.fault != HANG)}
        own = {route: other for route, other in rest.items() if adds_fault(other, found, route)}
        return replace(found, other_routes=own, data=plan.data)


def adds_fault(other: Finding, main: Finding, route: str) -> bool:
    """Code that was never meant for sparse input may do anything with it, and that is no fault."""
    unmeant = route == "sparse" and not other.convention
    return bool(other.fault) and other.feedback != main.feedback and not unmeant
