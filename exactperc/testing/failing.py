"""The finding for a subject that fails: the fault, a small input that shows it, and a test."""
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from ..perceptron.rule import Rule
from .cases import HANG, Case, Seen, Trouble
from .examination import Examination
from .finding import Counterexample, Finding
from .inference import explain
from .measuring import KEEPS_STATE
from .model import Model
from .naming import convention_of, faults_of, mended
from .plan import name_of
from .results import first_stray, results
from .shrinking import shrunk
from .symptoms import DEPARTS, SHRINKS, symptom
from .walk import MOST_WORK, walk_of


def sentence(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def counterexample(
    subject: Any, exam: Examination, seen: Seen, model: Model | None
) -> Counterexample:
    """Where the model leaves the order open, the expected weights are those of the cyclic one."""
    case, route = seen.case, exam.subject.route
    test = exam.plan.pasteable(subject, None if route in ("call", "fit") else route, case)
    found = Counterexample(case, None, seen.path[-1] if seen.path else None, test)
    if model is None:
        return found
    walk = walk_of(case, replace(model, free="", cap=None) if model.free else model).finish()
    if not model.free and (stray := first_stray(walk, seen)) is not None:
        found = replace(found, step=stray + 1)
    expected = None if walk.unfinished else results(walk)[0].theta.fractions()
    return replace(found, expected=expected)


def plainness(seen: Seen) -> tuple[bool, int]:
    return max(seen.case.largest) > 100, len(seen.case.y) * (seen.case.features + 1)


def smallest(exam: Examination, reference: Model) -> Seen | None:
    """The answer to a small input that the reference does not explain."""
    all_seen = exam.inference.seen
    wrong = (s for s in sorted(all_seen, key=plainness) if explain(reference, s).grade == "wrong")
    if not (chosen := all_seen[-1:] if exam.held else [*islice(wrong, 1)]):
        return None
    seen = chosen[0]
    answers = {seen.case: seen}

    def fails(case: Case) -> bool:
        with suppress(Trouble):
            if exam.fits_start(case) and exam.ends(reference, case, MOST_WORK // 8):
                answers[case] = exam.subject.ask(case)
                return explain(reference, answers[case]).grade == "wrong"
        return False

    with exam.subject.hurried():
        return answers[shrunk(seen.case, fails)]


def shrinking_weights(subject: Any, exam: Examination, before: Seen, after: Seen) -> Finding:
    """The decay spoils every measure of the rate, so its own earlier answer is the expected one."""
    example = replace(counterexample(subject, exam, after, None), expected=before.path[-1])
    feedback = f"{sentence(SHRINKS.name)}. {SHRINKS.advice}"
    return Finding(name_of(subject), "fault", False, feedback, None, SHRINKS.name, example)


def failing(subject: Any, exam: Examination) -> Finding:
    model, asked, inference = exam.model, exam.asked, exam.inference
    if not model and inference.measures.shrinkage:
        return shrinking_weights(subject, exam, *inference.measures.shrinkage)
    faults = [*faults_of(model, asked)] if model else []
    known = model or exam.held or inference.nearest()
    meant = known or [*islice(inference.unordered(), 1), inference.base][0]
    if not asked.allows_any_order:
        meant = replace(meant, free="", cap=None) if meant.free else meant
    meant = asked.imposed(mended(meant, asked) if faults else meant, not exam.subject.limit)
    if (seen := smallest(exam, meant)) is None:  # so little is known that it excuses every answer
        seen = smallest(exam, meant := asked.imposed(Model(Rule()), not exam.subject.limit))
    example = counterexample(subject, exam, seen, meant) if seen else None
    name, convention = name_of(subject), convention_of(known) if known else None
    if model and not faults:
        feedback = f"Its convention is not the one asked for, which is {convention_of(meant)}."
        return Finding(name, "other-convention", False, feedback, convention, None, example)
    faults = faults or [symptom(meant, seen, inference.seen) if seen else DEPARTS]
    feedback = " ".join(f"{sentence(fault)}. {advice}" for fault, advice in faults)
    return Finding(name, "fault", False, feedback, convention, faults[0].name, example)


def troubled(subject: Any, exam: Examination, trouble: Trouble) -> Finding:
    """For a crash, a hang or the like, which may come before anything has been measured."""
    meant = exam.model or (exam.inference.base if hasattr(exam, "inference") else None)

    def fails(case: Case) -> bool:
        nonlocal trouble
        try:
            if not meant or exam.ends(meant, case, MOST_WORK // 8):
                exam.subject.ask(case)
        except Trouble as again:
            if again.fault == trouble.fault:
                trouble = trouble if again.fault == HANG else again
                return True
        return False

    example = None
    if case := trouble.case:
        if trouble.fault != KEEPS_STATE and (trouble.fault != HANG or len(case.y) > 4):
            with exam.subject.hurried():
                case = shrunk(case, fails)
        example = counterexample(subject, exam, Seen(case, []), meant)
    feedback = f"{sentence(trouble.fault)}: {trouble.detail}."
    return Finding(name_of(subject), "fault", False, feedback, None, trouble.fault, example)
