"""Comparing a trace that someone already has with the exact run."""
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, islice, product
from os import PathLike
from typing import Any, Iterator, Sequence

from ..checker.errors import BadInput
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..perceptron.rule import Rule
from . import slips
from .asked import Asked
from .candidates import FIXED, SHUFFLES, TIES
from .cases import Case
from .finding import Finding, Verdict
from .legality import STOPS_EARLY, signed
from .measuring import ZERO, simple_numbers
from .model import DOUBLE, SINGLE, Model, Start, Starts
from .naming import convention_of, faults_of, mended, short
from .retracing import Retraced, in_any_order, in_order
from .saved import read_saved
from .tables import Line, read_table

Reading = tuple[Starts, Sequence[Line]]
MOST_RATES = 6


def readings(lines: Sequence[Line], width: int) -> Iterator[Reading]:
    """A table may begin with its start, repeat a line at each visit, and count rows from 0."""
    ones = Starts(
        "start with w = 1, b = 0", lambda n: Start((*[Fraction(1)] * (n - 1), Fraction(0)))
    )
    changes = [next(same) for _, same in groupby(lines, lambda line: line.theta)]
    tables = [lines, changes][: 1 + (len(changes) < len(lines))]
    if any(line.row is not None for line in lines):
        tables += [
            [x._replace(row=None if x.row is None else x.row + 1) for x in t] for t in tables
        ]
    for table in tables:
        begins_at_zero = bool(table) and not any(table[0].theta)
        yield ZERO, table[begins_at_zero:]
        if len(table) > 1 and not begins_at_zero:
            theta, slack, _ = table[0]
            rounded = any(entry.denominator > 10 for entry in theta)
            start = Start(theta, max(slack) * rounded)
            name = f"start ({', '.join(map(short, theta))})"
            yield Starts(name, lambda _, start=start: start), table[1:]  # type: ignore[misc]
            yield ones, table


def first_steps(case: Case, start: Start, line: Line) -> Iterator[dict[str, Any]]:
    """The rates, and then the bias steps, with which some row gives the table's first update."""
    *moved, bias_moved = [float(now - before) for now, before in zip(line.theta, start.theta)]
    error = max(line.slack) + start.error + 2e-7 * max(map(abs, line.floats))
    found = [(rate, Fraction(1)) for rate in (Fraction(1), *simple_numbers(abs(bias_moved), error))]
    for *z, y in signed(case).tolist():
        size, entry = max(zip(map(abs, z), range(len(z))))
        rate = moved[entry] / z[entry] if size else 0
        if rate > 0 and all(abs(a - rate * b) <= 2 * error for a, b in zip(moved, z)):
            ratio = next(simple_numbers(abs(bias_moved) / rate, error / rate))
            found += [
                (r, s) for r in simple_numbers(rate, error / size) for s in (Fraction(1), ratio)
            ]
    for rate, step in islice(dict.fromkeys(pair for pair in found if pair[0]), MOST_RATES):
        yield {"rate": rate, **({"bias_step": step} if step else {"bias": False})}


