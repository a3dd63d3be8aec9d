"""From a finished examination to a Finding: the verdict, the feedback and a small failing input."""
from contextlib import suppress
from dataclasses import replace
from typing import Any, Iterator

from . import legality
from .cases import CRASH, HANG, Case, Seen, Trouble
from .examination import Examination
from .finding import VERDICTS, Counterexample, Finding
from .inference import explain
from .measuring import KEEPS_STATE
from .model import Model
from .naming import Fault, convention_of, faults_of, mended
from .plan import name_of
from .results import first_stray, results
from .shrinking import shrunk
from .walk import MOST_WORK, walk_of

ADVICE = {
    legality.NEVER_MOVES: "It returns its start although rows are misclassified.",
    legality.MOVES_AWAY: "An update must add rate·y·x; this result subtracts it for some row.",
    legality.STOPS_EARLY: "It was not at its limit, and a row was still misclassified.",
    legality.UNEVEN: "Every update must add the same multiple of y·x.",
    legality.BIAS_APART: "b must move by rate·y at every update, and at no other time.",
    legality.WEIGHTS_APART: "w must be its start plus a multiple of y·x for each update.",
    legality.ILLEGAL: "It updates on a row that is right, or by a wrong step.",
    legality.OVERRUNS: "It goes on past the number of epochs that it was given.",
}
REFIT = Fault("a second fit does not start afresh", "Set w and b at the start of fit.")
WHOLE = Fault("the weights are cut to whole numbers", "Keep w, b and X in floats, not integers.")
DEPARTS = Fault("it departs from its own convention", "It follows it on other inputs.")


def properties(model: Model) -> Iterator[str]:
    if not model.free:
        yield "the result equals that of the exact run, within a derived bound on rounding"
        return
    yield "where the updates can be counted, w and b are one non-negative sum of the signed rows"
    if model.free != "steps":
        yield "those counts are whole, and some order of updates on misclassified rows gives them"
        yield "it does not stop with a row wrong where every order would have had to go on"


