"""Putting inputs to one subject until a model explains them all, or none can."""
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Iterator, NamedTuple

from . import probes
from .asked import Asked
from .cases import HANG, Case, Seen, Trouble
from .examinee import Examinee
from .following import Match, follow
from .hunting import generated
from .inference import Inference, explain
from .legality import judge, leaves_mistakes, most_updates
from .measuring import ZERO, measure
from .model import Model
from .naming import faults_of
from .plan import Plan
from .probes import HUGE, MARK, SHORT
from .walk import MOST_WORK, walk_of

SUBJECT_SECONDS = 3  # after which a slow subject is spared the later generated inputs
ALWAYS_TRIED = 24
MOST_MARKED_ROWS, MOST_VISITS = 12, 20_000
DATA_EPOCHS, DATA_WORK = 1_000, 2_000_000


class Tried(NamedTuple):
    seen: Seen
    match: Match


@dataclass
class Examination:
    """After `run`, `model` explains all that was seen, or is None; `held` was the last that did."""

    subject: Examinee
    plan: Plan
    asked: Asked
    model: Model | None = None
    held: Model | None = None
    as_asked: bool = False
    cut_short: bool = False
    on_data: Tried | None = None
    matches: dict[int, tuple[Model | None, Match]] = field(default_factory=dict)  # by id of Seen

    @property
    def is_sound(self) -> bool:
        return bool(self.model and self.as_asked and not [*faults_of(self.model, self.asked)])

    def ends(self, model: Model, case: Case, most_work: int = MOST_WORK) -> bool:
        """Whether a correct subject would surely answer soon. One with no limit may never do so."""
        if self.subject.limit:
            return True
        bounded = replace(model, free="", cap=None if model.free else model.cap)
        walk = walk_of(self.subject.suited(case), bounded)
        walk.most_work = most_work + 4 * len(case.y)
        return not walk.finish().unfinished

    def fits_start(self, case: Case) -> bool:
        start = self.asked.rule.start
        return not start or len(start) == case.features + self.asked.rule.bias

    def designed(self) -> Iterator[Case]:
        base = self.inference.base
        cases = [probe.case for probe in probes.PROBES]
        cases += [*probes.SIMPLEXES, replace(probes.pair(4), epochs=400)]
        cases += [replace(case, refit=True) for case in SHORT[:2] if self.subject.resets]
        if base.starts and not base.starts.known:
            counted = [
                *(probes.case_of(probes.SLOW_POINTS, "-+", epochs) for epochs in (2, 400)),
                *SHORT[:4],
            ]
            cases += [case.marked(Fraction(1, 2)).scaled(HUGE) for case in counted]
            cases += probes.HUGE_SIMPLEXES
        else:
            cases += probes.LARGER * (base.starts is not ZERO)
            cases += [
                replace(case, epochs=400).marked(MARK) for case in (probes.FOUR_ROWS, *SHORT[:2])
            ]
        for case in filter(self.fits_start, dict.fromkeys(map(self.subject.suited, cases))):
            if self.ends(base, case, MOST_WORK * (3 if case.X == probes.SLOW.X else 1) // 3):
                yield case
            elif self.ends(base, larger := case.scaled(2**10), 300):  # a start far above the rate
                yield larger

    def variations(self, model: Model, case: Case, number: int) -> Iterator[Case]:
        """Where the order is not known, marks make the updates countable."""
        if not model.free or number % 2 or len(case.y) > MOST_MARKED_ROWS or case.features > 20:
            yield case
        elif model.starts and not model.starts.known:
            yield case.marked(Fraction(1)).scaled(HUGE)
        else:
            yield case.marked(MARK * max(1, int(max(case.largest) / 8)))

    def hunted(self) -> Iterator[Case]:
        began = self.subject.seconds
        for number, drawn in enumerate(generated(self.plan.count, self.plan.input_seed)):
            spent = self.subject.seconds - began
            if self.plan.inputs is None and number >= ALWAYS_TRIED and spent > SUBJECT_SECONDS:
                self.cut_short = True
                return
            assert self.model
            for case in filter(self.fits_start, self.variations(self.model, drawn, number)):
                if self.subject.has_time_for(case) and self.ends(self.model, case, MOST_WORK // 8):
                    yield case

    def add(self, seen: Seen, match: Match) -> bool:
        """Take in one more answer, change the model if it must be, and say whether all is well."""
        if match.grade == "wrong":
            self.held = self.model
            self.model, self.as_asked = self.inference.identify(self.held, seen)
        self.inference.seen.append(seen)
        self.matches[id(seen)] = (self.held if match.grade == "wrong" else self.model), match
        return self.is_sound

    def longer(self, model: Model, seen: Seen) -> Case | None:
        """For a run that may only have run out of epochs: as many as any order can need."""
        case, count = seen.case, len(seen.case.y)
        if case.epochs and (case.epochs >= 12 or count > 6) and leaves_mistakes(model, seen):
            needed = max(most_updates(model, case) + 2, 10)
            needed *= 4 * count if model.free == "draws" else 1
            if case.epochs < needed < MOST_VISITS / count:
                return replace(case, epochs=int(needed) + 1)
        return None

    def put(self, case: Case) -> bool:
        assert self.model
        model, seen = self.model, self.subject.ask(case)
        match = explain(model, seen)
        if model.free and match.grade != "wrong" and seen.path:
            if again := self.longer(model, seen):
                return self.put(again)
        return self.add(seen, match)

    def put_data(self) -> bool:
        """The user's data may simply be too much, which is no fault of the subject's."""
        assert self.model and self.plan.data
        case = Case(self.plan.data.X, self.plan.data.y, self.asked.rule.epochs or DATA_EPOCHS)
        if not self.ends(self.model, case, DATA_WORK):
            return True
        try:
            seen = self.subject.ask(case)
        except Trouble as trouble:
            if trouble.fault != HANG:
                raise
            return True
        match = judge(self.model, seen) if self.model.free else follow(self.model, seen, DATA_WORK)
        self.on_data = Tried(seen, match)
        return self.add(seen, match)

    def run(self, hunt: bool = True) -> None:
        measures = measure(self.subject)
        self.inference = Inference(measures, self.subject.limit, self.asked)
        self.inference.seen += [seen for seen in measures.seen if self.fits_start(seen.case)]
        for case in self.designed():
            self.inference.seen.append(self.subject.ask(case))
        self.model, self.as_asked = self.inference.identify(None, None)
        well = self.is_sound and (not self.plan.failing or self.put(self.plan.failing))
        if well and hunt and (not self.plan.data or self.put_data()):
            all(map(self.put, self.hunted()))

    def tried(self) -> Iterator[Tried]:
        """Every answer, as the final model explains it."""
        assert self.model
        for seen in self.inference.seen:
            model, match = self.matches.get(id(seen), (None, None))
            yield Tried(seen, match if match and model is self.model else explain(self.model, seen))
