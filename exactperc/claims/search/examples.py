"""Values within a claim's hypotheses at which its conclusion has a wanted outcome."""
from contextlib import suppress
from functools import cache
from typing import Iterator, Literal

from ...checker.errors import BadInput, Rejected
from ...checker.formulas import FALSE, TRUE, Formula, join, negation
from ...checker.language import Reader, Scope
from ...checker.polynomials import ONE, symbol
from ...checker.statements import Setting, Statement
from ...checker.theorems import verify_example
from .clock import Clock
from .witnesses import Witnesses

Example = tuple[dict[str, str], ...]
Outcome = Literal["false", "undefined", "anything"]
LOOP_LENGTHS = (0, 1, 2, 3, 5, 8)


def condition(setting: Setting, state: Scope, outcome: Outcome) -> Formula:
    true, false = setting.holds(setting.statement.show, state)
    if outcome == "undefined":
        return FALSE if false == negation(true) else negation(join("or", true, false))
    return false if outcome == "false" else TRUE


class Examples:
    def __init__(self, claim: Statement, known: Scope, hinted: Example) -> None:
        self.claim, self.known, self.hinted = claim, known, hinted
        self.witnesses = cache(self._witnesses)

    def bears_out(self, example: Example, outcome: Outcome) -> bool:
        with suppress(Rejected, BadInput):
            setting = Setting(self.claim, Reader(), self.known)
            return condition(setting, verify_example(setting, example), outcome) == TRUE
        return False

    def _witnesses(self, outcome: Outcome, length: int) -> Witnesses | None:
        """The loop written out for so many steps, with a copy of the picked variables for each."""
        claim = self.claim
        copies = {f"{name}'{k}": name for k in range(length) for name in claim.pick}
        copies |= {name: name for name in claim.parameters}
        vectors = [copy for copy, name in copies.items() if name in claim.vectors]
        setting = Setting(claim, Reader(vectors), self.known)
        values = {copy: {copy: ONE} if copy in vectors else symbol(copy) for copy in copies}
        picks = [{name: values[f"{name}'{k}"] for name in claim.pick} for k in range(length)]
        with suppress(BadInput):  # too large to write out
            allowed, state = setting.follow(setting.variables(claim.parameters), picks)
            if (formula := join("and", allowed, condition(setting, state, outcome))) != FALSE:
                scalars = [copy for copy in copies if copy not in vectors]
                return Witnesses(setting.reader, formula, scalars, vectors)
        return None

    def candidates(self, outcome: Outcome, clock: Clock, turn: int) -> Iterator[Example]:
        """The first turn is the quick one. An instance of a loop takes a step."""
        claim = self.claim
        lengths = (0,) if not claim.start else (1,) if outcome == "anything" else LOOP_LENGTHS
        if len(self.hinted) > lengths[0]:
            yield self.hinted
        plan = [(length, False) for length in lengths if turn == 0]
        plan += [
            (length, True) for length in lengths[: None if turn else 3 * (outcome != "undefined")]
        ]
        for length, solving in plan:
            clock.left()
            if search := self.witnesses(outcome, length):
                for found in (
                    search.solved(clock, turn % 2 == 1) if solving else search.sampled(clock)
                ):
                    picks = ({n: found[f"{n}'{k}"] for n in claim.pick} for k in range(length))
                    yield ({name: found[name] for name in claim.parameters}, *picks)

    def find(self, outcome: Outcome, clock: Clock, turn: int) -> Example | None:
        found = self.candidates(outcome, clock, turn)
        return next((example for example in found if self.bears_out(example, outcome)), None)
