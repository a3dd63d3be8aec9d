"""Descriptions of runs: the textbook's table, the outcome, and Novikoff's bound."""
from dataclasses import fields
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator

from ..checker.certificates import Conflict, NovikoffBound
from ..checker.numbers import text
from ..checker.rule import Convention
from . import geometry, proofs
from .blocks import Block, Facts, Math, Paragraph, Table, Text, prose
from .numbers import brief, counted, entry, figure, subscript, vector

if TYPE_CHECKING:
    from ..perceptron.novikoff import Novikoff
    from ..perceptron.reachable import Reachable
    from ..perceptron.step import Step
    from ..perceptron.trace import Trace

MOST_STEPS, FIRST_STEPS = 60, 10  # a table shows all of a short run, and the start of a long one
MOST_ENTRIES = 8  # in a vector inside a table
MOST_CELLS_FOR_LOSS = 100_000
STOPS = {
    "picks": "at the last pick",
    "plateau": "on a plateau of the loss",
    "errors": "with few enough errors",
}
WORDS, TIE = ("epoch", "row", "rows", "mistakes"), "0 (tie)"


def setting(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(setting, value[:MOST_STEPS]))}{', …' * (len(value) > MOST_STEPS)})"
    return text(value) if isinstance(value, Fraction) else str(value)


def convention(rule: Convention) -> Paragraph:
    changed = (field.name for field in fields(rule) if getattr(rule, field.name) != field.default)
    changes = ", ".join(
        f"{name} {setting(getattr(rule, name))}" for name in changed if name != "shuffles"
    )
    textbook = "textbook (primal, cyclic, a tie is a mistake, rate 1, zero start)"
    return Paragraph(f"Rule: textbook, but with {changes}." if changes else f"Rule: {textbook}.")


def typeset(cell: str) -> Text:
    return [Math("0"), " (tie)"] if cell == TIE else cell if cell.isdigit() else Math(cell)


def table(run: "Trace", steps: Iterable["Step"]) -> Table:
    columns: dict[str, Callable[["Step"], str]] = {
        "k": lambda step: str(step.number),
        "epoch": lambda step: str(step.epoch),
    }
    if run.rule.form != "batch":
        columns["row"] = lambda step: str(step.row)
        columns["y(w·x+b)"] = lambda step: TIE if step.tie else entry(step.score)
    elif len(run.data) <= MOST_ENTRIES:
        columns["rows"] = lambda step: ", ".join(map(str, step.rows))
    else:
        columns["mistakes"] = lambda step: str(len(step.rows))
    if run.rule.form == "dual" and len(run.data) <= MOST_ENTRIES:
        columns["α"] = lambda step: vector(step.alpha, entry)
    if run.w is not None and len(run.w) <= MOST_ENTRIES:
        columns["w"] = lambda step: vector(step.w or (), entry)
    columns["b"] = lambda step: entry(step.b)
    if len(run.data.rows.cells) <= MOST_CELLS_FOR_LOSS:
        columns["L(w,b)"] = lambda step: entry(step.loss)
    header: list[Text] = [name if name in WORDS else Math(name) for name in columns]
    return Table(header, [[typeset(cell(step)) for cell in columns.values()] for step in steps])


def step(subject: "Step") -> Iterator[Block]:
    yield table(subject.trace, [subject])


def outcome(run: "Trace") -> Paragraph:
    done = f"{counted(run.updates, 'update')} and {counted(run.epochs, 'epoch')}"
    if run.outcome == "converged":
        return Paragraph(f"Converged after {done}, the clean pass included.")
    if run.lead_in is not None and run.period is not None:
        return Paragraph(
            f"Cycle: after a lead-in of {counted(run.lead_in, 'update')}, the run repeats with a"
            f" period of {counted(run.period, 'update')}, so it never converges."
        )
    return Paragraph(f"Stopped {STOPS.get(run.stopped_by or '', 'at a limit')} after {done}.")


def kept(run: "Trace") -> Iterator[Block]:
    """The weights that the rule hands back, where those are not the last."""
    if run.passes != run.epochs:
        yield Paragraph(f"The stopping rule goes on for {counted(run.passes, 'epoch')} in all.")
    if run.rule.keep == "average" and run.average:
        yield Paragraph("The rule keeps the average of the weights over all tests:")
        yield proofs.weights_and_bias(run.average.w, run.average.b)
    if run.rule.keep == "pocket" and (best := run.pocket):
        errors = counted(best.errors, "error")
        yield Paragraph(f"The rule keeps the pocket, from update {best.update:,}, with {errors}:")
        yield proofs.weights_and_bias(best.w, best.b)


def obstacle(run: "Trace") -> Iterator[Block]:
    if run.why is None:
        return
    space = " in the kernel's feature space" * run.rule.has_kernel
    if isinstance(run.why.certificate, Conflict):
        yield Paragraph(f"The data is not strictly separable{space} (certified).")
        if not run.rule.has_kernel:
            yield from proofs.conflict(run.why.certificate)
        if run.may_converge:
            yield Paragraph("This rule accepts ties on those rows, so it may still converge.")
        return
    if run.separates:
        yield Paragraph("These weights make no mistake: only the clean pass was still to come.")
    elif run.why.bound is None:
        yield Paragraph(f"The data is separable{space} (certified), but this rule has no bound.")
    else:
        yield Paragraph(
            f"The data is separable{space} (certified), so the run would converge, within the"
            " bound below. Raise --epochs or --max-updates to go on."
        )
        yield Facts([("bound on updates", figure(run.why.bound))])