class Comparison:
    def __init__(self, name: str, data: Dataset, lines: Sequence[Line], asked: Asked) -> None:
        self.name, self.data, self.asked, self.case = name, data, asked, Case(data.X, data.y)
        self.readings = [*readings(lines, data.features + 1)]
        self.best: tuple[Retraced, Model] | None = None  # of the sound ones that are as asked

    def models(self, ways: list[dict[str, Any]]) -> Iterator[tuple[Model, Sequence[Line]]]:
        for bits, (starts, lines) in product((DOUBLE, SINGLE), self.readings):
            start = starts.at(self.data.features + 1)
            steps = [*first_steps(self.case, start, lines[0])] if lines else [{}]
            for step, way in product(steps, ways):
                model = Model(Rule(), starts, bits=bits).but(**step, **way)
                yield model, lines
                if "step" in way:  # the first update may have been twice the rate
                    yield model.but(rate=model.rule.rate / 2), lines

    def explained(self, ways: list[dict[str, Any]], asked: Asked) -> tuple[Retraced, Model] | None:
        tried = set()
        for model, lines in self.models(ways):
            own = model.start(self.data.features + 1).theta
            model = asked.imposed(model, own_limit=True)
            if model.start(len(own)).theta != own and len(lines) < len(self.readings[0][1]):
                continue  # the first line is not the start that was asked for, so it is an update
            if (key := (model, id(lines))) not in tried:
                tried.add(key)
                found = (in_any_order if model.free else in_order)(self.case, model, lines)
                if not found.fault:
                    return found, model
                is_sound = asked is self.asked and not [*faults_of(model, asked)]
                if is_sound and (self.best is None or found.matched > self.best[0].matched):
                    self.best = found, model
        return None

    def finding(self, verdict: Verdict, feedback: str, model: Model, **rest: Any) -> Finding:
        passed = verdict in ("exact", "rounding", "float-tie")
        return Finding(
            self.name, verdict, passed, feedback, convention_of(model), data=self.data, **rest
        )

    def difference(self) -> str:
        assert self.best and (example := self.best[0].example)
        return f"Step {example.step} is the first that is wrong: {self.best[0].fault}."

    def judged(self, may_stop: bool) -> Finding:
        anything, asked = Asked({}), self.asked
        ordered = [{**order, **tie} for order in [*FIXED, *SHUFFLES[:2]] for tie in TIES]
        ordered += [{"form": "batch", **tie} for tie in TIES[:3]]
        unordered = [{"free": "order", **tie} for tie in TIES]
        if hit := self.explained(ordered + unordered * asked.allows_any_order, asked):
            if not [*faults_of(hit[1], asked)]:
                return self.agreed(*hit, may_stop)
            self.explained([{}], Asked({"rule": mended(hit[1], asked).rule}))
        hit = hit or (self.explained(ordered + unordered, anything) if asked.fixed else None)
        hit = hit or self.explained([{"variant": slip} for slip in slips.STEP_SLIPS[:6]], anything)
        faults = [*faults_of(hit[1], asked)] if hit else []
        if self.best is None:  # the first model tried had the fault
            self.asked = Asked({**asked.options, "bias_step": asked.rule.bias_step})
            self.explained([{}], self.asked)
        assert self.best
        (found, model), where = self.best, self.difference()
        rest = {"counterexample": found.example, "ties": found.walk.splits}
        if hit and not faults:
            feedback = f"It follows another convention than the one asked for. {where}"
            return self.finding("other-convention", feedback, hit[1], **rest)
        feedback = " ".join(
            [where, *(f"It seems that {name}. {advice}" for name, advice in faults)]
        )
        return self.finding(
            "fault", feedback, model, fault=faults[0].name if faults else found.fault, **rest
        )

    def agreed(self, found: Retraced, model: Model, may_stop: bool) -> Finding:
        from ..geometry.separability import separate

        limited = self.asked.rule.epochs or self.asked.rule.max_updates
        spent = model.free and limited and found.matched >= limited
        if found.example and not (may_stop or spent):
            if limited or separate(self.data, bias=model.rule.bias).separable:
                feedback = (
                    f"Its {found.matched} updates are right, but the run goes on. If it was cut short"
                    " on purpose, give --epochs or --max-updates."
                )
                rest = {"fault": STOPS_EARLY, "counterexample": found.example}
                return self.finding("fault", feedback, model, **rest)
        ties = found.walk.splits
        verdict: Verdict = "float-tie" if ties else "exact" if found.exact else "rounding"
        how = "is a right step on a misclassified row" if model.free else "is the exact run's"
        feedback = f"Each of its {found.matched} updates {how}"
        feedback += {"exact": ".", "rounding": ", within rounding."}.get(
            verdict, ", but for ties that rounding decided."
        )
        notes = ["It ends with rows still misclassified."] * bool(found.example)
        return self.finding(verdict, feedback, model, ties=ties, notes=notes)


def compare(data: Data, trace: str | PathLike, *, strict: bool = False, **options: Any) -> Finding:
    """Judge a saved trace, or a table of w and b after each update. The options are a Rule's."""
    data, asked = as_dataset(data), Asked(options)
    if max(map(abs, data.rows.cells)).bit_length() > 300:
        raise BadInput("the data is past the range of floats (90 digits); use exactperc check")
    if not isinstance(trace, (str, PathLike)):
        raise BadInput(f"give the name of a trace or table, not a {type(trace).__name__}")
    saved, table = read_saved(trace, data)
    if saved and saved.verdict and not asked.fixed:
        convention = convention_of(Model(saved.rule))
        return Finding(
            str(trace),
            "exact",
            True,
            f"{saved.verdict.reason.capitalize()}.",
            convention,
            data=data,
        )
    if saved and not asked.fixed:
        asked = Asked({"rule": saved.rule})
    lines = saved.lines() if saved else read_table(table, trace, data.features)
    if asked.rule.start:
        Model(asked.rule).start(data.features + 1)
    found = Comparison(str(trace), data, lines, asked).judged(bool(saved and saved.is_cut))
    if saved and not saved.verdict and found.verdict == "exact":
        fault = "the trace states something false"
        return replace(
            found, verdict="fault", passed=False, fault=fault, feedback=f"{saved.verdict.reason}."
        )
    if strict and found.verdict == "float-tie":
        return replace(found, passed=False, feedback=f"{found.feedback} That fails under --strict.")
    return found
