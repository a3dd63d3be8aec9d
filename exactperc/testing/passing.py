"""The finding for a subject that one sound model explains: what was checked, and no more."""
from typing import Iterator

from .examination import Examination
from .finding import VERDICTS, Finding, Verdict
from .model import Model
from .naming import convention_of


def properties(model: Model) -> Iterator[str]:
    if not model.free:
        yield "each result is that of the exact run, within a derived bound on rounding"
        return
    yield "where the updates can be counted, w and b are one non-negative sum of the signed rows"
    if model.free != "steps":
        yield "those counts are whole, and some order of updates on misclassified rows gives them"
        yield "it does not stop with a row wrong where every order would have had to go on"


def notes(exam: Examination) -> Iterator[str]:
    if exam.cut_short:
        yield "To save time it got fewer generated inputs; --inputs sets their number."
    if exam.plan.data and (not exam.on_data or exam.on_data.match.grade == "unsure"):
        yield "The given data was not settled: its run is past --timeout, or cannot be followed."


def passing(name: str, exam: Examination, model: Model) -> Finding:
    tried = [*exam.tried()]
    settled = [one for one in tried if one.match.grade != "unsure"]
    worst = [grade for grade in VERDICTS if any(one.match.grade == grade for one in settled)][-1]
    verdict: Verdict = "other-convention" if model.free else worst
    feedback = f"No fault was found on {len(settled)} inputs."
    if model.free:
        feedback += " Its run cannot be followed, so only the listed properties were checked."
    split = next((one for one in [exam.on_data, *settled] if one and one.match.splits), None)
    if split:
        feedback += " Rounding decided a tie, and the run was right from there on."
        feedback += " That fails under --strict." * exam.plan.strict
    return Finding(
        name,
        verdict,
        not (split and exam.plan.strict),
        feedback,
        convention_of(model, any(one.match.met_tie for one in tried)),
        ties=split.match.splits if split else (),
        tie_case=split.seen.case if split and split is not exam.on_data else None,
        checked=[f"{len(settled)} of the {len(tried)} inputs tried", *properties(model)],
        notes=[*notes(exam)],
    )
