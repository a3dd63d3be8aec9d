"""Comparing a trace that someone already has with the exact run."""
from dataclasses import replace
from itertools import product
from os import PathLike
from typing import Any, Iterable, Iterator, Sequence

from ..checker.errors import BadInput, Rejected
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..perceptron.rule import Rule
from .asked import Asked
from .candidates import FIXED, SHUFFLES, TIES, Changes
from .cases import Case, largest, require_float_range
from .finding import Finding, Verdict
from .legality import STOPS_EARLY
from .model import DOUBLE, SINGLE, Model
from .naming import convention_of, faults_of
from .openings import first_steps, readings
from .retracing import Retraced, in_any_order, in_order
from .saved import read_saved
from .slips import STEP_SLIPS
from .tables import Line, read_table

ORDERED = [{**order, **tie} for order in [*FIXED, *SHUFFLES[:2]] for tie in TIES]
ORDERED += [{"form": "batch", **tie} for tie in TIES[:3]]
UNORDERED = [{"free": "order", **tie} for tie in TIES]
SLIPS: list[Changes] = [{"variant": slip} for slip in STEP_SLIPS[:6]]
ENDINGS = {
    "exact": "",
    "rounding": ", within rounding",
    "float-tie": ", but for ties that rounding decided",
}


def best(attempts: Iterable[Retraced], prefers_any_order: bool = False) -> Retraced:
    """The first that explains a whole run, unless one explains more; else the furthest."""

    def reach(found: Retraced) -> tuple[bool, int, bool]:
        return not found.fault, found.matched, prefers_any_order and bool(found.walk.model.free)

    leader = next(attempts := iter(attempts))
    for found in attempts if leader.example else ():
        if not found.example and (leader.fault or found.matched >= leader.matched):
            return found
        leader = max(leader, found, key=reach)
    return leader


class Comparison:
    def __init__(self, name: str, data: Dataset, lines: Sequence[Line], asked: Asked) -> None:
        self.name, self.data, self.asked, self.case = name, data, asked, Case(data.X, data.y)
        self.readings, self.width = [*readings(lines, data.features + 1)], data.features + 1
        self.limit = asked.rule.max_updates or asked.rule.epochs

    def models(self, ways: list[Changes]) -> Iterator[tuple[Model, Sequence[Line]]]:
        for bits, (starts, lines) in product((DOUBLE, SINGLE), self.readings):
            steps = [*first_steps(self.case, starts.at(self.width), lines[0])] if lines else [{}]
            for step, way in product(steps, ways):
                yield (model := Model(Rule(), starts, bits=bits).but(**step, **way)), lines
                if "step" in way:  # the first update may have been twice the rate
                    yield model.but(rate=model.rule.rate / 2), lines

    def attempts(self, ways: list[Changes], asked: Asked, sound: bool) -> Iterator[Retraced]:
        tried = set()
        for guess, lines in self.models(ways):
            model = asked.imposed(guess, own_limit=True)
            # A first line that is not the start which was asked for is an update.
            drops_line = len(lines) < len(self.readings[0][1])
            gaps = zip(model.start(self.width).theta, guess.start(self.width).theta)
            if drops_line and largest(a - b for a, b in gaps) > max(self.readings[0][1][0].slack):
                continue
            if (model, id(lines)) not in tried and not (sound and [*faults_of(model, asked)]):
                tried.add((model, id(lines)))
                yield (in_any_order if model.free else in_order)(self.case, model, lines)

    def finding(self, verdict: Verdict, feedback: str, found: Retraced, **rest: Any) -> Finding:
        convention, passed = convention_of(found.walk.model), verdict in ENDINGS
        rest.update(ties=found.walk.splits, data=self.data)
        return Finding(self.name, verdict, passed, feedback, convention, **rest)

    def judged(self, may_stop: bool) -> Finding:
        asked = self.asked
        any_order = asked.allows_any_order and (asked.fixes("order") or not self.limit)
        attempts = self.attempts(ORDERED + UNORDERED * any_order, asked, sound=True)
        found = best(attempts, asked.fixes("order"))
        if not found.fault:
            return self.agreed(found, may_stop)
        example, other = found.example, best(
            self.attempts(ORDERED + UNORDERED + SLIPS, Asked({}), False)
        )
        where = f"Step {found.matched + 1} is the first that is wrong: {found.fault}."
        faults = [] if other.fault else [*faults_of(other.walk.model, asked)]
        if asked.fixed and not (other.fault or faults):
            feedback = f"It follows another convention than the one asked for. {where}"
            return self.finding("other-convention", feedback, other, counterexample=example)
        causes = (f"It seems that {name}. {advice}" for name, advice in faults)
        fault = faults[0].name if faults else found.fault
        feedback = " ".join([where, *causes])
        return self.finding("fault", feedback, found, fault=fault, counterexample=example)

    def had_to_go_on(self, found: Retraced) -> bool:
        """For a trace that ends with a row wrong. On inseparable data it has to end somewhere."""
        from ..geometry.separability import separate

        model = found.walk.model
        if model.free and model.rule.stop in ("plateau", "errors"):
            return False
        if self.limit:
            return not model.free or found.matched < self.limit
        return separate(self.data, bias=model.rule.bias).separable

    def agreed(self, found: Retraced, may_stop: bool) -> Finding:
        if found.example and not may_stop and self.had_to_go_on(found):
            feedback = (
                f"Its updates are right, but the run goes on after {found.matched}. If it was cut"
                " short on purpose, give --epochs or --max-updates."
            )
            return self.finding(
                "fault", feedback, found, fault=STOPS_EARLY, counterexample=found.example
            )
        verdict: Verdict = (
            "float-tie" if found.walk.splits else "exact" if found.exact else "rounding"
        )
        how = "right steps on misclassified rows" if found.walk.model.free else "the exact run's"
        feedback = f"Its updates, {found.matched} in all, are {how}{ENDINGS[verdict]}."
        notes = ["It ends with rows still misclassified."] * bool(found.example)
        return self.finding(verdict, feedback, found, notes=notes)


def judged(data: Dataset, trace: str | PathLike, asked: Asked) -> Finding:
    saved, table = read_saved(trace, data)
    if saved is None:
        lines = read_table(table, trace, data.features)
        return Comparison(str(trace), data, lines, asked).judged(may_stop=False)
    valid, reason = saved.verdict
    feedback = f"{reason[0].upper()}{reason[1:]}."
    if valid and not asked.fixed:
        convention = convention_of(Model(saved.rule))
        return Finding(str(trace), "exact", True, feedback, convention, data=data)
    asked = asked if asked.fixed else Asked({"rule": saved.rule})
    found = Comparison(str(trace), data, saved.lines(), asked).judged(saved.is_cut)
    if not valid and found.verdict in ("exact", "other-convention"):
        fault = "the trace states something false"
        return replace(found, verdict="fault", passed=False, fault=fault, feedback=feedback)
    return found


def compare(data: Data, trace: str | PathLike, *, strict: bool = False, **options: Any) -> Finding:
    """Judge a saved trace, or a table of w and b after each update. The options are a Rule's."""
    data = as_dataset(data)
    require_float_range(data)
    if not isinstance(trace, (str, PathLike)):
        raise BadInput(f"give the name of a trace or table, not a {type(trace).__name__}")
    try:
        found = judged(data, trace, Asked(options))
    except Rejected as rejection:  # the start or a pick does not fit this data
        raise BadInput(str(rejection)) from None
    if strict and found.verdict == "float-tie":
        return replace(found, passed=False, feedback=f"{found.feedback} That fails under --strict.")
    return found
