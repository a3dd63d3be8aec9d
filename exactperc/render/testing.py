"""Descriptions of what was found in other people's perceptrons."""
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Iterator, Sequence

from .blocks import Block, Code, Facts, Paragraph, Table
from .numbers import brief, counted

if TYPE_CHECKING:
    from ..testing.cases import Case
    from ..testing.finding import Counterexample, Finding, Findings

MOST_ROWS, MOST_TIES = 12, 5


def entry(number: Any) -> str:
    """As a decimal if it is one, since that is how a subject's author reads it."""
    if isinstance(number, Fraction) and abs(number) < 10**15:
        if Fraction(repr(float(number))) == number:
            number = float(number)
    return repr(number + 0.0).removesuffix(".0") if isinstance(number, float) else brief(number)


def weights(theta: Sequence[Any]) -> str:
    return f"({', '.join(map(entry, theta[:-1]))}; {entry(theta[-1])})"


def rows_of(case: "Case") -> Iterator[Block]:
    rows = [
        [str(number), f"({', '.join(map(entry, x))})", f"{y:+}"]
        for number, (x, y) in enumerate(zip(case.X[:MOST_ROWS], case.y), start=1)
    ]
    yield Table(["row", "x", "y"], rows)
    if len(case.y) > MOST_ROWS:
        yield Paragraph(f"… and {counted(len(case.y) - MOST_ROWS, 'more row')}.")


def with_limit(case: "Case") -> str:
    return f", with a limit of {counted(case.epochs, 'epoch')}" if case.epochs else ""


def counterexample(example: "Counterexample") -> Iterator[Block]:
    if case := example.case:
        again = ", after a fit to the opposite labels" * case.refit
        yield Paragraph(f"A failing input{with_limit(case)}{again}:")
        yield from rows_of(case)
    place = {"first wrong step": example.step, "epoch": example.epoch, "row": example.row}
    facts = [(name, str(value)) for name, value in place.items() if value]
    if example.score is not None:
        facts.append(("exact y(w·x+b)", entry(example.score)))
    sides = {"expected (w; b)": example.expected, "actual (w; b)": example.actual}
    if facts := facts + [(name, weights(theta)) for name, theta in sides.items() if theta]:
        yield Facts(facts)
    if example.test:
        yield Paragraph("A test to paste:")
        yield Code(example.test, "python")


def ties(found: "Finding") -> Iterator[Block]:
    if found.tie_case:
        yield Paragraph(f"Rounding decides a tie on this input{with_limit(found.tie_case)}:")
        yield from rows_of(found.tie_case)
    for tie in found.ties[:MOST_TIES]:
        epoch = f"epoch {tie.epoch}, " if tie.epoch else ""
        did = "updated" if tie.updated else "did not update"
        yield Paragraph(
            f"Float tie at {epoch}row {tie.row}: the exact y(w·x+b) is"
            f" {entry(tie.score)}, rounding can reach {tie.bound:.1e}, and it {did}."
        )
    if len(found.ties) > MOST_TIES:
        yield Paragraph(f"… and {counted(len(found.ties) - MOST_TIES, 'more tie')}.")


def finding(found: "Finding") -> Iterator[Block]:
    facts = {
        "subject": found.subject,
        "verdict": f"{found.verdict} ({'passes' if found else 'FAILS'})",
        "fault": found.fault,
        "convention": found.convention,
    }
    yield Facts([(name, value) for name, value in facts.items() if value])
    yield Paragraph(found.feedback)
    if found.counterexample:
        yield from counterexample(found.counterexample)
    yield from ties(found)
    if found.checked:
        yield Paragraph(f"Checked: {'; '.join(found.checked)}.")
    yield from map(Paragraph, found.notes)
    for route, other in found.other_routes.items():
        yield Paragraph(f"Also, by {route} (--via {route} tests that alone): {other.feedback}")


def findings(many: "Findings") -> Iterator[Block]:
    for name, group in many.groups().items():
        yield Paragraph(f"{name[0].upper()}{name[1:]}: {counted(len(group), 'subject')}")
        rows = [
            [one.subject, one.verdict, (one.convention or "") if one else one.feedback]
            for one in group
        ]
        yield Table(["subject", "verdict", "convention" if group[0] else "feedback"], rows, "lll")
    passed = sum(map(bool, many.findings))
    yield Paragraph(f"{passed} of {len(many.findings)} passed. Test one alone to see its input.")