def course(run: "Trace", steps: int | None = None) -> Iterator[Block]:
    yield convention(run.rule)
    if run.rule.form == "dual" and len(run.data) <= MOST_ENTRIES:
        rows = enumerate(run.data.gram(), start=1)
        gram = [[Math(cell) for cell in (f"x{subscript(n)}", *map(brief, row))] for n, row in rows]
        yield Table(["Gram", *(row[0] for row in gram)], gram)
    if steps is None:
        steps = run.updates if run.updates <= MOST_STEPS else FIRST_STEPS
    if min(steps, run.updates):
        yield table(run, islice(run, min(steps, run.updates)))
    if 0 < steps < run.updates:
        yield Paragraph(
            f"… and {counted(run.updates - steps, 'more update')}; run --steps shows more."
        )
    yield outcome(run)
    final = [] if run.w is None else [("w", vector(run.w, text))]
    final += [("b", text(run.b))] + [("α", vector(run.alpha, text))] * (run.rule.form == "dual")
    yield Facts([(Math(name), Math(value)) for name, value in final])
    yield from kept(run)


def trace(run: "Trace", steps: int | None = None) -> Iterator[Block]:
    yield from course(run, steps)
    yield from obstacle(run)


def inequalities(certificate: NovikoffBound, in_full: bool = True) -> Iterator[Block]:
    """Novikoff's proof, with the figures of one run."""
    rule = certificate.rule
    progress, growth = "θₖ·u ≥ kηγ‖u‖", "‖θₖ‖² ≤ kη²R²"
    if any(rule.start) or rule.form == "batch" or rule.threshold:
        progress, growth = "θₖ·u ≥ θ₀·u + kηγ‖u‖", "‖θₖ‖² ≤ ‖θ₀‖² + kη²ρ"
        rho = "N·" * (rule.form == "batch") + "R²" + " + 2·threshold/η" * bool(rule.threshold)
        case = "from a non-zero start" if any(rule.start) else "for this rule"
        yield prose(
            f"The textbook bound $(R/γ)²$ is false in general {case}. The corrected bound is"
            f" $k ≤ ‖θ₀ − ηρu‖²/(η²ρ)$, with $ρ = {rho}$ and $k$ the number of rows added."
        )
    else:
        yield prose(
            "Each update raises $θ·u$ by at least $ηγ‖u‖$, and $‖θ‖²$ by at most $η²R²$. By"
            " Cauchy–Schwarz, $k ≤ (R/γ)²$ follows from"
        )
        yield Math("kηγ ≤ θₖ·u/‖u‖ ≤ ‖θₖ‖ ≤ ηR√k")
    every = "holds at every step" + " (by error-bounded floats)" * (not in_full)
    yield Facts([(Math(progress), every), (Math(growth), every)])


def novikoff_bound(certificate: NovikoffBound) -> Iterator[Block]:
    yield from proofs.optimal_margin(certificate)
    yield convention(certificate.rule)
    yield from inequalities(certificate)
    checked = f"the first {counted(certificate.updates, 'update')}"
    yield Facts([("bound", figure(certificate.update_bound)), ("steps checked", checked)])


def against_bound(result: "Novikoff") -> Iterator[Block]:
    if result.trace is None or not isinstance(result.certificate, NovikoffBound):
        yield Paragraph("Novikoff's theorem does not apply.")
        return
    yield from inequalities(result.certificate, result.checked_in_full)
    verdict = f"{'holds' if result.holds else 'FAILS'}: k = {len(result.trace.history.indices)}"
    yield Facts([("bound", figure(result.certificate.update_bound)), ("k ≤ bound", verdict)])


def novikoff(result: "Novikoff") -> Iterator[Block]:
    yield from geometry.margin(result.margin)
    if result.trace is not None:
        yield convention(result.trace.rule)
        yield outcome(result.trace)
    yield from against_bound(result)


def reachable(result: "Reachable") -> Iterator[Block]:
    yield convention(result.rule)
    if not result.results:
        yield Paragraph("No order of picks converges.")
        return
    most = (
        "no most, as an order can loop" if result.runs is None else f"at most {result.most_updates}"
    )
    runs = "" if result.runs is None else f", by {counted(result.runs, 'run')}"
    yield Paragraph(
        f"{counted(len(result.results), 'result')} can be reached{runs}, through"
        f" {counted(result.states, 'state')}. Updates: at least {result.fewest_updates}, {most}."
    )
    rows: list[list[Text]] = [
        [
            Math(vector(ending.w or ())),
            Math(brief(ending.b)),
            str(ending.fewest_updates),
            str(ending.most_updates if ending.runs else "-"),
            Math(brief(ending.bound)) if ending.bound else "-",
            ",".join(map(str, ending.picks)),
        ]
        for ending in result.results
    ]
    yield Table([Math("w"), Math("b"), "fewest", "most", "own bound", "shortest picks"], rows)
