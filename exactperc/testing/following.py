"""Does a model with a known order explain what was seen? Every branch at a float tie is tried."""
from collections import deque
from typing import Any, Iterator, Literal, NamedTuple, Sequence

from .cases import Case, Seen
from .model import Model, Unit
from .results import first_stray, results
from .walk import MOST_WORK, Split, Walk, walk_of

Grade = Literal["unsure", "exact", "rounding", "float-tie", "wrong"]
BRANCHING_WORK = 3  # all the branches together, as a multiple of one walk's allowance


class Match(NamedTuple):
    grade: Grade
    splits: Sequence[Split] = ()
    met_tie: bool = False
    symptom: str = ""  # what is wrong, if that can be said


def branches(model: Model, case: Case, most_work: int = MOST_WORK) -> Iterator[Walk]:
    """The exact run, then those with one split, and so on. An unfinished one ends a cut search."""
    waiting, work, explored = deque[tuple[int, ...]]([()]), 0, set[Any]()
    merges = model.rule.keep == "last" and model.unit == "epochs" and not model.decay
    while waiting:
        flips = waiting.popleft()
        walk = walk_of(case, model, flips)
        walk.explored = explored if merges and model.rule.stop == "clean" else None
        walk.most_work = min(most_work, BRANCHING_WORK * most_work - work)
        work += walk.finish().work + 20
        if walk.limit >= 0:
            yield walk
        if walk.unfinished and work >= BRANCHING_WORK * most_work:
            return
        waiting += ((*flips, n) for n in range(max(flips, default=-1) + 1, walk.doubts))


def follow(model: Model, seen: Seen, most_work: int = MOST_WORK) -> Match:
    grade: Grade = "wrong"
    for walk in branches(model, seen.case, most_work):
        if not seen.path:  # it may raise an error to say that it did not converge
            if not walk.converged or seen.case.epochs is None and walk.epoch > 5:
                return Match("unsure")
            continue
        for state in results(walk) * (not walk.unfinished or model.rule.keep == "pocket"):
            if state.is_near(seen.path[-1], seen.slack_at(-1)) and first_stray(walk, seen) is None:
                grade = "exact" if state.equals(seen.path[-1]) else "rounding"
                return Match("float-tie" if walk.splits else grade, walk.splits, walk.met_tie)
        if walk.unfinished:
            grade = "unsure"
    return Match(grade)


def caps(model: Model, seen: Seen) -> Iterator[tuple[Unit, int]]:
    """The limits that would cut the model's run short just where the subject stopped."""
    for walk in branches(model, seen.case) if seen.path else ():
        for state, following in zip(walk.states[1:], walk.states[2:]):
            if state.is_near(seen.path[-1], seen.slack_at(-1)):
                if following.epoch > state.epoch:
                    yield "epochs", state.epoch
                yield "updates", state.updates
                if state.updates % len(seen.case.y) == 0:
                    yield "updates per row", state.updates // len(seen.case.y)
                yield from (("visits", visits) for visits in range(state.visits, following.visits))