class Report:
    def __init__(self, exam: Examination, subject: Any) -> None:
        self.exam, self.subject, self.name = exam, subject, name_of(subject)

    def counterexample(
        self, case: Case, reference: Model | None, seen: Seen | None
    ) -> Counterexample:
        route = self.exam.subject.route
        test = self.exam.plan.pasteable(
            self.subject, None if route in ("call", "fit") else route, case
        )
        found = Counterexample(case, None, seen.path[-1] if seen and seen.path else None, test)
        if reference is None:
            return found
        cap = None if reference.free else reference.cap
        walk = walk_of(case, replace(reference, free="", cap=cap)).finish()
        if seen and not reference.free and (stray := first_stray(walk, seen)) is not None:
            found = replace(found, step=stray + 1)
        return (
            found
            if walk.unfinished
            else replace(found, expected=results(walk)[0].theta.fractions())
        )

    def smallest(self, reference: Model) -> Seen | None:
        """A small input whose answer the reference does not explain."""
        exam, answers = self.exam, dict[Case, Seen]()

        def size(seen: Seen) -> tuple[bool, int]:
            return max(seen.case.largest) > 100, len(seen.case.y) * (seen.case.features + 1)

        def fails(case: Case) -> bool:
            with suppress(Trouble):
                if exam.fits_start(case) and exam.ends(reference, case, MOST_WORK // 8):
                    answers[case] = exam.subject.ask(case)
                    return explain(reference, answers[case]).grade == "wrong"
            return False

        newest = exam.inference.seen[-1:] if exam.held else []
        for seen in newest + sorted(exam.inference.seen, key=size):
            if explain(reference, seen).grade == "wrong" or exam.held and seen is newest[0]:
                answers[seen.case] = seen
                runner, seconds = exam.subject.runner, exam.subject.runner.seconds
                runner.seconds = min(seconds, 0.5 + 50 * max(exam.subject.pace))
                try:
                    return answers[shrunk(seen.case, fails)]
                finally:
                    runner.seconds = seconds
        return None

    def symptom(self, reference: Model, seen: Seen) -> Fault:
        """For a subject that no model explains: what can still be said of its answer."""
        if not seen.path:
            return Fault(CRASH, f"{seen.said}.")
        if seen.case.refit:
            return REFIT
        expected = self.counterexample(seen.case, reference, None).expected or ()
        if seen.path[-1] == [*map(int, expected)] and any(abs(x) % 1 > 0.05 for x in expected):
            return WHOLE
        on_the_way = () if reference.free else walk_of(seen.case, reference).finish().states[1:-1]
        if any(state.is_near(seen.path[-1], seen.slack_at(-1)) for state in on_the_way):
            return Fault(legality.STOPS_EARLY, ADVICE[legality.STOPS_EARLY])
        loose = replace(reference, free=reference.free or "order", decay=None, variant=None)
        if reference.rule.keep == "last" and not reference.decay or reference.free:
            if name := legality.judge(loose, seen).symptom:
                if name == legality.ILLEGAL:  # a marked input may say more
                    marked = (s for s in self.exam.inference.seen if legality.amounts(loose, s))
                    name = next(
                        filter(None, (legality.judge(loose, s).symptom for s in marked)), name
                    )
                return Fault(name, ADVICE[name])
        return DEPARTS

    def failed(self) -> Finding:
        exam, model = self.exam, self.exam.model
        faults = [*faults_of(model, exam.asked)] if model else []
        known = model or exam.held or exam.inference.nearest()
        reference = known or next(exam.inference.unordered(), exam.inference.base)
        reference = mended(reference, exam.asked) if faults else reference
        reference = exam.asked.imposed(reference, not exam.subject.limit)
        if model and not faults and not exam.asked.allows_any_order:
            reference = replace(reference, free="")
        seen = self.smallest(reference)
        example = seen and self.counterexample(seen.case, reference, seen)
        convention = convention_of(known) if known else None
        if model and not faults:
            wanted = convention_of(reference)
            feedback = (
                f"It follows another convention ({convention}), not the one asked for ({wanted})."
            )
            return Finding(
                self.name, "other-convention", False, feedback, convention, None, example
            )
        faults = faults or [self.symptom(reference, seen) if seen else DEPARTS]
        feedback = " ".join(f"{sentence(name)} {advice}" for name, advice in faults)
        return Finding(self.name, "fault", False, feedback, convention, faults[0].name, example)

    def troubled(self, trouble: Trouble) -> Finding:
        subject, case = self.exam.subject, trouble.case

        def fails(smaller: Case) -> bool:
            nonlocal trouble
            try:
                subject.ask(smaller)
            except Trouble as again:
                if again.fault == trouble.fault:
                    trouble = again
                    return True
            return False

        inference = getattr(self.exam, "inference", None)
        if case and trouble.fault not in (HANG, KEEPS_STATE):
            case = shrunk(
                case,
                lambda c: (not inference or self.exam.ends(inference.base, c, 1000)) and fails(c),
            )
        reference = self.exam.model or (inference and inference.base)
        example = case and self.counterexample(case, reference, None)
        subjectless = trouble.fault.startswith("it ")
        feedback = f"{sentence(trouble.fault if subjectless else 'it ' + trouble.fault)[:-1]}: {trouble.detail}."
        return Finding(self.name, "fault", False, feedback, None, trouble.fault, example)

    def passed(self) -> Finding:
        exam, model = self.exam, self.exam.model
        assert model
        tried = [*exam.tried()]
        settled = [one for one in tried if one.match.grade != "unsure"]
        grades = [one.match.grade for one in settled]
        verdict = "other-convention" if model.free else [v for v in VERDICTS if v in grades][-1]
        convention = convention_of(model, any(one.match.met_tie for one in tried))
        checked = [
            f"{len(settled)} inputs, of {len(tried)} tried, were settled",
            *properties(model),
        ]
        feedback = f"No fault was found on {len(settled)} inputs."
        if model.free:
            feedback += " Its order cannot be followed, so only the listed properties were checked."
        notes = ["It is slow, so it got fewer inputs; --inputs sets their number."] * exam.cut_short
        if exam.plan.data and (not exam.on_data or exam.on_data.match.grade == "unsure"):
            notes.append(
                "The given data was not settled: its run is too long, or not to be followed."
            )
        found = Finding(
            self.name, verdict, True, feedback, convention, checked=checked, notes=notes
        )
        split = [one for one in [exam.on_data, *settled] if one and one.match.splits]
        if verdict != "float-tie":
            return found
        case = None if split[0] is exam.on_data else split[0].seen.case
        feedback += " Rounding decided a tie, and the run was right from there on."
        feedback += " That fails under --strict." * exam.plan.strict
        changes = {"ties": split[0].match.splits, "tie_case": case, "feedback": feedback}
        return replace(found, passed=not exam.plan.strict, **changes)


def sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."
