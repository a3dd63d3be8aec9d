"""A proof step by step."""
from typing import Iterator

from ..claims.catalogue import PREFIX
from ..claims.workings import Branch, Workings
from .blocks import Block, Heading, Math, Paragraph, Table
from .claims_formulas import Parts, math, series

SIGNS = {">": "> 0", ">=": "≥ 0", "==": "= 0"}
GOALS = {
    "claim": "Suppose that the hypotheses hold and the conclusion fails.",
    "hypotheses": "Suppose that the hypotheses can be met.",
    "base": "Base. Suppose that an invariant fails at the start.",
    "step": "Step. Suppose that the invariants and the guard hold, and the update breaks one.",
    "exit": "Conclusion. Suppose that the invariants hold and the conclusion fails.",
}
SHORT = 60  # characters in a sum that is given within a sentence


def closing(workings: Workings, branch: Branch, opening: Parts) -> Iterator[Block]:
    terms = [(math(term), SIGNS[kind]) for term, kind in map(workings.term, branch.step.sum or ())]
    if sum(len(term.text) for term, _ in terms) <= SHORT:
        signs: Parts = [part for t, sign in terms for part in (", ", Math(f"{t.text} {sign}"))]
        yield Paragraph([*opening, "Then ", *signs[1:], "; yet these add up to 0."])
    else:
        yield Paragraph([*opening, "Then these terms have these signs, yet they add up to 0:"])
        yield Table(["sign", "term"], [[Math(sign), term] for term, sign in terms], "ll")


def argument(workings: Workings, branch: Branch, opening: Parts, label: str) -> Iterator[Block]:
    """Cases that close at once come first, so that the one which is left needs no new label."""
    step = branch.step
    if step.sum:
        yield from closing(workings, branch, opening)
    elif step.use:
        at = [" at ", *series(step.at, ", ")] if step.at else []
        applied = [*opening, f"Apply {step.use.removeprefix(PREFIX)}", *at, ". "]
        yield from argument(workings, branch.branches[0], applied, label)
    elif not step.cases:
        yield Paragraph([*opening, "Once expanded, that contradicts itself or the facts."])
    else:
        cases = sorted(zip(step.cases, branch.branches), key=lambda case: bool(case[1].branches))
        is_chain = sum(bool(each.branches) for _, each in cases) < 2
        if opening and len(cases) > 1:
            yield Paragraph(opening)
        for number, (case, each) in enumerate(cases, start=1):
            place = label if is_chain else f"{label}.{number}".lstrip(".")
            lead = "Say " if number < len(cases) else "That leaves "
            lead = (
                "It follows that " if len(cases) == 1 else lead if is_chain else f"Case {place}: "
            )
            start = [*opening * (len(cases) == 1), lead, math(case), ". "]
            yield from argument(workings, each, start, place)


def proof(workings: Workings) -> Iterator[Block]:
    yield Heading("Proof", 2)
    if invariants := workings.evidence.invariants:
        yield Paragraph("By induction on the number of steps, with these invariants:")
        yield from map(math, invariants)
    for name, goal, branch in workings.goals():
        first = goal.operands("and")[:1]
        follows = [p for f in first if f.kind != "or" for p in ("So ", math(f.text), ". ")]
        yield from argument(workings, branch, [f"{GOALS[name]} ", *follows], "")
