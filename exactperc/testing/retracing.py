"""Following a table of updates line by line, in a known order or in any."""
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple, Sequence

import numpy as np

from ..data.progress import report
from .cases import Case
from .finding import Counterexample
from .legality import signed
from .model import Model
from .tables import Line
from .walk import State, Walk

ILLEGAL_ROW, WRONG_STEP = "it updates on a row that is right", "a step is wrong"
DIFFERS, GOES_ON = "a step differs from the exact run", "it goes on after the run has ended"


class Retraced(NamedTuple):
    walk: Walk
    matched: int  # lines
    exact: bool
    fault: str = ""
    example: Counterexample | None = None


def agrees(state: State, line: Line) -> bool:
    same_row = line.row is None or line.row - 1 in state.indices
    return same_row and state.is_near(line.floats, line.slack)


def is_exact(states: Sequence[State], lines: Sequence[Line]) -> bool:
    return all(state.equals(line.theta) for state, line in zip(states, lines))


class Guided(Walk):
    """At a doubtful decision it does as the table's next line shows. It stops at a difference."""

    lines: Sequence[Line]

    def turns(self, index: int, wrong: bool) -> bool:
        if self.count >= len(self.lines):
            return wrong
        if self.rule.form == "batch":
            return False
        line, tie = self.lines[self.count], not self.last_score[0]
        updates = False
        for rate in {
            self.rule.rate_at(self.count + 1, tie),
            self.rule.rate_at(self.count + 1, False),
        }:
            after = np.array(self.theta.plus(rate, self.step(index)).fractions(), dtype=float)
            room = 2 * np.array(self.latest.errors) + line.slack + 16 * self.roundoff * abs(after)
            updates |= bool((abs(after - line.floats) <= room).all())
        return wrong != (updates and line.row in (None, index + 1))

    def differs(self) -> bool:
        last = self.states[-1]
        return last.updates > len(self.lines) or not agrees(last, self.lines[last.updates - 1])

    def is_done(self) -> bool:
        if self.count % 1024 == 0:
            report("comparing", self.count, len(self.lines))
        return self.differs() or super().is_done()


def in_order(case: Case, model: Model, lines: Sequence[Line]) -> Retraced:
    kind: Any = type("Guided", (Guided, model.variant), {}) if model.variant else Guided
    walk = kind(case, model)
    walk.lines, walk.most_work = lines, inf
    states = walk.finish().states[1:]
    matched = len(states) - bool(states and walk.differs())
    found = Retraced(walk, matched, is_exact(states[:matched], lines))
    actual = lines[matched].theta if matched < len(lines) else None
    if matched == len(states):
        example = Counterexample(None, walk.theta.fractions(), actual, step=matched + 1)
        return found._replace(fault=GOES_ON, example=example) if actual else found
    state, index = states[-1], states[-1].indices[0]
    score = walk.states[-2].theta.dot(case.rows.z(index))
    place = {"step": matched + 1, "row": index + 1, "epoch": state.epoch, "score": score}
    example = Counterexample(None, state.theta.fractions(), actual, **place)
    return found._replace(fault=DIFFERS if actual else "", example=example)


def in_any_order(case: Case, model: Model, lines: Sequence[Line]) -> Retraced:
    """Each line must add the right step for some row that was misclassified."""
    walk, steps = Walk(case, model), signed(case)
    steps[:, -1] *= float(model.rule.bias * model.rule.bias_step)
    for matched, line in enumerate(lines):
        before, reach, objection = walk.latest, walk.reach, None
        rates = {float(walk.rule.rate_at(matched + 1, tie)) for tie in (False, True)}
        moved = np.subtract(line.floats, before.near)
        gaps = np.min([abs(rate * steps - moved).sum(axis=1) for rate in rates], axis=0)
        named = line.row is not None and 1 <= line.row <= len(steps)
        for index in [(line.row or 0) - 1] if named else np.argsort(gaps, kind="stable").tolist():
            walk.resume(before, reach)
            wrong, score = walk.is_wrong(index), Fraction(*walk.last_score)
            bound = walk.doubt(index)
            walk.update(0, [index])
            fits = agrees(walk.latest, line)
            if fits and (wrong or bound):
                walk.states.append(walk.latest)
                walk.splits += [walk.split(index, score, bound, True)] * (not wrong)
                break
            expected = (before if fits else walk.latest).theta.fractions()
            example = Counterexample(
                None, expected, line.theta, None, matched + 1, index + 1, None, score
            )
            objection = objection or (ILLEGAL_ROW if fits else WRONG_STEP, example)
            if not fits:
                return Retraced(walk, matched, False, *objection)
        else:
            assert objection
            return Retraced(walk, matched, False, *objection)
    found = Retraced(walk, len(lines), is_exact(walk.states[1:], lines))
    for index in range(len(steps)):
        if walk.is_wrong(index) and not walk.doubt(index):
            score = Fraction(*walk.last_score)
            walk.update(0, [index])
            place = {"step": len(lines) + 1, "row": index + 1, "score": score}
            return found._replace(
                example=Counterexample(None, walk.theta.fractions(), None, **place)
            )
    return found
