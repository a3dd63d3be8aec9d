"""Every result that some order of picks can reach."""
from dataclasses import dataclass, replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any, Iterator

from ..checker.certificates import radius_squared
from ..checker.errors import BadInput, Undecided
from ..checker.perceptron import Perceptron
from ..data.dataset import Dataset
from ..data.loading import Data, as_dataset
from ..data.progress import report
from ..data.result import Result
from ..geometry.separability import separate
from .rule import Rule, make_rule
from .run import run

State = tuple[int, ...]
MAX_STATES = 100_000
MAX_WORK = 10**8  # states × rows × features


@dataclass(frozen=True)
class Ending:
    """A final θ. `most_updates` and `runs` are None if the order can go round in a loop."""

    w: tuple[Fraction, ...] | None
    b: Fraction
    picks: tuple[int, ...]  # of one shortest run
    fewest_updates: int
    most_updates: int | None
    runs: int | None
    bound: Fraction | None  # (R/γ)² with this plane's own margin as γ


@dataclass(frozen=True, repr=False)
class Reachable(Result):
    """No results means that no order converges. `states` counts the θ's that were searched."""

    data: Dataset
    rule: Rule
    results: tuple[Ending, ...]
    states: int

    @property
    def fewest_updates(self) -> int | None:
        return min((ending.fewest_updates for ending in self.results), default=None)

    @property
    def most_updates(self) -> int | None:
        return max(ending.most_updates or 0 for ending in self.results) if self.runs else None

    @property
    def runs(self) -> int | None:
        counts = [ending.runs for ending in self.results]
        return None if None in counts else sum(filter(None, counts))

    def summary(self) -> dict[str, Any]:
        names = "fewest_updates", "most_updates", "runs", "states"
        results = [vars(ending) for ending in self.results]
        return {"results": results, **{name: getattr(self, name) for name in names}}

    def documents(self) -> Iterator[dict[str, Any]]:
        raise BadInput("a search has no certificate; save one of its runs, with its picks")


def explore(
    data: Dataset, rule: Rule, most: int
) -> tuple[dict[State, list[State]], dict[State, Any]]:
    """Breadth first: each state's successors, and the last pick of a shortest way to it."""
    perceptron, rate = Perceptron(data.rows, rule), rule.rate_at(1, False)
    queue = [(perceptron.state(), perceptron.theta, perceptron.scores)]
    successors: dict[State, list[State]] = {}
    came_by: dict[State, Any] = {queue[0][0]: None}
    for state, theta, scores in queue:
        report("searching", len(successors))
        perceptron.theta, perceptron.scores, successors[state] = theta, scores, []
        for index in list(perceptron.mistakes(range(len(data)))):
            perceptron.theta, perceptron.scores = theta, scores
            perceptron.add(index, rate)
            successors[state].append(following := perceptron.state())
            if following not in came_by:
                came_by[following] = state, index + 1
                queue.append((following, perceptron.theta, perceptron.scores))
        if len(queue) > most:
            raise Undecided(f"the orders reach over {most:,} states; search fewer rows")
    return successors, came_by


def longest_and_count(successors: dict[State, list[State]]) -> dict[State, tuple[Any, Any]]:
    """For each state, the most updates that lead to it and the number of ways."""
    try:
        order = list(TopologicalSorter(successors).static_order())[::-1]
    except CycleError:
        return dict.fromkeys(successors, (None, None))
    found = {order[0]: (0, 1)}
    for state in order:
        for following in successors[state]:
            longest, ways = found.get(following, (0, 0))
            found[following] = max(longest, found[state][0] + 1), ways + found[state][1]
    return found


def reachable(
    data: Data, rule: Rule | str = "textbook", *, max_states: int | None = None, **changes: Any
) -> Reachable:
    """Try every misclassified row at every step. Each result is then replayed from its picks."""
    data, rule = as_dataset(data), make_rule(rule, **changes)
    if rule.fixed_rate is None or rule.form == "batch" or rule.order != "cyclic":
        raise BadInput("the search over all orders needs a fixed rate, no order and no batch")
    if changes.keys() & {"epochs", "max_updates", "stop", "keep"}:
        raise BadInput("the search follows every run to its end; limit it with --max-states")
    rule = replace(rule, epochs=None, max_updates=None, stop="clean")
    run(data, replace(rule, order="picks"))  # reports a start that does not fit the data
    if not rule.has_kernel and (rule.bias or rule.tie == "mistake"):
        if not separate(data, bias=rule.bias).separable:
            return Reachable(data, rule, (), 0)
    most = max_states or min(MAX_STATES, MAX_WORK // len(data.rows.cells) + 100)
    successors, came_by = explore(data, rule, most)
    ways, radius, endings = longest_and_count(successors), radius_squared(data.rows, rule.bias), []
    for final in (state for state in successors if not successors[state]):
        picks, state = [], final
        while came_by[state]:
            state, number = came_by[state]
            picks.append(number)
        trace = run(data, replace(rule, order="picks", picks=tuple(picks[::-1])))
        theta = trace.history.theta
        least = min(theta.dot(data.rows.z(index)) for index in range(len(data)))
        bound = radius * theta.dot(theta) / least**2 if least > 0 and trace.w else None
        endings.append(Ending(trace.w, trace.b, trace.rule.picks, len(picks), *ways[final], bound))
    return Reachable(data, rule, tuple(endings), len(successors))
